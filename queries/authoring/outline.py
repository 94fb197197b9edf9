"""Changing the order and the number of a draft's clauses: adding, splitting, deleting and moving them."""

import re
from dataclasses import replace

from rulewright.ontology.storage.book_files import is_sheet
from rulewright.queries.authoring.clause_fields import Field, Part, blank, parts_of
from rulewright.queries.authoring.containment import typed_heading
from rulewright.queries.authoring.drafts import Draft

_NUMBERED = re.compile(r"\[([^\[\]]*?)(\d{1,9})\]")


def with_clause(draft: Draft, after: int) -> tuple[Draft, int]:
    """The draft with a new clause after a part and at its level, and the new part's key."""
    host, keys = draft.part(after), draft.new_keys()
    title = f"{_next_number(draft, host)} New clause".strip()
    lead = host.fields[0].lead or "## "
    heading = Field(next(keys), "heading", title, lines=("", lead.rstrip()), before=("",), lead=lead)
    new = Part(host.file, (heading, replace(blank(next(keys), "prose"), after=()), blank(next(keys), "rules")))
    at = draft.parts.index(host) + 1
    if at < len(draft.parts) and not draft.parts[at].is_opening:
        new = replace(new, fields=(*new.fields, Field(next(keys), "prose", lines=("",))))
    return replace(draft, parts=(*draft.parts[:at], new, *draft.parts[at:])), new.key


def split_at_headings(draft: Draft, part: int, field: int) -> Draft:
    """Each heading that was typed into a text becomes a clause. The logic stays with the clause that it was in."""
    host = draft.part(part)
    text = next(each.text for each in host.fields if each.key == field)
    lines, first = text.split("\n"), typed_heading(text, host.is_opening)
    if first is None:
        return draft
    # A row of dashes was a divider in the box, and so is not to underline a heading now.
    rest = re.sub(r"(?m)(?<=[^\n]\n)(?= {0,3}(?:-+|=+)[ \t]*$)", "\n", "\n".join(lines[first:]))
    new = parts_of(host.file, f"{rest}\n\n", draft.new_keys())[1:]
    at, draft = draft.parts.index(host) + 1, draft.typed(field, "\n".join(lines[:first]).rstrip())
    return replace(draft, parts=(*draft.parts[:at], *new, *draft.parts[at:]))


def with_deleted(draft: Draft, key: int, deleted: bool = True) -> Draft:
    """A deleted clause is left out of its file, but keeps its place in the draft, so that it can be brought back."""
    parts = (replace(each, deleted=deleted) if each.key == key else each for each in draft.parts)
    return replace(draft, parts=tuple(parts))


def places_for(draft: Draft, key: int) -> list[Part]:
    """The parts after which a clause can be put. A book's clause stays in the book, and an entry in the errata."""
    own, sheet = {each.key for each in with_subclauses(draft, key)}, is_sheet(draft.part(key).file)
    return [each for each in draft.parts if each.key not in own and not each.gone and is_sheet(each.file) == sheet]


def one_step(draft: Draft, key: int, down: bool) -> int | None:
    """The part after which a clause stands once it has passed its neighbour, and any subclauses of that."""
    part, places = draft.part(key), places_for(draft, key)
    earlier = {each.key for each in draft.parts[: draft.parts.index(part)]}
    if down:
        following = next((each for each in places if each.key not in earlier), None)
        if following is None or following.level < part.level:
            return following.key if following else None
        return [each for each in with_subclauses(draft, following.key) if not each.gone][-1].key
    passed = max((n for n, each in enumerate(places) if each.key in earlier and each.level <= part.level), default=0)
    return places[passed - 1].key if passed else None


def moved(draft: Draft, key: int, after: int) -> Draft:
    """The draft with a clause and its subclauses after another part, in that part's file. No number changes."""
    block, host, keys = with_subclauses(draft, key), draft.part(after), draft.new_keys()
    own = {each.key for each in block}
    rest = [each for each in draft.parts if each.key not in own]
    at = rest.index(host)
    block = [replace(each, file=host.file) for each in block]

    def spaced(part: Part) -> Part:
        """The last clause of a file may lack the blank line that parts it from the next."""
        if "".join(part.written()[-1:]).strip() and not part.is_opening:
            return replace(part, fields=(*part.fields, Field(next(keys), "prose", lines=("",), after=("",))))
        return part

    return replace(draft, parts=(*rest[:at], spaced(host), *block[:-1], spaced(block[-1]), *rest[at + 1 :]))


def with_subclauses(draft: Draft, key: int) -> list[Part]:
    part = draft.part(key)
    start = draft.parts.index(part)
    ends = (n for n, each in enumerate(draft.parts) if n > start and each.level <= part.level and not each.gone)
    return list(draft.parts[start : next(ends, None)])


def _next_number(draft: Draft, host: Part) -> str:
    """The number after the host's, if no clause has it."""
    if not (match := _NUMBERED.match(host.title)):
        return ""
    number = f"[{match[1]}{int(match[2]) + 1:0{len(match[2])}}]"
    return "" if any(each.title.casefold().startswith(number.casefold()) for each in draft.parts) else number
