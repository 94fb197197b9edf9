"""Rules and values in words for someone who has never seen the language. They are for reading, not for reading back."""

from collections.abc import Sequence
from fractions import Fraction

from rulewright.ontology.language import english
from rulewright.ontology.language.phrasing import Phrasebook, is_plain_denial
from rulewright.ontology.model import statements as s
from rulewright.ontology.model.book import Doubt, Rule
from rulewright.ontology.vocabulary import Vocabulary

NOT_GIVEN = "value not given"


class _Plain(Phrasebook):
    def sum(self, value: s.Sum, within: int = 0) -> str:
        match value:
            case s.Arithmetic("min" | "max" as operator, operands):
                words = ("lesser", "greater") if len(operands) == 2 else ("least", "greatest")
                text = f"the {words[operator == 'max']} of {english.listed([self.sum(each, 2) for each in operands])}"
            case s.Arithmetic("floor" | "ceil" as operator, (operand,)):
                text = f"{self.sum(operand, 3)} rounded {'down' if operator == 'floor' else 'up'}"
            case s.Aggregate(operator, gathered, over, scope):
                self._enter(scope)
                lead = f"the {'sum' if operator == 'total' else operator} of "
                head = self.sum(gathered, 2) if gathered else "every " + self.thing(over[0]).partition(" ")[2]
                return f"({lead}{head}{' where ' * bool(scope.conditions)}{self.scope(scope)})"
            case s.Lookup(table, str(column), keys):
                row = english.listed([self._place(key, 3) for key in keys])
                text = f"the {column} that the table “{table}” gives for {row}"
            case _:
                return super().sum(value, within)
        return f"({text})" if within else text

    def condition(self, condition: s.Condition) -> str:
        """`a Woods or a Marsh`, where the sides of an `or` start with the same words."""
        if isinstance(condition, s.Is) and condition.thing in self._things.keys() - self._mentioned:
            kinds = self._things[condition.thing].kinds
            if any(condition.kind in self.vocabulary.ancestors[kind] for kind in kinds):
                return f"there is {self.thing(condition.thing)}"
        if not isinstance(condition, s.AnyOf):
            return super().condition(condition)
        sides = [self.scope(scope, bracketed=True) for scope in condition.scopes]
        heads = [self._head(scope) for scope in condition.scopes]
        if heads[0] and len(set(heads)) == 1 and all(side.startswith(heads[0]) for side in sides[1:]):
            return english.listed([sides[0], *(side.removeprefix(heads[0]) for side in sides[1:])], "or")
        return f"either {' or '.join(sides)}"

    def _head(self, scope: s.Scope) -> str:
        match scope.conditions:
            case [s.Is(thing)]:
                return f"{self.thing(thing)} is "
            case [s.Related(relation, subject)] if relation.endswith(" _"):
                return f"{self.thing(subject)}{relation[1:-1]}"
        return ""


def rule_sentence(rule: Rule, vocabulary: Vocabulary, conclusions: Sequence[s.Conclusion] | None = None) -> str:
    """A rule as one sentence; with `conclusions`, only that part of it."""
    say = _Plain(vocabulary, rule.things)
    opening = f"when {say.trigger(rule.trigger)}" if rule.trigger else ""
    needs, bars = [], []
    for condition in rule.conditions:
        if isinstance(condition, s.Absent) and not is_plain_denial(condition):
            bars.append(condition.scope)
        else:
            needs.append(say.condition(condition))
    needed = (", and " if any(" or " in each for each in needs) else " and ").join(needs)
    results = [
        _switch_off(each)
        if isinstance(each, s.SwitchOff)
        else say.effect(each)
        if rule.trigger
        else say.conclusion(each)
        for each in (rule.conclusions if conclusions is None else conclusions)
    ]
    parts = [opening, needed and f"if {needed}", " and ".join(results)]
    parts += [f"{'and ' * bool(n)}unless {say.scope(scope)}" for n, scope in enumerate(bars)]
    sentence = (
        ", ".join(filter(None, parts)).replace(" * ", " × ").replace(" / ", " ÷ ").replace(" worth x ", " worth × ")
    )
    return f"{sentence[:1].upper()}{sentence[1:]}."


def doubt_sentence(doubt: Doubt, vocabulary: Vocabulary) -> str:
    """The note, after the point that it is about."""
    if doubt.about is None:
        return f"Doubtful reading: {doubt.note}"
    say = _Plain(vocabulary, doubt.about.things)
    point = " and ".join(map(say.conclusion, doubt.about.conclusions))
    conditions = say.scope(s.Scope((), doubt.about.conditions))
    return f"Doubtful whether {point}{' if ' * bool(conditions)}{conditions}: {doubt.note}"


def _switch_off(switch: s.SwitchOff) -> str:
    return f"the rule “{switch.rule}” does not apply{' at all' * switch.everywhere}"


def amount_words(operation: s.Operation, amount: Fraction) -> str:
    """`+2`, `−1`, `×2/3`."""
    return f"×{amount}" if operation == "multiply" else f"{'+' if amount >= 0 else '−'}{abs(amount)}"


def modifier_values(name: str, vocabulary: Vocabulary, supplied: bool) -> tuple[str, ...]:
    """One phrase for each purpose. `supplied` says that some rule gives the modifier with a value of its own."""
    info = vocabulary.modifiers[name]
    values = []
    for purpose in info.purposes:
        worth = info.worths.get(purpose)
        to = f" to {purpose}" if purpose else ""
        if worth:
            values.append(f"{amount_words(worth.operation, worth.amount)}{to}{', unless the rule says' * supplied}")
        else:
            unvalued = "worth what the rule says" if supplied else NOT_GIVEN
            values.append(f"{to.strip()}: {unvalued}" if to else unvalued)
    return tuple(values)
