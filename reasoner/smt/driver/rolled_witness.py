"""A witness in terms that a player can state: the solver's free rolls go, and the numbers that they came to come in."""

from dataclasses import replace

from rulewright.reasoner.compiler.free_rolls import is_free_roll, is_rolled, with_free_rolls
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.compiler.scenario import MISSING, Fact
from rulewright.reasoner.compiler.traversal import instantiated
from rulewright.reasoner.engine.timeline import play
from rulewright.reasoner.smt.driver.witness import Witness


def unrolled(witness: Witness) -> Witness:
    return replace(witness, facts=tuple(each for each in witness.facts if not is_free_roll(each.atom)))


def with_rolls_stated(program: Program, witness: Witness) -> Witness:
    """Dice that are not rolled for a number, or that are rolled at an event, cannot be stated."""
    [free] = with_free_rolls([program])
    rules = [each for each in free.rules if each.sort == "number" and not each.trigger and is_rolled(each)]
    plain = unrolled(witness)
    if not rules:
        return plain
    db = play(free, witness.scenario_in(free)).moments[0].db
    stated = {each.atom for each in plain.facts}
    rolled = {
        Fact(atom, each.value): None
        for rule in rules
        for each in db.instances_of(rule)
        if rule.atom and each.status == "held" and each.value != MISSING
        if (atom := instantiated(rule.atom, db.named(each.binding))) not in stated
    }
    return replace(plain, facts=(*plain.facts, *rolled))
