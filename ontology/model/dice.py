"""What makes a roll, or a rule about one, well formed. The parser and the graph reader both ask."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright.ontology import limits
from rulewright.ontology.model import ast as s

_WITH_FACES = ("re-roll", "re-roll others", "succeed", "fail", "add")
_D6 = s.Dice(s.Constant(Fraction(1)), 6)
_TENS, _HUNDREDS = (s.Arithmetic("*", (s.Constant(Fraction(each)), _D6)) for each in (10, 100))
DIGIT_DICE = {
    66: s.Arithmetic("+", (_TENS, _D6)),
    666: s.Arithmetic("+", (s.Arithmetic("+", (_HUNDREDS, _TENS)), _D6)),
}


def pool(count: s.Expression, sides: int) -> s.Dice:
    """`D66` and `D666` are no dice of so many sides, but a D6 for each digit."""
    return s.Dice(count, each=DIGIT_DICE[sides]) if sides in DIGIT_DICE else s.Dice(count, sides)


def faults(node: s.Dice | s.Naturals | s.DiceRule) -> Iterator[str]:
    """Each finishes a sentence that starts with whatever holds the node."""
    if isinstance(node, s.Dice):
        yield from _roll_faults(node)
        return
    if not all(1 <= face <= limits.SIDES for face in node.faces):
        yield f"names a face outside 1 to {limits.SIDES:,}"
    if isinstance(node, s.Naturals):
        fits = bool(node.faces)
    else:
        blanket = node.effect == "re-roll" and not node.positive
        fits = blanket or bool(node.faces) == (node.effect in _WITH_FACES)
        fits &= (node.amount is not None) == (node.positive and node.effect in ("add", "cancel"))
        if not node.number.things:
            yield "changes the dice of a number that belongs to no thing"
    if not fits:
        yield "speaks of dice in parts that do not fit together"


def _roll_faults(dice: s.Dice) -> Iterator[str]:
    if dice.each is None and not 1 <= dice.sides <= limits.SIDES:
        yield f"has a die of {dice.sides} sides, where a die has 1 to {limits.SIDES:,}"
    if (dice.operand is None) != (dice.reading == "total") or (dice.each and dice.sides):
        yield "has a roll whose parts do not fit together"
    if isinstance(dice.count, s.Constant):
        count = dice.count.value
        if count.denominator != 1 or not 0 <= count <= limits.DICE:
            yield f"rolls {count} dice, where a roll has a whole number of them, up to {limits.DICE}"
        elif dice.reading in ("highest", "lowest") and isinstance(kept := dice.operand, s.Constant):
            yield from [f"keeps {kept.value} of {count} dice"] * (kept.value not in range(1, int(count) + 1))
