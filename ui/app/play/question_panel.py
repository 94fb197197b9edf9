"""The question: typed, or picked by tapping."""

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.ui.app.components.cards import mistakes_shown
from rulewright.ui.app.play import controls
from rulewright.ui.app.play.composer import Composer
from rulewright.ui.app.state import session


def put(question: str) -> None:
    """For a callback."""
    session.update(ask=question)
    st.session_state["picking"] = False
    controls.back_to_top()


def question_field(book: OpenBook) -> None:
    def keep() -> None:
        session.update(ask=st.session_state["question"].strip())

    def toggle() -> None:
        st.session_state["picking"] = not st.session_state.get("picking")

    picking = st.session_state.get("picking")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.text_input(
            "Your question",
            key=controls.following("question", session.link().ask),
            on_change=keep,
            placeholder="Ask in your own words, or",
            label_visibility="collapsed",
            autocomplete="off",
        )
        words = "Close" if picking else "Pick another" if session.link().ask else "Pick one"
        st.button(words, "pick", on_click=toggle)
    if picking:
        with st.container(border=True, key="picker"), mistakes_shown():
            Composer(book, "question", lambda lines: put(lines[-1])).show()
