"""A player's text as words, and which of them are the question."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from rulewright.queries.everyday import function_words as f
from rulewright.queries.retrieval.words import folded, stem

_TOKEN = re.compile(r"(?<![\w.])[-+×]?\d+(?:[./]\d+)?|[^\W_]+(?:'s\b)?|[.,;:?!%\"]")
_SPELT_OUT = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in {
        r"\b(?:can'?t|cannot)\b": "can not",
        r"\bwon't\b": "will not",
        r"\b(is|are|was|were|do|does|did|has|have|had|could|would|should|must|need)n'?t\b": r"\1 not",
        r"\b(what|that|it|he|she|there|who|nobody|how|where)'s\b|\b(what|that|he|nobody|there)s\b": r"\1\2 is",
        r"\bi'?m\b": "I am",
        r"'s(?= (?:been|got)\b)": " has",
        r"'s(?= (?:only|just|already|still|not|down to|next to) )": " is",
        r"\bas ?well\b": "as well",
        r"'re\b|(?<=\bthey)re\b": " are",
        r"'ve\b": " have",
        r"'ll\b": " will",
        r"'d(?= (?:\w+ed|already|been|got)\b)": " had",
        r"'d\b": " would",
        r"(?<=\d)'s\b": "s",
        r"\b1st\b": "first",
        r"\b2nd\b": "second",
        r"\b3rd\b": "third",
        r"\b4th\b": "fourth",
        r"\b5th\b": "fifth",
        r"\bzero\b": "0",
        r"\bhalf an inch\b": "0.5 inches",
        r"\b(?:an|one) (inch|hex|square|space)(?= (?:away|off|from|apart)\b)": r"1 \1",
        r"\bone(?= \w+ (?:wide|long|deep|high)\b)": "1",
        r"\bminus (?:one|1)\b": "-1",
        r"\b(?<=get )plus (?:one|1)\b|(?<=the )plus (?:one|1)\b": "+1",
        r"\bminus (?=\d)": "-",
        r"\b(gets?) (?:odds of |the |an? )?(\d+) ?(?::|to) ?(\d+)\b(?: odds)?": r"\1 ×\2/\3",
        r"\b(gets?) (?:the |an? )?x ?(?=\d)": r"\1 ×",
        r"\bgonna\b": "going to",
        r"\bw/o\b": "without",
        r"\bw/ ?": "with ",
        r"\bno[ -]one\b": "nobody",
        r"\bas soon as\b": "when",
        r"\bvs\b\.?": "against",
        r'(?<!\d)"': "",
    }.items()
]
_NUMERALS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PLAINLY = {word: str(n) for n, word in enumerate(_NUMERALS.split(), 2)}
_PLAINLY |= {word: str(10 * n) for n, word in enumerate(_TENS.split(), 2)}
_PLAINLY |= {'"': "inches", "u": "you", "r": "are", "ur": "your", "thru": "through", "whilst": "while", "upon": "on"}
_PLAINLY |= dict.fromkeys(("cos", "coz", "cuz"), "because") | {"em": "them", "tho": "though", "til": "until"}


class Word(NamedTuple):
    """`typed` is as the player spelt it, less the 's of one that `owns`. `plain` is corrected and in lower case."""

    typed: str
    plain: str
    stem: str
    owns: bool = False

    @property
    def is_number(self) -> bool:
        return self.plain.lstrip("+-×")[:1].isdecimal()

    @property
    def form(self) -> Literal["ing", "past", "base"]:
        if self.plain.endswith(("ing", "ings")) and re.search("[aeiouy]", self.plain.rpartition("ing")[0]):
            return "ing"
        regular = self.plain.endswith(("ed", "ken", "ten", "len")) and not self.plain.endswith("eed")
        return "past" if (regular and len(self.plain) > 3) or self.plain in f.PARTICIPLES else "base"


@dataclass(frozen=True)
class Utterance:
    """The question is `words[start:end]`, and the rest describes the table.

    `polar` has its verb first; a `claim` is a statement put up to be confirmed; `open` asks when, why or how.
    `spent` are the positions of the words that only frame the question.
    """

    words: tuple[Word, ...]
    start: int
    end: int
    sort: Literal["polar", "claim", "number", "open"]
    spent: frozenset[int] = frozenset()
    tagged: bool = False

    @cached_property
    def asks_a_number(self) -> bool:
        """With no verb, "the cost of light horse?" does too."""
        asked = range(self.start, self.end)
        has_verb = any(self.words[at].plain in f.OPENERS or any(self.phrases_at(at, f.BECOMES)) for at in asked)
        return self.sort == "number" or (self.sort == "claim" and not (self.tagged or has_verb))

    @property
    def is_a_bare_denial(self) -> bool:
        """As in "so they can't shoot?"."""
        claim = takewhile(lambda word: word.plain not in f.SUBORDINATORS, self.words[self.start : self.end])
        return self.sort == "claim" and not self.tagged and any(word.plain in f.NEGATIONS for word in claim)

    def phrases_at(self, at: int, phrases: Collection[tuple[str, ...]]) -> Iterator[int]:
        """Where each of the phrases that begins here ends."""
        return (at + len(run) for run in self._runs[at] if run in phrases)

    @cached_property
    def _runs(self) -> list[list[tuple[str, ...]]]:
        return [_runs_at(self.words, at) for at in range(len(self.words) + 1)]


