"""`odds`: a number's distribution, with the chain of rolls behind it and the clauses behind each roll."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from rulewright.ontology.errors import Place
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import label
from rulewright.ontology.model.left_out import LeftOut, caution
from rulewright.queries.dice.answers import reasons_for
from rulewright.queries.dice.distributions import chances_of, distribution, measured, outcome
from rulewright.queries.dice.reasons import Reasons
from rulewright.queries.dice.unrolled import misrolled_warnings
from rulewright.queries.loading.inputs import Given, question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation
from rulewright.queries.rulings.drafted_logic import drafted_behind, drafted_warnings
from rulewright.queries.rulings.playing import play, put
from rulewright.queries.rulings.results import Chance, Conflict, Reason, Verdict
from rulewright.queries.wording.chances import asked_text
from rulewright.queries.wording.statements import spoken
from rulewright.queries.wording.warnings import conflict_of, warnings_of
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom
from rulewright.reasoner.compiler.traversal import instantiated
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.judge import decide
from rulewright.reasoner.engine.timeline import Timeline

if TYPE_CHECKING:
    from rulewright.reasoner.chance.inference import Distribution


@dataclass(frozen=True)
class Stage:
    """One number of a chain: `the hits of bows`, whose `name` is `hits`. It is `rolled` if its own rule has dice.

    `reasons` go back as far as the stages before it, with the rules that lost. `clauses` are those that it rests on.
    `dice` are those to pick up, once they are known: `6D6 needing 4+`.
    """

    number: str
    name: str
    rolled: bool
    chances: tuple[Chance, ...]
    average: str | None
    reasons: tuple[Reason, ...]
    clauses: tuple[Citation, ...]
    dice: str = ""


@dataclass(frozen=True)
class Odds:
    """`value` is a sum's average or a statement's chance. There is none while a number is missing, or rules conflict.

    `chain` has the numbers that lead to it, in order: those that count dice, and those that hang on them. It is
    `rolled` if any die had to be. `reasons` are all the rules behind it, those that events set off among them.
    """

    question: str
    verdict: Verdict
    value: str | None
    rolled: bool
    chances: tuple[Chance, ...]
    chain: tuple[Stage, ...]
    clauses: tuple[Citation, ...]
    missing: tuple[str, ...]
    conflicts: tuple[Conflict, ...]
    warnings: tuple[str, ...]
    drafted: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    reasons: tuple[Reason, ...] = ()


def odds(book: OpenBook, question: str, given: Given = ()) -> Odds:
    """The exact chance of each value of a sum, or of each verdict on a statement, and the rolls behind it."""
    vocabulary, timeline = book.rulebook.vocabulary, play(book.program, situation_in(book, given))
    read = question_in(book, timeline, question, Place("question"))
    judged = put(timeline, read)
    found = distribution(judged)
    verdict, value = measured(read, found)
    reasons = reasons_for(judged, found)
    on_scale = not isinstance(read.asked, s.Statement) and vocabulary.scale_of(read.asked)
    drafted = drafted_behind(judged, read)
    return Odds(
        asked_text(vocabulary, read),
        verdict,
        None if value is None or on_scale else str(value),
        found.rolled,
        chances_of(vocabulary, read, found),
        () if found.missing else tuple(_chain(found, reasons.reached)),
        tuple(reasons.cited),
        tuple(spoken(vocabulary, each) for each in found.missing),
        tuple(dict.fromkeys(conflict_of(table, at, side) for table, side, at in found.conflicts.values())),
        (*caution(book.left_out), *drafted_warnings(drafted), *warnings_of(timeline), *misrolled_warnings(timeline)),
        drafted,
        book.left_out,
        reasons.ordered(),
    )


def _chain(found: "Distribution", reached: Container[ir.Atom]) -> Iterator[Stage]:
    from rulewright.queries.dice.handfuls import dice_to_roll

    numbers: dict[ir.Atom, tuple[Mapping[ir.Number | None, Fraction], list[Timeline]]] = {}
    for atom, link in (each for each in found.links.items() if each[0] in reached):
        tables = list(link.samples.values())
        for count, table in ((each, one) for one in tables for each in _dice_counts(one, atom)):
            if count not in found.links:
                numbers.setdefault(count, ({table.db.value(count, table.db.position): Fraction(1)}, [table]))
        numbers[atom] = link.chances, tables
    unsettled = {atom for atom, link in found.links.items() if len(link.chances) > 1}
    for atom, (chances, tables) in numbers.items():
        vocabulary, reasons, number = tables[0].program.vocabulary, Reasons(numbers), lift_atom(atom)
        assert isinstance(number, s.NumberOf)
        if set(chances) == {None}:
            continue
        for table in tables:
            reasons.add(table, [decide(table, atom)])
        has_mean = None not in chances and not vocabulary.scale_of(number)
        yield Stage(
            spoken(vocabulary, atom),
            label(atom.symbol),
            any(each.rule.rolls for table in tables for each in _giving(table, atom)),
            tuple(
                Chance(outcome(vocabulary, number, "silent", value), str(chances[value]))
                for value in sorted(chances, key=lambda value: (value is None, value or 0))
            ),
            str(sum((value or 0) * chance for value, chance in chances.items())) if has_mean else None,
            reasons.ordered(),
            tuple(reasons.cited),
            dice_to_roll(tables[0].db, _giving(tables[0], atom), unsettled),
        )


def _giving(table: Timeline, number: ir.Atom) -> list[RuleInstance]:
    return [each for each, _ in decide(table, number).by if isinstance(each, RuleInstance)]


def _dice_counts(table: Timeline, number: ir.Atom) -> Iterator[ir.Atom]:
    """The numbers that say how many dice are rolled for a number."""
    for instance in _giving(table, number):
        counts = (roll.count for roll in instance.rule.rolls)
        yield from (
            instantiated(each, table.db.named(instance.binding)) for each in counts if isinstance(each, ir.Atom)
        )
