"""Refusing printed numbers whose meaning cannot be told: a length with no unit, say, or `4+` of no roll or target."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import permutations

from rulewright.ontology.errors import Diagnostic, Place
from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import label
from rulewright.ontology.model.notations import is_rolled, names_a_target, notation_of, unitless_lengths
from rulewright.ontology.model.printed_numbers import LENGTHS, printed, unit_name
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.model.vocabulary import Vocabulary


def unclear_lengths(vocabulary: Vocabulary, parts: Iterable[tuple[object, Place]]) -> Iterator[Diagnostic]:
    """In a book of several units, a bare number. In a book that prints no unit, a second unit."""
    units, first = vocabulary.length_units, None
    for part, place in parts:
        if isinstance(part, s.Compare) and isinstance(part.left, s.NumberOf) and isinstance(part.right, s.Constant):
            foreign = units and part.right.notation in LENGTHS and part.right.notation != units[0]
            if foreign and part.left.number in vocabulary.unitless:
                message = (
                    f"{printed(part.right)} cannot be converted: the rules give the {label(part.left.number)} no unit"
                )
                yield Diagnostic("mixed-units", message, place, "give it as a bare number, in the unit that they mean")
        if len(units) == 1:
            continue
        for node in walk(part):
            for value, unit in unitless_lengths(vocabulary, node) if units else ():
                message = f"{value} has no unit, and this book measures in {listed(list(map(unit_name, units)))}"
                yield Diagnostic("mixed-units", message, place, f"write {printed(s.Constant(value, unit))}, say")
            if not units and isinstance(node, s.Constant) and node.notation in LENGTHS:
                first = first or node
                if node.notation != first.notation:
                    message = f"{printed(first)} and {printed(node)} are in different units, and the book prints none"
                    yield Diagnostic("mixed-units", message, place, "give every length in the unit that the book means")


def unclear_percentages(vocabulary: Vocabulary, node: object, place: Place) -> Iterator[Diagnostic]:
    """`25%` is 25, as for a D100. Where a quarter could be meant, it has to be said with `of`."""

    def is_percentage(value: s.Expression) -> bool:
        return notation_of(vocabulary, value) == "%"

    def is_fraction(value: s.Expression) -> bool:
        quotients = (each for each in walk(value) if isinstance(each, s.Arithmetic) and each.operator == "/")
        scaled = any(each == s.Constant(Fraction(100)) for each in walk(value))
        return not scaled and not is_percentage(value) and any(type(x.operands[1]) is not s.Constant for x in quotients)

    hint = 'take a share with "25% of SUM" or "(SUM)% of SUM", and make a percentage with "100 * SUM / SUM"'
    for each in walk(node):
        if isinstance(each, s.Arithmetic) and each.operator == "*":
            pairs = permutations(each.operands)
            if any(is_percentage(one) and (type(other) is not s.Constant or other.notation) for one, other in pairs):
                yield Diagnostic("two-readings", "a sum times a percentage has two readings", place, hint)
        sides = (each.left, each.right) if isinstance(each, s.Compare) else ()
        if any(is_percentage(one) and is_fraction(other) for one, other in permutations(sides, 2)):
            yield Diagnostic("two-readings", "this sets a fraction beside a percentage", place, hint)


def unclear_targets(
    vocabulary: Vocabulary, node: object, place: Place, given: Collection[str] = ()
) -> Iterator[Diagnostic]:
    """`node` has conditions or a question. `given` are the numbers that the situation gives as targets."""
    for each in walk(node):
        if not names_a_target(each) or is_rolled(vocabulary, each.left) or notation_of(vocabulary, each.left) == "+":
            continue
        if not (isinstance(each.left, s.NumberOf) and each.left.number in given):
            value = each.right.value
            message = f'"is {value}+" has two readings here, since the book has this as neither a roll nor a target'
            yield Diagnostic("two-readings", message, place, f'write "is at least {value}", or "is {value}"')
