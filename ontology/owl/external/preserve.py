"""Writing a book that came from an OWL file, without losing what only the file says."""

from rulewright.ontology.model.book import Book
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.owl.axioms.to_triples import state
from rulewright.ontology.owl.core import core_graph
from rulewright.ontology.owl.mapping.iris import SORT
from rulewright.ontology.owl.mapping.read_graph import read_ontology
from rulewright.ontology.owl.mapping.write_graph import write_graph
from rulewright.ontology.owl.rdf.graph import DCTERMS, LABEL, OWL, RW, SKOS, TYPE, Graph, Value


def rewrite_graph(book: Book, asserted: Rulebook, source: Graph) -> Graph:
    """As `write_graph`, but terms keep their IRIs, and the source's richer axioms and annotations come along."""
    reading = read_ontology(source)
    terms = reading.terms.unjoined()
    graph = write_graph(book, asserted, terms)
    # The book has these, and asserts them afresh if they hold in this edition.
    plain = Graph()
    for axiom in reading.used:
        state(plain, axiom)
        if axiom.head == "DisjointClasses":
            state(plain, axiom._replace(parts=axiom.parts[::-1]))
    header = dict.fromkeys(source.of_type(OWL + "Ontology"), terms.ontology)
    for subject, prop, value in source:
        if subject in reading.book_nodes:
            keep = "--" not in subject and subject in graph.nodes and not prop.startswith((RW, DCTERMS, TYPE, LABEL))
        elif SORT in source.nodes[subject] and _is_plain_label(prop, value):
            keep = False
        else:
            written = prop.startswith(RW) and SORT in source.nodes[subject]
            is_core = value in core_graph().values(subject, prop)
            keep = not (written or is_core or value in plain.values(subject, prop) or prop == OWL + "versionIRI")
        if keep:
            graph.add(header.get(subject, subject), prop, value)
    return graph


def _is_plain_label(prop: str, value: Value) -> bool:
    """Such a label is one of the book's names or aliases by now, which may differ in this edition."""
    return prop in (LABEL, SKOS + "altLabel") and not isinstance(value, str) and not value.language
