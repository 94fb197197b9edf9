"""One step round a rule, term or clause, laid out so that no edge crosses a node, at any width.

What bears on the subject stands above it, and what it bears on below, each in two columns. Edges to the subject run
between the columns, and overrides between neighbours run round the outside.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from rulewright.queries.pages.rule_map import Interactions, Link, Node
from rulewright.ui.app.components.markup import tag

_ROWS, _NAME = 4, 34
_AGAINST = ("blocks", "denies", "ends", "excludes")
_SIGNS = {"override": "▶ ", "erratum": "✎ ", "against": "✕ "}
_LEGEND = {
    "flow": "leads to",
    "against": "✕ stands against",
    "override": "▶ overrides",
    "erratum": "✎ erratum",
    "kin": "is part of",
}
_INWARD = {
    "feeds": "a condition",
    "blocks": "rules it out",
    "is a kind of": "a kind of it",
    "belongs to": "a member",
    "excludes": "never both",
}
_OUTWARD = {
    "feeds": "needs it",
    "blocks": "ruled out by it",
    "triggers": "set off by it",
    "overrides": "overridden by it",
    "switches off": "switched off by it",
    "is a kind of": "its wider kind",
    "belongs to": "it belongs here",
    "excludes": "never both",
    "holds": "its rule",
    "declares": "declared here",
}


@dataclass
class _Neighbour:
    node: Node
    look: str
    inward: bool
    captions: dict[str, None] = field(default_factory=dict)


def node_name(node: Node) -> str:
    return node.citation or node.name if node.sort in ("clause", "entry") else node.name


def node_button(node: Node, *captions: str) -> Markup:
    name = _short_name(node)
    lines = [*captions, *["not in force"] * (not node.in_force)]
    return tag(
        f"button.node.is-{node.sort}" + ".gone" * (not node.in_force),
        tag("small.sort", "erratum" if node.sort == "entry" else node.sort),
        tag("b", name if len(name) < _NAME + 3 else f"{name[:_NAME].rstrip()}…"),
        *(tag("small", each) for each in lines),
        type="button",
        data_pick=node.id,
    )


def link_sentence(link: Link, nodes: dict[str, Node]) -> str:
    through = f" (as {nodes[link.through].name})" if link.through in nodes else ""
    return f"{_short_name(nodes[link.source])} {link.how} {_short_name(nodes[link.target])}{through}"


def pages_of(found: Interactions) -> int:
    """A crowded neighbourhood is shown a part at a time."""
    return max(1, *(-(-len(tier) // (2 * _ROWS)) for tier in _tiers(found)))


def neighbourhood(found: Interactions, page: int = 0) -> Markup:
    overrides = [(each.source, each.target) for each in found.overrides]
    above, below = (_columns(_page(tier, page), overrides) for tier in _tiers(found))
    order = [each.node.id for column in above for each in column] + [found.subject.id]
    order += [each.node.id for column in below for each in column]
    position = {id: n for n, id in enumerate(order)}
    edges = [
        edge
        for tier in (above, below)
        for side, column in zip((-1, 1), tier, strict=True)
        for edge in _edges(column if tier is above else column[::-1], side, position, found.subject.id, overrides)
    ]

    def drawn(name: str, columns: list[list[_Neighbour]]) -> Markup | None:
        buttons = (tag("div", *(node_button(each.node, *each.captions) for each in column)) for column in columns)
        return tag(f"div.tier.{name}", *buttons) if any(columns) else None

    looks = {each["look"] for each in edges}
    return tag(
        "div",
        tag(
            "div.graph" + ".flanked" * any(each["spoke"] == "none" for each in edges),
            drawn("above", above),
            tag("div.subject", node_button(found.subject)),
            drawn("below", below),
            data_edges=json.dumps(edges),
        ),
        tag("p.legend", *(tag(f"span.edge-{look}", words) for look, words in _LEGEND.items() if look in looks)),
    )


def _short_name(node: Node) -> str:
    """A citation without its page and marks."""
    return re.sub(r"(, pp?\. .*| \((erratum|house rule|assumed).*)$", "", node_name(node))


def _page(tier: list[_Neighbour], page: int) -> list[_Neighbour]:
    start = min(page, max(0, len(tier) - 1) // (2 * _ROWS)) * 2 * _ROWS
    return tier[start : start + 2 * _ROWS]


def _tiers(found: Interactions) -> tuple[list[_Neighbour], list[_Neighbour]]:
    """Overrides and errata come first, so that a crowd never hides them."""
    nodes, subject = {each.id: each for each in found.nodes}, found.subject
    near: dict[str, _Neighbour] = {}

    def add(id: str, look: str, inward: bool, caption: str) -> None:
        if id != subject.id:
            near.setdefault(id, _Neighbour(nodes[id], look, inward)).captions[_SIGNS.get(look, "") + caption] = None

    def spoke(link: Link, look: str) -> None:
        if link.target == subject.id:
            add(link.source, look, True, _INWARD.get(link.how, f"{link.how} it"))
        elif link.source == subject.id:
            add(link.target, look, False, _OUTWARD.get(link.how, f"it {link.how} this"))

    for link in found.overrides:
        spoke(link, "override")
    for link in found.errata:
        if subject.id in (link.source, link.target):
            spoke(link, "erratum")
        else:
            add(link.source, "erratum", True, f"{link.how} [{nodes[link.target].clause}]")
    for link in found.terms if subject.sort in ("clause", "entry") else ():
        spoke(link, "kin")
    for link in (*found.fed_by, *found.feeds) if subject.sort not in ("clause", "entry") else ():
        look, inward = "against" if link.how in _AGAINST else "flow", link in found.fed_by
        if subject.id in (link.source, link.target):
            spoke(link, look)
        elif inward:
            add(link.source, look, True, f"{link.how} {nodes[link.target].name}")
        else:
            add(link.target, look, False, f"{nodes[link.source].name} {link.how} it")
    for link in found.terms if subject.sort not in ("clause", "entry") else ():
        spoke(link, "against" if link.how in _AGAINST else "kin")
    for link in found.overrides:
        if link.source in near and link.target != subject.id:
            near[link.source].captions[f"{_SIGNS['override']}{link.how} {nodes[link.target].name}"] = None
    for each in near.values():
        if len(each.captions) > 3:
            each.captions = dict.fromkeys([*list(each.captions)[:2], f"and {len(each.captions) - 2} more"])
    return [each for each in near.values() if each.inward], [each for each in near.values() if not each.inward]


def _columns(tier: list[_Neighbour], overrides: Sequence[tuple[str, str]]) -> list[list[_Neighbour]]:
    """Rules that override each other share a column, as far as it has room."""
    groups = {each.node.id: [each] for each in tier}
    for winner, loser in overrides:
        if winner in groups and loser in groups and groups[winner] is not groups[loser]:
            joined = groups[winner] + groups[loser]
            groups |= {each.node.id: joined for each in joined if len(joined) <= _ROWS}
    columns: list[list[_Neighbour]] = [[], []]
    for group in sorted({id(each): each for each in groups.values()}.values(), key=len, reverse=True):
        column = min(columns, key=len)
        for each in group:
            (column if len(column) < _ROWS else min(columns, key=len)).append(each)
    return columns


def _edges(
    column: list[_Neighbour], side: int, position: dict[str, int], subject: str, overrides: Sequence[tuple[str, str]]
) -> Iterator[dict[str, str | int]]:
    """The column's first node is the furthest from the subject, so it takes the innermost lane."""

    def edge(ends: tuple[str, str], look: str, lane: int, spoke: str) -> dict[str, str | int]:
        source, target = (position[each] for each in ends)
        return {"from": source, "to": target, "look": look, "side": side, "lane": lane, "spoke": spoke}

    for lane, each in enumerate(column):
        ends = (each.node.id, subject)
        yield edge(ends if each.inward else ends[::-1], each.look, lane, "in" if each.inward else "out")
    ids = [each.node.id for each in column]
    for winner, loser in overrides:
        if winner in ids and loser in ids:
            yield edge((winner, loser), "override", ids.index(loser) % 2, "none")
