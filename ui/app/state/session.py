"""One visitor's book, edition and situation. The URL holds them, so a reload loses nothing and a link shares them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.ui.app import settings
from rulewright.ui.app.components.markup import plain
from rulewright.ui.app.state import book_registry
from rulewright.ui.app.state.url_params import PARAMETERS, Link, lines_in, read_link

VIEWS = Path(__file__).parent.parent / "views"
_UNDO_STEPS = 100


def link() -> Link:
    found = read_link(st.query_params.get_all)
    return replace(found, book=found.book or book_registry.host_key() or "")


def book(errata: str | None = None) -> OpenBook:
    """The chosen book with the evening's house rulings, in the chosen edition or else in this one."""
    now = link()
    return book_registry.edition(now.book, errata or now.errata, now.house)


def is_shared() -> bool:
    """If so, no page may read or write a file of the host's at a visitor's word."""
    return settings.current.shared


def book_path() -> Path | None:
    """Where the chosen book is on the host. None if it is bundled or in memory, and on a shared server."""
    host = settings.current
    return Path(host.book) if host.book and link().book == book_registry.LOCAL and not host.shared else None


def update(**changes: Any) -> None:
    """Change some of the link's fields, and keep the page's own parameters. Call it from a widget's callback."""
    own = {name: st.query_params.get_all(name) for name in st.query_params if name not in PARAMETERS}
    st.query_params.from_dict(_changed(changes).parameters() | own)


def undo() -> None:
    if can_undo():
        st.query_params.from_dict(st.session_state["history"].pop().parameters())


def can_undo() -> bool:
    history = st.session_state.get("history")
    return bool(history) and st.session_state["history"][-1].book == link().book


def choose_book(key: str) -> None:
    """Each book's situation and house rulings wait for the visitor to come back to it."""
    left = st.session_state.setdefault("left", {})
    left[link().book] = link()
    st.query_params.from_dict(left.get(key, Link(key)).parameters())


def use_files(files: Mapping[str, str | bytes]) -> None:
    """Make a book in memory this visitor's book. Raises InputError, and changes nothing, if it does not load."""
    was_draft = link().book.startswith(book_registry.DRAFT)
    key = st.session_state["draft"] = book_registry.keep_draft(files, st.session_state.get("draft"))
    if was_draft:
        update(book=key, errata="")
    else:
        choose_book(key)


def files() -> Mapping[str, str | bytes] | None:
    """What `use_files` was last given, if the visitor has such a book."""
    return book_registry.draft_files(link().book) or book_registry.draft_files(st.session_state.get("draft", ""))


def has_page(page: str) -> bool:
    return (VIEWS / f"{page}.py").is_file()


def go(page: str, own: Mapping[str, str] | None = None, **changes: Any) -> NoReturn:
    """Switch to a page, with parameters of its `own` and changes to the link. Not from a callback."""
    st.switch_page(VIEWS / f"{page}.py", query_params={**_changed(changes).parameters(), **(own or {})})


def page_link(page: str, label: str, own: Mapping[str, str] | None = None, **changes: Any) -> None:
    """A link to a page that carries the visitor's book, edition and situation along."""
    parameters = replace(link(), **changes).parameters()
    st.page_link(VIEWS / f"{page}.py", label=plain(label), query_params={**parameters, **(own or {})})


def open_in_ruling(given: Iterable[str], question: str = "", errata: str | None = None) -> NoReturn:
    """Load a situation into Ruling, where Undo brings back the one before. Not from a callback."""
    go("ruling", given=lines_in(given), ask=question, errata=errata or link().errata, unknown=())


def _changed(changes: Mapping[str, Any]) -> Link:
    before = link()
    after = replace(before, **changes)
    if after != before:
        st.session_state["history"] = [*st.session_state.get("history", [])[-_UNDO_STEPS:], before]
    return after
