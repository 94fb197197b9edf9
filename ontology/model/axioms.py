"""Axioms: what a clause declares about the vocabulary. A term exists because some axiom declares it."""

from fractions import Fraction
from typing import Literal, TypeAlias

from rulewright.ontology.model.ast import Body, Operation
from rulewright.ontology.values import immutable

THING, UNIT, TERRAIN, MODIFIER = "Thing", "Unit", "Terrain", "Modifier"
BUILT_IN = (THING, UNIT, TERRAIN, MODIFIER)
# In an event's signature: the place of a plain number. A scale's name is the place of one of its levels.
NUMBER = "number"

PatternSort: TypeAlias = Literal["relation", "number", "action", "event"]
Sort: TypeAlias = Literal["kind", "modifier", "scale", "table"] | PatternSort
Pick: TypeAlias = Literal["best", "highest", "lowest"]


@immutable
class KindOf:
    """Declares `kind`. Beneath Modifier, a kind is a family of modifiers."""

    kind: str
    parent: str


@immutable
class State:
    """Declares `kind` as one that comes and goes, beneath the kind that it is a state `of`."""

    kind: str
    of: str = UNIT


@immutable
class Disjoint:
    first: str
    second: str


@immutable
class Alias:
    """Another name for a term. That of a relation, number, action or event is a pattern too."""

    sort: Sort
    term: str
    alias: str


@immutable
class Worth:
    operation: Operation
    amount: Fraction


@immutable
class ModifierOf:
    """Declares `modifier` in a family (Modifier itself, if in no other). One axiom a purpose."""

    modifier: str
    family: str = MODIFIER
    purpose: str | None = None
    worth: Worth | None = None


@immutable
class Signature:
    """Declares a relation, number, action or event, with the kind of each place of its pattern."""

    sort: PatternSort
    pattern: str
    kinds: tuple[str, ...]
    symmetric: bool = False
    transitive: bool = False
    at_most_one: bool = False
    scale: str | None = None  # of a number whose values are levels
    does: str | None = None  # the action that an event carries out, on its first things


@immutable
class Scale:
    """Declares an ordered scale, best level first."""

    name: str
    levels: tuple[str, ...]


@immutable
class Table:
    """Declares a look-up table, with its cells as they were written."""

    name: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@immutable
class Derived:
    """Only rules conclude this term: it is never asked for, and never part of a witness."""

    sort: Sort
    term: str


@immutable
class Detail:
    """A term that is only a step in the working: a ruling leaves it out, but proofs and questions do not."""

    sort: Sort
    term: str


@immutable
class Stacking:
    """Of a family's modifiers, only one counts towards a total. The best is the one of greatest effect."""

    family: str
    pick: Pick = "best"


@immutable
class Impossible:
    scope: Body


@immutable
class Owns:
    """Each individual of the kind `owner` stands in a relation to `count` things of the kind `part`, all its own."""

    owner: str
    relation: str
    part: str
    count: int = 1


Axiom: TypeAlias = (
    KindOf
    | State
    | Disjoint
    | Alias
    | ModifierOf
    | Signature
    | Scale
    | Table
    | Derived
    | Detail
    | Stacking
    | Impossible
    | Owns
)


def label(pattern: str) -> str:
    """A pattern's words as a reader would name the term: `is in`, `pace`, `distance`, `attacks … from the rear`."""
    words = pattern.split()
    if words[0] == "the" and "_" in words[3:]:
        return " ".join(words[1 : words.index("_") - 1])
    while len(words) > 1 and words[0] == "_":
        words.pop(0)
    while len(words) > 1 and words[-1] == "_":
        words.pop()
    return " ".join("…" if word == "_" else word for word in words)
