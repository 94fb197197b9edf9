"""Files as a release stored them. They must open whole in every later one, so they are never edited.

The frozen OWL export is with the OWL tests, and the frozen links with the app's.
"""

from pathlib import Path

import pytest

from rulewright.queries import ask, open_book, run_examples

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
