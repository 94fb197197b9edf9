import pytest

from rulewright.queries.text.text_search import search
from tests.queries.text.books import prose_book, saltmarsh


@pytest.fixture(scope="module")
def book():
    return prose_book(
        (
            "1",
            "Guns",
            "A battery fires at 2.5 inches. " + "Nothing more is said. " * 30 + "It has no **zone**\nof control.",
        ),
        ("2", "Zones of control", "Every unit has one."),
        ("3", "Mêlée", "Control of the zone passes when armies are routed along the route."),
        ("4", "Gunnery", "Twelve is 12 and no less. 騎兵は森に入れない"),
    )


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("zone of control", ["2", "1", "3"]),
        ('"zone of control"', ["2", "1"]),
        ("MELEE", ["3"]),
        ("batteries firing", ["1"]),
        ("army", ["3"]),
        ("gun", ["1"]),
        ("2.5", ["1"]),
        ("森", ["4"]),
        ('"zone" twelve', []),
        ("xyzzy", []),
        ("(.*", []),
        ("", []),
    ],
)
def test_what_is_found_and_in_what_order(book, words, numbers):
    assert [hit.number for hit in search(book, words).hits] == numbers


def test_an_excerpt_is_cut_round_the_match_and_marks_it(book):
    hit = search(book, "zone of control").hits[1]
    assert hit.excerpt.startswith("… ") and len(hit.excerpt) < 260
    assert [hit.excerpt[start:end] for start, end in hit.marks] == ["zone of control"]


def test_words_that_no_one_clause_holds_find_the_nearest(book):
    results = search(book, "what does a battery do when its army is routed?")
    assert {hit.number for hit in results.hits[:2]} == {"1", "3"}
    assert results.near == results.total
    assert [hit.excerpt[slice(*hit.marks[0])] for hit in results.hits if hit.number == "1"] == ["battery"]


def test_a_limit_keeps_the_best_and_counts_all(book):
    results = search(book, "zone", limit=1)
    assert ([hit.number for hit in results.hits], results.total) == (["2"], 3)


def test_other_names_of_a_term_are_found_too():
    assert search(saltmarsh(), "dunes").hits[0].number == "4"
    assert "2" in [hit.number for hit in search(saltmarsh(), "riders").hits]


def test_logic_and_removed_clauses_are_searched():
    [hit] = search(saltmarsh(), "bold").hits
    assert (hit.number, hit.in_logic) == ("6", True)
    assert [each.clause.number for each in search(saltmarsh(), "mud").gone] == ["3.1"]
