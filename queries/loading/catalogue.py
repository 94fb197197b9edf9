"""The bundled books."""

from dataclasses import dataclass

from rulewright.ontology.storage.book_files import bundled_books
from rulewright.queries.learning import hints
from rulewright.queries.loading.pipeline import open_book


@dataclass(frozen=True)
class BookInfo:
    """`about` has what the front matter says: `author`, `source`, `licence`, `covers`."""

    name: str
    title: str
    about: dict[str, str]
    clauses: int
    rules: int
    entries: tuple[str, ...]


def book_names() -> list[str]:
    """Without opening any. The first is the one to start with."""
    return list(bundled_books())


def books() -> list[BookInfo]:
    """The bundled books."""
    opened = {name: open_book(name) for name in book_names()}
    return [
        BookInfo(
            name,
            each.title,
            {key: value for key, value in each.book.about if key not in hints.KEYS},
            len(each.rulebook.sections),
            len(each.rulebook.rules),
            each.rulebook.entries,
        )
        for name, each in opened.items()
    ]
