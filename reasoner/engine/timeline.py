"""Playing a scenario: its facts, then each event and each event that it sets off."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import field, replace
from functools import cached_property, partial
from typing import Any, TypeAlias

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.compiler.scenario import Fact, Scenario, Step
from rulewright.reasoner.engine.constraints import checked_model
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.effects import changed, effects_of, made_by
from rulewright.reasoner.engine.facts import given_of, givens_for
from rulewright.reasoner.engine.instances import Fault, Given, Rolls, RuleInstance, Source
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.premises import supports
from rulewright.reasoner.engine.rejections import EndlessChain, Rejection, Unworkable
from rulewright.reasoner.engine.standing_rolls import with_rolls, without_lapsed_rolls
from rulewright.reasoner.gc_pause import no_collecting

# Events that one step queues, each with the effects that ask for it.
_Raised: TypeAlias = list[tuple[ir.Event, list[RuleInstance]]]
_Order: TypeAlias = Callable[[_Raised], _Raised]
_OTHER_ORDERS = 4


@immutable
class Forbidden:
    """The event was played against a `ban`, which these sources give or dispute."""

    ban: ir.Atom
    by: tuple[Source, ...]


@immutable
class Moment:
    """The table after a step, which the first moment lacks. `stated` counts the scenario's own steps so far.

    `effects` were matched on the model of the moment before. `raised_by` are the effects that queued this step, at
    moment `raised_at`. `dropped` pairs each given fact that went with the fact, or denial, that ended it.
    `skipped` are the effects whose event was left out, for want of a number. `queued` are the events that it set off.
    """

    db: Model
    step: Step | None = None
    stated: int = 0
    effects: DefeatTable = field(default_factory=DefeatTable)
    raised_by: tuple[RuleInstance, ...] = ()
    raised_at: int = 0
    dropped: tuple[tuple[Given, Given], ...] = ()
    skipped: tuple[RuleInstance, ...] = ()
    forbidden: Forbidden | None = None
    queued: tuple[ir.Event, ...] = ()

    @property
    def event(self) -> ir.Event | None:
        return self.step.event if self.step else None

    def table_of(self, instance: RuleInstance) -> DefeatTable:
        return self.effects if instance.rule.trigger else self.db


@immutable
class Timeline:
    program: Program
    scenario: Scenario
    moments: tuple[Moment, ...]
    # The givens of each of the scenario's facts.
    stated: tuple[list[Given], ...] = ()

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Where an analysis keeps what it has worked out from the timeline."""
        return {}

    @property
    def db(self) -> Model:
        """The table as it stands at the end."""
        return self.moments[-1].db

    def joined_by(self, newcomers: Sequence[ir.Atom], facts: Sequence[Fact] = ()) -> "Timeline":
        """The timeline with more individuals at its end, and perhaps more facts about them."""
        if not newcomers:
            return self
        names = tuple(dict.fromkeys((*self.db.names, *(each.terms[0] for each in newcomers))))
        position, now = {name: n for n, name in enumerate(names)}, len(self.moments) - 1
        more = [
            given_of(self.program.symbols, each, position, Place("question"), now)
            for each in (*map(Fact, newcomers), *facts)
        ]
        previous = self.db if names == self.db.names else None
        db = checked_model(self.program, names, [*self.db.givens, *more], previous, self.db.rolls)
        return replace(self, moments=(*self.moments[:-1], replace(self.moments[-1], db=db)))


@no_collecting()
def play(program: Program, scenario: Scenario, stated: Sequence[list[Given]] = (), *, whole: bool = False) -> Timeline:
    """Unless `whole`, only what the events need is evaluated yet. `stated` may be had from the same first facts."""
    game = _Game(program, scenario, stated, whole)
    for number, step in enumerate(scenario.steps, 1):
        (game.run if step.event else game.change)(step, number)
    return Timeline(program, scenario, tuple(game.moments), game.stated)


def in_other_orders(timeline: Timeline, stated: int) -> Iterator[Timeline]:
    """The scenario again, for each other order of one step's queued events that leaves other facts after that step.

    The orders tried are the reverse, and a few in which another event is first.
    """
    own = [moment for moment in timeline.moments if moment.stated == stated]
    most, facts = max(len(moment.queued) for moment in own), {given.fact for given in own[-1].db.givens}
    orders: list[_Order] = [lambda events: events[::-1]] * (most > 1)
    orders += [partial(_rotated, by=turn) for turn in range(1, min(most, _OTHER_ORDERS)) if most > 2]
    before = [moment for moment in timeline.moments if moment.stated < stated]
    for order in orders:
        game = _Game(timeline.program, timeline.scenario, timeline.stated, False, before)
        with suppress(Rejection, InputError):
            game.run(timeline.scenario.steps[stated - 1], stated, order)
            if {given.fact for given in game.db.givens} != facts:
                for number, step in enumerate(timeline.scenario.steps[stated:], stated + 1):
                    (game.run if step.event else game.change)(step, number)
                yield replace(timeline, moments=tuple(game.moments))


