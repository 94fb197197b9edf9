import io
import json

import pytest

from rulewright.ui.cli import COMMANDS
from tests.commanding import run
from tests.writing import TERMS, clause

SHOCK = "page 12\nrule shock:\n if a Unit (attacker) charges a Unit (defender)\n then the attacker gets Shock"
TREES = "rule trees overrides shock:\n if a Unit (attacker) charges a Unit (defender)\n and the defender is in a Woods\n then the attacker does not get Shock"
GIVEN = ["--given", "lancers charges militia", "--given", "militia is in a Woods", "--given", "lancers is a Lancer"]


@pytest.fixture
def path(tmp_path):
    text = (
        clause(1, TERMS)
        + clause("4.1", SHOCK, "A charge brings Shock.", "Charging")
        + clause("4.2", TREES, "Trees break up a \x1b[31mcharge.", "Woods")
    )
    (tmp_path / "rules.md").write_text(text)
    return tmp_path / "rules.md"


def test_ask_speaks_as_an_umpire_and_passes_on_no_escape_code(path):
    assert run("ask", path, "lancers gets Shock", *GIVEN).out.splitlines() == [
        "No: lancers do not get Shock.",
        "  [4.2] Woods: Trees break up a \ufffd[31mcharge.",
        "    because lancers charge militia, and militia is in the Woods",
        "    overrides [4.1] Charging, p. 12",
        "",
        "rules, as written.",
    ]


def test_the_json_of_ask_and_ruling(path):
    [answer] = json.loads(run("ask", path, "does lancers get Shock?", *GIVEN, "--json").out)["answers"]
    fixed = {
        "question": "lancers gets Shock",
        "verdict": "no",
        "value": None,
        "by": ["trees"],
        "overridden": ["shock"],
        "clauses": ["4.2"],
    }
    fixed |= {name: [] for name in ("depends_on", "missing", "assumed", "upstream_conflicts", "warnings")}
    assert {name: answer[name] for name in fixed} == fixed
    found = json.loads(run("ruling", path, *GIVEN[:2], "--json").out)
    assert {"unit": "lancers", "modifier": "Shock", "status": "applies", "value": "2", "to": "melee"}.items() <= found[
        "modifiers"
    ][0].items()
    assert {"unit": "lancers", "to": "melee", "add": "2", "multiply": "1"}.items() <= found["totals"][0].items()
    assert found["conflicts"] == []


def test_a_situation_comes_from_a_file_or_standard_input(path, tmp_path, monkeypatch):
    (tmp_path / "table.txt").write_text("lancers charges militia\nthen the turn ends\n", encoding="utf-16")
    assert "Shock is denied" in run("ruling", path, "--situation", tmp_path / "table.txt", *GIVEN[2:]).out
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"x is a Unit\nx is Shakn\n")))
    done = run("ruling", path, "--situation", "-")
    assert (done.status, done.out, done.err.splitlines()[0]) == (2, "", 'stdin:2: unknown term "Shakn"')


def test_a_house_sheet_is_named_in_the_answer(path, tmp_path):
    (tmp_path / "ours.md").write_text(clause("H1", "rule bold overrides trees: a Unit gets Shock", title="Bold"))
    printed = run("ask", path, "lancers gets Shock", *GIVEN, "--with", tmp_path / "ours.md").out
    assert ("[H1] Bold (house rule)" in printed, printed.endswith("+ house rules (ours).\n")) == (True, True)


def test_test_exits_1_on_a_failure(path):
    with path.open("a") as file:
        file.write("```example\nx charges y\ndoes x get Shock? no\n```\n")
    done = run("test", path)
    assert (done.status, "should be no, but is yes" in done.out) == (1, True)


def test_books_lists_the_four():
    assert [each["name"] for each in json.loads(run("books", "--json").out)["books"]] == [
        "wor",
        "wrg6",
        "austerlitz",
        "strategos",
        "grimdark",
    ]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(name):
    done = run(name, "--help")
    assert (done.status, f"rulewright {name}" in " ".join(done.out.partition("Example")[2].split())) == (0, True)
