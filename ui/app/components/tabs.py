"""A page with several views, of which the link names the one on show."""

from collections.abc import Mapping, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def chosen_view(titles: Mapping[str, str], key: str, forget: tuple[str, ...] = ()) -> str:
    """Draw the switch. The first view is the default; a tap drops the parameters in `forget`."""

    def tapped() -> None:
        # All at once, so that it is one step in the browser's history.
        kept = {name: st.query_params.get_all(name) for name in st.query_params if name not in forget}
        st.query_params.from_dict(kept | {"view": [st.session_state[key]]})

    named = st.query_params.get("view", "")
    st.session_state[key] = view = named if named in titles else next(iter(titles))
    st.segmented_control(
        "Show",
        list(titles),
        format_func=titles.__getitem__,
        key=key,
        required=True,
        label_visibility="collapsed",
        on_change=tapped,
    )
    return view


def linked_tabs(titles: Sequence[str], parameter: str) -> Sequence[DeltaGenerator]:
    """Tabs that are all drawn. The link names the open one, in lower case."""
    key, named = f"tabs-{parameter}", st.query_params.get(parameter, "").capitalize()
    st.session_state[key] = named if named in titles else titles[0]
    return st.tabs(
        titles, key=key, on_change=lambda: st.query_params.update({parameter: st.session_state[key].lower()})
    )
