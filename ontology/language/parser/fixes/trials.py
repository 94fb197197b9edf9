"""Trying lines out in a book's terms. Trials are counted, so that a book full of mistakes is refused quickly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.language.parser.fixes.idle_modifiers import Aimed
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.book import Rule

_FOR_A_BOOK = 2000


class Tried(NamedTuple):
    """Some lines, read as one more clause of the book: their mistakes, each at its index, and what did read."""

    mistakes: list[Diagnostic]
    lexicon: Lexicon
    rules: Sequence[Rule]
    aimed: Sequence[Aimed]


@dataclass(frozen=True)
class Trials:
    """The book is taken to have the `assumed` lines too. All copies draw on one allowance."""

    lexicon: Lexicon
    read: Callable[[Sequence[str]], Tried]
    assumed: tuple[str, ...] = ()
    as_spelt: frozenset[str] = frozenset()  # Words that are not to be taken for slips.
    _made: dict[tuple[str, ...], Tried] = field(default_factory=dict)
    _stop: int = _FOR_A_BOOK

    @property
    def spent(self) -> bool:
        return len(self._made) >= self._stop

    def at_most(self, count: int) -> "Trials":
        """With only so many more."""
        return replace(self, _stop=min(len(self._made) + count, _FOR_A_BOOK))

    def of(self, lines: Sequence[str], additions: Sequence[str] = ()) -> Tried:
        more = "\n".join((*additions, *self.assumed)).split("\n")
        whole = (*lines, "assumed", *more)  # That word ends any rule before it.
        if whole not in self._made:
            self._made[whole] = self.read(whole)
        return self._made[whole]

    def rules_of(self, lines: Sequence[str]) -> Sequence[Rule]:
        """There are none unless all the lines read."""
        tried = self.of(lines)
        return () if tried.mistakes else tried.rules

    def assuming(self, lines: Sequence[str]) -> "Trials | None":
        """None if the lines do not read."""
        tried = None if self.spent else self.of(lines)
        if tried is None or tried.mistakes:
            return None
        return replace(self, lexicon=tried.lexicon, assumed=(*self.assumed, *lines))


class Case(NamedTuple):
    """A mistake in the line `at` of a rule's `lines`. The `others` are those with mistakes of their own."""

    mistake: Diagnostic
    lines: Sequence[str]
    at: int
    others: frozenset[int]

    def with_line(self, line: str) -> list[str]:
        return [*self.lines[: self.at], line, *self.lines[self.at + 1 :]]

    def left_in(self, tried: Tried) -> list[Diagnostic]:
        """A doubt about a later `it` only shows once this line reads, and is a mistake of its own."""
        later = range(self.at + 1, len(self.lines))
        own = (each for each in tried.mistakes if each.place.line not in self.others)
        return [each for each in own if not (each.code == "which-thing" and each.place.line in later)]
