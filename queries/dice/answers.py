"""What dice add to an answer: each outcome's chance, and the value of `the chance that` or `the average of`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.queries.dice.distributions import chances_of, distribution, has_dice, is_too_many, measured
from rulewright.queries.dice.reasons import Reasons
from rulewright.queries.dice.unrolled import HOW_TO_STATE, misrolled_warnings
from rulewright.queries.rulings.playing import Judged
from rulewright.queries.rulings.results import Answer, Conflict, Explanation
from rulewright.queries.wording.chances import TOO_MANY_TO_LIST, chance_headline, measure_headline, measure_text
from rulewright.queries.wording.omissions import omission_warnings
from rulewright.queries.wording.statements import spoken
from rulewright.queries.wording.warnings import conflict_of, warnings_of
from rulewright.reasoner.abduction.missing_inputs import doubts_of
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.scenario import Query
from rulewright.reasoner.compiler.traversal import walk
from rulewright.reasoner.engine.judge import Verdict, decide, judge
from rulewright.reasoner.engine.timeline import Timeline

if TYPE_CHECKING:
    from rulewright.reasoner.chance.inference import Distribution

# A question that did not ask for odds spends at most this part of the limits on them.
_UNASKED = 5


def with_chances(answer: Answer, judged: Judged, question: Question) -> Answer:
    """`answer` is to the question's statement or sum, with no die rolled."""
    if misrolled := tuple(misrolled_warnings(judged.timeline)):
        answer = replace(answer, warnings=(*answer.warnings, *misrolled))
    if question.measure:
        return _measure(answer, judged, question)
    if not has_dice(judged):
        return answer
    try:
        found = distribution(judged, _UNASKED)
    except InputError as error:
        note = TOO_MANY_TO_LIST if is_too_many(error) else f"For some roll, {error.diagnostics[0].message}."
        return replace(answer, notes=(*answer.notes, note), provisional=True)
    vocabulary = judged.timeline.program.vocabulary
    chances = chances_of(vocabulary, question, found)
    if not (found.rolled and chances) or [each.outcome for each in chances] == [answer.value or answer.verdict]:
        return answer
    if not answer.missing and answer.verdict in ("yes", "no"):
        # No number that could be stated stands for the dice, so nothing else would show that this is unsettled.
        answer = replace(answer, verdict="silent", value=None, printed=None, figure=None, depends_on=(), to_check=())
    reasons = reasons_for(judged, found)
    return replace(
        answer,
        explanation=Explanation(reasons.ordered(), relied_on=tuple(reasons.cited), doubts=answer.explanation.doubts),
        assumed=tuple(dict.fromkeys((*answer.assumed, *(each.id for each in reasons.cited if each.assumed)))),
        why_not=(),
        warnings=_warnings(answer, judged, found),
        chances=chances,
        notes=(*answer.notes, *_how_to_state(judged.timeline, reasons)),
        headline=chance_headline(answer.question, chances, isinstance(question.asked, s.Statement)),
        upstream_conflicts=tuple(dict.fromkeys((*answer.upstream_conflicts, *_conflicts(found)))),
        provisional=True,
        untold=False,
    )


def _how_to_state(timeline: Timeline, reasons: Reasons) -> Iterator[str]:
    from rulewright.reasoner.chance.event_faces import unrolled_rules

    if not {each.name for each in unrolled_rules(timeline)}.isdisjoint(each.rule for each in reasons.ordered()):
        yield f"Once it is rolled, {HOW_TO_STATE}."


def measure_of(judged: Judged, question: Question) -> tuple[Verdict, str | None]:
    verdict, value = measured(question, distribution(judged))
    return verdict, None if value is None else str(value)


def cited_measure(judged: Judged, question: Question) -> tuple[Verdict, str | None, tuple[str, ...]]:
    """The same, with the rules behind it."""
    verdict, value = measured(question, found := distribution(judged))
    return verdict, None if value is None else str(value), _rules(reasons_for(judged, found), found)


