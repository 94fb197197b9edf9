import dataclasses
import datetime
import random
import types
import typing
from fractions import Fraction
from functools import cache

import pytest
import rdflib

from rulewright.ontology.editions.build import read_edition
from rulewright.ontology.errors import Place
from rulewright.ontology.model.book import Book
from rulewright.ontology.model.rulebook import Edition
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.owl.core import core_graph
from rulewright.ontology.owl.mapping.decode import Decoder
from rulewright.ontology.owl.mapping.iris import Terms
from rulewright.ontology.owl.mapping.read_graph import read_book, read_ontology
from rulewright.ontology.owl.mapping.schema import SHAPES
from rulewright.ontology.owl.mapping.write_graph import write_graph
from rulewright.ontology.owl.rdf.graph import RDFS, RW, TYPE
from rulewright.ontology.owl.rdf.local_sparql import select
from rulewright.ontology.owl.rdf.serialization import parse_graph, serialize_graph
from tests.ontology.owl.books import exported, fenland

SYNTAXES = ("turtle", "rdfxml", "jsonld")
TEXTS = ["", " ", "Unit", "number", "a", "A", "a b", "a_b", "a--1", "_ is in _", "the", "Éclaireur 騎兵 🐎", "4.2"]
TEXTS += ['"""<&>\\\' ]]>', " two\n\n lines\t", "\r\n", "\x0c\x00\x1b", "\udce9", "\ufeff\x85\u2028", "_:b1"]
hints = cache(typing.get_type_hints)


def anything(kind, rng, depth=0):
    """A value of a model type, from its annotations alone: a field that the format lacks cannot go unseen."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return rng.choice(arguments)
    if origin in (typing.Union, types.UnionType):
        flat = [each for each in arguments if not dataclasses.is_dataclass(each) or len(hints(each)) <= 2]
        return anything(rng.choice(flat if depth > 6 and flat else arguments), rng, depth)
    if origin is tuple:
        members = arguments[:1] * rng.randrange(4 if depth < 6 else 1) if arguments[-1] is ... else arguments
        return tuple(anything(each, rng, depth) for each in members)
    if dataclasses.is_dataclass(kind):
        return kind(**{name: anything(each, rng, depth + 1) for name, each in hints(kind).items()})
    return {
        str: lambda: rng.choice(TEXTS),
        int: lambda: rng.randrange(5),
        bool: lambda: rng.random() < 0.5,
        Fraction: lambda: Fraction(rng.choice([0, -7, 10**45]), rng.randrange(1, 4)),
        datetime.date: lambda: datetime.date(rng.randrange(1, 2100), 2, 3),
        type(None): lambda: None,
    }[kind]()


def places(book):
    return [each for each in walk(book) if isinstance(each, Place)]


@pytest.mark.parametrize("seed", range(12))
def test_any_value_of_the_model_comes_back(seed):
    book = anything(Book, random.Random(seed))
    graph = write_graph(book)
    assert read_book(graph) == book
    assert places(read_book(graph)) == places(book)
    saved = parse_graph(serialize_graph(graph, SYNTAXES[seed % 3]), "saved")
    [node] = saved.of_type(RW + "Rulebook")
    assert Decoder(saved, Terms.recorded_in(saved, "urn:test#")).book(node) == book


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("errata", ["all", "none", "E1", "E2"])
def test_an_export_of_any_edition_holds_the_whole_book_and_nothing_else(errata, syntax):
    reading = read_ontology(parse_graph(exported(errata, syntax), "fenland.owl"))
    assert reading.book == fenland()
    assert (reading.richer, reading.unread) == ((), ())


def test_an_export_keeps_lines_but_no_folders():
    assert b"someone" not in exported()
    book = read_book(parse_graph(exported(), "fenland.ttl"))
    assert book.entries[0].place == Place("errata/first.md", fenland().entries[0].place.line)


def test_an_export_is_the_same_every_time():
    assert exported.__wrapped__() == exported()


@pytest.mark.parametrize(("syntax", "theirs"), [("turtle", "turtle"), ("rdfxml", "xml"), ("jsonld", "json-ld")])
def test_it_survives_being_saved_by_rdflib(syntax, theirs):
    saved = rdflib.Graph().parse(data=exported(syntax=syntax), format=theirs).serialize(format=theirs)
    assert read_book(parse_graph(saved.encode(), "saved")) == fenland()


def test_it_survives_being_saved_by_owlready2(tmp_path):
    import owlready2

    (tmp_path / "in.owl").write_bytes(exported(syntax="rdfxml"))
    ontology = owlready2.World().get_ontology((tmp_path / "in.owl").as_uri()).load()
    assert ontology.search_one(label="Horse") in ontology.search_one(label="Lancer").is_a
    ontology.save(str(tmp_path / "out.owl"))
    assert read_book(parse_graph((tmp_path / "out.owl").read_bytes(), "out.owl")) == fenland()


def test_the_core_ontology_documents_all_that_is_written():
    book = fenland()
    graph = write_graph(book, read_edition(book, Edition()))
    written = {each for _, prop, value in graph for each in (prop, value if prop == TYPE else prop)}
    written |= {each for shape in SHAPES.values() for each in (shape.iri, *(field.prop for field in shape.fields))}
    assert [each for each in written if each.startswith(RW) and not core_graph().text(each, RDFS + "comment")] == []


@pytest.mark.parametrize(
    ("errata", "pattern", "expected"),
    [
        ("all", "book:Camel rdfs:subClassOf/rdfs:label ?x", {"Unit", "Horse"}),
        ("none", "book:Camel rdfs:subClassOf/rdfs:label ?x", {"Unit"}),
        ("all", "book:Ford rdfs:subClassOf/rdfs:label ?x", {"Terrain"}),
        ("all", "book:Hill rdfs:label ?x", {"Knoll"}),
        ("none", "book:Hill rdfs:label ?x", {"Hill"}),
        ("all", "book:rule.climb rw:reads/rdfs:label ?x", {"Foot", "Knoll"}),
        ("all", "?c a rw:Clause ; rw:inForce false ; dcterms:identifier ?x", {"3"}),
        ("none", "?c a rw:Clause ; rw:inForce false ; dcterms:identifier ?x", {"E1", "E2", "E3"}),
        ("all", "book:clause.E1 rw:replaces/dcterms:identifier ?x", {"3"}),
        ("all", "book:rule.mire rw:overrides/rw:name ?x", {"impetus"}),
        ("all", "book:rule.mire rw:denies/rdfs:label ?x", {"Impetus"}),
        ("all", "book:rule.mire rw:readsAbsenceOf/rdfs:label ?x", {"Exempt"}),
        ("all", "?p a owl:FunctionalProperty, owl:ObjectProperty ; rdfs:label ?x", {"is in"}),
    ],
)
def test_the_graph_describes_the_asserted_edition(errata, pattern, expected):
    book = fenland()
    rows = select(write_graph(book, read_edition(book, Edition(errata))), f"SELECT ?x {{ {pattern} }}")
    assert {row["x"] for row in rows} == expected
