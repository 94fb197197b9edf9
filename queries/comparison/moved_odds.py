"""The question that shows how the odds on a point differ between two editions."""

from fractions import Fraction

from rulewright.ontology.errors import InputError
from rulewright.queries.dice.chain import odds
from rulewright.queries.loading.pipeline import OpenBook


def question_of_odds(before: OpenBook, after: OpenBook, lines: tuple[str, ...], point: str, is_sum: bool) -> str | None:
    """The chance of a statement; of a sum, its average or, if that stays, the chance of the value that moves most.

    None if no dice bear on the point, or its chances are the same.
    """
    try:
        old, new = (odds(each, point, lines) for each in (before, after))
    except InputError:
        return None
    if not (old.rolled or new.rolled) or old.chances == new.chances:
        return None
    if not is_sum:
        return f"the chance that {point}"
    if old.value != new.value:
        return f"the average of {point}"
    was, now = ({each.outcome: Fraction(each.chance) for each in side.chances} for side in (old, new))
    values = [each for each in {**was, **now} if each not in ("silent", "conflict")]
    moved = max(values, key=lambda each: abs(was.get(each, Fraction()) - now.get(each, Fraction())), default="known")
    return f"the chance that {point} is {moved}"
