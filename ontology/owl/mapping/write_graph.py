"""A book as an OWL graph."""

from rulewright.ontology.model.book import Book
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.owl.mapping import schema
from rulewright.ontology.owl.mapping.encode import Encoder, number_literal
from rulewright.ontology.owl.mapping.iris import BUILT_IN, NAME, SORT, Terms, namespace_for
from rulewright.ontology.owl.rdf.graph import LABEL, OWL, TYPE, Graph, Literal


def write_graph(book: Book, asserted: Rulebook | None = None, terms: Terms | None = None) -> Graph:
    """The whole book, with every edition's axioms, as data.

    With `asserted`, the graph is fit to leave this machine: it also states that edition's axioms in OWL 2 DL,
    includes the core ontology, and names files without their folders. `terms` has IRIs that terms are to keep.
    """
    graph, terms = Graph(), terms or Terms(namespace_for(book.title))
    graph.prefixes["book"] = terms.namespace
    graph.nodes[terms.ontology] = {TYPE: [OWL + "Ontology"], LABEL: [Literal(book.title)]}
    encoder = Encoder(graph, terms, book, keep_folders=asserted is None)
    graph.add(encoder.book_node, schema.VERSION, number_literal(schema.FORMAT_VERSION))
    if asserted is not None:
        from rulewright.ontology.owl.mapping.edition_triples import assert_edition

        assert_edition(graph, terms, encoder.written, asserted)
    for (sort, name), iri in terms.iris.items():
        if (sort, name) not in BUILT_IN:
            graph.add(iri, SORT, Literal(sort))
            graph.add(iri, NAME, Literal(name))
    return graph
