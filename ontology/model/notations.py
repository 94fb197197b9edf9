"""Which of a book's numbers are targets, odds or lengths. It is inferred from how its rules and tables print them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Clause, Rule
from rulewright.ontology.model.cells import bare, unit_of
from rulewright.ontology.model.printed_numbers import LENGTHS, UNIT, UNITS
from rulewright.ontology.model.tables import leading_number
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.model.vocabulary import Vocabulary

_LENGTH = re.compile(rf"[\d½¼¾]\+? ?({UNIT})(?= ?(?:$|[-+,]|to |or |and |up ))", re.IGNORECASE)
_NO_LETS: Mapping[str, s.Expression] = MappingProxyType({})


class _Equation(NamedTuple):
    """A rule compares a number with a sum, or `gives` it that value."""

    number: str
    value: s.Expression
    lets: Mapping[str, s.Expression]
    gives: bool


def add_notations(vocabulary: Vocabulary, rules: Iterable[Rule], clauses: Sequence[Clause]) -> None:
    """`rules` are in force. `clauses` are the whole book's, so that every edition measures in the same unit."""
    found: set[s.Notation] = set()
    tables: list[a.Table] = []
    lookups: dict[str, set[tuple[object, int]]] = {}
    for node in walk(tuple((clause.rules, clause.axioms) for clause in clauses)):
        if type(node) is s.Constant:
            found.add(node.notation)
        elif type(node) is s.Dice:
            found.add("+")
        elif type(node) is a.Table:
            tables.append(node)
        elif type(node) is s.Lookup:
            lookups.setdefault(node.table, set()).add((node.column, len(node.keys)))
    for table in tables:
        # A column that the rules pass over, such as one of base sizes, says nothing of their unit.
        read = lookups.get(table.name, {("", 0)})
        for n, heading in enumerate(table.headings):
            if any(n < keys or column in ("", heading) or not isinstance(column, str) for column, keys in read):
                found.update((unit_of(heading), *_units_in((heading, *(row[n] for row in table.rows)))))
    vocabulary.has_percentages = "%" in found or any(
        "%" in cell for each in tables for row in each.rows for cell in row
    )
    vocabulary.length_units = tuple(unit for unit in LENGTHS if unit in found)
    waiting = (
        [each for rule in rules for each in _equations(vocabulary, rule)] if any(found) or vocabulary.tables else []
    )
    waiting = equations = sorted(waiting, key=lambda each: not each.gives)
    giving = [each for each in waiting if each.gives]
    while more := {each.number for each in giving if is_rolled(vocabulary, each.value, each.lets)} - vocabulary.rolled:
        vocabulary.rolled |= more
    while waiting:
        rest = []
        for each in waiting:
            notation = notation_of(vocabulary, each.value, each.lets)
            # A roll that is compared with a target is no target itself.
            if notation and (each.gives or notation != "+"):
                vocabulary.notations.setdefault(each.number, notation)
            else:
                rest.append(each)
        waiting = rest if len(rest) < len(waiting) else []
    bare_values = (each for each in equations if isinstance(each.value, s.Constant) and each.value.value)
    vocabulary.unitless = {each.number for each in bare_values} - vocabulary.notations.keys()


def notation_of(vocabulary: Vocabulary, value: s.Expression, lets: Mapping[str, s.Expression] = _NO_LETS) -> s.Notation:
    """Half a length is a length, and a target less one is a target. A length divided by another is a plain number."""
    match value:
        case s.Constant(_, notation):
            return notation
        case s.NumberOf(number):
            return vocabulary.notations.get(number, "")
        case s.LetValue(name) if name in lets:
            return notation_of(vocabulary, lets[name], lets)
        case s.Aggregate(operator, gathered) if gathered:
            notation = notation_of(vocabulary, gathered, lets)
            return notation if operator != "total" or notation in LENGTHS else ""
        case s.Lookup(table, column, keys, None):
            headings, rows = vocabulary.tables[table].headings, vocabulary.tables[table].rows
            columns = [n for n, heading in enumerate(headings) if heading == column] or range(len(keys), len(headings))
            numbers = (leading_number(row[n]) for row in rows for n in columns)
            return next((each.notation for each in numbers if each and each.notation), "")
        case s.Arithmetic("/", (_, s.Constant(100))) if notation_of(vocabulary, value.operands[0], lets) == "%":
            return ""
        case s.Arithmetic(operator, operands):
            return _of_arithmetic(operator, [notation_of(vocabulary, each, lets) for each in operands])
    return ""


