import pytest

from rulewright.queries import open_book
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.play.presets import starts
from tests.ui.app.driving import in_link, open_page, tap, words

GIVEN = ["Red is Foot", "farm is a Dwelling"]


def test_an_event_is_tapped_stepped_through_and_taken_back():
    app = tap(tap(open_page("turns", book="wor", given=GIVEN), "enters …"), "farm")
    assert in_link(app, "given") == [*GIVEN, "then Red enters farm"]
    assert "Now Red has just entered farm" in words(app)
    assert "Now Red has just entered farm" not in words(tap(app, "‹ Back"))
    assert "Step 1 of 1" in words(tap(app, "Next ›"))
    assert in_link(tap(app, "Take back the last step"), "given") == GIVEN


def test_a_typed_event_that_is_unknown_is_kept_and_changes_nothing():
    app = open_page("turns", book="wor", given=GIVEN)
    app.text_input("event").set_value("Red entrs farm")
    assert in_link(tap(app, "Add"), "given") == GIVEN
    assert app.text_input("event").value == "Red entrs farm"
    assert "entrs" in words(app)


@pytest.mark.parametrize("name", book_names())
def test_each_book_offers_an_example_with_events(name):
    first = next(each for each in starts(open_book(name)) if any(map(is_step, each.given)))
    assert words(tap(open_page("turns", book=name), first.title)).startswith("Step ")
