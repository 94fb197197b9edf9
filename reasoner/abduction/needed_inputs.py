"""What an answer cannot do without: the inputs that its sums read, as the table stands.

`missing_inputs` finds every number that could change an answer. This walk follows only what is unknown now, so a
number that would merely bring in one more modifier is not found.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rulewright.reasoner.abduction.missing_inputs import DoubtWalk
from rulewright.reasoner.abduction.support_sets import FALSE, TRUE, Exhausted, SupportSets
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundAtom, GroundLiteral, members
from rulewright.reasoner.compiler.scenario import Query
from rulewright.reasoner.engine.instances import Binding, Fault, Given, RuleInstance
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.engine.totals import cell_of

_WORK = 60_000


class OneKindOf(NamedTuple):
    """A table has no row for an individual until it is of one of these kinds."""

    individual: str
    kinds: tuple[str, ...]


def needed_inputs(timeline: Timeline, query: Query) -> list[tuple[ir.Atom | OneKindOf, ...]]:
    """Each least set of numbers and kinds with which some rule could be worked out, the smallest first."""
    walk = _Needing(timeline, _WORK, None)
    try:
        ways = sorted(walk.ways_to_change(query, untold_may_conflict=False), key=lambda way: (way.bit_count(), way))
    except Exhausted:
        return []
    sets = ([walk.tokens[n] for n in members(way)] for way in ways)
    return [tuple(each for each in tokens if isinstance(each, ir.Atom | OneKindOf)) for tokens in sets]


class _Needing(DoubtWalk):
    """The ways of a value are those in which it comes to be known."""

    def both(self, one: SupportSets, other: SupportSets) -> SupportSets:
        self._spend(len(one) * len(other) // 4)
        return self.tidy(frozenset(a | b for a in one for b in other))

    def tidy(self, ways: SupportSets) -> SupportSets:
        self._spend(len(ways) ** 2 // 16)
        return frozenset(way for way in ways if not any(other != way and other & way == other for other in ways))

    def with_value(self, ways: SupportSets, value: SupportSets) -> SupportSets:
        return self.both(ways, value)

    def if_settled(self, instance: RuleInstance, at: int) -> SupportSets:
        return FALSE

    def _sway(self, literal: GroundLiteral, at: int) -> SupportSets:
        holds = any(each.status == "held" for each in self.moments[at].db.friends(literal))
        return FALSE if holds else super()._sway(literal, at)

    def _flip(self, condition: ir.Condition, binding: Binding, at: int) -> SupportSets:
        if isinstance(condition, ir.Compare):
            return self._values((condition.left, condition.right), binding, at) - TRUE
        return super()._flip(condition, binding, at)

    def _values(self, values: Iterable[ir.Expression], binding: Binding, at: int) -> SupportSets:
        return self._all(self._value(each, binding, at) for each in values)

    def _value(self, value: ir.Expression, binding: Binding, at: int) -> SupportSets:
        db = self.moments[at].db
        self._spend(2)
        try:
            if self._is_known(value, binding, at):
                return TRUE
        except Fault:
            return FALSE
        if isinstance(value, ir.Arithmetic):
            return self._values(value.operands, binding, at)
        if isinstance(value, ir.Aggregate) and (gathered := value.value):
            if matches := db.matches(value.body, binding):
                return self._all(self._value(gathered, each, at) for each in matches)
            return self._met(value.body, binding, at, gathered)
        if isinstance(value, ir.Total):
            amounts = db.tally(value, binding).amounts
            lacking = (
                each for each in value.contributions if each.name in amounts and amounts[each.name].value is None
            )
            return self._all(self._number(cell_of(each.atom, binding), at) for each in lacking) - TRUE
        if isinstance(value, ir.Conditional):
            return self._all(self._key(value, n, key, binding, at) for n, key in enumerate(value.keys)) - TRUE
        return self._number(cell_of(value, binding), at) if isinstance(value, ir.Atom) else FALSE

    def _is_known(self, value: ir.Expression, binding: Binding, at: int) -> bool:
        db = self.moments[at].db
        db.require_for(value)
        return db.value(value, binding) is not None

    def _key(
        self, conditional: ir.Conditional, n: int, key: str | ir.Expression, binding: Binding, at: int
    ) -> SupportSets:
        if not isinstance(key, str):
            return self._value(key, binding, at)
        db = self.moments[at].db
        kinds = dict.fromkeys(kind for case in conditional.cases for kind in case.tests[n] if isinstance(kind, str))
        if not kinds or any(db.having(f"kind:{kind}") >> binding[key] & 1 for kind in kinds):
            return TRUE
        return frozenset({self.token(OneKindOf(db.names[binding[key]], tuple(kinds)))})

    def _revalued(self, cell: GroundAtom, at: int) -> SupportSets:
        held = [each for _, each in self.moments[at].db.at(cell) if each.status == "held"]
        if not held:
            return super()._revalued(cell, at)
        ways = FALSE
        for each in held:
            if isinstance(each, Given):
                ways |= self._all(self._worked(cause, each.moment) for cause in each.causes)
            elif isinstance(each, RuleInstance):
                ways |= self._worked(each, at)
        return ways - TRUE

    def _worked(self, instance: RuleInstance, at: int) -> SupportSets:
        rule = instance.rule
        read = [each for each in (rule.atom if isinstance(rule.conclusion, ir.Adjust) else None, rule.value) if each]
        return self._values(read, instance.binding, at - bool(rule.trigger))
