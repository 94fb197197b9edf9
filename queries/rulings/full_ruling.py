"""`ruling`: all that applies in a situation."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from rulewright.ontology.errors import raise_all
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.left_out import LeftOut, caution
from rulewright.queries.dice.unrolled import dice_statement, goes_without_saying, unrolled_warnings
from rulewright.queries.loading.inputs import Given, lines_of, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.book_doubts import doubts_touching
from rulewright.queries.rulings.drafted_logic import drafted_in, drafted_warnings
from rulewright.queries.rulings.errata_effect import entries_behind, first_printing
from rulewright.queries.rulings.event_doubts import ruling_event_doubts
from rulewright.queries.rulings.explanations import Explainer, explain
from rulewright.queries.rulings.modifiers import Modifier, Total, modifier_points, modifiers_of
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.results import RESTATED, Conflict, ErratumChange, Explanation
from rulewright.queries.rulings.steps import Step, steps_of
from rulewright.queries.wording.omissions import omission_warnings
from rulewright.queries.wording.rejections import diagnostic_of
from rulewright.queries.wording.statements import plainly, spoken
from rulewright.queries.wording.warnings import conflicts_of, warnings_of
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom, lift_fact, lift_value
from rulewright.reasoner.compiler.lower_inputs import lowering_of
from rulewright.reasoner.compiler.scenario import MISSING, Fact
from rulewright.reasoner.engine.instances import Given as GivenFact
from rulewright.reasoner.engine.judge import Decision, decide
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.gc_pause import no_collecting
from rulewright.reasoner.provenance.anomalies import omissions_behind_conclusions
from rulewright.reasoner.provenance.proofs import atom_of

Sort = Literal["state", "kind", "relation", "number", "action"]
_SORTS: dict[str, Sort] = {
    "kind": "kind",
    "relation": "relation",
    "number": "number",
    "dice": "number",
    "may": "action",
    "must": "action",
}


@dataclass(frozen=True)
class Conclusion:
    """What a rule or an event makes so, other than a modifier. `unit` is the first individual that it names.

    A ban, or any other negative statement, is the `denial_of` the affirmative one.
    """

    statement: str
    sort: Sort
    unit: str | None
    explanation: Explanation
    denial_of: str | None = None
    in_words: str = field(default="", metadata=RESTATED)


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
    drafted: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()


@no_collecting()
def ruling(book: OpenBook, given: Given = (), *, details: bool = False) -> Ruling:
    """Everything that the rules say of the table after its last event, and what each event changed.

    Terms that the book declares to be details are left out, unless `details` is set.
    """
    lines = lines_of(given)
    timeline = play(book.program, situation_in(book, lines), whole=True)
    raise_all(diagnostic_of(timeline.program, each) for each in timeline.db.unworkable())
    explainer = Explainer(timeline)
    modifiers, totals = modifiers_of(timeline, explainer)
    conclusions = tuple(_conclusions(timeline, explainer, details))
    first = first_printing(book, lines)
    changed = _changes(book, first[1], timeline, [line.text for line in lines]) if first else ()
    conflicts = tuple(conflicts_of(timeline))
    drafted = drafted_in(timeline)
    warnings = (
        *caution(book.left_out),
        *drafted_warnings(drafted),
        *warnings_of(timeline),
        *doubts_touching(book, timeline),
        *omission_warnings(book.rulebook.vocabulary, omissions_behind_conclusions(timeline)),
        *ruling_event_doubts(timeline),
        *unrolled_warnings(timeline),
    )
    return Ruling(
        book.edition,
        modifiers,
        totals,
        conclusions,
        conflicts,
        warnings,
        explainer.assumed(),
        tuple(changed),
        tuple(steps_of(timeline, details)),
        drafted,
        book.left_out,
    )


def _points(timeline: Timeline) -> dict[ir.Atom, Fact]:
    """Each point but a modifier on which a standing rule or an event has the last word, with what it says."""
    db, points = timeline.db, dict[ir.Atom, Fact]()
    held = [each for each in db.with_status("held") if each.rule.sort not in ("", "modifier")]
    held = [each for each in held if each.rule.sort != "dice" or not goes_without_saying(each.rule)]
    unlike = {(each.rule.index, each.literals[0]): each for each in sorted(held, key=lambda each: each.serial)}
    facts = [given.fact for given in db.givens if given.causes]
    for fact in (*facts, *(Fact(atom_of(db, each), each.value) for each in unlike.values())):
        if fact.atom not in points or fact.value != MISSING:
            points[fact.atom] = fact
    for atom in list(points):
        if (atom.sort, atom.positive) in (("must", True), ("may", False)):
            points.pop(ir.Atom(f"{'may' if atom.positive else 'must'}:{atom.symbol}", atom.terms, atom.positive), None)
    return points


def _conclusions(timeline: Timeline, explainer: Explainer, details: bool) -> Iterator[Conclusion]:
    vocabulary = timeline.program.vocabulary
    for point, fact in _points(timeline).items():
        if vocabulary.is_detail(lift_atom(point)) and not details:
            continue
        decision = decide(timeline, point)
        if point.sort == "number" and decision.verdict != "yes" and not decision.by:
            continue
        if not any(isinstance(each, GivenFact) and not each.causes and each.fact == fact for each, _ in decision.by):
            sort = "state" if point.sort == "kind" and point.symbol in vocabulary.states else _SORTS[point.sort]
            statement, unit = spoken(vocabulary, lift_fact(vocabulary, fact)), next(iter(point.terms), None)
            statement = (timeline.program.rolling and dice_statement(timeline, decision)) or statement
            denial_of = None if point.positive else spoken(vocabulary, point.signed(True))
            yield Conclusion(
                statement, sort, unit, explainer.later(decision), denial_of, plainly(vocabulary, statement)
            )


def _changes(book: OpenBook, before: Timeline, after: Timeline, texts: list[str]) -> Iterator[ErratumChange]:
    """The points, of either edition, on which the two differ."""
    points = dict.fromkeys(point for each in (after, before) for point in (*modifier_points(each), *_points(each)))
    seen: set[object] = set()
    for point in points:
        acts = point.sort in ("may", "must")
        key = (point.symbol, point.terms) if acts else point
        if key in seen or not (point.positive or acts):
            continue
        old, new = (_decided(each, point) for each in (before, after))
        if not old or not new or old[0] == new[0]:
            continue
        if entries := entries_behind(book, explain(before, [old[1]]), explain(after, [new[1]]), texts):
            seen.add(key)
            yield ErratumChange(spoken(after.program.vocabulary, point), old[0], new[0], entries)


def _decided(timeline: Timeline, atom: ir.Atom) -> tuple[str, Decision] | None:
    """None where an edition cannot name the point: its term, or one of its individuals, goes by another name there."""
    vocabulary, db, point = timeline.program.vocabulary, timeline.db, lift_atom(atom)
    if isinstance(point, s.Gets):
        if known := point.modifier in vocabulary.modifiers:
            purposes = vocabulary.modifiers[point.modifier].purposes
            point = point if point.purpose in purposes else replace(point, purpose=purposes[0])
            atom = lowering_of(timeline.program).lower_gets(point)[0]
    elif isinstance(point, s.Is):
        known = point.kind in vocabulary.parents
    elif isinstance(point, s.DiceRule):
        known = ("number", point.number.number) in vocabulary.signatures
    else:
        known = (_SORTS[atom.sort], atom.symbol) in vocabulary.signatures
    if not known or not set(atom.terms) <= db.position.keys():
        return None
    decision = decide(timeline, atom)
    if isinstance(point, s.NumberOf) and (value := db.values.get(db.literal_of(atom).cell)) is not None:
        return spoken(vocabulary, lift_value(vocabulary, point, value)), decision
    return decision.verdict, decision
