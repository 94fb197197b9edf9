"""The main paths in a real browser, at a phone's width. The `visitor` fixture fails on any outside request."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.ui.app.driving import PROGRAM, Visitor
from tests.ui.app.test_ruling import CLASH


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def test_a_newcomer_gets_a_ruling_that_survives_a_reload(visitor, browser):
    page = visitor.open(book="wor")
    for label in ("Foot", "assaults …", "a new Company"):
        press(page, label)
    expect(page.get_by_role("img", name="Red assaults Blue")).to_be_visible()
    visitor.settled()
    press(page, "defends …")
    page.get_by_role("button", name="Red gets no Shock").click()
    expect(page.locator(".verdict.no")).to_be_in_viewport()
    expect(page.locator(".clause.large mark")).to_contain_text("no Shock")
    page.reload()
    expect(page.locator(".verdict.no")).to_contain_text("Red does not get Shock")

    page.locator("#proof").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Wars of the Roses")).to_be_in_viewport()
    expect(page.get_by_role("button", name="All errata")).to_be_in_viewport()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    other = Visitor(browser, visitor.address)
    expect(other.open(book="wor").get_by_text("Start from an example")).to_be_visible()
    other.context.close()


def test_the_edition_and_situation_go_from_page_to_page(visitor):
    page = visitor.open(book="wor", given=["Red is Foot", "then Red enters farm"])
    press(page, "All errata")
    press(page, "First printing")
    expect(page.get_by_text("Wars of the Roses, first printing")).to_be_visible()
    page.get_by_role("link", name="Turn by turn", exact=True).click()
    expect(page.get_by_text("Step 1 of 1")).to_be_visible()
    expect(page.locator(".st-key-bar")).to_contain_text("First printing")
    press(page, "Wars of the Roses")
    press(page, "Austerlitz")
    expect(page.get_by_text("Start from an example")).to_be_visible()
    press(page, "Austerlitz")
    press(page, "Wars of the Roses")
    expect(page.get_by_text("Step 1 of 1")).to_be_visible()


def test_a_house_ruling_downloads_as_a_sheet_that_the_command_line_reads(visitor, tmp_path):
    page = visitor.open("house", book="wor", **CLASH)
    page.get_by_role("button", name="[in-town] wins").click()
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    page.reload()
    with page.expect_download() as download:
        press(page, "Download them as a sheet")
    download.value.save_as(tmp_path / "house.md")
    given = [part for line in CLASH["given"] for part in ("--given", line)]
    arguments = ["ask", "wor", "does Blue get In Town?", "--errata", "p46", "--with", tmp_path / "house.md", "--json"]
    command = [*PROGRAM, *arguments, *given]
    assert json.loads(subprocess.check_output(command))["answers"][0]["verdict"] == "yes"


@pytest.mark.parametrize("name", ["ruling", "house", "turns"])
def test_a_book_s_markup_stays_text(visitor, name):
    given = [
        '"<u>lancers</u>" charges "![n](http://outside.invalid/n.png) :red[r] :smile: www.outside.invalid"',
        '"<u>lancers</u>" is "![k](http://outside.invalid/kind.png)"',
        'then "<u>lancers</u>" is hit',
    ]
    page = visitor.open(name, book="local", errata="none", given=given, ask='does "<u>lancers</u>" get Shock?')
    if name == "ruling":
        expect(page.locator(".clause.large")).to_contain_text('<script>document.title = "ran"</script>')
        page.get_by_text("Add or change").click()
        expect(page.get_by_test_id("stButtonGroup")).to_contain_text("smile")
        press(page, "First printing")
        expect(page.get_by_text("Which printing do you have?", exact=True)).to_be_visible()
    expect(page.locator(".st-key-bar")).to_contain_text("<b>book</b>")
    live = 'img:not([src^="data:image/svg"]), iframe, u, a[href*="//outside"], a[href*="//www"], .stMarkdownColoredText'
    expect(visitor.settled().locator(live)).to_have_count(0)
    assert page.title() != "ran"
