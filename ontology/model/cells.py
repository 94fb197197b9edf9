"""The text of a table's cells and headings, without their emphasis and footnote marks."""

import re

from rulewright.ontology.model.ast import Notation
from rulewright.ontology.model.printed_numbers import UNIT, UNITS
from rulewright.ontology.model.tokens import plain

_MARKS = re.compile(r"<sup>[^<]*</sup>|\\?\[\^[^\[\]]*\]|\^[^\s^]*\^|[†‡§¶⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵃᵇᶜᵈ]|\\\*")
_UNIT_OF_HEADING = re.compile(rf"(?:\( ?(?:in )?({UNIT}) ?\)|\bin ({UNIT}))$", re.IGNORECASE)
DICE = re.compile(r"(\d*)[dD](\d+)(?: ?([-+]) ?(\d+))?")


def bare(cell: str) -> str:
    """A times sign has become an `x` by then, and a line break a space."""
    text = plain(re.sub(r"(?i)<br ?/?>", " ", cell).replace("×", "x"))
    return " ".join(_MARKS.sub("", text).split()).strip(" *_`")


def is_blank(cell: str) -> bool:
    """Whether a cell says that there is nothing."""
    return bare(cell).strip("-").casefold() in ("", "n/a", "none")


def unit_of(heading: str) -> Notation:
    """The unit of a column's bare numbers: `Range (cm)`."""
    match = _UNIT_OF_HEADING.search(bare(heading))
    return UNITS[(match[1] or match[2]).casefold()] if match else ""


def short_heading(heading: str) -> str:
    """What a column can be called: its heading without a unit or a remark in brackets."""
    text = bare(heading)
    return re.sub(r" ?\([^()]*\)$", "", _UNIT_OF_HEADING.sub("", text)).strip() or text
