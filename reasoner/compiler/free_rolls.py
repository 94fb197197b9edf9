"""A program with no dice, for the solver: each roll becomes a free number, held within what the dice can show.

So a search over all situations covers every roll too. The free number is shifted by whatever decides the roll's
chances, so that two programs can differ on a roll exactly where those differ. A roll at an event has one value
for all events, and the range is wider than the dice where a bound cannot be told, as for `rolls of` another number.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial, reduce
from zlib import crc32

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.dependencies import add_dependencies
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.compiler.traversal import free_variables, instantiated, rewrite, walk

# No declared number has this in its pattern, since it starts a comment.
_FREE = "number:#"
_ZERO, _ONE = ir.Constant(0), ir.Constant(1)
# The least and the most, or None where that cannot be told.
_Range = tuple[ir.Expression | None, ir.Expression | None]


def is_free_roll(atom: ir.Atom) -> bool:
    return atom.predicate.startswith(_FREE)


def is_rolled(rule: NormalRule) -> bool:
    """Of a rule of a program whose rolls are free."""
    return any(isinstance(each, ir.Atom) and is_free_roll(each) for each in walk(rule.value))


def rolled_range(program: Program, value: ir.Expression) -> ir.Interval | None:
    """From the least to the most that plain dice give a number, if some rule gives it so."""
    rules = [program.rules[n] for n in program.rolling] if isinstance(value, ir.Atom) else []
    giving = (
        each
        for each in rules
        if isinstance(each.conclusion, ir.Assert) and each.conclusion.atom.predicate == getattr(value, "predicate", "")
    )
    ends = [end for each in giving if each.value and each.rolls for end in _bounds(each.value) if end is not None]
    return ir.Interval(min(ends), max(ends)) if ends else None


def with_free_rolls(programs: Sequence[Program]) -> list[Program]:
    """Each has the free numbers of all, so that one situation can give them all."""
    if not any(each.rolling for each in programs):
        return list(programs)
    free: dict[str, int] = {}
    rules = [_Freeing(each, free).rules() for each in programs]
    signatures = {
        ("number", name): a.Signature("number", name, (a.THING,) * places) for name, places in sorted(free.items())
    }
    found = []
    for program, own in zip(programs, rules, strict=True):
        vocabulary = copy(program.vocabulary)
        vocabulary.signatures = {**vocabulary.signatures, **signatures}  # type: ignore[dict-item]
        found.append(replace(program, rulebook=replace(program.rulebook, vocabulary=vocabulary), rules=own, rolling=()))
    return found


class _Freeing:
    def __init__(self, program: Program, free: dict[str, int]) -> None:
        self._program, self._free = program, free
        self._amounts: dict[str, list[ir.Expression]] = {}
        for rule in program.rules:
            if rule.atom and rule.sort == "dice" and rule.value:
                self._amounts.setdefault(rule.atom.predicate, []).append(rule.value)

    def rules(self) -> tuple[NormalRule, ...]:
        found = []
        for rule in self._program.rules:
            if any(isinstance(each, ir.Roll | ir.Naturals) for each in walk(rule.body, rule.conclusion)):
                rule = replace(
                    rule, body=rewrite(rule.body, self._freed), conclusion=rewrite(rule.conclusion, self._freed)
                )
                add_dependencies(rule, self._program.symbols)
            found.append(rule)
        return tuple(found)

    def _freed(self, node: ir.Node) -> ir.Expression | None:
        if isinstance(node, ir.Naturals):
            return self._naturals(node)
        if not isinstance(node, ir.Roll):
            return None
        count, operand, each = (part and rewrite(part, self._freed) for part in (node.count, node.operand, node.each))
        assert count
        value = self._number(node.site, node.terms)
        shifts: list[tuple[object, ir.Expression]] = [
            ("count", count),
            ("operand", operand or _ZERO),
            # Both signs shift it the same way, or a witness would rather give a negative number than state the roll.
            ("each", _op("max", each, _ZERO) if each else _ZERO),
            ("negative each", _op("max", _op("-", _ZERO, each), _ZERO) if each else _ZERO),
        ]
        shifts += [
            ((atom.predicate, list(map(_shape, self._amounts.get(atom.predicate, ())))), _holds(atom))
            for atom in node.rules
        ]
        for name, shift in shifts:
            weight = ir.Constant(1 + crc32(repr(name).encode()) % 997)
            value = value if shift == _ZERO else _op("-", value, _op("*", weight, _op("floor", shift)))
        sound = ir.Compare(">=", count, _ZERO), ir.Compare("=", count, _op("floor", count))
        value = _within(value, self._range(replace(node, count=count, operand=operand)))
        return value if isinstance(count, ir.Constant) else _if(value, *sound)

    def _naturals(self, naturals: ir.Naturals) -> ir.Expression:
        """No more than the dice, where all the number's rules give a count that can be said of its own things."""
        number, counts = naturals.atom, list[ir.Expression | None]()
        for rule in (each for each in self._program.rules if each.atom and each.atom.predicate == number.predicate):
            names = dict(zip(rule.terms, number.terms, strict=True))
            if rule.rolls:
                total = reduce(partial(_op, "+"), [roll.count for roll in rule.rolls])
                plain = all(isinstance(each, ir.Atom | ir.Constant | ir.Arithmetic) for each in walk(total))
                counts.append(_renamed(total, names) if plain and names.keys() >= {*free_variables(total)} else None)
        known = [each for each in dict.fromkeys(counts) if each]
        fixed = all(isinstance(each, ir.Constant) for each in known)
        most = reduce(partial(_op, "max"), known) if None not in counts and (fixed or len(known) == 1) else None
        value = _within(self._number(f"{number.symbol}{naturals.faces}", number.terms), (_ZERO, most))
        return _if(value, ir.Compare("=", number, number))

    def _number(self, name: str, terms: tuple[str, ...]) -> ir.Expression:
        """A whole number, which is 0 unless it is given."""
        pattern = f"#{crc32(name.encode()):08x}{' _' * len(terms)}"
        self._free[pattern] = len(terms)
        atom = ir.Atom(f"number:{pattern}", terms)
        return _op("floor", ir.Aggregate("total", atom, (), ir.Body((), (ir.Compare("=", atom, atom),))))

    def _range(self, roll: ir.Roll) -> _Range:
        low, high = self._plain_range(roll)
        for atom in roll.rules:
            effect = ir.dice_parts(atom)[0]
            for least, most in map(_bounds, self._amounts.get(atom.predicate, ()) if effect == "add" else ()):
                low = low if least is not None and least >= 0 else None
                high = (
                    high and most is not None and _op("+", high, _while(atom, _times(max(most, 0), roll.count)))
                ) or None
            if effect == "cancel":
                low = low and _op("-", low, _while(atom, low))
        return low, high

    def _plain_range(self, roll: ir.Roll) -> _Range:
        count, operand = roll.count, roll.operand or _ZERO
        least, most = _bounds(roll.each) if roll.each else (1, roll.sides)
        if roll.reading == "pairs":
            return _ZERO, _op("min", count, operand)
        if roll.reading == "kills":
            carries = any(ir.dice_parts(each)[0] == "carry over" for each in roll.rules)
            return _ZERO, count if not carries else None if most is None else _times(most, count)
        if roll.reading not in ("successes", "failures"):
            kept = count if roll.reading == "total" else _op("min", count, operand)
            return None if least is None else _times(least, kept), None if most is None else _times(most, kept)
        if least is None or most is None:
            return _ZERO, count
        best, worst = (ir.Constant(each) for each in ((least, most) if roll.under else (most, least)))
        can: dict[str, list[ir.Condition]] = {
            "succeed": [ir.Compare("<=" if roll.under else ">=", best, operand)],
            "fail": [ir.Compare(">" if roll.under else "<", worst, operand)],
        }
        ways = {
            effect: ir.Or(
                tuple(
                    ir.Body((), (each,))
                    for each in (*tests, *(atom for atom in roll.rules if ir.dice_parts(atom)[0] == effect))
                )
            )
            for effect, tests in can.items()
        }
        scores, misses = (ways[each] for each in ("succeed", "fail")[:: 1 if roll.reading == "successes" else -1])
        return _op("-", count, _while(misses, count)), _while(scores, count)


