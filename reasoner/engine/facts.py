"""Given facts: placing them on individuals, and finding those that speak on a cell."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from rulewright.ontology.errors import NOWHERE, Place
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, GroundAtom
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.compiler.scenario import Fact
from rulewright.reasoner.compiler.symbols import SymbolTable
from rulewright.reasoner.engine.defeat import Entry
from rulewright.reasoner.engine.instances import Given, RuleInstance


def given_of(
    symbols: SymbolTable,
    fact: Fact,
    position: Mapping[str, int],
    place: Place = NOWHERE,
    moment: int = 0,
    causes: tuple[RuleInstance, ...] = (),
) -> Given:
    atom, value = fact
    places = tuple([position[name] for name in atom.terms])
    return Given(fact, symbols.of(atom, type(value) is tuple), places, place, moment, causes)


def givens_for(program: Program, fact: Fact, position: Mapping[str, int], place: Place, moment: int = 0) -> list[Given]:
    """One given; for a directed modifier that names no opponent, one more against each."""
    found, atom = [given_of(program.symbols, fact, position, place, moment)], fact.atom
    if atom.predicate in program.directed_predicates and len(atom.terms) == 1:
        against = (ir.Atom(atom.predicate, (*atom.terms, other), atom.positive) for other in position)
        others = (Fact(each, fact.value) for each in against if each.terms[0] != each.terms[1])
        found += (given_of(program.symbols, each, position, place, moment) for each in others)
    return found


def telling_literals(givens: list[Given]) -> Iterator[Entry]:
    """Their literals in order, less the implied kinds that earlier facts have told already."""
    kinds: defaultdict[GroundAtom, int] = defaultdict(int)
    for given in givens:
        for n, literal in enumerate(given.literals):
            if literal.cell[0] == KIND:
                if n and not literal.yes & ~kinds[literal.cell]:
                    continue
                kinds[literal.cell] |= literal.yes
            yield literal, given


class Entries(dict[GroundAtom, list[Entry]]):
    """The entries on each cell. Those of the given facts come in when a cell of their individual is first looked up.

    `predicates` are those that the facts speak on. `alone` has, for what they say of one individual, whom they say it
    of: by predicate, then by the bits asserted and denied.
    """

    def __init__(self, givens: list[Given]) -> None:
        self._givens = givens
        self.predicates: set[str] = set()
        self.alone: defaultdict[str, defaultdict[tuple[int, int], int]] = defaultdict(lambda: defaultdict(int))

    def __missing__(self, cell: GroundAtom) -> list[Entry]:
        if cell[0] in self.predicates:
            first = cell[1][:1]
            for entry in telling_literals(self._unread.pop(first[0] if first else -1, [])):
                if entry[0].cell[1][:1] == first:
                    self.setdefault(entry[0].cell, []).append(entry)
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
