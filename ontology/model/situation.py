"""Situations and questions: statements about individuals."""

from dataclasses import field
from typing import Literal

from rulewright.ontology.errors import NOWHERE, Place
from rulewright.ontology.model.ast import Expression, Happens, Is, NumberOf, Statement, Variable
from rulewright.ontology.values import immutable


@immutable
class Fact:
    """A given statement. A number's value is a Constant or a Level."""

    statement: Statement
    place: Place = field(default=NOWHERE, compare=False)


@immutable
class Step:
    """A `then` line: an event, or a fact that is true from now on or, if `retract`, is no longer given.

    `faces` are what the dice showed that an event's own rules roll. With `is_total`, it is their sum alone.
    """

    what: Happens | Statement
    retract: bool = False
    place: Place = field(default=NOWHERE, compare=False)
    faces: tuple[int, ...] = ()
    is_total: bool = False


@immutable
class Faces:
    """What the dice for a number showed, `after` so many steps."""

    number: NumberOf
    faces: tuple[int, ...]
    after: int = 0
    place: Place = field(default=NOWHERE, compare=False)


@immutable
class Situation:
    """`unnamed` are the individuals that `a KIND` brought in, and `unique` the kinds that `the KIND` relies on."""

    individuals: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    steps: tuple[Step, ...] = ()
    warnings: tuple[str, ...] = ()
    unnamed: tuple[str, ...] = ()
    unique: tuple[str, ...] = ()
    faces: tuple[Faces, ...] = ()


@immutable
class Question:
    """A statement to judge, or a sum to work out.

    `newcomers` are the kinds that the question gives, after the last event, mostly to individuals that it brings in.
    `some` are the places of a relation that any individual of the right kinds may fill. With a `measure`, it asks for
    the chance of the statement, or the average of the sum. If it is the chance of several statements, `asked` counts
    whether they hold, and `worded` has them with the words between.
    """

    asked: Statement | Expression
    newcomers: tuple[Is, ...] = ()
    some: tuple[Variable, ...] = ()
    warnings: tuple[str, ...] = field(default=(), compare=False)
    measure: Literal["chance", "average"] | None = None
    worded: tuple[Statement | str, ...] = ()
