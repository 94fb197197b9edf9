"""Every arrow is replayed through `ask`."""

import json
from functools import cache

import pytest

from rulewright.queries import ask, interactions, open_book
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.rule_graph.state_arrows import states
from rulewright.queries.rule_graph.state_routes import routes
from tests.commanding import run
from tests.writing import book


@cache
def diagram(name):
    return states(open_book(name), 600)


def labels(found, state, change):
    return {each.label: each.clauses for each in found.arrows if (each.state, each.change) == (state, change)}


@pytest.mark.parametrize("name", book_names())
def test_ask_confirms_every_arrow(name):
    opened = open_book(name)
    for arrow in diagram(name).arrows:
        answers = [ask(opened, arrow.question, each, quick=True)[0] for each in (arrow.before, arrow.after)]
        assert [each.verdict == "yes" for each in answers] == [arrow.change == "ends", arrow.change == "begins"]
        assert not any(each.warnings for each in answers)


def test_the_arrows_of_a_rout_agree_with_its_text():
    found = diagram("wrg6")
    assert labels(found, "Routing", "begins") == {
        "breaks": ("break",),
        "is burst through, if Shaken or Irregular": ("rout-spreads", "break"),
    }
    assert list(labels(found, "Routing", "ends")) == ["rallies"]
    assert list(labels(found, "Shaken", "ends")) == ["recovers in a reaction test"]
    assert set(labels(found, "Disordered", "ends")) == {
        "rallies, if Routing",
        "rallies, if Pursuing",
        "the period ends, if Burst Through",
    }
    assert not {"Closely Pursued", "Due to Test"} & set(found.states)


def test_the_unit_that_is_burst_through_is_the_one_that_changes():
    found = states(book("rule jostle:\nwhen a Unit (r) bursts through an Infantry (f)\nthen the f becomes Shaken"))
    [arrow] = found.arrows
    assert arrow.label == "is burst through, if Infantry"
    assert arrow.after[-1].endswith(arrow.question.split()[0])


def test_a_level_that_is_set_to_itself_is_not_searched_for():
    rules = {route.rules[0] for route in routes(open_book("strategos").rulebook)}
    assert rules & {"hurried-and-failed", "hurried-and-passed"} == {"hurried-and-failed"}


def test_a_rule_that_changes_nothing_has_no_arrow():
    assert states(book("rule stays:\nwhen a Shaken Unit rallies\nthen the Unit becomes Shaken")).arrows == ()


def test_a_rule_does_not_end_a_state_that_its_conditions_rule_out():
    links = interactions(open_book("wrg6"), "Routing").links
    enders = {each.source for each in links if (each.how, each.target) == ("ends", "kind:Routing")}
    assert "rule:rally" in enders
    assert not {"rule:looters-let-go", "rule:pursuers-rally"} & enders


def test_the_command_gives_the_same_arrows():
    arrows = json.loads(run("states", "wrg6", "--seconds", "600", "--json").out)["arrows"]
    assert [each["after"] for each in arrows] == [list(each.after) for each in diagram("wrg6").arrows]
    assert "begins: breaks  [break]" in run("states", "wrg6").out
