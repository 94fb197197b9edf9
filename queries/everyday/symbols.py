"""Words as symbols: their stems, and the concepts of the thesaurus that they name."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stem, stems

# A stem, or `#` and a concept of the thesaurus.
Symbol = str
SLIGHT = f.ARTICLES | f.PREPOSITIONS | f.BE | f.HAVE | {"can"}
_DIRECTIONS = f.PARTICLES | {"in", "into", "inside", "on", "onto"}


def symbols_in(words: Sequence[Word], loosely: bool = True) -> list[list[tuple[int, Symbol, int]]]:
    """For each position, each symbol that begins there: its end, and how many steps broader than the words it is.

    Taken `loosely`, to ride into something or to wade across it is to move into it or across it.
    """
    arcs = [[(n + 1, word.stem, 0)] for n, word in enumerate(words)]
    stems = [word.stem for word in words]
    for n, word in enumerate(words if loosely else ()):
        singular = f"{word.plain[:-3]}man" if word.plain.endswith("men") and word.plain != "men" else ""
        singular = f"{word.plain[:-3]}f" if word.plain.endswith(("lves", "rves", "ieves")) else singular
        if base := f.IRREGULAR.get(word.plain, singular):
            arcs[n].append((n + 1, stem(base), 0))
    found = dict.fromkeys(thesaurus().found_in(stems))
    pairs = list(enumerate(pairwise(words if loosely else ())))
    moving = [
        n for n, (it, way) in pairs if it.stem in f.GOING and (way.plain in _DIRECTIONS or way.plain.endswith("ly"))
    ]
    moving += [n for n, (it, way) in pairs if f.IRREGULAR.get(it.plain) in f.GOING and way.plain == "into"]
    if moving:
        found |= dict.fromkeys(thesaurus().found_in(["move" if n in moving else each for n, each in enumerate(stems)]))
    for start, end, concept in found:
        arcs[start] += [(end, f"#{each}", steps) for steps, each in enumerate(thesaurus().above(concept))]
    return arcs


@lru_cache(maxsize=256)
def symbols_of(text: str) -> frozenset[Symbol]:
    """The stems of a text, and the concepts that it names."""
    return frozenset(symbol for arcs in symbols_in(words_of(text)) for _, symbol, steps in arcs if not steps)


@lru_cache(maxsize=4096)
def label_symbols(label: str) -> list[set[Symbol]]:
    """For each word that matters in a label, the symbols that stand for it."""
    words = [word for word in words_of(label) if word.plain not in SLIGHT]
    hidden = {(f"#{name}", stem(each)) for name, labels in thesaurus().hidden.items() for each in labels}
    return [
        {symbol for _, symbol, steps in symbols_in([word])[0] if not steps and (symbol, word.stem) not in hidden}
        for word in words
    ]


def names_troops(noun: str) -> bool:
    words = thesaurus()
    return any("unit" in words.above(concept) for concept in words.concepts.get(tuple(stems(noun)), ()))
