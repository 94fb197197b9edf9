"""An answer in two stages: the verdict at once, and then what the search for unstated facts adds to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.follow_up import FollowUp, follow_up
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.results import Answer, Conflict
from rulewright.queries.wording.verdict_style import term_asked


@dataclass(frozen=True)
class Searched:
    """`term` is what the question is about, and `next_fact` what to ask the player for."""

    answer: Answer
    term: str
    next_fact: FollowUp | None

    @property
    def open_points(self) -> list[str]:
        """Each completes "it could be different if"."""
        facts = [" and ".join(each) for each in self.answer.to_check]
        return facts + [f"{number} were given" for number in self.answer.missing]

    @property
    def is_open(self) -> bool:
        return bool(self.open_points or self.answer.depends_on) or not self.answer.searched_fully


def quick_answer(book: OpenBook, question: str, given: Sequence[str]) -> Answer:
    return ask(book, question, given, quick=True)[0]


def full_answer(book: OpenBook, question: str, given: Sequence[str]) -> Answer:
    return ask(book, question, given)[0]


def searched_answer(book: OpenBook, question: str, given: Sequence[str], passed: Collection[str]) -> Searched:
    """`passed` are the facts that the player does not know."""
    answer = full_answer(book, question, given)
    return Searched(answer, term_asked(book, given, question), follow_up(book, given, question, answer, passed))


def is_about(answer: Answer | None, conflict: Conflict) -> bool:
    """Whether this conflict is the answer's verdict."""
    return answer is not None and answer.verdict == "conflict" and set(conflict.rules) <= set(answer.by)
