import os

import pytest

from rulewright.ontology.storage.files import read_text, write_file
from rulewright.queries import open_book
from tests.writing import refusal


def test_a_file_is_not_overwritten_unasked(tmp_path):
    write_file(tmp_path / "a.md", "old")
    assert "exists already" in str(refusal(write_file, tmp_path / "a.md", "new"))
    assert (tmp_path / "a.md").read_text() == "old"


def test_an_interrupted_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    write_file(tmp_path / "a.md", "old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_file(tmp_path / "a.md", "new", overwrite=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.md", "old")]


def test_what_cannot_be_read_says_why(tmp_path, monkeypatch):
    (tmp_path / "picture.md").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    assert "not a text file" in str(refusal(read_text, tmp_path / "picture.md"))
    assert "no such file" in str(refusal(read_text, tmp_path / "absent.md"))
    monkeypatch.setattr("rulewright.ontology.limits.FILE_BYTES", 100)
    assert "over the limit" in str(refusal(read_text, tmp_path / "picture.md"))


def test_a_book_reads_no_file_outside_its_folder(tmp_path):
    (tmp_path / "private.md").write_text("# Secret")
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "rules.md").symlink_to(tmp_path / "private.md")
    assert "leads out of the book" in str(refusal(open_book, tmp_path / "book"))


def test_an_unknown_book_offers_the_nearest(tmp_path):
    assert "did you mean austerlitz?" in str(refusal(open_book, "austerlits"))
    assert "no Markdown file" in str(refusal(open_book, tmp_path))


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Jazda ciężka może szarżować na piechotę, jeśli są łąki.", "cp1250"),
        ("Тяжёлая конница может атаковать пехоту.", "cp1251"),
        ("重騎兵は歩兵に突撃することができる。", "cp932"),
        *((f"A company that enters a wood halts at once. The {each} may move in the next turn.", "cp1252") for each in ("½", "Élan", "6”", "3 × 2", "Jäger")),
        *((f"Red is a Unit\nthe range of Red is {each}\n", "cp1252") for each in ("½", "1¼", "¾", "3 × 2", "6”")),
        *(("The Jäger move 1½ inches.", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        pytest.param("Foot move six inches.\n" * 20_000 + "Élan", "utf-8", id="an accent far into the file"),
    ],
)  # fmt: skip
def test_text_is_read_in_its_own_encoding(tmp_path, words, encoding):
    (tmp_path / "a.txt").write_bytes(words.encode(encoding))
    assert read_text(tmp_path / "a.txt") == words


def test_a_short_file_may_end_with_the_mark_that_dos_wrote(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"Red is a Unit\r\n\x1a")
    assert read_text(tmp_path / "a.txt") == "Red is a Unit\n"
