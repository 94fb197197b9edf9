from rulewright.queries import books
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say_json, say_lines


def command(as_json: options.Json = False) -> None:
    """List the bundled books.

    Example: rulewright books
    """
    found = books()
    if as_json:
        say_json({"books": found})
        return
    for book in found:
        errata = f", errata {', '.join(book.entries)}" if book.entries else ""
        about = [f"  {key.capitalize()}: {value}" for key, value in book.about.items()]
        say_lines([f"{book.name}: {book.title}", f"  {book.clauses} clauses, {book.rules} rules{errata}", *about, ""])
