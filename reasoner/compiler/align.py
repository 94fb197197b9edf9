"""Giving two programs the same names for the terms that one of them has renamed."""

from dataclasses import replace

from rulewright.ontology.editions.rename import rename_term
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.notations import add_notations
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.pipeline import compile_program
from rulewright.reasoner.compiler.program import Program


def aligned(program: Program, other: Program) -> Program:
    """The program with each term that `other` has under one of its aliases called by that name, which both can read."""
    vocabulary, rulebook = program.vocabulary, program.rulebook
    in_force = {_term_of(axiom) for axiom in other.vocabulary.source}
    renames = {
        (each.sort, each.term): each.alias
        for each in vocabulary.aliases
        if _declares(other.vocabulary, each.sort, each.alias)
        and not _declares(vocabulary, each.sort, each.alias)
        and (each.sort, each.term) not in in_force
    }
    if not renames:
        return program
    clauses, retired = dict(rulebook.clauses), list(rulebook.retired)
    for (sort, term), name in renames.items():
        family = sort == "kind" and vocabulary.is_family(term)
        clauses = {id: rename_term(each, sort, term, name, family=family) for id, each in clauses.items()}
        retired = [rename_term(each, sort, term, name, family=family) for each in retired]
    # A table's cells name kinds as they were written.
    spellings = [
        a.Alias(each.sort, renames.get((each.sort, each.term), each.term), each.alias) for each in vocabulary.aliases
    ]
    spellings += [a.Alias(sort, name, term) for (sort, term), name in renames.items()]
    axioms = [(id, axiom) for id, clause in clauses.items() for axiom in clause.axioms]
    renamed = Vocabulary(axioms, [*(axiom for each in retired for axiom in each.axioms), *spellings])
    rules = {rule.name: rule for clause in clauses.values() for rule in clause.rules}
    add_notations(renamed, rules.values(), rulebook.book.all_clauses)
    return compile_program(replace(rulebook, clauses=clauses, retired=tuple(retired), vocabulary=renamed, rules=rules))


def _term_of(axiom: a.Axiom) -> tuple[a.Sort, str] | None:
    if isinstance(axiom, a.KindOf | a.State):
        return "kind", axiom.kind
    if isinstance(axiom, a.ModifierOf):
        return "modifier", axiom.modifier
    return (axiom.sort, axiom.pattern) if isinstance(axiom, a.Signature) else None


def _declares(vocabulary: Vocabulary, sort: a.Sort, term: str) -> bool:
    if sort == "kind":
        return term in vocabulary.parents
    return term in vocabulary.modifiers if sort == "modifier" else (sort, term) in vocabulary.signatures
