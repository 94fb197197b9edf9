"""A path through an edition: each normal rule, and then its exceptions."""

from collections import Counter
from dataclasses import dataclass

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.text.prose import plain_title


@dataclass(frozen=True)
class Step:
    """A rule and, if it is an exception, the rule that it overrides or switches off."""

    rule: str
    excepts: str | None = None


@dataclass(frozen=True)
class Lesson:
    """The first step is the normal rule. An exception to an exception comes straight after it."""

    title: str
    steps: tuple[Step, ...]


def lessons(book: OpenBook) -> list[Lesson]:
    """Every rule in force is in at least one.

    Those with exceptions come first. Within that, sums come later, and last those that only work out a position or a
    kind for other rules to use. Otherwise they are in the book's order.
    """
    rulebook = book.rulebook
    place = {section.clause.id: n for n, section in enumerate(rulebook.sections)}
    names = sorted(rulebook.rules, key=lambda name: place.get(rulebook.clause_of[name], len(place)))
    exceptions: dict[str, list[str]] = {name: [] for name in names}
    for name in names:
        losers = [loser for loser, _ in rulebook.overridden_by.get(name, ())]
        losers += [each.rule for each in rulebook.rules[name].conclusions if isinstance(each, s.SwitchOff)]
        for loser in exceptions.keys() & losers:
            exceptions[loser].append(name)
    winners = {name for each in exceptions.values() for name in each}
    paths, taught = [], set[str]()
    for name in sorted(names, key=lambda name: name in winners):
        if name not in taught:
            paths.append(_steps(name, exceptions))
            taught.update(each.rule for each in paths[-1])
    paths.sort(key=lambda steps: (len(steps) == 1, *_difficulty(rulebook, rulebook.rules[steps[0].rule])))
    found, uses = [], Counter[str]()
    for steps in paths:
        title = _title(rulebook, steps[0].rule)
        found.append(Lesson(f"{title}: {steps[0].rule.replace('-', ' ')}" if uses[title] else title, steps))
        uses[title] += 1
    return found


def exceptions_to(rulebook: Rulebook) -> dict[str, list[str]]:
    """For each rule, those that override it or switch it off."""
    found: dict[str, list[str]] = {name: [] for name in rulebook.rules}
    for name, rule in rulebook.rules.items():
        losers = [loser for loser, _ in rulebook.overridden_by.get(name, ())]
        losers += [each.rule for each in rule.conclusions if isinstance(each, s.SwitchOff)]
        for loser in dict.fromkeys(losers):
            found.get(loser, []).append(name)
    return found


def _steps(normal: str, exceptions: dict[str, list[str]]) -> tuple[Step, ...]:
    steps: dict[str, Step] = {}
    waiting = [Step(normal)]
    while waiting:
        step = waiting.pop()
        if steps.setdefault(step.rule, step) is step:
            waiting += [Step(each, step.rule) for each in reversed(exceptions[step.rule])]
    return tuple(steps.values())


def _difficulty(rulebook: Rulebook, rule: Rule) -> tuple[bool, bool]:
    groundwork = all(
        isinstance(each, s.Related) or (isinstance(each, s.Is) and each.kind not in rulebook.vocabulary.states)
        for each in rule.conclusions
    )
    return groundwork, is_numeric(rule)


def is_numeric(rule: Rule) -> bool:
    """Whether all that it concludes is a number."""
    return all(isinstance(each, s.Compare | s.Adjust) or getattr(each, "worth", None) for each in rule.conclusions)


def _title(rulebook: Rulebook, rule: str) -> str:
    clause = rulebook.every_clause[rulebook.clause_of[rule]]
    return plain_title(clause.title) or f"[{clause.id}]"
