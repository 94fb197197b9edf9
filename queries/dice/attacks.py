"""What a player can choose on the way to some odds, as read from the rules: an attack, what follows, a change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from rulewright.ontology.errors import InputError, Place
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.dice.distributions import distribution, is_too_many
from rulewright.queries.dice.rule_flow import downstream, rolling_rules, standing_rules, upstream
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step, with_lines
from rulewright.queries.rulings.playing import play, put
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.timeline import Timeline

# Trying one change may take this part of the limits on dice. One that needs more is offered untried.
_TRIAL, _TRIAL_OF_EVENTS = 10, 2


class Attack(NamedTuple):
    """`line` states it, as a fact or as an event."""

    line: str
    attacker: str
    weapon: str | None
    target: str


class Change(NamedTuple):
    """A line to add to the table, or to take from it. It is `for_events` if an event's own rules may read it."""

    line: str
    added: bool = True
    for_events: bool = False


@dataclass(frozen=True)
class Choices:
    """`outcomes` are questions, the last link of the chain first. `sequels` are events that may follow."""

    outcomes: tuple[str, ...]
    changes: tuple[Change, ...]
    sequels: tuple[str, ...]


@dataclass(frozen=True)
class Setup:
    """An attack on a table, with the dice that were rolled for it and the events that follow it."""

    given: tuple[str, ...]
    attack: Attack
    rolls: tuple[str, ...] = ()
    sequels: tuple[str, ...] = ()


def table_of(book: OpenBook, setup: Setup, change: Change | None = None) -> tuple[str, ...]:
    """Raises InputError if it is not a possible situation."""
    return with_lines(book, *_parts(setup, change))


def _played(book: OpenBook, setup: Setup, change: Change | None = None) -> Timeline:
    return play(book.program, situation_in(book, chain(*_parts(setup, change))))


def _parts(setup: Setup, change: Change | None) -> tuple[list[str], list[str]]:
    """After any events, a statement holds from then on. An attack that is an event comes after the change and rolls."""
    line, added = setup.attack.line, [change.line] if change and change.added else []
    given = [each for each in setup.given if not (change and not change.added and each == change.line)]
    given = given[:-1] if given[-1:] == [line] and is_step(line) else given
    said = [*added, *setup.rolls, line] if is_step(line) else [*[line] * (line not in given), *added, *setup.rolls]
    late = any(map(is_step, given))
    lines = [f"then now {each}" if late and not is_step(each) else each for each in said]
    return given, [*lines, *setup.sequels]


def _concerned(book: OpenBook, setup: Setup) -> tuple[str, ...]:
    """The table without the individuals that no chain of statements ties to the attack, such as the rest of a list."""
    situation, tied = situation_in(book, setup.given), {setup.attack.attacker, setup.attack.target}
    about: dict[int, set[str]] = {}
    for fact in situation.facts:
        about.setdefault(fact.place.line, set()).update(free_things(fact.statement))
    while more := {name for names in about.values() if names & tied for name in names} - tied:
        tied |= more
    kept = (line for n, line in enumerate(setup.given, 1) if not about.get(n) or about[n] & tied)
    return setup.given if situation.steps or situation.faces else tuple(kept)


def telling(book: OpenBook, setup: Setup, question: str, changes: Sequence[Change]) -> list[Change]:
    """The changes that move the odds, or that need a number before it can be told.

    Each trial would play any events again. So those that follow are left off, and with any others none is tried.
    """
    if any(map(is_step, (*setup.given, setup.attack.line))):
        return list(changes)
    if setup.sequels:
        setup = replace(setup, sequels=())
        last, early = choices(book, setup).outcomes[:1], [each for each in changes if not each.for_events]
        moving = telling(book, setup, last[0], early) if last else early
        return [each for each in changes if each.for_events or each in moving]
    setup = replace(setup, given=_concerned(book, setup))

    def odds(change: Change | None) -> object:
        timeline = _played(book, setup, change)
        found = distribution(put(timeline, question_in(book, timeline, question, Place("question"))), _TRIAL)
        return found.chances, found.missing

    def moves(change: Change) -> bool:
        try:
            return odds(change) != now
        except InputError as error:
            return is_too_many(error)

    try:
        now = odds(None)
    except InputError:
        return list(changes)
    return list(filter(moves, changes))


def has_dice(book: OpenBook) -> bool:
    return bool(book.program.rolling)


def units_on(book: OpenBook, given: Sequence[str]) -> list[str]:
    return _table(book, given).of_kind(a.UNIT)


def attacks(book: OpenBook, given: Sequence[str], attacker: str, target: str) -> list[Attack]:
    """The statements about the two, and a thing of the attacker's, with which more dice are rolled than without.

    One that is given keeps its own words. After them come the events between the two that roll dice.
    """
    given = _concerned(book, Setup(tuple(given), Attack("", attacker, None, target)))
    vocabulary, say, table = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary), _table(book, given)
    read = upstream(book.program, (each for rule in rolling_rules(book.program) for each in rule.reads))
    said = {fact.statement: given[fact.place.line - 1] for fact in situation_in(book, given).facts}
    held = dict.fromkeys(each.object for each in said if isinstance(each, s.Related) and each.subject == attacker)
    chancy = downstream(book.program, (each for rule in rolling_rules(book.program) for each in rule.feeds))
    ways = [each for each in vocabulary.of_sort("relation") if _can_be_told(book, each, read)]
    ways.sort(key=lambda each: -len(each.kinds))
    ways += [each for each in _dicey_events(book, table, chancy) if len(each.kinds) > 1]
    found, before = [], _rolls(table)
    for each in ways:
        if vocabulary.is_unit(each.kinds[:1]) and vocabulary.is_unit(each.kinds[-1:]):
            event = each.sort == "event"
            for weapon in [x for x in held if x in table.of_kind(each.kinds[1])] if each.kinds[2:] else [None]:
                names = [*filter(None, (attacker, weapon, target))]
                line = said.get(s.Related.of(each.pattern, names)) or "then " * event + say.clause(each.pattern, names)
                with suppress(InputError):
                    attack = Attack(line, attacker, weapon, target)
                    after = _played(book, Setup(tuple(given), attack)).db
                    found += [attack] * (event or line in given or _rolls(after) > before)
    return found


