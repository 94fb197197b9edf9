"""The browser's Back returns to the tab and the choice that were left."""

from playwright.sync_api import expect


def test_on_ruling(visitor):
    page = visitor.open(book="wor", given="Red assaults Blue")
    typing = page.get_by_role("tab", name="Type")
    typing.click()
    page.wait_for_url("**add=type*")
    visitor.settled().get_by_role("link", name="Query", exact=True).click()
    expect(typing).to_have_count(0)
    visitor.settled().go_back()
    expect(typing).to_have_attribute("aria-selected", "true")
    visitor.settled().go_back()
    expect(typing).to_have_attribute("aria-selected", "false")


def test_on_query(visitor):
    page = visitor.open("query", book="wor")
    text = page.get_by_label("The query, in SPARQL")
    first = text.input_value()
    page.get_by_role("combobox", name="Ask the ontology").click()
    page.get_by_role("option").first.click()
    expect(text).not_to_have_value(first)
    visitor.settled().go_back()
    expect(text).to_have_value(first)
