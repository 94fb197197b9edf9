"""The editions that a player is likely to have, to choose among."""

import datetime
from dataclasses import dataclass

from rulewright.queries.citations import Citation, cite
from rulewright.queries.opening import OpenBook


@dataclass(frozen=True)
class Printing:
    """`errata` is as for `in_edition`; `entries` are the ids that it stands for."""

    name: str
    errata: str
    entries: frozenset[str]


def printings(book: OpenBook) -> list[Printing]:
    """The first printing, then the book as it stood after each sheet. The last has all the errata."""
    sheets = [sheet for sheet in book.book.sheets if sheet.entries and not sheet.house]
    sheets.sort(key=lambda sheet: sheet.date or datetime.date.max)
    found = [Printing("First printing", "none", frozenset())]
    for count, sheet in enumerate(sheets, 1):
        entries = found[-1].entries | {entry.id for entry in sheet.entries}
        if count == len(sheets):
            found.append(Printing("All errata", "all", entries))
        else:
            name = f"Up to {sheet.title}" + (f" ({sheet.date})" if sheet.date else "")
            found.append(Printing(name, ",".join(each.id for each in sheets[:count]), entries))
    return found


def entry_choices(book: OpenBook) -> list[Citation]:
    """Every entry that an edition may have or lack. House rules are always in force, so they are not among them."""
    return [cite(book.rulebook, entry.id) for sheet in book.book.sheets if not sheet.house for entry in sheet.entries]
