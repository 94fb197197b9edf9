"""One visitor's book, edition and situation. The URL holds them, so a reload loses nothing and a link shares them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.ui.app import settings
from rulewright.ui.app.components.markup import plain
from rulewright.ui.app.state import book_registry, short_links
from rulewright.ui.app.state.url_params import PARAMETERS, Link, lines_in, read_link

VIEWS = Path(__file__).parent.parent / "views"
_UNDO_STEPS = 100


class _Edit(NamedTuple):
    """The fields of a book's link that one tap changed, with their `old` values."""

    book: str
    old: dict[str, Any]


def link() -> Link:
    """Raises InputError if the address is damaged."""
    if key := st.query_params.get(short_links.PARAMETER):
        st.query_params.from_dict(short_links.in_full(key))
    found = read_link(st.query_params.get_all)
    return replace(found, book=found.book or book_registry.host_key() or "")


def book(errata: str | None = None) -> OpenBook:
    """The chosen book with the evening's house rulings, in the chosen edition or else in this one."""
    now = link()
    return book_registry.edition(now.book, errata or now.errata, now.house)


def is_shared() -> bool:
    """If so, no page may read or write a file of the host's at a guest's word."""
    return settings.current.shared


def book_path() -> Path | None:
    """Where the chosen book is on the host. None if it is bundled or a draft. It is never for a guest's eyes."""
    host = settings.current
    return Path(host.book) if host.book and link().book == book_registry.LOCAL else None


def hosts_sheets() -> list[str]:
    """The house sheets that the server was started with, if they are for this book. Visitors get no folder's name."""
    host = settings.current
    return [each.name if host.shared else str(each) for each in host.house if link().book == book_registry.host_key()]


def update(**changes: Any) -> None:
    """Change some of the link's fields, and keep the page's own parameters. Call it from a widget's callback."""
    own = {name: st.query_params.get_all(name) for name in st.query_params if name not in PARAMETERS}
    st.query_params.from_dict(_changed(changes).parameters() | own)


def undo(fields: Collection[str] = PARAMETERS) -> None:
    """Take back the last change to any of these fields of the link. Later changes to other fields stay."""
    if (last := _last_edit(fields)) is not None:
        history: list[_Edit] = st.session_state["history"]
        book, old = history[last]
        history[last:] = [each for each in history[last:] if each.book != book or old.keys().isdisjoint(each.old)]
        tab = {"add": st.query_params.get_all("add")} if "add" in st.query_params else {}
        st.query_params.from_dict(replace(link(), **old).parameters() | tab)


def can_undo(fields: Collection[str] = PARAMETERS) -> bool:
    return _last_edit(fields) is not None


def choose_book(key: str, **own: str) -> None:
    """Each book's situation and house rulings wait for the visitor to come back to it."""
    left = st.session_state.setdefault("left", {})
    left[link().book] = link()
    st.query_params.from_dict(left.get(key, Link(key)).parameters() | {name: [own[name]] for name in own})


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
    if old := {name: value for name, value in vars(before).items() if getattr(after, name) != value}:
        st.session_state["history"] = [*st.session_state.get("history", [])[-_UNDO_STEPS:], _Edit(before.book, old)]
    return after


def _last_edit(fields: Collection[str]) -> int | None:
    history, book = st.session_state.get("history", []), link().book
    return max((n for n, each in enumerate(history) if each.book == book and each.old.keys() & fields), default=None)
