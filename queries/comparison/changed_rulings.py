"""The rulings that differ between two editions, or two versions, of a book, each with a smallest situation."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal, TypeAlias

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import substitute
from rulewright.queries.checks.findings import events_words
from rulewright.queries.comparison.blame import Blame
from rulewright.queries.comparison.moved_odds import question_of_odds
from rulewright.queries.loading.cache import recall, store
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.queries.wording.witnesses import witness_lines
from rulewright.reasoner.compiler.align import aligned
from rulewright.reasoner.compiler.lift import Point
from rulewright.reasoner.smt.analyses.difference_questions import comparisons, edited_rules
from rulewright.reasoner.smt.analyses.differences import Compared, Shifts, Turn
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.scheduler import Progress, run
from rulewright.reasoner.smt.driver.tasks import Task, attempt

Sort: TypeAlias = Literal[
    "flips", "begins to conflict", "goes silent", "value changes", "odds move", "conflict settled", "newly decided"
]


@dataclass(frozen=True)
class RulingChange:
    """`before` and `after` are verdicts or, where a number has one, values. `topic` is the term that is asked about.

    `before_by` and `after_by` are the rules that decide it. `rules` are the edited rules that take part; `clauses` are
    the ids of theirs and of any edited axioms that do, and `entries` those of the entries that made the edits.
    """

    topic: str
    sort: Sort
    situation: tuple[str, ...]
    question: str
    before: str
    after: str
    before_by: tuple[str, ...]
    after_by: tuple[str, ...]
    rules: tuple[str, ...]
    clauses: tuple[str, ...]
    entries: tuple[str, ...]


@dataclass(frozen=True)
class RulingChanges:
    """`unknown` has a line for each topic on which the search gave up, so that there may be more changes.

    `unsearched` has one for each entry or clause that no situation shows at work, and for all else that was left out.
    """

    bound: int
    changes: tuple[RulingChange, ...] = ()
    unknown: tuple[str, ...] = ()
    unsearched: tuple[str, ...] = ()


def changed_rulings(
    before: OpenBook,
    after: OpenBook,
    bound: int = 3,
    seconds: float = 60.0,
    progress: Progress | None = None,
    events: int = 2,
) -> RulingChanges:
    """Try every situation of up to `bound` individuals and `events` that both can read and neither refuses.

    There is a change for each topic and each way in which its answer turns, and again for each edited rule that can
    turn it so. `progress` is called with what is being done, how many steps are done, and how many there are.
    """
    if _logic_of(before.rulebook) == _logic_of(after.rulebook):
        return RulingChanges(bound)
    key = [
        "changes",
        f"{bound} {events}",
        *(part for each in (before, after) for part in (each.source.key, repr(each.rulebook.edition))),
    ]
    found: RulingChanges = recall(key) or _searched(before, after, bound, events, time.monotonic() + seconds, progress)
    if not found.unknown:
        store(key, found)
    return found


def telling_change(before: OpenBook, after: OpenBook, bound: int, events: int, deadline: float) -> RulingChanges:
    """One change at most: if there is one, a change to a ruling that was decided before."""
    unknown: list[str] = []
    deciding: frozenset[Turn] = frozenset((old, new) for old in ("silent", "conflict") for new in ("yes", "no"))
    for found in _one_by_one(before, after, bound, events, deadline, (deciding, frozenset())):
        if found.changes:
            return found
        unknown += found.unknown
    return RulingChanges(bound, (), tuple(unknown))


def _one_by_one(
    before: OpenBook, after: OpenBook, bound: int, events: int, deadline: float, passes: Sequence[frozenset[Turn]]
) -> Iterator[RulingChanges]:
    """A first change for each question, in passes that each ignore some turns."""
    if _logic_of(before.rulebook) == _logic_of(after.rulebook):
        return
    with _searcher(before, after, bound, events) as searcher:
        tasks = sorted(comparisons(searcher), key=lambda task: (not task.rules, task.event is not None))
        blame = _blame(searcher)
        for ignored, task in product(passes, tasks):
            task = replace(task, rules=(), ignored=ignored, first_only=True)
            yield _told(before, after, searcher, blame, {task: attempt(searcher, task, deadline).result})


def _logic_of(rulebook: Rulebook) -> object:
    """Equal for two editions whose rulings cannot differ."""
    axioms = {axiom for axiom in rulebook.vocabulary.source if not isinstance(axiom, a.Alias)}
    return dict(rulebook.rules), set(rulebook.priorities), axioms


def _searcher(before: OpenBook, after: OpenBook, bound: int, events: int) -> Searcher:
    new = aligned(after.program, before.program)
    return Searcher([aligned(before.program, new), new], bound, events)


def _blame(searcher: Searcher) -> Blame:
    return Blame([side.program.rulebook for side in searcher.sides], edited_rules(*searcher.sides))


def _searched(
    before: OpenBook, after: OpenBook, bound: int, events: int, deadline: float, progress: Progress | None
) -> RulingChanges:
    with _searcher(before, after, bound, events) as searcher:
        blame, results = _blame(searcher), run(searcher, list(comparisons(searcher)), deadline, progress)
        found = _told(before, after, searcher, blame, results)
    changes, unknown = list(found.changes), list(found.unknown)
    at_work = {name for each in results.values() for shift in getattr(each, "found", ()) for name in shift.applying}
    credited = {id for each in changes for id in (*each.entries, *each.clauses)}
    hidden = [id for id in blame.causes() if changes and id not in credited]
    for n, id in enumerate(hidden):
        if progress:
            progress("Trying entries one by one", n, len(hidden))
        own = _change_by(id, before, after, bound, events, deadline)
        unknown += [f"[{id}], on {line}" for line in own.unknown[:1]]
        for change in own.changes:
            changes.append(change)
            credited.add(id)
            at_work.update(blame.causes()[id])
    changes.sort(key=lambda each: (each.sort != "begins to conflict", each.topic.casefold()))
    unsearched = (*blame.unshown(credited, at_work), *blame.unshared(), *found.unsearched)
    return RulingChanges(bound, tuple(changes), tuple(unknown), unsearched)


def _change_by(
    entry: str, before: OpenBook, after: OpenBook, bound: int, events: int, deadline: float
) -> RulingChanges:
    """A change that hangs on an entry which others' changes hid: the side that has it is tried without it."""
    side = after if entry in after.rulebook.entries else before
    rulebook, unknown = side.rulebook, list[str]()
    if entry not in rulebook.entries or rulebook.sheet_of[entry].house:
        return RulingChanges(bound)
    others = ",".join(id for id in rulebook.entries if id != entry and not rulebook.sheet_of[id].house)
    try:
        without = side.reopened(side.source, replace(rulebook.edition, errata=others or "none"))
    except InputError:
        return RulingChanges(bound)
    for found in _one_by_one(without, side, bound, events, deadline, [frozenset()]):
        unknown += found.unknown
        for each in found.changes:
            if change := _asked(before, after, each.topic, each.situation, each.question):
                return RulingChanges(
                    bound, (replace(change, rules=each.rules, clauses=each.clauses, entries=(entry,)),)
                )
    return RulingChanges(bound, (), tuple(unknown))


