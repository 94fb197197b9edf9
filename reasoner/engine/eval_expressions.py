"""Turning sums into functions of a board and a row. A missing number is None."""

import math
import operator
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import TypeAlias

from rulewright.ontology import limits
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import Number, exact, fixed_value
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.modifier_totals import total

CompiledExpression: TypeAlias = Callable[[Database, Binding], Number | None]
Join: TypeAlias = Callable[[Database, Binding], list[Binding]]
_LARGEST = 10**limits.COMPUTED_DIGITS


def _divide(top: Number, bottom: Number) -> Number:
    if not bottom:
        raise Fault("a division by zero")
    return Fraction(top, bottom)


_OPERATORS: dict[str, Callable[..., Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
}


def apply_operator(sign: s.Operator, values: Sequence[Number | None]) -> Number | None:
    for each in values:
        if each is None:
            return None
    result = _OPERATORS[sign](*values)
    if abs(result.numerator) > _LARGEST or result.denominator > _LARGEST:
        raise Fault(f"a number of over {limits.COMPUTED_DIGITS} digits")
    return exact(result)


def gather(gathering: s.AggregateOp, values: list[Number | None]) -> Number | None:
    """The total, least or greatest."""
    known = [each for each in values if each is not None]
    if len(known) < len(values):
        return None
    return sum(known) if gathering == "total" else (min if gathering == "least" else max)(known, default=None)


class ExpressionCompiler:
    """`finder` makes the function that finds a scope's rows."""

    def __init__(self, vocabulary: Vocabulary, directed: Collection[str], finder: Callable[[s.Body], Join]) -> None:
        self.vocabulary, self.directed, self.finder = vocabulary, directed, finder

    def worker(self, value: s.Expression) -> CompiledExpression:
        match value:
            case s.Constant() | s.Level():
                fixed = fixed_value(self.vocabulary, value)
                return lambda board, row: fixed
            case s.EventValue(name):
                key = f"={name}"
                return lambda board, row: row[key]
            case s.NumberOf(number, things):
                predicate = f"number:{number}"
                if len(things) == 1:
                    [thing] = things
                    return lambda board, row: board.values.get((predicate, (row[thing],)))
                return lambda board, row: board.values.get((predicate, tuple([row[name] for name in things])))
            case s.Arithmetic():
                return self._arithmetic(value)
            case s.Aggregate():
                return self._aggregate(value)
            case s.ModifierTotal():
                return self._modifier_total(value)
            case s.Lookup():
                find = self.case_finder(value)
                return lambda board, row: (
                    exact(case.value) if (case := find(board, row)) and case.value is not None else None
                )

    def serving(self, purpose: str) -> list[str]:
        return [name for name, info in self.vocabulary.modifiers.items() if purpose in info.worths]

    def case_finder(self, lookup: s.Lookup) -> Callable[[Database, Binding], tables.Case | None]:
        """The case that fits. There is none while a key is missing, or a thing is of none of the table's kinds."""
        cases, keys = tables.cases(self.vocabulary, lookup), tables.keys_of(lookup)
        workers = [key if isinstance(key, str) else self.worker(key) for key in keys]

        def fits(board: Database, tests: Sequence[tables.Span | str], key: Number) -> bool:
            return any(
                board.masks[f"kind:{test}"] >> int(key) & 1 if isinstance(test, str) else key in test for test in tests
            )

        def find(board: Database, row: Binding) -> tables.Case | None:
            found = [row[worker] if isinstance(worker, str) else worker(board, row) for worker in workers]
            known = [key for key in found if key is not None]
            if len(known) < len(found) or not cases:
                return None
            fitting = cases
            for n in sorted(range(len(keys)), key=lambda n: not isinstance(keys[n], str)):
                fitting = [case for case in fitting if fits(board, case.tests[n], known[n])]
                key = keys[n]
                if not fitting and isinstance(key, str):
                    return None
                if not fitting and not isinstance(key, str):
                    raise Fault(f"{self._spoken(key, known[n])} is outside the table {lookup.table}")
            if len({case.value for case in fitting}) > 1:
                raise Fault(
                    f"rows of {lookup.table} that both fit disagree: {' and '.join(case.row for case in fitting)}"
                )
            return fitting[0]

        return find

    def _spoken(self, key: s.Expression, value: Number) -> str:
        scale = self.vocabulary.scale_of(key)
        return (
            Phrasebook(self.vocabulary).sum(self.vocabulary.level(scale, int(value))) if scale else f"the value {value}"
        )

    def _arithmetic(self, value: s.Arithmetic) -> CompiledExpression:
        sign, operands = value.operator, [self.worker(each) for each in value.operands]
        return lambda board, row: apply_operator(sign, [operand(board, row) for operand in operands])

    def _aggregate(self, aggregate: s.Aggregate) -> CompiledExpression:
        find, over, gathering = self.finder(aggregate.scope), aggregate.over, aggregate.operator
        work = self.worker(aggregate.value) if aggregate.value else None
        repeats = len(over) < len(aggregate.scope.things)

        def gathered(board: Database, row: Binding) -> Number | None:
            rows = find(board, row)
            if repeats:
                rows = list({tuple([each[name] for name in over]): each for each in rows}.values())
            return gather(gathering, [work(board, each) for each in rows]) if work else len(rows)

        return gathered

    def _modifier_total(self, value: s.ModifierTotal) -> CompiledExpression:
        modifiers = self.serving(value.purpose)

        def totalled(board: Database, row: Binding) -> Number | None:
            against = row[value.against] if value.against else None
            found = total(board, modifiers, value.purpose, row[value.thing], against, self.directed)
            return found.add if value.operation == "add" else found.multiply

        return totalled
