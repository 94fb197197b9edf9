"""Hybrid retrieval: BM25 on a clause's stems, and the cosine of its nearest passage, summed as z-scores.

`rank_clauses(book, text)` ranks an open book. `ClauseIndex(documents).rank(text)` ranks any titled texts.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.retrieval.embedding import Encoder, Progress, Vectors, encoder
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import SLIGHT, WORD, folded, respelt, stem, weighty_stems

_WORDS_WEIGHT = 0.6
# In a long book BM25's scores have a far longer tail than cosines do, and a clause of many passages has many chances.
_WORDS_POWER, _LENGTH_PENALTY = 0.6, 0.25
_SYNONYM_WEIGHT, _RELATED_WEIGHT, _NEIGHBOUR_WEIGHT = 0.7, 0.35, 0.07
_PASSAGE_WORDS, _MOST_PASSAGES = 45, 40
_LONGEST_QUERY = 2000
# Unrelated sentences seldom come nearer than this.
_NEAR = 0.35


@dataclass(frozen=True)
class Document:
    """`text` is plain. `keywords` count as words but not for meaning. `prior` is added to the score, in z-scores."""

    number: str
    title: str
    text: str
    place: str = ""
    id: str = ""
    heading: str = ""
    keywords: str = ""
    prior: float = 0.0


class Ranked(NamedTuple):
    """It is `relevant` if it shares a word with the text, or is near it in meaning."""

    document: Document
    score: float
    relevant: bool


@dataclass(frozen=True)
class Postings:
    """bm25s's sparse matrix of scores, a column for each stem, as base-64 arrays; and the words as they are spelt."""

    columns: dict[str, tuple[int, int]]
    rows: str
    scores: str
    spellings: tuple[str, ...]


class ClauseIndex:
    def __init__(self, documents: Sequence[Document], postings: Postings | None = None) -> None:
        self.documents, self.postings = documents, postings or _postings(documents)
        self._rows = np.frombuffer(b64decode(self.postings.rows), "<i4")
        self._scores = np.frombuffer(b64decode(self.postings.scores), "<f4")
        self._priors = np.array([each.prior for each in documents], np.float32)
        self._embedded: tuple[Encoder, Vectors, list[int]] | None = None

    @cached_property
    def by_id(self) -> dict[str, Document]:
        return {each.id: each for each in self.documents}

    def rank(self, text: str, limit: int | None = 10) -> list[Ranked]:
        """The best documents first. Without the model, only those that share a word with the text."""
        text = self.corrected(text[:_LONGEST_QUERY])
        if not self.documents or not WORD.search(text):
            return []
        words = np.zeros(len(self.documents), np.float32)
        for each, weight in _weighted_stems(text).items():
            start, end = self.postings.columns.get(each, (0, 0))
            words[self._rows[start:end]] += weight * self._scores[start:end]
        scores, relevant = _WORDS_WEIGHT * _standardized(words**_WORDS_POWER), words > 0
        if model := encoder():
            cosines, counts = self._cosines(model, text)
            scores = _smoothed(scores + _standardized(cosines)) - _LENGTH_PENALTY * np.log(counts)
            relevant |= cosines > _NEAR
        scores = scores + self._priors
        order = np.argsort(-scores, kind="stable")
        order = order if model else order[relevant[order]]
        return [Ranked(self.documents[n], float(scores[n]), bool(relevant[n])) for n in order[:limit]]

    def corrected(self, text: str) -> str:
        """The text with the book's spelling for each word that is one slip away from it."""

        def correct(match: re.Match[str]) -> str:
            word = folded(match[0])
            known = word in SLIGHT or stem(word) in self.postings.columns or (stem(word),) in thesaurus().concepts
            return match[0] if known else respelt(word, self.postings.spellings) or match[0]

        return WORD.sub(correct, text)

    def prepare(self, progress: Progress | None = None) -> None:
        """Embed the passages that are not in the cache. `rank` does so itself, but shows no progress."""
        if self.documents and (model := encoder()) and not (self._embedded and self._embedded[0] is model):
            passages = [_passages(each) for each in self.documents]
            starts = np.cumsum([0, *map(len, passages[:-1])]).tolist()
            self._embedded = model, model.embed_kept([each for some in passages for each in some], progress), starts

    def _cosines(self, model: Encoder, text: str) -> tuple[Vectors, Vectors]:
        """For each document, the cosine of its nearest passage, and how many passages it has."""
        if not self._embedded or self._embedded[0] is not model:
            self.prepare()
        assert self._embedded
        _, vectors, starts = self._embedded
        # A matrix product would start BLAS's threads, which cost more than they save here.
        cosines: Vectors = np.maximum.reduceat(np.einsum("ij,j->i", vectors, model.embed(text)), starts)
        return cosines, np.diff([*starts, len(vectors)]).astype(np.float32)


