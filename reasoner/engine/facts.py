"""Given facts: making them from statements, and finding those that speak on a cell."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from rulewright.ontology.errors import NOWHERE, Place
from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import (
    KIND,
    GroundAtom,
    GroundLiteral,
    SymbolTable,
    Value,
    exact,
    fixed_value,
    places_of,
)
from rulewright.reasoner.compiler.normalize import expand_modifier_family
from rulewright.reasoner.engine.defeat import Given, RuleInstance, Source


def given_of(
    shapes: SymbolTable,
    statement: s.Statement,
    position: Mapping[str, int],
    place: Place = NOWHERE,
    moment: int = 0,
    causes: tuple[RuleInstance, ...] = (),
) -> Given:
    """Of a statement about individuals, whose value if it has one is a constant or a level."""
    places: tuple[int, ...]
    value: Value = None
    if type(statement) is s.Related:
        places = position[statement.subject], position[statement.object]
    elif type(statement) is s.Is:
        places = (position[statement.thing],)
    else:
        places = tuple([position[name] for name in places_of(statement)])
        if isinstance(statement, s.Compare) and isinstance(right := statement.right, s.Constant | s.Level):
            value = fixed_value(shapes.vocabulary, right)
        elif isinstance(statement, s.Gets) and isinstance(statement.worth, s.Constant):
            value = statement.operation, exact(statement.worth.value)
    return Given(statement, shapes.of(statement), places, value, place, moment, causes)


def claims_of(shapes: SymbolTable, statement: s.Statement, position: Mapping[str, int]) -> list[GroundLiteral]:
    return given_of(shapes, statement, position).claims


def givens_for(
    shapes: SymbolTable,
    statement: s.Statement,
    position: Mapping[str, int],
    directed: Collection[str],
    place: Place,
    moment: int = 0,
) -> list[Given]:
    """One given, or for a modifier one for each member, purpose and opponent."""
    if not isinstance(statement, s.Gets):
        return [given_of(shapes, statement, position, place, moment)]
    apart = expand_modifier_family(statement, shapes.vocabulary)
    general = [each for each in apart if each.against is None and each.modifier in directed]
    statements = [
        *apart,
        *(replace(each, against=other) for each in general for other in position if other != each.thing),
    ]
    return [given_of(shapes, each, position, place, moment) for each in statements]


def telling_claims(givens: list[Given]) -> Iterator[tuple[GroundLiteral, Given]]:
    """Their claims in order, less the implied kinds that earlier facts have told already."""
    kinds: defaultdict[GroundAtom, int] = defaultdict(int)
    for given in givens:
        for n, claim in enumerate(given.claims):
            if claim[0][0] == KIND:
                if n and not claim[1] & ~kinds[claim[0]]:
                    continue
                kinds[claim[0]] |= claim[1]
            yield claim, given


class Claimed(dict[GroundAtom, list[tuple[GroundLiteral, Source]]]):
    """The claims on each cell. Those of the given facts come in when a cell of their individual is first looked up.

    `predicates` are those that the facts speak on. `alone` has, for what they say of one individual, whom they say it
    of: by predicate, then by the bits asserted and denied.
    """

    def __init__(self, givens: list[Given]) -> None:
        self._givens = givens
        self.predicates: set[str] = set()
        self.alone: defaultdict[str, defaultdict[tuple[int, int], int]] = defaultdict(lambda: defaultdict(int))

    def __missing__(self, cell: GroundAtom) -> list[tuple[GroundLiteral, Source]]:
        if cell[0] in self.predicates:
            first = cell[1][:1]
            for claim, given in telling_claims(self._unread.pop(first[0] if first else -1, [])):
                if claim[0][1][:1] == first:
                    self.setdefault(claim[0], []).append((claim, given))
        return self.setdefault(cell, [])

    def denying(self, predicate: str, yes: int, no: int) -> int:
        """The individuals of whom a given fact says the contrary."""
        mask = 0
        for (asserted, denied), individuals in self.alone[predicate].items():
            if asserted & no or denied & yes:
                mask |= individuals
        return mask

    @cached_property
    def _unread(self) -> dict[int, list[Given]]:
        """By each individual that they name; by -1, those that name none."""
        found = defaultdict(list)
        for given in self._givens:
            for n in {*given.places} or (-1,):
                found[n].append(given)
        return found
