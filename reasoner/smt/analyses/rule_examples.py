"""A smallest situation that shows a rule at work, or one rule getting the better of another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.analyses.contradictions import attacking_pairs
from rulewright.reasoner.smt.driver.reachability import Reach
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import defeat_tables, judged, point_at
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.formula import Lit


@dataclass(frozen=True)
class Lesson:
    witness: Witness
    point: ir.Atom


def standing(searcher: Searcher, rule_name: str) -> Lesson | None:
    """A rule that only switches another off is shown doing that."""
    rules = searcher.index.rules_of[rule_name]
    for rule in [each for each in rules if each.patterns and not each.copies_general]:
        if found := Reach(searcher, [rule], partial(_holds, rule)).witness(partial(_decides, rule_name)):
            return found
    targets = [each.conclusion.rule for each in rules if isinstance(each.conclusion, ir.SwitchOff)]
    return next(
        filter(None, (beating(searcher, rule_name, each) for each in targets if each in searcher.index.rules_of)), None
    )


def obvious(searcher: Searcher, rule_name: str, loser: str | None = None) -> Lesson | None:
    """With an individual for each thing that the rules name, and their own conditions as its facts."""
    rules_of = searcher.index.rules_of
    for rule in [each for each in rules_of[rule_name] if not each.copies_general]:
        for others in [[each] for each in rules_of[loser] if not each.copies_general] if loser else [[]]:
            if timeline := searcher.guess([rule, *others]):
                shown = partial(_beaten, rule_name, loser) if loser else partial(_decides, rule_name)
                if found := shown(searcher.trail.witnesses[-1], [timeline]):
                    return found
    return None


def beating(searcher: Searcher, winner: str, loser: str) -> Lesson | None:
    """The winner strikes out a conclusion of the loser's, or switches it off."""
    program_index = searcher.index
    pairs = [
        (rule, attacker) for rule, attacker in attacking_pairs(program_index, winner, loser) if rule.overrides(attacker)
    ]
    if pairs and (
        found := Reach(searcher, [each for pair in pairs for each in pair], partial(_strikes, pairs)).witness(
            partial(_beaten, winner, loser)
        )
    ):
        return found
    for rule in program_index.rules_of[loser]:
        for index, shared in rule.switchers if rule.patterns else ():
            switcher = program_index.program.rules[index]
            if switcher.name == winner:
                return Reach(searcher, [rule, switcher], partial(_switches, switcher, rule, shared)).witness(
                    partial(_beaten, winner, loser)
                )
    return None


def _holds(rule: NormalRule, contest: DefeatEncoding) -> Lit:
    """With a value, if it has an expression to work out."""
    circuit, worked = (
        contest.circuit,
        rule.value is not None,
    )
    ways = []
    for each in contest.typical(rule):
        known = [contest.value(each).known] if worked else []
        if isinstance(rule.conclusion, ir.Adjust):
            known.append(contest.db.number(rule.conclusion.atom.symbol, contest.places(each)).known)
        ways.append(circuit.both(contest.held(each), *known))
    return circuit.any(ways)


def _strikes(pairs: Sequence[tuple[NormalRule, NormalRule]], contest: DefeatEncoding) -> Lit:
    circuit = contest.circuit
    return circuit.any(
        circuit.both(contest.held(one), contest.applies(other), contest.clash(one, other, sure))
        for rule, attacker in pairs
        for one in contest.typical(rule)
        for other, sure in contest.opposed(one, attacker).items()
    )


def _switches(switcher: NormalRule, rule: NormalRule, shared: tuple[str, ...], contest: DefeatEncoding) -> Lit:
    circuit, (start, met) = contest.circuit, contest.start(rule)
    ways = []
    for each in contest.typical(switcher):
        binding = {name: contest.binding(each)[name] for name in shared}
        if all(start.get(name, x) == x for name, x in binding.items()):
            ways.append(circuit.both(met, contest.applies(each), contest.db.meets(rule.body, start | binding)))
    return circuit.any(ways)


def _decides(rule: str, witness: Witness, timelines: Sequence[Timeline]) -> Lesson | None:
    [timeline] = timelines
    instances = [
        each for table in defeat_tables(timeline) for each in table.with_status("held") if each.rule.name == rule
    ]
    points = [point for each in instances if not each.rule.copies_general and (point := point_at(timeline, each))]
    decided = [point for point in points if (judgement := judged(timeline, point)) and rule in judgement.rules]
    return Lesson(witness, (decided or points)[0]) if points else None


def _beaten(winner: str, loser: str, witness: Witness, timelines: Sequence[Timeline]) -> Lesson | None:
    def beaten(table: DefeatTable, instance: RuleInstance) -> bool:
        by = table.victors(instance)
        return any(each.rule.name == winner for each in by)

    [timeline] = timelines
    for table in defeat_tables(timeline):
        for instance in (*table.with_status("struck"), *table.with_status("off")):
            if instance.rule.name == loser and beaten(table, instance) and (point := point_at(timeline, instance)):
                return Lesson(witness, point)
    return None
