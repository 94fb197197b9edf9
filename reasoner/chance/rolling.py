"""Reading a roll off a model: how many dice, what they need, and which dice rules hold."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod

from rulewright.reasoner.chance.budget import Budget
from rulewright.reasoner.chance.pools import Outcomes, Pool, Pools, Spread
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.traversal import free_variables, parts, rewrite, rolls_in
from rulewright.reasoner.engine.instances import Binding, Failure, Fault, Given, RuleInstance
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.premises import dice_rules_of
from rulewright.reasoner.engine.totals import cell_of


class Unknown(Exception):
    """A number that the roll needs is missing."""


class Roller:
    """Its methods raise Unknown, or a Fault, for a roll that cannot be made."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._pools = budget, Pools(budget)

    def is_made(self, db: Model, roll: ir.Roll, binding: Binding) -> bool:
        """A number's roll is not made if its rule does not stand, nor if the number is stated and no face counts."""
        if roll.number is None or roll.on_event:
            return True
        sources = [each for _, each in db.at(cell_of(roll.number, binding))]
        if any(isinstance(each, Given) for each in sources) and not roll.counted:
            return False
        standing = (each for each in sources if isinstance(each, RuleInstance) and each.status in ("held", "conflict"))
        return any(
            each.binding.items() <= binding.items() and any(own is roll for own in each.rule.rolls) for each in standing
        )

    def outcomes(self, db: Model, roll: ir.Roll, binding: Binding) -> Outcomes:
        """Where the number is stated, only those that agree with it: its natural faces are still to be told."""
        found = self._of_pool(db, roll, binding)
        if roll.counted and roll.number:
            entries = db.at(cell_of(roll.number, binding))
            if stated := [each.value for _, each in entries if isinstance(each, Given)]:
                whole = any(isinstance(each, RuleInstance) and each.rule.value is roll for _, each in entries)
                if not (found := [each for each in found if whole and each[0][0] == stated[0]]):
                    raise Unknown
        return found

    def _of_pool(self, db: Model, roll: ir.Roll, binding: Binding) -> Outcomes:
        return self._pools.outcomes(*self.pool_of(db, roll, binding))

    def pool_of(self, db: Model, roll: ir.Roll, binding: Binding) -> tuple[Pool, int, int]:
        """With its number of dice, and what is cancelled."""
        count = _whole(_known(db, roll.count, binding))
        operand = _known(db, roll.operand, binding) if roll.operand else 0
        if roll.reading in ("highest", "lowest", "pairs"):
            _whole(operand)
        if roll.reading == "kills" and operand <= 0:
            raise Fault(Failure("division by zero"))
        faces = self.spread(db, roll.each, binding) if roll.each else tuple((n + 1, 1) for n in range(roll.sides))
        effects, extras, cancelled = set(), [], 0
        for atom, instances in dice_rules_of(db, roll, binding):
            effect, on, _ = ir.dice_parts(atom)
            effects.add((effect, on))
            for amount, own in _amounts(instances):
                if effect == "add":
                    extras.append((on[0], self.spread(db, amount, own)))
                else:
                    cancelled += _whole(_known(db, amount, own))
        pool = Pool(faces, roll.reading, operand, roll.under, frozenset(effects), tuple(extras), roll.counted)
        return pool, count, cancelled

    def spread(self, db: Model, value: ir.Expression, binding: Binding) -> Spread:
        """Of a sum whose dice are rolled afresh, as are those of any rolled number that it names."""
        random = dict(self._random_parts(db, value, binding))
        self._budget.spend(50 * prod(map(len, random.values())))
        found: Counter[int] = Counter()
        for choice in product(*random.values()):
            fixed = {node: ir.Constant(each) for node, (each, _) in zip(random, choice, strict=True)}
            plain = rewrite(value, fixed.get) if fixed else value
            result = plain.value if isinstance(plain, ir.Constant) else _known(db, plain, binding)
            found[_whole(result, signed=True)] += prod(weight for _, weight in choice)
        return tuple(sorted(found.items()))

    def _random_parts(self, db: Model, node: ir.Node, binding: Binding) -> Iterator[tuple[ir.Node, Spread]]:
        if isinstance(node, ir.Roll):
            merged: Counter[int] = Counter()
            for outcome, weight in self._of_pool(db, node, binding):
                merged[outcome[0]] += weight
            yield node, tuple(merged.items())
        elif isinstance(node, ir.Atom):
            sources = [each for _, each in db.at(cell_of(node, binding)) if each.status in ("held", "conflict")]
            spreads = {
                self.spread(db, each.rule.value, each.binding)
                if isinstance(each, RuleInstance) and each.rule.value and rolls_in(each.rule.value)
                else None
                for each in sources
            }
            if len(spreads - {None}) > (None not in spreads) and not any(isinstance(each, Given) for each in sources):
                raise Fault(Failure("rival dice"))
            yield from ((node, each) for each in spreads if each and len(spreads) == 1)
        elif isinstance(node, ir.Arithmetic | ir.Conditional):
            for part in parts(node):
                yield from () if isinstance(part, str) else self._random_parts(db, part, binding)


def _amounts(instances: list[RuleInstance]) -> list[tuple[ir.Expression, Binding]]:
    """A rule's amount counts once for each choice of the individuals that it names."""
    found = {
        (each.rule, *[each.binding[name] for name in free_variables(amount)]): (amount, each.binding)
        for each in instances
        if (amount := each.rule.value)
    }
    return list(found.values())


def _known(db: Model, value: ir.Expression, binding: Binding) -> ir.Number:
    if (number := db.value(value, binding)) is None:
        raise Unknown
    return number


def _whole(number: int | Fraction, signed: bool = False) -> int:
    if number.denominator != 1 or (number < 0 and not signed):
        raise Fault(Failure("part of a die", key=(0, number)))
    return int(number)
