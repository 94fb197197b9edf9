"""Bottom-up evaluation of a slice, stratum by stratum. Every instance is kept, for the proofs."""

from collections.abc import Iterable

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, ground
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import MISSING, Value
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import DefeatTable
from rulewright.reasoner.engine.instances import Binding, Fault, RuleInstance
from rulewright.reasoner.engine.plans import Plans, Stage
from rulewright.reasoner.engine.slicing import Slice
from rulewright.reasoner.engine.vectorized_rules import MaskDefeat, VectorizedResult

# What a rule came to, if it applied to anyone.
Result = VectorizedResult | list[RuleInstance]


def serial_of(stratum: int, phase: int, index: int) -> int:
    """The order in which conclusions hold. It is the same whichever slices are evaluated, and in whatever order."""
    return ((stratum + 1) << 26 | phase << 24 | index) << 24


class Evaluator:
    """It fills one database, and keeps each rule's result by its index."""

    def __init__(self, plans: Plans, db: Database) -> None:
        self._plans, self._masks = plans, MaskDefeat(db)
        self.results: dict[int, Result] = {}
        self.vectorized: dict[str, list[VectorizedResult]] = {}

    def evaluate(self, db: Database, rules: Slice) -> None:
        matching, work, db.work = db.matching, db.work, 0
        for stage in self._plans.schedule(rules):
            (self._loop if stage.loops else self._stage)(db, stage)
        db.matching, db.work = matching, work

    def restore(self, db: Database, results: Iterable[tuple[int, Result]]) -> None:
        """Take over what rules came to on another database, where all that they depend on was the same."""
        held = []
        for index, result in results:
            if isinstance(result, VectorizedResult):
                self._keep(db, result)
                continue
            self.results[index] = db.applied[index] = result
            for instance in result:
                db.enter(instance)
            held += [each for each in result if each.status == "held"]
        for instance in sorted(held, key=lambda each: each.serial):
            _hold(db, instance, instance.serial)

    def _stage(self, db: Database, stage: Stage) -> None:
        masks, absent, one_by_one = self._masks, ~db.present, stage.one_by_one
        for vector in stage.vectorized:
            if vector.needs & absent:
                continue
            db.matching = vector.rule
            if not vector.is_number:
                if mask := vector.choose(db):
                    masks.applied[vector.index], masks.where[vector.index] = vector, mask
            elif (result := vector.numbers(db, serial_of(stage.stratum, 0, vector.index))) is None:
                one_by_one = [*one_by_one, vector.rule]
            elif result.applies:
                self._keep(db, result)
        for rule in one_by_one:
            db.matching = rule
            if bindings := self._plans.join(rule.body)(db, {}):
                apply(self._plans, db, db, rule, bindings)
                self.results[rule.index] = db.applied[rule.index]
        for index in stage.settles:
            if index in masks.applied:
                self._keep(db, masks.settle(masks.applied[index], serial_of(stage.stratum, 1, index)))
            elif type(instances := self.results.get(index)) is list:
                for serial, instance in enumerate(instances, serial_of(stage.stratum, 2, index)):
                    if db.settle(instance) == "held":
                        _hold(db, instance, serial)

    def _loop(self, db: Database, stage: Stage) -> None:
        """Semi-naive: after the first round, a new binding must have an individual that the last round touched."""
        seen: dict[NormalRule, set[frozenset[tuple[str, int]]]] = {rule: set() for rule in stage.one_by_one}
        settles, serial, first = set(stage.settles), serial_of(stage.stratum, 0, 0), True
        waiting = [each for index in stage.settles for each in db.applied.get(index, ())]
        while first or db.touched:
            db.masks["touched"], db.touched = db.touched, 0
            for rule in stage.one_by_one:
                db.matching, body = rule, rule.body
                whole = first or not body.variables or any(isinstance(each, ir.Or) for each in body.conditions)
                starts = [None] if whole else [variable.name for variable in body.variables]
                joins = (self._plans.join(body, (), name) for name in starts)
                found = {frozenset(binding.items()): binding for join in joins for binding in join(db, {})}
                made = apply(self._plans, db, db, rule, [each for key, each in found.items() if key not in seen[rule]])
                self.results[rule.index] = db.applied[rule.index]
                seen[rule].update(found)
                waiting += made if rule.index in settles else ()
            first = False
            for instance in waiting:
                if db.settle(instance, final=False) == "held":
                    _hold(db, instance, serial := serial + 1)
            waiting = [each for each in waiting if each.status == "conflict"]

    def _keep(self, db: Database, result: VectorizedResult) -> None:
        predicate, _, yes, no, _ = result.rule.patterns[0]
        self.results[result.rule.index] = result
        self.vectorized.setdefault(predicate, []).append(result)
        if result.values is not None:
            db.values.update(result.values)
            db.masks[predicate] |= result.held
        elif predicate == KIND:
            db.gain_kinds(result.held, yes)
        else:
            db.stand(predicate, result.held, (), yes, no)


def apply(
    plans: Plans, db: Database, table: DefeatTable, rule: NormalRule, bindings: list[Binding]
) -> list[RuleInstance]:
    """Enter a rule's conclusion in the table for each binding, with its sum worked out on the database."""
    work, operation = rule.value and plans.expression(rule.value), rule.operation
    patterns, terms, made = rule.patterns, rule.terms, []
    off = [(shared, _switched_off(table, index, shared)) for index, shared in rule.switchers]
    for binding in bindings:
        own: Value = None
        failure = None
        if work:
            try:
                number = work(db, binding)
            except Fault as fault:
                number, failure = None, fault.failure
            own = MISSING if number is None else (operation, number) if operation else number
        literals = ground(patterns, tuple([binding[name] for name in terms]), own) if patterns else []
        instance = RuleInstance(rule, binding, own, literals, failure)
        if off and any(tuple([binding[name] for name in shared]) in where for shared, where in off):
            instance.status = "off"
        table.enter(instance)
        made.append(instance)
    table.applied.setdefault(rule.index, []).extend(made)
    return made


def _switched_off(table: DefeatTable, switcher: int, shared: tuple[str, ...]) -> set[tuple[int, ...]]:
    active = (each for each in table.applied.get(switcher, ()) if each.status != "off")
    return {tuple([each.binding[name] for name in shared]) for each in active}


def _hold(db: Database, instance: RuleInstance, serial: int) -> None:
    instance.serial = serial
    for literal in instance.literals:
        db.establish(literal)
