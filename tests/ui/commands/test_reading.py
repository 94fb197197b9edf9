"""`show`, `diff` and `export`."""

import json
from pathlib import Path

import pytest

from rulewright.queries import open_book
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.ui.cli import main
from tests.queries.text.books import RULES, saltmarsh, write_book


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    write_book(tmp_path / "marsh")
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed.err if status else json.loads(printed.out) if "--json" in line else printed.out

    return run


def test_show_prints_the_consolidated_text_with_its_credit(run):
    printed = run("show marsh")
    assert "Licence: CC-BY-SA-4.0" in printed and "routed at once" in printed
    assert "[3.1] was removed by [S2]" in printed and "Mud in a creek" not in printed
    assert "Mud in a creek" in run("show marsh --errata none")
    assert [each["number"] for each in run("show marsh --json")["clauses"]] == ["1", "2", "S4", "4", "6"]


def test_show_prints_a_clause_with_its_logic_history_and_clarifications(run):
    printed = run("show marsh 4")
    for line in ("if a Foot is in a Ridge", "Troops on a dune", "[S1] replaces [4] (Spring", "Cited by [2], [S4]."):
        assert line in printed
    assert "A charge in the flank" in run("show marsh [2]")
    assert run("show marsh 3.1 --json")["clause"]["status"] == "removed"
    assert "no clause [4.7]" in run("show marsh 4.7", 2)


def test_show_searches_and_lists_terms(run):
    assert [each["number"] for each in run("show marsh flank charge --json")["hits"]] == ["S4"]
    assert "No clause matches “camels”" in run("show marsh camels")
    assert [each["name"] for each in run("show marsh riders --glossary --json")["glossary"]] == ["Horse"]


def test_diff_gives_changed_clauses_and_rulings_that_replay(run):
    found = run("diff marsh --from none --to spring --json")
    assert found["clauses"] == {"added": ["S4"], "removed": ["3", "3.1"], "changed": ["4"], "renumbered": [["5", "6"]]}
    turns = {(each["topic"], each["before"], each["after"]) for each in found["changes"]}
    assert {("Impetus", "no", "yes"), ("Height", "yes", "silent"), ("enter", "no", "silent")} <= turns
    for change in found["changes"]:
        answers = [
            outcomes(saltmarsh(each), [change["question"]], change["situation"])[0] for each in ("none", "spring")
        ]
        assert [each.value or each.verdict for each in answers] == [change["before"], change["after"]]


def test_diff_groups_rulings_under_the_entry_that_changed_them(run):
    text, rulings = run("diff marsh --to S2").split("RULINGS")
    assert "[-Mud in a creek breaks up a charge.-]" in text
    assert "[S2] No creeks (flips: " in rulings and "It was no, and is now yes." in rulings


def test_diff_of_two_versions_and_of_two_dates(run):
    Path("old.md").write_text(RULES)
    Path("new.md").write_text(RULES.replace("[5]", "[7]").replace("two turns", "one turn"))
    found = run("diff old.md new.md --json")
    assert (found["clauses"]["renumbered"], found["changes"]) == ([["5", "7"]], [])
    printed = run("diff marsh --from 1990-06-01 --to all --text-only")
    assert "[-after two turns-] {+at once+}" in printed and "Creeks" not in printed
    assert printed.endswith("Rulings were not compared.\n")


def test_diff_never_calls_an_unfinished_search_clean(run):
    assert "did not finish" in run("diff marsh --to S1 --bound 4 --seconds 0.000001")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--from sprung", "--from: "),
        ("--to 1990-13-01", "--to: "),
        ("--bound 0", "--bound"),
        ("--to S1 --errata S2", "keep one"),
    ],
)
def test_diff_refuses_bad_options(run, options, message):
    assert message in run(f"diff marsh {options}", 2)


@pytest.mark.parametrize("suffix", ["md", "ttl", "owl", "jsonld"])
def test_an_export_opens_again_with_its_credit(run, suffix):
    run(f"export marsh -o out.{suffix}")
    again = open_book(f"out.{suffix}")
    assert again.rulebook.rules.keys() == saltmarsh().rulebook.rules.keys()
    assert dict(again.book.about)["licence"] == "CC-BY-SA-4.0"


def test_export_writes_the_course(run):
    run("new skirmish")
    assert run("export skirmish --course -o course.html --json")["hints_ignored"] == []
    assert "Lesson 1" in Path("course.html").read_text(encoding="utf-8")
    assert ".html" in run("export skirmish --course -o course.md", 2)


def test_export_overwrites_only_when_forced(run):
    Path("page.HTML").write_text("mine")
    assert "--force" in run("export marsh -o page.HTML", 2)
    assert Path("page.HTML").read_text() == "mine"
    assert run("export marsh -o page.HTML --sheet --force --json")["bytes"] == Path("page.HTML").stat().st_size


@pytest.mark.parametrize(
    ("name", "message"), [("out.pdf", "print the .html"), ("out", ".jsonld"), ("marsh/all.md", "there twice")]
)
def test_export_refuses_a_name_that_will_not_do(run, name, message):
    assert message in run(f"export marsh -o {name}", 2)
    assert not Path(name).exists()
