"""A roll that the player has made: which words tell of it, and which of a book's events it can belong to."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.sentences import Word, plain_text

_THROWN = re.compile(
    r"(?<![^ ])(?:(?:and |, )?(?:(?:i|we) )?(?:just |only )?(?:rolled|rolls|roll|threw|throws) (?:only )?(?:an? )?"
    r"|(?:and |, )?(?:the|my) (?:die|dice|roll) (?:came up|shows?|is|was) (?:an? )?)"
    r"(\d{1,3}) (?=[.,?!] |$|(for|on|to) |(?:and|so|in|at|when) )"
)


class Thrown(NamedTuple):
    """The `rest` are the player's other words. The `purpose` are those that say what the roll was for."""

    roll: int
    rest: tuple[Word, ...]
    purpose: tuple[Word, ...]


def roll_in(words: Sequence[Word]) -> Thrown | None:
    """None unless they tell of just one."""
    text = plain_text(words)
    match list(_THROWN.finditer(text)):
        case [found]:
            start, end = (text.count(" ", 0, at) for at in found.span())
            after = words[end:] if found[2] else ()
            phrase = takewhile(lambda word: word.plain not in f.STOPS | f.COORDINATORS, after)
            purpose = tuple(each for each in phrase if each.plain not in f.CLOSED)
            return Thrown(int(found[1]), (*words[:start], *words[end:]), purpose)
    return None


def dice_at(rulebook: Rulebook, event: str) -> s.Dice | None:
    """The dice whose total its rules test, if all of them test the same."""
    rules = (each for each in rulebook.rules.values() if each.trigger and each.trigger.event == event)
    thrown = [[node for node in walk(rule.conditions) if isinstance(node, s.Dice)] for rule in rules]
    match list({each for some in thrown for each in some}):
        case [s.Dice(s.Constant(), sides, "total") as dice] if sides and all(len(some) < 2 for some in thrown):
            return dice
    return None


def with_roll(event: s.Happens, roll: int) -> s.Happens:
    """With the roll in each place that takes a number."""
    thrown = s.Constant(Fraction(roll))
    return replace(event, arguments=tuple(it if isinstance(it, str) else thrown for it in event.arguments))


def totals_of(dice: s.Dice) -> range:
    assert isinstance(dice.count, s.Constant)
    return range(int(dice.count.value), int(dice.count.value) * dice.sides + 1)
