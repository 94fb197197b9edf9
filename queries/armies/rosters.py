"""`roster`: what an army list holds, and what a book makes of it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from string import ascii_uppercase

from rulewright.ontology.errors import Place
from rulewright.ontology.storage.files import read_bytes
from rulewright.queries.armies.binding import Binder, with_weapons
from rulewright.queries.armies.model import Roster
from rulewright.queries.armies.reading import read_roster
from rulewright.queries.loading.inputs import Line, situation_in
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


def joining(book: OpenBook, given: Sequence[str], content: bytes) -> Roster:
    """A list that is to join the table of `given`."""
    return together([roster(content)], book, (each.strip('"') for each in situation_in(book, given).individuals))[0]


def together(armies: Iterable[Roster], book: OpenBook, present: Iterable[str] = ()) -> list[Roster]:
    """On one table, beside what is `present`. A unit whose name is taken gets the first free letter: `Waders B`."""
    found, taken = [], {each.casefold() for each in present}
    for army in armies:
        units = [replace(each, name=_free(each.name, taken)) for each in army.units]
        taken.update(each.name.casefold() for each in units)
        found.append(in_book(replace(army, units=tuple(units)), book))
    return found


def _free(name: str, taken: set[str]) -> str:
    letters = (ascii_uppercase[n % 26] * (1 + n // 26) for n in count(1))
    return next(each for each in chain([name], (f"{name} {x}" for x in letters)) if each.casefold() not in taken)


def lines_of_lists(paths: Iterable[Path], book: OpenBook) -> tuple[list[Line], list[str]]:
    """The lines that set the lists' units up, and a warning for each list of which something is left out."""
    lines, warnings, paths = [], [], list(paths)
    for path, army in zip(paths, together(map(roster, paths), book), strict=True):
        lines += [Line(text, Place(os.fspath(path))) for text in army.given]
        warnings += [f"{path}: the book has no logic for {', '.join(army.unknown)}"] if army.unknown else []
        warnings += [f"{path}: {note}" for note in army.notes]
    return lines, warnings
