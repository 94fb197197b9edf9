"""`roster`: what an army list holds, and what a book makes of it."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from rulewright.ontology.errors import Place
from rulewright.ontology.storage.files import read_bytes
from rulewright.queries.armies.binding import Binder, with_weapons
from rulewright.queries.armies.model import Roster
from rulewright.queries.armies.reading import read_roster
from rulewright.queries.loading.inputs import Line
from rulewright.queries.loading.pipeline import OpenBook


def roster(file: str | os.PathLike[str] | bytes, book: OpenBook | None = None) -> Roster:
    """Read an army list from a file, or from its bytes. With a `book`, `given` and `unknown` are filled in."""
    found = (
        read_roster(file, "list") if isinstance(file, bytes) else read_roster(read_bytes(Path(file)), os.fspath(file))
    )
    return found if book is None else in_book(found, book)


def in_book(army: Roster, book: OpenBook) -> Roster:
    bound = list(with_weapons(map(Binder(book).unit, army.units)))
    unknown = {word.casefold(): word for each in bound[::-1] for word in each.unknown}
    given = tuple(line for each in bound for line in each.lines)
    return replace(army, unknown=tuple(sorted(unknown.values(), key=str.casefold)), given=given)


def together(armies: Iterable[Roster], book: OpenBook) -> list[Roster]:
    """On one table. A unit whose name an earlier list has taken gets its own list's letter: `Waders B`."""
    found, taken = [], set[str]()
    for n, army in enumerate(armies):
        letter = ascii_uppercase[n % 26] * (1 + n // 26)
        units = [
            replace(each, name=f"{each.name} {letter}") if each.name.casefold() in taken else each
            for each in army.units
        ]
        taken.update(each.name.casefold() for each in units)
        found.append(in_book(replace(army, units=tuple(units)), book))
    return found


def lines_of_lists(paths: Iterable[Path], book: OpenBook) -> tuple[list[Line], list[str]]:
    """The lines that set the lists' units up, and a warning for each list of which something is left out."""
    lines, warnings, paths = [], [], list(paths)
    for path, army in zip(paths, together(map(roster, paths), book), strict=True):
        lines += [Line(text, Place(os.fspath(path))) for text in army.given]
        warnings += [f"{path}: the book has no logic for {', '.join(army.unknown)}"] if army.unknown else []
        warnings += [f"{path}: {note}" for note in army.notes]
    return lines, warnings
