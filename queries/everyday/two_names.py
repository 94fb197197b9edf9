"""The question whether two words, such as an erratum's old and new names, mean the same kind."""

import re

from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.linking import Linker
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.retrieval.words import stems

_EQUATING = re.compile(r"(?:(?:count|counts|same|same thing) as)?")


def equated(linker: Linker, words: tuple[Word, ...]) -> tuple[Word, ...] | None:
    """The question as "is the one the other", if both are the book's own names for one kind."""
    kept = [word for word in words if word.plain not in f.ARTICLES | {"?"}]
    if not 3 <= len(kept) <= 10 or kept[0].plain not in ("is", "are", "do", "does"):
        return None
    first, said = kept[0], kept[1:]
    for (sort, _), names in linker.names.items():
        spellings = [stems(name) for name in names] if sort == "kind" and len(names) > 1 else []
        ones = [each for each in spellings if each == [word.stem for word in said[: len(each)]]]
        others = [each for each in spellings if each == [word.stem for word in said[-len(each) :]]]
        for one, other in ((one, other) for one in ones for other in others if one != other):
            between = " ".join(word.plain for word in said[len(one) : -len(other)])
            if len(one) + len(other) <= len(said) and _EQUATING.fullmatch(between) and (between or first.plain in f.BE):
                return (*words_of("is"), *said[: len(one)], *words_of("a"), *said[-len(other) :])
    return None
