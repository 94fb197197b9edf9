"""The smallest sets of unstated facts that would change an answer. Each is confirmed by evaluating it.

The walk proposes what any such set must hold. A proposal that changes nothing by itself is added to the situation,
and the walk is made again from there, until the sets are as large as is allowed.
"""

from collections import deque
from dataclasses import dataclass, replace

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Fact, Question
from rulewright.ontology.model.traversal import free_things
from rulewright.reasoner.abduction.abducibles import Abducibles, Facts
from rulewright.reasoner.abduction.candidates import CandidateWalk
from rulewright.reasoner.abduction.support_sets import Exhausted
from rulewright.reasoner.compiler.dependencies import topics
from rulewright.reasoner.compiler.literals import KIND
from rulewright.reasoner.compiler.schedule import Stage
from rulewright.reasoner.engine.facts import claims_of
from rulewright.reasoner.engine.judge import Judgement, judge
from rulewright.reasoner.engine.timeline import Timeline, play
from rulewright.reasoner.provenance.premises import points_of
from rulewright.reasoner.provenance.warnings import violated_negative_facts

# The work allowed for sets of one fact, two and three. A unit is a few microseconds.
_WORK = (250_000, 100_000, 10_000)


@dataclass(frozen=True)
class Unstated:
    """Sets that would change the `verdict`, and `others` that would change only the value, or are about a newcomer.

    If not `complete`, the search stopped before it had tried every set of one or two facts.
    """

    verdict: tuple[Facts, ...]
    others: tuple[Facts, ...]
    offers: Abducibles
    complete: bool


def unstated_facts(timeline: Timeline, question: Question, judgement: Judgement, wanted: bool = True) -> Unstated:
    """The question's newcomers must have joined the timeline."""
    if not wanted:
        return Unstated((), (), Abducibles(timeline, ()), complete=False)
    search = _Search(timeline, question, judgement)
    complete = search.run(1) and search.run(2)
    if complete and not search.found and search.offers.largest > 2:
        search.run(3)
    search.found = [facts for facts in search.found if not search.offers.covered(facts, search.found)]
    told = [facts for facts in search.found if any(not isinstance(fact, s.Compare) for fact in facts)]
    sayable = [facts for facts in told if search.newcomers.isdisjoint(free_things(tuple(facts)))]
    others = [facts for facts in told if facts not in sayable] + search.revalued
    return Unstated(tuple(sayable), tuple(others), search.offers, complete)


class _Search:
    def __init__(self, timeline: Timeline, question: Question, judgement: Judgement) -> None:
        self.timeline, self.question, self.judgement = timeline, question, judgement
        self.offers = Abducibles(timeline, free_things(question.asked))
        self.newcomers = {each.thing for each in question.newcomers} - set(timeline.situation.individuals)
        self.found: list[Facts] = []
        self.revalued: list[Facts] = []
        self._stages = _slice(timeline, question)
        self._alarms = _alarms(timeline, self._stages)
        self._tried: dict[Facts, Timeline | None] = {}

    def run(self, most: int) -> bool:
        """Try sets of up to `most` facts, smaller ones first. False if the work ran out."""
        waiting: deque[tuple[Facts, Timeline]] = deque([(frozenset(), self.timeline)])
        seen: set[Facts] = set()
        work, heads = _WORK[most - 1], sum(len(stage.applies) for stage in self._stages)
        while waiting:
            base, timeline = waiting.popleft()
            enough = {fact for facts in self.found if len(facts) == 1 for fact in facts}
            walk = CandidateWalk(timeline, work, self.offers, most - self.offers.weight(base), enough)
            try:
                ways = walk.ways_to_change(self.question)
            except Exhausted:
                return False
            work = walk.work
            proposed = {self.offers.tidied(base.union(walk.facts(way))) for way in ways}
            for facts in sorted(proposed - seen, key=self.offers.order):
                seen.add(facts)
                if self.offers.size(facts) > most or self.offers.covered(facts, self.found):
                    continue
                if facts not in self._tried:
                    work -= (20 + heads // 2 + len(timeline.board.givens)) * len(timeline.moments)
                    if work < 0:
                        return False
                    self._tried[facts] = self._try(facts)
                changed = self._tried[facts]
                if changed and self.offers.weight(facts) < most:
                    waiting.append((facts, changed))
            self.offers.largest = max(self.offers.largest, walk.largest + self.offers.weight(base))
        return True

    def _try(self, facts: Facts) -> Timeline | None:
        """Record what the facts do. The timeline comes back if they are sound, but leave the verdict as it was."""
        situation = self.timeline.situation
        ordered = sorted(facts, key=repr)
        late = [fact for fact in ordered if not self.newcomers.isdisjoint(free_things(fact))]
        early = [fact for fact in ordered if fact not in late]
        strangers = self.offers.strangers(facts)
        early += [s.Is(name, root) for name, root in strangers.items()]
        situation = replace(
            situation, individuals=(*situation.individuals, *strangers), facts=(*situation.facts, *map(Fact, early))
        )
        try:
            timeline = play(self.timeline.program, situation, self._stages, self.timeline.stated).joined_by(
                self.question.newcomers, self._stages, late
            )
            judgement = judge(timeline, self.question)
        except InputError:
            return None
        if _alarms(timeline, self._stages) > self._alarms or not self.offers.can_be_said(facts, timeline):
            return None
        if (judgement.verdict, judgement.value) != (self.judgement.verdict, self.judgement.value):
            self.offers.outcomes[facts] = timeline.moments[0].board
        if judgement.verdict != self.judgement.verdict:
            self.found.append(facts)
            return None
        if judgement.value != self.judgement.value and not self.offers.covered(facts, self.revalued):
            self.revalued += [] if all(isinstance(fact, s.Compare) for fact in facts) else [facts]
            return None
        return timeline


def _slice(timeline: Timeline, question: Question) -> tuple[Stage, ...]:
    """The stages that the question, the events and the impossibles can depend on."""
    program, board, asked = timeline.program, timeline.board, question.asked
    events = [step.what for step in timeline.situation.steps if isinstance(step.what, s.Happens)]
    heads = [head for event in {each.event for each in events} for head in program.set_off_by(event)]
    admitted = tuple(kind for each in events for kind in kinds_implied(program.vocabulary, each))
    if isinstance(asked, s.Is | s.Related | s.Acts | s.Gets):
        points = points_of(program, board, asked) if isinstance(asked, s.Gets) else [asked]
        position = dict.fromkeys(free_things(asked), 0) | board.position
        predicates = {claim[0][0] for point in points for claim in claims_of(board.shapes, point, position)} - {KIND}
        heads += [head for predicate in predicates for head, _ in program.claimants.get(predicate, ())]
        kinds = [claim for point in points for claim in claims_of(board.shapes, point, position) if claim[0][0] == KIND]
        heads += [
            head for claim in kinds for side in (True, False) for head, _ in program.speaking_on(claim, agreeing=side)
        ]
    read = topics((asked, admitted, s.Body(question.some, ()), program.impossibles), program.vocabulary)
    return program.schedule.only(program.schedule.upstream(heads, (topic for topic, _ in read)))


def _alarms(timeline: Timeline, stages: tuple[Stage, ...]) -> int:
    """How many warnings a timeline raises, as far as the stages go."""
    board = timeline.board
    lost = sum(any(each.head in stage.settles for stage in stages) for each in board.with_status("lost"))
    return (
        lost
        + len([*board.breaches, *violated_negative_facts(timeline)])
        + sum(len(moment.warnings) for moment in timeline.moments)
    )
