"""Situations in which two programs answer one question differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import KIND, LiteralPattern, SymbolTable, modifier_predicate
from rulewright.reasoner.compiler.normalize import NormalRule, expand_modifier_family
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.effects import literal
from rulewright.reasoner.engine.judge import Verdict
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.warnings import deciding_rules
from rulewright.reasoner.smt.driver.goals import Goal
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import judged, ledgers
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import typical_places
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.encode_totals import amount_of
from rulewright.reasoner.smt.encoding.encode_verdict import Point, deciders, verdict
from rulewright.reasoner.smt.encoding.fact_variables import reranked
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, GaveUp, Lit
from rulewright.reasoner.smt.encoding.guards import STEPS

# The verdicts before and after. They are both yes where a value changes.
Turn = tuple[Verdict, Verdict]
VERDICTS: tuple[Verdict, ...] = ("yes", "no", "conflict", "silent")


@dataclass(frozen=True)
class Shift:
    """`deciding` are the rules that decide the question in either program, and `applying` all that it depends on."""

    witness: Witness
    point: Point
    turn: Turn
    deciding: frozenset[str]
    applying: frozenset[str]


@dataclass(frozen=True)
class Shifts:
    """`unknown` says why there may be more."""

    found: tuple[Shift, ...]
    unknown: str = ""


@dataclass(frozen=True)
class Compared(Task):
    """A question about the things `0` and `1`, perhaps after an `event`, where the `steady` ones keep their verdicts.

    Its result has a Shift for each way in which the verdict can turn but the `ignored`, and again for each of `rules`
    that can decide it. A total is compared only for what `modifier` is worth in it.
    """

    point: Point
    steady: tuple[Point, ...] = ()
    event: str | None = None
    modifier: str | None = None
    ignored: frozenset[Turn] = frozenset()
    first_only: bool = False
    doing = "Comparing rulings"

    def run(self, searcher: Searcher) -> Shifts:
        found: list[Shift] = []
        chained = any(self.event in side.program.raisers for side in searcher.sides)
        moments = range(1, STEPS + 1) if chained else [int(bool(self.event))]
        try:
            for moment, rule in product(moments, (*self.rules, None)):
                while not (found and self.first_only):
                    seen = {*self.ignored, *(each.turn for each in found if rule is None or rule in each.deciding)}
                    formula, shown = partial(self._formula, moment, rule, seen), partial(self._shown, rule, seen)
                    if (shift := searcher.find(Goal(formula, shown, (self.event,)))) is None:
                        break
                    found.append(shift)
        except GaveUp as error:
            return Shifts(tuple(found), str(error))
        return Shifts(tuple(found))

    def _rows(self, size: int) -> list[Binding]:
        things = free_things(self.point)
        choices = product(range(size), repeat=len(things)) if self.event else typical_places(len(things), size)
        rows = [dict(zip(things, each, strict=True)) for each in choices]
        return [row for row in rows if not getattr(self.point, "against", None) or row["0"] != row["1"]]

    def _formula(self, moment: int, rule: str | None, seen: set[Turn], plays: Sequence[Play]) -> Lit:
        circuit, ways = plays[0].circuit, []
        for row in self._rows(len(plays[0].board(0).individuals)):
            if (worth := self._revalued(plays, row)) == FALSE or (
                turns := _turns(plays, moment, self.point, row, seen)
            ) == FALSE:
                continue
            steady = [-_turns(plays, moment, each, row) for each in self.steady]
            steady += (
                [-_turns(plays, 0, self.point, row), *(-each.goes_on(moment) for each in plays)] if self.event else []
            )
            speaks = circuit.any(self._speaks(each, moment, rule, row) for each in plays) if rule else TRUE
            ways.append(circuit.both(worth, turns, speaks, *steady))
        return circuit.any(ways)

    def _revalued(self, plays: Sequence[Play], row: Binding) -> Lit:
        """Whether the unit gets the modifier, and it may count differently."""
        if self.modifier is None or not isinstance(self.point, s.ModifierTotal):
            return TRUE
        circuit, name, purpose = plays[0].circuit, self.modifier, self.point.purpose
        serving = [
            each
            for each in plays
            if name in each.plans.vocabulary.modifiers and purpose in each.plans.vocabulary.modifiers[name].worths
        ]
        amounts = [amount_of(each.board(0), name, purpose, row["0"], row.get("1")) for each in serving]
        families = [
            [(one.pick, each.plans.vocabulary.members(one.family)) for one in each.plans.vocabulary.stacking]
            for each in serving
        ]
        got = circuit.any(each.got for each in amounts)
        if len(serving) < 2 or [each for each in families[0] if name in each[1]] != [
            each for each in families[1] if name in each[1]
        ]:
            return got
        old, new = amounts
        alike = [
            circuit.same(*pair)
            for pair in ((old.adds, new.adds), (old.multiplies, new.multiplies), (old.value.known, new.value.known))
        ]
        return circuit.both(
            got,
            -circuit.both(
                *alike, circuit.either(-old.value.known, circuit.compare("=", old.value.term, new.value.term))
            ),
        )

    def _speaks(self, unfolding: Play, moment: int, rule: str, row: Binding) -> Lit:
        """Whether a conclusion of the rule on this very question is left."""
        steps = [each for n in range(1, moment + 1) for each in unfolding.step(n)]
        return unfolding.circuit.any(
            unfolding.circuit.both(happens, contest.left(each))
            for happens, contest in [(TRUE, unfolding.board(moment).contest), *steps]
            for each in deciders(contest, self._asked, row)
            if each[0].rule.name == rule
        )

    @property
    def _asked(self) -> Point:
        return s.Gets("0", self.modifier) if self.modifier else self.point

    def _shown(
        self, rule: str | None, seen: set[Turn], witness: Witness, timelines: Sequence[Timeline]
    ) -> Shift | None:
        applying, shifts = frozenset(name for each in timelines for name in self._applying(each)), []
        for row in self._rows(len(witness.individuals)):
            names = {thing: witness.individuals[x] for thing, x in row.items()}
            turn = _turn(timelines, point := substitute(self.point, names))
            if turn and turn not in seen:
                judgements = filter(None, (judged(each, substitute(self._asked, names)) for each in timelines))
                deciding = {name for each in judgements for name in deciding_rules(each)}
                aside = any(_turn(timelines, substitute(each, names)) for each in self.steady), rule not in deciding
                shifts.append(
                    (aside, Shift(witness, point, turn, frozenset(filter(None, {*deciding, rule})), applying))
                )
        return min(shifts, key=lambda each: each[0])[1] if shifts else None

    def _applying(self, timeline: Timeline) -> set[str]:
        program, asked = timeline.program, self._asked
        claims = (
            each
            for predicate in _predicates(program.vocabulary, asked)
            for each in program.claimants.get(predicate, ())
        )
        heads = [head for head, shape in claims if _bears(program.shapes, asked, head, shape)]
        heads += [each.head for moment in timeline.moments for each in moment.raised_by]
        upstream = program.schedule.upstream(heads)
        return {
            program.heads[n].rule.name
            for ledger in (timeline.moments[0].board, *ledgers(timeline))
            for n in ledger.instances.keys() & upstream
            if ledger.instances[n]
        }


def speakers(plans: ProgramIndex, point: Point, event: str | None) -> list[NormalRule]:
    """The standing heads, or an event's, that say something on a question."""
    found = (
        head
        for predicate in _predicates(plans.vocabulary, point)
        for head, shape in plans.claimants.get((event, predicate), ())
        if _bears(plans.shapes, point, head, shape)
    )
    return list(dict.fromkeys(found))


