"""scales_format_1.ttl is scales.md as the first release exported it. It must never be regenerated."""

from pathlib import Path

import pyoxigraph
import pytest

from rulewright.ontology.owl.axioms.from_triples import read_logic
from rulewright.ontology.owl.axioms.owl_model import form
from rulewright.ontology.owl.mapping.read_graph import read_ontology
from rulewright.ontology.owl.rdf.graph import RW
from rulewright.ontology.owl.rdf.serialization import parse_graph, serialize_graph
from rulewright.queries import ask, open_book, open_files, sparql
from rulewright.queries.rdf.export_owl import edition_graph
from rulewright.reasoner.hermit.java import satisfiable

BOOK, FROZEN = Path(__file__).with_name("scales.md"), Path(__file__).with_name("scales_format_1.ttl")
LEVEL = "urn:rulewright:book:scales#level.Quality."


def exported(book):
    return serialize_graph(edition_graph(book, book.book), "turtle")


def rows(book, query, given=()):
    return [tuple(row) for row in sparql(book, query, given).rows]


@pytest.mark.parametrize("path", [BOOK, FROZEN], ids=["markdown", "released graph"])
def test_levels_are_individuals_in_order(path):
    assert rows(open_book(path), "levels") == [
        ("Quality", "Elite", "2", None),
        ("Quality", "Trained", "1", "green"),
        ("Quality", "Raw", "0", None),
    ]


def test_a_released_graph_reads_as_unedited_and_gives_its_answers():
    reading = read_ontology(parse_graph(FROZEN.read_bytes(), FROZEN.name))
    assert (reading.book.clauses, reading.richer, reading.unread) == (open_book(BOOK).book.clauses, (), ())
    assert ask(open_book(FROZEN), "is militia Unsteady?", "militia is Raw")[0].verdict == "yes"


def test_every_triple_of_the_released_graph_is_still_there():
    def triples(text):
        return set(pyoxigraph.parse(text, pyoxigraph.RdfFormat.TURTLE))

    assert triples(FROZEN.read_bytes()) < triples(exported(open_book(BOOK)))


def test_rows_and_facts_lead_to_their_levels():
    query = "SELECT ?level WHERE { ?row rw:position 2 ; a rw:Row ; rw:namesLevel/rdfs:label ?level } ORDER BY ?level"
    assert rows(open_book(BOOK), query) == [("Raw",), ("Trained",)]
    query = "SELECT ?name WHERE { ?x rdfs:label ?name ; rw:atLevel/rw:nextWorse+/rdfs:label 'Raw' }"
    assert rows(open_book(BOOK), query, ["guards is Elite", "militia is Raw"]) == [("guards",)]


def test_hermit_infers_the_whole_order():
    axioms = read_logic(edition_graph(book := open_book(BOOK), book.book)).axioms
    axioms = [each for each in axioms if "Annotation" not in each.head]

    def denying(better, worse):
        return RW + "Probe", [
            *axioms,
            form("SubClassOf", RW + "Probe", form("ObjectOneOf", LEVEL + better)),
            form("DisjointClasses", RW + "Probe", form("ObjectHasValue", RW + "betterThan", LEVEL + worse)),
        ]

    assert satisfiable([denying("Raw", "Elite"), denying("Elite", "Raw")], 60) == [True, False]


def test_an_export_reads_as_unedited_and_a_changed_level_is_reported():
    text = exported(open_book(BOOK))
    reading = read_ontology(parse_graph(text, "book.ttl"))
    assert (reading.richer, reading.unread) == ((), ())
    [note] = read_ontology(parse_graph(text.replace(b"rw:rank 2", b"rw:rank 7"), "book.ttl")).unread
    assert note.startswith("the level level.Quality.Elite: rulings take")


def test_levels_follow_the_edition():
    sheet = "## [E1] Scale\n```rules\nscale: Quality is Elite, Veteran, Trained, Raw\nreplaces [2]\n```"
    scale = "scale: Quality is Elite, Trained, Raw\n"
    rules = BOOK.read_text(encoding="utf-8").replace(scale, "") + f"## [2] Scale\n```rules\n{scale}```\n"
    book = open_files({"book.ttl": exported(open_files({"rules.md": rules, "errata/one.md": sheet}))})
    query = "SELECT ?level WHERE { ?node rw:rank ?rank ; rdfs:label ?level } ORDER BY ?rank"
    assert rows(book, query) == [("Raw",), ("Trained",), ("Veteran",), ("Elite",)]
    assert rows(book.in_edition("none"), query) == [("Raw",), ("Trained",), ("Elite",)]
