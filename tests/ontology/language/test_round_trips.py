"""An exported book reads back with the meaning that it had."""

import pytest

from rulewright.queries import export, open_files
from tests.writing import book, says

HEXES = """
Hex is a kind of Thing
relation: a Unit occupies a Hex (at most one)
number: the height of a Hex
rule r: a Unit (one) gets Shock if the one charges a Unit (two) and the height of the one's Hex is more than the height of the two's Hex
"""
UPHILL = "x charges y; x occupies top; y occupies dale; the height of top is 2; the height of dale is 1"


@pytest.mark.parametrize(
    ("logic", "question", "table", "expected"),
    [
        (
            "Weapon is a kind of Thing\naction: a Unit may fire a Weapon at a Unit\nrule r: a Shaken Unit may not fire",
            "may x fire bow at y?",
            "x is Shaken; bow is a Weapon; y is a Guard",
            "no",
        ),
        (
            "Formed is a state\nrule r: a Unit gets +1 to melee for each Formed Unit next to it",
            "the melee total of x",
            "y is Formed; y is next to x",
            "1",
        ),
        (
            "In Line is a state\nrule r: a Unit gets +1 to melee for each Unit In Line next to it",
            "the melee total of x",
            "y is In Line; y is next to x",
            "1",
        ),
        (HEXES, "does x get Shock?", UPHILL, "yes"),
    ],
)
def test_an_export_answers_alike(logic, question, table, expected):
    opened = book(logic)
    for each in (opened, open_files({"rules.md": export(opened, "rules.md").decode()})):
        assert says(each, question, *table.split("; ")) == expected
