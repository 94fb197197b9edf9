"""Which blocks open a numbered clause. A number at the start of a line may as well be a quantity or a list item."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulewright.ontology.importer.blocks import Block, Note
from rulewright.ontology.importer.structure import clause_numbers, line_features
from rulewright.ontology.importer.structure.clause_numbers import Opening


def find_cases(blocks: Sequence[Block], notes: list[Note]) -> dict[int, Opening]:
    """The number of each block that opens a numbered clause, by the block's position."""
    starts = [at for at, block in enumerate(blocks) if block.kind == "heading" and re.match(r"[A-Z]\. ", block.words)]
    firsts = [at for at, block in enumerate(blocks) if re.match(r"1\.1 ", block.words)]
    if len({bisect_left(starts, at) for at in firsts} - {0}) < 2:
        cases = _cases(blocks, notes)
        lettered = _lettered(blocks)
        return lettered if len(lettered) > len(cases) else cases
    # Each lettered chapter counts from 1.1 again, and the book cites them as A1.1 and B1.1.
    found = _cases(blocks[: starts[0]], notes)
    for start, end in pairwise([*starts, len(blocks)]):
        letter = blocks[start].words[0]
        for at, each in _cases(blocks[start:end], notes).items():
            found[start + at] = replace(each, number=letter * each.number[0].isdigit() + each.number)
    return found


def without_bullets(blocks: Sequence[Block]) -> list[Block]:
    """Cases that are set as the items of a list, as paragraphs."""
    bare = {
        at: item
        for at, block in enumerate(blocks)
        if block.kind == "paragraph"
        and (bullet := line_features.BULLET.match(block.text))
        and (
            number := clause_numbers.opening((item := replace(block, text=block.text[bullet.end() :], indent=0)).words)
        )
        and number.dotted
    }
    others = {number.number for block in blocks if (number := clause_numbers.opening(block.words))}
    new = {
        at: item
        for at, item in bare.items()
        if (number := clause_numbers.opening(item.words)) and number.number not in others
    }
    return [new.get(at, block) for at, block in enumerate(blocks)] if len(new) > 1 else list(blocks)


def _lettered(blocks: Sequence[Block]) -> dict[int, Opening]:
    """Clauses that are counted A1, A2, B1. Questions and answers are counted so too, but they take turns."""
    found: dict[int, Opening] = {}
    counts: dict[str, int] = {}
    for at, block in enumerate(blocks):
        start = re.match(r"([A-Z]{1,2})(\d{1,3})[.:)]? (?:[-–—] )?(?=[A-Z])", block.words)
        if not start or block.kind not in ("paragraph", "heading"):
            continue
        letter, count = start[1], int(start[2])
        if 0 < count - counts.get(letter, 0) <= 2:
            if letter in counts and letter != [*counts][-1]:
                return {}
            found[at], counts[letter] = Opening(letter + start[2], start.end(), True), count
    return found if len(found) > 2 and max(counts.values()) > 1 and [*counts] != ["Q"] else {}


def _cases(blocks: Sequence[Block], notes: list[Note]) -> dict[int, Opening]:
    found = {
        at: number
        for at, block in enumerate(blocks)
        if block.kind in ("paragraph", "heading")
        and (number := clause_numbers.opening(block.words))
        and not line_features.LEADER.search(block.words[-60:])
    }
    cases = {at: number for at, number in found.items() if number.dotted or number.sure}
    cases = _in_sequence(blocks, cases, notes)
    cases |= _mended(blocks, cases, notes)
    wholes = {at: number for at, number in found.items() if not (number.dotted or number.sure) and at not in cases}
    cases |= (
        _chapters(blocks, wholes, cases) if any(each.dotted for each in cases.values()) else _counted(blocks, wholes)
    )
    return dict(sorted(cases.items()))


def _in_sequence(blocks: Sequence[Block], cases: dict[int, Opening], notes: list[Note]) -> dict[int, Opening]:
    """Without the numbers that break an otherwise steady sequence, or that only cite an earlier clause."""
    decimal = clause_numbers.is_decimal([each.number for each in cases.values()])
    order = list(cases)
    keys = [clause_numbers.key(each.number, decimal) for each in cases.values()]
    kept: dict[int, Opening] = {}
    taken: set[str] = set()
    last: clause_numbers.Key | None = None
    for index, at in enumerate(order):
        block, number, key = blocks[at], cases[at], keys[index]
        following = keys[index + 1] if index + 1 < len(keys) else None
        if last is None:
            stray = following is not None and following < key and len(keys) > 2 and keys[2:3] < [key]
        elif following is None:
            stray = key <= last and number.number in taken
        else:
            far = key[0] not in (last[0], following[0])
            stray = last < following and not last < key < following and (far or number.number in taken)
        marked = number.sure or block.kind == "heading" or block.text.startswith("**")
        if stray and not number.sure and (not marked or _fits(number.number, last, following, decimal)):
            if not _fits(number.number, last, following, decimal):
                notes.append(
                    Note("out-of-sequence", f"{number.number} is out of sequence, so it was kept as text", block.place)
                )
            continue
        kept[at] = number
        taken.add(number.number)
        last = last if stray else key
    return kept


