"""What someone who has never written logic needs beside the box: specimens, and the book's own words."""

from itertools import count

from rulewright.ontology.language.printer.book_printer import signature_words
from rulewright.queries.authoring.clause_fields import parts_of
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.loading.starter import starter_files


def specimens() -> list[tuple[str, str]]:
    """The starter book's logic and its first example, each under a title. Its own tests keep them right."""
    parts = [part for name, text in starter_files().items() for part in parts_of(name, text, count())]
    logic = [(part.title.partition("] ")[2], field.text) for part in parts for field in part.of("rules")]
    return [*logic, *[("An example", field.text) for part in parts for field in part.of("example")][:1]]


def declared_words(book: OpenBook) -> dict[str, list[str]]:
    """By sort, leaving out any of which the book has none."""
    vocabulary = book.rulebook.vocabulary
    words = {
        "Kinds": [each for each in vocabulary.kinds if each not in vocabulary.states],
        "States": [each for each in vocabulary.kinds if each in vocabulary.states],
        "Modifiers": list(vocabulary.modifiers),
    }
    for sort in ("relation", "number", "action", "event"):
        words[f"{sort.capitalize()}s"] = [signature_words(each) for each in vocabulary.of_sort(sort)]
    return {sort: names for sort, names in (words | {"Rules": list(book.rulebook.rules)}).items() if names}
