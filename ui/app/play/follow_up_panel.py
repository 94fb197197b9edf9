"""The one thing to ask for next, beneath a verdict."""

from collections.abc import Sequence

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.queries.pages.play import FollowUp, Searched, Sentence, fillers_of, is_step, lines_of
from rulewright.ui.app.components.cards import badge
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.play import controls
from rulewright.ui.app.play.composer import tell
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker


def still_searching() -> None:
    """It stands where `next_fact` will, and takes as much room."""
    with st.container(key="searching"):
        draw(tag("p.quiet", "Looking for facts that could change this…"))


def next_fact(book: OpenBook, searched: Searched) -> None:
    link, answer, asked, open_points = session.link(), searched.answer, searched.next_fact, searched.open_points
    if not open_points and answer.searched_fully:
        with st.container(key="searched"):
            draw(tag("p.quiet", "There is nothing more that I need to ask."))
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
            draw(tag("details.more", summary, items, unsure))
        else:
            draw(unsure)
        if link.unknown and not asked:
            st.button("Ask me again", on_click=session.update, kwargs={"unknown": ()}, type="tertiary")


def _ask_for(book: OpenBook, asked: FollowUp) -> None:
    def reply(lines: Sequence[str]) -> None:
        link = session.link()
        if lines:
            tell(lines)
        else:
            session.update(unknown=(*link.unknown, asked.words))

    def give(sentence: Sentence) -> None:
        tell(lines_of(book, sentence))

    number = asked.number
    when = ", before the first step" * any(map(is_step, session.link().given))
    question = f"What is {asked.words}{when}?" if number else f"Is it true that {asked.words}{when}?"
    draw(tag("p", badge("depends", "This could change the answer")), tag("p.lead", tag("b", question)))
    if number and number.wants_number:
        controls.number_field("missing", question, "OK", book, lambda value: give(number.with_number(str(value))))
    elif number:
        levels = in_worker(fillers_of)(book, session.link().given, number)
        controls.chips("levels", [(each.words, each) for each in levels], controls.guarded("reply", give))
    replies = [*([] if number else [("Yes", asked.yes), ("No", asked.no)]), ("Don’t know", ())]
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        for words, lines in replies:
            # The key holds the fact, so that a second tap cannot answer a question that was never seen.
            key = f"reply-{words}-{asked.words}"
            st.button(words, key, on_click=controls.guarded("reply", reply), args=(lines,), width="stretch")
    controls.show_mistake("reply")
