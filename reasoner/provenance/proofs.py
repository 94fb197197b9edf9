"""Why provenance: derivations from a conclusion down to given facts, with the rules that lost on the way."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal, NamedTuple, TypeAlias

from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.scenario import Step
from rulewright.reasoner.compiler.traversal import free_variables, instantiated
from rulewright.reasoner.engine.instances import Binding, Fault, Given, RuleInstance, Source
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.premises import Evaluated, Premise, Premises, chain, supports
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.axiom_support import Entailment, entailment, modifier_clauses, override_clauses

How = Literal[
    "given", "rule", "event", "effect", "vocabulary", "untold", "sum", "table", "conflict", "overridden", "switched off"
]
Subject: TypeAlias = ir.Atom | Given | RuleInstance | Evaluated | Step


class Derivation(NamedTuple):
    """One step of a proof. `premises` and `beat` are the indexes of other steps.

    `clause` is that of its rule or table; `relies_on`, those of the axioms, values and overrides that it needs.
    `beat` are the conclusions that lost on this point; the premises of one of those are whatever beat it.
    `because` is the entailment, the case that fits, or the winner. `value` is what an expression came to.
    """

    subject: Subject
    how: How
    clause: str | None = None
    premises: tuple[int, ...] = ()
    beat: tuple[int, ...] = ()
    relies_on: tuple[str, ...] = ()
    because: Entailment | ir.Case | RuleInstance | None = None
    value: ir.Number | None = None


class Prover:
    """Builds one proof, in which a step that is needed twice stands once. A step is derived when it is first read.

    Without `losers`, no step says what it beat.
    """

    def __init__(self, timeline: Timeline, *, losers: bool = True) -> None:
        self.timeline, self.program, self.vocabulary = timeline, timeline.program, timeline.program.vocabulary
        self.atoms: list[ir.Atom] = []
        self._losers = losers
        self._index: dict[Hashable, int] = {}
        self._makers: dict[int, Callable[[], Derivation]] = {}
        self._derived: dict[int, Derivation] = {}
        self._steps: list[Derivation] = []

    def step(self, index: int) -> Derivation:
        if index not in self._derived:
            self._derived[index] = self._makers.pop(index)()
        return self._derived[index]

    def finish(self) -> list[Derivation]:
        """Every step so far, and all that they rest on."""
        while len(self._steps) < len(self._index):
            self._steps.append(self.step(len(self._steps)))
        return self._steps

    def source(self, source: Source, at: int) -> int:
        if isinstance(source, Given):
            return self._step(source, lambda: self._given(source))
        assert isinstance(source, RuleInstance)
        return self._step(source, lambda: self._instance(source, at))

    def atom(self, atom: ir.Atom, at: int, support: Source | None = None) -> int:
        """The step for an atom that holds, by way of `support` or else of whatever first made it hold."""
        db = self._db(at)
        self.atoms.append(atom)
        if atom.positive and (links := chain(db, atom)):
            return self._step((atom, at), lambda: self._entailed(atom, links[0], self._all(links, at)))
        found = support or next(iter(supports(db, atom)), None)
        if found is None:
            return self._step((atom, at), lambda: Derivation(atom, "untold"))
        said = atom_of(db, found)
        if said == atom or atom.sort in ("number", "modifier"):
            return self.source(found, at)
        self.atoms += [said] if said.sort == "kind" else []
        return self._step((atom, at, found), lambda: self._entailed(atom, said, (self.source(found, at),)))

    def evaluated(self, evaluated: Evaluated, at: int) -> int:
        node, binding = evaluated.node, evaluated.binding
        if isinstance(node, ir.Not):
            return self._absent(node, binding, at)
        return self._step((id(node.origin), tuple(binding.items()), at), lambda: self._worked(evaluated, at))

    def untold(self, atom: ir.Atom, at: int, lost: Iterable[RuleInstance] = ()) -> int:
        return self._step(
            ("untold", atom, at), lambda: Derivation(atom, "untold", beat=tuple(self.source(each, at) for each in lost))
        )

    def _step(self, key: Hashable, make: Callable[[], Derivation]) -> int:
        if key not in self._index:
            self._makers[len(self._index)] = make
            self._index[key] = len(self._index)
        return self._index[key]

    def _db(self, at: int) -> Model:
        return self.timeline.moments[at].db

    def _all(self, premises: Iterable[Premise], at: int) -> tuple[int, ...]:
        """A kind goes without saying if another premise implies it, or if it is built in and was given."""
        found, premises, db = [], list(premises), self._db(at)
        links = (each for each in premises if isinstance(each, ir.Atom) and each.sort == "relation")
        implied = {pair for each in links for pair in db.symbols.implied_kinds(each)}
        for each in premises:
            if isinstance(each, Evaluated):
                found.append(self.evaluated(each, at))
            elif each.sort != "kind" or not (
                (each.terms[0], each.symbol) in implied
                or (each.symbol in BUILT_IN and isinstance(next(iter(supports(db, each)), None), Given))
            ):
                found.append(self.atom(each, at))
        return tuple(dict.fromkeys(found))

    def _entailed(self, atom: ir.Atom, source: ir.Atom, premises: tuple[int, ...]) -> Derivation:
        clauses, why = entailment(self.program.symbols, atom, source)
        return Derivation(atom, "vocabulary", None, premises, (), clauses, why)

    def _given(self, given: Given) -> Derivation:
        causes = [self.source(cause, given.moment) for cause in given.causes]
        if given.causes and isinstance(given.causes[0].rule.conclusion, ir.Adjust) and given.atom.sort == "number":
            causes.append(self.atom(given.atom, given.moment - 1))
        relies_on = modifier_clauses(self.vocabulary, given.atom, given.value is not None)
        return Derivation(given, "effect" if causes else "given", None, tuple(causes), (), relies_on)

    def _instance(self, instance: RuleInstance, at: int) -> Derivation:
        rule, rulebook = instance.rule, self.program.rulebook
        table, clause = self.timeline.moments[at].table_of(instance), rulebook.clause_of[rule.name]
        if instance.status in ("struck", "off"):
            winner = min(
                table.victors(instance),
                key=lambda each: (each.status != "held", rulebook.clauses[rulebook.clause_of[each.rule.name]].assumed),
            )
            struck = instance.status == "struck"
            clauses = override_clauses(rulebook, winner.rule.name, rule.name) if struck else ()
            how: How = "overridden" if struck else "switched off"
            return Derivation(instance, how, clause, (self.source(winner, at),), (), clauses, winner)
        before = at - bool(rule.trigger)
        premises = Premises(self._db(before), instance.serial)
        needed = list(premises.of_body(rule.body, instance.binding))
        needed += premises.of_expression(rule.value, instance.binding) if rule.value else ()
        found = (*([self._event(at)] if rule.trigger else []), *self._all(needed, before))
        lost: list[Source] = []
        if rule.attackers and self._losers:
            lost += table.struck_by(instance)
            lost += [each for each in table.foes(instance.literals) if each.status in ("struck", "off")]
        return Derivation(
            instance,
            "conflict" if instance.status == "conflict" else "rule",
            clause,
            found,
            tuple(dict.fromkeys([self.source(each, at) for each in lost])),
            modifier_clauses(self.vocabulary, rule.atom, rule.value is not None, rule.denied),
        )

    def _event(self, at: int) -> int:
        step, raised_by = self.timeline.moments[at].step, self.timeline.moments[at].raised_by
        assert step
        if raised_by:
            return self.source(raised_by[0], self.timeline.moments[at].raised_at)
        return self._step(("event", at), lambda: Derivation(step, "event"))

    def _absent(self, absent: ir.Not, binding: Binding, at: int) -> int:
        db = self._db(at)
        if absent.denial is None:
            key = absent, tuple([binding[name] for name in free_variables(absent)]), at
            return self._step(key, lambda: Derivation(Evaluated(absent, binding), "untold"))
        denial = instantiated(absent.denial, db.named(binding))
        if supports(db, denial):
            return self.atom(denial, at)
        friends = (each for each in db.friends(db.literal_of(denial.signed(True))) if isinstance(each, RuleInstance))
        return self.untold(denial, at, [each for each in friends if each.status in ("struck", "off")])

    def _worked(self, evaluated: Evaluated, at: int) -> Derivation:
        node, db = evaluated.node, self._db(at)
        premises = self._all(Premises(db).of_evaluated(evaluated), at)
        try:
            value = None if isinstance(node, ir.Not | ir.Compare) else db.value(node, evaluated.binding)
        except Fault:
            value = None
        if not isinstance(node, ir.Conditional):
            return Derivation(evaluated, "sum", None, premises, value=value)
        clause = self.vocabulary.source.get(self.vocabulary.tables[node.table])
        return Derivation(
            evaluated, "table", clause, premises, because=Premises(db).case(node, evaluated.binding), value=value
        )


def atom_of(db: Model, source: Source) -> ir.Atom:
    """What a fact, or a conclusion that has an atom, says of its individuals."""
    if isinstance(source, Given):
        return source.atom
    assert isinstance(source, RuleInstance) and source.rule.atom
    return instantiated(source.rule.atom, db.named(source.binding))


def clauses_used(steps: Iterable[Derivation]) -> list[str]:
    """The clauses that a proof rests on. That of a rule which lost is not among them."""
    own = (
        [*([step.clause] if step.clause and step.how not in ("overridden", "switched off") else []), *step.relies_on]
        for step in steps
    )
    return list(dict.fromkeys(clause for clauses in own for clause in clauses))
