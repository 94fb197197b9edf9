"""How likely a term is to be true of a table, to judge by the book's worked examples that are like it."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from statistics import median_low

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.situation import Situation
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.presets import starts
from rulewright.queries.play.term_frequency import usage

_EXAMPLES_READ, _FEWEST_ALIKE = 300, 3


def likelihoods(book: OpenBook, terms: Collection[str]) -> Counter[str]:
    """For each term, the share of the examples with one of `terms` that state it too, averaged over `terms`.

    With too few such examples, it grows with the book's use of the term, and is one in six for a middling one.
    """
    groups = [found for term in terms if (found := [each for each in _examples(book) if term in each])]
    if len({each for group in groups for each in group}) < _FEWEST_ALIKE:
        told = {term: count for term, count in usage(book).told.items() if count and term not in a.BUILT_IN}
        middling = median_low(told.values() or [1])
        return Counter({term: count / (count + 5 * middling) for term, count in told.items()})
    shares: Counter[str] = Counter()
    for group in groups:
        shares.update({term: n / len(group) / len(groups) for term, n in Counter(t for e in group for t in e).items()})
    return shares


def terms_in(book: OpenBook, situation: Situation) -> frozenset[str]:
    said = (*(each.statement for each in situation.facts), *(each.what for each in situation.steps))
    terms = (term for node in walk(said) for sort, term in terms_of(node, book.rulebook.vocabulary) if sort != "scale")
    return frozenset(terms).difference(a.BUILT_IN)


@lru_cache(maxsize=16)
def _examples(book: OpenBook) -> list[frozenset[str]]:
    found = []
    for example in starts(book)[:_EXAMPLES_READ]:
        with suppress(InputError):
            found.append(terms_in(book, situation_in(book, example.given)))
    return found
