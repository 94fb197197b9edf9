"""Bare verdicts, with no explanation: for replaying a witness, comparing editions or marking a quiz."""

from collections.abc import Iterable
from fractions import Fraction

from rulewright.ontology.errors import Place
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.ontology.values import immutable
from rulewright.queries.dice.answers import cited_measure
from rulewright.queries.loading.inputs import Given, question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.playing import Judged, play, put
from rulewright.queries.wording.warnings import warnings_of
from rulewright.reasoner.compiler.lift import lift_value
from rulewright.reasoner.compiler.scenario import notation_given
from rulewright.reasoner.engine import instances
from rulewright.reasoner.engine.judge import Judgement, Verdict


@immutable
class Outcome:
    """`warnings` are the whole situation's. It is `measured` if it is a chance or an average."""

    verdict: Verdict
    value: str | None
    by: tuple[str, ...]
    warnings: tuple[str, ...]
    measured: bool = False


def outcomes(book: OpenBook, questions: Iterable[str], given: Given = ()) -> list[Outcome]:
    """The same verdicts and values as `ask` gives, at a small part of the cost."""
    timeline = play(book.program, situation_in(book, given))
    warnings, found = tuple(warnings_of(timeline)), []
    for number, text in enumerate(questions, 1):
        question = question_in(book, timeline, text, Place("question", number))
        judged = put(timeline, question)
        judgement = judged.judgement
        if question.measure:
            found.append(Outcome(*cited_measure(judged, question), warnings, measured=True))
            continue
        found.append(Outcome(judgement.verdict, value_text(book, question, judgement), judgement.rules, warnings))
    return found


def outcome_text(book: OpenBook, question: Question, judged: Judged) -> str:
    """The value, or else the verdict."""
    return value_text(book, question, judged.judgement) or judged.judgement.verdict


def value_text(book: OpenBook, question: Question, judgement: Judgement) -> str | None:
    """As it is printed, but that inches have no mark: programs read those as plain numbers."""
    text = printed_value(book, question, judgement)
    if text and text.endswith('"') and text[-2].isdigit():
        return str(Fraction(text[:-1]))
    return text


def printed_value(book: OpenBook, question: Question, judgement: Judgement) -> str | None:
    """An exact number or a level's name. A number that was given keeps the notation that it was given in."""
    if judgement.value is None or isinstance(question.asked, s.Statement):
        return None
    sources = (source for each in judgement.deciding for source, _ in each.by if isinstance(question.asked, s.NumberOf))
    notation: s.Notation = next(
        (notation_given(each.fact) for each in sources if isinstance(each, instances.Given)), ""
    )
    value = lift_value(book.rulebook.vocabulary, question.asked, judgement.value, notation)
    return value.name if isinstance(value, s.Level) else Phrasebook(book.rulebook.vocabulary).sum(value)
