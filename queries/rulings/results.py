"""What a question gets back. Rules go by name, clauses by id, and statements in the language itself."""

from dataclasses import dataclass, field
from typing import Literal

from rulewright.ontology.model.left_out import LeftOut
from rulewright.queries.rulings.citations import Citation
from rulewright.reasoner.engine.judge import Verdict as Verdict
from rulewright.reasoner.provenance.proofs import How

# Marks a field that only says again, for a player to read, what another holds. JSON leaves it out.
RESTATED = {"restated": True}


@dataclass(frozen=True)
class Conflict:
    """Rules that clash with nothing to settle it. `question` is the point in dispute; `event`, the step, if any.

    Where one rule of the book stands for several, `as_written` has its name in place of theirs.
    """

    question: str
    rules: tuple[str, ...]
    event: str | None = None
    as_written: tuple[str, ...] = field(default=(), metadata=RESTATED, compare=False, repr=False)


@dataclass(frozen=True)
class ProofStep:
    """One statement of a proof. `premises` and `beat` are the indexes of other steps.

    `clause` is that of its rule or table; `relies_on`, those of the axioms, values and overrides that it needs.
    `beat` are the conclusions that lost on this point; the premises of one of those are whatever beat it.
    """

    statement: str
    how: How
    rule: str | None = None
    clause: str | None = None
    premises: tuple[int, ...] = ()
    beat: tuple[int, ...] = ()
    relies_on: tuple[str, ...] = ()
    note: str = ""
    in_words: str = field(default="", metadata=RESTATED)


@dataclass(frozen=True)
class Reason:
    """One rule's part in an answer, or a given fact's if `rule` is None.

    `because` are the facts that it rests on directly. For a rule that lost, `lost_to` names the winner.
    """

    statement: str
    outcome: Literal["stands", "conflict", "overridden", "switched off"]
    rule: str | None = None
    citation: Citation | None = None
    because: tuple[str, ...] = ()
    lost_to: str | None = None
    in_words: str = field(default="", metadata=RESTATED)
    because_in_words: tuple[str, ...] = field(default=(), metadata=RESTATED)


@dataclass(frozen=True)
class Note:
    """A doubtful reading, and the clause that notes it."""

    text: str
    citation: Citation


@dataclass(frozen=True)
class Explanation:
    """`reasons` has the deciding rules first. The steps of `proof` that are `roots` prove them.

    `relied_on` are all the clauses that the proof rests on.
    """

    reasons: tuple[Reason, ...] = ()
    proof: tuple[ProofStep, ...] = ()
    roots: tuple[int, ...] = ()
    relied_on: tuple[Citation, ...] = ()
    doubts: tuple[Note, ...] = ()


@dataclass(frozen=True)
class ErratumChange:
    """What the first printing says instead: a verdict, a value or a modifier's status. `entries` made the change."""

    question: str
    before: str
    after: str
    entries: tuple[Citation, ...]


@dataclass(frozen=True)
class Chance:
    """One way that an answer can come out, a verdict or a value, and its chance as an exact fraction."""

    outcome: str
    chance: str


@dataclass(frozen=True)
class Answer:
    """See docs/commands.md for the fields."""

    question: str
    verdict: Verdict
    value: str | None
    by: tuple[str, ...]
    overridden: tuple[str, ...]
    clauses: tuple[str, ...]
    depends_on: tuple[tuple[str, ...], ...]
    missing: tuple[str, ...]
    assumed: tuple[str, ...]
    upstream_conflicts: tuple[Conflict, ...]
    warnings: tuple[str, ...]
    edition: str
    headline: str
    untold: bool
    provisional: bool
    to_check: tuple[tuple[str, ...], ...]
    searched_fully: bool
    why_not: tuple[str, ...]
    notes: tuple[str, ...]
    changed_by_errata: ErratumChange | None
    explanation: Explanation
    figure: str | None = None
    chances: tuple[Chance, ...] = ()
    drafted: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    printed: str | None = None
    # The phrase that a player is shown for each state that the parser made up.
    plain_terms: tuple[tuple[str, str], ...] = field(default=(), metadata=RESTATED, repr=False)
