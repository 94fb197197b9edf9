"""A person's review of drafted logic: what each draft says, and accepting or rejecting it."""

from dataclasses import dataclass

from rulewright.ontology.errors import Diagnostic, refuse
from rulewright.queries.authoring.proposals import Files, clause_named, logic_in, mistakes_in, opened, rewritten
from rulewright.queries.authoring.served_book import versions
from rulewright.queries.rulings.citations import Citation, cite


@dataclass(frozen=True)
class DraftedClause:
    """`replaced` is the accepted logic that it took the place of. `version` changes with its text or its logic."""

    id: str
    citation: Citation
    logic: str
    replaced: str
    mistakes: tuple[Diagnostic, ...]
    version: str


def may_have_drafts(files: Files) -> bool:
    """Without opening the book."""
    return any("drafted" in text.casefold() for text in files.values())


def drafted_clauses(files: Files) -> list[DraftedClause]:
    book, mistakes, found = opened(files), mistakes_in(files), []
    for clause in (each for each in book.book.all_clauses if each.drafted):
        logic, [version] = logic_in(files, clause), versions(files, [clause]).values()
        own = tuple(each.diagnostic for each in mistakes if each.clause == clause.id)
        citation = cite(book.rulebook, clause.id)
        found.append(DraftedClause(clause.id, citation, logic.text, "\n".join(logic.replaced or ()), own, version))
    return found


def with_draft_settled(files: Files, id: str, version: str, accept: bool) -> Files:
    """Only the version that the person was shown can be accepted or rejected."""
    clause = clause_named(opened(files), id)
    if [*versions(files, [clause]).values()] != [version]:
        raise refuse(
            "changed-on-disk", f"[{id}] has changed since it was shown, so nothing was done", hint="read it again"
        )
    logic = logic_in(files, clause)
    return rewritten(files, [(clause, logic.accepted() if accept else logic.rejected())])
