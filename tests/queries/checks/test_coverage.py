"""What could hide a contradiction from `check`, and what it says of whatever it leaves out."""

import tomllib
from pathlib import Path

import pytest

from rulewright.queries import ask, check, open_book, open_files
from tests.writing import book, clause, refusal

CASES = [
    pytest.param(path.parent, case, id=f"{path.parent.name}-{sort}")
    for path in sorted(Path(__file__).with_name("cases").glob("*/cases.toml"))
    for sort, cases in tomllib.loads(path.read_text("utf-8")).items()
    for case in cases
]
HITS = """
scale: Morale is Eager, Steady, Wavering, Broken
number: the morale of a Unit (on the Morale scale)
the morale is derived
event: a Unit is hit
rule start: the morale of a Guard is Eager
rule hit:
  when a Unit is hit
  then the morale of the Unit moves 1 down
rule bold: a Guard may withdraw
rule shy:
  if the morale of a Unit is {}
  then the Unit may not withdraw
"""
MOODS = """
Angry is a state
Angry is derived
Calm is a state
Calm is derived
event: a Unit is goaded
rule goad:
  when a Unit is goaded
  then the Unit becomes Angry{}
rule soothe:
  when a Unit rallies
  then the Unit becomes Calm{}
rule angry: an Angry Unit may not withdraw
rule calm: a Calm Unit may withdraw
"""


def of_kind(report, kind):
    return [each for each in report.findings if each.kind == kind]


def clashes(opened, **options):
    """Each with a witness that a question shows to be in conflict."""
    report = check(opened, 3, **options)
    assert report.complete
    for each in (found := of_kind(report, "contradiction")):
        assert ask(opened, each.question, each.situation)[0].verdict == "conflict"
    return {each.rules: each.situation for each in found}


@pytest.mark.parametrize(("folder", "case"), CASES)
def test_a_case(folder, case):
    opened = open_book(folder)
    if "contradictions" in case:
        assert [list(rules) for rules in clashes(opened)] == case["contradictions"]
    else:
        report = check(opened)
        assert report.passed == case["passed"]
        assert "about" not in case or any(case["about"] in each.message for each in report.findings)


def test_a_division_that_fails_elsewhere_hides_nothing():
    failing = "rule pace: the move of a Guard is 6 / count(a Woods where the Guard is in the Woods)"
    rules = "rule bold: a Guard may withdraw\nrule shy:\n if a Unit is not in a Woods\n then the Unit may not withdraw"
    assert clashes(book(failing, rules)) == {("bold", "shy"): ("Blue is a Guard",)}


def test_a_failing_sum_elsewhere_makes_no_rule_dead():
    failing = "rule pace: the move of a Guard is 6 / count(a Woods where the Guard is in the Woods)"
    opened = book(failing, "rule shy:\n if a Guard is not in a Woods\n then the Guard may not withdraw")
    assert not of_kind(check(opened, 2), "dead-rule")


def test_an_event_that_is_left_out_for_want_of_a_number_hides_nothing():
    logic = "event: a Unit loses a number\nthe strength is derived\n"
    logic += "rule toll:\n when a Unit is goaded\n then the Unit loses the strength of the Unit"
    assert list(clashes(book(MOODS.format("", ""), logic))) == [("angry", "calm")]


def test_an_event_may_overrule_a_state_that_a_rule_gives():
    logic = """
        Steady is a state
        Steady is derived
        nothing is both Steady and Shaken
        rule steady: a Guard is Steady
        rule burst:
          when a Unit (one) bursts through a Unit (other)
          then the other becomes Shaken
        rule bold: a Guard may withdraw
        rule shy:
          if a Unit is not Steady
          then the Unit may not withdraw
    """
    assert clashes(book(logic)) == {("bold", "shy"): ("Gold is a Guard", "then Blue bursts through Gold")}


def test_one_event_twice():
    opened = book(HITS.format("Wavering"))
    assert clashes(opened) == {("bold", "shy"): ("Blue is a Guard", "then Blue is hit", "then Blue is hit")}
    assert not clashes(opened, events=1)


def test_a_clash_beyond_the_events_is_named_and_the_option_finds_it():
    opened = book(HITS.format("Broken"))
    report = check(opened, 2)
    [finding] = of_kind(report, "unsearched")
    assert finding.rules == ("bold", "shy") and "--events 3" in finding.remedy
    assert (report.passed, report.exhaustive) == (True, False)
    assert "No contradiction" not in report.summary and "left out 2 cases" in report.summary
    assert list(clashes(opened, events=3)) == [("bold", "shy")]


def test_states_that_events_keep_apart_are_proved_safe():
    assert list(clashes(book(MOODS.format("", "")))) == [("angry", "calm")]
    report = check(book(MOODS.format("\n  and the Unit stops being Calm", "\n  and the Unit stops being Angry")), 2)
    assert report.exhaustive and report.summary.endswith(
        "No contradiction in any situation of up to 2 individuals and two events."
    )


def test_effects_that_clash_only_at_a_second_event():
    logic = MOODS.format("", "").partition("rule angry")[0]
    logic += "rule fall:\n when the turn ends\n then an Angry Unit becomes Shaken\n"
    logic += "rule rise:\n when the turn ends\n then a Guard stops being Shaken"
    assert clashes(book(logic)) == {("fall", "rise"): ("Blue is a Guard", "then Blue is goaded", "then the turn ends")}


