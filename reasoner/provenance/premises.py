"""The facts that a scope or sum rests on, for one row. Proofs and breaches are both made of these."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import tables
from rulewright.ontology.model.traversal import substitute
from rulewright.reasoner.compiler.literals import MISSING, GroundAtom, GroundLiteral, entails, modifier_predicate
from rulewright.reasoner.compiler.normalize import DIFFERENT, expand_modifier_family
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.defeat import Binding, Given, RuleInstance, Source
from rulewright.reasoner.engine.facts import claims_of
from rulewright.reasoner.engine.modifier_totals import total

Atom: TypeAlias = s.Is | s.Related | s.Gets | s.Acts | s.NumberOf


@dataclass(frozen=True)
class Evaluated:
    """A condition or sum that is no single fact, as it stands in its rule, with the row that it was true of."""

    node: s.Absent | s.Compare | s.Lookup | s.ModifierTotal | s.Aggregate | s.Arithmetic
    row: Binding


def named(board: Database, row: Binding) -> dict[str, str]:
    return {thing: board.names[position] for thing, position in row.items() if thing[0] != "="}


def claim_of(board: Database, atom: Atom) -> GroundLiteral:
    """The claim that an atom makes. For a number: that it has some value."""
    statement = s.Compare("=", atom, atom) if isinstance(atom, s.NumberOf) else atom
    return claims_of(board.shapes, statement, board.position)[0]


def supports(board: Database, atom: Atom) -> list[Source]:
    """What makes an atom hold: given facts first, then conclusions in the order that they came to hold."""
    claim = claim_of(board, atom)
    entries = [each for each in board.about(claim) if each[1].status == "held" and entails(each[0], claim)]
    return [claimant for _, claimant in sorted(entries, key=lambda each: (each[0][3] == MISSING, each[1].serial))]


def chain(board: Database, link: s.Related) -> list[s.Related]:
    """The shorter links that a link follows from by transitivity; none if it does not."""
    first, last = board.position[link.subject], board.position[link.object]
    middle = board.chained.get((f"relation:{link.relation}", (first, last)))
    if middle is None:
        return []
    pairs = [pair for pair in ((first, middle[0]), middle, (middle[1], last)) if pair[0] != pair[1] or pair == middle]
    return [s.Related(link.relation, board.names[one], board.names[other]) for one, other in pairs]


class Premises:
    """`before` is the serial of the conclusion to explain: the side of an `or` is one that held by then."""

    def __init__(self, program: Program, board: Database, before: int = 0) -> None:
        self.program, self.board, self.before = program, board, before

    def of_scope(self, scope: s.Body, row: Binding) -> Iterator[Atom | Evaluated]:
        names = named(self.board, row)
        for condition in scope.conditions:
            if isinstance(condition, s.Absent | s.Compare):
                yield Evaluated(condition, row)
            elif isinstance(condition, s.AnyOf):
                yield from self._side(condition, row)
            elif isinstance(condition, s.Gets):
                yield from self._gets(substitute(condition, names))[:1]
            elif not isinstance(condition, s.Related) or condition.relation != DIFFERENT:
                yield substitute(condition, names)
        for thing in scope.things:
            yield from (s.Is(names[thing.name], kind) for kind in thing.kinds if kind != a.THING)

    def of_sum(self, value: s.Expression, row: Binding) -> Iterator[Atom | Evaluated]:
        match value:
            case s.NumberOf():
                yield substitute(value, named(self.board, row))
            case s.Lookup() | s.ModifierTotal():
                yield Evaluated(value, row)
            case s.Arithmetic(_, operands):
                for operand in operands:
                    yield from self.of_sum(operand, row)
            case s.Aggregate(_, gathered, _, scope):
                for each in self.program.matcher.finder(scope)(self.board, row):
                    yield from self.of_sum(gathered, each) if gathered else ()
                    yield from self.of_scope(scope, each)

    def of_reckoned(self, reckoned: Evaluated) -> Iterator[Atom | Evaluated]:
        node, row, names = reckoned.node, reckoned.row, named(self.board, reckoned.row)
        if isinstance(node, s.Compare):
            yield from self.of_sum(node.left, row)
            yield from self.of_sum(node.right, row)
        elif isinstance(node, s.Aggregate | s.Arithmetic):
            yield from self.of_sum(node, row)
        elif isinstance(node, s.Lookup):
            case = self.case(node, row)
            for n, key in enumerate(tables.keys_of(node)):
                if not isinstance(key, str):
                    yield from self.of_sum(key, row)
                elif case:
                    kinds = [s.Is(names[key], kind) for kind in case.tests[n] if isinstance(kind, str)]
                    yield next(each for each in kinds if supports(self.board, each))
        elif isinstance(node, s.ModifierTotal):
            against, directed = row[node.against] if node.against else None, self.program.directed
            found = total(
                self.board,
                self.program.matcher.workshop.serving(node.purpose),
                node.purpose,
                row[node.thing],
                against,
                directed,
            )
            for modifier, amount in found.amounts.items():
                if amount.operation in (node.operation, None):
                    opponent = names[node.against] if node.against and modifier in directed else None
                    yield s.Gets(names[node.thing], modifier, True, node.purpose, opponent)

    def case(self, lookup: s.Lookup, row: Binding) -> tables.Case | None:
        try:
            return self.program.matcher.workshop.case_finder(lookup)(self.board, row)
        except Fault:
            return None

    def _gets(self, gets: s.Gets) -> list[s.Gets]:
        found = [each for each in points_of(self.program, self.board, gets) if supports(self.board, each)]
        return sorted(found, key=lambda each: supports(self.board, each)[0].serial)

    def _side(self, choice: s.AnyOf, row: Binding) -> list[Atom | Evaluated]:
        sides: list[Atom | Evaluated] = []
        for scope in choice.scopes:
            for each in self.program.matcher.finder(scope)(self.board, row):
                found = list(self.of_scope(scope, each))
                firsts = [supports(self.board, atom)[:1] for atom in found if not isinstance(atom, Evaluated)]
                if not self.before or all(first[0].serial < self.before for first in firsts if first):
                    return found
                sides = sides or found
        return sides


def points_of(program: Program, board: Database, gets: s.Gets) -> list[s.Gets]:
    """The points that a statement about a modifier covers. With no opponent named, those of whom something is said."""
    points = []
    for each in expand_modifier_family(gets, program.vocabulary):
        if each.modifier not in program.directed:
            points.append(replace(each, against=None))
        elif each.against is not None:
            points.append(each)
        else:
            predicate, unit = modifier_predicate(each.modifier, each.purpose), board.position[each.thing]
            named_ones = [name for n, name in enumerate(board.names) if names_opponent(board, (predicate, (unit, n)))]
            points += [each, *(replace(each, against=name) for name in named_ones)]
    return points


def names_opponent(board: Database, cell: GroundAtom) -> bool:
    """Whether anything is said of a modifier against this opponent in particular."""
    general = {each.place for _, each in board.at((cell[0], cell[1][:1])) if isinstance(each, Given)}
    return any(
        not each.head.copies_general
        if isinstance(each, RuleInstance)
        else isinstance(each, Given) and each.place not in general
        for _, each in board.at(cell)
    )
