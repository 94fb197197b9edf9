"""The clauses behind the steps of a proof that no rule makes: axioms, declared values and overrides."""

from collections import deque
from collections.abc import Iterable

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.vocabulary import Vocabulary


def grounds_for(vocabulary: Vocabulary, atom: object, source: object) -> tuple[tuple[str, ...], str]:
    """The clauses by which one statement follows from another, and the reason in words."""
    axioms: list[a.Axiom] = []
    note = ""
    if isinstance(atom, s.Is):
        kinds = [each.kind for each in kinds_implied(vocabulary, source) if each.thing == atom.thing]
        above = [kind for kind in kinds if atom.kind in vocabulary.ancestors[kind]]
        apart = [(kind, pair) for kind in kinds if (pair := vocabulary.exclusion(kind, atom.kind))]
        if atom.positive and above:
            axioms += vocabulary.path_up(above[0], atom.kind)
            note = f"every {above[0]} is {with_article(atom.kind)}" if axioms else "it stands where only that kind can"
        elif apart:
            kind, pair = apart[0]
            axioms += [
                *vocabulary.path_up(kind, pair.first),
                *vocabulary.path_up(atom.kind, pair.second),
                pair,
                a.Disjoint(pair.second, pair.first),
            ]
            note = f"nothing is both {pair.first} and {pair.second}"
        elif isinstance(source, s.Is):
            axioms += vocabulary.path_up(atom.kind, source.kind)
            note = f"every {atom.kind} is {with_article(source.kind)}"
    elif isinstance(atom, s.Related) and isinstance(source, s.Related):
        axioms += [
            each
            for each in vocabulary.source
            if isinstance(each, a.Signature) and (each.sort, each.pattern) == ("relation", atom.relation)
        ][:1]
        swapped = (atom.subject, atom.object) == (source.object, source.subject)
        option = "symmetric" if swapped else "transitive" if atom.positive else "at most one"
        note = f'"{a.label(atom.relation)}" is declared {option}'
    elif isinstance(atom, s.Acts) and isinstance(source, s.Acts):
        note = f'"{source.mode}" implies "{atom.mode}"'
    return _clauses(vocabulary, axioms), note


def value_clause(vocabulary: Vocabulary, conclusion: object, rule: Rule | None = None) -> tuple[str, ...]:
    """For a modifier, the clauses that give its value, and that put it in the family which its rule denies."""
    if not isinstance(conclusion, s.Gets):
        return ()
    modifier, info = conclusion.modifier, vocabulary.modifiers[conclusion.modifier]
    worth = info.worths.get(conclusion.purpose)
    if conclusion.positive:
        valued = [a.ModifierOf(modifier, family, conclusion.purpose, worth) for family in info.families]
        return _clauses(vocabulary, valued)[:1] if worth and conclusion.worth is None else ()
    named = [
        each.modifier for each in (rule.conclusions if rule else ()) if isinstance(each, s.Gets) and not each.positive
    ]
    for family in () if modifier in named else named:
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
