"""A draft that is open for editing, with what is known about it. All of its author's tabs share the one bench."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import streamlit as st

from rulewright.queries import InputError
from rulewright.queries.pages.authoring import (
    Archive,
    Draft,
    ExampleResult,
    Kept,
    Mistake,
    Report,
    Review,
    review_and_weigh,
)
from rulewright.queries.pages.books import Weighed
from rulewright.ui.app.state import authors, book_registry
from rulewright.ui.app.workers.calls import in_worker

# Typing on in one box makes one version, for up to so long.
_ONE_VERSION_SECONDS = 120


class _Reviewed(NamedTuple):
    files: Mapping[str, str]
    review: Review
    book: Weighed | None
    results: dict[int, ExampleResult]


@dataclass(eq=False)
class Bench:
    """`version` is its number in the archive, and `trouble` says why the last change could not be put there.

    `house_trouble` says why the server's house sheets do not fit it.
    `faulty` has the parts in which the last check found an error.
    """

    key: str
    owner: str
    origin: str
    draft: Draft
    last_part: int
    report: Report | None = None
    version: int = 0
    trouble: InputError | None = None
    house_trouble: InputError | None = None
    faulty: frozenset[int] = frozenset()
    _typing: tuple[object, float] = (None, 0.0)
    _reviewed: _Reviewed | None = field(default=None, repr=False)

    @property
    def book_key(self) -> str:
        return book_registry.DRAFT + self.key

    @property
    def archive(self) -> Archive:
        return authors.archive_of(self.owner)

    @property
    def kept(self) -> Kept:
        return Kept(self.key, self.owner, self.origin, self.draft, self.last_part, self.report)

    @property
    def part(self) -> int:
        """The one on show in this tab. A new tab starts where the author last was."""
        key: int = st.session_state.setdefault(f"part-{self.key}", self.last_part)
        return key if key in self.draft.by_key else self.draft.parts[0].key

    def go_to(self, part: int) -> None:
        self.last_part = st.session_state[f"part-{self.key}"] = part

    @property
    def review(self) -> Review:
        """Its book stays on the server's shelf, so that a bench holds only text."""
        _, review, book, _ = self._current()
        return replace(review, book=book_registry.visitors_book(book) if book else None)

    @property
    def results(self) -> dict[int, ExampleResult]:
        """Those of the examples that have been run since the last edit, by their order in the book."""
        return self._current().results

    def change(self, draft: Draft, what: str | None, *, typing_in: object = None) -> None:
        """Keep the draft before anything else is done with it. `what` names the version, if it is to be one."""
        box, since = self._typing
        goes_on = typing_in is not None and typing_in == box and time.monotonic() - since < _ONE_VERSION_SECONDS
        self.draft, self._typing = draft, (typing_in, since if goes_on else time.monotonic())
        try:
            self.version = self.archive.keep(self.kept, what, replacing=self.version if goes_on else None)
            self.trouble = None
        except InputError as error:
            self.trouble, self._typing = error, (None, 0.0)

    def set_report(self, report: Report | None) -> None:
        self.report = report
        self.change(self.draft, "Edited" if self.trouble else None)

    def _current(self) -> _Reviewed:
        draft, found = self.draft, self._reviewed
        if found is None or found.files is not draft.files:
            found = self._reviewed = _Reviewed(draft.files, *_reviewed(draft), {})
        return found


def _reviewed(draft: Draft) -> tuple[Review, Weighed | None]:
    """A limit is one more mistake, so the draft can still be edited and downloaded."""
    try:
        review, book = in_worker(review_and_weigh)(draft)
        if book:
            book_registry.visitors_book(book)
    except InputError as error:
        return Review(None, tuple(Mistake(each, None) for each in error.diagnostics), {}, frozenset(), {}), None
    return review, book
