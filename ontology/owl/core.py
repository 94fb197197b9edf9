"""The core ontology, which every asserted graph includes."""

from functools import cache
from importlib.resources import files

from rulewright.ontology.owl.formats import parse_graph
from rulewright.ontology.owl.graph import Graph
from rulewright.ontology.owl.logic import Logic, read_logic

CORE_ONTOLOGY = "urn:rulewright:core"


@cache
def core_graph() -> Graph:
    """Shared by all callers, so not to be changed."""
    return parse_graph(files("rulewright.ontology.owl").joinpath("core.ttl").read_bytes(), "core.ttl")


@cache
def core_logic() -> Logic:
    return read_logic(core_graph())
