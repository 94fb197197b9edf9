"""The questions on which two programs might differ: the probes whose slices are not the same."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.reasoner.compiler.probes import probes
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.smt.analyses.differences import Compared, speakers
from rulewright.reasoner.smt.driver.fingerprints import Fingerprints
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.encoding.fact_variables import Terms


def comparisons(terms: Terms) -> Iterator[Compared]:
    sides = terms.sides
    prints = [Fingerprints(side) for side in sides]
    edited = edited_rules(*sides)
    events = [event for sort, event in terms.signatures if sort == "event"]
    chains = {event: [side.slicer.set_off_by(event) for side in sides] for event in events}
    changed_events = [event for event in events if _differ(prints, chains[event], [f"event:{event}"])]
    for probe in probes([side.program for side in sides]):
        task, asked = Compared((), probe), probe.getting or probe
        rules = [speakers(side, point, None) for side, point in zip(sides, asked.sides, strict=True)]
        predicates = [asked.predicate]
        standing = _differ(prints, rules, predicates)
        if standing:
            yield replace(task, rules=_edited(rules, edited))
        needed = [side.event_terms(each) for side, each in zip(sides, rules, strict=True)] if standing else []
        for event in events if not probe.modifier else ():
            effects = [
                [rule for link in side.slicer.chain(event) for rule in speakers(side, point, link)]
                for side, point in zip(sides, asked.sides, strict=True)
            ]
            unlocked = any(each & side.derived_by[event] for side, each in zip(sides, needed, strict=False))
            chained = any(event in side.slicer.raisers for side in sides)
            if any(effects) and event in changed_events and (chained or _differ(prints, effects, predicates)):
                yield replace(task, rules=_edited(effects, edited), event=event)
            elif unlocked:
                yield replace(task, rules=_edited(rules, edited), event=event)


def edited_rules(before: ProgramIndex, after: ProgramIndex) -> set[str]:
    """Those that only one program has, that read differently, or that override other rules."""
    old, new = before.program.rulebook, after.program.rulebook
    found = {name for name in {*old.rules, *new.rules} if old.rules.get(name) != new.rules.get(name)}
    return found | {each.winner for each in old.priorities.keys() ^ new.priorities.keys()}


def _edited(rules: Sequence[Sequence[NormalRule]], edited: set[str]) -> tuple[str, ...]:
    return tuple(sorted({rule.name for each in rules for rule in each} & edited))


def _differ(prints: Sequence[Fingerprints], rules: Sequence[Sequence[NormalRule]], predicates: Sequence[str]) -> bool:
    before, after = (
        ([each.term(predicate) for predicate in predicates], sorted(map(each.rule, own)))
        for each, own in zip(prints, rules, strict=True)
    )
    return before != after
