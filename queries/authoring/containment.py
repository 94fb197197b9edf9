"""Keeping what is typed within its box, so that it cannot start a clause, or swallow the clauses below."""

import re
from functools import lru_cache

from rulewright.ontology.language.parser.markdown import read_document

FENCE = re.compile(r"\s*(```|~~~)")
_MARKED = re.compile(r"[\s\u200b\ufeff]*#")
_UNDERLINE = re.compile(r"[\s\u200b\ufeff]*[=-][=\s\u200b\ufeff-]*")
_OPENS_A_BLOCK = re.compile(r"^(\s*)(?=```|~~~|<)")


def contained_logic(text: str) -> str:
    """A line that would end the fence is escaped. It is then a mistake of this clause alone."""
    return "\n".join(f"\\{line.lstrip()}" if FENCE.match(line) else line for line in text.split("\n"))


@lru_cache(maxsize=256)
def contained_prose(text: str, opening: bool = False) -> str:
    """A row of dashes is a divider, and a heading or a block that is never closed is only text."""
    lines = text.split("\n")
    if is_left_open(text):
        lines = [_OPENS_A_BLOCK.sub(r"\1\\", line) for line in lines]
    while starts := _heading_lines("\n".join(lines), opening):
        for start in reversed(starts):
            if is_marked_heading(lines[start]):
                lines[start] = f"\\{lines[start].lstrip()}"
            else:
                lines.insert(next(n for n in range(start + 1, len(lines)) if _UNDERLINE.fullmatch(lines[n])), "")
    return "\n".join(lines)


def is_left_open(text: str) -> bool:
    """Whether it opens a code block or a comment, and does not close it."""
    return text.count("\n") + 2 not in _heading_lines(f"{text}\n\n# end", False)


def typed_heading(text: str, opening: bool = False) -> int | None:
    """The first line, from 0, that is written as a heading with `#`."""
    lines = text.split("\n")
    return next((n for n in _heading_lines(text, opening) if is_marked_heading(lines[n])), None)


def is_marked_heading(line: str) -> bool:
    return bool(_MARKED.match(line) and _heading_lines(line, False))


def _heading_lines(text: str, opening: bool) -> list[int]:
    """Only a file's opening can have front matter."""
    above = 0 if opening else 1
    return [each.place.line - 1 - above for each in read_document("#\n" * above + text, "").passages[above:]]
