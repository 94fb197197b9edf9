import pytest

from rulewright.ontology.editions.build import read_edition
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Amendment, Priority
from rulewright.ontology.model.rulebook import Edition
from rulewright.ontology.owl.axioms.verbalize import Wording
from rulewright.ontology.owl.external.preserve import rewrite_graph
from rulewright.ontology.owl.mapping.read_graph import read_book, read_ontology
from rulewright.ontology.owl.rdf.serialization import parse_graph, serialize_graph
from tests.ontology.owl.books import edited, fenland, foreign


def axioms(book):
    return {axiom for clause in book.all_clauses for axiom in clause.axioms}


def relation(pattern, *kinds, **options):
    return a.Signature("relation", pattern, kinds, **options)


def unused(graph):
    reading = read_ontology(graph)
    return [*map(Wording(reading.terms).axiom, reading.richer), *reading.unread]


@pytest.mark.parametrize(
    ("turtle", "added"),
    [
        ("book:Lancer rdfs:subClassOf book:Shooter .", {a.KindOf("Lancer", "Shooter")}),
        ("book:Ford rdfs:subClassOf book:Hill .", {a.KindOf("Ford", "Hill")}),
        ("book:Shooter owl:disjointWith book:Lancer .", {a.Disjoint("Lancer", "Shooter")}),
        ("book:Horse owl:disjointWith book:Foot .", set()),
        ("book:Foot rdfs:subClassOf [ owl:complementOf book:Shooter ] .", {a.Disjoint("Foot", "Shooter")}),
        (
            "[] a owl:AllDisjointClasses ; owl:members (book:Foot book:Horse book:Camel) .",
            {a.Disjoint("Camel", "Foot"), a.Disjoint("Camel", "Horse")},
        ),
        (
            "book:Lancer owl:equivalentClass book:Camel .",
            {a.KindOf("Lancer", "Camel"), a.KindOf("Camel", "Lancer")},
        ),
        (
            ':Hussar rdfs:subClassOf book:Horse ; rw:termSort "kind" ; rw:name "Lancer" ; rw:inForce true .',
            {a.KindOf("Hussar", "Horse")},
        ),
        (":War_Dog a owl:Class .", {a.KindOf("War Dog", "Thing")}),
        (
            ':c1 rdfs:label "Tired"@en ; rdfs:subClassOf rw:UnitState .',
            {a.State("Tired"), a.Alias("kind", "Tired", "c1")},
        ),
        ('book:Foot rdfs:label "infantry" .', {a.Alias("kind", "Foot", "infantry")}),
        ('book:Foot skos:altLabel "horse" .', set()),
        ('book:relation.is_in skos:altLabel "occupies" .', {a.Alias("relation", "_ is in _", "_ occupies _")}),
        (":Smoke a book:Shelter .", {a.ModifierOf("Smoke", "Shelter")}),
        (
            ":guards a owl:ObjectProperty, owl:SymmetricProperty ; rdfs:domain book:Foot .",
            {relation("_ guards _", "Foot", "Thing", symmetric=True)},
        ),
        (
            ":pace a owl:DatatypeProperty ; rdfs:domain rw:Unit ; rdfs:range xsd:integer .",
            {a.Signature("number", "the pace of _", ("Unit",))},
        ),
        (
            "book:relation.is_beside a owl:TransitiveProperty .",
            {relation("_ is beside _", "Unit", "Unit", symmetric=True, transitive=True)},
        ),
        ("book:relation.charges rdfs:domain book:Horse .", {relation("_ charges _", "Horse", "Unit")}),
    ],
)
def test_what_is_added_becomes_an_extra_clause(turtle, added):
    graph = edited(turtle)
    book = read_book(graph)
    assert {axiom for clause in book.clauses if clause.id == "ontology" for axiom in clause.axioms} == added
    assert unused(graph) == []
    assert added <= set(read_edition(book, Edition("none")).vocabulary.source)
    assert read_edition(book, Edition()).vocabulary.kinds


@pytest.mark.parametrize(
    ("pattern", "lost", "gained"),
    [
        ("book:Dragoon rdfs:subClassOf book:Shooter", {a.KindOf("Dragoon", "Shooter")}, set()),
        ("book:Camel rdfs:subClassOf book:Horse", {a.KindOf("Camel", "Horse")}, set()),
        ("book:Lancer rdfs:subClassOf ?any", {a.KindOf("Lancer", "Horse")}, {a.KindOf("Lancer", "Thing")}),
        ("book:Foot owl:disjointWith ?any", {a.Disjoint("Foot", "Horse")}, set()),
        ("book:Horse skos:altLabel ?any", {a.Alias("kind", "Horse", "riders")}, set()),
        ("book:Lancer ?p ?o . ?s ?q book:Lancer", {a.KindOf("Lancer", "Horse")}, set()),
        (
            "book:relation.is_in a owl:FunctionalProperty",
            {relation("_ is in _", "Unit", "Terrain", at_most_one=True)},
            {relation("_ is in _", "Unit", "Terrain")},
        ),
    ],
)
def test_what_is_deleted_goes_out_of_the_book(pattern, lost, gained):
    before, after = axioms(fenland()), axioms(read_book(edited(delete=pattern)))
    assert (before - after, after - before) == (lost, gained)


