"""A plain RDF graph. Every book passes through one, so it needs no library and costs no import time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
DCTERMS = "http://purl.org/dc/terms/"
RW = "urn:rulewright:core#"

PREFIXES = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "dcterms": DCTERMS,
    "prov": "http://www.w3.org/ns/prov#",
    "eli": "http://data.europa.eu/eli/ontology#",
    "rw": RW,
}

TYPE, LABEL, STRING = RDF + "type", RDFS + "label", XSD + "string"


class Literal(NamedTuple):
    text: str
    datatype: str = STRING
    language: str = ""


TRUE, FALSE = Literal("true", XSD + "boolean"), Literal("false", XSD + "boolean")

# A node is an IRI, or `_:name` if it is blank.
Value: TypeAlias = str | Literal
Triple: TypeAlias = tuple[str, str, Value]


class Graph:
    """Triples by subject, then by property. `name` is the file that they were read from, if any."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.nodes: dict[str, dict[str, list[Value]]] = {}
        self.prefixes = dict(PREFIXES)
        self._blanks = 0

    def __iter__(self) -> Iterator[Triple]:
        for subject, properties in self.nodes.items():
            for prop, values in properties.items():
                for value in values:
                    yield subject, prop, value

    def add(self, subject: str, prop: str, value: Value) -> None:
        values = self.nodes.setdefault(subject, {}).setdefault(prop, [])
        if value not in values:
            values.append(value)

    def values(self, subject: Value, prop: str) -> Sequence[Value]:
        return self.nodes.get(subject, {}).get(prop, ()) if isinstance(subject, str) else ()

    def text(self, subject: str, prop: str) -> str | None:
        """The text of a property's first literal."""
        return next((value.text for value in self.values(subject, prop) if isinstance(value, Literal)), None)

    def is_true(self, subject: str, prop: str) -> bool:
        return self.text(subject, prop) in ("true", "1")

    def of_type(self, iri: str) -> list[str]:
        return [node for node, properties in self.nodes.items() if iri in properties.get(TYPE, ())]

    def blank(self) -> str:
        self._blanks += 1
        return f"_:made{self._blanks}"


def is_named(value: object) -> bool:
    return isinstance(value, str) and not value.startswith("_:")


def local_name(iri: str) -> str:
    """What follows an IRI's namespace."""
    trimmed = iri.rstrip("/#")
    return trimmed[max(trimmed.rfind(mark) for mark in "#/:") + 1 :]
