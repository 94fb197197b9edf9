"""Pairs of rules that some situation puts in conflict, and overrides between rules that never clash."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.warnings import deciding_rules, said
from rulewright.reasoner.smt.driver.goals import Goal
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import affirms, judged, ledgers, point_at, point_of
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.encode_verdict import Point, verdict
from rulewright.reasoner.smt.encoding.formula import FALSE, GaveUp, Lit

Pairs = list[tuple[NormalRule, NormalRule]]


@dataclass(frozen=True)
class Clash:
    """`sides` are what each rule says. If `masked`, something else decides `point`, so its verdict is not conflict."""

    witness: Witness
    point: Point
    sides: tuple[str, str]
    masked: bool = False


@dataclass(frozen=True)
class Contradiction(Task):
    """Its result is a Clash. The two rules may be the same."""

    doing = "Looking for contradictions"

    def run(self, searcher: Searcher) -> Clash | None:
        pairs = rival_heads(searcher.plans, *self.rules)
        heads = [head for pair in pairs for head in pair]
        found = searcher.among(heads, partial(_conflict, pairs), self.shown)
        if found is None or not found.masked:
            return found
        searcher.trail.guards.add(("book", ""))
        goal = Goal(partial(_asked_conflict, pairs), self._asked, (event_of(heads[0]),))
        try:
            return searcher.find(goal) or found
        except GaveUp:
            return found

    def _asked(self, witness: Witness, timelines: Sequence[Timeline]) -> Clash | None:
        found = self.shown(witness, timelines)
        return found if found and not found.masked else None

    def shown(self, witness: Witness, timelines: Sequence[Timeline]) -> Clash | None:
        [timeline], masked = timelines, None
        for ledger in ledgers(timeline):
            ones = [each for each in ledger.with_status("conflict") if each.head.rule.name == self.rules[0]]
            pairs = [
                (one, other) for one in ones for other in ledger.opponents(one) if other.head.rule.name == self.rules[1]
            ]
            for pair in sorted(pairs, key=lambda pair: sum(each.head.copies_general for each in pair)):
                sides = said(timeline.board, pair[0]), said(timeline.board, pair[1])
                for side in sorted(pair, key=lambda each: not affirms(each.head.conclusion)):
                    point = point_at(timeline, side)
                    judgement = point and judged(timeline, point)
                    if (
                        point
                        and judgement
                        and judgement.verdict == "conflict"
                        and {*self.rules} <= {*deciding_rules(judgement)}
                    ):
                        return Clash(witness, point, sides)
                    if point and not masked:
                        masked = Clash(witness, point, sides, masked=True)
        return masked


@dataclass(frozen=True)
class Narrower(Task):
    """Its result is true if, wherever the first rule speaks on a point of their clash, the second does too."""

    doing = "Comparing rules"

    def run(self, searcher: Searcher) -> bool:
        pairs = rival_heads(searcher.plans, *self.rules)
        heads = [head for pair in pairs for head in pair]
        if not heads[0].rule.trigger and (timeline := searcher.guess(heads[:1])):
            applying = [any(each.status != "off" for each in timeline.board.instances_of(head)) for head in heads]
            if applying[0] and not any(applying[1::2]):
                return False
        return not searcher.possible(searcher.anywhere(heads, partial(_alone, pairs)))


@dataclass(frozen=True)
class Striking(Task):
    """Its result is false if no conclusions of the two rules ever clash, after however many events."""

    doing = "Trying overrides"

    def run(self, searcher: Searcher) -> bool:
        pairs = rival_heads(searcher.plans, *self.rules)
        heads = [head for pair in pairs for head in pair]
        winner, loser = pairs[0]
        for ledger in ledgers(timeline) if (timeline := searcher.guess(pairs[0])) else ():
            struck = (each for each in ledger.instances_of(loser) if each.status == "struck")
            if any(striker.head is winner for each in struck for striker in ledger.defeaters(each)):
                return True
        return searcher.exists(searcher.anywhere(heads, partial(strikes, pairs)))


def rival_rules(program: Program, *, ranked: bool) -> Iterator[tuple[str, str]]:
    """Each pair of rules that might clash: those of which the first overrides the second, or else the others."""
    found = set()
    for head in program.heads:
        for rival in map(program.heads.__getitem__, head.attackers):
            unranked = not head.overrides(rival) and not rival.overrides(head) and head.rule.name <= rival.rule.name
            if head.overrides(rival) if ranked else unranked:
                found.add((head.rule.name, rival.rule.name))
    return iter(sorted(found))


def rival_heads(plans: ProgramIndex, rule: str, other: str) -> Pairs:
    return [
        (head, rival)
        for head in plans.heads_of[rule]
        for rival in plans.heads_of[other]
        if rival.index in head.attackers
    ]


def strikes(pairs: Pairs, contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    return circuit.any(
        circuit.both(contest.applies(one), contest.applies(other), contest.clash(one, other, sure, to_strike=True))
        for head, rival in pairs
        for one in contest.typical(head)
        for other, sure in contest.opposed(one, rival).items()
    )


def _conflict(pairs: Pairs, contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    disputes = ((one, contest.disputes(one, rival)) for head, rival in pairs for one in contest.typical(head))
    return circuit.any(circuit.both(contest.left(one), lit) for one, lit in disputes if lit != FALSE)


def _asked_conflict(pairs: Pairs, plays: Sequence[Play]) -> Lit:
    """The same, where the question on one of the sides is also answered conflict."""
    [unfolding], ways = plays, []
    circuit, moment = unfolding.circuit, int(unfolding.event is not None)
    contest = unfolding.step(1)[0][1] if moment else unfolding.board(0).contest
    for head, rival in (*pairs, *(pair[::-1] for pair in pairs)):
        for one in contest.typical(head):
            if point := point_of(head.conclusion):
                asked = verdict(unfolding, moment, point, contest.row(one)).conflict
                ways.append(circuit.both(contest.left(one), contest.disputes(one, rival), asked))
    return circuit.any(ways)


def _alone(pairs: Pairs, contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    return circuit.any(
        circuit.both(
            contest.applies(one),
            *(
                -contest.applies(other)
                for mine, rival in pairs
                if mine is head
                for other in contest.opposed(one, rival)
            ),
        )
        for head in dict(pairs)
        for one in contest.typical(head)
    )
