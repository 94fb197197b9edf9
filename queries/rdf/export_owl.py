"""A book as an OWL file that stands alone."""

from rulewright.ontology.model.book import Book
from rulewright.ontology.owl.external.preserve import rewrite_graph
from rulewright.ontology.owl.rdf.graph import Graph
from rulewright.ontology.owl.rdf.serialization import Syntax, serialize_graph
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.reasoner.hermit import without_inferences


def export_owl(book: OpenBook, syntax: Syntax = "turtle") -> bytes:
    """Every edition as data, with the open one asserted. `syntax` is `turtle`, `rdfxml` or `jsonld`.

    What was inferred is left out: it is inferred again on loading, from the axioms as they then stand.
    """
    return serialize_graph(edition_graph(book, without_inferences(book.book)), syntax)


def edition_graph(book: OpenBook, content: Book) -> Graph:
    """The graph of the open edition. For a book from an OWL file, `content` is what stands for its book."""
    return book.graph() if book.source.owl is None else rewrite_graph(content, book.rulebook, book.graph())
