"""The books that this server offers, by the key that a link has for each. No key is ever taken for a path."""

import secrets
import threading
from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from rulewright.queries import Diagnostic, InputError, OpenBook, open_book, open_files
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.play.house_rules import with_house_lines
from rulewright.ui.app import settings

LOCAL, DRAFT = "local", "draft-"
_DRAFTS_KEPT = 32
_drafts: dict[str, tuple[Mapping[str, str | bytes], OpenBook]] = {}
_drafts_lock = threading.Lock()


def host_key() -> str | None:
    """The key of the book that the server was started with."""
    book = settings.current.book
    return book and (book.casefold() if book.casefold() in book_names() else LOCAL)


def offered() -> list[str]:
    """The keys that every visitor is offered."""
    return list(dict.fromkeys(filter(None, [host_key(), *book_names()])))


def keep_draft(files: Mapping[str, str | bytes], key: str | None) -> str:
    """Hold a visitor's book in memory, under a key that nobody can guess. The longest unchanged make way."""
    opened, key = open_files(files), key or DRAFT + secrets.token_urlsafe(12)
    with _drafts_lock:
        _drafts.pop(key, None)
        _drafts[key] = dict(files), opened
        for old in list(_drafts)[:-_DRAFTS_KEPT]:
            del _drafts[old]
    return key


def draft_files(key: str) -> Mapping[str, str | bytes] | None:
    draft = _drafts.get(key)
    return draft[0] if draft else None


def whole(key: str) -> OpenBook:
    """A book with all of its errata. The host's own is read again when its files change."""
    if draft := _drafts.get(key):
        return draft[1]
    host = settings.current
    if host.book and key == host_key():
        return _opened(host.book, host.house, _stamp([*host.house, *[Path(host.book)] * (key == LOCAL)]))
    if key in book_names():
        return _opened(key, (), ())
    gone = key.startswith(DRAFT)
    message = "this link's draft is no longer on the server" if gone else f'this server has no book "{key}"'
    raise InputError(Diagnostic("no-book", message))


def edition(key: str, errata: str, house: tuple[str, ...]) -> OpenBook:
    host, book = settings.current, whole(key)
    errata, without = (errata or host.errata, host.without) if key == host_key() else (errata or "all", ())
    return _edition(book, book.source.key, errata, without, house)


def _stamp(paths: list[Path]) -> tuple[tuple[str, int], ...]:
    files = [each for path in paths for each in (path.rglob("*.[mM]*") if path.is_dir() else [path])]
    return tuple((each.name, each.stat().st_mtime_ns) for each in files if each.is_file())


@st.cache_resource(max_entries=16, show_spinner=False)
def _opened(book: str, house: tuple[Path, ...], stamp: tuple[tuple[str, int], ...]) -> OpenBook:
    return open_book(book, house=house)


@st.cache_resource(max_entries=48, show_spinner=False)
def _edition(_book: OpenBook, source: str, errata: str, without: tuple[str, ...], house: tuple[str, ...]) -> OpenBook:
    return with_house_lines(_book.in_edition(errata, without=without), house)
