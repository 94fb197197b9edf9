"""Parts of a book on the page, with links to its clauses."""

from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup
from streamlit.components.v2 import component

from rulewright.queries.pages.reading import BookText, fragment
from rulewright.queries.pages.wording import printable
from rulewright.ui.app.state import session

_SCRIPT = Path(__file__).with_name("links.js").read_text(encoding="utf-8")


def part(text: BookText, name: str, *arguments: object) -> Markup:
    """A macro of the exported page's, whose links lead to this page."""
    start = f"?{urlencode(session.link().parameters(), doseq=True)}&"
    return Markup(
        fragment(
            text,
            name,
            *arguments,
            address=lambda place: "/rulebook" + start + urlencode({"clause": text.name_of(place)}),
            editor=lambda id: "/author" + start + urlencode({"clause": id}),
        )
    )


def show(text: BookText, key: str, *markup: Markup | None, from_the_top: bool = False) -> None:
    """`from_the_top` scrolls the page up whenever the markup is new."""

    def followed() -> None:
        if isinstance(place := st.session_state[key].get("followed"), str):
            read_from(text.name_of(place))

    mount = component("rulebook", html='<div class="rulebook"></div>', js=_SCRIPT, isolate_styles=False)
    data = {"markup": printable(Markup("").join(filter(None, markup))), "fromTheTop": from_the_top}
    tapped = mount(key=key, data=data, on_followed_change=followed, on_edit_change=lambda: None)
    if isinstance(id := tapped.get("edit"), str):
        session.go("author", {"clause": id})


def read_from(name: str) -> None:
    """Open the text at a clause. Call it from a callback."""
    set_parameters(clause=name, view="", find="")


def set_parameters(**own: str) -> None:
    """One step in the browser's history. An empty parameter is left out."""
    kept = {name: st.query_params.get_all(name) for name in st.query_params if name not in own}
    st.query_params.from_dict(kept | {name: [value] for name, value in own.items() if value})


def shown_so_far(key: str, step: int) -> int:
    count: int = st.session_state.get(key, step)
    return count


def more_button(key: str, step: int, total: int) -> None:
    shown = shown_so_far(key, step)
    if total > shown:
        st.button(
            f"Show more ({total - shown:,} left)",
            f"more-{key}",
            on_click=st.session_state.update,
            args=({key: shown + step},),
        )
