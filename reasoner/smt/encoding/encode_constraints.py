"""Conclusions that break the vocabulary only together: an `impossible`, or a transitive relation against its denial."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.judge import rule_names
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.anomalies import lost_conclusions
from rulewright.reasoner.smt.driver.goals import Goal
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import point_at
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.formula import FALSE, Lit
from rulewright.reasoner.smt.encoding.guards import Guard


@dataclass(frozen=True)
class Broken:
    """In the witness, `atoms` hold by way of `rules`, against the impossible of `clause` or else transitivity."""

    witness: Witness
    rules: tuple[str, ...]
    point: ir.Atom | None
    atoms: tuple[ir.Atom, ...]
    clause: str | None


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
        db = plays[0].db(0)
        circuit, contest, index = db.circuit, db.contest, db.index
        bare = SymbolicDatabase(index, circuit, len(db.individuals), db.givens, ruled=False)
        if self.clause is not None:
            bodies = index.impossibles[self.clause]
            together = circuit.any(
                _together(db, bare, bodies[self.nth], binding) for binding in db.bindings(bodies[self.nth], {})
            )
            return circuit.both(together, *(-bare.meets(body, {}) for body in bodies))
        denials = [
            (contest.held(each), denial.symbol, contest.places(each))
            for rule in index.rules_of[self.rules[0]]
            if (denial := rule.atom) and denial.sort == "relation" and not denial.positive
            for each in contest.instances(rule)
        ]
        chained = circuit.any(circuit.both(held, db.link(relation, *places)) for held, relation, places in denials)
        lost = circuit.any(circuit.both(held, bare.link(relation, *places)) for held, relation, places in denials)
        return circuit.both(chained, -lost) if denials else FALSE

    def _shown(self, witness: Witness, timelines: Sequence[Timeline]) -> Broken | None:
        [timeline] = timelines
        db = timeline.db
        if not db.breaches or any(lost_conclusions(db)):
            return None
        breach = max(db.breaches, key=lambda each: len(each.instances))
        point = point_at(timeline, breach.instances[0])
        return Broken(witness, rule_names(breach.instances), point, breach.atoms, breach.clause)


def _together(db: SymbolicDatabase, bare: SymbolicDatabase, body: ir.Body, binding: Binding) -> Lit:
    """Whether the binding meets the body by two conclusions or more.

    One conclusion that is at odds with the given facts is how a book refuses a wrong set-up, and is no fault.
    """
    circuit = db.circuit
    kinds = [
        (kind, binding[variable.name]) for variable in body.variables for kind in variable.kinds if kind not in BUILT_IN
    ]
    given = [*(bare.kind(*each) for each in kinds), *(bare.condition(each, binding) for each in body.conditions)]
    return circuit.both(db.meets(body, binding), -circuit.at_most_one([-lit for lit in given]))


def breach_tasks(index: ProgramIndex) -> Iterator[Breach]:
    """For each impossible that a rule feeds, and each rule that denies a transitive relation."""
    for clause, bodies in index.impossibles.items():
        for nth, body in enumerate(bodies):
            if any(name in index.slicer.feeders for name, _ in predicates(body)):
                yield Breach((), clause, nth)
    for predicate in sorted(index.symbols.transitive):
        deniers = {rule.name for rule, pattern in index.speakers.get((None, predicate), ()) if pattern.no}
        yield from (Breach((rule_name,)) for rule_name in sorted(deniers))