def _rotated(events: _Raised, by: int) -> _Raised:
    return events[by:] + events[:by]


def resume(timeline: Timeline, step: Step, stated: int, stop: int) -> Timeline:
    """Play one more of its scenario's steps. A chain of events is left unfinished after moment `stop`."""
    game = _Game(timeline.program, timeline.scenario, timeline.stated, False, moments=timeline.moments)
    game.stop = stop
    (game.run if step.event else game.change)(step, stated)
    return replace(timeline, moments=tuple(game.moments))


class _Game:
    stop = math.inf

    def __init__(
        self,
        program: Program,
        scenario: Scenario,
        stated: Sequence[list[Given]],
        whole: bool,
        moments: Sequence[Moment] = (),
    ) -> None:
        self.program, self.names, self.whole = program, scenario.individuals, whole
        self.position, self.rolls = {name: n for n, name in enumerate(self.names)}, scenario.rolls
        later = [givens_for(program, fact, self.position, place) for fact, place in scenario.facts[len(stated) :]]
        self.stated = (*stated, *later)
        self.moments = list(moments) or [self._start(scenario)]

    def _start(self, scenario: Scenario) -> Moment:
        program, givens = self.program, [given for each in self.stated for given in each]
        # Whatever takes part in a step is on the table, and of its kind, from the start. States come later.
        vocabulary = program.vocabulary
        for step in scenario.steps:
            for said in [step.event] if step.event else [fact.atom for fact in step.facts]:
                for name, kind in program.symbols.implied_kinds(said):
                    later_on = kind in vocabulary.states or (isinstance(said, ir.Atom) and said.sort == "kind")
                    atom = ir.kind_atom(vocabulary.root(kind) if later_on else kind, name)
                    givens += self._givens([Fact(atom)], step.place, 0)
        return Moment(self._model(givens, None))

    @property
    def db(self) -> Model:
        return self.moments[-1].db

    def change(self, step: Step, stated: int) -> None:
        said = [Fact(each.atom.signed(False)) for each in step.facts] if step.retract else step.facts
        facts = self._givens(said, step.place, len(self.moments))
        givens, dropped = changed(self.db, *(([], facts) if step.retract else (facts, [])))
        self.moments.append(Moment(self._model(givens, self.db), step, stated, dropped=tuple(dropped)))
        self._renew_rolls(stated)

    def run(self, first: Step, stated: int, order: _Order = list) -> None:
        queue: deque[tuple[Step, tuple[RuleInstance, ...], int]] = deque([(first, (), 0)])
        start, seen = len(self.moments), dict[object, int]()
        while queue and len(self.moments) <= self.stop:
            step, raised_by, raised_at = queue.popleft()
            assert step.event
            if not raised_by:
                self._admit(step, step.event)
            if first.rolls:
                self._give_rolls(first, step.event, start)
            before, now = self.db, len(self.moments)
            effects = effects_of(before, step.event, now)
            raised, skipped = self._raised(effects)
            givens, dropped = changed(before, *made_by(before, effects, step.place, now))
            forbidden, after = self._forbidden(step.event), self._model(givens, before)
            queued = tuple(event for event, _ in raised)
            self.moments.append(
                Moment(after, step, stated, effects, raised_by, raised_at, tuple(dropped), skipped, forbidden, queued)
            )
            queue += [(Step(event, place=step.place), tuple(causes), now) for event, causes in order(raised)]
            if queue:
                state = frozenset(given.fact for given in givens), tuple(each[0] for each in queue)
                if state in seen or now - start + len(queue) > limits.CHAINED_EVENTS:
                    since = self.moments[seen.get(state, (start + now) // 2) + 1 :]
                    causes = [*(causes for _, causes in raised), *(moment.raised_by for moment in since)]
                    raise Rejection(EndlessChain(first, tuple({each.rule: None for some in causes for each in some})))
                seen[state] = now
        if not queue:
            self._renew_rolls(stated)

    def _give_rolls(self, step: Step, event: ir.Event, start: int) -> None:
        """A roll's key has its moment, which hangs on how any earlier dice fell."""
        now, earlier = len(self.moments), sum(each.event == event for each in self.moments[start:])
        own = (each for each in step.rolls if (each.event, each.earlier) == (event, earlier))
        given: Rolls = {(site, who, now, many, target): made for _, _, (site, who, _, many, target), made in own}
        if given:
            db = with_rolls(self.db, {**self.db.rolls, **given})
            self.moments[-1] = replace(self.moments[-1], db=db.require_all() if self.whole else db)

    def _renew_rolls(self, stated: int) -> None:
        """At the end of a step, so that an attack which is made again is rolled again."""
        db = without_lapsed_rolls(self.db)
        if given := self._rolls_after(stated):
            db = with_rolls(db, {**db.rolls, **given})
        if db is not self.db:
            self.moments[-1] = replace(self.moments[-1], db=db.require_all() if self.whole else db)

    def _rolls_after(self, stated: int) -> Rolls:
        return {key: made for after, key, made in self.rolls if after == stated}

    def _givens(self, facts: Iterable[Fact], place: Place, moment: int) -> list[Given]:
        return [given for fact in facts for given in givens_for(self.program, fact, self.position, place, moment)]

    def _model(self, givens: list[Given], previous: Model | None) -> Model:
        if previous and givens == previous.givens:
            return previous
        db = checked_model(
            self.program, self.names, givens, previous, None if previous else self._rolls_after(0) or None
        )
        return db.require_all() if self.whole else db

    def _admit(self, step: Step, event: ir.Event) -> None:
        """Whatever stands in an event is of the kind that its declaration names, even if that is a state."""
        kinds = (ir.kind_atom(kind, name) for name, kind in self.program.symbols.implied_kinds(event))
        given = self.db.entries
        lacking = [
            Fact(each)
            for each in kinds
            if not given.denying("kind", 0, self.db.symbols.bit[each.symbol]) >> self.position[each.terms[0]] & 1
            and not supports(self.db, each)
        ]
        if lacking:
            givens = [*self.db.givens, *self._givens(lacking, step.place, len(self.moments) - 1)]
            self.moments[-1] = replace(self.moments[-1], db=self._model(givens, self.db))

    def _raised(self, effects: DefeatTable) -> tuple[_Raised, tuple[RuleInstance, ...]]:
        raised: dict[ir.Event, list[RuleInstance]] = {}
        skipped = []
        for instance in effects.with_status("held"):
            if isinstance(effect := instance.rule.conclusion, ir.Event):
                kinds = self.program.vocabulary.signatures["event", effect.symbol].kinds
                found = [self._argument(*each, instance) for each in zip(effect.arguments, kinds, strict=True)]
                if len(arguments := tuple(each for each in found if each is not None)) < len(found):
                    skipped.append(instance)
                else:
                    raised.setdefault(ir.Event(effect.symbol, arguments), []).append(instance)
        return sorted(raised.items(), key=lambda each: self._alphabetical(each[0])), tuple(skipped)

    def _argument(self, argument: str | ir.Expression, kind: str, instance: RuleInstance) -> str | ir.Constant | None:
        if isinstance(argument, str):
            return self.names[instance.binding[argument]]
        try:
            number = self.db.value(argument, instance.binding)
        except Fault as fault:
            raise Rejection(Unworkable(instance.rule, self.db.individuals(instance.binding), fault.failure)) from None
        return None if number is None else ir.Constant(number, kind if kind in self.program.vocabulary.scales else None)

    def _alphabetical(self, event: ir.Event) -> str:
        """Events that are queued together happen in the order of their words."""
        scales, words = self.program.vocabulary.scales, []
        for each in event.arguments:
            if isinstance(each, ir.Constant):
                each = scales[each.scale][-1 - int(each.value)] if each.scale else str(each.value)
            words.append(str(each))
        return " ".join(words.pop(0) if word == "_" else word for word in event.symbol.split(" ")).casefold()

    def _forbidden(self, event: ir.Event) -> Forbidden | None:
        action = self.program.vocabulary.signatures["event", event.symbol].does
        if action is None:
            return None
        terms = tuple(each for each in event.arguments if isinstance(each, str))[: action.split().count("_")]
        ban = ir.Atom(f"may:{action}", terms, False)
        literal = self.db.literal_of(ban)
        bans = tuple(
            each for each in self.db.earliest_on(literal).friends(literal) if each.status in ("held", "conflict")
        )
        return Forbidden(ban, bans) if bans else None
