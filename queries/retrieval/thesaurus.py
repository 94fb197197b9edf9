"""The general wargaming thesaurus, `ontology/owl/thesaurus.ttl`, by the stems of its labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from rulewright.queries.loading.cache import cached
from rulewright.queries.retrieval.words import stems

Phrase = tuple[str, ...]
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_LONGEST = 5


@dataclass(frozen=True)
class Thesaurus:
    """Concepts go by the last part of their IRIs. A concept's preferred label is its first."""

    labels: dict[str, tuple[str, ...]]
    broader: dict[str, tuple[str, ...]]
    related: dict[str, tuple[str, ...]]
    collections: dict[str, tuple[str, ...]]
    concepts: dict[Phrase, tuple[str, ...]]
    hidden: dict[str, tuple[str, ...]]

    def above(self, concept: str) -> list[str]:
        """The concept and all that are broader, nearest first."""
        found = [concept]
        for each in found:
            found += [wider for wider in self.broader.get(each, ()) if wider not in found]
        return found

    def found_in(self, words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """The start, the end and the concept of each label among some stems."""
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST, len(words)) + 1):
                yield from ((start, end, concept) for concept in self.concepts.get(tuple(words[start:end]), ()))


@cache
def thesaurus() -> Thesaurus:
    return cached(["thesaurus"], _read)


def _read() -> Thesaurus:
    from pyoxigraph import RdfFormat, parse

    found: dict[str, dict[str, tuple[str, ...]]] = {}
    for quad in parse((files("rulewright.ontology.owl") / "thesaurus.ttl").read_bytes(), RdfFormat.TURTLE):
        subject, value = (str(getattr(node, "value", "")).rpartition("#")[2] for node in (quad.subject, quad.object))
        values = found.setdefault(quad.predicate.value.removeprefix(_SKOS), {})
        values[subject] = (*values.get(subject, ()), value)
    labels = {concept: (*first, *found["altLabel"].get(concept, ())) for concept, first in found["prefLabel"].items()}
    concepts: dict[Phrase, tuple[str, ...]] = {}
    for concept, names in labels.items():
        for phrase in {tuple(stems(name)) for name in (*names, *found["hiddenLabel"].get(concept, ()))}:
            concepts[phrase] = (*concepts.get(phrase, ()), concept)
    return Thesaurus(labels, found["broader"], found["related"], found["member"], concepts, found["hiddenLabel"])
