"""Variable elimination over a ground graph: roll in order, and merge the worlds that nothing later can tell apart.

So a chain of pools costs the sum of its stages, and not their product. A merged world keeps the rolls of one of its
members, which the engine can evaluate and explain like any other table.
"""

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any

from rulewright.reasoner.chance.budget import Budget
from rulewright.reasoner.chance.ground_graph import Cell, GroundGraph, Test, Throw, Variable
from rulewright.reasoner.chance.pools import Outcomes
from rulewright.reasoner.chance.rolling import Roller, Unknown
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.traversal import rolls_in
from rulewright.reasoner.engine.constraints import checked_model
from rulewright.reasoner.engine.eval_expressions import COMPARISONS
from rulewright.reasoner.engine.instances import Binding, Fault, RollKey, Rolls, RuleInstance
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.rejections import Rejection, Unworkable

# Making a world, or reading a sum in one, takes about as long as so many products of chances.
_A_WORLD = 20


@dataclass(slots=True)
class World:
    """`values` are those of the variables that are still needed. `trouble` is whatever may spoil its answer.

    `near` is a model to inherit from: the world's own, if their rolls are the same object. `numbers` are those that
    have been worked out in it.
    """

    rolls: Rolls
    near: Model
    weight: int = 1
    values: tuple[Hashable, ...] = ()
    trouble: frozenset[Hashable] = frozenset()
    numbers: Mapping[Cell, Any] = field(default_factory=dict)


@dataclass
class Marginal:
    """The chance of each value of a number. `samples` has a world for each set of rules that was seen to decide it."""

    chances: dict[ir.Number | None, Fraction] = field(default_factory=dict)
    samples: dict[Hashable, World] = field(default_factory=dict)


def model_of(world: World) -> Model:
    if world.near.rolls is not world.rolls:
        near = world.near
        world.near = checked_model(near.program, near.names, near.givens, near, world.rolls)
    return world.near


def trouble_in(db: Model) -> frozenset[Hashable]:
    """The conflicts and failed sums among the rules that have been evaluated."""
    conflicts = ((each.rule.index, *each.binding.values()) for each in db.evaluated_with_status("conflict"))
    return frozenset((*conflicts, *((each.rule, each.individuals) for each in db.unworkable())))


def _has(roll: ir.Roll, *nodes: ir.Node) -> bool:
    return any(each is roll for each in rolls_in(*nodes))


