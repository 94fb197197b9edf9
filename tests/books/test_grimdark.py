"""The book's odds, against sums that are written from its prose and share nothing with the engine."""

from fractions import Fraction
from itertools import product
from math import comb

import pytest

from rulewright.queries import ask, check, odds, open_book, run_examples


@pytest.fixture(scope="module")
def book():
    return open_book("grimdark")


def test_the_worked_examples_pass_and_check_finds_nothing_new(book):
    assert [each.failures for each in run_examples(book) if each.failures] == []
    assert check(book, seconds=600).passed


def losses_by_enumeration(shots, quality, save, deadly, tough, models, hurt):
    found = {}
    wounding = Fraction(7 - quality, 6) * Fraction(min(save, 6) - 1, 6)
    for outcome in product((True, False), repeat=shots):
        lost, taken = 0, hurt
        for _ in range(sum(outcome)):
            taken += deadly
            lost, taken = (lost + 1, 0) if taken >= tough else (lost, taken)
        chance = wounding ** sum(outcome) * (1 - wounding) ** (shots - sum(outcome))
        found[str(min(lost, models))] = found.get(str(min(lost, models)), 0) + chance
    return found


@pytest.mark.parametrize(("deadly", "tough", "hurt"), [(2, 3, 0), (2, 3, 2), (3, 1, 0), (3, 4, 1), (1, 3, 1)])
def test_deadly_wounds_do_not_carry_over(book, deadly, tough, hurt):
    given = [
        *("al carries gun", "al fires gun at bo", "the distance from al to bo is 6", "the quality of al is 3+"),
        *("the range of gun is 12", "the attacks of gun is 3", "the count of gun is 2", "gun is AP(1)"),
        *("the models of bo is 3", "the defense of bo is 4+", f"the earlier wounds of bo is {hurt}"),
        *(f"gun is Deadly({deadly})", f"bo is Tough({tough})"),
    ]
    found = {each.outcome: Fraction(each.chance) for each in odds(book, "the losses of bo", given).chances}
    assert found == losses_by_enumeration(6, 3, 5, deadly, tough, 3, hurt)


def test_a_weapon_out_of_range_causes_nothing_and_its_name_gets_no_warning(book):
    given = ["al is Dock Militia", "bo is Void Wardens", "al fires its Slug Gun at bo"]
    [answer] = ask(book, ["the wounds of bo"], [*given, "the distance from al to bo is 25"], quick=True)
    assert (answer.value, answer.warnings) == ("0", ())


def test_two_volleys_roll_apart_and_leave_no_losses_to_remove(book):
    table = ["al is Dock Militia", "bo is Slag Brutes", "the distance from al to bo is 12", "al shoots at bo"]
    once = [*table, "then the casualties are removed", "then the activation ends"]
    assert [(each.outcome, each.chance) for each in odds(book, "the losses of bo", once).chances] == [("0", "1")]
    twice = [*once[:-1], "then now al shoots at bo", "then the casualties are removed"]
    wound = Fraction(2, 6) * Fraction(3, 6) * Fraction(4, 6)
    found = {each.outcome: Fraction(each.chance) for each in odds(book, "the earlier wounds of bo", twice).chances}
    assert found == {str(n): comb(20, n) * wound**n * (1 - wound) ** (20 - n) for n in range(21)}


def test_a_weapon_that_is_fired_has_dice_though_nobody_was_said_to_carry_it():
    given = ["gun is a Weapon", "the attacks of gun is 2", 'the range of gun is 24"', "the models of Gold is 5"]
    [answer] = ask(open_book("grimdark"), "the attack dice of gun", [*given, "Gold fires gun at Blue"])
    assert answer.value == "10"
