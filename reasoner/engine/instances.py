"""The two sources of literals, given facts and instances of rules, and the ways in which a sum can fail."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Final, Literal, TypeAlias

from rulewright.ontology.errors import NOWHERE, Place
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundLiteral, LiteralPattern, ground
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import Fact, Value

# The individual of each variable, by its position at the table; for a parameter, the number.
Binding: TypeAlias = dict[str, int]
# In the binding of a when rule: the moment of its event, so that each event rolls apart.
MOMENT: Final = "=#"
# A roll's site, individuals, event, number of dice and operand.
RollKey: TypeAlias = tuple[str, tuple[int, ...], int, ir.Number, ir.Number]
# The rolls that have been made. Each has its value, and then a count for each of its sets of `counted` faces.
Rolls: TypeAlias = Mapping[RollKey, tuple[int, ...]]
# lost: it clashes with a given fact, or with the vocabulary. off: its rule is switched off.
Status: TypeAlias = Literal["open", "left", "held", "struck", "lost", "conflict", "off"]


@immutable
class Failure:
    """Why a sum cannot be worked out. Of a conditional, the `key` that no case fits, or the `cases` that disagree."""

    reason: Literal[
        "division by zero", "too large", "no case", "cases disagree", "part of a step", "part of a die", "rival dice"
    ]
    node: ir.Conditional | None = field(default=None, hash=False)
    key: tuple[int, ir.Number] | None = None
    cases: tuple[str, ...] = ()


class Fault(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Source:
    """Something that says literals. The first is what it says, and the rest are what that implies."""

    __slots__ = ()
    literals: list[GroundLiteral]
    value: Value
    serial: int
    status: Status


class Given(Source):
    """A given fact, with its literals still as `patterns` over the individuals in `places`.

    One that an event made has the `causes` that made it, at the timeline's `moment`.
    """

    status: Status = "held"
    serial = 0

    def __init__(
        self,
        fact: Fact,
        patterns: tuple[LiteralPattern, ...],
        places: tuple[int, ...],
        place: Place = NOWHERE,
        moment: int = 0,
        causes: tuple["RuleInstance", ...] = (),
    ) -> None:
        self.fact, self.patterns, self.places, self.place = fact, patterns, places, place
        self.atom, self.value = fact
        self.moment, self.causes = moment, causes

    @cached_property
    def literals(self) -> list[GroundLiteral]:  # type: ignore[override]
        return ground(self.patterns, self.places, self.value)


class RuleInstance(Source):
    """A rule that applies, with its individuals: one step of a proof. `serial` orders those that hold."""

    __slots__ = ("binding", "failure", "literals", "rule", "serial", "status", "value")

    def __init__(
        self,
        rule: NormalRule,
        binding: Binding,
        value: Value,
        literals: list[GroundLiteral],
        failure: Failure | None = None,
    ) -> None:
        self.rule, self.binding, self.value, self.literals, self.failure = rule, binding, value, literals, failure
        self.status, self.serial = "open", 0
