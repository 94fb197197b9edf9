"""Another process that works through tasks.

It is started afresh, not forked or spawned by multiprocessing, so the caller may have threads, or be a script with no
`__main__` guard. Whatever goes wrong with it only costs time: the caller does every task that it has no result for.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.tasks import Done, Task, attempt


class Worker:
    """`seconds` is the most that one task may take."""

    def __init__(
        self, programs: Sequence[Program], bound: int, tasks: Sequence[Task], seconds: float, events: int = 1
    ) -> None:
        self._tasks, self._job = tasks, (programs, bound, tasks, seconds, events)
        self._results: deque[tuple[int, Done]] = deque()
        self._process: subprocess.Popen[bytes] | None = None
        self._reader = threading.Thread(target=self._talk, daemon=True)
        self._request = b""

    def __enter__(self) -> "Worker":
        # -P and the absolute paths keep the current folder, which may be a stranger's book, off the import path.
        paths = os.pathsep.join(each for each in sys.path if os.path.isabs(each))
        with suppress(OSError, ValueError, RuntimeError):
            # Not on the reader's thread: a program fills its own caches while the caller works with it.
            self._request = pickle.dumps(self._job, pickle.HIGHEST_PROTOCOL)
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": paths},
            )
            self._reader.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.kill()
            self._reader.join()
            with suppress(OSError), self._process:
                pass

    def collect(self) -> Iterator[tuple[Task, Done]]:
        """The results that have come since it was last asked."""
        while self._results:
            index, done = self._results.popleft()
            yield self._tasks[index], done

    def _talk(self) -> None:
        assert self._process and self._process.stdin and self._process.stdout
        with suppress(OSError, EOFError, pickle.PickleError):
            self._process.stdin.write(self._request)
            self._process.stdin.close()
            while True:
                self._results.append(pickle.load(self._process.stdout))


def _serve() -> None:
    """It ends at its next result if the caller has gone."""
    gc.disable()
    programs, bound, tasks, seconds, events = pickle.load(sys.stdin.buffer)
    gc.freeze()
    with Searcher(programs, bound, events) as searcher:
        for index, task in enumerate(tasks):
            pickle.dump((index, attempt(searcher, task, time.monotonic() + seconds)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
