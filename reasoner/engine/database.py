"""What holds at one moment, indexed for joins. Individuals are positions, and sets of them are bit masks."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.ontology import limits
from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.model.axioms import label
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, GroundAtom, GroundLiteral, ground, members
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.compiler.symbols import SymbolTable
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.facts import Entries
from rulewright.reasoner.engine.instances import Binding, Failure, Given, Rolls


class FailedCondition(NamedTuple):
    rule: NormalRule
    binding: Binding
    failure: Failure
    condition: ir.Compare


class Database(DefeatTable):
    """`masks` has, by predicate, the individuals of each kind and those that a relation, modifier or number is about.

    `links[relation][x]` are the objects of x, and `links["~" + relation][y]` the subjects of y. A relation of three
    things has only its first two there, and `thirds[relation, x, y]` are the things that go with them.
    """

    def __init__(self, symbols: SymbolTable, names: tuple[str, ...], givens: list[Given]) -> None:
        super().__init__()
        self.symbols, self.names, self.givens = symbols, names, givens
        self.masks: defaultdict[str, int] = defaultdict(int, {"kind:Thing": (1 << len(names)) - 1})
        self.links: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self.thirds: dict[tuple[str, int, int], int] = {}
        self.entries: Entries = Entries(givens)
        # The kinds that anything has.
        self.present = 0
        self._reached: dict[tuple[str, int, bool], int] = {}
        # Of whom a modifier or action holds: by its predicate and other places, then by the bits asserted and denied.
        self.standing: defaultdict[GroundAtom, dict[tuple[int, int], int]] = defaultdict(dict)
        self.values: dict[GroundAtom, ir.Number] = {}
        self.rolls: Rolls = {}
        # Each link that follows only from transitivity, and the link in the middle of its chain.
        self.chained: dict[GroundAtom, tuple[int, int]] = {}
        self.failed_conditions: list[FailedCondition] = []
        # While rules are applied: the one being matched, the work so far, and the individuals with new facts.
        self.matching: NormalRule | None = None
        self.work = 0
        self.touched = 0

    @cached_property
    def position(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def named(self, binding: Binding) -> dict[str, str]:
        return {variable: self.names[position] for variable, position in binding.items() if variable[0] != "="}

    def literals_of(self, atom: ir.Atom) -> list[GroundLiteral]:
        """What an atom about individuals says, then what that implies. Of a number: that it has some value."""
        return ground(self.symbols.of(atom), tuple([self.position[name] for name in atom.terms]), None)

    def literal_of(self, atom: ir.Atom) -> GroundLiteral:
        predicate, _, yes, no, _ = self.symbols.of(atom)[0]
        return GroundLiteral((predicate, tuple([self.position[name] for name in atom.terms])), yes, no)

    def establish(self, literal: GroundLiteral) -> None:
        """Index a literal that holds. Predicates are told apart by their first letter, which is quickest."""
        cell, yes, no, value = literal
        predicate, places = cell
        if predicate == KIND:
            self.gain_kinds(1 << places[0], yes)
        elif predicate[0] == "r":
            if yes and len(places) == 2:
                self._link(predicate, *places)
            elif yes:
                subject, other, third = places
                self._link(predicate, subject, other)
                known = self.thirds.get((predicate, subject, other), 0)
                self.thirds[predicate, subject, other] = known | 1 << third
                self.touched |= 0 if known >> third & 1 else 1 << subject
        elif predicate[0] != "o":
            self.touched |= 1 << places[0] if places else -1
            if predicate[0] != "n":
                self.stand(predicate, 1 << places[0], places[1:], yes, no)
            elif value != MISSING:
                self.give(cell, value)

    def give(self, cell: GroundAtom, value: Any) -> None:
        """A number's value. Those who have one are indexed as a relation's are."""
        self.values[cell] = value
        predicate, places = cell
        if places:
            self.masks[predicate] |= 1 << places[0]
        if len(places) > 1:
            self.link_all(predicate, [places[:2]], 0, 1 << places[1])

    def gain_kinds(self, individuals: int, kinds: int) -> None:
        masks, had = self.masks, -1
        for predicate in self.symbols.predicates(kinds) if individuals else ():
            had &= masks[predicate]
            masks[predicate] |= individuals
        if new := individuals & ~had:
            self.present |= kinds
            self.touched |= new

    def stand(self, predicate: str, individuals: int, others: tuple[int, ...], yes: int, no: int) -> None:
        standing = self.standing[predicate, others]
        standing[yes, no] = standing.get((yes, no), 0) | individuals
        if yes:
            self.masks[predicate] |= individuals

    def link_all(self, predicate: str, pairs: Sequence[tuple[int, ...]], subjects: int, objects: int) -> None:
        """Many links at once. The masks have the individuals at each end."""
        if predicate in self.symbols.transitive:
            for subject, other in pairs:
                self._link(predicate, subject, other)
            return
        forward, back = self.links[predicate], self.links["~" + predicate]
        for subject, other in pairs:
            forward[subject] = forward.get(subject, 0) | 1 << other
            back[other] = back.get(other, 0) | 1 << subject
        self.masks[predicate] |= subjects
        self.masks["~" + predicate] |= objects

    def says(self, cell: GroundAtom, yes: int = 1, no: int = 0) -> bool:
        """Whether this holds of a modifier or an action."""
        predicate, places = cell
        standing = self.standing.get((predicate, places[1:]))
        return standing is not None and any(
            mask >> places[0] & 1 and not (yes & ~asserted or no & ~denied)
            for (asserted, denied), mask in standing.items()
        )

    def reached(self, relation: str, mask: int, apart: bool) -> int:
        """Whatever a complete relation leads to from these individuals; if `apart`, not from itself."""
        found = self._reached.get(key := (relation, mask, apart))
        if found is None:
            found, links = 0, self.links[relation]
            for n in members(mask):
                if n in links:
                    found |= links[n] & ~(apart << n)
            self._reached[key] = found
        return found

    def forget_reached(self) -> None:
        """For a database whose relations go on growing after they are read."""
        self._reached.clear()

    def linked(self, predicate: str, subject: int, other: int, third: int | None = None) -> bool:
        if third is not None:
            return bool(self.thirds.get((predicate, subject, other), 0) >> third & 1)
        return bool(self.links[predicate].get(subject, 0) >> other & 1)

    def _link(self, predicate: str, subject: int, other: int) -> None:
        inverse = "~" + predicate
        forward, back = self.links[predicate], self.links[inverse]
        before, after = 1 << subject, 1 << other
        if forward.get(subject, 0) & after:
            return
        if predicate in self.symbols.transitive:
            before, after = before | back.get(subject, 0), after | forward.get(other, 0)
            for first in members(before):
                for last in members(after & ~forward.get(first, 0)):
                    if (first, last) != (subject, other):
                        self.chained[predicate, (first, last)] = (subject, other)
                    back[last] = back.get(last, 0) | 1 << first
                forward[first] = forward.get(first, 0) | after
                if len(self.chained) > limits.TRANSITIVE_LINKS:
                    relation = label(predicate.partition(":")[2])
                    message = f'"{relation}" is transitive, and chains to over {limits.TRANSITIVE_LINKS:,} links'
                    raise refuse("too-many-links", message, Place("given"), "set up fewer individuals")
        else:
            forward[subject] = forward.get(subject, 0) | after
            back[other] = back.get(other, 0) | before
        self.masks[predicate] |= before
        self.masks[inverse] |= after
        self.touched |= before | after
