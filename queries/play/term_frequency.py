"""How much a book uses each term, so that the likeliest taps come first."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.loading.pipeline import OpenBook

# A worked example is what a player would really say, so it counts for more than a rule.
_EXAMPLE_WEIGHT = 3


@dataclass(frozen=True)
class Usage:
    """By term: how often it is `told` of a table, how often `asked`, and whether any rule `concluded` it.

    `modes` has, for each action, the questions about it that some rule answers.
    """

    told: Counter[str]
    asked: Counter[str]
    concluded: frozenset[str]
    modes: dict[str, list[Literal["may", "must"]]]


@lru_cache(maxsize=16)
def usage(book: OpenBook) -> Usage:
    rules, vocabulary = book.rulebook.rules.values(), book.rulebook.vocabulary
    told = Counter(term for rule in rules for term in _terms((rule.things, rule.conditions, rule.trigger), vocabulary))
    heads = [each.left if isinstance(each, s.Compare) else each for rule in rules for each in rule.conclusions]
    asked = Counter(term for head in heads for term in _terms(head, vocabulary))
    concluded = frozenset(asked)
    lines = [line for clause in book.book.all_clauses for example in clause.examples for line in example.lines]
    facts = _words(" | ".join(line for line in lines if "?" not in line))
    questions = _words(" | ".join(line.partition("?")[0] for line in lines if "?" in line))
    for term in [*vocabulary.kinds, *vocabulary.modifiers, *(pattern for _, pattern in vocabulary.signatures)]:
        words = _words(a.label(term))
        told[term] += _EXAMPLE_WEIGHT * facts.count(words)
        asked[term] += _EXAMPLE_WEIGHT * questions.count(words)
    modes: dict[str, list[Literal["may", "must"]]] = {}
    for action, mode in dict.fromkeys((each.action, "may" in each.mode) for each in heads if isinstance(each, s.Acts)):
        modes.setdefault(action, []).append("may" if mode else "must")
    return Usage(told, asked, concluded, modes)


def _words(text: str) -> str:
    return f" {' '.join(text.casefold().split())} "


def _terms(node: object, vocabulary: Vocabulary) -> list[str]:
    return [name for each in walk(node) for sort, name in terms_of(each, vocabulary) if sort not in ("scale", "table")]
