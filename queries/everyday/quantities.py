"""Linking numbers. A number's name may be scattered: "the target for a level 4 save" has a save target and a level."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from rulewright.ontology.model import axioms as a
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.linking import Linker, symbols_in
from rulewright.queries.everyday.sentences import Utterance, Word

_MOST_CHOICES = 6
_BETWEEN = f.BE | f.HAVE | {"of", "at", "a", "only"}


class Quantities(NamedTuple):
    """The number that is `asked` for, the number that each numeral gives, and the positions of their names' words."""

    asked: str | None
    given: dict[int, str]
    spent: frozenset[int]


def quantities_in(linker: Linker, utterance: Utterance) -> list[Quantities]:
    """Each way to link the numbers."""
    words = utterance.words
    numerals = [n for n, word in enumerate(words) if word.is_number or word.plain == "no"]
    if not numerals and utterance.sort not in ("number", "claim"):
        return [Quantities(None, {}, frozenset())]
    places: dict[str, list[range]] = {}
    for start, arcs in enumerate(symbols_in(words)):
        for end, symbol, steps in arcs:
            if not steps:
                places.setdefault(symbol, []).append(range(start, end))
    # In "the routers have no move left", the routers name the rout move, and are still wanted as a noun.
    agents = {n for n, word in enumerate(words) if word.plain.endswith(("er", "ers")) and len(word.stem) > 5}
    for n in agents:
        places.setdefault(words[n].stem.removesuffix("er"), []).append(range(n, n + 1))
    named = list(_named(linker, places))
    inside = set(range(utterance.start, utterance.end))
    asked: list[tuple[str | None, set[int]]] = []
    # With no verb, "the cost of light horse?" asks for a number too.
    if utterance.sort == "number" or (utterance.sort == "claim" and not _has_verb(utterance)):
        wanted = [(term, parts) for term, parts in named if term in linker.worked_out]
        asked = [(term, _closest(parts, utterance.start)) for term, parts in wanted]
        asked = _fullest([each for each in asked if each[1] & inside])
    if utterance.sort != "number" or not asked:
        asked.append((None, set()))
    options: list[list[tuple[str | None, set[int]]]] = []
    for at in numerals[:4]:
        beside = _neighbours(words, at)
        settable = [(term, parts) for term, parts in named if ("number", term) not in linker.vocabulary.derived]
        near = [(term, _closest(parts, at)) for term, parts in settable]
        fitting = _fullest([each for each in near if each[1] & beside])
        options.append([*fitting[:2]] or [(None, set())])
    return [
        Quantities(
            goal[0],
            {at: term for at, (term, _) in zip(numerals, given, strict=False) if term},
            frozenset(goal[1].union(*(spent for _, spent in given)) - agents),
        )
        for goal, *given in islice(product(asked, *options), _MOST_CHOICES)
        if goal[0] is None or all(term != goal[0] for term, _ in given)
    ]


def _named(linker: Linker, places: dict[str, list[range]]) -> Iterator[tuple[str, list[list[range]]]]:
    """Each name of a number that is all there, with the places of each of its words."""
    for signature in linker.vocabulary.of_sort("number"):
        for name in linker.names["number", signature.pattern]:
            label = linker.label_symbols(a.label(name))
            parts = [[span for symbol in symbols for span in places.get(symbol, ())] for symbols in label]
            if parts and all(parts):
                yield signature.pattern, parts


def _fullest(found: Sequence[tuple[str | None, set[int]]]) -> list[tuple[str | None, set[int]]]:
    """Without any name that is only a part of another, and the longest first."""
    whole = [each for each in found if not any(each[1] < other[1] for other in found)]
    return sorted(whole, key=lambda each: -len(each[1]))


def _closest(parts: list[list[range]], at: int) -> set[int]:
    return {n for spans in parts for n in min(spans, key=lambda span: abs(span.start - at))}


def _neighbours(words: Sequence[Word], at: int) -> set[int]:
    """The word before a numeral, across `is` or `of`, and the two after it: `a move of 4`, `15 paces wide`."""
    if words[at].plain == "no":
        return {at + 1}
    before = at - 1
    while before > 0 and words[before].plain in _BETWEEN:
        before -= 1
    after = [n for n in (at + 1, at + 2) if n < len(words)]
    return {before, *(after if after and words[at + 1].plain.isalpha() else ())}


def _has_verb(utterance: Utterance) -> bool:
    return any(word.plain in f.OPENERS for word in utterance.words[utterance.start : utterance.end])
