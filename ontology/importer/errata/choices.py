"""The ways to settle an open entry."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from rulewright.ontology.importer.blocks import Block, Progress
from rulewright.ontology.importer.errata import figures, partial_edits, quote_search
from rulewright.ontology.importer.errata.build_entries import Entry, EntryMaker
from rulewright.ontology.importer.errata.erratum import Erratum
from rulewright.ontology.importer.errata.instructions import QUOTED, unquoted
from rulewright.ontology.importer.errata.mentions import reports_change
from rulewright.ontology.importer.errata.targets import Target, Targets
from rulewright.ontology.importer.markdown_writer import prose
from rulewright.ontology.importer.structure.line_features import ends_sentence
from rulewright.ontology.importer.structure.outline import as_text
from rulewright.ontology.language.printer.statement_printer import amendment_line
from rulewright.ontology.model.book import Amendment, AmendmentKind

# Given a book's clauses, a search that ranks their numbers for a text, the likeliest first.
Suggest: TypeAlias = Callable[[Sequence[Target]], Callable[[str], Sequence[str]]]
_OFFERED = 3


@dataclass(frozen=True)
class Choice:
    """With `text` and `logic` as its own, the entry does `kind` to `clause`. With no clause, it stands at the end.

    `changes` are the clause's words that would go, if the importer can only guess at them, and `becomes` the new.
    """

    clause: str | None
    title: str
    kind: AmendmentKind
    text: str
    logic: str
    changes: str = ""
    becomes: str = ""


def suggestions(
    entries: Sequence[Entry], targets: Targets, suggest: Suggest, progress: Progress
) -> dict[str, tuple[str, ...]]:
    """The likeliest clauses for each entry that is open or names none: its own evidence first, then the search's."""
    lost = [
        each
        for each in entries
        if each.reading.status == "open" or (each.reading.status == "applied" and not each.reading.amendments)
    ]
    if not lost:
        return {}
    progress("Indexing the book", 0, 1)
    rank, found = suggest(targets.clauses), {}
    for at, entry in enumerate(lost):
        progress("Looking for likely clauses", at, len(lost))
        own = targets.numbered(entry.reading.suggestion or "")
        ranked = rank(" ".join([entry.title, *(block.words for block in entry.body)]))
        swaps = entry.erratum.instruction.swaps if entry.erratum else ()
        holders = targets.quoting(swaps[0][0]) if swaps else []
        evident = filter(None, [own, *holders * (len(holders) == 1), targets.numbered(entry.follows)])
        found[entry.id] = tuple(dict.fromkeys([*(each.number for each in evident), *ranked]))[:_OFFERED]
    return found


def choices_for(entry: Entry, likely: Sequence[str], maker: EntryMaker) -> tuple[Choice, ...]:
    """Where the change cannot be made in a clause, the choice is to put the sheet's words beside it."""

    def choice(target: Target | None, amendments: Sequence[Amendment], body: Sequence[Block]) -> Choice:
        return Choice(
            target.number if target else None,
            target.title if target else "",
            amendments[0].kind if amendments else "clarifies",
            prose(list(map(as_text, body)), maker.linker.link),
            "\n".join(map(amendment_line, amendments)),
        )

    found = []
    printed = entry.erratum.body if entry.erratum else entry.body
    for target in filter(None, map(maker.targets.numbered, likely)):
        movable = entry.erratum and entry.erratum.kind not in ("renames", "renumbers")
        reading = maker.reader.read_as(entry.erratum, target) if entry.erratum and movable else None
        settles = reading and reading.status == "applied" and reading.kind != "clarifies"
        guess = _guess(entry, target, maker.linker.link) if not settles else None
        if guess:
            found.append(replace(choice(target, [guess], printed), changes=guess.phrase or "", becomes=guess.new or ""))
        if reading and reading.status == "applied":
            found.append(choice(target, reading.amendments, reading.text or entry.body))
        else:
            found.append(choice(target, [Amendment("clarifies", target.id)], printed))
    return (*found, choice(None, [], printed))


def _guess(entry: Entry, target: Target, link: Callable[[str], str]) -> Amendment | None:
    """A figure, or the erratum's own words, are tried only on the clause that its evidence points to."""
    if not (erratum := entry.erratum):
        return None
    quotations = re.findall(QUOTED, erratum.words)
    new = erratum.new or (unquoted(quotations[0]) if len(quotations) == 1 else "")
    if target.number != entry.reading.suggestion:
        return _reworded(new, target, link)
    own = "" if quotations or reports_change(erratum.words) else erratum.words
    return _reworded(new, target, link) or _refigured(erratum, target) or _reworded(own, target, link)


def _refigured(erratum: Erratum, target: Target) -> Amendment | None:
    """The change of the sentence whose figure the erratum seems to give anew."""
    text = target.text
    try:
        figures.changes([each.words for each in erratum.body], target)
    except figures.UnsureFigure as unsure:
        if unsure.guess:
            (start, end), new = unsure.guess.span, unsure.guess.new
            line = text.rfind("\n", 0, start) + 1, f"{text}\n".index("\n", end)
            first, last = next(each for each in quote_search.sentences(text, line) if end <= each[1])
            with suppress(partial_edits.Unsure):
                changed = text[first:start] + new + text[end:last]
                return partial_edits.amendment(target.id, text, (first, last), changed, by_paragraph=False)
    return None


def _reworded(new: str, target: Target, link: Callable[[str], str]) -> Amendment | None:
    """The change of the one sentence that a new text is like."""
    sentences = quote_search.sentences(target.text, (0, len(target.text)))[:200]
    span = max(sentences, key=lambda each: partial_edits.likeness(target.text[slice(*each)], new))
    if not ends_sentence(new) or not 0.5 < partial_edits.likeness(target.text[slice(*span)], new) < 1:
        return None
    try:
        return partial_edits.amendment(target.id, target.text, span, link(new), by_paragraph=False)
    except partial_edits.Unsure:
        return None
