"""For Map: the links between rules, the taxonomies and the states."""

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
    "meetings",
    "states",
    "taxonomies",
    "topics",
]
