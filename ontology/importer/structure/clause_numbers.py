"""Case numbers as publishers print them: `[10.11]`, `4.2`, `702.6e`, `A7.3`; their order, nesting and damage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

DOTTED = r"(?:[A-Z]{1,2}\.?)?\d{1,4}(?:\.\d{1,4}){1,6}[a-z]{0,2}|[A-Z]\.\d{1,3}[a-z]?"
NUMBER = rf"{DOTTED}|\d{{1,4}}[a-z]?"
# `B12` may as well be a die, a hex or an answer, so it is a number only in a book that counts its clauses so.
LETTERED = r"[A-Z]{1,2}\d{1,3}"
CITING = r"(?i:rules?|cases?|sections?|subsections?|clauses?|chapters?|articles?|laws?)|§§?"
_OPENING = re.compile(
    rf"(?:(?P<word>{CITING}) ?)?"
    rf"(?:\[ ?(?P<sure>{NUMBER}|{LETTERED})\.? ?\]|\((?P<round>{DOTTED})\)|(?P<bare>{NUMBER})(?![\w,%/]|"
    r"\.\d))"
    r"(?:[.:)]{1,2}(?=\s|$|[A-Z])|(?=\s|$)|(?<=\])|(?=[—–][A-Z]))\s*(?:[-–—:]\s+|[–—](?=[A-Z]))?"
)
_DAMAGED = re.compile(r"(?=\S{0,9}\d)[\[({1lI|]?[\dlIOoSB]{1,4}[.,]?[\dlIOoSB]{1,4}[\])}1lIJ|]?(?=[\s:]|$)")
_MISREAD = str.maketrans("lIOoSB,", "110058.")

Key: TypeAlias = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Opening:
    """The number that a text starts with. The text proper begins at `end`. `sure`: it is marked as a number."""

    number: str
    end: int
    sure: bool

    @property
    def dotted(self) -> bool:
        return "." in self.number


def opening(words: str) -> Opening | None:
    """The number that opens this text, unless it reads as a quantity or as the subject of a sentence."""
    found = _OPENING.match(words)
    if not found:
        return None
    rest = words[found.end() :]
    if rest[:1].islower() or rest[:1] in tuple(",;)=×") or re.match(r"(?:[-–] ?)?\d+(?:\.\d|$)", rest):
        return None
    if found["word"] and not found["sure"] and rest[:1] in "([" and rest.endswith("."):
        return None
    return Opening(found["sure"] or found["round"] or found["bare"], found.end(), bool(found["sure"]))


def damaged(words: str) -> str | None:
    """The first word, if it could be a case number that OCR has misread."""
    found = _DAMAGED.match(words)
    return found[0] if found and readings(found[0]) else None


def readings(printed: str) -> list[str]:
    """What a damaged number may have been, likeliest first. OCR reads brackets as ones, and loses full stops."""
    opens, closes = printed[:1] in "[({|", printed[-1:] in "])}J|"
    core = printed.strip("[({|])}J").translate(_MISREAD)
    if not re.fullmatch(r"\d{1,5}\.?\d{1,5}", core):
        return []
    first, last = not opens and core[0] == "1", not closes and core[-1] == "1"
    forms = []
    if (first or opens) and (last or closes):
        forms.append(core[first : len(core) - last])
    if core != printed:
        forms.append(core)
    found = []
    for form in forms:
        if "." in form:
            found.append(form)
        elif len(form) >= 3:
            found += [f"{form[:-2]}.{form[-2:]}", f"{form[:-1]}.{form[-1]}"]
    return [each for each in dict.fromkeys(found) if re.fullmatch(r"[1-9]\d{0,3}\.\d+", each) and each != printed]


def is_decimal(numbers: Sequence[str]) -> bool:
    """Whether 8.11 lies within 8.1, as in the case system, or comes after 8.10."""
    votes = 0
    for before, number in pairwise(numbers):
        if re.fullmatch(r"\w+\.[1-9]1", number):
            votes += -1 if before.startswith(number[:-1] + "0") else 1
    return votes > 0


@lru_cache(maxsize=16384)
def key(number: str, decimal: bool) -> Key:
    """The path of a number: keys sort in reading order, and a parent's key begins its children's."""
    parts = re.findall(r"\d{1,9}|[A-Za-z]+", number)
    if decimal and (found := re.fullmatch(r"([A-Z]*\d+)\.(\d+)([a-z]*)", number)):
        parts = [*re.findall(r"\d{1,9}|[A-Z]+", found[1]), *found[2], *found[3]]
    while len(parts) > 1 and not parts[-1].strip("0"):
        parts.pop()
    return tuple((int(part), "") if part.isdecimal() else (len(part) - 2, part) for part in parts)


def contains(parent: Key, child: Key) -> bool:
    return len(parent) < len(child) and child[: len(parent)] == parent
