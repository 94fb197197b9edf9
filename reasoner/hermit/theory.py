"""The OWL axioms of one edition, as HermiT is to see them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.owl.axioms.owl_model import CARDINALITIES, Form, Part, entities, general
from rulewright.ontology.owl.core import core_logic
from rulewright.ontology.owl.mapping.edition_axioms import assertions
from rulewright.ontology.owl.mapping.edition_triples import join_renamed, retired
from rulewright.ontology.owl.mapping.iris import Terms, namespace_for
from rulewright.ontology.owl.mapping.read_graph import Reading
from rulewright.ontology.owl.rdf.graph import OWL, RDF, RDFS, XSD, Literal, local_name

INFERRED_TITLE = "Inferred from the ontology"

# The heads that OWL 2 DL keeps for properties that are not transitive and have no chain or transitive one beneath them.
_ONLY_SIMPLE = {
    *CARDINALITIES,
    *("{}HasSelf", "Disjoint{}Properties"),
    *(f"{word}{{}}Property" for word in ("Functional", "InverseFunctional", "Irreflexive", "Asymmetric")),
}
_XSD_TYPES = """decimal integer nonNegativeInteger nonPositiveInteger positiveInteger negativeInteger long int short
byte unsignedLong unsignedInt unsignedShort unsignedByte double float string normalizedString token language Name
NCName NMTOKEN boolean hexBinary base64Binary anyURI dateTime dateTimeStamp"""
_DATATYPES = {XSD + name for name in _XSD_TYPES.split()} | {
    *(OWL + "real", OWL + "rational", RDFS + "Literal", RDF + "PlainLiteral", RDF + "XMLLiteral")
}


@dataclass(frozen=True)
class Theory:
    """`axioms` has the clause that states each axiom, or None for a built-in or richer one.

    `unfit` are those that HermiT would stop at, each with the reason.
    """

    axioms: dict[Form, str | None]
    unfit: dict[Form, str]
    terms: Terms


def theory_of(edition: Rulebook, reading: Reading | None = None) -> Theory:
    """`reading` is that of the book's OWL file, if it has one. Earlier inferences are left out."""
    terms = reading.terms.unjoined() if reading else Terms(namespace_for(""))
    join_renamed(terms, edition)
    vocabulary = edition.vocabulary
    inferred = {clause.id for clause in edition.book.clauses if reading and clause.title == INFERRED_TITLE}
    axioms: dict[Form, str | None] = dict.fromkeys((*core_logic().axioms, *retired(terms, edition)))
    for axiom, clause in vocabulary.source.items():
        if clause not in inferred:
            axioms.update(dict.fromkeys(assertions(axiom, terms), clause))
    axioms.update(dict.fromkeys(reading.richer if reading else ()))
    unfit = dict(_unfit(list(axioms)))
    return Theory({axiom: clause for axiom, clause in axioms.items() if axiom not in unfit}, unfit, terms)


def _unfit(axioms: list[Form]) -> Iterator[tuple[Form, str]]:
    composite = _composite(axioms)
    defined = {axiom.parts[0] for axiom in axioms if axiom.head == "DatatypeDefinition"}
    for axiom in axioms:
        for each in _forms(axiom):
            roles = each.parts[1:2] if general(each.head) in CARDINALITIES else each.parts
            if general(each.head) in _ONLY_SIMPLE and any(composite.intersection(entities(role)) for role in roles):
                yield axiom, "OWL 2 DL does not allow this of a transitive property"
            for datatype in _datatypes(each):
                if datatype not in _DATATYPES and datatype not in defined:
                    yield axiom, f"OWL 2 DL has no datatype {local_name(datatype)}"


def _composite(axioms: Iterable[Form]) -> set[str]:
    found: set[str] = set()
    wider: dict[str, list[str]] = {}
    for head, parts in axioms:
        if head == "TransitiveObjectProperty":
            found.update(entities(parts[0]))
        elif head in ("SubObjectPropertyOf", "EquivalentObjectProperties", "InverseObjectProperties"):
            if isinstance(parts[0], Form) and parts[0].head == "ObjectPropertyChain":
                found.update(entities(parts[1]))
                continue
            one, other = next(entities(parts[0])), next(entities(parts[1]))
            wider.setdefault(one, []).append(other)
            if head != "SubObjectPropertyOf":
                wider.setdefault(other, []).append(one)
    waiting = list(found)
    while waiting:
        new = set(wider.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return found


def _forms(part: Part) -> Iterator[Form]:
    if isinstance(part, Form):
        yield part
        for each in part.parts:
            yield from _forms(each)


def _datatypes(form: Form) -> Iterator[str]:
    yield from (part.datatype for part in form.parts if isinstance(part, Literal))
    match form.head:
        case "DataPropertyRange" | "DataSomeValuesFrom" | "DataAllValuesFrom" | "DatatypeDefinition":
            ranges = form.parts[1:]
        case "DataIntersectionOf" | "DataUnionOf" | "DataComplementOf":
            ranges = form.parts
        case "DatatypeRestriction":
            ranges = form.parts[:1]
        case _:
            ranges = form.parts[2:] if form.head.startswith("Data") and form.head.endswith("Cardinality") else ()
    yield from (each for each in ranges if isinstance(each, str))
