"""Why the engine refuses a scenario or a query, as values. They are worded by whoever asked."""

from collections.abc import Iterable
from typing import TypeAlias

from rulewright.ontology.errors import InputError
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import Step
from rulewright.reasoner.engine.instances import Failure, Given


@immutable
class FactsClash:
    """A fact clashes with an `earlier` one, or with itself, on a `predicate` of the individuals `about`."""

    given: Given
    earlier: Given
    predicate: str
    about: tuple[str, ...]


@immutable
class DeniedChain:
    """A fact denies a link that other facts give by transitivity."""

    denial: Given
    link: ir.Atom


@immutable
class Impossible:
    """Stated facts alone meet the program's constraint of this number."""

    constraint: int
    givens: tuple[Given, ...]


@immutable
class Unworkable:
    """A sum of a rule, or else of the query, fails for these individuals."""

    rule: NormalRule | None
    individuals: tuple[str, ...]
    failure: Failure


@immutable
class EndlessChain:
    step: Step
    rules: tuple[NormalRule, ...]


Problem: TypeAlias = FactsClash | DeniedChain | Impossible | Unworkable | EndlessChain


class Rejection(InputError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__()
        self.problems = problems


def reject_all(problems: Iterable[Problem]) -> None:
    if found := tuple(problems):
        raise Rejection(*found)
