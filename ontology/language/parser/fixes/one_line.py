"""A rule of several lines as one, and a fix of that one as changes to the several."""

import re
from collections.abc import Sequence

_HEAD = re.compile(r"(?i)\s*rule [^:]*:")


def joined(lines: Sequence[str]) -> str:
    return " ".join(filter(None, (each.partition("#")[0].strip() for each in lines)))


def spread(lines: Sequence[str], at: int, whole: str) -> list[str]:
    """What each line becomes. Those that the rule still starts or ends with stay, and the rest are made one."""
    old, new = _HEAD.match(lines[0]), _HEAD.match(whole)
    if not old or not new or joined([lines[0][old.end() :]]):
        return [whole if n == at else "" for n in range(len(lines))]
    rest, start, end = whole[new.end() :].strip(), 1, len(lines)
    while start < at and rest.startswith(f"{joined([lines[start]])} ") and _opens_a_part(rest, lines[start]):
        rest, start = rest[len(joined([lines[start]])) :].strip(), start + 1
    while end - 1 > max(at, start) and rest.endswith(f" {joined([lines[end - 1]])}"):
        rest, end = rest[: -len(joined([lines[end - 1]]))].strip(), end - 1
    own = max(at, start)
    indent = lines[own][: len(lines[own]) - len(lines[own].lstrip())]
    changed = (indent + rest if n == own else "" for n in range(start, end))
    return [new[0] + lines[0][old.end() :], *lines[1:start], *changed, *lines[end:]]


def _opens_a_part(text: str, line: str) -> bool:
    """Whether what follows the line's words could start a line."""
    return bool(re.match(r" (?:and|if|unless|then|let) ", text[len(joined([line])) :]))
