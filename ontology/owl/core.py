"""The core ontology, which every asserted graph includes."""

from functools import cache
from importlib.resources import files

from rulewright.ontology.owl.axioms.from_triples import Logic, read_logic
from rulewright.ontology.owl.rdf.graph import Graph
from rulewright.ontology.owl.rdf.serialization import parse_graph

CORE_ONTOLOGY = "urn:rulewright:core"


@cache
def core_graph() -> Graph:
    """Shared by all callers, so not to be changed."""
    return parse_graph(files("rulewright.ontology.owl").joinpath("core.ttl").read_bytes(), "core.ttl")


@cache
def core_logic() -> Logic:
    return read_logic(core_graph())
