"""Hints that have no effect, and why, so that none is passed over in silence."""

from collections.abc import Iterable, Iterator

from rulewright.ontology.errors import InputError, did_you_mean
from rulewright.ontology.model import axioms as a
from rulewright.queries.learning.hints import cases, items, only_read
from rulewright.queries.learning.scenarios import teachers_setup
from rulewright.queries.learning.trial_questions import answer_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.looks import Looks, words


def hint_mistakes(book: OpenBook) -> list[str]:
    """A hint about a rule that only another edition has is no mistake."""
    return [*_in_drawing(book), *_in_bookkeeping(book), *_in_cases(book)]


def _unknown(key: str, name: str, what: str, known: Iterable[str]) -> str:
    return f'{key}: "{name}" is no {what}. {did_you_mean(name, list(known)) or ""}'.strip()


def _every_rule(book: OpenBook) -> list[str]:
    return [rule.name for each in book.rulebook.every_clause.values() for rule in each.rules]


def _in_drawing(book: OpenBook) -> Iterator[str]:
    vocabulary = book.rulebook.vocabulary
    sorts = {a.label(each.pattern).casefold(): "relation" for each in vocabulary.of_sort("relation")}
    for kind, above in vocabulary.ancestors.items():
        sorts[kind.casefold()] = "state" if kind in vocabulary.states else "terrain" if a.TERRAIN in above else "unit"
    for term, look in Looks(book.rulebook).hints.items():
        if not term:
            yield f'drawing: write "{look}" as TERM as LOOK.'
        elif term not in sorts:
            yield _unknown("drawing", term, "kind or relation of the book", sorts)
        elif look not in (looks := words()[sorts[term]]):
            yield f'drawing: "{look}" is no look for {term}. Choose from {", ".join(looks)}.'


def _in_bookkeeping(book: OpenBook) -> Iterator[str]:
    rulebook = book.rulebook
    known = [*rulebook.vocabulary.states, *_every_rule(book), *(f"[{id}]" for id in rulebook.every_clause)]
    for name in items(rulebook, "bookkeeping"):
        if name.casefold() not in map(str.casefold, known):
            yield _unknown("bookkeeping", name, "state, rule or clause of the book", known)


def _in_cases(book: OpenBook) -> Iterator[str]:
    for id in (each for each in only_read(book.rulebook) if each not in book.rulebook.every_clause):
        yield _unknown("cases", id, "clause of the book", book.rulebook.every_clause)
    for rule, (lines, question) in cases(book.rulebook).items():
        if rule not in _every_rule(book):
            yield _unknown("cases", rule, "rule of the book", _every_rule(book))
        elif rule in book.rulebook.rules and not teachers_setup(book, rule):
            try:
                why = next(iter(answer_in(book, lines, question).warnings), "")
            except InputError as error:
                why = error.diagnostics[0].message
            why = why or "a line stands twice, and each has to be a switch of its own" * (len(set(lines)) < len(lines))
            why = why or "the rule has no part in the answer, or a piece has no name"
            yield f"cases: the table for {rule} is not used: {why.rstrip('.')}."
