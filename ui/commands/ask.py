import shlex
import sys
from dataclasses import replace
from typing import Annotated

import typer

from rulewright.queries import InputError, ask
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say, say_json, say_lines
from rulewright.ui.console.text_output import answer_lines, later_lines

_SKIPPED = (
    "This is on what you have told me. --quick skipped the search for unstated facts that could change it, "
    "and the first printing's answer."
)
_SEARCHING = "That is on what you have told me. Looking for unstated facts that could change it..."


def command(
    book: options.Book,
    questions: Annotated[list[str], typer.Argument(metavar="QUESTION...", help="A statement, a question or a sum.")],
    given: options.Given = None,
    situation: options.Situation = None,
    rosters: options.Rosters = None,
    proof: Annotated[bool, typer.Option("--proof", help="Show each proof down to the given facts.")] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Skip the search for unstated facts, and the first printing's answer.")
    ] = False,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Give a verdict on each question, with its reasons, or why not.

    Example: rulewright ask BOOK "does lancers get Shock?" --given "lancers charges militia"
    """
    opened = options.opened(book, errata, as_of, house, without, lenient)
    armies, left_out = options.roster_lines(rosters, opened)
    lines = [*armies, *options.situation_lines(given, situation)]
    in_stages = sys.stdout.isatty() and not (quick or as_json)
    try:
        answers = ask(opened, questions, lines, quick=quick or in_stages)
    except InputError as error:
        unread = [each.place.line for each in error.diagnostics if each.place.file == "question"]
        if not unread or not (question := questions[(unread[0] or 1) - 1].strip()[:200]):
            raise
        say(str(error), error=True)
        say(f"To ask in your own words: {shlex.join(['rulewright', 'consult', book, question])}", error=True)
        raise typer.Exit(2) from None
    answers = [replace(each, warnings=(*left_out, *each.warnings)) for each in answers]
    if as_json:
        say_json({"book": opened.title, "edition": opened.edition, "left_out": opened.left_out, "answers": answers})
        return
    text = [line for answer in answers for line in (*answer_lines(answer, proof=proof, quick=quick or in_stages), "")]
    text += dict.fromkeys(f"Warning: {warning}." for answer in answers for warning in answer.warnings)
    say_lines([*text, *[_SKIPPED] * quick, *[_SEARCHING] * in_stages])
    if in_stages:
        for question in questions:
            sys.stdout.flush()
            [answer] = ask(opened, question, lines)
            heading = [f'On "{answer.question}":'] * (len(questions) > 1)
            say_lines([*heading, *later_lines(answer), ""])
    say_lines([f"{opened.title}, {opened.edition}."])
