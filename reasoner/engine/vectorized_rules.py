"""Deciding a head for every individual at once.

Most heads say one plain thing of one individual: it is Shaken, it gets Shock. If all of a head's rivals do too, then
applying, striking and conflicting are a few operations on bit masks. The board keeps those masks, and spells out the
instances of a cell only when a proof asks for them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import KIND, SymbolTable, members
from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.compiler.schedule import Stage
from rulewright.reasoner.engine.database import Database, Fault, VectorizedResult
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.joins import JoinPlanner
from rulewright.reasoner.engine.vectorized_joins import Column, MaskJoin, chooser, column


def sweepable(heads: Sequence[NormalRule], stages: Sequence[Stage]) -> set[int]:
    """A number counts too, if no other rule can dispute it."""
    looping = {head for stage in stages if stage.loops for head in (*stage.applies, *stage.settles)}
    plain = {
        head.index
        for head in heads
        if len(head.shapes) == len(head.places) == 1
        and (head.shapes[0].value is None or (isinstance(head.conclusion, s.Compare) and not head.attackers))
        and not head.shapes[0].yes & head.shapes[0].no
        and not (head.rule.trigger or head.switchers or head in looping)
    }
    waiting = [head for head in heads if head.index not in plain]
    for head in waiting:
        waiting += [heads[rival] for rival in head.attackers if rival in plain]
        plain.difference_update(head.attackers)
    return plain


@dataclass(slots=True)
class VectorizedRule:
    """`needs` are the kinds that must be on the table. `defeaters` override it, and it does not override `opponents`.

    `yes` and `no` are the bits of its claim, less those that its conditions make sure of.
    """

    head: NormalRule
    needs: int
    predicate: str
    yes: int
    no: int
    defeaters: tuple[int, ...]
    opponents: tuple[int, ...]
    matcher: JoinPlanner
    choose: MaskJoin | None = None
    work: Column | None = None

    @classmethod
    def of(
        cls, head: NormalRule, heads: Sequence[NormalRule], shapes: SymbolTable, matcher: JoinPlanner
    ) -> "VectorizedRule":
        needs = shapes.of_kinds(kind for thing in head.scope.things for kind in head.required(thing.name))[0]
        predicate, _, yes, no, _ = head.shapes[0]
        sure = shapes.of_kinds(head.required(head.places[0])) if predicate == KIND else (0, 0)
        defeaters = tuple(n for n in head.attackers if heads[n].overrides(head))
        opponents = tuple(n for n in head.attackers if not head.overrides(heads[n]))
        needs &= ~shapes.bit["Thing"]
        return cls(head, needs, predicate, yes & ~sure[0], no & ~sure[1], defeaters, opponents, matcher)

    def plan(self) -> MaskJoin:
        head, name = self.head, self.head.places[0]
        if isinstance(head.conclusion, s.Compare):
            self.work = column(self.matcher, head.conclusion.right, name)
        self.choose = chooser(self.matcher, head.scope, name)
        if self.choose is None:
            find = self.matcher.finder(head.scope)
            self.choose = lambda board: sum({1 << row[name] for row in find(board, {})})
        return self.choose

    def rows(self, board: Database, individual: int) -> list[Binding]:
        name = self.head.places[0]
        return self.matcher.finder(self.head.scope, (name,))(board, {name: individual})

    def reckon(self, board: Database) -> bool:
        """Give a number to all at once. False if it must be done one by one, as when a fact gives it too."""
        choose, predicate = self.choose or self.plan(), self.predicate
        if self.work is None or predicate in board.claimed.predicates:
            return False
        if mask := choose(board):
            individuals = members(mask)
            try:
                values = zip(individuals, self.work(board, individuals), strict=True)
            except Fault:
                return False
            board.values.update({(predicate, (n,)): value for n, value in values if value is not None})
            board.sweep(VectorizedResult(self.head, mask, 0, 0, 0, self.rows, mask))
        return True

    def beaten(self, board: Database, applied: dict[int, int]) -> tuple[int, int]:
        """Where it applies but is struck out, and where it is not but loses to a given fact."""
        mask, struck = applied[self.head.index], 0
        for striker in self.defeaters:
            if striker in applied:
                struck |= applied[striker]
        if self.predicate not in board.claimed.predicates:
            return mask & struck, 0
        return mask & struck, mask & ~struck & board.claimed.denying(self.predicate, self.yes, self.no)

    def settle(self, board: Database, applied: dict[int, int], sweeps: dict[int, "VectorizedRule"]) -> None:
        mask = applied[self.head.index]
        struck, lost = self.beaten(board, applied)
        left, disputed = mask ^ struck ^ lost, 0
        for rival in self.opponents:
            if rival in applied and applied[rival] & left:
                disputed |= left & applied[rival] & ~sum(sweeps[rival].beaten(board, applied))
        board.sweep(VectorizedResult(self.head, left ^ disputed, struck, lost, disputed, self.rows, mask))
