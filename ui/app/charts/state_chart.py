"""The state diagram, one state below another, so that it fits a phone and no words overlap.

An arrow between neighbours runs straight. All other arrows out of a state share one lane in the margin, and each has
its words where it arrives.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import networkx as nx
from markupsafe import Markup

from rulewright.queries import OpenBook
from rulewright.queries.pages.rule_map import Node, StateDiagram
from rulewright.queries.pages.wording import clause_title
from rulewright.ui.app.components.markup import tag

_LANE, _MOST_LANES, _MOST_MOVES = 12, 6, 60
_INKS = ("#3b7fc4", "#d08a00", "#1f9d4d", "#b04fd6", "#1596ad", "#e0443c")


@dataclass(frozen=True)
class Cause:
    """An event or, for a `standing` rule, its clause's title."""

    words: str
    standing: bool


@dataclass(frozen=True)
class Move:
    """All the ways from one node to another, each with a rule. No `source` is any state, and no `target` is none."""

    source: str | None
    target: str | None
    causes: Mapping[Cause, str]

    @property
    def look(self) -> str:
        return ".standing" * all(each.standing for each in self.causes)


def moves_of(book: OpenBook, diagram: StateDiagram) -> list[Move]:
    """A rule that can reach any level of a scale has one arrow, to the scale."""
    above = {each.source: each.target for each in diagram.links if each.source.startswith("level:")}
    reach: dict[tuple[str, str | None], set[str | None]] = {}
    for each in diagram.transitions:
        reach.setdefault((each.rule, each.source), set()).add(each.target)
    moves: dict[tuple[str | None, str | None], dict[Cause, str]] = {}
    for each in diagram.transitions:
        anywhere = each.varies and len(reach[each.rule, each.source]) > 1
        target = above.get(each.target or "", each.target) if anywhere else each.target
        cause = Cause(each.event or clause_title(book, each.clause) or each.rule, not each.event)
        moves.setdefault((each.source, target), {}).setdefault(cause, each.rule)
    return [Move(*ends, causes) for ends, causes in moves.items()]


def fits(moves: Sequence[Move], nodes: Mapping[str, Node]) -> bool:
    return len(moves) <= _MOST_MOVES and _Chart(moves, nodes).width <= _MOST_LANES


def state_chart(moves: Sequence[Move], nodes: Mapping[str, Node]) -> Markup:
    return tag("div.states", *_Chart(moves, nodes).cells())


class _Chart:
    def __init__(self, moves: Sequence[Move], nodes: Mapping[str, Node]) -> None:
        self.moves, self.nodes = moves, nodes
        self.order = _ordered(moves, nodes)
        at = {id: n for n, id in enumerate(self.order)}
        self.far = [one for one in moves if one.source and one.target and abs(at[one.source] - at[one.target]) > 1]
        spans: dict[str, list[int]] = {}
        for each in self.far:
            assert each.source and each.target
            spans.setdefault(each.source, [at[each.source]]).append(at[each.target])
        # Where lanes would be too many, an arrow's words alone say where it comes from.
        self.lanes: dict[str, int] = {}
        for source, span in sorted(spans.items(), key=lambda each: max(each[1]) - min(each[1])):
            taken = {n for id, n in self.lanes.items() if min(spans[id]) <= max(span) and min(span) <= max(spans[id])}
            self.lanes[source] = min(set(range(len(taken) + 1)) - taken)
        self.width = 1 + max(self.lanes.values(), default=-1)
        self.lanes = {id: n for id, n in self.lanes.items() if n < _MOST_LANES}

    def cells(self) -> Iterator[Markup]:
        row, stops = 1, {id: list[int]() for id in self.lanes}
        for id, below in pairwise([*self.order, None]):
            assert id
            top = row
            for name, lane, children in self._ports(id):
                yield tag(f"div.port{name}", *children, style=f"grid-row: {row}; {self._margin(lane)}")
                stops.get(lane or "", []).append(row)
                row += 1
            node = self.nodes[id]
            name = f"Any level of {node.name}" if node.sort == "scale" else node.name
            yield tag("button.node", tag("b", name), type="button", data_pick=id, style=f"grid-row: {top} / {row + 1}")
            yield tag("div", style=f"grid-area: {row} / 2; min-height: .6rem")
            yield self._between(id, below, row + 1)
            row += 2
        for id, rows in stops.items():
            yield tag("div.lane", style=f"grid-row: {min(rows) + 1} / {max(rows) + 1}; {self._margin(id)}")

    def _ports(self, id: str) -> Iterator[tuple[str, str | None, list[str]]]:
        """Each line at the side of a state: its classes, the state whose lane it meets, and its words."""
        for each in self.moves:
            if each.target == id and (each.source is None or each in self.far):
                origin = f"from {self.nodes[each.source].name}: " if each.source else "from any state: "
                yield f".in{each.look}", each.source, [tag("small", origin), _words(each)]
        for each in self.moves:
            if each.source == id and each.target is None:
                yield f".out{each.look}", None, [tag("small", "ended by: "), _words(each)]
        if id in self.lanes:
            yield ".joins", id, [tag("small", "leads on to")]

    def _between(self, upper: str, lower: str | None, row: int) -> Markup:
        ways = {("down", "↓ "): (upper, lower), ("up", "↑ "): (lower, upper)} if lower else {}
        found = [(way, each) for way, ends in ways.items() for each in self.moves if (each.source, each.target) == ends]
        children = (
            part
            for (name, sign), each in found
            for part in (tag(f"i.{name}{each.look}"), tag("span", sign * (len(found) > 1), _words(each)))
        )
        style = f"grid-row: {row}; min-height: {2.2 if found else 0.8}rem; {self._margin(None)}"
        return tag("div.between", *children, style=style)

    def _margin(self, source: str | None) -> str:
        lane, width = self.lanes.get(source or "", -1), min(self.width, _MOST_LANES)
        style = f"margin-right: {(width - 1 - lane) * _LANE + 4}px; --clear: {(lane + 1) * _LANE}px"
        return style + f"; --ink: {_INKS[lane]}" * (lane >= 0)


def _words(move: Move) -> Markup:
    buttons = (
        tag("button.cause" + ".standing" * cause.standing, cause.words, type="button", data_pick=f"rule:{rule}")
        for cause, rule in move.causes.items()
    )
    return tag("small", " · ").join(buttons)


def _ordered(moves: Sequence[Move], nodes: Mapping[str, Node]) -> list[str]:
    """The largest connected group first. Levels keep their scale's order, and states follow their arrows."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    used = {end for each in moves for end in (each.source, each.target)}
    graph.add_nodes_from(id for id in nodes if id in used)
    graph.add_edges_from((each.source, each.target) for each in moves if each.source and each.target)
    order: dict[str, None] = {}
    for group in sorted(nx.weakly_connected_components(graph), key=len, reverse=True):
        members = [id for id in graph if id in group]
        order |= dict.fromkeys(id for id in members if nodes[id].sort == "level")
        for start in sorted(members, key=lambda id: bool(graph.pred[id])):
            order |= dict.fromkeys(nx.dfs_preorder_nodes(graph, start))
    return list(order)
