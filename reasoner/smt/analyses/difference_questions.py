"""The questions on which two programs might differ: those that both can read, and whose slices are not the same."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler.literals import KIND, modifier_predicate
from rulewright.reasoner.compiler.normalize import NormalRule, expand_modifier_family
from rulewright.reasoner.smt.analyses.differences import Compared, speakers
from rulewright.reasoner.smt.driver.fingerprints import Fingerprints
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.encoding.encode_verdict import Point
from rulewright.reasoner.smt.encoding.fact_variables import Terms


def comparisons(terms: Terms) -> Iterator[Compared]:
    sides = terms.sides
    prints = [Fingerprints(side) for side in sides]
    edited = edited_rules(*sides)
    events = [event for sort, event in terms.signatures if sort == "event"]
    chains = {event: [side.program.set_off_by(event) for side in sides] for event in events}
    changed_events = [event for event in events if _differ(prints, chains[event], [f"event:{event}"])]
    for task in _questions(terms):
        asked = s.Gets("0", task.modifier) if task.modifier else task.point
        heads = [speakers(side, asked, None) for side in sides]
        topics = [topic for side in sides for topic in _topics(side, asked)]
        standing = _differ(prints, heads, topics)
        if standing:
            yield replace(task, rules=_edited(heads, edited))
        needed = [side.event_terms(each) for side, each in zip(sides, heads, strict=True)] if standing else []
        for event in events if not task.modifier else ():
            effects = [
                [head for link in side.program.chain(event) for head in speakers(side, asked, link)] for side in sides
            ]
            unlocked = any(each & side.derived_by[event] for side, each in zip(sides, needed, strict=False))
            chained = any(event in side.program.raisers for side in sides)
            if any(effects) and event in changed_events and (chained or _differ(prints, effects, topics)):
                yield replace(task, rules=_edited(effects, edited), event=event)
            elif unlocked:
                yield replace(task, rules=_edited(heads, edited), event=event)


def edited_rules(before: ProgramIndex, after: ProgramIndex) -> set[str]:
    """Those that only one program has, that read differently, or that override other rules."""
    old, new = before.program.rulebook, after.program.rulebook
    found = {name for name in {*old.rules, *new.rules} if old.rules.get(name) != new.rules.get(name)}
    return found | {each.winner for each in old.priorities.keys() ^ new.priorities.keys()}


def _edited(heads: Sequence[Sequence[NormalRule]], edited: set[str]) -> tuple[str, ...]:
    return tuple(sorted({head.rule.name for each in heads for head in each} & edited))


def _differ(prints: Sequence[Fingerprints], heads: Sequence[Sequence[NormalRule]], topics: Sequence[str]) -> bool:
    before, after = (
        ([each.term(topic) for topic in topics], sorted(map(each.head, own)))
        for each, own in zip(prints, heads, strict=True)
    )
    return before != after


def _topics(side: ProgramIndex, point: Point) -> list[str]:
    if isinstance(point, s.Gets):
        return [modifier_predicate(point.modifier, None)]
    if isinstance(point, s.Is):
        return [f"{KIND}:{point.kind}"]
    assert not isinstance(point, s.ModifierTotal)
    return [side.shapes.of(s.Compare("=", point, point) if isinstance(point, s.NumberOf) else point)[0].predicate]


def _questions(terms: Terms) -> Iterator[Compared]:
    """A change is told once, by the plainest question that shows it: the others count only where that is steady."""
    old, new = vocabularies = [side.vocabulary for side in terms.sides]
    kinds = {kind for kind in old.kinds if kind not in a.BUILT_IN and kind in terms.sides[1].shapes.bit}
    for kind in sorted(kinds):
        narrower = (old.descendants[kind] & new.descendants[kind] & kinds) - old.ancestors[kind]
        yield Compared((), s.Is("0", kind), tuple(s.Is("0", each) for each in sorted(narrower)))
    for (sort, pattern), signature in sorted(old.signatures.items()):
        other = new.signatures.get((sort, pattern))
        things = tuple(map(str, range(len(signature.kinds))))
        if other and sort == "relation":
            yield Compared((), s.Related(pattern, "0", "1"))
        elif other and sort == "number" and other.scale == signature.scale:
            yield Compared((), s.NumberOf(pattern, things))
        elif other and sort == "action":
            yield Compared((), may := s.Acts("may", pattern, things))
            yield Compared((), s.Acts("must", pattern, things), (may,))
    common = [s.Gets("0", name) for name in sorted(old.modifiers.keys() & new.modifiers.keys())]
    for gets in common:
        purposes = sorted(
            {purpose for each in vocabularies for purpose in each.modifiers[gets.modifier].worths if purpose}
        )
        apart = [replace(gets, purpose=purpose) for purpose in purposes if len(purposes) > 1]
        apart = [
            one
            for one in apart
            if all(one.purpose in each.purposes and expand_modifier_family(one, each) for each in vocabularies)
        ]
        yield Compared((), gets)
        yield from (Compared((), each, (gets,)) for each in apart)
        if any(gets.modifier in side.program.directed for side in terms.sides):
            yield from (Compared((), replace(each, against="1"), (gets, *apart)) for each in apart or [gets])
    for purpose in sorted(old.purposes.keys() & new.purposes.keys()):
        serving = sorted(
            {name for each in vocabularies for name, info in each.modifiers.items() if purpose in info.worths}
        )
        for name in serving:
            directed = any(name in side.program.directed for side in terms.sides)
            held = tuple(
                replace(gets, against="1" if directed else None) for gets in common if gets.modifier in serving
            )
            for operation in ("add", "multiply"):
                yield Compared(
                    (), s.ModifierTotal(operation, purpose, "0", "1" if directed else None), held, modifier=name
                )
