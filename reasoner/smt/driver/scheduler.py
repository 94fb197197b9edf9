"""Running many tasks against the clock: on several cores if that pays, and none whose slice is as it was last time."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, TypeAlias

from rulewright.reasoner.smt.driver.fingerprints import Fingerprints
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.tasks import Done, Task, Unknown, attempt
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.driver.workers import Worker
from rulewright.reasoner.smt.encoding.guards import objectors, replay

# What is being done, how many steps of it are done, and how many there are.
Progress: TypeAlias = Callable[[str, int, int], None]
# Another process takes about half a second to start, so it is worth it only for more work than this.
_WORTH_A_PROCESS = 1.5
_TRIAL_SECONDS = 1.0
_MOST_WORKERS = 3
# At first, one task may have this share of the time. Those that it was too short for then share what is left.
_SHARE = 1 / 8


@dataclass(frozen=True)
class Record:
    """A task's result, with the digest of each slice that it rests on, and of what each witness was clear of."""

    done: Done
    slices: dict[tuple[str, str], str]
    objections: tuple[str, ...]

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
    known = prints and _Recall(searcher, prints, memory)
    if memory and known:
        done = {task: memory[task].done for task in tasks if known.holds(task)}
    waiting = [task for task in tasks if task not in done]

    def tell(task: Task) -> None:
        if progress:
            progress(task.doing, len(done), len(tasks))

    _first_pass(searcher, waiting, deadline, done, tell)
    late = [task for task in waiting if done[task].late]
    for n, task in enumerate(late):
        tell(task)
        again = attempt(searcher, task, time.monotonic() + (deadline - time.monotonic()) / (len(late) - n))
        done[task] = done[task] if again.late else again
    for task in waiting:
        if known and not done[task].late and not isinstance(done[task].result, Unknown):
            known.keep(task, done[task])
    return {task: done[task].result for task in tasks}


class _Recall:
    def __init__(self, searcher: Searcher, prints: Fingerprints, memory: Memory) -> None:
        self._searcher, self._prints, self._memory = searcher, prints, memory
        self._digests: dict[int, tuple[Witness, str]] = {}
        self._spoilt: dict[int, bool] = {}

    def keep(self, task: Task, done: Done) -> None:
        slices = {each: self._prints.of(*each) for each in (*task.slices(), *done.slices)}
        self._memory[task] = Record(done, slices, tuple(map(self._objections, done.witnesses)))

    def holds(self, task: Task) -> bool:
        """A rule outside the slice can still spoil a witness with a warning, so then the witness is replayed."""
        record = self._memory.get(task)
        if record is None or not record.fits(self._prints):
            return False
        doubted = [
            each
            for each, digest in zip(record.done.witnesses, record.objections, strict=True)
            if self._objections(each) != digest
        ]
        if any(map(self._is_spoilt, doubted)):
            return False
        if doubted:
            self.keep(task, record.done)
        return True

    def _is_spoilt(self, witness: Witness) -> bool:
        """Many tasks may share one witness. `_digests` holds it, so its id lasts."""
        if id(witness) not in self._spoilt:
            self._spoilt[id(witness)] = bool(replay(self._searcher.index, witness)[1])
        return self._spoilt[id(witness)]

    def _objections(self, witness: Witness) -> str:
        if id(witness) not in self._digests:
            digest = self._prints.objections(objectors(self._searcher.index, witness), bool(witness.events))
            self._digests[id(witness)] = witness, digest
        return self._digests[id(witness)][1]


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
                workers = [
                    stack.enter_context(Worker(programs, searcher.bound, share, limit, searcher.events))
                    for share in shares
                ]
            for worker in workers:
                done.update((each, result) for each, result in worker.collect() if each not in done)
            if task not in done:
                tell(task)
                done[task] = attempt(searcher, task, min(deadline, now + limit))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
