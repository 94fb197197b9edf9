"""The findings that take a search over all situations. docs/search.md tells how it works."""

import time
from typing import Any

from rulewright.queries.cache import recall, store
from rulewright.queries.checks import searched
from rulewright.queries.checks.entries import entry_findings
from rulewright.queries.checks.overrides import idle_overrides
from rulewright.queries.findings import Finding
from rulewright.queries.opening import OpenBook
from rulewright.reasoner.search.breaches import Breach, breach_tasks
from rulewright.reasoner.search.contradictions import Clash, Contradiction, Narrower, Striking, rival_rules
from rulewright.reasoner.search.dead import Dead
from rulewright.reasoner.search.fingerprints import Fingerprints
from rulewright.reasoner.search.gaps import ChoiceGap, NumberGap, gap_tasks
from rulewright.reasoner.search.running import Memory, Progress, run
from rulewright.reasoner.search.searching import Searcher
from rulewright.reasoner.search.tasks import Task, Unknown


def solver_findings(
    book: OpenBook, bound: int = 4, seconds: float = 60.0, progress: Progress | None = None
) -> list[Finding]:
    """Try every situation of up to `bound` individuals. Whatever `seconds` were too few for is an `unknown` finding.

    `progress` is called with what is being done, how many steps are done, and how many there are.
    """
    deadline = time.monotonic() + seconds
    with Searcher([book.program], bound) as searcher:
        prints, source = Fingerprints(searcher.plans), book.source
        key = ["search", source.folder, source.name, repr(book.rulebook.edition), str(bound), prints.vocabulary]
        remembered: Memory = recall(key) or {}
        memory = dict(remembered)
        results = _results(book, searcher, deadline, progress, (prints, memory))
        findings = _findings(book, bound, results)
        # An edit outside a slice can decide the point that a remembered witness asks about.
        stale = [task for task, each in findings.items() if each.kind == "unknown" and task in remembered]
        if stale:
            memory = {task: record for task, record in memory.items() if task not in stale}
            results = _results(book, searcher, deadline, progress, (prints, memory))
            findings = _findings(book, bound, results)
    memory = {task: record for task, record in memory.items() if task in results}
    if memory.keys() != remembered.keys() or any(record is not remembered[task] for task, record in memory.items()):
        store(key, memory)
    return [
        *findings.values(),
        *idle_overrides(book, bound, results),
        *searched.unknowns(book, {task: each for task, each in results.items() if isinstance(each, Unknown)}),
        *entry_findings(book, bound, deadline, progress, memory),
    ]


def _results(
    book: OpenBook,
    searcher: Searcher,
    deadline: float,
    progress: Progress | None,
    remembered: tuple[Fingerprints, Memory],
) -> dict[Task, Any]:
    tasks: list[Task] = [
        *(Contradiction(rules) for rules in rival_rules(book.program, ranked=False)),
        *(Striking(rules) for rules in rival_rules(book.program, ranked=True)),
        *breach_tasks(searcher.plans),
        *gap_tasks(searcher.plans),
        *(Dead((rule,)) for rule in searcher.plans.heads_of),
    ]
    results = run(searcher, tasks, deadline, progress, remembered)
    clashing = [task.rules for task, result in results.items() if isinstance(result, Clash)]
    comparing = [Narrower(order) for rules in clashing if rules[0] != rules[1] for order in (rules, rules[::-1])]
    return results | run(searcher, comparing, deadline, progress, remembered)


def _findings(book: OpenBook, bound: int, results: dict[Task, Any]) -> dict[Task, Finding]:
    found: dict[Task, Finding] = {}
    for task, result in results.items():
        if result is None or isinstance(result, Unknown):
            continue
        if isinstance(task, Contradiction):
            narrower = [order[0] for order in (task.rules, task.rules[::-1]) if results.get(Narrower(order)) is True]
            found[task] = searched.contradiction(book, task.rules, result, narrower)
        elif isinstance(task, Dead):
            found[task] = searched.dead_rule(book, task.rules[0], result, bound)
        elif isinstance(task, Breach):
            found[task] = searched.breach(book, task, result)
        elif isinstance(task, ChoiceGap | NumberGap):
            found[task] = searched.undecided(book, task, result)
    return found
