"""Find a table of contents, so that its lines do not open clauses of their own."""

import re
from collections.abc import Mapping

from rulewright.ontology.importer.blocks import Block, Document
from rulewright.ontology.importer.inline_markup import fold
from rulewright.ontology.importer.structure import clause_numbers, line_features

_HEADINGS = frozenset(("contents", "tableofcontents", "toc", "rulescontents", "inhalt", "sommaire", "indice"))
_LONGEST = 200
_STRAYS = 3


def skip_contents(document: Document) -> None:
    """Leave out each table of contents: a run of short lines which come again later, as headings."""
    blocks = document.blocks
    names = [_name(block) for block in blocks]
    last = {name: at for at, name in enumerate(names) if name}
    kept = []
    at = 0
    while at < len(blocks):
        headed = len(blocks[at].words) < 50 and fold(blocks[at].words).replace(" ", "") in _HEADINGS
        end, is_contents = _run(blocks, names, last, at + headed, headed)
        end = max(end, at + 1)
        if is_contents:
            for block in blocks[at:end]:
                document.leave_out("contents", "a table of contents", block.place, block.words)
        else:
            kept += blocks[at:end]
        at = end
    document.blocks = kept


def _run(blocks: list[Block], names: list[str], last: Mapping[str, int], start: int, headed: bool) -> tuple[int, bool]:
    """Where the run of contents-like lines from `start` ends, and whether it is a table of contents."""
    if headed and start < len(blocks) and blocks[start].kind in ("table", "literal"):
        return start + 1, True
    seen: set[str] = set()
    end, recurring, marked = start, 0, 0
    for at in range(start, len(blocks)):
        words, name = blocks[at].words, names[at]
        if not name or at - end > (_STRAYS if headed else 0):
            break
        paged = bool(
            line_features.LEADER.search(words) or (re.search(r"\s\d{1,3}$", words) and (headed or last[name] > at))
        )
        if not paged and ((name in seen and not _is_new_number(blocks, start, at)) or _is_prose(words)):
            break
        if paged or (last[name] > at and not _heads_prose(blocks, at, seen, names)):
            end = at + 1
            recurring += last[name] > at
            marked += paged or bool(clause_numbers.opening(words))
        seen.add(name)
    size = end - start
    if headed:
        return end, size > 0
    first = clause_numbers.opening(blocks[start].words) if size else None
    ordered = size > 0 and (bool(first and first.dotted) or bool(re.search(r"\d$", blocks[start].words)))
    as_headings = sum(_is_heading(blocks[last[names[at]]]) and last[names[at]] >= end for at in range(start, end))
    return end, ordered and size >= 3 and marked * 2 > size and recurring * 2 > size and as_headings * 2 > size


def _is_new_number(blocks: list[Block], start: int, at: int) -> bool:
    """Many sections may each list a `General`: only the same line over again is the start of the book."""
    return bool(clause_numbers.opening(blocks[at].words)) and not any(
        fold(block.words).startswith(fold(blocks[at].words)) for block in blocks[start : min(at, start + 50)]
    )


def _heads_prose(blocks: list[Block], at: int, seen: set[str], names: list[str]) -> bool:
    """A real heading that happens to come again later has its own text straight after it."""
    following = blocks[at + 1] if at + 1 < len(blocks) else None
    return blocks[at].kind == "heading" and not blocks[at].guessed and bool(following and _is_prose(following.words))


def _is_heading(block: Block) -> bool:
    return block.kind == "heading" or bool(
        clause_numbers.opening(block.words) and not line_features.LEADER.search(block.words)
    )


def _is_prose(words: str) -> bool:
    return len(words) > _LONGEST or (
        line_features.ends_sentence(words) and len(words.split()) > 5 and not words.isupper()
    )


def _name(block: Block) -> str:
    """A line's title alone, without its number, leader and page."""
    words = block.words
    if len(words) > _LONGEST or block.kind in ("table", "literal"):
        return ""
    for marker in (line_features.BULLET, line_features.ITEM, line_features.CHAPTER):
        if found := marker.match(words):
            words = words[found.end() :]
    if number := clause_numbers.opening(words):
        words = words[number.end :]
    return fold(re.sub(r"[\s.…_·]\d{1,4}$", "", words)) or fold(block.words)
