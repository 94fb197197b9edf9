"""What `check` reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """`clauses` are ids, in the order of `rules` where it has any. `situation` and `question` are its witness.

    `subjects` name what it is about where that is not `rules`: terms, entries or clauses. `details` are further lines
    for the reader, such as the axioms at fault, and `remedy` says what would settle it.
    """

    kind: str
    severity: Literal["error", "warning", "note"]
    message: str
    rules: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    situation: tuple[str, ...] = ()
    question: str | None = None
    subjects: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    remedy: str = ""
