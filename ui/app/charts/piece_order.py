"""The order in which a picture's pieces stand."""

from itertools import permutations
from typing import Any

from rulewright.queries.pages.play import Piece, Scene


def arranged(table: Scene, most: int) -> list[Piece]:
    """Up to `most` pieces, each terrain just before those on it, in an order that keeps arrows short and downward."""
    groups = [[piece] for piece in table.pieces if piece.on is None]
    home = {group[0].name: group for group in groups}
    for piece in table.pieces:
        if piece.on:
            home[piece.on].append(piece)
    kept = {piece.name for piece in [piece for group in groups for piece in group][:most]}
    groups = [[piece for piece in group if piece.name in kept] for group in groups if group[0].name in kept]
    pairs = {(tie.source, tie.target) for tie in table.ties if {tie.source, tie.target} <= kept}

    def length() -> int:
        at = {piece.name: n for n, piece in enumerate(piece for group in groups for piece in group)}
        return sum(4 * abs(at[source] - at[target]) + (at[source] > at[target]) for source, target in pairs)

    # The groups may move, and so may the pieces within each but its first.
    movable: list[tuple[list[Any], int]] = [(groups, 0), *((group, 1) for group in groups)]
    for _ in range(2):
        best = length()
        for items, first in movable:
            for one, other in permutations(range(first, len(items)), 2):
                _move(items, one, other)
                if (now := length()) < best:
                    best = now
                else:
                    _move(items, other, one)
    return [piece for group in groups for piece in group]


def _move(items: list[Any], old: int, new: int) -> None:
    items.insert(new, items.pop(old))
