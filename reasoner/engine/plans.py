"""What the engine works out once for a program, each part when it is first needed: joins, slices and their order."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.engine.eval_expressions import CompiledExpression, Join
from rulewright.reasoner.engine.joins import JoinPlanner, Test
from rulewright.reasoner.engine.slicing import Slice, Slicer
from rulewright.reasoner.engine.vectorized_rules import VectorizedRule, vectorizable

T = TypeVar("T")
# Questions bring new nodes and slices without end, so these many are kept, besides those of the rules.
_KEPT_NODES = 20_000
_KEPT_SCHEDULES = 500


class Stage(NamedTuple):
    """A slice's part of one stratum: the rules to apply, all at once or one by one, and then those to settle."""

    stratum: int
    loops: bool
    vectorized: list[VectorizedRule]
    one_by_one: list[NormalRule]
    settles: list[int]


class Plans:
    def __init__(self, program: Program) -> None:
        self.program, self.slicer, self.planner = program, Slicer(program), JoinPlanner(program.symbols)
        self._by_node: dict[Hashable, tuple[object, Any]] = {}
        self._schedules: dict[Slice, list[Stage]] = {}
        self._vectorized: dict[int, VectorizedRule] = {}

    def kept(self, node: object, purpose: Hashable, make: Callable[[], T]) -> T:
        """What is made of a node is kept by its identity, with the node so that the identity lasts."""
        found = self._by_node.get((id(node), purpose))
        if found is None:
            if len(self._by_node) > _KEPT_NODES + 20 * len(self.program.rules):
                self._by_node = {}
            found = self._by_node[id(node), purpose] = node, make()
        made: T = found[1]
        return made

    def join(self, body: ir.Body, bound: tuple[str, ...] = (), touched: str | None = None) -> Join:
        return self.kept(body, (bound, touched), lambda: self.planner.plan(body, bound, touched))

    def test(self, condition: ir.Condition) -> Test:
        return self.kept(condition, "test", lambda: self.planner.test(condition))

    def expression(self, value: ir.Expression) -> CompiledExpression:
        return self.kept(value, "value", lambda: self.planner.expressions.compile(value))

    def needs(self, node: ir.Body | ir.Condition | ir.Expression) -> Slice:
        def make() -> Slice:
            found = 0
            for predicate, _ in predicates(node):
                found |= self.slicer.of_predicate(predicate)
            return found

        return self.kept(node, "needs", make)

    def schedule(self, rules: Slice) -> list[Stage]:
        found = self._schedules.get(rules)
        if found is None:
            if len(self._schedules) > _KEPT_SCHEDULES:
                self._schedules = {}
            found = self._schedules[rules] = self._stages(rules)
        return found

    @cached_property
    def loops(self) -> bool:
        """Whether any standing rules support each other in a circle."""
        program = self.program
        return any(
            each.loops and program.rules[(*each.applies, *each.settles)[0]].trigger is None for each in program.strata
        )

    def _stages(self, rules: Slice) -> list[Stage]:
        stages: dict[int, Stage] = {}
        for index in indexes_in(rules):
            for n in self._strata_of[index]:
                if n not in stages:
                    stages[n] = Stage(n, self.program.strata[n].loops, [], [], [])
            applying, settling = (stages[n] for n in self._strata_of[index])
            settling.settles.append(index)
            if index not in self._vectorizable:
                applying.one_by_one.append(self.program.rules[index])
                continue
            if index not in self._vectorized:
                self._vectorized[index] = VectorizedRule(self.program.rules[index], self.planner)
            applying.vectorized.append(self._vectorized[index])
        return [stages[n] for n in sorted(stages)]

    @cached_property
    def _vectorizable(self) -> set[int]:
        return vectorizable(self.program)

    @cached_property
    def _strata_of(self) -> list[list[int]]:
        """Where each rule applies, and where it is settled."""
        found = [[0, 0] for _ in self.program.rules]
        for n, stratum in enumerate(self.program.strata):
            for part, indexes in enumerate((stratum.applies, stratum.settles)):
                for index in indexes:
                    found[index][part] = n
        return found


def plans_of(program: Program) -> Plans:
    plans: Plans = program.memo.get(Plans) or program.memo.setdefault(Plans, Plans(program))
    return plans


def indexes_in(rules: Slice) -> list[int]:
    found, bits, at = [], bin(rules)[:1:-1], -1
    while (at := bits.find("1", at + 1)) >= 0:
        found.append(at)
    return found
