"""For Map: the links between rules, the taxonomies and the states."""

from rulewright.queries.learning.prerequisites import exceptions_to
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rule_graph.diagrams import Taxonomy, taxonomies
from rulewright.queries.rule_graph.elements import Link, Node
from rulewright.queries.rule_graph.meetings import meetings
from rulewright.queries.rule_graph.neighbours import Interactions, topics
from rulewright.queries.rule_graph.state_arrows import Arrow, StateDiagram, states

__all__ = [
    "Arrow",
    "Interactions",
    "Link",
    "Node",
    "StateDiagram",
    "Taxonomy",
    "is_state",
    "meetings",
    "rules_by_interest",
    "states",
    "taxonomies",
    "topics",
]


def is_state(book: OpenBook, name: str) -> bool:
    return name in book.rulebook.vocabulary.states


def rules_by_interest(book: OpenBook) -> list[str]:
    """Those that have an exception come first."""
    exceptions = exceptions_to(book.rulebook)
    return sorted(exceptions, key=lambda each: not exceptions[each])
