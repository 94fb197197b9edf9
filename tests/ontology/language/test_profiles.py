"""Profiles, keywords with a value, and what each unit has of its own."""

import pytest

from rulewright.queries import ask, check, export, open_files, ruling
from tests.writing import answer, clause, refusal, says

UNITS = """
| Unit | Move | Quality | Defense† | Weapons | Special rules |
|---|---|---|---|---|---|
| Trooper | 6" | 4+ | 5+ | Rifle | — |
| **Ogre** | 6" | 3+ | 4+* | 2x Claw, Heavy Gun | Tough(3), Fearless |
| Bunker | — | 5+ | 2+ | | Tough(9) |
"""
WEAPONS = """
| Weapon | Range | Attacks | Special rules |
|---|---|---|---|
| Rifle | 24" | A1 | |
| Heavy Gun | 30" | A3 | AP(1) |
| Claw | Melee | A2 | AP(2), Rending |
"""
TERMS = """
Weapon is a kind of Thing
Hit is a state
relation: a Unit carries a Weapon
relation: a Unit fires a Weapon at a Unit
number: the distance from a Unit to a Unit (symmetric)
rule hit:
  if a Unit (firer) fires a Weapon at a Unit (target)
  and the firer carries the Weapon
  and the distance from the firer to the target is at most the Range of the Weapon
  then the target is Hit
"""


def army(logic="", units=UNITS, line="profiles: Unit", **sheets):
    text = clause(1, TERMS) + clause(2, line, units + "\n") + clause(3, "profiles: Weapon", WEAPONS + "\n")
    files = {"rules.md": text + clause(4, logic)} | {f"errata/{name}.md": each for name, each in sheets.items()}
    return open_files(files)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("the quality of grug", "3+"),
        ("the defense of grug", "4+"),
        ("the Tough of grug", "3"),
        ("is grug Fearless?", "yes"),
        ("is grug Tough?", "yes"),
        ("is grug a Trooper?", "no"),
        ("is al Fearless?", "no"),
        ("the Tough of al", "silent"),
        ("the move of a Bunker", "silent"),
        ("the attacks of grug's Heavy Gun", "3"),
        ("the AP of grug's Claw 2", "2"),
        ("is grug's Claw Melee?", "yes"),
        ("count(a Weapon where grug carries the Weapon)", "3"),
        ("count(a Rifle)", "2"),
        ("does al carry bo's Rifle?", "no"),
    ],
)
def test_a_table_gives_kinds_numbers_keywords_and_weapons(question, expected):
    assert says(army(), question, "grug is an Ogre", "al is a Trooper", "bo is a Trooper") == expected


def test_a_value_cites_its_table():
    found = answer(army(), "the move of grug", "grug is an Ogre")
    assert (found.by, found.clauses) == (("Ogre profile",), ("2",))


def test_a_fact_or_a_rule_beats_the_profile_without_a_warning():
    book = army("rule brave: the Quality of a Fearless Unit is 2+")
    assert says(book, "the quality of grug", "grug is an Ogre") == "2+"
    found = answer(army(), "the Tough of grug", "grug is an Ogre", "grug is Tough(6)")
    assert (found.value, found.warnings) == ("6", ())


@pytest.mark.parametrize("weapon", ["its Rifle", "al's Rifle", "a Rifle", "the Rifle", "rifle"])
def test_a_unit_fires_its_own_weapon(weapon):
    given = ["al is a Trooper", f"al fires {weapon} at bo", 'the distance from al to bo is 12"']
    assert [each.value or each.verdict for each in ask(army(), ["is bo Hit?", "count(a Rifle)"], given)] == ["yes", "1"]


def test_the_names_of_weapons_bring_no_warning():
    given = [
        "alpha is a Trooper",
        "bravo is a Trooper",
        "alpha fires its Rifle at bravo",
        "bravo fires bravo's Rifle at alpha",
    ]
    assert answer(army(), "is bravo Hit?", *given).warnings == ()


def test_what_a_unit_is_said_to_carry_or_to_lack_is_heeded():
    book = army()
    assert says(book, "count(a Rifle)", "al is a Trooper", "betsy is a Rifle", "al carries betsy") == "1"
    assert says(book, "does al carry a Rifle?", "al is a Trooper", "al does not carry a Rifle") == "no"
    assert says(book, "does al carry a Rifle?", "al is a Trooper", "then no longer al carries its Rifle") == "no"


def test_a_line_gives_each_unit_its_own_weapon():
    book = army("Scout is a kind of Unit\nevery Scout carries its own Rifle and 2x Claw")
    assert says(book, "count(a Weapon where sy carries the Weapon)", "sy is a Scout", "ty is a Scout") == "3"
    assert says(book, "count(a Weapon)", "sy is a Scout", "ty is a Scout") == "6"


