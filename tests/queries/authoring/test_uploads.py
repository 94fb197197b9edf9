"""Whatever a user has of a book can be brought in."""

import io
import zipfile

import pytest

from rulewright.ontology import limits
from rulewright.queries import InputError, open_files
from rulewright.queries.authoring.drafts import draft_of_files
from rulewright.queries.authoring.review import review
from rulewright.queries.authoring.uploads import upload_book, upload_sheet
from rulewright.queries.loading.starter import starter_files
from rulewright.queries.rdf.export_owl import export_owl

PUBLISHED = b"""[1.0] MOVEMENT

[1.1] A unit moves two hexes a turn.

[1.2] No unit may enter a lake hex.
"""


def zipped(files: dict[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def test_a_download_uploads_as_the_same_book():
    assert upload_book([draft_of_files("mine", starter_files()).download()]).draft.files == starter_files()


def test_loose_files_find_their_places():
    files = [(name.rpartition("/")[2], text.encode()) for name, text in starter_files().items()]
    assert upload_book(files).draft.files == starter_files()


def test_markdown_with_a_mistake_opens_for_mending():
    upload = upload_book([("mine.md", b"## [1] One\n```rules\nrule r: a Unit gets Nothing\n```\n")])
    assert upload.imported is None
    assert [each.spot.line for each in review(upload.draft).mistakes] == [1]


def test_owl_is_opened_and_says_what_markdown_leaves_out():
    upload = upload_book([("mine.ttl", export_owl(open_files(starter_files()), "turtle"))])
    assert "uphill" in review(upload.draft).book.rulebook.rules
    assert "keep your OWL file" in upload.remarks[0]


def test_a_publishers_book_and_errata_go_through_the_importer():
    upload = upload_book([("rules.txt", PUBLISHED)])
    assert upload.imported.clauses == ("1.0", "1.1", "1.2")
    amended = upload_sheet(upload.draft, [("FAQ.txt", b'[1.1] (correction) "two hexes" should read "three hexes".')])
    assert [each.resolved for each in amended.imported.entries] == ["1.1"]
    assert "three hexes" in review(amended.draft).book.rulebook.clauses["1.1"].text


def test_a_sheet_never_takes_the_place_of_another():
    draft = draft_of_files("mine", starter_files())
    added = upload_sheet(draft, [("First.md", b"## [E2] No rallies\n```rules\nremoves [4]\n```\n")]).draft
    assert added.changed == ["errata/first-2.md"]


def test_names_in_a_zip_stay_within_the_book_and_the_rest_is_reported():
    upload = upload_book([("b.zip", zipped({"../../a.md": "## [1] A", "/b.md": "## [2] B", "map.png": "x"}))])
    assert (list(upload.draft.files), upload.remarks[-1]) == (["a.md", "b.md"], "Not part of the book: map.png.")


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ([], "no-files"),
        ([("b.zip", b"PK not really")], "bad-zip"),
        ([("b.zip", zipped({}))], "no-files"),
        ([("b.zip", zipped({"a.md": " " * 5000}))], "too-large"),
        ([("e.md", b"## E\n```rules\nremoves [1]\n```")], "no-book"),
        ([("a.md", b"## [1] A"), ("a.md", b"## [2] B")], "same-name"),
    ],
)
def test_bad_uploads_are_refused(files, code, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(InputError) as error:
        upload_book(files)
    assert error.value.diagnostics[0].code == code


def test_an_ontology_is_played_as_it_is_until_the_first_edit():
    turtle = export_owl(open_files(starter_files()), "turtle")
    draft = upload_book([("mine.ttl", turtle)]).draft
    assert draft.for_play == {"mine.ttl": turtle}
    edited = draft.typed(draft.parts[1].of("prose")[0].key, "New words.")
    assert edited.for_play == edited.files


@pytest.mark.parametrize(
    ("names", "opening", "title"),
    [
        (["01-introduction.md", "02-moving.md"], "War in the Fens is a two-player game of ambush.", "War in the Fens"),
        (["01-introduction.md", "02-moving.md"], "This is a game of ambush.", "Untitled rulebook"),
        (["fen_wars-chapter-1.txt", "fen_wars-chapter-2.txt"], "Welcome.", "Fen wars"),
    ],
)
def test_chapters_are_not_named_for_the_first(names, opening, title):
    texts = [f"# 1.0 INTRODUCTION\n\n{opening}\n".encode(), b"# 2.0 MOVING\n\nSlowly.\n"]
    upload = upload_book(list(zip(names, texts, strict=True)))
    assert review(upload.draft).book.title == title
    assert f"so it is “{title}” for now" in upload.remarks[0]
