"""The question that shows a conclusion, and its verdict in a replay."""

from collections.abc import Mapping
from dataclasses import replace

from rulewright.ontology.errors import InputError
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import Query
from rulewright.reasoner.compiler.traversal import instantiated
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.judge import Judgement, judge
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.encoding.encode_verdict import Point


def point_of(rule: NormalRule) -> ir.Atom | None:
    """What to ask, of the same terms, to see whether a conclusion stands. An event or a switch-off has nothing."""
    return rule.atom and rule.atom.signed(True)


def point_at(timeline: Timeline, instance: RuleInstance) -> ir.Atom | None:
    point = point_of(instance.rule)
    return point and instantiated(point, timeline.db.named(instance.binding))


def about(point: Point, names: Mapping[str, str]) -> Point:
    if isinstance(point, ir.Atom):
        return instantiated(point, names)
    if isinstance(point, ir.OneOf):
        return ir.OneOf(tuple(instantiated(each, names) for each in point.atoms))
    contributions = tuple(replace(each, atom=instantiated(each.atom, names)) for each in point.contributions)
    return replace(point, terms=tuple(names[term] for term in point.terms), contributions=contributions)


def judged(timeline: Timeline, point: Point) -> Judgement | None:
    """None if the question cannot be worked out."""
    try:
        return judge(timeline, Query(point))
    except InputError:
        return None


def defeat_tables(timeline: Timeline) -> list[DefeatTable]:
    """Those whose conflicts a ruling reports: the last model's, and each step's."""
    return [timeline.db, *(moment.effects for moment in timeline.moments[1:])]