def choices(book: OpenBook, setup: Setup) -> Choices:
    program, attack, say = book.program, setup.attack, Phrasebook(book.rulebook.vocabulary)
    setup = replace(setup, given=_concerned(book, setup), rolls=())
    timeline = _played(book, setup)
    table, count = timeline.db, len(setup.sequels) + is_step(attack.line)
    chancy = downstream(program, (each for rule in rolling_rules(program) for each in rule.feeds))
    read, latest, own = set[str](), set[str](), set(chancy)
    for event in (each.event for each in timeline.scenario.steps[::-1][:count][::-1] if each.event):
        rules = table.slicer.set_off_by(event.symbol)
        latest = {each for rule in rules for each in rule.feeds}
        read.update(each for rule in rules for each in rule.reads)
        chancy |= downstream(program, latest)
    direct, read = upstream(program, read - own), upstream(program, chancy | read)
    # The attack's own numbers, and its weapon's, are over once events have left no dice to roll.
    left = (attack._replace(weapon=None), chancy - own) if count and not _rolls(table) else (attack, chancy)
    outcomes = sorted(_outcomes(book, table, *left), key=lambda each: (each[1] not in latest, each[0]))
    changes, late = (
        [*_added(book, table, attack, each), *_taken(book, setup.given, attack, each)] if each else []
        for each in (read, direct)
    )
    sequels = [
        f"then {say.clause(each.pattern, [name] * len(each.kinds))}"
        for each in _dicey_events(book, table, chancy)
        for name in (attack.target, attack.attacker)
        if not each.kinds or (len(each.kinds) == 1 and name in table.of_kind(each.kinds[0]))
    ]
    return Choices(
        _uncertain(book, timeline, [each for *_, each in outcomes], chancy),
        tuple(each._replace(for_events=each in late) for each in changes if each.line != attack.line),
        tuple(dict.fromkeys((*setup.sequels, *sequels))),
    )


def _uncertain(book: OpenBook, timeline: Timeline, questions: list[str], chancy: set[str]) -> tuple[str, ...]:
    """Those that the dice decide on this table or, if they decide none, all. One that lacks a roll is out of play."""
    share = _TRIAL_OF_EVENTS if timeline.scenario.steps else _TRIAL

    def is_open(question: str) -> bool:
        try:
            found = distribution(put(timeline, question_in(book, timeline, question, Place("question"))), share)
        except InputError:
            return True
        if found.missing:
            return not all(each.predicate in chancy for each in found.missing)
        return len(found.chances) > 1

    return tuple(filter(is_open, questions)) or tuple(questions)


def _dicey_events(book: OpenBook, table: Model, chancy: set[str]) -> Iterator[a.Signature]:
    """Those that come with no number, and whose rules roll dice or read what does."""
    vocabulary = book.rulebook.vocabulary
    for each in vocabulary.of_sort("event"):
        rules = table.slicer.set_off_by(each.pattern) if set(each.kinds) <= set(vocabulary.kinds) else ()
        if any(rule.sites or not chancy.isdisjoint(rule.reads) for rule in rules):
            yield each


def _outcomes(
    book: OpenBook, table: Model, attack: Attack, chancy: set[str]
) -> Iterator[tuple[tuple[int, int], str, str]]:
    """Each with its rank and predicate. The target's rank before the attacker's, and then by what lies behind them."""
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
                    yield (rank, -len(upstream(book.program, [predicate]))), predicate, say.fill(each.pattern, names)
    for state in (each for each in vocabulary.kinds if each in vocabulary.states):
        if f"kind:{state}" in chancy and vocabulary.is_unit([state]) and ("kind", state) not in vocabulary.details:
            yield (0, 0), f"kind:{state}", _is(say, target, state)
            yield (len(fillings), 0), f"kind:{state}", _is(say, attacker, state)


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
    tested = {each for rule in standing_rules(book.program) if not rule.starting for each in rule.reads} & read
    return [kind for kind in vocabulary.kinds if f"kind:{kind}" in tested and ("kind", kind) not in vocabulary.derived]


def _is(say: Phrasebook, name: str, kind: str) -> str:
    return say.statement(s.Is(name, kind))


def _can_be_told(book: OpenBook, relation: a.Signature, read: set[str]) -> bool:
    derived = ("relation", relation.pattern) in book.rulebook.vocabulary.derived
    return f"relation:{relation.pattern}" in read and not derived


def _table(book: OpenBook, given: Sequence[str]) -> Model:
    return play(book.program, situation_in(book, given)).db


def _rolls(table: Model) -> int:
    return sum(len(table.instances_of(rule)) for rule in rolling_rules(table.program))
