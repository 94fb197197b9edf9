"""What a witness must not do: raise an error or a warning, anywhere in the book.

A problem starts with none of these guards. Each is added when a replay shows that it is needed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import KIND, MODES, GroundLiteral
from rulewright.reasoner.compiler.normalize import NormalRule, value_of
from rulewright.reasoner.compiler.schedule import Stage
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import RuleInstance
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
    plans: ProgramIndex, witness: Witness, stages: Sequence[Stage] | None = None
) -> tuple[Timeline | None, list[list[Guard]]]:
    """The timeline, unless there is an error; and, if anything is amiss, guards that might mend it, likeliest first."""
    try:
        timeline = play(plans.program, witness.situation, stages)
        found = [
            guard for moment, each in enumerate(timeline.moments) for guard in _against_warnings(each.board, moment)
        ]
    except InputError as error:
        return None, list(_against_error(plans, witness, error))
    for moment, each in enumerate(timeline.moments):
        if each.warnings:
            raisers = [one for one in each.effects.with_status("held") if isinstance(one.head.conclusion, s.Happens)]
            found += [Guard("action", "", moment), *(Guard("rule", one.head.rule.name, moment) for one in raisers)]
    return timeline, [[each for each in dict.fromkeys(found) if each.moment <= STEPS]] if found else []


def broken(guard: Guard, unfolding: Play) -> Lit:
    circuit, plans = unfolding.circuit, unfolding.plans
    if guard.sort == "impossible":
        board = unfolding.board(guard.moment)
        return circuit.any(board.meets(scope, {}) for scope in plans.impossibles[guard.name])
    if guard.sort == "chain":
        return unfolding.goes_on(guard.moment)
    if guard.sort == "action":
        return circuit.any(
            circuit.both(happens, _forbidden(contest)) for happens, contest in unfolding.step(guard.moment)
        )
    heads = plans.heads_of[guard.name]
    standing = all(head.rule.trigger is None for head in heads)
    contests = [(TRUE, unfolding.board(guard.moment).contest)] if standing else unfolding.step(guard.moment)
    return circuit.any(
        circuit.both(happens, lit)
        for happens, contest in contests
        for head in heads
        for lit in _troubles(contest, head)
    )


def against_givens(board: SymbolicDatabase, claim: GroundLiteral, own: Value) -> Lit:
    """Whether a given fact clashes with a claim, whose value, if it has one of its own, is `own`."""
    circuit, givens = board.circuit, board.givens
    (predicate, places), _, no, value = claim
    sort, _, term = predicate.partition(":")
    if predicate == KIND:
        return circuit.any(givens.kind(kind, places[0]) for kind in board.plans.tops(no))
    if sort == "relation" and no:
        return givens.link(term, *places)
    if sort == "only":
        return circuit.any(givens.link(term, places[0], y) for y in board.individuals if y != value)
    if sort == "number":
        given = givens.number(term, places)
        return circuit.both(given.known, own.known, circuit.compare("!=", given.term, own.term))
    return FALSE


def _troubles(contest: DefeatEncoding, head: NormalRule) -> Iterator[Lit]:
    board, circuit, conclusion = contest.board, contest.circuit, head.conclusion
    start, met = contest.start(head)
    if met == FALSE:
        return
    yield circuit.both(met, board.sums.fault(head.scope, start))
    values = [
        each for each in (value_of(conclusion), *getattr(conclusion, "arguments", ())) if isinstance(each, s.Expression)
    ]
    for instance in contest.instances(head):
        row, troubles = contest.row(instance), []
        if (faulty := circuit.any(board.sums.fault(each, row) for each in values)) != FALSE:
            yield circuit.both(contest.held(instance), faulty)
        if isinstance(conclusion, s.Happens):
            troubles += [-board.sums.value(each, row).known for each in values]
        elif isinstance(conclusion, s.Adjust) and board.plans.vocabulary.scale_of(conclusion.number):
            known, term = contest.value(instance)
            troubles.append(circuit.both(known, -circuit.is_whole(term)))
        elif contest.event is None:
            troubles += [against_givens(board, claim, contest.value(instance)) for claim in contest.claims(instance)]
            troubles.append(TRUE if contest.self_defeating(instance) else FALSE)
            if isinstance(conclusion, s.Related) and not conclusion.positive:
                yield circuit.both(contest.held(instance), board.link(conclusion.relation, *contest.places(instance)))
        yield circuit.both(contest.left(instance), circuit.any(troubles))


def _forbidden(contest: DefeatEncoding) -> Lit:
    assert contest.event
    plans, standing = contest.plans, contest.board.contest
    signature = plans.vocabulary.signatures["event", contest.event.event]
    if signature.does is None:
        return FALSE
    things = [x for x, kind in zip(contest.event.arguments, signature.kinds, strict=True) if kind in plans.shapes.bit]
    bans = standing.claiming(
        f"action:{signature.does}", tuple(things[: signature.does.split().count("_")]), 0, MODES["may"][0]
    )
    return contest.circuit.any(map(standing.left, bans))


def _against_warnings(board: Database, moment: int) -> Iterator[Guard]:
    yield from (Guard("rule", rule.name, moment) for rule, *_ in board.faults)
    lost = [each for each in board.with_status("lost") if _warned_of(board, each)]
    yield from (Guard("rule", each.head.rule.name, moment) for each in (*lost, *board.failed_sums()))
    for breach in board.breaches:
        if breach.clause is not None:
            yield Guard("impossible", breach.clause, moment)
        else:
            denials = [each for each in breach.instances if not getattr(each.head.conclusion, "positive", True)]
            yield from (Guard("rule", each.head.rule.name, moment) for each in denials)


def _warned_of(board: Database, instance: RuleInstance) -> bool:
    """It is not where all that it lost to is a number that an event made unknown."""
    return any(not isinstance(each, RuleInstance) or each is instance for each in board.foes(instance.claims))


def _against_error(plans: ProgramIndex, witness: Witness, error: InputError) -> Iterator[list[Guard]]:
    """An error does not tell at which step it came."""
    rules = [
        name for name in plans.heads_of if any(each.message.startswith(f"rule {name} ") for each in error.diagnostics)
    ]
    clauses = [id for id in plans.impossibles if any(f"[{id}]" in each.message for each in error.diagnostics)]
    if error.diagnostics[0].code == "endless-chain":
        yield [Guard("chain", "", STEPS)]
    if witness.event and (before := replay(plans, replace(witness, event=None))[1]):
        yield from before
    for moment in range(STEPS + 1 if witness.event else 1):
        yield [*(Guard("impossible", id, moment) for id in clauses), *(Guard("rule", name, moment) for name in rules)]
