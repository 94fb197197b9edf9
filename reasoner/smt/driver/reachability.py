"""Bounded model checking: whether something can hold of some rules' contest, after no event, then one, then more."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.smt.driver.goals import Goal, Shown, T, at_moment, replayed
from rulewright.reasoner.smt.driver.program_index import event_of
from rulewright.reasoner.smt.driver.refinement_loop import LONG_CHAIN, Searcher
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_timeline import STEPS, Earlier, Play
from rulewright.reasoner.smt.encoding.formula import OUT_OF_TIME, GaveUp, Lit
from rulewright.reasoner.smt.encoding.guards import GuardSort

Formula = Callable[[DefeatEncoding], Lit]
# What keeps a situation from being a witness, though a player could still state it and get an answer.
LENIENCE: tuple[GuardSort, ...] = ("lost", "fault", "action", "itself")
_OVERRULED: tuple[GuardSort, ...] = ("lost",)


def anywhere(searcher: Searcher, rules: Sequence[NormalRule], formula: Formula) -> Goal[bool]:
    """That `formula` holds of these rules' contest, on a table that any number of events may have led to."""
    event, index = event_of(rules[0]), searcher.index
    searcher.trail.events |= bool(index.vocabulary.of_sort("event"))
    wanted = partial(at_moment, formula, event is not None, int(event is not None))
    goal = Goal(wanted, replayed, (event,), smallest=False, rules=rules, about=[rules])
    if searcher.relevance[0].bearing_on(rules):
        return replace(goal, loose=index.made_by_events, midgame=True, excused=_OVERRULED)
    return goal


class Reach:
    """The search for a situation in which `formula` holds of the contest of `rules`, which are of one event or none."""

    def __init__(self, searcher: Searcher, rules: Sequence[NormalRule], formula: Formula) -> None:
        self._searcher, self._rules, self._formula = searcher, rules, formula
        self._event, self._slicer = event_of(rules[0]), searcher.index.slicer

    def witness(self, shown: Shown[T], *, smallest: bool = True) -> T | None:
        """One with the fewest events."""
        direct = self._direct(shown, smallest)
        if (found := self._searcher.find(direct)) is not None or not self._hopeful:
            return found
        for goal in self._after_events(direct):
            if (found := self._searcher.find(goal)) is not None:
                return found
        self._rule_out_long_chains()
        return None

    def leniently(self, shown: Shown[T]) -> T | None:
        """The same among the situations that are no witnesses, for a reason in LENIENCE."""
        searcher, direct = self._searcher, replace(self._direct(shown, True), midgame=True, excused=LENIENCE)
        try:
            found = searcher.find(direct)
            if found is None and self._bearing:
                relaxed = replace(anywhere(searcher, self._rules, self._formula), excused=LENIENCE)
                goals = self._after_events(replace(direct, midgame=False)) if searcher.possible(relaxed) else ()
                found = next(filter(None, map(searcher.find, goals)), None)
        except GaveUp as error:
            if str(error) == OUT_OF_TIME:
                raise
            return None
        return found

    def may_take_more_events(self) -> bool:
        """Once no witness is found: False if no number of events would give one.

        For standing rules that is so, by induction, if no event leads to it from a table on which it does not hold.
        """
        if not self._hopeful:
            return False
        if self._event:
            return True

        def arises(plays: Sequence[Play]) -> Lit:
            [play], db = plays, plays[0].db(0)
            # As at a later moment, so that the formula speaks of every choice of individuals.
            before = SymbolicDatabase(db.index, db.circuit, len(db.individuals), db.givens, 1)
            return db.circuit.both(-self._formula(before.contest), self._formula(play.db(1).contest))

        relaxed = anywhere(self._searcher, self._rules, self._formula)
        events = tuple(dict.fromkeys(link for root in self._bearing for link in self._slicer.chain(root)))
        return self._searcher.possible(replace(relaxed, formula=arises, events=events))

    @cached_property
    def _bearing(self) -> tuple[str, ...]:
        """The events that can be stated, and can matter."""
        searcher = self._searcher
        searcher.trail.events |= bool(searcher.index.vocabulary.of_sort("event"))
        return tuple(
            each for each in searcher.relevance[0].bearing_on(self._rules) if searcher.terms().has("event", each)
        )

    @cached_property
    def _hopeful(self) -> bool:
        return bool(self._bearing) and self._searcher.possible(anywhere(self._searcher, self._rules, self._formula))

    def _direct(self, shown: Shown[T], smallest: bool) -> Goal[T]:
        formula = partial(at_moment, self._formula, bool(self._event), int(bool(self._event)))
        rules = self._rules
        return Goal(formula, shown, (self._event,), smallest, rules=() if smallest else rules, about=[rules])

    def _after_events(self, direct: Goal[T]) -> Iterator[Goal[T]]:
        for count in range(self._searcher.events):
            earlier: Earlier = (self._bearing,) * count
            for moment in range(1 + bool(self._event and not count), STEPS + 1):
                if roots := self._roots(moment):
                    formula = partial(at_moment, self._formula, bool(self._event), moment)
                    yield replace(direct, formula=formula, events=roots, earlier=earlier)

    def _roots(self, moment: int) -> tuple[str, ...]:
        """The stated events whose chains may come to the contest at that step."""
        slicer, event, terms = self._slicer, self._event, self._searcher.terms()
        if event is None:
            return tuple(root for root in self._bearing if moment == 1 or root in slicer.raisers)
        roots = [event] if moment == 1 else [root for root in sorted(slicer.raisers) if event in slicer.chain(root)]
        return tuple(root for root in roots if terms.has("event", root))

    def _rule_out_long_chains(self) -> None:
        """Of the events that give a derived term which the rules need."""
        index = self._searcher.index
        needed = index.event_terms(self._rules)
        roots = tuple(root for root in self._roots(STEPS) if index.derived_by[root] & needed)
        going_on = Goal(lambda plays: plays[0].goes_on(STEPS), replayed, roots, smallest=False)
        if roots and self._searcher.possible(going_on):
            raise GaveUp(LONG_CHAIN)
