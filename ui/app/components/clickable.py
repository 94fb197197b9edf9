"""Markup whose parts can be tapped, with edges drawn between them: `st.html` allows neither."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st
from markupsafe import Markup
from streamlit.components.v2 import component

from rulewright.queries.pages.wording import printable

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def clickable(markup: Markup, key: str, on_pick: Callable[[str], None]) -> None:
    """A tap on an element calls `on_pick` with its `data-pick`."""

    def picked() -> None:
        if isinstance(value := st.session_state[key].get("picked"), str):
            on_pick(value)

    mount = component("clickable", html='<div class="rw"></div>', js=_SCRIPT, isolate_styles=False)
    mount(key=key, data={"markup": printable(str(markup))}, on_picked_change=picked)
