"""An author's drafts. They outlive the page and, through a key in the link, a reload."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import streamlit as st
from cachetools import LRUCache

from rulewright.queries import InputError
from rulewright.queries.pages.authoring import Draft, ExampleResult, Mistake, Review, Upload, review_and_weigh
from rulewright.queries.pages.books import Weighed, is_read_from
from rulewright.ui.app.state import book_registry, session
from rulewright.ui.app.workers import limits
from rulewright.ui.app.workers.calls import in_worker

# A draft's text is held as it came, as fields and as files. The least size bounds their number.
_benches: LRUCache[str, "Bench"] = LRUCache(
    limits.DRAFTS_BYTES,
    lambda bench: min(limits.DRAFTS_BYTES // 4, max(limits.MB // 2, 8 * sum(map(len, bench.draft.files.values())))),
)
_SET_ASIDE = 16
_lock = threading.Lock()


@dataclass(eq=False)
class Bench:
    """`first` has the files as they came, against which a contradiction is new. `part` is the one being edited."""

    draft: Draft
    first: Mapping[str, str]
    part: int
    report: Upload | None = None
    published: bool = False
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    _title: str = ""
    _reviewed: tuple[Mapping[str, str], Review, Weighed | None, dict[int, ExampleResult]] | None = None

    @property
    def review(self) -> Review:
        """Its book stays on the server's shelf, so that a bench holds only text."""
        _, review, book, _ = self._current()
        return replace(review, book=book_registry.visitors_book(book) if book else None)

    @property
    def results(self) -> dict[int, ExampleResult]:
        """Those of the examples that have been run since the last edit, by their order in the book."""
        return self._current()[3]

    @property
    def title(self) -> str:
        """The one that it had when it last loaded."""
        self._title = self.review.book.title if self.review.book else self._title
        return self._title or self.draft.name

    def _current(self) -> tuple[Mapping[str, str], Review, Weighed | None, dict[int, ExampleResult]]:
        draft = self.draft
        if self._reviewed is None or self._reviewed[0] is not draft.files:
            self._reviewed = draft.files, *_reviewed(draft), {}
        return self._reviewed


def _reviewed(draft: Draft) -> tuple[Review, Weighed | None]:
    """A limit is one more mistake, so the draft can still be edited and downloaded."""
    try:
        review, book = in_worker(review_and_weigh)(draft)
        if book:
            book_registry.visitors_book(book)
    except InputError as error:
        return Review(None, tuple(Mistake(each, None) for each in error.diagnostics), {}, frozenset(), {}), None
    return review, book


def current() -> Bench | None:
    """After a reload, or from someone else's link, it is a copy: no visitor changes another's."""
    if "bench" not in st.session_state:
        keys = st.query_params.get("draft", ""), session.link().book
        with _lock:
            found = _benches.get(keys[0]) or _benches.get(keys[1])
        if found is None:
            return None
        st.session_state["bench"] = replace(found, key=secrets.token_urlsafe(12))
    bench: Bench = st.session_state["bench"]
    _keep(bench, bench.key)
    if not bench.published:
        # A tap cut the last edit's callback short.
        publish(bench)
        st.rerun()
    if st.query_params.get("draft") != bench.key:
        st.query_params["draft"] = bench.key
    return bench


def set_aside() -> list[Bench]:
    """The edited drafts that this visitor has left for another."""
    benches: list[Bench] = st.session_state.setdefault("benches", [])
    return benches


def start(draft: Draft, report: Upload | None = None) -> None:
    clauses = (each for each in draft.parts if not each.is_opening)
    resume(Bench(draft, draft.files, next(clauses, draft.parts[0]).key, report))


def resume(bench: Bench) -> None:
    left = st.session_state.get("bench")
    waiting = [each for each in set_aside() if each is not bench]
    waiting = [left, *waiting] if left and left.draft.files != left.first else waiting
    st.session_state["benches"] = waiting[:_SET_ASIDE]
    st.session_state["bench"] = bench
    publish(bench)


def change(bench: Bench, draft: Draft) -> None:
    bench.draft, bench.published = draft, False
    publish(bench)


def is_in_use(bench: Bench) -> bool:
    """Whether the other pages show this very draft."""
    return is_read_from(session.book(), bench.draft.for_play)


def publish(bench: Bench) -> None:
    """Make the draft the book of every page, if it loads. A situation in the same book is kept."""
    if bench.review.book and not is_in_use(bench):
        before, same = session.link(), session.book().title == bench.title
        session.use_files(bench.draft.for_play)
        session.update(given=before.given * same, ask=before.ask * same, house=())
        _keep(bench, session.link().book)
    bench.published = True


def _keep(bench: Bench, key: str) -> None:
    with _lock:
        _benches[key] = bench
