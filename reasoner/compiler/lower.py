"""Lowering: from the book's statements and sums to the core form. Nothing else decides what they mean.

| In the book | In the core form | By |
|---|---|---|
| a level | its rank | `lower_level` |
| a length | its value in the book's own unit | `expression` |
| `allocate` | plain arithmetic | `expression` |
| a table | a conditional | `lower_table` |
| `gets`, and a family | an atom for each modifier and purpose | `lower_gets` |
| `may` and `must` | two predicates, each of either sign | `lower_mode` |
| a total of modifiers | its contributions, and the groups that do not stack | `lower_total` |
| a rule about dice | an atom for each face | `lower_dice_rule` |
| two Units, or two labels | an inequality | `add_inequalities` |
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from rulewright.ontology.errors import Place, raise_all
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.ontology.model.notations import is_rolled, names_a_target
from rulewright.ontology.model.printed_numbers import converted
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.allocation import allocated, unrepeatable_operands
from rulewright.reasoner.compiler.stacking import pick_among_values, serving


def lower_mode(acts: s.Acts) -> ir.Atom:
    sort = "may" if acts.mode in ("may", "may not") else "must"
    return ir.Atom(f"{sort}:{acts.action}", acts.things, acts.mode in ("may", "must"))


def lower_number(number: s.NumberOf) -> ir.Atom:
    return ir.Atom(f"number:{number.number}", number.things)


def expand_modifier_family(gets: s.Gets, vocabulary: Vocabulary) -> list[tuple[str, str | None]]:
    """Each modifier and purpose that a statement covers. A modifier with no purpose answers to any."""
    return [
        (modifier, purpose)
        for modifier in vocabulary.members(gets.modifier)
        for purpose in vocabulary.modifiers[modifier].purposes
        if gets.purpose in (None, purpose) or purpose is None
    ]


class Lowering:
    """For one edition. `directed` are the modifiers that are settled for each opponent apart.

    `rerolls` are those that its rules grant, which are what "no dice are re-rolled" denies.
    """

    def __init__(self, vocabulary: Vocabulary, directed: Collection[str], rerolls: Sequence[s.DiceRule] = ()) -> None:
        self.vocabulary, self.directed, self._rerolls = vocabulary, directed, rerolls

    def body(self, body: s.Body, outer: Sequence[s.Variable] = ()) -> ir.Body:
        """Its conditions keep their order, and the inequalities follow them."""
        variables = tuple(ir.Variable(each.name, each.kinds) for each in body.things)
        conditions = (self.condition(each, (*outer, *body.things)) for each in body.conditions)
        return ir.Body(variables, (*conditions, *self.add_inequalities(body.things, outer)))

    def condition(self, condition: s.Condition, outer: Sequence[s.Variable] = ()) -> ir.Condition:
        match condition:
            case s.Is() | s.Related() | s.Acts():
                return self.atom(condition)
            case s.Gets():
                atoms = self.lower_gets(condition)
                return atoms[0] if len(atoms) == 1 else ir.OneOf(atoms)
            case s.Compare():
                return self.comparison(condition)
            case s.Absent(body):
                return ir.Not(self.body(body, outer), self._denial(body), condition)
            case s.AnyOf(bodies):
                return ir.Or(tuple(self.body(each, outer) for each in bodies))
            case s.DiceRule():
                return ir.OneOf(self.lower_dice_rule(condition))
            case s.Let():
                raise AssertionError("lets are inlined before lowering")
            case _:
                assert_never(condition)

    def comparison(self, compare: s.Compare) -> ir.Compare:
        operator = compare.operator
        if names_a_target(compare) and is_rolled(self.vocabulary, compare.left):
            operator = ">=" if operator == "=" else "<"
        return ir.Compare(operator, self.expression(compare.left), self.expression(compare.right), compare)

    def expression(self, value: s.Expression) -> ir.Expression:
        match value:
            case s.Constant(number, notation):
                return ir.Constant(ir.exact(converted(number, notation, self.vocabulary.length_unit)))
            case s.Level():
                return self.lower_level(value)
            case s.EventValue(name, scale):
                return ir.Parameter(f"={name}", scale)
            case s.NumberOf():
                return lower_number(value)
            case s.Arithmetic(operator, operands):
                if operator == "allocate":
                    raise_all(unrepeatable_operands(value, Place("question")))
                    plain = self.expression(allocated(*operands))
                    assert isinstance(plain, ir.Arithmetic)
                    return ir.Arithmetic(plain.operator, plain.operands, value)
                return ir.Arithmetic(operator, tuple(map(self.expression, operands)), value)
            case s.Aggregate(operator, gathered, over, body):
                # What is gathered may be the same as anything outside.
                each = self.expression(gathered) if gathered else None
                return ir.Aggregate(operator, each, over, self.body(body), value)
            case s.ModifierTotal(operation, purpose, unit, against):
                modifiers = serving(purpose, self.vocabulary)
                return replace(self.lower_total(modifiers, purpose, unit, against, operation), origin=value)
            case s.Lookup():
                return self.lower_table(value)
            case s.Dice(count, sides, reading, operand, under, repeated, name):
                target, die = (self.expression(part) if part else None for part in (operand, repeated))
                return ir.Roll(self.expression(count), sides, reading, target, under, die, name, origin=value)
            case s.Naturals(faces, rolled):
                return ir.Naturals(lower_number(rolled), faces)
            case s.LetValue():
                raise AssertionError("lets are inlined before lowering")
            case _:
                assert_never(value)

    def conclusions(self, conclusion: s.Conclusion) -> list[ir.Conclusion]:
        """One, or for a modifier one for each member and purpose."""
        match conclusion:
            case s.Is() | s.Related() | s.Acts():
                return [ir.Assert(self.atom(conclusion))]
            case s.Gets(worth=worth, operation=operation):
                value = self.expression(worth) if worth else None
                return [ir.Assert(atom, value, operation) for atom in self.lower_gets(conclusion)]
            case s.Compare(_, number, right):
                assert isinstance(number, s.NumberOf)
                return [ir.Assert(lower_number(number), self.expression(right))]
            case s.Adjust(number, direction, amount):
                scale = self.vocabulary.scale_of(number)
                top = len(self.vocabulary.scales[scale]) - 1 if scale else None
                return [ir.Adjust(lower_number(number), self.expression(amount), 1 if direction == "up" else -1, top)]
            case s.DiceRule(effect, _, _, added, positive):
                atoms, value = self.lower_dice_rule(conclusion), self.expression(added) if added else None
                if positive and effect in ("succeed", "fail"):
                    contrary = replace(conclusion, effect="fail" if effect == "succeed" else "succeed", positive=False)
                    atoms += self.lower_dice_rule(contrary)
                return [ir.Assert(atom, value) for atom in atoms]
            case s.Happens():
                return [self.event(conclusion)]
            case s.SwitchOff(rule, everywhere):
                return [ir.SwitchOff(rule, everywhere)]
            case _:
                assert_never(conclusion)

    def event(self, event: s.Happens) -> ir.Event:
        return ir.Event(event.event, self._arguments(event.arguments))

    def atom(self, statement: s.Is | s.Related | s.Acts | s.NumberOf) -> ir.Atom:
        match statement:
            case s.Is():
                return ir.Atom(f"kind:{statement.kind}", (statement.thing,), statement.positive)
            case s.Related():
                return ir.Atom(f"relation:{statement.relation}", statement.things, statement.positive)
            case s.Acts():
                return lower_mode(statement)
            case s.NumberOf():
                return lower_number(statement)
            case _:
                assert_never(statement)

    def lower_level(self, level: s.Level) -> ir.Constant:
        rank = self.vocabulary.rank(level)
        assert rank is not None, "a level that the edition lacks is refused before it is lowered"
        return ir.Constant(rank, level.scale)

    def lower_gets(self, gets: s.Gets) -> tuple[ir.Atom, ...]:
        return tuple(
            self._modifier(modifier, purpose, gets.thing, gets.against, gets.positive)
            for modifier, purpose in expand_modifier_family(gets, self.vocabulary)
        )

    def lower_dice_rule(self, rule: s.DiceRule) -> tuple[ir.Atom, ...]:
        number = lower_number(rule.number)
        blanket = rule.effect == "re-roll" and not rule.faces
        meant = [each for each in self._rerolls if each.number.number == number.symbol] if blanket else []
        atoms = (
            ir.dice_atom(each.effect, faces, number, rule.positive)
            for each in meant or [rule]
            for faces in ([each.faces] if each.effect == "re-roll others" or not each.faces else zip(each.faces))
        )
        return tuple(dict.fromkeys(atoms))

    def lower_total(
        self,
        modifiers: Iterable[str],
        purpose: str | None,
        unit: str,
        against: str | None,
        operation: ir.Operation = "add",
    ) -> ir.Total:
        vocabulary, contributions = self.vocabulary, {}
        for name in modifiers:
            own = None if vocabulary.modifiers[name].purposes == (None,) else purpose
            worth = vocabulary.modifiers[name].worths.get(own)
            default = (worth.operation, ir.exact(worth.amount)) if worth else None
            atom = self._modifier(name, own, unit, against)
            contributions[name] = ir.Contribution(name, atom, default, pick_among_values(name, vocabulary))
        groups = tuple(
            (each.pick, tuple(sorted(contributions.keys() & vocabulary.members(each.family))))
            for each in vocabulary.stacking
        )
        return ir.Total(operation, (unit, against) if against else (unit,), tuple(contributions.values()), groups)

    def lower_table(self, lookup: s.Lookup) -> ir.Conditional | ir.Arithmetic:
        """Cells that are dice add a roll for each size of die, whose number of dice is looked up too."""
        cells, keys = tables.cases(self.vocabulary, lookup), self._arguments(tables.keys_of(lookup))

        def conditional(values: Iterable[ir.Number | None]) -> ir.Conditional:
            cases = tuple(
                ir.Case(
                    tuple(tuple(map(_test, tests)) for tests in cell.tests),
                    None if value is None else ir.exact(value),
                    cell.row,
                    cell.rolled,
                )
                for cell, value in zip(cells, values, strict=True)
            )
            return ir.Conditional(keys, cases, lookup.table, lookup)

        found: ir.Conditional | ir.Arithmetic = conditional(cell.value for cell in cells)
        for sides in sorted({cell.dice[1] for cell in cells if cell.dice}):
            counts = (
                None if cell.value is None else cell.dice[0] if cell.dice[1:] == (sides,) else 0 for cell in cells
            )
            site = lookup.name and f"D{sides}:{lookup.name}"
            roll = ir.Roll(conditional(counts), sides, "total", None, False, None, site, origin=lookup)
            found = ir.Arithmetic("+", (found, roll), lookup)
        return found

    def add_inequalities(self, variables: Sequence[s.Variable], outer: Sequence[s.Variable]) -> Iterator[ir.Distinct]:
        """For each two Units, and each two labelled things."""
        is_unit = self.vocabulary.is_unit
        for n, variable in enumerate(variables):
            for other in (*outer, *variables[:n]):
                if (variable.labelled and other.labelled) or (is_unit(variable.kinds) and is_unit(other.kinds)):
                    yield ir.Distinct(other.name, variable.name)

    def _arguments(self, arguments: Iterable[str | s.Expression]) -> tuple[str | ir.Expression, ...]:
        return tuple(each if isinstance(each, str) else self.expression(each) for each in arguments)

    def _modifier(
        self, modifier: str, purpose: str | None, unit: str, against: str | None, positive: bool = True
    ) -> ir.Atom:
        terms = (unit, against) if against and modifier in self.directed else (unit,)
        return ir.Atom(ir.modifier_predicate(modifier, purpose), terms, positive)

    def _denial(self, body: s.Body) -> ir.Atom | None:
        only = body.conditions[0] if len(body.conditions) == 1 and not body.things else None
        if isinstance(only, s.Is | s.Related):
            return self.atom(only).signed(False)
        if isinstance(only, s.Gets) and only.modifier in self.vocabulary.modifiers:
            return self.lower_gets(only)[0].signed(False)
        return None


def _test(test: tables.Span | str) -> ir.Interval | str:
    if isinstance(test, str):
        return test
    low, high = (None if end is None else ir.exact(end) for end in (test.low, test.high))
    return ir.Interval(low, high, test.open_low, test.open_high)
