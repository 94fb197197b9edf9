"""Running the project's own SPARQL in this process. A user's query goes through `queries.querying` instead."""

from pyoxigraph import QuerySolutions, Store

from rulewright.ontology.owl.rdf.graph import Graph
from rulewright.ontology.owl.rdf.serialization import quads


class Dataset:
    """A graph as it stands now, indexed once for any number of queries."""

    def __init__(self, graph: Graph) -> None:
        self._prefixes = graph.prefixes
        self._store = Store()
        self._store.extend(quads(graph, escaped=False))

    def select(self, query: str) -> list[dict[str, str]]:
        """Each row's bound variables: a literal's text, or an IRI. The graph's prefixes need no declaring."""
        solutions = self._store.query(query, prefixes=self._prefixes)
        assert isinstance(solutions, QuerySolutions)
        names = [variable.value for variable in solutions.variables]
        return [{name: row[name].value for name in names if row[name] is not None} for row in solutions]


def select(graph: Graph, query: str) -> list[dict[str, str]]:
    return Dataset(graph).select(query)
