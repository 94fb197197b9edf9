"""One link of a chain of events, explained: why it happened, why each thing changed, and why others did not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, substitute
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation, cite_rule
from rulewright.queries.rulings.explanations import reasons_for
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.results import Reason
from rulewright.queries.rulings.steps import Change, Step, step_at
from rulewright.queries.wording.rule_sentences import Fluent
from rulewright.queries.wording.statements import concluded, said
from rulewright.queries.wording.why_not import lacks
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.nearest_miss import NearMiss, stopped_short

_CHANGES_EXPLAINED, _REASONS, _AVERTED = 60, 3, 3


@dataclass(frozen=True)
class Averted:
    """The `effect` of a clause, denied. It would have followed if what it `lacks` had been so just before the event."""

    effect: str
    citation: Citation
    lacks: str


@dataclass(frozen=True)
class ChainLink:
    """`causes` set the event off, and `reasons` are for its changes. If it has none, `idle` says why.

    The `unrolled` clauses roll dice at this event, which the situation has not given.
    """

    step: Step
    causes: tuple[Reason, ...]
    reasons: dict[Change, tuple[Reason, ...]]
    averted: tuple[Averted, ...]
    idle: str | None
    unrolled: tuple[Citation, ...] = ()


def chain_link(book: OpenBook, given: Sequence[str], index: int) -> ChainLink:
    """Events count from 1, the chained ones included."""
    timeline = play(book.program, situation_in(book, given), whole=True)
    moment, (step, behind) = timeline.moments[index], step_at(timeline, index)
    step = replace(step, changes=tuple(sorted(step.changes, key=lambda each: _remoteness(behind[each]))))
    reasons = {
        change: reasons_for(timeline, behind[change][:_REASONS], index) for change in step.changes[:_CHANGES_EXPLAINED]
    }
    unrolled = _unrolled(timeline, index)
    idle = None if step.changes or step.conflicts or unrolled else _why_idle(timeline, index)
    misses = (each for each in reversed(stopped_short(timeline, index)) if idle or _ends_chain(timeline, index, each))
    averted = {each.rule.name: each for each in misses if each.rule.name not in unrolled}
    return ChainLink(
        step,
        reasons_for(timeline, moment.raised_by[:_REASONS], moment.raised_at),
        reasons,
        tuple(_averted(timeline, list(averted.values())))[::-1][:_AVERTED],
        idle,
        tuple(dict.fromkeys(cite_rule(book.rulebook, each) for each in unrolled)),
    )


def _unrolled(timeline: Timeline, index: int) -> list[str]:
    if not timeline.program.rolling:
        return []
    from rulewright.reasoner.chance.event_faces import unrolled_rules

    return [each.name for each in unrolled_rules(timeline, index)]


def _remoteness(behind: Sequence[RuleInstance]) -> int:
    """What the event did comes first, then the states that follow, and then all that follows from those."""
    return min((0 if each.rule.trigger else 1 if each.rule.sort == "kind" else 2 for each in behind), default=1)


def _ends_chain(timeline: Timeline, index: int, miss: NearMiss) -> bool:
    """Whether just one condition kept a further event from befalling those who took part in this one.

    It did not, if another rule set off that event for them.
    """
    effect, names = miss.rule.conclusion, timeline.db.named(miss.binding)
    if not isinstance(effect, ir.Event) or miss.distance != 1:
        return False
    befallen = [names.get(each) for each in effect.arguments if isinstance(each, str)]
    queued = (
        each.event
        for each in timeline.moments[index + 1 :]
        if each.event and each.raised_by and each.raised_at == index
    )
    return None not in befallen and not any(
        each.symbol == effect.symbol and [name for name in each.arguments if isinstance(name, str)] == befallen
        for each in queued
    )


def _averted(timeline: Timeline, misses: Sequence[NearMiss]) -> Iterator[Averted]:
    vocabulary = timeline.program.vocabulary
    for miss in misses:
        rule = miss.rule.origin
        effect = substitute(rule.conclusions[miss.rule.part], timeline.db.named(miss.binding))
        if not vocabulary.is_detail(effect) and not isinstance(effect, s.SwitchOff):
            say = Fluent(vocabulary, [each for each in rule.things if each.name in free_things(effect)], effect)
            citation = cite_rule(timeline.program.rulebook, rule.name)
            yield Averted(say.averted(effect), citation, listed(list(lacks(timeline, miss))))


def _why_idle(timeline: Timeline, index: int) -> str:
    moment = timeline.moments[index]
    if step_at(timeline, index, details=True)[0].changes:
        return "Nothing changes on the table: the rules only keep a note of it."
    if moment.event is None:
        assert moment.step
        only_derived = moment.step.retract and not moment.dropped
        return "Nothing changes: " + ("that was not a given fact." if only_derived else "the table was so already.")
    if landed := [each for each in moment.effects.with_status("held") if each.literals]:
        rulebook = timeline.program.rulebook
        shown = [each for each in landed if not rulebook.vocabulary.is_detail(concluded(moment.db, each))] or landed
        effects = dict.fromkeys(f"{said(moment.db, e)} [{cite_rule(rulebook, e.rule.name).id}]" for e in shown)
        return f"Nothing changes. Here its effects make no difference: {'; '.join(list(effects)[:_REASONS])}."
    if moment.db.slicer.triggered.get(moment.event.symbol):
        return "Nothing changes: no rule on this event applies here."
    return "Nothing changes: no rule in this edition says what this event does."
