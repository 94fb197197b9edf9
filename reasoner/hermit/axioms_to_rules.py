"""Richer axioms that amount to rules: whatever is a Horse and a Shooter is a Dragoon; whatever flanks, attacks."""

import re
from collections.abc import Iterable, Iterator

from rulewright.ontology import limits
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING
from rulewright.ontology.model.book import Rule
from rulewright.ontology.owl.axioms.owl_model import Form, Part
from rulewright.ontology.owl.mapping.iris import Terms, label_of


class _BeyondRulesError(Exception):
    """The expression rests on what is not so, or on counting, which a closed table would get wrong."""


def defined_kinds(axiom: Form, terms: Terms) -> Iterator[tuple[str, Part]]:
    """Each kind that the axiom gives to whatever meets an expression, with the expression."""
    sides = {"SubClassOf": [axiom.parts], "EquivalentClasses": [axiom.parts, axiom.parts[::-1]]}.get(axiom.head, [])
    for expression, concluded in sides:
        if kind := terms.name(concluded, "kind"):
            yield kind, expression


def rules_for(axioms: Iterable[Form], terms: Terms) -> dict[Form, tuple[Rule, ...]]:
    """The rules of those axioms that have any. Their names depend on the axioms alone, not on their order."""
    found: dict[Form, tuple[Rule, ...]] = {}
    taken: dict[str, int] = {}
    for axiom in sorted(axioms, key=repr):
        try:
            drafts = list(_drafts(axiom, terms))
        except _BeyondRulesError:
            continue
        for words, scope, conclusion in drafts:
            stem = "owl-" + re.sub(r"\W+", "-", words.lower()).strip("-")
            taken[stem] = taken.get(stem, 0) + 1
            name = stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
            found[axiom] = (*found.get(axiom, ()), Rule(name, scope.things, scope.conditions, (conclusion,)))
    return found


def _drafts(axiom: Form, terms: Terms) -> Iterator[tuple[str, s.Body, s.Statement]]:
    for kind, expression in defined_kinds(axiom, terms):
        builder = _Builder(terms)
        thing, scope = builder.thing(expression)
        yield kind, scope, s.Is(thing, kind)
    if axiom.head in ("SubObjectPropertyOf", "EquivalentObjectProperties", "InverseObjectProperties"):
        for given, concluded in [axiom.parts, axiom.parts[::-1]][: 1 if axiom.head.startswith("Sub") else 2]:
            builder = _Builder(terms)
            steps = given.parts if isinstance(given, Form) and given.head == "ObjectPropertyChain" else (given,)
            things = [builder.new((THING,)) for _ in range(len(steps) + 1)]
            conditions = tuple(
                builder.related(step, things[n].name, things[n + 1].name) for n, step in enumerate(steps)
            )
            ends = (things[0].name, things[-1].name)[:: -1 if axiom.head.startswith("Inverse") else 1]
            conclusion = builder.related(concluded, *ends)
            yield label_of(("relation", conclusion.relation)), s.Body(tuple(things), conditions), conclusion


class _Builder:
    """Builds one rule."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._kinds: list[str] = []

    def new(self, kinds: tuple[str, ...]) -> s.Variable:
        self._kinds.append(kinds[-1])
        if len(self._kinds) > limits.THINGS_IN_A_RULE:
            raise _BeyondRulesError
        count = self._kinds.count(kinds[-1])
        return s.Variable(kinds[-1] if count == 1 else f"{kinds[-1]}#{count}", kinds)

    def thing(self, expression: Part) -> tuple[str, s.Body]:
        """A new thing, and the scope in which it meets the expression."""
        is_both = isinstance(expression, Form) and expression.head == "ObjectIntersectionOf"
        parts = expression.parts if isinstance(expression, Form) and is_both else (expression,)
        kinds = [kind for part in parts if (kind := self._terms.name(part, "kind"))]
        thing = self.new(tuple(kinds[:1]) or (THING,))
        rest = [part for part in parts if self._terms.name(part, "kind") != thing.kinds[0]]
        scope = self._meeting(thing.name, Form("ObjectIntersectionOf", tuple(rest)))
        return thing.name, s.Body((thing, *scope.things), scope.conditions)

    def related(self, role: Part, subject: str, other: str) -> s.Related:
        if isinstance(role, Form) and role.head == "ObjectInverseOf":
            return self.related(role.parts[0], other, subject)
        relation = self._terms.name(role, "relation")
        if relation is None:
            raise _BeyondRulesError
        return s.Related(relation, subject, other)

    def _meeting(self, thing: str, expression: Part) -> s.Body:
        match expression:
            case str() if kind := self._terms.name(expression, "kind"):
                return s.Body((), (s.Is(thing, kind),))
            case Form("ObjectIntersectionOf", parts):
                scopes = [self._meeting(thing, part) for part in parts]
                things = tuple(each for scope in scopes for each in scope.things)
                return s.Body(things, tuple(each for scope in scopes for each in scope.conditions))
            case Form("ObjectUnionOf", parts):
                return s.Body((), (s.AnyOf(tuple(self._meeting(thing, part) for part in parts)),))
            case Form("ObjectSomeValuesFrom", (role, filler)):
                other, scope = self.thing(filler)
                return s.Body(scope.things, (self.related(role, thing, other), *scope.conditions))
        raise _BeyondRulesError
