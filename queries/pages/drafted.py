"""For Author: logic that an assistant drafted, and accepting or rejecting it."""

from dataclasses import replace

from rulewright.queries.authoring.drafted_review import (
    DraftedClause,
    drafted_clauses,
    may_have_drafts,
    with_draft_settled,
)
from rulewright.queries.authoring.drafts import Draft
from rulewright.queries.authoring.merging import changed_on_disk, merged
from rulewright.queries.authoring.proposals import Files, opened
from rulewright.queries.pages.books import Weighed, weighed

__all__ = ["DraftedClause", "book_with", "drafted_clauses", "may_have_drafts", "settled", "up_to_date"]


def up_to_date(draft: Draft) -> Draft:
    """With what has been written on disk since it was opened, unless it has unsaved edits of its own."""
    theirs = None if draft.changed else changed_on_disk(draft)
    return merged(draft, theirs)[0] if theirs else draft


def book_with(files: Files, clause: str) -> Weighed:
    """The book with all errata or, for a clause that one of them replaces, the first printing."""
    book = opened(files)
    return weighed(book if clause in book.rulebook.clauses else book.in_edition("none"))


def settled(draft: Draft, clause: str, version: str, accept: bool) -> Draft:
    """Not yet saved."""
    files = with_draft_settled(draft.files, clause, version, accept)
    return replace(merged(replace(draft, opened=draft.files), files)[0], opened=draft.opened)
