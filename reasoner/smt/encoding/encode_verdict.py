"""The verdict on a question, as formulas."""

from typing import NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import (
    MISSING,
    GroundLiteral,
    clash,
    entails,
    ground,
    modifier_predicate,
    places_of,
)
from rulewright.reasoner.compiler.normalize import expand_modifier_family
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding, RuleInstance
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Term
from rulewright.reasoner.smt.encoding.guards import against_givens

# A positive statement about one modifier at most, a number, or a total.
Point = s.Is | s.Related | s.Gets | s.Acts | s.NumberOf | s.ModifierTotal


class OpenVerdict(NamedTuple):
    """Exactly one of the four holds. `value` is that of a number whose verdict is yes."""

    yes: Lit
    no: Lit
    conflict: Lit
    silent: Lit
    value: Term


def verdict(unfolding: Play, moment: int, point: Point, row: Binding) -> OpenVerdict:
    board, circuit = unfolding.board(moment), unfolding.circuit
    if isinstance(point, s.ModifierTotal):
        return _total(board, point, row)
    if isinstance(point, s.Gets):
        return _modifier(board, point, row)
    claims = _claims(board, point, row)
    contests = [(TRUE, board.contest), *(each for n in range(1, moment + 1) for each in unfolding.step(n))]
    disputed = circuit.any(
        circuit.both(happens, contest.in_conflict(instance))
        for happens, contest in contests
        for instance in (*_friends(contest, claims[0]), *_foes(contest, claims))
    )
    if isinstance(point, s.NumberOf):
        known, term = board.number(point.number, claims[0][0][1])
        return OpenVerdict(known, FALSE, circuit.both(-known, disputed), circuit.both(-known, -disputed), term)
    yes, denied = board.condition(point, row), FALSE
    if disputed != FALSE or isinstance(point, s.Acts):
        given = [against_givens(board, each, circuit.missing) for each in claims]
        denied = circuit.both(-yes, circuit.either(*given, *map(board.contest.held, _foes(board.contest, claims))))
    conflict = circuit.both(disputed, -yes, -denied)
    if isinstance(point, s.Acts):
        return OpenVerdict(yes, denied, conflict, circuit.both(-yes, -denied, -conflict), circuit.zero)
    return OpenVerdict(yes, circuit.both(-yes, -conflict), conflict, FALSE, circuit.zero)


def deciders(contest: DefeatEncoding, point: Point, row: Binding) -> list[RuleInstance]:
    """The instances that say what a question asks, or its opposite. A total has none."""
    if isinstance(point, s.ModifierTotal):
        return []
    if not isinstance(point, s.Gets):
        claims = _claims(contest.board, point, row)
        return [*_friends(contest, claims[0]), *_foes(contest, claims[:1])]
    opponents = [row[point.against]] if point.against else contest.board.individuals
    return [
        instance
        for each in expand_modifier_family(point, contest.plans.vocabulary)
        for places in ((row[point.thing],), *((row[point.thing], y) for y in opponents))
        for instance in contest.claiming(modifier_predicate(each.modifier, each.purpose), places, 1, 1)
    ]


def _claims(
    board: SymbolicDatabase, point: s.Is | s.Related | s.Acts | s.NumberOf, row: Binding
) -> list[GroundLiteral]:
    """A number is asked for whatever the kinds of its things."""
    statement = s.Compare("=", point, point) if isinstance(point, s.NumberOf) else point
    claims = ground(board.plans.shapes.of(statement), tuple(row[name] for name in places_of(statement)), MISSING)
    return claims[:1] if isinstance(point, s.NumberOf) else claims


def _friends(contest: DefeatEncoding, claim: GroundLiteral) -> list[RuleInstance]:
    found = contest.claiming(*claim[0], claim[1], claim[2])
    return [each for each in found if any(own[0] == claim[0] and entails(own, claim) for own in contest.claims(each))]


def _foes(contest: DefeatEncoding, claims: list[GroundLiteral]) -> list[RuleInstance]:
    found = []
    for claim in claims:
        (predicate, places), yes, no, value = claim
        for head, shape in contest.claimants(predicate):
            if shape.yes & no or shape.no & yes or isinstance(value, int):
                on = contest.on(head, shape, places)
                found += [
                    each for each in on if any(own[0] == claim[0] and clash(own, claim) for own in contest.claims(each))
                ]
    return found


def _settled(board: SymbolicDatabase, claim: GroundLiteral) -> OpenVerdict:
    """On one cell of a modifier."""
    circuit, contest = board.circuit, board.contest
    friends, foes = _friends(contest, claim), _foes(contest, [claim])
    yes = circuit.any(map(contest.held, friends))
    no = circuit.both(-yes, circuit.any(map(contest.held, foes)))
    conflict = circuit.both(-yes, -no, circuit.any(map(contest.in_conflict, (*friends, *foes))))
    return OpenVerdict(yes, no, conflict, circuit.both(-yes, -no, -conflict), circuit.zero)


def _modifier(board: SymbolicDatabase, gets: s.Gets, row: Binding) -> OpenVerdict:
    """It is asked for each purpose and, with no opponent named, in general and of each opponent that a rule names."""
    circuit, contest, x = board.circuit, board.contest, row[gets.thing]
    directed, silences = gets.modifier in board.plans.program.directed, []
    asked: list[tuple[Lit, OpenVerdict]] = []
    for each in expand_modifier_family(gets, board.plans.vocabulary):
        predicate = modifier_predicate(each.modifier, each.purpose)
        general = _settled(
            board, ((predicate, (x, row[gets.against]) if gets.against and directed else (x,)), 1, 0, None)
        )
        opponents = []
        for y in board.individuals if directed and not gets.against else ():
            naming = [one for one in contest.claiming(predicate, (x, y), 1, 1) if not one[0].copies_general]
            opponents.append(
                (circuit.any(map(contest.applies, naming)), _settled(board, ((predicate, (x, y)), 1, 0, None)))
            )
        asked += [(TRUE, general), *opponents]
        silences.append(circuit.both(general.silent, *(-named for named, _ in opponents)))
    yes = circuit.any(circuit.both(named, each.yes) for named, each in asked)
    conflict = circuit.both(-yes, circuit.any(circuit.both(named, each.conflict) for named, each in asked))
    silent = circuit.both(-yes, -conflict, circuit.any(silences or [TRUE]))
    return OpenVerdict(yes, circuit.both(-yes, -conflict, -silent), conflict, silent, circuit.zero)


def _total(board: SymbolicDatabase, total: s.ModifierTotal, row: Binding) -> OpenVerdict:
    known, term = board.sums.value(total, row)
    return OpenVerdict(known, FALSE, FALSE, -known, term)
