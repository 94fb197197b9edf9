"""Running heads, footers and page numbers: the lines that come again at the edge of page after page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

_FOLIO = re.compile(r"(?<![\w.,])\d{1,4}(?![\w]|[.,]\d)")
_Key: TypeAlias = tuple[str, int | None]


@dataclass(frozen=True)
class Edge:
    """A line near the top or bottom of a page. Lines at one height have the same `row`.

    `apart`: it stands in the margin, clear of the text.
    """

    words: str
    row: int
    apart: bool = False


def read_margins(pages: Sequence[Sequence[Edge]]) -> tuple[list[set[int]], list[str | None]]:
    """For each page, which of its edge lines are not text, and its printed number if the pages have any."""
    seen: dict[tuple[_Key, int], set[int]] = defaultdict(set)
    for at, edges in enumerate(pages):
        for edge in edges:
            for key in _keys(edge.words, at):
                for row in (edge.row - 1, edge.row, edge.row + 1):
                    seen[key, row].add(at)
    usual = max(2, len(pages) * 0.35)
    steady = {offset for ((_, offset), _), own in seen.items() if offset is not None and len(own) >= usual}
    offsets: Counter[int] = Counter()
    found: list[set[int]] = [set() for _ in pages]
    printed: dict[int, int] = {}
    for at, edges in enumerate(pages):
        for index, edge in enumerate(edges):
            for key in _keys(edge.words, at):
                count = len(seen[key, edge.row])
                lone = edge.apart and re.fullmatch(r"(?:page|p\.)? ?[-–— ]*#[-–— ]*(?:of \d+)?", key[0])
                if count >= usual or (edge.apart and count >= 2) or (lone and (key[1] in steady or not steady)):
                    found[at].add(index)
                    if key[1] is not None:
                        offsets[key[1]] += 1
                        if at not in printed or lone:
                            printed[at] = key[1]
    common = offsets.most_common(1)[0][0] if offsets else None
    numbers: list[str | None] = []
    for at in range(len(pages)):
        offset = printed.get(at, common)
        numbers.append(str(at + offset) if offset is not None and at + offset > 0 else None)
    return found, numbers


def _keys(words: str, page: int) -> Iterator[_Key]:
    """A running head is the same on each page, but for a number that keeps step with the pages."""
    words = " ".join(words.casefold().split())
    if not words or len(words) > 150:
        return
    yield words, None
    for found in _FOLIO.finditer(words):
        before, after = words[: found.start()], words[found.end() :]
        if not after.strip(" -–—])") or (re.search(r"(?:^[-–—\[( ]*|page |p\. ?)$", before) and after[:1] not in ".)"):
            yield f"{before}#{after}", int(found[0]) - page
