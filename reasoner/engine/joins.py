"""Finding the individuals that meet a scope. Each scope is planned once, as a function of a board and a row."""

import operator
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TypeAlias

from rulewright.ontology import limits
from rulewright.ontology.errors import NOWHERE, InputError, refuse
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import MODES, modifier_predicate
from rulewright.reasoner.compiler.normalize import DIFFERENT, expand_modifier_family
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.eval_expressions import CompiledExpression, ExpressionCompiler, Join

Test: TypeAlias = Callable[[Database, Binding], object]
COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(slots=True)
class _Step:
    """Choosing one thing: from those in every mask of `within` and none of `outside`, linked to earlier things."""

    name: str
    within: list[str]
    outside: list[str] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)
    apart: list[str] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)


class JoinPlanner:
    """Functions are kept by the identity of their scope, condition or sum, which is kept too so that it lasts."""

    def __init__(self, vocabulary: Vocabulary, directed: Collection[str]) -> None:
        self.vocabulary, self.directed = vocabulary, directed
        self.workshop = ExpressionCompiler(vocabulary, directed, self.plan)
        self._finders: dict[tuple[int, tuple[str, ...], str | None], tuple[s.Body, Join]] = {}
        self._stepwise: dict[
            tuple[int, tuple[str, ...]], tuple[s.Body, list[tuple[s.Variable | None, list[s.Condition]]]]
        ] = {}
        self._tests: dict[int, tuple[s.Condition, Test]] = {}
        self._workers: dict[int, tuple[s.Expression, CompiledExpression]] = {}

    def finder(self, scope: s.Body, bound: tuple[str, ...] = (), touched: str | None = None) -> Join:
        key = id(scope), bound, touched
        if key not in self._finders:
            self._finders[key] = scope, self.plan(scope, bound, touched)
        return self._finders[key][1]

    def test(self, condition: s.Condition) -> Test:
        if id(condition) not in self._tests:
            self._tests[id(condition)] = condition, self._test(condition)
        return self._tests[id(condition)][1]

    def worker(self, value: s.Expression) -> CompiledExpression:
        if id(value) not in self._workers:
            self._workers[id(value)] = value, self.workshop.worker(value)
        return self._workers[id(value)][1]

    def stepwise(self, scope: s.Body, bound: tuple[str, ...]) -> list[tuple[s.Variable | None, list[s.Condition]]]:
        """The conditions that can be tested at once, then each thing with those that choosing it allows."""
        if (id(scope), bound) not in self._stepwise:
            order = in_order(scope, bound)
            position = {thing.name: n for n, thing in enumerate(order, 1)}
            steps: list[tuple[s.Variable | None, list[s.Condition]]] = [(thing, []) for thing in (None, *order)]
            kinds = [s.Is(thing.name, kind) for thing in scope.things for kind in thing.kinds]
            for each in sorted(
                (*kinds, *scope.conditions), key=lambda each: getattr(each, "relation", "") != DIFFERENT
            ):
                steps[max((position.get(name, 0) for name in free_things(each)), default=0)][1].append(each)
            self._stepwise[id(scope), bound] = scope, steps
        return self._stepwise[id(scope), bound][1]

    def plan(self, scope: s.Body, bound: tuple[str, ...] = (), touched: str | None = None) -> Join:
        """The function extends a row that has the things outside the scope, and those of its own in `bound`.

        A thing named as `touched` is chosen first, and only from the mask `touched`.
        """
        steps = [
            _Step(thing.name, [f"kind:{kind}" for kind in thing.kinds]) for thing in in_order(scope, bound, touched)
        ]
        position = {step.name: n for n, step in enumerate(steps)}
        first = [
            self._test(s.Is(thing.name, kind)) for thing in scope.things if thing.name in bound for kind in thing.kinds
        ]
        # What can divide by zero or fall outside a table comes last, so that any other condition can guard it.
        risky = [each for each in scope.conditions if can_fault(each)]
        for condition in (each for each in scope.conditions if each not in risky):
            last = max((position[name] for name in free_things(condition) if name in position), default=None)
            if last is None:
                first.append(self._test(condition))
            elif not self._index(condition, steps, position, steps[last]):
                steps[last].tests.append(self._test(condition))
        (steps[-1].tests if steps else first).extend(map(self._test, risky))
        if touched:
            steps[0].within.append("touched")
        return _finder(first, steps)

    def by_mask(self, condition: s.Condition, within: list[str], outside: list[str]) -> bool:
        """If a condition only asks one thing to be in a mask, or outside it, add its topic to that list."""
        match condition:
            case s.Is(_, kind):
                within.append(f"kind:{kind}")
            case s.Absent(s.Body((), (s.Is(_, kind),))):
                outside.append(f"kind:{kind}")
            case s.Gets(against=None) if len(apart := expand_modifier_family(condition, self.vocabulary)) == 1:
                within.append(modifier_predicate(apart[0].modifier, apart[0].purpose))
            case _:
                return False
        return True

    def _index(self, condition: s.Condition, steps: list[_Step], position: dict[str, int], step: _Step) -> bool:
        """Narrow the choice of things by masks where a condition allows, and say whether that settles it."""
        if not isinstance(condition, s.Related) or condition.subject == condition.object:
            return self.by_mask(condition, step.within, step.outside)
        relation, subject, other = condition.relation, condition.subject, condition.object
        if relation == DIFFERENT:
            step.apart.append(subject if step.name == other else other)
            return True
        for name, topic in ((subject, f"relation:{relation}"), (other, f"~relation:{relation}")):
            if name in position:
                steps[position[name]].within.append(topic)
            if name != step.name:
                step.links.append((topic, name))
        return True

    def _test(self, condition: s.Condition) -> Test:
        match condition:
            case s.Is(thing, kind):
                topic = f"kind:{kind}"
                return lambda board, row: board.masks[topic] >> row[thing] & 1
            case s.Related(relation, subject, other) if relation == DIFFERENT:
                return lambda board, row: row[subject] != row[other]
            case s.Related(relation, subject, other):
                predicate = f"relation:{relation}"
                return lambda board, row: board.linked(predicate, row[subject], row[other])
            case s.Gets():
                return self._gets(condition)
            case s.Acts(mode, action, things):
                predicate, (yes, no) = f"action:{action}", MODES[mode]
                return lambda board, row: board.says((predicate, tuple([row[name] for name in things])), yes, no)
            case s.Compare():
                return self._comparison(condition)
            case s.Absent(scope):
                find = self.finder(scope)
                return lambda board, row: not find(board, row)
            case s.AnyOf(scopes):
                finders = [self.finder(scope) for scope in scopes]
                return lambda board, row: any(find(board, row) for find in finders)

    def _gets(self, gets: s.Gets) -> Test:
        predicates = [
            modifier_predicate(each.modifier, each.purpose) for each in expand_modifier_family(gets, self.vocabulary)
        ]
        thing, against = gets.thing, gets.against
        if against is None:
            return lambda board, row: any(board.masks[predicate] >> row[thing] & 1 for predicate in predicates)
        return lambda board, row: any(board.says((predicate, (row[thing], row[against]))) for predicate in predicates)

    def _comparison(self, comparison: s.Compare) -> Test:
        left, right = self.workshop.worker(comparison.left), self.workshop.worker(comparison.right)
        compare = COMPARISONS[comparison.operator]

        def test(board: Database, row: Binding) -> bool:
            try:
                one, other = left(board, row), right(board, row)
            except Fault as fault:
                if board.matching:
                    board.faults.append((board.matching, row, str(fault), comparison))
                return False
            return one is not None and other is not None and compare(one, other)

        return test


