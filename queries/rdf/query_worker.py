"""The process that runs one SPARQL query, so that a runaway can be ended and takes nothing else with it.

Standard input has a line of JSON (the query, prefixes and limits), then N-Triples. Standard output gets JSON.
"""

import faulthandler
import json
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import pyoxigraph
from pyparsing import ParseBaseException, ParseResults
from rdflib.plugins.sparql.parser import parseQuery, parseUpdate
from rdflib.plugins.sparql.parserutils import CompValue

_REFUSED = {"ServiceGraphPattern": "SERVICE", "DatasetClause": "FROM"}
_TRIPLE = ["subject", "predicate", "object"]
_RESULT_CHARACTERS = 50_000_000


class _RefusedError(Exception):
    """Its arguments are a diagnostic's code, message and line."""


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    _cap_memory(request["bytes"])
    sys.setrecursionlimit(5_000)
    store = pyoxigraph.Store()
    store.load(sys.stdin.buffer, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    # This timer needs no help from the interpreter, so it also ends a query that never comes back from the engine.
    faulthandler.dump_traceback_later(request["seconds"], exit=True)
    try:
        reply = _limited(*_run(store, request["query"], request["prefixes"]), request["rows"])
    except _RefusedError as error:
        reply = {"refused": error.args}
    faulthandler.cancel_dump_traceback_later()
    json.dump(reply, sys.stdout)


def _cap_memory(size: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (size if hard == resource.RLIM_INFINITY else min(size, hard), hard))


def _run(store: pyoxigraph.Store, query: str, prefixes: dict[str, str]) -> tuple[list[str], Iterable[Iterable[Any]]]:
    tree = _read_only(query)
    if re.search("service", query, re.IGNORECASE):
        # Two parsers can disagree on where a string or comment ends. So if the word is there at all, the engine
        # that runs the query is the one whose parser has just found no SERVICE in it.
        return _run_in_rdflib(store, tree, prefixes)
    try:
        result = store.query(query, prefixes=prefixes)
    except (SyntaxError, ValueError, RuntimeError) as error:
        raise _RefusedError("bad-query", _explained(error, tree, prefixes), 0) from None
    if isinstance(result, pyoxigraph.QueryBoolean):
        return ["answer"], [[pyoxigraph.Literal(bool(result))]]
    if isinstance(result, pyoxigraph.QueryTriples):
        return _TRIPLE, result
    return [variable.value for variable in result.variables], result


def _read_only(query: str) -> ParseResults:
    try:
        tree = parseQuery(query)
    except ParseBaseException as error:
        if _is_update(query):
            message = "this is an update (INSERT, DELETE, LOAD or the like), and a book can only be read"
            raise _RefusedError("query-refused", message, 0) from None
        found = " ".join(error.pstr[error.loc :].split())[:40]
        where = f'at or after "{found}"' if found else "at its end"
        raise _RefusedError("bad-query", f"this is not a SPARQL query: it goes wrong {where}", error.lineno) from None
    except (RecursionError, ValueError):
        raise _RefusedError("bad-query", "this query is nested too deeply, or has a bad escape", 0) from None
    for node in _nodes(tree):
        if node.name in _REFUSED:
            raise _RefusedError("query-refused", f"{_REFUSED[node.name]} is refused: a query reads only the book", 0)
    return tree


def _is_update(query: str) -> bool:
    try:
        return "request" in parseUpdate(query)
    except (ParseBaseException, RecursionError):
        return False


def _nodes(tree: object) -> Iterator[CompValue]:
    if isinstance(tree, CompValue):
        yield tree
    if isinstance(tree, CompValue | ParseResults | list | tuple):
        for each in tree.values() if isinstance(tree, CompValue) else tree:
            yield from _nodes(each)


def _explained(error: Exception, tree: ParseResults, prefixes: dict[str, str]) -> str:
    known = {*prefixes, *(node.prefix or "" for node in _nodes(tree) if node.name == "PrefixDecl")}
    unknown = [node.prefix or "" for node in _nodes(tree) if node.name == "pname" and (node.prefix or "") not in known]
    if unknown:
        return f"the prefix {unknown[0]}: is not declared; these need no declaring: {', '.join(prefixes)}"
    # Among the characters that it expected, the engine's parser lists what is really wrong, as sentences.
    causes = re.findall(r"(?:of|,) ((?:[A-Z][a-z]+|[A-Z]+) [A-Za-z][A-Za-z *()-]+)(?=,|$)", str(error))
    return f"this query cannot be run: {'; '.join(causes) or str(error)[:200]}"


def _run_in_rdflib(
    store: pyoxigraph.Store, tree: ParseResults, prefixes: dict[str, str]
) -> tuple[list[str], Iterable[Iterable[Any]]]:
    import rdflib
    from oxrdflib import OxigraphStore
    from rdflib.plugins.sparql.algebra import translateQuery

    def converted(term: Any) -> Any:
        if isinstance(term, rdflib.URIRef):
            return pyoxigraph.NamedNode(term)
        if isinstance(term, rdflib.BNode):
            return pyoxigraph.BlankNode(term)
        return None if term is None else pyoxigraph.Literal(str(term))

    graph = rdflib.Graph(OxigraphStore(store=store), rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
    try:
        result: Any = graph.query(translateQuery(tree, initNs=prefixes))
        if result.type == "ASK":
            return ["answer"], [[pyoxigraph.Literal(bool(result.askAnswer))]]
        return list(map(str, result.vars or _TRIPLE)), [list(map(converted, row)) for row in result]
    except MemoryError:
        raise
    except Exception as error:  # rdflib raises the bare class for what is wrong with a query.
        raise _RefusedError("bad-query", f"this query cannot be run: {str(error)[:200]}", 0) from None


def _limited(columns: list[str], rows: Iterable[Iterable[Any]], most: int) -> dict[str, Any]:
    """A cell is null, or its text and whether that is an IRI."""
    kept: list[list[tuple[str, bool] | None]] = []
    size = 0
    for row in rows:
        cells = [None if term is None else (_text(term), isinstance(term, pyoxigraph.NamedNode)) for term in row]
        size += sum(len(cell[0]) for cell in cells if cell)
        if len(kept) == most or size > _RESULT_CHARACTERS:
            return {"columns": columns, "rows": kept, "truncated": True}
        kept.append(cells)
    return {"columns": columns, "rows": kept, "truncated": False}


def _text(term: Any) -> str:
    return term.value if isinstance(term, pyoxigraph.NamedNode | pyoxigraph.Literal) else str(term)


if __name__ == "__main__":
    main()
