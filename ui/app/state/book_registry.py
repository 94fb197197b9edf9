"""The books that this server offers, by the key that a link has for each. No key is ever taken for a path.

A book or edition of a visitor's making is compiled in a worker first. The server then reads it from the disk cache.
"""

import threading
from collections.abc import Mapping
from pathlib import Path

from cachetools import LRUCache, cached

from rulewright.queries import Diagnostic, InputError, OpenBook, open_book
from rulewright.queries.pages.books import Weighed, book_names, weigh_edition, weigh_files
from rulewright.ui.app import settings
from rulewright.ui.app.workers import limits
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

LOCAL, DRAFT = "local", "draft-"
Files = Mapping[str, str | bytes]

# A draft's files are held twice, as they are and in its reference. The least size bounds their number.
_drafts: LRUCache[str, tuple[Files, Weighed]] = LRUCache(
    limits.DRAFTS_BYTES, lambda draft: max(limits.MB // 4, 4 * sum(map(len, draft[0].values())))
)
_drafts_lock = threading.Lock()
_shelf: LRUCache[str, tuple[OpenBook, int]] = LRUCache(
    limits.BOOKS_BYTES, lambda each: min(each[1], limits.BOOKS_BYTES // 2)
)


def host_key() -> str | None:
    """The key of the book that the server was started with."""
    book = settings.current.book
    return book and (book.casefold() if book.casefold() in book_names() else LOCAL)


def offered() -> list[str]:
    """The keys that every visitor is offered."""
    return list(dict.fromkeys(filter(None, [host_key(), *book_names()])))


def keep_draft(files: Files, key: str, house: tuple[tuple[str, str], ...] = ()) -> None:
    """Hold a visitor's book in memory. The longest unused make way."""
    draft = dict(files), in_worker(weigh_files)(dict(files), house)
    visitors_book(draft[1])
    with _drafts_lock:
        if _drafts.getsizeof(draft) > _drafts.maxsize:
            raise InputError(limits.too_large_a_book())
        _drafts[key] = draft


def drop_draft(key: str) -> None:
    with _drafts_lock:
        _drafts.pop(key, None)


def draft_files(key: str) -> Files | None:
    draft = _draft(key)
    return draft[0] if draft else None


def visitors_book(book: Weighed) -> OpenBook:
    """Raises InputError if it is too large. Two must fit at once, for a draft and an edition of it."""
    if book.size > limits.BOOKS_BYTES // 2:
        raise InputError(limits.too_large_a_book())
    return _shelved(book)[0]


def whole(key: str) -> OpenBook:
    """A book with all of its errata. The host's own is read again when its files change."""
    if draft := _draft(key):
        return visitors_book(draft[1])
    host = settings.current
    if host.book and key == host_key():
        return _hosts(host.book, host.house, _stamp([*host.house, *[Path(host.book)] * (key == LOCAL)]))
    if key in book_names():
        return _bundled(key)
    gone = key.startswith(DRAFT)
    message = "this link's draft is no longer on the server" if gone else f'this server has no book "{key}"'
    raise InputError(Diagnostic("no-book", message))


def edition(key: str, errata: str, house: tuple[str, ...]) -> OpenBook:
    host, book = settings.current, whole(key)
    errata, without = (errata or host.errata, host.without) if key == host_key() else (errata or "all", ())
    if (errata, without, house) == ("all", (), ()):
        return book
    found = in_worker(weigh_edition, Lane.VERDICT)(book, errata, without, house)
    # The host answers for the size of their own book.
    return _shelved(found)[0] if key == LOCAL else visitors_book(found)


def _draft(key: str) -> tuple[Files, Weighed] | None:
    with _drafts_lock:
        return _drafts.get(key)


def _stamp(paths: list[Path]) -> tuple[tuple[str, int], ...]:
    files = [each for path in paths for each in (path.rglob("*.[mM]*") if path.is_dir() else [path])]
    return tuple((each.name, each.stat().st_mtime_ns) for each in files if each.is_file())


@cached({}, condition=threading.Condition())
def _bundled(name: str) -> OpenBook:
    return open_book(name)


@cached(LRUCache(1), condition=threading.Condition())
def _hosts(book: str, house: tuple[Path, ...], stamp: tuple[tuple[str, int], ...]) -> OpenBook:
    return open_book(book, house=house, lenient=True)


@cached(_shelf, key=lambda book: book.reference.key, condition=threading.Condition())
def _shelved(book: Weighed) -> tuple[OpenBook, int]:
    return book.reference.open(), book.size
