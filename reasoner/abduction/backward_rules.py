"""What could change an answer: a walk back from its points, through the rules and events, to whatever is open."""

from collections.abc import Sequence
from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.reasoner.abduction.backward_conditions import ConditionWalk
from rulewright.reasoner.abduction.support_sets import FALSE, TRUE, SupportSets
from rulewright.reasoner.compiler.literals import GroundAtom, GroundLiteral, clash, entails
from rulewright.reasoner.compiler.normalize import NormalRule, add_inequalities_within, value_of
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import Binding, DefeatTable, Given, RuleInstance, Source
from rulewright.reasoner.engine.effects import triggered_row


class RuleWalk(ConditionWalk):
    def ways_to_change(self, question: Question, *, untold_may_conflict: bool = True) -> SupportSets:
        at = len(self.moments) - 1
        board, asked = self.moments[at].board, question.asked
        row = board.position

        def root() -> SupportSets:
            if not isinstance(asked, s.Statement) or isinstance(asked, s.Compare):
                node = add_inequalities_within(asked, self.program.vocabulary)
                return self._flip(node, row, at) if isinstance(node, s.Compare) else self._sum(node, row, at)
            if question.some:
                assert isinstance(asked, s.Related)
                scope = s.Body(question.some, (s.Related(asked.relation, asked.subject, asked.object),))
                return self._flip(s.Absent(scope), row, at)
            closed = isinstance(asked, s.Is | s.Related)
            point = s.affirmed(asked)
            return self._any(
                self._verdict(claims, at, closed, untold_may_conflict) for claims in self._claims(point, row, at)
            )

        return self._goals.solve(root) - TRUE

    def _verdict(self, claims: list[GroundLiteral], at: int, closed: bool, may_conflict: bool) -> SupportSets:
        board = self.moments[at].board
        foes = board.foes(claims)
        if held := [each for each in foes if each.status == "held"]:
            return self._all_fall(held, at)
        ways = self._sway(claims[0], at)
        if any(each.status == "held" for each in board.friends(claims[0])) or (closed and not may_conflict):
            return ways
        if any(each.status == "conflict" for each in (*foes, *board.friends(claims[0]))):
            ways |= self.if_ruled_out(claims[0])
        ways |= self._any(self._rise(each, at) for each in foes if isinstance(each, RuleInstance))
        return ways | self._any(self._gain(claim, at, board, agreeing=False, contested=closed) for claim in claims)

    # Claims

    def _sway(self, claim: GroundLiteral, at: int) -> SupportSets:
        return self._goals.value((claim[:3], at), lambda: self.tidy(self._swayed(claim, at)))

    def _swayed(self, claim: GroundLiteral, at: int) -> SupportSets:
        self._spend(3)
        board = self.moments[at].board
        friends = board.friends(claim)
        if claim[0] in board.chained and claim[1]:
            (predicate, (first, last)), middle = claim[0], board.chained[claim[0]]
            links = [pair for pair in ((first, middle[0]), middle, (middle[1], last)) if board.linked(predicate, *pair)]
            return self._any(self._sway(((predicate, pair), 1, 0, None), at) for pair in links if pair != (first, last))
        if held := [each for each in friends if each.status == "held"]:
            return self._all_fall(held, at)
        if denials := [each for each in board.foes([claim]) if isinstance(each, Given)]:
            return self._all_fall(denials, at)
        ways = self.if_stated(claim) | self._gain(claim, at, board, agreeing=True) | self._by_events(claim, at)
        ways |= self._any(self._rise(each, at) for each in friends if isinstance(each, RuleInstance))
        if claim[0][0] in self.program.shapes.transitive and claim[1]:
            ways |= self._by_chain(claim[0], at)
        return ways

    def _by_chain(self, cell: GroundAtom, at: int) -> SupportSets:
        board, (predicate, (first, last)) = self.moments[at].board, cell

        def link(*pair: int) -> SupportSets:
            return TRUE if board.linked(predicate, *pair) else self._sway(((predicate, pair), 1, 0, None), at)

        self._spend(len(board.names))
        return self._any(
            self._all(link(*pair) for pair in ((first, n), (n, last)))
            for n in range(len(board.names))
            if n not in cell[1]
        )

    def _number(self, cell: GroundAtom, at: int) -> SupportSets:
        return self._goals.value((cell, at), lambda: self.tidy(self._revalued(cell, at)))

    def _revalued(self, cell: GroundAtom, at: int) -> SupportSets:
        self._spend(3)
        board, claim = self.moments[at].board, (cell, 1, 0, 0)
        claimants = [each for _, each in board.at(cell)]
        if givens := [each for each in claimants if isinstance(each, Given)]:
            worked = (self._worked(cause, given.moment) for given in givens for cause in given.causes)
            ways = self._any(worked) | self._all_fall(givens, at)
            return ways if cell in board.values or not cell[0].startswith("number:") else self.if_supplied(cell, ways)
        ways = self._gain(claim, at, board, agreeing=True) | self._by_events((cell, 0, 0, 0), at)
        for each in claimants:
            assert isinstance(each, RuleInstance)
            ways |= self._fall(each, at) if each.status == "held" else self._rise(each, at)
            ways |= self._worked(each, at) if each.status in ("held", "conflict") else FALSE
        unspoken = cell[0].startswith("number:") and not any(each.status in ("held", "conflict") for each in claimants)
        return self.if_supplied(cell, ways) if unspoken else ways

    def _by_events(self, claim: GroundLiteral, at: int) -> SupportSets:
        """The ways for a step so far to have made a claim true, or to have left it so."""
        ways = FALSE
        for index in range(at, 0, -1):
            ways |= self._by_step(claim, index)
            for old, new in self.moments[index].dropped:
                if any(each[0] == claim[0] and entails(each, claim) for each in old.claims):
                    return ways | self._all(self._fall(cause, index) for cause in new.causes) - TRUE
        return ways

    def _by_step(self, claim: GroundLiteral, index: int) -> SupportSets:
        def ways() -> SupportSets:
            effects = self.moments[index].effects
            rising = (self._rise(each, index) for each in effects.friends(claim) if isinstance(each, RuleInstance))
            return (
                self._gain(claim, index, effects, agreeing=True) | self._more_events(claim, index) | self._any(rising)
            )

        spoken_of = claim[0][0] in self.program.affected
        return self._goals.value(("step", claim, index), ways) if spoken_of else FALSE

    def _more_events(self, claim: GroundLiteral, index: int) -> SupportSets:
        """The ways for a step to set off further events that could bear on a claim."""
        step = self.moments[index].step
        if not step or not isinstance(step.what, s.Happens):
            return FALSE
        key = step.what.event, claim[0][0], len(claim[0][1]), claim[1], claim[2], claim[3] is None
        if key not in self._raising:
            self._raising[key] = [
                head
                for head in self.program.triggered.get(step.what.event, ())
                if isinstance(head.conclusion, s.Happens) and self._may_reach(head.conclusion.event, claim)
            ]
        rows = ((head, self._triggered(head, index)) for head in self._raising[key])
        return self._any(self._applies(head, row, index) for head, row in rows if row is not None)

    @cached_property
    def _raising(self) -> dict[object, list[NormalRule]]:
        return {}

    def _may_reach(self, event: str, claim: GroundLiteral) -> bool:
        speakers = {
            head for agreeing in (True, False) for head, _ in self.program.speaking_on(claim, agreeing=agreeing)
        }
        return not speakers.isdisjoint(self.program.set_off_by(event))

    # Conclusions and effects

    def _all_fall(self, held: Sequence[Source], at: int) -> SupportSets:
        """In a loop, later supports may rest on the first, so only that is asked to fall."""
        ordered = sorted(held, key=lambda each: each.serial)
        return self._all(self._fall(each, at) for each in (ordered[:1] if self._loops else ordered))

    def _fall(self, claimant: Source, at: int) -> SupportSets:
        """The ways for something that holds not to."""
        if isinstance(claimant, Given):
            ways = self._all(self._fall(cause, claimant.moment) for cause in claimant.causes) - TRUE
            for index in range(claimant.moment + bool(not claimant.causes), at + 1):
                effects = self.moments[index].effects
                for claim in claimant.claims:
                    ways |= self._gain(claim, index, effects, agreeing=False) | self._more_events(claim, index)
                ways |= self._any(
                    self._rise(each, index) for each in effects.foes(claimant.claims) if isinstance(each, RuleInstance)
                )
            return ways
        assert isinstance(claimant, RuleInstance)
        ledger = self._ledger(claimant, at)
        ways = self._lapses(claimant, at)
        ways |= self._any(
            self._gain(claim, at, ledger, agreeing=False) for claim in claimant.claims if claimant.head.attackers
        )
        beaten = [
            each
            for each in ledger.foes(claimant.claims)
            if isinstance(each, RuleInstance) and not claimant.head.overrides(each.head)
        ]
        return ways | self._any(self._rise(each, at) for each in beaten)

    def _rise(self, instance: RuleInstance, at: int) -> SupportSets:
        """The ways for a conclusion that applies, but does not hold, to fare otherwise."""
        ledger = self._ledger(instance, at)
        if instance.status in ("struck", "off"):
            above = (
                ledger.defeaters(instance)
                if instance.status == "struck"
                else ledger.switchers(instance.head, instance.row)
            )
            return self._all(self._lapses(each, at) for each in above)
        if instance.status != "conflict":
            return FALSE
        ways = self.if_settled(instance, at)
        for side in (instance, *ledger.opponents(instance)):
            ways |= self._lapses(side, at) | self._any(
                self._gain(claim, at, ledger, agreeing=False) for claim in side.claims
            )
        return ways

    def _lapses(self, instance: RuleInstance, at: int) -> SupportSets:
        """The ways for an instance not to apply."""

        def ways() -> SupportSets:
            head, moment = instance.head, self.moments[at]
            found = self.if_dropped(instance) | self._unmet(head.scope, instance.row, at - bool(head.rule.trigger))
            for index, shared in head.switchers:
                switcher = self.program.heads[index]
                row = self._triggered(switcher, at) if head.rule.trigger else {}
                if row is not None and all(
                    row.setdefault(name, instance.row[name]) == instance.row[name] for name in shared
                ):
                    found |= self._applies(switcher, row, at)
                off = [each for each in self._ledger(instance, at).applied.get(index, ()) if each.status == "off"]
                found |= self._any(self._rise(each, at) for each in off)
            if head.rule.trigger and moment.raised_by:
                found |= self._all(self._lapses(each, moment.raised_at) for each in moment.raised_by)
            return self.tidy(found)

        return self._goals.value((instance, at), ways)

    def _worked(self, instance: RuleInstance, at: int) -> SupportSets:
        """The ways for an instance's sum to come out otherwise."""
        conclusion, before = instance.head.conclusion, at - bool(instance.head.rule.trigger)
        sums = [value_of(conclusion), conclusion.number if isinstance(conclusion, s.Adjust) else None]
        return self.if_reckoned(instance, instance.row, before) | self._any(
            self._sum(each, instance.row, before) for each in sums if each
        )

    def _gain(
        self, claim: GroundLiteral, at: int, ledger: DefeatTable, *, agreeing: bool, contested: bool = False
    ) -> SupportSets:
        """The ways for a further rule to speak on a claim, with nothing to strike it out."""
        ways, effects = FALSE, not isinstance(ledger, Database)
        speaking = self.program.speaking_on(claim, agreeing=agreeing)
        self._spend(1 + len(speaking) // 4)
        for head, shape in speaking:
            if (head.rule.trigger is not None) != effects or (contested and not head.attackers):
                continue
            start = self._triggered(head, at) if effects else {}
            row = None if start is None else head.row_for(shape, claim[0][1], start)
            if row is None:
                continue
            own: GroundLiteral = (claim[0], shape.yes, shape.no, None if shape.value is None else "missing")
            entries = ledger.at(claim[0])
            above = [
                each
                for other, each in entries
                if isinstance(each, RuleInstance)
                and each.status != "off"
                and each.head.overrides(head)
                and clash(own, other, to_strike=True)
            ]
            unless = self._all(self._lapses(each, at) for each in above)
            ways |= self.both(unless, self._applies(head, row, at)) if unless else FALSE
        return ways

    def _applies(self, head: NormalRule, row: Binding, at: int) -> SupportSets:
        before = at - bool(head.rule.trigger)
        return self._goals.value(
            (head, tuple(row.items()), at),
            lambda: self.tidy(self._met(head.scope, row, before, value_of(head.conclusion))),
        )

    def _triggered(self, head: NormalRule, at: int) -> Binding | None:
        step = self.moments[at].step
        if (
            step
            and isinstance(step.what, s.Happens)
            and head.rule.trigger
            and head.rule.trigger.event == step.what.event
        ):
            return triggered_row(self.program.vocabulary, self.moments[at].board, head, step.what)
        return None

    def _ledger(self, instance: RuleInstance, at: int) -> DefeatTable:
        return self.moments[at].effects if instance.head.rule.trigger else self.moments[at].board
