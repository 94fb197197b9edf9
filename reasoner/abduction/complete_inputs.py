"""Telling without a walk that nothing is in doubt: the usual case, once a table is fully described."""

from rulewright.ontology.model.axioms import TERRAIN, UNIT
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.compiler.scenario import Query
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.timeline import Timeline


def nothing_in_doubt(timeline: Timeline, query: Query) -> bool:
    """True only if, with no events, the query's slice has no conflict, no sum that fails and no number to supply."""
    db = timeline.db
    if len(timeline.moments) > 1 or not query.atoms or query.some:
        return False
    for literal in (literal for atom in query.atoms for literal in db.literals_of(atom)):
        db.require(db.slicer.of_literal(literal))
    read = {predicate for predicate, _ in predicates(query.asked)}
    read.update(predicate for rule in db.evaluated_rules() for predicate in rule.reads)
    numbers = (predicate for predicate in read if predicate.startswith("number:"))
    return all(_known_for_all(db, each) for each in numbers) and not db.has_conflicts() and not db.unworkable()


def _known_for_all(db: Model, number: str) -> bool:
    vocabulary, symbol = db.program.vocabulary, number.partition(":")[2]
    kinds = vocabulary.signatures["number", symbol].kinds
    if ("number", symbol) in vocabulary.derived:
        return True
    if len(kinds) != 1:
        return not kinds and (number, ()) in db.values
    other = {UNIT: TERRAIN, TERRAIN: UNIT}.get(vocabulary.root(kinds[0]))
    could_have = db.masks["kind:Thing"] & ~(db.entries.denying("kind", 0, db.symbols.bit[other]) if other else 0)
    return not could_have & ~db.masks[number]
