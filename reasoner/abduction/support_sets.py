"""Sets of supports, with union and product: the algebra of a search for what could change an answer.

A **way**, or support, is a set of open things, kept as a bit mask of tokens. A walk finds ways such that any change
needs all of at least one of them. What counts as open is the business of the `if_…` methods: see `missing_inputs` and
`candidates`.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeAlias

from rulewright.reasoner.abduction.tabling import Table
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundAtom, GroundLiteral
from rulewright.reasoner.engine.instances import Binding, RuleInstance
from rulewright.reasoner.engine.timeline import Timeline

SupportSets: TypeAlias = frozenset[int]
FALSE: SupportSets = frozenset()
TRUE: SupportSets = frozenset({0})
_MOST_SECONDS_A_UNIT = 40e-6


class Exhausted(Exception):
    """The walk has done as much work as it was allowed."""


class Allowance:
    """An amount of work, in units of a few microseconds, so that a search ends at the same point on every machine.

    In case some book makes a unit cost far more than it should, the processor time that it allows is bounded too.
    """

    def __init__(self, work: int) -> None:
        self._work, self._next_look = work, work
        self._deadline = time.thread_time() + 1 + work * _MOST_SECONDS_A_UNIT

    def spend(self, work: int) -> None:
        self._work -= work
        if self._work < self._next_look:
            if self._work < 0 or time.thread_time() > self._deadline:
                raise Exhausted
            self._next_look = max(0, self._work - 256)


class Walk(ABC):
    """`at` is always the index of a moment. An effect's conditions are read at the moment before its own."""

    # Whether what a rule's sum needs counts too, while the rule does not yet apply.
    reads_ahead = False

    def __init__(self, timeline: Timeline, allowance: Allowance) -> None:
        self.timeline, self.program, self.moments = timeline, timeline.program, timeline.moments
        self.tokens: list[Hashable] = []
        self._spend = allowance.spend
        self._bits: dict[Hashable, int] = {}
        self._table = Table(FALSE)
        self.plans, self.slicer, self._loops = timeline.db.plans, timeline.db.slicer, timeline.db.plans.loops

    @abstractmethod
    def both(self, one: SupportSets, other: SupportSets) -> SupportSets:
        """The ways for two things to happen together."""

    @abstractmethod
    def candidates(self, variable: ir.Variable, binding: Binding, at: int) -> Iterable[int]:
        """The individuals that a variable might be."""

    def steps_on(self, cell: GroundAtom) -> Sequence[int]:
        """In order, at least the moments whose steps could bear on a cell."""
        return range(1, len(self.moments))

    def if_stated(self, literal: GroundLiteral) -> SupportSets:
        return FALSE

    def if_ruled_out(self, literal: GroundLiteral) -> SupportSets:
        """For a literal in conflict, which a fact against it would settle."""
        return FALSE

    def if_dropped(self, instance: RuleInstance) -> SupportSets:
        return FALSE

    def if_settled(self, instance: RuleInstance, at: int) -> SupportSets:
        return FALSE

    def if_supplied(self, cell: GroundAtom, otherwise: SupportSets) -> SupportSets:
        """For a number that nothing gives; `otherwise` are the ways in which a rule might."""
        return otherwise

    def if_evaluated(self, node: ir.Compare | RuleInstance, binding: Binding, at: int) -> SupportSets:
        return FALSE

    def if_summed(self, node: ir.Total | ir.Aggregate, binding: Binding, at: int) -> SupportSets:
        return FALSE

    def with_value(self, ways: SupportSets, value: SupportSets) -> SupportSets:
        """For a walk that `reads_ahead`: the ways for a rule to apply, with those of its sum."""
        return ways | value

    def tidy(self, ways: SupportSets) -> SupportSets:
        return ways

    def token(self, token: Hashable) -> int:
        if token not in self._bits:
            self._bits[token] = 1 << len(self.tokens)
            self.tokens.append(token)
        return self._bits[token]

    def _any(self, choices: Iterable[SupportSets]) -> SupportSets:
        return FALSE.union(*choices)

    def _all(self, needs: Iterable[SupportSets]) -> SupportSets:
        ways = TRUE
        for need in needs:
            if not (ways := self.both(ways, need)):
                break
        return ways