def _fits(
    printed: str, last: clause_numbers.Key | None, following: clause_numbers.Key | None, decimal: bool
) -> str | None:
    """The reading of a damaged number that falls between its neighbours."""
    for reading in clause_numbers.readings(printed):
        key = clause_numbers.key(reading, decimal)
        if last is not None and following is not None and last < key < following and key[0][0] - last[0][0] <= 1:
            return reading
    return None


def _mended(blocks: Sequence[Block], cases: dict[int, Opening], notes: list[Note]) -> dict[int, Opening]:
    """The cases that only their place in the sequence gives away: a misread number, or text in small letters."""
    decimal = clause_numbers.is_decimal([each.number for each in cases.values()])
    found = {}
    for (start, before), (end, following) in pairwise(cases.items()):
        last = clause_numbers.key(before.number, decimal)
        for at in range(start + 1, end):
            words = blocks[at].words
            small = re.match(rf"({clause_numbers.DOTTED}) (?=[a-z])", words)
            own = clause_numbers.key(small[1], decimal) if small else ()
            if (
                small
                and own[:-1] == last[:-1]
                and own[-1][0] == last[-1][0] + 1
                and own < clause_numbers.key(following.number, decimal)
            ):
                found[at], last = Opening(small[1], small.end(), True), own
            printed = clause_numbers.damaged(words)
            if not printed or not words[len(printed) :].lstrip(": ")[:1].isupper():
                continue
            if reading := _fits(printed, last, clause_numbers.key(following.number, decimal), decimal):
                found[at] = Opening(reading, len(printed), True)
                last = clause_numbers.key(reading, decimal)
                notes.append(
                    Note("damaged-number", f"{printed} was read as [{reading}], which fits here", blocks[at].place)
                )
    return found


def _chapters(blocks: Sequence[Block], wholes: dict[int, Opening], cases: dict[int, Opening]) -> dict[int, Opening]:
    """Among dotted numbers, a whole number opens a clause if it is the chapter of what follows, or of its kind."""
    found: dict[int, Opening] = {}
    marks = sorted([*wholes, *cases])
    taken = {each.number.split(".")[0] for each in cases.values() if re.fullmatch(r"\d+\.0+", each.number)}
    firsts: dict[str, int] = {}
    for at, number in cases.items():
        firsts.setdefault(number.number.split(".")[0], at)
    following = ""
    for at in reversed(marks):
        number = wholes.get(at) or cases[at]
        title = blocks[at].words[number.end :]
        titled = blocks[at].kind == "heading" or line_features.is_title(title)
        hundred = len(following) == 3 and following[0] == number.number and at + 1 in found
        leads = number.number == following and firsts.get(following, at) >= at
        if at in cases:
            following = number.number.split(".")[0]
        elif number.number not in taken and (leads or (titled and (hundred or len(number.number) == 3))):
            found[at] = number
            following = number.number
            taken.add(number.number)
    ranks = {blocks[at].rank for at in found if blocks[at].kind == "heading"}
    ordered = sorted(found)
    for at, number in wholes.items():
        if blocks[at].kind == "heading" and blocks[at].rank in ranks and number.number not in taken | firsts.keys():
            own = clause_numbers.key(number.number, False)
            if all((each < at) == (clause_numbers.key(found[each].number, False) < own) for each in ordered[:200]):
                found[at] = number
                taken.add(number.number)
    return found


def _counted(blocks: Sequence[Block], wholes: dict[int, Opening]) -> dict[int, Opening]:
    """With no dotted numbers: the headings, or else the paragraphs, if they are counted through the whole book."""
    headed = {
        at: each for at, each in wholes.items() if blocks[at].kind == "heading" or not blocks[at].words[0].isdigit()
    }
    if (
        headed
        and _rising(headed)
        and (len(headed) > 1 or len(wholes) == 1)
        and not (_rising(wholes) and wholes != headed)
    ):
        return headed
    if len(wholes) < 2 or not _rising(wholes):
        return {}
    first, last = min(wholes), max(wholes)
    others = [at for at, block in enumerate(blocks) if block.kind == "heading" and at not in wholes]
    introduced = first > 0 and blocks[first - 1].words.endswith(":")
    spans = any(first < at < last for at in others)
    return wholes if spans or headed or (len(others) <= 1 and not introduced) else {}


def _rising(found: dict[int, Opening]) -> bool:
    return all(a < b for a, b in pairwise(clause_numbers.key(each.number, False) for each in found.values()))
