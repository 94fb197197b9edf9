"""Lines of the language, and finding keywords among their tokens."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.ontology import limits
from rulewright.ontology.errors import Diagnostic, InputError, Place
from rulewright.ontology.model.tokens import Token, plain, scan


class Line(NamedTuple):
    """One line of the language. `text` has plain typography, and is what the spans of its tokens index."""

    text: str
    place: Place

    @classmethod
    def of(cls, text: str, place: Place) -> "Line":
        return cls(plain(text).rstrip(), place)

    def tokens(self) -> list[Token]:
        """The words before any comment, without a final full stop."""
        found = scan(self.text, 0, len(self.text), self.error)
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
        written = "".join(parts)
        return re.sub(r"\\(.)", r"\1", written) if "\\" in written else written

    def error(self, code: str, message: str, tokens: Sequence[Token] = (), hint: str = "") -> InputError:
        indent = len(self.text) - len(self.text.lstrip())
        span = (tokens[0].start, tokens[-1].end) if tokens else (indent, len(self.text))
        return InputError(Diagnostic(code, message, self.place, hint, self.text, span))

    def doubt(self, message: str, tokens: Sequence[Token], hint: str, instead: str | None = None) -> InputError:
        """Words with two readings. `instead` says one of them plainly, and is offered if the line then reads."""
        start, end = tokens[0].start, tokens[-1].end
        corrected = "" if instead is None else self.text[:start] + instead + self.text[end:]
        return InputError(Diagnostic("two-readings", message, self.place, hint, self.text, (start, end), corrected))


def find(tokens: Sequence[Token], *words: str, start: int = 0) -> int | None:
    """Where the keywords first stand in a row."""
    first = words[0]
    for index in range(start, len(tokens) - len(words) + 1):
        if tokens[index].key == first and starts(tokens, *words, at=index):
            return index
    return None


def starts(tokens: Sequence[Token], *words: str, at: int = 0) -> bool:
    if at < 0 or at + len(words) > len(tokens):
        return False
    for word in words:
        token = tokens[at]
        if token.key != word or token.quoted:
            return False
        at += 1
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
