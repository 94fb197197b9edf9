"""The given facts of one moment, as formulas."""

from abc import ABC, abstractmethod

from rulewright.reasoner.smt.encoding.fact_variables import Facts
from rulewright.reasoner.smt.encoding.formula import FALSE, Lit, Value


class Givens(ABC):
    @abstractmethod
    def kind(self, kind: str, x: int) -> Lit:
        """Whether any fact implies it."""

    @abstractmethod
    def said(self, kind: str, x: int) -> Lit:
        """Whether that very kind is a fact."""

    @abstractmethod
    def link(self, relation: str, *places: int) -> Lit:
        """Either way round if it is symmetric, but not by transitivity."""

    @abstractmethod
    def number(self, number: str, places: tuple[int, ...]) -> Value: ...

    def unknown(self, number: str, places: tuple[int, ...]) -> Lit:
        """Whether an event has made it unknown, so that no rule can give it."""
        return FALSE


class Stated(Givens):
    """The situation's own facts, as one of the programs reads them.

    In `midgame`, any number that an event can change may have been made unknown.
    """

    def __init__(self, facts: Facts, side: int, *, midgame: bool = False) -> None:
        self._facts, self._side = facts, side
        self._affected = facts.terms.sides[side].slicer.affected if midgame else set()
        self._unknown: dict[tuple[str, tuple[int, ...]], Lit] = {}
        self._signatures = facts.terms.sides[side].vocabulary.signatures

    def kind(self, kind: str, x: int) -> Lit:
        return self._facts.kind(self._side, kind, x)

    def said(self, kind: str, x: int) -> Lit:
        return self._facts.given("kind", kind, (x,))

    def link(self, relation: str, *places: int) -> Lit:
        lit = self._facts.given("relation", relation, places)
        if not self._signatures["relation", relation].symmetric:
            return lit
        return self._facts.circuit.either(lit, self._facts.given("relation", relation, places[::-1]))

    def number(self, number: str, places: tuple[int, ...]) -> Value:
        signature = self._signatures["number", number]
        orders = sorted({places, places[::-1]}) if signature.symmetric else [places]
        known, term = self._facts.circuit.first(dict.fromkeys(self._facts.number(number, each) for each in orders))
        return Value(known, self._facts.ranked(term, signature.scale, self._side))

    def unknown(self, number: str, places: tuple[int, ...]) -> Lit:
        if f"number:{number}" in self._affected and (number, places) not in self._unknown:
            circuit = self._facts.circuit
            self._unknown[number, places] = circuit.both(circuit.variable(), -self.number(number, places).known)
        return self._unknown.get((number, places), FALSE)
