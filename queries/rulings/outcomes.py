"""Bare verdicts, with no explanation: for replaying a witness, comparing editions or marking a quiz."""

from collections.abc import Iterable
from dataclasses import dataclass

from rulewright.ontology.errors import Place
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.queries.loading.inputs import Given, question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.reasoner.engine.effects import literal
from rulewright.reasoner.engine.judge import Judgement, Verdict, judge
from rulewright.reasoner.engine.timeline import play
from rulewright.reasoner.provenance.warnings import deciding_rules, warnings_of


@dataclass(frozen=True)
class Outcome:
    """`warnings` are the whole situation's."""

    verdict: Verdict
    value: str | None
    by: tuple[str, ...]
    warnings: tuple[str, ...]


def outcomes(book: OpenBook, questions: Iterable[str], given: Given = ()) -> list[Outcome]:
    """The same verdicts and values as `ask` gives, at a small part of the cost."""
    timeline = play(book.program, situation_in(book, given))
    warnings, found = tuple(warnings_of(timeline)), []
    for number, text in enumerate(questions, 1):
        question = question_in(book, timeline, text, Place("question", number))
        judgement = judge(timeline.joined_by(question.newcomers), question)
        found.append(
            Outcome(judgement.verdict, value_text(book, question, judgement), deciding_rules(judgement), warnings)
        )
    return found


def value_text(book: OpenBook, question: Question, judgement: Judgement) -> str | None:
    """An exact number, or a level's name."""
    if judgement.value is None or isinstance(question.asked, s.Statement):
        return None
    value = literal(book.rulebook.vocabulary, question.asked, judgement.value)
    return value.name if isinstance(value, s.Level) else Phrasebook(book.rulebook.vocabulary).sum(value)
