"""The verdict on a query, with whatever decides it."""

from collections.abc import Iterable
from itertools import product
from typing import Literal, TypeAlias

from rulewright.ontology.model.axioms import THING
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundLiteral, entails, members
from rulewright.reasoner.compiler.scenario import MISSING, Query
from rulewright.reasoner.compiler.traversal import instantiated
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.eval_expressions import COMPARISONS
from rulewright.reasoner.engine.instances import Fault, Given, RuleInstance, Source
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.premises import Evaluated, Premise, Premises, points_of
from rulewright.reasoner.engine.rejections import Rejection, Unworkable
from rulewright.reasoner.engine.timeline import Timeline

Verdict: TypeAlias = Literal["yes", "no", "conflict", "silent"]
# The sorts that are under the closed-world assumption: what nothing gives is not so.
CLOSED = ("kind", "relation")


@immutable
class Decision:
    """The verdict on one point.

    `by` are the sources that decide it, or the sides of its conflict, each with the moment at which it was made;
    `lost` are those that were struck out or switched off. `untold` marks a verdict that rests only on nothing giving
    the kind, state or relation.
    """

    point: ir.Atom
    verdict: Verdict
    by: tuple[tuple[Source, int], ...] = ()
    lost: tuple[tuple[RuleInstance, int], ...] = ()
    untold: bool = False


@immutable
class Judgement:
    """`decisions` are on all the points that the query covers; those in `deciding` give its verdict."""

    verdict: Verdict
    value: ir.Number | None
    decisions: tuple[Decision, ...]
    deciding: tuple[Decision, ...]

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of those that decide it."""
        return rule_names(each for each, _ in instances_behind(pair for each in self.deciding for pair in each.by))


def instances_behind(sources: Iterable[tuple[Source, int]]) -> list[tuple[RuleInstance, int]]:
    """Each instance with its moment; for a fact that an event made, the effects that made it."""
    found: list[tuple[RuleInstance, int]] = []
    for source, moment in sources:
        if isinstance(source, Given):
            found += [(cause, source.moment) for cause in source.causes]
        elif isinstance(source, RuleInstance):
            found.append((source, moment))
    return list(dict.fromkeys(found))


def rule_names(instances: Iterable[RuleInstance]) -> tuple[str, ...]:
    return tuple(sorted({each.rule.name for each in instances}))


def judge(timeline: Timeline, query: Query) -> Judgement:
    """The query's newcomers must have joined the timeline."""
    atoms, db = query.atoms, timeline.db
    if atoms is None:
        assert not isinstance(query.asked, ir.OneOf)
        return _work_out(timeline, query.asked)
    points = points_of(db, atoms)
    if query.some:
        names = [each.name for each in query.some]
        choices = product(*(_of_kinds(db, each.kinds) for each in query.some))
        points = [instantiated(atoms[0], dict(zip(names, each, strict=True))) for each in choices]
    decisions = tuple(decide(timeline, point) for point in points)
    # A positive query asks whether it is so of any point, and a negative one whether of every point.
    positive = all(each.positive for each in atoms)
    order: list[Verdict] = ["yes", "conflict", "silent", "no"] if positive else ["no", "conflict", "silent", "yes"]
    considered = _particular(decisions)
    found = {each.verdict for each in considered} or {order[-1] if query.some else "silent"}
    verdict = next(each for each in order if each in found)
    return Judgement(verdict, None, decisions, tuple(each for each in considered if each.verdict == verdict))


def decide(timeline: Timeline, point: ir.Atom) -> Decision:
    db, now, number = timeline.db, len(timeline.moments) - 1, point.sort == "number"
    literals = db.literals_of(point)[: 1 if number else None]
    own = literals[0]
    friends, foes = db.friends(own), [] if number else db.foes(literals)
    past, settled = _last_word(timeline, literals, number)
    lost = _lost([*friends, *foes], now) + past
    held = [each for each in friends if each.status == "held"]
    if number and own.cell in db.values:
        return Decision(point, "yes", tuple((each, now) for each in held if each.value != MISSING), lost)
    certain = own.cell in db.chained or point.predicate == f"kind:{THING}"
    if (held and not number) or (certain and own.yes):
        return Decision(point, "yes", tuple((each, now) for each in held), lost)
    if (against := [each for each in foes if each.status == "held"]) or certain:
        return Decision(point, "no", tuple((each, now) for each in against), lost)
    sides = _sides(db, [*friends, *foes], now)
    for index, moment in enumerate(timeline.moments):
        if moment.stated == timeline.moments[-1].stated:
            sides += _sides(moment.effects, _touching(moment.effects, literals, number), index)
    if sides:
        return Decision(point, "conflict", sides, lost)
    if point.sort in CLOSED:
        return Decision(point, "no" if point.positive else "yes", settled, lost, untold=True)
    return Decision(point, "silent", tuple((each, now) for each in held), lost)


