"""A publisher's rulebook or errata as Markdown in the rulebook language. Nothing here touches the disk."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from rulewright.ontology.importing.blocks import Note, Progress
from rulewright.ontology.importing.errata.sheet import ImportedEntry
from rulewright.ontology.importing.importer import Imported, make_book, make_errata
from rulewright.ontology.model.book import Book

__all__ = ["Imported", "ImportedEntry", "Note", "import_book", "import_errata"]


def import_book(files: Sequence[tuple[str, bytes]], *, title: str = "", progress: Progress | None = None) -> Imported:
    """Import text, Markdown, HTML, Word or PDF files, each a name and its content, as one book in the order given.

    The result's `files` are `book.md` and, if the text holds its own errata, a sheet in `errata/`.
    `progress` is called with what is being done, how many steps of that are done, and how many there are.
    """
    return make_book(files, title, progress or _quiet)


def import_errata(
    files: Sequence[tuple[str, bytes]],
    book: Book,
    *,
    name: str = "errata.md",
    title: str = "",
    date: str = "",
    progress: Progress | None = None,
) -> Imported:
    """Import a publisher's errata as one sheet for `book`; the result's only file is `name`.

    A sheet that the book has under that name is taken to be an earlier import, which this one is to replace.
    """
    others = tuple(sheet for sheet in book.sheets if sheet.id != PurePath(name).stem)
    return make_errata(files, replace(book, sheets=others), name, title, date, progress or _quiet)


def _quiet(doing: str, done: int, total: int) -> None:
    pass