def names_a_target(node: object) -> bool:
    """`… is 4+`, which says of a roll that it is at least 4, and of a target that it is just that."""
    if not isinstance(node, s.Compare) or node.operator not in ("=", "!="):
        return False
    return isinstance(node.right, s.Constant) and node.right.notation == "+"


def is_rolled(vocabulary: Vocabulary, value: s.Expression, lets: Mapping[str, s.Expression] = _NO_LETS) -> bool:
    """Whether a sum is worked out from dice, or from a number that came with an event, and is no target."""
    return notation_of(vocabulary, value, lets) != "+" and any(
        isinstance(each, s.Dice | s.Naturals | s.EventValue)
        or (isinstance(each, s.NumberOf) and each.number in vocabulary.rolled)
        or (isinstance(each, s.LetValue) and each.name in lets and is_rolled(vocabulary, lets[each.name], lets))
        for each in walk(value)
    )


def unitless_lengths(vocabulary: Vocabulary, node: object) -> Iterator[tuple[Fraction, s.Notation]]:
    """Each bare number that a node itself sets beside a length that is not in the book's own unit, with that unit."""
    sides: Sequence[s.Expression] = ()
    if isinstance(node, s.Compare):
        sides = node.left, node.right
    elif isinstance(node, s.Adjust):
        sides = node.number, node.amount
    elif isinstance(node, s.Arithmetic) and node.operator not in ("*", "/"):
        sides = node.operands
    for side in sides:
        if isinstance(side, s.Constant) and side.value and side.notation not in LENGTHS:
            units = (notation_of(vocabulary, other) for other in sides)
            yield from ((side.value, unit) for unit in units if unit in vocabulary.length_units[1:])


def _of_arithmetic(operator: s.Operator, notations: list[s.Notation]) -> s.Notation:
    first, marked = notations[0], [each for each in notations if each]
    lengths = [each for each in marked if each in LENGTHS]
    if marked and set(marked) == {"%"}:
        return "%" if operator != "/" or notations == ["%", ""] else ""
    if operator in ("*", "/"):
        return lengths[0] if len(lengths) == 1 and (operator == "*" or first in LENGTHS) else ""
    if lengths or operator in ("min", "max"):
        return next(iter(lengths or marked), "")
    return first if len(marked) == 1 else ""


def _units_in(cells: Iterable[str]) -> Iterator[s.Notation]:
    return (UNITS[unit.casefold()] for cell in cells for unit in _LENGTH.findall(bare(cell)))


def _equations(vocabulary: Vocabulary, rule: Rule) -> Iterator[_Equation]:
    lets = {each.name: each.value for each in rule.conditions if isinstance(each, s.Let)}
    for node in walk((rule.conditions, rule.conclusions)):
        pairs: list[tuple[object, s.Expression]] = []
        if isinstance(node, s.Compare):
            pairs = [(node.left, node.right), (node.right, node.left)]
        elif isinstance(node, s.Adjust):
            pairs = [(node.number, node.amount)]
        elif isinstance(node, s.Lookup):
            table = vocabulary.tables[node.table]
            for n, key in enumerate(node.keys):
                pairs += [(key, s.Constant(Fraction(0), unit)) for unit in _units_in(row[n] for row in table.rows)][:1]
        for n, (number, value) in enumerate(pairs):
            if isinstance(number, s.NumberOf):
                gives = not n and isinstance(node, s.Compare) and any(node is each for each in rule.conclusions)
                yield _Equation(number.number, value, lets, gives)
