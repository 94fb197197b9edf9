"""Plain text that is set in two columns, as a PDF converter leaves it, read one column after the other."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulewright.ontology.importer.structure import clause_numbers, line_features

_GUTTER = re.compile(r"(?<=\S) {3,}(?=\S)")
_NARROWEST = 24
_FEWEST_LINES = 3


def in_reading_order(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Each line, or each half of one, with its position among the lines given."""
    found: list[tuple[int, str]] = []
    at = tried = 0
    while at < len(lines):
        gaps = [each.end() for each in _GUTTER.finditer(lines[at][:200]) if each.end() > _NARROWEST]
        if at >= tried and len(gaps) == 1:
            gutter = gaps[0]
            end = _end_of_pair(lines, at, gutter)
            halves = [
                [(n, lines[n][own].rstrip()) for n in range(at, end)] for own in (slice(gutter), slice(gutter, None))
            ]
            if all(_is_prose([text.strip() for _, text in half]) for half in halves):
                while halves[0] and not halves[0][-1][1]:
                    halves[0].pop()
                found += halves[0] + halves[1]
                at = end
                continue
            tried = end
        found.append((at, lines[at]))
        at += 1
    return found


def _end_of_pair(lines: Sequence[str], start: int, gutter: int) -> int:
    """Short lines under both columns look like more of the left one, unless that has run on into the right by then."""
    first, number = lines[start][gutter:], None
    for n in range(start, len(lines)):
        if not _is_parted(lines[n], gutter):
            return n
        number = number or clause_numbers.opening(lines[n][gutter:].strip())
        if lines[n].strip() or n + 1 == len(lines) or not lines[n + 1].strip() or lines[n + 1][gutter:].strip():
            continue
        left = next((text for each in range(n, start - 1, -1) if (text := lines[each][:gutter].strip())), "")
        if first[:1].islower() and left[-1:].islower() and not line_features.is_title(left):
            return n
        below = clause_numbers.opening(lines[n + 1].strip())
        if number and below and number.dotted and below.dotted:
            own, other = (clause_numbers.key(each.number, False) for each in (number, below))
            if own[0] < other[0] or (len(own) == len(other) and own < other):
                return n
    return len(lines)


def _is_parted(line: str, gutter: int) -> bool:
    return not line[gutter - 2 : gutter].strip() and "\f" not in line


def _is_prose(lines: Sequence[str]) -> bool:
    """Whether long lines run on into each other, as a table's cells do not."""
    filled = sum(map(bool, lines))
    wrapped = sum(len(a) >= _NARROWEST - 4 and a[-1] not in ".!?" and b[:1].islower() for a, b in pairwise(lines))
    # Lists run on less, but their headings show that they are no table.
    headings = sum(
        not (a or c) and line_features.is_label(b) for a, b, c in zip(["", *lines], lines, lines[1:], strict=False)
    )
    runs_on = wrapped * 4 >= filled or (wrapped > 0 and headings > 1 and headings * 3 <= filled)
    return filled >= _FEWEST_LINES and runs_on and any(each.endswith(".") for each in lines)