def _particular(decisions: tuple[Decision, ...]) -> list[Decision]:
    """Silence on a modifier in general says nothing where the rules speak of it against some opponent."""
    directed = (each.point for each in decisions if each.point.sort == "modifier" and each.point.terms[1:])
    spoken = {(each.predicate, each.terms[:1]) for each in directed}
    return [
        each for each in decisions if each.verdict != "silent" or (each.point.predicate, each.point.terms) not in spoken
    ]


def _of_kinds(db: Model, kinds: Iterable[str]) -> list[str]:
    mask = db.masks["kind:Thing"]
    for kind in kinds:
        mask &= db.having(f"kind:{kind}")
    return [db.names[n] for n in members(mask)]


def _lost(sources: Iterable[Source], moment: int) -> tuple[tuple[RuleInstance, int], ...]:
    return tuple(
        (each, moment) for each in sources if isinstance(each, RuleInstance) and each.status in ("struck", "off")
    )


def _touching(table: DefeatTable, literals: list[GroundLiteral], number: bool) -> list[Source]:
    if number:
        return [each for _, each in table.at(literals[0].cell)]
    return [*table.friends(literals[0]), *table.foes(literals)]


def _sides(table: DefeatTable, sources: list[Source], moment: int) -> tuple[tuple[Source, int], ...]:
    touching = [each for each in sources if isinstance(each, RuleInstance) and each.status == "conflict"]
    alike = {tuple(each.literals): each for each in touching}.values()
    sides = dict.fromkeys([*touching, *(other for each in alike for other in table.opponents(each))])
    return tuple((each, moment) for each in sides)


def _last_word(
    timeline: Timeline, literals: list[GroundLiteral], number: bool
) -> tuple[tuple[tuple[RuleInstance, int], ...], tuple[tuple[Source, int], ...]]:
    """From the latest step that bore on a point: the effects that were struck out, and whatever put an end to it."""
    cell, yes, no, _ = literals[0]
    for index in range(len(timeline.moments) - 1, 0, -1):
        moment = timeline.moments[index]
        touching = _touching(moment.effects, literals, number)
        # What the point says or denies: `yes` has a kind's bit with those above it, and `no` with those beneath.
        ended: list[Source] = [
            new
            for old, new in moment.dropped
            if any(
                literal.cell == cell and (entails(literal, literals[0]) if yes else literal.yes & no)
                for literal in old.literals
            )
        ]
        stops = [each for each in touching if each.status == "held" and not each.literals[0].yes]
        if touching or ended:
            caused = {cause for new in ended if isinstance(new, Given) for cause in new.causes}
            return _lost(touching, index), tuple(
                (each, index) for each in dict.fromkeys([*ended, *stops]) if each not in caused
            )
    return (), ()


def _work_out(timeline: Timeline, asked: ir.Expression | ir.Compare) -> Judgement:
    db, comparison = timeline.db, asked if isinstance(asked, ir.Compare) else ir.Compare("=", asked, ir.Constant(0))
    try:
        left, right = (db.value(side, db.position) for side in (comparison.left, comparison.right))
    except Fault as fault:
        raise Rejection(Unworkable(None, (), fault.failure)) from None
    waiting: list[Premise] = [Evaluated(comparison, db.position)]
    for each in waiting:
        waiting += Premises(db).of_evaluated(each) if isinstance(each, Evaluated) else ()
    valued = (each for each in waiting if isinstance(each, ir.Atom) and each.sort in ("number", "modifier"))
    decisions = tuple(decide(timeline, atom) for atom in dict.fromkeys(valued))
    if left is None or right is None:
        disputed = tuple(each for each in decisions if each.verdict == "conflict")
        return Judgement("conflict" if disputed else "silent", None, decisions, disputed or decisions)
    if isinstance(asked, ir.Compare):
        return Judgement("yes" if COMPARISONS[asked.operator](left, right) else "no", None, decisions, decisions)
    return Judgement("yes", left, decisions, decisions)
