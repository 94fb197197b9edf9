"""`rulewright diff`."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

import typer

from rulewright.queries import Comparison, Diagnostic, InputError, OpenBook, diff
from rulewright.queries.comparison.compare import BOUND, EVENTS, SECONDS, ChangeGroup, edition_named
from rulewright.queries.comparison.redlines import Redline
from rulewright.queries.comparison.word_diff import Span, shortened
from rulewright.queries.wording.plain_english import page_words
from rulewright.ui.console import options
from rulewright.ui.console.progress import progress_bar
from rulewright.ui.console.terminal import say_json, say_lines

_OF_A_GROUP, _OF_A_RUN, _CONTEXT = 8, 3, 12
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


def command(
    book: options.Book,
    new: Annotated[str | None, typer.Argument(metavar="[NEW]", help="A later version of BOOK.")] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="EDITION", help="As for --errata, or a date. By default, none.")
    ] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="EDITION", help="The same. By default, all.")] = None,
    text_only: Annotated[bool, typer.Option("--text-only", help="Do not compare rulings.")] = False,
    bound: Annotated[int, typer.Option(metavar="N", help="The most individuals in a situation.")] = BOUND,
    events: Annotated[int, typer.Option(metavar="N", help="The most events in a situation.")] = EVENTS,
    seconds: Annotated[float, typer.Option(metavar="N", help="The most time for the search.")] = SECONDS,
    everything: Annotated[bool, typer.Option("--all", help="Cut no text or list short.")] = False,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Show what changed between two editions, or two versions, of a book: the text, and the rulings.

    With two books, both have all their errata by default. --as-of, --with and --without are for the later side.

    Example: rulewright diff wor --from none --to all
    """
    if end is not None and errata != "all":
        raise InputError(Diagnostic("two-editions", "--to and --errata both choose the later edition", hint="keep one"))
    first = options.opened(book, "all", None, None, None, lenient)
    second: OpenBook = options.opened(new or book, "all", None, house, None, lenient)
    before = edition_named(first, start or (errata if new else "none"), "--from" if start else "--errata")
    after = edition_named(second, end or errata, "--to" if end else "--errata", as_of, without or ())
    with progress_bar("Comparing") as progress:
        found = diff(
            before, after, rulings=not text_only, bound=bound, events=events, seconds=seconds, progress=progress
        )
    if as_json:
        fields = ("before", "after", "clauses", "changes", "bound", "events", "unknown", "unsearched", "redlines")
        say_json(
            {name: getattr(found, name) for name in fields}
            | {"left_out": tuple(dict.fromkeys((*before.left_out, *after.left_out)))}
        )
    else:
        names = (f"{book}: ", f"{new}: ") if new else ("", "")
        say_lines([f"From {names[0]}{found.before}", f"To   {names[1]}{found.after}", *_lines(found, everything)])


def _lines(found: Comparison, everything: bool) -> Iterator[str]:
    conflicts = [group for group in found.groups if group.conflicts]
    yield from _section("NEW CONFLICTS", conflicts, everything=True)
    if any(each.title or each.text or each.logic for each in found.redlines):
        yield from ("", "TEXT, with [-removed-] and {+added+} words")
    for plain, run in groupby(
        found.redlines, lambda each: each.kind in ("renumbered", "references") and not each.left_behind
    ):
        if plain:
            yield from ("", *_moves(list(run), everything))
        else:
            yield from (line for each in run for line in ("", *_redline(each, everything)))
    yield from _section("RULINGS", found.groups[len(conflicts) :], everything)
    if found.unsearched:
        yield from ("", "Not searched:", *(f"  {line}" for line in found.unsearched))
    if found.unknown:
        yield from ("", "Unknown:", *(f"  {line}" for line in found.unknown))
    yield from ("", found.text_summary, found.rulings_summary)


def _section(heading: str, groups: Sequence[ChangeGroup], everything: bool) -> Iterator[str]:
    if groups:
        yield from ("", heading)
    for group in groups:
        yield from ("", *_group(group, everything))


def _moves(run: list[Redline], everything: bool) -> Iterator[str]:
    """Clauses whose wording stands: they were renumbered, or their references followed."""
    lines = [" ".join([f"{each.label}: {each.summary}.", *each.notes]) for each in run]
    if not everything and len(lines) > _OF_A_RUN + 2:
        lines[_OF_A_RUN:-1] = [f"… {len(lines) - _OF_A_RUN - 1:,} more with the same wording; --all lists them"]
    yield from lines


def _redline(line: Redline, everything: bool) -> Iterator[str]:
    def marked(spans: Sequence[Span]) -> str:
        return "".join(
            each.gap + _MARKS[each.kind].format(each.words)
            for each in shortened(spans, 10**9 if everything else _CONTEXT)
        )

    yield line.label + f", {page_words(line.page)}" * bool(line.page) + f": {line.summary}"
    if line.title:
        yield f"  Title: {marked(line.title)}"
    yield from textwrap.indent(marked(line.text), "  ").splitlines()
    yield from (f"  {note}" for note in line.notes)
    if line.logic:
        yield from ("  Logic:", *textwrap.indent(marked(line.logic), "    ").splitlines())


def _group(group: ChangeGroup, everything: bool) -> Iterator[str]:
    yield f"{group.cause} ({group.tally})"
    shown = group.changes if everything or len(group.changes) <= _OF_A_GROUP + 1 else group.changes[:_OF_A_GROUP]
    for change in shown:
        yield f"  {change.sort.capitalize()}: {change.question}? It was {change.before}, and is now {change.after}."
        yield f"    given: {'; '.join(change.situation)}" if change.situation else "    given nothing"
        sides = (("was", change.before_by), ("now", change.after_by))
        if by := "; ".join(f"{when} by {', '.join(rules)}" for when, rules in sides if rules):
            yield f"    {by}"
    if len(shown) < len(group.changes):
        rest = ", ".join(dict.fromkeys(each.topic for each in group.changes[len(shown) :]))
        yield f"  … and {len(group.changes) - len(shown):,} more, about {rest}; --all shows them"
