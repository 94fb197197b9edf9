"""The symbol table: a bit for each kind, and the literal patterns of each predicate."""

from collections.abc import Iterable, Iterator

from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, MAY, MUST, LiteralPattern, members

# What is asserted and denied. `must` implies `may`, and `may not` implies `need not`.
_MODES = {
    ("may", True): (MAY, 0),
    ("must", True): (MAY | MUST, 0),
    ("may", False): (0, MAY | MUST),
    ("must", False): (0, MUST),
}
_SET, _ADJUST = 1, 2


class SymbolTable:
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
        self._patterns: dict[tuple[str, bool, int, bool], tuple[LiteralPattern, ...]] = {}
        self._predicates: dict[int, list[str]] = {}

    def predicates(self, kinds: int) -> list[str]:
        """`kind:NAME` for each bit."""
        if kinds not in self._predicates:
            self._predicates[kinds] = [f"kind:{self.kinds[n]}" for n in members(kinds)]
        return self._predicates[kinds]

    def of_kinds(self, kinds: Iterable[str]) -> tuple[int, int]:
        """The kinds that something of all these kinds is, and those that it cannot be."""
        yes = no = 0
        for kind in kinds:
            yes |= self.above.get(kind, 0)
            no |= self.excluded.get(kind, 0)
        return yes, no

    def of(self, atom: ir.Atom, valued: bool = False) -> tuple[LiteralPattern, ...]:
        """`valued` says that a modifier comes with its worth."""
        key = atom.predicate, atom.positive, len(atom.terms), valued
        return self._patterns.get(key) or self._patterns.setdefault(key, tuple(self._patterns_of(atom, valued)))

    def of_conclusion(self, conclusion: ir.Assert | ir.Adjust) -> tuple[LiteralPattern, ...]:
        if isinstance(conclusion, ir.Assert):
            return self.of(conclusion.atom, conclusion.value is not None)
        return tuple(
            each if each.predicate == KIND else LiteralPattern(each.predicate, each.places, _ADJUST, _SET)
            for each in self.of(conclusion.atom)
        )

    def implied_kinds(self, node: ir.Atom | ir.Event) -> list[tuple[str, str]]:
        """Each term with a kind that a fact or event gives it, by saying so or through a signature."""
        signatures = self.vocabulary.signatures
        if isinstance(node, ir.Event):
            places = zip(node.arguments, signatures["event", node.symbol].kinds, strict=True)
            return [(term, kind) for term, kind in places if isinstance(term, str)]
        sort, _, symbol = node.predicate.partition(":")
        if sort in ("may", "must"):
            return list(zip(node.terms, signatures["action", symbol].kinds, strict=True))
        if not node.positive or sort in ("modifier", "dice"):
            return []
        if sort == KIND:
            return [(node.terms[0], symbol)]
        signature = signatures["relation" if sort == "relation" else "number", symbol]
        orders = (node.terms, node.terms[::-1])[: 1 + signature.symmetric]
        return [pair for order in orders for pair in zip(order, signature.kinds, strict=True)]

    def scale_of(self, number: ir.Atom) -> str | None:
        return self.vocabulary.signatures["number", number.symbol].scale

    def _bits(self, kinds: Iterable[str]) -> int:
        return sum(self.bit.get(kind, 0) for kind in kinds)

    def _patterns_of(self, atom: ir.Atom, valued: bool) -> Iterator[LiteralPattern]:
        predicate, positive, places = atom.predicate, atom.positive, tuple(range(len(atom.terms)))
        sort, _, symbol = predicate.partition(":")
        if sort == KIND:
            yield LiteralPattern(KIND, places, *(self.of_kinds([symbol]) if positive else (0, self.below[symbol])))
            return
        if sort == "relation":
            signature = self.vocabulary.signatures["relation", symbol]
            for order in (places, places[::-1])[: 1 + signature.symmetric]:
                yield LiteralPattern(predicate, order, int(positive), int(not positive))
                if signature.at_most_one and positive:
                    yield LiteralPattern(f"only:{symbol}", order[:1], 0, 0, order[1])
        elif sort == "modifier":
            yield LiteralPattern(predicate, places, int(positive), int(not positive), "own" if valued else None)
        elif sort == "dice":
            yield LiteralPattern(predicate, places, int(positive), int(not positive))
        elif sort == "number":
            for order in (places, places[::-1])[: 1 + self.vocabulary.signatures["number", symbol].symmetric]:
                yield LiteralPattern(predicate, order, _SET, _ADJUST, "own")
        else:
            yield LiteralPattern(f"action:{symbol}", places, *_MODES[sort, positive])
        kinds: dict[int, list[str]] = {}
        for place, kind in self.implied_kinds(ir.Atom(predicate, tuple(map(str, places)), positive)):
            kinds.setdefault(int(place), []).append(kind)
        yield from (LiteralPattern(KIND, (place,), *self.of_kinds(names)) for place, names in kinds.items())
