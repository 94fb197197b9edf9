"""Giving a term another name throughout a clause's logic."""

from dataclasses import replace
from typing import Any

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Clause, Rule
from rulewright.ontology.model.traversal import rewrite, substitute, walk

# For each sort of term, the fields of each node that name one.
_FIELDS: dict[a.Sort, dict[type, tuple[str, ...]]] = {
    "kind": {
        s.Variable: ("kinds",),
        s.Is: ("kind",),
        a.KindOf: ("kind", "parent"),
        a.State: ("kind", "of"),
        a.Disjoint: ("first", "second"),
        a.Signature: ("kinds",),
        a.Owns: ("owner", "part"),
    },
    "modifier": {s.Gets: ("modifier",), a.ModifierOf: ("modifier",)},
    "relation": {s.Related: ("relation",), a.Owns: ("relation",)},
    "number": {s.NumberOf: ("number",)},
    "action": {s.Acts: ("action",), a.Signature: ("does",)},
    "event": {s.Happens: ("event",)},
}
_OF_A_FAMILY: dict[type, tuple[str, ...]] = {s.Gets: ("modifier",), a.ModifierOf: ("family",), a.Stacking: ("family",)}


def rename_term(clause: Clause, sort: a.Sort, old: str, new: str, *, family: bool = False) -> Clause:
    """`family` says that the kind is a family of modifiers, and so stands where modifiers do."""
    fields = _FIELDS.get(sort, {}) | (_OF_A_FAMILY if family else {})

    def renamed(value: object) -> object:
        return tuple(map(renamed, value)) if isinstance(value, tuple) else new if value == old else value

    def change(node: Any) -> Any:
        names = fields.get(type(node), ())
        if getattr(node, "sort", None) == sort:
            names += ("pattern",) if isinstance(node, a.Signature) else ("term",)
        return replace(node, **{name: renamed(getattr(node, name)) for name in names}) if names else node

    if not clause.has_logic and not clause.doubts:
        return clause
    axioms, rules, doubts = rewrite((clause.axioms, clause.rules, clause.doubts), change)
    if sort == "kind":
        rules = tuple(_with_things_renamed(rule, old, new) for rule in rules)
    return replace(
        clause, axioms=tuple(each for each in axioms if each != a.KindOf(new, new)), rules=rules, doubts=doubts
    )


def _with_things_renamed(rule: Rule, old: str, new: str) -> Rule:
    """An unlabelled thing goes by its kind, and that name is what a switch-off is matched on."""
    if any(isinstance(each, s.Variable) and each.name == new for each in walk(rule)):
        return rule
    if not any(thing.name == old and not thing.labelled for thing in rule.things):
        return rule
    things = tuple(replace(thing, name=new) if thing.name == old else thing for thing in rule.things)
    return replace(substitute(rule, {old: new}), things=things)
