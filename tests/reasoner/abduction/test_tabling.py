import random

import networkx as nx
import pytest

from rulewright.reasoner.abduction.tabling import Table


def reached(graph, start):
    goals = Table(frozenset())

    def goal(node):
        return goals.value(node, lambda: frozenset({node}).union(*map(goal, graph[node])))

    return goals.solve(lambda: goal(start))


@pytest.mark.parametrize("seed", range(10))
def test_goals_in_circles_come_to_all_that_they_reach(seed):
    graph = nx.gnm_random_graph(150, random.Random(seed).randint(150, 400), seed, directed=True)
    assert [reached(graph, node) for node in range(10)] == [{node} | nx.descendants(graph, node) for node in range(10)]


def test_a_chain_may_be_longer_than_the_stack():
    assert len(reached(nx.cycle_graph(1500, nx.DiGraph), 0)) == 1500
