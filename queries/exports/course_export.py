"""The course as one page to print: each lesson with its tables and questions, the answers, and a reference."""

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.queries.exports.html_export import static_page
from rulewright.queries.learning.lessons import Lesson, lessons
from rulewright.queries.learning.natural import prerequisites_of
from rulewright.queries.learning.quizzes import CHOICE_WORDS, mark, question_table, quiz
from rulewright.queries.learning.scenarios import setup_for
from rulewright.queries.learning.trial_questions import answer_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.scenes import Scene, scene
from rulewright.queries.rulings.citations import Citation, cite
from rulewright.queries.wording.plain_english import rule_sentence


@dataclass(frozen=True)
class Case:
    facts: tuple[str, ...]
    table: Scene
    asked: str
    answer: str


@dataclass(frozen=True)
class Reading:
    """A clause, sentences for the rules and terms that its text leaves out, and a case for each rule that is taught."""

    citation: Citation
    sentences: tuple[str, ...]
    cases: tuple[Case, ...] = ()


@dataclass(frozen=True)
class Handout:
    lesson: Lesson
    terms: tuple[Reading, ...]
    rules: tuple[Reading, ...]
    questions: tuple[Case, ...]


def handouts(book: OpenBook) -> list[Handout]:
    return [_handout(book, each) for each in lessons(book)]


def course_page(book: OpenBook, course: list[Handout], picture: Callable[[Scene], str]) -> str:
    return static_page(book, "course.html", course=course, picture=picture)


def reading_of(book: OpenBook, id: str, cases: tuple[Case, ...] = ()) -> Reading:
    rulebook, clause = book.rulebook, book.rulebook.clauses[id]
    sentences = [rule_sentence(each, rulebook.vocabulary) for each in clause.rules if not clause.text.strip()]
    declared = prerequisites_of(book).declared_in.items()
    names = [name for (sort, name), at in declared if at == id and sort in ("kind", "modifier")]
    if not cases and any(each.casefold() not in clause.text.casefold() for each in names):
        sentences.append(f"Its terms: {', '.join(names)}.")
    return Reading(cite(rulebook, id), tuple(sentences), cases)


def _handout(book: OpenBook, lesson: Lesson) -> Handout:
    cases: dict[str, dict[object, Case]] = {}
    for step in lesson.steps:
        own = cases.setdefault(book.rulebook.clause_of[step.rule], {})
        if setup := setup_for(book, step):
            lines = setup.situation(setup.facts)
            headline = answer_in(book, lines, setup.question).headline
            own[lines, setup.asked] = Case(lines, scene(book, lines), setup.asked, headline)
    questions = []
    for pair in quiz(book, lesson):
        marking = mark(book, pair, "")
        cited = "".join(f" [{each}]" for each in marking.answer.clauses)
        answer = f"{CHOICE_WORDS.get(marking.right, marking.right)}. {marking.deciding}{cited} {marking.why}"
        questions.append(Case(pair.after, question_table(book, pair), pair.asked, answer))
    return Handout(
        lesson,
        tuple(reading_of(book, each) for each in lesson.terms),
        tuple(reading_of(book, id, tuple(each.values())) for id, each in cases.items()),
        tuple(questions),
    )
