from typing import Annotated

import typer

from rulewright.queries import ask
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say_json, say_lines
from rulewright.ui.console.text_output import answer_lines


def command(
    book: options.Book,
    questions: Annotated[list[str], typer.Argument(metavar="QUESTION...", help="A statement, a question or a sum.")],
    given: options.Given = None,
    situation: options.Situation = None,
    proof: Annotated[bool, typer.Option("--proof", help="Show each proof down to the given facts.")] = False,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    as_json: options.Json = False,
) -> None:
    """Give a verdict on each question, with its reasons, or why not.

    Example: rulewright ask BOOK "does lancers get Shock?" --given "lancers charges militia"
    """
    opened = options.opened(book, errata, as_of, house, without)
    answers = ask(opened, questions, options.situation_lines(given, situation))
    if as_json:
        say_json({"book": opened.title, "edition": opened.edition, "answers": answers})
        return
    lines = [line for answer in answers for line in (*answer_lines(answer, proof=proof), "")]
    lines += dict.fromkeys(f"Warning: {warning}." for answer in answers for warning in answer.warnings)
    say_lines([*lines, f"{opened.title}, {opened.edition}."])
