"""A book that an assistant works on. It is read afresh for each call, since a person may be editing it too."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from rulewright.ontology.errors import Diagnostic, raise_all, refuse
from rulewright.ontology.model.book import Clause
from rulewright.ontology.storage.book_files import MARKDOWN, book_files, bundled_books
from rulewright.queries.authoring.drafted_fences import passages
from rulewright.queries.authoring.drafts import Draft, draft_of_book, draft_of_files
from rulewright.queries.authoring.proposals import Files
from rulewright.queries.authoring.save import can_be_saved, save_draft
from rulewright.queries.loading.cache import digest
from rulewright.queries.loading.pipeline import OpenBook, open_book

# A digest of a clause's text and fences, by its file and heading and the number of like headings above it.
Versions = dict[tuple[str, str | None, str, int], str]


def current(name: str) -> OpenBook:
    return open_book(name, lenient=True)


def files_of(name: str) -> Files:
    """An OWL book is written out as Markdown."""
    book = current(name)
    return dict(book.source.files) or draft_of_book(book).files


def check_exists(name: str) -> None:
    """Without compiling it: a book with mistakes is still served."""
    if name.casefold() not in bundled_books() and not (name and Path(name).exists()):
        open_book(name)


def own_files(name: str) -> Files:
    """Raises InputError unless the book is the user's own Markdown."""
    path = Path(name)
    if name.casefold() in bundled_books() or not can_be_saved(draft_of_files("", {}, path)):
        hint = f"make a copy of your own: rulewright export {path.name} -o mine.md"
        raise refuse("not-yours", "a book that comes with Rulewright cannot be written to", hint=hint)
    if not path.is_dir() and not path.name.casefold().endswith(MARKDOWN):
        hint = "make Markdown of it with rulewright export, or with rulewright import"
        raise refuse("not-markdown", "logic can be saved only in a Markdown book", hint=hint)
    return book_files(path)


def save_files(home: Path, read: Files, written: Files) -> Draft:
    """Nothing is written if a changed file is no longer as it was `read`."""
    return save_draft(replace(draft_of_files(home.stem, written, home), opened=read))


def versions(files: Files, clauses: Iterable[Clause] | None = None) -> Versions:
    """Of these clauses, or of all. It needs no logic to be readable."""
    places = None if clauses is None else {(each.place.file, each.place.line) for each in clauses}
    found: Versions = {}
    for name in files if places is None else {file for file, _ in places}:
        counts = Counter[object]()
        for each in passages(files[name]):
            counts[each.id, each.title] += 1
            if places is None or (name, each.place.line) in places:
                lines = (line for fence in each.fences if fence.label == "rules" for line in fence.lines)
                found[name, each.id, each.title, counts[each.id, each.title]] = digest([each.text, *lines])
    return found


def check_seen(files: Files, clauses: Iterable[Clause], seen: Mapping[tuple[str, str | None, str, int], str]) -> None:
    """Refuse to write over a clause that has changed since it was last seen."""
    hint = "read it again, and take that change into account"
    raise_all(
        Diagnostic("changed-on-disk", f"nothing was saved: someone has changed [{each.id}] meanwhile", hint=hint)
        for each in clauses
        if not versions(files, [each]).items() <= seen.items()
    )
