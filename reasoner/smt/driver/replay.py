"""The question that shows a conclusion, and its verdict in a replay."""

from dataclasses import replace

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.traversal import substitute
from rulewright.reasoner.engine.defeat import DefeatTable, RuleInstance
from rulewright.reasoner.engine.judge import Judgement, judge
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.premises import named
from rulewright.reasoner.smt.encoding.encode_verdict import Point


def point_of(conclusion: s.Conclusion) -> Point | None:
    """What to ask, of the same things, to see whether a conclusion stands. An event or a switch-off has nothing."""
    match conclusion:
        case s.Is() | s.Related():
            return replace(conclusion, positive=True)
        case s.Gets():
            return replace(conclusion, positive=True, worth=None, operation="add")
        case s.Acts(mode):
            return replace(conclusion, mode="may" if mode in ("may", "may not") else "must")
        case s.Compare(_, s.NumberOf() as number, _) | s.Adjust(number):
            return number
    return None


def point_at(timeline: Timeline, instance: RuleInstance) -> Point | None:
    point = point_of(instance.head.conclusion)
    return point and substitute(point, named(timeline.board, instance.row))


def judged(timeline: Timeline, point: Point) -> Judgement | None:
    """None if the question cannot be worked out."""
    try:
        return judge(timeline, Question(point))
    except InputError:
        return None


def ledgers(timeline: Timeline) -> list[DefeatTable]:
    """Those whose conflicts a ruling reports: the last board's, and each step's."""
    return [timeline.board, *(moment.effects for moment in timeline.moments[1:])]


def affirms(conclusion: s.Conclusion) -> bool:
    return getattr(conclusion, "positive", True) and "not" not in getattr(conclusion, "mode", "")
