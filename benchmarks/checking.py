"""The public `check()`: beside clingo, after an edit, and on a book ten times the size."""

import re
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks.books import Book, make_book, markdown
from benchmarks.checking_clingo import Found, Peer
from benchmarks.measuring import (
    Row,
    agree,
    empty_cache,
    faster,
    peak_megabytes,
    run,
    scaling,
    side_by_side,
    versus,
)
from benchmarks.programs import Setup
from rulewright.queries import Report, check, open_files

BOUND, SECONDS = 3, 3600
# The command exits 1 on these books, which have contradictions. This exits 1 only if the check did not finish.
_WHOLE_CHECK = f"""
import sys
from rulewright.queries import check, open_book
sys.exit(not check(open_book(sys.argv[1]), {BOUND}, {SECONDS}).complete)
"""
# In a seeded book every capitalised term but these has a digit in it.
_INDIVIDUAL = re.compile(r"\b(?!Unit\b|Terrain\b)[A-Z][a-z]+\b")


def against_clingo(setup: Setup) -> Iterator[Row]:
    """From a loaded book, each finds the contradictions with smallest witnesses, dead rules and idle overrides."""
    book = make_book(500)
    peer, ours, theirs = Peer(book, BOUND), [], []
    for _ in range(setup.rounds(7)):
        with empty_cache():
            # HermiT's findings and the structural ones are cached whatever the bound, so only the search is left to do.
            _checked(book, bound=1)
            seconds, report = _checked(book)
        start = time.perf_counter()
        other = peer.one_grounding()
        theirs.append(time.perf_counter() - start)
        ours.append(seconds)
        found = _as_found(report)
        agree((found.contradictions, found.dead), (other.contradictions, other.dead), "clingo")
        # The product also keeps quiet about an override whose rules plainly clash with more individuals than the bound.
        agree(found.idle, found.idle & other.idle, "clingo")
    work = f"`check`'s search with witnesses, 500 rules, bound {BOUND}"
    yield faster(work, "clingo's best encoding", median(ours), median(theirs), 1)


def after_an_edit(setup: Setup) -> Iterator[Row]:
    """The median over ten rules spread through the book, each of which gets another kind for its first unit."""
    book, full, again = make_book(500), [], []
    for n in range(25, len(book.rules), 50)[: setup.rounds(10)]:
        rule = book.rules[n]
        other = next(kind for kind in book.units if kind not in rule.first)
        changed = replace(rule, first=(other, *rule.first[1:]))
        edited = replace(book, rules=(*book.rules[:n], changed, *book.rules[n + 1 :]))
        with empty_cache():
            full.append(_checked(edited))
        with empty_cache():
            _checked(book)
            again.append(_checked(edited))
        agree(again[-1][1], full[-1][1], "The cache")
    times = (median(seconds for seconds, _ in each) for each in (again, full))
    yield faster("`check()` after editing one rule of 500", "the same with an empty cache", *times, 5)


def ten_times_the_rules(setup: Setup) -> Iterator[Row]:
    commands = []
    for size in (5000, 500):
        path = setup.scratch / f"seeded-{size}.md"
        path.write_text(markdown(make_book(size)), encoding="utf-8")
        commands.append([sys.executable, "-c", _WHOLE_CHECK, str(path)])
    times = side_by_side(*(partial(empty_cache()(run), each) for each in commands), rounds=1)
    with empty_cache():
        memory = peak_megabytes(commands[0])
    work = "A whole uncached `check()` process, 5,000 rules"
    yield scaling(work, "500 rules", times[0] / times[1], memory, (30, 2048), versus(*times))


def _checked(book: Book, bound: int = BOUND) -> tuple[float, Report]:
    """The time leaves out opening the book."""
    opened = open_files({"rules.md": markdown(book)})
    start = time.perf_counter()
    report = check(opened, bound, SECONDS)
    return time.perf_counter() - start, report


def _as_found(report: Report) -> Found:
    found = Found()
    for each in report.findings:
        if each.kind == "contradiction":
            individuals = set(_INDIVIDUAL.findall(" ".join(each.situation)))
            found.contradictions[each.rules] = len(individuals), len(each.situation)
        elif each.kind == "dead-rule":
            found.dead.add(each.rules[0])
        elif each.kind == "idle-override":
            found.idle.add((each.rules[0], each.rules[1]))
    return found
