"""What holds at one moment, indexed for matching. Individuals are positions, and sets of them are bit masks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulewright.ontology import limits
from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import label
from rulewright.ontology.model.book import Rule
from rulewright.reasoner.compiler.literals import (
    KIND,
    MISSING,
    GroundAtom,
    GroundLiteral,
    Number,
    SymbolTable,
    Value,
    members,
)
from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.engine.defeat import Binding, DefeatTable, Given, RuleInstance, Source, Status
from rulewright.reasoner.engine.facts import Claimed


class Fault(Exception):
    """A sum that cannot be worked out: a division by zero, or a value outside a table."""


@dataclass(frozen=True)
class Breach:
    """Statements that hold, but together break the vocabulary. `instances` are the conclusions among them."""

    statements: tuple[s.Statement | s.NumberOf, ...]
    instances: tuple[RuleInstance, ...]
    clause: str | None


@dataclass(slots=True)
class VectorizedResult:
    """A head that was decided for every individual at once: where it has each status, and how to find its rows.

    `unspelt` are the individuals whose instances have not been asked for yet.
    """

    head: NormalRule
    held: int
    struck: int
    lost: int
    conflict: int
    rows: Callable[["Database", int], list[Binding]]
    unspelt: int
    serial: int = 0


class Database(DefeatTable):
    """`masks` has, by topic, the individuals of each kind and those that a relation, modifier or number is about.

    `links[relation][x]` are the objects of x, and `links["~" + relation][y]` the subjects of y.
    """

    def __init__(self, shapes: SymbolTable, names: tuple[str, ...], givens: list[Given]) -> None:
        super().__init__()
        self.shapes, self.names, self.givens = shapes, names, givens
        self.masks: defaultdict[str, int] = defaultdict(int, {"kind:Thing": (1 << len(names)) - 1})
        self.links: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self.claimed: Claimed = Claimed(givens)
        # The kinds that anything has.
        self.present = 0
        self.swept: dict[str, list[VectorizedResult]] = {}
        self._reached: dict[tuple[str, int, bool], int] = {}
        # Of whom a modifier or action holds: by its predicate and other places, then by the bits asserted and denied.
        self.standing: defaultdict[GroundAtom, dict[tuple[int, int], int]] = defaultdict(dict)
        self.values: dict[GroundAtom, Number] = {}
        # Each link that follows only from transitivity, and the link in the middle of its chain.
        self.chained: dict[GroundAtom, tuple[int, int]] = {}
        self.faults: list[tuple[Rule, Binding, str, s.Compare]] = []
        self.breaches: list[Breach] = []
        # While the evaluator runs: the rule being matched, the work so far, and the individuals with new facts.
        self.matching: Rule | None = None
        self.work = 0
        self.touched = 0
        self._serial = 0

    @cached_property
    def position(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def hold(self, instance: RuleInstance) -> None:
        instance.serial = self._serial = self._serial + 1
        for claim in instance.claims:
            self.establish(claim)

    def establish(self, claim: GroundLiteral) -> None:
        """Index a claim that holds. Predicates are told apart by their first letter, which is quickest."""
        cell, yes, no, value = claim
        predicate, places = cell
        if predicate == KIND:
            self.gain_kinds(1 << places[0], yes)
        elif predicate[0] == "r":
            if yes:
                self._link(predicate, *places)
        elif predicate[0] != "o":
            self.touched |= 1 << places[0] if places else -1
            if predicate[0] == "n":
                if value != MISSING:
                    self.values[cell] = value  # type: ignore[assignment]
            else:
                self._stand(predicate, 1 << places[0], places[1:], yes, no)

    def sweep(self, swept: VectorizedResult) -> None:
        predicate, _, yes, no, _ = swept.head.shapes[0]
        swept.serial = self._serial = self._serial + 1
        self.swept.setdefault(predicate, []).append(swept)
        if predicate == KIND:
            self.gain_kinds(swept.held, yes)
        elif predicate[0] != "n":
            self._stand(predicate, swept.held, (), yes, no)

    def gain_kinds(self, individuals: int, kinds: int) -> None:
        masks, had = self.masks, -1
        for topic in self.shapes.topics(kinds) if individuals else ():
            had &= masks[topic]
            masks[topic] |= individuals
        if new := individuals & ~had:
            self.present |= kinds
            self.touched |= new

    def link_all(self, predicate: str, pairs: Sequence[tuple[int, ...]], subjects: int, objects: int) -> None:
        """Many links at once. The masks have the individuals at each end."""
        if predicate in self.shapes.transitive:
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

    def at(self, cell: GroundAtom) -> Sequence[tuple[GroundLiteral, Source]]:
        return self.about((cell, 0, 0, None))

    def about(self, claim: GroundLiteral) -> Sequence[tuple[GroundLiteral, Source]]:
        cell, yes, no, _ = claim
        if cell[0] in self.swept and len(cell[1]) == 1:
            bit = 1 << cell[1][0]
            for swept in self.swept[cell[0]]:
                if swept.unspelt & bit:
                    shape = swept.head.shapes[0]
                    if yes & shape.no or no & shape.yes or not (yes & ~shape.yes or no & ~shape.no):
                        swept.unspelt ^= bit
                        self._spell_out(swept, cell)
        return self.claimed[cell]

    @property
    def instances(self) -> dict[int, list[RuleInstance]]:
        self._spell_out_all("held", "struck", "lost", "conflict")
        return self.applied

    def instances_of(self, head: NormalRule) -> Sequence[RuleInstance]:
        for swept in self.swept.get(head.shapes[0].predicate, ()) if head.shapes else ():
            for n in members(swept.unspelt) if swept.head is head else ():
                self.at((head.shapes[0].predicate, (n,)))
        return super().instances_of(head)

    def with_status(self, status: Status) -> Iterator[RuleInstance]:
        self._spell_out_all(status)
        return iter(sorted(super().with_status(status), key=lambda each: (each.head.index, [*each.row.values()])))

    def cells(self) -> list[GroundAtom]:
        """Every cell on which anything is claimed."""
        given = [claim[0] for each in self.givens for claim in each.claims]
        entered = [cell for cell, claims in self.claimed.items() if claims]
        return list(dict.fromkeys([*given, *entered, *self._swept_cells("held", "struck", "lost", "conflict")]))

    def reached(self, topic: str, mask: int, apart: bool) -> int:
        """Whatever a complete relation leads to from these individuals; if `apart`, not from itself."""
        found = self._reached.get(key := (topic, mask, apart))
        if found is None:
            found, links = 0, self.links[topic]
            for n in members(mask):
                if n in links:
                    found |= links[n] & ~(apart << n)
            self._reached[key] = found
        return found

    def linked(self, predicate: str, subject: int, other: int) -> bool:
        return bool(self.links[predicate].get(subject, 0) >> other & 1)

    def _stand(self, predicate: str, individuals: int, others: tuple[int, ...], yes: int, no: int) -> None:
        standing = self.standing[predicate, others]
        standing[yes, no] = standing.get((yes, no), 0) | individuals
        if yes:
            self.masks[predicate] |= individuals

    def _swept_cells(self, *statuses: Status) -> Iterator[GroundAtom]:
        for predicate, heads in self.swept.items():
            mask = 0
            for swept in heads:
                for status in statuses:
                    mask |= getattr(swept, status, 0)
            yield from ((predicate, (n,)) for n in members(mask))

    def _spell_out_all(self, *statuses: Status) -> None:
        for cell in self._swept_cells(*statuses):
            self.at(cell)

    def _spell_out(self, swept: VectorizedResult, cell: GroundAtom) -> None:
        head, [n], self.work = swept.head, cell[1], 0
        status: Status = (
            "held"
            if swept.held >> n & 1
            else "struck"
            if swept.struck >> n & 1
            else "lost"
            if swept.lost >> n & 1
            else "conflict"
        )
        value: Value = self.values.get(cell, MISSING) if head.shapes[0].value else None
        claims: list[GroundLiteral] = [(cell, head.shapes[0].yes, head.shapes[0].no, value)]
        for row in swept.rows(self, n):
            instance = RuleInstance(head, row, value, claims)
            instance.status, instance.serial = status, swept.serial
            self.enter(instance)
            self.applied.setdefault(head.index, []).append(instance)

    def _link(self, predicate: str, subject: int, other: int) -> None:
        inverse = "~" + predicate
        forward, back = self.links[predicate], self.links[inverse]
        before, after = 1 << subject, 1 << other
        if forward.get(subject, 0) & after:
            return
        if predicate in self.shapes.transitive:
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
