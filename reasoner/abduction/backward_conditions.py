"""The part of the walk that goes from conditions and sums down to the claims and numbers that they read."""

from abc import abstractmethod
from collections.abc import Iterator

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.reasoner.abduction.support_sets import FALSE, TRUE, SupportSets, Walk
from rulewright.reasoner.compiler.literals import GroundAtom, GroundLiteral, ground, places_of
from rulewright.reasoner.compiler.normalize import expand_modifier_family, keeps_apart
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.modifier_totals import cell_of


class ConditionWalk(Walk):
    @abstractmethod
    def _sway(self, claim: GroundLiteral, at: int) -> SupportSets:
        """The ways for a claim to hold if it does not, or not to if it does."""

    @abstractmethod
    def _number(self, cell: GroundAtom, at: int) -> SupportSets:
        """The ways for a number, or a modifier's worth, to come out otherwise."""

    def _met(self, scope: s.Body, start: Binding, at: int, value: s.Expression | None = None) -> SupportSets:
        """The ways for a scope to be met by individuals that do not meet it now. `value` would then be worked out."""
        board, matcher = self.moments[at].board, self.program.matcher
        steps = matcher.stepwise(scope, tuple(thing.name for thing in scope.things if thing.name in start))

        def extend(step: int, row: Binding, ways: SupportSets) -> Iterator[SupportSets]:
            self._spend(1)
            for condition in steps[step][1]:
                board.work = 0
                if not matcher.test(condition)(board, row) and not (
                    ways := self.both(ways, self._flip(condition, row, at))
                ):
                    return
            thing = steps[step + 1][0] if step + 1 < len(steps) else None
            if thing is None:
                yield ways | self._sum(value, row, at) if value and self.reads_ahead and ways != TRUE else ways
                return
            for individual in self.candidates(thing, row, at):
                yield from extend(step + 1, {**row, thing.name: individual}, ways)

        return self._any(extend(0, start, TRUE)) - TRUE

    def _unmet(self, scope: s.Body, row: Binding, at: int) -> SupportSets:
        """The ways for individuals that meet a scope not to."""
        [(_, conditions)] = self.program.matcher.stepwise(scope, tuple(thing.name for thing in scope.things))
        return self._any(self._flip(condition, row, at) for condition in conditions)

    def _flip(self, condition: s.Condition, row: Binding, at: int) -> SupportSets:
        self._spend(1)
        if isinstance(condition, s.Is | s.Related):
            if keeps_apart(condition):
                return FALSE
            predicate, _, yes, no, _ = self.program.shapes.of(condition)[0]
            return self._sway(((predicate, tuple([row[name] for name in places_of(condition)])), yes, no, None), at)
        if isinstance(condition, s.Absent | s.AnyOf):
            scopes = (condition.scope,) if isinstance(condition, s.Absent) else condition.scopes
            board = self.moments[at].board
            rows = [(scope, each) for scope in scopes for each in self.program.matcher.finder(scope)(board, row)]
            if rows:
                return self._all(self._unmet(scope, each, at) for scope, each in (rows[:1] if self._loops else rows))
            return self._any(self._met(scope, row, at) for scope in scopes)
        if isinstance(condition, s.Compare):
            return (
                self.if_reckoned(condition, row, at)
                | self._sum(condition.left, row, at)
                | self._sum(condition.right, row, at)
            )
        return self._any(self._sway(claims[0], at) for claims in self._claims(condition, row, at))

    def _claims(self, statement: s.Statement, row: Binding, at: int) -> Iterator[list[GroundLiteral]]:
        """The claims of each point that a statement covers."""
        shapes, places = self.program.shapes, tuple([row[name] for name in places_of(statement)])
        if not isinstance(statement, s.Gets):
            yield ground(shapes.of(statement), places, None)
            return
        for each in expand_modifier_family(statement, self.program.vocabulary):
            everywhere = [places[:1]]
            if each.modifier in self.program.directed:
                others = self.candidates(s.Variable("", ("Thing",)), row, at)
                everywhere = (
                    [places]
                    if each.against
                    else [places, *((places[0], other) for other in others if other != places[0])]
                )
            yield from (ground(shapes.of(each), where, None) for where in everywhere)

    def _sum(self, value: s.Expression, row: Binding, at: int) -> SupportSets:
        match value:
            case s.NumberOf(number, things):
                return self._number((f"number:{number}", tuple([row[name] for name in things])), at)
            case s.Arithmetic(_, operands):
                return self._any(self._sum(each, row, at) for each in operands)
            case s.Aggregate(_, gathered, _, scope):
                ways = self._met(scope, row, at)
                for each in self.program.matcher.finder(scope)(self.moments[at].board, row):
                    ways |= self._unmet(scope, each, at) | (self._sum(gathered, each, at) if gathered else FALSE)
                return ways
            case s.ModifierTotal(_, purpose, thing, against):
                modifiers = self.program.matcher.workshop.serving(purpose)
                cells = [
                    cell_of(each, purpose, row[thing], row[against] if against else None, self.program.directed)
                    for each in modifiers
                ]
                held = [cell for cell in cells if self.moments[at].board.says(cell)]
                return self._any(
                    [
                        *(self._sway((cell, 1, 0, None), at) for cell in cells),
                        *(self._number(cell, at) for cell in held),
                    ]
                )
            case s.Lookup():
                return self._any(self._key(value, n, key, row, at) for n, key in enumerate(tables.keys_of(value)))
        return FALSE

    def _key(self, lookup: s.Lookup, n: int, key: str | s.Expression, row: Binding, at: int) -> SupportSets:
        if not isinstance(key, str):
            return self._sum(key, row, at)
        kinds = {
            kind
            for case in tables.cases(self.program.vocabulary, lookup)
            for kind in case.tests[n]
            if isinstance(kind, str)
        }
        return self._any(self._flip(s.Is(key, kind), row, at) for kind in sorted(kinds))
