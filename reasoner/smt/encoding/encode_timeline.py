"""A situation as it unfolds: the stated event, if there is one, and the events that it queues."""

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding, Event, typical_places
from rulewright.reasoner.smt.encoding.encode_effects import Changed, Step
from rulewright.reasoner.smt.encoding.encode_state import Stated
from rulewright.reasoner.smt.encoding.fact_variables import Facts, Terms
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Value


class Play:
    """Steps and databases are counted from the start: step 1, the stated event, leads from database 0 to 1.

    Once a chain has ended, further steps do nothing.
    """

    def __init__(self, db: SymbolicDatabase, event: Event | None = None) -> None:
        self.circuit, self.index, self.event = db.circuit, db.index, event
        self._dbs = [db]
        self._steps: list[Step] = [[], [(TRUE, DefeatEncoding(db, event))] if event else []]
        self._queue: list[tuple[Lit, Event]] = []

    def db(self, moment: int) -> SymbolicDatabase:
        while len(self._dbs) <= moment:
            before, now = self._dbs[-1], len(self._dbs)
            step = self.step(now)
            kinds = self.index.vocabulary.signatures["event", self.event.event].kinds if self.event and now == 1 else ()
            admitted = list(zip(kinds, self.event.arguments, strict=False)) if self.event else []
            givens = Changed(before, step, admitted)
            self._dbs.append(
                SymbolicDatabase(self.index, self.circuit, len(before.individuals), givens, now) if step else before
            )
        return self._dbs[moment]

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
    """All situations of exactly `size` individuals, for one program or for two that are given the same facts."""

    def __init__(self, terms: Terms, size: int) -> None:
        self.facts = Facts(terms, size)
        self.circuit = self.facts.circuit
        self.dbs = [
            SymbolicDatabase(index, self.circuit, size, Stated(self.facts, n)) for n, index in enumerate(terms.sides)
        ]
        self._openings: dict[str | None, list[Opening]] = {None: [Opening(TRUE, tuple(map(Play, self.dbs)))]}

    def openings(self, event: str | None) -> list[Opening]:
        """With this event, on each typical choice of individuals; or with none."""
        if event not in self._openings:
            assert event is not None
            found = self._openings[event] = []
            count = len(self.facts.terms.implied("event", event))
            for places in typical_places(count, self.facts.size):
                if (lit := self.facts.given("event", event, places)) != FALSE:
                    found.append(Opening(lit, tuple(self._play(n, lit) for n in range(len(self.dbs)))))
        return self._openings[event]

    def _play(self, side: int, fact: Lit) -> Play:
        db, (_, event, places) = self.dbs[side], self.facts.fact_of[fact]
        kinds = db.index.vocabulary.signatures["event", event].kinds
        scales = [kind for kind in kinds if kind not in db.index.symbols.bit]
        terms = [
            self.facts.ranked(term, scale, side) for term, scale in zip(self.facts.values[fact], scales, strict=True)
        ]
        return Play(db, event_with(db, event, places, terms))


def event_with(db: SymbolicDatabase, event: str, places: Sequence[int], terms: Sequence[int]) -> Event:
    individuals, values = iter(places), iter(terms)
    kinds = db.index.vocabulary.signatures["event", event].kinds
    return Event(event, tuple(next(individuals if kind in db.index.symbols.bit else values) for kind in kinds))


def _wording(event: str, places: tuple[int, ...]) -> tuple[object, ...]:
    return places[:1], event.casefold(), places
