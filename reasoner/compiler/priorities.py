"""What heads can do to each other, whatever the situation: override, clash with, switch off."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

import networkx as nx

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.reasoner.compiler.literals import LiteralPattern, SymbolTable
from rulewright.reasoner.compiler.normalize import NormalRule, value_of


def rank(heads: Sequence[NormalRule], rulebook: Rulebook) -> Iterator[Diagnostic]:
    """Give each head the rules that it overrides, directly or not."""
    rules = rulebook.rules
    graph: nx.DiGraph[str] = nx.DiGraph()
    for priority in rulebook.priorities:
        graph.add_edge(priority.winner, priority.loser)
        if (rules[priority.winner].trigger is None) != (rules[priority.loser].trigger is None):
            message = f"{priority.winner} cannot override {priority.loser}: only one of them is a when rule"
            yield Diagnostic("mixed-override", message, priority.place, "give both a when line, or neither")
    circles = [
        each for each in nx.strongly_connected_components(graph) if len(each) > 1 or graph.has_edge(*[*each] * 2)
    ]
    for circle in circles:
        names = [winner for winner, _ in nx.find_cycle(graph.subgraph(circle), min(circle))]
        message = f"a circle of overrides: {' overrides '.join([*names, names[0]])}"
        yield Diagnostic("override-circle", message, rules[names[0]].place, "drop one of these overrides")
    bit = {name: 1 << n for n, name in enumerate(graph)}
    beats = dict.fromkeys(graph, 0)
    for winner in reversed(list(nx.topological_sort(graph))) if not circles else ():
        for loser in graph[winner]:
            beats[winner] |= bit[loser] | beats[loser]
    for head in heads:
        head.rule_bit, head.beats = bit.get(head.rule.name, 0), beats.get(head.rule.name, 0)


def link_switches(heads: Sequence[NormalRule], rulebook: Rulebook) -> Iterator[Diagnostic]:
    by_rule: dict[str, list[NormalRule]] = {}
    for head in heads:
        by_rule.setdefault(head.rule.name, []).append(head)
    for head in heads:
        switch = head.conclusion
        if not isinstance(switch, s.SwitchOff) or switch.rule not in rulebook.rules:
            continue
        target, names = rulebook.rules[switch.rule], [thing.name for thing in head.scope.things]
        if (target.trigger is None) != (head.rule.trigger is None):
            message = f"{head.rule.name} cannot switch {target.name} off: only one of them is a when rule"
            yield Diagnostic("mixed-override", message, head.rule.place, "give both a when line, or neither")
        elif not switch.everywhere and names and not any(thing.name in names for thing in target.things):
            theirs = ", ".join(thing.name for thing in target.things) or "nothing"
            message = f"{head.rule.name} and {target.name} name no thing alike, so they cannot be matched"
            yield Diagnostic(
                "no-shared-label",
                message,
                head.rule.place,
                f'{target.name} names {theirs}; or write "does not apply at all"',
            )
        else:
            for other in by_rule.get(target.name, ()):
                shared = tuple(thing.name for thing in other.scope.things if thing.name in names)
                other.switchers.append((head.index, () if switch.everywhere else shared))


def find_rivals(heads: Sequence[NormalRule], shapes: SymbolTable) -> None:
    """Two heads are rivals if they might clash: their claims can, on things that might be the same individuals."""
    groups: dict[
        object, dict[tuple[int, int, bool, int], list[tuple[NormalRule, LiteralPattern, list[tuple[int, int]]]]]
    ] = {}
    roots = sum(shapes.bit[kind] for kind in ("Unit", "Terrain"))
    for head in heads:
        for shape in head.shapes:
            kinds = [shapes.of_kinds(head.required(head.places[place])) for place in shape.places]
            arena = (shape.predicate, len(kinds), head.rule.trigger and head.rule.trigger.event)
            alike = (shape.yes, shape.no, shape.value is not None, kinds[0][0] & roots if kinds else 0)
            groups.setdefault(arena, {}).setdefault(alike, []).append((head, shape, kinds))
    attackers: list[set[int]] = [set() for _ in heads]
    for arena_groups in groups.values():
        for one, other in combinations_with_replacement(arena_groups, 2):
            opposite = bool(one[0] & other[1] or one[1] & other[0])
            if not (opposite or (one[2] and other[2])) or one[3] | other[3] == roots:
                continue
            for (head, shape, kinds), (rival, its_shape, its_kinds) in product(arena_groups[one], arena_groups[other]):
                meet = not any(mine[0] & theirs[1] for mine, theirs in zip(kinds, its_kinds, strict=True))
                if meet and (opposite or _may_differ(head, shape, rival, its_shape)):
                    attackers[head.index].add(rival.index)
                    attackers[rival.index].add(head.index)
    for head in heads:
        head.attackers = sorted(attackers[head.index])


def _may_differ(head: NormalRule, shape: LiteralPattern, rival: NormalRule, its_shape: LiteralPattern) -> bool:
    mine, theirs = value_of(head.conclusion), value_of(rival.conclusion)
    if mine is None or theirs is None:
        return True
    if head is rival and shape == its_shape:
        return not set(free_things(mine)) <= set(head.places)
    fixed = not any(
        isinstance(node, s.NumberOf | s.Aggregate | s.ModifierTotal | s.Lookup | s.EventValue) for node in walk(mine)
    )
    operations = {getattr(each.conclusion, "operation", None) for each in (head, rival)}
    return not (fixed and mine == theirs and len(operations) == 1)
