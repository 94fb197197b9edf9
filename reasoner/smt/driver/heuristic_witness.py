"""The obvious situation for some rules: their conditions, stated as facts.

Most rules are alive, and most overrides do clash, for just that reason. Replaying the guess costs a small part of a
call to the solver, and a wrong guess costs nothing else.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.traversal import walk
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.joins import in_order, links_of
from rulewright.reasoner.engine.totals import cell_of
from rulewright.reasoner.smt.encoding.fact_variables import Fact, FactSort, Terms

# How many rules back a condition that cannot be given is followed.
_DEPTH = 4
_NUDGE = {">": 1, "!=": 1, "<": -1}


class Guess:
    """The rules are of one event, on the same individuals; or else they conclude about the same ones.

    In a `compact` guess, one individual plays a part in as many of the rules as its kinds allow.
    """

    def __init__(self, terms: Terms, rules: Sequence[NormalRule], *, compact: bool = False) -> None:
        self._terms, self._index, self._compact = terms, terms.sides[0], compact
        # The kinds of each individual's variables.
        self._kinds: list[set[str]] = []
        self.facts: dict[Fact, tuple[Fraction, ...]] = {}
        self._partners: dict[tuple[str, int], int] = {}
        self._values: dict[str, Fraction] = {}
        places: list[int] = []
        for rule in rules:
            trigger = rule.trigger
            names = [each for each in trigger.arguments if isinstance(each, str)] if trigger else rule.terms
            binding = self._meet(rule.body, dict(zip(names, places, strict=False)), _DEPTH)
            places = places or [binding[name] for name in names]
        if trigger := rules[0].trigger:
            values = [self._value(each) for each in trigger.arguments if not isinstance(each, str)]
            self.facts[Fact("event", trigger.symbol, tuple(places))] = tuple(values)

    @property
    def size(self) -> int:
        return len(self._kinds)

    def _value(self, value: ir.Expression) -> Fraction:
        if isinstance(value, ir.Parameter):
            return Fraction(0) if value.scale else self._values.get(value.name, Fraction(1))
        return Fraction(value.value if isinstance(value, ir.Constant) else 1)

    def _meet(self, body: ir.Body, start: Binding, depth: int) -> Binding:
        binding, links = dict(start), links_of(body)
        for variable in in_order(body, binding):
            taken = (
                self._partners.get((each.symbol, binding.get(each.terms[0], -1)))
                for each in links
                if each.terms[1] == variable.name
            )
            partner = next((x for x in taken if x is not None), None)
            binding[variable.name] = self._individual(variable.kinds, binding) if partner is None else partner
        for variable in body.variables:
            self._kinds[binding[variable.name]].update(variable.kinds)
            for kind in variable.kinds:
                self._give("kind", kind, (binding[variable.name],), depth)
        for condition in body.conditions:
            self._satisfy(condition, binding, depth)
        return binding

    def _individual(self, kinds: tuple[str, ...], binding: Binding) -> int:
        for x, own in enumerate(self._kinds if self._compact else ()):
            if x not in binding.values() and not self._index.exclude(kinds, own):
                return x
        self._kinds.append(set(kinds))
        return self.size - 1

    def _satisfy(self, condition: ir.Condition, binding: Binding, depth: int) -> None:
        match condition:
            case ir.Atom():
                self._state(condition, cell_of(condition, binding)[1], depth)
            case ir.OneOf(atoms):
                for atom in atoms[:1]:
                    self._satisfy(atom, binding, depth)
            case ir.Compare(operator, ir.Atom() as number, ir.Constant(limit)):
                value = Fraction(limit + _NUDGE.get(operator, 0))
                self._number(number.symbol, cell_of(number, binding)[1], operator, value, depth)
            case ir.Compare(operator, ir.Parameter(name), ir.Constant(limit, None)):
                self._values[name] = Fraction(limit + _NUDGE.get(operator, 0))
            case ir.Compare():
                self._supply(condition, binding, depth)
            case ir.Or(bodies):
                self._meet(bodies[0], binding, depth)
            case ir.Not() | ir.Distinct():
                pass
            case _:
                assert_never(condition)

    def _state(self, atom: ir.Atom, places: tuple[int, ...], depth: int) -> None:
        if atom.sort == "kind":
            self._give("kind", atom.symbol, places, depth)
        elif atom.sort == "relation":
            self._give("relation", atom.symbol, places, depth)
            if self._index.vocabulary.signatures["relation", atom.symbol].at_most_one:
                self._partners[atom.symbol, places[0]] = places[1]
        elif atom.sort != "modifier" or len(places) == 1:
            predicate, _, yes, no, _ = self._index.symbols.of(atom)[0]
            self._conclude(predicate, places, (yes, no), depth)

    def _give(self, sort: FactSort, term: str, places: tuple[int, ...], depth: int) -> None:
        if self._terms.has(sort, term) or term == a.THING:
            self.facts[Fact(sort, term, places)] = ()
        else:
            self._conclude(f"{sort}:{term}", places, (int(sort == "relation"), 0), depth)

    def _number(self, number: str, places: tuple[int, ...], operator: str, value: Fraction, depth: int) -> None:
        vocabulary, fact = self._index.vocabulary, Fact("number", number, places)
        scale = vocabulary.signatures["number", number].scale
        if not self._terms.has("number", number):
            self._conclude(f"number:{number}", places, (1, 0), depth)
        elif scale is None or 0 <= value < len(vocabulary.scales[scale]):
            self.facts[fact] = ((max if ">" in operator else min)(value, *self.facts.get(fact, (value,))),)
            if self._compact and depth:
                self._leave_open(number, places, depth - 1)

    def _leave_open(self, number: str, places: tuple[int, ...], depth: int) -> None:
        """An empty total is 0, which would clash with the given number. One with a part that is missing does not."""
        for rule, pattern in self._index.speakers.get((None, f"number:{number}"), ()):
            if isinstance(rule.value, ir.Aggregate) and (binding := rule.binding_for(pattern, places, {})) is not None:
                self._meet(rule.value.body, self._meet(rule.body, binding, depth), depth)

    def _supply(self, node: ir.Node | None, binding: Binding, depth: int) -> None:
        """Some value for each number that an expression reads and that has none yet."""
        for each in walk(node):
            if isinstance(each, ir.Atom) and each.sort == "number" and binding.keys() >= set(each.terms):
                places = cell_of(each, binding)[1]
                if Fact("number", each.symbol, places) not in self.facts:
                    self._number(each.symbol, places, "=", Fraction(1), depth)

    def _conclude(self, predicate: str, places: tuple[int, ...], bits: tuple[int, int], depth: int) -> None:
        """By the first rule that could."""
        for rule, pattern in self._index.speakers.get((None, predicate), ()) if depth else ():
            fits = len(pattern.places) == len(places) and not (bits[0] & ~pattern.yes or bits[1] & ~pattern.no)
            if fits and (binding := rule.binding_for(pattern, places, {})) is not None:
                self._supply(rule.value, self._meet(rule.body, binding, depth - 1), depth - 1)
                return
