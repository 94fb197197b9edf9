"""Trying a question on a situation that was made up, and so may turn out to be unsound."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.outcomes import value_text
from rulewright.queries.rulings.playing import play, put
from rulewright.queries.rulings.results import Answer
from rulewright.queries.wording.questions import question_sentence
from rulewright.queries.wording.warnings import warnings_of
from rulewright.reasoner.engine.judge import rule_names


@dataclass(frozen=True)
class Trial:
    """`answer` is a value or else a verdict, `by` the rules that decide it, and `lost` those that gave way.

    It is `partial` if the question covers several points, and the answer is yes for some and no for others.
    """

    answer: str
    by: tuple[str, ...]
    lost: tuple[str, ...]
    partial: bool


def trial(book: OpenBook, situation: Iterable[str], text: str) -> Trial | None:
    """None if the situation is an error, or raises a warning."""
    try:
        timeline = play(book.program, situation_in(book, situation))
        question = question_in(book, timeline, text, NOWHERE)
        judgement = put(timeline, question).judgement
    except InputError:
        return None
    if any(warnings_of(timeline)):
        return None
    return Trial(
        value_text(book, question, judgement) or judgement.verdict,
        judgement.rules,
        rule_names(each for decision in judgement.decisions for each, _ in decision.lost),
        isinstance(question.asked, s.Gets) and {"yes", "no"} <= {each.verdict for each in judgement.decisions},
    )


def answer_in(book: OpenBook, situation: Iterable[str], question: str) -> Answer:
    """The full answer, where the situation is known to be all that there is."""
    return ask(book, question, situation, quick=True)[0]


def in_question_order(vocabulary: Vocabulary, asked: s.Statement | s.Expression) -> tuple[str, str]:
    """A point without any `not`, as a statement and as a person would ask it. Yes and no are then never in doubt."""
    plain = s.affirmed(asked)
    if isinstance(asked, s.Gets):
        plain = replace(asked, positive=True)
    elif isinstance(asked, s.Acts):
        plain = replace(asked, mode="may" if asked.mode.startswith("may") else "must")
    return Phrasebook(vocabulary).anything(plain), question_sentence(vocabulary, asked)
