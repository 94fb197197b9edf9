"""The public quick `ask()` beside other reasoners, on a seeded book of 500 rules and tables of 10 units."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

from benchmarks import clingo_encoding
from benchmarks.books import Book, Rule, Situation, given, make_book, make_situation, markdown
from benchmarks.clingo_encoding import Verdicts
from benchmarks.measuring import Row, agree, faster, timed
from benchmarks.programs import Setup
from rulewright.queries import OpenBook, ask, open_files, ruling

_RULES, _UNITS, _WARM_UP = 500, 10, 20
_VERDICTS = {"applies": "yes", "denied": "no", "conflict": "conflict"}
_WORK = f"Public quick `ask()`, from a situation's text, {_RULES} rules, {_UNITS} units"


@dataclass(frozen=True)
class _Table:
    """A situation, and a question about a modifier that some rule decides there. `verdicts` are clingo's."""

    situation: Situation
    text: str
    can_fire: list[Rule]
    program: str
    verdicts: Verdicts
    asked: tuple[str, str]


def against_clingo(setup: Setup) -> Iterator[Row]:
    def solver(book: Book, table: _Table) -> Callable[[], object]:
        return partial(clingo_encoding.solve, table.program)

    times = _race(make_book(_RULES), solver, setup.rounds(101))
    yield faster(_WORK, "clingo, given only the rules that can fire", *times, 3)


def against_owl(setup: Setup) -> Iterator[Row]:
    from benchmarks import owl_peers

    def sparql(book: Book, table: _Table) -> Callable[[], object]:
        work = owl_peers.sparql(book, table.can_fire, table.situation)
        agree(table.verdicts, work(), "rdflib")
        return work

    def hermit(book: Book, table: _Table) -> Callable[[], object]:
        world = owl_peers.hermit(book, table.can_fire, table.situation)
        agree(table.verdicts, world()(), "HermiT")
        return world()

    book, work = make_book(_RULES, exceptions=False), f"{_WORK}, no exceptions"
    yield faster(work, "rdflib's SPARQL", *_race(book, sparql, setup.rounds(11)), None)
    yield faster(work, "HermiT, through owlready2", *_race(book, hermit, setup.rounds(5)), None)


def _race(book: Book, peer: Callable[[Book, _Table], Callable[[], object]], count: int) -> tuple[float, float]:
    """The median times over `count` tables. The product has seen none of them before, so it can remember no answer."""
    opened = open_files({"rules.md": markdown(book)})
    tables = [_table(book, seed) for seed in range(1, 1 + count + _WARM_UP)]
    for table in tables[count:]:
        _ask(opened, table)
    ours, theirs = [], []
    for table in tables[:count]:
        theirs.append(timed(peer(book, table)))
        ours.append(timed(_ask, opened, table))
    for table in tables[: min(count, 5)]:
        modifiers = ruling(opened, table.text).modifiers
        agree({(each.unit, each.modifier): _VERDICTS[each.status] for each in modifiers}, table.verdicts, "clingo")
    return median(ours), median(theirs)


def _table(book: Book, seed: int) -> _Table:
    situation = make_situation(book, _UNITS, seed)
    rules = clingo_encoding.can_fire(book, situation)
    program = clingo_encoding.encode(book, rules) + clingo_encoding.facts(situation)
    verdicts = clingo_encoding.verdicts(clingo_encoding.solve(program))
    asked = random.Random(seed).choice(sorted(verdicts))
    return _Table(situation, "\n".join(given(situation)), rules, program, verdicts, asked)


def _ask(opened: OpenBook, table: _Table) -> None:
    """The proof is read, so that its wording is in the time."""
    [answer] = ask(opened, "does {} get {}?".format(*table.asked), table.text, quick=True)
    proved = all(step.statement for step in answer.explanation.proof) and bool(answer.explanation.proof)
    agree((answer.verdict, proved), (table.verdicts[table.asked], True), "clingo")
