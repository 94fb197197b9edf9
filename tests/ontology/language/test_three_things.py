"""Relations, numbers and actions of three things."""

import pytest

from rulewright.queries import check, diff, export, open_files, ruling
from tests.writing import answer, book, clause, refusal, says, sheet

FIRE = """
Weapon is a kind of Thing
Flamer is a kind of Weapon
Burning is a state
relation: a Unit fires a Weapon at a Unit
relation: a Unit threatens a Unit with a Weapon
number: the shots of a Unit with a Weapon against a Unit
action: a Unit may shoot a Weapon at a Unit
event: a Unit aims a Weapon at a Unit (does shoot)
rule burn:
  if a Unit (firer) fires a Flamer at a Unit (target)
  then the target is Burning
  and the firer threatens the target with the Flamer
  and the shots of the firer with the Flamer against the target is 6
rule aim:
  when a Unit (firer) aims a Weapon at a Unit (target)
  then now the firer fires the Weapon at the target
rule hold: a Shaken Unit may not shoot a Flamer at a Unit
"""
TABLE = ("torch is a Flamer", "al fires torch at bo", "al fires rifle at cy", "di fires rifle at bo")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("is bo Burning?", "yes"),
        ("is cy Burning?", "no"),
        ("does al fire torch at cy?", "no"),
        ("does al fire rifle at bo?", "no"),
        ("does al fire a Weapon at cy?", "yes"),
        ("does al threaten bo with torch?", "yes"),
        ("does al threaten bo with rifle?", "no"),
        ("the shots of al with torch against bo", "6"),
        ("the shots of al with torch against cy", "silent"),
        ("count(a Unit where the Unit fires rifle at bo)", "1"),
        ("count(a Unit where al fires a Weapon at the Unit)", "2"),
    ],
)
def test_all_three_places_count(question, expected):
    assert says(book(FIRE), question, *TABLE) == expected


def test_events_give_and_take_away_such_a_fact():
    opened = book(FIRE)
    assert says(opened, "is cy Burning?", *TABLE, "then al aims torch at cy") == "yes"
    assert says(opened, "is bo Burning?", *TABLE, "then no longer al fires torch at bo") == "no"
    assert (
        "may not shoot"
        in answer(opened, "is cy Burning?", *TABLE, "al is Shaken", "then al aims torch at cy").warnings[0]
    )


def test_a_fact_and_its_denial_clash():
    assert "torch" in str(refusal(says, book(FIRE), "is bo Burning?", *TABLE, "al does not fire torch at bo"))


def test_an_answer_offers_the_fact_that_would_change_it():
    assert ("al fires torch at cy",) in answer(book(FIRE), "is cy Burning?", *TABLE).depends_on


def test_check_finds_a_witness_that_replays():
    opened = book(
        FIRE, "rule damp:\n if a Guard (firer) fires a Weapon at a Unit (target)\n then the target is not Burning"
    )
    [found] = [each for each in check(opened).findings if each.kind == "contradiction"]
    assert says(opened, found.question, *found.situation) == "conflict"


def test_diff_sees_a_change_in_such_a_relation():
    extra = "rule more:\n if a Guard (firer) fires a Weapon at a Unit (target)\n then the firer threatens the target with the Weapon"
    opened = book(FIRE, first=sheet(clause("E1", extra)))
    assert "threaten" in repr(diff(opened.in_edition("none"), opened).groups)


@pytest.mark.parametrize("name", ["book.md", "book.ttl"])
def test_an_export_gives_the_same_ruling(name):
    opened = book(FIRE)
    assert ruling(open_files({name: export(opened, name)}), TABLE).conclusions == ruling(opened, TABLE).conclusions


def test_a_book_in_which_the_middle_is_only_words_keeps_its_meaning():
    opened = book("""
        relation: a Unit shares a Woods with a Unit
        rule share:
          if a Unit (one) is next to a Unit (other)
          then the one shares a Woods with the other
    """)
    assert says(opened, "does al share a Woods with bo?", "al is next to bo") == "yes"
    assert says(opened, "count(a Woods)", "al shares a Woods with bo") == "0"
