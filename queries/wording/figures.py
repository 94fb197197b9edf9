"""Exact numbers as rulebooks print them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from rulewright.ontology.model.ast import Constant
from rulewright.ontology.model.printed_numbers import printed

_PARTS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
# Only where a value stands, since a battalion may well be called 3/2.
_VALUE = re.compile(r"(?:^|(?<= is )|(?<= are )|(?<=\bx)|(?<=(?<!\w)[-+]))[0-9]+/[1-9][0-9]*(?=\"?$|,| against )")
_UNIT = re.compile(r'(?<=\d)(?:[+"%]|[cm]m)$')
# The odds of one side against another are a ratio. Those of a hit would be a chance.
_ODDS = r"[Tt]he (?:\w+ )?odds (?:(?:of|for) [^;:]+? )?against [^;:]+?"
_ODDS_GIVEN = re.compile(rf"((?:now )?{_ODDS} (?:is|are) )([1-9][0-9]*(?:/[1-9][0-9]*)?)")


def mixed(number: Fraction) -> str:
    """`4½` for 9/2 and `44.775` for 1791/40. A simple one below 1, or one with no short form, stays a fraction."""
    whole, part = divmod(abs(number), 1)
    is_decimal = part and 1000 % part.denominator == 0 and (whole or part.denominator > 10)
    if not is_decimal and not (whole and str(part) in _PARTS):
        return str(number)
    return f"{'-' * (number < 0)}{whole}" + (_PARTS.get(str(part)) or f".{int(part * 1000):03}".rstrip("0"))


def dice_shown(faces: Sequence[int | str]) -> str:
    """What ends the line of an event whose dice are given: `(the die shows 4)`."""
    return f"(the {'dice show' if faces[1:] else 'die shows'} {', '.join(map(str, faces))})"


def without_unit(value: str) -> str:
    """`25` for `25cm`, and `4` for `4+`."""
    return _UNIT.sub("", value)


def as_odds(statement: str) -> str:
    """`the odds against x are 11:4` for `the odds against x are 11/4`. Any other statement stays as it is."""
    found = _ODDS_GIVEN.fullmatch(statement)
    return found[1] + printed(Constant(Fraction(found[2]), ":")) if found else statement


def value_of(number: str, value: str) -> str:
    """A value as it is printed after the words for its number."""
    return as_odds(f"{number} is {value}").removeprefix(f"{number} is ")


def former_value(statement: str, value: str) -> str:
    """What a number was, printed like the value that the statement gives it now."""
    found = _ODDS_GIVEN.fullmatch(statement)
    return as_printed(as_odds(found[1] + value).removeprefix(found[1]) if found else value)


def as_printed(text: str) -> str:
    """A value, a modifier's figure or a statement that ends in a value, with its fractions mixed."""
    return _VALUE.sub(lambda found: mixed(Fraction(found[0])), as_odds(text))
