"""The semantics of defeat as formulas: who wins among conclusions, or among one event's effects, in every situation."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.defeat import DefeatSemantics
from rulewright.reasoner.compiler.literals import GroundLiteral, LiteralPattern, clash, ground
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Term, Value

if TYPE_CHECKING:
    from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase

# A rule, and the individual of each variable of its key.
SymbolicInstance: TypeAlias = tuple[NormalRule, tuple[int, ...]]
# How many rules deep a formula is built at one go. The rest waits, so a long chain of rules needs no deep stack.
_DEPTH = 12


class Event(NamedTuple):
    """`arguments` are individuals or, in the place of a number, terms."""

    event: str
    arguments: tuple[int | Term, ...]


class DefeatEncoding(DefeatSemantics[SymbolicInstance, Lit]):
    """Among the standing rules on a database or, with an `event`, among the when rules that it triggers there."""

    def __init__(self, db: "SymbolicDatabase", event: Event | None = None) -> None:
        self.db, self.event, self.index, self.circuit = db, event, db.index, db.circuit
        self._rules = db.index.program.rules
        self._starts: dict[NormalRule, tuple[Binding, Lit]] = {}
        self._applies: dict[SymbolicInstance, Lit] = {}
        self._left: dict[SymbolicInstance, Lit] = {}
        self._held: dict[SymbolicInstance, Lit] = {}
        self._depth = 0

    def instances(self, rule: NormalRule, fixed: Binding | None = None) -> list[SymbolicInstance]:
        """Those that might apply, with these variables fixed."""
        start, met = self.start(rule)
        fixed = fixed or {}
        if met == FALSE or (start and any(start.get(name, x) != x for name, x in fixed.items())):
            return []
        known, everyone = start | fixed, self.db.individuals
        keys = product(*[(known[name],) if name in known else everyone for name in self.index.key(rule)])
        return [(rule, key) for key in keys if self.applies((rule, key)) != FALSE]

    def typical(self, rule: NormalRule) -> list[SymbolicInstance]:
        """Enough instances for a goal: before any event, individuals differ only in name."""
        if self.event or self.db.moment:
            return self.instances(rule)
        keys = typical_places(len(self.index.key(rule)), len(self.db.individuals))
        return [(rule, key) for key in keys if self.applies((rule, key)) != FALSE]

    def claiming(self, predicate: str, places: tuple[int, ...], yes: int, no: int) -> Iterator[SymbolicInstance]:
        """Those with a literal on a cell that asserts any of `yes` or denies any of `no`."""
        for rule, pattern in self.speakers(predicate):
            if pattern.yes & yes or pattern.no & no:
                yield from self.on(rule, pattern, places)

    def speakers(self, predicate: str) -> list[tuple[NormalRule, LiteralPattern]]:
        return self.index.speakers.get((self.event and self.event.event, predicate), []) if self.db.ruled else []

    def on(self, rule: NormalRule, pattern: LiteralPattern, places: tuple[int, ...]) -> list[SymbolicInstance]:
        """The instances whose literal of this pattern is on these individuals."""
        if len(pattern.places) != len(places):
            return []
        fixed: Binding = {}
        for place, x in zip(pattern.places, places, strict=True):
            if fixed.setdefault(rule.terms[place], x) != x:
                return []
        return self.instances(rule, fixed)

    def start(self, rule: NormalRule) -> tuple[Binding, Lit]:
        """The variables and values that the event gives a rule, and whether its `when` line is met."""
        if self.event is None or rule.trigger is None:
            return {}, TRUE if self.event is None and rule.trigger is None else FALSE
        if rule not in self._starts:
            self._starts[rule] = self._triggered(rule.trigger, self.event)
        return self._starts[rule]

    def binding(self, instance: SymbolicInstance) -> Binding:
        rule, key = instance
        return self.start(rule)[0] | dict(zip(self.index.key(rule), key, strict=True))

    def literals(self, instance: SymbolicInstance) -> list[GroundLiteral]:
        """MISSING stands for the instance's own value, whatever that is."""
        rule = instance[0]
        return ground(rule.patterns, self.places(instance), MISSING) if rule.patterns else []

    def places(self, instance: SymbolicInstance) -> tuple[int, ...]:
        rule, key = instance
        names = self.index.key(rule)
        return tuple([key[names.index(name)] for name in rule.terms])

    def value(self, instance: SymbolicInstance) -> Value:
        value = instance[0].value
        return self.db.expressions.value(value, self.binding(instance)) if value else self.circuit.missing

    def applies(self, instance: SymbolicInstance) -> Lit:
        """Whether its conditions hold, and it is not switched off."""
        lit = self._applies.get(instance)
        if lit is None:
            loop = 0 if self.event else self.index.loop_of.get(instance[0], 0)
            if self._depth > _DEPTH or loop:
                loop = loop and loop + self.db.moment * len(self.index.program.strata)
                fits = next(self.db.bindings(instance[0].body, self.binding(instance)), None) is not None
                lit = self.circuit.later(lambda: self._applying(instance), loop) if fits else FALSE
            else:
                lit = self._applying(instance)
            self._applies[instance] = lit
        return lit

    def rule_of(self, subject: SymbolicInstance) -> NormalRule:
        return subject[0]

    def left(self, subject: SymbolicInstance) -> Lit:
        if subject not in self._left:
            self._left[subject] = super().left(subject)
        return self._left[subject]

    def held(self, subject: SymbolicInstance) -> Lit:
        if subject not in self._held:
            self._held[subject] = super().held(subject)
        return self._held[subject]

    def unless(self, one: Lit, other: Lit) -> Lit:
        return one if other == FALSE else self.circuit.both(one, -other)

    def attacked(
        self,
        subject: SymbolicInstance,
        rules: frozenset[int],
        by: Callable[[SymbolicInstance], Lit],
        *,
        to_strike: bool,
    ) -> Lit:
        opposed = (each for index in sorted(rules) for each in self.opposed(subject, self._rules[index]).items())
        return self.circuit.any(
            [
                self.circuit.both(by(other), self.clash(subject, other, sure, to_strike=to_strike))
                for other, sure in opposed
            ]
        )

    def disputes(self, instance: SymbolicInstance, attacker: NormalRule) -> Lit:
        """Whether an instance of the attacker is left, and clashes with it."""
        return self.attacked(instance, frozenset([attacker.index]), self.left, to_strike=False)

    def opposed(self, instance: SymbolicInstance, attacker: NormalRule) -> dict[SymbolicInstance, bool]:
        """The attacker's instances that might clash with it, and whether they do whatever their values."""
        found: dict[SymbolicInstance, bool] = {}
        for (predicate, places), yes, no, value in self.literals(instance):
            for pattern in attacker.patterns:
                opposite = bool(pattern.yes & no or pattern.no & yes)
                if pattern.predicate != predicate or not (
                    opposite or (value is not None and pattern.value is not None)
                ):
                    continue
                for other in self.on(attacker, pattern, places):
                    if opposite or (isinstance(pattern.value, int) and self.places(other)[pattern.value] != value):
                        found[other] = True
                    elif pattern.value == "own":
                        found.setdefault(other, False)
        found.pop(instance, None)
        return found

    def clash(self, one: SymbolicInstance, other: SymbolicInstance, sure: bool, *, to_strike: bool = False) -> Lit:
        """Of two that `opposed` pairs. A missing value disputes no other, but it can strike or be struck."""
        if sure:
            return TRUE
        if one[0].picked and other[0].picked and not to_strike:
            return FALSE
        circuit, mine, theirs = self.circuit, self.value(one), self.value(other)
        known = circuit.both(mine.known, theirs.known)
        operations = {each[0].operation for each in (one, other)}
        differ = TRUE if len(operations) > 1 else circuit.compare("!=", mine.term, theirs.term)
        return circuit.either(-known, differ) if to_strike else circuit.both(known, differ)

    def self_defeating(self, instance: SymbolicInstance) -> bool:
        """Whether it gives an individual kinds that exclude each other."""
        literals = self.literals(instance)
        return any(one.cell == other.cell and clash(one, other) for one in literals for other in literals)

    def loses(self, instance: SymbolicInstance) -> Lit:
        """Whether a standing rule's conclusion clashes with a given fact, or with itself."""
        if self.self_defeating(instance):
            return TRUE
        own = self.value(instance) if instance[0].sort == "number" else self.circuit.missing
        return self.circuit.any(self.db.against_givens(literal, own) for literal in self.literals(instance))

    def barred(self, subject: SymbolicInstance) -> Lit:
        if self.event:
            return TRUE if self.self_defeating(subject) else FALSE
        if not (self.db.overruling or subject[0].starting):
            return FALSE
        forgotten = FALSE
        if (atom := subject[0].atom) and atom.sort == "number":
            unknown = self.db.givens.unknown(atom.symbol, self.places(subject))
            forgotten = self.circuit.both(unknown, self.value(subject).known)
        return self.circuit.either(forgotten, self.loses(subject))

    def _applying(self, instance: SymbolicInstance) -> Lit:
        rule, binding, db, circuit = instance[0], self.binding(instance), self.db, self.circuit
        names = [
            name
            for name in dict.fromkeys(name for _, shared in rule.switchers for name in shared)
            if name not in binding
        ]
        self._depth += 1
        try:
            ways = []
            for choice in product(db.individuals, repeat=len(names)):
                longer = binding | dict(zip(names, choice, strict=True))
                if (met := db.meets(rule.body, longer)) != FALSE:
                    ways.append(circuit.both(met, -self._switched_off(rule, longer)))
        finally:
            self._depth -= 1
        return circuit.both(self.start(rule)[1], circuit.any(ways))

    def _switched_off(self, rule: NormalRule, binding: Binding) -> Lit:
        return self.circuit.any(
            self.applies(other)
            for index, shared in rule.switchers
            for other in self.instances(self._rules[index], {name: binding[name] for name in shared})
        )

    def _triggered(self, trigger: ir.Event, event: Event) -> tuple[Binding, Lit]:
        binding: Binding = {}
        met = [TRUE if trigger.symbol == event.event else FALSE]
        for wanted, given in zip(trigger.arguments, event.arguments, strict=True) if met == [TRUE] else ():
            if isinstance(wanted, str):
                met.append(TRUE if binding.setdefault(wanted, given) == given else FALSE)
            elif isinstance(wanted, ir.Parameter):
                binding[wanted.name] = given
            else:
                met.append(self.circuit.compare("=", self.db.expressions.value(wanted, {}).term, given))
        return binding, self.circuit.all(met)


def typical_places(count: int, size: int) -> list[tuple[int, ...]]:
    """One way to fill the places for each pattern of sameness: an individual comes in only after the one before it."""
    found: list[tuple[int, ...]] = [()]
    for _ in range(count):
        found = [(*each, x) for each in found for x in range(min(size, max(each, default=-1) + 2))]
    return found
