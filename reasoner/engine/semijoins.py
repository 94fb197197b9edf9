"""Semi-join reduction: what a comparison or a disjunction says of a variable before it can be tested.

`the distance from x to y is at least 0` needs that distance to be known, and `x is in y or x defends y` needs one of
the two links. Choosing y from just those keeps a join linear in the table, where trying every pair would be quadratic.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeAlias, assert_never

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.traversal import can_fault
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.instances import Binding

# At least the individuals with which a condition can be met.
Reducer: TypeAlias = Callable[[Database, Binding], int]


def reducer(condition: ir.Condition, name: str, unbound: Collection[str]) -> Reducer | None:
    """For the variable `name`, while those in `unbound` have no individual yet. None if it rules nobody out."""
    match condition:
        case ir.Atom():
            return _of_atom(condition, name, unbound)
        case ir.OneOf(atoms):
            return _union(_of_atom(each, name, unbound) for each in atoms)
        case ir.Compare(_, left, right) if not can_fault(condition):
            return _intersection(_of_atom(each, name, unbound) for side in (left, right) for each in _needed(side))
        case ir.Or(bodies) if not can_fault(condition):
            return _union(
                _intersection(
                    reducer(each, name, {*unbound, *(own.name for own in body.variables)}) for each in body.conditions
                )
                for body in bodies
            )
        case ir.Compare() | ir.Or() | ir.Not() | ir.Distinct():
            return None
        case _:
            assert_never(condition)


def _needed(value: ir.Expression) -> Iterator[ir.Atom]:
    """The numbers without which it is missing."""
    if isinstance(value, ir.Atom):
        yield value
    elif isinstance(value, ir.Arithmetic):
        yield from (each for operand in value.operands for each in _needed(operand))


def _of_atom(atom: ir.Atom, name: str, unbound: Collection[str]) -> Reducer | None:
    terms, own = atom.terms[:2], atom.predicate
    if atom.sort == "relation" and atom.terms[2:] == (name,) and not {name, *unbound} & {*terms}:
        return lambda db, binding: db.thirds.get((own, binding[terms[0]], binding[terms[1]]), 0)
    if name not in terms or atom.sort in ("may", "must") or (atom.sort == "modifier" and terms[0] != name):
        return None
    if len(terms) == 1 or atom.sort == "modifier":
        return lambda db, binding: db.masks[own]
    (own, inverse), other = ((own, f"~{own}"), terms[1]) if terms[0] == name else ((f"~{own}", own), terms[0])
    if other == name or other in unbound:
        return lambda db, binding: db.masks[own]
    return lambda db, binding: db.links[inverse].get(binding[other], 0)


def _intersection(reducers: Iterable[Reducer | None]) -> Reducer | None:
    parts = [each for each in reducers if each]
    if len(parts) < 2:
        return parts[0] if parts else None

    def common(db: Database, binding: Binding) -> int:
        mask = -1
        for part in parts:
            mask &= part(db, binding)
        return mask

    return common


def _union(reducers: Iterable[Reducer | None]) -> Reducer | None:
    found = list(reducers)
    parts = [each for each in found if each]

    def either(db: Database, binding: Binding) -> int:
        mask = 0
        for part in parts:
            mask |= part(db, binding)
        return mask

    return either if len(parts) == len(found) else None
