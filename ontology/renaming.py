"""Giving a term another name throughout a clause's logic."""

from dataclasses import replace
from typing import Any

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import statements as s
from rulewright.ontology.model.book import Clause
from rulewright.ontology.model.walking import rewrite

# For each sort of term, the fields of each node that name one.
_FIELDS: dict[a.Sort, dict[type, tuple[str, ...]]] = {
    "kind": {
        s.Thing: ("kinds",),
        s.Is: ("kind",),
        a.KindOf: ("kind", "parent"),
        a.State: ("kind",),
        a.Disjoint: ("first", "second"),
        a.Signature: ("kinds",),
    },
    "modifier": {s.Gets: ("modifier",), a.ModifierOf: ("modifier",)},
    "relation": {s.Related: ("relation",)},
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
    return replace(
        clause, axioms=tuple(each for each in axioms if each != a.KindOf(new, new)), rules=rules, doubts=doubts
    )
