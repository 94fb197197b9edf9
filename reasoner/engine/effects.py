"""What one event does: its rules' effects, settled among themselves, and the given facts that they leave."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulewright.ontology.errors import Place
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, GroundAtom, clash, entails
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import MISSING, Fact
from rulewright.reasoner.compiler.traversal import instantiated
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.evaluator import apply
from rulewright.reasoner.engine.facts import given_of
from rulewright.reasoner.engine.instances import MOMENT, Binding, Failure, Given, RuleInstance
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.rejections import Rejection, Unworkable, reject_all


def effects_of(db: Model, event: ir.Event, moment: int = 0) -> DefeatTable:
    db.require(db.slicer.of_event(event.symbol))
    table, known, db.work = DefeatTable(), len(db.failed_conditions), 0
    for rule in db.slicer.triggered.get(event.symbol, ()):
        binding, db.matching = triggered_binding(db, rule, event), rule
        if binding is not None and rule.sites:
            binding[MOMENT] = moment
        if binding is not None and (bindings := db.plans.join(rule.body, tuple(binding))(db, binding)):
            apply(db.plans, db, table, rule, bindings)
    failed = [(each.rule, each.binding, each.failure) for each in db.failed_conditions[known:]]
    db.matching, db.failed_conditions[known:] = None, []
    for instance in (each for instances in table.instances.values() for each in instances):
        if table.settle(instance) == "held" and instance.failure:
            failed.append((instance.rule, instance.binding, instance.failure))
    reject_all(Unworkable(rule, db.individuals(binding), failure) for rule, binding, failure in failed)
    return table


def triggered_binding(db: Model, rule: NormalRule, event: ir.Event) -> Binding | None:
    """The individuals and values that an event gives a rule; None if its trigger asks for others."""
    if rule.trigger is None or rule.trigger.symbol != event.symbol:
        return None
    binding: Binding = {}
    for wanted, given in zip(rule.trigger.arguments, event.arguments, strict=True):
        if isinstance(wanted, str) and isinstance(given, str):
            if binding.setdefault(wanted, db.position[given]) != db.position[given]:
                return None
        elif isinstance(wanted, ir.Parameter) and isinstance(given, ir.Constant):
            binding[wanted.name] = given.value  # type: ignore[assignment]
        elif wanted != given:
            return None
    return binding


def made_by(db: Model, table: DefeatTable, place: Place, moment: int) -> tuple[list[Given], list[Given]]:
    """The facts that the landed effects give, and the denials that stand for the facts that they take away."""
    grouped: dict[tuple[GroundAtom, int, int], list[RuleInstance]] = {}
    for instance in table.with_status("held"):
        if instance.literals:
            cell, yes, no, _ = instance.literals[0]
            alike = [each.cell for each in instance.literals if each.cell[0] == cell[0] != KIND]
            grouped.setdefault((min(alike, default=cell), yes, no), []).append(instance)
    made: list[Given] = []
    ended: list[Given] = []
    for instances in grouped.values():
        assert instances[0].rule.atom
        atom = instantiated(instances[0].rule.atom, db.named(instances[0].binding))
        value = _new_value(db, instances) if atom.sort == "number" else None
        fact = Fact(atom, MISSING if value is None and atom.sort == "number" else value)
        given = given_of(db.symbols, fact, db.position, place, moment, tuple(instances))
        (made if atom.positive else ended).append(given)
    return made, ended


def changed(db: Model, made: Sequence[Given], ended: Sequence[Given]) -> tuple[list[Given], list[tuple[Given, Given]]]:
    """The givens afterwards, and each one that went with what put an end to it."""
    changes = DefeatTable()
    for each in (*made, *ended):
        changes.enter(each)
    touched = {n for each in (*made, *ended) for n in each.places}
    gone = {}
    for old in db.givens if changes.entries else ():
        if old.places and touched.isdisjoint(old.places):
            continue
        if new := next((new for new in _touching(changes, old) if _replaces(old, new, new in ended)), None):
            gone[old] = new
    givens = [*made, *(each for each in db.givens if each not in gone)]
    for old in gone:
        givens += _lasting_kinds(db, old, changes, givens)
    return givens, [(old, new) for old, new in gone.items() if old.fact != new.fact]


def _touching(changes: DefeatTable, old: Given) -> Iterator[Given]:
    return (new for literal in old.literals for _, new in changes.about(literal) if isinstance(new, Given))


def _replaces(old: Given, new: Given, takes_away: bool) -> bool:
    """Taking a fact away removes that very fact; a new fact removes its double, and all that clash with it."""
    if takes_away and new.atom.sort == KIND:
        return old.atom == new.atom.signed(True)
    pairs = [(mine, theirs) for mine in old.literals for theirs in new.literals if mine.cell == theirs.cell]
    return old.fact == new.fact or any(clash(*pair, to_strike=True) for pair in pairs)


def _lasting_kinds(db: Model, old: Given, changes: DefeatTable, givens: list[Given]) -> Iterator[Given]:
    """The kinds, other than states, that a fact implied: a unit is still a Unit when it stops being Shaken."""
    ancestors, states = db.symbols.vocabulary.ancestors, db.symbols.vocabulary.states
    for name, implied in db.symbols.implied_kinds(old.atom):
        n = db.position[name]
        known = [each for given in givens if n in given.places for each in given.literals if each.cell == (KIND, (n,))]
        for kind in sorted(ancestors[implied] - states, key=lambda kind: (-len(ancestors[kind]), kind)):
            fact = given_of(db.symbols, Fact(ir.kind_atom(kind, name)), db.position, old.place, old.moment, old.causes)
            if not any(entails(each, fact.literals[0]) for each in known) and not changes.foes(fact.literals):
                known += fact.literals
                yield fact


def _new_value(db: Model, instances: list[RuleInstance]) -> ir.Number | None:
    first = instances[0]
    values = [each.value for each in instances if isinstance(each.value, int | Fraction)]
    if not isinstance(first.rule.conclusion, ir.Adjust):
        return next(iter(values), None)
    value, top = db.values.get(first.literals[0].cell), first.rule.conclusion.top
    if value is None or len(values) < len(instances):
        return None
    for instance, amount in zip(instances, values, strict=True):
        assert isinstance(instance.rule.conclusion, ir.Adjust)
        value += instance.rule.conclusion.sign * amount
    if top is not None and value.denominator != 1:
        raise Rejection(Unworkable(first.rule, db.individuals(first.binding), Failure("part of a step")))
    return ir.exact(value if top is None else max(0, min(value, top)))
