"""What `check` reports."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rulewright.ontology.model.left_out import LeftOut
from rulewright.queries.rulings.citations import Citation

Severity: TypeAlias = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    """`clauses` are ids, in the order of `rules` where it has any. `situation` and `question` are its witness.

    `subjects` name what it is about where that is not `rules`: terms, entries or clauses. `details` are further lines
    for the reader, such as the axioms at fault, and `remedy` says what would settle it.

    `check` fills in the rest. `citations` go with `clauses`, once each. `acceptance` is the line that would accept the
    finding, if any can, and `accepted` is the author's reason once one does. An `unsearched` finding names something
    that the search left out. `errata` is the choice of entries that the witness needs, if it is not the open one.
    """

    kind: str
    severity: Severity
    message: str
    rules: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    situation: tuple[str, ...] = ()
    question: str | None = None
    subjects: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    remedy: str = ""
    citations: tuple[Citation, ...] = ()
    place: str | None = None
    acceptance: str | None = None
    accepted: str | None = None
    unsearched: bool = False
    errata: str | None = None


@dataclass(frozen=True)
class Report:
    """`complete` is false if anything is `unknown`. A book has `passed` if it is complete and no error is left open.

    It is `exhaustive` if it is complete and no finding is `unsearched`. `summary` says the same in words, with the
    bound and the most `events`. The counts are of the edition's clauses and entries in force. A book of which
    anything is `left_out` never passes.
    """

    title: str
    edition: str
    bound: int
    passed: bool
    complete: bool
    summary: str
    clause_count: int
    clauses_with_logic: int
    rule_count: int
    findings: tuple[Finding, ...]
    events: int = 1
    exhaustive: bool = False
    left_out: tuple[LeftOut, ...] = ()


def events_words(count: int) -> str:
    return {1: "one event", 2: "two events"}.get(count, f"{count} events")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
