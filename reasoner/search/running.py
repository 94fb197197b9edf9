"""Running many tasks against the clock: on several cores if that pays, and none whose slice is as it was last time."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from rulewright.reasoner.search.circuit import OUT_OF_TIME
from rulewright.reasoner.search.fingerprints import Fingerprints
from rulewright.reasoner.search.guards import replay
from rulewright.reasoner.search.searching import Searcher
from rulewright.reasoner.search.tasks import Done, Task, Unknown, attempt
from rulewright.reasoner.search.workers import Worker

# What is being done, how many steps of it are done, and how many there are.
Progress: TypeAlias = Callable[[str, int, int], None]
# Another process takes about half a second to start, so it is worth it only for more work than this.
_WORTH_A_PROCESS = 1.5
_TRIAL_SECONDS = 0.25
_MOST_WORKERS = 3
# At first, one task may have this share of the time. Those that it was too short for then share what is left.
_SHARE = 1 / 8


@dataclass(frozen=True)
class Record:
    """A task's result, with the digest of each slice that it rests on, and of what its witnesses were clear of."""

    done: Done
    slices: dict[tuple[str, str], str]
    objections: str

    def fits(self, prints: Fingerprints) -> bool:
        return all(prints.of(*each) == digest for each, digest in self.slices.items())


Memory: TypeAlias = dict[Task, Record]


def run(
    searcher: Searcher,
    tasks: Sequence[Task],
    deadline: float,
    progress: Progress | None = None,
    remembered: tuple[Fingerprints, Memory] | None = None,
) -> dict[Task, Any]:
    """Each task's result, or an Unknown, in the order of `tasks`. The memory is read, and brought up to date."""
    prints, memory = remembered or (None, {})
    done: dict[Task, Done] = {}
    if memory and prints:
        known = _Recall(searcher, prints, memory)
        done = {task: memory[task].done for task in tasks if known.holds(task)}
    waiting = [task for task in tasks if task not in done]

    def tell(task: Task) -> None:
        if progress:
            progress(task.doing, len(done), len(tasks))

    _first_pass(searcher, waiting, deadline, done, tell)
    late = [task for task in waiting if done[task].result == Unknown(OUT_OF_TIME)]
    for n, task in enumerate(late):
        tell(task)
        done[task] = attempt(searcher, task, time.monotonic() + (deadline - time.monotonic()) / (len(late) - n))
    if prints:
        for task in waiting:
            if not isinstance(done[task].result, Unknown):
                slices = {each: prints.of(*each) for each in (*task.slices(), *done[task].slices)}
                memory[task] = Record(done[task], slices, prints.objections)
    return {task: done[task].result for task in tasks}


class _Recall:
    def __init__(self, searcher: Searcher, prints: Fingerprints, memory: Memory) -> None:
        self._plans, self._prints, self._memory = searcher.plans, prints, memory
        self._clear: dict[object, bool] = {}

    def holds(self, task: Task) -> bool:
        """A rule outside the slice can still spoil a witness with a warning, so then the witness is replayed."""
        record, prints = self._memory.get(task), self._prints
        if record is None or not record.fits(prints):
            return False
        if record.objections != prints.objections:
            for witness in record.done.witnesses:
                if witness not in self._clear:
                    self._clear[witness] = not replay(self._plans, witness)[1]
                if not self._clear[witness]:
                    return False
            self._memory[task] = replace(record, objections=prints.objections)
        return True


def _first_pass(
    searcher: Searcher, tasks: list[Task], deadline: float, done: dict[Task, Done], tell: Callable[[Task], None]
) -> None:
    """This thread works from the front, and any workers from the back, until they meet. No task waits on a worker."""
    start, workers = time.monotonic(), list[Worker]()
    limit = (deadline - start) * _SHARE
    with ExitStack() as stack:
        for n, task in enumerate(tasks):
            now = time.monotonic()
            if (
                not workers
                and now - start > _TRIAL_SECONDS
                and (now - start) / max(n, 1) * (len(tasks) - n) > _WORTH_A_PROCESS
            ):
                count, programs = min(_cores() - 1, _MOST_WORKERS), [side.program for side in searcher.sides]
                shares = [tasks[:n:-1][k::count] for k in range(count)]
                workers = [stack.enter_context(Worker(programs, searcher.bound, share, limit)) for share in shares]
            for worker in workers:
                done.update((each, result) for each, result in worker.collect() if each not in done)
            if task not in done:
                tell(task)
                done[task] = attempt(searcher, task, min(deadline, now + limit))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
