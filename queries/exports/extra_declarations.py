"""The declarations that an edition has beyond those of its sections: new names, and terms out of force."""

from collections.abc import Iterator

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.model.vocabulary import Vocabulary


def leftover_axioms(rulebook: Rulebook, written: list[a.Axiom]) -> Iterator[a.Axiom]:
    """With `written`, these make the edition's vocabulary."""
    vocabulary, have = rulebook.vocabulary, set(written)
    kinds = {each.kind for each in written if isinstance(each, a.KindOf | a.State)} | set(a.BUILT_IN)
    # An entry that renames a kind declares the new name, which the renamed clause now does too.
    extra = [
        each
        for each in vocabulary.source
        if each not in have and not (isinstance(each, a.KindOf) and each.kind in kinds and each.parent in a.BUILT_IN)
    ]
    yield from extra
    known = Vocabulary(("", each) for each in [*written, *extra])
    kinds |= {each.kind for each in extra if isinstance(each, a.KindOf | a.State)}
    yield from (a.KindOf(kind, parents[0]) for kind, parents in vocabulary.parents.items() if kind not in kinds)
    yield from _modifiers(rulebook, known)
    yield from (each for key, each in vocabulary.signatures.items() if key not in known.signatures)
    yield from (a.Scale(name, levels) for name, levels in vocabulary.scales.items() if name not in known.scales)
    yield from (table for name, table in vocabulary.tables.items() if name not in known.tables)
    yield from (each for each in dict.fromkeys(vocabulary.aliases) if each not in known.source)


def _modifiers(rulebook: Rulebook, known: Vocabulary) -> Iterator[a.ModifierOf]:
    """Only a modifier can name a purpose. It has to be one that no rule speaks of, or totals would change."""
    lost = [name for name in rulebook.vocabulary.modifiers if name not in known.modifiers]
    idle = set(lost) - {each.modifier for each in walk(tuple(rulebook.rules.values())) if isinstance(each, s.Gets)}
    carriers = {
        axiom.purpose: axiom.modifier
        for clause in rulebook.retired
        for axiom in clause.axioms
        if isinstance(axiom, a.ModifierOf) and axiom.modifier in idle
    }
    purposes = [purpose for purpose in rulebook.vocabulary.purposes if purpose not in known.purposes]
    carrying = [a.ModifierOf(carriers.get(purpose, "Unused Modifier"), purpose=purpose) for purpose in purposes]
    yield from carrying
    yield from (a.ModifierOf(name) for name in lost if all(name != each.modifier for each in carrying))
