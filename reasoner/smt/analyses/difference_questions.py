"""The questions on which two programs might differ: the probes whose slices are not the same."""

from collections.abc import Iterator, Sequence

from rulewright.reasoner.compiler.probes import Probe, probes
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.smt.analyses.differences import Compared, speakers
from rulewright.reasoner.smt.driver.fingerprints import Fingerprints
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.refinement_loop import Searcher


def comparisons(searcher: Searcher) -> Iterator[Compared]:
    sides = searcher.sides
    prints = [Fingerprints(side) for side in sides]
    edited = edited_rules(*sides)
    events = [event for sort, event in searcher.terms().signatures if sort == "event"]
    chains = {event: [side.slicer.set_off_by(event) for side in sides] for event in events}
    changed = {event for event in events if _differ(prints, chains[event], [f"event:{event}"])}
    unlike = {event for event in changed if _rewritten(sides, chains[event], edited)}

    def task(probe: Probe, rules: Sequence[Sequence[NormalRule]], event: str | None = None) -> Compared:
        pairs = zip(searcher.relevance, rules, strict=True) if not probe.modifier else ()
        bearing = {each for relevance, own in pairs if own for each in relevance.bearing_on(own, probe.predicate)}
        leading = tuple(each for each in events if each in bearing)
        return Compared(_edited(rules, edited), probe, event, leading, alike=unlike.isdisjoint(leading))

    for probe in probes([side.program for side in sides]):
        asked = probe.getting or probe
        rules = [speakers(side, point, None) for side, point in zip(sides, asked.sides, strict=True)]
        predicates = [asked.predicate]
        differs = _differ(prints, rules, predicates)
        if differs or unlike:
            standing = task(probe, rules)
            yield from [standing] if differs or not standing.alike else []
        for event in events if changed and not probe.modifier else ():
            effects = [
                [rule for link in side.slicer.chain(event) for rule in speakers(side, point, link)]
                for side, point in zip(sides, asked.sides, strict=True)
            ]
            if any(effects):
                after, chained = task(probe, effects, event), any(event in side.slicer.raisers for side in sides)
                if not after.alike or (event in changed and (chained or _differ(prints, effects, predicates))):
                    yield after


def edited_rules(before: ProgramIndex, after: ProgramIndex) -> set[str]:
    """Those that only one program has, that read differently, or that override other rules."""
    old, new = before.program.rulebook, after.program.rulebook
    found = {name for name in {*old.rules, *new.rules} if old.rules.get(name) != new.rules.get(name)}
    return found | {each.winner for each in old.priorities.keys() ^ new.priorities.keys()}


def _edited(rules: Sequence[Sequence[NormalRule]], edited: set[str]) -> tuple[str, ...]:
    return tuple(sorted({rule.name for each in rules for rule in each} & edited))


def _rewritten(sides: Sequence[ProgramIndex], rules: Sequence[Sequence[NormalRule]], edited: set[str]) -> bool:
    """Whether a rule that these depend on, or a table or scale, reads differently. Other vocabulary is left aside."""
    upstream = [
        [side.program.rules[n] for n in side.slicer.upstream(own)] for side, own in zip(sides, rules, strict=True)
    ]
    old, new = ({(rule.name, rule.trigger, rule.body, rule.conclusion) for rule in each} for each in upstream)
    return old != new or bool(_edited(upstream, edited)) or sides[0].vocabulary.scales != sides[1].vocabulary.scales


def _differ(prints: Sequence[Fingerprints], rules: Sequence[Sequence[NormalRule]], predicates: Sequence[str]) -> bool:
    before, after = (
        ([each.term(predicate) for predicate in predicates], sorted(map(each.rule, own)))
        for each, own in zip(prints, rules, strict=True)
    )
    return before != after
