"""The `ask`, `ruling` and `ui` commands on the tables in `cases/`: beside the release's, and at ten times the size."""

import json
import lzma
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.measuring import (
    Row,
    agree,
    empty_cache,
    faster,
    peak_megabytes,
    printed,
    run,
    scaling,
    side_by_side,
    versus,
)
from benchmarks.programs import Setup

CASES = Path(__file__).with_name("cases")
_BOOKS = ("wor", "wrg6", "austerlitz", "strategos")
# What a quick answer has in common with a full one.
_DECIDING = ("question", "verdict", "value", "by", "overridden", "clauses")


def club_tables(setup: Setup) -> Iterator[Row]:
    times = {
        book: _beside_the_release(setup, _asking(book, f"{book}-club.txt"), ["--quick"], rounds=5) for book in _BOOKS
    }
    worst = max(times.values(), key=lambda pair: pair[0] / pair[1])
    detail = "; ".join(f"`{book}` {versus(*pair)}" for book, pair in times.items())
    yield faster(
        "A whole `ask --quick` process on the four club tables: the worst", "the release's `ask`", *worst, 5, detail
    )


def ten_times(setup: Setup) -> Iterator[Row]:
    yield _ten_times(setup, ["--quick"], (10, 400))


def ten_times_in_full(setup: Setup) -> Iterator[Row]:
    yield _ten_times(setup, [], None)


def dense_ask(setup: Setup) -> Iterator[Row]:
    times = _beside_the_release(setup, _asking(_dense(setup, 500), "dense.txt"), [], rounds=3)
    yield faster("A full `ask` on `dense-500.md`", "the release", *times, 8)


def dense_ruling(setup: Setup) -> Iterator[Row]:
    small, large = (["ruling", _dense(setup, size), "--situation", str(CASES / "dense.txt")] for size in (500, 5000))
    agree(*(_ruled([*program, *small]) for program in (setup.ours, setup.release)), "The release")

    @empty_cache()
    def uncached(arguments: list[str]) -> None:
        run([*setup.ours, *arguments])

    times = side_by_side(partial(uncached, large), partial(uncached, small), rounds=setup.rounds(3))
    with empty_cache():
        memory = peak_megabytes([*setup.ours, *large])
    work = "Uncached `ruling` on `dense-5000.md`"
    yield scaling(work, "`dense-500.md`", times[0] / times[1], memory, (15, 1024), versus(*times))


def eight_visitors(setup: Setup) -> Iterator[Row]:
    from benchmarks import visitors

    tables = visitors.club_tables(CASES)
    ours, theirs = (visitors.eight_visitors(each, tables, setup.rounds(3)) for each in (setup.ours, setup.release))
    agree(ours.verdicts, theirs.verdicts, "The release")
    times = ours.last_verdict, theirs.last_verdict
    detail = f"{versus(*times)}; the last whole page, {versus(ours.last_page, theirs.last_page)}"
    yield faster("Eight visitors asking at once, in a browser: the last verdict", "the release", *times, 10, detail)


def _beside_the_release(setup: Setup, arguments: list[str], flags: list[str], rounds: int) -> list[float]:
    """The run that compares their answers also fills their caches."""
    ours, theirs = [*setup.ours, *arguments, *flags], [*setup.release, *arguments]
    agree(_answered(ours), _answered(theirs), "The release")
    return side_by_side(partial(run, ours), partial(run, theirs), rounds=setup.rounds(rounds))


def _ten_times(setup: Setup, flags: list[str], limits: tuple[int, int] | None) -> Row:
    """The release takes minutes over these tables, so the answers that it gave are kept in a file."""
    expected = json.loads((CASES / "ten-times-answers.json").read_text(encoding="utf-8"))
    growths, peaks, details = [], [], []
    for book in _BOOKS:
        large, small = ([*setup.ours, *_asking(book, f"{book}-{size}.txt"), *flags] for size in ("ten-times", "club"))
        agree(_answered(large), expected[book], "The release")
        times = side_by_side(partial(run, large), partial(run, small), rounds=setup.rounds(3))
        growths.append(times[0] / times[1])
        peaks.append(peak_megabytes(large))
        details.append(f"`{book}` {versus(*times)}, {peaks[-1]:,} MB")
    work = f"A whole `{' '.join(['ask', *flags])}` process on ten times the table: the worst"
    return scaling(work, "the club table", max(growths), max(peaks), limits, "; ".join(details))


def _asking(book: str, table: str) -> list[str]:
    """A table's first line gives its question."""
    question = (CASES / table).read_text(encoding="utf-8").partition("\n")[0].removeprefix("# Ask: ")
    return ["ask", book, question, "--situation", str(CASES / table)]


def _dense(setup: Setup, size: int) -> str:
    path = setup.scratch / f"dense-{size}.md"
    path.write_bytes(lzma.decompress((CASES / f"{path.name}.xz").read_bytes()))
    return str(path)


def _answered(command: Sequence[str]) -> dict[str, object]:
    [answer] = printed(command)["answers"]
    return {field: answer[field] for field in _DECIDING}


def _ruled(command: Sequence[str]) -> set[tuple[str, ...]]:
    found = printed(command)
    return {
        *((each["unit"], each["modifier"], each["status"]) for each in found["modifiers"]),
        *((each["statement"],) for each in found["conclusions"]),
        *((each["question"], *each["rules"]) for each in found["conflicts"]),
    }
