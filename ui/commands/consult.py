"""`rulewright consult`."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from rulewright.queries.everyday.consultation import Consultation, consult
from rulewright.queries.everyday.readings import Reading
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.retrieval.clause_index import index_of
from rulewright.queries.wording.figures import as_printed
from rulewright.queries.wording.replies import figure_replied
from rulewright.ui.console import options
from rulewright.ui.console.progress import progress_bar
from rulewright.ui.console.terminal import fields_of, say_json, say_lines
from rulewright.ui.console.text_output import answer_lines, doubt_line

_CLAUSES_SHOWN = 3


def command(
    book: options.Book,
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="A question, in your own words.")],
    given: options.Given = None,
    situation: options.Situation = None,
    rosters: options.Rosters = None,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Ask in your own words. You get the best clauses, and a reply only if it is sure.

    Example: rulewright consult wor "can my knights ride into a house?"
    """
    opened = options.opened(book, errata, as_of, house, without, lenient)
    with progress_bar("Looking it up") as progress:
        index_of(opened).prepare(progress)
    armies, left_out = options.roster_lines(rosters, opened)
    found = consult(opened, " ".join(words), [*armies, *options.situation_lines(given, situation)])
    found = replace(found, note=" ".join(filter(None, [found.note, *left_out])) or found.note)
    if as_json:
        say_json({"book": opened.title, "edition": opened.edition} | fields_of(found))
    else:
        say_lines(
            [
                *_readings(opened, found),
                *_clauses(found),
                f"{opened.title}, {opened.edition}.",
                *filter(None, [found.note]),
            ]
        )


def _readings(book: OpenBook, found: Consultation) -> Iterator[str]:
    if found.reply:
        [reading] = found.readings
        reply = as_printed(figure_replied(book, found.reply, reading.answer))
        yield from (f"{reply}.", found.understood, *reading.caveats, "")
        # A question about how a number is worked out has no table to rule on.
        if reading.answer.verdict in ("yes", "no"):
            yield from (*answer_lines(reading.answer_in_words(book), proof=False, quick=False), "")
    elif len(found.readings) == 1 and not found.readings[0].caveats:
        [reading] = found.readings
        yield from ("I cannot give a sure reply. You may mean:", "", reading.in_words, "")
        yield from (*answer_lines(reading.answer_in_words(book), proof=False, quick=not reading.answer.to_check), "")
    elif found.readings:
        yield from ("I cannot give a sure reply. You may mean:", "")
        for number, reading in enumerate(found.readings, 1):
            yield from (f"{number}. {reading.in_words}", *(f"   {line}" for line in _offer(book, reading)), "")
        yield from ("Each ruling holds only for the facts given. Others could change it, and `ask` lists them.", "")
    elif found.clauses:
        yield from ("I have no ruling on that, so read the clauses.", "")


def _offer(book: OpenBook, reading: Reading) -> Iterator[str]:
    answer = reading.answer_in_words(book)
    yield answer.headline + "".join(f" [{clause}]" for clause in answer.clauses)
    yield from map(doubt_line, answer.explanation.doubts)
    yield from reading.caveats


def _clauses(found: Consultation) -> Iterator[str]:
    yield "The nearest clauses:" if found.clauses else "No clause has any of those words."
    for clause in found.clauses[:_CLAUSES_SHOWN]:
        yield f"  [{clause.number}] {clause.title}".rstrip()
        yield from textwrap.indent(clause.excerpt, "    ").splitlines()
    yield ""
