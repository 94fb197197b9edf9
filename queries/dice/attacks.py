"""What a player can choose on the way to some odds, as read from the rules: an attack, an outcome and a change."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.playing import play
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.engine.model import Model


class Attack(NamedTuple):
    """`line` states it."""

    line: str
    attacker: str
    weapon: str | None
    target: str


class Change(NamedTuple):
    """A line to add to the table, or to take from it."""

    line: str
    added: bool = True


@dataclass(frozen=True)
class Choices:
    """`outcomes` are questions, the last link of the chain first."""

    outcomes: tuple[str, ...]
    changes: tuple[Change, ...]


def has_dice(book: OpenBook) -> bool:
    return any(not book.program.rules[index].trigger for index in book.program.rolling)


def units_on(book: OpenBook, given: Sequence[str]) -> list[str]:
    return _table(book, given).of_kind(a.UNIT)


def attacks(book: OpenBook, given: Sequence[str], attacker: str, target: str) -> list[Attack]:
    """The statements about the two, and a thing of the attacker's, with which more dice are rolled than without."""
    vocabulary, say, table = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary), _table(book, given)
    read = _upstream(book.program, (each for rule in _rolling(book.program) for each in rule.reads))
    said = (fact.statement for fact in situation_in(book, given).facts)
    held = dict.fromkeys(each.object for each in said if isinstance(each, s.Related) and each.subject == attacker)
    tried = []
    for each in sorted(vocabulary.of_sort("relation"), key=lambda each: -len(each.kinds)):
        if (
            _can_be_told(book, each, read)
            and vocabulary.is_unit(each.kinds[:1])
            and vocabulary.is_unit(each.kinds[-1:])
        ):
            weapons = [name for name in held if name in table.of_kind(each.kinds[1])] if each.kinds[2:] else [None]
            tried += [
                Attack(say.clause(each.pattern, [*filter(None, (attacker, weapon, target))]), attacker, weapon, target)
                for weapon in weapons
            ]
    found, before = [], _rolls(table)
    for attack in tried:
        with suppress(InputError):
            found += [attack] * (attack.line in given or _rolls(_table(book, [*given, attack.line])) > before)
    return found


def choices(book: OpenBook, given: Sequence[str], attack: Attack) -> Choices:
    program, table = book.program, _table(book, given)
    chancy = _downstream(program, (each for rule in _rolling(program) for each in rule.feeds))
    read = _upstream(program, chancy)
    outcomes = sorted(_outcomes(book, table, attack, chancy), key=lambda each: each[0])
    changes = [*_added(book, table, attack, read), *_taken(book, given, attack, read)]
    return Choices(tuple(each for _, each in outcomes), tuple(each for each in changes if each.line != attack.line))


def _outcomes(book: OpenBook, table: Model, attack: Attack, chancy: set[str]) -> Iterator[tuple[tuple[int, int], str]]:
    """Each with its rank: the target's before the attacker's, and then by how much lies behind it."""
    vocabulary, say = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary)
    _, attacker, weapon, target = attack
    pairs: list[list[str | None]] = [[attacker, weapon, target], [attacker, target], [weapon, target]]
    fillings: list[list[str | None]] = [[target], *pairs, [weapon], [attacker]]
    for rank, things in enumerate(fillings):
        names = [each for each in things if each]
        for each in vocabulary.of_sort("number") if len(names) == len(things) else ():
            predicate = f"number:{each.pattern}"
            if predicate in chancy and ("number", each.pattern) not in vocabulary.details:
                places = zip(names, each.kinds, strict=False)
                if len(each.kinds) == len(names) and all(name in table.of_kind(kind) for name, kind in places):
                    yield (rank, -len(_upstream(book.program, [predicate]))), say.fill(each.pattern, names)
    for state in vocabulary.states:
        if f"kind:{state}" in chancy and vocabulary.is_unit([state]) and ("kind", state) not in vocabulary.details:
            yield (0, 0), _is(say, target, state)


