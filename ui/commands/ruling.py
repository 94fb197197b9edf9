from dataclasses import replace
from typing import Annotated

import typer

from rulewright.queries import ruling
from rulewright.queries.rulings.explanations import has_caveats
from rulewright.ui.console import options
from rulewright.ui.console.terminal import fields_of, say_json, say_lines
from rulewright.ui.console.text_output import ruling_lines


def command(
    book: options.Book,
    given: options.Given = None,
    situation: options.Situation = None,
    rosters: options.Rosters = None,
    details: Annotated[bool, typer.Option("--all", help="Also list what the book calls details.")] = False,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Say all that applies: modifiers and totals, those denied, states, musts and mays, conflicts.

    Example: rulewright ruling BOOK --given "lancers charges militia" --given "militia is in a Woods"
    """
    opened = options.opened(book, errata, as_of, house, without, lenient)
    armies, left_out = options.roster_lines(rosters, opened)
    found = ruling(opened, [*armies, *options.situation_lines(given, situation)], details=details)
    found = replace(found, warnings=(*left_out, *found.warnings))
    if as_json:
        say_json({"book": opened.title, **fields_of(found)})
        return
    warnings = [f"Warning: {warning}." for warning in found.warnings]
    closing = f"{opened.title}, {opened.edition}. This is on what you have told me; `ask` says what else could matter."
    say_lines([*ruling_lines(found, caveats=has_caveats(opened)), "", *warnings, closing])
