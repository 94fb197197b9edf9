"""The facts that a witness may give, as variables, and the laws of the vocabulary that bind them.

A problem has only the facts that it depends on; all others are not given. A kind stands in it as one variable, and the
facts that could imply that kind are added last, leaving out any that another of them serves as well as.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, reduce
from itertools import permutations, product
from operator import or_
from typing import Literal, NamedTuple

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Circuit, Lit, Term, Value, name

FactSort = Literal["kind", "relation", "number", "event"]
_ORDER = {"kind": 0, "relation": 1, "number": 2, "event": 3}
# In each program: the kinds that something has, and those that it cannot have.
Masks = tuple[tuple[int, int], ...]


class Fact(NamedTuple):
    """An event's `turn` counts the stated events before it."""

    sort: FactSort
    term: str
    places: tuple[int, ...]
    turn: int = 0


class Terms:
    """The terms that a witness may use: those that every program has alike, and that none calls derived.

    `loose` are derived terms that may be given all the same.
    """

    def __init__(self, sides: Sequence[ProgramIndex], loose: Collection[tuple[a.Sort, str]] = ()) -> None:
        self.sides = sides
        first, *others = vocabularies = [side.vocabulary for side in sides]
        derived = {term for each in vocabularies for term in each.derived} - set(loose)
        self.kinds = {
            kind: (len(first.ancestors[kind]), kind)
            for kind in first.kinds
            if ("kind", kind) not in derived and all(kind in side.symbols.bit for side in sides)
        }
        self.signatures = {
            key: signature
            for key, signature in first.signatures.items()
            if key not in derived
            and all(key in each.signatures and _alike(signature, each.signatures[key]) for each in others)
        }
        self._implied: dict[tuple[FactSort, str], list[Masks]] = {}
        self._giving: dict[tuple[int, ...], list[str]] = {}
        self._owners: dict[str, int] = {}

    def has(self, sort: FactSort, term: str) -> bool:
        return term in self.kinds if sort == "kind" else (sort, term) in self.signatures

    def implied(self, sort: FactSort, term: str) -> list[Masks]:
        """For each place of a fact."""
        if (sort, term) not in self._implied:
            kinds = [self.kinds_of(side, sort, term) for side in self.sides]
            self._implied[sort, term] = [
                tuple(side.symbols.of_kinds(each) for side, each in zip(self.sides, place, strict=True))
                for place in zip(*kinds, strict=True)
            ]
        return self._implied[sort, term]

    def implied_at_first(self, event: str) -> list[Masks]:
        """What a later event says of the table before the first: its places' kinds, but not their states."""
        places = []
        for side in self.sides:
            vocabulary = side.vocabulary
            kinds = [kind for [kind] in self.kinds_of(side, "event", event)]
            lasting = [vocabulary.root(kind) if kind in vocabulary.states else kind for kind in kinds]
            places.append([side.symbols.of_kinds([kind]) for kind in lasting])
        return list(zip(*places, strict=True))

    def kinds_of(self, side: ProgramIndex, sort: FactSort, term: str) -> list[tuple[str, ...]]:
        if sort == "kind":
            return [(term,)]
        signature = side.vocabulary.signatures[sort, term]
        kinds = [kind for kind in signature.kinds if kind in side.symbols.bit]
        return [tuple(kinds) if signature.symmetric else (kind,) for kind in kinds]

    def owner(self, side: int, kind: str) -> int:
        """The first program in which the same facts imply the kind, so that both have one variable for it."""
        if side and kind not in self._owners:
            self._owners[kind] = 0 if self._sources(0, kind) == self._sources(side, kind) else side
        return side and self._owners[kind]

    def giving(self, wanted: tuple[int, ...]) -> list[str]:
        """The kinds worth giving an individual, where only the kinds in each program's mask matter."""
        if wanted not in self._giving:
            own = {
                predicate[5:]
                for side, mask in zip(self.sides, wanted, strict=True)
                for predicate in side.symbols.predicates(mask)
            }
            kept: dict[tuple[int, ...], list[str]] = {(0,) * len(wanted): [a.THING]}
            for kind in sorted((own | self._joining) & self.kinds.keys(), key=self.kinds.__getitem__):
                [masks] = self.implied("kind", kind)
                alike = kept.setdefault(_effect(masks, wanted), [])
                if not any(_freer(self.implied("kind", other)[0], masks) for other in alike):
                    alike.append(kind)
            self._giving[wanted] = [kind for alike in kept.values() for kind in alike]
        return self._giving[wanted]

    @cached_property
    def carriers(self) -> list[tuple[bool, list[Masks], list[tuple[FactSort, str]]]]:
        """Relations and numbers that imply the same kinds, and whether one of those kinds cannot itself be given."""
        groups: dict[tuple[Masks, ...], list[tuple[FactSort, str]]] = {}
        needed = set()
        for (sort, term), signature in sorted(
            self.signatures.items(), key=lambda each: (each[1].at_most_one, each[0][0] != "relation", each[0])
        ):
            if sort == "relation" or sort == "number":
                implied = tuple(self.implied(sort, term))
                groups.setdefault(implied, []).append((sort, term))
                kinds = {kind for side in self.sides for kind in side.vocabulary.signatures[sort, term].kinds}
                if not kinds <= self.kinds.keys() or any(
                    each.vocabulary.signatures[sort, term].kinds != signature.kinds for each in self.sides
                ):
                    needed.add(implied)
        return [(implied in needed, list(implied), terms) for implied, terms in groups.items()]

    @cached_property
    def _joining(self) -> set[str]:
        """The kinds that say more than some one kind above them could."""
        found = set()
        for kind in self.kinds:
            parents = {parent for side in self.sides for parent in side.vocabulary.parents[kind]}
            if len(parents) > 1 or not parents <= self.kinds.keys():
                found.add(kind)
        return found

    def _sources(self, side: int, kind: str) -> object:
        bit = self.sides[side].symbols.bit.get(kind, 0)
        terms: list[tuple[FactSort, str]] = [("kind", each) for each in self.kinds]
        terms += [(sort, term) for sort, term in self.signatures if sort != "action"]
        return bit > 0, [masks[side][0] & bit > 0 for term in terms for masks in self.implied(*term)]


