"""Proofs: from a conclusion down to given facts, with the rules that lost on the way."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import rewrite, substitute
from rulewright.reasoner.compiler.normalize import as_written, value_of
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.defeat import DefeatTable, Given, RuleInstance, Source
from rulewright.reasoner.engine.effects import literal
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.axiom_support import grounds_for, override_clauses, value_clause
from rulewright.reasoner.provenance.premises import Atom, Evaluated, Premises, chain, claim_of, named, supports
from rulewright.reasoner.provenance.warnings import concluded, said, spoken

How = Literal[
    "given", "rule", "event", "effect", "vocabulary", "untold", "sum", "table", "conflict", "overridden", "switched off"
]


@dataclass(frozen=True)
class ProofStep:
    """One statement of a proof. `premises` and `beat` are the indexes of other steps.

    `clause` is that of its rule or table; `relies_on`, those of the axioms, values and overrides that it needs.
    `beat` are the conclusions that lost on this point; the premises of one of those are whatever beat it.
    """

    statement: str
    how: How
    rule: str | None = None
    clause: str | None = None
    premises: tuple[int, ...] = ()
    beat: tuple[int, ...] = ()
    relies_on: tuple[str, ...] = ()
    note: str = ""


class Prover:
    """Builds one proof, in which a step that is needed twice stands once. Call `finish` for its steps."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.program, self.vocabulary = timeline, timeline.program, timeline.program.vocabulary
        self.atoms: list[Atom] = []
        self._index: dict[Hashable, int] = {}
        self._steps: list[ProofStep] = []
        self._waiting: deque[Callable[[], ProofStep]] = deque()

    def finish(self) -> tuple[ProofStep, ...]:
        while self._waiting:
            self._steps.append(self._waiting.popleft()())
        return tuple(self._steps)

    def claimant(self, claimant: Source, at: int) -> int:
        if isinstance(claimant, Given):
            return self._step(claimant, lambda: self._given(claimant))
        assert isinstance(claimant, RuleInstance)
        return self._step(claimant, lambda: self._instance(claimant, at))

    def atom(self, atom: Atom, at: int, support: Source | None = None) -> int:
        """The step for an atom that holds, by way of `support` or else of whatever first made it hold."""
        board = self._board(at)
        self.atoms.append(atom)
        if isinstance(atom, s.Related) and atom.positive and (links := chain(board, atom)):
            clauses, note = grounds_for(self.vocabulary, atom, links[0])
            return self._step(
                (atom, at),
                lambda: ProofStep(self._say(atom), "vocabulary", None, None, self._all(links, at), (), clauses, note),
            )
        found = support or next(iter(supports(board, atom)), None)
        if found is None:
            unknown = f"{self._say(atom)} is unknown" if isinstance(atom, s.NumberOf) else self._say(atom)
            return self._step((atom, at), lambda: ProofStep(unknown, "untold"))
        source: Any = found.statement if isinstance(found, Given) else concluded(board, found)  # type: ignore[arg-type]
        if source == atom or isinstance(atom, s.NumberOf | s.Gets):
            return self.claimant(found, at)
        self.atoms += [source] if isinstance(source, s.Is) else []
        clauses, note = grounds_for(self.vocabulary, atom, source)
        return self._step(
            (atom, at, found),
            lambda: ProofStep(
                self._say(atom), "vocabulary", None, None, (self.claimant(found, at),), (), clauses, note
            ),
        )

    def reckoned(self, reckoned: Evaluated, at: int) -> int:
        node, names = reckoned.node, named(self._board(at), reckoned.row)
        if isinstance(node, s.Absent):
            return self._absent(substitute(as_written(node.scope), names), at)
        return self._step((id(node), tuple(reckoned.row.items()), at), lambda: self._reckoning(reckoned, at))

    def untold(self, atom: Atom, at: int, lost: Iterable[tuple[RuleInstance, int]] = ()) -> int:
        return self._step(
            ("untold", atom, at),
            lambda: ProofStep(self._say(atom), "untold", beat=tuple(self.claimant(*each) for each in lost)),
        )

    def _step(self, key: Hashable, make: Callable[[], ProofStep]) -> int:
        if key not in self._index:
            self._index[key] = len(self._index)
            self._waiting.append(make)
        return self._index[key]

    def _board(self, at: int) -> Database:
        return self.timeline.moments[at].board

    def _say(self, node: object) -> str:
        return spoken(self.vocabulary, node if isinstance(node, Atom) else as_written(node))

    def _all(self, premises: Iterable[Atom | Evaluated], at: int) -> tuple[int, ...]:
        """A kind goes without saying if another premise implies it, or if it is built in and was given."""
        found, premises = [], list(premises)
        implied = {
            kind for each in premises if isinstance(each, s.Related) for kind in kinds_implied(self.vocabulary, each)
        }
        premises = [each for each in premises if not isinstance(each, s.Is) or each not in implied]
        for each in premises:
            if isinstance(each, Evaluated):
                found.append(self.reckoned(each, at))
            elif not (
                isinstance(each, s.Is)
                and each.kind in a.BUILT_IN
                and isinstance(supports(self._board(at), each)[0], Given)
            ):
                found.append(self.atom(each, at))
        return tuple(dict.fromkeys(found))

    def _given(self, given: Given) -> ProofStep:
        causes = [self.claimant(cause, given.moment) for cause in given.causes]
        adjusted = given.causes and isinstance(given.causes[0].head.conclusion, s.Adjust)
        if adjusted and isinstance(given.statement, s.Compare) and isinstance(given.statement.left, s.NumberOf):
            causes.append(self.atom(given.statement.left, given.moment - 1))
        relies_on = value_clause(self.vocabulary, given.statement)
        return ProofStep(
            said(self._board(given.moment), given),
            "effect" if causes else "given",
            premises=tuple(causes),
            relies_on=relies_on,
        )

    def _instance(self, instance: RuleInstance, at: int) -> ProofStep:
        rule, rulebook = instance.head.rule, self.program.rulebook
        ledger: DefeatTable = self.timeline.moments[at].effects if rule.trigger else self._board(at)
        step = ProofStep(said(self._board(at), instance), "rule", rule.name, rulebook.clause_of[rule.name])
        if instance.status in ("struck", "off"):
            above = (
                ledger.defeaters(instance)
                if instance.status == "struck"
                else ledger.switchers(instance.head, instance.row)
            )
            winner = min(
                above,
                key=lambda each: (
                    each.status != "held",
                    rulebook.clauses[rulebook.clause_of[each.head.rule.name]].assumed,
                ),
            )
            clauses = (
                override_clauses(rulebook, winner.head.rule.name, rule.name) if instance.status == "struck" else ()
            )
            how: How = "overridden" if instance.status == "struck" else "switched off"
            return replace(
                step, how=how, premises=(self.claimant(winner, at),), relies_on=clauses, note=winner.head.rule.name
            )
        before = at - bool(rule.trigger)
        premises = Premises(self.program, self._board(before), instance.serial)
        value = value_of(instance.head.conclusion)
        needed = [
            *premises.of_scope(instance.head.scope, instance.row),
            *(premises.of_sum(value, instance.row) if value else ()),
        ]
        found = (*([self._event(at)] if rule.trigger else []), *self._all(needed, before))
        lost = (
            []
            if not instance.head.attackers
            else [
                *ledger.struck_by(instance),
                *(each for each in ledger.foes(instance.claims) if each.status in ("struck", "off")),
            ]
        )
        return replace(
            step,
            how="conflict" if instance.status == "conflict" else "rule",
            premises=found,
            beat=tuple(dict.fromkeys(self.claimant(each, at) for each in lost)),
            relies_on=value_clause(self.vocabulary, instance.head.conclusion, rule),
        )

    def _event(self, at: int) -> int:
        moment = self.timeline.moments[at]
        assert moment.step
        if moment.raised_by:
            return self.claimant(moment.raised_by[0], moment.raised_at)
        return self._step(("event", at), lambda: ProofStep(self._say(moment.step and moment.step.what), "event"))

    def _absent(self, scope: s.Body, at: int) -> int:
        board, only = self._board(at), scope.conditions[0] if len(scope.conditions) == 1 and not scope.things else None
        if isinstance(only, s.Is | s.Related) or (
            isinstance(only, s.Gets) and only.modifier in self.vocabulary.modifiers
        ):
            denial = replace(only, positive=False)
            if isinstance(denial, s.Gets):
                denial = replace(
                    denial, purpose=denial.purpose or self.vocabulary.modifiers[denial.modifier].purposes[0]
                )
            if supports(board, denial):
                return self.atom(denial, at)
            friends = board.friends(claim_of(board, replace(denial, positive=True)))
            return self.untold(
                denial,
                at,
                [(each, at) for each in friends if isinstance(each, RuleInstance) and each.status in ("struck", "off")],
            )
        return self._step((scope, at), lambda: ProofStep(self._say(s.Absent(scope)), "untold"))

    def _reckoning(self, reckoned: Evaluated, at: int) -> ProofStep:
        node, row, board = reckoned.node, reckoned.row, self._board(at)
        premises = Premises(self.program, board)

        def with_values(each: Any) -> Any:
            return literal(self.vocabulary, each, row[f"={each.name}"]) if isinstance(each, s.EventValue) else each

        text = self._say(rewrite(substitute(node, named(board, row)), with_values))
        step = ProofStep(text, "sum", premises=self._all(premises.of_reckoned(reckoned), at))
        if isinstance(node, s.Absent | s.Compare):
            return step
        try:
            value = self.program.matcher.worker(node)(board, row)
        except Fault:
            value = None
        step = replace(
            step,
            statement=f"{text} is {'unknown' if value is None else self._say(literal(self.vocabulary, node, value))}",
        )
        if isinstance(node, s.Lookup):
            case = premises.case(node, row)
            clause = self.vocabulary.source.get(self.vocabulary.tables[node.table])
            return replace(
                step, how="table", clause=clause, note=f"row {case.row}" if case else "no row fits what is known"
            )
        return step


def clauses_used(steps: Iterable[ProofStep]) -> list[str]:
    """The clauses that a proof rests on. That of a rule which lost is not among them."""
    own = (
        [*([step.clause] if step.clause and step.how not in ("overridden", "switched off") else []), *step.relies_on]
        for step in steps
    )
    return list(dict.fromkeys(clause for clauses in own for clause in clauses))
