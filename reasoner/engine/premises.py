"""The atoms that a body or expression rests on, for one binding. Proofs and breaches are both made of these."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias, assert_never

from rulewright.ontology.model.axioms import THING
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundAtom, entails
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.compiler.traversal import instantiated
from rulewright.reasoner.engine.instances import Binding, Fault, Given, RuleInstance, Source
from rulewright.reasoner.engine.model import Model


@immutable
class Evaluated:
    """A condition or expression that is no single atom, as it stands in its rule, with the binding that it was for."""

    node: ir.Not | ir.Compare | ir.Conditional | ir.Total | ir.Aggregate | ir.Arithmetic
    binding: Binding


Premise: TypeAlias = ir.Atom | Evaluated


def supports(db: Model, atom: ir.Atom) -> list[Source]:
    """What makes an atom hold: given facts first, then conclusions in the order that they came to hold."""
    if atom not in db.supports:
        literal = db.literal_of(atom)
        held = [source for own, source in db.about(literal) if source.status == "held" and entails(own, literal)]
        db.supports[atom] = sorted(held, key=lambda each: (each.value == MISSING, each.serial))
    return db.supports[atom]


def chain(db: Model, link: ir.Atom) -> list[ir.Atom]:
    """The shorter links that a link follows from by transitivity; none if it does not."""
    if link.predicate not in db.symbols.transitive or not db.having(link.predicate):
        return []
    first, last = (db.position[name] for name in link.terms)
    middle = db.chained.get((link.predicate, (first, last)))
    if middle is None:
        return []
    pairs = [pair for pair in ((first, middle[0]), middle, (middle[1], last)) if pair[0] != pair[1] or pair == middle]
    return [ir.Atom(link.predicate, (db.names[one], db.names[other])) for one, other in pairs]


def points_of(db: Model, atoms: Iterable[ir.Atom]) -> list[ir.Atom]:
    """Each atom and, after a directed one that names no opponent, the same against those of whom something is said."""
    points = []
    for atom in atoms:
        points.append(atom)
        if atom.predicate in db.program.directed_predicates and len(atom.terms) == 1:
            unit = db.position[atom.terms[0]]
            opponents = [name for n, name in enumerate(db.names) if names_opponent(db, (atom.predicate, (unit, n)))]
            points += [ir.Atom(atom.predicate, (*atom.terms, name), atom.positive) for name in opponents]
    return points


def names_opponent(db: Model, cell: GroundAtom) -> bool:
    """Whether anything is said of a modifier against this opponent in particular."""
    for _, source in db.at(cell):
        if isinstance(source, RuleInstance) and not source.rule.copies_general:
            return True
        if isinstance(source, Given):
            general = (each for _, each in db.at((cell[0], cell[1][:1])) if isinstance(each, Given))
            if all(each.place != source.place for each in general):
                return True
    return False


def dice_rules_of(db: Model, roll: ir.Roll, binding: Binding) -> Iterator[tuple[ir.Atom, list[RuleInstance]]]:
    """Each of a roll's rules that holds, about its individuals, with the conclusions that say it."""
    for rule in roll.rules:
        atom = instantiated(rule, db.named(binding))
        if held := [each for each in supports(db, atom) if isinstance(each, RuleInstance)]:
            yield atom, held


class Premises:
    """`before` is the serial of the conclusion to explain: the side of an `or` is one that held by then."""

    def __init__(self, db: Model, before: int = 0) -> None:
        self.db, self.before = db, before

    def of_body(self, body: ir.Body, binding: Binding) -> Iterator[Premise]:
        names = self.db.named(binding)
        for condition in body.conditions:
            match condition:
                case ir.Atom() if condition.predicate not in self.db.program.directed_predicates:
                    yield instantiated(condition, names)
                case ir.Atom():
                    yield from self._earliest([instantiated(condition, names)])
                case ir.OneOf(atoms):
                    yield from self._earliest([instantiated(each, names) for each in atoms])
                case ir.Not() | ir.Compare():
                    yield Evaluated(condition, binding)
                case ir.Or():
                    yield from self._side(condition, binding)
                case ir.Distinct():
                    pass
                case _:
                    assert_never(condition)
        for variable in body.variables:
            yield from (ir.kind_atom(kind, names[variable.name]) for kind in variable.kinds if kind != THING)

    def of_expression(self, value: ir.Expression, binding: Binding) -> Iterator[Premise]:
        match value:
            case ir.Atom():
                yield self._instantiated(value, binding)
            case ir.Conditional() | ir.Total():
                yield Evaluated(value, binding)
            case ir.Arithmetic(_, operands):
                for operand in operands:
                    yield from self.of_expression(operand, binding)
            case ir.Aggregate(_, gathered, _, body):
                for each in self.db.matches(body, binding):
                    yield from self.of_expression(gathered, each) if gathered else ()
                    yield from self.of_body(body, each)
            case ir.Roll():
                for part in (value.count, value.operand, value.each):
                    yield from self.of_expression(part, binding) if part else ()
                yield from (atom for atom, _ in dice_rules_of(self.db, value, binding))
            case ir.Naturals(atom):
                yield self._instantiated(atom, binding)
            case ir.Constant() | ir.Parameter():
                pass
            case _:
                assert_never(value)

    def of_evaluated(self, evaluated: Evaluated) -> Iterator[Premise]:
        node, binding = evaluated.node, evaluated.binding
        match node:
            case ir.Compare(_, left, right):
                yield from self.of_expression(left, binding)
                yield from self.of_expression(right, binding)
            case ir.Aggregate() | ir.Arithmetic():
                yield from self.of_expression(node, binding)
            case ir.Conditional(keys):
                case = self.case(node, binding)
                for n, key in enumerate(keys):
                    if not isinstance(key, str):
                        yield from self.of_expression(key, binding)
                    elif case:
                        name = self.db.names[binding[key]]
                        kinds = [ir.kind_atom(kind, name) for kind in case.tests[n] if isinstance(kind, str)]
                        yield next(each for each in kinds if supports(self.db, each))
            case ir.Total(operation, _, contributions):
                amounts = self.db.tally(node, binding).amounts
                for each in contributions:
                    if each.name in amounts and amounts[each.name].operation in (operation, None):
                        yield self._instantiated(each.atom, binding)
            case ir.Not():
                pass
            case _:
                assert_never(node)

    def case(self, conditional: ir.Conditional, binding: Binding) -> ir.Case | None:
        plans = self.db.plans
        self.db.require_for(conditional)
        try:
            return plans.kept(conditional, "case", lambda: plans.planner.expressions.case_finder(conditional))(
                self.db, binding
            )
        except Fault:
            return None

    def _instantiated(self, atom: ir.Atom, binding: Binding) -> ir.Atom:
        return ir.Atom(atom.predicate, tuple([self.db.names[binding[name]] for name in atom.terms]), atom.positive)

    def _earliest(self, atoms: list[ir.Atom]) -> list[ir.Atom]:
        found = [(held[0].serial, each) for each in points_of(self.db, atoms) if (held := supports(self.db, each))]
        return [min(found, key=lambda each: each[0])[1]] if found else []

    def _side(self, choice: ir.Or, binding: Binding) -> list[Premise]:
        sides: list[Premise] = []
        for body in choice.bodies:
            for each in self.db.matches(body, binding):
                found = list(self.of_body(body, each))
                firsts = [supports(self.db, atom)[:1] for atom in found if isinstance(atom, ir.Atom)]
                if not self.before or all(first[0].serial < self.before for first in firsts if first):
                    return found
                sides = sides or found
        return sides
