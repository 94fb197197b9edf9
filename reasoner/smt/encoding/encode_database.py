"""What holds at one moment, as formulas over the given facts: the engine's database, for every situation at once."""

from collections.abc import Iterator
from itertools import product
from typing import assert_never

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, MAY, MUST, GroundLiteral
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.smt.driver.program_index import Choice, ProgramIndex
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_expressions import ExpressionEncoding
from rulewright.reasoner.smt.encoding.encode_state import Givens
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Circuit, Lit, Value


class SymbolicDatabase:
    """Each formula is built when it is first asked for, so a problem holds only what its goal depends on.

    `moment` counts the events so far. Without `ruled`, only the given facts hold. Conclusions lose to given facts only
    after an event, or if `overruling`: a table that starts so is warned of, and is no witness.
    """

    def __init__(
        self,
        index: ProgramIndex,
        circuit: Circuit,
        size: int,
        givens: Givens,
        moment: int = 0,
        *,
        ruled: bool = True,
        overruling: bool = False,
    ) -> None:
        self.index, self.circuit, self.givens, self.moment, self.ruled = index, circuit, givens, moment, ruled
        self.individuals, self.overruling = range(size), overruling or moment > 0
        self.contest, self.expressions = DefeatEncoding(self), ExpressionEncoding(self)
        self._atoms: dict[tuple[object, ...], Lit] = {}
        self._numbers: dict[tuple[str, tuple[int, ...]], Value] = {}
        self._closures: dict[str, dict[tuple[int, ...], Lit]] = {}

    def kind(self, kind: str, x: int) -> Lit:
        lit = self._atoms.get((kind, x))
        if lit is None:
            lit = self._atoms[kind, x] = self.circuit.either(
                self.givens.kind(kind, x), self._held(f"kind:{kind}", (x,), -1, 0)
            )
        return lit

    def link(self, relation: str, *places: int) -> Lit:
        if f"relation:{relation}" not in self.index.symbols.transitive:
            return self.direct_link(relation, *places)
        if relation not in self._closures:
            pairs = list(product(self.individuals, repeat=2))
            links: dict[tuple[int, ...], Lit] = {pair: self.direct_link(relation, *pair) for pair in pairs}
            for middle in self.individuals:
                through = {
                    pair: self.circuit.both(links[pair[0], middle], links[middle, pair[1]])
                    for pair in pairs
                    if middle not in pair
                }
                links |= {pair: self.circuit.either(links[pair], lit) for pair, lit in through.items()}
            self._closures[relation] = links
        return self._closures[relation][places]

    def direct_link(self, relation: str, *places: int) -> Lit:
        lit = self._atoms.get((relation, places))
        if lit is None:
            held = self._held(f"relation:{relation}", places, 1, 0)
            lit = self._atoms[relation, places] = self.circuit.either(self.givens.link(relation, *places), held)
        return lit

    def holds(self, predicate: str, places: tuple[int, ...], yes: int, no: int = 0) -> Lit:
        """Of a modifier or action: whether a conclusion that holds asserts any of `yes`, or denies any of `no`."""
        key = predicate, places, yes, no
        if key not in self._atoms:
            self._atoms[key] = self._held(*key)
        return self._atoms[key]

    def number(self, number: str, places: tuple[int, ...]) -> Value:
        if (number, places) not in self._numbers:
            contest, values = self.contest, [self.givens.number(number, places)]
            for instance in contest.claiming(f"number:{number}", places, -1, 0):
                known, term = contest.value(instance)
                values.append(Value(self.circuit.both(contest.held(instance), known), term))
            self._numbers[number, places] = self.circuit.first(values)
        return self._numbers[number, places]

    def against_givens(self, literal: GroundLiteral, own: Value) -> Lit:
        """Whether a given fact clashes with a literal, whose value, if it has one of its own, is `own`."""
        circuit, givens = self.circuit, self.givens
        (predicate, places), _, no, value = literal
        sort, _, term = predicate.partition(":")
        if predicate == KIND:
            return circuit.any(givens.kind(kind, places[0]) for kind in self.index.tops(no))
        if sort == "relation" and no:
            return givens.link(term, *places)
        if sort == "only":
            return circuit.any(givens.link(term, places[0], y) for y in self.individuals if y != value)
        if sort == "number":
            given = givens.number(term, places)
            return circuit.both(given.known, own.known, circuit.compare("!=", given.term, own.term))
        return FALSE

    def meets(self, body: ir.Body, binding: Binding) -> Lit:
        """Whether some choice of the body's other variables meets it."""
        first, choices = self.index.choices(body, tuple([each.name for each in body.variables if each.name in binding]))
        return self.circuit.all(self._choosing(first, choices, binding))

    def bindings(self, body: ir.Body, binding: Binding) -> Iterator[Binding]:
        """Each way to choose the body's other variables that keeps apart those that must differ."""
        bound = tuple([each.name for each in body.variables if each.name in binding])
        return self._extended(self.index.choices(body, bound)[1], binding)

    def condition(self, condition: ir.Condition, binding: Binding) -> Lit:
        if isinstance(condition, ir.Atom):
            return self._atom(condition, binding)
        if isinstance(condition, ir.Distinct):
            return FALSE if binding[condition.one] == binding[condition.other] else TRUE
        key = id(condition), *[binding[name] for name in self.index.free(condition)]
        if key not in self._atoms:
            self._atoms[key] = self._compound(condition, binding)
        return self._atoms[key]

    def _atom(self, atom: ir.Atom, binding: Binding) -> Lit:
        sort, _, symbol = atom.predicate.partition(":")
        if sort == "kind":
            return self.kind(symbol, binding[atom.terms[0]])
        places = tuple([binding[name] for name in atom.terms])
        if sort == "relation":
            return self.link(symbol, *places)
        if sort == "modifier":
            anyone = (
                self.individuals
                if len(places) == 1 and atom.predicate in self.index.program.directed_predicates
                else ()
            )
            return self.circuit.any(
                self.holds(atom.predicate, each, 1) for each in (places, *((*places, y) for y in anyone))
            )
        if sort == "dice":
            return self.holds(atom.predicate, places, 1)
        bit = MAY if sort == "may" else MUST
        return self.holds(f"action:{symbol}", places, *((bit, 0) if atom.positive else (0, bit)))

    def _compound(self, condition: ir.OneOf | ir.Compare | ir.Not | ir.Or, binding: Binding) -> Lit:
        circuit = self.circuit
        match condition:
            case ir.OneOf(atoms):
                return circuit.any(self._atom(each, binding) for each in atoms)
            case ir.Not(body):
                return -self.meets(body, binding)
            case ir.Or(bodies):
                return circuit.any(self.meets(body, binding) for body in bodies)
            case ir.Compare(operator, left, right):
                one, other = self.expressions.value(left, binding), self.expressions.value(right, binding)
                return circuit.both(one.known, other.known, circuit.compare(operator, one.term, other.term))
            case _:
                assert_never(condition)

    def _held(self, predicate: str, places: tuple[int, ...], yes: int, no: int) -> Lit:
        return self.circuit.any(map(self.contest.held, self.contest.claiming(predicate, places, yes, no)))

    def _free(self, choice: Choice, binding: Binding) -> list[int]:
        taken = [binding[name] for name in choice.apart]
        return [x for x in ((binding[choice.name],) if choice.bound else self.individuals) if x not in taken]

    def _choosing(self, first: list[ir.Condition], choices: list[Choice], binding: Binding) -> Iterator[Lit]:
        """Literals to conjoin. The variables that are bound come first among the choices, and need no `or`."""
        bound = [each for each in choices if each.bound]
        if any(not self._free(each, binding) for each in bound):
            yield FALSE
        for condition in first:
            yield self.condition(condition, binding)
        for choice in bound:
            yield from self._chosen(choice, binding)
        yield self._some(choices[len(bound) :], binding)

    def _some(self, choices: list[Choice], binding: Binding) -> Lit:
        if not choices:
            return TRUE
        choice, circuit, ways = choices[0], self.circuit, []
        key = id(choice), *[binding[name] for name in choice.reads]
        if key not in self._atoms:
            for x in self._free(choice, binding):
                longer = binding | {choice.name: x}
                if (rest := self._some(choices[1:], longer)) != FALSE:
                    ways.append(circuit.all([rest, *self._chosen(choice, longer)]))
            self._atoms[key] = circuit.any(ways)
        return self._atoms[key]

    def _extended(self, choices: list[Choice], binding: Binding) -> Iterator[Binding]:
        self.circuit.tick()
        if not choices:
            yield binding
            return
        for x in self._free(choices[0], binding):
            yield from self._extended(choices[1:], binding | {choices[0].name: x})

    def _chosen(self, choice: Choice, binding: Binding) -> Iterator[Lit]:
        for kind in choice.kinds:
            yield self.kind(kind, binding[choice.name])
        for condition in choice.conditions:
            yield self.condition(condition, binding)