def _predicates(vocabulary: Vocabulary, point: Point) -> list[str]:
    match point:
        case s.Gets():
            return [
                modifier_predicate(each.modifier, each.purpose) for each in expand_modifier_family(point, vocabulary)
            ]
        case s.Related(relation):
            return [f"relation:{relation}"]
        case s.Acts(_, action):
            return [f"action:{action}"]
        case s.NumberOf(number):
            return [f"number:{number}"]
    return [KIND]


def _bears(shapes: SymbolTable, point: Point, head: NormalRule, shape: LiteralPattern) -> bool:
    """On a kind, a claim bears if it gives the kind or takes it away; not if it only excludes it."""
    if not isinstance(point, s.Is):
        return True
    return bool(
        shape.yes & shapes.bit[point.kind]
        or (not shape.yes and shape.no & shapes.below[point.kind])
        or (head.rule.trigger and shape.no & shapes.bit[point.kind])
    )


def _turns(plays: Sequence[Play], moment: int, point: Point, row: Binding, seen: set[Turn] | None = None) -> Lit:
    """Whether the answer changes, in a way that is not one of `seen`."""
    circuit, (old, new) = plays[0].circuit, (verdict(each, moment, point, row) for each in plays)
    if old == new:
        return FALSE
    turns = [turn for turn in product(VERDICTS, repeat=2) if turn[0] != turn[1] and turn not in (seen or ())]
    ways = [
        circuit.both(getattr(old, before), getattr(new, after))
        for before, after in turns
        if getattr(old, before) != getattr(new, before)
    ]
    if ("yes", "yes") not in (seen or ()):
        scale = plays[0].plans.vocabulary.scale_of(point) if isinstance(point, s.NumberOf) else None
        ranked = reranked(
            circuit, new.value, *(each.plans.vocabulary.scales.get(scale or "", ()) for each in plays[::-1])
        )
        ways.append(circuit.both(old.yes, new.yes, circuit.compare("!=", old.value, ranked)))
    return circuit.any(ways)


def _turn(timelines: Sequence[Timeline], point: Point) -> Turn | None:
    old, new = judgements = [judged(each, point) for each in timelines]
    if old is None or new is None:
        return None
    values = [
        literal(timeline.program.vocabulary, point, each.value)
        if each and each.value is not None and isinstance(point, s.Expression)
        else None
        for timeline, each in zip(timelines, judgements, strict=True)
    ]
    return (old.verdict, new.verdict) if old.verdict != new.verdict or values[0] != values[1] else None
