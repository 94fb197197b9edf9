"""A smallest situation that shows a rule at work, or one rule getting the better of another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.engine.defeat import DefeatTable, RuleInstance
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.warnings import deciding_rules
from rulewright.reasoner.smt.analyses.contradictions import rival_heads
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import judged, ledgers, point_at
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_verdict import Point
from rulewright.reasoner.smt.encoding.formula import Lit


@dataclass(frozen=True)
class Lesson:
    witness: Witness
    point: Point


def standing(searcher: Searcher, rule: str) -> Lesson | None:
    """A rule that only switches another off is shown doing that."""
    heads = searcher.plans.heads_of[rule]
    for head in [each for each in heads if each.shapes and not each.copies_general]:
        if found := searcher.among([head], partial(_holds, head), partial(_decides, rule)):
            return found
    targets = [each.conclusion.rule for each in heads if isinstance(each.conclusion, s.SwitchOff)]
    return next(
        filter(None, (beating(searcher, rule, each) for each in targets if each in searcher.plans.heads_of)), None
    )


def beating(searcher: Searcher, winner: str, loser: str) -> Lesson | None:
    """The winner strikes out a conclusion of the loser's, or switches it off."""
    plans = searcher.plans
    pairs = [(head, rival) for head, rival in rival_heads(plans, winner, loser) if head.overrides(rival)]
    if pairs and (
        found := searcher.among(
            [each for pair in pairs for each in pair], partial(_strikes, pairs), partial(_beaten, winner, loser)
        )
    ):
        return found
    for head in plans.heads_of[loser]:
        for index, shared in head.switchers if head.shapes else ():
            switcher = plans.program.heads[index]
            if switcher.rule.name == winner:
                return searcher.among(
                    [head, switcher], partial(_switches, switcher, head, shared), partial(_beaten, winner, loser)
                )
    return None


def _holds(head: NormalRule, contest: DefeatEncoding) -> Lit:
    """With a value, if it has a sum to work out."""
    circuit, worked = (
        contest.circuit,
        isinstance(head.conclusion, s.Compare | s.Adjust) or getattr(head.conclusion, "worth", None),
    )
    ways = []
    for each in contest.typical(head):
        known = [contest.value(each).known] if worked else []
        if isinstance(head.conclusion, s.Adjust):
            known.append(contest.board.number(head.conclusion.number.number, contest.places(each)).known)
        ways.append(circuit.both(contest.held(each), *known))
    return circuit.any(ways)


def _strikes(pairs: Sequence[tuple[NormalRule, NormalRule]], contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    return circuit.any(
        circuit.both(contest.held(one), contest.applies(other), contest.clash(one, other, sure))
        for head, rival in pairs
        for one in contest.typical(head)
        for other, sure in contest.opposed(one, rival).items()
    )


def _switches(switcher: NormalRule, head: NormalRule, shared: tuple[str, ...], contest: DefeatEncoding) -> Lit:
    circuit, (start, met) = contest.circuit, contest.start(head)
    ways = []
    for each in contest.typical(switcher):
        row = {name: contest.row(each)[name] for name in shared}
        if all(start.get(name, x) == x for name, x in row.items()):
            ways.append(circuit.both(met, contest.applies(each), contest.board.meets(head.scope, start | row)))
    return circuit.any(ways)


def _decides(rule: str, witness: Witness, timelines: Sequence[Timeline]) -> Lesson | None:
    [timeline] = timelines
    instances = [
        each for ledger in ledgers(timeline) for each in ledger.with_status("held") if each.head.rule.name == rule
    ]
    points = [point for each in instances if not each.head.copies_general and (point := point_at(timeline, each))]
    decided = [
        point for point in points if (judgement := judged(timeline, point)) and rule in deciding_rules(judgement)
    ]
    return Lesson(witness, (decided or points)[0]) if points else None


def _beaten(winner: str, loser: str, witness: Witness, timelines: Sequence[Timeline]) -> Lesson | None:
    def beaten(ledger: DefeatTable, instance: RuleInstance) -> bool:
        by = ledger.switchers(instance.head, instance.row) if instance.status == "off" else ledger.defeaters(instance)
        return any(each.head.rule.name == winner for each in by)

    [timeline] = timelines
    for ledger in ledgers(timeline):
        for instance in (*ledger.with_status("struck"), *ledger.with_status("off")):
            if (
                instance.head.rule.name == loser
                and beaten(ledger, instance)
                and (point := point_at(timeline, instance))
            ):
                return Lesson(witness, point)
    return None
