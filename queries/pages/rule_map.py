"""For Map: the links between rules, the taxonomies and the states."""

from rulewright.queries.rule_graph.diagrams import StateDiagram, Taxonomy, state_diagram, taxonomies
from rulewright.queries.rule_graph.elements import Link, Node
from rulewright.queries.rule_graph.neighbours import Interactions, topics

__all__ = ["Interactions", "Link", "Node", "StateDiagram", "Taxonomy", "state_diagram", "taxonomies", "topics"]
