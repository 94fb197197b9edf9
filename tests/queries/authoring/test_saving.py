"""A save writes the changed files of the user's own book, and never loses anyone's work."""

from pathlib import Path

import pytest

from rulewright.ontology.storage.book_files import bundled_books
from rulewright.queries import InputError, open_book
from rulewright.queries.authoring.drafts import Draft, draft_of_book
from rulewright.queries.authoring.save import can_be_saved, save_draft
from rulewright.queries.loading.starter import new_book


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
