"""What every page stands in: the book and edition, the way to the other pages, and a net for what fails."""

import logging
from functools import cache
from pathlib import Path

import streamlit as st

from rulewright.queries import InputError, OpenBook
from rulewright.ui.app.components import edition_picker
from rulewright.ui.app.components.cards import notice, show_error
from rulewright.ui.app.components.left_out_notice import show_left_out
from rulewright.ui.app.components.markup import draw
from rulewright.ui.app.play import army_lists
from rulewright.ui.app.state import draft_store, session

# Each page's script in views/, which is also its address, and its title.
PAGES = {
    "ruling": "Ruling",
    "house": "House rulings",
    "turns": "Turn by turn",
    "odds": "Odds",
    "rulebook": "Rulebook",
    "contradictions": "Contradictions",
    "map": "Map",
    "learn": "Learn",
    "query": "Query",
    "author": "Author",
}
# The parameters with which a page's link brings the visitor back to where they left it.
_PLACES = {
    "ruling": ("add",),
    "contradictions": ("pieces", "events", "seconds"),
    "learn": ("view", "lesson", "step", "said"),
    "map": ("view", "at", "state", "one", "other"),
    "query": ("query",),
}


def run() -> None:
    # Any icon but an emoji is fetched from the web.
    st.set_page_config(page_title="Rulewright", page_icon="⚖️", layout="wide")
    pages = {
        name: st.Page(session.VIEWS / f"{name}.py", title=title, default=name == "ruling")
        for name, title in PAGES.items()
        if session.has_page(name)
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.html(f"<style>{_styles()}</style>")
    try:
        book = edition_picker.opened(editing=page.url_path == "author")
        if book:
            army_lists.seat_the_hosts()
            _header(book, page.url_path or "ruling")
            with st.container(key="book-notices"):
                _notices(book, page.url_path or "ruling")
            page.run()
    except InputError as error:
        show_error(error)
    except Exception:
        logging.getLogger(__name__).exception("the page %s failed", page.title)
        with st.container(key="failure"):
            draw(
                notice("Rulewright failed here, through no fault of yours. This page's address still holds your work.")
            )
            st.button("Go back a step", on_click=session.undo, disabled=not session.can_undo())


def _notices(book: OpenBook, here: str) -> None:
    """The editor shows a draft's mistakes in its own way."""
    bench = draft_store.follow_link()
    if bench and bench.house_trouble:
        draw(notice("The host's house rules do not fit this draft, so they are left out."))
        show_error(bench.house_trouble)
    if bench and here == "author":
        return
    show_left_out(book, here)
    if bench and not bench.review.book:
        draw(notice("This draft has a mistake that keeps it from opening, so none of its clauses is in play."))
        session.page_link("author", "Mend it in Author →")


@cache
def _styles() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("styles/*.css")))


def _header(book: OpenBook, here: str) -> None:
    places = st.session_state.setdefault("places", {}).setdefault(session.link().book, {})
    places[here] = {name: st.query_params[name] for name in _PLACES.get(here, ()) if name in st.query_params}
    with st.container(key="bar", horizontal=True, wrap=False, vertical_alignment="center"):
        edition_picker.choosers(book)
    with st.container(key="pages", horizontal=True, gap=None):
        for name in filter(session.has_page, PAGES):
            with st.container(key="here" if name == here else f"page-{name}", width="content"):
                session.page_link(name, PAGES[name], places.get(name))
