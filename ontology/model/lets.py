"""What a rule's `let` lines must satisfy, whether they come from Markdown or from a graph."""

from collections.abc import Iterator

from rulewright.ontology import limits
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import walk

TOO_LARGE = f"has over {limits.LET_PARTS:,} parts, or is over {limits.LET_DEPTH} deep, with each let written out"


class LetScope:
    """The lets of one rule so far. It measures what inlining would give, without doing it."""

    def __init__(self) -> None:
        self._measures: dict[str, tuple[int, int]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._measures

    def define(self, name: str, value: s.Expression | None = None) -> None:
        """A let that could not be read has no value, but is defined, so that its uses are no further mistakes."""
        self._measures[name] = self._measure(value)

    def undefined(self, node: object) -> Iterator[str]:
        return (name for name in _names_in(node) if name not in self)

    def is_too_large(self, node: object) -> bool:
        if not any(_names_in(node)):
            return False
        parts, depth = self._measure(node)
        return parts > limits.LET_PARTS or depth > limits.LET_DEPTH

    def _measure(self, node: object) -> tuple[int, int]:
        """The number of nodes, and their depth."""
        if isinstance(node, s.LetValue):
            return self._measures.get(node.name, (1, 1))
        own = hasattr(node, "__dataclass_fields__")
        parts = depth = 0
        for child in vars(node).values() if own else node if isinstance(node, tuple) else ():
            more, below = self._measure(child)
            parts, depth = parts + more, max(depth, below)
        return parts + own, depth + own


def _names_in(node: object) -> Iterator[str]:
    return (each.name for each in walk(node) if isinstance(each, s.LetValue))