@pytest.mark.parametrize(
    ("logic", "reason"),
    [
        (
            "rule pace: the move of a Guard is 4\nrule bold: a Guard may withdraw\n"
            "rule slow:\n if the move of a Unit is 2\n then the Unit may not withdraw",
            "a given fact goes against rule pace",
        ),
        (
            "rule near:\n if a Unit (u) is Guard\n and count(a Unit (f) where the f is next to the u) is 1\n then the u may withdraw\n"
            "rule alone:\n if a Unit (u) is Guard\n unless a Unit (f) is next to the u\n then the u may not withdraw",
            "paired with itself",
        ),
    ],
)
def test_a_clash_on_a_table_that_is_no_witness_is_named_and_fails_nothing(logic, reason):
    opened = book(logic)
    report = check(opened, 2)
    [finding] = of_kind(report, "unsearched")
    assert reason in finding.message and report.passed and not report.exhaustive
    assert ask(opened, finding.question, finding.situation)[0].verdict == "conflict"


def test_a_book_that_speaks_of_a_unit_and_itself_is_searched_for_it():
    logic = "rule odd:\n if a Unit charges the Unit\n then the Unit may not withdraw\nrule bold: a Guard may withdraw"
    assert clashes(book(logic)) == {("bold", "odd"): ("Blue is a Guard", "Blue charges Blue")}


@pytest.mark.parametrize("events", [0, 99])
def test_too_few_or_too_many_events_are_refused(events):
    assert "--events" in str(refusal(check, book(), events=events))


def table_findings(rows, key="the range of the Unit", condition="a Unit is a Unit", more=""):
    terms = """
        Foot is a kind of Unit
        Horse is a kind of Unit
        Jager is a kind of Foot
        scale: Morale is Eager, Steady, Broken
        number: the morale of a Unit (on the Morale scale)
        number: the range of a Unit
        number: the score of a Unit
        table: Scores
    """
    logic = f"{terms}rule score:\n if {condition}\n then the score of the Unit is the Worth in Scores for {key}\n{more}"
    text = "| Key | Worth |\n|---|---|\n" + "".join(f"| {row} | {n} |\n" for n, row in enumerate(rows))
    report = check(open_files({"rules.md": clause(1, logic, text)}), 2)
    return [(each.kind, each.severity, *each.details) for each in report.findings if each.kind.startswith("table")]


@pytest.mark.parametrize(
    ("rows", "key", "found"),
    [
        (["0-6", "7-12", "13+"], "the range of the Unit", None),
        (["up to 6", "over 6"], "the range of the Unit", None),
        (
            ["up to 6", "5+"],
            "the range of the Unit",
            ("overlap", "error", '"up to 6" and "5+" both fit a value from 5 up to 6'),
        ),
        (["under 6", "over 6"], "the range of the Unit", ("gap", "error", "nothing fits 6")),
        (["1", "2", "4", "5"], "the range of the Unit", ("gap", "error", "nothing fits a value over 2 and under 4")),
        (["10", "20"], "the range of the Unit", ("gap", "warning", "nothing fits a value over 10 and under 20")),
        (["0-6", "7+"], "(the range of the Unit / 2)", ("gap", "warning", "nothing fits a value over 6 and under 7")),
        (["0-6", "7+"], "floor(the range of the Unit / 2)", None),
        (["Eager", "Steady"], "the morale of the Unit", ("gap", "error", "nothing fits Broken")),
        (
            ["Eager, Steady", "Steady, Broken"],
            "the morale of the Unit",
            ("overlap", "error", '"Eager, Steady" and "Steady, Broken" both fit Steady'),
        ),
        (["Foot", "Jager"], "the Unit", ("overlap", "error", '"Foot" and "Jager" both fit any Jager')),
        (
            ["Foot", "Horse"],
            "the Unit",
            ("overlap", "warning", '"Foot" and "Horse" both fit anything that is both Foot and Horse'),
        ),
    ],
)
def test_a_tables_rows(rows, key, found):
    assert table_findings(rows, key) == ([(f"table-{found[0]}", *found[1:])] if found else [])


def test_a_flaw_that_no_rule_can_come_upon_is_no_finding():
    assert not table_findings(["0-6", "9+"], condition="the range of a Unit is at least 9")
    assert not table_findings(["Foot", "Horse"], "the Unit", more="nothing is both Foot and Horse")


def test_a_table_with_two_keys_and_its_acceptance():
    def report(cell, more=""):
        logic = "number: the range of a Unit\nnumber: the size of a Unit\nnumber: the score of a Unit\ntable: Scores\n"
        logic += "rule score: the score of a Unit is the entry in Scores for the range of the Unit under the size of the Unit\n"
        text = f"| Range | 1-3 | 3+ |\n|---|---|---|\n| 0-6 | 1 | 2 |\n| 7+ | 3 | {cell} |\n"
        return check(open_files({"rules.md": clause(1, logic + more, text)}), 1)

    [finding] = report(3).findings
    assert finding.details == ('"0-6, 1-3" and "0-6, 3+" both fit a value from 0 up to 6 and 3',)
    assert report(3, finding.acceptance).passed
    assert not report(4, finding.acceptance).passed
