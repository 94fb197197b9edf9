"""Pairs of rules that some situation puts in conflict, and overrides between rules that never clash."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.compiler.scenario import Value
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.driver.goals import Goal
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of
from rulewright.reasoner.smt.driver.reachability import LENIENCE, Reach, anywhere
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import defeat_tables, judged, point_at, point_of
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.encode_verdict import verdict
from rulewright.reasoner.smt.encoding.formula import FALSE, GaveUp, Lit
from rulewright.reasoner.smt.encoding.guards import Guard, replay

Pairs = list[tuple[NormalRule, NormalRule]]


@dataclass(frozen=True)
class Side:
    """What the `nth` normal rule of one name says: its variables' individuals, and its value."""

    nth: int
    names: tuple[tuple[str, str], ...]
    value: Value


@dataclass(frozen=True)
class Clash:
    """`sides` are what each rule says. If `masked`, something else decides `point`, so its verdict is not conflict."""

    witness: Witness
    point: ir.Atom
    sides: tuple[Side, Side]
    masked: bool = False


@dataclass(frozen=True)
class Uncovered:
    """Two rules clash in no witness, but that is not the whole story.

    They do `clash` in a situation that is no witness for these `reasons`; or else they may, after more events.
    """

    clash: Clash | None = None
    reasons: tuple[Guard, ...] = ()


@dataclass(frozen=True)
class Contradiction(Task):
    """Its result is a Clash, or Uncovered. The two rules may be the same."""

    doing = "Looking for contradictions"

    def run(self, searcher: Searcher) -> Clash | Uncovered | None:
        pairs = attacking_pairs(searcher.index, *self.rules)
        rules = [rule for pair in pairs for rule in pair]
        reach = Reach(searcher, rules, partial(_conflict, pairs))
        found = reach.witness(self.shown)
        if found is None:
            return self._uncovered(searcher, reach)
        if not found.masked:
            return found
        searcher.trail.guards.add(("book", ""))
        goal = Goal(partial(_asked_conflict, pairs), self._asked, (event_of(rules[0]),), about=[rules])
        try:
            return searcher.find(goal) or found
        except GaveUp:
            return found

    def _uncovered(self, searcher: Searcher, reach: Reach) -> Uncovered | None:
        if any(sort in LENIENCE for sort, _ in searcher.trail.guards) and (found := reach.leniently(self.shown)):
            return Uncovered(found, tuple(chain(*replay(searcher.index, found.witness)[1])))
        return Uncovered() if reach.may_take_more_events() else None

    def _asked(self, witness: Witness, timelines: Sequence[Timeline]) -> Clash | None:
        found = self.shown(witness, timelines)
        return found if found and not found.masked else None

    def shown(self, witness: Witness, timelines: Sequence[Timeline]) -> Clash | None:
        [timeline], masked = timelines, None
        for table in defeat_tables(timeline):
            ones = [each for each in table.with_status("conflict") if each.rule.name == self.rules[0]]
            pairs = [(one, other) for one in ones for other in table.opponents(one) if other.rule.name == self.rules[1]]
            for pair in sorted(pairs, key=lambda pair: sum(each.rule.copies_general for each in pair)):
                sides = _side(timeline, pair[0]), _side(timeline, pair[1])
                for side in sorted(pair, key=lambda each: not each.rule.affirms):
                    point = point_at(timeline, side)
                    judgement = point and judged(timeline, point)
                    if point and judgement and judgement.verdict == "conflict" and {*self.rules} <= {*judgement.rules}:
                        return Clash(witness, point, sides)
                    if point and not masked:
                        masked = Clash(witness, point, sides, masked=True)
        return masked


