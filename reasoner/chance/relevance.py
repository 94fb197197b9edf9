"""A quick test of whether dice can bear on a query, so that one without them pays nothing."""

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.scenario import Query
from rulewright.reasoner.compiler.traversal import rolls_in
from rulewright.reasoner.engine.timeline import Timeline


def may_hang_on_dice(timeline: Timeline, query: Query) -> bool:
    if rolls_in(query.asked):
        return True
    if not timeline.program.rolling:
        return False
    db, slicer = timeline.db, timeline.db.slicer
    needs = db.plans.needs(query.asked) | db.plans.needs(ir.Body(query.some, ()))
    for literal in (each for atom in query.atoms or () for each in db.literals_of(atom)):
        needs |= slicer.of_literal(literal)
    for symbol in {step.event.symbol for step in timeline.scenario.steps if step.event}:
        if any(rule.sites for rule in slicer.set_off_by(symbol)):
            return True
        for link in slicer.chain(symbol):
            needs |= slicer.of_event(link)
    return any(needs >> index & 1 for index in timeline.program.rolling)
