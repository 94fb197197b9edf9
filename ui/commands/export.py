"""`rulewright export`."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright.queries import Diagnostic, InputError, OpenBook
from rulewright.queries.exports.formats import export_to
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say, say_json


def command(
    book: options.Book,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Ends in .md, .html, .ttl, .owl or .jsonld.")
    ],
    sheet: Annotated[bool, typer.Option("--sheet", help="Only the quick-reference sheet, as .html.")] = False,
    course: Annotated[bool, typer.Option("--course", help="The course of lessons, as .html to print.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Write an edition as one file: Markdown, a web page that works offline, or OWL.

    Example: rulewright export wor -o wor.html
    """
    opened = options.opened(book, errata, as_of, house, without, lenient)
    if course and (sheet or output.suffix.casefold() not in (".html", ".htm")):
        hint = "end the name in .html, and leave out --sheet"
        raise InputError(Diagnostic("unknown-format", "the course is an HTML page of its own", hint=hint))
    if course:
        size, notes = _write_course(opened, output, force)
    else:
        size, notes = export_to(opened, output, origin=book, sheet=sheet, overwrite=force), []
    if as_json:
        say_json(
            {
                "book": opened.title,
                "edition": opened.edition,
                "left_out": opened.left_out,
                "file": str(output),
                "bytes": size,
            }
            | ({"hints_ignored": notes} if course else {})
        )
    else:
        say(f"Wrote {output}: {opened.title}, {opened.edition} ({-(-size // 1000):,} kB).")
        for note in notes:
            say(f"A hint has no effect. {note}")


def _write_course(book: OpenBook, output: Path, overwrite: bool) -> tuple[int, list[str]]:
    from rulewright.queries.exports.course_export import save_course
    from rulewright.queries.learning.hint_mistakes import hint_mistakes
    from rulewright.ui.app.charts.situation_picture import picture

    return save_course(book, output, picture, overwrite=overwrite), hint_mistakes(book)
