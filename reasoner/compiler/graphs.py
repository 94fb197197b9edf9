"""Two searches on adjacency lists. A book with many rules on one point has millions of edges, too many for networkx."""

from collections import deque
from collections.abc import Iterator, Sequence


def strongly_connected(edges: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Tarjan's components, without recursion. Each comes after all those that it leads to."""
    done = len(edges) + 1
    low, stack = [0] * len(edges), list[int]()
    for root in range(len(edges)):
        if low[root]:
            continue
        stack.append(root)
        low[root], path = 1, [(root, 1, iter(edges[root]))]
        while path:
            node, height, waiting = path[-1]
            for other in waiting:
                if not low[other]:
                    stack.append(other)
                    low[other] = len(stack)
                    path.append((other, len(stack), iter(edges[other])))
                    break
                if low[other] < low[node]:
                    low[node] = low[other]
            else:
                path.pop()
                if low[node] < height:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                component, stack[height - 1 :] = stack[height - 1 :], []
                for each in component:
                    low[each] = done
                yield component


def shortest_cycle(edges: Sequence[Sequence[int]], node: int, through: Sequence[int]) -> list[int]:
    """From a node back to it, leaving it by one of the nodes in `through`. There must be such a cycle."""
    before, waiting = dict.fromkeys(through, node), deque(through)
    while node not in before:
        current = waiting.popleft()
        for other in edges[current]:
            if other not in before:
                before[other] = current
                waiting.append(other)
    path = [node, before[node]]
    while path[-1] != node:
        path.append(before[path[-1]])
    return path[::-1]
