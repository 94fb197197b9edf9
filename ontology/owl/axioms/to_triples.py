"""OWL 2 axioms as triples, by the standard mapping."""

from collections.abc import Sequence
from itertools import pairwise

from rulewright.ontology.owl.axioms import owl_model as f
from rulewright.ontology.owl.axioms.owl_model import Form, Part
from rulewright.ontology.owl.rdf.graph import OWL, RDF, RDFS, TRUE, TYPE, XSD, Graph, Literal, Value

_PAIRS = {
    **f.BETWEEN_CLASSES,
    **f.BETWEEN_PROPERTIES,
    **f.ENDS,
    **f.BETWEEN_INDIVIDUALS,
    "{}typeDefinition": OWL + "equivalentClass",
    "SubAnnotationPropertyOf": RDFS + "subPropertyOf",
    "AnnotationPropertyDomain": RDFS + "domain",
    "AnnotationPropertyRange": RDFS + "range",
}


def state(graph: Graph, axiom: Form) -> None:
    """Add an axiom. Raises ValueError if it is none that OWL 2 has."""

    def tell(subject: Part, prop: Part, value: Part) -> None:
        node = _node(graph, subject)
        if not isinstance(node, str) or not isinstance(prop, str):
            raise ValueError(axiom.head)
        graph.add(node, prop, _node(graph, value))

    head = f.general(axiom.head)
    match head, axiom.parts:
        case "Sub{}PropertyOf", (Form("ObjectPropertyChain", chain), prop):
            tell(prop, OWL + "propertyChainAxiom", _list(graph, chain))
        case _, members if head in f.GROUPS and len(members) > 2:
            _made(graph, f.GROUPS[head], {OWL + "members": _list(graph, members)})
        case _, members if head in _PAIRS and len(members) > 1:
            for one, other in pairwise(members):
                tell(one, _PAIRS[head], other)
        case "ClassAssertion", (kind, individual):
            tell(individual, TYPE, kind)
        case "{}PropertyAssertion", (Form("ObjectInverseOf", (prop,)), subject, value):
            tell(value, prop, subject)
        case "{}PropertyAssertion" | "AnnotationAssertion", (prop, subject, value):
            tell(subject, prop, value)
        case "Negative{}PropertyAssertion", (prop, subject, value):
            target = "targetValue" if isinstance(value, Literal) else "targetIndividual"
            said = {OWL + "sourceIndividual": subject, OWL + "assertionProperty": prop, OWL + target: value}
            _made(graph, OWL + "NegativePropertyAssertion", said)
        case "DisjointUnion", (kind, *members):
            tell(kind, OWL + "disjointUnionOf", _list(graph, members))
        case "HasKey", (kind, *keys):
            tell(kind, OWL + "hasKey", _list(graph, keys))
        case _, (prop,) if head.removesuffix("{}Property") in f.CHARACTERISTICS:
            tell(prop, TYPE, f.CHARACTERISTICS[head.removesuffix("{}Property")])
        case _:
            raise ValueError(axiom.head)


def _node(graph: Graph, part: Part) -> Value:
    if isinstance(part, int):
        return Literal(str(part), XSD + "nonNegativeInteger")
    if not isinstance(part, Form):
        return part
    head, data = f.general(part.head), part.head.startswith("Data")
    sort, restriction = RDFS + "Datatype" if data else OWL + "Class", OWL + "Restriction"
    match head, part.parts:
        case _, members if head in f.CONNECTIVES:
            return _made(graph, sort, {f.CONNECTIVES[head]: _list(graph, members)})
        case "{}ComplementOf", (other,):
            return _made(graph, sort, {OWL + ("datatypeComplementOf" if data else "complementOf"): other})
        case "{}InverseOf", (prop,):
            return _made(graph, None, {OWL + "inverseOf": prop})
        case _, (prop, filler) if head in f.QUANTIFIERS:
            return _made(graph, restriction, {OWL + "onProperty": prop, f.QUANTIFIERS[head]: filler})
        case "{}HasSelf", (prop,):
            return _made(graph, restriction, {OWL + "onProperty": prop, OWL + "hasSelf": TRUE})
        case _, (count, prop) if head in f.CARDINALITIES:
            return _made(graph, restriction, {OWL + "onProperty": prop, f.CARDINALITIES[head][0]: count})
        case _, (count, prop, filler) if head in f.CARDINALITIES:
            among = OWL + ("onDataRange" if data else "onClass")
            return _made(graph, restriction, {OWL + "onProperty": prop, f.CARDINALITIES[head][1]: count, among: filler})
        case "FacetRestriction", (str(facet), limit):
            return _made(graph, None, {facet: limit})
        case "{}typeRestriction", (datatype, *facets):
            return _made(graph, sort, {OWL + "onDatatype": datatype, OWL + "withRestrictions": _list(graph, facets)})
    raise ValueError(part.head)


def _made(graph: Graph, sort: str | None, properties: dict[str, Part]) -> str:
    node = graph.blank()
    if sort:
        graph.add(node, TYPE, sort)
    for prop, part in properties.items():
        graph.add(node, prop, _node(graph, part))
    return node


def _list(graph: Graph, members: Sequence[Part]) -> str:
    rest = RDF + "nil"
    for member in reversed(members):
        rest = _made(graph, None, {RDF + "first": member, RDF + "rest": rest})
    return rest
