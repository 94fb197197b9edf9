"""Saying a fact, a step or a question by tapping: first the piece, then what is said of it, then the rest."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.queries.play.edit_situation import with_lines, without_piece
from rulewright.queries.play.sentence_builder import Sentence, Use
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import controls
from rulewright.ui.app.state import session
from rulewright.ui.app.state.memo import taps_for

_ROOTS = {"Unit": "Add a unit", "Terrain": "Add terrain", "Thing": "Add something else"}
_NEW, _GAME = "Add a piece", "The game"
_PIECES_SHOWN = 10
# For each use, the groups of sentences on offer: a heading, their sorts, and how many get a button.
_GROUPS: dict[Use, list[tuple[str, tuple[str, ...], int]]] = {
    "fact": [
        ("Where it is, what it does", ("relation",), 6),
        ("What it is", ("kind",), 5),
        ("Numbers", ("number",), 3),
    ],
    "step": [("What happens", ("event",), 8), ("Or a change that you make", ("kind", "relation", "number"), 3)],
    "question": [
        ("Modifiers", ("modifier", "total"), 4),
        ("May it, must it", ("action",), 4),
        ("States and numbers", ("kind", "relation", "number"), 3),
    ],
}


def tell(lines: list[str]) -> None:
    session.update(given=with_lines(session.book(), session.link().given, lines))


class Composer:
    """`done` gets the lines of each whole sentence. A half-made one is dropped if the situation changes under it."""

    def __init__(self, book: OpenBook, use: Use, done: Callable[[list[str]], None] = tell) -> None:
        self.book, self.use, self.done, self.given = book, use, done, session.link().given
        self.taps = taps_for(book, self.given, use)
        self.pick = controls.guarded(use, self._advance)

    def show(self) -> None:
        made_for, sentence = st.session_state.get(f"sentence-{self.use}", (None, None))
        if made_for == (self.book, self.given):
            self._finish(sentence)
        else:
            self._begin()

    def _advance(self, sentence: Sentence) -> None:
        sentence = self.taps.settled(sentence)
        if sentence.wants:
            st.session_state[f"sentence-{self.use}"] = (self.book, self.given), sentence
            return
        self.done(self.taps.lines(sentence))
        self._cancel()
        units = [name for name, kind in sentence.new if self.taps.vocabulary.is_unit([kind])]
        if self.use != "question":
            st.session_state["piece"] = next(iter([*units, *sentence.filled[:1]]), _GAME)

    def _cancel(self) -> None:
        st.session_state.pop(f"sentence-{self.use}", None)

    def _begin(self) -> None:
        subjects = [*self.taps.pieces, *[_GAME] * bool(self.taps.about(None)), *[_NEW] * (self.use != "question")]
        usual = subjects[0] if self.taps.pieces or self.use == "question" else _NEW
        chosen = st.session_state.get("piece")
        chosen = chosen if chosen in subjects else usual
        if self.taps.pieces:
            self._subjects(subjects, chosen)
        controls.show_mistake(self.use)
        if chosen == _NEW or not self.taps.pieces:
            for root, heading in _ROOTS.items():
                self._group(heading, self.taps.newcomers(root), 6)
            return
        sentences = self.taps.about(None if chosen == _GAME else chosen)
        for heading, sorts, shown in _GROUPS[self.use]:
            self._group(heading, [each for each in sentences if each.sort in sorts], shown)
        if self.use == "fact" and chosen != _GAME:
            remove = controls.guarded(self.use, partial(self._remove, chosen))
            st.button(plain(f"Take {chosen} off the table"), "remove-piece", on_click=remove, type="tertiary")

    def _subjects(self, subjects: list[str], chosen: str) -> None:
        def choose() -> None:
            st.session_state["piece"] = st.session_state[key]

        key = controls.following(f"piece-{self.use}", chosen)
        if len(subjects) > _PIECES_SHOWN:
            st.selectbox("Which piece?", subjects, key=key, on_change=choose)
        else:
            st.pills("Which piece?", subjects, format_func=plain, key=key, on_change=choose, required=True, wrap=True)

    def _group(self, heading: str, sentences: list[Sentence], shown: int) -> None:
        if sentences:
            draw(tag("p.quiet.group", heading))
            controls.chips(f"{self.use}-{heading}", [(each.words, each) for each in sentences], self.pick, shown)

    def _finish(self, sentence: Sentence) -> None:
        draw(tag("p.lead", tag("b", self.taps.worded(sentence))))
        controls.show_mistake(self.use)
        if sentence.wants_number:
            controls.value_field(
                f"number-{self.use}",
                "The number",
                "OK",
                lambda text: self._advance(sentence.with_number(text)),
                "A number",
            )
        else:
            fillers = self.taps.fillers(sentence)
            controls.chips(f"{self.use}-filler", [(each.words, each) for each in fillers], self.pick, 10)
        st.button("Cancel", f"cancel-{self.use}", on_click=self._cancel, type="tertiary")

    def _remove(self, piece: str) -> None:
        link = session.link()
        question = "" if piece.casefold() in link.ask.casefold() else link.ask
        session.update(given=without_piece(self.book, link.given, piece), ask=question)
