"""The modifiers of a ruling, and their totals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulewright.ontology.language.printer.statement_printer import signed
from rulewright.ontology.model import ast as s
from rulewright.queries.rulings.explanations import Explainer
from rulewright.queries.rulings.results import Explanation
from rulewright.queries.wording.statements import question_key
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom
from rulewright.reasoner.compiler.lower_inputs import lowering_of
from rulewright.reasoner.engine.judge import decide
from rulewright.reasoner.engine.premises import names_opponent
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.engine.totals import amount_of, tally

Status = Literal["applies", "denied", "conflict", "suppressed"]
_STATUS: dict[str, Status] = {"yes": "applies", "no": "denied", "conflict": "conflict"}


@dataclass(frozen=True)
class Modifier:
    """`value` is None where the book gives none; `worth` is the same with its sign: `+2`, `x2/3`."""

    unit: str
    modifier: str
    status: Status
    value: str | None
    to: str | None
    against: str | None
    operation: s.Operation | None
    worth: str | None
    suppressed_by: str | None
    question: str
    explanation: Explanation


@dataclass(frozen=True)
class Total:
    """`add` or `multiply` is None if one value is not given. Modifiers in conflict are left out, and `disputed`.

    A total against nobody in particular does not hold against those in `except_against`, who have their own.
    """

    unit: str
    to: str | None
    add: str | None
    multiply: str | None
    against: str | None
    disputed: tuple[str, ...]
    operations: tuple[s.Operation, ...]
    except_against: tuple[str, ...] = ()


def modifier_points(timeline: Timeline) -> Iterator[ir.Atom]:
    """Each unit, modifier, purpose and opponent of which anything is said, in the order of the table and the book."""
    db, vocabulary = timeline.db, timeline.program.vocabulary
    pairs = [(name, purpose) for name, info in vocabulary.modifiers.items() for purpose in info.purposes]
    order = {ir.modifier_predicate(*pair): n for n, pair in enumerate(pairs)}
    cells = [cell for cell in db.cells() if cell[0] in order and (len(cell[1]) == 1 or names_opponent(db, cell))]
    for predicate, places in sorted(cells, key=lambda cell: (cell[1][0], order[cell[0]], cell[1])):
        yield ir.Atom(predicate, tuple([db.names[n] for n in places]))


def modifiers_of(timeline: Timeline, explainer: Explainer) -> tuple[tuple[Modifier, ...], tuple[Total, ...]]:
    db, program, lowering = timeline.db, timeline.program, lowering_of(timeline.program)
    decided = (decide(timeline, atom) for atom in modifier_points(timeline))
    decisions = [
        (point, each)
        for each in decided
        if each.verdict in _STATUS and isinstance(point := lift_atom(each.point), s.Gets)
    ]
    groups: dict[tuple[str, str | None], list[tuple[s.Gets, str]]] = {}
    for point, decision in decisions:
        groups.setdefault((point.thing, point.purpose), []).append((point, decision.verdict))
    for (unit, purpose), points in groups.items():
        points += groups.get((unit, None), ()) if purpose else ()
    totals, suppressed = [], {}
    for (unit, purpose), points in groups.items():
        names = dict.fromkeys(point.modifier for point, _ in points)
        opponents = dict.fromkeys(point.against for point, _ in points)
        for against in opponents:
            found = tally(db, lowering.lower_total(names, purpose, unit, against), db.position)
            suppressed[unit, purpose, against] = found.suppressed
            verdicts = {point.modifier: verdict for point, verdict in points if point.against in (None, against)}
            add, multiply = (None if value is None else str(value) for value in (found.add, found.multiply))
            disputed = tuple(name for name, verdict in verdicts.items() if verdict == "conflict")
            operations = tuple(sorted({each.operation for each in found.amounts.values() if each.operation}))
            apart = () if against else tuple(filter(None, opponents))
            totals.append(Total(unit, purpose, add, multiply, against, disputed, operations, apart))
    modifiers = []
    for point, decision in decisions:
        [own] = lowering.lower_total([point.modifier], point.purpose, point.thing, point.against).contributions
        amount = amount_of(db, own, db.position)
        winner = suppressed[point.thing, point.purpose, point.against].get(point.modifier)
        modifiers.append(
            Modifier(
                unit=point.thing,
                modifier=point.modifier,
                status="suppressed" if winner else _STATUS[decision.verdict],
                value=None if amount.value is None else str(amount.value),
                to=point.purpose,
                against=point.against,
                operation=amount.operation,
                worth=signed(amount.operation, amount.value) if amount.operation and amount.value is not None else None,
                suppressed_by=winner,
                question=question_key(program.vocabulary, point),
                explanation=explainer.later(decision),
            )
        )
    return tuple(modifiers), tuple(totals)
