"""A roll stands while its rule applies with the same dice, and is made afresh once it has lapsed."""

import pytest

from rulewright.queries import InputError, ask
from tests.reasoner.chance.dicing import diced, parts, spread

VOLLEYS = """
relation: a Unit aims at a Unit
event: the smoke clears
event: the score is taken
the losses of a Unit starts at 0
rule tally: when the score is taken and a Unit (firer) aims at a Unit (target)
  then the losses of the target goes up by the hits of the firer
rule cease: when the smoke clears and a Unit (firer) aims at a Unit (target)
  then the losses of the target goes up by the hits of the firer and no longer the firer aims at the target
"""
AIMS = "if a Unit (firer) aims at a Unit (target)"
POOL = f"rule hit: {AIMS} then the hits of the firer is the successes of 1D6 needing 4+"
CHAIN = f"""rule shots: {AIMS} then the shots of the firer is the successes of 1D6 needing 2+
rule hit: the hits of a Unit is the successes of (the shots of the Unit) D5 needing 3+"""
CONDITION = f"the hits of a Unit starts at 0\nrule hit: {AIMS} and D6 is at least 4 then the hits of the firer is 1"
FIRST, AGAIN, CLEARS, SCORE = (
    "bows aims at pikes",
    "then now bows aims at pikes",
    "then the smoke clears",
    "then the score is taken",
)


@pytest.mark.parametrize("rules", [POOL, CHAIN, CONDITION])
def test_an_attack_that_is_made_again_is_rolled_again(rules):
    assert spread(diced(VOLLEYS, rules), "the losses of pikes", FIRST, CLEARS, AGAIN, CLEARS) == parts(4, 1, 2, 1)


@pytest.mark.parametrize("rules", [POOL, CHAIN, CONDITION])
def test_an_attack_that_goes_on_keeps_its_roll(rules):
    assert spread(diced(VOLLEYS, rules), "the losses of pikes", FIRST, SCORE, CLEARS) == parts(2, 1, 0, 1)


def shows(face):
    return f"then the die for the hits of bows shows {face}"


@pytest.mark.parametrize(
    ("lines", "chances"),
    [
        ([shows(6), CLEARS, AGAIN, CLEARS], parts(2, 0, 1, 1)),
        ([CLEARS, AGAIN, shows(1), CLEARS], parts(2, 1, 1)),
        ([CLEARS, AGAIN, SCORE, shows(6), CLEARS], parts(2, 0, 0, 1, 1)),
    ],
)
def test_faces_belong_to_the_attack_that_they_were_given_for(lines, chances):
    assert spread(diced(VOLLEYS, POOL), "the losses of pikes", FIRST, *lines) == chances


def test_each_attack_takes_its_own_faces_once():
    book = diced(VOLLEYS, POOL)
    [answer] = ask(book, "the losses of pikes", [FIRST, shows(6), CLEARS, AGAIN, shows(2), CLEARS])
    assert (answer.verdict, answer.value) == ("yes", "1")
    with pytest.raises(InputError, match="given twice"):
        ask(book, "the losses of pikes", [FIRST, shows(6), SCORE, shows(2)])
