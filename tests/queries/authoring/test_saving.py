"""A save writes the changed files of the user's own book, and never loses anyone's work."""

import os
from itertools import count
from pathlib import Path

import pytest

from rulewright.ontology.storage.book_files import book_files, bundled_books
from rulewright.ontology.storage.journal import JOURNAL
from rulewright.queries import InputError, open_book
from rulewright.queries.authoring.drafts import Draft, draft_of_book, draft_of_files
from rulewright.queries.authoring.guide import blank_draft
from rulewright.queries.authoring.merging import changed_on_disk, merged, restored
from rulewright.queries.authoring.save import can_be_saved, save_draft, save_in_folder
from rulewright.queries.loading.starter import new_book, starter_files


def reworded(home: Path, *titles: str) -> Draft:
    draft = draft_of_book(open_book(home), home)
    for part in draft.parts:
        if part.title.startswith(titles):
            draft = draft.typed(part.of("prose")[0].key, "New words.")
    return draft


@pytest.fixture
def home(tmp_path: Path) -> Path:
    new_book(tmp_path / "mine")
    return tmp_path / "mine"


def test_only_changed_files_are_written_and_they_keep_their_line_ends(home):
    rules, sheet = home / "rules.md", home / "errata/first.md"
    rules.write_bytes(b"\xef\xbb\xbf" + rules.read_bytes().replace(b"\n", b"\r\n"))
    before, untouched = rules.read_bytes(), sheet.stat().st_ino
    saved = save_draft(reworded(home, "[3]"))
    assert rules.read_bytes() == before.replace(b"A unit that charges gets +2 in the melee.", b"New words.")
    assert (sheet.stat().st_ino, saved.changed) == (untouched, [])


@pytest.mark.parametrize("meanwhile", ["changed", "deleted"])
def test_nothing_is_written_if_a_file_changed_meanwhile(home, meanwhile):
    draft, sheet, before = reworded(home, "[3]", "[E1]"), home / "errata/first.md", (home / "rules.md").read_text()
    sheet.write_text("Another editor's work.") if meanwhile == "changed" else sheet.unlink()
    with pytest.raises(InputError, match=meanwhile):
        save_draft(draft)
    assert (home / "rules.md").read_text() == before
    assert meanwhile == "deleted" or sheet.read_text() == "Another editor's work."


def test_a_new_sheet_does_not_replace_a_file_that_appeared(home):
    draft = reworded(home).with_sheet("errata/faq.md", "## Mine\n")
    (home / "errata/faq.md").write_text("## Theirs\n")
    with pytest.raises(InputError, match="exists already"):
        save_draft(draft)
    assert (home / "errata/faq.md").read_text() == "## Theirs\n"


def test_a_single_file_is_saved_in_place_but_takes_no_sheet(home):
    saved = save_draft(reworded(home / "rules.md", "[3]"))
    assert "New words." in (home / "rules.md").read_text()
    with pytest.raises(InputError, match="single file"):
        save_draft(saved.with_sheet("errata/faq.md", "## Mine\n"))


def test_a_bundled_book_cannot_be_saved_even_by_its_path(tmp_path):
    name, folder = next(iter(bundled_books().items()))
    (tmp_path / "link").symlink_to(folder)
    for path in (None, folder, tmp_path / "link", next(folder.glob("*.md"))):
        draft = draft_of_book(open_book(name), path)
        assert not can_be_saved(draft)
        with pytest.raises(InputError, match="no files of your own"):
            save_draft(draft)


class Killed(BaseException):
    """As when the process ends, nothing handles it."""


def failing_at(step, failure, monkeypatch):
    """Make one renaming of a file fail. Every step of a save ends in one."""
    real, steps = os.replace, count()

    def rename(source, target):
        if next(steps) == step:
            raise failure
        real(source, target)

    monkeypatch.setattr(os, "replace", rename)


@pytest.mark.parametrize("failure", [Killed(), PermissionError(13, "Permission denied")])
@pytest.mark.parametrize("step", range(7))
def test_a_save_that_stops_at_any_step_is_whole_or_was_never_made(home, monkeypatch, step, failure):
    draft = reworded(home, "[3]", "[E1]").with_sheet("errata/faq.md", "## Mine\n")
    failing_at(step, failure, monkeypatch)
    with pytest.raises(Killed if isinstance(failure, Killed) else InputError):
        save_draft(draft)
    finished = isinstance(failure, Killed) and step > 3
    assert book_files(home) == (draft.files if finished else draft.opened)
    assert save_draft(draft).files == book_files(home)
    assert list(home.rglob(".*")) == []


def test_an_edit_made_after_a_save_was_cut_short_is_kept(home, monkeypatch):
    draft = reworded(home, "[3]", "[E1]")
    failing_at(4, Killed(), monkeypatch)
    with pytest.raises(Killed):
        save_draft(draft)
    (home / "errata/first.md").write_text("## Later work\n")
    assert book_files(home) == draft.files | {"errata/first.md": "## Later work\n"}


def test_a_strangers_journal_touches_nothing_outside_the_book(home):
    (home.parent / ".notes.md.saving").write_text("Planted.")
    (home / JOURNAL).write_text('{"../notes.md": null}')
    assert open_book(home).title == "My rulebook"
    assert not (home.parent / "notes.md").exists()


@pytest.mark.parametrize("typed", ["Games/new", "~/Games/new/", ' "{}/Games/new" '])
def test_a_new_book_is_saved_in_a_folder_which_becomes_its_home(tmp_path, monkeypatch, typed):
    monkeypatch.setenv("HOME", str(tmp_path))
    saved = save_in_folder(draft_of_files("x", starter_files()), typed.format(tmp_path))
    assert (book_files(tmp_path / "Games/new"), saved.changed) == (starter_files(), [])
    save_draft(saved.typed(saved.parts[1].of("prose")[0].key, "New words."))
    assert "New words." in (tmp_path / "Games/new/rules.md").read_text()


@pytest.mark.parametrize(
    ("folder", "cause"), [("", "already holds"), ("rules.md", "no folder"), ("rules.md/in", "nothing was saved")]
)
def test_a_new_book_is_never_saved_over_another(home, folder, cause):
    with pytest.raises(InputError, match=cause):
        save_in_folder(blank_draft(), str(home / folder))
    assert book_files(home) == starter_files()


def test_changes_on_disk_are_taken_in_clause_by_clause(home):
    draft, rules = reworded(home, "[2]", "[3]"), home / "rules.md"
    assert changed_on_disk(draft) is None
    text = rules.read_text().replace("is shaken,", "is rattled,").replace("charges gets +2", "charges gets +3")
    rules.write_text(text.replace("## [2]", "## [1a] Theirs\n\n## [2]"))
    (home / "errata/first.md").unlink()
    (home / "z.md").write_text("## [9] Last\n")
    both, clashes = merged(draft, changed_on_disk(draft))
    assert clashes == ["[3] Charges"]
    save_draft(both)
    texts = {each.id: each.text for each in open_book(home).book.all_clauses}
    assert list(texts) == ["1", "1a", "2", "3", "4", "9"]
    assert texts["2"] == texts["3"] == "New words." and "rattled" in texts["4"]


def test_an_earlier_version_leaves_a_sheet_that_was_saved_since(home):
    first = reworded(home)
    saved = save_draft(reworded(home, "[3]").with_sheet("errata/faq.md", "## Mine\n"))
    assert restored(saved, first).files == first.files | {"errata/faq.md": "## Mine\n"}
