"""A book from an OWL graph: one that Rulewright wrote, perhaps edited since, or anyone else's ontology."""

from dataclasses import dataclass, field
from pathlib import PurePath

from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.model.book import Book
from rulewright.ontology.owl.axioms.owl_model import Form
from rulewright.ontology.owl.mapping import schema
from rulewright.ontology.owl.mapping.decode import Decoder
from rulewright.ontology.owl.mapping.iris import Terms, namespace_for
from rulewright.ontology.owl.rdf.graph import DCTERMS, LABEL, OWL, RDFS, RW, Graph, is_named, local_name

_DC = "http://purl.org/dc/elements/1.1/"


@dataclass(frozen=True)
class Reading:
    """A graph's book, and what else the graph says.

    `used` are the OWL axioms that the book takes account of, and `richer` those that only an OWL reasoner can read.
    `unread` describes what neither can. `book_nodes` are the nodes that hold the book as data, and its levels.
    """

    book: Book
    terms: Terms
    book_nodes: frozenset[str] = frozenset()
    used: tuple[Form, ...] = ()
    richer: tuple[Form, ...] = ()
    unread: tuple[str, ...] = ()
    entities: dict[str, str] = field(default_factory=dict)


def read_book(graph: Graph) -> Book:
    """The book that a graph holds, with any edits that were made to its OWL axioms."""
    return read_ontology(graph).book


def read_ontology(graph: Graph) -> Reading:
    node = _book_node(graph)
    title = graph.text(node, DCTERMS + "title") if node else None
    terms = Terms.recorded_in(graph, namespace_for(title or _title(graph)))
    decoder = Decoder(graph, terms)
    book = decoder.book(node) if node else _empty_book(graph)
    if node and not graph.name and not graph.values(node, RW + "edition"):
        # Straight from the writer, with nothing asserted: there is nothing to edit, and the parser has checked it.
        return Reading(book, terms)
    from rulewright.ontology.owl.external.merge_edits import Edits
    from rulewright.ontology.owl.mapping.validate import require_sound

    edits = Edits(graph, terms, decoder.read, asserted=bool(node and graph.values(node, RW + "edition")))
    book = edits.applied_to(book)
    require_sound(book, graph.name)
    return Reading(book, terms, edits.book_nodes, edits.used, edits.richer, tuple(edits.unread), edits.logic.entities)


def _book_node(graph: Graph) -> str | None:
    place, again = Place(graph.name), "export the book again"
    versions = {node: graph.text(node, schema.VERSION) for node, said in graph.nodes.items() if schema.VERSION in said}
    for version in versions.values():
        if (version or "").strip() != str(schema.FORMAT_VERSION):
            message = (
                f"this file is in format {str(version)[:20]}, and this Rulewright reads format {schema.FORMAT_VERSION}"
            )
            raise refuse("later-format", message, place, "upgrade Rulewright")
    if len(versions) > 1:
        raise refuse("damaged-ontology", "this file holds more than one book", place, "keep each in a file of its own")
    if not versions and any(graph.of_type(RW + name) for name in ("Rulebook", "Clause", "Rule")):
        raise refuse(
            "damaged-ontology", "this file has parts of a book, but no book with a formatVersion", place, again
        )
    return next(iter(versions), None)


def _header(graph: Graph, *props: str) -> str | None:
    texts = (graph.text(node, prop) for node in graph.of_type(OWL + "Ontology") for prop in props)
    return next(filter(None, texts), None)


def _title(graph: Graph) -> str:
    names = (local_name(node) for node in graph.of_type(OWL + "Ontology") if is_named(node))
    title = _header(graph, DCTERMS + "title", _DC + "title", LABEL) or PurePath(next(names, graph.name)).stem
    return " ".join(title.split()) or "Ontology"


def _empty_book(graph: Graph) -> Book:
    details = {"author": "creator", "licence": "license", "source": "source"}
    about = ((key, _header(graph, DCTERMS + word, _DC + word)) for key, word in details.items())
    preface = _header(graph, DCTERMS + "description", _DC + "description", RDFS + "comment") or ""
    return Book(_title(graph), (), about=tuple((key, text) for key, text in about if text), preface=preface)
