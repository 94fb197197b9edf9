"""OWL 2 axioms and expressions as values, and the tables of their standard mapping to RDF."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from rulewright.ontology.owl.rdf.graph import OWL, RDFS, Literal


class Form(NamedTuple):
    """An axiom or expression. `head` is its name in OWL's functional syntax; a bare sequence has an empty one."""

    head: str
    parts: tuple["Part", ...]


Part: TypeAlias = str | Literal | Form | int

THING, NOTHING = OWL + "Thing", OWL + "Nothing"
DECLARATIONS = {
    "Class": OWL + "Class",
    "ObjectProperty": OWL + "ObjectProperty",
    "DataProperty": OWL + "DatatypeProperty",
    "AnnotationProperty": OWL + "AnnotationProperty",
    "NamedIndividual": OWL + "NamedIndividual",
    "Datatype": RDFS + "Datatype",
}
CHARACTERISTICS = {
    word: f"{OWL}{word}Property"
    for word in ("Functional", "InverseFunctional", "Symmetric", "Asymmetric", "Transitive", "Reflexive", "Irreflexive")
}
# In the tables below, `{}` stands for `Object` or `Data`.
CONNECTIVES = {"{}IntersectionOf": OWL + "intersectionOf", "{}UnionOf": OWL + "unionOf", "{}OneOf": OWL + "oneOf"}
QUANTIFIERS = {
    "{}SomeValuesFrom": OWL + "someValuesFrom",
    "{}AllValuesFrom": OWL + "allValuesFrom",
    "{}HasValue": OWL + "hasValue",
}
# Each with its plain and its qualified property.
CARDINALITIES = {
    "{}MinCardinality": (OWL + "minCardinality", OWL + "minQualifiedCardinality"),
    "{}MaxCardinality": (OWL + "maxCardinality", OWL + "maxQualifiedCardinality"),
    "{}ExactCardinality": (OWL + "cardinality", OWL + "qualifiedCardinality"),
}
BETWEEN_CLASSES = {
    "SubClassOf": RDFS + "subClassOf",
    "EquivalentClasses": OWL + "equivalentClass",
    "DisjointClasses": OWL + "disjointWith",
}
BETWEEN_PROPERTIES = {
    "Sub{}PropertyOf": RDFS + "subPropertyOf",
    "Equivalent{}Properties": OWL + "equivalentProperty",
    "Disjoint{}Properties": OWL + "propertyDisjointWith",
    "Inverse{}Properties": OWL + "inverseOf",
}
ENDS = {"{}PropertyDomain": RDFS + "domain", "{}PropertyRange": RDFS + "range"}
BETWEEN_INDIVIDUALS = {"SameIndividual": OWL + "sameAs", "DifferentIndividuals": OWL + "differentFrom"}
# The axioms that can hold a list of members in place of a pair.
GROUPS = {
    "DisjointClasses": OWL + "AllDisjointClasses",
    "Disjoint{}Properties": OWL + "AllDisjointProperties",
    "DifferentIndividuals": OWL + "AllDifferent",
}


def form(head: str, *parts: Part) -> Form:
    return Form(head, parts)


def disjoint(first: str, second: str) -> Form:
    """The same value whichever class comes first."""
    return Form("DisjointClasses", tuple(sorted((first, second))))


def general(head: str) -> str:
    """A head as the tables have it."""
    return head.replace("Object", "{}").replace("Data", "{}")


def entities(part: Part) -> Iterator[str]:
    """Every IRI and anonymous individual at or beneath `part`."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, Form):
        for each in part.parts:
            yield from entities(each)
