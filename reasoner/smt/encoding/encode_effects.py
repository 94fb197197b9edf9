"""The given facts that one step leaves, as formulas over those before it."""

from collections.abc import Iterator, Sequence
from itertools import product

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding, SymbolicInstance
from rulewright.reasoner.smt.encoding.encode_state import Givens
from rulewright.reasoner.smt.encoding.formula import FALSE, Lit, Value

# The events that a step might be, each with whether it is the one.
Step = Sequence[tuple[Lit, DefeatEncoding]]


class Changed(Givens):
    """`admitted` are the kinds that the step's event gives its individuals by its declaration, each with when."""

    def __init__(self, db: SymbolicDatabase, step: Step, admitted: Sequence[tuple[Lit, str, int]] = ()) -> None:
        self._db, self._step, self._admitted = db, step, admitted
        self._before, self._circuit = db.givens, db.circuit
        self._symbols, self._vocabulary = db.index.symbols, db.index.vocabulary
        self._landings: dict[tuple[str, tuple[int, ...], int, int], Lit] = {}
        self._numbers: dict[tuple[str, tuple[int, ...]], tuple[Lit, Value]] = {}

    def kind(self, kind: str, x: int) -> Lit:
        circuit, symbols = self._circuit, self._symbols
        made, before = self._landed(KIND, (x,), symbols.bit[kind], 0), self._before.kind(kind, x)
        if kind in a.BUILT_IN:
            return circuit.either(made, before)
        signatures = list(self._implying(kind))
        if kind not in self._vocabulary.states:
            # A kind that is no state outlasts the fact that implied it, unless an effect is against it.
            against = self._landed(KIND, (x,), 0, symbols.above[kind])
            if against == FALSE:
                return circuit.either(made, before)
            made = circuit.either(made, circuit.both(before, -against))
        elif not signatures and self._landed(KIND, (x,), 0, symbols.below[kind]) == FALSE:
            return circuit.either(made, before)
        kept = [self._kept_kind(each, x) for each in sorted(self._vocabulary.descendants[kind])]
        for signature, place in signatures:
            for places in product(self._db.individuals, repeat=len(signature.kinds)):
                if places[place] == x and signature.sort == "relation":
                    kept.append(self.link(signature.pattern, *places))
                elif places[place] == x:
                    kept.append(
                        circuit.either(
                            self.number(signature.pattern, places).known, self.unknown(signature.pattern, places)
                        )
                    )
        return circuit.either(made, *kept)

    def said(self, kind: str, x: int) -> Lit:
        lasting = FALSE if kind in self._vocabulary.states else self.kind(kind, x)
        return self._circuit.either(self._exactly(kind, x, True), self._kept_kind(kind, x), lasting)

    def link(self, relation: str, *places: int) -> Lit:
        circuit, predicate = self._circuit, f"relation:{relation}"
        signature = self._vocabulary.signatures["relation", relation]
        ended = [self._landed(predicate, places, 0, 1), self._excluded(signature, places)]
        for one, partner in (places, places[::-1])[: 1 + signature.symmetric] if signature.at_most_one else ():
            ended += [self._landed(predicate, (one, z), 1, 0) for z in self._db.individuals if z != partner]
        return circuit.either(
            self._landed(predicate, places, 1, 0),
            circuit.both(self._before.link(relation, *places), -circuit.any(ended)),
        )

    def number(self, number: str, places: tuple[int, ...]) -> Value:
        changed, new = self._change(number, places)
        old, circuit = self._before.number(number, places), self._circuit
        kept = circuit.both(old.known, -changed, -self._excluded(self._vocabulary.signatures["number", number], places))
        return circuit.first([new, Value(kept, old.term)])

    def unknown(self, number: str, places: tuple[int, ...]) -> Lit:
        changed, new = self._change(number, places)
        return self._circuit.both(self._circuit.either(changed, self._before.unknown(number, places)), -new.known)

    def _change(self, number: str, places: tuple[int, ...]) -> tuple[Lit, Value]:
        """Whether an effect on the number lands, and the value that it leaves."""
        if (number, places) not in self._numbers:
            circuit, sets, moves = self._circuit, [], []
            known, term = self._db.number(number, places)
            for lands, contest, instance in self._effects(f"number:{number}", places, -1, 0):
                value, effect = contest.value(instance), instance[0].conclusion
                if isinstance(effect, ir.Adjust):
                    moves.append(lands)
                    known = circuit.both(known, circuit.either(-lands, value.known))
                    term = circuit.work(
                        "+" if effect.sign > 0 else "-", term, circuit.choose(lands, value.term, circuit.zero)
                    )
                else:
                    sets.append(Value(circuit.both(lands, value.known), value.term))
            if scale := self._vocabulary.signatures["number", number].scale:
                for sign, end in (
                    ("<", circuit.zero),
                    (">", circuit.constant(len(self._vocabulary.scales[scale]) - 1)),
                ):
                    term = circuit.choose(circuit.compare(sign, term, end), end, term)
            new = circuit.first([*sets, Value(circuit.both(circuit.any(moves), known), term)])
            self._numbers[number, places] = self._landed(f"number:{number}", places, -1, 0), new
        return self._numbers[number, places]

    def _implying(self, kind: str) -> Iterator[tuple[a.Signature, int]]:
        """Each place of a relation or number that is of the kind."""
        for signature in (*self._vocabulary.of_sort("relation"), *self._vocabulary.of_sort("number")):
            for place, each in enumerate(signature.kinds):
                if kind in self._vocabulary.ancestors[each]:
                    yield signature, place

    def _kept_kind(self, kind: str, x: int) -> Lit:
        admitted = (lit for lit, each, y in self._admitted if (each, y) == (kind, x))
        said = self._circuit.either(self._before.said(kind, x), *admitted)
        excluded = self._landed(KIND, (x,), self._symbols.excluded[kind], 0)
        return self._circuit.both(said, -self._exactly(kind, x, False), -excluded)

    def _excluded(self, signature: a.Signature, places: tuple[int, ...]) -> Lit:
        """Whether an effect gives a kind that clashes with one that a relation or number implies."""
        orders = (places, places[::-1])[: 1 + signature.symmetric]
        return self._circuit.any(
            self._landed(KIND, (x,), self._symbols.excluded[kind], 0)
            for order in orders
            for x, kind in zip(order, signature.kinds, strict=True)
            if kind not in a.BUILT_IN
        )

    def _exactly(self, kind: str, x: int, positive: bool) -> Lit:
        bit = self._symbols.bit[kind]
        return self._circuit.any(
            lands
            for lands, _, (rule, _) in self._effects(KIND, (x,), bit * positive, bit * (not positive))
            if rule.atom and (rule.atom.predicate, rule.atom.positive) == (f"kind:{kind}", positive)
        )

    def _landed(self, predicate: str, places: tuple[int, ...], yes: int, no: int) -> Lit:
        key = predicate, places, yes, no
        if key not in self._landings:
            self._landings[key] = self._circuit.any(lands for lands, _, _ in self._effects(*key))
        return self._landings[key]

    def _effects(
        self, predicate: str, places: tuple[int, ...], yes: int, no: int
    ) -> Iterator[tuple[Lit, DefeatEncoding, SymbolicInstance]]:
        for happens, contest in self._step:
            for instance in dict.fromkeys(contest.claiming(predicate, places, yes, no)):
                yield self._circuit.both(happens, contest.held(instance)), contest, instance
