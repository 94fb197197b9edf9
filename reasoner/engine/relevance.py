"""The rules that could bear on a question, whether or not they apply: its slice, through the events played too."""

from typing import NamedTuple

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.compiler.literals import GroundLiteral
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import Asked
from rulewright.reasoner.engine.timeline import Timeline


class Relevant(NamedTuple):
    """`predicates` are those that the question or the rules read."""

    rules: list[NormalRule]
    predicates: set[str]


def rules_behind(timeline: Timeline, asked: Asked) -> Relevant:
    program, slicer = timeline.program, timeline.db.slicer
    read = {predicate for predicate, _ in predicates(asked)}
    waiting: list[NormalRule] = []
    for atom in asked.atoms if isinstance(asked, ir.OneOf) else [asked] if isinstance(asked, ir.Atom) else ():
        predicate, places, yes, no, _ = program.symbols.of(atom)[0]
        literal = GroundLiteral((predicate, places), yes, no)
        waiting += (rule for side in (True, False) for rule, _ in slicer.speaking_on(literal, agreeing=side))
    played = {moment.event.symbol for moment in timeline.moments if moment.event}
    effects = [rule for event in played for rule in slicer.triggered.get(event, ())]
    found: set[int] = set()
    while True:
        found |= slicer.upstream([each for each in waiting if not each.trigger or each.trigger.symbol in played], read)
        rules = [program.rules[index] for index in sorted(found)]
        read.update(predicate for rule in rules for predicate in rule.reads)
        waiting = [rule for rule in effects if rule.index not in found and _changes(timeline, rule, read)]
        if not waiting:
            return Relevant(rules, read)


def _changes(timeline: Timeline, effect: NormalRule, read: set[str]) -> bool:
    """Whether an effect, or one of an event that it sets off, gives or takes away something that is read."""
    conclusion, symbols = effect.conclusion, timeline.program.symbols
    for rule in timeline.db.slicer.set_off_by(conclusion.symbol) if isinstance(conclusion, ir.Event) else [effect]:
        if rule.atom:
            kinds = symbols.predicates(symbols.above[rule.atom.symbol]) if rule.sort == "kind" else ()
            changed = {rule.atom.predicate, *kinds} - {"kind:Thing", "kind:Unit", "kind:Terrain"}
            if not read.isdisjoint(changed):
                return True
    return False
