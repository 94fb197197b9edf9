"""What a statement claims, with all that it implies. Clashing and following-from are defined here, once.

A claim is about a **cell**: a predicate and its individuals. It asserts the bits in `yes`, denies those in `no`, and
may give a value. All of an individual's kinds share one cell, with a bit for each kind.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import own_things
from rulewright.ontology.model.vocabulary import Vocabulary

Number: TypeAlias = int | Fraction
MISSING: Final = "missing"
# A number, an individual (of an at-most-one relation), a modifier's worth, MISSING, or None for no value at all.
Value: TypeAlias = Number | tuple[s.Operation, Number] | Literal["missing"] | None
GroundAtom: TypeAlias = tuple[str, tuple[int, ...]]
GroundLiteral: TypeAlias = tuple[GroundAtom, int, int, Value]
Claimable: TypeAlias = s.Statement | s.Adjust

KIND: Final = "kind"
_MAY, _MUST = 1, 2
MODES = {"may": (_MAY, 0), "must": (_MAY | _MUST, 0), "may not": (0, _MAY | _MUST), "need not": (0, _MUST)}
_SET, _ADJUST = 1, 2


class LiteralPattern(NamedTuple):
    """A claim whose individuals are still places of its statement. `value` is "own", a place, or None."""

    predicate: str
    places: tuple[int, ...]
    yes: int
    no: int
    value: Literal["own"] | int | None = None


def exact(value: Number) -> Number:
    """A whole number as an int, which is far quicker than a Fraction."""
    return value.numerator if value.denominator == 1 else value


def fixed_value(vocabulary: Vocabulary, value: s.Constant | s.Level) -> Number | None:
    """None for a level that this edition lacks."""
    return exact(value.value) if isinstance(value, s.Constant) else vocabulary.rank(value)


def modifier_predicate(modifier: str, purpose: str | None) -> str:
    return f"modifier:{modifier}:{purpose or ''}"


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    """The positions of a mask's bits, lowest first."""
    found = []
    while mask:
        low = mask & -mask
        found.append(low.bit_length() - 1)
        mask ^= low
    return tuple(found)


def places_of(statement: Claimable) -> tuple[str, ...]:
    """The things that a statement is about, in the order that shapes count them."""
    if isinstance(statement, s.Is):
        return (statement.thing,)
    if isinstance(statement, s.Related):
        return statement.subject, statement.object
    if isinstance(statement, s.Acts):
        return statement.things
    if isinstance(statement, s.Compare) and isinstance(statement.left, s.NumberOf):
        return statement.left.things
    return statement.number.things if isinstance(statement, s.Adjust) else tuple(own_things(statement))


def ground(shapes: tuple[LiteralPattern, ...], places: tuple[int, ...], own: Value) -> list[GroundLiteral]:
    """The first shape has every place in order; any other has one place, or both the other way round."""
    predicate, _, yes, no, value = shapes[0]
    claims: list[GroundLiteral] = [((predicate, places), yes, no, own if value else None)]
    for predicate, where, yes, no, value in shapes[1:]:
        at = (places[where[0]],) if len(where) == 1 else places[::-1]
        claims.append(((predicate, at), yes, no, None if value is None else own if value == "own" else places[value]))
    return claims


def clash(one: GroundLiteral, other: GroundLiteral, *, to_strike: bool = False) -> bool:
    """Of two claims on one cell. A missing value disputes no other, but it can strike or be struck."""
    if one[1] & other[2] or one[2] & other[1]:
        return True
    mine, theirs = one[3], other[3]
    if mine is None or theirs is None:
        return False
    return to_strike if mine == MISSING or theirs == MISSING else mine != theirs


def entails(one: GroundLiteral, other: GroundLiteral) -> bool:
    """Of two claims on one cell, leaving values aside."""
    return not (other[1] & ~one[1] or other[2] & ~one[2])


