"""The Wars of the Roses book: its examples, and what is wrong with each of its editions."""

import pytest

from rulewright.queries.loading.pipeline import open_book
from rulewright.queries.rulings.worked_examples import worked_examples
from tests.books.excerpts import errors, example_failures, lesser, open_findings, said

STREET = ("follow-in", "street-cost")
SALLY = ("no-shock", "sally-shock")
IN_TOWN = ("in-town", "no-terrain-benefit")
ORPHAN = ("orphaned-modifier", "In Town")


def test_every_worked_example_passes() -> None:
    assert example_failures(open_book("wor")) == []


def test_the_first_example_is_the_assault_on_a_dwelling() -> None:
    assert worked_examples(open_book("wor"))[0].situation == ("men-at-arms assaults billmen", "billmen defends farm")


@pytest.mark.parametrize(
    ("errata", "contradictions", "others"),
    [
        ("none", {STREET, SALLY}, set()),
        ("p46", {STREET, SALLY, IN_TOWN}, set()),
        ("p47", {STREET}, {ORPHAN}),
        ("all", {STREET}, {ORPHAN, ("unsafe-alone", "p46", "p47")}),
    ],
)
def test_check_finds_only_the_faults_of_the_source(
    errata: str, contradictions: set[tuple[str, ...]], others: set[tuple[str, ...]]
) -> None:
    findings = open_findings(open_book("wor", errata=errata))
    assert errors(findings) == contradictions
    assert lesser(findings) == others


@pytest.mark.parametrize("errata", ["none", "p46", "p47", "all"])
@pytest.mark.parametrize("position", ["defends farm", "is in a Dwelling", "is at the boundary of farm"])
def test_no_edition_gives_shock_across_a_boundary(errata: str, position: str) -> None:
    book = open_book("wor", errata=errata)
    assert said(book, f"knights assaults levy; levy {position}", "does knights get Shock?") == ["no"]


def test_shock_is_lost_only_against_the_company_in_the_dwelling() -> None:
    situation = "knights assaults levy; knights assaults scouts; levy defends farm"
    questions = [f"does knights get Shock against {enemy}?" for enemy in ("levy", "scouts")]
    assert said(open_book("wor"), situation, *questions) == ["no", "yes"]


def test_a_waived_cost_does_not_let_mounted_troops_in() -> None:
    situation = "knights is Mounted; knights assaults levy; levy defends farm; knights beats levy; levy is Routed"
    assert said(open_book("wor"), situation, "must knights pay to enter farm?", "may knights enter farm?") == [
        "no",
        "no",
    ]


def test_a_chain_of_friends_goes_in_one_after_another() -> None:
    book = open_book("wor")
    line = (
        "van belongs to right wing; main belongs to right wing; rear belongs to right wing; the support range is 4;"
        "the distance from van to main is 4; the distance from main to rear is 3; the distance from van to rear is 7;"
        "then van enters farm"
    )
    costs = ["the entry cost of main for farm", "the entry cost of rear for farm"]
    assert said(book, line, *costs) == ["0", "3"]
    assert said(book, f"{line}; then main enters farm", costs[1]) == ["0"]


def test_without_its_assumption_shock_in_the_open_is_silent() -> None:
    assert said(open_book("wor", without=["shock"]), "knights assaults levy", "does knights get Shock?") == ["silent"]
