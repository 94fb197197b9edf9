"""What a modifier is worth, put to the reasoner as a total in which it is the only part."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.queries.everyday.quantities import SIGNS
from rulewright.queries.everyday.sketch import is_any_unit, term_of
from rulewright.queries.everyday.slot_filling import kinds_tested
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, trial_of
from rulewright.queries.loading.pipeline import OpenBook

_ADDED = re.compile(r" worth \+?(-?[1-9]\d*)$")


def worth_of(book: OpenBook, table: Table, trial: Trial) -> Trial | None:
    """None unless the modifier that the trial grants has just one worth, of the sign that the player expects."""
    sums = list(_totals(book, table, trial))
    found = {(each.answer.value, each.answer.figure): each for each in sums if each.answer.by == trial.answer.by}
    totals = list(found.values()) or (list(_as_granted(book, trial)) if _is_alone(book, trial, sums) else [])
    if len(totals) != 1 or _leaves_out_one_against_them(book, trial, sums):
        return None
    gain = Fraction(totals[0].reply or 0) - _is_a_product(totals[0])
    return totals[0] if gain * (trial.sketch.sign or 0) >= 0 else None


def _leaves_out_one_against_them(book: OpenBook, trial: Trial, sums: list[Trial]) -> bool:
    """Whether a rule gives another against just such troops, for a deed that the player took for granted."""
    goal, vocabulary = trial.sketch.goal, book.rulebook.vocabulary
    if not (isinstance(goal, s.Gets) and goal.against and trial.sketch.sign is not None):
        return False
    told = {it for each in trial.sketch.referents for kind in each.kinds for it in vocabulary.ancestors[kind]}
    counted = {name for each in (trial, *sums) for name in each.answer.by}
    against = (
        rule
        for rule in book.rulebook.rules.values()
        if any(isinstance(each, s.Gets) and each.against and each.positive for each in rule.conclusions)
    )
    needs = (
        {it for it in kinds_tested(rule) if not is_any_unit(vocabulary, it)}
        for rule in against
        if rule.name not in counted
    )
    return any(each and each <= told for each in needs)


def _is_alone(book: OpenBook, trial: Trial, sums: list[Trial]) -> bool:
    """ "The bonus for monks on a hill" is not just the hill's, if monks have one of their own."""
    others = {name for each in sums for name in each.answer.by}.difference(trial.answer.by)
    tested = {term_of(each) for name in others for each in book.rulebook.rules[name].conditions}
    tested |= {kind for name in others for kind in kinds_tested(book.rulebook.rules[name])}
    vocabulary = book.rulebook.vocabulary
    told = {
        term_of(each)
        for each in trial.sketch.facts
        if not (isinstance(each, s.Is) and is_any_unit(vocabulary, each.kind))
    }
    told |= {kind for each in told for kind in vocabulary.ancestors.get(each, ()) if not is_any_unit(vocabulary, kind)}
    return trial.sketch.sign is None or tested.isdisjoint(told - {a.THING})


def _as_granted(book: OpenBook, trial: Trial) -> Iterator[Trial]:
    """Where other modifiers come into the total too, the worth is read off the rule's own conclusion."""
    granted = (each.statement for each in trial.answer.explanation.reasons if each.outcome == "stands")
    worths = {found[1] for each in granted if (found := _ADDED.search(each))}
    info = book.rulebook.vocabulary.modifiers.get(term_of(trial.sketch.goal))
    match list({*info.worths.values()}) if info and not worths else []:
        case [a.Worth(operation="add", amount=amount)]:
            worths = {str(amount)}
    return (replace(trial, finding=each, asking=f"{trial.asking} What is it worth?") for each in worths)


def _is_a_product(total: Trial) -> bool:
    return isinstance(total.sketch.goal, s.ModifierTotal) and total.sketch.goal.operation == "multiply"


def sign_of(book: OpenBook, trial: Trial) -> int:
    """What the modifier's name says of its worth. One to movement is a penalty if its clause's title says it slows."""
    goal, clauses = trial.sketch.goal, book.rulebook.every_clause
    titles = symbols_of(" . ".join(clauses[id].title for id in trial.answer.clauses if id in clauses))
    slows = "slow" in titles and "#move" in symbols_of(getattr(goal, "purpose", None) or "")
    return next((SIGNS[each] for each in symbols_of(term_of(goal)) if each in SIGNS), -slows)


def is_worth(total: Trial, stated: str) -> bool:
    """Whether it comes to the player's figure, such as +1 or ×3/2."""
    with suppress(ValueError, ZeroDivisionError):
        return _is_a_product(total) == (stated[0] == "×") and Fraction(total.reply or "") == Fraction(
            stated.lstrip("×")
        )
    return False


def could_be_worth(worths: Collection[Fraction | None], stated: str | None, sign: int | None) -> bool:
    """Whether a modifier that is not granted is of the sign, or the figure, that the player speaks of."""
    fitting = [each for each in worths if each and each * (sign or 0) >= 0]
    return any(stated is None or str(each) == stated.lstrip("+") for each in fitting) or not (sign or stated)


def _totals(book: OpenBook, table: Table, trial: Trial) -> Iterator[Trial]:
    goal, sketch = trial.sketch.goal, trial.sketch
    assert isinstance(goal, s.Gets)
    info = book.rulebook.vocabulary.modifiers.get(goal.modifier)
    granted = " ".join(each.statement for each in trial.answer.explanation.reasons if each.outcome == "stands")
    opponent = granted.partition(" against ")[2].partition(" worth ")[0]
    against = next((thing for thing, name in trial.names.items() if name == opponent), goal.against)
    operations: tuple[s.Operation, ...] = ("add", "multiply")
    for purpose in [goal.purpose] if goal.purpose else filter(None, info.purposes if info else ()):
        for operation in operations:
            total = trial_of(
                book, table, sketch._replace(goal=s.ModifierTotal(operation, purpose, goal.thing, against))
            )
            if total and _is_a_change(total.answer.value, operation):
                yield total


def _is_a_change(value: str | None, operation: s.Operation) -> bool:
    return value not in (None, "1" if operation == "multiply" else "0")
