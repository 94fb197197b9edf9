"""`rulewright export`."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright.queries.exports.formats import export_to
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say, say_json


def command(
    book: options.Book,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Ends in .md, .html, .ttl, .owl or .jsonld.")
    ],
    sheet: Annotated[bool, typer.Option("--sheet", help="Only the quick-reference sheet, as .html.")] = False,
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
    size = export_to(opened, output, origin=book, sheet=sheet, overwrite=force)
    if as_json:
        say_json(
            {
                "book": opened.title,
                "edition": opened.edition,
                "left_out": opened.left_out,
                "file": str(output),
                "bytes": size,
            }
        )
    else:
        say(f"Wrote {output}: {opened.title}, {opened.edition} ({-(-size // 1000):,} kB).")
