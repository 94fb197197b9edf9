import pytest
from playwright.sync_api import expect

from rulewright.queries.loading.starter import new_book
from tests.ui.app.driving import in_link, label_of, open_page, sound, tap, words


@pytest.fixture(autouse=True)
def starter(host, tmp_path):
    new_book(tmp_path)
    host(book=tmp_path)


def test_the_path_goes_from_the_normal_rule_through_its_exception_to_the_quiz():
    app = open_page("learn")
    assert "The normal rule" in words(app)
    app = tap(app, "Next: an exception")
    assert "Exception 1 of 1" in words(app)
    assert "Blue may not enter Ashby" in words(app)
    horse = next(each for each in app.toggle if label_of(each) == "Blue is Cavalry")
    assert "Blue may enter Ashby" in words(sound(horse.set_value(False).run()))
    assert in_link(tap(app, "Next: the quiz"), "view") == ["quiz"]


def test_the_answer_is_hidden_until_a_guess_and_a_wrong_one_meets_its_clause():
    app = open_page("learn", view="quiz")
    assert "horse keep out of woods" not in words(app)
    app = tap(app, "Yes")
    assert "Not quite" in words(app)
    assert "horse keep out of woods" in words(app)
    while "Next question" in map(label_of, app.button):
        app = tap(tap(app, "Next question"), "The rules don't say")
    assert "This quiz:" in words(app)
    assert "Right" in words(tap(tap(app, "Try again"), "No"))


def test_the_sheet_is_the_chosen_editions():
    assert "Hill" in words(open_page("learn", view="sheet"))
    assert "Hill" not in words(open_page("learn", view="sheet", errata="none"))


def test_a_link_to_nowhere_starts_at_the_beginning():
    assert "The normal rule" in words(open_page("learn", view="x", lesson="gone", step="-²"))


def test_a_book_with_no_logic_says_why_it_has_no_lessons(host, tmp_path):
    (tmp_path / "prose.md").write_text("## One\nOnly prose.\n")
    host(book=tmp_path / "prose.md")
    assert "has none yet" in words(open_page("learn"))


def test_a_quiz_and_the_printable_sheet_in_a_browser(visitor):
    page = visitor.open("learn", book="local", view="quiz")
    expect(page.locator("img.picture")).to_have_count(2)
    page.get_by_role("button", name="Yes", exact=True).click()
    expect(page.get_by_text("The clause that you missed")).to_be_visible()
    page = visitor.open("learn", book="local", view="sheet")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to print").click()
    assert "gets Shock" in download.value.path().read_text()
