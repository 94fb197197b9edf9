"""Timing, and the rows of the report."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    """`met` is None where there is no target."""

    work: str
    against: str
    ours_seconds: float
    theirs_seconds: float | None
    target: str = ""
    met: bool | None = None
    note: str = ""


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works: Callable[[], object], rounds: int) -> list[float]:
    """The median time of each. They take turns, so a busy machine slows them alike; a turn's first run warms up."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, found in zip(works, times, strict=True):
            found += [timed(work) for _ in range(5)][1:]
    return list(map(median, times))


def faster(work: str, against: str, ours: float, theirs: float, times: int | None = None, note: str = "") -> Row:
    return Row(
        work,
        against,
        ours,
        theirs,
        f"{times} times faster" if times else "",
        theirs / ours >= times if times else None,
        note,
    )


def process(command: Sequence[str], **environment: str) -> tuple[float, int]:
    """The seconds that a command takes, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return time.perf_counter() - start, usage.ru_maxrss // 1024


def agree(ours: object, theirs: object, peer: str) -> None:
    if ours != theirs or not ours:
        raise SystemExit(f"{peer} and the product do not agree, so their times mean nothing")
