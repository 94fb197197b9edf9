"""`rulewright mcp`."""

from typing import Annotated

import typer

from rulewright.ui.console import options


def command(
    book: options.Book,
    write: Annotated[
        bool, typer.Option("--write", help="Let it save logic in the book, marked as drafted. It never changes prose.")
    ] = False,
) -> None:
    """Serve a book to your own assistant, over MCP on standard input and output. The assistant's client runs this.

    Example: rulewright mcp mygame --write
    """
    from rulewright.ui.assistant.server import serve

    serve(book, write)
