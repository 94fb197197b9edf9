"""Saying a fact, a step or a question by tapping: first the piece, then what is said of it, then the rest."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.queries.pages.books import scope_of
from rulewright.queries.pages.play import (
    GAME,
    NEW,
    Sentence,
    Unfinished,
    Use,
    advanced,
    asks_about,
    openings,
    with_lines,
    without_piece,
)
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import controls
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

_PIECES_SHOWN = 10


def tell(lines: Sequence[str]) -> None:
    session.update(given=in_worker(with_lines, Lane.VERDICT)(session.book(), session.link().given, lines))


class Composer:
    """`done` gets the lines of each whole sentence. A half-made one is dropped if the situation changes under it."""

    def __init__(self, book: OpenBook, use: Use, done: Callable[[list[str]], None] = tell) -> None:
        self.book, self.use, self.done, self.given = book, use, done, session.link().given
        self.pick = controls.guarded(use, self._advance)

    def show(self) -> None:
        made_for, unfinished = st.session_state.get(f"sentence-{self.use}", (None, None))
        if made_for == (scope_of(self.book), self.given):
            self._finish(unfinished)
        else:
            self._begin()

    def _advance(self, sentence: Sentence) -> None:
        now = in_worker(advanced, Lane.VERDICT)(self.book, self.given, self.use, sentence)
        if isinstance(now, Unfinished):
            st.session_state[f"sentence-{self.use}"] = (scope_of(self.book), self.given), now
            return
        self.done(now.lines)
        self._cancel()
        if self.use != "question":
            st.session_state["piece"] = now.subject

    def _cancel(self) -> None:
        st.session_state.pop(f"sentence-{self.use}", None)

    def _begin(self) -> None:
        offer = in_worker(openings, Lane.VERDICT)(self.book, self.given, self.use, st.session_state.get("piece"))
        if offer.subjects:
            self._subjects(offer.subjects, offer.chosen)
        controls.show_mistake(self.use)
        for group in offer.groups:
            draw(tag("p.quiet.group", group.heading))
            options = [(each.words, each) for each in group.sentences]
            controls.chips(f"{self.use}-{group.heading}", options, self.pick, group.shown)
        if self.use == "fact" and offer.chosen not in (GAME, NEW):
            remove = controls.guarded(self.use, partial(self._remove, offer.chosen))
            st.button(plain(f"Take {offer.chosen} off the table"), "remove-piece", on_click=remove, type="tertiary")

    def _subjects(self, subjects: list[str], chosen: str) -> None:
        def choose() -> None:
            st.session_state["piece"] = st.session_state[key]

        key = controls.following(f"piece-{self.use}", chosen)
        if len(subjects) > _PIECES_SHOWN:
            st.selectbox("Which piece?", subjects, key=key, on_change=choose)
        else:
            st.pills("Which piece?", subjects, format_func=plain, key=key, on_change=choose, required=True, wrap=True)

    def _finish(self, so_far: Unfinished) -> None:
        draw(tag("p.lead", tag("b", so_far.words)))
        controls.show_mistake(self.use)
        if so_far.sentence.wants_number:
            key, filled = f"number-{self.use}", so_far.sentence.with_number
            controls.number_field(key, "The number", "OK", self.book, lambda number: self._advance(filled(number)))
        else:
            controls.chips(f"{self.use}-filler", [(each.words, each) for each in so_far.fillers], self.pick, 10)
        st.button("Cancel", f"cancel-{self.use}", on_click=self._cancel, type="tertiary")

    def _remove(self, piece: str) -> None:
        link = session.link()
        about_it = link.ask and in_worker(asks_about, Lane.VERDICT)(self.book, link.given, link.ask, piece)
        question = "" if about_it else link.ask
        session.update(given=in_worker(without_piece, Lane.VERDICT)(self.book, link.given, piece), ask=question)