def test_a_modifier_that_leaves_its_family_keeps_its_worth():
    reeds = read_edition(read_book(edited(delete="?m a book:Shelter")), Edition()).vocabulary.modifiers["Reeds"]
    assert reeds.families == ["Modifier"]
    assert reeds.worths["shooting"] == a.Worth("add", -1)


def test_overrides_and_amendments_can_be_edited():
    graph = edited(
        "book:rule.light rw:overrides book:rule.climb . book:clause.E2 rw:removes book:clause.4 .",
        delete="book:rule.mire rw:overrides ?any . book:clause.E3 rw:amendsText ?target",
    )
    book = read_book(graph)
    assert list(read_edition(book, Edition()).priorities) == [Priority("light", "climb")]
    assert [entry.amendments[-1:] for entry in book.entries[1:]] == [(Amendment("removes", "4"),), ()]


@pytest.mark.parametrize(
    ("turtle", "words"),
    [
        ("book:relation.is_in a owl:TransitiveProperty .", '"is in" is transitive'),
        ("book:relation.charges rdfs:range book:Banner .", 'the object of "attacks" always is a Banner'),
        (":fled owl:inverseOf book:relation.charges .", '"fled" is the inverse of "attacks"'),
        (":bob a book:Foot .", "bob is a Foot"),
        (":motto a owl:DatatypeProperty ; rdfs:range xsd:string .", "rulings read only numbers"),
        ("book:Foot rdfs:subclassOf book:Shooter .", "Foot subclassOf Shooter: OWL 2 DL has no such axiom"),
        ("book:Foot rdfs:subClassOf 3 .", "a class is wanted"),
        ("book:Foot rdfs:subClassOf [ owl:onProperty :p ] .", "says nothing of its property"),
        ("book:Foot rdfs:subClassOf _:x . _:x owl:complementOf _:x .", "holds itself"),
        ("book:Foot owl:unionOf _:x . _:x rdf:first book:Horse ; rdf:rest _:x .", "runs in a circle"),
        ("[] a <http://www.w3.org/2003/11/swrl#Imp> .", "SWRL"),
        ("book:clause.1 rw:overrides book:rule.mire .", "no place for such a link"),
    ],
)
def test_what_cannot_be_used_is_reported(turtle, words):
    assert any(words in each for each in unused(edited(turtle)))


ZOO = """
<http://example.org/zoo> a owl:Ontology ; dcterms:title "The Zoo" .
:Unit a owl:Class .
:Beast a owl:Class ; rdfs:subClassOf :Unit ; rdfs:label "Bicho"@pt ; rdfs:comment "It bites." .
:c7 a owl:Class ; rdfs:label "Lion"@en ; rdfs:subClassOf :Beast,
    [ a owl:Restriction ; owl:onProperty :feedsOn ; owl:someValuesFrom :Beast ] .
<http://example.org/other#Beast> a owl:Class .
:feedsOn a owl:ObjectProperty ; rdfs:domain :Beast .
"""


def test_a_foreign_ontology_is_a_book_of_kinds_and_relations():
    book = read_book(foreign(ZOO.replace("other#", "zoo2#")))
    assert book.title == "The Zoo"
    assert axioms(book) == {
        a.KindOf("Beast", "Unit"),
        a.KindOf("Lion", "Beast"),
        a.KindOf("Beast 2", "Thing"),
        a.Alias("kind", "Beast", "Bicho"),
        a.Alias("kind", "Lion", "c7"),
        relation("_ feeds on _", "Beast", "Thing"),
        a.Alias("relation", "_ feeds on _", "_ feedson _"),
    }


@pytest.mark.parametrize("errata", ["all", "none"])
@pytest.mark.parametrize("source", [lambda: foreign(ZOO), lambda: edited(ZOO + "book:Camel rdfs:subClassOf :c7 .")])
def test_exporting_again_loses_nothing(source, errata):
    first = read_ontology(source())
    data = serialize_graph(rewrite_graph(first.book, read_edition(first.book, Edition(errata)), source()), "turtle")
    second = read_ontology(parse_graph(data, "again.ttl"))
    assert (second.book, second.richer) == (first.book, first.richer)
    assert b"It bites." in data
