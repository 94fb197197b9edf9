"""A warm `consult` on 3,000 clauses, against what it cannot do without: embedding the question, and a quick `ask`."""

import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import bare_embedding
from benchmarks.measuring import Row, agree, duration, peak_megabytes, printed, run, scaling, side_by_side
from benchmarks.programs import Setup
from rulewright.queries import ask, consolidated, consult, export, open_book

_CLAUSES = 3000
_TEXT = "can my knights ride into a house?"
_LIMITS = 2, 500


def three_thousand_clauses(setup: Setup) -> Iterator[Row]:
    model, path = printed([*setup.ours, "setup"])["folder"], _book(setup.scratch)
    consulting = [*setup.ours, "consult", str(path), _TEXT]
    found = printed(consulting)
    [reading] = found["readings"]
    given = [word for line in reading["given"] for word in ("--given", line)]
    asking = [*setup.ours, "ask", str(path), reading["question"], *given, "--quick"]
    agree(found["reply"], printed(asking)["answers"][0]["verdict"], "`ask`")
    embedding = [sys.executable, bare_embedding.__file__, model, _TEXT]
    times = side_by_side(*(partial(run, each) for each in (consulting, embedding, asking)), rounds=setup.rounds(7))
    memory = peak_megabytes(consulting)
    yield _row("A whole warm `consult` process on 3,000 clauses", times, memory)

    book, embed = open_book(path), bare_embedding.load(model)
    calls = (
        partial(consult, book, _TEXT),
        partial(embed, _TEXT),
        partial(ask, book, reading["question"], reading["given"], quick=True),
    )
    side_by_side(*calls, rounds=1)
    yield _row("`consult()` on that book, once it is open", side_by_side(*calls, rounds=setup.rounds(31)), memory)


def _row(work: str, times: list[float], megabytes: int) -> Row:
    ours, embedding, asking = times
    detail = f"{duration(ours)} against {duration(embedding)} and {duration(asking)}"
    against = "embedding its question, plus a quick `ask`"
    return scaling(work, against, ours / (embedding + asking), megabytes, _LIMITS, detail)


def _book(folder: Path) -> Path:
    """`wor`, filled up with clauses of 25 words drawn from the prose of `strategos`."""
    words = [word for each in consolidated(open_book("strategos")).clauses for word in each.text.split()]
    draw, wor = partial(random.Random(1).choices, [word for word in words if word.isalpha()]), open_book("wor")
    count = _CLAUSES - len(consolidated(wor).clauses)
    more = (f"\n## [x{n}] {' '.join(draw(k=3))}\n{' '.join(draw(k=25))}.\n" for n in range(count))
    path = folder / "three-thousand.md"
    path.write_bytes(export(wor, "wor.md") + "".join(more).encode())
    return path
