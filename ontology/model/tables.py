"""Reading a table's cells, for one look-up, as a list of cases."""

import re
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.errors import did_you_mean
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.cells import DICE, bare, is_blank, unit_of
from rulewright.ontology.model.dice import DIGIT_DICE
from rulewright.ontology.model.printed_numbers import LENGTHS, UNIT, converted, read_printed
from rulewright.ontology.model.tokens import NUMERAL, key_of
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.values import immutable

_NUMBER = rf"([-+]? ?{NUMERAL}(?: ?: ?{NUMERAL}|(?:/\d+)?(?: ?(?:{UNIT}|%))?))"
_FROM = r"(over|more than|above|>=?|≥|at least|from)"
_UP_TO = r"(under|less than|below|<=?|≤|at most|up to)"
_OPEN = ("over", "more than", "above", ">", "under", "less than", "below", "<")


class BadTable(Exception):
    """The table's cells do not suit the look-up."""


@immutable
class Span:
    """A range of numbers, or of the ranks of levels. An end that is None is unbounded."""

    low: Fraction | None
    high: Fraction | None
    open_low: bool = False
    open_high: bool = False
    odds: bool = False

    def __contains__(self, value: Fraction | int) -> bool:
        above = self.low is None or value > self.low or (value == self.low and not self.open_low)
        return above and (self.high is None or value < self.high or (value == self.high and not self.open_high))


@immutable
class Case:
    """One cell, and for each key of `keys_of(lookup)` the spans or kinds of which it must meet one.

    A level's `value` is its rank; an empty cell's is None. With `dice`, their number and sides, it is added to them.
    """

    tests: tuple[tuple[Span | str, ...], ...]
    value: Fraction | None
    row: str
    dice: tuple[int, ...] = ()

    @property
    def rolled(self) -> str:
        """`2D6+1`; nothing, if the cell is no roll."""
        if not self.dice or self.value is None:
            return ""
        return f"{self.dice[0] if self.dice[0] != 1 else ''}D{self.dice[1]}" + f"{int(self.value):+}" * bool(self.value)


def keys_of(lookup: s.Lookup) -> tuple[str | s.Expression, ...]:
    """The row's keys, then the column's if it has one."""
    if lookup.under is not None:
        return (*lookup.keys, lookup.under)
    return lookup.keys if isinstance(lookup.column, str) else (*lookup.keys, lookup.column)


def cases(vocabulary: Vocabulary, lookup: s.Lookup) -> list[Case]:
    """Lengths are in the book's own unit."""
    table = vocabulary.tables[lookup.table]
    found = []
    columns = _columns(table, lookup)
    numeric = _are_numbers([row[column] for row in table.rows for column in columns])
    for column in columns:
        for row in table.rows:
            cells = [*row[: len(lookup.keys)], *[table.headings[column]] * (len(keys_of(lookup)) - len(lookup.keys))]
            if not any(row):
                continue
            units = [*map(unit_of, table.headings[: len(lookup.keys)]), ""]
            try:
                tests = tuple(_tests(vocabulary, *each) for each in zip(cells, keys_of(lookup), units, strict=False))
                value = _value(vocabulary, row[column], lookup.scale, unit_of(table.headings[column]), numeric)
                found.append(Case(tests, value, ", ".join(cells), () if lookup.scale else dice_in(row[column])[:2]))
            except BadTable as problem:
                raise BadTable(f"in {table.name}, {problem}") from None
    return _with_odds_rounded_down(found)


