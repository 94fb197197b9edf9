"""Eight mechanics, as a designer would write them.

The first six values are from the tests of toadchild/40kdice, and the last two from icepool's notebooks.
"""

from fractions import Fraction
from itertools import product

import pytest

from rulewright.queries import ask
from tests.reasoner.chance.dicing import diced, parts, spread
from tests.writing import answer, says

HIT_ON = "rule hit: the hits of a Unit is the successes of D6 needing {}+"
FISHING = "rule fishing: all but 6s are re-rolled for the hits of a Unit"
DAMAGE = "rule damage: the losses of a Unit is the kills of 2D3 needing 2"


def test_a_six_adds_hits():
    opened = diced(HIT_ON.format(5), "rule burst: a natural 6 adds D3 to the hits of a Unit")
    assert spread(opened, "the hits of bows") == parts(18, 12, 3, 1, 1, 1)


def test_rerolling_all_but_a_six():
    found = answer(diced(HIT_ON.format(5), FISHING), "the chance that the hits of bows is 1", "bows is a Unit")
    assert (found.value, found.by, set(found.clauses)) == ("4/9", ("fishing", "hit"), {"3", "4"})


def test_a_six_wounds_at_once():
    opened = diced(
        HIT_ON.format(3),
        FISHING,
        """
        rule wound: the wounds of a Unit is the successes of (the hits of the Unit) D6 needing 5+
        rule lethal overrides wound:
          let the sixes be the natural 6s in the hits of a Guard
          then the wounds of the Guard is the sixes + the successes of (the hits of the Guard - the sixes) D6 needing 5+
        """,
    )
    assert says(opened, "the average of the wounds of bows", "bows is a Guard") == "4/9"
    assert says(opened, "the average of the wounds of bows", "bows is a Unit") == "13/54"


def test_a_worsened_save_with_a_fixed_one_to_fall_back_on():
    opened = diced(
        """
        rule save: the save of a Unit is 3+
        rule fail:
          let the target be min(the save of a Unit + the piercing of the Unit, 5+)
          then the losses of the Unit is the failures of 2D6 needing the target
        """
    )
    assert spread(opened, "the losses of bows", "the piercing of bows is 3") == parts(9, 1, 4, 4)


def test_excess_damage_is_lost():
    assert spread(diced(DAMAGE), "the losses of bows") == parts(9, 5, 4, start=1)


def test_excess_damage_carries_over():
    opened = diced(DAMAGE, "rule spill: excess is carried over for the losses of a Unit")
    assert spread(opened, "the losses of bows") == parts(9, 3, 5, 1, start=1)


def test_dice_paired_from_the_top():
    opened = diced(
        "rule clash: the hits of a Unit is the pairs won by 3D6 against 2D6",
        "rule guards: ties are won for the hits of a Guard",
    )
    assert spread(opened, "the hits of bows") == parts(7776, 2275, 2611, 2890)
    assert spread(opened, "the hits of bows", "bows is a Guard") == parts(7776, 979, 1981, 4816)


def test_the_highest_of_four_dice():
    opened = diced(
        """
        scale: Result is Critical, Success, Partial, Failure
        number: the result of a Unit (on the Result scale)
        rule roll: the roll of a Unit is the highest of 4D6
        rule failure: if the roll of a Unit is at most 3 then the result of the Unit is Failure
        rule partial: if the roll of a Unit is 4 or 5 then the result of the Unit is Partial
        rule success: if the roll of a Unit is 6 then the result of the Unit is Success
        rule critical overrides success:
          if the natural 6s in the roll of a Unit is at least 2
          then the result of the Unit is Critical
        """
    )
    shares = {"Failure": 81, "Partial": 544, "Success": 500, "Critical": 171}
    assert spread(opened, "the result of bows") == {name: Fraction(each, 1296) for name, each in shares.items()}


@pytest.mark.parametrize(("own", "other"), list(product(range(4), repeat=2)))
def test_pairs_are_made_from_the_top_whichever_side_has_more_dice(own, other):
    falls = list(product(range(4), repeat=own + other))
    won = sum(a > b for fall in falls for a, b in zip(sorted(fall[:own])[::-1], sorted(fall[own:])[::-1], strict=False))
    [found] = ask(diced(), f"the average of the pairs won by {own}D4 against {other}D4")
    assert Fraction(found.value) == Fraction(won, len(falls))
