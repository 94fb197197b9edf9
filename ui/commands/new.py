"""`rulewright new`."""

from pathlib import Path
from typing import Annotated

import typer

from rulewright.queries.loading.starter import new_book
from rulewright.ui.console import options
from rulewright.ui.console.interrupts import uninterrupted
from rulewright.ui.console.terminal import say, say_json, shell_word


def command(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
    as_json: options.Json = False,
) -> None:
    """Make a small working book, with an errata sheet and worked examples. Nothing is ever overwritten.

    Example: rulewright new my-rules
    """
    with uninterrupted():
        files = [path.as_posix() for path in new_book(folder)]
    if as_json:
        say_json({"files": files})
        return
    # A bare name could be a bundled book's.
    book = shell_word(folder.as_posix() if folder.is_absolute() else f"./{folder.as_posix()}")
    say(f"Wrote {' and '.join(files)}. Try:")
    say(f'  rulewright ask {book} "may a Cavalry enter a Woods?"')
    say(f"  rulewright test {book}")
    say(f"  rulewright check {book}")
