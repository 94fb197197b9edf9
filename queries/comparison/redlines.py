"""What differs between two consolidated texts, clause by clause."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.queries.comparison.match_clauses import pair_by_content
from rulewright.queries.comparison.word_diff import Span, compare, words_of
from rulewright.queries.text.consolidated_text import BookText, ClauseText
from rulewright.queries.text.prose import plain_text, with_references

PREFACE = "(preface)"
Kind = Literal["added", "removed", "changed", "renumbered", "references"]


@dataclass(frozen=True)
class Redline:
    """One clause's difference. A clause that is `changed` may be renumbered too: then `old` is not `new`.

    `renumbered` and `references` leave the wording as it was. `title`, `text` and `logic` are empty where they did
    not change. `followed` are the references that only kept up with a renumbering, as old and new; `left_behind` are
    those that did not, each with the number that its clause has now. `entries` are the errata that made the difference.
    """

    kind: Kind
    old: str | None
    new: str | None
    heading: str
    page: str | None
    place: str | None
    title: tuple[Span, ...] = ()
    text: tuple[Span, ...] = ()
    logic: tuple[Span, ...] = ()
    followed: tuple[tuple[str, str], ...] = ()
    left_behind: tuple[tuple[str, str], ...] = ()
    entries: tuple[str, ...] = ()

    @property
    def renumbered(self) -> bool:
        return self.old is not None and self.new is not None and self.old != self.new

    @property
    def label(self) -> str:
        number = self.new or self.old
        return "Preface" if number == PREFACE else f"[{number}] {self.heading}".rstrip()

    @property
    def summary(self) -> str:
        """`changed and renumbered from [4.2] by [S1]`."""
        moved = f"renumbered from [{self.old}]"
        words = {"renumbered": moved, "references": "same wording"}.get(self.kind, self.kind)
        words += f" and {moved}" if self.kind == "changed" and self.renumbered else ""
        by = [f"[{entry}]" for entry in self.entries if entry != (self.new or self.old)]
        return words + f" by {', '.join(by)}" * (bool(by) and self.kind != "references")

    @property
    def notes(self) -> list[str]:
        followed = ", ".join(f"[{old}] → [{new}]" for old, new in self.followed)
        return [f"Its references follow: {followed}."] * bool(followed) + [
            f"It still refers to [{old}], but that clause is now [{new}]." for old, new in self.left_behind
        ]


def redlines(before: BookText, after: BookText) -> tuple[Redline, ...]:
    """In the later text's order, with each removed clause where it stood."""
    old, new = before.clauses, after.clauses
    one_book = before.rulebook.book.clauses == after.rulebook.book.clauses and _same_errata(before, after)
    if one_book:
        index = {clause.place: n for n, clause in enumerate(new)}
        pairs = {n: index[clause.place] for n, clause in enumerate(old) if clause.place in index}
    else:
        pairs = pair_by_content(old, new)
    moves = {old[n].place: new[other].number for n, other in pairs.items()}
    differing = set(before.rulebook.entries) ^ set(after.rulebook.entries)
    origins = {other: n for n, other in pairs.items()}
    removed: dict[int, list[ClauseText]] = {}
    last = -1
    for n, clause in enumerate(old):
        last = pairs.get(n, last)
        if n not in pairs:
            removed.setdefault(last, []).append(clause)

    def aligned() -> Iterator[tuple[ClauseText | None, ClauseText | None]]:
        yield _preface(before), _preface(after)
        for n in range(-1, len(new)):
            if n >= 0:
                yield old[origins[n]] if n in origins else None, new[n]
            yield from ((clause, None) for clause in removed.get(n, ()))

    changes = (*before.rulebook.changes, *after.rulebook.changes)
    renames = [(each.entry, each.amendment.target.casefold()) for each in changes if each.amendment.kind == "renames"]
    found = []
    for one, other in aligned():
        if line := _redline(one, other, moves):
            history = [revision for clause in (one, other) if clause for revision in clause.history]
            history += after.histories.get(one.place, ()) if one and one_book else ()
            own = other.id if other else one and one.id
            # An entry that stands beside a clause leaves that clause as it was.
            made = [each.entry for each in history if each.kind not in ("clarifies", "adds") or each.entry == own]
            reworded = {each.words.casefold() for each in line.logic if each.kind != "same"}
            made += [entry for entry, name in renames if name in reworded]
            found.append(replace(line, entries=tuple(entry for entry in dict.fromkeys(made) if entry in differing)))
    return tuple(found)


