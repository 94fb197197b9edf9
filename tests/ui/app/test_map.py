import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from rulewright.queries import interactions, open_book
from rulewright.queries.rule_graph.diagrams import taxonomies
from rulewright.queries.rule_graph.state_arrows import states
from rulewright.ui.app.charts.neighbour_chart import neighbourhood, pages_of
from rulewright.ui.app.charts.state_chart import state_chart
from rulewright.ui.app.charts.taxonomy_chart import tree
from tests.ui.app.driving import in_link, open_page, sound, tap, words
from tests.writing import book, clause, sheet

RULES = ("rule shock: a Cavalry gets Shock", "rule spent overrides shock: a Shaken Cavalry does not get Shock")


def picks(markup):
    return [unescape(each) for each in re.findall(r'data-pick="([^"]*)"', markup)]


def edges(markup):
    ids = picks(markup)
    drawn = json.loads(unescape(re.search(r'data-edges="([^"]*)"', markup)[1]))
    return {(ids[each["from"]], each["look"], ids[each["to"]]) for each in drawn}


def test_overrides_and_errata_have_their_own_lines_and_words():
    markup = neighbourhood(interactions(book(*RULES, e=sheet(clause("E1", "clarifies [2]"))), "modifier:Shock"))
    assert edges(markup) >= {
        ("rule:shock", "flow", "modifier:Shock"),
        ("rule:spent", "against", "modifier:Shock"),
        ("rule:spent", "override", "rule:shock"),
        ("clause:E1", "erratum", "modifier:Shock"),
    }
    assert "▶ overrides shock" in markup
    assert "✎ clarifies [2]" in markup


def test_a_crowd_is_shown_in_parts_that_leave_nothing_out():
    found = interactions(book(*(f"rule r{n}: a Cavalry gets Shock" for n in range(20))), "modifier:Shock")
    parts = [picks(neighbourhood(found, page)) for page in range(pages_of(found))]
    assert max(map(len, parts)) <= 17
    assert {each for part in parts for each in part} >= {f"rule:r{n}" for n in range(20)}


def test_a_kind_with_two_parents_stands_under_both():
    [states] = [each for each in taxonomies(book()) if each.title == "States"]
    assert picks(tree(states)).count("kind:Routed") == 2


def test_every_arrow_is_drawn_or_follows_from_one_that_is():
    diagram = states(open_book("wrg6"), 600)
    drawn = [diagram.arrows[int(each[6:]) - 1] for each in picks(state_chart(diagram, None)) if "arrow:" in each]
    for arrow in set(diagram.arrows) - set(drawn):
        assert any(each.state == arrow.state and each.label == f"while {arrow.through}" for each in drawn)


def test_an_arrow_is_played_on_the_table():
    app = open_page("map", book="wrg6", view="states", arrow="2")
    assert "Blue bursts through Gold. Now Gold is Routing." in words(app)
    assert in_link(tap(app, "‹ Back to the diagram"), "arrow") == []


def test_the_map_can_be_walked_from_lists_and_back():
    app = open_page("map", book="wor", at="modifier:Shock")
    assert "no-shock overrides shock" in words(app)
    app = sound(app.selectbox[1].set_value("rule:no-shock").run())
    assert in_link(app, "at") == ["rule:no-shock"]
    assert in_link(tap(app, "Back"), "at") == ["modifier:Shock"]


def test_an_unknown_name_gets_a_hint_and_a_map():
    app = open_page("map", book="wor", at="Shok")
    assert "Shock" in words(app)
    assert app.selectbox[0].value.startswith("rule:")


@pytest.mark.parametrize(("view", "says"), [("links", "Only prose"), ("kinds", "no kinds"), ("states", "No rule")])
def test_a_book_with_no_logic_has_a_map_that_says_so(host, tmp_path, view, says):
    (tmp_path / "prose.md").write_text("## [1] One\nOnly prose.\n")
    host(book=tmp_path / "prose.md")
    assert says in words(open_page("map", view=view))


def test_a_tap_recentres_the_graph_and_it_fits_a_phone(visitor):
    page = visitor.open("map", book="local", at="modifier:Shock")
    expect(page.locator(".graph path.override").first).to_be_attached()
    boxes = [each.bounding_box() for each in page.locator(".graph .node").all()]
    assert all(each["x"] >= 0 and each["x"] + each["width"] <= 390 for each in boxes)
    page.locator('[data-pick="rule:woods"]').click()
    expect(page.locator(".subject b")).to_have_text("woods")
    page = visitor.open("map", book="local", view="states")
    page.locator(".state .node", has_text="<i>Shaken</i>").click()
    expect(page.locator(".subject b")).to_have_text("<i>Shaken</i>")
