"""Generating candidates: kinds, relations, and values for numbers that are compared."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.abduction.abducibles import Abducibles
from rulewright.reasoner.abduction.backward_rules import RuleWalk
from rulewright.reasoner.abduction.support_sets import FALSE, TRUE, Allowance, SupportSets
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.ir import Number
from rulewright.reasoner.compiler.literals import KIND, GroundLiteral, members
from rulewright.reasoner.compiler.scenario import Fact
from rulewright.reasoner.engine.eval_expressions import COMPARISONS
from rulewright.reasoner.engine.instances import Binding, Fault, RuleInstance
from rulewright.reasoner.engine.timeline import Timeline

_ROOTS = (a.UNIT, a.TERRAIN, a.THING)


class CandidateWalk(RuleWalk):
    """Ways of at most `most` weighty facts, and with none of those that are known to be `enough` alone.

    Two strangers of each built-in kind stand ready after the individuals.
    """

    def __init__(
        self, timeline: Timeline, allowance: Allowance, offers: Abducibles, most: int, enough: Collection[Fact]
    ) -> None:
        super().__init__(timeline, allowance)
        self.offers, self.most, self.largest = offers, most, 0
        present = timeline.db.names
        spare = {root: offers.new_names(root, present) for root in _ROOTS}
        self.names = [*present, *(name for names in spare.values() for name in names)]
        self._spare = {root: [self.names.index(name) for name in names] for root, names in spare.items()}
        self._enough = enough
        self._weighty = self._riding = 0
        self._fitting: dict[int, bool] = {}
        # For each stranger, the tokens of its kinds and those of its links.
        self._strangers: dict[str, tuple[int, int]] = {}

    def facts(self, way: int) -> Iterator[Fact]:
        return (fact for n in members(way) if isinstance(fact := self.tokens[n], Fact))

    def both(self, one: SupportSets, other: SupportSets) -> SupportSets:
        if not one or not other or one == TRUE:
            return one and other
        most, fitting = self.most, self._fitting
        mine, theirs = self._by_weight(one), self._by_weight(other)
        self._spend(1 + len(mine) * len(theirs) // 16)
        meeting = [
            (my_ways, their_ways)
            for my_part, my_ways in mine
            for their_part, their_ways in theirs
            if (my_part | their_part).bit_count() <= most
        ]
        self._spend(sum([len(my_ways) * len(their_ways) for my_ways, their_ways in meeting]) // 8)
        joined = {a | b for my_ways, their_ways in meeting for a in my_ways for b in their_ways}
        for way in joined.difference(fitting):
            fitting[way] = not way & self._riding or self._fits(way)
        found = frozenset(filter(fitting.__getitem__, joined))
        self.largest = self.largest if found else most + 1
        return found

    def _by_weight(self, ways: SupportSets) -> Collection[tuple[int, list[int]]]:
        """Ways with the same weighty facts stand or fall together."""
        groups: dict[int, list[int]] = {}
        for way in ways:
            groups.setdefault(way & self._weighty, []).append(way)
        return groups.items()

    def _fits(self, way: int) -> bool:
        """Each stranger takes a statement, unless a link names it; and only so many kinds ride along."""
        statements = (way & self._weighty).bit_count()
        for kinds, links in self._strangers.values():
            if way & kinds and not way & links:
                statements += 1
        return statements <= self.most and (way & self._riding).bit_count() <= 2 * self.most + 1

    def tidy(self, ways: SupportSets) -> SupportSets:
        """A way that holds another adds nothing: the walk is made again from the smaller one."""
        if len(ways) < 2:
            return ways
        self._spend(len(ways) // 4)
        kept, singles = [], 0
        by_last: dict[int, list[int]] = {}
        for way in sorted(ways, key=int.bit_count):
            if way & singles or (by_last and _holds_one(way, by_last)):
                continue
            kept.append(way)
            if way.bit_count() > 1:
                by_last.setdefault(way.bit_length(), []).append(way)
            else:
                singles |= way
        return frozenset(kept)

    def candidates(self, variable: ir.Variable, binding: Binding, at: int) -> Iterable[int]:
        db, roots = self.moments[at].db, {self.program.vocabulary.root(kind) for kind in variable.kinds}
        wanted = _ROOTS if variable.kinds == (a.THING,) else [root for root in _ROOTS if root in roots][:1]
        fitting = db.masks[f"kind:{a.THING}"]
        for root, other in ((a.UNIT, a.TERRAIN), (a.TERRAIN, a.UNIT)):
            fitting &= ~db.having(f"kind:{other}") if root in roots else -1
        strangers = [n for root in wanted for n in self._spare[root][: 1 + (self._spare[root][0] in binding.values())]]
        return [*members(fitting), *strangers]

    def if_stated(self, literal: GroundLiteral) -> SupportSets:
        (predicate, places), yes, _, _ = literal
        names = [self.names[n] for n in places]
        if predicate == KIND and yes:
            return self._ways(self.offers.kinds_for(names[0], yes))
        if predicate.startswith("relation:") and yes:
            return self._ways(self.offers.links_for(predicate.partition(":")[2], *names))
        return FALSE

    def if_ruled_out(self, literal: GroundLiteral) -> SupportSets:
        (predicate, places), _, no, _ = literal
        return self._ways(self.offers.kinds_among(self.names[places[0]], no)) if predicate == KIND else FALSE

    def if_evaluated(self, node: ir.Compare | RuleInstance, binding: Binding, at: int) -> SupportSets:
        """Where a bare number that nobody gave is compared with a known one, a value that would meet the condition."""
        if isinstance(node, RuleInstance):
            return FALSE
        db, vocabulary = self.moments[at].db, self.program.vocabulary
        try:
            values = [db.value(side, binding) for side in (node.left, node.right)]
        except Fault:
            return FALSE
        side = values[0] is not None
        number, known = (node.left, node.right)[side], values[not side]
        if (
            values[side] is not None
            or known is None
            or not isinstance(number, ir.Atom)
            or ("number", number.symbol) in vocabulary.derived
        ):
            return FALSE
        scale = db.symbols.scale_of(number)
        near: list[Number] = [known, known + 1, known - 1 if known >= 1 or known <= 0 else Fraction(known) / 2]
        near = [each for each in near if not scale or 0 <= each < len(vocabulary.scales[scale])]
        meeting = [each for each in near if COMPARISONS[node.operator](*((known, each) if side else (each, known)))]
        atom = ir.Atom(number.predicate, tuple(self.names[binding[name]] for name in number.terms))
        return self._ways(Fact(atom, ir.exact(each)) for each in meeting[:1])

    def _ways(self, facts: Iterable[Fact]) -> SupportSets:
        ways = []
        for fact in facts:
            weighty = self.offers.is_weighty(fact)
            if weighty and fact in self._enough:
                continue
            ways.append(bit := self.token(fact))
            if bit & (self._weighty | self._riding):
                continue
            if weighty:
                self._weighty |= bit
            else:
                self._riding |= bit
            for name in fact.atom.terms:
                if name not in self.timeline.db.position:
                    kinds, links = self._strangers.get(name, (0, 0))
                    self._strangers[name] = (kinds | bit, links) if fact.atom.sort == KIND else (kinds, links | bit)
        return frozenset(ways)


def _holds_one(way: int, by_last: dict[int, list[int]]) -> bool:
    """`by_last` has ways by the position of their highest bit."""
    rest = way
    while last := rest.bit_length():
        for each in by_last.get(last, ()):
            if way & each == each:
                return True
        rest ^= 1 << last - 1
    return False
