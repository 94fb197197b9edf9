"""What breaks the vocabulary only in combination: an `impossible`, or a transitive relation against its denial."""

from collections.abc import Iterable

from rulewright.ontology.errors import NOWHERE, Diagnostic, raise_all
from rulewright.ontology.language.english import listed
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.database import Breach, Database
from rulewright.reasoner.engine.defeat import Given, RuleInstance, Source
from rulewright.reasoner.provenance.premises import Atom, Evaluated, Premises, chain, supports


def find_breaches(program: Program, board: Database) -> None:
    """Record each breach that a conclusion or effect has a part in. One made of stated facts alone is an error."""
    mistakes = []
    for axiom, scope in zip(program.vocabulary.impossibles, program.impossibles, strict=True):
        clause = program.vocabulary.source[axiom]
        for row in program.matcher.finder(scope)(board, {})[:20]:
            atoms, makers = _makers(program, board, Premises(program, board).of_scope(scope, row))
            if instances := _instances(makers):
                board.breaches.append(Breach(atoms, instances, clause))
                continue
            givens, say = [each for each in makers if isinstance(each, Given)], Phrasebook(program.vocabulary)
            facts = (
                listed(list(dict.fromkeys(f'"{say.statement(each.statement)}"' for each in givens))) or "this situation"
            )
            message = f"{facts} cannot be: [{clause}] says that it is impossible that {say.scope(axiom.scope)}"
            place = max((each.place for each in givens), key=lambda place: place.line, default=NOWHERE)
            mistakes.append(Diagnostic("impossible", message, place, "drop or mend one of the facts"))
    raise_all(mistakes)
    for predicate, (first, last) in board.chained:
        link = s.Related(predicate.partition(":")[2], board.names[first], board.names[last])
        denials = [each for claim, each in board.at((predicate, (first, last))) if claim[2] and each.status == "held"]
        if denials:
            atoms, makers = _makers(program, board, chain(board, link))
            denial = s.Related(link.relation, link.subject, link.object, False)
            board.breaches.append(Breach((*atoms, denial), _instances([*makers, denials[0]]), None))


def _makers(
    program: Program, board: Database, premises: Iterable[Atom | Evaluated]
) -> tuple[tuple[Atom, ...], list[Source]]:
    atoms: dict[Atom, None] = {}
    waiting = list(premises)
    for premise in waiting:
        if isinstance(premise, Evaluated):
            waiting += Premises(program, board).of_reckoned(premise)
        elif isinstance(premise, s.Related) and (links := chain(board, premise)):
            waiting += links
        else:
            atoms[premise] = None
    return tuple(atoms), [first for atom in atoms for first in supports(board, atom)[:1]]


def _instances(makers: list[Source]) -> tuple[RuleInstance, ...]:
    found = [each for maker in makers for each in (maker.causes if isinstance(maker, Given) else (maker,))]
    return tuple(each for each in dict.fromkeys(found) if isinstance(each, RuleInstance))
