"""The smallest sets of unstated facts that would change an answer. Each is confirmed by evaluating it.

The walk proposes what any such set must hold. A proposal that changes nothing by itself is added to the situation,
and the walk is made again from there, until the sets are as large as is allowed.
"""

from collections import deque
from dataclasses import replace

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.values import immutable
from rulewright.reasoner.abduction.abducibles import Abducibles, Facts, Offer, in_order, named_by
from rulewright.reasoner.abduction.candidates import CandidateWalk
from rulewright.reasoner.abduction.support_sets import Allowance, Exhausted
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.compiler.literals import KIND, GroundLiteral
from rulewright.reasoner.compiler.scenario import Fact, Query
from rulewright.reasoner.compiler.traversal import free_variables
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.judge import Judgement, judge
from rulewright.reasoner.engine.timeline import Timeline, play
from rulewright.reasoner.provenance.anomalies import violated_negative_facts

# The work allowed for sets of one fact, two and three.
_WORK = (270_000, 110_000, 10_000)


@immutable
class Unstated:
    """The smallest sets that would change the `verdict`, and the most general of all that are worth checking.

    `found` says whether any set changes the verdict or the value. If not `complete`, the search stopped before it had
    tried every set of one or two facts.
    """

    verdict: tuple[Offer, ...] = ()
    to_check: tuple[Offer, ...] = ()
    found: bool = False
    complete: bool = False


def unstated_facts(timeline: Timeline, query: Query, judgement: Judgement) -> Unstated:
    """The query's newcomers must have joined the timeline."""
    search = _Search(timeline, query, judgement)
    offers, complete = search.offers, search.run(1) and search.run(2)
    if complete and not search.found and offers.largest > 2:
        search.run(3)
    smallest = offers.widest([facts for facts in search.found if not offers.covered(facts, search.found)])
    told = [facts for facts in smallest if any(fact.value is None for fact in facts)]
    sayable = [facts for facts in told if search.newcomers.isdisjoint(named_by(facts))]
    others = [facts for facts in told if facts not in sayable] + offers.widest(search.revalued)
    itself = {Fact(each.signed(True)) for each in query.atoms or ()}
    to_check = offers.most_general([facts for facts in (*sayable, *others) if facts != itself])
    verdict = sorted(sayable, key=offers.order)
    return Unstated(
        tuple(map(offers.offer, verdict)), tuple(map(offers.offer, to_check)), bool(sayable or others), complete
    )


