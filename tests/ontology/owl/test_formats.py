import json
import socket
from urllib.parse import urlsplit

import pytest

from rulewright.ontology.errors import InputError
from rulewright.ontology.owl.axioms.from_triples import read_logic
from rulewright.ontology.owl.mapping.read_graph import read_ontology
from rulewright.ontology.owl.rdf.graph import LABEL, OWL, RDF, RDFS
from rulewright.ontology.owl.rdf.serialization import parse_graph
from tests.ontology.owl.books import HEADER, foreign
from tests.ontology.owl.listener import never_called

ZOO = "http://example.org/zoo#"


def rdf_xml(body="", entities="", declaration='<?xml version="1.0"?>'):
    entities += '<!ENTITY site "http://example.org/"> <!ENTITY zoo "&site;zoo#">'
    return f"""{declaration}<!DOCTYPE rdf:RDF [ {entities} ]>
    <rdf:RDF xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}" xmlns:owl="{OWL}">
      <owl:Class rdf:about="&zoo;Elk"><rdfs:label>Élan{body}</rdfs:label></owl:Class>
    </rdf:RDF>"""


def owl_xml(body):
    return f'<Ontology xmlns="{OWL}" ontologyIRI="{ZOO[:-1]}"><Prefix name="" IRI="{ZOO}"/>{body}</Ontology>'


def refusal(text):
    with pytest.raises(InputError) as raised:
        parse_graph(text if isinstance(text, bytes) else text.encode(), "zoo.owl")
    return raised.value.diagnostics[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        f'# A comment\r\n{HEADER}:Elk rdfs:label "Élan" .',
        f'<{ZOO}Elk> <{LABEL}> "Élan" .',
        "\n" + rdf_xml(),
        json.dumps({"@context": {"name": LABEL}, "@id": ZOO + "Elk", "name": "Élan"}, ensure_ascii=False),
        owl_xml(
            '<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>'
            "<IRI>#Elk</IRI><Literal>Élan</Literal></AnnotationAssertion>"
        ),
    ],
)
def test_syntax_and_encoding_are_told_from_the_content(text, encoding):
    assert parse_graph(text.encode(encoding), "zoo.owl").text(ZOO + "Elk", LABEL) == "Élan"


def test_xml_may_declare_its_encoding():
    text = rdf_xml(declaration='<?xml version="1.0" encoding="KOI8-R"?>').replace("Élan", "Лось")
    assert parse_graph(text.encode("koi8-r"), "zoo.owl").text(ZOO + "Elk", LABEL) == "Лось"


A, B, P, D = (
    '<Class IRI="#A"/>',
    '<Class abbreviatedIRI=":B"/>',
    '<ObjectProperty IRI="#p"/>',
    '<DataProperty IRI="#d"/>',
)
INTEGER = '<Datatype abbreviatedIRI="xsd:integer"/>'
THREE = '<Literal datatypeIRI="http://www.w3.org/2001/XMLSchema#integer">3</Literal>'


