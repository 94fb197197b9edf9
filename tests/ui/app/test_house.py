from tests.ui.app.driving import in_link, open_page, tap, words
from tests.ui.app.test_ruling import CLASH


def test_a_conflict_on_the_table_is_settled_and_can_be_withdrawn():
    app = tap(open_page("house", book="wor", **CLASH), "[p46] wins: Blue does not get In Town against Red")
    assert "wins over [in-town] In Town" in words(app)
    assert "None on your table" in words(app)
    assert in_link(tap(app, "Withdraw"), "house") == []
    assert "The rules disagree" in words(app)


def test_a_value_is_supplied_in_a_tap():
    app = tap(open_page("house", book="wor"), "+2")
    assert in_link(app, "house") == ["Shock is a modifier worth +2 to melee"]


def test_a_ruling_that_the_book_cannot_take_is_refused_and_kept():
    app = open_page("house", book="wor")
    app.text_input("own").set_value("shock overrides no-shock")
    app.button("submit-own").click().run()
    assert in_link(app, "house") == []
    assert "circle" in words(app)
    assert app.text_input("own").value == "shock overrides no-shock"
