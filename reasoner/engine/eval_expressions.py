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
from rulewright.reasoner.engine.instances import MOMENT, Binding, Failure, Fault, RollKey, RuleInstance
from rulewright.reasoner.engine.totals import cell_of, tally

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


def rollers(roll: ir.Roll, binding: Binding) -> tuple[int, ...]:
    """The individuals that a roll is made for."""
    places = [binding[name] for name in roll.terms]
    return tuple(sorted(places) if roll.symmetric else places)


class ExpressionCompiler:
    """`join` plans the body of an aggregate."""

    def __init__(self, join: Callable[[ir.Body], Join]) -> None:
        self._join = join
        self._keys: dict[ir.Roll, Callable[[Database, Binding], RollKey | None]] = {}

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
            case ir.Roll(ir.Conditional() as table, reading="total", counted=()):
                # A table's cell that has no such dice needs no roll.
                many, key = self.compile(table), self.roll_key(value)

                def rolled(db: Database, binding: Binding) -> ir.Number | None:
                    if many(db, binding) == 0:
                        return 0
                    return made[0] if (at := key(db, binding)) and (made := db.rolls.get(at)) else None

                return rolled
            case ir.Roll():
                key = self.roll_key(value)
                return lambda db, binding: made[0] if (at := key(db, binding)) and (made := db.rolls.get(at)) else None
            case ir.Naturals():
                return lambda db, binding: self._naturals(db, value, binding)
            case _:
                assert_never(value)

    def roll_key(self, roll: ir.Roll) -> Callable[[Database, Binding], RollKey | None]:
        """There is none while its number of dice, or its operand, is missing."""
        many, other = self.compile(roll.count), self.compile(roll.operand or ir.Constant(0))

        def key(db: Database, binding: Binding) -> RollKey | None:
            count, operand = many(db, binding), other(db, binding)
            if count is None or operand is None:
                return None
            return roll.site, rollers(roll, binding), binding.get(MOMENT, 0), count, operand

        return key

    def _naturals(self, db: Database, naturals: ir.Naturals, binding: Binding) -> int | None:
        """From the rolls of the rule that gives the number. A rule that gives it without dice has none."""
        sources = [each for _, each in db.entries[cell_of(naturals.atom, binding)] if each.status == "held"]
        instances = [each for each in sources if isinstance(each, RuleInstance)]
        if not instances:
            return None
        instance, found = max(instances, key=lambda each: bool(each.rule.rolls)), 0
        for roll in (each for each in instance.rule.rolls if naturals.faces in each.counted):
            if roll not in self._keys:
                self._keys[roll] = self.roll_key(roll)
            if not (key := self._keys[roll](db, instance.binding)) or key not in db.rolls:
                return None
            found += db.rolls[key][1 + roll.counted.index(naturals.faces)]
        return found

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
