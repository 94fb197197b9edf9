"""Ground literals: what an atom says, with all that it implies. Clashing and entailment are defined here, once.

A literal is about a ground atom, its **cell**: a predicate and its individuals. It asserts the bits in `yes`, denies
those in `no`, and may give a value. All of an individual's kinds share one cell, with a bit for each kind, and so do
`may` and `must`.
"""

from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from rulewright.reasoner.compiler.scenario import MISSING, Value

GroundAtom: TypeAlias = tuple[str, tuple[int, ...]]

KIND: Final = "kind"
MAY: Final = 1
MUST: Final = 2


class GroundLiteral(NamedTuple):
    cell: GroundAtom
    yes: int = 1
    no: int = 0
    value: Value = None


class LiteralPattern(NamedTuple):
    """A literal whose individuals are still places of its atom. `value` is "own", a place, or None."""

    predicate: str
    places: tuple[int, ...]
    yes: int
    no: int
    value: Literal["own"] | int | None = None


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    """The positions of a mask's bits, lowest first."""
    found = []
    while mask:
        low = mask & -mask
        found.append(low.bit_length() - 1)
        mask ^= low
    return tuple(found)


def ground(patterns: tuple[LiteralPattern, ...], places: tuple[int, ...], own: Value) -> list[GroundLiteral]:
    """The first pattern has every place in order; any other has one place, or both the other way round."""
    predicate, _, yes, no, value = patterns[0]
    literals = [GroundLiteral((predicate, places), yes, no, own if value else None)]
    for predicate, where, yes, no, value in patterns[1:]:
        at = (places[where[0]],) if len(where) == 1 else places[::-1]
        implied = None if value is None else own if value == "own" else places[value]
        literals.append(GroundLiteral((predicate, at), yes, no, implied))
    return literals


def clash(one: GroundLiteral, other: GroundLiteral, *, to_strike: bool = False) -> bool:
    """Of two literals on one cell. A missing value disputes no other, but it can strike or be struck."""
    if one.yes & other.no or one.no & other.yes:
        return True
    if one.value is None or other.value is None:
        return False
    return to_strike if one.value == MISSING or other.value == MISSING else one.value != other.value


def entails(one: GroundLiteral, other: GroundLiteral) -> bool:
    """Of two literals on one cell, leaving values aside."""
    return not (other.yes & ~one.yes or other.no & ~one.no)
