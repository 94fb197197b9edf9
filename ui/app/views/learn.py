"""Learn: each normal rule and then its exceptions, a quiz on them, and the quick-reference sheet."""

from collections import Counter

import streamlit as st
from markupsafe import Markup

from rulewright.queries import OpenBook, consolidated, quick_reference
from rulewright.queries.pages.books import scope_of
from rulewright.queries.pages.learning import Lesson, lessons, quiz
from rulewright.queries.pages.reading import fragment, fragment_style, sheet_page
from rulewright.queries.pages.wording import counted
from rulewright.ui.app.components.exercises import show_pair, show_step
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.components.tabs import chosen_view
from rulewright.ui.app.play.controls import back_to_top, scroll_if_asked
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker

VIEWS = {"lesson": "Lesson", "quiz": "Quiz", "sheet": "Quick reference"}
state = st.session_state


def go(view: str, lesson: Lesson, step: int = 0) -> None:
    st.query_params.update(view=view, lesson=lesson.steps[0].rule, step=str(step + 1))
    back_to_top()


def step_in_link(steps: int) -> int:
    text = st.query_params.get("step", "")
    return min(max(int(text) - 1, 0), steps - 1) if text.isdecimal() and len(text) < 6 else 0


def choose_lesson(path: list[Lesson]) -> int:
    rules = [each.steps[0].rule for each in path]
    named = st.query_params.get("lesson", "")
    state["learn-lesson"] = rule = named if named in rules else rules[0]

    def label(rule: str) -> str:
        number = rules.index(rule)
        exceptions = len(path[number].steps) - 1
        return f"{number + 1}. {path[number].title}" + f" ({counted(exceptions, 'exception')})" * bool(exceptions)

    st.selectbox(
        f"Lesson {rules.index(rule) + 1} of {len(path)}",
        rules,
        format_func=label,
        key="learn-lesson",
        on_change=lambda: st.query_params.update(lesson=state["learn-lesson"], step="1"),
    )
    return rules.index(rule)


def lesson_view(book: OpenBook, path: list[Lesson], at: int, scope: str) -> None:
    lesson = path[at]
    step = step_in_link(len(lesson.steps))
    show_step(book, lesson, step, f"switch-{scope}-{step}")
    with st.container(horizontal=True):
        back = ("lesson", lesson, step - 1) if step else ("lesson", path[at - 1])
        st.button("Back", on_click=go, args=back, disabled=not (step or at))
        if lesson.steps[step + 1 :]:
            label = "Next exception" if step else "Next: an exception"
            st.button(label, on_click=go, args=("lesson", lesson, step + 1), type="primary")
        else:
            st.button("Next: the quiz", on_click=go, args=("quiz", lesson), type="primary")


def quiz_view(book: OpenBook, path: list[Lesson], at: int, scope: str) -> None:
    lesson = path[at]
    with st.spinner("Setting the questions…"):
        pairs = in_worker(quiz)(book, lesson)
    guesses: dict[int, str] = state.setdefault(f"guesses-{scope}", {})
    marks: dict[int, str] = state.setdefault(f"marks-{scope}", {})
    number = step_in_link(len(pairs)) if pairs else 0
    if pairs:
        draw(tag("p.kicker", f"Question {number + 1} of {len(pairs)}"))
        marking = show_pair(book, pairs[number], guesses.get(number), lambda guess: guesses.update({number: guess}))
        if marking is None:
            return
        marks[number] = marking.mark
    else:
        draw(tag("p", "No single fact changes what this rule says, so there is nothing to ask."))
    if pairs[number + 1 :]:
        st.button("Next question", on_click=go, args=("quiz", lesson, number + 1), type="primary")
        return

    def again() -> None:
        guesses.clear()
        marks.clear()
        go("quiz", lesson)

    tally = Counter(marks.values())
    score = ", ".join(f"{tally[each]} {each}" for each in ("right", "wrong", "arguable") if tally[each])
    draw(tag("h2", f"This quiz: {score}.") if score else None)
    with st.container(horizontal=True):
        if pairs:
            st.button("Try again", on_click=again)
        if path[at + 1 :]:
            st.button("Next lesson", on_click=go, args=("lesson", path[at + 1]), type="primary")
        else:
            st.button("That was the last: get the quick reference", on_click=go, args=("sheet", lesson), type="primary")


def sheet_view(book: OpenBook) -> None:
    st.download_button(
        "Download to print", lambda: in_worker(sheet_page)(book), "quick-reference.html", "text/html", on_click="ignore"
    )
    st.html(f"<style>{fragment_style()}</style>")
    sheet = Markup(fragment(consolidated(book), "quick_reference", quick_reference(book)))
    draw(tag("p.quiet", f"{book.title}, {book.edition}."), tag("div.rulebook", sheet))


book, view = session.book(), chosen_view(VIEWS, "learn-view", forget=("step",))
if view == "sheet":
    sheet_view(book)
elif path := in_worker(lessons)(book):
    at = choose_lesson(path)
    scope = f"{scope_of(book)}-{path[at].steps[0].rule}"
    (lesson_view if view == "lesson" else quiz_view)(book, path, at, scope)
else:
    draw(tag("p", "Lessons are made from a book's logic, and this book has none yet."))
    session.page_link("author", "Add some in Author →")
scroll_if_asked()
