"""Drafts come back as they were left, from this release and from earlier ones, and stay within their room."""

import random
import sqlite3
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from rulewright.queries import InputError
from rulewright.queries.authoring import archive as module
from rulewright.queries.authoring.archive import Archive, Kept
from rulewright.queries.authoring.guide import starter_draft
from rulewright.queries.authoring.outline import with_deleted
from rulewright.queries.authoring.uploads import upload_book
from tests.queries.authoring.test_drafts import typed
from tests.queries.authoring.test_uploads import PUBLISHED

ROOM = 2**20


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "drafts.sqlite3"


def saying(text, key="one"):
    return Kept(key, "host", "new", typed(starter_draft(), "Movement", "prose", text), 1)


def bulky(key, seed=0):
    return saying(random.Random(seed).randbytes(20_000).hex(), key)


def test_a_draft_comes_back_whole_with_its_mistakes_and_its_report(path):
    upload = upload_book([("lakes.txt", PUBLISHED)])
    draft = with_deleted(typed(upload.draft, "[1.1]", "rules", "```\n\ud800 ½"), upload.draft.parts[-1].key)
    kept = Kept("one", "host", "", replace(draft, home=path.parent, owl=("a.ttl", b"\xff")), 4, upload.report)
    Archive(path, ROOM).keep(kept, "Edited \ud800")
    assert Archive(path, ROOM).load("one") == kept


def test_format_1_opens(path):
    """These rows are as the first release with drafts wrote them. They are never to be changed."""
    path.parent.mkdir()
    about = '{"name": "fens", "title": "Fens", "origin": "/books/fens", "part": 1, "home": "/books/fens", "owl": null}'
    opened = rb'{"a.md": "## [1] Fords\nHalt.\n## [2] Gone\n"}'
    parts = b"""[{"file": "a.md", "deleted": false, "fields": [[0, "opening", "", "", [], [], [""], ""]]},
      {"file": "a.md", "deleted": false, "fields": [[1, "heading", "[1] Fords", "[1] Fords", ["## [1] Fords"], [], [], "## "],
        [2, "prose", "Wade.", "Halt.", ["Halt."], [], [""], ""], [3, "rules", "page 2", "", [], ["```rules"], ["```"], ""]]},
      {"file": "a.md", "deleted": true, "fields": [[4, "heading", "[2] Gone", "[2] Gone", ["## [2] Gone"], [], [], "## "]]}]"""
    db = sqlite3.connect(path)
    db.executescript("""
        CREATE TABLE drafts (key TEXT PRIMARY KEY, owner TEXT, unsaved INTEGER, about TEXT, opened BLOB, owl BLOB, report BLOB);
        CREATE TABLE versions (key TEXT REFERENCES drafts ON DELETE CASCADE, number INTEGER, time REAL, what TEXT, parts BLOB, PRIMARY KEY (key, number));
        PRAGMA user_version = 1;""")
    report = zlib.compress(b"of another release")
    db.execute("INSERT INTO drafts VALUES ('k', 'host', 1, ?, ?, NULL, ?)", (about, zlib.compress(opened), report))
    db.execute("INSERT INTO versions VALUES ('k', 7, 1798588800, 'Edited', ?)", (zlib.compress(parts),))
    db.commit()
    db.close()
    archive = Archive(path, ROOM)
    draft = archive.load("k").draft
    assert draft.files == {"a.md": "## [1] Fords\nWade.\n\n```rules\npage 2\n```\n"}
    assert (draft.home, draft.changed, draft.parts[-1].title) == (Path("/books/fens"), ["a.md"], "[2] Gone")
    assert [(each.title, each.unsaved) for each in archive.summaries("host")] == [("Fens", True)]


@pytest.mark.parametrize(("code", "damage"), [("newer-drafts", None), ("cannot-keep", b"not a database at all")])
def test_a_file_that_cannot_be_read_is_left_as_it_is(path, code, damage):
    Archive(path, ROOM).keep(saying("One."), "Edited")
    path.write_bytes(damage) if damage else sqlite3.connect(path).execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(InputError) as error:
        Archive(path, ROOM).keep(saying("Two."), "Edited")
    assert (error.value.diagnostics[0].code, path.read_bytes()) == (code, before)


def test_a_long_history_keeps_the_first_the_newest_and_one_a_quarter_of_an_hour(monkeypatch):
    archive, clock = Archive(None, ROOM), iter(range(0, 10**6, 60))
    monkeypatch.setattr(module.time, "time", lambda: next(clock))
    for n in range(1, 96):
        archive.keep(saying(f"Text {n}."), "Edited")
    assert [each.number for each in archive.history("one")] == [*range(95, 44, -1), 30, 15, 1]
    assert "Text 30." in archive.load("one", 30).draft.files["rules.md"]


def test_history_makes_way_first_and_unsaved_work_never(path):
    archive = Archive(path, 95_000)
    for seed in range(5):
        archive.keep(bulky("one", seed), "Edited")
    assert 1 < len(archive.history("one")) < 5
    for key in ("two", "three"):
        archive.keep(bulky(key), "Edited")
    with pytest.raises(InputError, match="have filled"):
        archive.keep(bulky("four"), "Edited")
    assert [each.key for each in archive.summaries("host")] == ["three", "two", "one"]
    assert archive.load("one") == bulky("one", 4)
    archive.discard("two")
    assert archive.keep(bulky("four"), "Edited") == 1


def test_in_memory_the_oldest_draft_makes_way_and_each_owner_sees_their_own():
    archive = Archive(None, 60_000)
    for key in ("one", "two", "three"):
        archive.keep(replace(bulky(key), owner=key), "Edited")
    assert [[each.key for each in archive.summaries(owner)] for owner in ("one", "two")] == [[], ["two"]]


def test_drafts_that_were_only_looked_at_are_not_offered_and_do_not_pile_up():
    archive = Archive(None, ROOM)
    for n in range(22):
        archive.keep(Kept(str(n), "host", "new", starter_draft(), 1), "Opened")
    assert (archive.summaries("host"), archive.latest("0"), archive.latest("21")) == ([], 0, 1)
