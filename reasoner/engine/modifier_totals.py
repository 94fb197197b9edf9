"""A unit's modifiers to one purpose, taken together."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import Pick
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import MISSING, GroundAtom, Number, exact, modifier_predicate
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import RuleInstance


@dataclass(frozen=True)
class Amount:
    """What a modifier is worth. Either part is None where the book does not give it."""

    operation: s.Operation | None
    value: Number | None


@dataclass(frozen=True)
class Total:
    """`suppressed` maps each modifier that does not count to the one of its family that does."""

    add: Number | None
    multiply: Number | None
    amounts: dict[str, Amount]
    suppressed: dict[str, str]


def cell_of(
    modifier: str, purpose: str | None, unit: int, against: int | None, directed: Collection[str]
) -> GroundAtom:
    return modifier_predicate(modifier, purpose), (unit, against) if against is not None and modifier in directed else (
        unit,
    )


def amount_of(board: Database, modifier: str, purpose: str | None, cell: GroundAtom) -> Amount:
    """The value that a standing rule supplies, or else the declared one."""
    unknown = None
    for claim, claimant in board.claimed[cell]:
        if claimant.status == "held" and isinstance(claim[3], tuple):
            return Amount(*claim[3])
        if claimant.status == "held" and claim[3] == MISSING and isinstance(claimant, RuleInstance):
            unknown = Amount(getattr(claimant.head.conclusion, "operation", None), None)
    worth = board.shapes.vocabulary.modifiers[modifier].worths.get(purpose)
    return unknown or (Amount(worth.operation, exact(worth.amount)) if worth else Amount(None, None))


def total(
    board: Database,
    modifiers: Iterable[str],
    purpose: str | None,
    unit: int,
    against: int | None,
    directed: Collection[str],
) -> Total:
    """Of those `modifiers` that the unit gets."""
    had = [modifier for modifier in modifiers if board.masks[modifier_predicate(modifier, purpose)] >> unit & 1]
    cells = ((modifier, cell_of(modifier, purpose, unit, against, directed)) for modifier in had)
    amounts = {modifier: amount_of(board, modifier, purpose, cell) for modifier, cell in cells if board.says(cell)}
    suppressed, undecided = _stack(amounts, board.shapes.vocabulary) if len(amounts) > 1 else ({}, set())
    add: Number | None = 0
    multiply: Number | None = 1
    for modifier, amount in amounts.items():
        value = None if modifier in undecided else amount.value
        if modifier not in suppressed and amount.operation != "multiply":
            add = None if add is None or value is None else add + value
        if modifier not in suppressed and amount.operation != "add":
            multiply = None if multiply is None or value is None else multiply * value
    return Total(add, multiply, amounts, suppressed)


def _stack(amounts: dict[str, Amount], vocabulary: Vocabulary) -> tuple[dict[str, str], set[str]]:
    """The suppressed modifiers, and those among which no winner can be told. Each family is judged on its own."""
    suppressed: dict[str, str] = {}
    undecided: set[str] = set()
    for stacking in vocabulary.stacking:
        family = {name: amounts[name] for name in sorted(vocabulary.members(stacking.family)) if name in amounts}
        winner = _winner(family, stacking.pick) if len(family) > 1 else next(iter(family), "")
        if winner is None:
            undecided.update(family)
        else:
            suppressed |= {name: winner for name in family if name != winner}
    return suppressed, undecided


def _winner(family: dict[str, Amount], pick: Pick) -> str | None:
    """Of equals, the first by name."""
    values = {name: amount.value for name, amount in family.items() if amount.value is not None}
    operations = {amount.operation for amount in family.values()}
    if len(values) < len(family) or len(operations) > 1:
        return None
    neutral = Fraction(operations == {"multiply"})
    raises, lowers = max(values.values()) > neutral, min(values.values()) < neutral
    if pick == "best" and raises and lowers:
        return None
    highest = pick == "highest" or (pick == "best" and raises)
    return (max if highest else min)(values, key=values.__getitem__)