def _told(
    before: OpenBook, after: OpenBook, searcher: Searcher, blame: Blame, results: Mapping[Task, Any]
) -> RulingChanges:
    changes: dict[object, RulingChange] = {}
    unknown, further, program = [], [], searcher.index.program
    for task, result in results.items():
        assert isinstance(task, Compared)
        topic, shifts = _topic(task.probe.origin), result if isinstance(result, Shifts) else Shifts((), result.why)
        unknown += [f"{topic}: {shifts.unknown}"] if shifts.unknown else []
        further += [f"{topic}: more may change after over {events_words(searcher.events)}"] * shifts.further
        for shift in shifts.found:
            question = Phrasebook(program.vocabulary).anything(substitute(task.probe.origin, dict(shift.names)))
            change = None
            if before.program.rolling or after.program.rolling:
                plain = witness_lines(program, shift.witness, rolled=False)
                asked = question_of_odds(before, after, plain, question, isinstance(task.probe.origin, s.Expression))
                change = _asked(before, after, topic, plain, asked or question)
            if change := change or _asked(before, after, topic, witness_lines(program, shift.witness), question):
                rules, clauses, entries = blame.of(task, shift)
                change = replace(change, rules=rules, clauses=clauses, entries=entries)
                changes.setdefault((change.situation, change.question), change)
            else:
                unknown.append(f"{topic}: a situation that shows a change does not read the same in both")
    return RulingChanges(
        searcher.bound, tuple(changes.values()), *(tuple(dict.fromkeys(each)) for each in (unknown, further))
    )


def _asked(before: OpenBook, after: OpenBook, topic: str, lines: tuple[str, ...], question: str) -> RulingChange | None:
    """With no edit blamed for it yet. None unless both sides read it, and answer differently."""
    try:
        [old], [new] = (outcomes(each, [question], lines) for each in (before, after))
    except InputError:
        return None
    if (old.verdict, old.value) == (new.verdict, new.value):
        return None
    answers = old.value or old.verdict, new.value or new.verdict
    sort = "odds move" if old.measured and old.verdict == new.verdict else _sort(old.verdict, new.verdict)
    return RulingChange(topic, sort, lines, question, *answers, old.by, new.by, (), (), ())


def _sort(before: str, after: str) -> Sort:
    if after in ("conflict", "silent"):
        return "begins to conflict" if after == "conflict" else "goes silent"
    if before in ("conflict", "silent"):
        return "conflict settled" if before == "conflict" else "newly decided"
    return "value changes" if before == after else "flips"


def _topic(point: Point | s.ModifierTotal) -> str:
    match point:
        case s.Is(_, name) | s.Gets(_, name):
            return name
        case s.Related(pattern) | s.Acts(_, pattern) | s.NumberOf(pattern) | s.DiceRule(_, s.NumberOf(pattern)):
            return a.label(pattern)
        case s.DiceRule(_, number):
            return a.label(number.number)
        case s.ModifierTotal(operation, purpose):
            return f"{purpose} {'total' if operation == 'add' else 'multiplier'}"
