"""What the server keeps of visitors' books stays within its budgets."""

import gc
import tracemalloc
import weakref
from pathlib import Path

import pytest
from cachetools import LRUCache

from rulewright.queries import InputError, consolidated, open_book, search
from rulewright.queries.pages.authoring import retitled, starter_draft
from rulewright.queries.pages.books import reference_to, weigh_files, weighed
from rulewright.queries.pages.rule_map import topics
from rulewright.ui.app.components import draft_files
from rulewright.ui.app.state import book_registry
from rulewright.ui.app.workers import limits
from tests.ui.app.driving import open_page, sound, tap, words

# An idle server with every bundled book open, and room for the pages that are being drawn.
BASE_BYTES = 400 * limits.MB


def test_the_budgets_add_up_to_the_stated_cap():
    stores = limits.RESULTS_BYTES + limits.BOOKS_BYTES + 2 * limits.DRAFTS_BYTES
    assert BASE_BYTES + stores + limits.WORKERS_BYTES <= 2048 * limits.MB
    assert "capped at 2 GB" in (Path(__file__).parents[3] / "docs/limits.md").read_text(encoding="utf-8")


def test_a_book_takes_no_more_than_its_estimate():
    def in_use(book):
        return book, consolidated(book), search(book, "the"), topics(book)

    book = in_use(open_book("wor"))[0]
    tracemalloc.start()
    try:
        kept = in_use(reference_to(book).open())
        gc.collect()
        size = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert size < weighed(kept[0]).size < 4 * size


def test_editions_past_the_budget_are_let_go_whatever_was_asked_of_them(monkeypatch):
    books, real = [], book_registry._shelved
    monkeypatch.setattr(limits, "BOOKS_BYTES", 5 * weighed(open_book("wor")).size // 2)
    shelf = LRUCache(limits.BOOKS_BYTES, book_registry._shelf.getsizeof)
    monkeypatch.setattr(book_registry, "_shelved", book_registry.cached(shelf, key=real.cache_key)(real.__wrapped__))
    for n in range(4):
        house = (f"rule house-{n}: a Mounted Company gets Cover",)
        for page in ("ruling", "rulebook"):
            open_page(page, book="wor", house=house, given=["Red assaults Blue"], ask="does Red get Shock?")
        books.append(weakref.ref(book_registry.edition("wor", "", house).rulebook))
    gc.collect()
    assert [each() is not None for each in books] == [False, False, True, True]


def test_too_much_in_the_upload_box_is_let_go(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", limits.MB)
    app = open_page("author", book="wor")
    files = [(f"{n}.md", b"x" * 600_000, "text/markdown") for n in range(2)]
    assert "together over the limit of 1 MB" in words(sound(app.file_uploader[0].set_value(files).run()))
    assert not app.file_uploader[0].value


def test_too_large_a_book_is_refused_and_its_draft_is_kept(monkeypatch):
    app = open_page("author", book="wor")
    # The server remembers its review of the starter, which another test may have had made under the usual limit.
    draft = retitled(starter_draft(), "Too large")
    monkeypatch.setattr(draft_files, "starter_draft", lambda: draft)
    monkeypatch.setattr(limits, "BOOKS_BYTES", 2 * weigh_files(draft.files).size - 2)
    with pytest.raises(InputError, match="that the app gives a visitor's book"):
        book_registry.keep_draft(draft.files, "draft-large")
    assert "that the app gives a visitor's book" in words(tap(app, "Start a new book"))
    assert app.text_area
