"""Chances and averages as a player reads them: exact where that is short, with a rounded figure beside."""

import re
from collections.abc import Sequence
from fractions import Fraction

from rulewright.ontology.language.english import is_plural, listed
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rulings.results import Chance, Verdict
from rulewright.queries.wording.statements import spoken

TOO_MANY_TO_LIST = (
    'The dice can fall in too many ways to list the outcomes here. Try "the chance that" or "the average of".'
)
_LONGEST_FRACTION = 11
_LONGEST_LIST = 12
_RARE = Fraction(1, 200)


def percent(chance: Fraction) -> str:
    """Only a certainty reads as 0% or 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    return "over 99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def chance_words(chance: Fraction) -> str:
    """`5/12 (41.7%)`."""
    rounded = percent(chance)
    if len(str(chance)) <= _LONGEST_FRACTION:
        return f"{chance} ({rounded})"
    return f"about {rounded}" if rounded[0].isdigit() else rounded


def average_words(average: Fraction) -> str:
    """`10/3 (about 3.33)`."""
    if average.denominator == 1:
        return str(average)
    if abs(average) < Fraction(1, 1000):
        return f"{average}" if len(str(average)) <= _LONGEST_FRACTION else "nearly 0"
    places = 2 + (abs(average) < Fraction(1, 10)) + (abs(average) < Fraction(1, 100))
    rounded = f"{'' if round(average, places) == average else 'about '}{float(average):.{places}f}".removesuffix("0")
    return f"{average} ({rounded})" if len(str(average)) <= _LONGEST_FRACTION else rounded


def measure_text(vocabulary: Vocabulary, question: Question) -> str:
    lead = {"chance": "the chance that ", "average": "the average of ", None: ""}[question.measure]
    return lead + asked_text(vocabulary, question)


def asked_text(vocabulary: Vocabulary, question: Question) -> str:
    parts = question.worded or (question.asked,)
    return " ".join(each if isinstance(each, str) else spoken(vocabulary, each) for each in parts)


def measure_headline(asked: str, question: Question, verdict: Verdict, value: Fraction | None, lacking: bool) -> str:
    if value is not None:
        return f"T{asked[1:]} is {(chance_words if question.measure == 'chance' else average_words)(value)}."
    if verdict == "conflict":
        return f"The rules conflict on {asked}, so it has no value."
    if lacking:
        return f"It depends: {asked} hangs on a number that is not given."
    return f"The rules give no value for {asked}: for some way that the dice fall, they give no number."


def chance_headline(asked: str, chances: Sequence[Chance], statement: bool) -> str:
    """For a question that hangs on rolls alone."""
    of = {each.outcome: Fraction(each.chance) for each in chances}
    if "conflict" in of:
        point, chance = f"{'whether ' * statement}{asked}", chance_words(of["conflict"])
        return f"It depends on the dice: with a chance of {chance}, the rules conflict on {point}."
    if statement:
        if len(of) == 1:
            return f"However the dice fall, the answer to whether {asked} is {chances[0].outcome}."
        return f"It depends on the dice: the chance that {asked} is {chance_words(of.get('yes', Fraction()))}."
    values = [each for each in of if each != "silent"]
    verb, lacks = ("are", "have no value") if is_plural(asked) else ("is", "has no value")
    if len(of) == 1:
        return f"However the dice fall, {asked} {f'{verb} {values[0]}' if values else lacks}."
    span = values[0] if len(values) == 1 else f"{values[0]} {'or' if len(values) == 2 else 'to'} {values[-1]}"
    if len(values) > 2 and not re.match(r"-?\d", values[0]):
        span = listed(values, "or")
    return f"It depends on the dice: {asked} {verb} {span}{f', or {lacks}' * ('silent' in of)}."


def chance_lines(chances: Sequence[Chance]) -> list[str]:
    """One for each outcome. In a long list, the rare ones at either end are joined. A plain yes or no has none."""
    if len(chances) < 2 or {each.outcome for each in chances} == {"yes", "no"}:
        return []
    rows = [(each.outcome, Fraction(each.chance)) for each in chances]
    verdicts = [each for each in rows if each[0] in ("conflict", "silent")]
    values = [each for each in rows if each not in verdicts]
    common = [n for n, (_, chance) in enumerate(values) if chance >= _RARE]
    if len(values) > _LONGEST_LIST and common:
        low, high = values[: common[0]], values[common[-1] + 1 :]
        if len(high) > 1:
            values[-len(high) :] = [(f"{high[0][0]} to {high[-1][0]}", sum((each for _, each in high), Fraction()))]
        if len(low) > 1:
            values[: len(low)] = [(f"{low[0][0]} to {low[-1][0]}", sum((each for _, each in low), Fraction()))]
    return [f"{outcome}: {chance_words(chance)}" for outcome, chance in (*values, *verdicts)]
