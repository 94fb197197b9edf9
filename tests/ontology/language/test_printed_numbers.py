"""Targets, odds and lengths, in rules, situations and tables."""

import pytest

from rulewright.queries import export, open_files
from tests.writing import TERMS, answer, book, clause, refusal, says

RANGE = """
number: the distance from a Unit to a Unit (symmetric)
rule near:
  if the distance from a Unit (one) to a Unit (other) is at most {}
  then the one is next to the other
"""


def with_table(table, logic=""):
    return open_files({"rules.md": clause(1, TERMS) + clause(2, f"table: T\n{logic}", table.strip() + "\n")})


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("4+", "4+"),
        ("4+ - 1", "3+"),
        ("4+1", "5"),
        ("max(2, 3+ - 2)", "2+"),
        ("3:2", "3:2"),
        ("15cm", "15cm"),
        ("7.5 cm", "7.5cm"),
        ("15cm / 2", "7.5cm"),
        ("-5cm * 2", "-10cm"),
        ("30cm / 10cm", "3"),
        ("6 inches", "6"),
        ('5½"', "11/2"),
    ],
)
def test_a_value_is_shown_as_it_is_printed(written, value):
    opened = book(f"rule move: the move of a Unit is {written}")
    assert says(opened, "the move of a Guard") == value
    for name in ("book.md", "book.ttl"):
        assert says(open_files({name: export(opened, name)}), "the move of a Guard") == value


def test_a_given_number_keeps_its_notation():
    found = answer(book(), "the strength of x", "the strength of x is 4+")
    assert found.value == "4+"
    assert found.explanation.proof[0].statement == "the strength of x is 4+"


@pytest.mark.parametrize(
    ("limit", "distance", "verdict"),
    [
        ('6"', "15cm", "yes"),
        ('6"', "15.25cm", "no"),
        ("15cm", '6"', "no"),
        ("15cm", "150mm", "yes"),
        ("15cm", "15", "yes"),
    ],
)
def test_lengths_convert(limit, distance, verdict):
    assert says(book(RANGE.format(limit)), "is x next to y?", f"the distance from x to y is {distance}") == verdict


def test_a_length_whose_unit_cannot_be_told_is_refused():
    mixed = book(RANGE.format("15cm"), 'rule move: the move of a Unit is 6"')
    assert "cm" in str(refusal(says, mixed, "is x next to y?", "the distance from x to y is 10"))
    assert says(mixed, "is x next to y?", "the distance from x to y is 10cm") == "yes"
    for question, *given in (
        ("is x next to y?", "the distance from x to y is 10cm", 'the move of x is 6"'),
        ('is the move of x at least 6"?', "the move of x is 10cm"),
    ):
        assert refusal(says, book(RANGE.format("6")), question, *given).diagnostics[0].code == "mixed-units"


FIRE = """
| Range | To hit† | Reach (cm) |
|---|---|---|
| 0-15cm | 3+* | 10 |
| over 15cm up to 30cm | **4+**¹ | — |
| 31cm+ | 6+[^a] | n/a |
"""


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("the To hit in T for 15cm", "3+"),
        ('the To hit in T for 6"', "4+"),
        ("the To hit in T for 90", "6+"),
        ('is the Reach in T for 1 more than 3.9"?', "yes"),
        ("the Reach in T for 20", "silent"),
        ("the Reach (cm) in T for 40", "silent"),
    ],
)
def test_a_table_reads_as_it_is_printed(question, expected):
    assert says(with_table(FIRE), question) == expected


ODDS = "| Die | 1:2 or less | 1:1 | 3:2 | 2:1 |\n|---|---|---|---|---|\n| 2 or less | 1 | 2 | 3 | 4 |\n| 3+ | 5 | 6 | 7 | 8 |"


@pytest.mark.parametrize(("odds", "cell"), [("1/5", "5"), ("0.9", "5"), ("1.4", "6"), ("3:2", "7"), ("2.9", "8")])
def test_odds_round_down(odds, cell):
    assert says(with_table(ODDS), f"the entry in T for 4 under ({odds})") == cell


