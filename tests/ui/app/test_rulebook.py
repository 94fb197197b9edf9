import html
import json
import re

import pytest
from playwright.sync_api import expect

from rulewright.queries import books
from tests.queries.text.books import write_book
from tests.ui.app.driving import in_link, open_page, sound, tap, words


def read(app):
    """The words of the page's components, which `words` does not see."""
    parts = [json.loads(each.proto.json)["markup"] for each in app.main.get("bidi_component")]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", " ".join(parts))).split())


@pytest.fixture
def page(host, tmp_path):
    host(book=write_book(tmp_path / "marsh"))
    return lambda **parameters: open_page("rulebook", book="local", **parameters)


def test_the_text_is_that_of_the_chosen_edition_with_its_credit(page):
    latest, first = read(page()), read(page(errata="none"))
    assert "CC-BY-SA-4.0" in latest
    assert "routed at once" in latest and "Mud in a creek" not in latest
    assert "after two turns" in first and "Mud in a creek" in first


@pytest.mark.parametrize(
    ("clause", "shown"),
    [
        ("S1", "First printing Troops on a dune"),
        ("3.1", "was removed by [S2]"),
        ("5", "is now [6]"),
        ("77", "no clause [77]"),
    ],
)
def test_a_link_to_a_clause_says_what_became_of_it(page, clause, shown):
    assert shown in read(page(clause=clause))


def test_a_search_and_the_view_go_into_the_link(page):
    app = sound(page().text_input(key="rulebook-find").set_value("flank").run())
    assert in_link(app, "find") == ["flank"] and "1 clause with “flank”" in read(app)
    app = sound(app.button_group(key="rulebook-view").set_value("Glossary").run())
    assert (in_link(app, "view"), in_link(app, "find")) == (["glossary"], [])
    assert "Horse also called riders" in read(app)


def test_changes_show_the_redline_beside_rulings_that_open_in_ruling(page):
    app = page(view="changes", to="S2")
    assert "removed by [S2]" in read(app) and "gets Impetus?" in words(app)
    app = tap(app, "Why it was")
    assert in_link(app, "errata") == ["none"] and in_link(app, "ask") and in_link(app, "given")


def test_an_unknown_edition_is_a_message_beside_the_fields(page):
    app = page(view="changes", to="sprung")
    assert "Did you mean spring?" in words(app) and app.selectbox(key="rulebook-to").value == "sprung"


def test_a_long_book_is_read_a_part_at_a_time(host, tmp_path):
    (tmp_path / "long.md").write_text("".join(f"## [{n}] Case\nWords of case {n}.\n" for n in range(1, 3001)))
    host(book=tmp_path / "long.md")
    app = open_page("rulebook", book="local", clause="1500")
    assert "Words of case 1500." in read(app) and "Words of case 1530." not in read(app)
    assert len(read(app)) < 20_000
    assert in_link(tap(app, "Read on →"), "clause") == ["1530"]
    assert in_link(tap(app, "← Earlier"), "clause") == ["1500"]
    assert "3,000 clauses with" in read(open_page("rulebook", book="local", find="words"))


@pytest.mark.parametrize("name", [each.name for each in books()])
def test_every_bundled_book_has_its_text_and_glossary(name):
    assert "Covers" in read(open_page("rulebook", book=name))
    assert "Defined in" in read(open_page("rulebook", book=name, view="glossary"))


def test_in_a_browser_a_hit_leads_to_its_clause_and_back(visitor):
    page = visitor.open("rulebook", book="wor", find="artillery")
    page.evaluate("window.unreloaded = true")
    page.locator(".hits a").first.click()
    expect(page.locator(".clause.chosen")).to_be_in_viewport()
    assert "clause=" in page.url and page.evaluate("window.unreloaded")
    page.go_back()
    expect(page.locator(".hits")).to_be_visible()


def test_in_a_browser_markup_stays_text_and_an_export_downloads(visitor):
    page = visitor.open("rulebook", book="local")
    expect(page.locator(".rulebook .clause").first).to_be_visible()
    expect(page.locator(".rulebook :is(img, script, iframe, a:not([data-place], [data-edit]))")).to_have_count(0)
    page = visitor.open("rulebook", book="local", view="download")
    with page.expect_download() as download:
        page.get_by_role("button", name="Web page").click()
    assert download.value.path().read_text(encoding="utf-8").lstrip().startswith("<!doctype html>")
