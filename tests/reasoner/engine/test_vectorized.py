"""Sums that are worked out for every unit at once, against the same sums in plain Python."""

import random
from fractions import Fraction

import pytest

from rulewright.queries import ask, open_files
from rulewright.queries.rulings.outcomes import outcomes
from tests.writing import clause, refusal

TERMS = """
Guard is a kind of Unit
Strong is a state
relation: a Unit faces a Unit
number: the size of a Unit
number: the score of a Unit
"""
UNITS = ["ann", "bob", "cyd", "dee", "eve"]


def unless_missing(gather, values):
    return None if None in values else gather(values)


# Each is a function of a unit's own size, the sizes of those that face it, and those of the Guards that it faces.
SUMS = {
    "total(the size of a Unit (other) where the other faces the first)": (
        lambda own, facing, faced: unless_missing(sum, facing)
    ),
    "least(the size of a Unit (other) where the other faces the first)": (
        lambda own, facing, faced: unless_missing(min, facing or [None])
    ),
    "greatest(the size of a Guard (other) where the first faces the other)": (
        lambda own, facing, faced: unless_missing(max, faced or [None])
    ),
    "count(a Guard (other) where the first faces the other) + the size of the first / 2": (
        lambda own, facing, faced: own and len(faced) + Fraction(own, 2)
    ),
}


def scoring(value):
    rules = f"rule score: the score of a Unit (first) is {value}\n"
    rules += "rule strong:\n if the score of a Unit (first) is at least 3\n then the first is Strong"
    return open_files({"rules.md": clause(1, TERMS + rules)})


@pytest.mark.parametrize("one_is_stated", [False, True])
@pytest.mark.parametrize("value", SUMS)
def test_each_unit_gets_its_own_value(value, one_is_stated):
    book, seen = scoring(value), set()
    for seed in range(15):
        chance = random.Random(seed)
        sizes = {name: chance.choice([None, 1, 2, 3, 4, 5]) for name in UNITS}
        guards = chance.sample(UNITS, 3)
        links = [(one, other) for one in UNITS for other in UNITS if chance.random() < 0.25]
        given = [f"{name} is a {'Guard' if name in guards else 'Unit'}" for name in UNITS]
        given += [f"{one} faces {other}" for one, other in links]
        given += [f"the size of {name} is {size}" for name, size in sizes.items() if size]
        given += ["the score of bystander is 1"] * one_is_stated
        for name in UNITS:
            facing = [sizes[one] for one, other in links if other == name]
            faced = [sizes[other] for one, other in links if one == name and other in guards]
            wanted = SUMS[value](sizes[name], facing, faced)
            score, strong = outcomes(book, [f"the score of {name}", f"{name} is Strong"], given)
            assert score.value == (None if wanted is None else str(wanted)), (seed, name)
            assert strong.verdict == ("yes" if wanted is not None and wanted >= 3 else "no"), (seed, name)
            seen.add((score.verdict, strong.verdict))
    assert seen == {("silent", "no"), ("yes", "no"), ("yes", "yes")}


def test_one_units_division_by_zero_spares_the_others():
    book, given = scoring("6 / the size of the first"), ["the size of ann is 2", "the size of bob is 0"]
    assert ask(book, "the score of ann", given)[0].value == "3"
    assert "a division by zero" in str(refusal(ask, book, "the score of bob", given))
