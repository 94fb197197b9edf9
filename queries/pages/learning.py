"""For Learn: lessons, exercises and quizzes."""

from rulewright.queries.learning.lessons import Lesson, lessons
from rulewright.queries.learning.quizzes import Marking, Pair, mark, quiz
from rulewright.queries.learning.scenarios import Setup, setup_for
from rulewright.queries.learning.trial_questions import answer_in

__all__ = ["Lesson", "Marking", "Pair", "Setup", "answer_in", "lessons", "mark", "quiz", "setup_for"]
