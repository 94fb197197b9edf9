"""A smallest situation in which an event's rule applies, and something about one individual changes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.smt.driver.goals import Goal
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.formula import TRUE, Lit

T = TypeVar("T")
# A kind of the subject, and whether it is to begin or to end.
Change = tuple[str, bool]


def changing(
    searcher: Searcher,
    rule: NormalRule,
    subject: str,
    changes: Sequence[Change],
    steps: int,
    confirm: Callable[[Witness], T | None],
) -> T | None:
    """What `confirm` makes of a witness in which the changes have come to the rule's `subject` after `steps` events."""
    assert rule.trigger
    formula = partial(_changes, rule, subject, changes, steps)
    return searcher.find(Goal(formula, lambda witness, _: confirm(witness), (rule.trigger.symbol,)))


def _changes(rule: NormalRule, subject: str, changes: Sequence[Change], steps: int, plays: Sequence[Play]) -> Lit:
    [play] = plays
    circuit, ways = play.circuit, []
    for happens, contest in play.step(1):
        for each in contest.instances(rule):
            binding, lits = contest.binding(each), [happens, contest.applies(each)]
            for kind, begins in changes:
                before, after = (play.db(n).condition(ir.kind_atom(kind, subject), binding) for n in (0, steps))
                lits += [-before, after] if begins else [before, -after]
            adjusts = isinstance(rule.conclusion, ir.Adjust) and rule.conclusion.atom.symbol
            lits.append(contest.db.number(adjusts, contest.places(each)).known if adjusts else TRUE)
            ways.append(circuit.both(*lits))
    return circuit.any(ways)