class _Search:
    def __init__(self, timeline: Timeline, query: Query, judgement: Judgement) -> None:
        self.timeline, self.query, self.judgement = timeline, query, judgement
        self.offers = Abducibles(timeline, free_variables(query.asked))
        self.newcomers = {each.terms[0] for each in query.newcomers} - set(timeline.scenario.individuals)
        self.found: list[Facts] = []
        self.revalued: list[Facts] = []
        self._rules = _slice(timeline, query)
        self._alarms = self._alarms_of(timeline)
        self._tried: dict[Facts, Timeline | None] = {}

    def run(self, most: int) -> bool:
        """Try sets of up to `most` facts, smaller ones first. False if the work ran out."""
        try:
            self._widen(most, Allowance(_WORK[most - 1]))
        except Exhausted:
            return False
        return True

    def _widen(self, most: int, allowance: Allowance) -> None:
        waiting: deque[tuple[Facts, Timeline]] = deque([(frozenset(), self.timeline)])
        seen: set[Facts] = set()
        while waiting:
            base, timeline = waiting.popleft()
            enough = {fact for facts in self.found if len(facts) == 1 for fact in facts}
            walk = CandidateWalk(timeline, allowance, self.offers, most - self.offers.weight(base), enough)
            ways = walk.ways_to_change(self.query)
            proposed = {self.offers.tidied(base.union(walk.facts(way))) for way in ways}
            for facts in sorted(proposed - seen, key=self.offers.order):
                seen.add(facts)
                if self.offers.size(facts) > most or self.offers.covered(facts, self.found):
                    continue
                if facts not in self._tried:
                    allowance.spend((20 + len(self._rules) // 2 + len(timeline.db.givens)) * len(timeline.moments))
                    self._tried[facts] = self._try(facts)
                changed = self._tried[facts]
                if changed and self.offers.weight(facts) < most:
                    waiting.append((facts, changed))
            self.offers.largest = max(self.offers.largest, walk.largest + self.offers.weight(base))

    def _try(self, facts: Facts) -> Timeline | None:
        """Record what the facts do. The timeline comes back if they are sound, but leave the verdict as it was."""
        scenario, ordered = self.timeline.scenario, sorted(facts, key=in_order)
        late = [fact for fact in ordered if not self.newcomers.isdisjoint(fact.atom.terms)]
        strangers = self.offers.strangers(facts)
        early = [
            *(fact for fact in ordered if fact not in late),
            *(Fact(ir.kind_atom(root, name)) for name, root in strangers.items()),
        ]
        scenario = replace(
            scenario,
            individuals=(*scenario.individuals, *strangers),
            facts=(*scenario.facts, *((fact, NOWHERE) for fact in early)),
        )
        try:
            timeline = play(self.timeline.program, scenario, self.timeline.stated).joined_by(self.query.newcomers, late)
            judgement = judge(timeline, self.query)
            if self._alarms_of(timeline) > self._alarms or not self.offers.can_be_said(facts, timeline):
                return None
        except InputError:
            return None
        if (judgement.verdict, judgement.value) != (self.judgement.verdict, self.judgement.value):
            self.offers.outcomes[facts] = timeline.moments[0].db
        if judgement.verdict != self.judgement.verdict:
            self.found.append(facts)
            return None
        if judgement.value != self.judgement.value and not self.offers.covered(facts, self.revalued):
            self.revalued += [] if all(fact.value is not None for fact in facts) else [facts]
            return None
        return timeline

    def _alarms_of(self, timeline: Timeline) -> int:
        """How many warnings a timeline raises, as far as the slice goes."""
        db = timeline.db
        db.require_objectors(self._rules)
        losers = (each.rule for each in db.evaluated_with_status("lost"))
        lost = sum(rule.index in self._rules and not rule.starting for rule in losers)
        bans = (moment.forbidden.by for moment in timeline.moments if moment.forbidden)
        of_steps = sum(
            any(not isinstance(each, RuleInstance) or each.rule.index in self._rules for each in by) for by in bans
        )
        of_steps += sum(len(moment.skipped) for moment in timeline.moments)
        return lost + len([*db.breaches, *violated_negative_facts(timeline)]) + of_steps


def _slice(timeline: Timeline, query: Query) -> set[int]:
    """The standing rules that the query, the events and the constraints can depend on."""
    program, slicer = timeline.program, timeline.db.slicer
    events = [step.event for step in timeline.scenario.steps if step.event]
    rules = [rule for event in {each.symbol for each in events} for rule in slicer.set_off_by(event)]
    for pattern in (pattern for atom in query.atoms or () for pattern in program.symbols.of(atom)):
        literal = GroundLiteral((pattern.predicate, pattern.places), pattern.yes, pattern.no)
        speaking = [each for side in (True, False) for each in slicer.speaking_on(literal, agreeing=side)]
        rules += [
            rule for rule, _ in (speaking if pattern.predicate == KIND else slicer.speakers.get(pattern.predicate, ()))
        ]
    nodes = [query.asked, ir.Body(query.some, ()), *(body for _, body in program.constraints)]
    read = [predicate for node in nodes for predicate, _ in predicates(node)]
    read += [f"kind:{kind}" for each in events for _, kind in program.symbols.implied_kinds(each)]
    return {n for n in slicer.upstream(rules, read, losers=False) if program.rules[n].trigger is None}
