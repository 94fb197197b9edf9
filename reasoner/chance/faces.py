"""Dice that were really rolled: what their faces come to, by the dice rules that hold."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from rulewright.reasoner.chance.budget import Budget, TooManyOutcomes
from rulewright.reasoner.chance.pools import Pool, Spread
from rulewright.reasoner.chance.rolling import Roller, Unknown
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.traversal import parts
from rulewright.reasoner.engine.instances import Fault, Given, RollKey, Rolls, RuleInstance
from rulewright.reasoner.engine.judge import decide
from rulewright.reasoner.engine.standing_rolls import with_rolls, without_lapsed_rolls
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.engine.totals import cell_of

# Checking a stated roll was not asked for, so it may take only so many products of chances.
_CHECKING_STEPS = 200_000
_GivenRoll: TypeAlias = tuple[int, RollKey, tuple[int, ...]]


class BadFaces(Exception):
    """The message finishes a sentence that starts with `the dice for NUMBER`."""


class Impossible(NamedTuple):
    """A number was stated that the dice of its rule cannot give."""

    given: Given
    rule: str
    least: int
    most: int


def rolls_from(timeline: Timeline, number: ir.Atom, faces: Sequence[int]) -> list[_GivenRoll]:
    """The number's rolls. Each counts for the earlier steps too, for as long as the table has called for it."""
    made = _made(timeline, number, faces)
    found, ends = [], {moment.stated: moment.db for moment in timeline.moments}
    for stated in range(len(ends) - 2, 0, -1):
        standing = without_lapsed_rolls(with_rolls(ends[stated], {**ends[stated].rolls, **made})).rolls
        found += [(stated, key, outcome) for key, outcome in made.items() if key not in standing]
        made = {key: outcome for key, outcome in made.items() if key in standing}
    return [*found, *((0, key, outcome) for key, outcome in made.items())]


def _made(timeline: Timeline, number: ir.Atom, faces: Sequence[int]) -> Rolls:
    """Its rule's dice take the faces from left to right."""
    db, left, roller = timeline.db, deque(faces), Roller(Budget())
    decide(timeline, number)
    sources = [each for _, each in db.at(cell_of(number, db.position))]
    if any(isinstance(each, Given) for each in sources):
        raise BadFaces("are given, and so is the number itself")
    instance = _rolling(sources)
    if instance is None or instance.rule.value is None:
        raise BadFaces("cannot be read: no one rule rolls dice for that on this table")
    before = db.rolls
    for roll in in_order(instance.rule.value):
        try:
            pool, count, cancelled = roller.pool_of(db, roll, instance.binding)
        except (Unknown, Fault, TooManyOutcomes):
            raise BadFaces("cannot be read until the numbers and rolls that they hang on are given") from None
        key = db.roll_key(roll, instance.binding)
        assert key is not None
        if key in before and count and len(pool.faces) > 1:
            raise BadFaces("are given twice")
        if key not in db.rolls:
            db = with_rolls(db, {**db.rolls, key: outcome_of(pool, count, cancelled, left, len(faces))})
    if left:
        raise BadFaces(f"are {len(faces) - len(left)} in number, not {len(faces)}")
    return {key: outcome for key, outcome in db.rolls.items() if key not in before}


def impossible_rolls(timeline: Timeline, stated: Sequence[tuple[Given, int]]) -> Iterator[Impossible]:
    """Each of the `stated` numbers is judged on the table of its moment."""
    roller = Roller(Budget(_CHECKING_STEPS))
    for given, moment in stated:
        then = Timeline(timeline.program, timeline.scenario, timeline.moments[: moment + 1])
        decide(then, given.fact.atom)
        instance = _rolling([each for _, each in then.db.at(cell_of(given.fact.atom, then.db.position))])
        if instance and instance.rule.value and not instance.rule.starting:
            with suppress(Unknown, Fault, TooManyOutcomes):
                values = [value for value, _ in roller.spread(then.db, instance.rule.value, instance.binding)]
                if given.fact.value not in values:
                    yield Impossible(given, instance.rule.name, values[0], values[-1])


def _rolling(sources: Sequence[object]) -> RuleInstance | None:
    """The standing rule whose dice give a number, if there are no others to rival them."""
    instances = [each for each in sources if isinstance(each, RuleInstance) and each.status != "off"]
    applying = {each.rule.index for each in instances}
    standing = [each for each in instances if each.status != "struck" and applying.isdisjoint(each.rule.defeaters)]
    standing = [each for each in standing if not each.rule.starting] or standing
    rolling = [each for each in standing if each.rule.sites]
    alone = len(rolling) == len(standing) and len({each.rule.sites for each in rolling}) == 1
    return rolling[0] if alone else None


def in_order(node: ir.Node) -> Iterator[ir.Roll]:
    """The dice that say how many to roll come before those. A sum that is rolled for each die is its face."""
    if isinstance(node, ir.Aggregate):
        return
    for part in (node.count, node.operand) if isinstance(node, ir.Roll) else parts(node):
        yield from () if part is None or isinstance(part, str) else in_order(part)
    yield from [node] if isinstance(node, ir.Roll) else ()


def outcome_of(pool: Pool, count: int, cancelled: int, left: deque[int], given: int) -> tuple[int, ...]:
    """It takes its faces from those that are `left` of the `given` ones."""

    def take(spreads: Sequence[Spread], what: str) -> list[int]:
        """A sum with no dice in it has nothing to show."""
        if len(left) < (needed := sum(len(each) > 1 for each in spreads)):
            raise BadFaces(f"are {given - len(left) + needed} in number{what}, not {given}")
        taken = [left.popleft() if len(each) > 1 else each[0][0] for each in spreads]
        for face, spread in zip(taken, spreads, strict=True):
            if face not in dict(spread):
                raise BadFaces(f"cannot show {face} where a die has {spread[0][0]} to {spread[-1][0]}")
        return taken

    paired = pool.reading == "pairs"
    faces = take([pool.faces] * (count + paired * int(pool.operand)), ", the other side's last" * paired)
    extras = [extra for face in faces for natural, extra in pool.extras if natural == face]
    value = _reading(pool, faces[:count], faces[count:])
    value += sum(take(extras, ", with those that natural faces add last"))
    return max(0, value - cancelled) if cancelled else value, *(
        sum(face in counted for face in faces) for counted in pool.counted
    )


def _reading(pool: Pool, faces: list[int], theirs: list[int]) -> int:
    if pool.reading in ("successes", "failures"):
        return sum(pool.succeeds(face) == (pool.reading == "successes") for face in faces)
    if pool.reading in ("highest", "lowest"):
        return sum(sorted(faces, reverse=pool.reading == "highest")[: int(pool.operand)])
    if pool.reading == "pairs":
        pairs = zip(sorted(faces, reverse=True), sorted(theirs, reverse=True), strict=False)
        return sum(own > other or (own == other and pool.has("win ties")) for own, other in pairs)
    if pool.reading == "kills":
        state: tuple[int, ir.Number] = (0, 0)
        for face in faces:
            state = pool.damaged(state, face)
        return state[0]
    return sum(faces)
