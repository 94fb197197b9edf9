"""Rules that no situation leaves a conclusion of standing or in conflict, and why not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.analyses.contradictions import strikes
from rulewright.reasoner.smt.driver.reachability import Reach, anywhere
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
    """`bound`: it takes `individuals`, more than the bound. `events`: it takes more events than a witness has.

    `overridden` and `off`: it applies, but `rules` always strike it out, or switch it off. `warning`: it applies only
    where something raises a warning or an error; `forbidden`: only where its event is an action that may not be taken.
    `conditions`: `core` has the numbers of conditions that never hold together,
    given the impossibles of `clauses`. `untold`: the search for the reason gave up.
    """

    why: Literal["bound", "events", "overridden", "off", "warning", "forbidden", "conditions", "untold"]
    individuals: int = 0
    rules: tuple[str, ...] = ()
    core: tuple[int, ...] = ()
    clauses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dead(Task):
    """Its result is a Death."""

    doing = "Looking for dead rules"

    def run(self, searcher: Searcher) -> Death | None:
        [rule] = self.rules
        rules = searcher.index.rules_of[rule]
        if rule not in searcher.standing and rules:
            searcher.guess_standing(rules[0])
        if rule in searcher.standing:
            searcher.trail.witnesses[:] = [searcher.standing[rule]]
            searcher.trail.events = bool(searcher.standing[rule].events)
            return None
        if not rules:
            return Death("untold")

        def shown(witness: Witness, timelines: Sequence[Timeline]) -> Witness | None:
            return searcher.standing.get(rule)

        if Reach(searcher, rules, partial(stands, rules)).witness(shown, smallest=False):
            return None
        try:
            return _why(searcher, rules)
        except GaveUp:
            return Death("untold")


def _why(searcher: Searcher, rules: list[NormalRule]) -> Death:
    alive, bound = anywhere(searcher, rules, partial(stands, rules)), searcher.bound
    if alive.midgame and searcher.exists(alive):
        return Death("events")
    needed = min(len(rule.body.variables) for rule in rules)
    sizes = range(bound + 1, min(max(bound + _FURTHER, needed), _MOST) + 1)
    if sizes and searcher.exists(alive, sizes[-1:]):
        return Death("bound", next((size for size in sizes[:-1] if searcher.exists(alive, [size])), sizes[-1]))
    if needed > _MOST:
        return Death("bound", needed)
    every = searcher.index.program.rules
    attackers = [(rule, every[n]) for rule in rules for n in rule.attackers if every[n].overrides(rule)]
    seen = {(rule, attacker) for rule, attacker in attackers if searcher.seen_to_strike(attacker, rule)}
    if seen or searcher.exists(anywhere(searcher, rules, partial(_applies, rules))):
        striking = [
            attacker
            for rule, attacker in attackers
            if (rule, attacker) in seen
            or searcher.exists(anywhere(searcher, rules, partial(strikes, [(rule, attacker)])))
        ]
        return Death("overridden", rules=tuple(sorted({each.name for each in striking})))
    rule = rules[0]
    guards: list[tuple[int, Guard]] = []
    if searcher.find(anywhere(searcher, rules, partial(_met, rule, rule.body)), guards=guards):
        return Death("off", rules=tuple(sorted({every[n].name for each in rules for n, _ in each.switchers})))
    if any(guard.sort == "action" for _, guard in guards):
        return Death("forbidden")
    if warners := {guard.name for _, guard in guards if guard.sort in ("rule", "lost", "fault")}:
        return Death("warning", rules=tuple(sorted(warners)))
    core = list(rule.body.conditions)
    for condition in [each for each in core if not isinstance(each, ir.Distinct)]:
        rest = [each for each in core if each is not condition]
        if not searcher.exists(
            anywhere(searcher, rules, partial(_met, rule, replace(rule.body, conditions=tuple(rest))))
        ):
            core = rest
    conditions = tuple(
        n for n, each in enumerate(rule.body.conditions) if each in core and not isinstance(each, ir.Distinct)
    )
    return Death(
        "conditions",
        core=conditions,
        clauses=tuple(sorted({guard.name for _, guard in guards if guard.sort == "impossible"})),
    )


def stands(rules: list[NormalRule], contest: DefeatEncoding) -> Lit:
    return contest.circuit.any(contest.left(each) for rule in rules for each in contest.typical(rule))


def _applies(rules: list[NormalRule], contest: DefeatEncoding) -> Lit:
    return contest.circuit.any(contest.applies(each) for rule in rules for each in contest.typical(rule))


def _met(rule: NormalRule, body: ir.Body, contest: DefeatEncoding) -> Lit:
    binding, met = contest.start(rule)
    return FALSE if met == FALSE else contest.circuit.both(met, contest.db.meets(body, binding))
