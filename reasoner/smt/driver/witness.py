"""A witness: the facts that the solver chose, about individuals with names that read well."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, count

from rulewright.ontology.errors import nearest
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import situation as model
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.smt.encoding.fact_variables import Fact, Terms

# Each list is in alphabetical order, which is the order of queued events. No two names are nearly alike.
_NAMES = {
    a.UNIT: ("Blue", "Gold", "Green", "Grey", "Purple", "Red", "Silver", "Tawny", "Violet", "White"),
    a.TERRAIN: ("Ashby", "Bexley", "Colton", "Denby", "Elmet", "Frome", "Garth", "Hexham", "Ilkley", "Jarrow"),
    a.THING: ("Alpha", "Beta", "Chi", "Delta", "Epsilon", "Gamma", "Iota", "Kappa", "Lambda", "Omega"),
}


@dataclass(frozen=True)
class Witness:
    individuals: tuple[str, ...]
    facts: tuple[s.Statement, ...]
    event: s.Happens | None = None

    @property
    def situation(self) -> model.Situation:
        steps = (model.Step(self.event),) if self.event else ()
        return model.Situation(self.individuals, tuple(map(model.Fact, self.facts)), steps)

    def lines(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        say = _Decimals(vocabulary)
        return (*map(say.statement, self.facts), *([f"then {say.effect(self.event)}"] if self.event else []))


class _Decimals(Phrasebook):
    """Writes 4000.5 for 8001/2."""

    def sum(self, value: s.Expression, within: int = 0) -> str:
        if isinstance(value, s.Constant) and value.value.denominator > 1 and 10**6 % value.value.denominator == 0:
            whole, millionths = divmod(int(abs(value.value) * 10**6), 10**6)
            return f"{'-' * (value.value < 0)}{whole}.{millionths:06}".rstrip("0")
        return super().sum(value, within)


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
        for (sort, term, places), _ in facts:
            for x, kinds in zip(places, self._terms.kinds_of(side, sort, term), strict=True):
                roots[x] = next((root for root in map(side.vocabulary.root, kinds) if root != a.THING), roots[x])
        supplies = {root: self._names(root) for root in _NAMES}
        names = tuple(next(supplies[root]) for root in roots)
        ordered = sorted(facts, key=lambda each: (each[0].sort == "number", each[0].places[:1], len(each[0].places)))
        said = [self._said(fact, [names[x] for x in fact.places], values) for fact, values in ordered]
        event = next((each for each in said if isinstance(each, s.Happens)), None)
        return Witness(names, tuple(each for each in said if not isinstance(each, s.Happens)), event)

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

    def _said(self, fact: Fact, names: list[str], values: Sequence[Fraction]) -> s.Statement | s.Happens:
        if fact.sort == "kind":
            return s.Is(names[0], fact.term)
        if fact.sort == "relation":
            return s.Related(fact.term, names[0], names[1])
        signature = self._vocabulary.signatures[fact.sort, fact.term]
        if fact.sort == "number":
            return s.Compare("=", s.NumberOf(fact.term, tuple(names)), self._written(values[0], signature.scale))
        things, numbers = iter(names), iter(values)
        arguments = [
            next(things) if kind in self._vocabulary.parents else self._written(next(numbers), kind)
            for kind in signature.kinds
        ]
        return s.Happens(fact.term, tuple(arguments))

    def _written(self, value: Fraction, scale: str | None) -> s.Expression:
        return (
            self._vocabulary.level(scale, int(value))
            if scale and scale in self._vocabulary.scales
            else s.Constant(value)
        )
