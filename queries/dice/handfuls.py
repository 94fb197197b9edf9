"""The dice that a player picks up for a number, in the order in which their faces are given."""

from collections.abc import Container, Sequence

from rulewright.reasoner.chance.budget import Budget, TooManyOutcomes
from rulewright.reasoner.chance.faces import in_order
from rulewright.reasoner.chance.pools import Spread
from rulewright.reasoner.chance.rolling import Roller, Unknown
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.traversal import instantiated, rolls_in, walk
from rulewright.reasoner.engine.instances import Binding, Fault, RuleInstance
from rulewright.reasoner.engine.model import Model


def dice_to_roll(db: Model, giving: Sequence[RuleInstance], unsettled: Container[ir.Atom]) -> str:
    """`2D3, then that many D6 needing 4+`. Nothing, while they hang on another number that is still to be rolled."""
    if not giving or (value := giving[0].rule.value) is None:
        return ""
    binding, roller, words, thrown = giving[0].binding, Roller(Budget()), [], list[ir.Roll]()
    try:
        for roll in in_order(value):
            if any(_waits(db, each, binding, unsettled) for each in (roll.count, roll.operand) if each):
                return ""
            pool, count, _ = roller.pool_of(db, roll, binding)
            counted_by_dice = any(each in thrown for each in rolls_in(roll.count))
            if len(pool.faces) == 1 or not (count or counted_by_dice):
                continue
            many = "that many " if roll.count in thrown else "the resulting " if counted_by_dice else str(count)
            known = not any(each in thrown for each in rolls_in(roll.operand))
            target = f" needing {pool.operand}{' or less' if roll.under else '+'}"
            words.append(_dice(many, pool.faces) + target * (known and roll.reading in ("successes", "failures")))
            if roll.reading == "pairs":
                words.append(_dice(f"the other side's {str(pool.operand) * known}", pool.faces))
            thrown.append(roll)
    except (Unknown, Fault, TooManyOutcomes):
        return ""
    return ", then ".join(words)


def _waits(db: Model, node: ir.Node, binding: Binding, unsettled: Container[ir.Atom]) -> bool:
    """A sum that is rolled afresh for each die waits for nothing."""
    if isinstance(node, ir.Roll):
        return any(_waits(db, each, binding, unsettled) for each in (node.count, node.operand) if each)
    if isinstance(node, ir.Arithmetic):
        return any(_waits(db, each, binding, unsettled) for each in node.operands)
    names = db.named(binding)
    return any(
        type(each) is ir.Naturals or (type(each) is ir.Atom and instantiated(each, names) in unsettled)
        for each in walk(node)
    )


def _dice(many: str, faces: Spread) -> str:
    if faces == tuple((n + 1, faces[0][1]) for n in range(len(faces))):
        return f"{many}D{len(faces)}"
    return f"{many.strip()} {'result' if many == '1' else 'results'} of {faces[0][0]} to {faces[-1][0]}"
