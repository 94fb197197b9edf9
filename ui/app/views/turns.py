"""Turn by turn: add events one at a time, step back and forth through them, and undo the last."""

import streamlit as st

from rulewright.queries import InputError
from rulewright.queries.pages.play import Outline, is_step, misspelling, outline, scene, starts, without_last_step
from rulewright.ui.app.charts.situation_picture import picture
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import controls, situation_editor
from rulewright.ui.app.play.composer import Composer, tell
from rulewright.ui.app.play.step_card import what_changed
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

PARAMETER = "step"

book, link = session.book(), session.link()


def look_at(step: int | None) -> None:
    """None is the last, whichever that comes to be."""
    if step is None:
        st.query_params.pop(PARAMETER, None)
    else:
        st.query_params[PARAMETER] = str(step)


def happen(lines: list[str]) -> None:
    tell(lines)
    look_at(None)
    controls.back_to_top()


def typed(text: str) -> None:
    line = text.strip() if is_step(text) else f"then {text.strip()}"
    if slip := in_worker(misspelling, Lane.VERDICT)(book, session.link().given, line):
        raise controls.Queried(
            f"There is no {slip.typed} on the table. Did you mean {slip.meant}?",
            (f"Yes, {slip.meant}", lambda: typed(slip.mended)),
            (f"No, {slip.typed} is new", lambda: happen([line])),
        )
    happen([line])


def take_back() -> None:
    session.update(given=without_last_step(session.link().given))
    look_at(None)


def show_step(ruled: Outline) -> None:
    steps = ruled.steps
    wanted = st.query_params.get(PARAMETER, "")
    at = next((n for n in range(len(steps)) if str(n) == wanted), len(steps))
    if steps:
        with st.container(key="stepper", horizontal=True, wrap=False, vertical_alignment="center"):
            st.button("‹ Back", on_click=look_at, args=(at - 1,), disabled=at == 0)
            draw(tag("p.centred", tag("b", f"Step {at} of {len(steps)}" if at else "The start")))
            st.button("Next ›", on_click=look_at, args=(at + 1,), disabled=at == len(steps))
    now, before = (in_worker(scene)(book, link.given, step) for step in (at, max(at - 1, 0)))
    changed = [each.name for each in now.pieces if each not in before.pieces]
    happened = [each for each in ruled.timeline if each.number == at]
    draw(tag("h2", steps[at]) if at else None, picture(now, changed), *what_changed(happened))


ruled = situation_editor.attempt(lambda: in_worker(outline, Lane.VERDICT)(book, link.given))
if isinstance(ruled, InputError):
    situation_editor.heading("The table", ("given",))
    situation_editor.typing(book, ruled)
else:
    steps = ruled.steps
    shown, next_step = st.columns(2, gap="medium")
    with shown:
        if link.given:
            show_step(ruled)
        else:
            situation_editor.examples(
                [each for each in in_worker(starts, Lane.VERDICT)(book) if any(map(is_step, each.given))],
                lambda: look_at(1),
            )
    with next_step:
        situation_editor.heading("What happens next?" if link.given else "Set up a table", ("given",))
        with st.container(border=True, key="editor"):
            Composer(book, "step", happen).show()
            if link.given:
                controls.value_field("event", "What happens", "Add", typed, "Or type what happens")
        if steps:
            draw(tag("h2", "So far"))
            with st.container(key="told", gap=None):
                for number, event in list(steps.items())[-50:]:
                    words = plain(f"{number}. {event}")
                    st.button(words, f"step-{number}", on_click=look_at, args=(number,), type="tertiary", wrap=True)
            st.button("Take back the last step", on_click=take_back)
        if link.given:
            session.page_link("ruling", "Get a ruling on the table as it now stands →")
controls.scroll_if_asked()