def test_odds_past_the_table_are_not_guessed():
    assert "T" in str(refusal(says, with_table(ODDS), "the entry in T for 4 under 3:1"))


TERRAIN = """
| Terrain | Infantry | Cavalry |
|---|---|---|
| Woods | 5+ cover save | Impassable |
| Marsh | 6+ cover save, Dangerous | Dangerous |
"""
EFFECTS = """
rule ban:
  if the entry in T for a Terrain under a Unit is Impassable
  then the Unit may not enter the Terrain
rule risk:
  if a Unit is in a Terrain
  and the entry in T for the Terrain under the Unit is Dangerous
  then the Unit is Shaken
rule save:
  if a Unit is in a Terrain
  then the strength of the Unit is the entry in T for the Terrain under the Unit
"""


@pytest.mark.parametrize(
    ("question", "kind", "ground", "expected"),
    [
        ("may x enter a Woods?", "Cavalry", "Marsh", "no"),
        ("may x enter a Woods?", "Infantry", "Marsh", "silent"),
        ("is x Shaken?", "Infantry", "Marsh", "yes"),
        ("is x Shaken?", "Infantry", "Woods", "no"),
        ("the strength of x", "Infantry", "Marsh", "6+"),
        ("the strength of x", "Cavalry", "Marsh", "silent"),
        ("the Cavalry in T for the Marsh", "Cavalry", "Marsh", "Dangerous"),
    ],
)
def test_cells_may_be_words_and_headings_kinds(question, kind, ground, expected):
    opened, given = with_table(TERRAIN, EFFECTS), [f"x is {kind}", f"x is in a {ground}"]
    assert says(opened, question, *given) == expected
    for name in ("book.md", "book.ttl"):
        assert says(open_files({name: export(opened, name)}), question, *given) == expected


BLAST = "| Size | Hits |\n|---|---|\n| 1 | 2 |\n| 2 | D3 |\n| 3 | 2D6+1 |\n| 4 | — |"
HITS = """
number: the gap of a Unit
rule hits: the move of a Unit is the Hits in T for the strength of the Unit
rule same:
  if a Unit is a Guard
  let the hits be the Hits in T for the strength of the Unit
  then the gap of the Unit is the hits - the hits
"""


@pytest.mark.parametrize(
    ("size", "question", "expected"),
    [
        (1, "the move of x", "2"),
        (2, "the move of x", "silent"),
        (2, "the chance that the move of x is 3", "1/3"),
        (3, "the average of the move of x", "8"),
        (3, "the chance that the gap of x is 0", "1"),
        (3, "the chance that the move of x is the move of y", "73/648"),
        (4, "the average of the move of x", "silent"),
    ],
)
def test_cells_may_be_dice(size, question, expected):
    given = ["x is a Guard", f"the strength of x is {size}", f"the strength of y is {size}"]
    assert says(with_table(BLAST, HITS), question, *given) == expected


@pytest.mark.parametrize(("cells", "scale"), [(("D1", "D2"), "scale: Result is D2, D1"), (("AE", "D2"), "")])
def test_a_result_that_is_spelt_like_dice_is_no_roll(cells, scale):
    rule = "rule r: if the Outcome in T for the strength of a Unit is D2 then the Unit is Shaken"
    opened = with_table("| Die | Outcome |\n|---|---|\n| 1 | {} |\n| 2 | {} |".format(*cells), f"{scale}\n{rule}")
    assert says(opened, "is x Shaken?", "the strength of x is 2") == "yes"
    assert says(opened, "is x Shaken?", "the strength of x is 1") == "no"


def test_a_unit_printed_elsewhere_does_not_rescale_bare_numbers():
    given = 'the distance from x to y is 6"'
    bases = "| Size | Files | Base |\n|---|---|---|\n| 1 | 2 | 20mm |"
    opened = with_table(bases, RANGE.format("12") + "rule files: the move of a Unit is the Files in T for 1")
    assert says(opened, "is x next to y?", given) == "yes"
    opened = book(RANGE.format("12"), "the move of a Unit starts at 25mm")
    assert "no unit" in str(refusal(says, opened, "is x next to y?", given))
