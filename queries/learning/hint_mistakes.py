"""Hints that have no effect, and why, so that none is passed over in silence."""

from collections.abc import Iterable, Iterator

from rulewright.ontology.errors import InputError, did_you_mean
from rulewright.ontology.model import axioms as a
from rulewright.queries.learning.hints import cases, items, only_read, set_tables
from rulewright.queries.learning.lessons import lessons
from rulewright.queries.learning.quizzes import fair_question
from rulewright.queries.learning.scenarios import as_set, teachers_setup
from rulewright.queries.learning.trial_questions import answer_in
from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.looks import Looks, words


def hint_mistakes(book: OpenBook) -> list[str]:
    """A hint about a rule that only another edition has is no mistake."""
    key = ["hint mistakes", book.source.key, repr(book.rulebook.edition)]
    return cached(key, lambda: [*_in_drawing(book), *_in_bookkeeping(book), *_in_cases(book), *_in_quiz(book)])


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
            why = _misread(book, lines, question) or "the rule has no part in the answer, or a piece has no name"
            yield f"cases: the table for {rule} is not used: {why}."


def _in_quiz(book: OpenBook) -> Iterator[str]:
    for rule, lines, question in set_tables(book.rulebook, "quiz"):
        if rule not in _every_rule(book):
            yield _unknown("quiz", rule, "rule of the book", _every_rule(book))
        elif rule in book.rulebook.rules and (why := _unasked(book, rule, lines, question)):
            yield f'quiz: "{question}" is not asked for {rule}: {why}.'


def _unasked(book: OpenBook, rule: str, lines: tuple[str, ...], question: str) -> str:
    if not any(step.rule == rule for each in lessons(book) for step in each.steps):
        return "no lesson has a table for that rule"
    if not (setup := as_set(book, lines, question)):
        return _misread(book, lines, question) or "a piece has no name"
    unfair = "it needs a later lesson, has no one sure answer, or is answered by its picture"
    return "" if fair_question(book, rule, setup) else unfair


def _misread(book: OpenBook, lines: tuple[str, ...], question: str) -> str:
    if not question:
        return "the line ends with no question"
    try:
        why = next(iter(answer_in(book, lines, question).warnings), "")
    except InputError as error:
        why = error.diagnostics[0].message
    repeats = len(set(lines)) < len(lines)
    return why.rstrip(".") or "a line stands twice, and each has to be a switch of its own" * repeats
