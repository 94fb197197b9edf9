"""The modifiers of a ruling, and their totals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulewright.ontology.language.printer.statement_printer import signed
from rulewright.ontology.model import ast as s
from rulewright.queries.rulings.explanations import explain
from rulewright.queries.rulings.results import Explanation
from rulewright.reasoner.compiler.literals import modifier_predicate
from rulewright.reasoner.engine.judge import decide
from rulewright.reasoner.engine.modifier_totals import amount_of, total
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.premises import claim_of, names_opponent
from rulewright.reasoner.provenance.warnings import spoken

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
    """`add` or `multiply` is None if one value is not given. Modifiers in conflict are left out, and `disputed`."""

    unit: str
    to: str | None
    add: str | None
    multiply: str | None
    against: str | None
    disputed: tuple[str, ...]
    operations: tuple[s.Operation, ...]


def modifier_points(timeline: Timeline) -> Iterator[s.Gets]:
    """Each unit, modifier, purpose and opponent of which anything is said, in the order of the table and the book."""
    board, vocabulary = timeline.board, timeline.program.vocabulary
    pairs = [(name, purpose) for name, info in vocabulary.modifiers.items() for purpose in info.purposes]
    order = {modifier_predicate(*pair): n for n, pair in enumerate(pairs)}
    cells = [cell for cell in board.cells() if cell[0] in order and (len(cell[1]) == 1 or names_opponent(board, cell))]
    for predicate, places in sorted(cells, key=lambda cell: (cell[1][0], order[cell[0]], cell[1])):
        modifier, purpose = pairs[order[predicate]]
        yield s.Gets(board.names[places[0]], modifier, True, purpose, board.names[places[1]] if places[1:] else None)


def modifiers_of(timeline: Timeline) -> tuple[tuple[Modifier, ...], tuple[Total, ...]]:
    board, program = timeline.board, timeline.program
    decisions = [
        (point, each) for point in modifier_points(timeline) if (each := decide(timeline, point)).verdict in _STATUS
    ]
    groups: dict[tuple[str, str | None], list[tuple[s.Gets, str]]] = {}
    for point, decision in decisions:
        groups.setdefault((point.thing, point.purpose), []).append((point, decision.verdict))
    totals, suppressed = [], {}
    for (unit, purpose), points in groups.items():
        names = dict.fromkeys(point.modifier for point, _ in points)
        for against in dict.fromkeys(point.against for point, _ in points):
            found = total(
                board,
                names,
                purpose,
                board.position[unit],
                board.position[against] if against else None,
                program.directed,
            )
            suppressed[unit, purpose, against] = found.suppressed
            verdicts = {point.modifier: verdict for point, verdict in points if point.against in (None, against)}
            add, multiply = (None if value is None else str(value) for value in (found.add, found.multiply))
            disputed = tuple(name for name, verdict in verdicts.items() if verdict == "conflict")
            operations = tuple(sorted({each.operation for each in found.amounts.values() if each.operation}))
            totals.append(Total(unit, purpose, add, multiply, against, disputed, operations))
    modifiers = []
    for point, decision in decisions:
        amount = amount_of(board, point.modifier, point.purpose, claim_of(board, point)[0])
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
                question=spoken(program.vocabulary, point),
                explanation=explain(timeline, [decision]),
            )
        )
    return tuple(modifiers), tuple(totals)
