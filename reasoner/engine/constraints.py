"""Integrity constraints: an `impossible`, or a transitive relation against its denial."""

from collections.abc import Iterable

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.instances import Given, Rolls, RuleInstance, Source
from rulewright.reasoner.engine.model import Breach, Model
from rulewright.reasoner.engine.premises import Evaluated, Premise, Premises, chain, supports
from rulewright.reasoner.engine.rejections import Impossible, reject_all

_MATCHES_TOLD = 20


def checked_model(
    program: Program,
    names: tuple[str, ...],
    givens: list[Given],
    previous: Model | None = None,
    rolls: Rolls | None = None,
) -> Model:
    """With each breach that a conclusion or effect has a part in. One made of stated facts alone is rejected."""
    db, problems = Model(program, names, givens, previous, rolls), []
    for n, (clause, body) in enumerate(program.constraints):
        if previous and not previous.breaches and db.is_as_before(body):
            continue
        for binding in db.matches(body, {})[:_MATCHES_TOLD]:
            atoms, makers = _makers(db, Premises(db).of_body(body, binding))
            if instances := _instances(makers):
                db.breaches.append(Breach(atoms, instances, clause))
            else:
                problems.append(Impossible(n, tuple(each for each in makers if isinstance(each, Given))))
    reject_all(problems)
    denied = {predicate for predicate in sorted(db.symbols.transitive) if _is_denied(db, predicate)}
    for cell in [cell for cell in db.chained if cell[0] in denied] if denied else ():
        link = ir.Atom(cell[0], tuple([db.names[n] for n in cell[1]]))
        if denials := [each for literal, each in db.at(cell) if literal.no and each.status == "held"]:
            atoms, makers = _makers(db, chain(db, link))
            db.breaches.append(Breach((*atoms, link.signed(False)), _instances([*makers, denials[0]]), None))
    return db


def _is_denied(db: Model, relation: str) -> bool:
    """If so, all its links are worked out."""
    speakers = db.slicer.speakers.get(relation, ())
    by_rule = any(pattern.no and rule.trigger is None for rule, pattern in speakers)
    by_fact = bool(speakers) and any(not each.atom.positive and each.atom.predicate == relation for each in db.givens)
    return (by_rule or by_fact) and bool(db.having(relation))


def _makers(db: Model, premises: Iterable[Premise]) -> tuple[tuple[ir.Atom, ...], list[Source]]:
    atoms: dict[ir.Atom, None] = {}
    waiting = list(premises)
    for premise in waiting:
        if isinstance(premise, Evaluated):
            waiting += Premises(db).of_evaluated(premise)
        elif links := chain(db, premise):
            waiting += links
        else:
            atoms[premise] = None
    return tuple(atoms), [first for atom in atoms for first in supports(db, atom)[:1]]


def _instances(makers: list[Source]) -> tuple[RuleInstance, ...]:
    found = [each for maker in makers for each in (maker.causes if isinstance(maker, Given) else (maker,))]
    return tuple(each for each in dict.fromkeys(found) if isinstance(each, RuleInstance))
