"""Puts plain words in the place of the set phrases that `idioms.toml` lists, and of a question's tag."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import Any, NamedTuple

from rulewright.ontology.language.english import ORDINALS
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.sentences import Word, plain_text
from rulewright.queries.retrieval.words import stem

_TAG = r"(?:^|(?<=[.?!] ))(?!<opener>)(<run>)(?:, |(?=\w+ not ))(\w+) (not )?(i|we|you|he|she|they|it) (not )?<end>"


class Idiom(NamedTuple):
    pattern: re.Pattern[str]
    plainly: str
    example: str
    needs: str


@cache
def idioms() -> list[Idiom]:
    return [
        Idiom(_compiled(each["pattern"]), each["plainly"], each["example"], each.get("needs", ""))
        for each in _listed()["idioms"]
    ]


@cache
def _listed() -> dict[str, Any]:
    return tomllib.loads((files("rulewright.queries.everyday") / "idioms.toml").read_text(encoding="utf-8"))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """It matches only from the start of a word."""
    parts = _listed()["parts"] | {"opener": f"(?:{'|'.join(sorted(f.OPENERS))}) "}

    def spelt_out(text: str) -> str:
        return re.sub(r"<(\w+)>", lambda name: spelt_out(parts[name[1]]), text)

    return re.compile(f"(?<![^ ]){spelt_out(pattern)}")


def without_idioms(words: tuple[Word, ...], known: Collection[str] | None = None) -> tuple[Word, ...]:
    """`known` are the stems of the book's terms."""
    words = _without_tag(words)
    text = plain_text(words)
    for idiom in (each for each in idioms() if known is None or not each.needs or stem(each.needs) in known):
        for match in reversed(list(idiom.pattern.finditer(text))):
            words = _replaced(words, match, idiom.plainly)
            text = plain_text(words)
    return words


def _without_tag(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """ "They can't shoot, can they?" asks if they can. "He gets cover, do I?" has another subject, and is no tag."""
    match = _compiled(_TAG).search(plain_text(words))
    if not match or match[2] not in f.OPENERS:
        return words
    claim, personal = match[1].split(), f.SPEAKER | f.OPPONENT
    denied = not f.NEGATIONS.isdisjoint(claim)
    subject = next((word for word in claim if word not in f.COORDINATORS), "")
    agrees = subject == match[4] or not (subject in f.PRONOUNS or match[4] in personal)
    return _replaced(words, match, "$1") if agrees and denied != bool(match[3] or match[5]) else words


def _replaced(words: tuple[Word, ...], match: re.Match[str], plainly: str) -> tuple[Word, ...]:
    starts = list(accumulate((len(word.plain) + 1 for word in words), initial=0))

    def span(group: int) -> slice:
        return slice(*(sum(start < at for start in starts) for at in match.span(group)))

    new: list[Word] = []
    # What stands in braces goes if the player said nothing for its group.
    plainly = re.sub(r"{(.*?\$(\d).*?)}", lambda part: part[1] * (match[int(part[2])] is not None), plainly)
    for each in plainly.split():
        if each[0] == "$" and match[int(each[1:])] is None:
            continue
        each = str(ORDINALS.index(match[int(each[1:])]) + 1) if each[0] == "#" else each
        new += words[span(int(each[1:]))] if each[0] == "$" else [Word(each, each, stem(each))]
    return (*words[: span(0).start], *new, *words[span(0).stop :])