def _same_errata(before: BookText, after: BookText) -> bool:
    """Whether an entry's id means the same entry in both."""
    entries = {entry.id: entry for entry in before.rulebook.book.entries}
    return all(entries.get(entry.id, entry) == entry for entry in after.rulebook.book.entries)


def _preface(text: BookText) -> ClauseText:
    return ClauseText(PREFACE, "", "", "", 1, None, text.preface, (), references=text.preface_references)


def _logic(clause: ClauseText) -> list[str]:
    """Each declaration or rule as one text."""
    blocks = ["assumed"] * clause.assumed + ["drafted"] * clause.drafted
    for line in clause.logic:
        if line.startswith(" "):
            blocks[-1] += f"\n{line}"
        else:
            blocks.append(line)
    return blocks


def _redline(old: ClauseText | None, new: ClauseText | None, moves: Mapping[str, str]) -> Redline | None:
    if old and new:
        return _difference(old, new, moves)
    clause = old or new
    assert clause is not None
    kind: Literal["added", "removed"] = "removed" if old else "added"
    text, logic = ((Span(kind, each),) if each else () for each in (plain_text(clause.text), "\n".join(_logic(clause))))
    was, now, place = (None, new.number, new.place) if new else (clause.number, None, None)
    return Redline(kind, was, now, clause.title, clause.page, place, (), text, logic)


def _difference(old: ClauseText, new: ClauseText, moves: Mapping[str, str]) -> Redline | None:
    cited = {each.number for each in new.references}
    moved = {each.number: moves[each.place] for each in old.references if each.place and each.place in moves}
    moved = {was: now for was, now in moved.items() if was != now}
    # An entry may mend a reference that led nowhere, by a renumbering: the text as written is then the same.
    written = {each.written: each.number for each in new.references}
    moved |= {
        each.number: written[each.written] for each in old.references if _mended(each.number, each.place, written)
    }
    text: tuple[Span, ...] = ()
    followed: dict[str, str] = {}
    if old.text != new.text:
        followed = {was: now for was, now in moved.items() if now in cited}
        updated = with_references(old.text, lambda number: followed.get(number, number))
        if updated != new.text and words_of(plain_text(old.text)) == words_of(plain_text(new.text)):
            followed = {}
        elif updated != new.text:
            text = _if_different(compare(plain_text(updated), plain_text(new.text)))
    behind = {was: now for was, now in moved.items() if was in cited and was not in {*followed, *followed.values()}}
    title = _if_different(compare(old.title, new.title)) if old.title != new.title else ()
    # The order of declarations and rules never matters.
    was, now = _logic(old), _logic(new)
    logic = _if_different(compare("\n".join(was), "\n".join(now))) if sorted(was) != sorted(now) else ()
    kind: Kind = "changed" if title or text or logic else "renumbered" if old.number != new.number else "references"
    if kind == "references" and not followed and not behind:
        return None
    notes = (tuple(followed.items()), tuple(behind.items()))
    return Redline(kind, old.number, new.number, new.title, new.page, new.place or None, title, text, logic, *notes)


def _mended(number: str, place: str | None, written: Mapping[str, str]) -> bool:
    return place is None and written.get(number, number) != number


def _if_different(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    return spans if any(span.kind != "same" for span in spans) else ()
