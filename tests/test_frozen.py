"""Files as a release stored them. They must open whole in every later one, so they are never edited.

The frozen OWL export is with the OWL tests, and the frozen links with the app's.
"""

from pathlib import Path

import pytest

from rulewright.queries import ask, open_book, open_files, run_examples

FOLDER = Path(__file__).parent / "frozen" / "language-1"
ALWAYS = {
    "is levy Routed?": "yes",
    "the strength of levy": "4",
    "the reach of levy": "30",
    'the morale of "A Company"': "Wavering",
    "the gap between 2nd Hussars and levy": "5/2",
    '"A Company" gets Wet': "silent",
    "the shooting total of 2nd Hussars": "-1",
    "may riders enter a Dune?": "no",
}


@pytest.mark.parametrize(
    ("errata", "house", "total", "clause"),
    [("none", [], "3", "4"), ("all", [], "1", "6"), ("first", [FOLDER / "house.md"], "3", "6")],
)
def test_a_book_its_sheets_and_a_situation_give_the_same_answers(errata, house, total, clause):
    book = open_book(FOLDER / "book", errata=errata, house=house)
    expected = ALWAYS | {'the melee total of "A Company" against 2nd Hussars': total}
    answers = dict(zip(expected, ask(book, expected, (FOLDER / "situation.txt").read_text()), strict=True))
    assert {question: each.value or each.verdict for question, each in answers.items()} == expected
    assert answers["the reach of levy"].assumed == (clause,)
    assert [each.failures for each in run_examples(book)] == [()]


@pytest.mark.parametrize(
    ("logic", "table", "question", "verdict"),
    [
        ('"next to 3 or more enemies" is a state\nrule r: if a Unit is next to 3 or more enemies then the Unit is Shaken', "x is next to 3 or more enemies", "is x Shaken?", "yes"),
        ("Enemy is a kind of Unit\nrule r: if a Unit (p) is next to a Unit (q) and the q is an enemy then the p is Shaken", "x is next to y\ny is an Enemy", "is x Shaken?", "yes"),
        ("Enemy is a kind of Unit\nrule r: if a Unit (p) is next to a Unit (q) and the q is an enemy then the p is Shaken", "x is next to y\ny is an enemy of x", "is x Shaken?", "no"),
        ("action: a Unit may play a Plot\naction: a Unit may play a Plot once per turn\nrule r: a Unit may play a Plot once per turn", "x is a Unit\np is a Plot", "may x play p once per turn?", "yes"),
        ("action: a Unit may play a Plot\naction: a Unit may play a Plot once per turn\nrule r: a Unit may play a Plot once per turn", "x is a Unit\np is a Plot", "may x play p?", "silent"),
    ],
)  # fmt: skip
def test_words_that_a_book_declared_keep_their_meaning_beside_later_wordings(logic, table, question, verdict):
    terms = "Shaken is a state\nPlot is a kind of Thing\n"
    terms += "relation: a Unit is next to a Unit (symmetric)\nrelation: a Unit is an enemy of a Unit (symmetric)"
    book = open_files({"rules.md": f"## [1] Terms\n```rules\n{terms}\n{logic}\n```\n"})
    assert ask(book, question, table)[0].verdict == verdict
