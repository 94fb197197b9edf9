"""Finding a draft's parts: by words, with the search that the Rulebook page uses, or by a clause's number."""

from collections.abc import Mapping

from rulewright.queries.authoring.drafts import Draft
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.text.consolidated_text import consolidated
from rulewright.queries.text.text_search import search

_EXCERPT = 120


def part_numbered(book: OpenBook, part_of: Mapping[str, int], number: str) -> int | None:
    """The part that supplies the text which a reader sees under this number. That may be an erratum."""
    found = consolidated(book).find(number)
    return part_of.get(found.clause.id) if found else None


def find_parts(draft: Draft, book: OpenBook | None, part_of: Mapping[str, int], words: str) -> dict[int, str]:
    """An excerpt for each part, best first. What the book lacks, such as a line with a mistake, is found as typed."""
    found: dict[int, str] = {}
    if book:
        if (numbered := part_numbered(book, part_of, words)) is not None:
            found[numbered] = ""
        text, results = consolidated(book), search(book, words)
        hits = [(text.at[each.place].id, each.excerpt) for each in results.hits]
        found |= {part_of[id]: excerpt for id, excerpt in hits if id in part_of}
    wanted, as_typed = words.strip(' "“”').casefold(), {}
    for part in draft.parts if wanted else ():
        lines = (line for field in part.fields for line in field.text.split("\n") if wanted in line.casefold())
        if line := next(lines, None):
            as_typed[part.key] = line[max(0, line.casefold().find(wanted) - _EXCERPT // 3) :][:_EXCERPT]
    # The very words come before clauses that are only near them in sense.
    nearest_only = book is not None and results.near == results.total
    return as_typed | found if nearest_only else found | {key: as_typed[key] for key in as_typed if key not in found}
