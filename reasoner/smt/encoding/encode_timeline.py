"""A situation as it unfolds: the stated events, if there are any, and the events that they queue."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding, Event, typical_places
from rulewright.reasoner.smt.encoding.encode_effects import Changed, Step
from rulewright.reasoner.smt.encoding.encode_state import Stated
from rulewright.reasoner.smt.encoding.fact_variables import Facts, Terms
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Value

# The most steps of a chain of events that the search follows.
STEPS = 4
# For each stated event before the last, the events that it may be.
Earlier: TypeAlias = tuple[tuple[str, ...], ...]


class Play:
    """One stated event, which is whichever of `choices` holds, and its chain. It follows the `earlier` ones.

    Steps and databases are counted from there: step 1, the stated event, leads from database 0 to 1. Once a chain has
    ended, further steps do nothing.
    """

    def __init__(
        self, db: SymbolicDatabase, choices: Sequence[tuple[Lit, Event]] = (), earlier: Sequence["Play"] = ()
    ) -> None:
        self.circuit, self.index, self.choices, self.earlier = db.circuit, db.index, choices, earlier
        self._dbs = [db]
        self._steps: list[Step] = [[], [(lit, DefeatEncoding(db, event)) for lit, event in choices]]
        self._queue: list[tuple[Lit, Event]] = []

    def db(self, moment: int) -> SymbolicDatabase:
        while len(self._dbs) <= moment:
            before, now = self._dbs[-1], len(self._dbs)
            step = self.step(now)
            admitted = [
                (lit, kind, x)
                for lit, event in (self.choices if now == 1 and not self.earlier else ())
                for kind, x in _placed(before, event)
            ]
            givens, size = Changed(before, step, admitted), len(before.individuals)
            self._dbs.append(
                SymbolicDatabase(self.index, self.circuit, size, givens, before.moment + 1) if step else before
            )
        return self._dbs[moment]

    def befalls(self) -> Lit:
        """Whether it is one of its choices. After the first event, that takes individuals in the states it names."""
        db, states = self._dbs[0], self.index.vocabulary.states if self.earlier else ()
        return self.circuit.any(
            self.circuit.both(lit, *(db.kind(kind, x) for kind, x in _placed(db, event) if kind in states))
            for lit, event in self.choices
        )

    def step(self, moment: int) -> Step:
        while len(self._steps) <= moment:
            queue = [*self._queue, *self._queued(self._steps[-1])]
            db = self.db(len(self._steps) - 1) if queue else self._dbs[0]
            step, self._queue, earlier = [], [], FALSE
            for waits, event in queue:
                step.append((self.circuit.both(waits, -earlier), DefeatEncoding(db, event)))
                self._queue.append((self.circuit.both(waits, earlier), event))
                earlier = self.circuit.either(earlier, waits)
            self._queue = [each for each in self._queue if each[0] != FALSE]
            self._steps.append([each for each in step if each[0] != FALSE])
        return self._steps[moment]

    def goes_on(self, moment: int) -> Lit:
        """Whether another step follows this one."""
        return self.circuit.any(happens for happens, _ in self.step(moment + 1))

    def _queued(self, step: Step) -> list[tuple[Lit, Event]]:
        """In the order of their words, and then of their individuals."""
        circuit, found = self.circuit, dict[tuple[str, tuple[int, ...]], list[tuple[Lit, list[Value]]]]()
        for happens, contest in step:
            for rule, effect in self.index.slicer.raisers.get(contest.event.event if contest.event else "", ()):
                for instance in contest.instances(rule):
                    binding = contest.binding(instance)
                    values = [
                        contest.db.expressions.value(each, binding)
                        for each in effect.arguments
                        if not isinstance(each, str)
                    ]
                    places = tuple(binding[each] for each in effect.arguments if isinstance(each, str))
                    queues = circuit.both(happens, contest.applies(instance), *(each.known for each in values))
                    found.setdefault((effect.symbol, places), []).append((queues, values))
        queue = []
        for (event, places), causes in sorted(found.items(), key=lambda each: _wording(*each[0])):
            terms = [
                circuit.first(Value(lit, values[n].term) for lit, values in causes).term
                for n in range(len(causes[0][1]))
            ]
            queue.append((circuit.any(lit for lit, _ in causes), event_with(self._dbs[0], event, places, terms)))
        return queue


class Opening(NamedTuple):
    """One way for a situation to go: whether it is `chosen`, and how it then unfolds in each program."""

    chosen: Lit
    plays: tuple[Play, ...]


class World:
    """All situations of exactly `size` individuals, for one program or for two that are given the same facts.

    In `midgame`, they are tables that events may have left, on which a conclusion can lose to a fact.
    """

    def __init__(self, terms: Terms, size: int, *, midgame: bool = False) -> None:
        self.facts = Facts(terms, size)
        self.circuit = self.facts.circuit
        self.dbs = [
            SymbolicDatabase(index, self.circuit, size, Stated(self.facts, n, midgame=midgame), overruling=midgame)
            for n, index in enumerate(terms.sides)
        ]
        self._openings: dict[tuple[str | None, Earlier], list[Opening]] = {
            (None, ()): [Opening(TRUE, tuple(map(Play, self.dbs)))]
        }
        self._preludes: dict[Earlier, Opening] = {}

    def openings(self, event: str | None, earlier: Earlier = ()) -> list[Opening]:
        """With this as the last event, on each choice of individuals; or with none."""
        if (event, earlier) not in self._openings:
            assert event is not None
            stated = self._stated(event, len(earlier))
            self._openings[event, earlier] = [self._after(earlier, [(TRUE, lit)], lit) for lit in stated]
        return self._openings[event, earlier]

    def _stated(self, event: str, turn: int) -> list[Lit]:
        """Before the first event, individuals differ only in name, so the typical choices of them will do."""
        count, size = len(self.facts.terms.implied("event", event)), self.facts.size
        choices = product(range(size), repeat=count) if turn else typical_places(count, size)
        return [lit for places in choices if (lit := self.facts.given("event", event, places, turn)) != FALSE]

    def _prelude(self, earlier: Earlier) -> Opening:
        """All that an earlier event may be share one step, so the formula grows with their sum, not their product."""
        if earlier not in self._preludes:
            stated = [(lit, lit) for event in earlier[-1] for lit in self._stated(event, len(earlier) - 1)]
            chosen, plays = self._after(earlier[:-1], stated, TRUE)
            ended = self.circuit.both(chosen, *(-each.goes_on(STEPS) for each in plays))
            self._preludes[earlier] = Opening(ended, plays)
        return self._preludes[earlier]

    def _after(self, earlier: Earlier, choices: Sequence[tuple[Lit, Lit]], required: Lit) -> Opening:
        """Each choice is a condition, and the fact that states its event."""
        chosen, before = self._prelude(earlier) if earlier else (TRUE, ())
        plays = []
        for side, db in enumerate(self.dbs):
            events = [(lit, self._event(side, fact)) for lit, fact in choices]
            last = before[side] if before else None
            plays.append(Play(last.db(STEPS), events, (*last.earlier, last)) if last else Play(db, events))
        return Opening(self.circuit.both(chosen, required, *(each.befalls() for each in plays)), tuple(plays))

    def _event(self, side: int, fact: Lit) -> Event:
        db, (_, event, places, _) = self.dbs[side], self.facts.fact_of[fact]
        kinds = db.index.vocabulary.signatures["event", event].kinds
        scales = [kind for kind in kinds if kind not in db.index.symbols.bit]
        terms = [
            self.facts.ranked(term, scale, side) for term, scale in zip(self.facts.values[fact], scales, strict=True)
        ]
        return event_with(db, event, places, terms)


def event_with(db: SymbolicDatabase, event: str, places: Sequence[int], terms: Sequence[int]) -> Event:
    individuals, values = iter(places), iter(terms)
    kinds = db.index.vocabulary.signatures["event", event].kinds
    return Event(event, tuple(next(individuals if kind in db.index.symbols.bit else values) for kind in kinds))


def _placed(db: SymbolicDatabase, event: Event) -> list[tuple[str, int]]:
    """Each of its individuals, with the kind that its declaration names."""
    kinds = db.index.vocabulary.signatures["event", event.event].kinds
    return [(kind, x) for kind, x in zip(kinds, event.arguments, strict=True) if kind in db.index.symbols.bit]


def _wording(event: str, places: tuple[int, ...]) -> tuple[object, ...]:
    return places[:1], event.casefold(), places
