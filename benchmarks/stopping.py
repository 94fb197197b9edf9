"""How long a command takes to end after Ctrl-C, sent at moments spread over its run."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.measuring import Row, duration, empty_cache
from benchmarks.programs import Setup

_COMMANDS = (
    ("check", "strategos"),
    ("diff", "strategos"),
    ("export", "strategos", "-o", "strategos.owl", "--force"),
    ("sparql", "wor", "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"),
)
_MOMENTS = (0.9, 0.15, 0.4, 1.4, 2.0, 3.0)
_WORK, _TARGET = "Ctrl-C in an uncached `check`, `diff`, `export` or `sparql`: the longest wait", "under 1 s"


def ctrl_c(setup: Setup) -> Iterator[Row]:
    if os.name == "nt":
        yield Row(_WORK, "", _TARGET, "not measured", None, "Windows cannot send Ctrl-C to one process")
        return
    trials = (_wait(setup, each, moment) for each in _COMMANDS for moment in _MOMENTS[: setup.rounds(len(_MOMENTS))])
    waits = [each for each in trials if each is not None]
    detail = f"the median of {len(waits)} is {duration(median(waits))}"
    yield Row(_WORK, "", _TARGET, duration(max(waits)), max(waits) < 1, detail)


@empty_cache()
def _wait(setup: Setup, arguments: tuple[str, ...], moment: float) -> float | None:
    """None if the command had ended by then."""
    with subprocess.Popen(
        [*setup.ours, *arguments],
        cwd=setup.scratch,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        # A background job ignores Ctrl-C, and would hand that down.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        time.sleep(moment)
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
        complaint = process.communicate()[1]
    if b"Traceback" in complaint or (process.returncode != 130 and time.perf_counter() - start > 0.1):
        raise SystemExit(f"{arguments[0]} did not stop cleanly: {complaint.decode()}")
    return time.perf_counter() - start if process.returncode == 130 else None
