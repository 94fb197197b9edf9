"""Overlap and exhaustiveness of a conditional's cases, whatever its keys may be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from math import floor, inf
from operator import and_

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import members
from rulewright.reasoner.compiler.symbols import SymbolTable

Tests = tuple[ir.Interval | str, ...]


class Coverage:
    def __init__(self, cases: Sequence[ir.Case], symbols: SymbolTable) -> None:
        self._cases, self._symbols = cases, symbols
        # For each key, and each way in which a case tests it: the cases that some one value of the key fits as well.
        self._meeting: list[dict[Tests, int]] = []
        for column in zip(*(case.tests for case in cases), strict=True):
            having: dict[Tests, int] = {}
            for n, tests in enumerate(column):
                having[tests] = having.get(tests, 0) | 1 << n
            self._meeting.append(
                {one: sum(mask for other, mask in having.items() if self._meet(one, other)) for one in having}
            )

    def overlaps(self) -> Iterator[tuple[ir.Case, ir.Case]]:
        """Each two cases that can both fit, and that disagree."""
        for n, case in enumerate(self._cases):
            later = (self._cases[m] for m in members(self._alongside(case)) if m > n)
            yield from ((case, other) for other in later if other.value != case.value)

    def gaps(self, key: int, levels: int = 0) -> Iterator[ir.Case]:
        """A case for each stretch of a numeric key that lies between cases, or of its `levels` that none has."""
        for case in {(*each.tests[:key], *each.tests[key + 1 :]): each for each in self._cases}.values():
            tests = (test for n in members(self._alongside(case, key)) for test in self._cases[n].tests[key])
            spans = [each for each in tests if isinstance(each, ir.Interval)]
            missing = (ir.Interval(n, n) for n in range(levels) if not any(n in each for each in spans))
            for gap in missing if levels else _between(spans):
                yield replace(case, tests=(*case.tests[:key], (gap,), *case.tests[key + 1 :]), value=None)

    def _alongside(self, case: ir.Case, but: int = -1) -> int:
        masks = (self._meeting[n][tests] for n, tests in enumerate(case.tests) if n != but)
        return reduce(and_, masks, (1 << len(self._cases)) - 1)

    def _meet(self, ones: Tests, others: Tests) -> bool:
        return any(
            not self._symbols.excluded[one] & self._symbols.bit[str(other)]
            if isinstance(one, str)
            else isinstance(other, ir.Interval) and intersection(one, other) is not None
            for one in ones
            for other in others
        )


def intersection(one: ir.Interval, other: ir.Interval) -> ir.Interval | None:
    first, last = max(one, other, key=_start), min(one, other, key=_end)
    if _start(first) > _end(last):
        return None
    return ir.Interval(first.low, last.high, first.open_low, last.open_high)


def has_whole_number(span: ir.Interval) -> bool:
    return span.low is None or floor(span.low) in span or floor(span.low) + 1 in span


def _between(spans: Sequence[ir.Interval]) -> Iterator[ir.Interval]:
    reached, *later = sorted(spans, key=_start)
    for span in later:
        gap = ir.Interval(reached.high, span.low, not reached.open_high, not span.open_low)
        if reached.high is not None and span.low is not None and _start(gap) <= _end(gap):
            yield gap
        reached = max(reached, span, key=_end)


def _start(span: ir.Interval) -> tuple[ir.Number | float, int]:
    return -inf if span.low is None else span.low, span.open_low


def _end(span: ir.Interval) -> tuple[ir.Number | float, int]:
    return inf if span.high is None else span.high, -span.open_high
