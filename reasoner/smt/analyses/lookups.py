"""Whether a rule can come to the part of a table in which rows overlap, or none fits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import assert_never

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.traversal import free_variables, walk
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of, risky
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.formula import FALSE, OUT_OF_TIME, TRUE, GaveUp, Lit

# The keys that fit all of these cases.
Region = tuple[ir.Case, ...]
_ENOUGH = 5


@dataclass(frozen=True)
class Reached(Task):
    """Its result has the places, among `regions`, of the first few that the rule's `nth` look-up can be made in.

    With `whole`, the numbers that a situation gives are 1, 2, 3…
    """

    nth: int
    regions: tuple[Region, ...]
    whole: bool = False
    doing = "Reading tables"

    def run(self, searcher: Searcher) -> tuple[int, ...]:
        rule, lookup = lookups_of(searcher.index.rules_of[self.rules[0]])[self.nth]

        def reached(regions: Sequence[Region]) -> bool:
            """Where the solver cannot tell, the table's flaw stands."""
            try:
                return searcher.satisfiable(partial(_made_in, rule, lookup, regions), event_of(rule), whole=self.whole)
            except GaveUp as error:
                if str(error) == OUT_OF_TIME:
                    raise
                return True

        if not reached(self.regions):
            return ()
        return tuple(islice((n for n, each in enumerate(self.regions) if reached([each])), _ENOUGH))


def lookups_of(rules: Sequence[NormalRule]) -> list[tuple[NormalRule, ir.Conditional]]:
    nodes = ((rule, node) for rule in rules for node in walk(rule.body, rule.conclusion))
    return [(rule, node) for rule, node in nodes if isinstance(node, ir.Conditional)]


def stays_whole(index: ProgramIndex, value: ir.Expression, seen: set[str]) -> bool:
    """True only if it is plainly a whole number whenever the given numbers are, which spares the solver."""

    def concluded(predicate: str) -> bool:
        speakers = () if predicate in seen else index.slicer.speakers.get(predicate, ())
        seen.add(predicate)
        return all(stays_whole(index, rule.value, seen) for rule, _ in speakers if rule.value)

    match value:
        case ir.Constant(number):
            return number.denominator == 1
        case ir.Atom(predicate):
            return concluded(predicate)
        case ir.Arithmetic(operator, operands):
            rounds = operator in ("floor", "ceil")
            return rounds or (operator != "/" and all(stays_whole(index, each, seen) for each in operands))
        case ir.Aggregate(_, gathered):
            return gathered is None or stays_whole(index, gathered, seen)
        case ir.Conditional(_, cases):
            return all(each.value is None or each.value.denominator == 1 for each in cases)
        case ir.Total(operation, _, parts):
            defaults = (each.default[1] for each in parts if each.default and each.default[0] == operation)
            return all(each.denominator == 1 for each in defaults) and all(
                concluded(each.atom.predicate) for each in parts
            )
        case ir.Parameter():
            return True
        case ir.Roll() | ir.Naturals():
            return False
        case _:
            assert_never(value)


def _made_in(rule: NormalRule, lookup: ir.Conditional, regions: Sequence[Region], play: Play) -> Lit:
    db, circuit = play.db(0), play.circuit
    contest = play.step(1)[0][1] if rule.trigger else db.contest
    start, met = contest.start(rule)
    if met == FALSE or not {each.name for each in rule.body.variables}.issuperset(free_variables(lookup)):
        # A look-up within a total, or within `unless`, is taken to be made for anything.
        return FALSE if met == FALSE else TRUE
    tests = [[replace(lookup, cases=(replace(case, value=1),)) for case in region] for region in regions]

    def within(binding: Binding) -> Lit:
        return circuit.any(circuit.all(db.expressions.value(each, binding).known for each in some) for some in tests)

    if any(node is lookup for node in walk(rule.conclusion)):
        return circuit.any(
            circuit.both(contest.held(each), within(contest.binding(each))) for each in contest.instances(rule)
        )
    safe = ir.Body(rule.body.variables, tuple(each for each in rule.body.conditions if each not in risky(rule.body)))
    return circuit.both(
        met, circuit.any(circuit.both(db.meets(safe, each), within(each)) for each in db.bindings(safe, start))
    )
