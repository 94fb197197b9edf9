"""format_1.ttl was written by the first release. It must never be regenerated: users have files like it."""

from pathlib import Path

from rulewright.ontology.owl.mapping.read_graph import read_ontology
from rulewright.ontology.owl.rdf.serialization import parse_graph
from rulewright.queries import open_book
from rulewright.queries.rulings.outcomes import outcomes

FROZEN = Path(__file__).with_name("format_1.ttl")


def test_a_file_in_format_1_reads_as_unedited():
    reading = read_ontology(parse_graph(FROZEN.read_bytes(), FROZEN.name))
    assert [clause.id for clause in reading.book.all_clauses] == ["1", "2", "2.1", "3", "4", "E1", "E2", "E3"]
    assert (reading.richer, reading.unread) == ((), ())


def test_a_file_in_format_1_gives_its_answers():
    questions = ["may a Lancer enter a Fen?", "the melee multiplier of eels?"]
    for errata, verdict in (("all", "yes"), ("none", "no")):
        entering, multiplier = outcomes(open_book(FROZEN, errata=errata), questions, "eels is Foot\neels is in a Fen")
        assert (entering.verdict, multiplier.value) == (verdict, "2/3")
