import pytest

from rulewright.ontology.errors import InputError
from rulewright.ontology.owl.mapping.read_graph import read_book
from tests.ontology.owl.books import edited


@pytest.mark.parametrize(
    ("delete", "add", "words"),
    [
        ("?b rw:formatVersion ?v", "book:the.book rw:formatVersion 2 .", "format 2"),
        ("?b rw:formatVersion ?v", "", "no book with a formatVersion"),
        ("", ":other rw:formatVersion 1 .", "more than one book"),
        ("book:rule.mire rw:name ?n", "", "rule.mire has no name"),
        ("", 'book:rule.mire rw:name "bog" .', "more than one name"),
        ("book:rule.mire rw:conclusion ?c", "", "concludes nothing"),
        ("book:rule.mire rw:variable ?v", "", "speaks of attacker, which it never brings in"),
        ("book:rule.mire--1 rw:position ?p", "", "a different position on each variable"),
        ("book:rule.mire--1 a ?type", "", "where the format wants Variable"),
        ("book:Fen ?p ?o", "", "names Fen, which is not a term of the book"),
        ("?a rw:argument ?x", "", "0 things for its 2 places"),
        ("?a rw:operand ?x", "", "0 operands"),
        ("", "book:clause.1 rw:rule book:clause.2 .", "where the format wants Rule"),
        ("", "book:clause.1 rw:rule book:rule.mire .", "a part of two things, or of itself"),
        ("", 'book:clause.2 rw:parentId "2.1" .', "a subclause of itself"),
        ("", 'book:clause.1 rw:assumed "perhaps" .', "true or false"),
        ("?s dcterms:issued ?d", 'book:sheet.first dcterms:issued "May" .', "a date such as"),
        ("book:rule.mire rw:overridesName ?n", 'book:rule.mire rw:overridesName "x" .', "the rule x, which is not"),
        ("book:clause.1 dcterms:identifier ?i", 'book:clause.1 dcterms:identifier "4" .', "has the id 4"),
        ("book:rule.flight rw:trigger ?t", "", "no event that sets it off"),
    ],
)
def test_a_damaged_graph_is_refused_with_its_file(delete, add, words):
    with pytest.raises(InputError) as raised:
        read_book(edited(add, delete))
    assert words in str(raised.value)
    assert str(raised.value).startswith("fenland.ttl: ")


def test_independent_damage_is_reported_in_one_run():
    with pytest.raises(InputError) as raised:
        read_book(edited(delete="book:rule.mire rw:name ?a . book:rule.flight rw:name ?b"))
    assert len(raised.value.diagnostics) == 2


def test_a_file_cannot_point_at_this_machines_folders():
    graph = edited('book:rule.mire rw:file "/somewhere/else/notes.md" .', "book:rule.mire rw:file ?f")
    assert read_book(graph).clauses[1].rules[1].place.file == "notes.md"
