"""Text as tokens, and the key by which two spellings of a name compare equal. Typography is evened out here."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rulewright.ontology import limits

Key: TypeAlias = tuple[str, ...]

_PLAIN = str.maketrans(
    dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("−–—‑‐", "-")
    | dict.fromkeys("\t\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u2060\u00ad\ufeff", "")
    | {"×": "*", "÷": "/", "⁄": "/", "：": ":", "（": "(", "）": ")", "，": ",", "？": "?"}
)
_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
_LETTER = r"""[^\s()\[\],:;?#"+\-*/<>=]"""
NUMERAL = rf"(?:\d+\.\d+|\d* ?[{_VULGAR}]|\d+|\.\d+)"
_TOKEN = re.compile(
    rf'(?P<quoted>"(?:[^"\\]|\\.)*")|(?P<number>(?! ){NUMERAL}(?:"|(?!{_LETTER})|(?=\.(?:\s|$))))'
    r'|\d*[dD]\d+"'
    rf"|[xX](?=[\d{_VULGAR}])|(?:(?!\.\s*(?:$|#)){_LETTER})+|\S"
)
# Text whose tokens are just what lies between its spaces.
BARE_WORDS = re.compile(r"(?:(?![xX][0-9])[A-Za-z0-9_]{1,40}(?: |\Z)){1,40}")
SYNONYMS = {
    "are": ("is",),
    "do": ("does",),
    "an": ("a",),
    "another": ("a",),
    "cannot": ("can", "not"),
    "can't": ("can", "not"),
    "isn't": ("is", "not"),
    "aren't": ("is", "not"),
    "doesn't": ("does", "not"),
    "don't": ("does", "not"),
}


class Token(NamedTuple):
    """`key` is what comparisons use. A quoted word is never a keyword, and a `joined` one never starts a name."""

    key: str
    start: int
    end: int
    number: Fraction | None = None
    quoted: bool = False
    joined: bool = False


def plain(text: str) -> str:
    """Text with straight quotes, hyphens for dashes, `*` for the times sign and ordinary spaces."""
    if text.isascii() and text.isprintable():
        return text
    if "\x1b" in text:  # Copied from a terminal, with its colours.
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return unicodedata.normalize("NFC", text).translate(_PLAIN)


@lru_cache(maxsize=65536)
def key_of(name: str) -> Key:
    """What a name is compared by: neither letter case nor spacing counts."""
    if BARE_WORDS.fullmatch(name) and SYNONYMS.keys().isdisjoint(words := name.lower().split()):
        return tuple(words)
    text = plain(name)
    return keys(scan(text, 0, len(text), None))


def keys(tokens: Sequence[Token]) -> Key:
    return tuple([token.key for token in tokens])


def numeral(text: str) -> Fraction:
    """The value of text that matches NUMERAL."""
    if text[-1] in _VULGAR:
        part = Fraction(unicodedata.numeric(text[-1])).limit_denominator(10)
        return int(text[:-1].strip() or 0) + part
    return Fraction(int(text)) if text.isdecimal() else Fraction(text)


def scan(
    text: str, start: int, end: int, error: Callable[[str, str, Sequence[Token]], Exception] | None
) -> list[Token]:
    """`error` makes the exception for a mistake in a line.

    Without it, this is the inside of a name, where `#` and `"` are characters like any other.
    """
    found: list[Token] = []
    for match in _TOKEN.finditer(text, start, end):
        word, (left, right) = match.group(), match.span()
        if word.isalpha() and (key := word.casefold()) not in SYNONYMS:
            found.append(Token(key, left, right))
            continue
        if error and word == "#":
            break
        if error and word == '"':
            raise error("open-quote", "this quotation mark is never closed", [Token(word, left, right)])
        if match.lastgroup == "quoted":
            inside = scan(text, left + 1, right - 1, None)
            found += [each._replace(quoted=True, joined=bool(n)) for n, each in enumerate(inside)]
        elif match.lastgroup == "number":
            digits = word.rstrip('"')
            if len(digits) <= limits.WRITTEN_DIGITS:
                found.append(Token(digits, left, right, numeral(digits)))
            elif error:
                message = f"this number has over {limits.WRITTEN_DIGITS} digits"
                raise error("too-large", message, [Token(word, left, right)])
            else:
                found.append(Token(digits, left, right))
        elif key := word.casefold().replace("\\", "").strip('"'):
            found += [Token(each, left, right) for each in SYNONYMS.get(key, (key,))]
        elif found and word == '"':
            found[-1] = found[-1]._replace(end=right)
    return found
