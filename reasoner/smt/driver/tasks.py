"""A task: one question for the search, small enough to send to another process and to remember the answer to."""

import gc
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from rulewright.reasoner.smt.driver.refinement_loop import Searcher, Trail
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.formula import OUT_OF_TIME, GaveUp

# The collector is paused for a search, or it would go through the whole book again and again. Between tasks it is run
# on the young generations once they have this many objects, and on everything after this many such runs.
_YOUNG_OBJECTS = 10_000
_YOUNG_COLLECTIONS = 200


@dataclass(frozen=True)
class Task(ABC):
    """`rules` are those that it is about. `doing` says what it does, for a progress display."""

    rules: tuple[str, ...]
    doing: ClassVar[str]

    @abstractmethod
    def run(self, searcher: Searcher) -> object:
        """None if there is nothing to report."""

    def slices(self) -> list[tuple[str, str]]:
        """What its answer rests on, besides the guards that it comes to need: see `Fingerprints.of`."""
        return [("rule", name) for name in self.rules]


@dataclass(frozen=True)
class Unknown:
    """The result of a task on which the search gave up."""

    why: str


@dataclass(frozen=True)
class Done:
    """If it is `late`, its time ran out, and more time might give a fuller result."""

    result: object
    slices: tuple[tuple[str, str], ...] = ()
    witnesses: tuple[Witness, ...] = ()
    late: bool = False


def attempt(searcher: Searcher, task: Task, deadline: float) -> Done:
    if time.monotonic() >= deadline:
        return Done(Unknown(OUT_OF_TIME), late=True)
    young, _, collections = gc.get_count()
    if young > _YOUNG_OBJECTS:
        gc.collect(2 if collections > _YOUNG_COLLECTIONS else 1)
    searcher.deadline, searcher.trail = deadline, (trail := Trail())
    try:
        result = task.run(searcher)
    except GaveUp as error:
        result = Unknown(str(error))
    late = time.monotonic() >= deadline or result == Unknown(OUT_OF_TIME)
    return Done(result, (*sorted(trail.guards), *[("events", "")] * trail.events), tuple(trail.witnesses), late)
