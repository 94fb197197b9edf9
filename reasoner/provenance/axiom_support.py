"""The clauses behind the steps of a proof that no rule makes: axioms, declared values and overrides."""

from collections import deque
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.symbols import SymbolTable


class Entailment(NamedTuple):
    """Why one atom follows from a `source`: `kinds` are the narrower and the wider, or two that exclude each other."""

    how: Literal["subkind", "signature", "disjoint", "symmetric", "transitive", "at most one", "mode"]
    source: ir.Atom
    kinds: tuple[str, ...] = ()


def entailment(symbols: SymbolTable, atom: ir.Atom, source: ir.Atom) -> tuple[tuple[str, ...], Entailment | None]:
    """The clauses by which one atom follows from another, and why."""
    vocabulary, axioms, why = symbols.vocabulary, list[a.Axiom](), None
    if atom.sort == "kind":
        kinds = [kind for term, kind in symbols.implied_kinds(source) if (term,) == atom.terms]
        above = [kind for kind in kinds if atom.symbol in vocabulary.ancestors[kind]]
        apart = [(kind, pair) for kind in kinds if (pair := vocabulary.exclusion(kind, atom.symbol))]
        if atom.positive and above:
            axioms += vocabulary.path_up(above[0], atom.symbol)
            why = Entailment("subkind" if axioms else "signature", source, (above[0], atom.symbol))
        elif apart:
            kind, pair = apart[0]
            axioms += [*vocabulary.path_up(kind, pair.first), *vocabulary.path_up(atom.symbol, pair.second)]
            axioms += [pair, a.Disjoint(pair.second, pair.first)]
            why = Entailment("disjoint", source, (pair.first, pair.second))
        elif source.sort == "kind":
            axioms += vocabulary.path_up(atom.symbol, source.symbol)
            why = Entailment("subkind", source, (atom.symbol, source.symbol))
    elif atom.sort == source.sort == "relation":
        signatures = (each for each in vocabulary.source if isinstance(each, a.Signature))
        axioms += [each for each in signatures if (each.sort, each.pattern) == ("relation", atom.symbol)][:1]
        swapped = atom.terms == source.terms[::-1]
        why = Entailment("symmetric" if swapped else "transitive" if atom.positive else "at most one", source)
    elif {atom.sort, source.sort} <= {"may", "must"}:
        why = Entailment("mode", source)
    return _clauses(vocabulary, axioms), why


def modifier_clauses(
    vocabulary: Vocabulary, atom: ir.Atom | None, valued: bool, denied: tuple[str, ...] = ()
) -> tuple[str, ...]:
    """Those that give a modifier its value, unless it is `valued` anyway; or that put it in a `denied` family."""
    if atom is None or atom.sort != "modifier":
        return ()
    modifier, _, purpose = atom.symbol.rpartition(":")
    info = vocabulary.modifiers[modifier]
    if atom.positive:
        worth = info.worths.get(purpose or None)
        declared = [a.ModifierOf(modifier, family, purpose or None, worth) for family in info.families]
        return _clauses(vocabulary, declared)[:1] if worth and not valued else ()
    for family in () if modifier in denied else denied:
        for axiom in vocabulary.source:
            if (
                isinstance(axiom, a.ModifierOf)
                and axiom.modifier == modifier
                and family in vocabulary.ancestors[axiom.family]
            ):
                return _clauses(vocabulary, [axiom, *vocabulary.path_up(axiom.family, family)])
    return ()


def override_clauses(rulebook: Rulebook, winner: str, loser: str) -> tuple[str, ...]:
    """The clauses that state the overrides from one rule to another, leaving out assumed ones if that can be done."""
    for with_assumed in (False, True):
        routes: dict[str, tuple[str, ...]] = {winner: ()}
        waiting = deque([winner])
        while waiting and loser not in routes:
            rule = waiting.popleft()
            for beaten, clause in rulebook.overridden_by.get(rule, ()):
                if beaten not in routes and (with_assumed or not rulebook.clauses[clause].assumed):
                    routes[beaten] = (*routes[rule], clause)
                    waiting.append(beaten)
        if loser in routes:
            return tuple(dict.fromkeys(routes[loser]))
    return ()


def _clauses(vocabulary: Vocabulary, axioms: Iterable[a.Axiom]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(vocabulary.source[axiom] for axiom in axioms if axiom in vocabulary.source))
