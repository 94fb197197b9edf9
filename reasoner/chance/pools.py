"""The distribution of one roll, once its numbers and the rules that change it are known."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from math import gcd
from typing import Any, TypeAlias, TypeVar

import icepool

from rulewright.ontology import limits
from rulewright.reasoner.chance.budget import Budget, TooManyOutcomes
from rulewright.reasoner.compiler import ir

# Whole values in rising order, each with its weight.
Spread: TypeAlias = tuple[tuple[int, int], ...]
# A roll's value, then each count of natural faces that is asked of it; and the weight.
Outcomes: TypeAlias = list[tuple[tuple[int, ...], int]]
_State = TypeVar("_State", bound=Hashable)
# A value and its counts of faces are added as one integer, with a digit of this base for each count.
_BASE = limits.DICE + 1


@dataclass(frozen=True)
class Pool:
    """All of a roll but its number of dice and what is cancelled. `faces` are those of one die.

    `effects` are the dice rules that hold, each with its face if it has one; `extras`, what each face adds.
    """

    faces: Spread
    reading: ir.DiceReading
    operand: ir.Number
    under: bool
    effects: frozenset[tuple[str, tuple[int, ...]]]
    extras: tuple[tuple[int, Spread], ...]
    counted: tuple[tuple[int, ...], ...]

    def has(self, effect: ir.DiceEffect, *faces: int) -> bool:
        return (effect, faces) in self.effects

    def succeeds(self, face: int) -> bool:
        reaches = face <= self.operand if self.under else face >= self.operand
        return self.has("succeed", face) or (reaches and not self.has("fail", face))

    def rerolls(self, face: int) -> bool:
        if self.has("re-roll", face) or any(how == "re-roll others" and face not in kept for how, kept in self.effects):
            return True
        tested = self.reading in ("successes", "failures")
        return tested and self.has("re-roll successes" if self.succeeds(face) else "re-roll failures")

    def damaged(self, state: tuple[int, ir.Number], face: int) -> tuple[int, ir.Number]:
        """The kills so far, and the damage on the next model, after one more die."""
        kills, left = divmod(state[1] + max(0, face), self.operand)
        return (state[0] + kills, left) if self.has("carry over") or not kills else (state[0] + 1, 0)


class Pools:
    """Pools that differ only in size share their partial sums."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._sums: dict[Pool, list[icepool.Die]] = {}
        self._folds: dict[Pool, list[Counter[Any]]] = {}
        self._known: dict[tuple[Pool, int, int], Outcomes] = {}

    def outcomes(self, pool: Pool, count: int, cancelled: int = 0) -> Outcomes:
        if count > limits.DICE:
            raise TooManyOutcomes(f"one roll has {count:,} dice, and the most is {limits.DICE}")
        key = pool, count, cancelled
        if key not in self._known:
            packed = self._packed(pool, count)
            if pool.counted or cancelled:
                merged: Counter[tuple[int, ...]] = Counter()
                for each, weight in packed:
                    value, *counts = _unpacked(each, len(pool.counted))
                    merged[max(0, value - cancelled) if cancelled else value, *counts] += weight
                self._known[key] = list(merged.items())
            else:
                self._known[key] = [((value,), weight) for value, weight in packed]
        return self._known[key]

    def _packed(self, pool: Pool, count: int) -> Iterable[tuple[int, int]]:
        if not count:
            return [(0, 1)]
        if pool.reading in ("total", "successes", "failures"):
            return list(self._sum(pool, count).items())
        if pool.reading == "kills":
            return self._kills(pool, count)
        size, other = len(pool.faces), int(pool.operand)
        if pool.reading == "pairs":
            self._budget.spend(size * (count * other) ** 2 * min(count, other))
            # Unless its spare dice are dropped first, icepool pairs a larger second pool from the bottom.
            theirs = icepool.Die(dict(pool.faces)).pool(other).highest(count)
            won = _rerolled(pool).pool(count).sort_pair(">=" if pool.has("win ties") else ">", theirs)
            return [(int(value), weight) for value, weight in won.size().items()]
        return self._kept(pool, count, min(other, count))

    def _sum(self, pool: Pool, count: int) -> icepool.Die:
        if pool not in self._sums:
            scored = _rerolled(pool).map(lambda face: _side_effects(pool, face) + _score(pool, face) * _unit(pool))
            self._sums[pool] = [scored.simplify()]
        sums = self._sums[pool]
        die = sums[0]
        self._budget.spend(sum(_sums_of(die, n, len(pool.counted)) * len(die) for n in range(len(sums), count)))
        while len(sums) < count:
            sums.append(sums[-1] + die)
        return sums[count - 1]

    def _kept(self, pool: Pool, count: int, kept: int) -> Iterable[tuple[int, int]]:
        highest = pool.reading == "highest"
        if not (pool.counted or pool.extras):
            self._budget.spend(len(pool.faces) ** 2 * count**2 * max(kept, 1) // 2)
            dice = _rerolled(pool).pool(count)
            return list((dice.highest(kept) if highest else dice.lowest(kept)).sum().items())

        def add(state: tuple[int, ...], face: int) -> tuple[int, ...]:
            return tuple(sorted((*state, face), reverse=highest)[: int(pool.operand)])

        start: tuple[int, ...] = ()
        return self._fold(pool, count, start, add, sum)

    def _kills(self, pool: Pool, count: int) -> Iterable[tuple[int, int]]:
        start: tuple[int, ir.Number] = (0, 0)
        return self._fold(pool, count, start, cache(pool.damaged), lambda state: state[0])

    def _fold(
        self, pool: Pool, count: int, start: _State, add: Callable[[_State, int], _State], read: Callable[[_State], int]
    ) -> Iterable[tuple[int, int]]:
        """Roll the dice one after another, for a reading that is no plain sum."""
        if pool not in self._folds:
            self._folds[pool] = [Counter({(start, 0): 1})]
        folds, sides = self._folds[pool], []
        if len(folds) <= count:
            joint = _rerolled(pool).map(lambda face: icepool.tupleize(face, _side_effects(pool, face)))
            sides = list(joint.items())
        while len(folds) <= count:
            self._budget.spend(3 * len(folds[-1]) * len(sides))
            after: Counter[Any] = Counter()
            for (state, aside), weight in folds[-1].items():
                for (face, more), times in sides:
                    after[add(state, face), aside + more] += weight * times
            folds.append(after)
        merged: Counter[int] = Counter()
        for (state, aside), weight in folds[count].items():
            merged[read(state) * _unit(pool) + aside] += weight
        return merged.items()


def _rerolled(pool: Pool) -> icepool.Die:
    """No die is re-rolled twice. To re-roll every face changes nothing."""
    die: icepool.Die = icepool.Die(dict(pool.faces))
    again = [face for face, _ in pool.faces if pool.rerolls(face)]
    return die.reroll(again, depth=1) if 0 < len(again) < len(pool.faces) else die


def _score(pool: Pool, face: int) -> int:
    return face if pool.reading == "total" else int(pool.succeeds(face) == (pool.reading == "successes"))


def _unit(pool: Pool) -> int:
    return int(_BASE ** len(pool.counted))


def _side_effects(pool: Pool, face: int) -> icepool.Die:
    """What a face adds to the value, and to the counts of natural faces."""
    die: icepool.Die = icepool.Die([sum(_BASE**n for n, faces in enumerate(pool.counted) if face in faces)])
    for natural, extra in pool.extras:
        if natural == face:
            die += icepool.Die({value * _unit(pool): weight for value, weight in extra})
    return die


def _unpacked(packed: int, counts: int) -> tuple[int, ...]:
    digits = []
    for _ in range(counts):
        packed, digit = divmod(packed, _BASE)
        digits.append(digit)
    return packed, *digits


def _sums_of(die: icepool.Die, count: int, counts: int) -> int:
    """About how many different sums so many dice have."""
    values = [packed // _BASE**counts for packed in die.outcomes()]
    span = (values[-1] - values[0]) // (gcd(*(each - values[0] for each in values)) or 1)
    return int((span * count + 1) * (count // 2 + 1) ** counts)
