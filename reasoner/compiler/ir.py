"""The core form: the only language that the engine, provenance, abduction and the solver read.

A term is a string: in a rule, the name of a variable, and in a fact or query, an individual. A predicate is a sort and
a symbol: `kind:Shaken`, `relation:_ is in _`, `modifier:Shock:melee`, `may:_ enter _`, `must:_ enter _`,
`number:the pace of _`, `dice:re-roll:1:the hits of _`. A level is its rank on its scale, with 0 for the worst.

An `origin` is the node of the book that a node was lowered from. Only wording looks into it.
"""

from dataclasses import field
from fractions import Fraction
from typing import Any, Literal, TypeAlias, cast

from rulewright.ontology.values import immutable

Number: TypeAlias = int | Fraction
Operation: TypeAlias = Literal["add", "multiply"]
Comparison: TypeAlias = Literal["=", "!=", "<", "<=", ">", ">="]
Operator: TypeAlias = Literal["+", "-", "*", "/", "min", "max", "floor", "ceil"]
AggregateOp: TypeAlias = Literal["total", "least", "greatest", "count"]
Pick: TypeAlias = Literal["best", "highest", "lowest"]
DiceReading: TypeAlias = Literal["total", "highest", "lowest", "successes", "failures", "kills", "pairs"]
DiceEffect: TypeAlias = Literal[
    "re-roll", "re-roll others", "re-roll failures", "re-roll successes",
    "succeed", "fail", "add", "cancel", "win ties", "carry over",
]  # fmt: skip


def _origin() -> Any:
    return field(default=None, compare=False, repr=False)


@immutable
class Variable:
    name: str
    kinds: tuple[str, ...]


@immutable
class Body:
    """Variables, and the conditions that they must meet together."""

    variables: tuple[Variable, ...]
    conditions: tuple["Condition", ...]


@immutable
class Atom:
    """As a condition, that it holds; as an expression, a number's value. A negative atom is an explicit denial.

    A directed modifier may have an opponent as its second term. Without one, it holds if it does against anyone.
    """

    predicate: str
    terms: tuple[str, ...]
    positive: bool = True

    @property
    def sort(self) -> str:
        return self.predicate.partition(":")[0]

    @property
    def symbol(self) -> str:
        return self.predicate.partition(":")[2]

    def signed(self, positive: bool) -> "Atom":
        return self if positive == self.positive else Atom(self.predicate, self.terms, positive)


@immutable
class OneOf:
    """A disjunction of atoms."""

    atoms: tuple[Atom, ...]


@immutable
class Distinct:
    one: str
    other: str


@immutable
class Compare:
    """False while either side is missing."""

    operator: Comparison
    left: "Expression"
    right: "Expression"
    origin: object = _origin()


@immutable
class Not:
    """Negation as failure. `denial` is the negative atom that says the same outright, if there is one."""

    body: Body
    denial: Atom | None = None
    origin: object = _origin()


@immutable
class Or:
    bodies: tuple[Body, ...]


Condition: TypeAlias = Atom | OneOf | Distinct | Compare | Not | Or


@immutable
class Constant:
    value: Number
    scale: str | None = None


@immutable
class Parameter:
    """A number that came with the rule's event. Its `name` starts with `=`, so that no variable has it."""

    name: str
    scale: str | None = None


@immutable
class Arithmetic:
    operator: Operator
    operands: tuple["Expression", ...]
    origin: object = _origin()


@immutable
class Aggregate:
    """`value` gathered once for each different choice of the variables in `over` that meets the body."""

    operator: AggregateOp
    value: "Expression | None"
    over: tuple[str, ...]
    body: Body
    origin: object = _origin()


@immutable
class Interval:
    """An end that is None is unbounded."""

    low: Number | None
    high: Number | None
    open_low: bool = False
    open_high: bool = False

    def __contains__(self, value: Number) -> bool:
        above = self.low is None or value > self.low or (value == self.low and not self.open_low)
        return above and (self.high is None or value < self.high or (value == self.high and not self.open_high))


