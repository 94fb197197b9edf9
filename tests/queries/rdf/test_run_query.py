import csv
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulewright.ontology import limits
from rulewright.ontology.owl.rdf.local_sparql import Dataset
from rulewright.queries import InputError, open_files
from rulewright.queries.rdf.dataset import queried_graph
from rulewright.queries.rdf.run_query import QueryResult, bundled_queries, sparql
from tests.ontology.owl.books import FILES, edited_turtle
from tests.ontology.owl.listener import never_called

CHARGE = """knights is a Lancer
1st Eels is Foot
knights charges 1st Eels
1st Eels is in a Fen
the strength of knights is 5/2
the nerve of knights is Bold
the distance from knights to 1st Eels is 1
knights is beside 1st Eels
the hour is 2
then knights flees"""
EVERYTHING = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i"


@pytest.fixture(scope="module")
def book():
    return open_files(FILES)


@pytest.fixture(scope="module")
def dataset(book):
    return Dataset(queried_graph(book, CHARGE))


def refusal(book, query):
    with pytest.raises(InputError) as raised:
        sparql(book, query)
    return raised.value.diagnostics[0]


# One row that each bundled query must give for the charge.
ROWS = {
    "applied": ("knights get Impetus to melee against 1st Eels", "overridden", "impetus", "[2] Charging"),
    "assumptions": ("[2.1] Help",),
    "errata": ("First errata", "1990-05-01", "[E1] Firmer ground", "replaces", "3", "applied"),
    "feeds": ("worn", "Exempt", "mire"),
    "kinds": ("Dyke", "Knoll"),
    "levels": ("Nerve", "Timid", "0", "help"),
    "modifiers": ("Reeds", "melee", "multiply", "2/3"),
    "overrides": ("mire", "impetus", "true"),
    "rules": ("impetus", "[2] Charging", "4"),
    "states": ("Exempt", "on", "worn"),
    "terrain": ("Dyke", "climb"),
}


@pytest.mark.parametrize("query", bundled_queries(), ids=lambda each: each.name)
def test_each_bundled_query_has_a_title_and_finds_its_row(dataset, query):
    expected = ROWS[query.name]
    assert query.text.startswith(f"# {query.title}\n")
    assert expected in [tuple(row.values())[: len(expected)] for row in dataset.select(query.text)]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("book:Lancer rdfs:subClassOf/rdfs:label ?x", {"Horse", "Unit", "Thing"}),
        ("book:modifier.Reeds a/rdfs:label ?x", {"Shelter", "Modifier", "Thing"}),
        ("[] a book:Horse ; rdfs:label ?x", {"knights"}),
        ("table:1st_Eels book:relation.is_beside/rdfs:label ?x", {"knights"}),
        ("table:1st_Eels rw:gets/rdfs:label ?x", {"Reeds", "Help"}),
        ("table:knights rw:isDenied/rdfs:label ?x", {"Impetus"}),
        ("table:knights book:number.strength ?x FILTER (?x > 1)", {"1.5"}),
        ("table:knights book:number.nerve ?x", {"Bold"}),
        ("[] rw:subject table:1st_Eels ; rw:object table:knights ; book:number.distance ?x", {"1"}),
        ("[] a rw:Application ; rw:term book:modifier.Help ; rw:value ?x", {"2"}),
        ("[] a rw:Application ; rw:subject table:knights ; rw:mode ?x", {"may"}),
    ],
)
def test_a_query_sees_what_was_inferred(dataset, pattern, expected):
    assert {row["x"] for row in dataset.select(f"SELECT ?x {{ {pattern} }}")} == expected


def test_a_query_sees_what_hermit_inferred():
    turtle = edited_turtle(":Carabinier owl:equivalentClass [ owl:intersectionOf (book:Horse book:Shooter) ] .")
    result = sparql(open_files({"f.ttl": turtle}), "SELECT ?x { ?x rdfs:subClassOf/rdfs:label 'Carabinier' }")
    assert result.rows == (("book:Dragoon",),)


