"""Overrides between rules that never clash."""

from collections.abc import Iterator, Mapping

from rulewright.ontology.model.book import Priority
from rulewright.queries.checks.findings import Finding, counted
from rulewright.queries.checks.solver_messages import clauses_of
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.reasoner.compiler.priorities import Superiority
from rulewright.reasoner.smt.analyses.contradictions import Striking
from rulewright.reasoner.smt.analyses.dead_rules import Dead, Death
from rulewright.reasoner.smt.driver.tasks import Task


def idle_overrides(book: OpenBook, bound: int, results: Mapping[Task, object]) -> Iterator[Finding]:
    """An override also serves if it is a link in a chain of them between two rules that do clash."""
    rulebook = book.rulebook
    clashing = {task.rules for task, result in results.items() if isinstance(task, Striking) and result is not False}
    unstated = [rules for rules in clashing if Priority(rules[0], rules[1]) not in rulebook.priorities]
    superiority = Superiority(rulebook)

    def at_or_over(one: str, other: str) -> bool:
        return one == other or superiority.overrides(one, other)

    for priority, clause in rulebook.priorities.items():
        rules = winner, loser = priority.winner, priority.loser
        deaths = [results.get(Dead((name,))) for name in rules]
        if rules in clashing or any(isinstance(each, Death) and each.why != "overridden" for each in deaths):
            continue
        if any(at_or_over(top, winner) and at_or_over(loser, bottom) for top, bottom in unstated):
            continue
        if Striking(rules) in results:
            why = f"they never clash in any situation of up to {counted(bound, 'individual')}"
            remedy = "remove the override, or mend the conditions that keep the two apart"
        else:
            why = "no conclusion of the one is the opposite of any of the other's"
            remedy = f'remove the override; to take a reason away, conclude "{loser} does not apply"'
        clauses = tuple(dict.fromkeys([*clauses_of(rulebook, rules), rulebook.numbers.get(clause, clause)]))
        yield Finding(
            "idle-override", "warning", f"{winner} overrides {loser}, but {why}", rules, clauses, remedy=remedy
        )
