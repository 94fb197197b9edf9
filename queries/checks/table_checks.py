"""Tables whose rows overlap or leave a gap, where a rule can look there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any

from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.tables import keys_of
from rulewright.queries.checks.findings import Finding, Severity
from rulewright.queries.checks.solver_messages import clauses_of
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.wording.witnesses import decimal
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.case_coverage import Coverage, Tests, has_whole_number, intersection
from rulewright.reasoner.compiler.free_rolls import rolled_range
from rulewright.reasoner.smt.analyses.lookups import Reached, Region, lookups_of, stays_whole
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.tasks import Task, Unknown

_WORDS = {
    "table-overlap": (
        "rows that overlap and disagree",
        'narrow a row, as with "over 6 up to 12"; or, for kinds, say that they exclude each other',
    ),
    "table-gap": ("a gap between its rows", "widen a row, or add one; a dash in it says that there is no value"),
}


@dataclass(frozen=True)
class _Flaw:
    """With `whole`, it counts only if whole numbers can lead to it."""

    kind: str
    severity: Severity
    region: Region
    words: str
    whole: bool = False


class TableChecks:
    """`tasks` ask the search which of the flaws a rule can come upon."""

    def __init__(self, book: OpenBook, index: ProgramIndex) -> None:
        self._book, self._vocabulary, self._symbols = book, index.vocabulary, index.symbols
        self.tasks: dict[Reached, tuple[str, list[_Flaw]]] = {}
        known: dict[tuple[ir.Case, ...], list[_Flaw]] = {}
        for name, rules in index.rules_of.items() if index.vocabulary.tables else ():
            for nth, (_, lookup) in enumerate(lookups_of(rules)):
                if lookup.cases not in known:
                    known[lookup.cases] = list(self._flaws(lookup))
                groups: dict[tuple[str, str, bool], list[_Flaw]] = {}
                plain = all(isinstance(key, str) or stays_whole(index, key, set()) for key in lookup.keys)
                for flaw in (
                    each for each in (*known[lookup.cases], *self._beyond(lookup)) if not (each.whole and plain)
                ):
                    groups.setdefault((flaw.kind, flaw.severity, flaw.whole), []).append(flaw)
                for (_, _, whole), flaws in groups.items():
                    self.tasks[Reached((name,), nth, tuple(each.region for each in flaws), whole)] = lookup.table, flaws

    def findings(self, results: Mapping[Task, Any]) -> Iterator[Finding]:
        """One for each table's overlaps, and one for its gaps."""
        reached: dict[tuple[str, str], list[tuple[str, _Flaw]]] = {}
        for task, (table, flaws) in self.tasks.items():
            for n in () if isinstance(results[task], Unknown) else results[task]:
                reached.setdefault((table, flaws[n].kind), []).append((task.rules[0], flaws[n]))
        rulebook = self._book.rulebook
        for (table, kind), found in reached.items():
            rules, (what, remedy) = tuple(dict.fromkeys(name for name, _ in found)), _WORDS[kind]
            home = self._vocabulary.source[self._vocabulary.tables[table]]
            yield Finding(
                kind,
                "error" if any(flaw.severity == "error" for _, flaw in found) else "warning",
                f"the table {table} has {what}, so rule {listed(rules, 'or')} can stop an answer with an error",
                rules,
                tuple(dict.fromkeys([rulebook.numbers.get(home, home), *clauses_of(rulebook, rules)])),
                subjects=(table,),
                details=tuple(dict.fromkeys(flaw.words for _, flaw in found)),
                remedy=remedy,
            )

    def _flaws(self, lookup: ir.Conditional) -> Iterator[_Flaw]:
        assert isinstance(lookup.origin, s.Lookup)
        scales = [None if isinstance(key, str) else self._vocabulary.scale_of(key) for key in keys_of(lookup.origin)]
        levels = [self._vocabulary.scales[scale][::-1] if scale else () for scale in scales]
        coverage = Coverage(lookup.cases, self._symbols)
        for one, other in coverage.overlaps():
            certain, words = zip(*map(self._shared, one.tests, other.tests, levels), strict=True)
            said = f'"{one.label}" and "{other.label}" both fit {listed(words)}'
            yield _Flaw("table-overlap", "error" if all(certain) else "warning", (one, other), said)
        for n in (n for n, key in enumerate(lookup.keys) if lookup.cases and not isinstance(key, str)):
            spans = [test for case in lookup.cases for test in case.tests[n] if isinstance(test, ir.Interval)]
            whole_ends = all(end is None or end == int(end) for each in spans for end in (each.low, each.high))
            deliberate = not levels[n] and _is_sparse(spans)
            for case in coverage.gaps(n, len(levels[n])):
                [gap] = case.tests[n]
                assert isinstance(gap, ir.Interval)
                said = listed([_test_words(tests[0], each) for tests, each in zip(case.tests, levels, strict=True)])
                wide = has_whole_number(gap)
                severity: Severity = "error" if wide and not deliberate else "warning"
                yield _Flaw("table-gap", severity, (case,), f"nothing fits {said}", whole_ends and not wide)

    def _beyond(self, lookup: ir.Conditional) -> Iterator[_Flaw]:
        """The rolls that lie past either end of the table."""
        for n, key in enumerate(lookup.keys):
            if isinstance(key, str) or not lookup.cases or not (rolled := rolled_range(self._book.program, key)):
                continue
            spans = [test for case in lookup.cases for test in case.tests[n] if isinstance(test, ir.Interval)]
            for end in dict.fromkeys((rolled.low, rolled.high)):
                if end is not None and not any(end in each for each in spans):
                    first = lookup.cases[0]
                    case = replace(first, tests=(*first.tests[:n], (ir.Interval(end, end),), *first.tests[n + 1 :]))
                    yield _Flaw("table-gap", "error", (case,), f"nothing fits a roll of {decimal(end)}")

    def _shared(self, ones: Tests, others: Tests, levels: Sequence[str]) -> tuple[bool, str]:
        """What fits both, and whether the book itself has such a thing: it may only not have ruled one out."""
        found, symbols = [], self._symbols
        for one, other in product(ones, others):
            if isinstance(one, str) and isinstance(other, str):
                if both := self._vocabulary.descendants[one] & self._vocabulary.descendants[other]:
                    return True, f"any {min(both, key=lambda kind: (len(self._vocabulary.ancestors[kind]), kind))}"
                found += [f"anything that is both {one} and {other}"] * (not symbols.excluded[one] & symbols.bit[other])
            elif isinstance(one, ir.Interval) and isinstance(other, ir.Interval) and (span := intersection(one, other)):
                return True, _test_words(span, levels)
        return False, found[0]


def _is_sparse(spans: Sequence[ir.Interval]) -> bool:
    """Whether it lists single values that mostly do not follow on, as 1, 2, 4, 8 do: those may be all there are."""
    values = sorted({each.low for each in spans if each.low is not None and each.low == each.high})
    steps = [high - low for low, high in pairwise(values)]
    ranges = any(each.low != each.high and None not in (each.low, each.high) for each in spans)
    return not ranges and 2 * steps.count(1) < len(steps)


def _test_words(test: ir.Interval | str, levels: Sequence[str]) -> str:
    if isinstance(test, str):
        return test
    if test.low is not None and test.low == test.high:
        return levels[int(test.low)] if levels else decimal(test.low)
    ends = (("over" if test.open_low else "from", test.low), ("and under" if test.open_high else "up to", test.high))
    words = " ".join(f"{word} {decimal(end)}" for word, end in ends if end is not None)
    return f"a value {words.removeprefix('and ')}"
