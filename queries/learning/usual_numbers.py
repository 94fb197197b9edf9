"""Numbers that a player might meet, to stand for those that a solver or a quiz would otherwise make up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import TypeVar

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import walk
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.worked_examples import worked_examples

_VALUES, _TRIED, _ROUND, _DIE = 5, 40, 20, Fraction(6)
_Fact = TypeVar("_Fact")


def likelier(book: OpenBook, facts: Sequence[_Fact], rules: Sequence[Rule]) -> Iterator[list[_Fact | s.Compare]]:
    """The same facts, with the values that the worked examples most often give their numbers, the likeliest first.

    A value that one of the rules tests for is kept. So is any other, but only as a last resort.
    """

    def options(fact: _Fact) -> list[tuple[int, _Fact | s.Compare]]:
        if not (isinstance(fact, s.Compare) and isinstance(fact.left, s.NumberOf)):
            return [(0, fact)]
        usual = _usual(book).get(fact.left.number, Counter())
        if not isinstance(fact.right, s.Constant) or fact.right in _thresholds(fact.left.number, rules):
            return [(0, fact)]
        others = [(n, replace(fact, right=each)) for n, (each, _) in enumerate(usual.most_common(_VALUES), 1)]
        return [(0 if fact.right in usual else _TRIED, fact), *others]

    ways = sorted(islice(product(*map(options, facts)), _TRIED**2), key=lambda way: sum(cost for cost, _ in way))
    yield from ([fact for _, fact in way] for way in ways[:_TRIED])


def neighbours(number: str, given: s.Constant, rule: Rule) -> list[s.Constant]:
    """Beside the given value, and at and beside the rule's thresholds. Round numbers move by ten."""
    values = set[Fraction]()
    for each in (given, *[one for one in _thresholds(number, [rule]) if one.value or given.value < _DIE][:3]):
        step = 10 if each.value >= _ROUND and not each.value % 10 else 1
        values.update((each.value - step, each.value, each.value + step))
    if given.notation == "+":
        values = {each for each in values if 1 < each <= max(_DIE, given.value)}
    return [replace(given, value=each) for each in sorted(values - {given.value}) if each > 0 or given.value < 0]


def _thresholds(number: str, rules: Iterable[Rule]) -> list[s.Constant]:
    return [
        each.right
        for each in walk(tuple(rule.conditions for rule in rules))
        if isinstance(each, s.Compare) and isinstance(each.right, s.Constant)
        if any(isinstance(part, s.NumberOf) and part.number == number for part in walk(each.left))
    ]


def _usual(book: OpenBook) -> dict[str, Counter[s.Constant]]:
    memo = book.program.memo
    if _usual not in memo:
        memo[_usual] = {}
        for fact in _examples_facts(book):
            if isinstance(fact, s.Compare) and isinstance(fact.left, s.NumberOf) and isinstance(fact.right, s.Constant):
                memo[_usual].setdefault(fact.left.number, Counter())[fact.right] += 1
    found: dict[str, Counter[s.Constant]] = memo[_usual]
    return found


def _examples_facts(book: OpenBook) -> Iterator[s.Statement]:
    with suppress(InputError):
        for example in worked_examples(book):
            with suppress(InputError):
                yield from (each.statement for each in situation_in(book, example.situation).facts)
