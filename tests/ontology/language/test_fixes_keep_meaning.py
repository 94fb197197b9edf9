"""Lines of a first draft that either read as meant, or get a fix that does, or get none."""

import pytest

from rulewright.queries import check, open_files
from tests.ontology.language.test_advice import followed
from tests.writing import TERMS, book, clause, refusal, says

MORE = """
Up and In Melee are states
Hound and Townsperson are kinds of Unit
Weapon and Dynamite are kinds of Thing
scale: Training is Veteran, Regular, Conscript
number: the training of a Unit (on the Training scale)
number: the range of a Weapon
number: the punch of a Unit
number: the distance from a Thing to a Thing (symmetric)
relation: a Unit carries a Weapon
relation: a Unit is an enemy of a Unit (symmetric)
action: a Unit may shoot at a Unit
event: a Unit rolls a number to recover
event: a Unit fights a Unit
"""


def files_of(logic):
    return {"rules.md": clause(1, TERMS + MORE) + clause(2, logic)}


def mistake_in(logic):
    [mistake] = refusal(open_files, files_of(logic)).diagnostics
    return mistake


def mended(logic):
    return open_files(followed(files_of(logic), mistake_in(logic)))


@pytest.mark.parametrize(
    ("test", "regular", "veteran"),
    [
        ("at least 4, or at least 3 if the Unit is Veteran", "456", "3456"),
        ("at least 4, or 3 if the Unit is Veteran", "456", "3456"),
        ("4 or more, or 5 or more if the Unit is Veteran", "456", "56"),
        ("at most 2, or at most 3 if the Unit is not Veteran", "123", "12"),
        ("at most 2, or at most 1 if the Unit is Veteran", "12", "1"),
    ],
)
def test_a_second_threshold_is_for_its_own_case(test, regular, veteran):
    opened = book(MORE, f"rule r:\n when a Unit rolls a number (roll) to recover\n and the roll is {test}\n then the Unit becomes Up")  # fmt: skip
    for level, passing in (("Regular", regular), ("Veteran", veteran)):
        said = {n: says(opened, "x is Up", f"x is {level}", f"then x rolls {n} to recover") for n in "123456"}
        assert said == {n: "yes" if n in passing else "no" for n in "123456"}


@pytest.mark.parametrize(
    "test",
    [
        "D6 is 6, or 5 if the Unit is Veteran",
        "the Unit is Shaken, or Routed if it is a Guard",
        "its move is at least 4, or at least 3 unless it is a Guard",
    ],
)
def test_a_case_of_one_alternative_is_never_made_a_condition_of_both(test):
    assert not mistake_in(f"rule r:\n when a Unit rallies\n and {test}\n then the Unit becomes Up").corrected


@pytest.mark.parametrize(
    ("reach", "near", "far"),
    [("within its Weapon's range", "yes", "silent"), ("beyond its Weapon's range", "silent", "yes")],
)
def test_a_carried_things_range_is_measured_from_its_bearer(reach, near, far):
    opened = mended(f"rule r: a Unit may shoot at an enemy that is {reach}")
    table = ("x is an enemy of y", "x carries w", "the range of w is 6")
    assert [says(opened, "x may shoot at y", *table, f"the distance from x to y is {n}") for n in (6, 7)] == [near, far]
    assert "itself" not in repr(check(opened).findings)


def test_a_range_that_is_measured_to_the_carried_thing_has_a_warning():
    opened = book(MORE, "rule r: a Unit (firer) may shoot at an enemy within the firer's Weapon's range")
    [warning] = (each for each in check(opened).findings if each.kind == "two-readings")
    assert warning.message.endswith("is measured to the Weapon itself")
    assert 'add "of the firer"' in repr(warning)


def test_no_fix_drops_an_event_that_other_rules_wait_for():
    mistake = mistake_in(
        "event: a Unit routs\nrule r: when a Unit's strength is halved, it routs\nrule s: when a Unit routs, it becomes Routed"
    )
    assert not mistake.corrected


@pytest.mark.parametrize("deed", ["loses a melee", "takes a wound"])
def test_a_word_that_is_only_like_a_kind_is_the_terms_own(deed):
    rules = (
        f"rule r: when a Unit (one) fights a Unit (other), the other {deed}\nrule s: when a Unit {deed}, it becomes Up"
    )
    opened = book(MORE, f"event: a Unit {deed}\n{rules}")
    assert [says(opened, f"{each} is Up", "then x fights y") for each in "xy"] == ["no", "yes"]


@pytest.mark.parametrize(("word", "kind"), [("wood", "Woods"), ("terain", "Terrain")])
def test_a_slip_for_a_kind_is_still_refused(word, kind):
    assert kind in mistake_in(f"event: a Unit leaves a {word}").hint


@pytest.mark.parametrize("who", ["Veterans get", "a Veteran gets", "all Veterans get"])
def test_a_level_is_a_noun_in_a_rule_of_the_same_name(who):
    opened = book(MORE, f"rule veterans: {who} +1 to melee")
    assert [says(opened, "the melee total of x", f"x is {each}") for each in ("Veteran", "Regular")] == ["1", "0"]


