"""A situation and a question, in the core form."""

from dataclasses import field
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from rulewright.ontology.errors import NOWHERE, Place
from rulewright.ontology.model.ast import Notation
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir

MISSING: Final = "missing"
# A number, an individual (of an at-most-one relation), a modifier's worth, MISSING, or None for no value at all.
Value: TypeAlias = ir.Number | tuple[ir.Operation, ir.Number] | Literal["missing"] | None


class Fact(NamedTuple):
    atom: ir.Atom
    value: Value = None


class PrintedFact(Fact):
    """A number that was given as `4+` or `15cm`. It equals the plain fact, and only wording looks at its `notation`."""

    notation: Notation = ""


def notation_given(fact: Fact) -> Notation:
    return fact.notation if isinstance(fact, PrintedFact) else ""


class EventRoll(NamedTuple):
    """A roll that was given for an event of a step's chain, after so many `earlier` ones that are just the same."""

    event: ir.Event
    earlier: int
    key: Any
    outcome: tuple[int, ...]


@immutable
class Step:
    """An `event`, or else `facts` that are true from now on or, if `retract`, are no longer given."""

    event: ir.Event | None
    facts: tuple[Fact, ...] = ()
    retract: bool = False
    place: Place = field(default=NOWHERE, compare=False)
    origin: object = field(default=None, compare=False, repr=False)
    rolls: tuple[EventRoll, ...] = ()


@immutable
class Scenario:
    """`unnamed` are the individuals that `a KIND` brought in, and `unique` the kinds that `the KIND` relies on."""

    individuals: tuple[str, ...]
    facts: tuple[tuple[Fact, Place], ...] = ()
    steps: tuple[Step, ...] = ()
    unnamed: tuple[str, ...] = ()
    unique: tuple[str, ...] = ()
    origin: object = field(default=None, compare=False, repr=False)
    # The rolls whose faces were given, each with the number of steps before it can be read, and its key.
    rolls: tuple[tuple[int, Any, tuple[int, ...]], ...] = ()


# Atoms of one sign to judge, a comparison to test, or an expression to work out. A number's atom is an expression.
Asked: TypeAlias = ir.OneOf | ir.Compare | ir.Expression


@immutable
class Query:
    """`newcomers` are kinds that it gives, after the last event. Any individual of their kinds may stand for `some`."""

    asked: Asked
    newcomers: tuple[ir.Atom, ...] = ()
    some: tuple[ir.Variable, ...] = ()

    @property
    def atoms(self) -> tuple[ir.Atom, ...] | None:
        """Those to judge; None if there is something to work out instead."""
        if isinstance(self.asked, ir.OneOf):
            return self.asked.atoms
        return (self.asked,) if isinstance(self.asked, ir.Atom) and self.asked.sort != "number" else None
