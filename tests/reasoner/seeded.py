"""Seeded books, tables and questions as text, for tests that go through the public API."""

import random
from functools import cache

from rulewright.queries import InputError, open_files
from rulewright.queries.loading.inputs import lines_of, situation_in
from rulewright.queries.rulings.playing import play
from tests.reasoner.smt.making import TABLE, Maker

NAMES = ("Blue", "Gold", "Green", "Red", "Grey", "Pink", "Teal", "Plum", "Rust", "Sand", "Jade", "Navy")
FACTS = (
    *("X is Shaken", "X is Routed", "X is a Horse", "X is not Shaken", "X is in a Woods", "the morale of X is Eager"),
    *("X faces Y", "X faces Y", "X faces Y", "the size of X is 1", "the size of X is 2", "the size of X is 3"),
)
STEPS = (
    *("X hits Y", "X hits Y", "X hits Y", "X rests", "X rolls 2", "X becomes Shaken", "X becomes Routed"),
    *("X stops being Shaken", "now X faces Y", "no longer X faces Y", "the size of X becomes 2"),
)
QUESTIONS = (
    *("is X Shaken?", "is X Routed?", "is X Marked?", "does X face Y?", "does X get Shock?", "may X rally?"),
    *("must X rally?", "does X get Cover against Y?", "what is the pace of X?", "what is the morale of X?"),
    *("what is the melee total of X?", "what is the size of X?"),
)
# Random rules seldom conflict, so every other book starts with these.
CLASHING = [
    "rule bold:\n if a Unit (first) faces a Unit (second)\n then the first is Marked\n and the second gets Shock",
    "rule wary:\n if the size of a Unit is more than 1\n then the Unit is not Marked\n and the Unit does not get Shock",
    "rule spent:\n if a Unit is Marked\n then the Unit may not rally",
]


@cache
def seeded_book(seed):
    maker = Maker(seed, rich=True)
    maker.rules += CLASHING * (seed % 2)
    maker.grow(12)
    logic = "\n".join([*maker.terms, *maker.rules])
    return open_files({"rules.md": f"## [1] Terms\n{TABLE}\n```rules\n{logic}\n```\n"})


def about(template, one, other):
    return template.replace("X", one).replace("Y", other)


def questions_about(one, other):
    return [about(each, one, other) for each in QUESTIONS]


def timeline_of(opened, lines, whole=False):
    return play(opened.program, situation_in(opened, lines_of(lines)), whole=whole)


def seeded_table(opened, seed, units=3, facts=6, steps=3):
    """The lines of a situation. A line that the book would refuse is left out."""
    chance, names = random.Random(seed), NAMES[:units]
    lines = [f"{name} is a Unit" for name in names]
    for template in (*chance.choices(FACTS, k=facts), *(f"then {each}" for each in chance.choices(STEPS, k=steps))):
        longer = [*lines, about(template, *chance.sample(names, 2))]
        try:
            timeline_of(opened, longer)
        except InputError:
            continue
        lines = longer
    return lines


def outcome(function, *arguments, **keywords):
    """What it returns, or the set of messages with which it refuses."""
    try:
        return function(*arguments, **keywords)
    except InputError as error:
        return {each.message for each in error.diagnostics}
