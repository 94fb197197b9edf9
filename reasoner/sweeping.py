"""Deciding a head for every individual at once.

Most heads say one plain thing of one individual: it is Shaken, it gets Shock. If all of a head's rivals do too, then
applying, striking and conflicting are a few operations on bit masks. The board keeps those masks, and spells out the
instances of a cell only when a proof asks for them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rulewright.ontology.model import statements as s
from rulewright.ontology.model.walking import free_things
from rulewright.reasoner.board import Board, Swept
from rulewright.reasoner.claims import KIND, Shapes, clash, members
from rulewright.reasoner.heads import Head, keeps_apart
from rulewright.reasoner.ledger import Given, Row
from rulewright.reasoner.matching import Matcher, Test, can_fault
from rulewright.reasoner.schedule import Stage

# The individuals that a thing can be.
Chooser: TypeAlias = Callable[[Board], int]


def sweepable(heads: Sequence[Head], stages: Sequence[Stage]) -> set[int]:
    looping = {head for stage in stages if stage.loops for head in (*stage.applies, *stage.settles)}
    plain = {
        head.index
        for head in heads
        if len(head.shapes) == len(head.places) == 1
        and head.shapes[0].value is None
        and not head.shapes[0].yes & head.shapes[0].no
        and not (head.rule.trigger or head.switchers or head in looping)
    }
    waiting = [head for head in heads if head.index not in plain]
    for head in waiting:
        waiting += [heads[rival] for rival in head.rivals if rival in plain]
        plain.difference_update(head.rivals)
    return plain


@dataclass(slots=True)
class Sweep:
    """`needs` are the kinds that must be on the table. `strikers` override it, and it does not override `opponents`."""

    head: Head
    needs: int
    strikers: tuple[int, ...]
    opponents: tuple[int, ...]
    matcher: Matcher
    choose: Chooser | None = None

    @classmethod
    def of(cls, head: Head, heads: Sequence[Head], shapes: Shapes, matcher: Matcher) -> "Sweep":
        kinds = [kind for thing in head.scope.things for kind in head.required(thing.name)]
        strikers = tuple(n for n in head.rivals if heads[n].overrides(head))
        opponents = tuple(n for n in head.rivals if not head.overrides(heads[n]))
        return cls(head, shapes.of_kinds(kinds)[0] & ~shapes.bit["Thing"], strikers, opponents, matcher)

    def plan(self) -> Chooser:
        head, name = self.head, self.head.places[0]
        self.choose = _tree(self.matcher, head.scope, name)
        if self.choose is None:
            find = self.matcher.finder(head.scope)
            self.choose = lambda board: sum({1 << row[name] for row in find(board, {})})
        return self.choose

    def rows(self, board: Board, individual: int) -> list[Row]:
        name = self.head.places[0]
        return self.matcher.finder(self.head.scope, (name,))(board, {name: individual})

    def beaten(self, board: Board, applied: dict[int, int]) -> tuple[int, int]:
        """Where it applies but is struck out, and where it is not but loses to a given fact."""
        mask, struck, lost = applied[self.head.index], 0, 0
        for striker in self.strikers:
            if striker in applied:
                struck |= applied[striker]
        struck &= mask
        predicate, _, yes, no, _ = self.head.shapes[0]
        if predicate == KIND:
            lost = sum(
                [1 << n for n in members(mask ^ struck) if yes & board.given_not[n] or no & board.given_kinds[n]]
            )
        elif predicate in board.given_predicates:
            for n in members(mask ^ struck):
                claim = ((predicate, (n,)), yes, no, None)
                if any(
                    isinstance(each, Given) and clash(claim, other) for other, each in board.claimed.get(claim[0], ())
                ):
                    lost |= 1 << n
        return struck, lost

    def settle(self, board: Board, applied: dict[int, int], sweeps: dict[int, "Sweep"]) -> None:
        mask = applied[self.head.index]
        plain = not self.strikers and self.head.shapes[0].predicate not in board.given_predicates
        struck, lost = (0, 0) if plain else self.beaten(board, applied)
        left, disputed = mask ^ struck ^ lost, 0
        for rival in self.opponents:
            if rival in applied and applied[rival] & left:
                disputed |= left & applied[rival] & ~sum(sweeps[rival].beaten(board, applied))
        board.sweep(Swept(self.head, left ^ disputed, struck, lost, disputed, self.rows, mask))


def _tree(matcher: Matcher, scope: s.Scope, root: str) -> Chooser | None:
    """If a scope's things hang from one of them by relations, with nothing else between two, no row need be made."""
    links = [each for each in scope.conditions if isinstance(each, s.Related) and not keeps_apart(each)]
    apart = {frozenset(free_things(each)) for each in scope.conditions if keeps_apart(each)}
    others = [(each, free_things(each)) for each in scope.conditions if not isinstance(each, s.Related)]
    pairs = {frozenset((each.subject, each.object)) for each in links}
    if not len(pairs) == len(links) == len(scope.things) - 1 or not apart <= pairs:
        return None
    if any(len(things) != 1 or can_fault(each) for each, things in others):
        return None
    unvisited = {thing.name: thing for thing in scope.things}

    def node(name: str) -> Chooser:
        within, outside = [f"kind:{kind}" for kind in unvisited.pop(name).kinds], list[str]()
        own = [each for each, things in others if things == (name,)]
        tests = [matcher.test(each) for each in own if not matcher.by_mask(each, within, outside)]
        branches = []
        for link in links:
            for near, far, way in ((link.subject, link.object, "~"), (link.object, link.subject, "")):
                if near == name and far in unvisited:
                    branches.append((f"{way}relation:{link.relation}", frozenset((near, far)) in apart, node(far)))
        return _chooser(name, within, outside, branches, tests)

    choose = node(root)
    return None if unvisited else choose


def _chooser(
    name: str, within: list[str], outside: list[str], branches: list[tuple[str, bool, Chooser]], tests: list[Test]
) -> Chooser:
    first, *rest = within
    if not (rest or outside or branches or tests):
        return lambda board: board.masks[first]

    def choose(board: Board) -> int:
        masks = board.masks
        mask = masks[first]
        for topic in rest:
            mask &= masks[topic]
        for topic in outside:
            mask &= ~masks[topic]
        for topic, apart, branch in branches:
            if not mask:
                return 0
            mask &= board.reached(topic, branch(board), apart)
        for test in tests:
            mask = sum([1 << n for n in members(mask) if test(board, {name: n})])
        return mask

    return choose
