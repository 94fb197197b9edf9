"""Reading a table's cells, for one look-up, as a list of cases."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rulewright.ontology import limits
from rulewright.ontology.errors import did_you_mean
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import NUMERAL, key_of, numeral, plain
from rulewright.ontology.model.vocabulary import Vocabulary

_NUMBER = rf'([-+]? ?{NUMERAL}(?:/\d+)?)"?'
_FROM = r"(over|more than|above|>=?|≥|at least|from)"
_UP_TO = r"(under|less than|below|<=?|≤|at most|up to)"
_OPEN = ("over", "more than", "above", ">", "under", "less than", "below", "<")


class BadTable(Exception):
    """The table's cells do not suit the look-up."""


@dataclass(frozen=True)
class Span:
    """A range of numbers, or of the ranks of levels. An end that is None is unbounded."""

    low: Fraction | None
    high: Fraction | None
    open_low: bool = False
    open_high: bool = False

    def __contains__(self, value: Fraction | int) -> bool:
        above = self.low is None or value > self.low or (value == self.low and not self.open_low)
        return above and (self.high is None or value < self.high or (value == self.high and not self.open_high))


@dataclass(frozen=True)
class Case:
    """One cell, and for each key of `keys_of(lookup)` the spans or kinds of which it must meet one.

    A level's `value` is its rank; an empty cell's is None.
    """

    tests: tuple[tuple[Span | str, ...], ...]
    value: Fraction | None
    row: str


def keys_of(lookup: s.Lookup) -> tuple[str | s.Expression, ...]:
    """The row's keys, then the column's if it has one."""
    return lookup.keys if isinstance(lookup.column, str) else (*lookup.keys, lookup.column)


def cases(vocabulary: Vocabulary, lookup: s.Lookup) -> list[Case]:
    table = vocabulary.tables[lookup.table]
    found = []
    for column in _columns(table, lookup):
        for row in table.rows:
            cells = [*row[: len(lookup.keys)], *([] if isinstance(lookup.column, str) else [table.headings[column]])]
            try:
                tests = tuple(_tests(vocabulary, cell, key) for cell, key in zip(cells, keys_of(lookup), strict=True))
                found.append(Case(tests, _value(vocabulary, row[column], lookup.scale), ", ".join(cells)))
            except BadTable as problem:
                raise BadTable(f"in {table.name}, {problem}") from None
    return found


def scales_for(vocabulary: Vocabulary, lookup: s.Lookup) -> list[str]:
    """The scales whose levels could fill the cells that a look-up reads; none if they are numbers."""
    table = vocabulary.tables[lookup.table]
    columns = [n for n, heading in enumerate(table.headings) if heading == lookup.column]
    cells = {_bare(row[n]) for row in table.rows for n in columns or range(len(lookup.keys), len(row))} - {"", "-"}
    if all(_number(cell) is not None for cell in cells):
        return []
    return [scale for scale, levels in vocabulary.scales.items() if set(map(key_of, cells)) <= set(map(key_of, levels))]


def levels_in(vocabulary: Vocabulary, scale: str, cells: tuple[str, ...]) -> list[s.Level]:
    """The levels of a scale that the cells name, alone or in a list."""
    written = {key_of(_bare(text)) for cell in cells for text in (cell, *cell.split(","))}
    return [s.Level(scale, level) for level in vocabulary.scales[scale] if key_of(level) in written]


def _columns(table: a.Table, lookup: s.Lookup) -> list[int]:
    columns = list(range(len(lookup.keys), len(table.headings)))
    if isinstance(lookup.column, str):
        columns = [n for n in columns if key_of(table.headings[n]) == key_of(lookup.column)]
    if not columns:
        named = f' "{lookup.column}"' if isinstance(lookup.column, str) else ""
        raise BadTable(f"{table.name} has no column{named} after the {len(lookup.keys)} that hold its keys")
    return columns


def _bare(cell: str) -> str:
    """A cell without emphasis. A times sign has become an `x` by then."""
    return plain(cell.replace("×", "x")).strip(" *_`")


def _number(text: str) -> Fraction | None:
    match = re.fullmatch(rf"[xX]? ?{_NUMBER}", text) if len(text) <= limits.WRITTEN_DIGITS else None
    if not match:
        return None
    top, _, bottom = match[1].lstrip("+- ").partition("/")
    if bottom and not int(bottom):
        return None
    return numeral(top) / int(bottom or 1) * (-1 if match[1].startswith("-") else 1)


def _value(vocabulary: Vocabulary, cell: str, scale: str | None) -> Fraction | None:
    text = _bare(cell)
    if text in ("", "-"):
        return None
    value = _rank(vocabulary, text, scale) if scale else _number(text)
    if value is None:
        raise BadTable(f'the cell "{cell}" is not a number, or a level of the same scale as the rest of its column')
    return value


def _rank(vocabulary: Vocabulary, text: str, scale: str) -> Fraction:
    levels = vocabulary.scales[scale]
    for index, level in enumerate(levels):
        if key_of(level) == key_of(text):
            return Fraction(len(levels) - 1 - index)
    raise BadTable(f'"{text}" is not a level of {scale}. {did_you_mean(text, levels)}'.strip())


def _tests(vocabulary: Vocabulary, cell: str, key: str | s.Expression) -> tuple[Span | str, ...]:
    if re.search(r"\d,\d", cell):
        raise BadTable(f'the comma in "{cell}" has two readings: write 1000 or 2.5, or put a space after it in a list')
    texts = [_bare(text) for text in cell.split(",")]
    if isinstance(key, str):
        return tuple(_kind(vocabulary, text) for text in texts)
    if scale := vocabulary.scale_of(key):
        return tuple(Span(rank, rank) for rank in (_rank(vocabulary, text, scale) for text in texts))
    return tuple(_span(text.casefold()) for text in texts)


def _kind(vocabulary: Vocabulary, text: str) -> str:
    names = {kind: kind for kind in vocabulary.kinds} | {
        each.alias: each.term for each in vocabulary.aliases if each.sort == "kind"
    }
    for spelling, kind in names.items():
        if key_of(spelling) == key_of(text):
            return kind
    raise BadTable(f'"{text}" is not a declared kind. {did_you_mean(text, names)}'.strip())


def _span(text: str) -> Span:
    def exact(digits: str | None) -> Fraction | None:
        if digits is not None and _number(digits) is None:
            raise BadTable(f'"{digits}" is not a number')
        return None if digits is None else _number(digits)

    if (value := _number(text)) is not None:
        return Span(value, value)
    if match := re.fullmatch(rf"{_NUMBER} ?(?:-|to) ?{_NUMBER}", text):
        return Span(exact(match[1]), exact(match[2]))
    if match := re.fullmatch(rf"{_NUMBER} ?(\+|or more|or less|or fewer)", text):
        return Span(exact(match[1]), None) if match[2] in ("+", "or more") else Span(None, exact(match[1]))
    if text and (match := re.fullmatch(rf"(?:{_FROM} ?{_NUMBER})?(?: and)? ?(?:{_UP_TO} ?{_NUMBER})?", text)):
        return Span(exact(match[2]), exact(match[4]), match[1] in _OPEN, match[3] in _OPEN)
    raise BadTable(f'"{text}" is not a number or a range such as 1-5, 6+ or "under 14"')
