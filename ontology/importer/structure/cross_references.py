"""Write the cross-references in prose as `[4.2]`, and leave quantities such as `2.5 inches` alone."""

import re
from collections.abc import Iterable

from rulewright.ontology.importer.structure.clause_numbers import CITING, DOTTED

_TOKEN = re.compile(
    rf"`[^`\n]{{1,200}}`|\b[a-z]{2, 10}://\S+|\[(?:{DOTTED})\]|(?<![\w.,$£€/+#×])(?P<number>{DOTTED}|\d{{1,4}})(?![\w%°\"”/]|"
    r"[.,]\d)"
)
_NOUN = re.compile(rf"(?:(?<!\w)(?:{CITING}))\s?$")
_SEE = re.compile(r"(?i)\b(?:see(?: also|, however,)?|cf\.?|per|exceptions?:?|refer to)\s$")
_LEADING = re.compile(r"\b(?:in|under|also|except|(?:sentence|paragraph|limits|terms|provisions|restrictions) of) $")
_LISTING = re.compile(r"\]?(?: \([^()]{1,30}\))?,? ?(?:[,;&/–-]|and|or|to|through|and/or) ?\[?")
_UNIT = re.compile(
    r"(?i)[ -]?(?:inch|in\.|cm|mm|km|kilo|met(?:er|re)|mile|yard|feet|foot|pace|hex|hour|minute|ton|times|x\b|to 1|"
    r"percent|per cent|million|pound|pdr|lb|(?:[A-Z]\w+ ){0,2}points?\b|[A-Z]Ps?\b)"
)


class Linker:
    """Knows the numbers of a book's clauses, and the look of them."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = set(ids)
        self._numbered = any(re.fullmatch(DOTTED, each) for each in self._ids)

    def know(self, number: str) -> None:
        self._ids.add(number)

    def link(self, text: str) -> str:
        """A number that is cited as a clause is linked even if the book lacks it, so that `check` finds it."""
        parts: list[str] = []
        done, listing = 0, -1
        for found in _TOKEN.finditer(text):
            start, end = found.span()
            in_list = listing >= 0 and start - listing < 45 and bool(_LISTING.fullmatch(text[listing:start]))
            if found["number"] and self._is_reference(text, start, end, in_list):
                parts += [text[done:start], f"[{found[0]}]" + "\\" * (text[end : end + 1] == "(")]
                done = listing = end
            elif found[0].startswith("["):
                listing = end
        return _without_outer_brackets("".join([*parts, text[done:]]))

    def _is_reference(self, text: str, start: int, end: int, in_list: bool) -> bool:
        number, before, after = text[start:end], text[max(0, start - 30) : start].rstrip("*"), text[end : end + 40]
        known = number in self._ids
        if before.endswith("[") and after.startswith("]"):
            return False
        if "." not in number:
            return known and bool(_NOUN.search(before)) and not _UNIT.match(after)
        if _NOUN.search(before):
            return known or (self._numbered and not _UNIT.match(after))
        if _UNIT.match(after) or not self._numbered:
            return False
        if in_list or _SEE.search(before):
            return True
        if not known:
            return bool(re.search(r"(?:Table|Chart) \($", before)) and after.startswith(")")
        enclosed = before.endswith(("(", "[")) and after.startswith((")", "]", ",", ";", " and ", "."))
        led = _LEADING.search(before) and not re.match(r" (?!is\b|as\b|has\b)[a-z]+s\b", after)
        return bool(enclosed or led or number.count(".") > 1 or not number.replace(".", "").isdecimal())


def _without_outer_brackets(text: str) -> str:
    """`[See [4.2]]` would read as one reference, so it becomes `(See [4.2])`."""
    return re.sub(r"(?<!\\)\[((?:[^\[\]]{0,80}\[[\w.]{1,30}\]){1,12}[^\[\]]{0,80})\](?!\()", r"(\1)", text)
