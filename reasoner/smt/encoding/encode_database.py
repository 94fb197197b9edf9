"""What holds at one moment, as formulas over the given facts: the evaluator's board, for every situation at once."""

from collections.abc import Iterator
from itertools import product

from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import MODES, modifier_predicate
from rulewright.reasoner.compiler.normalize import DIFFERENT, expand_modifier_family
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.smt.driver.program_index import Choice, ProgramIndex
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_expressions import ExpressionEncoding
from rulewright.reasoner.smt.encoding.encode_state import Givens
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Circuit, Lit, Value


class SymbolicDatabase:
    """Each formula is built when it is first asked for, so a problem holds only what its goal depends on.

    `moment` counts the events so far. Without `ruled`, only the given facts hold.
    """

    def __init__(
        self, plans: ProgramIndex, circuit: Circuit, size: int, givens: Givens, moment: int = 0, *, ruled: bool = True
    ) -> None:
        self.plans, self.circuit, self.givens, self.moment, self.ruled = plans, circuit, givens, moment, ruled
        self.individuals = range(size)
        self.contest, self.sums = DefeatEncoding(self), ExpressionEncoding(self)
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

    def link(self, relation: str, x: int, y: int) -> Lit:
        if f"relation:{relation}" not in self.plans.shapes.transitive:
            return self.direct_link(relation, x, y)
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
        return self._closures[relation][x, y]

    def direct_link(self, relation: str, x: int, y: int) -> Lit:
        lit = self._atoms.get((relation, x, y))
        if lit is None:
            held = self._held(f"relation:{relation}", (x, y), 1, 0)
            lit = self._atoms[relation, x, y] = self.circuit.either(self.givens.link(relation, x, y), held)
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

    def meets(self, scope: s.Body, row: Binding) -> Lit:
        """Whether some choice of the scope's other things meets it."""
        first, choices = self.plans.choices(scope, tuple([each.name for each in scope.things if each.name in row]))
        return self.circuit.all(self._choosing(first, choices, row))

    def rows(self, scope: s.Body, row: Binding) -> Iterator[Binding]:
        """Each way to choose the scope's other things that keeps apart those that must differ."""
        bound = tuple([each.name for each in scope.things if each.name in row])
        return self._extended(self.plans.choices(scope, bound)[1], row)

    def condition(self, condition: s.Condition, row: Binding) -> Lit:
        if isinstance(condition, s.Is):
            return self.kind(condition.kind, row[condition.thing])
        if isinstance(condition, s.Related):
            x, y = row[condition.subject], row[condition.object]
            if condition.relation == DIFFERENT:
                return FALSE if x == y else TRUE
            return self.link(condition.relation, x, y)
        key = id(condition), *[row[name] for name in self.plans.free(condition)]
        if key not in self._atoms:
            self._atoms[key] = self._compound(condition, row)
        return self._atoms[key]

    def _compound(self, condition: s.Gets | s.Acts | s.Compare | s.Absent | s.AnyOf, row: Binding) -> Lit:
        circuit = self.circuit
        match condition:
            case s.Absent(scope):
                return -self.meets(scope, row)
            case s.AnyOf(scopes):
                return circuit.any(self.meets(scope, row) for scope in scopes)
            case s.Compare(operator, left, right):
                one, other = self.sums.value(left, row), self.sums.value(right, row)
                return circuit.both(one.known, other.known, circuit.compare(operator, one.term, other.term))
            case s.Acts(mode, action, things):
                # Whatever has the highest bit of a mode has the others: `must` implies `may`, `may not` `need not`.
                yes, no = MODES[mode]
                strongest = MODES["must"][0] & ~MODES["may"][0] if mode == "must" else yes
                weakest = MODES["may"][0] if mode == "may not" else no
                return self.holds(f"action:{action}", tuple([row[name] for name in things]), strongest, weakest)
            case s.Gets(thing, _, _, _, against):
                return circuit.any(
                    self.holds(modifier_predicate(each.modifier, each.purpose), places, 1)
                    for each in expand_modifier_family(condition, self.plans.vocabulary)
                    for places in ([(row[thing], row[against])] if against else self._cells(each.modifier, row[thing]))
                )

    def _cells(self, modifier: str, x: int) -> list[tuple[int, ...]]:
        return [(x,), *((x, y) for y in self.individuals if modifier in self.plans.program.directed)]

    def _held(self, predicate: str, places: tuple[int, ...], yes: int, no: int) -> Lit:
        return self.circuit.any(map(self.contest.held, self.contest.claiming(predicate, places, yes, no)))

    def _free(self, choice: Choice, row: Binding) -> list[int]:
        taken = [row[name] for name in choice.apart]
        return [x for x in ((row[choice.name],) if choice.bound else self.individuals) if x not in taken]

    def _choosing(self, first: list[s.Condition], choices: list[Choice], row: Binding) -> Iterator[Lit]:
        """Literals to conjoin. The things that are bound come first among the choices, and need no `or`."""
        bound = [each for each in choices if each.bound]
        if any(not self._free(each, row) for each in bound):
            yield FALSE
        for condition in first:
            yield self.condition(condition, row)
        for choice in bound:
            yield from self._chosen(choice, row)
        yield self._some(choices[len(bound) :], row)

    def _some(self, choices: list[Choice], row: Binding) -> Lit:
        if not choices:
            return TRUE
        choice, circuit, ways = choices[0], self.circuit, []
        key = id(choice), *[row[name] for name in choice.reads]
        if key not in self._atoms:
            for x in self._free(choice, row):
                longer = row | {choice.name: x}
                if (rest := self._some(choices[1:], longer)) != FALSE:
                    ways.append(circuit.all([rest, *self._chosen(choice, longer)]))
            self._atoms[key] = circuit.any(ways)
        return self._atoms[key]

    def _extended(self, choices: list[Choice], row: Binding) -> Iterator[Binding]:
        self.circuit.tick()
        if not choices:
            yield row
            return
        for x in self._free(choices[0], row):
            yield from self._extended(choices[1:], row | {choices[0].name: x})

    def _chosen(self, choice: Choice, row: Binding) -> Iterator[Lit]:
        for kind in choice.kinds:
            yield self.kind(kind, row[choice.name])
        for condition in choice.conditions:
            yield self.condition(condition, row)
