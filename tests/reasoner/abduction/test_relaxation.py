"""On a large table, the search for missing numbers and conflicts keeps within a relaxation, and loses nothing by it."""

import math
import random

import pytest

from rulewright.queries import ask
from rulewright.reasoner.abduction import missing_inputs
from tests.reasoner.seeded import NAMES, outcome, questions_about, seeded_book, seeded_table
from tests.writing import answer, book

CROWD = [f"Troop{n} is an Infantry" for n in range(70)]
RULES = """
rule weak:
  if the strength of a Unit is less than 2
  then the Unit is Disordered
rule crush:
  when a Unit (mover) bursts through a Unit (other)
  and the other is Disordered
  and the move of the mover is more than 3
  then the other rallies
rule flee:
  when a Unit (runner) rallies
  and the runner is next to a Unit (friend)
  then the friend becomes Shaken
rule dread:
  if a Unit is Shaken
  then the Unit gets Cover
"""
CLASH = """
rule steady:
  if a Unit is a Guard
  then the Unit is not Disordered
"""
TABLE = [*CROWD, "Gold is a Guard", "Gold is next to Green", "Red is next to Grey"]
EVENTS = ["then Blue bursts through Gold", "then Pink bursts through Red"]


@pytest.fixture(autouse=True)
def relaxations(monkeypatch):
    """A test here is worth nothing unless a relaxation is used."""
    made, make = [], missing_inputs.Relaxation
    monkeypatch.setattr(missing_inputs, "Relaxation", lambda *arguments: made.append(make(*arguments)) or made[-1])
    yield
    assert made


def test_numbers_are_found_behind_a_conclusion_and_an_event_that_have_not_come_about():
    opened, question = book(RULES), "does Green get Cover?"
    found = ask(opened, question, [*TABLE, *EVENTS], quick=True)[0]
    assert (found.verdict, set(found.missing)) == ("silent", {"the strength of Gold", "the move of Blue"})
    supplied = ["the strength of Gold is 1", "the move of Blue is 4"]
    assert answer(opened, question, *TABLE, *supplied, *EVENTS).verdict == "yes"


def test_a_conflict_is_found_behind_an_event_that_has_not_come_about():
    given = [*TABLE, "the strength of Gold is 1", "the move of Blue is 4", *EVENTS]
    found = ask(book(RULES + CLASH), "does Green get Cover?", given, quick=True)[0]
    assert [set(each.rules) for each in found.upstream_conflicts] == [{"weak", "steady"}]


def answers(opened, lines):
    """None of them, if the table is refused."""
    found = outcome(ask, opened, questions_about("Blue", "Gold"), lines, quick=True)
    return found if isinstance(found, list) else []


@pytest.fixture
def always_relaxed(monkeypatch):
    monkeypatch.setattr(missing_inputs, "_SMALL_TABLE", 0)


def test_no_number_that_goes_unreported_can_change_an_answer(always_relaxed):
    """Nor once the reported ones are given. The number that is asked for goes without saying.

    On other seeds, with the relaxation or without, a number may go unreported if a rule can conclude it, or if it
    matters only after another is given.
    """

    def said(question, numbers):
        stated = [f"{number} is {values[number]}" for number in numbers]
        found = outcome(ask, opened, question, [*stated, *lines], quick=True)
        return (found[0].verdict, found[0].value) if isinstance(found, list) else None

    changed = 0
    for seed in range(10):
        opened, chance = seeded_book(seed), random.Random(seed)
        lines = seeded_table(opened, seed, units=4, facts=5, steps=4)
        values = {f"the size of {name}": chance.randint(0, 3) for name in NAMES[:4]}
        values |= {f"the morale of {name}": chance.choice(["Eager", "Steady"]) for name in NAMES[:4]}
        unstated = [number for number in values if not any(line.startswith(number) for line in lines)]
        for question, first in zip(questions_about("Blue", "Gold"), answers(opened, lines), strict=False):
            reported = [number for number in unstated if number in (*first.missing, first.question)]
            with_reported, with_all = said(question, reported), said(question, unstated)
            if with_reported and with_all:
                assert with_reported == with_all, (seed, question)
                changed += with_all != (first.verdict, first.value)
    assert changed > 10


def test_the_same_conflicts_are_found_without_the_relaxation(always_relaxed, monkeypatch):
    def conflicts():
        return [
            {(each.question, other) for each in answers(*table) for other in each.upstream_conflicts}
            for table in tables
        ]

    seeds = range(1, 12, 2)
    tables = [(seeded_book(seed), seeded_table(seeded_book(seed), seed, facts=9)) for seed in seeds]
    relaxed = conflicts()
    monkeypatch.setattr(missing_inputs, "_SMALL_TABLE", math.inf)
    assert any(relaxed) and relaxed == conflicts()