def _bounds(value: ir.Expression) -> tuple[ir.Number | None, ir.Number | None]:
    """Of a sum of constants and plain dice."""
    if isinstance(value, ir.Constant):
        return value.value, value.value
    if isinstance(value, ir.Roll) and isinstance(value.count, ir.Constant) and value.reading == "total" and value.sides:
        return value.count.value, value.count.value * value.sides
    if isinstance(value, ir.Roll) and value.count == _ONE and value.reading == "total" and value.each:
        return _bounds(value.each)
    if isinstance(value, ir.Arithmetic) and value.operator in ("+", "*"):
        (low, high), (least, most) = map(_bounds, value.operands)
        if low is not None and high is not None and least is not None and most is not None:
            products = [one * other for one in (low, high) for other in (least, most)]
            return (low + least, high + most) if value.operator == "+" else (min(products), max(products))
    return None, None


def _renamed(value: ir.Expression, names: dict[str, str]) -> ir.Expression:
    return rewrite(value, lambda each: instantiated(each, names) if isinstance(each, ir.Atom) else None)


def _shape(value: ir.Expression) -> list[object]:
    """What a sum is made of, whatever its rule calls its things."""
    names = ("value", "predicate", "operator", "sides", "reading")
    return [each for node in walk(value) for name in names if isinstance(each := getattr(node, name, None), str | int)]


def _op(operator: ir.Operator, *operands: ir.Expression) -> ir.Expression:
    return ir.Arithmetic(operator, operands)


def _times(factor: ir.Number, value: ir.Expression) -> ir.Expression:
    return _op("*", ir.Constant(factor), value)


def _within(value: ir.Expression, ends: _Range) -> ir.Expression:
    value = _op("max", value, ends[0]) if ends[0] else value
    return _op("min", value, ends[1]) if ends[1] else value


def _if(value: ir.Expression, *conditions: ir.Condition) -> ir.Expression:
    """Missing unless the conditions hold."""
    return ir.Aggregate("least", value, (), ir.Body((), conditions))


def _while(condition: ir.Condition, value: ir.Expression) -> ir.Expression:
    """0 unless the condition holds."""
    return ir.Aggregate("total", value, (), ir.Body((), (condition,)))


def _holds(atom: ir.Atom) -> ir.Expression:
    return _while(atom, _ONE)
