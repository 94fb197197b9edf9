"""Join planning: each body is planned once, as a function from a binding to those that extend it and meet the body."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TypeAlias, assert_never

from rulewright.ontology import limits
from rulewright.ontology.errors import NOWHERE, InputError, refuse
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.symbols import SymbolTable
from rulewright.reasoner.compiler.traversal import can_fault, free_variables
from rulewright.reasoner.engine.database import Database, FailedCondition
from rulewright.reasoner.engine.eval_expressions import COMPARISONS, ExpressionCompiler, Join
from rulewright.reasoner.engine.instances import Binding, Fault
from rulewright.reasoner.engine.semijoins import Reducer, reducer

Test: TypeAlias = Callable[[Database, Binding], object]


@dataclass(slots=True)
class _Level:
    """Choosing one variable: from those in every mask of `within` and none of `outside`, linked to earlier ones."""

    name: str
    within: list[str]
    outside: list[str] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)
    apart: list[str] = field(default_factory=list)
    reducers: list[Reducer] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)


class JoinPlanner:
    def __init__(self, symbols: SymbolTable) -> None:
        self.symbols, self.expressions = symbols, ExpressionCompiler(self.plan)

    def plan(self, body: ir.Body, bound: tuple[str, ...] = (), touched: str | None = None) -> Join:
        """The function extends a binding that has the variables outside the body, and those of its own in `bound`.

        A variable named as `touched` is chosen first, and only from the mask `touched`.
        """
        order = in_order(body, bound, touched)
        levels = [_Level(each.name, [f"kind:{kind}" for kind in each.kinds]) for each in order]
        position = {level.name: n for n, level in enumerate(levels)}
        given = (ir.kind_atom(kind, each.name) for each in body.variables if each.name in bound for kind in each.kinds)
        first, risky = list(map(self.test, given)), []
        for condition in body.conditions:
            last = max((position[name] for name in free_variables(condition) if name in position), default=None)
            if can_fault(condition):
                risky.append(self.test(condition))
            elif last is None:
                first.append(self.test(condition))
            elif not _index(condition, levels, position, levels[last]):
                levels[last].tests.append(self.test(condition))
                for n, level in enumerate(levels[: last + 1]):
                    level.reducers += filter(None, [reducer(condition, level.name, [each.name for each in levels[n:]])])
        # What can divide by zero or fall outside a table comes last, so that any other condition can guard it.
        (levels[-1].tests if levels else first).extend(risky)
        if touched:
            levels[0].within.append("touched")
        return _join(first, levels)

    def test(self, condition: ir.Condition) -> Test:
        match condition:
            case ir.Atom():
                return self._atom(condition)
            case ir.OneOf(atoms):
                tests = [self._atom(atom) for atom in atoms]
                return lambda db, binding: any(test(db, binding) for test in tests)
            case ir.Distinct(one, other):
                return lambda db, binding: binding[one] != binding[other]
            case ir.Compare():
                return self._comparison(condition)
            case ir.Not(body):
                find = self.plan(body)
                return lambda db, binding: not find(db, binding)
            case ir.Or(bodies):
                joins = [self.plan(body) for body in bodies]
                return lambda db, binding: any(find(db, binding) for find in joins)
            case _:
                assert_never(condition)

    def _atom(self, atom: ir.Atom) -> Test:
        predicate, terms = atom.predicate, atom.terms
        if _is_mask(atom):
            [term] = terms
            return lambda db, binding: db.masks[predicate] >> binding[term] & 1
        if atom.sort == "relation" and len(terms) == 3:
            return lambda db, binding: db.linked(predicate, *[binding[name] for name in terms])
        if atom.sort == "relation":
            subject, other = terms
            return lambda db, binding: db.linked(predicate, binding[subject], binding[other])
        predicate, _, yes, no, _ = self.symbols.of(atom)[0]
        return lambda db, binding: db.says((predicate, tuple([binding[name] for name in terms])), yes, no)

    def _comparison(self, comparison: ir.Compare) -> Test:
        left, right = self.expressions.compile(comparison.left), self.expressions.compile(comparison.right)
        compare = COMPARISONS[comparison.operator]

        def test(db: Database, binding: Binding) -> bool:
            try:
                one, other = left(db, binding), right(db, binding)
            except Fault as fault:
                if db.matching:
                    db.failed_conditions.append(FailedCondition(db.matching, binding, fault.failure, comparison))
                return False
            return one is not None and other is not None and compare(one, other)

        return test


def by_mask(condition: ir.Condition, within: list[str], outside: list[str]) -> bool:
    """If a condition only asks one variable to be in a mask, or outside it, add its predicate to that list."""
    masks = within
    if isinstance(condition, ir.Not) and not condition.body.variables and len(condition.body.conditions) == 1:
        [condition], masks = condition.body.conditions, outside
    if isinstance(condition, ir.Atom) and _is_mask(condition):
        masks.append(condition.predicate)
        return True
    return False


def links_of(body: ir.Body) -> list[ir.Atom]:
    return [each for each in body.conditions if type(each) is ir.Atom and each.predicate.startswith("relation:")]


def is_pair(link: ir.Atom) -> bool:
    return len(link.terms) == 2 and link.terms[0] != link.terms[1]


def in_order(body: ir.Body, bound: Collection[str], first: str | None = None) -> list[ir.Variable]:
    """The variables still to choose, each if possible linked to one that is chosen before it."""
    waiting = [variable for variable in body.variables if variable.name not in bound]
    pairs, order = [each.terms for each in links_of(body)], []
    while len(waiting) > 1:
        names = {variable.name for variable in waiting}
        linked = {name for pair in pairs for name in pair if not names.issuperset(pair)}
        order.append(min(waiting, key=lambda variable: (variable.name != first, variable.name not in linked)))
        waiting.remove(order[-1])
    return order + waiting


def _is_mask(atom: ir.Atom) -> bool:
    return len(atom.terms) == 1 and atom.predicate.startswith(("kind:", "modifier:"))


def _index(condition: ir.Condition, levels: list[_Level], position: dict[str, int], level: _Level) -> bool:
    """Narrow the choice of variables by masks where a condition allows, and say whether that settles it."""
    if isinstance(condition, ir.Distinct):
        level.apart.append(condition.one if level.name == condition.other else condition.other)
        return True
    if not isinstance(condition, ir.Atom) or condition.sort != "relation" or not is_pair(condition):
        return by_mask(condition, level.within, level.outside)
    for name, predicate in zip(condition.terms, (condition.predicate, f"~{condition.predicate}"), strict=True):
        if name in position:
            levels[position[name]].within.append(predicate)
        if name != level.name:
            level.links.append((predicate, name))
    return True


def _join(first: list[Test], levels: list[_Level]) -> Join:
    def find(db: Database, start: Binding) -> list[Binding]:
        masks, choices = db.masks, []
        for level in levels:
            mask = -1
            for predicate in level.within:
                mask &= masks[predicate]
            for predicate in level.outside:
                mask &= ~masks[predicate]
            if not mask:
                return []
            choices.append(mask)
        for test in first:
            if not test(db, start):
                return []
        bindings = [start]
        for n, level in enumerate(levels):
            name, tests, longer = level.name, level.tests, []
            for binding in bindings:
                mask = choices[n]
                for predicate, other in level.links:
                    mask &= db.links[predicate].get(binding[other], 0)
                for reduce in level.reducers if mask else ():
                    mask &= reduce(db, binding)
                if not mask:
                    continue
                for other in level.apart:
                    mask &= ~(1 << binding[other])
                db.work += mask.bit_count()
                if db.work > limits.MATCHES:
                    raise _too_many(db)
                while mask:
                    low = mask & -mask
                    mask ^= low
                    new = binding.copy()
                    new[name] = low.bit_length() - 1
                    for test in tests:
                        if not test(db, new):
                            break
                    else:
                        longer.append(new)
            bindings = longer
        return bindings

    return find


def _too_many(db: Database) -> InputError:
    rule = db.matching
    message = f"{f'rule {rule.name}' if rule else 'this'} has over {limits.MATCHES:,} ways to match the situation"
    return refuse(
        "too-many-matches",
        message,
        rule.place if rule else NOWHERE,
        "link its things by a relation, or set up fewer individuals",
    )
