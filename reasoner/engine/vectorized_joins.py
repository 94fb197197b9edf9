"""Scopes and sums for every individual at once, with no row made: as a mask, or as a column of numbers.

Only some can be had so. For the rest these functions give None, and `matching` and `working` do it row by row.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things
from rulewright.reasoner.compiler.literals import Number, fixed_value, members
from rulewright.reasoner.compiler.normalize import keeps_apart
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.eval_expressions import apply_operator, gather
from rulewright.reasoner.engine.joins import COMPARISONS, JoinPlanner, can_fault

# The individuals that a thing can be.
MaskJoin: TypeAlias = Callable[[Database], int]
# A sum's value for each of some individuals.
Column: TypeAlias = Callable[[Database, Sequence[int]], list[Number | None]]
# Those of some individuals that meet a condition.
_Sieve: TypeAlias = Callable[[Database, int], int]


def chooser(matcher: JoinPlanner, scope: s.Body, root: str) -> MaskJoin | None:
    """If a scope's things hang from one of them by relations, with nothing else between two."""
    links = [each for each in scope.conditions if isinstance(each, s.Related) and not keeps_apart(each)]
    apart = {frozenset(free_things(each)) for each in scope.conditions if keeps_apart(each)}
    others = [(each, free_things(each)) for each in scope.conditions if not isinstance(each, s.Related)]
    pairs = {frozenset((each.subject, each.object)) for each in links}
    unvisited = {thing.name: thing for thing in scope.things}
    if not len(pairs) == len(links) == len(scope.things) - 1 or not apart <= pairs:
        return None
    if any(len(things) != 1 or things[0] not in unvisited or can_fault(each) for each, things in others):
        return None

    def node(name: str) -> MaskJoin:
        within, outside = [f"kind:{kind}" for kind in unvisited.pop(name).kinds], list[str]()
        own = [each for each, things in others if things == (name,)]
        sieves = [_sieve(matcher, each, name) for each in own if not matcher.by_mask(each, within, outside)]
        branches = []
        for link in links:
            for near, far, way in ((link.subject, link.object, "~"), (link.object, link.subject, "")):
                if near == name and far in unvisited:
                    branches.append((f"{way}relation:{link.relation}", frozenset((near, far)) in apart, node(far)))
        return _node(within, outside, branches, sieves)

    choose = node(root)
    return None if unvisited else choose


def column(matcher: JoinPlanner, value: s.Expression, name: str) -> Column | None:
    """If a sum speaks of no thing but the one named, and holds no table or total of modifiers."""
    match value:
        case s.Constant() | s.Level():
            fixed = fixed_value(matcher.vocabulary, value)
            return lambda board, individuals: [fixed] * len(individuals)
        case s.NumberOf(number, things) if things == (name,):
            predicate = f"number:{number}"
            return lambda board, individuals: [board.values.get((predicate, (n,))) for n in individuals]
        case s.Arithmetic(sign, operands):
            parts = [part for each in operands if (part := column(matcher, each, name))]
            if len(parts) == len(operands):
                return lambda board, individuals: [
                    apply_operator(sign, values)
                    for values in zip(*[part(board, individuals) for part in parts], strict=True)
                ]
        case s.Aggregate(over=(other,)):
            return _gathering(matcher, value, name, other)
    return None


def _gathering(matcher: JoinPlanner, aggregate: s.Aggregate, name: str, other: str) -> Column | None:
    """If the things gathered are tied to the one outside by a single link."""
    scope, gathering = aggregate.scope, aggregate.operator
    ties = [each for each in scope.conditions if name in free_things(each)]
    tie = ties[0] if len(ties) == 1 and free_things(scope) == (name,) else None
    if not isinstance(tie, s.Related) or keeps_apart(tie) or {tie.subject, tie.object} != {name, other}:
        return None
    topic = f"{'~' * (tie.object == name)}relation:{tie.relation}"
    choose = chooser(matcher, s.Body(scope.things, tuple(each for each in scope.conditions if each != tie)), other)
    work = column(matcher, aggregate.value, other) if aggregate.value else None
    if choose is None or (aggregate.value and work is None):
        return None

    def gathered(board: Database, individuals: Sequence[int]) -> list[Number | None]:
        links, chosen = board.links[topic], choose(board)
        linked = [links.get(n, 0) & chosen for n in individuals]
        if work is None:
            return [mask.bit_count() for mask in linked]
        groups = [members(mask) for mask in linked]
        values = work(board, [n for group in groups for n in group])
        found, start = [], 0
        quick = gathering == "total" and None not in values
        for group in groups:
            own = values[start : (start := start + len(group))]
            found.append(sum(own) if quick else gather(gathering, own))  # type: ignore[arg-type]
        return found

    return gathered


def _sieve(matcher: JoinPlanner, condition: s.Condition, name: str) -> _Sieve:
    test = matcher.test(condition)

    def one_by_one(board: Database, mask: int) -> int:
        return sum([1 << n for n in members(mask) if test(board, {name: n})])

    if not isinstance(condition, s.Compare):
        return one_by_one
    left, right = column(matcher, condition.left, name), column(matcher, condition.right, name)
    if left is None or right is None:
        return one_by_one
    compare = COMPARISONS[condition.operator]

    def at_once(board: Database, mask: int) -> int:
        individuals = members(mask)
        try:
            rows = zip(individuals, left(board, individuals), right(board, individuals), strict=True)
        except Fault:
            return one_by_one(board, mask)
        return sum([1 << n for n, one, other in rows if one is not None and other is not None and compare(one, other)])

    return at_once


def _node(
    within: list[str], outside: list[str], branches: list[tuple[str, bool, MaskJoin]], sieves: list[_Sieve]
) -> MaskJoin:
    first, *rest = within
    if not (rest or outside or branches or sieves):
        return lambda board: board.masks[first]

    def choose(board: Database) -> int:
        masks = board.masks
        mask = masks[first]
        for topic in rest:
            mask &= masks[topic]
        for topic in outside:
            mask &= ~masks[topic]
        for topic, apart, branch in branches:
            if not mask or not (far := branch(board)):
                return 0
            mask &= board.reached(topic, far, apart)
        for sieve in sieves:
            mask = mask and sieve(board, mask)
        return mask

    return choose