class Elimination:
    """After `run`, a world's chance is its weight over `total`.

    Only the `wanted` throws are made, and worlds that differ in a `kept` one stay apart.
    """

    def __init__(
        self,
        graph: GroundGraph,
        roller: Roller,
        budget: Budget,
        wanted: Container[Throw] | None = None,
        kept: Container[Throw] = (),
    ) -> None:
        self.graph, self._roller, self._budget, self._wanted, self._kept = graph, roller, budget, wanted, kept
        self.total, self.live = 1, list[Variable]()
        self.worlds = [World(graph.db.rolls, graph.db)]
        self.marginals: dict[Cell, Marginal] = {}
        self._scratch: Model | None = None

    def run(self) -> "Elimination":
        graph, order = self.graph, self.graph.order
        last = {parent: n for n, each in enumerate((*order, None)) for parent in graph.parents(each)}
        for n, variable in enumerate(order):
            after = [*self.live, variable]
            self._advance(variable, [each for each in after if graph.loops or last[each] > n or each in self._kept])
        # In a loop, a roll can bring in a rule whose own roll was passed over.
        while graph.loops:
            made = sum(len(each.rolls) for each in self.worlds)
            for variable in order:
                self._advance(variable, self.live, again=True)
            if made == sum(len(each.rolls) for each in self.worlds):
                break
        return self

    def views(self, variable: Variable | None, plain: bool = True) -> Iterator[tuple[World, Model]]:
        """Each world, with a model that is right about a variable or, for None, the roots.

        Where the same rules apply in every world, one model serves them all, with each one's numbers written in.
        """
        if not (plain and self.graph.is_plain(variable)) or self.graph.loops:
            self._budget.spend(tables=sum(each.near.rolls is not each.rolls for each in self.worlds))
            yield from ((world, model_of(world)) for world in self.worlds)
            return
        self._budget.spend(_A_WORLD * len(self.worlds))
        db = self.scratch
        for world in self.worlds:
            db.rolls = world.rolls
            db.values.update(world.numbers)  # type: ignore[arg-type]
            yield world, db

    @property
    def scratch(self) -> Model:
        """It has evaluated all that a roll can change, so that nothing is ever derived from the numbers written in."""
        if self._scratch is None:
            db = self.graph.db
            self._scratch = Model(db.program, db.names, db.givens, db)
            self._scratch.require(self.graph.needs)
        return self._scratch

    def _advance(self, variable: Variable, live: list[Variable], again: bool = False) -> None:
        """Every world branches on the variable's values, and keeps those of the `live` variables."""
        if isinstance(variable, Test):
            branches = list(self._tested(variable))
        else:
            branches = list(self._thrown(variable) if isinstance(variable, Throw) else self._valued(variable))
        self._budget.spend(sum(len(outcomes) for _, _, outcomes in branches))
        sums = [sum([weight for _, weight in outcomes]) for _, _, outcomes in branches]
        scale, stays = lcm(*sums), variable in live
        carried = [n for n, each in enumerate(self.live) if each in live]
        merged: dict[Hashable, dict[Hashable, World]] = {}
        for (world, keys, outcomes), total in zip(branches, sums, strict=True):
            values, share = tuple([world.values[n] for n in carried]), world.weight * (scale // total)
            alike = merged.setdefault((values, world.trouble, keys if variable in self._kept else ()), {})
            self._budget.spend(_A_WORLD * max(0, (len(outcomes) if stays else 1) - len(alike)))
            for outcome, weight in outcomes:
                if (twin := alike.get(key := outcome if stays else None)) is not None:
                    twin.weight += share * weight
                    continue
                rolls = world.rolls
                if keys:
                    rolls = {**rolls, **dict(zip(keys, [outcome] if len(keys) == 1 else outcome, strict=True))}
                after = (values, outcome) if again else (*values, outcome) if stays else values
                alike[key] = World(rolls, world.near, share * weight, after, world.trouble, world.numbers)
        self.worlds = [each for alike in merged.values() for each in alike.values()]
        self.total *= scale
        self.live = live
        if again:
            for n, world in enumerate(self.worlds):
                world.values = (n,) * len(live)

    def _valued(self, cell: Cell) -> Iterator[tuple[World, tuple[RollKey, ...], list[tuple[Any, int]]]]:
        sole = self._sole_rule(cell) if self.graph.is_plain(cell) and not self.graph.loops else None
        weights: Counter[ir.Number | None] = Counter()
        marginal = self.marginals[cell] = Marginal()
        derived = ("number", cell.predicate.partition(":")[2]) in self.graph.db.program.vocabulary.derived
        for world, db in self.views(cell, plain=sole is not None):
            value, deciding = None, None
            if sole and sole.rule.value:
                try:
                    value = db.value(sole.rule.value, sole.binding)
                except Fault as fault:
                    world.trouble |= {(cell, fault.failure)}
            else:
                deciding = frozenset(
                    (each.rule, each.status) for _, each in db.at(cell) if isinstance(each, RuleInstance)
                )
                value = db.values.get(cell)
                world.trouble |= trouble_in(db)
            if value is None and not derived:
                world.trouble |= {cell}
            world.numbers = {**world.numbers, cell: value}
            marginal.samples.setdefault(deciding, world)
            weights[value] += world.weight
            yield world, (), [(value, 1)]
        marginal.chances.update({value: Fraction(weight, self.total) for value, weight in weights.items()})

    def _tested(self, test: Test) -> Iterator[tuple[World, tuple[RollKey, ...], list[tuple[Any, int]]]]:
        comparison, binding = test.comparison, dict(test.binding)
        for world, db in self.views(test):
            result: object
            try:
                left, right = db.value(comparison.left, binding), db.value(comparison.right, binding)
                result = None if left is None or right is None else COMPARISONS[comparison.operator](left, right)
            except Fault as fault:
                result = fault.failure
                world.trouble |= {(test, result)}
            if db is not self._scratch:
                world.trouble |= trouble_in(db)
            yield world, (), [(result, 1)]

    def _sole_rule(self, cell: Cell) -> RuleInstance | None:
        standing = [each for _, each in self.scratch.at(cell) if each.status not in ("struck", "off")]
        only = standing[0] if len(standing) == 1 else None
        return only if isinstance(only, RuleInstance) and only.status == "held" else None

    def _thrown(self, throw: Throw) -> Iterator[tuple[World, tuple[RollKey, ...], list[tuple[Any, int]]]]:
        if self._wanted is not None and throw not in self._wanted:
            yield from ((world, (), [(None, 1)]) for world in self.worlds)
            return
        for world, db in self.views(throw):
            due: dict[RollKey, Outcomes] = {}
            for roll, binding in self.graph.members[throw].values():
                due.update(self._due(world, db, roll, binding))
            if db is not self._scratch:
                world.trouble |= trouble_in(db)
            if len(due) == 1:
                yield world, tuple(due), list(*due.values())
                continue
            joint: list[tuple[tuple[Hashable, ...], int]] = [((), 1)]
            for outcomes in due.values():
                self._budget.spend(len(joint) * len(outcomes))
                joint = [((*first, last), weight * times) for first, weight in joint for last, times in outcomes]
            yield world, tuple(due), list(joint)

    def _due(self, world: World, db: Model, roll: ir.Roll, binding: Binding) -> dict[RollKey, Outcomes]:
        """The roll's outcomes, if it is made in this world and can be. One that was made before has just the one."""
        try:
            if not self._roller.is_made(db, roll, binding) or (key := db.roll_key(roll, binding)) is None:
                return {}
            if key in db.rolls:
                return {key: [(db.rolls[key], 1)]}
            return {key: self._roller.outcomes(db, roll, binding)}
        except Unknown:
            world.trouble |= {roll.site}
        except Fault as fault:
            rule = next((each for each in db.program.rules if _has(roll, each.body, each.conclusion)), None)
            if not rule or _has(roll, rule.body) or db.matches(rule.body, binding, tuple(binding)):
                who = db.individuals(binding) if rule else ()
                raise Rejection(Unworkable(rule, who, fault.failure)) from None
        return {}
