"""The chance of each answer to a query, through a scenario's events. A missing number or a conflict is kept in view."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rulewright.reasoner.abduction.missing_inputs import Doubts, doubts_of, relaxation_of
from rulewright.reasoner.chance.budget import Budget
from rulewright.reasoner.chance.elimination import Elimination, World, model_of, trouble_in
from rulewright.reasoner.chance.ground_graph import Cell, GroundGraph, ScenarioGraph, Throw
from rulewright.reasoner.chance.rolling import Roller
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.scenario import Query, Step
from rulewright.reasoner.engine.eval_expressions import COMPARISONS
from rulewright.reasoner.engine.instances import Fault, Rolls, RuleInstance
from rulewright.reasoner.engine.judge import Verdict, judge
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.rejections import reject_all
from rulewright.reasoner.engine.standing_rolls import due_rolls, with_rolls
from rulewright.reasoner.engine.timeline import Timeline, resume

# Looking for doubts through a scenario's events takes about as long as evaluating a table for so many rules.
_RULES_A_TABLE = 10


class Outcome(NamedTuple):
    verdict: Verdict
    value: ir.Number | None = None


@dataclass
class Link:
    """A number that hangs on rolls. `samples` are tables as the dice may leave them, one for each way to decide it."""

    chances: dict[ir.Number | None, Fraction] = field(default_factory=dict)
    samples: dict[Hashable, Timeline] = field(default_factory=dict)


@dataclass
class Distribution:
    """The chances mean nothing while a number is `missing`. `links` are in the order that they are worked out.

    `samples` has a table for each set of rules that was seen to decide the query. `conflicts` are those upstream.
    """

    chances: dict[Outcome, Fraction] = field(default_factory=dict)
    missing: dict[ir.Atom, None] = field(default_factory=dict)
    conflicts: dict[Hashable, tuple[Timeline, RuleInstance, int]] = field(default_factory=dict)
    links: dict[ir.Atom, Link] = field(default_factory=dict)
    samples: dict[Hashable, Timeline] = field(default_factory=dict)
    rolled: bool = False
    complete: bool = True


class _History(NamedTuple):
    """The scenario so far, for some ways that the dice fell."""

    timeline: Timeline
    chance: Fraction
    trouble: frozenset[Hashable] = frozenset()


def distribution_of(timeline: Timeline, query: Query, budget: Budget) -> Distribution:
    """The timeline has no rolls, and the query's newcomers have joined it. Raises TooManyOutcomes or a Rejection."""
    inference = _Inference(timeline, query, budget, every_roll=False)
    found = inference.run()
    # The search for missing numbers follows chains of events more loosely, and may ask for a roll that was passed over.
    if timeline.scenario.steps and any(map(inference.may_be_rolled, found.missing)):
        return _Inference(timeline, query, budget, every_roll=True).run()
    return found


