"""Rolls, and rules about them, in the language's own words."""

from collections.abc import Callable
from typing import TypeAlias

from rulewright.ontology.language import english
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.dice import DIGIT_DICE

# Words a sum, beside an operator that binds so tightly.
Say: TypeAlias = Callable[[s.Expression, int], str]


def plural(faces: tuple[int, ...]) -> str:
    return english.listed([f"{face}s" for face in faces])


def dice(roll: s.Dice, say: Say, within: int) -> str:
    pool, operand = _pool(roll.count, roll, say), roll.operand
    if operand is None:
        return f"({pool})" if within and " rolls of " in pool else pool
    if roll.reading == "pairs":
        text = f"the pairs won by {pool} against {_pool(operand, roll, say)}"
    elif roll.reading in ("highest", "lowest"):
        kept = "" if isinstance(operand, s.Constant) and operand.value == 1 else f"{_count(operand, say)} "
        text = f"the {roll.reading} {kept}of {pool}"
    else:
        text = f"the {roll.reading} of {pool} needing {say(operand, 0)}{' or less' * roll.under}"
    return f"({text})" if within else text


def dice_rule(rule: s.DiceRule, say: Say) -> str:
    number, no = say(rule.number, 0), "" if rule.positive else "not "
    natural = f"a natural {english.listed([str(face) for face in rule.faces], 'or')}" if rule.faces else ""
    match rule.effect:
        case "succeed" | "fail":
            verb = f"always {rule.effect}s" if rule.positive else f"does not always {rule.effect}"
            return f"{natural} {verb} for {number}"
        case "add":
            amount = say(rule.amount, 1) if rule.amount else "more" if rule.positive else "nothing"
            return f"{natural} adds {amount} to {number}"
        case "cancel":
            amount = say(rule.amount, 1) if rule.amount else "something" if rule.positive else "nothing"
            return f"{amount} cancels {number}"
        case "win ties":
            return f"ties are {no}won for {number}"
        case "carry over":
            return f"excess is {no}carried over for {number}"
        case "re-roll":
            dice = f"{plural(rule.faces)} are {no}" if rule.faces else f"{'some' if rule.positive else 'no'} dice are "
            return f"{dice}re-rolled for {number}"
        case "re-roll others":
            return f"all but {plural(rule.faces)} are {no}re-rolled for {number}"
        case "re-roll failures" | "re-roll successes":
            return f"{rule.effect.split()[1]} are {no}re-rolled for {number}"


def _pool(count: s.Expression, roll: s.Dice, say: Say) -> str:
    many = _count(count, say)
    sides = next((sides for sides, digits in DIGIT_DICE.items() if roll.each == digits), roll.sides)
    if roll.each and not sides:
        return f"{many} rolls of ({say(roll.each, 0)})"
    return f"{'' if many == '1' else many}{' ' * many.endswith(')')}D{sides}"


def _count(count: s.Expression, say: Say) -> str:
    text = say(count, 0)
    return text if text.isdecimal() else f"({text})"
