"""Whether errata changed an answer, and which."""

from collections.abc import Iterable

from rulewright.ontology.errors import InputError
from rulewright.ontology.model.rulebook import Edition
from rulewright.queries.loading.inputs import Line, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation, cite
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.results import Explanation
from rulewright.reasoner.engine.timeline import Timeline


def first_printing(book: OpenBook, lines: list[Line], *, whole: bool = False) -> tuple[OpenBook, Timeline] | None:
    """The situation without the errata, but with any house rules. None if that is this edition, or cannot hold it."""
    rulebook = book.rulebook
    if all(rulebook.sheet_of[entry].house for entry in rulebook.entries):
        return None
    try:
        first = book.reopened(book.source, Edition("none", None, rulebook.edition.without))
        return first, play(first.program, situation_in(first, lines), whole=whole)
    except InputError:
        return None


def entries_behind(
    book: OpenBook, before: Explanation, after: Explanation, texts: Iterable[str]
) -> tuple[Citation, ...]:
    """The entries that the answer now rests on, and those that amended what it used to rest on.

    Failing those, the entries that renamed a term in `texts`.
    """
    rulebook = book.rulebook
    official = [entry for entry in rulebook.entries if not rulebook.sheet_of[entry].house]
    found = {each.id for each in after.relied_on} & set(official)
    amended = {each.id for each in before.relied_on} - {each.id for each in after.relied_on}
    for change in rulebook.changes:
        if change.amendment.kind in ("replaces", "removes") and not amended.isdisjoint(change.clauses):
            found.add(change.entry)
            amended.add(change.entry)
    said = " ".join(texts).casefold()
    renames = [change for change in rulebook.changes if change.amendment.kind == "renames"]
    found = found or {
        change.entry
        for change in renames
        if any((word or "").casefold() in said for word in (change.amendment.new, change.amendment.target))
    }
    return tuple(cite(rulebook, entry) for entry in official if entry in found)
