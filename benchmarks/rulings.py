"""Rulings: warm, in a whole process, and uncached."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks import clingo_encoding, owl_peers
from benchmarks.books import Book, Situation, given, make_book, make_situation, markdown
from benchmarks.measuring import Row, agree, faster, process, side_by_side, timed
from rulewright.ontology.errors import Place
from rulewright.queries import OpenBook, open_book, open_files, ruling
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.rulings.explanations import explain
from rulewright.queries.rulings.worked_examples import worked_examples
from rulewright.reasoner.engine.judge import judge
from rulewright.reasoner.engine.timeline import play
from rulewright.reasoner.gc_pause import no_collecting

COMMAND = str(Path(sys.executable).with_name("rulewright"))
_VERDICTS = {"applies": "yes", "denied": "no", "conflict": "conflict"}


def rows() -> Iterator[Row]:
    for size, units, target in ((50, 10, None), (500, 10, 15), (500, 200, 5), (5000, 10, None), (5000, 200, None)):
        yield _against_clingo(make_book(size), size, units, target)
    yield from _against_owl()
    yield _strategos()
    with tempfile.TemporaryDirectory() as scratch:
        yield from _processes(Path(scratch))


def _warm(opened: OpenBook, lines: list[str], asked: str) -> Callable[[], object]:
    """Every conclusion of a situation that has been read, and one question's verdict with its proof in words."""
    situation = situation_in(opened, lines)
    question = question_in(opened, play(opened.program, situation), asked, Place())

    @no_collecting()  # As `ask` and `ruling` do.
    def work() -> object:
        timeline = play(opened.program, situation).joined_by(question.newcomers)
        return explain(timeline, judge(timeline, question).deciding)

    return work


def _ours(book: Book, situation: Situation) -> tuple[Callable[[], object], clingo_encoding.Verdicts, float]:
    """The warm work, its verdicts, and the time from text to a worded proof of every conclusion."""
    opened, lines = open_files({"rules.md": markdown(book)}), given(situation)
    modifiers = ruling(opened, lines).modifiers
    middling = sorted(modifiers, key=lambda each: len(each.explanation.proof))[len(modifiers) // 2]
    verdicts = {(each.unit, each.modifier): _VERDICTS[each.status] for each in modifiers}
    return _warm(opened, lines, middling.question), verdicts, timed(lambda: ruling(opened, lines))


def _against_clingo(book: Book, size: int, units: int, target: int | None) -> Row:
    situation = make_situation(book, units)
    work, verdicts, whole = _ours(book, situation)
    program = clingo_encoding.encode(book, clingo_encoding.can_fire(book, situation)) + clingo_encoding.facts(situation)
    agree(verdicts, clingo_encoding.verdicts(clingo_encoding.solve(program)), "clingo")
    ours, theirs = side_by_side(work, lambda: clingo_encoding.solve(program), rounds=21 if size * units < 10**6 else 3)
    note = f"`ruling()` from text, with every proof worded: {whole * 1000:,.0f} ms"
    return faster(f"Warm ruling, {size:,} rules, {units} units", "clingo, sliced", ours, theirs, target, note)


def _against_owl() -> Iterator[Row]:
    book = make_book(500, exceptions=False)
    situation = make_situation(book, 10)
    work, verdicts, _ = _ours(book, situation)
    rules, name = clingo_encoding.can_fire(book, situation), "Warm ruling, 500 rules, 10 units, no exceptions"
    sparql = owl_peers.sparql(book, rules, situation)
    agree(verdicts, sparql(), "rdflib")
    ours, theirs = side_by_side(work, sparql, rounds=21)
    yield faster(name, "rdflib SPARQL, sliced", ours, theirs, 30)
    world = owl_peers.hermit(book, rules, situation)
    agree(verdicts, world()(), "HermiT")
    yield faster(name, "HermiT through owlready2, sliced", ours, median(timed(world()) for _ in range(3)), 500)


def _strategos() -> Row:
    opened = open_book("strategos")
    works = [_warm(opened, list(each.situation), each.expectations[-1].question) for each in worked_examples(opened)]
    times = side_by_side(*works, rounds=2)
    note = f"the median of {len(works)} worked examples; the slowest takes {max(times) * 1000:.0f} ms"
    return Row("Warm ruling, `strategos`", "no peer has exact fractions and tables", median(times), None, note=note)


def _processes(scratch: Path) -> Iterator[Row]:
    books = {size: make_book(size) for size in (500, 5000)}
    for size, book in books.items():
        (scratch / f"{size}.md").write_text(markdown(book))
        (scratch / f"{size}.txt").write_text("\n".join(given(make_situation(book, 10))))

    def seeded(verb: str, size: int) -> list[str]:
        return [COMMAND, verb, str(scratch / f"{size}.md"), "--situation", str(scratch / f"{size}.txt")]

    example = worked_examples(open_book("strategos"))[0]
    facts = [word for line in example.situation for word in ("--given", line)]
    asks = {
        "500 rules": [*seeded("ask", 500), "u0 gets Bonus1"],
        "`strategos`": [COMMAND, "ask", "strategos", example.expectations[-1].question, *facts],
    }
    for name, command in asks.items():
        ours, theirs = side_by_side(
            lambda command=command: process(command, RULEWRIGHT_CACHE=str(scratch / "cache")),
            lambda: process([sys.executable, "-c", "import rdflib, networkx"]),
            rounds=3,
        )
        yield Row(
            f"Whole `ask` process, cached, {name}",
            "`import rdflib, networkx`",
            ours,
            theirs,
            "at most 1.5 times as long",
            ours <= 1.5 * theirs,
        )
    (small, _), (large, memory) = (
        min(process(seeded("ruling", size), RULEWRIGHT_CACHE=str(scratch / f"empty-{size}-{n}")) for n in range(2))
        for size in books
    )
    met = large <= 15 * small and memory < 1024
    yield Row(
        "Uncached load and ruling, 5,000 rules",
        "500 rules",
        large,
        small,
        "at most 15 times as long, under 1 GB",
        met,
        f"{memory} MB",
    )
