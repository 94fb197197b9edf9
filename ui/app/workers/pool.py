"""A fixed number of worker processes, scheduled as a multilevel feedback queue.

A job that has used up its lane's time slice while another waits starts again in the next lane, so quick work never
queues behind slow work for long. A watchdog ends the worker of a job that is past a limit, or that nobody wants.

The executors of the standard library cannot end a running call, and `multiprocessing` would run Streamlit's script
again in each worker. So each worker is a plain subprocess with pipes of its own, and is safe to kill at any moment.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from math import inf
from queue import PriorityQueue
from typing import Literal

import psutil

from rulewright.ui.app.workers import limits
from rulewright.ui.app.workers.protocol import Call, Reply


class Lane(IntEnum):
    VERDICT = 0
    PAGE = 1
    LONG = 2


WORKERS = {Lane.VERDICT: 2, Lane.PAGE: 2, Lane.LONG: 2}
SLICE_SECONDS = {Lane.VERDICT: 2.0, Lane.PAGE: 8.0, Lane.LONG: inf}
# Any tap runs the page again, which may want the very same job. So a job outlives its last waiter by this long.
_GRACE_SECONDS = 1.0
_WATCH_SECONDS = 0.1
# While verdicts are being worked out, a new job of another lane lets them go first for up to this long.
_COURTESY_SECONDS = 1.5
# Time is processor time, so that a busy machine refuses nothing more. A job that only waits is charged this share.
_WAITING_SHARE = 0.2

_Cause = Literal["abandoned", "slice", "time", "memory"]


@dataclass(eq=False)
class Job:
    """`reply` is set before `done` is. `progress` is the last that the call reported."""

    key: bytes
    request: bytes
    seconds: float
    first_lane: Lane
    lane: Lane
    made_at: float = field(default_factory=time.monotonic)
    done: threading.Event = field(default_factory=threading.Event)
    reply: Reply = ("failed", "nobody waited for this job")
    progress: tuple[str, int, int] | None = None
    waiters: int = 0
    left_at: float = inf

    @property
    def is_abandoned(self) -> bool:
        return not self.waiters and time.monotonic() - self.left_at > _GRACE_SECONDS


@dataclass(order=True)
class _Place:
    """In a queue, a slow verdict still goes before other work. No job is the sign to end."""

    rank: float
    since: float
    job: Job | None = field(compare=False)


class _Worker:
    def __init__(self, lane: Lane) -> None:
        # With -P, a module that lies in the current folder (a stranger's book, say) cannot stand in for a library.
        command = [sys.executable, "-P", "-m", "rulewright.ui.app.workers.worker", str(os.getpid())]
        command += ["background"] * (lane != Lane.VERDICT)
        # In a group of its own, it is not sent the terminal's Ctrl-C. It ends when the server does.
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0)
        self.process, self.lane = psutil.Process(self.child.pid), lane
        self.job: Job | None = None
        self.stopped_for: _Cause | None = None
        self.began = self.spent_before = 0.0
        self.size_before = 0

    def usage(self, *, alone: bool = False) -> tuple[int, float]:
        """The bytes and processor seconds of the worker and, unless it is `alone`, the processes that it started."""
        size, seconds = 0, 0.0
        for each in [self.process] if alone else self._family():
            with suppress(psutil.Error):
                size, seconds = size + each.memory_info().rss, seconds + sum(each.cpu_times()[:4])
        return size, seconds

    def run(self, job: Job) -> Reply | None:
        """None if the process ends first."""
        assert self.child.stdin
        assert self.child.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            pickle.dump(job.request, self.child.stdin)
            self.child.stdin.flush()
            while True:
                reply: Reply = pickle.load(self.child.stdout)
                if reply[0] != "progress":
                    return reply
                job.progress = reply[1]
        return None

    def overrun(self, job: Job, spent: float) -> _Cause | None:
        used, waited = spent - self.spent_before, (time.monotonic() - self.began) * _WAITING_SHARE
        if job.is_abandoned:
            return "abandoned"
        return "time" if max(used, waited) > job.seconds else "slice" if used > SLICE_SECONDS[self.lane] else None

    def kill(self) -> None:
        for each in self._family():
            with suppress(psutil.Error):
                each.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self.child:
            pass

    def _family(self) -> list[psutil.Process]:
        try:
            return [self.process, *self.process.children(recursive=True)]
        except psutil.Error:
            return []


class Pool:
    """`finished` is told of each job that has its reply, before those who wait for it are."""

    def __init__(self, finished: Callable[[Job], None] = lambda job: None) -> None:
        self._finished = finished
        self._lock = threading.Condition()
        self._jobs: dict[bytes, Job] = {}
        self._workers: set[_Worker] = set()
        self._queues: dict[Lane, PriorityQueue[_Place]] = {}
        self._watching = False

    def start(self, *lanes: Lane) -> None:
        """Have these lanes' workers ready. Any other lane starts with its first job."""
        with self._lock:
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, daemon=True).start()
            for lane in set(lanes) - self._queues.keys():
                self._queues[lane] = PriorityQueue()
                for _ in range(WORKERS[lane]):
                    threading.Thread(target=self._serve, args=(lane, self._queues[lane]), daemon=True).start()

    def close(self) -> None:
        """End the workers, once they have no more to do."""
        with self._lock:
            for lane, queue in self._queues.items():
                for _ in range(WORKERS[lane]):
                    queue.put(_Place(inf, inf, None))
            self._queues = {}

    @contextmanager
    def wanting(self, call: Call, lane: Lane, seconds: float) -> Iterator[Job]:
        """The job for a call, which runs only while someone is within this block. Equal calls share one job."""
        fresh = Job(call.key(), call.packed(), seconds, lane, lane)
        with self._lock:
            job = self._jobs.get(fresh.key, fresh)
            job.waiters += 1
            if job is fresh and len(self._jobs) >= limits.JOBS_WAITING:
                job.reply = "refused", (limits.too_busy(),)
                job.done.set()
            elif job is fresh:
                self._jobs[job.key] = job
                self._queue(job, lane)
        try:
            yield job
        finally:
            with self._lock:
                job.waiters, job.left_at = job.waiters - 1, time.monotonic()

    def _queue(self, job: Job, lane: Lane) -> None:
        self.start(lane)
        job.lane = lane
        self._queues[lane].put(_Place(job.first_lane, job.made_at, job))

    def _serve(self, lane: Lane, queue: PriorityQueue[_Place]) -> None:
        worker = self._replace(None, lane)
        while job := queue.get().job:
            if worker.child.poll() is not None:
                worker = self._replace(worker, lane)
            with self._lock:
                if lane != Lane.VERDICT:
                    self._lock.wait_for(self._has_no_verdicts, job.made_at + _COURTESY_SECONDS - time.monotonic())
                if job.is_abandoned:
                    self._forget(job)
                    continue
                worker.began, (worker.size_before, worker.spent_before) = time.monotonic(), worker.usage(alone=True)
                worker.job = job
                self._lock.notify_all()
            reply = worker.run(job)
            with self._lock:
                worker.job = None
            self._settle(job, reply, worker)
            if reply is None or worker.stopped_for or self._has_outgrown(worker):
                worker = self._replace(worker, lane)
        with self._lock:
            self._workers.discard(worker)
        worker.close()

    def _has_outgrown(self, worker: _Worker) -> bool:
        """Another that is at work counts as it was before its job, since it is judged itself when that ends."""
        with self._lock:
            others = self._workers - {worker}
        size = worker.usage()[0]
        rest = sum(each.size_before if each.job else each.usage(alone=True)[0] for each in others)
        return size > min(limits.IDLE_WORKER_BYTES, limits.IDLE_WORKERS_BYTES - rest)

    def _settle(self, job: Job, reply: Reply | None, worker: _Worker) -> None:
        cause = worker.stopped_for
        if reply is None and cause in ("slice", "abandoned"):
            # From the queue, a job is dropped unless somebody wants it by then.
            self._queue(job, Lane(worker.lane + (cause == "slice")))
            return
        why = {"time": limits.too_slow(job.seconds), "memory": limits.too_much_memory()}.get(cause or "")
        job.reply = reply or ("refused", (why or limits.cut_short(),))
        self._finished(job)
        self._forget(job)
        job.done.set()

    def _forget(self, job: Job) -> None:
        with self._lock:
            del self._jobs[job.key]
            self._lock.notify_all()

    def _has_no_verdicts(self) -> bool:
        """But for those that have proved slow."""
        since = time.monotonic() - SLICE_SECONDS[Lane.VERDICT]
        return all(each.lane != Lane.VERDICT or each.made_at < since for each in self._jobs.values())

    def _replace(self, old: _Worker | None, lane: Lane) -> _Worker:
        if old:
            old.close()
        while True:
            try:
                new = _Worker(lane)
                break
            except (OSError, psutil.Error):
                # The system is out of processes or memory for now, and the lane must outlast that.
                time.sleep(1)
        with self._lock:
            self._workers = self._workers - {old} | {new}
        return new

    def _watch(self) -> None:
        """When the workers together hold too much, the largest that is at work is ended."""
        while True:
            with self._lock:
                self._lock.wait_for(lambda: any(each.job for each in self._workers))
            time.sleep(_WATCH_SECONDS)
            with self._lock:
                jobs = {each: each.job for each in self._workers}
            # To find a process's children is to read the whole process table, so that is done once if it can be.
            alone = {*psutil.Process().children(recursive=True)} <= {each.process for each in jobs}
            usage = {each: each.usage(alone=alone) for each in jobs}
            busy = {each: job for each, job in jobs.items() if job}
            causes = {each: each.overrun(job, usage[each][1]) for each, job in busy.items()}
            if busy and sum(size for size, _ in usage.values()) > limits.WORKERS_BYTES:
                causes[max(busy, key=lambda each: usage[each][0])] = "memory"
            with self._lock:
                for worker, cause in causes.items():
                    queue = self._queues.get(worker.lane)
                    if cause == "slice" and (queue is None or queue.empty()):
                        continue
                    if cause and worker.job is busy[worker] and not worker.stopped_for:
                        worker.stopped_for = cause
                        worker.kill()
