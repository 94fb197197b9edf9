"""The logical axioms that a graph's triples state, by the mapping of OWL 2 to RDF."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field

from rulewright.ontology import limits
from rulewright.ontology.owl.axioms import owl_model as f
from rulewright.ontology.owl.axioms.owl_model import Form, Part, form
from rulewright.ontology.owl.rdf.graph import OWL, RDF, RDFS, TYPE, XSD, Graph, Literal, Value, is_named, local_name

SWRL = "http://www.w3.org/2003/11/swrl#"
_DATATYPES = {RDFS + "Literal", OWL + "real", OWL + "rational"} | {
    RDF + name for name in ("PlainLiteral", "XMLLiteral", "langString")
}
_NOTES = {RDFS + name for name in ("label", "comment", "seeAlso", "isDefinedBy")} | {
    OWL + name
    for name in (
        "versionInfo",
        "versionIRI",
        "priorVersion",
        "deprecated",
        "backwardCompatibleWith",
        "incompatibleWith",
    )
}
_DECLARED_BY = {iri: head for head, iri in f.DECLARATIONS.items() if head != "NamedIndividual"} | {
    RDFS + "Class": "Class"
}
_CHARACTERISTICS = {iri: word for word, iri in f.CHARACTERISTICS.items()}
_HEADS = {
    prop: head
    for table in (f.BETWEEN_CLASSES, f.BETWEEN_PROPERTIES, f.ENDS, f.BETWEEN_INDIVIDUALS)
    for head, prop in table.items()
}
_DEFINITIONS = {*f.CONNECTIVES.values(), OWL + "complementOf", OWL + "onProperty"}
_STEPS_AN_AXIOM = 100_000


@dataclass
class Logic:
    """`entities` says what each named class, property and datatype is: a key of `forms.DECLARATIONS`.

    `unread` describes whatever claims a meaning and could not be read as OWL 2 DL.
    """

    axioms: list[Form] = field(default_factory=list)
    entities: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)


class _MalformedError(Exception):
    pass


def read_logic(graph: Graph, skip: Container[str] = ()) -> Logic:
    """The axioms about every node that is not in `skip`."""
    return _Reader(graph).read(skip)


class _Reader:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._logic, self._steps = graph, Logic(), 0
        self._entities = self._logic.entities

    def read(self, skip: Container[str]) -> Logic:
        nodes = {node: properties for node, properties in self._graph.nodes.items() if node not in skip}
        for node, properties in nodes.items():
            for each in properties.get(TYPE, ()) if is_named(node) else ():
                if each in _DECLARED_BY and self._entities.get(node) in (None, "AnnotationProperty"):
                    self._entities[node] = _DECLARED_BY[each]
        for node, properties in nodes.items():
            if RDF + "Property" in properties.get(TYPE, ()) and is_named(node):
                self._property(node)
        for node, properties in nodes.items():
            for prop, values in properties.items():
                for value in values:
                    self._steps = 0
                    try:
                        self._logic.axioms += self._axioms(node, prop, value)
                    except _MalformedError as error:
                        shown = repr(value.text[:40]) if isinstance(value, Literal) else _shown(value)
                        self._logic.unread.append(f"{_shown(node)} {local_name(prop)} {shown}: {error}")
        return self._logic

    def _axioms(self, node: str, prop: str, value: Value) -> Iterator[Form]:
        head = _HEADS.get(prop, "")
        if prop == TYPE:
            yield from self._typed(node, value)
        elif head == "EquivalentClasses" and self._is_data(node):
            yield form("DatatypeDefinition", node, self._range(value))
        elif head in f.BETWEEN_CLASSES:
            yield form(head, self._class(node), self._class(value))
        elif head in f.BETWEEN_INDIVIDUALS:
            yield form(head, node, self._individual(value))
        elif head:
            # On a blank node, `inverseOf` makes an expression; and what is said of an annotation has no logic.
            is_note = "AnnotationProperty" in (self._entities.get(node), self._entities.get(str(value)))
            if not is_note and value not in _NOTES and (is_named(node) or prop != OWL + "inverseOf"):
                yield self._about_property(head, node, value)
        elif self._entities.get(prop) in ("ObjectProperty", "DataProperty"):
            if OWL + "Ontology" in self._graph.values(node, TYPE):
                return  # The ontology is no individual, so this is a note.
            data = self._entities[prop] == "DataProperty"
            yield form(f"{_flavour(data)}PropertyAssertion", prop, node, self._filler(value, data))
        elif is_named(node) and prop.startswith((OWL, RDFS)) and prop not in _NOTES:
            yield self._rare(node, prop, value)

    def _rare(self, node: str, prop: str, value: Value) -> Form:
        if prop == OWL + "disjointUnionOf":
            return form("DisjointUnion", self._class(node), *self._several(value, self._class))
        if prop == OWL + "propertyChainAxiom":
            chain = form("ObjectPropertyChain", *self._several(value, self._role))
            return form("SubObjectPropertyOf", chain, self._role(node))
        if prop == OWL + "hasKey":
            keys = [self._property(key) for key in self._list(value)]
            sides = (Form("", tuple(key for key, data in keys if data == side)) for side in (False, True))
            return form("HasKey", self._class(node), *sides)
        if prop in _DEFINITIONS:
            return form("EquivalentClasses", self._class(node), self._expression(node, False, 0))
        if prop == OWL + "imports":
            raise _MalformedError(f"imports are never fetched, so merge {value} into this file")
        raise _MalformedError("OWL 2 DL has no such axiom")

    def _about_property(self, head: str, node: str, value: Value) -> Form:
        subject, data = self._property(node, self._entities.get(str(value)) == "DataProperty")
        if head in f.ENDS:
            other = self._range(value) if data and head.endswith("Range") else self._class(value)
        else:
            other, other_data = self._property(value, data)
            if data != other_data or (data and head.startswith("Inverse")):
                raise _MalformedError("it mixes an object property with a data property")
        return form(head.format(_flavour(data)), subject, other)

    def _typed(self, node: str, kind: Value) -> Iterator[Form]:
        graph = self._graph
        if kind in _CHARACTERISTICS:
            subject, data = self._property(node)
            if data and kind != OWL + "FunctionalProperty":
                raise _MalformedError("a data property can only be functional")
            yield form(f"{_CHARACTERISTICS[str(kind)]}{_flavour(data)}Property", subject)
        elif kind == OWL + "AllDisjointClasses":
            yield form("DisjointClasses", *self._several(self._only(node, OWL + "members"), self._class))
        elif kind == OWL + "AllDifferent":
            prop = OWL + ("members" if graph.values(node, OWL + "members") else "distinctMembers")
            yield form("DifferentIndividuals", *self._several(self._only(node, prop), self._individual))
        elif kind == OWL + "AllDisjointProperties":
            members = [self._property(each) for each in self._list(self._only(node, OWL + "members"))]
            if len(members) < 2 or len({data for _, data in members}) > 1:
                raise _MalformedError("it needs two or more properties of one sort")
            yield form(f"Disjoint{_flavour(members[0][1])}Properties", *(each for each, _ in members))
        elif kind == OWL + "NegativePropertyAssertion":
            prop_of, data = self._property(self._only(node, OWL + "assertionProperty"))
            source = self._individual(self._only(node, OWL + "sourceIndividual"))
            target = self._filler(self._only(node, OWL + ("targetValue" if data else "targetIndividual")), data)
            yield form(f"Negative{_flavour(data)}PropertyAssertion", prop_of, source, target)
        elif kind == SWRL + "Imp":
            raise _MalformedError("SWRL rules are not read, so write it in a rules fence")
        elif kind == f.NOTHING or not (isinstance(kind, str) and kind.startswith((OWL, RDFS, RDF, SWRL))):
            yield form("ClassAssertion", self._class(kind), node)

    def _class(self, node: Value, depth: int = 0) -> Part:
        if isinstance(node, Literal) or self._is_data(node):
            raise _MalformedError("a class is wanted where it has a value or datatype")
        if not is_named(node):
            return self._expression(node, False, depth)
        if node.startswith((OWL, RDFS, RDF)) and node not in (f.THING, f.NOTHING):
            if node == RDFS + "Resource":
                return f.THING
            raise _MalformedError(f"{local_name(node)} cannot be used as a class in OWL 2 DL")
        self._entities.setdefault(node, "Class")
        return node

    def _range(self, node: Value, depth: int = 0) -> Part:
        if isinstance(node, Literal) or self._entities.get(node) == "Class":
            raise _MalformedError("a datatype is wanted where it has a value or class")
        return node if is_named(node) else self._expression(node, True, depth)

    def _expression(self, node: str, data: bool, depth: int) -> Part:
        self._step()
        if depth > limits.NESTING:
            raise _MalformedError(f"an expression is nested more than {limits.NESTING} deep, or holds itself")
        properties, inner = self._graph.nodes.get(node, {}), self._range if data else self._class
        for head, prop in f.CONNECTIVES.items():
            if prop in properties:
                members = self._list(self._only(node, prop))
                parts = [self._filler(each, data) if head == "{}OneOf" else inner(each, depth + 1) for each in members]
                if not parts:
                    raise _MalformedError("a list is empty")
                return parts[0] if len(parts) == 1 and head != "{}OneOf" else form(head.format(_flavour(data)), *parts)
        if (prop := OWL + ("datatypeComplementOf" if data else "complementOf")) in properties:
            return form(f"{_flavour(data)}ComplementOf", inner(self._only(node, prop), depth + 1))
        if not data:
            return self._restriction(node, depth + 1)
        facets: list[Part] = []
        for member in self._list(self._only(node, OWL + "withRestrictions")):
            for facet, limits_set in self._graph.nodes.get(str(member), {}).items():
                facets += (facet, self._filler(limits_set[0], True))
        return form("DatatypeRestriction", self._range(self._only(node, OWL + "onDatatype"), depth + 1), *facets)

    def _restriction(self, node: str, depth: int) -> Form:
        properties = self._graph.nodes.get(node, {})
        fillers = [
            value for prop in (*f.QUANTIFIERS.values(), OWL + "onDataRange") for value in properties.get(prop, ())
        ]
        hint = any(isinstance(value, Literal) or self._is_data(value) for value in fillers)
        role, data = self._property(self._only(node, OWL + "onProperty"), hint)
        inner = self._range if data else self._class
        found = []
        for head, prop in f.QUANTIFIERS.items():
            for value in properties.get(prop, ()):
                filler = self._filler(value, data) if head == "{}HasValue" else inner(value, depth)
                found.append(form(head.format(_flavour(data)), role, filler))
        for head, (plain, qualified) in f.CARDINALITIES.items():
            for value in (*properties.get(plain, ()), *properties.get(qualified, ())):
                if not isinstance(value, Literal) or not value.text.isdecimal() or len(value.text) > 6:
                    raise _MalformedError("a cardinality is not a small whole number")
                among = properties.get(OWL + ("onDataRange" if data else "onClass"), ())
                found.append(
                    form(
                        head.format(_flavour(data)), int(value.text), role, *(inner(each, depth) for each in among[:1])
                    )
                )
        if self._graph.is_true(node, OWL + "hasSelf") and not data:
            found.append(form("ObjectHasSelf", role))
        if not found:
            raise _MalformedError("a restriction says nothing of its property")
        return found[0] if len(found) == 1 else form("ObjectIntersectionOf", *found)

    def _property(self, node: Value, data_if_unknown: bool = False) -> tuple[Part, bool]:
        """A property expression, and whether it is a data property."""
        if isinstance(node, Literal):
            raise _MalformedError("a property is wanted where it has a value")
        if not is_named(node):
            inverse = self._only(node, OWL + "inverseOf")
            if not is_named(inverse):
                raise _MalformedError("an inverse is not that of a named property")
            return form("ObjectInverseOf", self._role(inverse)), False
        if node not in self._entities:
            ranges = self._graph.values(node, RDFS + "range")
            data = data_if_unknown or node.endswith("DataProperty") or any(map(self._is_data, ranges))
            self._entities[node] = f"{_flavour(data)}Property"
        return node, self._entities[node] == "DataProperty"

    def _role(self, node: Value) -> Part:
        role, data = self._property(node)
        if data:
            raise _MalformedError("an object property is wanted where it has a data property")
        return role

    def _individual(self, node: Value) -> Part:
        return self._filler(node, False)

    def _filler(self, value: Value, data: bool) -> Part:
        if isinstance(value, Literal) != data:
            raise _MalformedError("it has an individual in the place of a value, or a value in that of an individual")
        return value

    def _is_data(self, node: Value) -> bool:
        types = self._graph.values(node, TYPE)
        is_built_in = isinstance(node, str) and (node.startswith(XSD) or node in _DATATYPES)
        return is_built_in or RDFS + "Datatype" in types or OWL + "DataRange" in types

    def _several(self, start: Value, read: Callable[[Value], Part]) -> list[Part]:
        members = [read(member) for member in self._list(start)]
        if len(members) < 2:
            raise _MalformedError("it needs two or more members")
        return members

    def _list(self, node: Value) -> list[Value]:
        members: dict[Value, Value] = {}
        while node != RDF + "nil":
            self._step()
            if node in members:
                raise _MalformedError("a list runs in a circle")
            members[node] = self._only(node, RDF + "first")
            node = self._only(node, RDF + "rest")
        return list(members.values())

    def _only(self, node: Value, prop: str) -> Value:
        values = self._graph.values(node, prop)
        if len(values) != 1:
            raise _MalformedError(f"a part of it has {'more than one' if values else 'no'} {local_name(prop)}")
        return values[0]

    def _step(self) -> None:
        # Expressions that share their parts can double in size at each level.
        self._steps += 1
        if self._steps > _STEPS_AN_AXIOM:
            raise _MalformedError(f"it has more than {_STEPS_AN_AXIOM:,} parts")


def _flavour(data: bool) -> str:
    return "Data" if data else "Object"


def _shown(node: str) -> str:
    return local_name(node) if is_named(node) else "[…]"
