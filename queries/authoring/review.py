"""What a draft comes to: its mistakes by the field that they are in, and the logic that needs a look."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulewright.ontology.errors import Diagnostic, InputError
from rulewright.ontology.language.parser.markdown import read_document
from rulewright.queries.authoring.drafts import Draft, Spot
from rulewright.queries.checks.findings import Finding
from rulewright.queries.checks.structural import structural_findings
from rulewright.queries.loading.pipeline import OpenBook, open_files

_CONTRADICTIONS = ("contradiction", "self-contradiction")


@dataclass(frozen=True)
class Mistake:
    """`spot` is None if it is the whole book's."""

    diagnostic: Diagnostic
    spot: Spot | None


@dataclass(frozen=True)
class Review:
    """There is a `book` only if there are no `mistakes`.

    `part_of` has the part of each clause by its id, and `looks` the reason why a part's logic needs a look.
    """

    book: OpenBook | None
    mistakes: tuple[Mistake, ...]
    part_of: dict[str, int]
    with_logic: frozenset[int]
    looks: dict[int, str]


def review(draft: Draft) -> Review:
    """With all errata in force."""
    mistakes = tuple(_spilling(draft))
    try:
        book = None if mistakes else open_files(draft.files)
    except InputError as error:
        book, mistakes = None, tuple(Mistake(each, draft.spot(each.place)) for each in error.diagnostics)
    if book is None:
        written = frozenset(part.key for part in draft.parts if any(each.text.strip() for each in part.of("rules")))
        return Review(None, mistakes, {}, written, {})
    part_of = {each.id: spot.part for each in book.book.all_clauses if (spot := draft.spot(each.place))}
    with_logic = frozenset(part_of[each.id] for each in book.book.all_clauses if each.has_logic and each.id in part_of)
    looks = {
        part.key: "its text was edited, and its logic was not"
        for part in draft.parts
        if part.key in with_logic
        and any(each.edited for each in part.of("prose"))
        and not any(each.edited for each in part.of("rules"))
    }
    for finding in structural_findings(book) if book.rulebook.entries else ():
        if finding.kind in ("stale-logic", "missing-target") and finding.clauses[0] in part_of:
            looks[part_of[finding.clauses[0]]] = f"{finding.message}. To settle it, {finding.remedy}"
    return Review(book, (), part_of, with_logic, looks)


def contradictions(findings: Iterable[Finding]) -> dict[tuple[str, ...], Finding]:
    """Those not accepted, by their rules: what stays the same when a clause is reworded or a witness changes."""
    return {tuple(sorted(each.rules)): each for each in findings if each.kind in _CONTRADICTIONS and not each.accepted}


def _spilling(draft: Draft) -> Iterator[Mistake]:
    """Typing that would spill out of its field, and change how other clauses read."""
    for part in draft.parts:
        for field in (each for each in part.fields if each.edited):
            if field.label in ("rules", "example"):
                for number, line in enumerate(field.text.split("\n"), 1):
                    if re.match(r"\s*(```|~~~)", line):
                        mistake = Diagnostic("fence-in-fence", "this box is a fence already", hint="delete this line")
                        yield Mistake(mistake, Spot(part.key, field.key, number))
            elif field.label != "heading":
                passages = read_document(f"{field.text}\n\n# end", part.file).passages
                if not passages or passages[-1].place.line != field.text.count("\n") + 3:
                    message = "a code block or comment is opened here, and would swallow the clauses below"
                    yield Mistake(Diagnostic("open-block", message, hint="close it"), Spot(part.key, field.key, 1))
