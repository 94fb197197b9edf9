"""The throws to try at the end of an event's line, for a `when` rule that rolls dice of its own."""

from collections.abc import Callable, Iterator
from itertools import product

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import walk

Throw = tuple[int, ...]
_MOST_DICE, _MOST_SIDES = 6, 100


def sides_rolled(rule: Rule) -> int:
    """Of the largest die that it rolls at its event, or 0 if it rolls none."""
    dice = (each for each in walk((rule.conditions, rule.conclusions)) if isinstance(each, s.Dice))
    return min(max((each.sides for each in dice), default=0), _MOST_SIDES) if rule.trigger else 0


def nearest_throws(sides: int, fires: Callable[[Throw], bool | None]) -> tuple[Throw | None, Throw | None]:
    """One that fires the rule and one that does not, as near each other as were found.

    `fires` is None for a throw that is refused. Other rules may roll at the same event, and one die may call for the
    next, so how many there are is found by trial.
    """
    found: dict[bool, list[Throw]] = {True: [], False: []}
    for count in range(1, _MOST_DICE + 1):
        known = sum(map(len, found.values()))
        for throw in _rising(count, sides):
            if (outcome := fires(throw)) is not None:
                found[outcome].append(throw)
        if found[True] and (found[False] or known == sum(map(len, found.values()))):
            break
    pairs = product(found[True], found[False])
    nearest = min(
        pairs, key=lambda pair: sum(abs(one - other) for one, other in zip(*pair, strict=False)), default=None
    )
    return nearest or (next(iter(found[True]), None), None)


def _rising(count: int, sides: int) -> Iterator[Throw]:
    """A throw for each total, from the lowest to the highest."""
    for total in range(count, count * sides + 1):
        yield tuple((total + count - 1 - at) // count for at in range(count))
