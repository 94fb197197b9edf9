"""What a bundled book says of an action or a state, it says in every form that its vocabulary has for it."""

import pytest

from rulewright.queries import ask, open_book

BLOCKED = "x is Routing; x is blocked by y"
OUT_OF_REACH = "y is Routing; x pursues y; y uncovers z; the distance from x to z is 90; the pursuit move of x is 50"


@pytest.mark.parametrize(
    ("book", "given", "verdict", "questions"),
    [
        ("wor", "x is Mounted; y is a Dwelling", "no", "may x enter y; may x enter y this Move; may x cross y"),
        ("wor", "x is Foot; y is a Street", "yes", "may x enter y; may x cross y; may x move along y"),
        ("wor", "x defends y", "no", "must x pay to leave y; must x pay to exit y"),
        ("wrg6", BLOCKED, "no", "may x pass through y; may x go round y; x need not burst through y"),
        ("wrg6", f"{BLOCKED}; x can interpenetrate y", "no", "may x burst through y; must x go round y"),
        ("wrg6", OUT_OF_REACH, "no", "may x charge z; may x declare a charge on z"),
        ("wrg6", "x is Burst Through", "yes", "is x Shaken; is x Disordered"),
        ("wrg6", "y is Routing; x attacks y from the rear", "yes", "does x attack y; must y move away from x"),
        ("austerlitz", "x is Friendly; y is Already Attacked", "no", "may x attack y; may x attack y alone"),
        (
            "austerlitz",
            "x opposes y; x adjoins y; y is in z",
            "yes",
            "may x attack y; may x attack y alone; may x attack z",
        ),
        (
            "strategos",
            "x is Archers; y is a Gentle Slope",
            "no",
            "may x charge; may x charge a Unit; may x charge down y",
        ),
        ("strategos", "x is Cavalry; y is a Steep Slope", "no", "may x enter y; may x move along y"),
        ("strategos", "x is Cavalry; y is a Moderate Slope", "yes", "may x enter y; may x move along y"),
        ("strategos", "the FP of x is 0", "no", "may x fight; may x fight on; may x shoot at a Unit"),
    ],
)
def test_the_forms_agree(book, given, verdict, questions):
    answers = ask(open_book(book), questions.split("; "), given.split("; "), quick=True)
    assert {each.question: each.verdict for each in answers} == {each.question: verdict for each in answers}