class Facts:
    """For a situation of exactly `size` individuals."""

    def __init__(self, terms: Terms, size: int) -> None:
        self.terms, self.size, self.circuit = terms, size, Circuit()
        self.fact_of: dict[Lit, Fact] = {}
        self.values: dict[Lit, list[Term]] = {}
        self._ranks: dict[Lit, tuple[object, ...]] = {}
        self._placed: dict[Lit, list[tuple[int, Masks]]] = {}
        self._lits: dict[Fact, Lit] = {}
        self._kinds: dict[tuple[int, str, int], Lit] = {}
        self._kind_of: dict[Lit, tuple[int, int, int]] = {}

    def given(self, sort: FactSort, term: str, places: tuple[int, ...], turn: int = 0) -> Lit:
        """Whether this very fact is given. `values` has the numbers that come with it."""
        fact = Fact(sort, term, places, turn)
        if fact not in self._lits:
            self._lits[fact] = self._new(fact) if self.terms.has(sort, term) else FALSE
        return self._lits[fact]

    def number(self, number: str, places: tuple[int, ...]) -> Value:
        lit = self.given("number", number, places)
        return self.circuit.missing if lit == FALSE else Value(lit, self.values[lit][0])

    def kind(self, side: int, kind: str, x: int) -> Lit:
        """Whether any given fact implies it."""
        if kind == a.THING:
            return TRUE
        key = self.terms.owner(side, kind), kind, x
        if key not in self._kinds:
            lit = self._kinds[key] = self.circuit.variable()
            self._kind_of[lit] = x, key[0], self.terms.sides[key[0]].symbols.bit[kind]
        return self._kinds[key]

    def ranked(self, term: Term, scale: str | None, side: int) -> Term:
        """A given level is ranked as in the first program. This is its rank in another."""
        return reranked(
            self.circuit, term, *(self.terms.sides[n].vocabulary.scales.get(scale or "", ()) for n in (0, side))
        )

    def close(self, cone: set[int], smallest: bool) -> tuple[list[Lit], str]:
        """The facts of a problem, those that read best first, and in SMT-LIB the laws that it needs.

        The facts are added to `cone`.
        """
        terms, kinds = self.terms, sorted(self._kind_of.keys() & cone)
        wanted = [[0] * len(terms.sides) for _ in range(self.size)]
        for lit in kinds:
            x, side, bit = self._kind_of[lit]
            wanted[x][side] |= bit
        masks = [tuple(each) for each in wanted]
        read = self.fact_of.keys() & cone
        read |= {self.given("kind", kind, (x,)) for x in range(self.size) for kind in terms.giving(masks[x])}
        unread = set(self._carriers(masks, read, smallest))
        facts = [lit for some in (read, unread) for lit in sorted(some - {FALSE}, key=self._ranks.__getitem__)]
        cone.update(facts)
        # The facts about each individual, by what they imply of it.
        about: list[dict[Masks, str]] = [{} for _ in range(self.size)]
        for lit in facts:
            for x, implied in self._placed[lit]:
                about[x][implied] = f"{about[x].get(implied, '')} n{lit}"

        def implying(x: int, side: int, mask: int) -> str:
            return _some([some for implied, some in about[x].items() if implied[side][0] & mask])

        laws = [_some(list(each.values())) for each in about]
        laws += [f"(= n{lit} {implying(*self._kind_of[lit])})" for lit in kinds]
        for x, side in product(range(self.size), range(len(terms.sides))):
            excluding: dict[int, list[str]] = {}
            present = reduce(or_, [implied[side][0] for implied in about[x]], 0)
            for implied, some in about[x].items():
                excluding.setdefault(implied[side][1] & present, []).append(some)
            laws += [f"(not (and {_some(some)} {implying(x, side, mask)}))" for mask, some in excluding.items() if mask]
        return facts, f"(assert (and true {' '.join([*laws, *self._only_one(facts)])}))"

    def _new(self, fact: Fact) -> Lit:
        sort, term, places, turn = fact
        implied = self.terms.implied_at_first(term) if turn else self.terms.implied(sort, term)
        placed = list(zip(places, implied, strict=True))
        if any(x == y and _clash(one, other) for x, one in placed for y, other in placed):
            return FALSE
        signatures = [] if sort == "kind" else [side.vocabulary.signatures[sort, term] for side in self.terms.sides]
        if signatures and all(each.symmetric for each in signatures) and places > places[::-1]:
            return self.given(sort, term, places[::-1])
        lit = self.circuit.variable()
        self.fact_of[lit], self._placed[lit] = fact, placed
        self._ranks[lit] = (
            len(set(places)) < len(places),
            _ORDER[sort] + turn,
            self.terms.kinds[term] if sort == "kind" else term,
            places,
        )
        if sort == "number":
            self.values[lit] = [self._value(signatures[0].scale)]
        elif sort == "event":
            scales = self.terms.sides[0].vocabulary.scales
            self.values[lit] = [
                self._value(kind if kind in scales else None)
                for kind in signatures[0].kinds
                if kind not in self.terms.sides[0].symbols.bit
            ]
        return lit

    def _value(self, scale: str | None) -> Term:
        if scale is None:
            return self.circuit.variable("real")
        scales = [side.vocabulary.scales.get(scale, ()) for side in self.terms.sides]
        return self.circuit.one_of(
            n for n, level in enumerate(scales[0][::-1]) if all(level in each for each in scales)
        )

    def _carriers(self, wanted: list[tuple[int, ...]], read: set[Lit], smallest: bool) -> Iterator[Lit]:
        """Facts that nothing reads, but that give two kinds at the price of one, or a kind that cannot be given."""
        for needed, implied, terms in self.terms.carriers:
            if not needed and not (smallest and len(implied) == 2):
                continue
            choices = list(permutations(range(self.size), len(implied)))
            choices += [(x, x) for x in range(self.size) if needed and len(implied) == 2]
            for places in choices:
                useful = [any(_effect(masks, wanted[x])) for x, masks in zip(places, implied, strict=True)]
                if any(useful):
                    lits = (self.given(sort, term, places) for sort, term in terms)
                    yield next((lit for lit in lits if lit not in read), FALSE)

    def _only_one(self, facts: list[Lit]) -> Iterator[str]:
        """One event at each turn, and one partner in an at-most-one relation."""
        partners: dict[object, dict[int, list[str]]] = {}
        for lit in facts:
            sort, term, places, turn = self.fact_of[lit]
            if sort == "event":
                partners.setdefault(turn, {})[lit] = [name(lit)]
            for n, side in enumerate(self.terms.sides if sort == "relation" else ()):
                signature = side.vocabulary.signatures["relation", term]
                for x, y in {places, places[::-1] if signature.symmetric else places} if signature.at_most_one else ():
                    partners.setdefault((n, term, x), {}).setdefault(y, []).append(name(lit))
        return (f"((_ at-most 1) {' '.join(map(_some, each.values()))})" for each in partners.values() if len(each) > 1)


