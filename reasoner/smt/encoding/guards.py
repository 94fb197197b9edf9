"""What a witness must not do: raise an error or a warning, anywhere in the book.

A problem starts with none of these guards. Each is added when a replay shows that it is needed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from rulewright.ontology.errors import InputError
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, MAY, GroundLiteral
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.rejections import EndlessChain, Impossible, Rejection, Unworkable
from rulewright.reasoner.engine.timeline import Timeline, play
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Value

# The most steps of a chain of events that the search follows.
STEPS = 4


class Guard(NamedTuple):
    """That a rule, the impossibles of a clause, or the events that are actions raise nothing at a moment.

    Or that a chain of events has ended by then, which asks more than a witness has to meet.
    """

    sort: Literal["rule", "impossible", "action", "chain"]
    name: str
    moment: int


def replay(
    index: ProgramIndex, witness: Witness, rules: Sequence[NormalRule] = ()
) -> tuple[Timeline | None, list[list[Guard]]]:
    """The timeline, unless there is an error; and, if anything is amiss, guards that might mend it, likeliest first.

    With `rules`, and no event, only they and whatever could object are evaluated.
    """
    try:
        timeline = play(index.program, witness.scenario_in(index.program), whole=bool(witness.event or not rules))
        wanted = 0
        for rule in () if timeline.db.is_complete else (*rules, *index.slicer.fallible):
            wanted |= index.slicer.of_rule(rule)
        timeline.db.require(wanted)
        found = [guard for moment, each in enumerate(timeline.moments) for guard in _against_warnings(each.db, moment)]
    except InputError as error:
        return None, list(_against_error(index, witness, error))
    for moment, each in enumerate(timeline.moments):
        if each.skipped or each.forbidden:
            raisers = [one for one in each.effects.with_status("held") if isinstance(one.rule.conclusion, ir.Event)]
            found += [Guard("action", "", moment), *(Guard("rule", one.rule.name, moment) for one in raisers)]
    return timeline, [[each for each in dict.fromkeys(found) if each.moment <= STEPS]] if found else []


def objectors(index: ProgramIndex, witness: Witness) -> set[NormalRule]:
    """The standing rules that could raise a warning or an error with its facts."""
    given = (pattern for fact in witness.facts for pattern in index.symbols.of(fact.atom))
    chains = (each for name in index.symbols.transitive for each in index.speakers.get((None, name), ()))
    return {*index.slicer.objectors(given), *index.slicer.fallible, *(rule for rule, pattern in chains if pattern.no)}


def broken(guard: Guard, unfolding: Play) -> Lit:
    circuit, index = unfolding.circuit, unfolding.index
    if guard.sort == "impossible":
        db = unfolding.db(guard.moment)
        return circuit.any(db.meets(body, {}) for body in index.impossibles[guard.name])
    if guard.sort == "chain":
        return unfolding.goes_on(guard.moment)
    if guard.sort == "action":
        return circuit.any(
            circuit.both(happens, _forbidden(contest)) for happens, contest in unfolding.step(guard.moment)
        )
    rules = index.rules_of[guard.name]
    standing = all(rule.trigger is None for rule in rules)
    contests = [(TRUE, unfolding.db(guard.moment).contest)] if standing else unfolding.step(guard.moment)
    return circuit.any(
        circuit.both(happens, lit)
        for happens, contest in contests
        for rule in rules
        for lit in _troubles(contest, rule)
    )


def against_givens(db: SymbolicDatabase, literal: GroundLiteral, own: Value) -> Lit:
    """Whether a given fact clashes with a literal, whose value, if it has one of its own, is `own`."""
    circuit, givens = db.circuit, db.givens
    (predicate, places), _, no, value = literal
    sort, _, term = predicate.partition(":")
    if predicate == KIND:
        return circuit.any(givens.kind(kind, places[0]) for kind in db.index.tops(no))
    if sort == "relation" and no:
        return givens.link(term, *places)
    if sort == "only":
        return circuit.any(givens.link(term, places[0], y) for y in db.individuals if y != value)
    if sort == "number":
        given = givens.number(term, places)
        return circuit.both(given.known, own.known, circuit.compare("!=", given.term, own.term))
    return FALSE


def _troubles(contest: DefeatEncoding, rule: NormalRule) -> Iterator[Lit]:
    db, circuit, conclusion = contest.db, contest.circuit, rule.conclusion
    start, met = contest.start(rule)
    if met == FALSE:
        return
    yield circuit.both(met, db.expressions.fault(rule.body, start))
    worked = conclusion.arguments if isinstance(conclusion, ir.Event) else (rule.value,)
    values = [each for each in worked if each is not None and not isinstance(each, str)]
    for instance in contest.instances(rule):
        binding, troubles = contest.binding(instance), []
        if (faulty := circuit.any(db.expressions.fault(each, binding) for each in values)) != FALSE:
            yield circuit.both(contest.held(instance), faulty)
        if isinstance(conclusion, ir.Event):
            troubles += [-db.expressions.value(each, binding).known for each in values]
        elif isinstance(conclusion, ir.Adjust) and conclusion.top is not None:
            known, term = contest.value(instance)
            troubles.append(circuit.both(known, -circuit.is_whole(term)))
        elif contest.event is None and not rule.origin.starting:
            troubles += [against_givens(db, literal, contest.value(instance)) for literal in contest.literals(instance)]
            troubles.append(TRUE if contest.self_defeating(instance) else FALSE)
            if rule.atom and rule.sort == "relation" and not rule.affirms:
                yield circuit.both(contest.held(instance), db.link(rule.atom.symbol, *contest.places(instance)))
        yield circuit.both(contest.left(instance), circuit.any(troubles))


def _forbidden(contest: DefeatEncoding) -> Lit:
    assert contest.event
    index, standing = contest.index, contest.db.contest
    signature = index.vocabulary.signatures["event", contest.event.event]
    if signature.does is None:
        return FALSE
    names = [x for x, kind in zip(contest.event.arguments, signature.kinds, strict=True) if kind in index.symbols.bit]
    bans = standing.claiming(f"action:{signature.does}", tuple(names[: signature.does.split().count("_")]), 0, MAY)
    return contest.circuit.any(map(standing.left, bans))


def _against_warnings(db: Model, moment: int) -> Iterator[Guard]:
    lost = [each for each in db.with_status("lost") if _warned_of(db, each)]
    yield from (Guard("rule", each.rule.name, moment) for each in db.unworkable() if each.rule)
    yield from (Guard("rule", each.rule.name, moment) for each in lost)
    for breach in db.breaches:
        if breach.clause is not None:
            yield Guard("impossible", breach.clause, moment)
        else:
            denials = [each for each in breach.instances if not each.rule.affirms]
            yield from (Guard("rule", each.rule.name, moment) for each in denials)


def _warned_of(db: Model, instance: RuleInstance) -> bool:
    """It is not where all that it lost to is a number that an event made unknown, nor of a starting value."""
    if instance.rule.origin.starting:
        return False
    return any(not isinstance(each, RuleInstance) or each is instance for each in db.foes(instance.literals))


def _against_error(index: ProgramIndex, witness: Witness, error: InputError) -> Iterator[list[Guard]]:
    """An error does not tell at which step it came."""
    problems = error.problems if isinstance(error, Rejection) else ()
    rules = sorted({each.rule.name for each in problems if isinstance(each, Unworkable) and each.rule})
    clauses = {index.program.constraints[each.constraint][0]: 0 for each in problems if isinstance(each, Impossible)}
    if any(isinstance(each, EndlessChain) for each in problems):
        yield [Guard("chain", "", STEPS)]
    if witness.event and (before := replay(index, replace(witness, event=None))[1]):
        yield from before
    for moment in range(STEPS + 1 if witness.event else 1):
        yield [*(Guard("impossible", id, moment) for id in clauses), *(Guard("rule", name, moment) for name in rules)]
