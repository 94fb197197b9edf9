"""Stratification: the order in which rules can be decided. A conclusion that hangs on its own absence is refused.

Each rule has three nodes. It **applies** once its conditions are known; it is **struck** or not once its defeaters have
applied; and it is **settled** once every attacker that it does not override is known to be struck or not.
"""

from collections.abc import Iterator, Sequence
from typing import Final

from rulewright.ontology.errors import Diagnostic, raise_all
from rulewright.ontology.language.english import listed
from rulewright.ontology.model.axioms import label
from rulewright.reasoner.compiler.dependencies import reads
from rulewright.reasoner.compiler.graphs import shortest_cycle, strongly_connected
from rulewright.reasoner.compiler.program import NormalRule, Stratum

# A rule's nodes are 3 * its index plus each of these.
APPLIES: Final = 0
STRUCK: Final = 1
SETTLED: Final = 2


class DependencyGraph:
    """`needs[node]` are the nodes that it waits for. The nodes after the rules' are those of `predicates`."""

    def __init__(self, rules: Sequence[NormalRule]) -> None:
        self.predicates: dict[str, int] = {}
        self.needs: list[list[int]] = [[] for _ in range(3 * len(rules))]
        needs, nodes = self.needs, [(3 * n + APPLIES, 3 * n + STRUCK) for n in range(len(rules))]
        for rule in rules:
            at = 3 * rule.index
            needs[at + APPLIES] += map(self._node, rule.reads)
            needs[at + APPLIES] += [3 * switcher + SETTLED for switcher, _ in rule.switchers]
            needs[at + STRUCK] += [nodes[n][0] for n in sorted(rule.defeaters)]
            needs[at + SETTLED].append(at + APPLIES)
            needs[at + SETTLED] += [node for n in rule.attackers if n not in rule.defeated for node in nodes[n]]
            for predicate in rule.feeds if rule.trigger is None else ():
                needs[self._node(predicate)].append(at + SETTLED)

    def complete_first(self, rule: NormalRule) -> Iterator[tuple[int, int]]:
        """The rule's edges that no cycle may run through."""
        at = 3 * rule.index
        yield from ((at + APPLIES, self.predicates[name]) for name, complete in reads(rule) if complete)
        yield from ((at + APPLIES, 3 * switcher + SETTLED) for switcher, _ in rule.switchers)
        yield from ((at + SETTLED, 3 * n + APPLIES) for n in rule.attackers if n not in rule.defeated)

    def _node(self, predicate: str) -> int:
        if predicate not in self.predicates:
            self.predicates[predicate] = len(self.needs)
            self.needs.append([])
        return self.predicates[predicate]


def stratify(rules: Sequence[NormalRule]) -> tuple[Stratum, ...]:
    """Components that do not wait for each other share a stratum, unless they are loops."""
    graph, limit = DependencyGraph(rules), 3 * len(rules)
    depth, mistakes = [0] * len(graph.needs), []
    merged: dict[tuple[int, int], list[int]] = {}
    for n, nodes in enumerate(strongly_connected(graph.needs)):
        own = 1 + max(max(map(depth.__getitem__, graph.needs[node]), default=0) for node in nodes)
        for node in nodes:
            depth[node] = own
        merged.setdefault((own, n if len(nodes) > 1 else -1), []).extend(node for node in nodes if node < limit)
        if len(nodes) > 1:
            inside, looping = set(nodes), sorted({node // 3 for node in nodes if node < limit})
            edges = (edge for index in looping for edge in graph.complete_first(rules[index]))
            if edge := next(filter(inside.issuperset, edges), None):
                mistakes.append(_loop(rules, graph, *edge))
    raise_all(mistakes)
    strata = (
        Stratum(_part(nodes, APPLIES), _part(nodes, SETTLED), loop >= 0) for (_, loop), nodes in sorted(merged.items())
    )
    return tuple(each for each in strata if each.applies or each.settles)


def _part(nodes: list[int], part: int) -> tuple[int, ...]:
    return tuple(sorted(node // 3 for node in nodes if node % 3 == part))


def _loop(rules: Sequence[NormalRule], graph: DependencyGraph, node: int, other: int) -> Diagnostic:
    path = shortest_cycle(graph.needs, node, [other])
    looping = list({rules[each // 3].name: rules[each // 3] for each in path if each < 3 * len(rules)}.values())
    through = [name.split(":") for name, each in graph.predicates.items() if each in path]
    terms = listed([label(parts[1]) for parts in through])
    named = listed([f"{rule.name} ({rule.place})" if n else rule.name for n, rule in enumerate(looping)])
    who = f"rule {named}" if len(looping) == 1 else f"rules {named}"
    if through and all(parts[0] == "number" for parts in through):
        hint = "give the result a number of its own, or change it with an event"
        return Diagnostic("number-loop", f"the {terms} is worked out from itself, in {who}", looping[0].place, hint)
    hint = "conclude a different term, or use an event"
    if node % 3 == SETTLED and node // 3 != other // 3:
        hint = f"let {looping[0].name} override {rules[other // 3].name}, or {hint}"
    where = f"through {terms}, in {who}" if terms else f"in {who}"
    return Diagnostic("absence-loop", f"a conclusion hangs on its own absence, {where}", looping[0].place, hint)