@immutable
class Case:
    """For each key, the kinds or the intervals of which it must meet one. `rolled` is its cell, if that is dice."""

    tests: tuple[tuple[Interval | str, ...], ...]
    value: Number | None
    label: str
    rolled: str = ""


@immutable
class Conditional:
    """The value of the case that fits the keys. It is a fault if no case fits a number, or if two that fit disagree."""

    keys: tuple["str | Expression", ...]
    cases: tuple[Case, ...]
    table: str
    origin: object = _origin()


@immutable
class Contribution:
    """An atom that counts in a total where it holds, at the value that its rule gives it, or else at `default`.

    With a `pick`, rules may give it several values, of which that one counts.
    """

    name: str
    atom: Atom
    default: tuple[Operation, Number] | None
    pick: Pick | None = None


@immutable
class Total:
    """The sum or product of the contributions that hold. Of each group of names, only the one that is picked counts."""

    operation: Operation
    terms: tuple[str, ...]
    contributions: tuple[Contribution, ...]
    groups: tuple[tuple[Pick, tuple[str, ...]], ...]
    origin: object = _origin()


@immutable
class Roll:
    """A roll of `count` dice, each with so many `sides` or else `each` rolled afresh. It is missing until it is made.

    Rolls are one and the same if they agree in `site`, in the individuals of `terms`, in the values of `count` and
    `operand` and, if `on_event`, in their event. If it is made for a `number`, `rules` are the atoms that change it
    where they hold, and `counted` the sets of natural faces that some rule counts.
    """

    count: "Expression"
    sides: int
    reading: DiceReading
    operand: "Expression | None"
    under: bool
    each: "Expression | None"
    site: str = ""
    terms: tuple[str, ...] = ()
    symmetric: bool = False
    on_event: bool = False
    number: Atom | None = None
    rules: tuple[Atom, ...] = ()
    counted: tuple[tuple[int, ...], ...] = ()
    origin: object = _origin()


@immutable
class Naturals:
    """How many of the dice that were rolled for a number show one of the faces."""

    atom: Atom
    faces: tuple[int, ...]


Expression: TypeAlias = Constant | Parameter | Atom | Arithmetic | Aggregate | Conditional | Total | Roll | Naturals


@immutable
class Assert:
    """That an atom holds, with a value if it is a number or a modifier. Only a modifier's has an `operation`."""

    atom: Atom
    value: Expression | None = None
    operation: Operation | None = None


@immutable
class Adjust:
    """An effect that adds `sign` times `value` to a number. With a `top`, it moves in whole steps from 0 to that."""

    atom: Atom
    value: Expression
    sign: Literal[1, -1]
    top: int | None


@immutable
class Event:
    """A rule's trigger, an effect that queues an event, or a step of a scenario."""

    symbol: str
    arguments: tuple[str | Expression, ...]


@immutable
class SwitchOff:
    rule: str
    everywhere: bool


Conclusion: TypeAlias = Assert | Adjust | Event | SwitchOff
Node: TypeAlias = Body | Condition | Expression | Conclusion


def exact(value: Number) -> Number:
    """A whole number as an int, which is far quicker than a Fraction."""
    return value.numerator if value.denominator == 1 else value


def kind_atom(kind: str, term: str, positive: bool = True) -> Atom:
    return Atom(f"kind:{kind}", (term,), positive)


def dice_atom(effect: DiceEffect, faces: tuple[int, ...], number: Atom, positive: bool = True) -> Atom:
    return Atom(f"dice:{effect}:{','.join(map(str, faces))}:{number.symbol}", number.terms, positive)


def dice_parts(atom: Atom) -> tuple[DiceEffect, tuple[int, ...], str]:
    """Its effect, its faces, and the symbol of its number."""
    effect, faces, number = atom.symbol.split(":", 2)
    return cast(DiceEffect, effect), tuple(int(each) for each in faces.split(",") if each), number


def modifier_predicate(modifier: str, purpose: str | None) -> str:
    return f"modifier:{modifier}:{purpose or ''}"
