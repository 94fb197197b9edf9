"""What holds at one moment, indexed for matching. Individuals are positions, and sets of them are bit masks."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from rulewright.ontology.model import statements as s
from rulewright.ontology.model.book import Rule
from rulewright.reasoner.claims import KIND, MISSING, Cell, Number, Shapes, members
from rulewright.reasoner.ledger import Claimant, Given, Instance, Ledger, Row


class Fault(Exception):
    """A sum that cannot be worked out: a division by zero, or a value outside a table."""


@dataclass(frozen=True)
class Breach:
    """Statements that hold, but together break the vocabulary. `instances` are the conclusions among them."""

    statements: tuple[s.Statement | s.NumberOf, ...]
    instances: tuple[Instance, ...]
    clause: str | None


class Board(Ledger):
    """`masks` has, by topic, the individuals of each kind and those that a relation, modifier or number is about.

    `links[relation][x]` are the objects of x, and `links["~" + relation][y]` the subjects of y.
    """

    def __init__(self, shapes: Shapes, names: tuple[str, ...], givens: list[Given]) -> None:
        super().__init__()
        self.shapes, self.names, self.givens = shapes, names, givens
        self.masks: defaultdict[str, int] = defaultdict(int, {"kind:Thing": (1 << len(names)) - 1})
        self.links: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self.kinds_of = [0] * len(names)
        self.yes: dict[Cell, int] = {}
        self.no: dict[Cell, int] = {}
        self.values: dict[Cell, Number] = {}
        # Each link that follows only from transitivity, and the link in the middle of its chain.
        self.chained: dict[Cell, tuple[int, int]] = {}
        self.faults: list[tuple[Rule, Row, str, s.Compare]] = []
        self.breaches: list[Breach] = []
        # While the evaluator runs: the rule being matched, the work so far, and the individuals with new facts.
        self.matching: Rule | None = None
        self.work = 0
        self.touched = 0
        self._serial = 0

    @cached_property
    def position(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def hold(self, claimant: Claimant) -> None:
        if isinstance(claimant, Instance):
            claimant.serial = self._serial = self._serial + 1
        masks = self.masks
        for cell, yes, no, value in claimant.claims:
            predicate, places = cell
            if predicate == KIND:
                if new := yes & ~self.kinds_of[places[0]]:
                    self.kinds_of[places[0]] |= new
                    self.touched |= (bit := 1 << places[0])
                    for topic in self.shapes.topics(new):
                        masks[topic] |= bit
            elif predicate[0] == "r":
                if yes:
                    self._link(predicate, *places)
            elif predicate[0] != "o":
                self.touched |= 1 << places[0] if places else -1
                if yes:
                    self.yes[cell] = self.yes.get(cell, 0) | yes
                    if places:
                        masks[predicate] |= 1 << places[0]
                if no:
                    self.no[cell] = self.no.get(cell, 0) | no
                if predicate[0] == "n" and value != MISSING:
                    self.values[cell] = value  # type: ignore[assignment]

    def linked(self, predicate: str, subject: int, other: int) -> bool:
        return bool(self.links[predicate].get(subject, 0) >> other & 1)

    def _link(self, predicate: str, subject: int, other: int) -> None:
        if self.linked(predicate, subject, other):
            return
        forward, back = self.links[predicate], self.links["~" + predicate]
        before, after = 1 << subject, 1 << other
        if predicate in self.shapes.transitive:
            before, after = before | back.get(subject, 0), after | forward.get(other, 0)
            for first in members(before):
                for last in members(after & ~forward.get(first, 0)):
                    if (first, last) != (subject, other):
                        self.chained[predicate, (first, last)] = (subject, other)
                    back[last] = back.get(last, 0) | 1 << first
                forward[first] = forward.get(first, 0) | after
        else:
            forward[subject] = forward.get(subject, 0) | after
            back[other] = back.get(other, 0) | before
        self.masks[predicate] |= before
        self.masks["~" + predicate] |= after
        self.touched |= before | after
