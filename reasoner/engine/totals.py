"""Working out a total: the contributions that hold, less those that their group does not pick."""

from fractions import Fraction

from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundAtom
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.instances import Binding, RuleInstance


@immutable
class Amount:
    """What a contribution is worth. Either part is None where the book does not give it."""

    operation: ir.Operation | None
    value: ir.Number | None


@immutable
class Tally:
    """`suppressed` maps each contribution that does not count to the one of its group that does."""

    add: ir.Number | None
    multiply: ir.Number | None
    amounts: dict[str, Amount]
    suppressed: dict[str, str]


def cell_of(atom: ir.Atom, binding: Binding) -> GroundAtom:
    return atom.predicate, tuple([binding[name] for name in atom.terms])


def amount_of(db: Database, contribution: ir.Contribution, binding: Binding) -> Amount:
    """The value that a standing rule supplies, or else the declared one."""
    unknown = None
    if contribution.pick and len(supplied := supplied_amounts(db, cell_of(contribution.atom, binding))) > 1:
        group = {str(n): each for n, each in enumerate(supplied)}
        operations = {each.operation for each in supplied}
        untold = Amount(operations.pop() if len(operations) == 1 else None, None)
        return group.get(_winner(group, contribution.pick) or "", untold)
    for literal, source in db.entries[cell_of(contribution.atom, binding)]:
        if source.status == "held" and isinstance(literal.value, tuple):
            return Amount(*literal.value)
        if source.status == "held" and literal.value == MISSING and isinstance(source, RuleInstance):
            unknown = Amount(source.rule.operation, None)
    return unknown or Amount(*contribution.default or (None, None))


def supplied_amounts(db: Database, cell: GroundAtom) -> list[Amount]:
    """The different values that standing rules give a modifier; none, if a fact gives it one."""
    found = []
    for literal, source in db.entries[cell]:
        if source.status == "held" and literal.value is not None:
            if not isinstance(source, RuleInstance):
                return []
            found.append(Amount(source.rule.operation, literal.value[1] if isinstance(literal.value, tuple) else None))
    return list(dict.fromkeys(found))


def tally(db: Database, total: ir.Total, binding: Binding) -> Tally:
    unit, masks = binding[total.terms[0]], db.masks
    amounts = {
        each.name: amount_of(db, each, binding)
        for each in total.contributions
        if masks[each.atom.predicate] >> unit & 1 and db.says(cell_of(each.atom, binding))
    }
    suppressed, undecided = _stack(amounts, total) if len(amounts) > 1 else ({}, set())
    add: ir.Number | None = 0
    multiply: ir.Number | None = 1
    for name, amount in amounts.items():
        value = None if name in undecided else amount.value
        if name not in suppressed and amount.operation != "multiply":
            add = None if add is None or value is None else add + value
        if name not in suppressed and amount.operation != "add":
            multiply = None if multiply is None or value is None else multiply * value
    return Tally(add, multiply, amounts, suppressed)


def _stack(amounts: dict[str, Amount], total: ir.Total) -> tuple[dict[str, str], set[str]]:
    """The suppressed contributions, and those among which no winner can be told. Each group is judged on its own."""
    suppressed: dict[str, str] = {}
    undecided: set[str] = set()
    for pick, names in total.groups:
        group = {name: amounts[name] for name in names if name in amounts}
        winner = _winner(group, pick) if len(group) > 1 else next(iter(group), "")
        if winner is None:
            undecided.update(group)
        else:
            suppressed |= {name: winner for name in group if name != winner}
    return suppressed, undecided


def _winner(group: dict[str, Amount], pick: ir.Pick) -> str | None:
    """Of equals, the first by name."""
    values = {name: amount.value for name, amount in group.items() if amount.value is not None}
    operations = {amount.operation for amount in group.values()}
    if len(values) < len(group) or len(operations) > 1:
        return None
    neutral = Fraction(operations == {"multiply"})
    raises, lowers = max(values.values()) > neutral, min(values.values()) < neutral
    if pick == "best" and raises and lowers:
        return None
    highest = pick == "highest" or (pick == "best" and raises)
    return (max if highest else min)(values, key=values.__getitem__)
