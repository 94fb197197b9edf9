"""Rules that no situation leaves a conclusion of standing or in conflict, and why not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.normalize import DIFFERENT, NormalRule
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.analyses.contradictions import strikes
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.formula import FALSE, GaveUp, Lit
from rulewright.reasoner.smt.encoding.guards import Guard

# To tell a rule that is dead from one that the bound is too small for, this many more individuals are tried.
_FURTHER = 2
_MOST = 8


@dataclass(frozen=True)
class Death:
    """`bound`: it takes `individuals`, more than the bound. `events`: it takes more than one event.

    `overridden` and `off`: it applies, but `rules` always strike it out, or switch it off. `warning`: it applies only
    where something raises a warning or an error; `forbidden`: only where its event is an action that may not be taken.
    `conditions`: `core` are conditions that never hold together,
    given the impossibles of `clauses`. `untold`: the search for the reason gave up.
    """

    why: Literal["bound", "events", "overridden", "off", "warning", "forbidden", "conditions", "untold"]
    individuals: int = 0
    rules: tuple[str, ...] = ()
    core: tuple[s.Condition, ...] = ()
    clauses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dead(Task):
    """Its result is a Death."""

    doing = "Looking for dead rules"

    def run(self, searcher: Searcher) -> Death | None:
        [rule] = self.rules
        heads = searcher.plans.heads_of[rule]
        if rule not in searcher.standing and heads:
            searcher.guess(heads[:1])
        if rule in searcher.standing:
            searcher.trail.witnesses[:] = [searcher.standing[rule]]
            searcher.trail.events = searcher.standing[rule].event is not None
            return None
        if not heads:
            return Death("untold")

        def shown(witness: Witness, timelines: Sequence[Timeline]) -> Witness | None:
            return searcher.standing.get(rule)

        if searcher.among(heads, partial(stands, heads), shown, smallest=False):
            return None
        try:
            return _why(searcher, heads)
        except GaveUp:
            return Death("untold")


def _why(searcher: Searcher, heads: list[NormalRule]) -> Death:
    alive, bound = searcher.anywhere(heads, partial(stands, heads)), searcher.bound
    if alive.loose and searcher.exists(alive):
        return Death("events")
    things = min(len(head.scope.things) for head in heads)
    sizes = range(bound + 1, min(max(bound + _FURTHER, things), _MOST) + 1)
    if sizes and searcher.exists(alive, sizes[-1:]):
        return Death("bound", next((size for size in sizes[:-1] if searcher.exists(alive, [size])), sizes[-1]))
    if things > _MOST:
        return Death("bound", things)
    every = searcher.plans.program.heads
    if searcher.exists(searcher.anywhere(heads, partial(_applies, heads))):
        attackers = [(head, every[n]) for head in heads for n in head.attackers if every[n].overrides(head)]
        striking = [
            rival
            for head, rival in attackers
            if searcher.exists(searcher.anywhere(heads, partial(strikes, [(head, rival)])))
        ]
        return Death("overridden", rules=tuple(sorted({each.rule.name for each in striking})))
    head = heads[0]
    guards: list[tuple[int, Guard]] = []
    if searcher.find(searcher.anywhere(heads, partial(_met, head, head.scope)), guards=guards):
        return Death("off", rules=tuple(sorted({every[n].rule.name for each in heads for n, _ in each.switchers})))
    if any(guard.sort == "action" for _, guard in guards):
        return Death("forbidden")
    if warners := {guard.name for _, guard in guards if guard.sort == "rule"}:
        return Death("warning", rules=tuple(sorted(warners)))
    core = list(head.scope.conditions)
    for condition in [each for each in core if not (isinstance(each, s.Related) and each.relation == DIFFERENT)]:
        rest = [each for each in core if each is not condition]
        if not searcher.exists(
            searcher.anywhere(heads, partial(_met, head, replace(head.scope, conditions=tuple(rest))))
        ):
            core = rest
    kept = [n for n, each in enumerate(head.scope.conditions) if each in core]
    conditions = tuple(head.rule.conditions[n] for n in kept if n < len(head.rule.conditions))
    return Death("conditions", core=conditions, clauses=tuple(sorted({guard.name for _, guard in guards})))


def stands(heads: list[NormalRule], contest: DefeatEncoding) -> Lit:
    return contest.circuit.any(contest.left(each) for head in heads for each in contest.typical(head))


def _applies(heads: list[NormalRule], contest: DefeatEncoding) -> Lit:
    return contest.circuit.any(contest.applies(each) for head in heads for each in contest.typical(head))


def _met(head: NormalRule, scope: s.Body, contest: DefeatEncoding) -> Lit:
    row, met = contest.start(head)
    return FALSE if met == FALSE else contest.circuit.both(met, contest.board.meets(scope, row))