def test_a_level_is_a_noun_beside_a_modifier_of_the_same_name():
    opened = book(MORE, "rule veterans: Guards get +1 to melee against Veterans")
    totals = [
        says(opened, "the melee total of x against y", "x is a Guard", f"y is {n}") for n in ("Veteran", "Regular")
    ]
    assert totals == ["1", "0"]


def test_sides_with_names_of_several_words():
    opened = book(MORE, "rule r: Guard Units and Shaken Lancers are enemies")
    table = ("x is a Guard", "y is a Lancer", "y is Shaken", "z is a Lancer")
    assert [says(opened, f"x is an enemy of {each}", *table) for each in "yz"] == ["yes", "no"]


@pytest.mark.parametrize(("which", "up"), [("lower", "x"), ("lowest", "x"), ("greater", "y")])
def test_the_one_of_two_with_the_lower_number(which, up):
    opened = mended(f"rule r: when a Unit fights another Unit, the Unit with the {which} strength becomes Up")
    table = ("the strength of x is 1", "the strength of y is 2", "then x fights y")
    assert [each for each in "xy" if says(opened, f"{each} is Up", *table) == "yes"] == [up]


def test_people_are_persons():
    assert says(book(MORE, "rule r: Townspeople are Up"), "x is Up", "x is a Townsperson") == "yes"


@pytest.mark.parametrize(("apart", "punch"), [(39, "5"), (40, "4"), (119, "3")])
def test_whole_lots_of_a_length(apart, punch):
    rule = (
        "rule r:\n if a Unit (firer) charges a Unit (victim)\n"
        " then the punch of the firer is the firer's strength - 1 for every full 40cm of the distance between them"
    )
    table = ("x charges y", "the strength of x is 5", f"the distance from x to y is {apart}")
    assert says(book(MORE, rule), "the punch of x", *table) == punch


def test_an_event_about_no_one_thing_is_blamed_for_its_it():
    logic = 'event: Dynamite explodes\nrule r: when Dynamite explodes, every Unit within 3" of it becomes Up'
    assert 'write "event: a Dynamite explodes"' in mistake_in(logic).hint


@pytest.mark.parametrize(
    ("words", "test", "event"),
    [
        ("has fought this turn", "is Done Fighting", "a Unit (marked) fights a Unit"),
        ("did not fight this turn", "is not Done Fighting", "a Unit (marked) fights a Unit"),
        ("was fought this turn", "is Lately Fought", "a Unit fights a Unit (marked)"),
    ],
)
def test_a_past_event_gets_a_state_and_the_rules_that_keep_it(words, test, event):
    logic = f"rule r: a Unit that {words} gets +1 to hit"
    mistake = mistake_in(logic)
    assert mistake.corrected == f"rule r: a Unit that {test} gets +1 to hit"
    giving, ending = (each for each in mistake.declarations if each.startswith("rule "))
    assert f"when {event}, the marked becomes" in giving
    assert "when the turn ends" in ending
    assert mended(logic)


def test_a_past_event_that_has_its_state_gets_no_second_one():
    logic = "Done Fighting is a state\nrule r: a Hound gets +1 to hit if it has fought this turn"
    assert not mistake_in(logic).declarations


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        (
            "a Hound gets -1 to hit if it is Up, and another -1 if it is In Melee",
            "a Hound gets -1 to hit if it is Up, and it gets -1 to hit if it is In Melee",
        ),
        (
            "when a Hound becomes Up, so does every other Hound",
            "when a Hound becomes Up, every other Hound becomes Up",
        ),
        (
            "when a Hound fights a Unit, the Unit becomes Up on a 1 or 2 and In Melee on a 6",
            "when a Hound fights a Unit, the Unit becomes Up if D6 is at most 2, "
            "and the Unit becomes In Melee if D6 is 6",
        ),
    ],
)
def test_words_that_point_back_are_spelt_out(written, fixed):
    assert mistake_in(f"rule r: {written}").corrected == f"rule r: {fixed}"


def test_an_unknown_verb_after_its_object_becomes_a_relation():
    mistake = mistake_in("rule r: a Hound gets +1 to hit for each Weapon that it guards")
    assert mistake.declarations == ("relation: a Hound guards a Weapon",)


def test_a_duty_to_have_so_many_is_a_limit_at_each_end():
    mistake = mistake_in("rule r: a Hound must have between 1 and 3 Weapons")
    assert (mistake.corrected, *mistake.declarations) == (
        "impossible: a Hound has fewer than 1 Weapons",
        "impossible: a Hound has more than 3 Weapons",
    )


def test_a_fix_that_modifies_a_number_adds_the_number_that_has_the_change():
    assert mended("rule r: an Up Hound counts its punch as 2 higher")


def test_two_verbs_of_one_event_keep_their_object():
    mistake = mistake_in("rule r: when a Hound grabs or drops a Weapon, it becomes Up")
    assert "when a Hound grabs a Weapon" in mistake.corrected


def test_each_after_an_amount_is_no_part_of_the_number():
    mistake = mistake_in("rule r: when a Dynamite is lit, Hounds lose 1 punch each\nevent: a Dynamite is lit")
    assert mistake.corrected.endswith("lose 1 punch")
    assert not mistake.declarations
