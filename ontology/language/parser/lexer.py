"""Lines and their words. Typography is evened out here, so that no grammar has to know of it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rulewright.ontology import limits
from rulewright.ontology.errors import Diagnostic, InputError, Place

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
    rf"|[xX](?=[\d{_VULGAR}])|(?:(?!\.\s*(?:$|#)){_LETTER})+|\S"
)
_SAME = {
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


@dataclass(frozen=True)
class Line:
    """One line of the language. `text` has plain typography, and is what the spans of its tokens index."""

    text: str
    place: Place

    @classmethod
    def of(cls, text: str, place: Place) -> "Line":
        return cls(plain(text).rstrip(), place)

    def tokens(self) -> list[Token]:
        """The words before any comment, without a final full stop."""
        found = _scan(self.text, 0, len(self.text), self)
        if len(found) > limits.LINE_WORDS:
            raise self.error("too-long", f"this line has over {limits.LINE_WORDS} words", found[:1], "split it")
        return found[:-1] if found and found[-1].key == "." and not found[-1].quoted else found

    def words(self, tokens: Sequence[Token]) -> str:
        """The tokens as they were written, without quotes."""
        parts: list[str] = []
        for index, token in enumerate(tokens):
            before = tokens[index - 1] if index else token
            if index and token.start == before.start:
                continue
            spaced = " " in self.text[before.end : token.start]
            parts.append(" " * spaced + self.text[token.start : token.end])
        return re.sub(r"\\(.)", r"\1", "".join(parts))

    def error(self, code: str, message: str, tokens: Sequence[Token] = (), hint: str = "") -> InputError:
        indent = len(self.text) - len(self.text.lstrip())
        span = (tokens[0].start, tokens[-1].end) if tokens else (indent, len(self.text))
        return InputError(Diagnostic(code, message, self.place, hint, self.text, span))


def plain(text: str) -> str:
    """Text with straight quotes, hyphens for dashes, `*` for the times sign and ordinary spaces."""
    if "\x1b" in text:  # Copied from a terminal, with its colours.
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return unicodedata.normalize("NFC", text).translate(_PLAIN)


@lru_cache(maxsize=65536)
def key_of(name: str) -> Key:
    """What a name is compared by: neither letter case nor spacing counts."""
    text = plain(name)
    return keys(_scan(text, 0, len(text), None))


def keys(tokens: Sequence[Token]) -> Key:
    return tuple(token.key for token in tokens)


def find(tokens: Sequence[Token], *words: str, start: int = 0) -> int | None:
    """Where the keywords first stand in a row."""
    for index in range(start, len(tokens) - len(words) + 1):
        if tokens[index].key == words[0] and starts(tokens, *words, at=index):
            return index
    return None


def starts(tokens: Sequence[Token], *words: str, at: int = 0) -> bool:
    if at < 0 or at + len(words) > len(tokens):
        return False
    for token, word in zip(tokens[at : at + len(words)], words, strict=True):
        if token.key != word or token.quoted:
            return False
    return True


def split(tokens: Sequence[Token], *separators: str) -> list[list[Token]]:
    """The runs of tokens between separators. Empty runs are dropped."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.key in separators and not token.quoted:
            runs.append([])
        else:
            runs[-1].append(token)
    return [run for run in runs if run]


def numeral(text: str) -> Fraction:
    """The value of text that matches NUMERAL."""
    if text[-1] in _VULGAR:
        part = Fraction(unicodedata.numeric(text[-1])).limit_denominator(10)
        return int(text[:-1].strip() or 0) + part
    return Fraction(text)


def _scan(text: str, start: int, end: int, line: Line | None) -> list[Token]:
    """With no line, this is the inside of a name, where `#` and `"` are characters like any other."""
    found: list[Token] = []
    for match in _TOKEN.finditer(text, start, end):
        word, (left, right) = match.group(), match.span()
        if line and word == "#":
            break
        if line and word == '"':
            raise line.error("open-quote", "this quotation mark is never closed", [Token(word, left, right)])
        if match.lastgroup == "quoted":
            inside = _scan(text, left + 1, right - 1, None)
            found += [each._replace(quoted=True, joined=bool(n)) for n, each in enumerate(inside)]
        elif match.lastgroup == "number":
            digits = word.rstrip('"')
            if len(digits) <= limits.WRITTEN_DIGITS:
                found.append(Token(digits, left, right, numeral(digits)))
            elif line:
                message = f"this number has over {limits.WRITTEN_DIGITS} digits"
                raise line.error("too-large", message, [Token(word, left, right)])
            else:
                found.append(Token(digits, left, right))
        elif key := word.casefold().replace("\\", "").strip('"'):
            found += [Token(each, left, right) for each in _SAME.get(key, (key,))]
        elif found and word == '"':
            found[-1] = found[-1]._replace(end=right)
    return found
