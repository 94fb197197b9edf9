import subprocess
import sys

import pytest

from rulewright.ontology import limits
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Edition
from rulewright.ontology.owl.mapping.read_graph import read_book
from rulewright.reasoner.hermit import with_inferences
from tests.ontology.owl.books import edited, foreign
from tests.ontology.owl.listener import never_called

MOUNTED_SHOT = ":Carabinier owl:equivalentClass [ owl:intersectionOf (book:Horse book:Shooter) ] ."


def inferred(graph, edition=None):
    clause = with_inferences(read_book(graph), graph, edition).clauses[-1]
    assert clause.id == "inferred"
    return clause


def test_plain_axioms_start_no_java(monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    graph = edited("book:Lancer rdfs:subClassOf book:Shooter .")
    assert with_inferences(read_book(graph), graph) == read_book(graph)


@pytest.mark.parametrize(("errata", "also"), [("all", {"Camel"}), ("none", set())])
def test_subclasses_follow_from_the_chosen_edition(errata, also):
    graph = edited(MOUNTED_SHOT + "book:Camel rdfs:subClassOf book:Shooter .")
    assert set(inferred(graph, Edition(errata)).axioms) == {
        a.KindOf("Carabinier", "Horse"),
        a.KindOf("Carabinier", "Shooter"),
        *(a.KindOf(kind, "Carabinier") for kind in {"Dragoon", *also}),
    }


def test_only_the_widest_exclusions_are_added():
    graph = foreign("""
        :Meat owl:disjointWith :Plant .
        :Hunter rdfs:subClassOf [ owl:onProperty :eats ; owl:someValuesFrom :Meat ] .
        :Grazer rdfs:subClassOf [ owl:onProperty :eats ; owl:allValuesFrom :Plant ] .
        :Lion rdfs:subClassOf :Hunter, :Cat . :Cow rdfs:subClassOf :Grazer .
    """)
    assert inferred(graph).axioms == (a.Disjoint("Grazer", "Hunter"),)


def test_an_axiom_that_hermit_would_stop_at_spoils_nothing_else():
    graph = edited(f"""{MOUNTED_SHOT} book:relation.is_in a owl:TransitiveProperty .
        :raised a owl:DatatypeProperty ; rdfs:range xsd:date .""")
    assert a.KindOf("Dragoon", "Carabinier") in inferred(graph).axioms


def test_an_inconsistent_ontology_loads_with_a_doubt():
    clause = inferred(edited(":centaur a book:Foot, book:Horse ."))
    assert clause.axioms == ()
    assert "inconsistent" in clause.doubts[0].note


def test_an_empty_kind_and_a_relation_beyond_rulings_carry_doubts():
    graph = foreign(":Ghost rdfs:subClassOf [ owl:onProperty :haunts ; owl:someValuesFrom owl:Nothing ] .")
    relation, kind = inferred(graph).doubts
    assert relation.about.conclusions[0].relation == "_ haunts _"
    assert "nothing can be of the kind Ghost" in kind.note


def test_running_out_of_time_leaves_a_doubt(monkeypatch):
    monkeypatch.setattr(limits, "HERMIT_SECONDS", 0)
    assert "did not finish" in inferred(edited(MOUNTED_SHOT)).doubts[0].note


def test_a_strangers_ontology_runs_no_code_and_fetches_nothing(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    module = "<http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#python_module>"
    with never_called() as url:
        graph = edited(f'{MOUNTED_SHOT} <urn:zoo> a owl:Ontology ; owl:imports <{url}> ; {module} "planted" .')
        assert a.KindOf("Dragoon", "Carabinier") in inferred(graph).axioms
    assert "planted" not in sys.modules
