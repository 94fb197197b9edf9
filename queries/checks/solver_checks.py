"""The findings that take a search over all situations. docs/search.md tells how it works."""

import time
from typing import Any

from rulewright.queries.checks import solver_messages
from rulewright.queries.checks.errata_checks import entry_findings
from rulewright.queries.checks.findings import Finding
from rulewright.queries.checks.override_checks import idle_overrides
from rulewright.queries.checks.table_checks import TableChecks
from rulewright.queries.loading.cache import recall, store
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.reasoner.gc_pause import no_collecting
from rulewright.reasoner.smt.analyses.contradictions import (
    Clash,
    Contradiction,
    Narrower,
    Striking,
    Uncovered,
    attacking_rules,
)
from rulewright.reasoner.smt.analyses.dead_rules import Dead
from rulewright.reasoner.smt.analyses.gaps import ChoiceGap, NumberGap, gap_tasks
from rulewright.reasoner.smt.driver.fingerprints import Fingerprints
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.scheduler import Memory, Progress, run
from rulewright.reasoner.smt.driver.tasks import Task, Unknown
from rulewright.reasoner.smt.encoding.encode_constraints import Breach, breach_tasks


@no_collecting()
def solver_findings(
    book: OpenBook, bound: int = 4, seconds: float = 60.0, progress: Progress | None = None, events: int = 2
) -> list[Finding]:
    """Try every situation of up to `bound` individuals and `events`. What `seconds` were too few for is `unknown`.

    `progress` is called with what is being done, how many steps are done, and how many there are.
    """
    deadline = time.monotonic() + seconds
    with Searcher([book.program], bound, events) as searcher:
        prints, source = Fingerprints(searcher.index), book.source
        key = [
            "search",
            source.folder,
            source.name,
            repr(book.rulebook.edition),
            f"{bound} {events}",
            prints.vocabulary,
        ]
        tables = TableChecks(book, searcher.index)
        remembered: Memory = recall(key) or {}
        memory = dict(remembered)
        results = _results(book, searcher, tables, deadline, progress, (prints, memory))
        findings = _findings(book, searcher, results)
        # An edit outside a slice can decide the point that a remembered witness asks about.
        stale = [task for task, each in findings.items() if each.kind == "unknown" and task in remembered]
        if stale:
            memory = {task: record for task, record in memory.items() if task not in stale}
            results = _results(book, searcher, tables, deadline, progress, (prints, memory))
            findings = _findings(book, searcher, results)
    memory = {task: record for task, record in memory.items() if task in results}
    if memory.keys() != remembered.keys() or any(record is not remembered[task] for task, record in memory.items()):
        store(key, memory)
    return [
        *findings.values(),
        *tables.findings(results),
        *idle_overrides(book, bound, results),
        *solver_messages.unknowns(book, {task: each for task, each in results.items() if isinstance(each, Unknown)}),
        *entry_findings(book, bound, events, deadline, progress, memory),
    ]


def _results(
    book: OpenBook,
    searcher: Searcher,
    tables: TableChecks,
    deadline: float,
    progress: Progress | None,
    remembered: tuple[Fingerprints, Memory],
) -> dict[Task, Any]:
    tasks: list[Task] = [
        *(Contradiction(rules) for rules in attacking_rules(book.program, ranked=False)),
        *(Striking(rules) for rules in attacking_rules(book.program, ranked=True)),
        *breach_tasks(searcher.index),
        *gap_tasks(searcher.index),
        *tables.tasks,
        *(Dead((rule,)) for rule in searcher.index.rules_of),
    ]
    results = run(searcher, tasks, deadline, progress, remembered)
    clashing = [task.rules for task, result in results.items() if isinstance(result, Clash)]
    comparing = [Narrower(order) for rules in clashing if rules[0] != rules[1] for order in (rules, rules[::-1])]
    return results | run(searcher, comparing, deadline, progress, remembered)


def _findings(book: OpenBook, searcher: Searcher, results: dict[Task, Any]) -> dict[Task, Finding]:
    found: dict[Task, Finding] = {}
    for task, result in results.items():
        if result is None or isinstance(result, Unknown):
            continue
        if isinstance(result, Uncovered):
            found[task] = solver_messages.uncovered(book, task.rules, result, searcher.events)
        elif isinstance(task, Contradiction):
            narrower = [order[0] for order in (task.rules, task.rules[::-1]) if results.get(Narrower(order)) is True]
            found[task] = solver_messages.contradiction(book, task.rules, result, narrower)
        elif isinstance(task, Dead):
            found[task] = solver_messages.dead_rule(book, task.rules[0], result, searcher.bound, searcher.events)
        elif isinstance(task, Breach):
            found[task] = solver_messages.breach(book, task, result)
        elif isinstance(task, ChoiceGap | NumberGap):
            found[task] = solver_messages.undecided(book, task, result)
    return found
