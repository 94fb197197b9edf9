"""The verdict on a question, with whatever decides it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, TypeAlias

from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.traversal import substitute
from rulewright.reasoner.compiler.literals import MISSING, GroundLiteral, Number, entails, members
from rulewright.reasoner.compiler.normalize import add_inequalities_within
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.defeat import DefeatTable, Given, RuleInstance, Source
from rulewright.reasoner.engine.facts import claims_of
from rulewright.reasoner.engine.joins import COMPARISONS
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.premises import Atom, Evaluated, Premises, claim_of, points_of

Verdict: TypeAlias = Literal["yes", "no", "conflict", "silent"]


@dataclass(frozen=True)
class Decision:
    """The verdict on one point.

    `by` are the claimants that decide it, or the sides of its conflict, each with the moment at which it was made;
    `lost` are those that were struck out or switched off. `untold` marks a verdict that rests only on nothing giving
    the kind, state or relation.
    """

    point: Atom
    verdict: Verdict
    by: tuple[tuple[Source, int], ...] = ()
    lost: tuple[tuple[RuleInstance, int], ...] = ()
    untold: bool = False


@dataclass(frozen=True)
class Judgement:
    """`decisions` are on all the points that the question covers; those in `deciding` give its verdict."""

    verdict: Verdict
    value: Number | None
    decisions: tuple[Decision, ...]
    deciding: tuple[Decision, ...]


def judge(timeline: Timeline, question: Question) -> Judgement:
    """The question's newcomers must have joined the timeline."""
    asked, board = question.asked, timeline.board
    board.work = 0
    if not isinstance(asked, s.Is | s.Related | s.Gets | s.Acts):
        return _reckon(timeline, asked)
    points: list[Atom] = [asked]
    if isinstance(asked, s.Gets):
        points = [*points_of(timeline.program, board, asked)]
    elif question.some:
        choices = product(*(_of_kinds(board, thing.kinds) for thing in question.some))
        points = [
            substitute(asked, dict(zip((thing.name for thing in question.some), each, strict=True))) for each in choices
        ]
    decisions = tuple(decide(timeline, point) for point in points)
    # A positive question asks whether it is so of any point, and a negative one whether of every point.
    positive = getattr(asked, "positive", True)
    order: list[Verdict] = ["yes", "conflict", "silent", "no"] if positive else ["no", "conflict", "silent", "yes"]
    considered = _particular(decisions)
    found = {each.verdict for each in considered} or {order[-1] if isinstance(asked, s.Related) else "silent"}
    verdict = next(each for each in order if each in found)
    return Judgement(verdict, None, decisions, tuple(each for each in considered if each.verdict == verdict))


def decide(timeline: Timeline, point: Atom) -> Decision:
    board, now = timeline.board, len(timeline.moments) - 1
    number = isinstance(point, s.NumberOf)
    claims = (
        [claim_of(board, point)] if isinstance(point, s.NumberOf) else claims_of(board.shapes, point, board.position)
    )
    friends, foes = board.friends(claims[0]), [] if number else board.foes(claims)
    lost = _lost([*friends, *foes], now)
    past, settled = _last_word(timeline, claims, number)
    lost += past
    held = [each for each in friends if each.status == "held"]
    if number and claims[0][0] in board.values:
        return Decision(
            point, "yes", tuple((each, now) for each in held if getattr(each, "value", None) != MISSING), lost
        )
    linked = isinstance(point, s.Related) and claims[0][0] in board.chained
    anything = isinstance(point, s.Is) and point.kind == THING
    if (held and not number) or (linked and claims[0][1]) or (anything and claims[0][1]):
        return Decision(point, "yes", tuple((each, now) for each in held), lost)
    if (against := [each for each in foes if each.status == "held"]) or linked or anything:
        return Decision(point, "no", tuple((each, now) for each in against), lost)
    sides = _sides(board, [*friends, *foes], now)
    for index, moment in enumerate(timeline.moments):
        if moment.stated == timeline.moments[-1].stated:
            sides += _sides(moment.effects, _touching(moment.effects, claims, number), index)
    if sides:
        return Decision(point, "conflict", sides, lost)
    if isinstance(point, s.Is | s.Related):
        return Decision(point, "no" if point.positive else "yes", settled, lost, untold=True)
    return Decision(point, "silent", tuple((each, now) for each in held), lost)