def _rules(reasons: Reasons, found: "Distribution") -> tuple[str, ...]:
    """Those in conflict, if there are any, and else those that stand."""
    sides = {name for each in _conflicts(found) for name in each.rules}
    return tuple(sorted(sides or {each.rule for each in reasons.ordered() if each.rule and not each.lost_to}))


def _measure(answer: Answer, judged: Judged, question: Question) -> Answer:
    vocabulary, found = judged.timeline.program.vocabulary, distribution(judged)
    verdict, value = measured(question, found)
    reasons = reasons_for(judged, found)
    standing = [each for each in reasons.ordered() if each.rule and each.citation and not each.lost_to]
    assumed = tuple(each.id for each in reasons.cited if each.assumed)
    asked, missing = measure_text(vocabulary, question), tuple(spoken(vocabulary, each) for each in found.missing)
    return replace(
        answer,
        question=asked,
        verdict=verdict,
        value=None if value is None else str(value),
        by=_rules(reasons, found),
        overridden=tuple(sorted({each.rule for each in reasons.ordered() if each.rule and each.lost_to})),
        clauses=tuple(dict.fromkeys(each.citation.id for each in standing if each.citation)),
        missing=missing,
        assumed=assumed,
        upstream_conflicts=_conflicts(found),
        headline=measure_headline(asked, question, verdict, value, bool(missing))
        + " This rests on an assumption." * bool(assumed),
        untold=False,
        provisional=True,
        searched_fully=found.complete,
        why_not=(),
        warnings=_warnings(answer, judged, found),
        notes=(),
        figure=None,
        printed=None if value is None else str(value),
        explanation=Explanation(reasons.ordered(), relied_on=tuple(reasons.cited), doubts=answer.explanation.doubts),
        chances=chances_of(vocabulary, question, found),
    )


def reasons_for(judged: Judged, found: "Distribution") -> Reasons:
    reasons = Reasons()
    for timeline in found.samples.values():
        reasons.add(timeline, judge(timeline, judged.query).decisions)
        reasons.add(timeline, [decide(timeline, each) for each in _tested(timeline, judged.query)])
    for atom, link in reversed(found.links.items()):
        for timeline in link.samples.values() if atom in reasons.reached else ():
            reasons.add(timeline, [decide(timeline, atom)])
    return reasons


def _tested(timeline: Timeline, query: Query) -> Iterator[ir.Atom]:
    """The statements that a sum counts, as in `the chance that A and B`, of each individual that it may count."""
    for gathering in (each for each in walk(query.asked) if isinstance(each, ir.Aggregate)):
        for atom in (each for each in walk(gathering.body) if isinstance(each, ir.Atom) and each.sort != "number"):
            free = set(atom.terms) - timeline.db.position.keys()
            for name in timeline.db.names if len(free) == 1 else [""] * (not free):
                yield replace(atom, terms=tuple(name if each in free else each for each in atom.terms))


def _warnings(answer: Answer, judged: Judged, found: "Distribution") -> tuple[str, ...]:
    """Less those that arise only because no die has been rolled, such as that an event lacks its number."""

    def of_omissions(timeline: Timeline) -> Iterator[str]:
        return omission_warnings(timeline.program.vocabulary, doubts_of(timeline, judged.query).omissions)

    kept = answer.warnings
    for warnings_on in (warnings_of, of_omissions):
        unrolled = set(warnings_on(judged.timeline)) if kept and found.samples else set()
        for timeline in found.samples.values():
            unrolled.difference_update(warnings_on(timeline) if unrolled else ())
        kept = tuple(each for each in kept if each not in unrolled)
    return kept


def _conflicts(found: "Distribution") -> tuple[Conflict, ...]:
    return tuple(dict.fromkeys(conflict_of(timeline, at, side) for timeline, side, at in found.conflicts.values()))
