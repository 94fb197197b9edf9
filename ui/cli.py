"""The `rulewright` command. Only the command that is asked for is imported, so that each starts quickly."""

import gc
import io
import os
import sys
from importlib import import_module

# Nothing slow is imported here, before `main` can catch Ctrl-C. That goes for `typing` too.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import typer

COMMANDS = (
    "books",
    "ruling",
    "ask",
    "consult",
    "roster",
    "show",
    "interactions",
    "states",
    "check",
    "diff",
    "test",
    "format",
    "export",
    "sparql",
    "import",
    "new",
    "setup",
    "ui",
    "mcp",
)


def build(arguments: list[str]) -> "typer.Typer":
    import typer

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(invoke_without_command=True)
    def root(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
        """An umpire for tabletop wargames. BOOK is a bundled book's name, a Markdown file or folder, or an OWL file.

        Example: rulewright ask wor "may a Mounted Company enter a Dwelling?"
        """
        if version:
            from importlib.metadata import version as installed

            print(f"rulewright {installed('rulewright')}")
            raise typer.Exit

    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module = import_module(f"rulewright.ui.commands.{name.replace('import', 'import_')}")
        app.command(name)(module.command)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Without `arguments`, it is that of the process, which is to end when this returns."""
    if arguments is not None:
        _run(build(arguments), arguments)
        return
    try:
        # What is imported lives as long as the process, so the collector need never look at it, even on the way out.
        gc.disable()
        from rulewright.ui.console.interrupts import interruptible

        with interruptible():
            app = build(sys.argv[1:])
            gc.freeze()
            gc.enable()
            try:
                _run(app, sys.argv[1:])
            finally:
                gc.freeze()
    except KeyboardInterrupt:
        sys.exit(130)


def _run(app: "typer.Typer", arguments: list[str]) -> None:
    from rulewright.queries import InputError

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its legacy code page, which has no minus sign.
            own = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if own else "utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="rulewright")
    except InputError as error:
        from rulewright.ui.console.terminal import say

        say(str(error), error=True)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
