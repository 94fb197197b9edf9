"""What a witness must not do: start from a table that the book warns of, play a forbidden event, or raise an error.

A problem starts with none of these guards. Each is added when a replay shows that it is needed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from rulewright.ontology.errors import InputError
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import MAY
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.rejections import EndlessChain, Impossible, Rejection, Unworkable
from rulewright.reasoner.engine.timeline import Moment, Timeline, play
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, sums_of
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_timeline import STEPS, Play
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit

GuardSort: TypeAlias = Literal["lost", "fault", "rule", "impossible", "action", "chain", "itself"]


class Guard(NamedTuple):
    """Something that must not happen at a `moment` of the stated event that has `turn` others before it.

    `lost`: a conclusion of the named rule loses to a fact at the start. `fault`: a sum of that standing rule fails, or
    the event that it queues lacks a number. `rule`: the rule raises any other warning or error.
    `impossible`: the named clause's impossibles are met.
    `action`: the event is forbidden. `itself`: a fact or event pairs an individual with itself.
    `chain`: events go on, which asks more than a witness has to meet.
    """

    sort: GuardSort
    name: str = ""
    moment: int = 0
    turn: int = 0


def replay(
    index: ProgramIndex, witness: Witness, rules: Sequence[NormalRule] = ()
) -> tuple[Timeline | None, list[list[Guard]]]:
    """The timeline, unless there is an error; and, if anything is amiss, guards that might mend it, likeliest first.

    With `rules`, and no event, only they and whatever could object are evaluated.
    """
    said = [*((atom.predicate, atom.terms) for atom, _ in witness.facts), *map(_event_fact, witness.events)]
    itself = [Guard("itself")] * any(index.pairs_with_itself(*each) for each in said)
    try:
        timeline = play(index.program, witness.scenario_in(index.program), whole=bool(witness.events or not rules))
        wanted = 0
        for rule in () if timeline.db.is_complete else (*rules, *index.slicer.fallible):
            wanted |= index.slicer.of_rule(rule)
        timeline.db.require(wanted)
        found, moment, turn = [*itself, *_against_losses(timeline.moments[0].db)], -1, 0
        for each in timeline.moments:
            moment, turn = (1, turn + 1) if each.stated > turn + 1 else (moment + 1, turn)
            found += (Guard(sort, name, moment, turn) for sort, name in _amiss(each))
    except InputError as error:
        return None, [*filter(None, [itself]), *_against_error(index, witness, error)]
    return timeline, [[each for each in dict.fromkeys(found) if each.moment <= STEPS]] if found else []


def objectors(index: ProgramIndex, witness: Witness) -> set[NormalRule]:
    """The standing rules that could raise a warning or an error with its facts."""
    given = (pattern for fact in witness.facts for pattern in index.symbols.of(fact.atom))
    chains = (each for name in index.symbols.transitive for each in index.speakers.get((None, name), ()))
    return {*index.slicer.objectors(given), *index.slicer.fallible, *(rule for rule, pattern in chains if pattern.no)}


def broken(guard: Guard, unfolding: Play) -> Lit:
    """`itself` is about the facts of a problem, whichever they turn out to be, and so is stated along with them."""
    circuit, index, turns = unfolding.circuit, unfolding.index, (*unfolding.earlier, unfolding)
    if guard.sort == "itself" or guard.turn >= len(turns):
        return FALSE
    unfolding = turns[guard.turn]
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
        for lit in _TROUBLES[guard.sort if standing else "effect"](contest, rule)
    )


def _losses(contest: DefeatEncoding, rule: NormalRule) -> Iterator[Lit]:
    return (contest.circuit.both(contest.left(each), contest.loses(each)) for each in contest.instances(rule))


def _faults(contest: DefeatEncoding, rule: NormalRule) -> Iterator[Lit]:
    expressions, circuit = contest.db.expressions, contest.circuit
    start, met = contest.start(rule)
    if met == FALSE:
        return
    yield circuit.both(met, expressions.fault(rule.body, start))
    for instance in contest.instances(rule):
        binding = contest.binding(instance)
        if (faulty := circuit.any(expressions.fault(each, binding) for each in sums_of(rule))) != FALSE:
            yield circuit.both(contest.held(instance), faulty)


def _belied_denials(contest: DefeatEncoding, rule: NormalRule) -> Iterator[Lit]:
    if rule.atom and rule.sort == "relation" and not rule.affirms:
        for each in contest.instances(rule):
            yield contest.circuit.both(contest.held(each), contest.db.link(rule.atom.symbol, *contest.places(each)))


def _bad_effects(contest: DefeatEncoding, rule: NormalRule) -> Iterator[Lit]:
    """A sum that fails, an event that lacks a number, or a move by part of a step."""
    circuit, conclusion = contest.circuit, rule.conclusion
    yield from _faults(contest, rule)
    for instance in contest.instances(rule):
        if isinstance(conclusion, ir.Event):
            values = (contest.db.expressions.value(each, contest.binding(instance)) for each in sums_of(rule))
            yield circuit.both(contest.left(instance), -circuit.all(each.known for each in values))
        elif isinstance(conclusion, ir.Adjust) and conclusion.top is not None:
            known, term = contest.value(instance)
            yield circuit.both(contest.left(instance), known, -circuit.is_whole(term))


_TROUBLES = {"lost": _losses, "fault": _faults, "rule": _belied_denials, "effect": _bad_effects}


def _forbidden(contest: DefeatEncoding) -> Lit:
    assert contest.event
    index, standing = contest.index, contest.db.contest
    signature = index.vocabulary.signatures["event", contest.event.event]
    if signature.does is None:
        return FALSE
    names = [x for x, kind in zip(contest.event.arguments, signature.kinds, strict=True) if kind in index.symbols.bit]
    bans = standing.claiming(f"action:{signature.does}", tuple(names[: signature.does.split().count("_")]), 0, MAY)
    return contest.circuit.any(map(standing.left, bans))


def _event_fact(event: ir.Event) -> tuple[str, tuple[str, ...]]:
    return f"event:{event.symbol}", tuple(each for each in event.arguments if isinstance(each, str))


def _against_losses(db: Model) -> Iterator[Guard]:
    """Only at the start. Later on, it is an event's doing that a fact stands against a rule.

    A starting value is meant to give way.
    """
    return (Guard("lost", each.rule.name) for each in db.with_status("lost") if not each.rule.starting)


def _amiss(moment: Moment) -> Iterator[tuple[GuardSort, str]]:
    yield from (("fault", each.rule.name) for each in moment.db.unworkable() if each.rule)
    for breach in moment.db.breaches:
        if breach.clause is not None:
            yield "impossible", breach.clause
        else:
            yield from (("rule", each.rule.name) for each in breach.instances if not each.rule.affirms)
    yield from (("fault", each.rule.name) for each in moment.skipped)
    if moment.forbidden:
        yield "action", ""


def _against_error(index: ProgramIndex, witness: Witness, error: InputError) -> Iterator[list[Guard]]:
    """An error does not tell at which step it came."""
    problems = error.problems if isinstance(error, Rejection) else ()
    rules = sorted({each.rule.name for each in problems if isinstance(each, Unworkable) and each.rule})
    clauses = {index.program.constraints[each.constraint][0]: 0 for each in problems if isinstance(each, Impossible)}
    last = max(len(witness.events) - 1, 0)
    if any(isinstance(each, EndlessChain) for each in problems):
        yield [Guard("chain", "", STEPS, last)]
    if witness.events:
        yield from replay(index, replace(witness, events=witness.events[:-1]))[1]
    for turn, moment in product(range(last, -1, -1), range(STEPS + 1 if witness.events else 1)):
        yield [
            *(Guard("impossible", id, moment, turn) for id in clauses),
            *(Guard("rule", name, moment, turn) for name in rules),
        ]