def test_things_that_need_their_like_without_end_are_refused():
    book = army("relation: a Weapon needs a Weapon\nevery Rifle needs its own Rifle")
    assert "deep" in str(refusal(ask, book, "count(a Rifle)", ["al is a Trooper"]))


def test_a_keyword_takes_a_value_in_declarations_rules_and_facts():
    book = army("""
        Caster(X) is a kind of Unit
        Wizard is a kind of Caster(2), Fearless
        Elder is a kind of Wizard, Caster(4)
        Adept is a state
        rule adept:
          if a Unit is Caster(4)
          then the Unit is Adept and Tough(2)
    """)
    assert says(book, "the Caster of mo", "mo is a Wizard") == "2"
    assert says(book, "the Tough of mo", "mo is an Elder") == "2"
    assert says(book, "is mo Adept?", "mo is a Wizard") == "no"
    assert says(book, "is mo Adept?", "mo is Caster(4)") == "yes"


def test_check_finds_no_contradiction_between_rows():
    assert [each.message for each in check(army()).findings if each.kind == "contradiction"] == []


def test_an_erratum_replaces_a_table():
    entry = clause("E1", "replaces [2]\nprofiles: Unit", UNITS.replace("Tough(3)", "Tough(6)") + "\n")
    found = answer(army(first=entry), "the Tough of grug", "grug is an Ogre")
    assert (found.value, found.changed_by_errata.before) == ("6", "3")


@pytest.mark.parametrize("suffix", ["md", "ttl"])
def test_an_export_gives_the_same_rulings(suffix):
    book, given = (
        army("the AP of a Weapon starts at 0"),
        ["grug is an Ogre", "al is a Trooper", "al fires its Rifle at grug"],
    )
    again = open_files({f"book.{suffix}": export(book, f".{suffix}")})
    assert ruling(again, given).conclusions == ruling(book, given).conclusions
    assert says(again, "the AP of al's Rifle", *given) == "0"
    assert says(again, "the Quality of al", *given, "the Quality of al is 2+") == "2+"


def test_ticks_units_and_columns_that_are_left_out():
    units = "| Unit | Move (cm) | Scout | Notes |\n|---|---|---|---|\n| Rider | 30 | ✓ | Fast. Very fast. |\n| Foot | 15 | | |"
    book = army(units=units, line="profiles: Unit except Notes")
    assert says(book, "the move of r", "r is a Rider") == "30cm"
    assert says(book, "is r a Scout?", "r is a Rider") == "yes"
    assert says(book, "is r a Scout?", "r is Foot") == "no"
    assert "except Notes" in str(refusal(army, units=units))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("2x Claw", "2x Clow", "did you mean Claw?"),
        ("| Rifle |", "| Rifel |", "did you mean Rifle?"),
        ("| 3+ |", "| 3++ |", 'the Quality of Ogre, "3++", is not a number'),
        ("Bunker", "Trooper", "two rows are called Trooper"),
        ("Bunker", "", "row 3 has no name"),
    ],
)
def test_a_slip_in_a_table_is_named(old, new, words):
    assert words in str(refusal(army, units=UNITS.replace(old, new)))


def test_a_question_may_name_a_keywords_value():
    assert says(army(), "is grug Tough(3)?", "grug is an Ogre") == "yes"
    assert says(army(), "is grug Tough(2)?", "grug is an Ogre") == "no"


def test_a_length_has_its_mark_in_the_headline():
    assert '6"' in answer(army(), "the move of grug", "grug is an Ogre").headline


def test_a_profile_may_have_dice():
    book = army(units=UNITS.replace("Tough(9)", "Tough(D3+1)"))
    assert says(book, "the average of the Tough of b", "b is a Bunker") == "3"


def test_a_column_of_levels_fills_a_number_on_a_scale():
    logic = "scale: Grade is Elite, Raw\nnumber: the training of a Unit (on the Grade scale)"
    book = army(logic, units="| Unit | Training |\n|---|---|\n| Guard | Elite |\n| Levy | Raw |")
    assert says(book, "the training of x", "x is a Levy") == "Raw"


@pytest.mark.parametrize("typed", ["scouts' Rifle", "scouts's Rifle"])
def test_a_plural_owner_takes_the_apostrophe_alone(typed):
    book = army("Scout is a kind of Unit\nevery Scout carries its own Rifle")
    [answer] = ask(book, f"does scouts carry {typed}?", ["scouts is a Scout"])
    assert (answer.verdict, answer.question) == ("yes", "scouts carries scouts' Rifle")
