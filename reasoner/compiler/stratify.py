"""Putting heads in the order in which they can be decided, and refusing a conclusion that hangs on its own absence.

Each head has three nodes. It **applies** once its conditions are known; it is **struck** or not once the rivals that
override it have applied; and it is **settled** once every rival that it does not override is known to be struck or not.
"""

from collections.abc import Iterable, Sequence

import networkx as nx

from rulewright.ontology.errors import Diagnostic, raise_all
from rulewright.ontology.language.english import listed
from rulewright.ontology.model.axioms import label
from rulewright.reasoner.compiler.dependencies import feeds, reads
from rulewright.reasoner.compiler.literals import SymbolTable
from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.compiler.schedule import APPLIES, SETTLED, STRUCK, Schedule, Stage


def schedule(heads: Sequence[NormalRule], shapes: SymbolTable) -> Schedule:
    topics: dict[str, int] = {}
    needs: list[list[int]] = [[] for _ in range(3 * len(heads))]
    complete_first: list[tuple[int, int]] = []

    def need(node: int, other: int, complete: bool = False) -> None:
        needs[node].append(other)
        if complete:
            complete_first.append((node, other))

    def topic(name: str) -> int:
        if name not in topics:
            topics[name] = len(needs)
            needs.append([])
        return topics[name]

    for head in heads:
        at = 3 * head.index
        need(at + SETTLED, at + APPLIES)
        for name, complete in dict.fromkeys(reads(head, shapes.vocabulary)):
            need(at + APPLIES, topic(name), complete)
        for name in feeds(head, shapes) if head.rule.trigger is None else ():
            need(topic(name), at + SETTLED)
        for switcher, _ in head.switchers:
            need(at + APPLIES, 3 * switcher + SETTLED, True)
        for rival in map(heads.__getitem__, head.attackers):
            if rival.overrides(head):
                need(at + STRUCK, 3 * rival.index + APPLIES)
            if not head.overrides(rival):
                need(at + SETTLED, 3 * rival.index + APPLIES, True)
                need(at + SETTLED, 3 * rival.index + STRUCK)
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(needs)))
    graph.add_edges_from((node, other) for node, others in enumerate(needs) for other in others)
    # Components come out with whatever they need before them.
    components = [sorted(each) for each in nx.strongly_connected_components(graph)]
    component = {node: n for n, nodes in enumerate(components) for node in nodes}
    loops = {
        component[node]: (node, other)
        for node, other in reversed(complete_first)
        if component[node] == component[other]
    }
    raise_all(_loop(heads, topics, graph, *edge) for edge in loops.values())
    return Schedule(tuple(_stages(heads, components, component, needs)), needs, topics)


def _stages(
    heads: Sequence[NormalRule], components: list[list[int]], component: dict[int, int], needs: list[list[int]]
) -> Iterable[Stage]:
    """Components that do not wait for each other share a stage, unless they are loops."""
    depth: list[int] = []
    merged: dict[tuple[int, int], list[int]] = {}
    for n, nodes in enumerate(components):
        depth.append(
            1
            + max(
                (depth[component[other]] for node in nodes for other in needs[node] if component[other] != n), default=0
            )
        )
        merged.setdefault((depth[n], n if len(nodes) > 1 else -1), []).extend(
            node for node in nodes if node < 3 * len(heads)
        )
    for (_, loop), nodes in sorted(merged.items()):
        applies, settles = (
            tuple(heads[node // 3] for node in sorted(nodes) if node % 3 == part) for part in (APPLIES, SETTLED)
        )
        if applies or settles:
            yield Stage(applies, settles, loop >= 0)


def _loop(
    heads: Sequence[NormalRule], topics: dict[str, int], graph: "nx.DiGraph[int]", node: int, other: int
) -> Diagnostic:
    path = [node, *nx.shortest_path(graph, other, node)]
    rules = list({heads[each // 3].rule.name: heads[each // 3].rule for each in path if each < 3 * len(heads)}.values())
    through = [name.split(":") for name, each in topics.items() if each in path]
    terms = listed([label(parts[1]) for parts in through])
    named = listed([f"{rule.name} ({rule.place})" if n else rule.name for n, rule in enumerate(rules)])
    who = f"rule {named}" if len(rules) == 1 else f"rules {named}"
    if through and all(parts[0] == "number" for parts in through):
        hint = "give the result a number of its own, or change it with an event"
        return Diagnostic("number-loop", f"the {terms} is worked out from itself, in {who}", rules[0].place, hint)
    hint = "conclude a different term, or use an event"
    if node % 3 == SETTLED and node // 3 != other // 3:
        hint = f"let {rules[0].name} override {heads[other // 3].rule.name}, or {hint}"
    where = f"through {terms}, in {who}" if terms else f"in {who}"
    return Diagnostic("absence-loop", f"a conclusion hangs on its own absence, {where}", rules[0].place, hint)
