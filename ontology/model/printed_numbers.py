"""Numbers as rulebooks print them: a target (`4+`), odds (`2:1`), a percentage, or a length (`15cm`, `6"`)."""

import re
from fractions import Fraction

from rulewright.ontology import limits
from rulewright.ontology.model.ast import Constant, Notation
from rulewright.ontology.model.tokens import NUMERAL, numeral

# Each unit of length, in millimetres.
LENGTHS: dict[Notation, Fraction] = {'"': Fraction(127, 5), "cm": Fraction(10), "mm": Fraction(1)}
_SPELLINGS: dict[Notation, str] = {
    '"': "\" '' in ins inch inches",
    "cm": "cm cms centimetre centimetres centimeter centimeters",
    "mm": "mm millimetre millimetres millimeter millimeters",
}
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
_PRINTED = re.compile(rf"([-+]?) ?({NUMERAL})(?: ?: ?({NUMERAL})|(?:/(\d+))?(?: ?({UNIT}|%)|(\+))?)", re.IGNORECASE)


def read_printed(text: str) -> Constant | None:
    """The number that the whole of a text is, if it is one."""
    match = _PRINTED.fullmatch(text) if len(text) <= limits.WRITTEN_DIGITS else None
    if not match:
        return None
    sign, top, against, bottom, unit, plus = match.groups()
    divisor = numeral(against or bottom or "1")
    notation: Notation = (
        ":" if against else "+" if plus else "%" if unit == "%" else UNITS.get((unit or "").casefold(), "")
    )
    return Constant(numeral(top) / divisor * (-1 if sign == "-" else 1), notation) if divisor else None


def printed(constant: Constant) -> str:
    """A value that its notation cannot show, such as a target of a half, is shown plainly."""
    value, notation = constant.value, constant.notation
    if notation in LENGTHS or notation == "%":
        hundredths = value * 100
        if value.denominator == 1 or hundredths.denominator != 1:
            return f"{value}{notation}"
        whole, part = divmod(abs(hundredths.numerator), 100)
        return f"{'-' * (value < 0)}{whole}.{f'{part:02}'.rstrip('0')}{notation}"
    if notation == ":" and value > 0:
        return f"{value.numerator}:{value.denominator}"
    return f"{value}+" if notation == "+" and value.denominator == 1 and value >= 0 else str(value)


def converted(value: Fraction, source: Notation, target: Notation) -> Fraction:
    """A length in another unit. Unless both are units of length, the value stays as it is."""
    return value * LENGTHS[source] / LENGTHS[target] if source in LENGTHS and target in LENGTHS else value


def unit_name(unit: Notation) -> str:
    return "inches" if unit == '"' else unit
