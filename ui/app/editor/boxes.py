"""Keeping each box of the editor and its text in the draft alike, whichever of the two changes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.components.v2 import component

from rulewright.queries.pages.authoring import Draft, completions
from rulewright.ui.app.state import authors
from rulewright.ui.app.state.bench import Bench

_SCRIPT = "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("completion.js", "typing.js"))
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
    sent: str = ""
    known: str = ""
    overwrote: bool = False

    def take_typing(self) -> bool:
        """Put into the draft whatever has been typed, and say whether there was any."""
        text, bench = st.session_state.get(self.key, self.sent), self.bench
        if text == self.sent:
            return False
        self.overwrote |= self.read(bench.draft) != self.known
        goes_on = self.read(bench.draft) == self.known and len(text) >= len(self.sent) - _SLIGHT_CUT
        bench.change(self.write(bench.draft, text), self.what, typing_in=self.key if goes_on else None)
        self.sent, self.known = text, self.read(bench.draft)
        return True


def box(bench: Bench, name: str, what: str, read: Callable[[Draft], str], write: Callable[[Draft, str], Draft]) -> Box:
    """Call it before the widget, which is to have the box's `key`, and `take_typing` as its callback."""
    key = f"box-{bench.key}-{name}"
    found = _boxes().setdefault(key, Box(bench, key, what, read, write))
    found.bench, found.what = bench, what
    if key not in st.session_state or read(bench.draft) != found.known:
        found.sent = found.known = st.session_state[key] = read(bench.draft)
        found.overwrote = False
    return found


def catch_up() -> None:
    """A tap that follows the typing closely can cut a callback short, and Streamlit does not call it again."""
    for key in [key for key in _boxes() if key not in st.session_state]:
        del _boxes()[key]
    if [each for each in _boxes().values() if each.take_typing()]:
        st.rerun()


def watch_typing(bench: Bench) -> None:
    """In the browser: send the text at each pause, hold it until the server has it, and complete terms."""
    data = {
        "texts": {key: each.sent for key, each in _boxes().items() if each.bench is bench},
        "version": bench.version,
        "terms": completions(bench.review.book),
        "cookie": None if authors.is_host() else f"{authors.COOKIE}={authors.visitor()}",
    }
    component("typing", js=_SCRIPT, isolate_styles=False)(key="typing", data=data)


def _boxes() -> dict[str, Box]:
    boxes: dict[str, Box] = st.session_state.setdefault("boxes", {})
    return boxes
