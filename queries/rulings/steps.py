"""A situation's timeline: what changed at each step, and which clause did it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from rulewright.ontology.model import ast as s
from rulewright.queries.rulings.citations import Citation, cite_rule
from rulewright.reasoner.compiler.literals import GroundAtom
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import Given, RuleInstance
from rulewright.reasoner.engine.effects import literal
from rulewright.reasoner.engine.judge import decide
from rulewright.reasoner.engine.timeline import Moment, Timeline
from rulewright.reasoner.provenance.premises import Atom, supports
from rulewright.reasoner.provenance.warnings import (
    Conflict,
    concluded,
    conflict_of,
    instances_behind,
    rule_names,
    said,
    spoken,
)


@dataclass(frozen=True)
class Change:
    """A statement that `begins` or `ends`, an event that is `queued`, or an effect that was `prevented`.

    A number that changes begins, with what it `was`. No rules means that it was stated, or only followed from another.
    """

    statement: str
    what: Literal["begins", "ends", "queued", "prevented"]
    rules: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()
    was: str | None = None


@dataclass(frozen=True)
class Step:
    """`number` counts the situation's own steps. An event that another set off is `chained`, and shares its number."""

    number: int
    event: str
    chained: bool
    changes: tuple[Change, ...]
    conflicts: tuple[Conflict, ...]
    warnings: tuple[str, ...]


def steps_of(timeline: Timeline, details: bool = False) -> Iterator[Step]:
    vocabulary = timeline.program.vocabulary
    for index, (before, moment) in enumerate(pairwise(timeline.moments), 1):
        assert moment.step
        what = spoken(vocabulary, moment.step.what)
        event = (
            what
            if isinstance(moment.step.what, s.Happens)
            else f"{'no longer' if moment.step.retract else 'now'} {what}"
        )
        conflicts = dict.fromkeys(conflict_of(timeline, index, each) for each in moment.effects.with_status("conflict"))
        so_far = Timeline(timeline.program, timeline.situation, timeline.moments[: index + 1])
        changes = [*_differences(so_far, before.board, moment.board, details), *_prevented(so_far, moment)]
        for later in timeline.moments[index + 1 :]:
            if later.step and later.raised_at == index:
                changes.append(_change(timeline, spoken(vocabulary, later.step.what), "queued", list(later.raised_by)))
        yield Step(
            moment.stated,
            event,
            bool(moment.raised_by),
            tuple(dict.fromkeys(changes)),
            tuple(conflicts),
            moment.warnings,
        )


def _change(
    timeline: Timeline,
    statement: str,
    what: Literal["begins", "ends", "queued", "prevented"],
    instances: list[RuleInstance],
    was: str | None = None,
) -> Change:
    rules = rule_names(instances)
    return Change(
        statement, what, rules, tuple(dict.fromkeys(cite_rule(timeline.program.rulebook, rule) for rule in rules)), was
    )


def _held(board: Database) -> Iterator[Atom]:
    """What a board says in so many words, and every state that follows from it."""
    statements: list[object] = [given.statement for given in board.givens]
    statements += [
        concluded(board, each) for each in board.with_status("held") if each.claims and not each.head.copies_general
    ]
    vocabulary = board.shapes.vocabulary
    for each in statements:
        if isinstance(each, s.Compare) and isinstance(each.left, s.NumberOf):
            yield each.left
        elif isinstance(each, s.Gets) and each.positive:
            yield s.Gets(each.thing, each.modifier, True, each.purpose, each.against)
        elif isinstance(each, s.Acts) or (isinstance(each, s.Is | s.Related) and each.positive):
            yield each
        if isinstance(each, s.Is) and each.positive:
            yield from (s.Is(each.thing, kind) for kind in sorted(vocabulary.ancestors[each.kind] & vocabulary.states))


def _differences(timeline: Timeline, before: Database, after: Database, details: bool) -> Iterator[Change]:
    vocabulary = timeline.program.vocabulary
    for atom in dict.fromkeys([*_held(after), *_held(before)]) if before is not after else ():
        if vocabulary.is_detail(atom) and not details:
            continue
        if isinstance(atom, s.NumberOf):
            cell: GroundAtom = (f"number:{atom.number}", tuple(after.position[name] for name in atom.things))
            old, new = (
                None if (value := board.values.get(cell)) is None else literal(vocabulary, atom, value)
                for board in (before, after)
            )
            if old and not new:
                yield _change(timeline, spoken(vocabulary, s.Compare("=", atom, old)), "ends", _behind(timeline, atom))
            elif new and old != new:
                was = spoken(vocabulary, old) if old else None
                yield _change(
                    timeline, spoken(vocabulary, s.Compare("=", atom, new)), "begins", _behind(timeline, atom), was
                )
        elif bool(supports(before, atom)) != (holds := bool(supports(after, atom))):
            yield _change(timeline, spoken(vocabulary, atom), "begins" if holds else "ends", _behind(timeline, atom))


def _behind(timeline: Timeline, atom: Atom) -> list[RuleInstance]:
    last = len(timeline.moments) - 1
    by = [
        (each, at)
        for each, at in decide(timeline, atom).by
        if at == last and (not isinstance(each, Given) or each.moment == last)
    ]
    return [each for each, _ in instances_behind(by)]


def _prevented(timeline: Timeline, moment: Moment) -> Iterator[Change]:
    for instances in moment.effects.instances.values():
        for each in instances:
            if each.status in ("struck", "off"):
                above = (
                    moment.effects.defeaters(each)
                    if each.status == "struck"
                    else moment.effects.switchers(each.head, each.row)
                )
                yield _change(timeline, said(moment.board, each), "prevented", above)
