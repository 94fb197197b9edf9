"""Names for the classes, properties and modifiers that an ontology brings, and aliases from their labels."""

import re
from collections.abc import Iterable, Iterator

from rulewright.ontology.model import axioms as a
from rulewright.ontology.owl.mapping.iris import BUILT_IN, CURRENT_NAME, PATTERN_SORTS, Term, Terms, label_of, renamed
from rulewright.ontology.owl.rdf.graph import LABEL, SKOS, Graph, Literal, local_name

_LABELS = (LABEL, SKOS + "prefLabel", SKOS + "altLabel")
_PATTERNS = {"relation": "_ {} _", "number": "the {} of _"}


def labels(graph: Graph, iri: str, props: Iterable[str] = _LABELS) -> list[Literal]:
    """An entity's labels as words that the language can hold, in an order that does not depend on the file's."""
    found = (sorted(value for value in graph.values(iri, prop) if isinstance(value, Literal)) for prop in props)
    return [label._replace(text=words) for each in found for label in each if (words := plain(label.text))]


def plain(text: str) -> str:
    return " ".join(re.sub(r'["“”#_\x00-\x1f]', " ", text).split())


class Namer:
    """Gives out names that no other term has, whatever its letter case."""

    def __init__(self, graph: Graph, terms: Terms, aliases: Iterable[a.Alias]) -> None:
        self._graph, self._terms = graph, terms
        named: list[Term] = [*terms.iris, *((alias.sort, alias.alias) for alias in aliases)]
        named += [(sort, name) for iri, (sort, _) in terms.at.items() if (name := graph.text(iri, CURRENT_NAME))]
        self._taken = set(map(_key, named))
        self._new: set[str] = set()

    def name(self, iri: str, sort: str) -> str:
        """A new term's name. A class that is called what a built-in kind is called is that kind."""
        english = [
            label.text for label in labels(self._graph, iri, _LABELS[:2]) if label.language[:2].lower() in ("", "en")
        ]
        own = plain(local_name(iri)) or "unnamed"
        choices = [_PATTERNS[sort].format(_spaced(each)) if sort in _PATTERNS else each for each in (*english, own)]
        if sort == "kind" and (sort, choices[0].title()) in BUILT_IN:
            self._terms.bind((sort, choices[0].title()), iri)
            return choices[0].title()
        name, number = next((each for each in choices if _key((sort, each)) not in self._taken), choices[-1]), 1
        while _key((sort, name)) in self._taken:
            number += 1
            name = _PATTERNS.get(sort, "{}").format(f"{_spaced(own) if sort in _PATTERNS else own} {number}")
        self._taken.add(_key((sort, name)))
        self._terms.bind((sort, name), iri)
        self._new.add(iri)
        return name

    def aliases(self, iri: str, sort: a.Sort, name: str) -> Iterator[a.Alias]:
        """An alias for each label that is not yet a name. A new term also answers to the end of its IRI."""
        words = [label.text for label in labels(self._graph, iri)]
        for each in words + ([plain(local_name(iri))] if iri in self._new else []):
            alias = renamed((sort, name), each.lower() if sort in PATTERN_SORTS else each)
            if each and alias and _key((sort, alias)) not in self._taken:
                self._taken.add(_key((sort, alias)))
                yield a.Alias(sort, name, alias)


def _key(term: Term) -> tuple[str, str]:
    """Kinds, modifiers, scales and tables share their names; each sort of pattern has its own."""
    return term[0] if term[0] in PATTERN_SORTS else "", plain(label_of(term)).casefold()


def _spaced(words: str) -> str:
    """`hasTopping` as `has topping`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", words).lower()
