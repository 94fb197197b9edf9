"""Text as words and stems."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from Stemmer import Stemmer

WORD = re.compile(r"\d+(?:\.\d+)+[a-z]?|[^\W_]+")
_SLIGHT = """a an the of in to is are am was were be been and or can could do does did what how when where which who why
i me my we us our you your he him his she her it its they them their this that these those there if so on at for with
s t d ll ve re m have has had will would should any just get got as by from but"""
SLIGHT = frozenset(_SLIGHT.split())
_SHORTEST_CORRECTED = 5


@lru_cache(maxsize=65536)
def folded(word: str) -> str:
    """Without its case and accents."""
    return "".join(each for each in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(each))


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """British and American spellings have one stem. A stemmer must not be shared between threads."""
    plain = re.sub(r"(?<=\w{3})is(?=e[ds]?$|ing$|ations?$)", "iz", folded(word))
    plain = re.sub(r"(?<=\w{3})our", "or", plain).replace("defence", "defense")
    return str(Stemmer("english", 0).stemWord(plain))


def stems(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(text)]


def weighty_stems(text: str) -> list[str]:
    """Those of the words that say what a text is about."""
    return [stem(word) for word in WORD.findall(text) if word.casefold() not in SLIGHT]


def respelt(word: str, known: Collection[str]) -> str | None:
    """The known word that is one slip of the finger away, if all such words have one stem."""
    if len(word) < _SHORTEST_CORRECTED or not word.isalpha():
        return None
    near = [each for each, _, _ in process.extract(word, known, scorer=OSA.distance, score_cutoff=1, limit=8)]
    near = [each for each in near if each[0] == word[0]]
    return near[0] if len(set(map(stem, near))) == 1 and not is_english(word) else None


def is_english(word: str) -> bool:
    """A book that has horses and no houses does not make "house" a slip. The dictionary takes a moment to load."""
    import simplemma

    return simplemma.is_known(word, lang="en")
