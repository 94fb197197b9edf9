"""The obvious situation for some heads: their conditions, stated as facts.

Most rules are alive, and most overrides do clash, for just that reason. Replaying the guess costs a small part of a
call to the solver, and a wrong guess costs nothing else.
"""

from collections.abc import Sequence
from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import walk
from rulewright.reasoner.compiler.literals import MODES, modifier_predicate
from rulewright.reasoner.compiler.normalize import DIFFERENT, NormalRule, expand_modifier_family, value_of
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.joins import in_order
from rulewright.reasoner.smt.encoding.fact_variables import Fact, FactSort, Terms

# How many rules back a condition that cannot be given is followed.
_DEPTH = 4
_NUDGE = {">": 1, "!=": 1, "<": -1}


class Guess:
    """The heads are of one event, on the same individuals; or else they conclude about the same ones."""

    def __init__(self, terms: Terms, heads: Sequence[NormalRule]) -> None:
        self._terms, self._plans = terms, terms.sides[0]
        self.size = 0
        self.facts: dict[Fact, tuple[Fraction, ...]] = {}
        self._partners: dict[tuple[str, int], int] = {}
        self._values: dict[str, Fraction] = {}
        places: list[int] = []
        for head in heads:
            trigger = head.rule.trigger
            things = [each for each in trigger.arguments if isinstance(each, str)] if trigger else head.places
            row = self._meet(head.scope, dict(zip(things, places, strict=False)), _DEPTH)
            places = places or [row[name] for name in things]
        if trigger := heads[0].rule.trigger:
            values = [self._value(each) for each in trigger.arguments if not isinstance(each, str)]
            self.facts[Fact("event", trigger.event, tuple(places))] = tuple(values)

    def _value(self, value: s.Expression) -> Fraction:
        if isinstance(value, s.EventValue):
            return Fraction(0) if value.scale else self._values.get(value.name, Fraction(1))
        return (
            Fraction(self._plans.vocabulary.rank(value) or 0)
            if isinstance(value, s.Level)
            else getattr(value, "value", Fraction(1))
        )

    def _meet(self, scope: s.Body, start: Binding, depth: int) -> Binding:
        row, vocabulary = dict(start), self._plans.vocabulary
        links = [each for each in scope.conditions if isinstance(each, s.Related) and each.relation != DIFFERENT]
        for thing in in_order(scope, row):
            taken = (
                self._partners.get((each.relation, row.get(each.subject, -1)))
                for each in links
                if each.object == thing.name
            )
            row[thing.name] = next((x for x in taken if x is not None), self.size)
            self.size = max(self.size, row[thing.name] + 1)
        for thing in scope.things:
            for kind in thing.kinds:
                self._give("kind", kind, (row[thing.name],), depth)
        for condition in scope.conditions:
            match condition:
                case s.Is(thing_name, kind):
                    self._give("kind", kind, (row[thing_name],), depth)
                case s.Related(relation, subject, other) if relation != DIFFERENT:
                    self._give("relation", relation, (row[subject], row[other]), depth)
                    if vocabulary.signatures["relation", relation].at_most_one:
                        self._partners[relation, row[subject]] = row[other]
                case s.Compare(operator, s.NumberOf(number, things), s.Constant() | s.Level() as limit):
                    value = self._value(limit) + _NUDGE.get(operator, 0)
                    self._number(number, tuple(row[name] for name in things), operator, value, depth)
                case s.Compare(operator, s.EventValue(name), s.Constant(value)):
                    self._values[name] = value + _NUDGE.get(operator, 0)
                case s.Compare():
                    self._supply(condition, row, depth)
                case s.Gets(thing_name, against=None):
                    for each in expand_modifier_family(condition, vocabulary)[:1]:
                        self._conclude(
                            modifier_predicate(each.modifier, each.purpose), (row[thing_name],), (1, 0), depth
                        )
                case s.Acts(mode, action, things):
                    self._conclude(f"action:{action}", tuple(row[name] for name in things), MODES[mode], depth)
                case s.AnyOf(scopes):
                    self._meet(scopes[0], row, depth)
        return row

    def _give(self, sort: FactSort, term: str, places: tuple[int, ...], depth: int) -> None:
        if self._terms.has(sort, term) or term == a.THING:
            self.facts[Fact(sort, term, places)] = ()
        else:
            self._conclude(f"{sort}:{term}", places, (int(sort == "relation"), 0), depth)

    def _number(self, number: str, places: tuple[int, ...], operator: str, value: Fraction, depth: int) -> None:
        vocabulary, fact = self._plans.vocabulary, Fact("number", number, places)
        scale = vocabulary.signatures["number", number].scale
        if not self._terms.has("number", number):
            self._conclude(f"number:{number}", places, (1, 0), depth)
        elif scale is None or 0 <= value < len(vocabulary.scales[scale]):
            self.facts[fact] = ((max if ">" in operator else min)(value, *self.facts.get(fact, (value,))),)

    def _supply(self, node: object, row: Binding, depth: int) -> None:
        """Some value for each number that a sum reads and that has none yet."""
        for each in walk(node):
            if isinstance(each, s.NumberOf) and row.keys() >= set(each.things):
                places = tuple(row[name] for name in each.things)
                if Fact("number", each.number, places) not in self.facts:
                    self._number(each.number, places, "=", Fraction(1), depth)

    def _conclude(self, predicate: str, places: tuple[int, ...], claim: tuple[int, int], depth: int) -> None:
        """By the first rule that could."""
        for head, shape in self._plans.claimants.get((None, predicate), ()) if depth else ():
            fits = len(shape.places) == len(places) and not (claim[0] & ~shape.yes or claim[1] & ~shape.no)
            if fits and (row := head.row_for(shape, places, {})) is not None:
                self._supply(value_of(head.conclusion), self._meet(head.scope, row, depth - 1), depth - 1)
                return
