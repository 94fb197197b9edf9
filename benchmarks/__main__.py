"""Prints the figures as a Markdown table. Name `rulings` or `checking` to run only those."""

import os
import sys
import tempfile
from importlib import import_module

from benchmarks.measuring import Row


def _time(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def _line(row: Row) -> str:
    ratio = ""
    if row.theirs_seconds:
        times = row.theirs_seconds / row.ours_seconds
        ratio = f"{times:,.1f} times faster" if times >= 1 else f"{1 / times:.1f} times as long"
    target = row.target + {True: ": met", False: ": **missed**", None: ""}[row.met]
    cells = (row.work, row.against, _time(row.ours_seconds), _time(row.theirs_seconds), ratio, target, row.note)
    return f"| {' | '.join(cells)} |"


def main() -> None:
    print("| Work | Against | Ours | Theirs | Ratio | Target | Note |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["RULEWRIGHT_CACHE"] = cache
        for name in sys.argv[1:] or ("rulings", "checking"):
            for row in import_module(f"benchmarks.{name}").rows():
                print(_line(row), flush=True)


if __name__ == "__main__":
    main()
