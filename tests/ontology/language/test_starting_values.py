"""A value that holds until something gives another."""

import pytest

from rulewright.queries import check
from tests.writing import answer, book, refusal, says

STARTS = """
the move of a Unit starts at 4
the move of a Cavalry starts at 8
the move of a Shaken Cavalry starts at 6
the strength of a Unit starts at 5
rule rout: the move of a Routed Unit is 12
rule jostle:
  when a Unit (router) bursts through a Unit (friend)
  then the strength of the friend goes down by 1
"""


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["x is Infantry"], "4"),
        (["x is a Lancer"], "8"),
        (["x is a Shaken Lancer"], "6"),
        (["x is a Routed Lancer"], "12"),
        (["x is a Lancer", "the move of x is 1"], "1"),
        (["x is a Lancer", "then now x is Shaken"], "6"),
    ],
)
def test_the_narrowest_kind_wins_and_a_rule_or_fact_beats_it(given, expected):
    found = answer(book(STARTS), "the move of x", *given)
    assert (found.value, found.warnings) == (expected, ())


def test_events_work_from_it():
    found = answer(book(STARTS), "the strength of y", "then x bursts through y", "then x bursts through y")
    assert (found.value, found.warnings) == ("3", ())


def test_kinds_of_which_neither_is_narrower_conflict():
    opened = book(STARTS, "the move of a Guard starts at 5")
    assert says(opened, "the move of x", "x is a Guard", "x is a Lancer") == "conflict"
    assert any(each.kind == "contradiction" for each in check(opened).findings)
    assert not any(each.kind == "contradiction" for each in check(book(STARTS)).findings)


def test_a_named_one_can_override_another():
    opened = book(STARTS, "rule guard overrides starting move of a Cavalry: the move of a Guard starts at 5")
    assert says(opened, "the move of x", "x is a Guard", "x is a Lancer") == "5"


def test_it_takes_no_conditions():
    logic = "rule late:\n if a Unit is in a Woods\n then the move of the Unit starts at 2"
    assert refusal(book, logic).diagnostics[0].code == "bad-start"


def test_a_relation_may_have_the_same_words():
    opened = book("relation: a Unit starts at a Terrain\nrule all: a Guard starts at a Woods")
    assert says(opened, "does x start at w?", "x is a Guard", "w is a Woods") == "yes"
