"""Deciding a rule for every individual at once.

Most rules say one plain thing of one individual: it is Shaken, it gets Shock. If all of a rule's attackers do too, then
applying, striking and conflicting are a few operations on bit masks. The model keeps those masks, and spells out the
instances of a cell only when a proof asks for them.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from rulewright.reasoner.compiler.defeat import DefeatSemantics
from rulewright.reasoner.compiler.ir import Number
from rulewright.reasoner.compiler.literals import KIND, GroundAtom, members
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.instances import Fault
from rulewright.reasoner.engine.joins import JoinPlanner
from rulewright.reasoner.engine.vectorized_joins import Column, MaskJoin, column, mask_join


def vectorizable(program: Program) -> set[int]:
    """A number counts too, if no other rule can dispute it."""
    looping = {n for stratum in program.strata if stratum.loops for n in (*stratum.applies, *stratum.settles)}
    plain = {
        rule.index
        for rule in program.rules
        if len(rule.patterns) == len(rule.terms) == 1
        and (rule.patterns[0].value is None or (rule.sort == "number" and not rule.attackers))
        and not rule.patterns[0].yes & rule.patterns[0].no
        and not (rule.trigger or rule.switchers or rule.index in looping)
    }
    waiting = [rule for rule in program.rules if rule.index not in plain]
    for rule in waiting:
        waiting += [program.rules[n] for n in plain.intersection(rule.attackers)]
        plain.difference_update(rule.attackers)
    return plain


class VectorizedResult(NamedTuple):
    """Where a rule applies, where it then has each status but conflict, and the numbers that it gives."""

    rule: NormalRule
    serial: int
    applies: int
    held: int
    struck: int = 0
    lost: int = 0
    values: dict[GroundAtom, Number] | None = None

    @property
    def conflict(self) -> int:
        return self.applies ^ self.held ^ self.struck ^ self.lost


class VectorizedRule:
    """`needs` are the kinds that must be on the table. `yes` and `no` are its bits, less what its body ensures."""

    def __init__(self, rule: NormalRule, planner: JoinPlanner) -> None:
        symbols, (predicate, _, yes, no, value) = planner.symbols, rule.patterns[0]
        self.rule, self.index, self._planner = rule, rule.index, planner
        self.predicate, self.is_number = predicate, value is not None
        required = (kind for each in rule.body.variables for kind in rule.required(each.name))
        self.needs = symbols.of_kinds(required)[0] & ~symbols.bit["Thing"]
        sure = symbols.of_kinds(rule.required(rule.terms[0])) if predicate == KIND else (0, 0)
        self.yes, self.no = yes & ~sure[0], no & ~sure[1]

    @cached_property
    def choose(self) -> MaskJoin:
        body, name = self.rule.body, self.rule.terms[0]
        if choose := mask_join(self._planner, body, name):
            return choose
        find = self._planner.plan(body)
        return lambda db: sum({1 << binding[name] for binding in find(db, {})})

    @cached_property
    def _work(self) -> Column | None:
        return column(self._planner, self.rule.value, self.rule.terms[0]) if self.rule.value else None

    def numbers(self, db: Database, serial: int) -> VectorizedResult | None:
        """Give a number to all at once. None if it must be done one by one, as when a fact gives it too."""
        if self._work is None or self.predicate in db.entries.predicates:
            return None
        individuals = members(mask := self.choose(db))
        try:
            worked = zip(individuals, self._work(db, individuals), strict=True)
        except Fault:
            return None
        values: dict[GroundAtom, Number] = {(self.predicate, (n,)): value for n, value in worked if value is not None}
        return VectorizedResult(self.rule, serial, mask, mask, values=values)


class MaskDefeat(DefeatSemantics[VectorizedRule, int]):
    """The semantics of defeat over sets of individuals. `applied` has the rules that apply to anyone."""

    def __init__(self, db: Database) -> None:
        self._entries = db.entries
        self.applied: dict[int, VectorizedRule] = {}
        self.where: dict[int, int] = {}
        self._left: dict[int, int] = {}

    def settle(self, subject: VectorizedRule, serial: int) -> VectorizedResult:
        applies, left = self.where[subject.index], self.left(subject)
        struck = applies & self.struck(subject) if left != applies else 0
        return VectorizedResult(
            subject.rule, serial, applies, left and self.held(subject), struck, applies ^ left ^ struck
        )

    def rule_of(self, subject: VectorizedRule) -> NormalRule:
        return subject.rule

    def applies(self, subject: VectorizedRule) -> int:
        return self.where[subject.index]

    def left(self, subject: VectorizedRule) -> int:
        if subject.index not in self._left:
            self._left[subject.index] = super().left(subject)
        return self._left[subject.index]

    def barred(self, subject: VectorizedRule) -> int:
        given = subject.predicate in self._entries.predicates and subject.yes | subject.no
        return self._entries.denying(subject.predicate, subject.yes, subject.no) if given else 0

    def attacked(
        self, subject: VectorizedRule, rules: frozenset[int], by: Callable[[VectorizedRule], int], *, to_strike: bool
    ) -> int:
        found, applied = 0, self.applied
        for index in rules:
            if index in applied:
                found |= by(applied[index])
        return found

    def unless(self, one: int, other: int) -> int:
        return one & ~other
