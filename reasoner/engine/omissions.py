"""What a total or a count leaves out, although a reader might expect it to be counted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.compiler.traversal import free_variables, instantiated, parts, walk
from rulewright.reasoner.engine.instances import Binding, Given, RuleInstance
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.totals import amount_of, cell_of

_MOST_NAMED = 6


@immutable
class Omission:
    """`origin` is the book's sum, and `names` the individuals of its variables. `atoms` are what it leaves out:

    - `against`: a modifier that counts only against one opponent, or counts otherwise against it;
    - `except`: a modifier that is counted, but is not got against one opponent;
    - `conflict`: a modifier that is in conflict;
    - `value`: a modifier that one rule gives at its declared value, and another at a value of its own;
    - `number`: missing numbers, for want of which individuals are not gathered.
    """

    reason: Literal["against", "except", "conflict", "value", "number"]
    origin: object
    names: tuple[tuple[str, str], ...]
    atoms: tuple[ir.Atom, ...]


def omissions_in(db: Model, node: ir.Node, binding: Binding) -> Iterator[Omission]:
    """Of the outermost totals and aggregates in a node, for individuals that the binding gives."""
    if isinstance(node, ir.Total | ir.Aggregate):
        variables = free_variables(node)
        if all(name in binding for name in variables):
            names = tuple((name, db.names[binding[name]]) for name in variables)
            blank = Omission("number", node.origin, names, ())
            if isinstance(node, ir.Total):
                yield from _of_total(db, node, binding, blank)
            else:
                yield from _of_aggregate(db, node, binding, blank)
    else:
        for part in parts(node):
            yield from () if isinstance(part, str) else omissions_in(db, part, binding)


def _of_total(db: Model, total: ir.Total, binding: Binding, blank: Omission) -> Iterator[Omission]:
    db.require_for(total)
    unit, names = binding[total.terms[0]], dict(blank.names)
    for each in total.contributions:
        cell, atom = cell_of(each.atom, binding), instantiated(each.atom, names)
        got = bool(db.masks[cell[0]] >> unit & 1)
        amount = amount_of(db, each, binding) if got and db.says(cell) else None
        sources = [source for _, source in db.at(cell) if isinstance(source, RuleInstance) and source.rule.affirms]
        if not amount and any(source.status == "conflict" for source in sources):
            if not each.default or each.default[0] == total.operation:
                yield replace(blank, reason="conflict", atoms=(atom,))
        elif amount and each.default and amount.operation == total.operation and amount.value != each.default[1]:
            held = [source.rule for source in sources if source.status == "held"]
            valued, losers = [rule.name for rule in held if rule.value], db.program.rulebook.overridden_by
            beaten = {loser for name in valued for loser, _ in losers.get(name, ())}
            if valued and any(not rule.value and rule.name not in beaten for rule in held):
                yield replace(blank, reason="value", atoms=(atom,))
        if not got or total.terms[1:] or cell[0] not in db.program.directed_predicates:
            continue
        directed = replace(each, atom=replace(each.atom, terms=("unit", "opponent")))
        for n, opponent in enumerate(db.names):
            says = db.says((cell[0], (unit, n)))
            other = amount_of(db, directed, {"unit": unit, "opponent": n}) if says else None
            operations = {one.operation or total.operation for one in (amount, other) if one}
            if n != unit and other != amount and total.operation in operations:
                against = replace(atom, terms=(*atom.terms, opponent))
                yield replace(blank, reason="against" if other else "except", atoms=(against,))


def _of_aggregate(db: Model, aggregate: ir.Aggregate, binding: Binding, blank: Omission) -> Iterator[Omission]:
    body, numeric = db.plans.kept(aggregate.body, "without numbers", lambda: _without_numbers(aggregate.body))
    db.require_for(aggregate)
    missing: dict[ir.Atom, None] = {}
    for each in db.matches(body, binding) if numeric else ():
        lacking = [[atom for atom in atoms if _is_lacking(db, atom, each)] for _, atoms in numeric]
        if any(lacking) and all(
            atoms or db.holds(condition, each) for (condition, _), atoms in zip(numeric, lacking, strict=True)
        ):
            for (condition, _), atoms in zip(numeric, lacking, strict=True):
                if bool(db.holds(condition, each)) == isinstance(condition, ir.Not):
                    missing.update((instantiated(atom, db.named(each)), None) for atom in atoms)
        if len(missing) >= _MOST_NAMED:
            break
    if missing:
        yield replace(blank, atoms=tuple(missing))


def _without_numbers(body: ir.Body) -> tuple[ir.Body, list[tuple[ir.Condition, list[ir.Atom]]]]:
    """The body less its conditions on numbers, and those with their numbers. One that `is known` asks for is none."""
    known = [each.left for each in walk(body) if isinstance(each, ir.Compare) and each.left == each.right]
    plain, numeric = [], []
    for condition in body.conditions:
        atoms = [each for each in walk(condition) if isinstance(each, ir.Atom) and each.sort == "number"]
        if atoms := [each for each in atoms if each not in known]:
            numeric.append((condition, atoms))
        else:
            plain.append(condition)
    return ir.Body(body.variables, tuple(plain)), numeric


def _is_lacking(db: Model, number: ir.Atom, binding: Binding) -> bool:
    """Whether it has no value, though it could have. One that only rules give is lacking only where they speak."""
    if not all(term in binding for term in number.terms):
        return False
    cell = cell_of(number, binding)
    if cell in db.values or len(set(cell[1])) < len(cell[1]):
        return False
    if number.predicate in db.slicer.feeders:
        return any(source.value == MISSING and source.status == "held" for _, source in db.at(cell))
    kinds = [each for each in db.literals_of(instantiated(number, db.named(binding))) if each.cell[0] == KIND]
    return not any(isinstance(each, Given) for each in db.foes(kinds))
