"""Sums as terms of a circuit, and the cases in which one cannot be worked out."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.joins import can_fault
from rulewright.reasoner.smt.driver.program_index import risky
from rulewright.reasoner.smt.encoding.encode_totals import modifier_total
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Term, Value

if TYPE_CHECKING:
    from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase


class ExpressionEncoding:
    """A sum that cannot be worked out is missing. A row holds an event's value as a term."""

    def __init__(self, board: "SymbolicDatabase") -> None:
        self.board, self.circuit, self.plans = board, board.circuit, board.plans
        self._values: dict[tuple[int, ...], Value] = {}
        self._totals: dict[tuple[object, ...], Value] = {}

    def value(self, value: s.Expression, row: Binding) -> Value:
        match value:
            case s.Constant(number):
                return Value(TRUE, self.circuit.constant(number))
            case s.Level():
                return Value(TRUE, self.circuit.constant(self.plans.vocabulary.rank(value) or 0))
            case s.EventValue(name):
                return Value(TRUE, row[f"={name}"])
            case s.NumberOf(number, things):
                return self.board.number(number, tuple([row[name] for name in things]))
            case s.ModifierTotal(operation, purpose, thing, against):
                return self.total(operation, purpose, row[thing], row[against] if against else None)
        key = id(value), *[row[name] for name in self.plans.free(value)]
        if key not in self._values:
            if isinstance(value, s.Arithmetic):
                self._values[key] = self._arithmetic(value.operator, [self.value(each, row) for each in value.operands])
            else:
                self._values[key] = (
                    self._gathered(value, row) if isinstance(value, s.Aggregate) else self._looked_up(value, row)
                )
        return self._values[key]

    def total(self, operation: s.Operation, purpose: str, x: int, against: int | None) -> Value:
        key = operation, purpose, x, against
        if key not in self._totals:
            self._totals[key] = modifier_total(self.board, *key)
        return self._totals[key]

    def fault(self, node: s.Body | s.Condition | s.Expression, row: Binding) -> Lit:
        """Whether the evaluator would come upon a division by zero, or a value outside a table."""
        return self.circuit.any(self._faults(node, row)) if can_fault(node) else FALSE

    def _faults(self, node: s.Body | s.Condition | s.Expression, row: Binding) -> Iterator[Lit]:
        circuit, board = self.circuit, self.board
        match node:
            case s.Body(things, conditions):
                last = risky(node)
                for each in board.rows(node, row):
                    reached = circuit.all(
                        board.kind(kind, each[thing.name]) for thing in things for kind in thing.kinds
                    )
                    for condition in sorted(conditions, key=last.__contains__):
                        yield circuit.both(reached, self.fault(condition, each))
                        reached = circuit.both(reached, board.condition(condition, each))
            case s.Absent(scope):
                yield self.fault(scope, row)
            case s.AnyOf(scopes):
                reached = TRUE
                for scope in scopes:
                    yield circuit.both(reached, self.fault(scope, row))
                    reached = circuit.both(reached, -board.meets(scope, row))
            case s.Compare(_, left, right):
                yield from (self.fault(left, row), self.fault(right, row))
            case s.Arithmetic(operator, operands):
                yield from (self.fault(each, row) for each in operands)
                if operator == "/":
                    top, bottom = (self.value(each, row) for each in operands)
                    yield circuit.both(top.known, bottom.known, circuit.compare("=", bottom.term, circuit.zero))
            case s.Aggregate(_, value, _, scope):
                yield self.fault(scope, row)
                yield from (circuit.both(met, self.fault(value, each)) for met, each in self._over(node, row) if value)
            case s.Lookup():
                yield from (self.fault(key, row) for key in tables.keys_of(node) if not isinstance(key, str))
                known, of_its_kinds, fitting = self._fitting(node, row)
                none = circuit.both(of_its_kinds, -circuit.any(fitting.values()))
                yield circuit.both(known, circuit.either(none, self._several(fitting)))

    def _arithmetic(self, operator: s.Operator, operands: list[Value]) -> Value:
        circuit = self.circuit
        known, terms = circuit.all([each.known for each in operands]), [each.term for each in operands]
        if known == FALSE:
            return circuit.missing
        if operator == "floor":
            return Value(known, circuit.floor(terms[0]))
        if operator == "ceil":
            below = circuit.floor(circuit.work("-", circuit.zero, terms[0]))
            return Value(known, circuit.work("-", circuit.zero, below))
        if operator in ("min", "max"):
            sign = "<=" if operator == "min" else ">="
            return Value(
                known, reduce(lambda one, other: circuit.choose(circuit.compare(sign, one, other), one, other), terms)
            )
        if operator == "/":
            known = circuit.both(known, circuit.compare("!=", terms[1], circuit.zero))
        return Value(known, circuit.work(operator, *terms))

    def _over(self, aggregate: s.Aggregate, row: Binding) -> Iterator[tuple[Lit, Binding]]:
        """Each choice of the gathered things, and whether it meets the scope."""
        for choice in product(self.board.individuals, repeat=len(aggregate.over)):
            longer = row | dict(zip(aggregate.over, choice, strict=True))
            if (met := self.board.meets(aggregate.scope, longer)) != FALSE:
                yield met, longer

    def _gathered(self, aggregate: s.Aggregate, row: Binding) -> Value:
        circuit, each_one = self.circuit, Value(TRUE, self.circuit.one)
        parts = [
            (met, self.value(aggregate.value, each) if aggregate.value else each_one)
            for met, each in self._over(aggregate, row)
        ]
        known = circuit.all([circuit.either(-met, value.known) for met, value in parts])
        term = circuit.zero
        if aggregate.operator in ("total", "count"):
            for met, value in parts:
                term = circuit.work("+", term, circuit.choose(met, value.term, circuit.zero))
            return Value(known, term)
        some, sign = FALSE, "<" if aggregate.operator == "least" else ">"
        for met, value in parts:
            better = circuit.both(met, circuit.either(-some, circuit.compare(sign, value.term, term)))
            term = value.term if some == FALSE else circuit.choose(better, value.term, term)
            some = circuit.either(some, met)
        return Value(circuit.both(known, some), term)

    def _looked_up(self, lookup: s.Lookup, row: Binding) -> Value:
        circuit = self.circuit
        known, _, fitting = self._fitting(lookup, row)
        found = circuit.first(
            Value(lit, circuit.constant(value)) for value, lit in fitting.items() if value is not None
        )
        return Value(circuit.both(known, found.known, -self._several(fitting)), found.term)

    def _fitting(self, lookup: s.Lookup, row: Binding) -> tuple[Lit, Lit, dict[Fraction | None, Lit]]:
        """Whether the keys are known, whether the things are of some case's kinds, and whether each value fits."""
        circuit, keys = self.circuit, tables.keys_of(lookup)
        values = {n: self.value(key, row) for n, key in enumerate(keys) if not isinstance(key, str)}
        of_its_kinds, fitting = [], dict[Fraction | None, list[Lit]]()
        for case in self.plans.cases(lookup):
            kinds = circuit.all(
                circuit.any(self.board.kind(kind, row[key]) for kind in tests if isinstance(kind, str))
                for key, tests in zip(keys, case.tests, strict=True)
                if isinstance(key, str)
            )
            spans = [
                circuit.any(self._within(value.term, span) for span in case.tests[n] if not isinstance(span, str))
                for n, value in values.items()
            ]
            of_its_kinds.append(kinds)
            fitting.setdefault(case.value, []).append(circuit.both(kinds, *spans))
        known = circuit.all(each.known for each in values.values())
        return known, circuit.any(of_its_kinds), {value: circuit.any(lits) for value, lits in fitting.items()}

    def _several(self, fitting: dict[Fraction | None, Lit]) -> Lit:
        return -self.circuit.at_most_one([lit for lit in fitting.values() if lit != FALSE])

    def _within(self, term: Term, span: tables.Span) -> Lit:
        ends = ((span.low, ">" if span.open_low else ">="), (span.high, "<" if span.open_high else "<="))
        return self.circuit.all(
            self.circuit.compare(sign, term, self.circuit.constant(end)) for end, sign in ends if end is not None
        )
