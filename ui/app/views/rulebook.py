"""Rulebook: the consolidated text of the chosen edition, its glossary, what changed, and its exports."""

import streamlit as st

from rulewright.queries.pages.reading import fragment_style
from rulewright.ui.app.reader.browse import show_glossary, show_search, show_text
from rulewright.ui.app.reader.clause_view import set_parameters
from rulewright.ui.app.reader.downloads import show_downloads
from rulewright.ui.app.reader.redline_view import show_changes
from rulewright.ui.app.state import session

VIEWS = {"": "Text", "glossary": "Glossary", "changes": "Changes", "download": "Download"}

book, state = session.book(), st.session_state
view, words = st.query_params.get("view", ""), st.query_params.get("find", "").strip()
view = view if view in VIEWS else ""
state["rulebook-view"], state["rulebook-find"] = VIEWS[view], words


def view_chosen() -> None:
    set_parameters(view=next(name for name, title in VIEWS.items() if title == state["rulebook-view"]), find="")


st.html(f"<style>{fragment_style()}</style>")
with st.container(key="rulebook-tools", horizontal=True):
    st.segmented_control(
        "View",
        list(VIEWS.values()),
        key="rulebook-view",
        required=True,
        on_change=view_chosen,
        label_visibility="collapsed",
    )
    if view in ("", "glossary"):
        st.text_input(
            "Search",
            key="rulebook-find",
            placeholder="Find a term" if view else "Search for words or a number",
            on_change=lambda: set_parameters(find=state["rulebook-find"].strip()),
            label_visibility="collapsed",
            max_chars=200,
        )
if view == "glossary":
    show_glossary(book, words)
elif view == "changes":
    show_changes(book)
elif view == "download":
    show_downloads(book)
elif words:
    show_search(book, words)
else:
    show_text(book, st.query_params.get("clause", "").strip())