def words_of(text: str, correct: Callable[[str], str] = str) -> tuple[Word, ...]:
    text = text.translate(str.maketrans("’‘“”″−", '\'\'"""-'))
    for pattern, words in _SPELT_OUT:
        text = pattern.sub(words, text)
    tokens = (each.partition("'") for each in _TOKEN.findall(text))
    plain = [(each, _PLAINLY.get(folded(each)) or correct(folded(each)), bool(mark)) for each, mark, _ in tokens]
    return tuple(Word(typed, word, stem(word), owns) for typed, word, owns in plain)


def plain_text(words: Sequence[Word]) -> str:
    """Each word is followed by one space, so that the spaces before a match count the words before it."""
    return "".join(f"{word.plain} " for word in words)


def is_plural(word: Word) -> bool:
    return word.plain.endswith(("s", "men")) and not word.plain.endswith(("ss", "ous"))


def counts_cells(words: Sequence[Word], at: int) -> bool:
    """Whether the word there is a unit of length, as in "2 hexes away" and "within 3 squares"."""
    if not (1 <= at < len(words) and words[at].plain in f.CELLS and words[at - 1].is_number):
        return False
    is_so_far = any(word.plain in ("away", "off", "from", "apart") for word in words[at + 1 : at + 2])
    return is_so_far or any(word.plain in ("at", "within") for word in words[: at - 1][-1:])


def ends_in_a_tag(words: Sequence[Word]) -> bool:
    """Such as "can they?"."""
    last = [word.plain for word in words if word.plain not in f.STOPS | {"not"}][-2:]
    return len(last) == 2 and last[0] in f.OPENERS and last[1] in f.PRONOUNS


def utterance_of(words: tuple[Word, ...]) -> Utterance:
    plain = [word.plain for word in words]
    stops = [n for n, word in enumerate(plain) if word in f.STOPS]
    bounds = zip([0, *(n + 1 for n in stops)], [*stops, len(plain)], strict=True)
    sentences = [(start, end) for start, end in bounds if start < end]
    if not sentences:
        return Utterance(words, 0, 0, "open")
    asked = [(start, end) for start, end in sentences if plain[end : end + 1] == ["?"]]
    start, end = (asked or [each for each in sentences if plain[each[0]] in f.OPENERS | f.WH] or sentences)[-1]
    if len(asked) > 1:
        return Utterance(words, start, end, "open")
    parts = [start, *(n + 1 for n in range(start, end - 1) if plain[n] in f.COORDINATORS)]
    if end in _ends(words, parts[-1], f.TAGS) and (parts[-1] > start or sentences[0][0] < start):
        claimed = (start, parts[-1]) if parts[-1] > start else sentences[sentences.index((start, end)) - 1]
        return _claim(words, *claimed, set(range(parts[-1], end)))
    late = next(
        (n for n in range(start + 1, end - 1) if plain[n] == "how" and any(_ends(words, n, f.ASKS_NUMBER))), None
    )
    if late is not None and plain[start] not in f.OPENERS | f.WH:
        parts.append(late)
    inverted = [n for n in range(start, end - 1) if plain[n] in f.OPENERS and plain[n + 1] in ("i", "we", "they", "he")]
    if plain[start] in f.SUBORDINATORS and len(parts) == 1 and not inverted:
        # "If it routs is it shaken": no comma shows where the condition ends.
        opened = (n for n in range(start + 2, end - 2) if plain[n] in f.OPENERS)
        inverted = [n for n in opened if plain[n + 1] in f.PRONOUNS | f.MINE][-1:]
    for at in sorted({*parts, *inverted}):
        if plain[at] == "what" and (plain[end - 1] in ("do", "mean") or plain[at + 1 : at + 2] == ["happens"]):
            return Utterance(words, at, end, "open")
        if ends := list(_ends(words, at, f.ASKS_NUMBER)):
            return Utterance(words, at, end, "number", frozenset({at, *range(at, max(ends))}))
        following = [word for word in plain[at + 1 : at + 3] if (word,) not in f.FILLERS]
        if plain[at] in f.WH and (plain[at] != "when" or not f.OPENERS.isdisjoint(following[:1])):
            return Utterance(words, at, end, "open")
        if plain[at] in f.OPENERS and (at == start or plain[at - 1] != "and" or at in inverted):
            denied = plain[at + 1 : at + 2] == ["not"]
            return Utterance(words, at, end, "polar", frozenset([at + 1] * denied))
    # In "they rallied, so they are steady?", only what follows from it is put up to be confirmed.
    return _claim(words, next((n for n in reversed(parts) if plain[n - 1] == "so"), start), end, set())


def _claim(words: tuple[Word, ...], start: int, end: int, tag: set[int]) -> Utterance:
    """Whoever is said to have made the claim is no part of it."""
    said = next((n + 1 for n in range(start, min(end, start + 4)) if words[n].plain in f.REPORTING), start)
    return Utterance(words, said, end, "claim", frozenset({*tag, *range(start, said)}), bool(tag))


def _ends(words: Sequence[Word], at: int, phrases: Collection[tuple[str, ...]]) -> Iterator[int]:
    return (at + len(run) for run in _runs_at(words, at) if run in phrases)


def _runs_at(words: Sequence[Word], at: int) -> list[tuple[str, ...]]:
    plain = tuple(word.plain for word in words[at : at + 4])
    return [plain[:length] for length in range(1, len(plain) + 1)]