@pytest.mark.parametrize(
    ("xml", "turtle"),
    [
        (
            f'<SubClassOf><Annotation><AnnotationProperty IRI="#n"/><Literal>x</Literal></Annotation>'
            f"{A}{B}</SubClassOf>",
            ":A rdfs:subClassOf :B .",
        ),
        (
            f'<SubClassOf>{A}<ObjectMaxCardinality cardinality="2"><ObjectInverseOf>{P}</ObjectInverseOf>'
            f'<ObjectMinCardinality cardinality="1">{P}</ObjectMinCardinality></ObjectMaxCardinality></SubClassOf>',
            ":A rdfs:subClassOf [ owl:onProperty [ owl:inverseOf :p ] ; owl:maxQualifiedCardinality 2 ;"
            " owl:onClass [ owl:onProperty :p ; owl:minCardinality 1 ] ] .",
        ),
        (
            f"<EquivalentClasses>{A}<DataSomeValuesFrom>{D}<DatatypeRestriction>{INTEGER}"
            f'<FacetRestriction facet="http://www.w3.org/2001/XMLSchema#minInclusive">{THREE}</FacetRestriction>'
            "</DatatypeRestriction></DataSomeValuesFrom></EquivalentClasses>",
            ":A owl:equivalentClass [ owl:onProperty :d ; owl:someValuesFrom [ a rdfs:Datatype ;"
            " owl:onDatatype xsd:integer ; owl:withRestrictions ([ xsd:minInclusive 3 ]) ] ] .",
        ),
        (
            f"<SubObjectPropertyOf><ObjectPropertyChain>{P}{P}</ObjectPropertyChain>{P}</SubObjectPropertyOf>",
            ":p owl:propertyChainAxiom (:p :p) .",
        ),
        (f'<DisjointUnion><Class IRI="#C"/>{A}{B}</DisjointUnion>', ":C owl:disjointUnionOf (:A :B) ."),
        (f"<HasKey>{A}{P}</HasKey>", ":A owl:hasKey (:p) ."),
    ],
)
def test_owl_xml_says_what_the_same_turtle_says(xml, turtle):
    expected = read_logic(foreign(turtle)).axioms
    assert len(expected) == 1
    assert read_logic(parse_graph(owl_xml(xml).encode(), "zoo.owl")).axioms == expected


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# saved\nPrefix(:=<urn:a>)\nOntology()", "functional"),
        ("Prefix: : <urn:a>\n", "Manchester"),
        ("format-version: 1", "OBO"),
    ],
)
def test_an_unsupported_syntax_is_named_with_a_way_out(text, name):
    mistake = refusal(text)
    assert name in mistake.message
    assert "Turtle" in mistake.hint


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "empty-ontology", 0),
        (bytes(range(32)) * 9, "not-text", 0),
        ("<urn:a> <urn:b> <urn:c> .\n<urn:a> oops", "bad-syntax", 2),
        ('{\n"@id": }', "bad-syntax", 2),
        (rdf_xml()[:-10], "bad-syntax", 4),
        (owl_xml(f"<SubClassOf>{A}</SubClassOf>"), "bad-syntax", 0),
        ("<!DOCTYPE html><html></html>", "unsupported-syntax", 0),
        (rdf_xml("&e9;", LAUGHS), "xml-entity", 1),
        (rdf_xml("&wide;" * 70_000, f'<!ENTITY wide "{"a" * 1_500}">'), "xml-entity", 1),
        (rdf_xml("<a>" * 1_000), "too-deep", 0),
        ('{"urn:a":' * 300 + "1" + "}" * 300, "too-deep", 0),
        (json.dumps({"@context": {f"t{n}": f"t{n + 1}:a/" for n in range(50_000)}}), "too-large", 0),
        ('{"urn:a":' * 100_000, "too-deep", 0),
        (
            "<urn:a> <urn:b> " + "<<( <urn:a> <urn:b> " * 100_000 + "1" + " )>>" * 100_000 + " .",
            "unsupported-syntax",
            0,
        ),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused(text, code, line):
    mistake = refusal(text)
    assert (mistake.code, mistake.place.file, mistake.place.line) == (code, "zoo.owl", line)


def test_an_entity_cannot_read_a_file(tmp_path):
    (tmp_path / "diary").write_text("private")
    assert refusal(rdf_xml("&leak;", f'<!ENTITY leak SYSTEM "{(tmp_path / "diary").as_uri()}">')).code == "xml-entity"


def test_nothing_is_fetched():
    with never_called() as url:
        assert refusal(rdf_xml("&far;", f'<!ENTITY far SYSTEM "{url}">')).code == "xml-entity"
        assert refusal(f'<!DOCTYPE a SYSTEM "{url}"><a/>').code == "xml-entity"
        for context in (url, [{}, url], {"@import": url}, {"a": {"@id": "urn:a", "@context": url}}):
            assert refusal(json.dumps({"@context": context, "@id": "urn:a"})).code == "remote-context"
        [note] = read_ontology(foreign(f"<urn:zoo> a owl:Ontology ; owl:imports <{url}> .")).unread
        assert url in note


def test_the_listener_would_notice():
    with pytest.raises(AssertionError, match="connected"), never_called() as url:
        socket.create_connection(("127.0.0.1", urlsplit(url).port)).close()
