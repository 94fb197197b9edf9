"""Why not, in a line or two: the erratum that removed a rule, or the rule that came closest and what it lacks."""

from collections.abc import Iterator, Sequence

from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.rulings.citations import cite, cite_rule
from rulewright.reasoner.engine.judge import Decision
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.nearest_miss import closest, would_speak
from rulewright.reasoner.provenance.premises import Atom

_POINTS_TRIED = 8


def why_not(timeline: Timeline, decisions: Sequence[Decision]) -> tuple[str, ...]:
    """For the points that nothing decides. A rule that beat another is among the answer's reasons already."""
    undecided = [
        each for each in decisions if (each.untold or each.verdict == "silent") and not each.by and not each.lost
    ]
    points = [s.affirmed(each.point) for each in undecided[:_POINTS_TRIED]]
    lines = list(_out_of_force(timeline, points))[-1:]
    misses = [
        miss for point in points if (miss := closest(timeline, point, either_way=isinstance(point, s.Gets | s.Acts)))
    ]
    if misses:
        miss = min(misses, key=lambda each: (len(each.lacks), -each.met))
        verb = "would give it" if miss.agrees else "would rule it out"
        lines.append(f"{cite_rule(timeline.program.rulebook, miss.rule).label} {verb} if {listed(miss.lacks)}.")
    return tuple(lines)


def _out_of_force(timeline: Timeline, points: Sequence[Atom]) -> Iterator[str]:
    """Clauses that the edition lacks come first, and the last to be removed comes last."""
    rulebook = timeline.program.rulebook
    speaking = [
        clause.id
        for clause in rulebook.retired
        if any(would_speak(timeline, rule, point) for rule in clause.rules for point in points)
    ]
    ends = {id: _end_of(rulebook, id) for id in speaking}
    for id in sorted(speaking, key=lambda id: ends[id][0]):
        yield f"{cite(rulebook, id).label} speaks to this, but {ends[id][1]}."


def _end_of(rulebook: Rulebook, id: str) -> tuple[int, str]:
    for order, change in enumerate(rulebook.changes):
        if id in change.clauses and change.amendment.kind in ("replaces", "removes") and change.amendment.is_whole:
            entry = cite(rulebook, change.entry)
            return order, f"{'house rule' if entry.house else 'erratum'} [{entry.id}] {change.amendment.kind[:-1]}d it"
    return -1, "it is not in this edition"
