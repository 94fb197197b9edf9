"""Why not: the rule that came closest to speaking on a point, and what it lacks."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, substitute, walk
from rulewright.reasoner.compiler.literals import KIND, GroundLiteral, clash, entails
from rulewright.reasoner.compiler.normalize import NormalRule, as_written, keeps_apart
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.effects import triggered_row
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.premises import Atom, claim_of, named

_HEADS_TRIED = 60


@dataclass(frozen=True)
class NearMiss:
    """`lacks` are the conditions that are not met, in words; `met` counts those that are."""

    rule: str
    lacks: tuple[str, ...]
    met: int
    agrees: bool


def closest(timeline: Timeline, point: Atom, *, either_way: bool) -> NearMiss | None:
    """The rule that would say so or, if `either_way`, deny it, with the fewest conditions unmet."""
    program, claim = timeline.program, claim_of(timeline.board, point)
    misses = []
    for agrees in (True, False)[: 1 + either_way]:
        for head, shape in program.speaking_on(claim, agreeing=agrees)[:_HEADS_TRIED]:
            for board, start, lacks in _settings(timeline, head):
                row = head.row_for(shape, claim[0][1], start)
                if row is not None and max(claim[0][1], default=-1) < len(board.names) and _could_be(board, head, row):
                    unmet, met = _unmet(program, board, head, row, lacks)
                    misses += [NearMiss(head.rule.name, unmet, met + len(start), agrees)] if unmet else []
    return min(misses, key=lambda miss: (len(miss.lacks), -miss.met, not miss.agrees, miss.rule), default=None)


def would_speak(timeline: Timeline, rule: Rule, point: Atom) -> bool:
    """Whether a rule that is not in the program would apply, and say something for or against a point."""
    program, claim = timeline.program, claim_of(timeline.board, point)
    for head in program.heads_outside(rule):
        for shape in head.shapes[:2]:
            if (
                shape.predicate == claim[0][0]
                and len(shape.places) == len(claim[0][1])
                and _bears_on((claim[0], shape.yes, shape.no, None), claim)
            ):
                for board, start, lacks in _settings(timeline, head):
                    row = None if lacks else head.row_for(shape, claim[0][1], start)
                    if row is not None and program.matcher.finder(head.scope, tuple(row))(board, row):
                        return True
    return False


def _could_be(board: Database, head: NormalRule, row: Binding) -> bool:
    """Not if the kinds that an individual has, other than states, exclude those that the head requires."""
    shapes = board.shapes
    return not any(
        board.masks[topic] >> n & 1 and topic.removeprefix("kind:") not in shapes.vocabulary.states
        for name, n in row.items()
        if name[0] != "="
        for topic in shapes.topics(shapes.of_kinds(head.required(name))[1] & board.present)
    )


def _bears_on(one: GroundLiteral, claim: GroundLiteral) -> bool:
    """Of kinds: it implies the claim, or one of the two denies the other. That two kinds differ is beside the point."""
    if claim[0][0] != KIND or entails(one, claim):
        return True
    return not (one[1] and claim[1]) and clash(one, claim)


def _settings(timeline: Timeline, head: NormalRule) -> Iterator[tuple[Database, Binding, bool]]:
    """Where a head would be matched, and whether its event is lacking there."""
    trigger = head.rule.trigger
    if trigger:
        steps = [
            (before.board, after.step.what)
            for before, after in zip(timeline.moments, timeline.moments[1:], strict=False)
            if after.step
        ]
        for board, event in steps[::-1][:20]:
            if isinstance(event, s.Happens) and event.event == trigger.event:
                row = triggered_row(timeline.program.vocabulary, board, head, event)
                yield from [(board, row, False)] if row is not None else []
    yield timeline.board, {}, trigger is not None


def _unmet(
    program: Program, board: Database, head: NormalRule, start: Binding, lacks_event: bool
) -> tuple[tuple[str, ...], int]:
    """Take the conditions one by one, and keep each that can be met together with those kept before it."""
    things = {thing.name: thing for thing in head.scope.things}
    apart = [each for each in head.scope.conditions if keeps_apart(each)]
    kinds = [s.Is(name, kind) for name in start if name in things for kind in things[name].kinds]
    kept: list[s.Condition] = []
    unmet: list[s.Condition] = []
    row = start
    for condition in (*kinds, *(each for each in head.scope.conditions if each not in apart)):
        names = {*start, *free_things((*kept, condition))}
        chosen = tuple(thing for name, thing in things.items() if name in names and name not in start)
        scope = s.Body(chosen, (*kept, condition, *(each for each in apart if names.issuperset(free_things(each)))))
        board.work = 0
        needs_event = lacks_event and any(isinstance(node, s.EventValue) for node in walk(condition))
        rows = [] if needs_event else program.matcher.plan(scope)(board, start)
        (kept if rows else unmet).append(condition)
        row = rows[0] if rows else row
    say = Phrasebook(program.vocabulary, [thing for name, thing in things.items() if name not in row])
    names_now = named(board, row)
    lacks = [say.trigger(substitute(head.rule.trigger, names_now))] if lacks_event and head.rule.trigger else []
    for each in unmet:
        text = say.condition(substitute(as_written(each), names_now))
        lacks.append(f"either {text}" if isinstance(each, s.AnyOf) else text)
    unused = [name for name in things if name not in row and name not in free_things((head.rule.trigger, *unmet))]
    return (*lacks, *(f"there is {say.thing(name)}" for name in unused)), sum(
        getattr(each, "kind", "") not in BUILT_IN for each in kept
    )
