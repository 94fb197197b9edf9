"""The chains of rules by which one term leads to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import networkx as nx

from rulewright.ontology.errors import refuse
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rule_graph.elements import Link, Node
from rulewright.queries.rule_graph.network import Network, network_of

MOST = 10
_START, _END = "start", "end"
# Many paths go through the same rules by other terms, and count as one chain.
_PATHS_A_CHAIN = 10


@dataclass(frozen=True)
class Chain:
    """`links` lead from the node `start` to the node `end`, through `rules`."""

    start: str
    end: str
    rules: tuple[str, ...]
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Chains:
    """The most direct chains from `first` to `second`, then those back. `more` says that some were left out.

    `shared` links both to each rule that reads them together, or concludes them together.
    """

    edition: str
    first: Node
    second: Node
    chains: tuple[Chain, ...]
    more: bool
    shared: tuple[Link, ...]
    nodes: tuple[Node, ...]


def chains(book: OpenBook, first: str, second: str, most: int = MOST) -> Chains:
    """Up to `most` chains each way. A chain shows that rules bear on each other, not that a situation sets all off."""
    network = network_of(book)
    one, other = network.find(first)[0], network.find(second)[0]
    if one == other:
        raise refuse("same-term", f"both of these are {one.name}", hint="name two different ones, or only one")
    there, back = _chains(network, one, other, most), _chains(network, other, one, most)
    found = (*there[:most], *back[:most])
    shared = tuple(_shared(network, one, other))
    links = [*(link for chain in found for link in chain.links), *shared]
    more = max(len(there), len(back)) > most
    return Chains(book.edition, one, other, found, more, shared, network.ends_of(links, one.id, other.id))


def _standing_for(network: Network, node: Node) -> dict[str, tuple[Link, ...]]:
    """Where a chain from this node may start, each with the link that leads there."""
    found: dict[str, tuple[Link, ...]] = {node.id: ()}
    found |= {id: (Link(node.id, "is a kind of", id),) for id in network.above(node.id)}
    if node.sort in ("kind", "state"):
        for kind in sorted(network.rulebook.vocabulary.descendants[node.name]):
            found.setdefault(f"kind:{kind}", (Link(f"kind:{kind}", "is a kind of", node.id),))
    if node.sort == "level":
        scale = next(link.target for link in network.taxonomy if link.source == node.id)
        found |= {id: (Link(node.id, "belongs to", id),) for id in network.members(scale)}
    return found | _members(network, node)


def _members(network: Network, node: Node) -> dict[str, tuple[Link, ...]]:
    holds = node.sort in ("clause", "entry")
    return {
        id: (Link(node.id, "holds", id) if holds else Link(id, "belongs to", node.id),)
        for id in network.members(node.id)
    }


def _chains(network: Network, start: Node, end: Node, most: int) -> list[Chain]:
    """One more than `most`, if there are so many."""
    starts, ends = _standing_for(network, start), {end.id: (), **_members(network, end)}
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from((_START, _END))
    graph.add_edges_from((_START, id) for id in starts if id not in ends)
    graph.add_edges_from((id, _END) for id in ends)
    graph.add_weighted_edges_from(
        (source, target, min(map(_length, edge["links"])))
        for source, target, edge in network.flow.edges(data=True)
        if source not in ends and target != start.id
    )
    graph.add_edges_from(
        (each.source, each.target) for each in network.overrides if each.target in ends and each.source not in ends
    )
    if not nx.has_path(graph, _START, _END):
        return []
    found: dict[tuple[str, ...], Chain] = {}
    for path in islice(nx.shortest_simple_paths(graph, _START, _END, "weight"), (most + 1) * _PATHS_A_CHAIN):
        steps = path[1:-1]
        rules = tuple(network.nodes[id].name for id in steps if id.startswith("rule:"))
        links = (*starts[steps[0]], *(_link(network, *pair) for pair in pairwise(steps)), *ends[steps[-1]])
        found.setdefault(rules, Chain(start.id, end.id, rules, links))
        if len(found) > most:
            break
    return list(found.values())


def _link(network: Network, source: str, target: str) -> Link:
    if not network.flow.has_edge(source, target):
        return Link(source, "overrides", target)
    link: Link = min(network.flow.edges[source, target]["links"], key=_length)
    return link


def _length(link: Link) -> int:
    """To bring a thing about is more direct than to stop it, and that than to stop it by the way."""
    if link.how in ("denies", "ends", "blocks"):
        return 8 if link.through else 3
    return 1


def _shared(network: Network, one: Node, other: Node) -> Iterator[Link]:
    def touching(node: Node) -> dict[tuple[str, bool], Link]:
        ids = [node.id, *network.above(node.id), *network.members(node.id)][::-1]
        read = {(link.target, True): link for id in ids for link in network.out_of(id)}
        return read | {(link.source, False): link for link in network.into(node.id) if not link.through}

    seconds = touching(other)
    for key, link in touching(one).items():
        if key in seconds and seconds[key] != link and key[0].startswith("rule:"):
            yield from (link, seconds[key])
