"""Times the product's public calls and commands beside their peers, and prints a Markdown table."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import asking, checking, commands, consulting, importing, rolling, stopping
from benchmarks.measuring import Row, empty_cache
from benchmarks.programs import RELEASE, Setup

MAIN = {
    "quick-ask": asking.against_clingo,
    "club-tables": commands.club_tables,
    "ten-times": commands.ten_times,
    "dense-ask": commands.dense_ask,
    "dense-ruling": commands.dense_ruling,
    "visitors": commands.eight_visitors,
    "check": checking.against_clingo,
    "dice": rolling.against_icepool,
    "consult": consulting.three_thousand_clauses,
    "import": importing.ten_times_the_pages,
}
FURTHER = {
    "ten-times-full": commands.ten_times_in_full,
    "owl": asking.against_owl,
    "check-edit": checking.after_an_edit,
    "check-large": checking.ten_times_the_rules,
    "ctrl-c": stopping.ctrl_c,
}


def _line(name: str, row: Row) -> str:
    result = {True: "met", False: "**missed**", None: ""}[row.met]
    return f"| {' | '.join((f'`{name}`', row.work, row.against, row.target, row.figure, result, row.detail))} |"


def main() -> None:
    every = MAIN | FURTHER
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"by default {', '.join(MAIN)}; also {', '.join(FURTHER)}, or all"
    )
    parser.add_argument(
        "--release", type=Path, metavar="COMMAND", help=f"an installed rulewright; by default, git gives {RELEASE}"
    )
    parser.add_argument("--smoke", action="store_true", help="take each time once, to see that the benchmark works")
    options = parser.parse_args()
    names = list(every) if options.names == ["all"] else options.names or list(MAIN)
    if unknown := [name for name in names if name not in every]:
        parser.error(f"there is no benchmark {unknown[0]}: choose from {', '.join(every)}")
    if options.release and not options.release.is_file():
        parser.error(f"{options.release} is not a command: name the release's own, such as .venv/bin/rulewright")
    print("| Name | Work | Against | Target | Figure | Result | Times |\n|---|---|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(Path(scratch), options.release, options.smoke)
        for name in names:
            with empty_cache():
                for row in every[name](setup):
                    print(_line(name, row), flush=True)


if __name__ == "__main__":
    main()
