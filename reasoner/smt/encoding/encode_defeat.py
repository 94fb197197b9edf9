"""Who wins among conclusions, or among one event's effects, as formulas: the ledger, for every situation at once.

The formulas take it that no conclusion loses to a given fact. That would raise a warning, so no witness has one.
"""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import MISSING, GroundLiteral, LiteralPattern, clash, ground
from rulewright.reasoner.compiler.normalize import NormalRule, value_of
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Term, Value

if TYPE_CHECKING:
    from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase

# A head, and the individual of each thing of its key.
RuleInstance: TypeAlias = tuple[NormalRule, tuple[int, ...]]
# How many rules deep a formula is built at one go. The rest waits, so a long chain of rules needs no deep stack.
_DEPTH = 12


class Event(NamedTuple):
    """`arguments` are individuals or, in the place of a number, terms."""

    event: str
    arguments: tuple[int | Term, ...]


class DefeatEncoding:
    """Among the standing rules on a board or, with an `event`, among the when rules that it triggers there."""

    def __init__(self, board: "SymbolicDatabase", event: Event | None = None) -> None:
        self.board, self.event, self.plans, self.circuit = board, event, board.plans, board.circuit
        self._heads = board.plans.program.heads
        self._starts: dict[NormalRule, tuple[Binding, Lit]] = {}
        self._applies: dict[RuleInstance, Lit] = {}
        self._left: dict[RuleInstance, Lit] = {}
        self._held: dict[RuleInstance, Lit] = {}
        self._depth = 0

    def instances(self, head: NormalRule, fixed: Binding | None = None) -> list[RuleInstance]:
        """Those that might apply, with these things fixed."""
        start, met = self.start(head)
        fixed = fixed or {}
        if met == FALSE or (start and any(start.get(name, x) != x for name, x in fixed.items())):
            return []
        known, everyone = start | fixed, self.board.individuals
        keys = product(*[(known[name],) if name in known else everyone for name in self.plans.key(head)])
        return [(head, key) for key in keys if self.applies((head, key)) != FALSE]

    def typical(self, head: NormalRule) -> list[RuleInstance]:
        """Enough instances for a goal: before any event, individuals differ only in name."""
        if self.event or self.board.moment:
            return self.instances(head)
        keys = typical_places(len(self.plans.key(head)), len(self.board.individuals))
        return [(head, key) for key in keys if self.applies((head, key)) != FALSE]

    def claiming(self, predicate: str, places: tuple[int, ...], yes: int, no: int) -> Iterator[RuleInstance]:
        """Those with a claim on a cell that asserts any of `yes` or denies any of `no`."""
        for head, shape in self.claimants(predicate):
            if shape.yes & yes or shape.no & no:
                yield from self.on(head, shape, places)

    def claimants(self, predicate: str) -> list[tuple[NormalRule, LiteralPattern]]:
        return self.plans.claimants.get((self.event and self.event.event, predicate), []) if self.board.ruled else []

    def on(self, head: NormalRule, shape: LiteralPattern, places: tuple[int, ...]) -> list[RuleInstance]:
        """The instances whose claim of this shape is on these individuals."""
        if len(shape.places) != len(places):
            return []
        fixed: Binding = {}
        for place, x in zip(shape.places, places, strict=True):
            if fixed.setdefault(head.places[place], x) != x:
                return []
        return self.instances(head, fixed)

    def start(self, head: NormalRule) -> tuple[Binding, Lit]:
        """The things and values that the event gives a head, and whether its `when` line is met."""
        if self.event is None or head.rule.trigger is None:
            return {}, TRUE if self.event is None and head.rule.trigger is None else FALSE
        if head not in self._starts:
            self._starts[head] = self._triggered(head.rule.trigger, self.event)
        return self._starts[head]

    def row(self, instance: RuleInstance) -> Binding:
        head, key = instance
        return self.start(head)[0] | dict(zip(self.plans.key(head), key, strict=True))

    def claims(self, instance: RuleInstance) -> list[GroundLiteral]:
        """MISSING stands for the instance's own value, whatever that is."""
        head = instance[0]
        return ground(head.shapes, self.places(instance), MISSING) if head.shapes else []

    def places(self, instance: RuleInstance) -> tuple[int, ...]:
        head, key = instance
        names = self.plans.key(head)
        return tuple([key[names.index(name)] for name in head.places])

    def value(self, instance: RuleInstance) -> Value:
        value = value_of(instance[0].conclusion)
        return self.board.sums.value(value, self.row(instance)) if value else self.circuit.missing

    def applies(self, instance: RuleInstance) -> Lit:
        """Whether its conditions hold, and it is not switched off."""
        lit = self._applies.get(instance)
        if lit is None:
            loop = 0 if self.event else self.plans.loop_of.get(instance[0], 0)
            if self._depth > _DEPTH or loop:
                loop = loop and loop + self.board.moment * len(self.plans.program.schedule.stages)
                fits = next(self.board.rows(instance[0].scope, self.row(instance)), None) is not None
                lit = self.circuit.later(lambda: self._applying(instance), loop) if fits else FALSE
            else:
                lit = self._applying(instance)
            self._applies[instance] = lit
        return lit

    def left(self, instance: RuleInstance) -> Lit:
        """Whether it applies and is not struck out."""
        lit = self._left.get(instance)
        if lit is None:
            head, circuit = instance[0], self.circuit
            strikes = [
                circuit.both(self.applies(other), self.clash(instance, other, sure, to_strike=True))
                for rival in map(self._heads.__getitem__, head.attackers)
                if rival.overrides(head)
                for other, sure in self.opposed(instance, rival).items()
            ]
            lit = self._left[instance] = circuit.both(
                self.applies(instance), -circuit.any(strikes), -self._silenced(instance)
            )
        return lit

    def held(self, instance: RuleInstance) -> Lit:
        lit = self._held.get(instance)
        if lit is None:
            head = instance[0]
            attackers = [rival for rival in map(self._heads.__getitem__, head.attackers) if not head.overrides(rival)]
            disputes = [self.disputes(instance, rival) for rival in attackers if not rival.overrides(head)]
            lit = self._held[instance] = self.circuit.both(self.left(instance), -self.circuit.any(disputes))
        return lit

    def in_conflict(self, instance: RuleInstance) -> Lit:
        return self.circuit.both(self.left(instance), -self.held(instance))

    def disputes(self, instance: RuleInstance, rival: NormalRule) -> Lit:
        """Whether an instance of the rival is left, and clashes with it."""
        opposed = self.opposed(instance, rival).items()
        return self.circuit.any(
            [self.circuit.both(self.left(other), self.clash(instance, other, sure)) for other, sure in opposed]
        )

    def opposed(self, instance: RuleInstance, rival: NormalRule) -> dict[RuleInstance, bool]:
        """The rival's instances that might clash with it, and whether they do whatever their values."""
        found: dict[RuleInstance, bool] = {}
        for (predicate, places), yes, no, value in self.claims(instance):
            for shape in rival.shapes:
                opposite = bool(shape.yes & no or shape.no & yes)
                if shape.predicate != predicate or not (opposite or (value is not None and shape.value is not None)):
                    continue
                for other in self.on(rival, shape, places):
                    if opposite or (isinstance(shape.value, int) and self.places(other)[shape.value] != value):
                        found[other] = True
                    elif shape.value == "own":
                        found.setdefault(other, False)
        found.pop(instance, None)
        return found

    def clash(self, one: RuleInstance, other: RuleInstance, sure: bool, *, to_strike: bool = False) -> Lit:
        """Of two that `opposed` pairs. A missing value disputes no other, but it can strike or be struck."""
        if sure:
            return TRUE
        circuit, mine, theirs = self.circuit, self.value(one), self.value(other)
        known = circuit.both(mine.known, theirs.known)
        operations = {getattr(each[0].conclusion, "operation", None) for each in (one, other)}
        differ = TRUE if len(operations) > 1 else circuit.compare("!=", mine.term, theirs.term)
        return circuit.either(-known, differ) if to_strike else circuit.both(known, differ)

    def self_defeating(self, instance: RuleInstance) -> bool:
        """Whether it gives an individual kinds that exclude each other."""
        claims = self.claims(instance)
        return any(one[0] == other[0] and clash(one, other) for one in claims for other in claims)

    def _silenced(self, instance: RuleInstance) -> Lit:
        conclusion = instance[0].conclusion
        if self.event:
            return TRUE if self.self_defeating(instance) else FALSE
        if self.board.moment and isinstance(conclusion, s.Compare) and isinstance(conclusion.left, s.NumberOf):
            unknown = self.board.givens.unknown(conclusion.left.number, self.places(instance))
            return self.circuit.both(unknown, self.value(instance).known)
        return FALSE

    def _applying(self, instance: RuleInstance) -> Lit:
        head, row, board, circuit = instance[0], self.row(instance), self.board, self.circuit
        names = [
            name for name in dict.fromkeys(name for _, shared in head.switchers for name in shared) if name not in row
        ]
        self._depth += 1
        try:
            ways = []
            for choice in product(board.individuals, repeat=len(names)):
                longer = row | dict(zip(names, choice, strict=True))
                if (met := board.meets(head.scope, longer)) != FALSE:
                    ways.append(circuit.both(met, -self._switched_off(head, longer)))
        finally:
            self._depth -= 1
        return circuit.both(self.start(head)[1], circuit.any(ways))

    def _switched_off(self, head: NormalRule, row: Binding) -> Lit:
        return self.circuit.any(
            self.applies(other)
            for index, shared in head.switchers
            for other in self.instances(self._heads[index], {name: row[name] for name in shared})
        )

    def _triggered(self, trigger: s.Happens, event: Event) -> tuple[Binding, Lit]:
        row: Binding = {}
        met = [TRUE if trigger.event == event.event else FALSE]
        for wanted, given in zip(trigger.arguments, event.arguments, strict=True) if met == [TRUE] else ():
            if isinstance(wanted, str):
                met.append(TRUE if row.setdefault(wanted, given) == given else FALSE)
            elif isinstance(wanted, s.EventValue):
                row[f"={wanted.name}"] = given
            else:
                met.append(self.circuit.compare("=", self.board.sums.value(wanted, {}).term, given))
        return row, self.circuit.all(met)


def typical_places(count: int, size: int) -> list[tuple[int, ...]]:
    """One way to fill the places for each pattern of sameness: an individual comes in only after the one before it."""
    found: list[tuple[int, ...]] = [()]
    for _ in range(count):
        found = [(*each, x) for each in found for x in range(min(size, max(each, default=-1) + 2))]
    return found
