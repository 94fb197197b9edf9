"""`check` beside clingo, after an edit, and on a book ten times the size."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.books import Book, make_book, markdown
from benchmarks.checking_clingo import Found, Peer
from benchmarks.measuring import Row, agree, faster, process, side_by_side, timed
from rulewright.queries import OpenBook, check, open_files
from rulewright.queries.checks.findings import Finding
from rulewright.queries.checks.solver_checks import solver_findings
from rulewright.queries.loading.inputs import situation_in

BOUND, SECONDS = 3, 3600
_WHOLE_CHECK = f"""
import sys
from rulewright.queries import check, open_book
sys.exit(not check(open_book(sys.argv[1]), {BOUND}, {SECONDS}).complete)
"""


def rows() -> Iterator[Row]:
    book = make_book(500)
    yield from _against_clingo(book)
    yield _after_an_edit(book, "`check`", lambda opened: check(opened, BOUND, SECONDS), 5)
    yield _after_an_edit(book, "The search alone", lambda opened: solver_findings(opened, BOUND, SECONDS), None)
    yield _ten_times_the_rules()


@contextmanager
def _empty_cache() -> Iterator[None]:
    kept = os.environ.get("RULEWRIGHT_CACHE", "")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RULEWRIGHT_CACHE"] = folder
        try:
            yield
        finally:
            os.environ["RULEWRIGHT_CACHE"] = kept


def _opened(book: Book) -> OpenBook:
    return open_files({"rules.md": markdown(book)})


def _against_clingo(book: Book) -> Iterator[Row]:
    """From a loaded book, each finds the contradictions with smallest witnesses, dead rules and idle overrides."""
    opened, peer = _opened(book), Peer(book, BOUND)
    findings: list[list[Finding]] = []
    theirs: list[Found] = []

    def search() -> None:
        with _empty_cache():
            findings.append(solver_findings(opened, BOUND, SECONDS))

    ours, each, once = side_by_side(
        search, lambda: theirs.append(peer.one_solve_each()), lambda: theirs.append(peer.one_grounding()), rounds=3
    )
    found = _as_found(opened, findings[-1])
    for other in theirs:
        agree((found.contradictions, found.dead), (other.contradictions, other.dead), "clingo")
        # The product also keeps quiet about an override whose rules plainly clash with more individuals than the bound.
        agree(found.idle, found.idle & other.idle, "clingo")
    work, pairs = (
        f"The search of `check` with witnesses, 500 rules, bound {BOUND}",
        len(peer.ranked) + len(peer.unranked),
    )
    note = f"{pairs} pairs and 500 rules; {len(found.contradictions)} contradictions, {len(found.dead)} dead rules"
    yield faster(work, "clingo, one sliced solve a pair or rule", ours, each, 3, note)
    yield faster(
        "The same",
        "clingo, one grounding and brave reasoning",
        ours,
        once,
        note="numbers from 1 to 9 only; no replay, reasons or remedies",
    )


def _as_found(opened: OpenBook, findings: list[Finding]) -> Found:
    found = Found()
    for each in findings:
        if each.kind == "contradiction":
            found.contradictions[each.rules] = (
                len(situation_in(opened, each.situation).individuals),
                len(each.situation),
            )
        elif each.kind == "dead-rule":
            found.dead.add(each.rules[0])
        elif each.kind == "idle-override":
            found.idle.add((each.rules[0], each.rules[1]))
    return found


def _after_an_edit(book: Book, name: str, work: Callable[[OpenBook], object], times: int | None) -> Row:
    """The median over ten rules spread through the book, each of which gets another kind for its first unit."""
    full, again = [], []
    for n in range(25, len(book.rules), 50):
        rule = book.rules[n]
        other = next(kind for kind in book.units if kind not in rule.first)
        edited = replace(
            book, rules=(*book.rules[:n], replace(rule, first=(other, *rule.first[1:])), *book.rules[n + 1 :])
        )
        results: list[object] = []
        for earlier, seconds in ((book, again), (None, full)):
            with _empty_cache():
                if earlier:
                    work(_opened(earlier))
                opened = _opened(edited)
                seconds.append(timed(lambda opened=opened, results=results: results.append(work(opened))))
        agree(results[0], results[1], "the cache")
    return faster(
        f"{name} after editing one rule of 500",
        "the same with an empty cache",
        median(again),
        median(full),
        times,
        "both without opening the book",
    )


def _ten_times_the_rules() -> Row:
    measured = []
    for size in (500, 5000):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rules.md")
            path.write_text(markdown(make_book(size)), encoding="utf-8")
            measured.append(
                process([sys.executable, "-c", _WHOLE_CHECK, str(path)], RULEWRIGHT_CACHE=f"{folder}/cache")
            )
    (small, _), (large, memory) = measured
    met, note = large <= 30 * small and memory < 2048, f"{memory} MB in the largest process"
    return Row(
        "A whole uncached `check` process, 5,000 rules",
        "500 rules",
        large,
        small,
        "at most 30 times the time, under 2 GB",
        met,
        note,
    )
