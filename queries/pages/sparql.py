"""For Query: the bundled queries, and what a query gives."""

from rulewright.queries.rdf.run_query import QueryResult, bundled_queries

__all__ = ["QueryResult", "bundled_queries"]
