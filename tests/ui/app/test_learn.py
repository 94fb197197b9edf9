import pypdfium2
import pytest
from playwright.sync_api import expect

from rulewright.queries.loading.starter import new_book
from tests.ui.app.driving import in_link, label_of, open_page, sound, tap, words

LESSON = "free-movement"


@pytest.fixture(autouse=True)
def starter(host, tmp_path):
    new_book(tmp_path)
    host(book=tmp_path)


def test_the_path_goes_from_the_normal_rule_through_its_exception_to_the_quiz():
    assert "First, the terms" in words(open_page("learn"))
    app = open_page("learn", lesson=LESSON, step="1")
    assert "The usual case" in words(app)
    app = tap(app, "Next: an exception")
    assert "An exception" in words(app)
    assert "Blue may not enter Ashby" in words(app)
    horse = next(each for each in app.toggle if label_of(each) == "Blue is Cavalry")
    assert "Blue may enter Ashby" in words(sound(horse.set_value(False).run()))
    assert in_link(tap(app, "Next: the quiz"), "view") == ["quiz"]


def test_the_answer_is_hidden_until_a_guess_and_a_wrong_one_meets_its_clause():
    app = open_page("learn", view="quiz", lesson=LESSON)
    assert "horse keep out of woods" not in words(app)
    app = tap(app, "No")
    assert "Not quite" in words(app)
    assert "horse keep out of woods" in words(app)
    while "Once more" not in words(app := tap(app, "Next question")):
        app = tap(app, "No")
    app = tap(app, "Yes")
    assert "Right" in words(app)
    again = open_page("learn", **{name: in_link(app, name) for name in ("view", "lesson", "step", "said")})
    assert words(again) in words(app)


def test_the_sheet_is_the_chosen_editions():
    assert "Hill" in words(open_page("learn", view="sheet"))
    assert "Hill" not in words(open_page("learn", view="sheet", errata="none"))


def test_a_link_to_nowhere_starts_at_the_beginning():
    assert "First, the terms" in words(open_page("learn", view="x", lesson="gone", step="-²"))


def test_a_book_with_no_logic_says_why_it_has_no_lessons(host, tmp_path):
    (tmp_path / "prose.md").write_text("## One\nOnly prose.\n")
    host(book=tmp_path / "prose.md")
    assert "has none yet" in words(open_page("learn"))


def test_a_quiz_and_the_printable_sheet_in_a_browser(visitor):
    page = visitor.open("learn", book="wor", view="quiz", lesson="shock")
    expect(page.get_by_text("levy is deep in inn. Nothing else is so.")).to_be_visible()
    expect(page.locator("img.picture")).to_have_count(1)
    page.get_by_role("button", name="Yes", exact=True).click()
    expect(page.get_by_text("The clause that you missed")).to_be_visible()
    visitor.settled().get_by_role("button", name="Next question").click()
    expect(page.locator("img.picture")).to_have_count(2)
    page = visitor.open("learn", book="local", view="sheet")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to print").click()
    assert "gets Shock" in download.value.path().read_text()


def test_the_place_survives_back_a_reload_and_another_page(visitor):
    page = visitor.open("learn", book="wor", lesson="approach", step="1")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.get_by_text("2 of 4")).to_be_visible()
    visitor.settled().get_by_role("button", name="Next", exact=True).click()
    expect(page.get_by_text("3 of 4")).to_be_visible()
    visitor.settled().go_back()
    expect(page.get_by_text("2 of 4")).to_be_visible(timeout=15000)
    page.reload()
    expect(page.get_by_text("2 of 4")).to_be_visible()
    visitor.settled().get_by_role("link", name="Query", exact=True).click()
    expect(page.get_by_text("2 of 4")).to_have_count(0)
    visitor.settled().get_by_role("link", name="Learn", exact=True).click()
    expect(page.get_by_text("2 of 4")).to_be_visible()


def test_the_course_prints_with_its_tables_and_a_reference_of_one_page(visitor, tmp_path):
    page = visitor.open("learn", book="wrg6", view="sheet")
    with page.expect_download(timeout=300_000) as download:
        page.get_by_role("button", name="Download the whole course").click()
    page.set_content(download.value.path().read_text())
    assert page.locator("img.picture").count() > 40
    page.pdf(path=tmp_path / "course.pdf", format="A4")
    pages = list(pypdfium2.PdfDocument(tmp_path / "course.pdf"))
    assert "Reference:" in pages[-1].get_textpage().get_text_range()
