"""`ruling`: all that applies in a situation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.ontology.errors import raise_all
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import own_things
from rulewright.queries.loading.inputs import Given, lines_of, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.errata_effect import entries_behind, first_printing
from rulewright.queries.rulings.explanations import explain
from rulewright.queries.rulings.modifiers import Modifier, Total, modifier_points, modifiers_of
from rulewright.queries.rulings.results import Conflict, ErratumChange, Explanation
from rulewright.queries.rulings.steps import Step, steps_of
from rulewright.reasoner.engine.defeat import Given as GivenFact
from rulewright.reasoner.engine.effects import fault_diagnostic, literal
from rulewright.reasoner.engine.judge import Decision, decide
from rulewright.reasoner.engine.timeline import Timeline, play
from rulewright.reasoner.gc_pause import no_collecting
from rulewright.reasoner.provenance.premises import Atom, claim_of
from rulewright.reasoner.provenance.warnings import concluded, conflicts_of, spoken, warnings_of


@dataclass(frozen=True)
class Conclusion:
    """What a rule or an event makes so, other than a modifier. `unit` is the first individual that it names."""

    statement: str
    sort: Literal["state", "kind", "relation", "number", "action"]
    unit: str | None
    explanation: Explanation


@dataclass(frozen=True)
class Ruling:
    """See docs/commands.md for the fields."""

    edition: str
    modifiers: tuple[Modifier, ...]
    totals: tuple[Total, ...]
    conclusions: tuple[Conclusion, ...]
    conflicts: tuple[Conflict, ...]
    warnings: tuple[str, ...]
    assumed: tuple[str, ...]
    changed_by_errata: tuple[ErratumChange, ...]
    timeline: tuple[Step, ...]


@no_collecting()
def ruling(book: OpenBook, given: Given = (), *, details: bool = False) -> Ruling:
    """Everything that the rules say of the table after its last event, and what each event changed.

    Terms that the book declares to be details are left out, unless `details` is set.
    """
    lines = lines_of(given)
    timeline = play(book.program, situation_in(book, lines))
    board = timeline.board
    faults = [fault[:3] for fault in board.faults]
    faults += [(each.head.rule, each.row, each.fault) for each in board.failed_sums()]
    raise_all(fault_diagnostic(board, *fault) for fault in faults)
    modifiers, totals = modifiers_of(timeline)
    conclusions = tuple(_conclusions(timeline, details))
    explanations = [*(each.explanation for each in modifiers), *(each.explanation for each in conclusions)]
    assumed = dict.fromkeys(each.id for explanation in explanations for each in explanation.relied_on if each.assumed)
    first = first_printing(book, lines)
    changed = _changes(book, first[1], timeline, [line.text for line in lines]) if first else ()
    conflicts, warnings = tuple(conflicts_of(timeline)), tuple(warnings_of(timeline))
    return Ruling(
        book.edition,
        modifiers,
        totals,
        conclusions,
        conflicts,
        warnings,
        tuple(assumed),
        tuple(changed),
        tuple(steps_of(timeline, details)),
    )


def _points(timeline: Timeline) -> dict[Atom, s.Statement]:
    """Each point but a modifier on which a standing rule or an event has the last word, with what it says."""
    board = timeline.board
    statements: list[object] = [given.statement for given in board.givens if given.causes]
    statements += [
        concluded(board, each)
        for each in sorted(board.with_status("held"), key=lambda each: each.serial)
        if each.claims
    ]
    points: dict[Atom, s.Statement] = {}
    for each in statements:
        if (
            isinstance(each, s.Compare)
            and isinstance(each.left, s.NumberOf)
            and (each.left not in points or each.right != s.UNKNOWN)
        ):
            points[each.left] = each
        elif isinstance(each, s.Is | s.Related | s.Acts):
            points[each] = each
    implied = {
        s.Acts("may" if each.mode == "must" else "need not", each.action, each.things)
        for each in points
        if isinstance(each, s.Acts) and each.mode in ("must", "may not")
    }
    return {point: statement for point, statement in points.items() if point not in implied}


def _conclusions(timeline: Timeline, details: bool) -> Iterator[Conclusion]:
    vocabulary = timeline.program.vocabulary
    for point, statement in _points(timeline).items():
        if vocabulary.is_detail(point) and not details:
            continue
        decision = decide(timeline, point)
        if isinstance(point, s.NumberOf) and decision.verdict != "yes" and not decision.by:
            continue
        stated = [
            each
            for each, _ in decision.by
            if isinstance(each, GivenFact) and not each.causes and each.statement == statement
        ]
        if not stated:
            sorts = {s.Is: "kind", s.Related: "relation", s.NumberOf: "number", s.Acts: "action"}
            sort = "state" if isinstance(point, s.Is) and point.kind in vocabulary.states else sorts[type(point)]
            unit = next(own_things(point), None)
            yield Conclusion(spoken(vocabulary, statement), sort, unit, explain(timeline, [decision]))  # type: ignore[arg-type]


def _changes(book: OpenBook, before: Timeline, after: Timeline, texts: list[str]) -> Iterator[ErratumChange]:
    """The points, of either edition, on which the two differ."""
    vocabulary = after.program.vocabulary
    points = dict.fromkeys(point for each in (after, before) for point in (*modifier_points(each), *_points(each)))
    seen = set()
    for point in points:
        old, new = (_decided(each, point) for each in (before, after))
        if old and new and old[0] != new[0]:
            asked = point if isinstance(point, s.NumberOf) or getattr(point, "positive", True) else None
            entries = entries_behind(book, explain(before, [old[1]]), explain(after, [new[1]]), texts)
            key = (
                (getattr(point, "action", None), getattr(point, "things", None)) if isinstance(point, s.Acts) else point
            )
            if asked and entries and key not in seen:
                seen.add(key)
                yield ErratumChange(spoken(vocabulary, point), old[0], new[0], entries)


def _decided(timeline: Timeline, point: Atom) -> tuple[str, Decision] | None:
    """None where an edition cannot name the point: its term, or one of its individuals, goes by another name there."""
    vocabulary, board = timeline.program.vocabulary, timeline.board
    if isinstance(point, s.Gets):
        known = point.modifier in vocabulary.modifiers
        if known and point.purpose not in vocabulary.modifiers[point.modifier].purposes:
            point = replace(point, purpose=vocabulary.modifiers[point.modifier].purposes[0])
        point = point if point.modifier in timeline.program.directed else replace(point, against=None)
    elif isinstance(point, s.Is):
        known = point.kind in vocabulary.parents
    else:
        known = any(pattern in vars(point).values() for _, pattern in vocabulary.signatures)
    if not known or not set(own_things(point)) <= board.position.keys():
        return None
    decision = decide(timeline, point)
    value = board.values.get(claim_of(board, point)[0]) if isinstance(point, s.NumberOf) else None
    return decision.verdict if value is None else spoken(vocabulary, literal(vocabulary, point, value)), decision  # type: ignore[arg-type]
