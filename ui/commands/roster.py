from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from rulewright.queries import Diagnostic, InputError, Roster, roster
from rulewright.queries.armies.unit_sheets import save_unit_sheets
from rulewright.ui.console import options
from rulewright.ui.console.terminal import fields_of, say_json, say_lines


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A .ros, .rosz, Army Forge text or JSON, or spreadsheet.")
    ],
    book: Annotated[
        str | None, typer.Option("--book", metavar="BOOK", help="Say what this book has no logic for.")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option("--sheet", metavar="FILE", help="Write each unit with its rules, as .html to print.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the sheet if it exists.")] = False,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Show the units of an army list, as they were read.

    Example: rulewright roster army.rosz --book grimdark
    """
    opened = options.opened(book, errata, as_of, house, without, lenient) if book else None
    if sheet and not opened:
        raise InputError(Diagnostic("no-book", "a sheet of rules needs its book", hint="name one with --book"))
    army = roster(file, opened)
    if sheet and opened:
        save_unit_sheets(army, opened, sheet, overwrite=force)
    if as_json:
        say_json(fields_of(army) | {"left_out": opened.left_out if opened else ()})
        return
    closing = [f"Note: {note}." for note in army.notes]
    if opened:
        has = f"no logic for: {', '.join(army.unknown)}" if army.unknown else "logic for all of it"
        closing.append(f"{opened.title} has {has}.")
    say_lines([*_lines(army), *closing, *[f"Wrote {sheet}."] * bool(sheet)])


def _lines(army: Roster) -> Iterator[str]:
    def profile(numbers: dict[str, str], keywords: tuple[str, ...]) -> str:
        words = ", ".join([*(f"{name} {value}" for name, value in numbers.items()), *keywords])
        return words and f": {words}"

    yield f"{army.title or 'Army list'}: {len(army.units)} unit{'s' * (len(army.units) != 1)}"
    for unit in army.units:
        yield f"  {unit.name}, {unit.models} model{'s' * (unit.models != 1)}{profile(unit.numbers, unit.keywords)}"
        yield from (f"    {each.count} x {each.name}{profile(each.numbers, each.keywords)}" for each in unit.weapons)