def _some(names: list[str]) -> str:
    return f"(or {' '.join(names)})" if names else "false"


def reranked(circuit: Circuit, term: Term, levels: Sequence[str], others: Sequence[str]) -> Term:
    """The rank of one of `levels`, as its rank among `others`; -1 if it is not one of them."""
    if levels == others:
        return term
    ranks = [others[::-1].index(level) if level in others else -1 for level in levels[::-1]]
    return circuit.first(
        Value(circuit.compare("=", term, circuit.constant(n)), circuit.constant(rank)) for n, rank in enumerate(ranks)
    ).term


def _alike(one: a.Signature, other: a.Signature) -> bool:
    return (
        len(one.kinds) == len(other.kinds)
        and one.scale == other.scale
        and (one.sort != "event" or one.kinds.count(a.NUMBER) == other.kinds.count(a.NUMBER))
    )


def _effect(masks: Masks, wanted: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([yes & mask for (yes, _), mask in zip(masks, wanted, strict=True)])


def _freer(one: Masks, other: Masks) -> bool:
    return not any(mine[1] & ~theirs[1] for mine, theirs in zip(one, other, strict=True))


def _clash(one: Masks, other: Masks) -> bool:
    return any(mine[0] & theirs[1] for mine, theirs in zip(one, other, strict=True))
