"""Bringing a draft together with another state of its book: an earlier version, or files that changed on disk."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count

from rulewright.ontology.storage.book_files import book_files, is_sheet, natural_order
from rulewright.queries.authoring.clause_fields import Part, parts_of
from rulewright.queries.authoring.drafts import Draft

# A clause is known by its id or else its heading, and by how many before it have the same.
Clauses = dict[tuple[str, int], Part]


def restored(draft: Draft, earlier: Draft) -> Draft:
    """The draft with an earlier version's text. A sheet that has been saved since stays, since it is on disk."""
    draft, since = replace(draft, parts=earlier.parts), draft
    for name in since.opened.keys() - draft.files.keys():
        draft = draft.with_sheet(name, since.files.get(name, since.opened[name]))
    return draft


def changed_on_disk(draft: Draft) -> dict[str, str] | None:
    """The book's files, if they are no longer those that the draft was opened from. Raises InputError."""
    files = book_files(draft.home) if draft.home and os.path.exists(draft.home) else None
    return None if files == draft.opened else files


def merged(draft: Draft, theirs: Mapping[str, str]) -> tuple[Draft, list[str]]:
    """The draft with the changes that make `theirs`, and the clauses that both changed: there the draft's stands."""
    keys, parts, clashes = draft.new_keys(), list[Part](), list[str]()
    for name in sorted({*draft.files, *theirs}, key=lambda each: (is_sheet(each), natural_order(each))):
        own, was, now = [each for each in draft.parts if each.file == name], draft.opened.get(name), theirs.get(name)
        if now in (was, draft.files.get(name)):
            parts += own
        elif now is None:
            parts += own if name in draft.changed else []
        else:
            base, other = _clauses(parts_of(name, was or "", count())), _clauses(parts_of(name, now, keys))
            mine = _clauses(own) if own else {}
            for id in _order(base, mine, other):
                before, ours, others = (_text(each.get(id)) for each in (base, mine, other))
                chosen = (other if ours == before != others or not own else mine).get(id)
                if before not in (ours, others) and ours != others and own:
                    chosen = chosen or other[id]
                    clashes.append(chosen.title)
                parts += [chosen] if chosen else []
    return replace(draft, parts=tuple(parts), opened=dict(theirs)), clashes


def _clauses(parts: Iterable[Part]) -> Clauses:
    seen, found = Counter[str](), {}
    for part in parts:
        id = part.title.partition("]")[0]
        seen[id] += 1
        found[id, seen[id]] = part
    return found


def _text(part: Part | None) -> str | None:
    return None if part is None or part.gone else "\n".join(part.written()).strip()


def _order(base: Clauses, mine: Clauses, other: Clauses) -> list[tuple[str, int]]:
    """That of the side which moved something. What only the other side has follows what it followed there."""
    unmoved = [id for id in mine if id in base] == [id for id in base if id in mine]
    first, second = (other, mine) if unmoved else (mine, other)
    order, at = list(first), 0
    for id in second:
        if id not in first:
            order.insert(at, id)
        at = order.index(id) + 1
    return order
