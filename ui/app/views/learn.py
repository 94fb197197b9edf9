"""Learn: a course of lessons, a quiz on each, and the quick-reference sheet."""

from collections import Counter
from itertools import takewhile

import streamlit as st
from markupsafe import Markup

from rulewright.queries import OpenBook, consolidated, quick_reference
from rulewright.queries.pages.books import scope_of
from rulewright.queries.pages.learning import (
    Lesson,
    course_page,
    handouts,
    hint_mistakes,
    lessons,
    mark,
    next_question,
    quiz,
)
from rulewright.queries.pages.reading import fragment, fragment_style, sheet_page
from rulewright.queries.pages.wording import drafts_notice
from rulewright.ui.app.charts.situation_picture import picture
from rulewright.ui.app.components.cards import notice
from rulewright.ui.app.components.exercises import show_choices, show_marking, show_pair, show_step, show_terms
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.components.tabs import chosen_view
from rulewright.ui.app.play.controls import back_to_top, scroll_if_asked
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

VIEWS = {"lesson": "Lesson", "quiz": "Quiz", "sheet": "Quick reference"}
MOST_GUESSES, COURSE_SECONDS = 200, 300
state = st.session_state


def go(view: str, lesson: Lesson, step: int = 0) -> None:
    """Step 0 is a lesson's terms, if it has any. In a quiz, the step counts the questions that have been put."""
    kept = {
        name: st.query_params.get_all(name) for name in st.query_params if name != "said" or (step and view == "quiz")
    }
    st.query_params.from_dict(kept | {"view": [view], "lesson": [lesson.key], "step": [str(step)]})
    back_to_top()


def step_in_link(first: int, last: int) -> int:
    text = st.query_params.get("step", "")
    return min(max(int(text), first), last) if text.isdecimal() and len(text) < 6 else first


def choose_lesson(path: list[Lesson]) -> int:
    named = st.query_params.get("lesson", "")
    holding = (n for n, each in enumerate(path) if named in (each.key, *(step.rule for step in each.steps)))
    state["learn-lesson"] = at = next(holding, 0)
    st.selectbox(
        plain(f"Lesson {at + 1} of {len(path)}" + f" · {path[at].chapter}" * bool(path[at].chapter)),
        range(len(path)),
        format_func=lambda n: f"{n + 1}. {path[n].title}",
        key="learn-lesson",
        on_change=lambda: go(view, path[state["learn-lesson"]]),
    )
    return at


def lesson_view(book: OpenBook, path: list[Lesson], at: int) -> None:
    lesson = path[at]
    first = 0 if lesson.terms else 1
    step = step_in_link(first, len(lesson.steps))
    draw(tag("p.change.known", tag("b", "From the teacher: "), lesson.note) if lesson.note and step == first else None)
    if step:
        show_step(book, lesson, step - 1, f"switch-{scope_of(book)}-{lesson.key}-{step}")
    else:
        show_terms(book, lesson)
    with st.container(horizontal=True):
        back = ("lesson", lesson, step - 1) if step > first else ("lesson", path[at - 1], len(path[at - 1].steps))
        st.button("Back", on_click=go, args=back, disabled=step == first and not at)
        if coming := lesson.steps[step:]:
            label = "Next: an exception" if coming[0].excepts else "Next"
            st.button(label, on_click=go, args=("lesson", lesson, step + 1), type="primary")
        elif lesson.steps:
            st.button("Next: the quiz", on_click=go, args=("quiz", lesson), type="primary")
        else:
            onward(path, at)


def quiz_view(book: OpenBook, path: list[Lesson], at: int) -> None:
    """The link holds the choices made so far, a digit each, from which the rest is worked out again."""
    lesson = path[at]
    with st.spinner("Setting the questions…"):
        pairs = in_worker(quiz)(book, lesson)
    said = "".join(takewhile(str.isdecimal, st.query_params.get("said", "")[:MOST_GUESSES]))
    said = said[: step_in_link(1, len(said) + 1)]
    marks: list[tuple[int, str]] = []
    for digit in said:
        if (number := next_question(marks, len(pairs))) is None:
            break
        guess = pairs[number].choices[min(int(digit), len(pairs[number].choices) - 1)]
        marking = in_worker(mark)(book, pairs[number], guess)
        marks.append((number, marking.mark))
    coming = next_question(marks, len(pairs))
    answered = bool(marks) and (coming is None or step_in_link(1, len(marks) + 1) == len(marks))
    if pairs:
        number, turn = (marks[-1][0], len(marks)) if answered else (coming or 0, len(marks) + 1)
        draw(
            tag("p.kicker", f"Question {turn} of {len(pairs)}" if turn <= len(pairs) else "Once more: you missed this")
        )
        show_pair(book, pairs[number])
        if not answered:
            show_choices(pairs[number], lambda choice: st.query_params.update(said=f"{said}{choice}", step=str(turn)))
            return
        show_marking(marking, guess)
        if coming is not None:
            st.button("Next question", on_click=go, args=("quiz", lesson, turn + 1), type="primary")
            return
    tally = Counter(each for _, each in marks[: len(pairs)])
    score = ", ".join(f"{tally[each]} {each}" for each in ("right", "wrong", "arguable") if tally[each])
    draw(tag("h2", f"At the first try: {score}.") if score else tag("p", "This lesson has no question to ask."))
    with st.container(horizontal=True):
        if pairs:
            st.button("Try again", on_click=go, args=("quiz", lesson))
        onward(path, at)


def onward(path: list[Lesson], at: int) -> None:
    if path[at + 1 :]:
        st.button("Next lesson", on_click=go, args=("lesson", path[at + 1]), type="primary")
    else:
        st.button("That was the last: get the quick reference", on_click=go, args=("sheet", path[at]), type="primary")


def sheet_view(book: OpenBook) -> None:
    st.download_button(
        "Download to print", lambda: in_worker(sheet_page)(book), "quick-reference.html", "text/html", on_click="ignore"
    )
    st.download_button(
        "Download the whole course",
        lambda: course_page(book, in_worker(handouts, Lane.LONG, seconds=COURSE_SECONDS)(book), picture),
        "course.html",
        "text/html",
        on_click="ignore",
    )
    st.html(f"<style>{fragment_style()}</style>")
    sheet = Markup(fragment(consolidated(book), "quick_reference", quick_reference(book)))
    draw(tag("p.quiet", f"{book.title}, {book.edition}."), tag("div.rulebook", sheet))


book, view = session.book(), chosen_view(VIEWS, "learn-view", forget=("step", "said"))
if drafts := drafts_notice(book):
    draw(notice(drafts))
if view == "sheet":
    sheet_view(book)
elif path := in_worker(lessons)(book):
    (lesson_view if view == "lesson" else quiz_view)(book, path, choose_lesson(path))
    if mistakes := in_worker(hint_mistakes)(book):
        listed = tag("ul", *(tag("li", each) for each in mistakes))
        draw(tag("details.more", tag("summary", f"For the teacher: hints with no effect ({len(mistakes)})"), listed))
else:
    draw(tag("p", "Lessons are made from a book's logic, and this book has none yet."))
    session.page_link("author", "Add some in Author →")
scroll_if_asked()
