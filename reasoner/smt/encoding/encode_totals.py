"""A unit's modifiers to one purpose taken together, with stacking, as a term of a circuit."""

from typing import TYPE_CHECKING, NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import Pick
from rulewright.reasoner.engine.modifier_totals import cell_of
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Circuit, Lit, Value

if TYPE_CHECKING:
    from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase


class Amount(NamedTuple):
    """Whether the unit gets a modifier, and what it is then worth. It neither adds nor multiplies if nothing says."""

    got: Lit
    adds: Lit
    multiplies: Lit
    value: Value


def modifier_total(
    board: "SymbolicDatabase", operation: s.Operation, purpose: str, x: int, against: int | None
) -> Value:
    circuit, vocabulary = board.circuit, board.plans.vocabulary
    serving = [name for name, info in vocabulary.modifiers.items() if purpose in info.worths]
    amounts = {
        name: amount for name in sorted(serving) if (amount := amount_of(board, name, purpose, x, against)).got != FALSE
    }
    suppressed, undecided = dict.fromkeys(amounts, FALSE), dict.fromkeys(amounts, FALSE)
    for stacking in vocabulary.stacking:
        family = {name: amounts[name] for name in sorted(vocabulary.members(stacking.family)) if name in amounts}
        untold, losing = _stack(circuit, list(family.values()), stacking.pick)
        for name, loses in zip(family, losing, strict=True):
            suppressed[name], undecided[name] = (
                circuit.either(suppressed[name], loses),
                circuit.either(undecided[name], untold),
            )
    known, term = [], circuit.zero if operation == "add" else circuit.one
    for name, amount in amounts.items():
        counts = circuit.both(
            amount.got, -suppressed[name], -(amount.multiplies if operation == "add" else amount.adds)
        )
        known.append(circuit.either(-counts, circuit.both(amount.value.known, -undecided[name])))
        if operation == "add":
            term = circuit.work("+", term, circuit.choose(counts, amount.value.term, circuit.zero))
        else:
            term = circuit.choose(counts, circuit.work("*", term, amount.value.term), term)
    return Value(circuit.all(known), term)


def amount_of(board: "SymbolicDatabase", modifier: str, purpose: str | None, x: int, against: int | None) -> Amount:
    """The value that a rule supplies, or else the declared one."""
    circuit, contest = board.circuit, board.contest
    cell = cell_of(modifier, purpose, x, against, board.plans.program.directed)
    supplied = [
        (contest.held(each), gets.operation, contest.value(each))
        for each in contest.claiming(*cell, 1, 0)
        if isinstance(gets := each[0].conclusion, s.Gets) and gets.worth
    ]
    values = [Value(circuit.both(held, value.known), value.term) for held, _, value in supplied]
    # The ways in which its operation is settled, in the order that they count: by a known value, or by a missing one.
    ways = [(value.known, operation) for value, (_, operation, _) in zip(values, supplied, strict=True)]
    ways += [(held, operation) for held, operation, _ in reversed(supplied)]
    if worth := board.plans.vocabulary.modifiers[modifier].worths.get(purpose):
        values.append(Value(-circuit.any(held for held, _, _ in supplied), circuit.constant(worth.amount)))
        ways.append((TRUE, worth.operation))
    operations, earlier = {"add": FALSE, "multiply": FALSE}, FALSE
    for lit, operation in ways:
        operations[operation] = circuit.either(operations[operation], circuit.both(lit, -earlier))
        earlier = circuit.either(earlier, lit)
    if worth and len({operation for _, operation in ways}) == 1:
        operations[worth.operation] = TRUE
    return Amount(board.holds(*cell, 1), operations["add"], operations["multiply"], circuit.first(values))


def _stack(circuit: Circuit, family: list[Amount], pick: Pick) -> tuple[Lit, list[Lit]]:
    """Whether no winner can be told, and whether each member loses to one. Of equals, the first wins."""

    def some(lits: list[Lit]) -> Lit:
        return circuit.any(circuit.both(each.got, lit) for each, lit in zip(family, lits, strict=True))

    def beyond_neutral(sign: str) -> Lit:
        neutrals = [circuit.choose(each.multiplies, circuit.one, circuit.zero) for each in family]
        return some(
            [circuit.compare(sign, each.value.term, neutral) for each, neutral in zip(family, neutrals, strict=True)]
        )

    raises = beyond_neutral(">")
    untold = circuit.either(
        some([-each.value.known for each in family]),
        circuit.both(some([each.adds for each in family]), some([each.multiplies for each in family])),
        circuit.both(raises, beyond_neutral("<")) if pick == "best" else FALSE,
    )
    highest = raises if pick == "best" else TRUE if pick == "highest" else FALSE
    losing = []
    for n, mine in enumerate(family):
        beaten = [
            circuit.either(
                circuit.both(highest, circuit.compare(">" + "=" * (m < n), other.value.term, mine.value.term)),
                circuit.both(-highest, circuit.compare("<" + "=" * (m < n), other.value.term, mine.value.term)),
            )
            for m, other in enumerate(family)
        ]
        losing.append(circuit.both(-untold, some(beaten)))
    return circuit.both(untold, -circuit.at_most_one([each.got for each in family])), losing