def _with_odds_rounded_down(found: list[Case]) -> list[Case]:
    """Odds of `2:1` reach up to the next that the table prints. The highest reach up to the next whole number."""
    starts: dict[int, set[Fraction]] = {}
    for case in found:
        for key, tests in enumerate(case.tests):
            starts.setdefault(key, set()).update(each.low for each in tests if isinstance(each, Span) and each.low)

    def widened(key: int, test: Span | str) -> Span | str:
        if isinstance(test, str) or not test.odds or test.high is None or test.open_high:
            return test
        above = (each for each in starts[key] if test.high is not None and each > test.high)
        open_at = any(
            isinstance(each, Span) and each.open_low and each.low == test.high
            for one in found
            for each in one.tests[key]
        )
        return test if open_at else replace(test, high=min(above, default=Fraction(test.high // 1 + 1)), open_high=True)

    return [
        replace(case, tests=tuple(tuple(widened(key, each) for each in tests) for key, tests in enumerate(case.tests)))
        for case in found
    ]


def word_scale(table: str) -> str:
    """The name of the scale whose levels are a table's cells, for words that are levels of no other."""
    return f"words of {table}"


def scales_for(vocabulary: Vocabulary, lookup: s.Lookup) -> list[str]:
    """The scales whose levels could fill the cells that a look-up reads; none if they are numbers."""
    table, words = vocabulary.tables[lookup.table], word_scale(lookup.table)
    columns = [n for n, heading in enumerate(table.headings) if heading == lookup.column]
    read = {bare(row[n]) for row in table.rows for n in columns or range(len(lookup.keys), len(row))} - {"", "-"}
    cells = {cell for cell in read if not is_blank(cell)}
    if all(map(number_in, cells)) and (cells or not read):
        return []
    wanted = set(map(key_of, cells or read))
    shared = {scale: wanted & set(map(key_of, levels)) for scale, levels in vocabulary.scales.items() if scale != words}
    if found := [scale for scale, levels in shared.items() if levels == wanted]:
        return found
    # Cells that are mostly a declared scale's levels have a slip among them.
    slip = any(2 * len(levels) >= len(wanted) for levels in shared.values())
    return [words] if words in vocabulary.scales and not slip and not _are_numbers(cells) else []


def levels_in(vocabulary: Vocabulary, scale: str, cells: tuple[str, ...]) -> list[s.Level]:
    """The levels of a scale that the cells name, alone or in a list."""
    written = {key_of(bare(text)) for cell in cells for text in (cell, *cell.split(","))}
    return [s.Level(scale, level) for level in vocabulary.scales[scale] if key_of(level) in written]


def _columns(table: a.Table, lookup: s.Lookup) -> list[int]:
    columns = list(range(len(lookup.keys), len(table.headings)))
    if isinstance(lookup.column, str) and lookup.under is None:
        columns = [n for n in columns if key_of(table.headings[n]) == key_of(lookup.column)]
    if not columns:
        named = f' "{lookup.column}"' if isinstance(lookup.column, str) else ""
        raise BadTable(f"{table.name} has no column{named} after the {len(lookup.keys)} that hold its keys")
    return columns


def number_in(cell: str) -> s.Constant | None:
    """A multiplier may have its `x`."""
    return read_printed(re.sub(r"^[xX] ?", "", bare(cell)))


def dice_in(cell: str) -> tuple[int, ...]:
    """How many dice, their sides, and what is added to them; nothing, if the cell is no roll."""
    match = DICE.fullmatch(bare(cell)) if len(cell) < 30 else None
    return (
        (int(match[1] or 1), int(match[2]), int((match[3] or "") + (match[4] or "0")))
        if match and int(match[2])
        else ()
    )


def leading_number(cell: str) -> s.Constant | None:
    """A target may have words after it: `4+ cover save`."""
    target = re.fullmatch(r"(\d+\+),? \D+", bare(cell))
    return number_in(target[1] if target and not re.search(r"\bor\b", target[0]) else cell)


def _are_numbers(cells: Collection[str]) -> bool:
    """Numbers may have words among them, but dice may not: beside `AE` and `EX`, `D2` is a result."""
    if any(map(dice_in, cells)):
        return all(leading_number(cell) or dice_in(cell) or is_blank(cell) for cell in cells)
    return any(map(leading_number, cells))


def _value(
    vocabulary: Vocabulary, cell: str, scale: str | None, unit: s.Notation, among_numbers: bool
) -> Fraction | None:
    """Among numbers, a word such as `Impassable` gives none. Of dice, it is what is added to them."""
    if is_blank(cell) and not (scale and key_of(bare(cell)) in map(key_of, vocabulary.scales[scale])):
        return None
    if scale:
        return _rank(vocabulary, bare(cell), scale)
    if number := leading_number(cell):
        return converted(number.value, number.notation or unit, vocabulary.length_unit)
    if among_numbers and dice_in(cell):
        if dice_in(cell)[1] in DIGIT_DICE:
            raise BadTable(f'the cell "{cell}" has a die for each digit, which only a rule can roll')
        return Fraction(dice_in(cell)[2])
    if among_numbers and re.fullmatch(r"[A-Z][^\W\d]\D*", bare(cell)):
        return None
    raise BadTable(f'the cell "{cell}" is not a number, or a level of the same scale as the rest of its column')


def _rank(vocabulary: Vocabulary, text: str, scale: str) -> Fraction:
    levels = vocabulary.scales[scale]
    for index, level in enumerate(levels):
        if key_of(level) == key_of(text):
            return Fraction(len(levels) - 1 - index)
    raise BadTable(f'"{text}" is not a level of {scale}. {did_you_mean(text, levels)}'.strip())


def _tests(vocabulary: Vocabulary, cell: str, key: str | s.Expression, unit: s.Notation) -> tuple[Span | str, ...]:
    if bare(cell) == "-":
        return ()
    if re.search(r"\d,\d", cell):
        raise BadTable(f'the comma in "{cell}" has two readings: write 1000 or 2.5, or put a space after it in a list')
    texts = [bare(text) for text in cell.split(",")]
    if isinstance(key, str):
        return tuple(_kind(vocabulary, text) for text in texts)
    if scale := vocabulary.scale_of(key):
        return tuple(Span(rank, rank) for rank in (_rank(vocabulary, text, scale) for text in texts))
    return tuple(_span(text.casefold(), unit, vocabulary.length_unit) for text in texts)


def _kind(vocabulary: Vocabulary, text: str) -> str:
    names = {kind: kind for kind in vocabulary.kinds} | {
        each.alias: each.term for each in vocabulary.aliases if each.sort == "kind"
    }
    for wanted in (text, text.removesuffix("s"), text.removesuffix("es")):
        for spelling, kind in names.items():
            if key_of(spelling) == key_of(wanted):
                return kind
    raise BadTable(f'"{text}" is not a declared kind. {did_you_mean(text, names)}'.strip())


def _span(text: str, unit: s.Notation, book_unit: s.Notation) -> Span:
    """`unit` is the column's. In `0-15cm`, both ends have the unit that one of them is printed with."""

    def span(low: str | None, high: str | None, open_low: bool = False, open_high: bool = False) -> Span:
        ends = [None if each is None else number_in(each) for each in (low, high)]
        if wrong := [each for each, end in zip((low, high), ends, strict=True) if each is not None and end is None]:
            raise BadTable(f'"{wrong[0]}" is not a number')
        notations = [each.notation for each in ends if each]
        shared = next((each for each in notations if each in LENGTHS), unit)
        values = [converted(each.value, each.notation or shared, book_unit) if each else None for each in ends]
        return Span(values[0], values[1], open_low, open_high, ":" in notations)

    if match := re.fullmatch(rf"{_NUMBER} ?(\+|or (?:more|higher|greater|over|above)|and (?:over|above|up))", text):
        return span(match[1], None)
    if number_in(text):
        return span(text, text)
    if match := re.fullmatch(rf"{_NUMBER} ?(?:-|to) ?{_NUMBER}", text):
        return span(match[1], match[2])
    if match := re.fullmatch(rf"{_NUMBER} ?(?:or (?:less|fewer|lower|under|below)|and (?:under|below))", text):
        return span(None, match[1])
    if match := re.fullmatch(rf"({NUMERAL})\+ ?({UNIT}|%)", text):
        return span(match[1] + match[2], None)
    if text and (match := re.fullmatch(rf"(?:{_FROM} ?{_NUMBER})?(?: and)? ?(?:{_UP_TO} ?{_NUMBER})?", text)):
        return span(match[2], match[4], match[1] in _OPEN, match[3] in _OPEN)
    raise BadTable(f'"{text}" is not a number or a range such as 1-5, 6+ or "under 14"')
