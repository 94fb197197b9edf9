"""Bodies and expressions for every individual at once, with no binding made: as a mask, or as a column of numbers.

Only some can be had so. For the rest these functions give None, and a join does it one binding at a time.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias, assert_never

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.ir import Number
from rulewright.reasoner.compiler.literals import members
from rulewright.reasoner.compiler.traversal import can_fault, free_variables
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.eval_expressions import COMPARISONS, apply_operator, gather
from rulewright.reasoner.engine.instances import Fault
from rulewright.reasoner.engine.joins import JoinPlanner, by_mask, is_pair, links_of

# The individuals that a variable can be.
MaskJoin: TypeAlias = Callable[[Database], int]
# An expression's value for each of some individuals.
Column: TypeAlias = Callable[[Database, Sequence[int]], list[Number | None]]
# Those of some individuals that meet a condition.
_Sieve: TypeAlias = Callable[[Database, int], int]


def mask_join(planner: JoinPlanner, body: ir.Body, root: str) -> MaskJoin | None:
    """If a body's variables hang from one of them by relations, as a tree, with nothing else between two."""
    links = links_of(body)
    apart = {frozenset((each.one, each.other)) for each in body.conditions if isinstance(each, ir.Distinct)}
    rest = (each for each in body.conditions if not isinstance(each, ir.Distinct) and each not in links)
    others = [(each, free_variables(each)) for each in rest]
    pairs = {frozenset(each.terms) for each in links}
    unvisited = {variable.name: variable for variable in body.variables}
    if not len(pairs) == len(links) == len(body.variables) - 1 or not apart <= pairs or not all(map(is_pair, links)):
        return None
    if any(len(names) != 1 or names[0] not in unvisited or can_fault(each) for each, names in others):
        return None

    def node(name: str) -> MaskJoin:
        within, outside = [f"kind:{kind}" for kind in unvisited.pop(name).kinds], list[str]()
        own = [each for each, names in others if names == (name,)]
        sieves = [_sieve(planner, each, name) for each in own if not by_mask(each, within, outside)]
        branches = []
        for link in links:
            for (near, far), way in ((link.terms, "~"), (link.terms[::-1], "")):
                if near == name and far in unvisited:
                    branches.append((way + link.predicate, frozenset((near, far)) in apart, node(far)))
        return _node(within, outside, branches, sieves)

    choose = node(root)
    return None if unvisited else choose


def column(planner: JoinPlanner, value: ir.Expression, name: str) -> Column | None:
    """If an expression speaks of no variable but the one named, and holds no conditional or total."""
    match value:
        case ir.Constant(fixed):
            return lambda db, individuals: [fixed] * len(individuals)
        case ir.Atom(predicate, terms):
            if terms != (name,):
                return None
            return lambda db, individuals: [db.values.get((predicate, (n,))) for n in individuals]
        case ir.Arithmetic(sign, operands):
            parts = [part for each in operands if (part := column(planner, each, name))]
            if len(parts) < len(operands):
                return None
            return lambda db, individuals: [
                apply_operator(sign, values) for values in zip(*[part(db, individuals) for part in parts], strict=True)
            ]
        case ir.Aggregate(over=over):
            return _aggregate(planner, value, name, over[0]) if len(over) == 1 else None
        case ir.Parameter() | ir.Conditional() | ir.Total() | ir.Roll() | ir.Naturals():
            return None
        case _:
            assert_never(value)


def _aggregate(planner: JoinPlanner, aggregate: ir.Aggregate, name: str, other: str) -> Column | None:
    """If what is gathered is tied to the variable outside by a single link."""
    body, how = aggregate.body, aggregate.operator
    ties = [each for each in body.conditions if name in free_variables(each)]
    tie = ties[0] if len(ties) == 1 and free_variables(body) == (name,) else None
    if not isinstance(tie, ir.Atom) or tie.sort != "relation" or sorted(tie.terms) != sorted((name, other)):
        return None
    relation = "~" * (tie.terms[1] == name) + tie.predicate
    choose = mask_join(planner, ir.Body(body.variables, tuple(each for each in body.conditions if each != tie)), other)
    work = column(planner, aggregate.value, other) if aggregate.value else None
    if choose is None or (aggregate.value and work is None):
        return None

    def gathered(db: Database, individuals: Sequence[int]) -> list[Number | None]:
        links, chosen = db.links[relation], choose(db)
        linked = [links.get(n, 0) & chosen for n in individuals]
        if work is None:
            return [mask.bit_count() for mask in linked]
        groups = [members(mask) for mask in linked]
        values = work(db, [n for group in groups for n in group])
        found, start = [], 0
        quick = how == "total" and None not in values
        for group in groups:
            own = values[start : (start := start + len(group))]
            found.append(sum(own) if quick else gather(how, own))  # type: ignore[arg-type]
        return found

    return gathered


def _sieve(planner: JoinPlanner, condition: ir.Condition, name: str) -> _Sieve:
    test = planner.test(condition)

    def one_by_one(db: Database, mask: int) -> int:
        return sum([1 << n for n in members(mask) if test(db, {name: n})])

    if not isinstance(condition, ir.Compare):
        return one_by_one
    left, right = column(planner, condition.left, name), column(planner, condition.right, name)
    if left is None or right is None:
        return one_by_one
    compare = COMPARISONS[condition.operator]

    def at_once(db: Database, mask: int) -> int:
        individuals = members(mask)
        try:
            rows = zip(individuals, left(db, individuals), right(db, individuals), strict=True)
        except Fault:
            return one_by_one(db, mask)
        return sum([1 << n for n, one, other in rows if one is not None and other is not None and compare(one, other)])

    return at_once


def _node(
    within: list[str], outside: list[str], branches: list[tuple[str, bool, MaskJoin]], sieves: list[_Sieve]
) -> MaskJoin:
    first, *rest = within
    if not (rest or outside or branches or sieves):
        return lambda db: db.masks[first]

    def choose(db: Database) -> int:
        masks = db.masks
        mask = masks[first]
        for predicate in rest:
            mask &= masks[predicate]
        for predicate in outside:
            mask &= ~masks[predicate]
        for predicate, apart, branch in branches:
            if not mask or not (far := branch(db)):
                return 0
            mask &= db.reached(predicate, far, apart)
        for sieve in sieves:
            mask = mask and sieve(db, mask)
        return mask

    return choose
