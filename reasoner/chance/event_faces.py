"""The dice that an event's own rules roll, as they really fell."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.reasoner.chance.budget import Budget, TooManyOutcomes
from rulewright.reasoner.chance.faces import BadFaces, in_order, outcome_of
from rulewright.reasoner.chance.pools import Pool
from rulewright.reasoner.chance.rolling import Roller, Unknown
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import EventRoll, Step
from rulewright.reasoner.compiler.traversal import rolls_in
from rulewright.reasoner.engine.effects import triggered_binding
from rulewright.reasoner.engine.instances import MOMENT, Binding, Fault
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.timeline import Moment, Timeline, resume

_Due = tuple[NormalRule, ir.Roll, Binding]


def with_faces(before: Timeline, step: Step, faces: Sequence[int], is_total: bool = False) -> Step:
    """The step that follows a timeline, with its rolls. Each roll may decide what else is rolled, so it is replayed."""
    left, roller, rules = deque(faces), Roller(Budget()), dict[str, None]()
    stated, start = before.moments[-1].stated + 1, len(before.moments)
    at = start
    while at < len(moments := resume(before, step, stated, stop=at).moments):
        db, event = moments[at - 1].db, moments[at].event
        assert event
        try:
            due = next((each for each in _due(db, moments[at], at) if _is_unrolled(db, *each[1:])), None)
            if due is None:
                at += 1
                continue
            rule, roll, binding = due
            rules[rule.name] = None
            pool, count, cancelled = roller.pool_of(db, roll, binding)
            if step.rolls and not left and roll.sides:
                raise BadFaces(f"are too few: {count if count > 1 else 'a '}D{roll.sides} is also rolled")
            if is_total:
                left = _adding_up_to(faces, pool, count, is_first=bool(left))
            outcome = outcome_of(pool, count, cancelled, left, len(faces))
        except (Unknown, Fault, TooManyOutcomes):
            raise BadFaces("cannot be read until the numbers and rolls that they hang on are given") from None
        except BadFaces as fault:
            raise BadFaces(f"{fault}{_by(rules)}") from None
        key, earlier = db.roll_key(roll, binding), Counter(each.event for each in moments[start:at])[event]
        step = replace(step, rolls=(*step.rolls, EventRoll(event, earlier, key, outcome)))
    if not rules:
        raise BadFaces("cannot be read: on this table, no rule rolls dice of its own at that event")
    if left:
        raise BadFaces(f"are {len(faces) - len(left)} in number, not {len(faces)}{_by(rules)}")
    return step


def _adding_up_to(total: Sequence[int], pool: Pool, count: int, is_first: bool) -> deque[int]:
    """Any faces with that sum will do, where only the sum of one roll is read."""
    sides = [face for face, _ in pool.faces]
    is_plain = pool.reading == "total" and not pool.extras and sides == [*range(1, len(sides) + 1)]
    if len(total) != 1 or not (is_first and is_plain):
        raise BadFaces("cannot be given as one total, since more than the sum of one roll is read")
    if not count <= total[0] <= count * len(sides):
        raise BadFaces(f"cannot total {total[0]}, only {count} to {count * len(sides)}")
    return deque((total[0] + n) // count for n in range(count))


def unrolled_rules(timeline: Timeline, only: int | None = None) -> list[NormalRule]:
    """The when rules whose dice an event has called for, and the situation has not given; or `only` one moment's."""
    moments = timeline.moments
    due = (
        (moments[at - 1].db, each)
        for at in (range(1, len(moments)) if only is None else [only])
        for each in _due(moments[at - 1].db, moments[at], at)
    )
    return list({rule: None for db, (rule, roll, binding) in due if _lacks(db, roll, binding)})


def _lacks(db: Model, roll: ir.Roll, binding: Binding) -> bool:
    try:
        return _is_unrolled(db, roll, binding)
    except (Unknown, Fault):
        return True


def _by(rules: dict[str, None]) -> str:
    return f" (rule{'s' * (len(rules) > 1)} {', '.join(rules)})"


def _due(db: Model, moment: Moment, at: int) -> Iterator[_Due]:
    """Those of conditions, each only if the dice before it let the rule go on; then those of the effects that hold."""
    event = moment.event
    for rule in (db.program.rules[n] for n in db.program.rolling) if event else ():
        assert event
        if (start := triggered_binding(db, rule, event)) is None:
            continue
        conditions, start = rule.body.conditions, {**start, MOMENT: at}
        chancy = [n for n, each in enumerate(conditions) if rolls_in(each)]
        for place in chancy:
            body = replace(
                rule.body, conditions=tuple(c for n, c in enumerate(conditions) if n < place or n not in chancy)
            )
            for binding in _in_table_order(rule, db.matches(body, start, tuple(start))):
                yield from _rolls(rule, conditions[place], binding)
    holding = [
        each for status in ("held", "conflict") for each in moment.effects.with_status(status) if each.rule.sites
    ]
    for rule in sorted({each.rule for each in holding}, key=lambda each: each.index):
        for binding in _in_table_order(rule, [each.binding for each in holding if each.rule is rule]):
            yield from _rolls(rule, rule.conclusion, binding)


def _in_table_order(rule: NormalRule, bindings: Sequence[Binding]) -> list[Binding]:
    return sorted(bindings, key=lambda binding: [binding.get(each.name, 0) for each in rule.body.variables])


def _rolls(rule: NormalRule, node: ir.Node, binding: Binding) -> Iterator[_Due]:
    """Dice for each thing of a sum or of an `unless` line cannot be listed, and so are left to chance."""
    return ((rule, roll, binding) for roll in in_order(node) if all(name in binding for name in roll.terms))


def _is_unrolled(db: Model, roll: ir.Roll, binding: Binding) -> bool:
    if (key := db.roll_key(roll, binding)) is None:
        raise Unknown
    return key not in db.rolls and db.value(roll.count, binding) != 0
