"""Answers that hang on how events were taken: their order, one told as a fact, or a number taken past 0."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Fact, Question, Step
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.outcomes import outcome_text
from rulewright.queries.rulings.playing import Judged, play, put, situation_of
from rulewright.queries.wording.statements import said, spoken, stated
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_event
from rulewright.reasoner.compiler.scenario import Query
from rulewright.reasoner.compiler.traversal import walk
from rulewright.reasoner.engine.relevance import rules_behind
from rulewright.reasoner.engine.timeline import Timeline, in_other_orders

_MOST_TOLD = 3
_NAMED = 3
# In moments, and in the situation's own steps.
_SHORT_GAME, _MOST_STEPS = 20, 8


def event_doubts(book: OpenBook, timeline: Timeline, question: Question, judged: Judged) -> Iterator[str]:
    """The `timeline` is the one that the question's newcomers have not joined."""
    outcome = partial(outcome_text, book, question)
    yield from _past_zero(timeline, judged.query)
    steps = _branching_steps(timeline, free_things(question.asked))
    if steps and any(rule.trigger for rule in rules_behind(timeline, judged.query.asked).rules):
        for step, other in _other_endings(timeline, steps):
            with suppress(InputError):
                if (instead := outcome(put(other, question))) != outcome(judged):
                    yield _order_warning(timeline, step, f"the answer would be {instead}")
                    break
    situation = situation_of(timeline)
    for fact, event in _told_in_the_past(timeline)[:_MOST_TOLD]:
        facts = tuple(each for each in situation.facts if each != fact)
        with suppress(InputError):
            other = play(book.program, replace(situation, facts=facts, steps=(Step(event), *situation.steps)))
            if (instead := outcome(put(other, question))) != outcome(judged):
                yield f"{_past_warning(timeline, fact, event)}, and the answer is then {instead}"


def ruling_event_doubts(timeline: Timeline) -> Iterator[str]:
    for step, other in islice(_other_endings(timeline, _branching_steps(timeline)), 1):
        mine, theirs = ({stated(each.db, given) for given in each.db.givens} for each in (timeline, other))
        vocabulary = timeline.program.vocabulary
        point = min(spoken(vocabulary, each) for each in theirs - mine or mine - theirs)
        yield _order_warning(timeline, step, f'it would {"" if theirs - mine else "not "}end that "{point}"')
    derived = timeline.program.vocabulary.derived
    for fact, event in _told_in_the_past(timeline):
        if isinstance(fact.statement, s.Related) and ("relation", fact.statement.relation) in derived:
            yield _past_warning(timeline, fact, event)


def _past_zero(timeline: Timeline, query: Query) -> Iterator[str]:
    """A number that events took below 0 no longer meets a rule that waits for it to be 0."""
    db = timeline.db
    changed = (each for each in db.givens if each.causes) if len(timeline.moments) > 1 else ()
    below = {each.atom.predicate: each for each in changed if isinstance(each.value, int | Fraction) and each.value < 0}
    for rule in rules_behind(timeline, query.asked).rules if below else ():
        for node in walk(rule.body):
            match node:
                case ir.Compare("=", ir.Atom(predicate), ir.Constant(0)) if predicate in below:
                    yield (
                        f"{said(db, below[predicate])} after the events, and rule {rule.name} asks for exactly 0: "
                        'write "is at most 0" there if less should do'
                    )


def _branching_steps(timeline: Timeline, about: Collection[str] = ()) -> list[int]:
    """The latest steps that queued several events. In a long game, only those that facts and events link to `about`."""
    branching = [moment for moment in timeline.moments if len(moment.queued) > 1]
    if branching and about and len(timeline.moments) > _SHORT_GAME:
        groups = [
            {name for name in each.event.arguments if isinstance(name, str)} for each in timeline.moments if each.event
        ]
        groups += (
            set(each.atom.terms) for each in (*timeline.moments[0].db.givens, *timeline.db.givens) if each.places[1:]
        )
        linked = set(about)
        while near := [group for group in groups if not (group.isdisjoint(linked) or group <= linked)]:
            linked.update(*near)
        branching = [each for each in branching if any(not linked.isdisjoint(event.arguments) for event in each.queued)]
    return list(dict.fromkeys(moment.stated for moment in branching))[-_MOST_STEPS:]


def _other_endings(timeline: Timeline, steps: list[int]) -> Iterator[tuple[int, Timeline]]:
    """Each game that ends with other facts, after the step whose events it takes in another order."""
    for step in steps:
        if ("other orders", step) not in timeline.memo:
            facts = {given.fact for given in timeline.db.givens}
            others = in_other_orders(timeline, step)
            timeline.memo["other orders", step] = [
                each for each in others if {given.fact for given in each.db.givens} != facts
            ]
        yield from ((step, each) for each in timeline.memo["other orders", step])


def _order_warning(timeline: Timeline, step: int, otherwise: str) -> str:
    vocabulary = timeline.program.vocabulary
    queues = [moment.queued for moment in timeline.moments if len(moment.queued) > 1 and moment.stated == step]
    events = [f'"{spoken(vocabulary, lift_event(vocabulary, each))}"' for each in queues[0][:_NAMED]]
    events += ["others"] * (len(queues) > 1 or len(queues[0]) > _NAMED)
    return (
        f"{listed(events)} are set off together, and the rules do not say which comes first; they are played in "
        f"alphabetical order, but in another {otherwise}"
    )


def _told_in_the_past(timeline: Timeline) -> list[tuple[Fact, s.Happens]]:
    """Each given relation in a past tense that an event leaves as its record, with that event."""
    memo = timeline.program.memo
    if "records" not in memo:
        memo["records"] = {
            each.relation: (rule.trigger, each)
            for rule in reversed(list(timeline.program.rulebook.rules.values()))
            for each in (rule.conclusions if rule.trigger else ())
            if isinstance(each, s.Related) and each.positive and _is_past(each.relation)
            if rule.trigger and set(rule.trigger.arguments) == {each.subject, each.object}
        }
    found = []
    for fact in situation_of(timeline).facts if memo["records"] else ():
        if isinstance(told := fact.statement, s.Related) and told.positive and told.relation in memo["records"]:
            trigger, record = memo["records"][told.relation]
            names = {record.subject: told.subject, record.object: told.object}
            found.append((fact, s.Happens(trigger.event, tuple(names[each] for each in trigger.arguments))))
    return found


def _is_past(relation: str) -> bool:
    verb = relation.split()[1].casefold()
    return verb in ("has", "had", "was") or verb.endswith("ed")


def _past_warning(timeline: Timeline, fact: Fact, event: s.Happens) -> str:
    told, happening = (spoken(timeline.program.vocabulary, each) for each in (fact.statement, event))
    return f'"{told}" is taken as a fact, and sets nothing off: to play it out, write "then {happening}"'
