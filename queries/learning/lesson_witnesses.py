"""Smallest situations that show rules at work, for teaching them."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from rulewright.ontology.errors import InputError, did_you_mean, refuse
from rulewright.queries.loading.cache import recall, store
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.queries.wording.statements import spoken
from rulewright.queries.wording.witnesses import witness_lines
from rulewright.reasoner.smt.analyses import rule_examples
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.encoding.formula import GaveUp


@dataclass(frozen=True)
class Showing:
    """The lines of a situation, a question about it, and the answer: a verdict or, for a number, its value."""

    situation: tuple[str, ...]
    question: str
    answer: str


def rule_at_work(book: OpenBook, rule: str, bound: int = 4, seconds: float = 10.0) -> Showing | None:
    """Where a conclusion of the rule stands. None if none was found, or if all that the rule does is queue events."""
    return _shown(book, (rule,), rule_examples.standing, bound, seconds)


def override_at_work(book: OpenBook, winner: str, loser: str, bound: int = 4, seconds: float = 10.0) -> Showing | None:
    """Where the winner strikes out a conclusion of the loser's, or switches it off. None if none was found."""
    return _shown(book, (winner, loser), rule_examples.beating, bound, seconds)


def obvious_case(book: OpenBook, rule: str, loser: str | None = None) -> Showing | None:
    """Where the rule's own conditions are the facts. It takes no search, and may not be the smallest."""
    with Searcher([book.program], 4) as searcher:
        return _replayed(book, rule_examples.obvious(searcher, rule, loser))


def _shown(
    book: OpenBook, rules: tuple[str, ...], find: Callable[..., rule_examples.Lesson | None], bound: int, seconds: float
) -> Showing | None:
    for name in rules:
        if name not in book.rulebook.rules:
            raise refuse(
                "unknown-rule", f"this edition has no rule {name}", hint=did_you_mean(name, book.rulebook.rules)
            )
    key = ["showings", book.source.key, repr(book.rulebook.edition), str(bound)]
    known: dict[tuple[str, ...], Showing | None] = recall(key) or {}
    if rules not in known:
        with Searcher([book.program], bound) as searcher:
            searcher.deadline = time.monotonic() + seconds
            try:
                known[rules] = _replayed(book, find(searcher, *rules))
            except GaveUp:
                return None
        store(key, known)
    return known[rules]


def _replayed(book: OpenBook, lesson: rule_examples.Lesson | None) -> Showing | None:
    if lesson is None:
        return None
    lines, question = witness_lines(book.program, lesson.witness), spoken(book.rulebook.vocabulary, lesson.point)
    try:
        [outcome] = outcomes(book, [question], lines)
    except InputError:
        return None
    return None if outcome.warnings else Showing(lines, question, outcome.value or outcome.verdict)
