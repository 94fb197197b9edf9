import pytest

from rulewright.queries import open_book
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.play.presets import starts
from tests.ui.app.driving import in_link, label_of, open_page, tap, words
from tests.writing import clause

GIVEN = ["Red is Foot", "farm is a Dwelling"]


def test_an_event_is_tapped_stepped_through_and_taken_back():
    app = tap(tap(open_page("turns", book="wor", given=GIVEN), "enters …"), "farm")
    assert in_link(app, "given") == [*GIVEN, "then Red enters farm"]
    assert "Now Red has just entered farm" in words(app)
    assert "Now Red has just entered farm" not in words(tap(app, "‹ Back"))
    assert "Step 1 of 1" in words(tap(app, "Next ›"))
    assert in_link(tap(app, "Take back the last step"), "given") == GIVEN


def test_an_event_that_rolls_its_own_die_asks_for_it(host, tmp_path):
    logic = "Jammed is a state\nevent: a Unit fires\nrule jam: when a Unit fires and D6 is 1 then it becomes Jammed"
    (tmp_path / "guns.md").write_text(clause(1, logic, "A gun jams on a 1."), encoding="utf-8")
    host(book=tmp_path / "guns.md")
    app = open_page("turns", given=["then gun fires"])
    assert "hangs on the dice" in words(app) and "Not applied" not in words(app)
    app.text_input("dice").set_value("1")
    app = tap(app, "OK")
    assert in_link(app, "given") == ["then gun fires (the die shows 1)"] and "Now gun is Jammed" in words(app)


def test_a_typed_event_that_is_unknown_is_kept_and_changes_nothing():
    app = open_page("turns", book="wor", given=GIVEN)
    app.text_input("event").set_value("Red entrs farm")
    assert in_link(tap(app, "Add"), "given") == GIVEN
    assert app.text_input("event").value == "Red entrs farm"
    assert "entrs" in words(app)


@pytest.mark.parametrize("name", book_names())
def test_each_book_offers_an_example_with_events(name):
    first = next(each for each in starts(open_book(name)) if any(map(is_step, each.given)))
    assert words(tap(open_page("turns", book=name), first.title)).startswith(("Step 1 of", "Link 1 of"))


@pytest.mark.parametrize(("reply", "name"), [("Yes, guards", "guards"), ("No, gaurds is new", "gaurds")])
def test_a_misspelt_name_is_queried(reply, name):
    app = open_page("turns", book="wrg6", given=["guards is Regular"])
    app.text_input("event").set_value("gaurds breaks")
    assert "Did you mean guards?" in words(tap(app, "Add"))
    assert in_link(app, "given") == ["guards is Regular"]
    assert in_link(tap(app, reply), "given")[1:] == [f"then {name} breaks"]
    assert app.text_input("event").value == ""


def test_a_state_that_falls_into_dispute_is_a_conflict_and_has_not_ended():
    given = ["spearmen is Routing", "the rout move of spearmen is 0", "lancers pursues spearmen"]
    given += ["the distance from lancers to spearmen is 40", "then lancers fails to rally"]
    app = open_page("turns", book="wrg6", given=given)
    assert words(app).count("≠ Conflict") == 1
    assert "no longer" not in words(app)
    assert "Routers with no move left are massacred" in words(app)
    app = tap(app, next(label_of(each) for each in app.button if label_of(each).startswith("[massacre] wins")))
    assert "≠ Conflict" not in words(app) and "spearmen are Massacred" in words(app)


def test_a_chain_is_stepped_through_link_by_link():
    rout = next(each for each in starts(open_book("wrg6")) if each.title == "A rout spreads down the line")
    app = open_page("turns", book="wrg6", given=rout.given, link="1")
    pages = [words(app)]
    while not next(each for each in app.button if each.label == "Next ›").disabled:
        pages.append(words(tap(app, "Next ›")))
    assert [page.split()[:4] for page in pages] == [["Link", str(n), "of", "9"] for n in range(1, 10)]
    assert "Step 1 of 1" not in pages[0]
    assert sum("Not applied" not in page and "[rout-spreads] The rout spreads" in page for page in pages) >= 2
    assert "Not applied guards do not break" in pages[-1]
    assert pages[-1].startswith(words(open_page("turns", book="wrg6", given=rout.given, step="1")))
