import subprocess
import sys

import pytest

from rulewright.queries import open_book
from rulewright.queries.loading.cache import cached
from tests.writing import TERMS, clause, says


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def write(tmp_path, verb):
    (tmp_path / "r.md").write_text(clause(1, TERMS + f"rule r: a Guard {verb} Shock"))
    return tmp_path / "r.md"


def test_a_value_is_worked_out_once(folder):
    assert [cached(["key"], lambda each=each: each) for each in (1, 2)] == [1, 1]


def test_an_edited_book_is_read_again(folder, tmp_path):
    assert [says(open_book(write(tmp_path, verb)), "a Guard gets Shock") for verb in ("gets", "does not get")] == [
        "yes",
        "no",
    ]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"first", b"wrong")]
)
def test_a_damaged_file_is_not_used(folder, damage):
    cached(["key"], lambda: "first")
    [path] = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cached(["key"], lambda: "afresh") == "afresh"


def test_a_file_under_another_key_is_not_used(folder):
    for key in "ab":
        cached([key], lambda key=key: key)
    one, other = folder.iterdir()
    data = one.read_bytes()
    one.write_bytes(other.read_bytes())
    other.write_bytes(data)
    assert [cached([key], lambda: "afresh") for key in "ab"] == ["afresh", "afresh"]


def test_a_cache_that_cannot_be_written_changes_nothing(folder, tmp_path):
    folder.write_text("a file where the folder should be")
    assert says(open_book(write(tmp_path, "gets")), "a Guard gets Shock") == "yes"


def test_a_folder_that_anyone_can_write_to_is_not_trusted(folder):
    cached(["key"], lambda: "first")
    folder.chmod(0o777)
    assert cached(["key"], lambda: "afresh") == "afresh"


def test_processes_can_share_it_and_a_cached_book_needs_no_heavy_library(folder, tmp_path):
    script = (
        "import sys; from rulewright.queries import ask, open_book;"
        "print(ask(open_book(sys.argv[1]), 'a Guard gets Shock')[0].verdict,"
        "*sorted({'networkx', 'rdflib', 'z3', 'yaml', 'markdown_it'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, str(write(tmp_path, "gets"))]
    together = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert [each.communicate()[0].split()[0] for each in together] == ["yes"] * 3
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "yes\n"
