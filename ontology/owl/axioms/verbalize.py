"""OWL axioms in plain words, with no IRIs."""

import re

from rulewright.ontology.language.english import with_article
from rulewright.ontology.owl.axioms.owl_model import NOTHING, Form, Part, general
from rulewright.ontology.owl.mapping.iris import UNIT_STATE, Terms, label_of
from rulewright.ontology.owl.rdf.graph import Literal, is_named, local_name

_AMOUNTS = {
    "{}SomeValuesFrom": "some",
    "{}AllValuesFrom": "only",
    "{}MinCardinality": "at least",
    "{}MaxCardinality": "at most",
    "{}ExactCardinality": "exactly",
}
_BETWEEN_PROPERTIES = {
    "Sub{}PropertyOf": " implies ",
    "Equivalent{}Properties": " is the same as ",
    "Disjoint{}Properties": " excludes ",
    "Inverse{}Properties": " is the inverse of ",
}


class Wording:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._now = {first: later for later, first in terms.same.items()}

    def name(self, iri: str) -> str:
        if term := self._terms.at.get(iri):
            return label_of(self._now.get(term, term))
        return "Unit in some state" if iri == UNIT_STATE else local_name(iri) if is_named(iri) else "something"

    def axiom(self, axiom: Form) -> str:
        noun, verb, head = self._noun, self._verb, general(axiom.head)
        match head, axiom.parts:
            case "SubClassOf", (str(kind), parent) if parent == UNIT_STATE:
                return f"{noun(kind)} is a state"
            case "SubClassOf", (str(kind), str(parent)) if parent != NOTHING:
                return f"{noun(kind)} is a kind of {noun(parent)}"
            case "SubClassOf", (str(kind), parent):
                return f"every {noun(kind)} {verb(parent)}"
            case "SubClassOf", (kind, parent):
                return f"whatever {verb(kind, True)} {verb(parent)}"
            case "EquivalentClasses", (kind, other):
                kind, other = (kind, other) if isinstance(kind, str) else (other, kind)
                return f"something {verb(kind, True)} exactly if it {verb(other)}"
            case "DisjointClasses", (kind, other):
                return f"nothing is both {noun(kind)} and {noun(other)}"
            case "DisjointClasses", kinds:
                return f"{', '.join(map(noun, kinds))} exclude each other"
            case "DisjointUnion", (kind, *kinds):
                return f"{noun(kind)} is divided into {', '.join(map(noun, kinds))}"
            case "{}PropertyDomain", (prop, kind):
                return f"whatever {self._role(axiom, prop)} {'' if 'Data' in axiom.head else 'something '}{verb(kind)}"
            case "{}PropertyRange", (prop, kind) if "Data" in axiom.head:
                return f"every {noun(prop)} is of the type {noun(kind)}"
            case "{}PropertyRange", (prop, kind):
                return f'the object of "{noun(prop)}" always {verb(kind)}'
            case "ClassAssertion", (kind, individual):
                return f"{noun(individual)} {verb(kind)}"
            case "{}PropertyAssertion" | "Negative{}PropertyAssertion", (prop, subject, value):
                denial = "it is not so that " * head.startswith("Negative")
                return f"{denial}{noun(subject)} {self._role(axiom, prop)} {noun(value)}"
            case "SameIndividual" | "DifferentIndividuals", individuals:
                return f"{', '.join(map(noun, individuals))} are {'the same' if head[0] == 'S' else 'all different'}"
            case _, props if head in _BETWEEN_PROPERTIES:
                return _BETWEEN_PROPERTIES[head].join(f'"{noun(prop)}"' for prop in props)
            case _, (prop,):
                return f'"{noun(prop)}" is {_spaced(head.removesuffix("{}Property"))}'
        return f"{noun(axiom.parts[0])} {_spaced(axiom.head)} {' '.join(map(noun, axiom.parts[1:]))}"

    def _role(self, form: Form, prop: Part) -> str:
        return f"has {with_article(self._noun(prop))}" if "Data" in form.head else self._noun(prop)

    def _verb(self, part: Part, nested: bool = False) -> str:
        """What is said of a member of a class: `is a Pizza and has topping some Cheese`."""
        if not isinstance(part, Form):
            return "is impossible" if part == NOTHING else f"is {with_article(self._noun(part))}"
        head = general(part.head)
        match head, part.parts:
            case "{}IntersectionOf" | "{}UnionOf", members:
                text = (" or " if head == "{}UnionOf" else " and ").join(self._verb(each, True) for each in members)
                return f"({text})" if nested else text
            case "{}ComplementOf", (other,):
                return f"is not {with_article(self._noun(other)) if isinstance(other, str) else self._noun(other)}"
            case "{}HasValue", (prop, value):
                return f"{self._role(part, prop)} {'of ' * ('Data' in part.head)}{self._noun(value)}"
            case "{}HasSelf", (prop,):
                return f"{self._noun(prop)} itself"
            case _, (int(count), prop, *among):
                counted = self._noun(among[0]) if among else "thing" if count == 1 else "things"
                return f"{self._role(part, prop)} {_AMOUNTS[head]} {count} {counted}"
            case _, (prop, filler) if head in _AMOUNTS:
                return f"{self._role(part, prop)} {'of ' * ('Data' in part.head)}{_AMOUNTS[head]} {self._noun(filler)}"
        return f"is {self._noun(part)}"

    def _noun(self, part: Part) -> str:
        if isinstance(part, Literal):
            return part.text
        if not isinstance(part, Form):
            return self.name(part) if isinstance(part, str) else str(part)
        names = [self._noun(each) for each in part.parts]
        match general(part.head):
            case "{}OneOf":
                return f"one of {', '.join(names)}"
            case "{}UnionOf":
                return f"({' or '.join(names)})"
            case "{}InverseOf":
                return f"the inverse of {names[0]}"
            case "{}PropertyChain":
                return '" then "'.join(names)
            case "{}typeRestriction":
                return f"{names[0]} with {_spaced(' '.join(names[1:]))}"
            case "":
                return ", ".join(names)
            case "{}IntersectionOf" | "{}ComplementOf" if part.head.startswith("Data"):
                return f"({'not ' * (len(names) == 1)}{' and '.join(names)})"
        return f"(thing that {self._verb(part)})"


def _spaced(words: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words).lower()
