"""Compiling expressions to functions of a database and a binding. A missing number is None."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeAlias, assert_never

from rulewright.ontology import limits
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.ir import Number
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.instances import Binding, Failure, Fault
from rulewright.reasoner.engine.totals import tally

CompiledExpression: TypeAlias = Callable[[Database, Binding], Number | None]
Join: TypeAlias = Callable[[Database, Binding], list[Binding]]
COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_LARGEST = 10**limits.COMPUTED_DIGITS


def _divide(top: Number, bottom: Number) -> Number:
    if not bottom:
        raise Fault(Failure("division by zero"))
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


def apply_operator(sign: ir.Operator, values: Sequence[Number | None]) -> Number | None:
    for each in values:
        if each is None:
            return None
    result = _OPERATORS[sign](*values)
    if abs(result.numerator) > _LARGEST or result.denominator > _LARGEST:
        raise Fault(Failure("too large"))
    return ir.exact(result)


def gather(how: ir.AggregateOp, values: list[Number | None]) -> Number | None:
    """The total, least or greatest."""
    known = [each for each in values if each is not None]
    if len(known) < len(values):
        return None
    return sum(known) if how == "total" else (min if how == "least" else max)(known, default=None)


class ExpressionCompiler:
    """`join` plans the body of an aggregate."""

    def __init__(self, join: Callable[[ir.Body], Join]) -> None:
        self._join = join

    def compile(self, value: ir.Expression) -> CompiledExpression:
        match value:
            case ir.Constant(fixed):
                return lambda db, binding: fixed
            case ir.Parameter(name):
                return lambda db, binding: binding[name]
            case ir.Atom(predicate, terms):
                if len(terms) == 1:
                    [term] = terms
                    return lambda db, binding: db.values.get((predicate, (binding[term],)))
                return lambda db, binding: db.values.get((predicate, tuple([binding[name] for name in terms])))
            case ir.Arithmetic(sign):
                operands = [self.compile(each) for each in value.operands]
                return lambda db, binding: apply_operator(sign, [operand(db, binding) for operand in operands])
            case ir.Aggregate():
                return self._aggregate(value)
            case ir.Total(operation):
                return lambda db, binding: getattr(tally(db, value, binding), operation)
            case ir.Conditional():
                find = self.case_finder(value)
                return lambda db, binding: case.value if (case := find(db, binding)) else None
            case _:
                assert_never(value)

    def case_finder(self, conditional: ir.Conditional) -> Callable[[Database, Binding], ir.Case | None]:
        """The case that fits. There is none while a key is missing, or a term is of none of the cases' kinds."""
        keys = [key if isinstance(key, str) else self.compile(key) for key in conditional.keys]
        terms_first = sorted(range(len(keys)), key=lambda n: not isinstance(keys[n], str))

        def fits(db: Database, tests: Sequence[ir.Interval | str], key: Number) -> bool:
            return any(
                db.masks[f"kind:{test}"] >> int(key) & 1 if isinstance(test, str) else key in test for test in tests
            )

        def find(db: Database, binding: Binding) -> ir.Case | None:
            found = [binding[key] if isinstance(key, str) else key(db, binding) for key in keys]
            known, fitting = [key for key in found if key is not None], list(conditional.cases)
            if len(known) < len(found) or not fitting:
                return None
            for n in terms_first:
                if not (fitting := [case for case in fitting if fits(db, case.tests[n], known[n])]):
                    if isinstance(keys[n], str):
                        return None
                    raise Fault(Failure("no case", conditional, (n, known[n])))
            if len({case.value for case in fitting}) > 1:
                raise Fault(Failure("cases disagree", conditional, cases=tuple(case.label for case in fitting)))
            return fitting[0]

        return find

    def _aggregate(self, aggregate: ir.Aggregate) -> CompiledExpression:
        find, over, how = self._join(aggregate.body), aggregate.over, aggregate.operator
        work = self.compile(aggregate.value) if aggregate.value else None
        repeats = len(over) < len(aggregate.body.variables)

        def gathered(db: Database, binding: Binding) -> Number | None:
            bindings = find(db, binding)
            if repeats:
                bindings = list({tuple([each[name] for name in over]): each for each in bindings}.values())
            return gather(how, [work(db, each) for each in bindings]) if work else len(bindings)

        return gathered
