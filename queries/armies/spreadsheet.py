"""A spreadsheet with a row for each unit, under a row of headings."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from rulewright.ontology.errors import Place, refuse
from rulewright.queries.armies.model import (
    NOTHING,
    ROSTER_UNITS,
    VALUE,
    Roster,
    RosterUnit,
    items_of,
    unique,
    without_commas,
)
from rulewright.queries.armies.typed_weapons import weapons_in

_NAMES = ("name", "unit name", "unit", "units")
_MODELS = ("models", "size", "figures")
_COPIES = ("quantity", "qty", "copies")
_KEYWORDS = ("keywords", "special", "specials", "special rules", "rules", "abilities", "traits")
_WEAPONS = ("weapons", "weapon")
_MOST_SHEETS, _MOST_ROWS, _MOST_COLUMNS = 5, 10 * ROSTER_UNITS, 200


def read_csv(text: str, name: str) -> Roster:
    """Its separator is whichever gives a row of headings that names the units' column, and then the most rows."""
    text = text.partition("\n")[2] if text[:4].casefold() == "sep=" else text
    try:
        readings = [list(csv.reader(io.StringIO(text, newline=""), delimiter=each)) for each in ",;\t|"]
    except csv.Error as error:
        raise refuse("bad-roster", f"this spreadsheet is damaged: {error}", Place(name)) from None
    rows = max(readings, key=_likeliness)
    # A spreadsheet that writes decimal commas parts its cells with something else.
    return _roster(rows, name, commas_part_cells=rows is readings[0])


def _likeliness(rows: Sequence[Sequence[str]]) -> tuple[bool, int, int]:
    """The wrong separator can part a row of keywords into more cells than the right one does the headings."""
    if (at := _headings_at(rows)) is None:
        return False, 0, 0
    return _names_units(rows[at]), sum(_width(row) > 1 for row in rows[at:]), _width(rows[at])


def _names_units(row: Sequence[str]) -> bool:
    return any(cell.strip().casefold() in _NAMES for cell in row)


def read_workbook(data: bytes, name: str) -> Roster:
    """Its first sheet that has a row of headings, since a cover or an empty sheet may come before the list."""
    import openpyxl

    try:
        rows: list[list[str]] = []
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[:_MOST_SHEETS]:
            cells = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _MOST_ROWS)
            rows = [["" if cell is None else str(cell) for cell in row] for row in cells]
            if _headings_at(rows) is not None:
                break
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise refuse("bad-roster", "this workbook is damaged", Place(name), "save it again, or as CSV") from None
    roster = _roster(rows, name)
    if (sheet.max_row or 0) > _MOST_ROWS or (sheet.max_column or 0) > _MOST_COLUMNS:
        note = f"only the sheet's first {_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns were read"
        return replace(roster, notes=(*roster.notes, note))
    return roster


def _width(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _headings_at(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row that names the units' column; failing that, the first of the widest that has no number."""
    wordy = [
        n
        for n, row in enumerate(rows[:50])
        if _width(row) > 1 and not any(VALUE.fullmatch(cell.strip()) for cell in row)
    ]
    naming = [n for n in wordy if _names_units(rows[n])]
    return naming[0] if naming else max(wordy, key=lambda n: _width(rows[n]), default=None)


def _roster(rows: Sequence[Sequence[str]], file: str, *, commas_part_cells: bool = False) -> Roster:
    if (at := _headings_at(rows)) is None:
        hint = (
            "give a BattleScribe or New Recruit roster, an Army Forge export, or a spreadsheet with a row of headings"
        )
        raise refuse("bad-roster", "no army list was found in this", Place(file), hint)
    headings = [" ".join(cell.split()) for cell in rows[at]]
    folded = [each.casefold() for each in headings]
    if twice := next((each for each in headings if each and folded.count(each.casefold()) > 1), None):
        raise refuse("bad-roster", f'two columns are headed "{twice}"', Place(file, at + 1), "rename one")
    named = next((folded.index(each) for each in _NAMES if each in folded), folded.index(next(filter(None, folded))))
    units, notes = [], []
    grouped = commas_part_cells and not any(_is_decimal_comma(cell.strip()) for row in rows[at:] for cell in row)
    for number, row in enumerate(rows[at + 1 :], at + 2):
        cells, place = [" ".join(cell.split()) for cell in row], Place(file, number)
        if _width(cells[len(headings) :]):
            hint = "put a cell that holds the separator in quotes"
            raise refuse("bad-roster", "this row has more cells than there are headings", place, hint)
        name = cells[named] if named < len(cells) else ""
        if not any(cells) or [each.casefold() for each in cells] == folded:
            continue
        if not name or name.casefold() in ("total", "totals") or _width(cells) == 1:
            notes.append(f"row {number} is taken for a heading or a total, and is left out")
            continue
        own = {
            heading: cell
            for n, (heading, cell) in enumerate(zip(headings, cells, strict=False))
            if n != named and heading
        }
        if VALUE.fullmatch(name) and folded[named] not in _NAMES:
            raise refuse("bad-roster", f'"{name}" is no name for a unit', place, 'head the column of names "Unit"')
        if any(heading.casefold() in _MODELS and cell.casefold() in NOTHING for heading, cell in own.items()):
            notes.append(f"{name} has no number of models, and is taken to have one")
        filled = {
            heading: without_commas(cell, grouped=grouped)
            for heading, cell in own.items()
            if cell.casefold() not in NOTHING
        }
        units += _units(name, filled, place, notes)
    title = next((cell.strip() for row in rows[:at] for cell in row if cell.strip()), "")
    return Roster(title, tuple(units), tuple(notes))


def _is_decimal_comma(cell: str) -> bool:
    return without_commas(cell, grouped=True) == cell.replace(",", ".") != cell


def _units(name: str, cells: dict[str, str], place: Place, notes: list[str]) -> list[RosterUnit]:
    def take(headings: tuple[str, ...]) -> str:
        return ", ".join([cells.pop(each) for each in list(cells) if each.casefold() in headings])

    def whole(headings: tuple[str, ...]) -> int:
        text = take(headings) or "1"
        digits = text.replace(",", ".").removesuffix(".0").removesuffix(".00")
        if not digits.isdecimal() or len(digits) > 4:
            raise refuse("bad-roster", f'{name[:60]} has "{text[:20]}" under {headings[0]}, not a whole number', place)
        return int(digits)

    models, copies = whole(_MODELS), whole(_COPIES)
    keywords, (weapons, uncounted) = unique(items_of(take(_KEYWORDS))), weapons_in(take(_WEAPONS), place)
    if models > 1:
        notes += [f'{name} is taken to have one {each}; for one each, write "{models}x {each}"' for each in uncounted]
    return [RosterUnit(name, models, cells, keywords, weapons, name)] * copies
