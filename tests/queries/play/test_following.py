import pytest

from rulewright.queries import ask
from rulewright.queries.play.edit_situation import with_lines
from rulewright.queries.play.follow_up import denial, follow_up
from rulewright.queries.wording.verdict_style import look_of, sentence_naming
from tests.queries.play.small import small


def next_for(question, given, passed=()):
    return follow_up(small(), given, question, ask(small(), question, given)[0], passed)


@pytest.mark.parametrize(
    ("fact", "closing"),
    [
        ("x is Shaken", "x is not Shaken"),
        ("x is in a Woods", "x is not in a Woods"),
        ("x is in the Woods", "x is not in the Woods"),
        ("x charges a Shaken Cavalry", "x does not charge a Shaken Cavalry"),
        ("the strength of x is 3", None),
    ],
)
def test_the_denial_of_a_fact(fact, closing):
    assert denial(small(), fact) == closing


def test_saying_no_to_everything_comes_to_an_end_and_changes_nothing():
    question, given, passed, asked = "does x get Shock?", ("x is Cavalry", "x charges y"), (), []
    while (point := next_for(question, given, passed)) and len(asked) < 20:
        asked.append(point.words)
        given, passed = with_lines(small(), given, point.no), (*passed, *[point.words] * (not point.no))
    assert {"x is Shaken", "y is in a Woods"} <= set(asked)
    assert len(set(asked)) == len(asked) < 20
    assert ask(small(), question, given)[0].verdict == "yes"


def test_a_fact_that_is_not_known_is_not_asked_again():
    given = ("x is Cavalry", "x charges y")
    first = next_for("does x get Shock?", given)
    assert next_for("does x get Shock?", given, [first.words]).words != first.words


def test_a_missing_number_is_asked_for():
    assert next_for("the power of x", ("x is Cavalry",)).words == "the strength of x"


def test_nothing_is_asked_about_a_unit_that_is_not_on_the_table():
    assert next_for("does a Cavalry get Shock?", ()) is None


@pytest.mark.parametrize(
    ("question", "given", "look"),
    [
        ("does x get Shock?", "x is Cavalry", "yes"),
        ("is x Shaken?", "x is Steady", "no"),
        ("is x Shaken?", "x is Cavalry", "depends"),
        ("the power of x", "x is Cavalry", "depends"),
        ("does x get Shock?", "x is Infantry", "silent"),
        ("does x get Shock?", "x is Cavalry\nx is Shaken", "conflict"),
        ("does x get Cover?", "x is in a Woods", "assumed"),
    ],
)
def test_each_look(question, given, look):
    assert look_of(ask(small("all"), question, given)[0]) == look


def test_a_sentence_is_marked_only_if_no_other_names_the_term():
    assert sentence_naming("Close in. A charge brings **Shock**.", "Shock") == "A charge brings Shock."
    assert sentence_naming("Shock is rare. A charge brings Shock.", "Shock") is None
    assert sentence_naming("A charge brings Shock.", "Shock") is None
