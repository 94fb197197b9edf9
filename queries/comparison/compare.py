"""Two editions, or two versions, of a book: what changed in the text, and what changed in the rulings."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.language.english import listed
from rulewright.queries.checks.findings import counted, events_words
from rulewright.queries.comparison.redlines import Redline, redlines
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.text.consolidated_text import BookText, consolidated

if TYPE_CHECKING:
    from rulewright.queries.comparison.changed_rulings import RulingChange

BOUND, EVENTS, SECONDS = 3, 2, 60.0
# The gravest first.
_SORTS = (
    "begins to conflict",
    "flips",
    "value changes",
    "odds move",
    "goes silent",
    "conflict settled",
    "newly decided",
)


@dataclass(frozen=True)
class ClauseChanges:
    """Clauses by number: the later one, but for those removed. One clause can be both changed and renumbered."""

    added: tuple[str, ...]
    removed: tuple[str, ...]
    changed: tuple[str, ...]
    renumbered: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class ChangeGroup:
    """The changed rulings that have one `cause`: some entries, or else some edited clauses.

    A cause's new conflicts are a group of their own.
    """

    cause: str
    changes: tuple["RulingChange", ...]

    @property
    def conflicts(self) -> bool:
        return self.changes[0].sort == _SORTS[0]

    @property
    def tally(self) -> str:
        """`flips: 2; goes silent: 1`."""
        sorts = [each.sort for each in self.changes]
        return "; ".join(f"{sort}: {sorts.count(sort)}" for sort in dict.fromkeys(sorts))


@dataclass(frozen=True)
class Comparison:
    """`bound` is None if rulings were not compared. Each line of `unknown` names a topic that may hide more changes.

    Each line of `unsearched` names an entry or clause that no situation shows at work, or terms that were left out.
    """

    before: str
    after: str
    redlines: tuple[Redline, ...]
    groups: tuple[ChangeGroup, ...]
    bound: int | None
    unknown: tuple[str, ...]
    has_logic: bool
    unsearched: tuple[str, ...] = ()
    events: int = 1

    @property
    def clauses(self) -> ClauseChanges:
        def numbers(kind: str) -> tuple[str, ...]:
            return tuple(each.new or each.old or "" for each in self.redlines if each.kind == kind)

        moves = tuple((each.old, each.new) for each in self.redlines if each.old and each.new and each.renumbered)
        return ClauseChanges(numbers("added"), numbers("removed"), numbers("changed"), moves)

    @property
    def changes(self) -> tuple["RulingChange", ...]:
        return tuple(change for group in self.groups for change in group.changes)

    @property
    def text_summary(self) -> str:
        counts = [f"{len(each):,} {kind}" for kind, each in vars(self.clauses).items() if each]
        return f"Clauses: {', '.join(counts)}." if counts else "No clause's wording or logic differs."

    @property
    def rulings_summary(self) -> str:
        """It never says that nothing changed unless the search finished, and left nothing out."""
        if not self.has_logic:
            return "There is no logic, so there are no rulings to compare."
        if self.bound is None:
            return "Rulings were not compared."
        within = f"situations of up to {counted(self.bound, 'individual')} and {events_words(self.events)}"
        found = f"{counted(len(self.changes), 'changed ruling')} in {within}"
        if conflicts := sum(len(group.changes) for group in self.groups if group.conflicts):
            found += f", with {counted(conflicts, 'new conflict')}"
        if self.unknown:
            return f"Found {found}, but the search did not finish: there may be more."
        if self.unsearched:
            return f"Found {found}, but not everything was searched: there may be more."
        return f"Found {found}." if self.changes else f"No ruling changes in {within}."


def diff(
    before: OpenBook,
    after: OpenBook,
    *,
    rulings: bool = True,
    bound: int = BOUND,
    events: int = EVENTS,
    seconds: float = SECONDS,
    progress: Callable[[str, int, int], None] | None = None,
) -> Comparison:
    """Compare the texts word by word and, with `rulings`, every situation of up to `bound` individuals and `events`.

    `progress` is called with what is being done, how many steps of that are done, and how many there are.
    """
    if not (1 <= bound <= limits.BOUND and 0 < seconds < math.inf):
        hint = f"give a --bound from 1 to {limits.BOUND}, and --seconds above 0"
        raise refuse("bad-bound", "rulings cannot be compared within these limits", hint=hint)
    if not 1 <= events <= limits.SEARCHED_EVENTS:
        raise refuse("bad-events", f"the search takes from 1 to {limits.SEARCHED_EVENTS} events", Place("--events"))
    old, new = consolidated(before), consolidated(after)
    has_logic = any(clause.has_logic for each in (before, after) for clause in each.rulebook.clauses.values())
    groups: tuple[ChangeGroup, ...] = ()
    unknown = unsearched = tuple[str, ...]()
    if rulings and has_logic:
        from rulewright.queries.comparison.changed_rulings import changed_rulings

        found = changed_rulings(before, after, bound, seconds, progress, events)
        groups, unknown, unsearched = _grouped(found.changes, old, new), found.unknown, found.unsearched
    names = [f"{each.title}, {each.edition}" for each in (old, new)]
    return Comparison(
        names[0],
        names[1],
        redlines(old, new),
        groups,
        bound if rulings else None,
        unknown,
        has_logic,
        unsearched,
        events,
    )


def _grouped(changes: Iterable["RulingChange"], old: BookText, new: BookText) -> tuple[ChangeGroup, ...]:
    """The group with the gravest change comes first, and one with a single cause before one that takes several."""
    groups: dict[tuple[bool, tuple[str, ...]], list[RulingChange]] = {}
    for change in sorted(changes, key=lambda each: _SORTS.index(each.sort)):
        labels = {_label(id, old, new) for id in change.entries or change.clauses}
        groups.setdefault((change.sort == _SORTS[0], tuple(sorted(labels))), []).append(change)
    order = sorted(groups, key=lambda key: (_SORTS.index(groups[key][0].sort), len(key[1]), key[1]))
    return tuple(ChangeGroup(listed(key[1]) or "Other edits", tuple(groups[key])) for key in order)


def _label(id: str, old: BookText, new: BookText) -> str:
    text = new if id in new.rulebook.clauses or id not in old.rulebook.every_clause else old
    return f"[{id}] {text.rulebook.every_clause[id].title}".rstrip()


def edition_named(
    book: OpenBook, name: str, option: str = "", as_of: str | None = None, without: Iterable[str] = ()
) -> OpenBook:
    """`name` is as for `in_edition`, or else a date. A mistake in it is placed at `option`."""
    ids = {each.id.casefold() for each in book.book.sheets} | {each.id.casefold() for each in book.book.entries}
    is_date = name.strip().casefold() not in ids and re.fullmatch(r"\d{4}-\d\d-\d\d", name.strip())
    try:
        return book.in_edition("all", name, without) if is_date else book.in_edition(name, as_of, without)
    except InputError as error:
        wrong = Place("--as-of" if is_date else "--errata")
        moved = (replace(each, place=Place(option)) if each.place == wrong else each for each in error.diagnostics)
        raise InputError(*moved) from None
