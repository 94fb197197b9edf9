"""The rulings that differ between two editions, or two versions, of a book, each with a smallest situation."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal, TypeAlias

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import substitute, walk
from rulewright.queries.loading.cache import recall, store
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.queries.wording.witnesses import witness_lines
from rulewright.reasoner.compiler.align import aligned
from rulewright.reasoner.compiler.lift import Point, lift_atom
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.smt.analyses.difference_questions import comparisons, edited_rules
from rulewright.reasoner.smt.analyses.differences import Compared, Shift, Shifts, Turn
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.scheduler import Progress, run
from rulewright.reasoner.smt.driver.tasks import Task, attempt

Sort: TypeAlias = Literal[
    "flips", "begins to conflict", "goes silent", "value changes", "conflict settled", "newly decided"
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
    """`unknown` has a line for each topic on which the search gave up, so that there may be more changes."""

    bound: int
    changes: tuple[RulingChange, ...] = ()
    unknown: tuple[str, ...] = ()


def changed_rulings(
    before: OpenBook, after: OpenBook, bound: int = 3, seconds: float = 60.0, progress: Progress | None = None
) -> RulingChanges:
    """Try every situation of up to `bound` individuals and one event that both can read and neither warns of.

    There is a change for each topic and each way in which its answer turns, and again for each edited rule that can
    turn it so. `progress` is called with what is being done, how many steps are done, and how many there are.
    """
    if _logic_of(before.rulebook) == _logic_of(after.rulebook):
        return RulingChanges(bound)
    key = [
        "changes",
        str(bound),
        *(part for each in (before, after) for part in (each.source.key, repr(each.rulebook.edition))),
    ]
    found: RulingChanges = recall(key) or _searched(before, after, bound, time.monotonic() + seconds, progress)
    if not found.unknown:
        store(key, found)
    return found


def telling_change(before: OpenBook, after: OpenBook, bound: int, deadline: float) -> RulingChanges:
    """One change at most: if there is one, a change to a ruling that was decided before."""
    if _logic_of(before.rulebook) == _logic_of(after.rulebook):
        return RulingChanges(bound)
    unknown: list[str] = []
    with _searcher(before, after, bound) as searcher:
        tasks = sorted(comparisons(searcher.terms()), key=lambda task: (not task.rules, task.event is not None))
        deciding: frozenset[Turn] = frozenset((old, new) for old in ("silent", "conflict") for new in ("yes", "no"))
        for ignored, task in product((deciding, frozenset[Turn]()), tasks):
            task = replace(task, rules=(), ignored=ignored, first_only=True)
            found = _told(before, after, searcher, {task: attempt(searcher, task, deadline).result})
            if found.changes:
                return found
            unknown += found.unknown
    return RulingChanges(bound, (), tuple(unknown))


def _logic_of(rulebook: Rulebook) -> object:
    """Equal for two editions whose rulings cannot differ."""
    axioms = {axiom for axiom in rulebook.vocabulary.source if not isinstance(axiom, a.Alias)}
    return dict(rulebook.rules), set(rulebook.priorities), axioms


def _searcher(before: OpenBook, after: OpenBook, bound: int) -> Searcher:
    new = aligned(after.program, before.program)
    return Searcher([aligned(before.program, new), new], bound)


def _searched(
    before: OpenBook, after: OpenBook, bound: int, deadline: float, progress: Progress | None
) -> RulingChanges:
    with _searcher(before, after, bound) as searcher:
        return _told(before, after, searcher, run(searcher, list(comparisons(searcher.terms())), deadline, progress))


def _told(before: OpenBook, after: OpenBook, searcher: Searcher, results: Mapping[Task, Any]) -> RulingChanges:
    blame = _Blame([side.program.rulebook for side in searcher.sides], edited_rules(*searcher.sides))
    changes: dict[object, RulingChange] = {}
    unknown = []
    for task, result in results.items():
        assert isinstance(task, Compared)
        topic, shifts = _topic(task.probe.origin), result if isinstance(result, Shifts) else Shifts((), result.why)
        unknown += [f"{topic}: {shifts.unknown}"] if shifts.unknown else []
        for shift in shifts.found:
            if change := _replayed(before, after, searcher.index.program, task, shift, blame):
                changes.setdefault((change.situation, change.question), change)
            else:
                unknown.append(f"{topic}: a situation that shows a change does not read the same in both")
    ordered = sorted(changes.values(), key=lambda each: each.topic.casefold())
    return RulingChanges(searcher.bound, tuple(ordered), tuple(dict.fromkeys(unknown)))


def _replayed(
    before: OpenBook, after: OpenBook, program: Program, task: Compared, shift: Shift, blame: "_Blame"
) -> RulingChange | None:
    lines, point = witness_lines(program, shift.witness), substitute(task.probe.origin, dict(shift.names))
    question = Phrasebook(program.vocabulary).anything(point)
    try:
        [old], [new] = (outcomes(each, [question], lines) for each in (before, after))
    except InputError:
        return None
    if old.warnings or new.warnings or (old.verdict, old.value) == (new.verdict, new.value):
        return None
    answers = old.value or old.verdict, new.value or new.verdict
    return RulingChange(
        _topic(point),
        _sort(old.verdict, new.verdict),
        lines,
        question,
        *answers,
        old.by,
        new.by,
        *blame.of(task, shift),
    )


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
        case s.Related(pattern) | s.Acts(_, pattern) | s.NumberOf(pattern):
            return a.label(pattern)
        case s.ModifierTotal(operation, purpose):
            return f"{purpose} {'total' if operation == 'add' else 'multiplier'}"


class _Blame:
    """Tells which edits take part in a change."""

    def __init__(self, rulebooks: list[Rulebook], edited: set[str]) -> None:
        self.rulebooks, self._edited = rulebooks, edited
        old, new = rulebooks
        self._axioms = [
            (axiom, id)
            for one, other in ((old, new), (new, old))
            for axiom, id in one.vocabulary.source.items()
            if axiom not in other.vocabulary.source
        ]
        self._priorities = [
            (each, id)
            for one, other in ((old, new), (new, old))
            for each, id in one.priorities.items()
            if each not in other.priorities
        ]
        self._entries = set(old.entries) ^ set(new.entries)

    def of(self, task: Compared, shift: Shift) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        """Its rules, clauses and entries."""
        old, new = self.rulebooks
        rules = sorted(shift.deciding & self._edited or shift.applying & self._edited)
        clauses = [
            each.clause_of[name]
            for name in rules
            for each in (new, old)
            if name in each.rules and old.rules.get(name) != new.rules.get(name)
        ]
        clauses += [id for each, id in self._priorities if {each.winner, each.loser} <= shift.applying]
        parts = [
            task.probe.origin,
            tuple(lift_atom(each.atom) for each in shift.witness.facts),
            *(each.rules.get(name) for name in shift.applying for each in self.rulebooks),
        ]
        named = {task.probe.modifier, *(name for part in parts for name in _names(part))}
        named.update(
            above
            for each in self.rulebooks
            for name in list(named)
            for above in each.vocabulary.ancestors.get(name or "", ())
        )
        named.update(
            family
            for each in self.rulebooks
            if task.probe.modifier in each.vocabulary.modifiers
            for family in each.vocabulary.modifiers[task.probe.modifier or ""].families
        )
        clauses += [
            id for axiom, id in self._axioms if _declared(axiom) in named and (task.probe.modifier or not rules)
        ]
        amending = list(clauses)
        for id in amending:
            changes = (change for each in (new, old) for change in each.changes if id in change.clauses)
            amending += {
                each.entry: 0
                for each in changes
                if each.amendment.kind in ("replaces", "removes") and each.entry not in amending
            }
        entries = [id for id in amending if id in self._entries]
        return tuple(rules), tuple(dict.fromkeys(clauses)), tuple(dict.fromkeys(entries))


def _names(node: object) -> Iterator[str]:
    for each in walk(node):
        yield from getattr(each, "kinds", ())
        yield from (
            name
            for field in ("kind", "relation", "modifier", "number", "action", "table", "scale", "event")
            if isinstance(name := getattr(each, field, None), str)
        )


def _declared(axiom: a.Axiom) -> str:
    """The term that an axiom is about."""
    fields = ("kind", "modifier", "pattern", "name", "family", "first")
    return next((getattr(axiom, field) for field in fields if hasattr(axiom, field)), "")
