"""Backward chaining from the points of an answer, through the rules and events, to whatever is open."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from rulewright.reasoner.abduction.backward_conditions import ConditionWalk
from rulewright.reasoner.abduction.event_chains import EventChains
from rulewright.reasoner.abduction.support_sets import FALSE, TRUE, SupportSets
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundAtom, GroundLiteral, clash, entails
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import MISSING, Query
from rulewright.reasoner.compiler.traversal import rolls_in
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.effects import triggered_binding
from rulewright.reasoner.engine.instances import Binding, Given, RuleInstance, Source
from rulewright.reasoner.engine.judge import CLOSED
from rulewright.reasoner.engine.model import Model


class _Prospect(NamedTuple):
    """A rule that could speak on a literal, and the instances that would strike it out."""

    rule: NormalRule
    binding: Binding
    above: list[RuleInstance]


class RuleWalk(ConditionWalk):
    def ways_to_change(self, query: Query, *, untold_may_conflict: bool = True) -> SupportSets:
        at, asked, atoms, binding = len(self.moments) - 1, query.asked, query.atoms, self.timeline.db.position

        def root() -> SupportSets:
            if isinstance(asked, ir.Compare):
                return self._flip(asked, binding, at)
            if atoms is None:
                assert not isinstance(asked, ir.OneOf)
                return self._value(asked, binding, at)
            if query.some:
                return self._flip(ir.Not(ir.Body(query.some, (atoms[0].signed(True),))), binding, at)
            closed = any(each.sort in CLOSED for each in atoms)
            points = self._points([each.signed(True) for each in atoms] if closed else atoms, binding, at)
            return self._any(self._verdict(literals, at, closed, untold_may_conflict) for literals in points)

        return self._table.solve(root) - TRUE

    def _verdict(self, literals: list[GroundLiteral], at: int, closed: bool, may_conflict: bool) -> SupportSets:
        db = self.moments[at].db
        foes = db.foes(literals)
        if held := [each for each in foes if each.status == "held"]:
            return self._all_fall(held, at)
        ways = self._sway(literals[0], at)
        if any(each.status == "held" for each in db.friends(literals[0])) or (closed and not may_conflict):
            return ways
        if any(each.status == "conflict" for each in (*foes, *db.friends(literals[0]))):
            ways |= self.if_ruled_out(literals[0])
        ways |= self._any(self._rise(each, at) for each in foes if isinstance(each, RuleInstance))
        return ways | self._any(self._gain(literal, at, db, agreeing=False, contested=closed) for literal in literals)

    # Literals

    def _sway(self, literal: GroundLiteral, at: int) -> SupportSets:
        return self._table.value(
            (literal.cell, literal.yes, literal.no, at), lambda: self.tidy(self._swayed(literal, at))
        )

    def _swayed(self, literal: GroundLiteral, at: int) -> SupportSets:
        self._spend(3)
        db = self.moments[at].db
        friends = db.friends(literal)
        if literal.cell in db.chained and literal.yes:
            (predicate, (first, last)), middle = literal.cell, db.chained[literal.cell]
            links = [pair for pair in ((first, middle[0]), middle, (middle[1], last)) if db.linked(predicate, *pair)]
            return self._any(
                self._sway(GroundLiteral((predicate, pair)), at) for pair in links if pair != (first, last)
            )
        if held := [each for each in friends if each.status == "held"]:
            return self._all_fall(held, at)
        if denials := [each for each in db.foes([literal]) if isinstance(each, Given)]:
            return self._all_fall(denials, at)
        ways = self.if_stated(literal) | self._gain(literal, at, db, agreeing=True) | self._by_events(literal, at)
        ways |= self._any(self._rise(each, at) for each in friends if isinstance(each, RuleInstance))
        if literal.cell[0] in self.program.symbols.transitive and literal.yes:
            ways |= self._by_chain(literal.cell, at)
        return ways

    def _by_chain(self, cell: GroundAtom, at: int) -> SupportSets:
        db, (predicate, (first, last)) = self.moments[at].db, cell

        def link(*pair: int) -> SupportSets:
            return TRUE if db.linked(predicate, *pair) else self._sway(GroundLiteral((predicate, pair)), at)

        self._spend(len(db.names))
        return self._any(
            self._all(link(*pair) for pair in ((first, n), (n, last))) for n in range(len(db.names)) if n not in cell[1]
        )

    def _number(self, cell: GroundAtom, at: int) -> SupportSets:
        return self._table.value((cell, at), lambda: self.tidy(self._revalued(cell, at)))

    def _revalued(self, cell: GroundAtom, at: int) -> SupportSets:
        self._spend(3)
        db = self.moments[at].db
        sources = [each for _, each in db.at(cell)]
        if givens := [each for each in sources if isinstance(each, Given)]:
            worked = (self._worked(cause, given.moment) for given in givens for cause in given.causes)
            ways = self._any(worked) | self._all_fall(givens, at)
            return ways if cell in db.values or not cell[0].startswith("number:") else self.if_supplied(cell, ways)
        ways = self._concluded(cell, at, self._worked)
        unspoken = cell[0].startswith("number:") and not any(each.status in ("held", "conflict") for each in sources)
        standing = (each for each in sources if isinstance(each, RuleInstance) and each.status == "held")
        unrolled = cell[0].startswith("number:") and cell not in db.values and any(each.rule.sites for each in standing)
        return self.if_supplied(cell, ways) if unspoken or unrolled else ways

    def _concluded(self, cell: GroundAtom, at: int, worked: Callable[[RuleInstance, int], SupportSets]) -> SupportSets:
        """The ways for the rules to give a number that is not stated another value. `worked` walks a rule's sum."""
        db, literal = self.moments[at].db, GroundLiteral(cell, 1, 0, 0)
        ways = self._gain(literal, at, db, agreeing=True) | self._by_events(GroundLiteral(cell, 0, 0, 0), at)
        for each in [each for _, each in db.at(cell)]:
            assert isinstance(each, RuleInstance)
            ways |= self._fall(each, at) if each.status == "held" else self._rise(each, at)
            ways |= worked(each, at) if each.status in ("held", "conflict") else FALSE
        return ways

    def _dice(self, cell: GroundAtom, at: int) -> SupportSets:
        def worked(instance: RuleInstance, at: int) -> SupportSets:
            assert instance.rule.value
            own = self.if_evaluated(instance, instance.binding, at)
            return own | self._afresh(instance.rule.value, instance.binding, at)

        sources = [each for _, each in self.moments[at].db.at(cell)]
        values = [
            each.rule.value
            for each in sources
            if isinstance(each, RuleInstance) and each.status in ("held", "conflict")
        ]
        fresh = values and all(each and (cell[0].startswith("dice:add:") or rolls_in(each)) for each in values)
        if not fresh or any(isinstance(each, Given) for each in sources):
            return self._number(cell, at)
        return self._table.value(("dice", cell, at), lambda: self.tidy(self._concluded(cell, at, worked)))

    def _by_events(self, literal: GroundLiteral, at: int) -> SupportSets:
        """The ways for a step so far to have made a literal true, or to have left it so."""
        ways, steps = FALSE, self.steps_on(literal.cell)
        self._spend(len(steps) // 8)
        for index in reversed(steps[: bisect_right(steps, at)]):
            ways |= self._by_step(literal, index)
            for old, new in self.moments[index].dropped:
                if any(each.cell == literal.cell and entails(each, literal) for each in old.literals):
                    return ways | self._all(self._fall(cause, index) for cause in new.causes) - TRUE
        return ways

    def _by_step(self, literal: GroundLiteral, index: int) -> SupportSets:
        def ways() -> SupportSets:
            effects = self.moments[index].effects
            rising = (self._rise(each, index) for each in effects.friends(literal) if isinstance(each, RuleInstance))
            return (
                self._gain(literal, index, effects, agreeing=True)
                | self._more_events(literal, index, agreeing=True)
                | self._any(rising)
            )

        spoken_of = literal.cell[0] in self.slicer.affected
        return self._table.value(("step", literal, index), ways) if spoken_of else FALSE

    def _more_events(self, literal: GroundLiteral, index: int, *, agreeing: bool) -> SupportSets:
        """The ways for a step to set off further events that could give a literal or, if not `agreeing`, end it."""
        event = self.moments[index].event
        raising = self._chains.raising(event.symbol, literal, agreeing) if event else ()
        return self._any(
            self._applies(rule, binding, index)
            for rule in raising
            if (binding := self._triggered(rule, index)) is not None
            and self._chains.may_reach(rule, binding, literal, agreeing)
        )

    @cached_property
    def _chains(self) -> EventChains:
        return EventChains(self.slicer, self._spend)

    # Conclusions and effects

    def _all_fall(self, held: Sequence[Source], at: int) -> SupportSets:
        """In a loop, later supports may rest on the first, so only that is asked to fall."""
        ordered = sorted(held, key=lambda each: each.serial)
        return self._all(self._fall(each, at) for each in (ordered[:1] if self._loops else ordered))

    def _fall(self, source: Source, at: int) -> SupportSets:
        """The ways for something that holds not to."""
        if isinstance(source, Given):
            ways = self._all(self._fall(cause, source.moment) for cause in source.causes) - TRUE
            steps = sorted({index for literal in source.literals for index in self.steps_on(literal.cell)})
            for index in steps[bisect_right(steps, source.moment - bool(source.causes)) : bisect_right(steps, at)]:
                effects = self.moments[index].effects
                for literal in source.literals:
                    ways |= self._gain(literal, index, effects, agreeing=False)
                    ways |= self._more_events(literal, index, agreeing=False)
                ways |= self._any(
                    self._rise(each, index) for each in effects.foes(source.literals) if isinstance(each, RuleInstance)
                )
            return ways
        assert isinstance(source, RuleInstance)
        table = self.moments[at].table_of(source)
        ways = self._lapses(source, at)
        ways |= self._any(
            self._gain(literal, at, table, agreeing=False) for literal in source.literals if source.rule.attackers
        )
        beaten = [
            each
            for each in table.foes(source.literals)
            if isinstance(each, RuleInstance) and not source.rule.overrides(each.rule)
        ]
        return ways | self._any(self._rise(each, at) for each in beaten)

    def _rise(self, instance: RuleInstance, at: int) -> SupportSets:
        """The ways for a conclusion that applies, but does not hold, to fare otherwise."""
        table = self.moments[at].table_of(instance)
        if instance.status in ("struck", "off"):
            return self._all(self._lapses(each, at) for each in table.victors(instance))
        if instance.status != "conflict":
            return FALSE
        ways = self.if_settled(instance, at)
        sides = (instance, *table.opponents(instance))
        ways |= self._any(self._lapses(side, at) for side in sides)
        literals = {literal: None for side in sides for literal in side.literals}
        return ways | self._any(self._gain(literal, at, table, agreeing=False) for literal in literals)

    def _lapses(self, instance: RuleInstance, at: int) -> SupportSets:
        """The ways for an instance not to apply."""

        def ways() -> SupportSets:
            rule, moment = instance.rule, self.moments[at]
            found = self.if_dropped(instance) | self._unmet(rule.body, instance.binding, at - bool(rule.trigger))
            for index, shared in rule.switchers:
                switcher = self.program.rules[index]
                binding = self._triggered(switcher, at) if rule.trigger else {}
                if binding is not None and all(
                    binding.setdefault(name, instance.binding[name]) == instance.binding[name] for name in shared
                ):
                    found |= self._applies(switcher, binding, at)
                off = [
                    each for each in self.moments[at].table_of(instance).applied.get(index, ()) if each.status == "off"
                ]
                found |= self._any(self._rise(each, at) for each in off)
            if rule.trigger and moment.raised_by:
                found |= self._all(self._lapses(each, moment.raised_at) for each in moment.raised_by)
            return self.tidy(found)

        return self._table.value((instance, at), ways)

    def _worked(self, instance: RuleInstance, at: int) -> SupportSets:
        """The ways for an instance's sum to come out otherwise."""
        rule, binding, before = instance.rule, instance.binding, at - bool(instance.rule.trigger)
        worked = [each for each in (rule.value, rule.atom if isinstance(rule.conclusion, ir.Adjust) else None) if each]
        return self.if_evaluated(instance, binding, before) | self._any(
            self._value(each, binding, before) for each in worked
        )

    def _gain(
        self, literal: GroundLiteral, at: int, table: DefeatTable, *, agreeing: bool, contested: bool = False
    ) -> SupportSets:
        """The ways for a further rule to speak on a literal, with nothing to strike it out."""
        key = literal, at, table is self.moments[at].db, agreeing, contested
        if key not in self._prospects:
            self._prospects[key] = self._prospects_for(literal, at, table, agreeing, contested)
        work, prospects = self._prospects[key]
        self._spend(work)
        ways = []
        for rule, binding, above in prospects:
            unless = self._all(self._lapses(each, at) for each in above) if above else TRUE
            if unless and (applies := self._applies(rule, binding, at)):
                ways.append(self.both(unless, applies))
        return self._any(ways)

    @cached_property
    def _prospects(self) -> dict[object, tuple[int, list[_Prospect]]]:
        """A goal in a circle is worked out many times, and a search makes several walks, so they share these."""
        found: dict[object, tuple[int, list[_Prospect]]] = self.timeline.memo.setdefault(_Prospect, {})
        return found

    def _prospects_for(
        self, literal: GroundLiteral, at: int, table: DefeatTable, agreeing: bool, contested: bool
    ) -> tuple[int, list[_Prospect]]:
        """They come with the work that going through them counts for."""
        effects, speaking = not isinstance(table, Model), self.slicer.speaking_on(literal, agreeing=agreeing)
        work, found = 1 + len(speaking) // 4, []
        for rule, pattern in speaking:
            if (rule.trigger is not None) != effects or (contested and not rule.attackers):
                continue
            start = self._triggered(rule, at) if effects else {}
            binding = None if start is None else rule.binding_for(pattern, literal.cell[1], start)
            if binding is None:
                continue
            own = GroundLiteral(literal.cell, pattern.yes, pattern.no, None if pattern.value is None else MISSING)
            entries = table.about(own) if rule.defeaters else ()
            work += len(entries) // 32
            above = [
                each
                for other, each in entries
                if isinstance(each, RuleInstance)
                and each.rule.index in rule.defeaters
                and each.status != "off"
                and clash(own, other, to_strike=True)
            ]
            found.append(_Prospect(rule, binding, above))
        return work, found

    def _applies(self, rule: NormalRule, binding: Binding, at: int) -> SupportSets:
        before = at - bool(rule.trigger)
        return self._table.value(
            (rule, tuple(binding.items()), at),
            lambda: self.tidy(self._met(rule.body, binding, before, rule.value)),
        )

    def _triggered(self, rule: NormalRule, at: int) -> Binding | None:
        event = self.moments[at].event
        return triggered_binding(self.moments[at].db, rule, event) if event else None
