import typer

from rulewright.queries import run_examples
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say_json, say_lines


def command(
    book: options.Book,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Run the worked examples written in the book. Exits 1 if one fails.

    Example: rulewright test wor
    """
    opened = options.opened(book, errata, as_of, house, without, lenient)
    results = run_examples(opened)
    failed = [result for result in results if result.failures]
    if as_json:
        say_json(
            {
                "edition": opened.edition,
                "left_out": opened.left_out,
                "passed": len(results) - len(failed),
                "failed": len(failed),
                "examples": results,
            }
        )
    elif not results:
        say_lines([f"{opened.title} has no worked examples. Write one in an `example` fence."])
    else:
        lines = [line for each in failed for line in (f"FAILED [{each.clause}] {each.title}", *each.failures, "")]
        summary = f"{len(results) - len(failed)} of {len(results)} worked examples pass."
        say_lines([*lines, f"{opened.title}{f', {opened.edition}' * bool(opened.left_out)}: {summary}"])
    raise typer.Exit(1 if failed else 0)
