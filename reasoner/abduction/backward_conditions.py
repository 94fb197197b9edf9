"""Backward chaining through conditions and expressions, down to the literals and numbers that they read."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import assert_never

from rulewright.reasoner.abduction.support_sets import FALSE, TRUE, SupportSets, Walk
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundAtom, GroundLiteral, ground
from rulewright.reasoner.compiler.traversal import free_variables
from rulewright.reasoner.engine.instances import Binding, RuleInstance
from rulewright.reasoner.engine.joins import in_order
from rulewright.reasoner.engine.totals import cell_of

_ANYONE = ir.Variable("", ("Thing",))
# A variable to choose, except at the first level, and the conditions that can then be tested.
_Level = tuple[ir.Variable | None, list[ir.Condition]]


class ConditionWalk(Walk):
    @abstractmethod
    def _sway(self, literal: GroundLiteral, at: int) -> SupportSets:
        """The ways for a literal to hold if it does not, or not to if it does."""

    @abstractmethod
    def _number(self, cell: GroundAtom, at: int) -> SupportSets:
        """The ways for a number, or a modifier's worth, to come out otherwise."""

    @abstractmethod
    def _dice(self, cell: GroundAtom, at: int) -> SupportSets:
        """The same for one that is rolled afresh for each die of a roll, and so needs no value of its own."""

    def _met(self, body: ir.Body, start: Binding, at: int, value: ir.Expression | None = None) -> SupportSets:
        """The ways for a body to be met by individuals that do not meet it now. `value` would then be worked out."""
        db = self.moments[at].db
        levels = self._levels(body, tuple([each.name for each in body.variables if each.name in start]))

        def extend(level: int, binding: Binding, ways: SupportSets) -> Iterator[SupportSets]:
            self._spend(1)
            for condition in levels[level][1]:
                if not db.holds(condition, binding) and not (
                    ways := self.both(ways, self._flip(condition, binding, at))
                ):
                    return
            variable = levels[level + 1][0] if level + 1 < len(levels) else None
            if variable is None:
                ahead = self._value(value, binding, at) if value and self.reads_ahead and ways != TRUE else None
                yield ways if ahead is None else self.with_value(ways, ahead)
                return
            for individual in self.candidates(variable, binding, at):
                yield from extend(level + 1, {**binding, variable.name: individual}, ways)

        return self._any(extend(0, start, TRUE)) - TRUE

    def _unmet(self, body: ir.Body, binding: Binding, at: int) -> SupportSets:
        """The ways for individuals that meet a body not to."""
        [(_, conditions)] = self._levels(body, tuple([each.name for each in body.variables]))
        return self._any(self._flip(condition, binding, at) for condition in conditions)

    def _levels(self, body: ir.Body, bound: tuple[str, ...]) -> list[_Level]:
        def plan() -> list[_Level]:
            order = in_order(body, bound)
            position = {variable.name: n for n, variable in enumerate(order, 1)}
            levels: list[_Level] = [(variable, []) for variable in (None, *order)]
            kinds = [ir.kind_atom(kind, variable.name) for variable in body.variables for kind in variable.kinds]
            for each in sorted((*kinds, *body.conditions), key=lambda each: not isinstance(each, ir.Distinct)):
                levels[max((position.get(name, 0) for name in free_variables(each)), default=0)][1].append(each)
            return levels

        return self.plans.kept(body, ("levels", bound), plan)

    def _flip(self, condition: ir.Condition, binding: Binding, at: int) -> SupportSets:
        self._spend(1)
        match condition:
            case ir.Atom(predicate) if predicate not in self.program.directed_predicates:
                predicate, _, yes, no, _ = self.program.symbols.of(condition)[0]
                return self._sway(GroundLiteral((predicate, cell_of(condition, binding)[1]), yes, no), at)
            case ir.Atom() | ir.OneOf():
                atoms = condition.atoms if isinstance(condition, ir.OneOf) else (condition,)
                return self._any(self._sway(literals[0], at) for literals in self._points(atoms, binding, at))
            case ir.Distinct():
                return FALSE
            case ir.Not() | ir.Or():
                bodies, db = (
                    (condition.body,) if isinstance(condition, ir.Not) else condition.bodies,
                    self.moments[at].db,
                )
                if met := [(body, each) for body in bodies for each in db.matches(body, binding)]:
                    return self._all(self._unmet(body, each, at) for body, each in (met[:1] if self._loops else met))
                return self._any(self._met(body, binding, at) for body in bodies)
            case ir.Compare(_, left, right):
                own = self.if_evaluated(condition, binding, at)
                return own | self._value(left, binding, at) | self._value(right, binding, at)
            case _:
                assert_never(condition)

    def _points(self, atoms: Iterable[ir.Atom], binding: Binding, at: int) -> Iterator[list[GroundLiteral]]:
        """The literals of each point that the atoms cover."""
        for atom in atoms:
            everywhere = [places := cell_of(atom, binding)[1]]
            if atom.predicate in self.program.directed_predicates and len(places) == 1:
                everywhere += [
                    (*places, other) for other in self.candidates(_ANYONE, binding, at) if other != places[0]
                ]
            yield from (ground(self.program.symbols.of(atom), where, None) for where in everywhere)

    def _value(self, value: ir.Expression, binding: Binding, at: int) -> SupportSets:
        db = self.moments[at].db
        match value:
            case ir.Atom():
                return self._number(cell_of(value, binding), at)
            case ir.Arithmetic(_, operands):
                return self._any(self._value(each, binding, at) for each in operands)
            case ir.Aggregate(_, gathered, _, body):
                ways = self._met(body, binding, at) | self.if_summed(value, binding, at)
                for each in db.matches(body, binding):
                    ways |= self._unmet(body, each, at) | (self._value(gathered, each, at) if gathered else FALSE)
                return ways
            case ir.Total(contributions=contributions):
                cells = [cell_of(each.atom, binding) for each in contributions]
                swayed = self._any(self._sway(GroundLiteral(cell), at) for cell in cells)
                db.require_for(value)
                swayed |= self.if_summed(value, binding, at)
                return swayed | self._any(self._number(cell, at) for cell in cells if db.says(cell))
            case ir.Conditional(keys):
                return self._any(self._key(value, n, key, binding, at) for n, key in enumerate(keys))
            case ir.Roll():
                db.require_for(value)
                cells = [cell_of(each, binding) for each in value.rules]
                ways = self._any(self._value(each, binding, at) for each in (value.count, value.operand) if each)
                ways |= self._afresh(value.each, binding, at) if value.each else FALSE
                ways |= self._any(self._sway(GroundLiteral(cell), at) for cell in cells)
                return ways | self._any(self._dice(cell, at) for cell in cells if db.says(cell))
            case ir.Naturals(atom):
                cell = cell_of(atom, binding)
                held = (each for _, each in db.at(cell) if isinstance(each, RuleInstance) and each.status == "held")
                pools = self._any(self._value(roll, each.binding, at) for each in held for roll in each.rule.rolls)
                return self._number(cell, at) | pools
            case ir.Constant() | ir.Parameter():
                return FALSE
            case _:
                assert_never(value)

    def _afresh(self, value: ir.Expression, binding: Binding, at: int) -> SupportSets:
        """As `_value`, for a sum that is rolled again for each die."""
        match value:
            case ir.Atom():
                return self._dice(cell_of(value, binding), at)
            case ir.Arithmetic(_, operands):
                return self._any(self._afresh(each, binding, at) for each in operands)
            case ir.Conditional(keys):
                return self._any(
                    self._key(value, n, key, binding, at) if isinstance(key, str) else self._afresh(key, binding, at)
                    for n, key in enumerate(keys)
                )
            case ir.Aggregate() | ir.Total() | ir.Roll() | ir.Naturals() | ir.Constant() | ir.Parameter():
                return self._value(value, binding, at)
            case _:
                assert_never(value)

    def _key(
        self, conditional: ir.Conditional, n: int, key: str | ir.Expression, binding: Binding, at: int
    ) -> SupportSets:
        if not isinstance(key, str):
            return self._value(key, binding, at)
        kinds = {kind for case in conditional.cases for kind in case.tests[n] if isinstance(kind, str)}
        return self._any(self._flip(ir.kind_atom(kind, key), binding, at) for kind in sorted(kinds))
