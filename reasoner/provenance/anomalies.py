"""What is amiss in a timeline: conflicts that nothing settles, conclusions that lose to facts, and belied denials."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import members
from rulewright.reasoner.compiler.traversal import instantiated, walk
from rulewright.reasoner.engine.instances import Given, RuleInstance
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.omissions import Omission, omissions_in
from rulewright.reasoner.engine.timeline import Timeline

# Of one rule, so many are looked into, which bounds the work on a large table.
_MOST_INSTANCES = 50


class Lost(NamedTuple):
    """A conclusion that loses to a fact or, if that is None, to the book's kinds."""

    instance: RuleInstance
    fact: Given | None


def conflict_sides(timeline: Timeline, moment: int, instance: RuleInstance) -> list[RuleInstance]:
    """Of the conflict that an instance is a side of, at a moment or among the effects that led to it."""
    table = timeline.moments[moment].table_of(instance)
    opponents = table.opponents(instance)
    unlike = {tuple(each.literals): each for each in opponents if each is not instance}.values()
    return list(dict.fromkeys([instance, *opponents, *(other for side in unlike for other in table.opponents(side))]))


def conflicts_in(timeline: Timeline) -> Iterator[tuple[int, RuleInstance]]:
    """A side of each that stands at the end, and of each among any step's effects, with its moment."""
    last, db, seen = len(timeline.moments) - 1, timeline.db, set()
    tables = [(last, db), *((index, moment.effects) for index, moment in enumerate(timeline.moments))]
    for moment, table in tables:
        for side in table.with_status("conflict"):
            point = moment, table is db, side.literals[0][:3]
            if point in seen or (
                side.rule.copies_general and all(each.rule.copies_general for each in db.opponents(side))
            ):
                continue
            seen.add(point)
            yield moment, side


def lost_conclusions(db: Model) -> Iterator[Lost]:
    """A starting value is meant to give way, so it is not among them."""
    for instance in (each for each in db.with_status("lost") if not each.rule.starting):
        givens = [each for each in db.foes(instance.literals) if isinstance(each, Given)]
        if givens and not instance.rule.copies_general:
            yield Lost(instance, givens[0])
        elif not givens and any(literal.yes & literal.no for literal in instance.literals):
            yield Lost(instance, None)


def omissions_behind_conclusions(timeline: Timeline) -> Iterator[Omission]:
    """What is left out of the totals and counts of the conclusions that hold, and of the effects that landed."""
    program, moments = timeline.program, timeline.moments
    if "summing" not in program.memo:
        program.memo["summing"] = [
            rule
            for rule in program.rules
            if any(isinstance(node, ir.Total | ir.Aggregate) for node in walk(rule.body, rule.value))
        ]
    tables = [(timeline.db, timeline.db), *((after.effects, before.db) for before, after in pairwise(moments))]
    for table, db in tables:
        for rule in (each for each in program.memo["summing"] if (each.trigger is None) == (table is db)):
            held = (each for each in table.instances_of(rule) if each.status == "held")
            for instance in islice(held, _MOST_INSTANCES):
                for node in filter(None, (rule.body, rule.value)):
                    yield from omissions_in(db, node, instance.binding)


def violated_negative_facts(timeline: Timeline) -> Iterator[ir.Atom]:
    """`x is not in a Woods` speaks of one new Woods, but whoever says it means every Woods. These links belie that."""
    scenario, db = timeline.scenario, timeline.moments[0].db
    atoms = [fact.atom for fact, _ in scenario.facts] if scenario.unnamed else []
    for denial in (each for each in atoms if not each.positive and each.sort == "relation" and len(each.terms) == 2):
        for way, (near, far) in (("", denial.terms), ("~", denial.terms[::-1])):
            naming = [each for each in atoms if far in each.terms and each is not denial]
            if far in scenario.unnamed and all(each.sort == "kind" for each in naming) and db.having(denial.predicate):
                mask = db.links[way + denial.predicate].get(db.position[near], 0)
                for kind in (each for each in naming if each.positive):
                    mask &= db.having(kind.predicate)
                yield from (instantiated(denial.signed(True), {far: db.names[other]}) for other in members(mask))