@dataclass(frozen=True)
class Narrower(Task):
    """Its result is true if, wherever the first rule speaks on a point of their clash, the second does too."""

    doing = "Comparing rules"

    def run(self, searcher: Searcher) -> bool:
        pairs = attacking_pairs(searcher.index, *self.rules)
        rules = [rule for pair in pairs for rule in pair]
        if not rules[0].trigger and (timeline := searcher.guess(rules[:1])):
            applying = [any(each.status != "off" for each in timeline.db.instances_of(rule)) for rule in rules]
            if applying[0] and not any(applying[1::2]):
                return False
        return not searcher.possible(anywhere(searcher, rules, partial(_alone, pairs)))


@dataclass(frozen=True)
class Striking(Task):
    """Its result is false if no conclusions of the two rules ever clash, after however many events."""

    doing = "Trying overrides"

    def run(self, searcher: Searcher) -> bool:
        pairs = attacking_pairs(searcher.index, *self.rules)
        rules = [rule for pair in pairs for rule in pair]
        winner, loser = pairs[0]
        if searcher.seen_to_strike(winner, loser):
            return True
        for table in defeat_tables(timeline) if (timeline := searcher.guess(pairs[0])) else ():
            struck = (each for each in table.instances_of(loser) if each.status == "struck")
            if any(striker.rule is winner for each in struck for striker in table.defeaters(each)):
                return True
        return searcher.exists(anywhere(searcher, rules, partial(strikes, pairs)))


def attacking_rules(program: Program, *, ranked: bool) -> Iterator[tuple[str, str]]:
    """Each pair of rules that might clash: those of which the first overrides the second, or else the others."""
    found = set()
    for rule in program.rules:
        for attacker in map(program.rules.__getitem__, rule.attackers):
            unranked = not rule.overrides(attacker) and not attacker.overrides(rule) and rule.name <= attacker.name
            if rule.overrides(attacker) if ranked else unranked:
                found.add((rule.name, attacker.name))
    return iter(sorted(found))


def attacking_pairs(index: ProgramIndex, rule_name: str, other: str) -> Pairs:
    return [
        (rule, attacker)
        for rule in index.rules_of[rule_name]
        for attacker in index.rules_of[other]
        if attacker.index in rule.attackers
    ]


def strikes(pairs: Pairs, contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    return circuit.any(
        circuit.both(contest.applies(one), contest.applies(other), contest.clash(one, other, sure, to_strike=True))
        for rule, attacker in pairs
        for one in contest.typical(rule)
        for other, sure in contest.opposed(one, attacker).items()
    )


def _side(timeline: Timeline, instance: RuleInstance) -> Side:
    rules, nth = timeline.program.rules, 0
    while nth < instance.rule.index and rules[instance.rule.index - nth - 1].name == instance.rule.name:
        nth += 1
    return Side(nth, tuple(timeline.db.named(instance.binding).items()), instance.value)


def _conflict(pairs: Pairs, contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    disputes = ((one, contest.disputes(one, attacker)) for rule, attacker in pairs for one in contest.typical(rule))
    return circuit.any(circuit.both(contest.left(one), lit) for one, lit in disputes if lit != FALSE)


def _asked_conflict(pairs: Pairs, plays: Sequence[Play]) -> Lit:
    """The same, where the question on one of the sides is also answered conflict."""
    [unfolding], ways = plays, []
    circuit, moment = unfolding.circuit, int(bool(unfolding.choices))
    contest = unfolding.step(1)[0][1] if moment else unfolding.db(0).contest
    for rule, attacker in (*pairs, *(pair[::-1] for pair in pairs)):
        for one in contest.typical(rule):
            if point := point_of(rule):
                asked = verdict(unfolding, moment, point, contest.binding(one)).conflict
                ways.append(circuit.both(contest.left(one), contest.disputes(one, attacker), asked))
    return circuit.any(ways)


def _alone(pairs: Pairs, contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    return circuit.any(
        circuit.both(
            contest.applies(one),
            *(
                -contest.applies(other)
                for mine, attacker in pairs
                if mine is rule
                for other in contest.opposed(one, attacker)
            ),
        )
        for rule in dict(pairs)
        for one in contest.typical(rule)
    )
