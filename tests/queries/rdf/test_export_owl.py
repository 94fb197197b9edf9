import pytest

from rulewright.ontology.storage.book_files import bundled_books
from rulewright.queries import open_book, open_files
from rulewright.queries.rdf.export_owl import export_owl
from rulewright.queries.rulings.outcomes import outcomes
from tests.ontology.owl.books import FILES, HEADER

TABLE = ["camels is a Camel", "eels is Foot", "camels charges eels", "horse is a Lancer", "horse is a Shooter"]
QUESTIONS = ["camels gets Impetus", "may a Lancer enter a Fen?", "may a Foot enter a Hill?", "is a Ford a Fen?"]


def verdicts(book, *questions, given=TABLE):
    return [each.verdict for each in outcomes(book, questions or QUESTIONS, given)]


def with_axioms(turtle):
    return open_files({"fenland.ttl": export_owl(open_files(FILES), "turtle") + (HEADER + turtle).encode()})


@pytest.mark.parametrize(("asserted", "syntax"), [("all", "turtle"), ("none", "rdfxml"), ("E2", "jsonld")])
def test_an_export_gives_the_same_answers_in_every_edition(asserted, syntax):
    alone = open_files({"fenland.owl": export_owl(open_files(FILES, errata=asserted), syntax)})
    assert verdicts(alone.in_edition("none")) == ["silent", "no", "silent", "yes"]
    assert verdicts(alone) == ["yes", "yes", "yes", "no"]
    for errata in ("none", "E1", "E2", "all"):
        original = open_files(FILES, errata=errata)
        assert outcomes(alone.in_edition(errata), QUESTIONS, TABLE) == outcomes(original, QUESTIONS, TABLE)


@pytest.mark.parametrize("name", bundled_books())
def test_a_bundled_book_comes_back_whole(name):
    book = open_book(name)
    assert open_files({"book.ttl": export_owl(book, "turtle")}).book == book.book


def test_house_rules_go_with_it():
    book = open_files(FILES).with_house_rules("## [H] Ours\n```rules\nrule ours: a Camel may rally\n```")
    assert verdicts(open_files({"f.ttl": export_owl(book, "turtle")}), "may camels rally?") == ["yes"]


def test_an_added_subclass_axiom_changes_an_answer():
    assert verdicts(with_axioms(""), "may a Shooter enter a Fen?") == ["silent"]
    assert verdicts(with_axioms("book:Shooter rdfs:subClassOf book:Horse ."), "may a Shooter enter a Fen?") == ["yes"]


def test_richer_axioms_feed_rulings_and_survive_another_export():
    book = with_axioms("""
        :Carabinier owl:equivalentClass [ owl:intersectionOf (book:Horse book:Shooter) ] .
        :Mired owl:equivalentClass [ owl:onProperty book:relation.is_in ; owl:someValuesFrom book:Fen ] .
        :Sober owl:equivalentClass [ owl:complementOf book:Shaken ] .
        :flees_from owl:inverseOf book:relation.charges .
    """)
    questions = ["is a Dragoon a Carabinier?", "is horse a Carabinier?", "is camels a Carabinier?"]
    questions += ["is eels Mired?", "eels flees from camels", "camels flees from eels"]
    data = export_owl(book, "turtle")
    assert b"clause.inferred" not in data
    for each in (book, open_files({"again.ttl": data})):
        assert verdicts(each, *questions, given=[*TABLE, "eels is in a Fen"]) == ["yes", "yes", "no"] * 2
    [doubt] = book.rulebook.clauses["inferred"].doubts
    assert "defines Sober" in doubt.note


def test_a_definition_that_would_hang_on_its_own_absence_is_left_out():
    book = with_axioms("""
        [ owl:intersectionOf (book:Horse :Tired) ] rdfs:subClassOf book:Shaken .
        [ owl:intersectionOf (book:Foot book:Exempt) ] rdfs:subClassOf book:Routed .
    """)
    assert [name for name in book.rulebook.rules if name.startswith("owl-")] == ["owl-shaken"]
