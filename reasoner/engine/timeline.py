"""Playing a situation: its facts, then each event and each event that it sets off."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.language.english import listed
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Situation, Step
from rulewright.ontology.model.traversal import substitute
from rulewright.reasoner.compiler.program import Program, compile_program
from rulewright.reasoner.compiler.schedule import Stage
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.defeat import DefeatTable, Given, RuleInstance
from rulewright.reasoner.engine.effects import changed, effects_of, fault_diagnostic, literal, made_by
from rulewright.reasoner.engine.evaluator import evaluate
from rulewright.reasoner.engine.facts import claims_of, given_of, givens_for
from rulewright.reasoner.gc_pause import no_collecting
from rulewright.reasoner.provenance.premises import named, supports


@dataclass(frozen=True)
class Moment:
    """The table after a step, which the first moment lacks. `stated` counts the situation's own steps so far.

    `effects` were matched on the board of the moment before. `raised_by` are the effects that queued this step, at
    moment `raised_at`. `dropped` pairs each given fact that went with the fact, or denial, that ended it.
    """

    board: Database
    step: Step | None = None
    stated: int = 0
    effects: DefeatTable = field(default_factory=DefeatTable)
    raised_by: tuple[RuleInstance, ...] = ()
    raised_at: int = 0
    dropped: tuple[tuple[Given, Given], ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Timeline:
    program: Program
    situation: Situation
    moments: tuple[Moment, ...]
    # The givens of each of the situation's facts.
    stated: tuple[list[Given], ...] = ()

    @property
    def board(self) -> Database:
        """The table as it stands at the end."""
        return self.moments[-1].board

    def joined_by(
        self, newcomers: Sequence[s.Is], stages: Sequence[Stage] | None = None, facts: Sequence[s.Statement] = ()
    ) -> "Timeline":
        """The timeline with more individuals at its end, and perhaps more facts about them."""
        if not newcomers:
            return self
        names = tuple(dict.fromkeys((*self.board.names, *(each.thing for each in newcomers))))
        position = {name: n for n, name in enumerate(names)}
        more = [
            given_of(self.program.shapes, each, position, Place("question"), len(self.moments) - 1)
            for each in (*newcomers, *facts)
        ]
        board = evaluate(self.program, names, [*self.board.givens, *more], stages)
        return replace(self, moments=(*self.moments[:-1], replace(self.moments[-1], board=board)))


@no_collecting()
def play(
    program: Program, situation: Situation, stages: Sequence[Stage] | None = None, stated: Sequence[list[Given]] = ()
) -> Timeline:
    """With `stages`, only those standing heads are evaluated. `stated` may be had from the same first facts."""
    said = [*(fact.statement for fact in situation.facts[len(stated) :]), *(step.what for step in situation.steps)]
    opposed = {
        name
        for each in said
        if isinstance(each, s.Gets) and each.against
        for name in program.vocabulary.members(each.modifier)
    }
    if not opposed <= program.directed:
        program, stages = compile_program(program.rulebook, frozenset(opposed)), None
    game = _Game(program, situation, stages, stated)
    for number, step in enumerate(situation.steps, 1):
        if isinstance(step.what, s.Happens):
            game.run(step, number)
        else:
            game.change(step, step.what, number)
    return Timeline(program, situation, tuple(game.moments), game.stated)


class _Game:
    def __init__(
        self, program: Program, situation: Situation, stages: Sequence[Stage] | None, stated: Sequence[list[Given]]
    ) -> None:
        self.program, self.names, self.stages = program, situation.individuals, stages
        self.position = {name: n for n, name in enumerate(self.names)}
        self.say = Phrasebook(program.vocabulary)
        self.stated = (
            *stated,
            *[self._givens(fact.statement, fact.place, 0) for fact in situation.facts[len(stated) :]],
        )
        givens = [given for each in self.stated for given in each]
        # Whatever takes part in a step is on the table, and of its kind, from the start. States come later.
        vocabulary = program.vocabulary
        for step in situation.steps:
            for each in kinds_implied(vocabulary, step.what):
                kind = (
                    vocabulary.root(each.kind)
                    if each.kind in vocabulary.states or isinstance(step.what, s.Is)
                    else each.kind
                )
                givens += self._givens(s.Is(each.thing, kind), step.place, 0)
        self.moments = [Moment(evaluate(program, self.names, givens, stages))]

    @property
    def board(self) -> Database:
        return self.moments[-1].board

    def change(self, step: Step, statement: s.Statement, stated: int) -> None:
        if step.retract:
            assert isinstance(statement, s.Is | s.Related)
            statement = replace(statement, positive=False)
        facts = self._givens(statement, step.place, len(self.moments))
        givens, dropped = changed(self.board, *(([], facts) if step.retract else (facts, [])))
        self.moments.append(Moment(self._evaluate(givens), step, stated, dropped=tuple(dropped)))

    def run(self, first: Step, stated: int) -> None:
        queue: deque[tuple[Step, tuple[RuleInstance, ...], int]] = deque([(first, (), 0)])
        start, seen = len(self.moments), dict[object, int]()
        while queue:
            step, raised_by, raised_at = queue.popleft()
            assert isinstance(step.what, s.Happens)
            if not raised_by:
                self._admit(step, step.what)
            before, now = self.board, len(self.moments)
            effects = effects_of(self.program, before, step.what)
            raised, warnings = self._raised(effects)
            givens, dropped = changed(before, *made_by(self.program, before, effects, step.place, now))
            warnings += self._forbidden(step.what)
            self.moments.append(
                Moment(
                    self._evaluate(givens), step, stated, effects, raised_by, raised_at, tuple(dropped), tuple(warnings)
                )
            )
            queue += [(Step(event, place=step.place), tuple(causes), now) for event, causes in raised]
            if queue:
                state = frozenset(given.statement for given in givens), tuple(each[0] for each in queue)
                if state in seen or now - start + len(queue) > limits.CHAINED_EVENTS:
                    raise self._endless(
                        first, seen.get(state, (start + now) // 2), [each for _, causes in raised for each in causes]
                    )
                seen[state] = now

    def _givens(self, statement: s.Statement, place: Place, moment: int) -> list[Given]:
        return givens_for(self.program.shapes, statement, self.position, self.program.directed, place, moment)

    def _evaluate(self, givens: list[Given]) -> Database:
        return self.board if givens == self.board.givens else evaluate(self.program, self.names, givens, self.stages)

    def _admit(self, step: Step, event: s.Happens) -> None:
        """Whatever stands in an event is of the kind that its declaration names, even if that is a state."""
        lacking = [each for each in kinds_implied(self.program.vocabulary, event) if not supports(self.board, each)]
        if lacking:
            more = [given for each in lacking for given in self._givens(each, step.place, len(self.moments) - 1)]
            self.moments[-1] = replace(self.moments[-1], board=self._evaluate([*self.board.givens, *more]))

    def _raised(self, effects: DefeatTable) -> tuple[list[tuple[s.Happens, list[RuleInstance]]], list[str]]:
        raised: dict[s.Happens, list[RuleInstance]] = {}
        warnings = []
        for instance in effects.with_status("held"):
            if isinstance(effect := instance.head.conclusion, s.Happens):
                event = substitute(effect, named(self.board, instance.row))
                values = [self._value(each, instance) for each in effect.arguments if not isinstance(each, str)]
                if None in values:
                    warnings.append(
                        f'"{self.say.effect(event)}" (rule {instance.head.rule.name}) is left out: it lacks a number'
                    )
                    continue
                arguments = tuple(each if isinstance(each, str) else values.pop(0) or each for each in event.arguments)
                raised.setdefault(s.Happens(event.event, arguments), []).append(instance)
        return sorted(raised.items(), key=lambda each: self.say.effect(each[0]).casefold()), warnings

    def _value(self, value: s.Expression, instance: RuleInstance) -> s.Expression | None:
        try:
            number = self.program.matcher.worker(value)(self.board, instance.row)
        except Fault as fault:
            raise InputError(fault_diagnostic(self.board, instance.head.rule, instance.row, str(fault))) from None
        return None if number is None else literal(self.program.vocabulary, value, number)

    def _forbidden(self, event: s.Happens) -> list[str]:
        action = self.program.vocabulary.signatures["event", event.event].does
        if action is None:
            return []
        things = tuple(each for each in event.arguments if isinstance(each, str))[: action.split().count("_")]
        ban = s.Acts("may not", action, things)
        bans = [
            each
            for each in self.board.friends(claims_of(self.program.shapes, ban, self.position)[0])
            if each.status in ("held", "conflict")
        ]
        if not bans:
            return []
        rules = listed(sorted({each.head.rule.name for each in bans if isinstance(each, RuleInstance)}))
        disputed = "" if any(each.status == "held" for each in bans) else ", though another rule disputes that"
        source = f" (rule {rules})" if rules else ""
        return [f'"{self.say.effect(event)}" was played, but {self.say.statement(ban)}{source}{disputed}']

    def _endless(self, first: Step, since: int, latest: list[RuleInstance]) -> InputError:
        causes = [*latest, *(each for moment in self.moments[since + 1 :] for each in moment.raised_by)]
        rules = {each.head.rule.name: each.head.rule for each in causes}
        names = listed([f"{name} ({rules[name].place})" for name in sorted(rules)])
        message = f'"{self.say.effect(first.what)}" sets off a chain of events that does not end, through {names}'
        return refuse(
            "endless-chain", message, first.place, "give one of these rules a condition that the chain uses up"
        )
