"""Exact odds from a rulebook, beside the same sum written directly in icepool."""

import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import icepool

from benchmarks.measuring import Row, agree, peak_megabytes, scaling, side_by_side, versus
from benchmarks.programs import Setup
from rulewright.queries import ask, open_files

_BOOK = """## [1] Shooting
```rules
number: the attacks of a Unit
number: the skill of a Unit
number: the armour of a Unit
number: the hits of a Unit
number: the wounds of a Unit
number: the unsaved wounds of a Unit
number: the damage of a Unit
relation: a Unit shoots at a Unit
rule hit: the hits of a Unit is the successes of (the attacks of the Unit) D6 needing the skill of the Unit
rule wound: the wounds of a Unit is the successes of (the hits of the Unit) D6 needing 4+
rule save:
  if a Unit (firer) shoots at a Unit (target)
  then the unsaved wounds of the target is the failures of (the wounds of the firer) D6 needing the armour of the target
rule damage: the damage of a Unit is (the unsaved wounds of the Unit) D3
```
"""
_QUESTION = "the average of the damage of horde"
_GIVEN = ["guns shoots at horde", "the attacks of guns is 60", "the skill of guns is 3+", "the armour of horde is 5+"]


def _directly() -> icepool.Die:
    """A die keeps its sums, so each call makes its own, as the product does."""
    hit, wound, save, damage = (icepool.Die(range(1, sides + 1)) for sides in (6, 6, 6, 3))
    return 60 @ (hit >= 3) @ (wound >= 4) @ (save < 5) @ damage


def against_icepool(setup: Setup) -> Iterator[Row]:
    book, die = open_files({"rules.md": _BOOK}), _directly()
    [answer] = ask(book, _QUESTION, _GIVEN)
    theirs = {str(value): Fraction(weight, die.denominator()) for value, weight in die.items()}
    agree({each.outcome: Fraction(each.chance) for each in answer.chances}, theirs, "icepool")
    times = side_by_side(lambda: ask(book, _QUESTION, _GIVEN), lambda: _directly().mean(), rounds=setup.rounds(21))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.md").write_text(_BOOK, encoding="utf-8")
        given = [word for line in _GIVEN for word in ("--given", line)]
        megabytes = peak_megabytes([*setup.ours, "ask", folder, _QUESTION, *given])
    work, against = "Public `ask()`: 60 attacks through hit, wound, save and damage", "the same sum in icepool"
    yield scaling(work, against, times[0] / times[1], megabytes, (3, 300), versus(*times))
