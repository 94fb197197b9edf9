"""Telling which clause of one text is which clause of another, when numbers cannot be trusted."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

from rapidfuzz.distance import Indel

from rulewright.queries.text.consolidated_text import ClauseText

_ALIKE = 0.55
_CANDIDATES = 5
# A run of words that more clauses than this share tells nothing about any of them.
_COMMON = 30
_COMPARED_WORDS = 3000
_REFERENCE = re.compile(r"\[[^\[\]\s]{1,60}\]")


class _Side:
    def __init__(self, clause: ClauseText) -> None:
        self.number = clause.number.casefold()
        self.title = " ".join(clause.title.casefold().split())
        self._clause = clause

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Without the numbers in references, since those shift with the clauses."""
        text = " ".join([self._clause.title, self._clause.text, *self._clause.logic])
        return tuple(re.findall(r"[^\W_]+", _REFERENCE.sub(" ", text).casefold()))

    @cached_property
    def marks(self) -> set[tuple[str, ...]]:
        words = self.words[:_COMPARED_WORDS]
        return {*zip(words, words[1:], words[2:], strict=False), *((word,) for word in words), ("", self.title)}


def pair_by_content(old: Sequence[ClauseText], new: Sequence[ClauseText]) -> dict[int, int]:
    """The position in `new` of each clause of `old` that is still there. The surest evidence is used first."""
    work = _Pairing(list(map(_Side, old)), list(map(_Side, new)))
    work.pair_unique(lambda side: side.words)
    work.pair_neighbours(lambda one, other: one.words == other.words)
    work.pair_unique(lambda side: (side.number, side.words))
    work.pair_alike()
    work.pair_unique(lambda side: side.title)
    work.pair_neighbours(lambda one, other: bool(one.title) and one.title == other.title)
    work.pair_neighbours(lambda one, other: one.number == other.number)
    work.pair_rewritten()
    return work.pairs


class _Pairing:
    def __init__(self, old: list[_Side], new: list[_Side]) -> None:
        self.old, self.new = old, new
        self.pairs: dict[int, int] = {}
        self._taken: set[int] = set()

    def pair_unique(self, key: Callable[[_Side], Hashable]) -> None:
        """Pair clauses whose key no other unpaired clause of either side has."""
        olds: dict[Hashable, list[int]] = {}
        news: dict[Hashable, list[int]] = {}
        for n in self._old_left():
            olds.setdefault(key(self.old[n]), []).append(n)
        for n in self._new_left():
            news.setdefault(key(self.new[n]), []).append(n)
        for value, found in olds.items():
            if value and len(found) == 1 == len(news.get(value, ())):
                self._pair(found[0], news[value][0])

    def pair_neighbours(self, fits: Callable[[_Side, _Side], bool]) -> None:
        """Pair clauses that fit and that stand just after a pair, or just before one."""
        for step in (1, -1):
            expected = 0 if step > 0 else len(self.new) - 1
            for n in range(len(self.old))[::step]:
                free = 0 <= expected < len(self.new) and expected not in self._taken
                if n not in self.pairs and free and fits(self.old[n], self.new[expected]):
                    self._pair(n, expected)
                if n in self.pairs:
                    expected = self.pairs[n] + step

    def pair_alike(self) -> None:
        """Pair clauses that share most of their words, the most alike first."""
        holders: dict[tuple[str, ...], list[int]] = {}
        numbered = {self.new[n].number: n for n in self._new_left()}
        for n in self._new_left():
            for mark in self.new[n].marks:
                holders.setdefault(mark, []).append(n)
        scored: list[tuple[float, int, int, int]] = []
        expected = 0
        for n, side in enumerate(self.old):
            expected = self.pairs.get(n, expected)
            if n not in self.pairs:
                rare = [found for mark in side.marks if len(found := holders.get(mark, ())) <= _COMMON]
                shared = sorted(Counter(each for found in rare for each in found).items(), key=lambda x: (-x[1], x[0]))
                nearby = [expected, numbered.get(side.number, -1), *(each for each, _ in shared[:_CANDIDATES])]
                scored += self._scored(n, set(nearby), expected)
            expected += 1
        for _, _, n, other in sorted(scored):
            if n not in self.pairs and other not in self._taken:
                self._pair(n, other)

    def pair_rewritten(self) -> None:
        """What keeps its number is the same clause rewritten, unless the clauses before it have shifted."""
        numbered = {self.new[n].number: n for n in self._new_left()}
        shifted = False
        for n, side in enumerate(self.old):
            if n in self.pairs:
                shifted = side.number != self.new[self.pairs[n]].number
            elif not shifted and side.number in numbered:
                self._pair(n, numbered.pop(side.number))

    def _scored(self, n: int, candidates: Iterable[int], expected: int) -> Iterable[tuple[float, int, int, int]]:
        one = self.old[n]
        for index in candidates:
            if 0 <= index < len(self.new) and index not in self._taken:
                other = self.new[index]
                score = Indel.normalized_similarity(one.words[:_COMPARED_WORDS], other.words[:_COMPARED_WORDS])
                score += 0.15 * (bool(one.title) and one.title == other.title) + 0.05 * (one.number == other.number)
                if score >= _ALIKE and one.words:
                    yield -score, abs(index - expected), n, index

    def _pair(self, old: int, new: int) -> None:
        self.pairs[old] = new
        self._taken.add(new)

    def _old_left(self) -> list[int]:
        return [n for n in range(len(self.old)) if n not in self.pairs]

    def _new_left(self) -> list[int]:
        return [n for n in range(len(self.new)) if n not in self._taken]
