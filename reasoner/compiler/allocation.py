"""Wound allocation, `allocate(wounds, worth, toughness, taken)`, as plain arithmetic."""

from fractions import Fraction

from rulewright.ontology.errors import Diagnostic, Place
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import walk


def allocated(wounds: s.Expression, worth: s.Expression, toughness: s.Expression, taken: s.Expression) -> s.Expression:
    """The damage that counts, when each wound goes on one model and what that model cannot take is lost.

    The hurt model is finished first, then whole ones, and the wounds that are over stay on the next.
    """

    def of(operator: s.Operator, *operands: s.Expression) -> s.Arithmetic:
        return s.Arithmetic(operator, operands)

    fallen = of("floor", of("/", taken, toughness))
    to_finish = of("-", of("*", toughness, of("+", fallen, s.Constant(Fraction(1)))), taken)
    rest = of("max", s.Constant(Fraction(0)), of("-", wounds, of("ceil", of("/", to_finish, worth))))
    per_model = of("ceil", of("/", toughness, worth))
    slain = of("floor", of("/", rest, per_model))
    on_the_first = of("min", of("*", wounds, worth), to_finish)
    on_the_last = of("*", of("-", rest, of("*", slain, per_model)), worth)
    return of("+", of("+", on_the_first, of("*", slain, toughness)), on_the_last)


def unrepeatable_operands(node: s.Arithmetic, place: Place) -> list[Diagnostic]:
    """The arithmetic repeats each operand, which would roll dice afresh, and grow without bound if it were nested."""
    if node.operator == "allocate" and any(
        isinstance(each, s.Dice | s.Lookup) or (isinstance(each, s.Arithmetic) and each.operator == "allocate")
        for each in walk(node.operands)
    ):
        hint = "work that out as a number of its own, in another rule"
        return [Diagnostic("wrong-type", "allocate cannot hold dice, a table or another allocate", place, hint)]
    return []