def test_a_bundled_name_runs_in_the_open_edition(book):
    result = sparql(book.in_edition("none"), "rules")
    assert (result.edition, result.columns) == ("first printing", ("rule", "clause", "page"))
    assert ("heavy", "[3] Ground", None) in result.rows


@pytest.mark.parametrize("comment", ["", "# no SERVICE, no FROM <here>\n"])
def test_construct_gives_rows_too(book, comment):
    assert sparql(book, comment + "CONSTRUCT WHERE { book:Fen rdfs:label ?x }").rows == (
        ("book:Fen", "rdfs:label", "Fen"),
    )


@pytest.mark.parametrize(
    "query",
    [
        "ASK { FILTER NOT EXISTS { { SELECT * { OPTIONAL { service silent <URL> { ?s ?p ?o } } } } } }",
        r"SELECT * { \u0053ERVICE <URL> { ?s ?p ?o } }",
        "SELECT * FROM <URL> { ?s ?p ?o }",
        "LOAD <URL>",
        "DELETE WHERE { ?s ?p ?o }",
    ],
)
def test_a_query_can_reach_and_change_nothing(book, query):
    with never_called() as url:
        assert refusal(book, query.replace("URL", url)).code == "query-refused"


def test_what_one_parser_takes_for_a_comment_is_not_run_by_the_other(book):
    with never_called() as url:
        query = rf'ASK {{ BIND ("a\u0022 AS ?x) # " AS ?x) SERVICE <{url}> {{ ?s ?p ?o }}' + "\n}"
        assert sparql(book, query).rows == (("true",),)


def test_the_api_reads_no_file(book, tmp_path):
    (tmp_path / "mine.rq").write_text("ASK {}")
    assert refusal(book, str(tmp_path / "mine.rq")).code == "bad-query"


def test_a_module_in_the_current_folder_is_not_run(book, tmp_path, monkeypatch):
    (tmp_path / "pyoxigraph.py").write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    assert sparql(book, "ASK {}").rows == (("true",),)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("overides", "did you mean overrides?"),
        ("SELECT ?x {\n ?x a }", "query:2: this is not a SPARQL query"),
        ("SELECT ?x { ?x army:size ?y }", "the prefix army: is not declared"),
        ("SELECT ?x { ?x a ?y } GROUP BY ?y", "cannot be run: The SELECT contains a variable that is unbound"),
        ("ASK " + "{" * 2_000 + "}" * 2_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_a_bad_query_says_why(book, query, words):
    assert words in str(refusal(book, query))


def test_a_runaway_query_is_stopped_even_from_a_thread(book, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_SECONDS", 1)
    with ThreadPoolExecutor() as pool:
        mistake = pool.submit(refusal, book, f"SELECT (COUNT(*) AS ?n) {{ {EVERYTHING} }}").result()
    assert "stopped after" in mistake.message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_greedy_query_is_stopped(book, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_BYTES", 200 * 2**20)
    assert "memory" in refusal(book, f"SELECT * {{ {EVERYTHING} }} ORDER BY ?c").message


def test_a_long_result_is_cut_and_says_so(book, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_ROWS", 3)
    result = sparql(book, f"SELECT * {{ {EVERYTHING} }}")
    assert (len(result.rows), result.truncated) == (3, True)


def test_text_stays_text_in_every_form():
    cells = ("=1+1", " @x", "-2", "-1+A1", 'a,"b"\nc\x1b', None)
    result = QueryResult(tuple("abcdef"), (cells,), "all errata")
    written = list(csv.reader(result.as_csv().splitlines(keepends=True)))
    assert written[1] == ["'=1+1", "' @x", "-2", "'-1+A1", 'a,"b"\nc\x1b', ""]
    assert json.loads(result.as_json())["rows"] == [dict(zip("abcdef", cells, strict=True))]
    assert result.as_table().splitlines()[2] == '=1+1   @x  -2  -1+A1  a,"b" c'
