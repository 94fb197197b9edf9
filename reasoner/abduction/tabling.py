"""Tabling: solving goals that may depend on each other in circles, or in chains too long for recursion."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Generic, TypeVar

T = TypeVar("T")
_DEEPEST = 30


@dataclass(slots=True, eq=False)
class _Goal(Generic[T]):
    """`readers` have used its present value. `rank` is its place among the goals, after those that it first read."""

    work_out: Callable[[], T]
    value: T
    readers: list["_Goal[T]"] = field(default_factory=list)
    rank: int = -1
    stale: bool = False


class Table(Generic[T]):
    """Each goal's value starts as `least` and must only grow. When one does, its readers are worked out again."""

    def __init__(self, least: T) -> None:
        self._least = least
        self._table: dict[Hashable, _Goal[T]] = {}
        self._open: list[_Goal[T]] = []
        self._ranked: list[_Goal[T]] = []
        self._stale: list[int] = []

    def value(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Only for use while `solve` runs."""
        goal = self._table.get(key)
        if goal is None:
            goal = self._table[key] = _Goal(work_out, self._least)
            if len(self._open) < _DEEPEST:
                self._work_out(goal)
            else:
                self._put_off(goal)
        goal.readers.append(self._open[-1])
        return goal.value

    def solve(self, root: Callable[[], T]) -> T:
        first = _Goal(root, self._least)
        try:
            self._work_out(first)
            while self._stale:
                self._work_out(self._ranked[heappop(self._stale)])
        finally:
            # Goals refer to each other in circles, which would be left for the garbage collector.
            for goal in self._table.values():
                goal.readers.clear()
            for held in (self._table, self._open, self._ranked, self._stale):
                held.clear()
        return first.value

    def _work_out(self, goal: _Goal[T]) -> None:
        goal.stale = False
        self._open.append(goal)
        value = goal.work_out()
        self._open.pop()
        self._rank(goal)
        if value != goal.value:
            goal.value, readers, goal.readers = value, goal.readers, []
            for reader in readers:
                self._put_off(reader)

    def _put_off(self, goal: _Goal[T]) -> None:
        if not goal.stale:
            goal.stale = True
            heappush(self._stale, self._rank(goal))

    def _rank(self, goal: _Goal[T]) -> int:
        if goal.rank < 0:
            goal.rank = len(self._ranked)
            self._ranked.append(goal)
        return goal.rank
