"""Keeping each box of the editor and its text in the draft alike, whichever of the two changes."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.components.v2 import component

from rulewright.queries.pages.authoring import Draft, completions
from rulewright.ui.app.state import authors
from rulewright.ui.app.state.bench import Bench

_SCRIPT = "\n".join(each.read_text(encoding="utf-8") for each in sorted(Path(__file__).parent.glob("*.js")))
# To delete more characters than this at once starts a new version, so that the history has them.
_SLIGHT_CUT = 20


@dataclass
class Box:
    """One box in one tab. `sent` is what it last held, and `known` what the draft had for it then."""

    bench: Bench
    key: str
    what: str
    read: Callable[[Draft], str]
    write: Callable[[Draft, str], Draft]
    sent: str
    known: str
    overwrote: bool = False

    @property
    def text(self) -> str:
        return str(st.session_state.get(self.key, self.sent))

    def take_typing(self) -> None:
        """Put into the draft whatever has been typed."""
        text, bench = self.text, self.bench
        if text == self.sent:
            return
        self.overwrote |= self.read(bench.draft) != self.known
        goes_on = self.read(bench.draft) == self.known and len(text) >= len(self.sent) - _SLIGHT_CUT
        bench.change(self.write(bench.draft, text), self.what, typing_in=self.key if goes_on else None)
        self.sent, self.known = text, self.read(bench.draft)


def box(bench: Bench, name: str, what: str, read: Callable[[Draft], str], write: Callable[[Draft, str], Draft]) -> Box:
    """Its widget is to have `sent` as its value, the box's `key`, and `take_typing` as its callback.

    A text that was not typed here gets a new widget. Streamlit can lose a value that is set on an old one, when a tap
    cuts the run short, and the browser would then send the old text back.
    """
    name, text = f"box-{bench.key}-{name}", read(bench.draft)
    found = _boxes().get(name)
    if found is None or found.known != text:
        found = _boxes()[name] = Box(bench, f"{name}_{secrets.token_hex(4)}", what, read, write, text, text)
    found.bench, found.what = bench, what
    return found


def catch_up() -> None:
    """A tap that follows the typing closely can cut a callback short, and Streamlit does not call it again."""
    for name in [name for name, each in _boxes().items() if each.key not in st.session_state]:
        del _boxes()[name]
    if behind := [each for each in _boxes().values() if each.text != each.sent]:
        for each in behind:
            each.take_typing()
        st.rerun()


def watch_typing(bench: Bench) -> None:
    """In the browser: send the text at each pause, hold it until the server has it, and complete terms."""
    data = {
        "texts": {name: each.sent for name, each in _boxes().items() if each.bench is bench},
        "version": bench.version,
        "terms": completions(bench.review.book),
        "cookie": None if authors.is_host() else f"{authors.COOKIE}={authors.visitor()}",
    }
    component("typing", js=_SCRIPT, isolate_styles=False)(key="typing", data=data)


def _boxes() -> dict[str, Box]:
    boxes: dict[str, Box] = st.session_state.setdefault("boxes", {})
    return boxes
