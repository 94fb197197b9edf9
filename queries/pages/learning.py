"""For Learn: lessons, exercises and quizzes."""

from rulewright.queries.exports.course_export import course_page, handouts, reading_of
from rulewright.queries.learning.hint_mistakes import hint_mistakes
from rulewright.queries.learning.lessons import Lesson, lessons
from rulewright.queries.learning.marking import CHOICE_WORDS, Marking, Pair, mark, next_question
from rulewright.queries.learning.natural import worth_saying
from rulewright.queries.learning.quizzes import first_table, question_table, quiz
from rulewright.queries.learning.scenarios import Setup, setup_for
from rulewright.queries.learning.trial_questions import answer_in

__all__ = [
    "CHOICE_WORDS",
    "Lesson",
    "Marking",
    "Pair",
    "Setup",
    "answer_in",
    "course_page",
    "first_table",
    "handouts",
    "hint_mistakes",
    "lessons",
    "mark",
    "next_question",
    "question_table",
    "quiz",
    "reading_of",
    "setup_for",
    "worth_saying",
]
