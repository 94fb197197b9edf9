"""The reasoner sets and marks the quiz, and nothing arguable is marked wrong."""

import pytest

from rulewright.queries import ask, open_book
from rulewright.queries.learning.lessons import lessons
from rulewright.queries.learning.marking import Pair, mark, next_question
from rulewright.queries.learning.natural import is_natural
from rulewright.queries.learning.quizzes import first_table, paper_quiz, question_table, quiz
from rulewright.queries.learning.scenarios import setup_for
from rulewright.queries.loading.catalogue import book_names
from tests.queries.learning.test_lessons import SHOCK, TREES
from tests.writing import book, says

CHARGE = ("Blue charges Gold",)
IN_WOODS = Pair(
    CHARGE, (*CHARGE, "Gold is in a Woods"), "Gold is in a Woods", None, "Blue gets Shock", "Does…?", "yes", (), "trees"
)


def test_each_pair_differs_in_one_fact_and_just_one_choice_is_right():
    opened = book(SHOCK, TREES)
    pairs = quiz(opened, lessons(opened)[0])
    for pair in pairs:
        assert (set(pair.after) - set(pair.before), set(pair.before) - set(pair.after)) == ({pair.added}, set())
        assert pair.known == says(opened, pair.question, *pair.before)
        right = [each for each in pair.choices if mark(opened, pair, each).mark == "right"]
        assert right == [says(opened, pair.question, *pair.after)]
    assert {pair.known == says(opened, pair.question, *pair.after) for pair in pairs} == {True, False}


def test_a_number_is_moved_across_its_threshold():
    opened = book("rule weak:\nif the strength of a Unit is less than 3\nthen the Unit may not withdraw")
    pair = quiz(opened, lessons(opened)[0])[0]
    assert pair.dropped == "the strength of Blue is 3"
    assert (pair.known, says(opened, pair.question, *pair.after)) == ("silent", "no")


def test_no_question_is_answered_by_the_fact_itself():
    opened = book("rule rally:\nwhen a Shaken Unit rallies\nthen the Unit stops being Shaken")
    added = [pair.added for pair in quiz(opened, lessons(opened)[0])]
    assert added[0] == "then Blue rallies"
    assert "Blue is Shaken" not in added


def test_a_value_is_among_its_choices():
    opened = book("rule pace: the move of a Unit is 6", "rule slow overrides pace: the move of a Shaken Unit is 3/2")
    pair = quiz(opened, lessons(opened)[0])[0]
    assert {each: mark(opened, pair, each).mark for each in pair.choices}.items() >= {
        ("3/2", "right"),
        ("6", "wrong"),
    }


def test_a_wrong_answer_meets_the_clause_that_was_missed():
    marking = mark(book(SHOCK, TREES), IN_WOODS, "yes")
    assert (marking.mark, [each.id for each in marking.missed]) == ("wrong", ["3"])


def test_expecting_a_change_meets_the_exception_that_does_not_apply():
    pair = Pair(CHARGE, (*CHARGE, "Gold is in a Marsh"), "", None, "Blue gets Shock", "Does…?", "yes", (), "trees")
    assert [each.id for each in mark(book(SHOCK, TREES), pair, "no").missed] == ["2", "3"]


@pytest.mark.parametrize(
    ("logics", "why"),
    [
        ((SHOCK, f"assumed\n{TREES}"), "assumes"),
        ((SHOCK, f"{TREES}\ndoubtful: it may mean only thick woods."), "more than one way"),
        ((SHOCK, TREES.replace(" overrides shock", "")), "contradict"),
        ((SHOCK, TREES.replace("\nthen", "\nand the strength of the d is at least 2\nthen")), "number"),
    ],
)
def test_no_guess_is_wrong_where_the_answer_is_arguable(logics, why):
    markings = [mark(book(*logics), IN_WOODS, guess) for guess in ("yes", "no", "silent")]
    assert all(each.mark != "wrong" and why in each.why for each in markings)


def test_no_is_a_fair_reading_of_silence_but_yes_is_not():
    opened = book(
        SHOCK, TREES.replace(" overrides shock", "").replace("the a does not get Shock", "shock does not apply")
    )
    assert [mark(opened, IN_WOODS, each).mark for each in ("silent", "no", "yes")] == ["right", "arguable", "wrong"]


def test_an_assumption_that_was_overridden_leaves_nothing_arguable():
    marking = mark(book(f"assumed\n{SHOCK}", TREES), IN_WOODS, "yes")
    assert (marking.mark, marking.deciding) == ("wrong", "The deciding fact is that Gold is in a Woods.")


def test_a_missed_question_comes_round_until_it_is_right():
    marks = [(0, "wrong"), (1, "right"), (0, "wrong"), (0, "right")]
    assert [next_question(marks[:n], 2) for n in range(5)] == [0, 1, 0, 0, None]


@pytest.mark.parametrize("name", book_names())
def test_every_question_of_a_course_is_ask_s_answer_and_needs_only_what_was_taught(name):
    opened, met, asked = open_book(name), set(), 0
    for lesson in lessons(opened):
        met.update(lesson.clauses)
        met.update(each for step in lesson.steps if (setup := setup_for(opened, step)) for each in setup.also)
        on_paper = paper_quiz(opened, lesson)
        assert on_paper or not lesson.steps, lesson.title
        for pair in {*quiz(opened, lesson), *on_paper}:
            [answer] = ask(opened, pair.question, pair.after, quick=True)
            right = [each for each in pair.choices if mark(opened, pair, each).mark == "right"]
            assert right == [answer.value or answer.verdict]
            assert {each.clause for each in answer.explanation.proof if each.rule} <= met
            assert is_natural(opened, pair.after, pair.question)
            asked += 1
    assert asked >= len(lessons(opened))


def test_the_picture_does_not_give_the_answer_away():
    opened = book("rule spent:\nif a Unit charges a Unit (d)\nthen the d is Shaken")
    pair = quiz(opened, lessons(opened)[0])[0]
    assert mark(opened, pair, "yes").mark == "right"
    assert [each.states for each in question_table(opened, pair).pieces] == [(), ()]


def test_ground_of_which_nothing_is_said_yet_is_not_in_the_first_picture():
    opened = book(SHOCK, TREES)
    [pair] = [each for each in quiz(opened, lessons(opened)[0]) if each.denials == ("Gold is not in Ashby",)]
    assert [each.name for each in first_table(opened, pair).pieces] == ["Blue", "Gold"]
