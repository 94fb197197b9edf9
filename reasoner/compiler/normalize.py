"""Taking rules apart into heads: one conclusion each, with just the things and conditions that it waits for.

Everything that the language leaves implicit is explicit in a head, so the evaluator and the solver share one meaning:
things that must differ have a `DIFFERENT` condition, and a modifier is one modifier, for one purpose and opponent.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import Any, Final, TypeVar

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, rewrite
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import KIND, LiteralPattern, SymbolTable, places_of

T = TypeVar("T")
DIFFERENT: Final = "_ ≠ _"
ANY_OPPONENT: Final = "opponent#0"


@dataclass(eq=False)
class NormalRule:
    """`shapes` are the conclusion's claims over `places`, less any kinds of a signature that the scope requires anyway.

    `attackers` are the heads that it might clash with, itself perhaps among them. `switchers` are the heads that can
    switch it off, each with the things on which the two are matched.
    """

    rule: Rule
    scope: s.Body
    conclusion: s.Conclusion
    places: tuple[str, ...] = ()
    shapes: tuple[LiteralPattern, ...] = ()
    index: int = -1
    rule_bit: int = 0
    beats: int = 0
    attackers: list[int] = field(default_factory=list)
    switchers: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)

    def overrides(self, other: "NormalRule") -> bool:
        return bool(self.beats & other.rule_bit)

    @property
    def copies_general(self) -> bool:
        """Whether it is a conclusion that names no opponent, said again for each one."""
        return self.places[1:] == (ANY_OPPONENT,)

    def row_for(self, shape: LiteralPattern, places: tuple[int, ...], row: dict[str, int]) -> dict[str, int] | None:
        """The row extended so that one of its shapes falls on these individuals; None if it cannot."""
        row = dict(row)
        for place, individual in zip(shape.places, places, strict=True):
            if row.setdefault(self.places[place], individual) != individual:
                return None
        return row

    def required(self, thing: str) -> list[str]:
        """The kinds that the scope demands of a thing."""
        kinds = [kind for each in self.scope.things if each.name == thing for kind in each.kinds]
        return kinds + [each.kind for each in self.scope.conditions if isinstance(each, s.Is) and each.thing == thing]


def heads_of(
    rule: Rule, shapes: SymbolTable, directed: Collection[str], targets: dict[str, Rule]
) -> Iterator[NormalRule]:
    """`directed` are the modifiers that are settled per opponent, and `targets` the rules that can be switched off."""
    vocabulary = shapes.vocabulary
    concluded = set(free_things(rule.conclusions))
    always = set(free_things((rule.trigger, rule.conditions))) | {
        each.name for each in rule.things if each.name not in concluded
    }
    for conclusion in rule.conclusions:
        named = set(free_things(conclusion))
        if isinstance(conclusion, s.SwitchOff) and not conclusion.everywhere and conclusion.rule in targets:
            named = {thing.name for thing in targets[conclusion.rule].things}
        things = tuple(thing for thing in rule.things if thing.name in always or thing.name in named)
        scope = add_inequalities(s.Body(things, rule.conditions), vocabulary)
        conclusion = add_inequalities_within(conclusion, vocabulary)
        if isinstance(conclusion, s.Happens | s.SwitchOff):
            yield NormalRule(rule, scope, conclusion)
        elif not isinstance(conclusion, s.Gets):
            yield _claiming(NormalRule(rule, scope, conclusion, places_of(conclusion)), shapes)
        else:
            for gets in expand_modifier_family(conclusion, vocabulary):
                yield NormalRule(rule, scope, gets, places_of(gets), shapes.of(gets))
                if gets.against is None and gets.modifier in directed:
                    other = s.Related(DIFFERENT, gets.thing, ANY_OPPONENT)
                    wider = s.Body((*scope.things, s.Variable(ANY_OPPONENT, (a.THING,))), (*scope.conditions, other))
                    each = replace(gets, against=ANY_OPPONENT)
                    yield NormalRule(rule, wider, each, places_of(each), shapes.of(each))


def value_of(conclusion: s.Conclusion) -> s.Expression | None:
    """The sum that a conclusion works out, if it has one."""
    if isinstance(conclusion, s.Compare):
        return conclusion.right
    if isinstance(conclusion, s.Adjust):
        return conclusion.amount
    return conclusion.worth if isinstance(conclusion, s.Gets) else None


def expand_modifier_family(gets: s.Gets, vocabulary: Vocabulary) -> list[s.Gets]:
    """The statement for each modifier and purpose that it covers. A modifier with no purpose answers to any."""
    return [
        replace(gets, modifier=modifier, purpose=purpose)
        for modifier in vocabulary.members(gets.modifier)
        for purpose in vocabulary.modifiers[modifier].purposes
        if gets.purpose in (None, purpose) or purpose is None
    ]


def add_inequalities(scope: s.Body, vocabulary: Vocabulary, outer: Sequence[s.Variable] = ()) -> s.Body:
    """The scope with a DIFFERENT condition for each two Units, and each two labelled things."""
    seen, apart = list(outer), []
    for thing in scope.things:
        for other in seen:
            units = vocabulary.is_unit(thing.kinds) and vocabulary.is_unit(other.kinds)
            if units or (thing.labelled and other.labelled):
                apart.append(s.Related(DIFFERENT, other.name, thing.name))
        seen.append(thing)
    return s.Body(
        scope.things, (*(add_inequalities_within(each, vocabulary, seen) for each in scope.conditions), *apart)
    )


def keeps_apart(condition: s.Condition) -> bool:
    return isinstance(condition, s.Related) and condition.relation == DIFFERENT


def as_written(node: T) -> T:
    """Without the conditions that `add_inequalities` adds."""

    def plain(each: Any) -> Any:
        return (
            replace(each, conditions=tuple(filterfalse(keeps_apart, each.conditions)))
            if isinstance(each, s.Body)
            else each
        )

    return rewrite(node, plain)


def add_inequalities_within(node: T, vocabulary: Vocabulary, outer: Sequence[s.Variable] = ()) -> T:
    """The same for the scopes nested in a node. A gathering's things may be the same as any outside it."""
    found: Any = node
    if isinstance(node, s.Is | s.Related | s.Acts | s.Constant | s.NumberOf):
        return node
    if isinstance(node, s.Body):
        found = add_inequalities(node, vocabulary, outer)
    elif isinstance(node, tuple):
        found = tuple(add_inequalities_within(each, vocabulary, outer) for each in node)
    elif hasattr(node, "__dataclass_fields__"):
        inner = () if isinstance(node, s.Aggregate) else outer
        found = type(node)(
            **{name: add_inequalities_within(value, vocabulary, inner) for name, value in vars(node).items()}
        )
    result: T = found
    return result


def _claiming(head: NormalRule, shapes: SymbolTable) -> NormalRule:
    assert not isinstance(head.conclusion, s.Happens | s.SwitchOff)
    first, *rest = shapes.of(head.conclusion)
    new = [
        shape
        for shape in rest
        if shape.predicate != KIND or shape.yes & ~shapes.of_kinds(head.required(head.places[shape.places[0]]))[0]
    ]
    head.shapes = (first, *new)
    return head
