"""What the composer offers at each tap, as plain values that hold no evaluation."""

from dataclasses import dataclass
from functools import lru_cache

from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.completions import Taps
from rulewright.queries.play.sentence_builder import Sentence, Use, lines_for

NEW, GAME = "Add a piece", "The game"
_ROOTS = {"Unit": "Add a unit", "Terrain": "Add terrain", "Thing": "Add something else"}
_NEWCOMERS_SHOWN = 6
# For each use, the groups of sentences on offer: a heading, their sorts, and how many get a button.
_GROUPS: dict[Use, list[tuple[str, tuple[str, ...], int]]] = {
    "fact": [
        ("Where it is, what it does", ("relation",), 6),
        ("What it is", ("kind",), 5),
        ("Numbers", ("number",), 3),
    ],
    "step": [("What happens", ("event",), 8), ("Or a change that you make", ("kind", "relation", "number"), 3)],
    "question": [
        ("Modifiers", ("modifier", "total"), 4),
        ("May it, must it", ("action",), 4),
        ("States and numbers", ("kind", "relation", "number"), 3),
    ],
}

_taps = lru_cache(maxsize=1)(Taps)


@dataclass(frozen=True)
class Group:
    """The first `shown` of the sentences are likely enough for a button each."""

    heading: str
    sentences: list[Sentence]
    shown: int


@dataclass(frozen=True)
class Openings:
    """`subjects` are the pieces, with GAME and NEW; none if there is no piece. `groups` are about the `chosen` one."""

    subjects: list[str]
    chosen: str
    groups: list[Group]


@dataclass(frozen=True)
class Unfinished:
    """A sentence so far, in `words`, and with each thing that can come next."""

    sentence: Sentence
    words: str
    fillers: list[Sentence]


@dataclass(frozen=True)
class Finished:
    """`subject` is the piece that the next sentence is likeliest to be about."""

    lines: list[str]
    subject: str


def openings(book: OpenBook, given: tuple[str, ...], use: Use, wanted: str | None) -> Openings:
    """The ways to begin a sentence about the `wanted` subject or, if that is not on offer, the usual one."""
    taps = _taps(book, given, use)
    subjects = [*taps.pieces, *[GAME] * bool(taps.about(None)), *[NEW] * (use != "question")]
    chosen = NEW if not taps.pieces else wanted if wanted and wanted in subjects else subjects[0]
    if chosen == NEW:
        groups = [Group(heading, taps.newcomers(root), _NEWCOMERS_SHOWN) for root, heading in _ROOTS.items()]
    else:
        about = taps.about(None if chosen == GAME else chosen)
        groups = [Group(name, [s for s in about if s.sort in sorts], shown) for name, sorts, shown in _GROUPS[use]]
    return Openings(subjects if taps.pieces else [], chosen, [each for each in groups if each.sentences])


def advanced(book: OpenBook, given: tuple[str, ...], use: Use, sentence: Sentence) -> Unfinished | Finished:
    """The sentence with every place filled that leaves no choice."""
    taps = _taps(book, given, use)
    sentence = taps.settled(sentence)
    if sentence.wants:
        return Unfinished(sentence, taps.worded(sentence), taps.fillers(sentence))
    units = [name for name, kind in sentence.new if taps.vocabulary.is_unit([kind])]
    return Finished(taps.lines(sentence), next(iter([*units, *sentence.filled[:1]]), GAME))


def lines_of(book: OpenBook, whole: Sentence) -> list[str]:
    return lines_for(book.rulebook.vocabulary, whole)


def fillers_of(book: OpenBook, given: tuple[str, ...], fact: Sentence) -> list[Sentence]:
    return _taps(book, given, "fact").fillers(fact)
