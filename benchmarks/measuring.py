"""Timing, peak memory, and the rows of the report."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from statistics import median
from typing import Any

import psutil

_SAMPLE_SECONDS = 0.005


@dataclass(frozen=True)
class Row:
    """`figure` is what the target is judged on, and `detail` the times behind it. With no target, `met` is None."""

    work: str
    against: str
    target: str
    figure: str
    met: bool | None
    detail: str


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def ratio(ours: float, theirs: float) -> str:
    return f"{theirs / ours:,.2f} times faster" if ours <= theirs else f"{ours / theirs:,.2f} times as long"


def versus(ours: float, theirs: float) -> str:
    return f"{duration(ours)} against {duration(theirs)}"


def faster(work: str, against: str, ours: float, theirs: float, times: int | None, detail: str = "") -> Row:
    """The target is to be so many `times` faster."""
    target = {None: "", 1: "no slower"}.get(times, f"{times} times faster")
    met = None if times is None else theirs >= times * ours
    return Row(work, against, target, ratio(ours, theirs), met, detail or versus(ours, theirs))


def scaling(work: str, against: str, growth: float, megabytes: int, limits: tuple[int, int] | None, detail: str) -> Row:
    """`limits` are the most that the time may be multiplied by, and the memory to stay under."""
    target = f"at most {limits[0]} times the time, under {limits[1]:,} MB" if limits else ""
    met = growth <= limits[0] and megabytes < limits[1] if limits else None
    return Row(work, against, target, f"{growth:.1f} times the time, {megabytes:,} MB", met, detail)


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def side_by_side(*works: Callable[[], object], rounds: int) -> list[float]:
    """The median time of each. They take turns, so a busy machine slows them alike."""
    return [median(times) for times in zip(*([timed(work) for work in works] for _ in range(rounds)), strict=True)]


@contextmanager
def empty_cache() -> Iterator[None]:
    """Within it, the product and the commands that are started have a new cache folder."""
    kept = os.environ.get("RULEWRIGHT_CACHE", "")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RULEWRIGHT_CACHE"] = folder
        try:
            yield
        finally:
            os.environ["RULEWRIGHT_CACHE"] = kept


def run(command: Sequence[str]) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def printed(command: Sequence[str]) -> Any:
    """What a command prints with `--json`."""
    return json.loads(subprocess.check_output([*command, "--json"]))


def peak_megabytes(command: Sequence[str]) -> int:
    """The most that a command and its children hold at once. Sampling takes time, so this run is not a timed one."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(_SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return round(peak / 2**20)


def agree(ours: object, theirs: object, peer: str) -> None:
    if ours != theirs or not ours:
        raise SystemExit(f"{peer} and the product do not agree, so their times mean nothing:\n{ours}\n{theirs}"[:2000])