class SymbolTable:
    """The shapes of the statements of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.kinds = vocabulary.kinds
        self.bit = {kind: 1 << n for n, kind in enumerate(self.kinds)}
        self.above = {kind: self._bits(vocabulary.ancestors[kind]) for kind in self.kinds}
        self.below = {kind: self._bits(vocabulary.descendants[kind]) for kind in self.kinds}
        apart = dict.fromkeys(self.kinds, 0)
        for pair in vocabulary.disjoint:
            if pair.first in apart and pair.second in apart:
                apart[pair.first] |= self.below[pair.second]
                apart[pair.second] |= self.below[pair.first]
        self.excluded = dict.fromkeys(self.kinds, 0)
        for kind in self.kinds:
            for ancestor in vocabulary.ancestors[kind]:
                self.excluded[kind] |= apart[ancestor]
        self.transitive = {f"relation:{each.pattern}" for each in vocabulary.signatures.values() if each.transitive}
        self._known: dict[object, tuple[LiteralPattern, ...]] = {}
        self._topics: dict[int, list[str]] = {}

    def topics(self, kinds: int) -> list[str]:
        """`kind:NAME` for each bit."""
        if kinds not in self._topics:
            self._topics[kinds] = [f"kind:{self.kinds[n]}" for n in members(kinds)]
        return self._topics[kinds]

    def of_kinds(self, kinds: Iterable[str]) -> tuple[int, int]:
        """The kinds that something of all these kinds is, and those that it cannot be."""
        yes = no = 0
        for kind in kinds:
            yes |= self.above.get(kind, 0)
            no |= self.excluded.get(kind, 0)
        return yes, no

    def of(self, statement: Claimable) -> tuple[LiteralPattern, ...]:
        """A modifier must be one modifier for one purpose: see `heads.expand_modifier_family`."""
        key: object
        if isinstance(statement, s.Related):
            key = statement.relation, statement.positive, None
        elif isinstance(statement, s.Is):
            key = statement.kind, statement.positive
        elif isinstance(statement, s.Compare) and isinstance(statement.left, s.NumberOf):
            key = statement.left.number
        elif isinstance(statement, s.Acts):
            key = statement.mode, statement.action
        elif isinstance(statement, s.Gets):
            key = statement.modifier, statement.purpose, statement.positive, not statement.against, not statement.worth
        else:
            return tuple(self._shapes(statement))
        return self._known.get(key) or self._known.setdefault(key, tuple(self._shapes(statement)))

    def _bits(self, kinds: Iterable[str]) -> int:
        return sum(self.bit.get(kind, 0) for kind in kinds)

    def _shapes(self, statement: Claimable) -> Iterable[LiteralPattern]:
        places = tuple(range(len(places_of(statement))))
        numbered = tuple(map(str, places))
        match statement:
            case s.Is(_, kind, positive):
                yield LiteralPattern(KIND, places, *(self.of_kinds([kind]) if positive else (0, self.below[kind])))
            case s.Related(relation, _, _, positive):
                signature = self.vocabulary.signatures["relation", relation]
                for first, second in ((0, 1), (1, 0))[: 1 + signature.symmetric]:
                    yield LiteralPattern(f"relation:{relation}", (first, second), int(positive), int(not positive))
                    if signature.at_most_one and positive:
                        yield LiteralPattern(f"only:{relation}", (first,), 0, 0, second)
                yield from self._implied(s.Related(relation, "0", "1", positive))
            case s.Gets(_, modifier, positive, purpose, _, worth):
                yield LiteralPattern(
                    modifier_predicate(modifier, purpose),
                    places,
                    int(positive),
                    int(not positive),
                    "own" if worth else None,
                )
            case s.Acts(mode, action, _):
                yield LiteralPattern(f"action:{action}", places, *MODES[mode])
                yield from self._implied(s.Acts(mode, action, numbered))
            case s.Compare(_, s.NumberOf(number, _), _) | s.Adjust(s.NumberOf(number, _), _, _):
                sets = isinstance(statement, s.Compare)
                for order in (places, places[::-1])[: 1 + self.vocabulary.signatures["number", number].symmetric]:
                    yield LiteralPattern(
                        f"number:{number}", order, *((_SET, _ADJUST, "own") if sets else (_ADJUST, _SET, None))
                    )
                yield from self._implied(s.Compare("=", s.NumberOf(number, numbered), s.Constant(Fraction(0))))

    def _implied(self, numbered: s.Statement) -> Iterable[LiteralPattern]:
        kinds: dict[int, list[str]] = {}
        for each in kinds_implied(self.vocabulary, numbered):
            kinds.setdefault(int(each.thing), []).append(each.kind)
        return (LiteralPattern(KIND, (place,), *self.of_kinds(names)) for place, names in kinds.items())
