"""`rulewright format`."""

from difflib import unified_diff
from typing import Annotated

import typer

from rulewright.queries import InputError, open_book
from rulewright.queries.authoring.save import save_draft
from rulewright.queries.authoring.standard_form import formatted
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say, say_json, say_lines


def command(
    book: options.Book,
    write: Annotated[
        bool, typer.Option("--write", help="Change the files. Without it, the changes are only shown.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Write informally worded rules in the standard form.

    Example: rulewright format mygame --write
    """
    try:
        draft = formatted(open_book(book), book)
    except InputError as error:
        # Files are rewritten only from a whole book, so there is no --lenient to point to.
        raise InputError(*error.diagnostics) from None
    changes = {
        name: list(
            unified_diff(draft.opened[name].split("\n"), draft.files[name].split("\n"), name, name, n=1, lineterm="")
        )
        for name in draft.changed
    }
    if write and changes:
        save_draft(draft)
    if as_json:
        say_json(
            {"changed": list(changes), "written": write and bool(changes), "diff": [*map("\n".join, changes.values())]}
        )
    elif not changes:
        say("Every rule is in the standard form.")
    else:
        ending = f"Wrote {', '.join(changes)}." if write else "Add --write to make these changes."
        say_lines([*(line for lines in changes.values() for line in lines), "", ending])
