"""Choosing the book and the edition."""

from collections.abc import Callable
from contextlib import nullcontext, suppress

import streamlit as st

from rulewright.queries import InputError, OpenBook
from rulewright.queries.pages.books import book_names, covers, entries_in_force, entry_choices, printings
from rulewright.ui.app.components.cards import mistakes_shown, show_error
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.state import book_registry, draft_store, session
from rulewright.ui.app.state.url_params import Link

_ENTRIES_LISTED = 40


def opened(editing: bool = False) -> OpenBook | None:
    """The visitor's book. If there is none yet, or it does not open, this draws the way on instead.

    A draft is opened for `editing` without its house rulings, so that none can lock its author out.
    """
    if editing and not session.link().book:
        session.update(book=book_names()[0])
    link = session.link()
    if link.book:
        try:
            # A draft is opened again at each pause in typing, and a spinner would push the boxes down the page.
            typing = editing and link.book.startswith(book_registry.DRAFT)
            with nullcontext() if typing else st.spinner("Opening the book…"):
                bench = draft_store.follow_link()
                return book_registry.whole(link.book) if bench and editing else session.book()
        except InputError as error:
            draw(tag("h1", "This link does not open"))
            show_error(error, places=link.book == book_registry.LOCAL)
            if link.errata:
                st.button("Open it in the usual edition", on_click=session.update, kwargs={"errata": ""})
            if link.house:
                st.button("Open it without its house rulings", on_click=session.update, kwargs={"house": ()})
                if link.book.startswith(book_registry.DRAFT):
                    session.page_link("author", "Or go back to the draft →")
    else:
        draw(tag("h1", "Rulewright"), tag("p.lead", "An umpire for your wargame. Which rules are you playing?"))
        _offer_latest_draft()
    with st.grid(min_column_width=300):
        for key in book_registry.offered():
            if key != link.book:
                with st.container(border=True, height="stretch"), mistakes_shown(places=True):
                    book = book_registry.whole(key)
                    st.button(
                        plain(book.title),
                        f"book-{key}",
                        on_click=session.choose_book,
                        args=(key,),
                        type="primary",
                        width="stretch",
                    )
                    draw(tag("p.quiet", covers(book)))
    if session.has_page("author"):
        session.page_link("author", "Or bring your own book →", **vars(Link(book_names()[0])))
    return None


def _offer_latest_draft() -> None:
    """Author says why, if the drafts cannot be read."""
    with suppress(InputError):
        for each in draft_store.own_drafts()[:1]:
            label = f"Back to your draft of {each.title} →"
            session.page_link("author", label, {"draft": each.key}, **vars(Link(book_registry.DRAFT + each.key)))


def choosers(book: OpenBook) -> None:
    link, official = session.link(), book_registry.edition(session.link().book, session.link().errata, ())
    with st.popover(plain(book.title), key="book-menu", on_change="rerun") as menu:
        if menu.open:
            _books(book, link.book)
    house = f" + {len(link.house)} house" if link.house else ""
    name = official.edition[0].upper() + official.edition[1:]
    with st.popover(plain(name + house), key="edition-menu", on_change="rerun") as menu:
        if menu.open:
            _editions(official)


def _books(book: OpenBook, chosen: str) -> None:
    def choose(key: str) -> None:
        st.session_state["book-menu"] = False
        session.choose_book(key)

    draft = st.session_state.get("draft", "")
    for key in dict.fromkeys([*book_registry.offered(), chosen, *[draft] * bool(book_registry.draft_files(draft))]):
        with mistakes_shown(places=True):
            title = book_registry.whole(key).title + " (draft)" * key.startswith(book_registry.DRAFT)
            _option(title, f"book-{key}", key == chosen, choose, key)
    draw(tag("p.quiet", covers(book)))


def _editions(book: OpenBook) -> None:
    def choose(errata: str) -> None:
        st.session_state["edition-menu"] = False
        session.update(errata=errata)

    def toggle(id: str) -> None:
        ids = [each.id for each in entries if (each.id in in_force) != (each.id == id)]
        session.update(errata="all" if len(ids) == len(entries) else ",".join(ids) or "none")

    entries = entry_choices(book)
    in_force = entries_in_force(book)
    draw(tag("p", tag("b", "Which printing do you have?") if entries else "This book has no errata."))
    for each in printings(book) if entries else ():
        _option(each.name, f"edition-{each.errata}", each.entries == in_force, choose, each.errata)
    if 1 < len(entries) <= _ENTRIES_LISTED:
        draw(tag("p.quiet", "Or choose the errata one by one:"))
        for entry in entries:
            key = f"entry-{entry.id}"
            st.session_state[key] = entry.id in in_force
            st.checkbox(plain(f"[{entry.id}] {entry.title}"), key=key, on_change=toggle, args=(entry.id,))


def _option(words: str, key: str, chosen: bool, choose: Callable[[str], None], value: str) -> None:
    st.button(
        plain("✓ " * chosen + words),
        key,
        on_click=choose,
        args=(value,),
        type="primary" if chosen else "secondary",
        width="stretch",
    )
