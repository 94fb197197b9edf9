"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright.queries import OpenBook, open_book
from rulewright.queries.loading.inputs import Line, situation_file
from rulewright.ui.console.terminal import say

Book = Annotated[
    str, typer.Argument(metavar="BOOK", help="A bundled book's name, a Markdown file or folder, or an OWL file.")
]
Errata = Annotated[
    str, typer.Option("--errata", metavar="all|none|ID,ID", help="The entries in force, by id or by sheet.")
]
AsOf = Annotated[str | None, typer.Option("--as-of", metavar="DATE", help="Only errata dated up to this day.")]
With = Annotated[list[Path] | None, typer.Option("--with", metavar="FILE", help="A sheet of house rules. Repeatable.")]
Without = Annotated[
    list[str] | None,
    typer.Option("--without", metavar="ID", help="Leave a clause out, such as an assumed one. Repeatable."),
]
Given = Annotated[
    list[str] | None, typer.Option("--given", metavar="STATEMENT", help="A line of the situation. Repeatable.")
]
Situation = Annotated[
    str | None,
    typer.Option("--situation", metavar="FILE", help="A file of such lines, read before them; - is standard input."),
]
Rosters = Annotated[
    list[Path] | None, typer.Option("--roster", metavar="FILE", help="An army list to put on the table. Repeatable.")
]
Lenient = Annotated[
    bool, typer.Option("--lenient", help="Open a book that has mistakes, without the logic that has them.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def opened(
    book: str, errata: str, as_of: str | None, house: list[Path] | None, without: list[str] | None, lenient: bool
) -> OpenBook:
    """Any mistakes go to standard error, with what is left out for them."""
    found = open_book(book, errata=errata, as_of=as_of, house=house or (), without=without or (), lenient=lenient)
    if found.left_out:
        mistakes = [str(mistake) for each in found.left_out for mistake in each.mistakes]
        say("\n".join([*mistakes, "", *(each.sentence for each in found.left_out), ""]), error=True)
    return found


def roster_lines(rosters: list[Path] | None, book: OpenBook) -> tuple[list[Line], tuple[str, ...]]:
    """The lines that set the lists up, and warnings of what was left out."""
    if not rosters:
        return [], ()
    from rulewright.queries.armies.rosters import lines_of_lists

    lines, warnings = lines_of_lists(rosters, book)
    return lines, tuple(warnings)


def situation_lines(given: list[str] | None, situation: str | None) -> list[str | Line]:
    """A file's lines come first, but facts from `--given` go before its first event."""
    lines = situation_file(situation) if situation else []
    flags = given or []

    def first_event(texts: list[str]) -> int:
        return next((n for n, text in enumerate(texts) if text.casefold().split()[:1] == ["then"]), len(texts))

    in_file, in_flags = first_event([line.text for line in lines]), first_event(flags)
    return [*lines[:in_file], *flags[:in_flags], *lines[in_file:], *flags[in_flags:]]
