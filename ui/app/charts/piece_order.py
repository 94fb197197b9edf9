"""Where a table's pieces stand: in files, one below another, each terrain round whatever is on it."""

from collections.abc import Iterator
from itertools import permutations
from typing import Literal, NamedTuple

import networkx as nx

from rulewright.queries.pages.play import Piece, Scene, Tie

_WEIGHTS = {"contact": 12, "action": 6, "left": 6, "ahead": 6, "measure": 1}
_MOST_REORDERED, _MOST_MEASURED, _FEW = 12, 4, 6


class Mark(NamedTuple):
    """A step down a file: a piece, a terrain's name, or the near or far border of a terrain."""

    what: Literal["piece", "name", "near", "far"]
    piece: Piece


def files(table: Scene, most: int) -> list[list[Mark]]:
    """Pieces share a file if an arrow, a touch or their ground joins them. Only `most` pieces are placed."""
    on: dict[str | None, list[Piece]] = {}
    for piece in table.pieces:
        on.setdefault(piece.on, []).append(piece)
    kept = [each.piece for each in _marks(on.get(None, []), on, []) if each.what in ("piece", "near")][:most]
    on = {ground: [each for each in pieces if each in kept] for ground, pieces in on.items()}
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(each.name for each in kept)
    ties = [each for each in table.ties if each.source in graph and each.target in graph]
    ties = [each for each in ties if each.role != "measure" or len(kept) <= _MOST_MEASURED]
    graph.add_edges_from((each.source, each.target) for each in ties if each.role in _WEIGHTS)
    graph.add_edges_from((each.name, each.on) for each in kept if each.on)
    # A unit with nothing to face looks up the table, so that is where empty ground goes. A few cards go above the
    # unit that acts, lest they seem to be its target's, and a crowded table's go last.
    sorts = ("other", "terrain", "unit") if len(kept) <= _FEW else ("terrain", "unit", "other")
    rank = {each.name: sorts.index(each.sort) for each in kept}
    return [
        _ordered([each for each in on[None] if each.name in group], on, [each for each in ties if each.source in group])
        for group in sorted(nx.connected_components(graph), key=lambda group: max(map(rank.__getitem__, group)))
    ]


def abreast(table: Scene, marks: list[Mark]) -> dict[str, list[Mark]]:
    """Empty ground that is only measured from a blocked unit, such as a gap, by the unit that it lies beside."""
    if any(each.piece.on for each in marks):
        return {}
    units = {each.piece.name for each in marks if each.what == "piece"}
    ahead = {each.source: each.target for each in table.ties if each.role == "ahead" and each.target in units}
    found: dict[str, list[Mark]] = {}
    for ground in (each.piece for each in marks if each.what == "name"):
        ties = [each for each in table.ties if ground.name in (each.source, each.target)]
        if len(ties) == 1 and ties[0].role == "measure":
            for unit in {ties[0].source, ties[0].target} & ahead.keys():
                found.setdefault(ahead[unit], [each for each in marks if each.piece == ground])
    return found


def _ordered(top: list[Piece], on: dict[str | None, list[Piece]], ties: list[Tie]) -> list[Mark]:
    """In an order that brings together what touches, and keeps arrows short and downward."""

    def cost() -> int:
        at = {each.piece.name: n for n, each in enumerate(_marks(top, on, [])) if each.what in ("piece", "name")}
        spans = ((_WEIGHTS.get(each.role, 0), at[each.source] - at.get(each.target, 0)) for each in ties)
        return sum(weight * abs(span) + (weight and span > 0) for weight, span in spans)

    grounds = [each.piece.name for each in _marks(top, on, []) if each.what == "near"]
    best = cost()
    for pieces in [top, *(on.get(each, []) for each in grounds)] * 2:
        for one, other in permutations(range(len(pieces) * (len(pieces) <= _MOST_REORDERED)), 2):
            pieces.insert(other, pieces.pop(one))
            if (now := cost()) < best:
                best = now
            else:
                pieces.insert(one, pieces.pop(other))
    order = [each.piece.name for each in _marks(top, on, [])]
    upward = [
        max(each.source, each.target, key=order.index)
        for each in ties
        if each.role in _WEIGHTS and each.target in order
    ]
    downward = [
        min(each.source, each.target, key=order.index)
        for each in ties
        if each.role in _WEIGHTS and each.target in order
    ]
    leading = [each for each in order if each in upward or each not in downward]
    return list(_marks(top, on, leading, upward))


def _marks(
    pieces: list[Piece], on: dict[str | None, list[Piece]], leading: list[str], upward: list[str] | None = None
) -> Iterator[Mark]:
    """A terrain's name makes way for a first piece that looks `upward`, or that is `leading` and at the edge."""
    for piece in pieces:
        if piece.sort != "terrain":
            yield Mark("piece", piece)
            continue
        within = on.get(piece.name, [])
        first = [each for each in within[:1] if each.name in (leading if each.at_edge else upward or [])]
        yield Mark("near", piece)
        yield from _marks(first, on, leading, upward)
        yield Mark("name", piece)
        yield from _marks(within[len(first) :], on, leading, upward)
        yield Mark("far", piece)
