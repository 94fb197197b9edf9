"""For Contradictions: how far a check looks, and why two rules clash."""

from rulewright.queries.checks.clash_explanations import Clash, explain_clash
from rulewright.queries.checks.run_checks import BOUND, EVENTS, SECONDS
from rulewright.queries.loading.pipeline import OpenBook

__all__ = ["BOUND", "EVENTS", "SECONDS", "Clash", "explain_clash", "with_errata"]


def with_errata(book: OpenBook, errata: str) -> OpenBook:
    """The same clauses stay switched off."""
    return book.in_edition(errata, without=book.rulebook.edition.without)