class _Inference:
    def __init__(self, timeline: Timeline, query: Query, budget: Budget, *, every_roll: bool) -> None:
        self.base, self.query, self.budget, self._every_roll = timeline, query, budget, every_roll
        self.roller, self.found = Roller(budget), Distribution()
        self._walk = len(timeline.program.rules) // _RULES_A_TABLE if timeline.scenario.steps else 0

    def run(self) -> Distribution:
        base, found, steps = self.base, self.found, self.base.scenario.steps
        doubts = doubts_of(base, self.query)
        found.missing.update(dict.fromkeys(each for each in doubts.missing if not self.may_be_rolled(each)))
        if found.missing:
            return found
        suspect = bool(doubts.conflicts or doubts.faults or steps or not doubts.complete)
        histories = self._played() if steps else [_History(base, Fraction(1))]
        self.budget.spend(tables=self._walk * (len(histories) - 1))
        for history in histories:
            self._answer(history, suspect)
        return found

    def may_be_rolled(self, number: ir.Atom) -> bool:
        slicer = self.base.db.slicer
        speakers = (rule for rule, _ in slicer.speakers.get(number.predicate, ()))
        return any(
            self.base.scenario.steps if rule.trigger else slicer.by_chance >> rule.index & 1 for rule in speakers
        )

    # Events

    def _played(self) -> list[_History]:
        """After each step, histories are merged if they leave the same facts, and the same rolls for later."""
        base, steps = self.base, self.base.scenario.steps
        start = replace(base, moments=base.moments[:1])
        histories, wanted = [_History(start, Fraction(1))], self._throws(steps)
        for number, step in enumerate(steps, 1):
            later, merged = self._throws(steps[number:]), dict[Hashable, _History]()
            for before in histories:
                for each in self._following(before, step, number, wanted, later):
                    db = each.timeline.db
                    rolls = frozenset(
                        made for made in db.rolls.items() if not made[0][2] and Throw(*made[0][:2]) in later
                    )
                    disputed = (
                        m.effects.with_status("conflict") for m in each.timeline.moments[len(before.timeline.moments) :]
                    )
                    trouble = each.trouble.union(
                        (number, one.rule, *one.binding.values()) for some in disputed for one in some
                    )
                    key = frozenset(given.fact for given in db.givens), rolls, trouble
                    chance = each.chance + (merged[key].chance if key in merged else 0)
                    merged[key] = _History(each.timeline, chance, trouble)
            histories, wanted = list(merged.values()), later
        joined = ((each, each.timeline.joined_by(self.query.newcomers)) for each in histories)
        return [each._replace(timeline=_with_rolls(timeline, each.timeline.db.rolls)) for each, timeline in joined]

    def _throws(self, steps: tuple[Step, ...]) -> set[Throw]:
        """Those that can bear on the query, from here on."""
        possible = relaxation_of(self.base, self.query)
        return set(ScenarioGraph(self.base.db, self.budget, steps, possible).add_query(self.query).members)

    def _following(
        self, history: _History, step: Step, number: int, wanted: set[Throw], later: set[Throw]
    ) -> Iterable[_History]:
        """A step often ends the rolls that it reads. So they are first merged, and kept apart only if one may stand."""
        db = history.timeline.db
        if step.event and len(db.slicer.chain(step.event.symbol)) == 1:
            read = later.intersection(GroundGraph(db, self.budget).add_event(step.event, 0).members)
            if read := {each for each in read if each.site in self._standing_sites}:
                merged = list(self._stepped(history, step, number, wanted, later - read))
                if not any(_calls_for(with_rolls(each.timeline.db, db.rolls), read) for each in merged):
                    return merged
        return self._stepped(history, step, number, wanted, later)

    @cached_property
    def _standing_sites(self) -> set[str]:
        rules = (self.base.program.rules[n] for n in self.base.program.rolling)
        return {site for rule in rules if not rule.trigger for site in rule.sites}

    def _stepped(
        self, history: _History, step: Step, number: int, wanted: Container[Throw], later: Container[Throw]
    ) -> Iterator[_History]:
        """Roll for each event of a step's chain in turn, and play the step again each time."""
        waiting = [(history, len(history.timeline.moments))]
        while waiting:
            history, moment = waiting.pop()
            self.budget.spend(tables=1 + moment - len(history.timeline.moments))
            trial = resume(history.timeline, step, number, stop=moment)
            if moment >= len(trial.moments) or (event := trial.moments[moment].event) is None:
                yield history._replace(timeline=trial)
                continue
            graph = GroundGraph(trial.moments[moment - 1].db, self.budget).add_event(event, moment)
            chained = len(trial.db.slicer.chain(event.symbol)) > 1 or moment > len(history.timeline.moments)
            made = None if self._every_roll else wanted
            rolled = Elimination(graph, self.roller, self.budget, made, wanted if chained else later).run()
            self.budget.spend(tables=len(rolled.worlds) - 1)
            for world in rolled.worlds:
                self.found.rolled |= bool(world.rolls)
                timeline = _with_rolls(history.timeline, world.rolls)
                trouble = history.trouble | world.trouble | (trouble_in(model_of(world)) if graph.order else set())
                waiting.append((_History(timeline, history.chance * world.weight / rolled.total, trouble), moment + 1))

    # The query

    def _answer(self, history: _History, suspect: bool) -> None:
        timeline, found = history.timeline, self.found
        graph = GroundGraph(timeline.db, self.budget).add_query(self.query)
        rolled = Elimination(graph, self.roller, self.budget).run()
        self.budget.spend(tables=self._walk * (len(rolled.worlds) - 1))
        weights: Counter[Outcome] = Counter()
        for world, db in rolled.views(None, plain=not suspect):
            found.rolled |= bool(world.rolls)
            outcome = None if db is world.near or world.trouble else self._worked_out(db)
            if outcome is None or not weights:
                outcome = self._judged(_in_world(timeline, world), suspect or bool(world.trouble))
            weights[outcome] += world.weight
            if found.missing:
                return
        for outcome, weight in weights.items():
            found.chances[outcome] = found.chances.get(outcome, 0) + history.chance * Fraction(weight, rolled.total)
        for cell, marginal in rolled.marginals.items():
            link = found.links.setdefault(_atom(timeline.db, cell), Link())
            for value, chance in marginal.chances.items():
                link.chances[value] = link.chances.get(value, 0) + history.chance * chance
            for key in marginal.samples.keys() - link.samples.keys():
                link.samples[key] = _in_world(timeline, marginal.samples[key])

    def _worked_out(self, db: Model) -> Outcome | None:
        """The quick way, for a sum or a comparison that has all its numbers."""
        asked = self.query.asked
        assert not isinstance(asked, ir.OneOf)
        try:
            if not isinstance(asked, ir.Compare):
                return None if (value := db.value(asked, db.position)) is None else Outcome("yes", value)
            left, right = db.value(asked.left, db.position), db.value(asked.right, db.position)
        except Fault:
            return None
        if left is None or right is None:
            return None
        return Outcome("yes" if COMPARISONS[asked.operator](left, right) else "no")

    def _judged(self, timeline: Timeline, suspect: bool) -> Outcome:
        judgement, found = judge(timeline, self.query), self.found
        found.samples.setdefault((judgement.verdict, judgement.rules, bool(judgement.value)), timeline)
        lacks = judgement.verdict == "silent" and self.query.atoms is None
        doubts = Doubts((), (), ())
        if suspect or lacks or trouble_in(timeline.db):
            self.budget.spend(tables=1)
            doubts = doubts_of(timeline, self.query)
        reject_all(doubts.faults)
        found.complete &= doubts.complete
        found.missing.update(dict.fromkeys(doubts.missing))
        for side, at in doubts.conflicts:
            found.conflicts.setdefault((side.rule, *side.binding.values()), (timeline, side, at))
        return Outcome("conflict") if doubts.conflicts else Outcome(judgement.verdict, judgement.value)


def _atom(db: Model, cell: Cell) -> ir.Atom:
    return ir.Atom(cell.predicate, tuple(db.names[n] for n in cell.places))


def _ending_with(timeline: Timeline, db: Model) -> Timeline:
    return replace(timeline, moments=(*timeline.moments[:-1], replace(timeline.moments[-1], db=db)))


def _in_world(timeline: Timeline, world: World) -> Timeline:
    return _ending_with(timeline, model_of(world))


def _with_rolls(timeline: Timeline, rolls: Rolls) -> Timeline:
    return timeline if rolls is timeline.db.rolls else _ending_with(timeline, with_rolls(timeline.db, rolls))


def _calls_for(db: Model, throws: set[Throw]) -> bool:
    keys, gathered = due_rolls(db, {each.site for each in throws})
    return bool(gathered) or any(Throw(*key[:2]) in throws for key in keys)