def _added(book: OpenBook, table: Model, attack: Attack, read: set[str]) -> Iterator[Change]:
    """Terrain for the target, other statements about the pair, and keywords that have no value to give."""
    vocabulary, say = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary)
    valued = {a.label(each.pattern).casefold() for each in vocabulary.of_sort("number")}
    kinds = [kind for kind in _tested(book, read) if kind.casefold() not in valued]
    told = [each for each in vocabulary.of_sort("relation") if _can_be_told(book, each, read) and not each.kinds[2:]]
    for each in told:
        if vocabulary.is_unit(each.kinds[:1]) and vocabulary.root(each.kinds[1]) == a.TERRAIN:
            beside = {
                read for rule in book.program.rules if f"relation:{each.pattern}" in rule.reads for read in rule.reads
            }
            grounds = (kind for kind in kinds if f"kind:{kind}" in beside and vocabulary.root(kind) == a.TERRAIN)
            yield from (Change(say.clause(each.pattern, [attack.target, say.kind(kind)])) for kind in grounds)
    for name in filter(None, (attack.target, attack.weapon, attack.attacker)):
        own = [kind for kind in vocabulary.kinds if name in table.of_kind(kind)]
        for kind in kinds:
            above = vocabulary.ancestors[kind] - {kind, a.THING}
            if kind not in own and above & set(own) and not any(vocabulary.exclusion(kind, each) for each in own):
                yield Change(_is(say, name, kind))
    for each in told:
        if all(vocabulary.is_unit([kind]) for kind in each.kinds):
            yield Change(say.clause(each.pattern, [attack.attacker, attack.target]))


def _taken(book: OpenBook, given: Sequence[str], attack: Attack, read: set[str]) -> Iterator[Change]:
    """The given lines that make one of the three a kind that matters."""
    vocabulary = book.rulebook.vocabulary
    kinds = [kind for kind in _tested(book, read) if vocabulary.parents[kind] != [a.THING]]
    for fact in situation_in(book, given).facts:
        said, line = fact.statement, fact.place.line
        if isinstance(said, s.Is) and said.positive and said.thing in attack[1:] and said.kind in kinds and line:
            yield Change(given[line - 1], False)


def _tested(book: OpenBook, read: set[str]) -> list[str]:
    """The kinds that a player may state and a rule looks for. That leaves out the rows of a table of profiles."""
    vocabulary = book.rulebook.vocabulary
    tested = {each for rule in _standing(book.program) if not rule.starting for each in rule.reads} & read
    return [kind for kind in vocabulary.kinds if f"kind:{kind}" in tested and ("kind", kind) not in vocabulary.derived]


def _is(say: Phrasebook, name: str, kind: str) -> str:
    return say.statement(s.Is(name, kind))


def _can_be_told(book: OpenBook, relation: a.Signature, read: set[str]) -> bool:
    derived = ("relation", relation.pattern) in book.rulebook.vocabulary.derived
    return f"relation:{relation.pattern}" in read and not derived


def _table(book: OpenBook, given: Sequence[str]) -> Model:
    return play(book.program, situation_in(book, given)).db


def _rolls(table: Model) -> int:
    return sum(len(table.instances_of(rule)) for rule in _rolling(table.program))


def _rolling(program: Program) -> list[NormalRule]:
    return [program.rules[index] for index in program.rolling if not program.rules[index].trigger]


def _standing(program: Program) -> list[NormalRule]:
    return [rule for rule in program.rules if not rule.trigger]


def _upstream(program: Program, predicates: Iterable[str]) -> set[str]:
    return _closure([(rule.feeds, rule.reads) for rule in _standing(program)], set(predicates))


def _downstream(program: Program, predicates: Iterable[str]) -> set[str]:
    return _closure([(rule.reads, rule.feeds) for rule in _standing(program)], set(predicates))


def _closure(edges: Sequence[tuple[Sequence[str], Sequence[str]]], found: set[str]) -> set[str]:
    """Being a unit or a thing is implied by nearly everything, and leads nowhere."""
    idle = {f"kind:{each}" for each in a.BUILT_IN}
    found -= idle
    while new := {each for starts, ends in edges if not found.isdisjoint(starts) for each in ends} - found - idle:
        found |= new
    return found