_INDEXES: "WeakKeyDictionary[OpenBook, ClauseIndex]" = WeakKeyDictionary()


def rank_clauses(book: OpenBook, text: str, limit: int | None = 10) -> list[Ranked]:
    """The clauses in force that best fit a question or any other text, best first."""
    return index_of(book).rank(text, limit)


def index_of(book: OpenBook) -> ClauseIndex:
    def build() -> tuple[tuple[Document, ...], Postings]:
        from rulewright.queries.retrieval.book_documents import documents_of

        documents = documents_of(book)
        return documents, _postings(documents)

    if book not in _INDEXES:
        _INDEXES[book] = ClauseIndex(*cached(["clause-index", book.source.key, repr(book.rulebook.edition)], build))
    return _INDEXES[book]


def _postings(documents: Sequence[Document]) -> Postings:
    import bm25s

    texts = [
        " ".join((each.number, each.title, each.title, each.heading, each.text, each.keywords)) for each in documents
    ]
    corpus = list(map(weighty_stems, texts))
    if not any(corpus):
        return Postings({}, "", "", ())
    model = bm25s.BM25()
    model.index(corpus, show_progress=False, create_empty_token=False)
    bounds = model.scores["indptr"].tolist()
    return Postings(
        {word: (bounds[column], bounds[column + 1]) for word, column in model.vocab_dict.items()},
        b64encode(model.scores["indices"].astype("<i4").tobytes()).decode(),
        b64encode(model.scores["data"].astype("<f4").tobytes()).decode(),
        tuple(sorted(word for word in set(map(folded, WORD.findall(" ".join(texts)))) if word.isalpha())),
    )


def _weighted_stems(text: str) -> dict[str, float]:
    """The text's own stems, and at a lower weight those of the thesaurus's names for the same and nearby things."""
    words, weights = thesaurus(), dict.fromkeys(weighty_stems(text), 1.0)
    for _, _, concept in words.found_in([stem(word) for word in WORD.findall(text)]):
        nearby = (*words.above(concept)[1:], *words.related.get(concept, ()))
        for each, weight in ((concept, _SYNONYM_WEIGHT), *((each, _RELATED_WEIGHT) for each in nearby)):
            first, *others = words.labels[each]
            for word in weighty_stems(" ".join((first, *(label for label in others if " " not in label)))):
                weights[word] = max(weights.get(word, 0), weight)
    return weights


def _passages(document: Document) -> list[str]:
    """The text in runs of whole sentences, each under the title."""
    runs, count = [""], 0
    for sentence in re.split(r"(?<=[.!?])\s+|\n", document.text):
        length = sentence.count(" ") + 1
        if count and count + length > _PASSAGE_WORDS:
            runs, count = [*runs, ""], 0
        runs[-1] += f" {sentence}"
        count += length
    return [f"{document.title or document.heading}.{run}" for run in runs[:_MOST_PASSAGES]]


def _smoothed(scores: Vectors) -> Vectors:
    """A short clause often leaves its subject to the clauses on either side, so it takes a little of their scores."""
    padded = np.pad(scores, 1)
    smooth: Vectors = scores + _NEIGHBOUR_WEIGHT * (padded[:-2] + padded[2:])
    return smooth


def _standardized(scores: Vectors) -> Vectors:
    standard: Vectors = (scores - scores.mean()) / (scores.std() or 1)
    return standard