def can_fault(node: object) -> bool:
    if isinstance(node, s.Is | s.Related):
        return False
    return any(
        isinstance(each, s.Lookup) or (isinstance(each, s.Arithmetic) and each.operator == "/") for each in walk(node)
    )


def in_order(scope: s.Body, bound: Collection[str], first: str | None = None) -> list[s.Variable]:
    """The things still to choose, each if possible linked to one that is chosen before it."""
    waiting = [thing for thing in scope.things if thing.name not in bound]
    pairs = [
        (each.subject, each.object)
        for each in scope.conditions
        if isinstance(each, s.Related) and each.relation != DIFFERENT
    ]
    order = []
    while waiting:
        names = {thing.name for thing in waiting}
        linked = {name for pair in pairs for name in pair if not names.issuperset(pair)}
        order.append(min(waiting, key=lambda thing: (thing.name != first, thing.name not in linked)))
        waiting.remove(order[-1])
    return order


def _finder(first: list[Test], steps: list[_Step]) -> Join:
    def find(board: Database, start: Binding) -> list[Binding]:
        masks, choices = board.masks, []
        for step in steps:
            mask = -1
            for topic in step.within:
                mask &= masks[topic]
            for topic in step.outside:
                mask &= ~masks[topic]
            if not mask:
                return []
            choices.append(mask)
        for test in first:
            if not test(board, start):
                return []
        rows = [start]
        for n, step in enumerate(steps):
            name, tests, longer = step.name, step.tests, []
            for row in rows:
                mask = choices[n]
                for topic, other in step.links:
                    mask &= board.links[topic].get(row[other], 0)
                if not mask:
                    continue
                for other in step.apart:
                    mask &= ~(1 << row[other])
                board.work += mask.bit_count()
                if board.work > limits.MATCHES:
                    raise _too_many(board)
                while mask:
                    low = mask & -mask
                    mask ^= low
                    new = row.copy()
                    new[name] = low.bit_length() - 1
                    for test in tests:
                        if not test(board, new):
                            break
                    else:
                        longer.append(new)
            rows = longer
        return rows

    return find


def _too_many(board: Database) -> InputError:
    rule = board.matching
    message = f"{f'rule {rule.name}' if rule else 'this'} has over {limits.MATCHES:,} ways to match the situation"
    return refuse(
        "too-many-matches",
        message,
        rule.place if rule else NOWHERE,
        "link its things by a relation, or set up fewer individuals",
    )
