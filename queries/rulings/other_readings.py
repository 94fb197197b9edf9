"""Answers that would change on a likely other reading of what was asked or told. Each is tried before it is named."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import label
from rulewright.ontology.model.situation import Fact, Question
from rulewright.ontology.model.traversal import substitute
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.outcomes import outcome_text
from rulewright.queries.rulings.playing import Judged, play, put, situation_of
from rulewright.queries.wording.statements import spoken
from rulewright.reasoner.engine.timeline import Timeline

_MUTUAL = re.compile(
    r"(?i)_ (?:is )?(?:next to|adjacent to|alongside|beside|near|in (?:base )?contact with|touches|adjoins) _"
)
_MOST_TRIED = 50


def other_readings(book: OpenBook, timeline: Timeline, question: Question, judged: Judged) -> Iterator[str]:
    """The `timeline` is the one that the question's newcomers have not joined."""
    with suppress(InputError):
        yield from _of_one_present(timeline, question, judged)
    with suppress(InputError):
        yield from _both_ways(book, timeline, question, judged)


def _of_one_present(timeline: Timeline, question: Question, judged: Judged) -> Iterator[str]:
    """`is a Ship Ablaze?` asks about a new Ship, but may mean any of those on the table."""
    asked, db = question.asked, timeline.db
    if not isinstance(asked, s.Is | s.Gets) or not asked.positive or judged.judgement.verdict == "yes":
        return
    kinds = [each.kind for each in question.newcomers if each.thing == asked.thing]
    others = replace(question, newcomers=tuple(each for each in question.newcomers if each.thing != asked.thing))
    present = [name for name in db.of_kind(kinds[0]) if all(name in db.of_kind(k) for k in kinds[1:])] if kinds else []
    for name in present[:_MOST_TRIED]:
        instead = substitute(asked, {asked.thing: name})
        if put(timeline, replace(others, asked=instead)).judgement.verdict == "yes":
            said = spoken(timeline.program.vocabulary, instead)
            yield f'"{asked.thing}" is taken for a new one, of which nothing else is known; on the table, {said}'
            return


def _both_ways(book: OpenBook, timeline: Timeline, question: Question, judged: Judged) -> Iterator[str]:
    """`a is next to b` does not make b next to a, unless the relation is declared symmetric."""
    vocabulary, situation = timeline.program.vocabulary, situation_of(timeline)
    for each in vocabulary.of_sort("relation"):
        if each.symmetric or each.at_most_one or len(set(each.kinds)) > 1 or not _MUTUAL.fullmatch(each.pattern):
            continue
        told = [fact.statement for fact in situation.facts]
        links = [link for link in told if isinstance(link, s.Related) and link.relation == each.pattern]
        converse = {replace(link, subject=link.object, object=link.subject) for link in links}.difference(links)
        if converse:
            facts = (*situation.facts, *map(Fact, sorted(converse, key=repr)))
            instead = outcome_text(book, question, put(play(book.program, replace(situation, facts=facts)), question))
            if instead != outcome_text(book, question, judged):
                yield (
                    f'"{label(each.pattern)}" counts only the way round that it is said, and both ways the answer '
                    f'would be {instead}: say it both ways, or declare the relation "(symmetric)"'
                )
