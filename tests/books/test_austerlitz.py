"""The Austerlitz book: its examples, its one contradiction, and its silence where the errata are left out."""

import pytest

from rulewright.queries.loading.pipeline import OpenBook, open_book
from tests.books.excerpts import errors, example_failures, lesser, open_findings, said

RETREAT = (
    "the strength of host is 4; the strength of fugitive is 3; host is in ridge; then fugitive retreats into ridge"
)
BLOCKED = "corps is a Reinforcement; road is an Entry Hex; road is Enemy-Occupied; the distance from field to road is 1"


@pytest.fixture(scope="module")
def book() -> OpenBook:
    return open_book("austerlitz")


def test_every_worked_example_passes(book: OpenBook) -> None:
    assert example_failures(book) == []


def test_check_finds_only_the_faults_of_the_source(book: OpenBook) -> None:
    findings = open_findings(book)
    assert errors(findings) == {("demoralized-attack", "no-duty")}
    assert lesser(findings) == {("clarification-changes-ruling", entry) for entry in ("shares-result", "adds-nothing")}


def test_the_first_printing_lacks_two_headings_and_has_no_contradiction(book: OpenBook) -> None:
    findings = open_findings(book.in_edition("none"))
    assert errors(findings) == set()
    assert lesser(findings) == {("dangling-reference", "9.1"), ("dangling-reference", "9.2")}


def test_both_missing_headings_lead_to_combat_resolution(book: OpenBook) -> None:
    assert book.rulebook.numbers == {"9.1": "9.0", "9.2": "9.0"}


def test_the_retreat_note_beats_case_e_only_by_assumption(book: OpenBook) -> None:
    question = "the defence of ridge"
    assert said(book, RETREAT, question) == ["4"]
    unsettled = book.in_edition(without=["retreat-before-total"])
    assert said(unsettled, RETREAT, "the share of fugitive in the defence") == ["conflict"]
    assert said(book.in_edition("stacks"), RETREAT, question) == ["7"]
    assert said(book.in_edition("retreat"), RETREAT, question) == ["silent"]


@pytest.mark.parametrize(
    ("situation", "question", "verdict"),
    [
        ("guard is an enemy of mob; guard is adjacent to mob; mob is Demoralized", "must guard attack mob?", "no"),
        ("guard is an enemy of mob; guard is adjacent to mob; mob is Demoralized", "must mob attack guard?", "yes"),
        (
            "guard is an enemy of mob; mob controls ford; mob is Demoralized",
            "may guard move freely through ford?",
            "yes",
        ),
        (BLOCKED, "may corps enter at road?", "no"),
        (BLOCKED, "may corps enter at field?", "yes"),
        ("corps is a Reinforcement; road is an Entry Hex; road is Enemy-Controlled", "may corps enter at road?", "yes"),
        ("the strength of guard is 6", "the exchange strength of guard", "6"),
    ],
)
def test_without_the_errata_the_rules_are_silent(book: OpenBook, situation: str, question: str, verdict: str) -> None:
    assert said(book, situation, question) == [verdict]
    assert said(book.in_edition("none"), situation, question) == ["silent"]
