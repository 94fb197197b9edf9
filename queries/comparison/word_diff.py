"""Two texts compared word by word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

from rapidfuzz.distance import Indel, Levenshtein

from rulewright.ontology.model.tokens import plain

Kind: TypeAlias = Literal["same", "removed", "added"]
# A reference, a number with its sign, a word or a mark; each with the space before it.
_TOKEN = re.compile(r"(\s*)(\[[^\[\]\s]{1,60}\]|(?<!\w)[-+−–]?\d+(?:[.,/]\d+)*\w*|\w+(?:['’]\w+)*|\S)")
# Above this many pairs of words, the exact method would need too much memory.
_EXACT_PAIRS = 10**9


@dataclass(frozen=True)
class Span:
    """`text` starts with the space that stood before its words."""

    kind: Kind
    text: str

    @property
    def words(self) -> str:
        return self.text.lstrip()

    @property
    def gap(self) -> str:
        return self.text.removesuffix(self.words)


def words_of(text: str) -> list[str]:
    """What texts are compared by. Spacing and the style of quotation marks and dashes do not count."""
    return [word for _, word in _TOKEN.findall(plain(text))]


def compare(old: str, new: str) -> tuple[Span, ...]:
    """The new text, with what the old one had besides."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    codes: dict[str, int] = {}
    left = [codes.setdefault(plain(word), len(codes)) for _, word in before]
    right = [codes.setdefault(plain(word), len(codes)) for _, word in after]
    method = Indel if len(left) * len(right) <= _EXACT_PAIRS else Levenshtein
    kept = [(each.a, each.b, each.size) for each in method.opcodes(left, right).as_matching_blocks() if each.size]
    spans: list[Span] = []
    a = b = 0
    for start, other, size in [*_without_scraps(kept, after, len(before)), (len(before), len(after), 0)]:
        pieces: tuple[tuple[Kind, Sequence[tuple[str, str]]], ...] = (
            ("removed", before[a:start]),
            ("added", after[b:other]),
            ("same", after[other : other + size]),
        )
        spans += [Span(kind, "".join(map("".join, tokens))) for kind, tokens in pieces if tokens]
        a, b = start + size, other + size
    return tuple(spans)


def _without_scraps(
    kept: list[tuple[int, int, int]], after: Sequence[tuple[str, str]], old_length: int
) -> list[tuple[int, int, int]]:
    """Drop a few words that two different passages share by chance, so that each passage reads as a whole."""
    while True:
        bounds = [(0, 0, 0), *kept, (old_length, len(after), 0)]
        gaps = [max(c - a - size, d - b - size) for (a, b, size), (c, d, _) in pairwise(bounds)]
        left = []
        for n, (start, other, size) in enumerate(kept):
            words = sum(word[0].isalnum() for _, word in after[other : other + size]) if size < 8 else size
            if not (words <= 3 and min(gaps[n], gaps[n + 1]) > words):
                left.append((start, other, size))
        if len(left) == len(kept):
            return kept
        kept = left


def shortened(spans: Sequence[Span], context: int = 12) -> tuple[Span, ...]:
    """For showing: with `…` for the middle of each long unchanged stretch, and new words just after the old."""
    found = []
    for n, span in enumerate(spans):
        words = re.findall(r"\s*\S+", span.text)
        head, tail = context * (n > 0), context * (n < len(spans) - 1)
        if span.kind == "same" and len(spans) > 1 and len(words) > head + tail + context:
            # A cut falls at the end of a line, if one is near.
            breaks = [at for at, word in enumerate(words) if "\n" in word]
            end = len(words) - tail
            head = next((at for at in reversed(breaks) if 0 < at <= head), head)
            end = next((at for at in breaks if at >= end), end)
            gap = ("\n" if head in breaks else " ") * bool(head)
            text = "".join(words[:head]) + gap + "…" + "".join(words[end:])
            span = Span("same", text)
        elif span.kind == "added" and n and spans[n - 1].kind == "removed" and span.gap == spans[n - 1].gap:
            span = Span("added", f" {span.words}")
        found.append(span)
    return tuple(found)
