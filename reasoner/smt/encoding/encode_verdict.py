"""The verdict on a question, as formulas."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundLiteral, clash, entails, ground
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.judge import CLOSED
from rulewright.reasoner.engine.totals import cell_of
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding, SymbolicInstance
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit, Term

# A positive atom, the atoms of one modifier, or a total.
Point: TypeAlias = ir.Atom | ir.OneOf | ir.Total


class OpenVerdict(NamedTuple):
    """Exactly one of the four holds. `value` is that of a number whose verdict is yes."""

    yes: Lit
    no: Lit
    conflict: Lit
    silent: Lit
    value: Term


def verdict(unfolding: Play, moment: int, point: Point, binding: Binding) -> OpenVerdict:
    db, circuit = unfolding.db(moment), unfolding.circuit
    if isinstance(point, ir.Total):
        return _total(db, point, binding)
    if isinstance(point, ir.OneOf) or point.sort == "modifier":
        return _modifier(db, atoms_of(point), binding)
    literals = _literals(db, point, binding)
    contests = [(TRUE, db.contest), *(each for n in range(1, moment + 1) for each in unfolding.step(n))]
    disputed = circuit.any(
        circuit.both(happens, contest.in_conflict(instance))
        for happens, contest in contests
        for instance in (*_friends(contest, literals[0]), *_foes(contest, literals))
    )
    if point.sort == "number":
        known, term = db.number(point.symbol, literals[0].cell[1])
        return OpenVerdict(known, FALSE, circuit.both(-known, disputed), circuit.both(-known, -disputed), term)
    yes, denied = db.condition(point, binding), FALSE
    if disputed != FALSE or point.sort not in CLOSED:
        given = [db.against_givens(each, circuit.missing) for each in literals]
        denied = circuit.both(-yes, circuit.either(*given, *map(db.contest.held, _foes(db.contest, literals))))
    conflict = circuit.both(disputed, -yes, -denied)
    if point.sort not in CLOSED:
        return OpenVerdict(yes, denied, conflict, circuit.both(-yes, -denied, -conflict), circuit.zero)
    return OpenVerdict(yes, circuit.both(-yes, -conflict), conflict, FALSE, circuit.zero)


def atoms_of(point: Point) -> tuple[ir.Atom, ...]:
    """A total has none."""
    return (point,) if isinstance(point, ir.Atom) else point.atoms if isinstance(point, ir.OneOf) else ()


def deciders(contest: DefeatEncoding, point: Point, binding: Binding) -> list[SymbolicInstance]:
    """The instances that say what a question asks, or its opposite."""
    found: list[SymbolicInstance] = []
    for atom in atoms_of(point):
        literals = _literals(contest.db, atom, binding)
        if atom.sort != "modifier":
            found += [*_friends(contest, literals[0]), *_foes(contest, literals[:1])]
            continue
        unit, *against = literals[0].cell[1]
        for places in ((unit,), *((unit, y) for y in against or contest.db.individuals)):
            found += contest.claiming(atom.predicate, places, 1, 1)
    return found


def _literals(db: SymbolicDatabase, atom: ir.Atom, binding: Binding) -> list[GroundLiteral]:
    """A number is asked for whatever the kinds of its individuals."""
    literals = ground(db.index.symbols.of(atom), cell_of(atom, binding)[1], MISSING)
    return literals[:1] if atom.sort == "number" else literals


def _friends(contest: DefeatEncoding, literal: GroundLiteral) -> list[SymbolicInstance]:
    found = contest.claiming(*literal.cell, literal.yes, literal.no)
    return [
        each
        for each in found
        if any(own.cell == literal.cell and entails(own, literal) for own in contest.literals(each))
    ]


def _foes(contest: DefeatEncoding, literals: list[GroundLiteral]) -> list[SymbolicInstance]:
    found = []
    for literal in literals:
        (predicate, places), yes, no, value = literal
        for rule, pattern in contest.speakers(predicate):
            if pattern.yes & no or pattern.no & yes or isinstance(value, int):
                on = contest.on(rule, pattern, places)
                found += [
                    each
                    for each in on
                    if any(own.cell == literal.cell and clash(own, literal) for own in contest.literals(each))
                ]
    return found


def _settled(db: SymbolicDatabase, literal: GroundLiteral) -> OpenVerdict:
    """On one cell of a modifier."""
    circuit, contest = db.circuit, db.contest
    friends, foes = _friends(contest, literal), _foes(contest, [literal])
    yes = circuit.any(map(contest.held, friends))
    no = circuit.both(-yes, circuit.any(map(contest.held, foes)))
    conflict = circuit.both(-yes, -no, circuit.any(map(contest.in_conflict, (*friends, *foes))))
    return OpenVerdict(yes, no, conflict, circuit.both(-yes, -no, -conflict), circuit.zero)


def _modifier(db: SymbolicDatabase, atoms: Sequence[ir.Atom], binding: Binding) -> OpenVerdict:
    """It is asked for each purpose and, with no opponent named, in general and of each opponent that a rule names."""
    circuit, contest, silences = db.circuit, db.contest, []
    asked: list[tuple[Lit, OpenVerdict]] = []
    for atom in atoms:
        predicate, places = cell_of(atom, binding)
        general, opponents = _settled(db, GroundLiteral((predicate, places))), []
        for y in db.individuals if len(places) == 1 and predicate in db.index.program.directed_predicates else ():
            naming = [one for one in contest.claiming(predicate, (*places, y), 1, 1) if not one[0].copies_general]
            against = _settled(db, GroundLiteral((predicate, (*places, y))))
            opponents.append((circuit.any(map(contest.applies, naming)), against))
        asked += [(TRUE, general), *opponents]
        silences.append(circuit.both(general.silent, *(-named for named, _ in opponents)))
    yes = circuit.any(circuit.both(named, each.yes) for named, each in asked)
    conflict = circuit.both(-yes, circuit.any(circuit.both(named, each.conflict) for named, each in asked))
    silent = circuit.both(-yes, -conflict, circuit.any(silences or [TRUE]))
    return OpenVerdict(yes, circuit.both(-yes, -conflict, -silent), conflict, silent, circuit.zero)


def _total(db: SymbolicDatabase, total: ir.Total, binding: Binding) -> OpenVerdict:
    known, term = db.expressions.value(total, binding)
    return OpenVerdict(known, FALSE, FALSE, -known, term)
