"""Books about shooting, for tests of dice."""

from fractions import Fraction

from rulewright.queries import ask
from tests.writing import book

NUMBERS = "\n".join(
    f"number: the {name} of a Unit"
    for name in ("shots", "hits", "wounds", "losses", "save", "piercing", "roll", "bonus")
)


def diced(*logics, **more):
    """Clause 2 has the numbers, and each logic is clause 3, 4…"""
    return book(NUMBERS, *logics, **more)


def spread(opened, question, *given):
    """The chance of each outcome. Without facts, there is a Unit called bows."""
    [answer] = ask(opened, question, given or ["bows is a Unit"])
    return {each.outcome: Fraction(each.chance) for each in answer.chances}


def parts(whole, *shares, start=0):
    return {str(value): Fraction(share, whole) for value, share in enumerate(shares, start) if share}
