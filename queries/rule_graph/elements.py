"""The nodes and links of which every map of a book is made."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

NodeSort: TypeAlias = Literal[
    "kind", "state", "family", "modifier", "purpose", "relation", "number", "action", "event", "scale", "level",
    "table", "rule", "clause", "entry",
]  # fmt: skip
How: TypeAlias = Literal[
    "feeds", "blocks", "triggers",  # from a term to a rule
    "gives", "denies", "ends", "changes", "sets off",  # from a rule to a term
    "overrides", "switches off",  # between rules
    "is a kind of", "belongs to", "excludes", "does",  # between terms
    "holds", "declares",  # from a clause
    "replaces", "removes", "clarifies", "adds to", "renames", "renumbers", "amends",  # from an entry
]  # fmt: skip


@dataclass(frozen=True)
class Node:
    """`id` is unique, and can be looked up: `kind:Shaken`, `rule:shock`, `clause:4.2`.

    `clause` is the id of the clause that declares or holds it, and `citation` that clause as a reader would look it up.
    """

    id: str
    sort: NodeSort
    name: str
    clause: str | None = None
    citation: str | None = None
    in_force: bool = True


@dataclass(frozen=True)
class Link:
    """Reads as a sentence, between the ids of two nodes. `through` is the term that a rule names, if it is another."""

    source: str
    how: How
    target: str
    through: str | None = None
