"""A book's worked examples, as places to start from."""

from dataclasses import dataclass
from functools import lru_cache

from rulewright.ontology.editions.selection import chosen_entries
from rulewright.ontology.errors import InputError
from rulewright.ontology.model.rulebook import Edition
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.worked_examples import worked_examples


@dataclass(frozen=True)
class Start:
    """`errata` is None unless the example is of another edition than the one chosen."""

    title: str
    given: tuple[str, ...]
    question: str
    errata: str | None


@lru_cache(maxsize=16)
def starts(book: OpenBook) -> list[Start]:
    """Those of this edition first. Each has its whole situation, and the first question that is asked of all of it."""
    found = []
    try:
        examples = worked_examples(book)
    except InputError:
        return []
    for example in examples:
        given = tuple(line.strip() for line in example.situation if line.strip())
        last = [
            each.question for each in example.expectations if len(each.given) == len(example.expectations[-1].given)
        ]
        question = last[0].rstrip("?") + "?" if last else ""
        errata = None if example.errata is None or _is_chosen(book, example.errata) else example.errata
        found.append(Start(example.title or f"Example in [{example.clause}]", given, question, errata))
    return sorted(found, key=lambda each: each.errata is not None)


def _is_chosen(book: OpenBook, errata: str) -> bool:
    try:
        return {entry.id for _, entry in chosen_entries(book.book, Edition(errata))} == set(book.rulebook.entries)
    except InputError:
        return False
