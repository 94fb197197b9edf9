"""For every page: the books on offer, their editions, and references by which another process opens them."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulewright.ontology.model.rulebook import Edition
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.loading.pipeline import OpenBook, Source, open_files
from rulewright.queries.play.house_rules import with_house_lines
from rulewright.queries.play.printings import entry_choices, printings

__all__ = [
    "BookRef",
    "Weighed",
    "book_names",
    "covers",
    "entries_in_force",
    "entry_choices",
    "errata_of",
    "has_rules",
    "house_sheet_titles",
    "house_sheets",
    "is_ontology",
    "is_read_from",
    "printings",
    "reference_to",
    "scope_of",
    "weigh_edition",
    "weigh_files",
]


# An open book, with the text and map that pages make of it, takes up to this many times its rulebook's pickle.
_IN_MEMORY = 30


@dataclass(frozen=True)
class BookRef:
    """All that it takes to open one edition again."""

    source: Source
    edition: Edition

    @property
    def key(self) -> str:
        return f"{self.source.key} {self.edition!r}"

    def open(self) -> OpenBook:
        return OpenBook(self.source, self.edition)


@dataclass(frozen=True)
class Weighed:
    """A book that is known to open, and an estimate of the bytes that it then takes."""

    reference: BookRef
    size: int


def reference_to(book: OpenBook) -> BookRef:
    return BookRef(book.source, book.rulebook.edition)


def weighed(book: OpenBook) -> Weighed:
    return Weighed(reference_to(book), _IN_MEMORY * len(pickle.dumps(book.rulebook)) + len(pickle.dumps(book.source)))


def weigh_files(files: Mapping[str, str | bytes], house: Sequence[tuple[str, str]] = ()) -> Weighed:
    """In spite of any mistakes in the files. `house` are sheets, each a name and its text."""
    book = open_files(files, lenient=True)
    for name, text in house:
        book = book.with_house_rules(text, name)
    return weighed(book)


def house_sheets(book: OpenBook) -> tuple[tuple[str, str], ...]:
    return book.source.house


def weigh_edition(book: OpenBook, errata: str, without: Sequence[str], house: Sequence[str]) -> Weighed:
    return weighed(with_house_lines(book.in_edition(errata, without=without), house))


def scope_of(book: OpenBook) -> str:
    """A key that differs between any two books or editions."""
    return reference_to(book).key


def covers(book: OpenBook) -> str | None:
    """The book's own line on what it covers."""
    return dict(book.book.about).get("covers")


def has_rules(book: OpenBook) -> bool:
    return bool(book.rulebook.rules)


def errata_of(book: OpenBook) -> str:
    """The edition, as `in_edition` takes it."""
    return book.rulebook.edition.errata


def entries_in_force(book: OpenBook) -> set[str]:
    """The ids of the edition's errata, without its house rules."""
    return set(book.rulebook.entries) & printings(book)[-1].entries


def house_sheet_titles(book: OpenBook) -> list[str]:
    return [each.title for each in book.book.sheets if each.house]


def is_ontology(book: OpenBook) -> bool:
    """Whether it was opened from OWL, and not from Markdown."""
    return book.source.owl is not None


def is_read_from(book: OpenBook, files: Mapping[str, str | bytes]) -> bool:
    return list(files.values()) == [book.source.owl] or dict(book.source.files) == files
