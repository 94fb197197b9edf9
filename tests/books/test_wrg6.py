"""The WRG 6th edition book: its examples, its contradictions, and the points that could be mistaken for them."""

import pytest

from rulewright.queries.loading.pipeline import OpenBook, open_book
from tests.books.excerpts import errors, example_failures, lesser, open_findings, said


@pytest.fixture(scope="module")
def book() -> OpenBook:
    return open_book("wrg6")


def test_every_worked_example_passes(book: OpenBook) -> None:
    assert example_failures(book) == []


def test_check_finds_only_the_faults_of_the_source(book: OpenBook) -> None:
    findings = open_findings(book)
    assert errors(findings) == {("charge-reach", "impetuous"), ("dispersed", "massacre"), ("dispersed", "prisoners")}
    assert lesser(findings) == set()


def test_a_rout_move_that_skips_zero_stops_there(book: OpenBook) -> None:
    start = "the charge rate of levy is 90; then levy breaks"
    moves = [said(book, start + "; then the period ends" * n, "the rout move of levy")[0] for n in range(1, 6)]
    assert moves == ["70", "50", "30", "10", "0"]


def test_a_move_given_for_one_period_is_not_carried_into_the_next(book: OpenBook) -> None:
    situation = "levy is Routing; the rout move of levy is 60; then the period ends"
    assert said(book, situation, "the rout move of levy") == ["silent"]


def test_a_rally_ends_being_broken_and_spares_a_shaken_unit_a_second_rout(book: OpenBook) -> None:
    situation = "levy is Broken; levy is Irregular; then levy rallies; then the period ends"
    questions = [f"is levy {state}?" for state in ("Broken", "Routing", "Disordered", "Shaken")]
    assert said(book, situation, *questions) == ["no", "no", "no", "yes"]


def test_pursuers_in_contact_take_prisoners_without_being_told_whom_they_chase(book: OpenBook) -> None:
    situation = "routers is in contact with pursuers; the rout move of routers is 0; then pursuers rallies"
    assert said(book, situation, "is routers Captured?", "is routers Dispersed?") == ["yes", "no"]


def test_dispersed_routers_are_not_caught_by_pursuers_who_come_up_later(book: OpenBook) -> None:
    situation = (
        "levy is Routing; the rout move of levy is 0; lancers pursues levy; the pursuit move of lancers is 60;"
        "the distance from lancers to levy is 40; then the period ends; then the period ends"
    )
    assert said(book, situation, "is levy Dispersed?", "is levy Massacred?") == ["yes", "no"]


def test_pursuers_that_are_swept_into_a_rout_stop_pursuing(book: OpenBook) -> None:
    situation = "warband is Irregular; warband pursues levy; scouts is Routing; then scouts bursts through warband"
    assert said(book, situation, "is warband Routing?", "is warband Pursuing?") == ["yes", "no"]


def test_telling_of_a_burst_that_has_followed_already_does_not_count_it_twice(book: OpenBook) -> None:
    situation = "levy is blocked by guards; then levy breaks; then levy bursts through guards"
    assert said(book, situation, "is guards Shaken?", "is guards Routing?") == ["yes", "no"]
    later = f"{situation}; then the period ends; then levy bursts through guards"
    assert said(book, later, "is guards Routing?") == ["yes"]
