"""Conclusions that break the vocabulary only together: an `impossible`, or a transitive relation against its denial."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.reasoner.compiler.dependencies import topics
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.warnings import board_warnings, rule_names
from rulewright.reasoner.smt.driver.goals import Goal
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import point_at
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.encode_verdict import Point
from rulewright.reasoner.smt.encoding.formula import FALSE, Lit
from rulewright.reasoner.smt.encoding.guards import Guard


@dataclass(frozen=True)
class Broken:
    """`warning` is the one that the witness raises."""

    witness: Witness
    rules: tuple[str, ...]
    point: Point | None
    warning: str


@dataclass(frozen=True)
class Breach(Task):
    """Of one of the impossibles of `clause` or, with no clause, of the one rule's denial. Its result is a Broken."""

    clause: str | None = None
    nth: int = 0
    doing = "Looking for breaches of the vocabulary"

    def slices(self) -> list[tuple[str, str]]:
        return [("book", "")] if self.clause is None else [("impossible", self.clause)]

    def run(self, searcher: Searcher) -> Broken | None:
        guard = Guard("rule", self.rules[0], 0) if self.clause is None else Guard("impossible", self.clause, 0)
        return searcher.find(Goal(self._formula, self._shown, tolerated=[guard]))

    def _formula(self, plays: Sequence[Play]) -> Lit:
        board = plays[0].board(0)
        circuit, contest, plans = board.circuit, board.contest, board.plans
        bare = SymbolicDatabase(plans, circuit, len(board.individuals), board.givens, ruled=False)
        if self.clause is not None:
            scopes = plans.impossibles[self.clause]
            together = circuit.any(
                _together(board, bare, scopes[self.nth], row) for row in board.rows(scopes[self.nth], {})
            )
            return circuit.both(together, *(-bare.meets(scope, {}) for scope in scopes))
        denials = [
            (contest.held(each), denial.relation, contest.places(each))
            for head in plans.heads_of[self.rules[0]]
            if isinstance(denial := head.conclusion, s.Related) and not denial.positive
            for each in contest.instances(head)
        ]
        chained = circuit.any(circuit.both(held, board.link(relation, *places)) for held, relation, places in denials)
        lost = circuit.any(circuit.both(held, bare.link(relation, *places)) for held, relation, places in denials)
        return circuit.both(chained, -lost) if denials else FALSE

    def _shown(self, witness: Witness, timelines: Sequence[Timeline]) -> Broken | None:
        [timeline] = timelines
        board = timeline.board
        warnings = list(board_warnings(board))
        if not board.breaches or len(warnings) != len(board.breaches):
            return None
        breach, warning = max(zip(board.breaches, warnings, strict=True), key=lambda each: len(each[0].instances))
        instances = breach.instances
        return Broken(witness, rule_names(instances), point_at(timeline, instances[0]), warning)


def _together(board: SymbolicDatabase, bare: SymbolicDatabase, scope: s.Body, row: Binding) -> Lit:
    """Whether the row meets the scope by two conclusions or more.

    One conclusion that is at odds with the given facts is how a book refuses a wrong set-up, and is no fault.
    """
    circuit = board.circuit
    kinds = [(kind, row[thing.name]) for thing in scope.things for kind in thing.kinds if kind not in BUILT_IN]
    given = [*(bare.kind(*each) for each in kinds), *(bare.condition(each, row) for each in scope.conditions)]
    return circuit.both(board.meets(scope, row), -circuit.at_most_one([-lit for lit in given]))


def breach_tasks(plans: ProgramIndex) -> Iterator[Breach]:
    """For each impossible that a rule feeds, and each rule that denies a transitive relation."""
    program = plans.program
    for clause, scopes in plans.impossibles.items():
        for nth, scope in enumerate(scopes):
            read = [name for name, _ in topics(scope, plans.vocabulary)]
            if any(
                program.schedule.needs[program.schedule.topics[name]]
                for name in read
                if name in program.schedule.topics
            ):
                yield Breach((), clause, nth)
    for predicate in sorted(plans.shapes.transitive):
        deniers = {head.rule.name for head, shape in plans.claimants.get((None, predicate), ()) if shape.no}
        yield from (Breach((rule,)) for rule in sorted(deniers))
