"""An edition's taxonomies, as data."""

from dataclasses import dataclass

from rulewright.ontology.model import axioms as a
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rule_graph.elements import Link, Node
from rulewright.queries.rule_graph.network import network_of

_HEADINGS = {a.UNIT: "Units", "state": "States", a.TERRAIN: "Terrain", a.MODIFIER: "Modifiers", a.THING: "Other things"}


@dataclass(frozen=True)
class Taxonomy:
    """Each link leads up, from a kind or modifier to what it falls under. A node may have several."""

    title: str
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]


def taxonomies(book: OpenBook) -> tuple[Taxonomy, ...]:
    """Units, states, terrain, modifiers and other things, leaving out any of which the edition has none."""
    network, vocabulary = network_of(book), book.rulebook.vocabulary
    groups: dict[str, list[Link]] = {group: [] for group in _HEADINGS}
    for link in network.taxonomy:
        node = network.nodes[link.source]
        if (
            link.how in ("is a kind of", "belongs to")
            and node.in_force
            and node.sort != "level"
            and node.name not in a.BUILT_IN
        ):
            root = a.MODIFIER if node.sort == "modifier" else vocabulary.root(node.name)
            groups["state" if node.sort == "state" else root].append(link)
    return tuple(
        Taxonomy(_HEADINGS[group], network.ends_of(links), tuple(links)) for group, links in groups.items() if links
    )
