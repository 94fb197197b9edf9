"""Which edits take part in a changed ruling, and which take part in none."""

from collections.abc import Collection, Iterable, Iterator

from rulewright.ontology.language.english import listed
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import walk
from rulewright.reasoner.compiler.lift import lift_atom
from rulewright.reasoner.smt.analyses.differences import Compared, Shift


class Blame:
    def __init__(self, rulebooks: list[Rulebook], edited: set[str]) -> None:
        self.rulebooks, self._edited = rulebooks, edited
        old, new = rulebooks
        self._axioms = [
            (axiom, id)
            for one, other in ((old, new), (new, old))
            for axiom, id in one.vocabulary.source.items()
            if axiom not in other.vocabulary.source
        ]
        self._priorities = [
            (each, id)
            for one, other in ((old, new), (new, old))
            for each, id in one.priorities.items()
            if each not in other.priorities
        ]
        self._entries = set(old.entries) ^ set(new.entries)

    def of(self, task: Compared, shift: Shift) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        """Its rules, clauses and entries."""
        old, new = self.rulebooks
        rules = sorted(shift.deciding & self._edited or shift.applying & self._edited)
        clauses = [
            each.clause_of[name]
            for name in rules
            for each in (new, old)
            if name in each.rules and old.rules.get(name) != new.rules.get(name)
        ]
        clauses += [id for each, id in self._priorities if {each.winner, each.loser} <= shift.applying]
        parts = [
            task.probe.origin,
            tuple(lift_atom(each.atom) for each in shift.witness.facts),
            *(each.rules.get(name) for name in shift.applying for each in self.rulebooks),
        ]
        named = {task.probe.modifier, *(name for part in parts for name in _names(part))}
        named.update(
            above
            for each in self.rulebooks
            for name in list(named)
            for above in each.vocabulary.ancestors.get(name or "", ())
        )
        named.update(
            family
            for each in self.rulebooks
            if task.probe.modifier in each.vocabulary.modifiers
            for family in each.vocabulary.modifiers[task.probe.modifier or ""].families
        )
        clauses += [
            id for axiom, id in self._axioms if _declared(axiom) in named and (task.probe.modifier or not rules)
        ]
        return tuple(rules), tuple(dict.fromkeys(clauses)), self._entries_behind(clauses)

    def causes(self) -> dict[str, list[str]]:
        """Each entry that edits logic, or else the edited clause, with the rules that it adds, rewrites or removes."""
        old, new = self.rulebooks
        edits: list[tuple[str, list[str]]] = [
            (each.clause_of[name], [name])
            for name in sorted(self._edited)
            for each in ([new] if name in new.rules else [old])
            if old.rules.get(name) != new.rules.get(name)
        ]
        # An override that both sides state comes into force with its rules, and is their doing.
        edits += [(id, []) for _, id in self._priorities if old.clauses.get(id) != new.clauses.get(id)]
        edits += [(id, []) for axiom, id in self._axioms if not isinstance(axiom, a.Alias | a.Detail)]
        found: dict[str, list[str]] = {}
        for clause, rules in edits:
            touching = (each.entry for side in self.rulebooks for each in side.history(clause))
            for cause in self._entries_behind([clause]) or sorted(self._entries.intersection(touching)) or [clause]:
                found.setdefault(cause, []).extend(rules)
        return found

    def unshown(self, credited: Collection[str], at_work: Collection[str]) -> Iterator[str]:
        """A line for each cause that is not `credited` with a change, or has rules that are `at_work` in none."""
        refusing = [id for axiom, id in self._axioms if isinstance(axiom, a.Impossible | a.Disjoint)]
        for id, rules in self.causes().items():
            title = next(each.every_clause[id].title for each in self.rulebooks[::-1] if id in each.every_clause)
            label, idle = f"[{id}] {title}".rstrip(), [name for name in rules if name not in at_work]
            if id in (*refusing, *self._entries_behind(refusing)):
                yield f"{label}: it changes which situations are refused, and those were not searched"
            elif id not in credited:
                yield f"{label}: no situation within the limits shows a change, and others were not searched"
            elif idle:
                what = f"rule{'s' * bool(idle[1:])} {listed(idle)}"
                yield f"{label}: no situation within the limits shows a change by {what}, and others were not searched"

    def unshared(self) -> Iterator[str]:
        """A line for the terms that only one side can read."""
        vocabularies = [each.vocabulary for each in self.rulebooks]
        aliases = {a.label(alias.alias) for each in vocabularies for alias in each.aliases}
        old, new = (
            {*each.kinds, *each.modifiers, *(a.label(pattern) for _, pattern in each.signatures)} - aliases
            for each in vocabularies
        )
        for side, terms in (("earlier", old - new), ("later", new - old)):
            if terms:
                yield f"{listed(sorted(terms))}: known only to the {side} side, so not searched"

    def _entries_behind(self, clauses: Iterable[str]) -> tuple[str, ...]:
        amending = list(clauses)
        for id in amending:
            changes = (change for each in self.rulebooks[::-1] for change in each.changes if id in change.clauses)
            amending += {
                each.entry: 0
                for each in changes
                if each.amendment.kind in ("replaces", "removes") and each.entry not in amending
            }
        return tuple(dict.fromkeys(id for id in amending if id in self._entries))


def _names(node: object) -> Iterator[str]:
    for each in walk(node):
        yield from getattr(each, "kinds", ())
        yield from (
            name
            for field in ("kind", "relation", "modifier", "number", "action", "table", "scale", "event")
            if isinstance(name := getattr(each, field, None), str)
        )


def _declared(axiom: a.Axiom) -> str:
    """The term that an axiom is about."""
    fields = ("kind", "modifier", "pattern", "name", "family", "first")
    return next((getattr(axiom, field) for field in fields if hasattr(axiom, field)), "")
