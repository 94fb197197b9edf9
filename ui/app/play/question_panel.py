"""The question, its answer, and the one fact to ask for next."""

from collections.abc import Sequence

import streamlit as st

from rulewright.queries import Answer, OpenBook
from rulewright.queries.play.edit_situation import is_step, with_lines
from rulewright.queries.play.follow_up import FollowUp
from rulewright.queries.play.sentence_builder import Sentence
from rulewright.ui.app.components.cards import badge
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.play import controls
from rulewright.ui.app.play.composer import Composer, tell
from rulewright.ui.app.state import session
from rulewright.ui.app.state.memo import follow_up_to, taps_for


def put(question: str) -> None:
    """For a callback."""
    session.update(ask=question)
    st.session_state["picking"] = False
    controls.back_to_top()


def question_field(book: OpenBook, can_pick: bool) -> None:
    def keep() -> None:
        session.update(ask=st.session_state["question"].strip())

    def toggle() -> None:
        st.session_state["picking"] = not st.session_state.get("picking")

    picking = can_pick and st.session_state.get("picking")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.text_input(
            "Your question",
            key=controls.following("question", session.link().ask),
            on_change=keep,
            placeholder="Type a question, or",
            label_visibility="collapsed",
            autocomplete="off",
        )
        words = "Close" if picking else "Pick another" if session.link().ask else "Pick one"
        st.button(words, "pick", on_click=toggle, disabled=not can_pick)
    if picking:
        with st.container(border=True, key="picker"):
            Composer(book, "question", lambda lines: put(lines[-1])).show()


def next_fact(book: OpenBook, answer: Answer) -> None:
    link = session.link()
    asked = follow_up_to(book, link.given, link.ask, answer, link.unknown)
    open_points = [" and ".join(facts) for facts in answer.to_check]
    open_points += [f"{number} were given" for number in answer.missing]
    if not open_points and answer.searched_fully:
        return
    with st.container(key="follow-up", gap="xsmall"):
        if asked:
            _ask_for(book, asked)
        else:
            draw(tag("p", badge("depends"), " The answer stands only on what you have told me."))
        unsure = None if answer.searched_fully else tag("p.quiet", "Other facts may matter too: I could not try all.")
        if open_points:
            items = tag("ul", *(tag("li", each) for each in open_points[:40]))
            summary = tag("summary", f"It could be different if… ({len(open_points)})")
            draw(tag("details.more", summary, items), unsure)
        else:
            draw(unsure)
        if link.unknown and not asked:
            st.button("Ask me again", on_click=session.update, kwargs={"unknown": ()}, type="tertiary")


def _ask_for(book: OpenBook, asked: FollowUp) -> None:
    def reply(lines: Sequence[str]) -> None:
        link = session.link()
        if lines:
            session.update(given=with_lines(book, link.given, lines))
        else:
            session.update(unknown=(*link.unknown, asked.words))

    def give(sentence: Sentence) -> None:
        tell(taps.lines(sentence))

    taps, number = taps_for(book, session.link().given, "fact"), asked.number
    when = ", before the first step" * any(map(is_step, session.link().given))
    question = f"What is {asked.words}{when}?" if number else f"Is it true that {asked.words}{when}?"
    draw(tag("p", badge("depends", "This could change the answer")), tag("p.lead", tag("b", question)))
    if number and number.wants_number:
        controls.value_field("missing", question, "OK", lambda text: give(number.with_number(text)), "A number")
    elif number:
        controls.chips("levels", [(each.words, each) for each in taps.fillers(number)], controls.guarded("reply", give))
    replies = [*([] if number else [("Yes", asked.yes), ("No", asked.no)]), ("Don’t know", ())]
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        for words, lines in replies:
            # The key holds the fact, so that a second tap cannot answer a question that was never seen.
            key = f"reply-{words}-{asked.words}"
            st.button(words, key, on_click=controls.guarded("reply", reply), args=(lines,), width="stretch")
    controls.show_mistake("reply")
