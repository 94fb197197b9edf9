"""Expressions as terms of a circuit, and the cases in which one cannot be worked out."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING, assert_never

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.traversal import can_fault
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.smt.driver.program_index import risky
from rulewright.reasoner.smt.encoding.encode_totals import encode_total
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Term, Value

if TYPE_CHECKING:
    from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase


class ExpressionEncoding:
    """An expression that cannot be worked out is missing. A binding holds an event's value as a term."""

    def __init__(self, db: "SymbolicDatabase") -> None:
        self.db, self.circuit, self.index = db, db.circuit, db.index
        self._values: dict[tuple[int, ...], Value] = {}

    def value(self, value: ir.Expression, binding: Binding) -> Value:
        if isinstance(value, ir.Constant):
            return Value(TRUE, self.circuit.constant(value.value))
        if isinstance(value, ir.Parameter):
            return Value(TRUE, binding[value.name])
        if isinstance(value, ir.Atom):
            return self.db.number(value.symbol, tuple([binding[name] for name in value.terms]))
        assert not isinstance(value, ir.Roll | ir.Naturals), "the solver reads a program whose rolls are free"
        key = id(value), *[binding[name] for name in self.index.free(value)]
        if key not in self._values:
            self._values[key] = self._compound(value, binding)
        return self._values[key]

    def _compound(self, value: ir.Arithmetic | ir.Aggregate | ir.Conditional | ir.Total, binding: Binding) -> Value:
        match value:
            case ir.Arithmetic(operator, operands):
                return self._arithmetic(operator, [self.value(each, binding) for each in operands])
            case ir.Aggregate():
                return self._gathered(value, binding)
            case ir.Conditional():
                return self._looked_up(value, binding)
            case ir.Total():
                return encode_total(self.db, value, binding)
            case _:
                assert_never(value)

    def fault(self, node: ir.Body | ir.Condition | ir.Expression, binding: Binding) -> Lit:
        """Whether the evaluator would come upon a division by zero, or a value outside a table."""
        return self.circuit.any(self._faults(node, binding)) if can_fault(node) else FALSE

    def _faults(self, node: ir.Body | ir.Condition | ir.Expression, binding: Binding) -> Iterator[Lit]:
        circuit, db = self.circuit, self.db
        match node:
            case ir.Body(variables, conditions):
                last = risky(node)
                for each in db.bindings(node, binding):
                    reached = circuit.all(
                        db.kind(kind, each[variable.name]) for variable in variables for kind in variable.kinds
                    )
                    for condition in sorted(conditions, key=last.__contains__):
                        yield circuit.both(reached, self.fault(condition, each))
                        reached = circuit.both(reached, db.condition(condition, each))
            case ir.Not(body):
                yield self.fault(body, binding)
            case ir.Or(bodies):
                reached = TRUE
                for body in bodies:
                    yield circuit.both(reached, self.fault(body, binding))
                    reached = circuit.both(reached, -db.meets(body, binding))
            case ir.Compare(_, left, right):
                yield from (self.fault(left, binding), self.fault(right, binding))
            case ir.Arithmetic(operator, operands):
                yield from (self.fault(each, binding) for each in operands)
                if operator == "/":
                    top, bottom = (self.value(each, binding) for each in operands)
                    yield circuit.both(top.known, bottom.known, circuit.compare("=", bottom.term, circuit.zero))
            case ir.Aggregate(_, value, _, body):
                yield self.fault(body, binding)
                yield from (
                    circuit.both(met, self.fault(value, each)) for met, each in self._over(node, binding) if value
                )
            case ir.Conditional():
                yield from (self.fault(key, binding) for key in node.keys if not isinstance(key, str))
                known, of_its_kinds, fitting = self._fitting(node, binding)
                none = circuit.both(of_its_kinds, -circuit.any(fitting.values()))
                yield circuit.both(known, circuit.either(none, self._several(fitting)))
            case (
                ir.Atom()
                | ir.OneOf()
                | ir.Distinct()
                | ir.Constant()
                | ir.Parameter()
                | ir.Total()
                | ir.Roll()
                | ir.Naturals()
            ):
                pass
            case _:
                assert_never(node)

    def _arithmetic(self, operator: ir.Operator, operands: list[Value]) -> Value:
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

    def _over(self, aggregate: ir.Aggregate, binding: Binding) -> Iterator[tuple[Lit, Binding]]:
        """Each choice of the gathered variables, and whether it meets the body."""
        for choice in product(self.db.individuals, repeat=len(aggregate.over)):
            longer = binding | dict(zip(aggregate.over, choice, strict=True))
            if (met := self.db.meets(aggregate.body, longer)) != FALSE:
                yield met, longer

    def _gathered(self, aggregate: ir.Aggregate, binding: Binding) -> Value:
        circuit, each_one = self.circuit, Value(TRUE, self.circuit.one)
        parts = [
            (met, self.value(aggregate.value, each) if aggregate.value else each_one)
            for met, each in self._over(aggregate, binding)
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

    def _looked_up(self, lookup: ir.Conditional, binding: Binding) -> Value:
        circuit = self.circuit
        known, _, fitting = self._fitting(lookup, binding)
        found = circuit.first(
            Value(lit, circuit.constant(value)) for value, lit in fitting.items() if value is not None
        )
        return Value(circuit.both(known, found.known, -self._several(fitting)), found.term)

    def _fitting(self, lookup: ir.Conditional, binding: Binding) -> tuple[Lit, Lit, dict[ir.Number | None, Lit]]:
        """Whether the keys are known, whether the variables are of some case's kinds, and whether each value fits."""
        circuit, keys = self.circuit, lookup.keys
        values = {n: self.value(key, binding) for n, key in enumerate(keys) if not isinstance(key, str)}
        of_its_kinds, fitting = [], dict[ir.Number | None, list[Lit]]()
        for case in lookup.cases:
            kinds = circuit.all(
                circuit.any(self.db.kind(kind, binding[key]) for kind in tests if isinstance(kind, str))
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

    def _several(self, fitting: dict[ir.Number | None, Lit]) -> Lit:
        return -self.circuit.at_most_one([lit for lit in fitting.values() if lit != FALSE])

    def _within(self, term: Term, span: ir.Interval) -> Lit:
        ends = ((span.low, ">" if span.open_low else ">="), (span.high, "<" if span.open_high else "<="))
        return self.circuit.all(
            self.circuit.compare(sign, term, self.circuit.constant(end)) for end, sign in ends if end is not None
        )
