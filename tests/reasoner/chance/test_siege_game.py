"""A game of opposed rolls, exploding dice and a printed table, against the same game played out die by die."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulewright.queries import InputError, odds, open_files

RULES = """## [1] Storming
| Margin | Open | Walled |
|---|---|---|
| 0 or less | Repulsed | Repulsed |
| 1-2 | Held | Repulsed |
| 3-5 | Taken | Held |
| 6+ | Taken | Taken |

```rules
Hero is a kind of Unit
Lucky is a kind of Unit
Walled is a kind of Unit
relation: a Unit storms a Unit
scale: Result is Repulsed, Held, Taken
table: Storm Table
number: the might of a Unit
number: the throw of a Unit
number: the surge of a Unit
number: the margin of a Unit
number: the result of a Unit (on the Result scale)
rule throw: the throw of a Unit is D6
rule hero overrides throw: the throw of a Hero is the highest of 2D6
rule luck: 1s are re-rolled for the throw of a Lucky Unit
rule ace: a natural 6 adds the surge of the Unit to the throw of a Unit
rule surge: the surge of a Unit is D3
rule second-ace: a natural 3 adds D3 to the surge of a Unit
rule margin:
  if a Unit (one) storms a Unit (other)
  then the margin of the one is the throw of the one + the might of the one - the throw of the other - the might of the other
rule open:
  if a Unit (one) storms a Unit (other)
  then the result of the one is the Open in Storm Table for the margin of the one
rule walled overrides open:
  if a Unit (one) storms a Walled Unit (other)
  then the result of the one is the Walled in Storm Table for the margin of the one
```
## [2] Wearing down
```rules
event: a Unit bombards a Unit
rule bombard:
  when a Unit (one) bombards a Unit (other)
  let the own be D6
  let the theirs be D6
  and the own + the might of the one is more than the theirs + the might of the other
  then the might of the other goes down by the own - 3
```
"""


def mixed(parts):
    """Of equally likely parts, each of which has chances of its own."""
    parts, found = list(parts), Counter()
    for part in parts:
        for value, chance in part.items():
            found[value] += Fraction(chance) / len(parts)
    return found


def added(one, other):
    found = Counter()
    for (a, p), (b, q) in product(one.items(), other.items()):
        found[a + b] += p * q
    return found


def throw(hero, lucky):
    surge = mixed({first + second * (first == 3): 1} for first, second in product((1, 2, 3), repeat=2))
    faces = [second if lucky and first == 1 else first for first, second in product(range(1, 7), repeat=2)]
    found = Counter()
    for dice, ways in Counter(product(faces, repeat=1 + hero)).items():
        score = {max(dice): Fraction(ways, 36 ** len(dice))}
        for _ in range(dice.count(6)):
            score = added(score, surge)
        found.update(score)
    return found


def results(hero, lucky, walled, edge):
    held, taken = (3, 6) if walled else (1, 3)
    found = Counter()
    for (own, p), (theirs, q) in product(throw(hero, lucky).items(), throw(False, False).items()):
        margin = own + edge - theirs
        found["Taken" if margin >= taken else "Held" if margin >= held else "Repulsed"] += p * q
    return found


def after_bombarding(times, edge, outcome):
    if not times:
        return outcome(edge)
    edges = Counter(edge + (own - 3) * (own + edge > theirs) for own, theirs in product(range(1, 7), repeat=2))
    later = {each: after_bombarding(times - 1, each, outcome) for each in edges}
    return mixed(later[each] for each in edges.elements())


@pytest.fixture(scope="module")
def book():
    return open_files({"rules.md": RULES})


@pytest.mark.parametrize(
    ("hero", "lucky", "walled", "bombardments"),
    [*((*each, 0) for each in product((False, True), repeat=3)), (False, True, True, 1), (False, False, False, 2)],
)
def test_the_result_of_a_storming(book, hero, lucky, walled, bombardments):
    given = ["host storms keep", "the might of host is 2", "the might of keep is 1"]
    given += ["host is a Hero"] * hero + ["host is Lucky"] * lucky + ["keep is Walled"] * walled
    given += ["then host bombards keep"] * bombardments
    found = {each.outcome: Fraction(each.chance) for each in odds(book, "the result of host", given).chances}
    assert found == after_bombarding(bombardments, 1, lambda edge: results(hero, lucky, walled, edge))


def test_a_number_that_is_rolled_for_each_die_is_not_missed_after_an_event():
    more = "number: the toll of a Unit\nrule toll: the toll of a Unit is 2 rolls of the surge of the Unit\nevent:"
    book = open_files({"rules.md": RULES.replace("event:", more)})
    given = ["the might of host is 2", "the might of keep is 1", "then host bombards keep"]
    assert odds(book, "the toll of host", given).value == "16/3"


def test_dice_that_explode_without_end_get_advice():
    with pytest.raises(InputError, match="exact odds need a last die"):
        open_files({"rules.md": RULES.replace("a natural 3 adds D3 to", "3s explode for")})


def test_dice_given_as_a_fact_get_advice(book):
    with pytest.raises(InputError, match="put the dice in a profile"):
        odds(book, "the might of host", ["the might of host is D6"])