def _particular(decisions: tuple[Decision, ...]) -> list[Decision]:
    """Silence on a modifier in general says nothing where the rules speak of it against some opponent."""
    spoken = {
        replace(each.point, against=None) for each in decisions if isinstance(each.point, s.Gets) and each.point.against
    }
    return [each for each in decisions if each.verdict != "silent" or each.point not in spoken]


def _of_kinds(board: Database, kinds: Iterable[str]) -> list[str]:
    mask = board.masks["kind:Thing"]
    for kind in kinds:
        mask &= board.masks[f"kind:{kind}"]
    return [board.names[n] for n in members(mask)]


def _lost(claimants: Iterable[Source], moment: int) -> tuple[tuple[RuleInstance, int], ...]:
    return tuple(
        (each, moment) for each in claimants if isinstance(each, RuleInstance) and each.status in ("struck", "off")
    )


def _touching(ledger: DefeatTable, claims: list[GroundLiteral], number: bool) -> list[Source]:
    if number:
        return [each for _, each in ledger.at(claims[0][0])]
    return [*ledger.friends(claims[0]), *ledger.foes(claims)]


def _sides(ledger: DefeatTable, claimants: list[Source], moment: int) -> tuple[tuple[Source, int], ...]:
    touching = [each for each in claimants if isinstance(each, RuleInstance) and each.status == "conflict"]
    return tuple(
        (each, moment)
        for each in dict.fromkeys([*touching, *(other for each in touching for other in ledger.opponents(each))])
    )


def _last_word(
    timeline: Timeline, claims: list[GroundLiteral], number: bool
) -> tuple[tuple[tuple[RuleInstance, int], ...], tuple[tuple[Source, int], ...]]:
    """From the latest step that bore on a point: the effects that were struck out, and whatever put an end to it."""
    cell, yes, no, _ = claims[0]
    for index in range(len(timeline.moments) - 1, 0, -1):
        moment = timeline.moments[index]
        touching = _touching(moment.effects, claims, number)
        # What the point says or denies: `yes` has a kind's bit with those above it, and `no` with those beneath.
        ended: list[Source] = [
            new
            for old, new in moment.dropped
            if any(claim[0] == cell and (entails(claim, claims[0]) if yes else claim[1] & no) for claim in old.claims)
        ]
        stops = [each for each in touching if each.status == "held" and not each.claims[0][1]]
        if touching or ended:
            caused = {cause for new in ended if isinstance(new, Given) for cause in new.causes}
            return _lost(touching, index), tuple(
                (each, index) for each in dict.fromkeys([*ended, *stops]) if each not in caused
            )
    return (), ()


def _reckon(timeline: Timeline, asked: s.Expression | s.Compare) -> Judgement:
    program, board = timeline.program, timeline.board
    comparison = add_inequalities_within(
        asked if isinstance(asked, s.Compare) else s.Compare("=", asked, asked), program.vocabulary
    )
    try:
        left, right = (
            program.matcher.workshop.worker(side)(board, board.position) for side in (comparison.left, comparison.right)
        )
    except Fault as fault:
        raise refuse("cannot-work-out", f"the question cannot be worked out: {fault}", Place("question")) from None
    premises = Premises(program, board)
    waiting: list[Atom | Evaluated] = [Evaluated(comparison, board.position)]
    for each in waiting:
        waiting += premises.of_reckoned(each) if isinstance(each, Evaluated) else ()
    decisions = tuple(
        decide(timeline, atom)
        for atom in dict.fromkeys(each for each in waiting if isinstance(each, s.NumberOf | s.Gets))
    )
    if left is None or right is None:
        disputed = tuple(each for each in decisions if each.verdict == "conflict")
        return Judgement("conflict" if disputed else "silent", None, decisions, disputed or decisions)
    if isinstance(asked, s.Compare):
        return Judgement("yes" if COMPARISONS[asked.operator](left, right) else "no", None, decisions, decisions)
    return Judgement("yes", left, decisions, decisions)
