"""A witness: the facts that the solver chose, about individuals with names that read well."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, count

from rulewright.ontology.errors import NOWHERE, nearest
from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler import ir, scenario
from rulewright.reasoner.compiler.free_rolls import is_free_roll
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.smt.encoding.fact_variables import Fact, Terms

# Each list is in alphabetical order, which is the order of queued events. No two names are nearly alike.
_NAMES = {
    a.UNIT: ("Blue", "Gold", "Green", "Grey", "Purple", "Red", "Silver", "Tawny", "Violet", "White"),
    a.TERRAIN: ("Ashby", "Bexley", "Colton", "Denby", "Elmet", "Frome", "Garth", "Hexham", "Ilkley", "Jarrow"),
    a.THING: ("Alpha", "Beta", "Chi", "Delta", "Epsilon", "Gamma", "Iota", "Kappa", "Lambda", "Omega"),
}


@dataclass(frozen=True)
class Witness:
    """Its levels are ranks on the `scales` of the program in which it was found."""

    individuals: tuple[str, ...]
    facts: tuple[scenario.Fact, ...]
    events: tuple[ir.Event, ...] = ()
    scales: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def scenario_in(self, program: Program) -> scenario.Scenario:
        """Without any free roll that the program lacks."""
        known = program.vocabulary.signatures
        own = (each for each in self.facts if not is_free_roll(each.atom) or ("number", each.atom.symbol) in known)
        facts = tuple((scenario.Fact(atom, self._value(program, atom, value)), NOWHERE) for atom, value in own)
        steps = tuple(scenario.Step(self._event(program, each)) for each in self.events)
        return scenario.Scenario(self.individuals, facts, steps)

    def _event(self, program: Program, event: ir.Event) -> ir.Event:
        arguments = tuple(
            ir.Constant(self._rank(program, each.scale, each.value) or 0, each.scale)
            if isinstance(each, ir.Constant)
            else each
            for each in event.arguments
        )
        return ir.Event(event.symbol, arguments)

    def _value(self, program: Program, atom: ir.Atom, value: scenario.Value) -> scenario.Value:
        if not self.scales or not isinstance(value, int):
            return value
        rank = self._rank(program, program.symbols.scale_of(atom), value)
        return scenario.MISSING if rank is None else rank

    def _rank(self, program: Program, scale: str | None, value: ir.Number) -> ir.Number | None:
        if scale is None or scale not in (own := dict(self.scales)):
            return value
        name, levels = own[scale][-1 - int(value)], program.vocabulary.scales.get(scale, ())
        return levels[::-1].index(name) if name in levels else None


class Namer:
    """Gives no name that is a word of the vocabulary, or nearly a kind: either would mean something of its own."""

    def __init__(self, terms: Terms) -> None:
        self._terms, self._vocabulary = terms, terms.sides[0].vocabulary
        self._kinds: set[str] = set()
        spellings: list[str] = []
        for side in terms.sides:
            each = side.vocabulary
            self._kinds.update(each.parents, (alias.alias for alias in each.aliases))
            spellings += [*each.modifiers, *each.purposes, *each.tables, *each.scales, *chain(*each.scales.values())]
            spellings += [pattern for _, pattern in each.signatures]
        self._words = set(re.findall(r"\w+", " ".join([*spellings, *self._kinds]).casefold()))
        self._free: dict[str, bool] = {}

    def witness(self, size: int, facts: Sequence[tuple[Fact, Sequence[Fraction]]]) -> Witness:
        """From each fact with its numbers."""
        side, roots = self._terms.sides[0], [a.THING] * size
        for (sort, term, places, _), _ in facts:
            for x, kinds in zip(places, self._terms.kinds_of(side, sort, term), strict=True):
                roots[x] = next((root for root in map(side.vocabulary.root, kinds) if root != a.THING), roots[x])
        supplies = {root: self._names(root) for root in _NAMES}
        names = tuple(next(supplies[root]) for root in roots)
        ordered = sorted(
            facts, key=lambda each: (each[0].turn, each[0].sort == "number", each[0].places[:1], len(each[0].places))
        )
        said = [self._said(fact, [names[x] for x in fact.places], values) for fact, values in ordered]
        events = tuple(each for each in said if isinstance(each, ir.Event))
        facts_said = tuple(each for each in said if not isinstance(each, ir.Event))
        return Witness(names, facts_said, events, tuple(self._vocabulary.scales.items()))

    def _names(self, root: str) -> Iterator[str]:
        for name in chain(_NAMES[root], (f"{root[:2]}{n}" for n in count(1))):
            if name not in self._free:
                alike = [
                    kind
                    for kind in self._kinds
                    if abs(len(kind) - len(name)) < 3 and len(set(kind.casefold()) ^ set(name.casefold())) < 3
                ]
                self._free[name] = name.casefold() not in self._words and not nearest(name, alike, 0.8)
            if self._free[name]:
                yield name

    def _said(self, fact: Fact, names: list[str], values: Sequence[Fraction]) -> scenario.Fact | ir.Event:
        if fact.sort != "event":
            return scenario.Fact(
                ir.Atom(f"{fact.sort}:{fact.term}", tuple(names)), ir.exact(values[0]) if values else None
            )
        vocabulary, individuals, numbers = self._vocabulary, iter(names), iter(values)
        arguments: list[str | ir.Expression] = [
            next(individuals)
            if kind in vocabulary.parents
            else ir.Constant(ir.exact(next(numbers)), kind if kind in vocabulary.scales else None)
            for kind in vocabulary.signatures["event", fact.term].kinds
        ]
        return ir.Event(fact.term, tuple(arguments))
