import random
from itertools import pairwise

import networkx as nx
import pytest

from rulewright.reasoner.compiler.graphs import shortest_cycle, strongly_connected


def random_graph(seed):
    """It may have loops and repeated edges."""
    chance = random.Random(seed)
    size = chance.randint(1, 40)
    edges = [chance.choices(range(size), k=chance.randint(0, 1 + seed % 4)) for _ in range(size)]
    return edges, nx.DiGraph(dict(enumerate(edges)))


@pytest.mark.parametrize("seed", range(40))
def test_the_components_are_networkxs_and_each_follows_those_it_leads_to(seed):
    edges, graph = random_graph(seed)
    found = list(strongly_connected(edges))
    assert sorted(map(sorted, found)) == sorted(map(sorted, nx.strongly_connected_components(graph)))
    place = {node: n for n, component in enumerate(found) for node in component}
    assert [(one, other) for one, other in graph.edges if place[one] < place[other]] == []


def test_a_cycle_is_as_short_as_any_that_leaves_by_those_nodes():
    lengths = set()
    for edges, graph in map(random_graph, range(40)):
        for node in graph:
            back, through = nx.shortest_path_length(graph, target=node), edges[node][:2]
            if distances := [back[each] for each in through if each in back]:
                cycle = shortest_cycle(edges, node, through)
                assert (cycle[0], cycle[-1], len(cycle)) == (node, node, min(distances) + 2)
                assert cycle[1] in through and all(graph.has_edge(*each) for each in pairwise(cycle))
                lengths.add(len(cycle))
    assert {2, 3, 4, 5, 6} <= lengths


def test_a_long_chain_needs_no_recursion():
    chain = [[n + 1] for n in range(20_000)]
    assert list(strongly_connected([*chain, []])) == [[n] for n in range(20_000, -1, -1)]
    assert [len(each) for each in strongly_connected([*chain, [0]])] == [20_001]
    assert shortest_cycle([*chain, [0]], 0, [1]) == [*range(20_001), 0]
