"""What someone who has never written logic needs: a book to start from, specimens, and the words to use."""

from itertools import count

from rulewright.ontology.language.printer.book_printer import signature_words
from rulewright.ontology.language.printer.statement_printer import term
from rulewright.ontology.storage.book_files import is_sheet
from rulewright.queries.authoring.clause_fields import parts_of
from rulewright.queries.authoring.drafts import Draft, draft_of_files
from rulewright.queries.authoring.titles import UNTITLED, retitled
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.loading.starter import starter_files

_PHRASES = (
    "is a kind of",
    "is a state",
    "is a modifier worth",
    "is also called",
    "nothing is both",
    "relation:",
    "number:",
    "action:",
    "event:",
    "overrides",
    "unless",
    "does not get",
    "may not",
    "becomes",
    "stops being",
    "at least",
    "at most",
)


def blank_draft() -> Draft:
    return draft_of_files("my-rulebook", {"rules.md": f"---\ntitle: {UNTITLED}\n---\n\n## [1] First clause\n"})


def empty_book(title: str) -> dict[str, str]:
    """What stands in for a draft that does not open at all."""
    return retitled(draft_of_files("draft", {"draft.md": ""}), title).files


def starter_draft() -> Draft:
    """Without the starter's erratum, which would override whatever is written in place of the clause it replaces."""
    return draft_of_files("my-rulebook", {name: text for name, text in starter_files().items() if not is_sheet(name)})


def completions(book: OpenBook | None) -> list[tuple[str, str]]:
    """What can be typed into logic, each with its sort: the book's own terms first, then the language's phrases."""
    found: dict[str, str] = {}
    if book:
        vocabulary = book.rulebook.vocabulary
        found |= {term(each): "state" if each in vocabulary.states else "kind" for each in vocabulary.kinds}
        found |= dict.fromkeys(map(term, vocabulary.modifiers), "modifier")
        found |= {each.alias: each.term for each in vocabulary.aliases if "_" not in each.alias}
        for signature in vocabulary.signatures.values():
            words = max(signature.pattern.split("_"), key=len).strip()
            found.setdefault(words, signature.sort)
        found |= {term(each): "rule" for each in book.rulebook.rules if term(each) not in found}
    return [*found.items(), *((each, "") for each in _PHRASES if each not in found)]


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
