"""A unit's modifiers to one purpose taken together, with stacking, as a term of a circuit."""

from typing import TYPE_CHECKING, NamedTuple

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.totals import cell_of
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Circuit, Lit, Value

if TYPE_CHECKING:
    from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase


# Whether a rule's conclusion holds, and the value that it gives.
_Supplied = tuple[Lit, ir.Operation, Value]


class Amount(NamedTuple):
    """Whether the unit gets a modifier, and what it is then worth. It neither adds nor multiplies if nothing says."""

    got: Lit
    adds: Lit
    multiplies: Lit
    value: Value


def encode_total(db: "SymbolicDatabase", total: ir.Total, binding: Binding) -> Value:
    circuit, operation = db.circuit, total.operation
    every = {
        each.name: amount_of(db, each, binding) for each in sorted(total.contributions, key=lambda each: each.name)
    }
    amounts = {name: amount for name, amount in every.items() if amount.got != FALSE}
    suppressed, undecided = dict.fromkeys(amounts, FALSE), dict.fromkeys(amounts, FALSE)
    for pick, names in total.groups:
        family = {name: amounts[name] for name in names if name in amounts}
        untold, losing = _stack(circuit, list(family.values()), pick)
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


def amount_of(db: "SymbolicDatabase", contribution: ir.Contribution, binding: Binding) -> Amount:
    """The value that a rule supplies, or else the declared one."""
    circuit, contest = db.circuit, db.contest
    cell = cell_of(contribution.atom, binding)
    supplied: list[_Supplied] = [
        (contest.held(each), operation, contest.value(each))
        for each in contest.claiming(*cell, 1, 0)
        if each[0].value and (operation := each[0].operation)
    ]
    mixed = FALSE
    if contribution.pick and len(supplied) > 1:
        supplied, mixed = _picked(circuit, supplied, contribution.pick)
    values = [Value(circuit.both(held, value.known), value.term) for held, _, value in supplied]
    # The ways in which its operation is settled, in the order that they count: by a known value, or by a missing one.
    ways = [(value.known, operation) for value, (_, operation, _) in zip(values, supplied, strict=True)]
    ways += [(held, operation) for held, operation, _ in reversed(supplied)]
    if worth := contribution.default:
        values.append(Value(-circuit.any(held for held, _, _ in supplied), circuit.constant(worth[1])))
        ways.append((TRUE, worth[0]))
    operations, earlier = {"add": FALSE, "multiply": FALSE}, FALSE
    for lit, operation in ways:
        operations[operation] = circuit.either(operations[operation], circuit.both(lit, -earlier))
        earlier = circuit.either(earlier, lit)
    if worth and len({operation for _, operation in ways}) == 1:
        operations[worth[0]] = TRUE
    adds, multiplies = (circuit.both(operations[each], -mixed) for each in ("add", "multiply"))
    return Amount(db.holds(*cell, 1), adds, multiplies, circuit.first(values))


def _picked(circuit: Circuit, supplied: list[_Supplied], pick: ir.Pick) -> tuple[list[_Supplied], Lit]:
    """The same, with only the value that counts left known; and whether some add while others multiply."""
    rivals = [
        Amount(held, *((TRUE, FALSE) if operation == "add" else (FALSE, TRUE)), value)
        for held, operation, value in supplied
    ]
    untold, losing = _stack(circuit, rivals, pick)
    adding, multiplying = (
        circuit.any(held for held, operation, _ in supplied if operation == each) for each in ("add", "multiply")
    )
    return [
        (held, operation, Value(circuit.both(value.known, -untold, -loses), value.term))
        for (held, operation, value), loses in zip(supplied, losing, strict=True)
    ], circuit.both(adding, multiplying)


def _stack(circuit: Circuit, family: list[Amount], pick: ir.Pick) -> tuple[Lit, list[Lit]]:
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
