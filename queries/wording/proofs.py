"""A derivation's steps, in the book's words."""

import re
from typing import Any, assert_never

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import label
from rulewright.ontology.model.traversal import rewrite, substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rulings.results import ProofStep
from rulewright.queries.wording.figures import as_odds
from rulewright.queries.wording.past_tense import JustBefore
from rulewright.queries.wording.plain_english import PlainEnglish
from rulewright.queries.wording.rule_sentences import Fluent
from rulewright.queries.wording.spoken_english import Spoken
from rulewright.queries.wording.statements import concluded, plainly, said, spoken, stated, step_text
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom, lift_value
from rulewright.reasoner.compiler.scenario import Step
from rulewright.reasoner.engine.instances import Given, RuleInstance
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.premises import Evaluated
from rulewright.reasoner.provenance.axiom_support import Entailment
from rulewright.reasoner.provenance.proofs import Derivation

# Only a statement with one of these reads otherwise in plain words.
_FORMULA = re.compile(r"[(*/]| - | worth | in .+ for ")


def proof_step(db: Model, step: Derivation) -> ProofStep:
    """Its clauses go by their ids in the book, before any renumbering."""
    rule = step.subject.rule.name if isinstance(step.subject, RuleInstance) else None
    statement = _statement(db, step)
    is_effect = isinstance(step.subject, RuleInstance) and step.subject.rule.trigger
    is_formula = _FORMULA.search(statement) and not is_effect
    words = _statement(db, step, Fluent) if is_formula and as_odds(statement) == statement else as_odds(statement)
    return ProofStep(
        statement,
        step.how,
        rule,
        step.clause,
        step.premises,
        step.beat,
        step.relies_on,
        _note(db.symbols.vocabulary, step),
        plainly(db.symbols.vocabulary, words),
    )


def before_the_event(db: Model, step: Derivation) -> str:
    """A step that an event's rule rests on: the event itself, or something that was so just before it."""
    is_event = isinstance(step.subject, RuleInstance) and step.subject.rule.trigger
    return _statement(db, step, None if is_event else JustBefore)


def _statement(db: Model, step: Derivation, tense: type[Fluent] | None = None) -> str:
    vocabulary, subject = db.symbols.vocabulary, step.subject

    def speaker(node: object) -> Spoken:
        return tense(vocabulary, (), node) if tense else Spoken(vocabulary)

    def words(node: object) -> str:
        return spoken(vocabulary, node, speaker(node))

    def valued(number: s.Expression, value: str) -> str:
        return f"{words(number)} {speaker(()).is_or_are(number)} {value}"

    match subject:
        case ir.Atom():
            point = lift_atom(subject)
            return valued(point, "unknown") if isinstance(point, s.NumberOf) else words(point)
        case Given():
            return words(stated(db, subject))
        case RuleInstance():
            return words(concluded(db, subject)) if tense else said(db, subject)
        case Step():
            return step_text(vocabulary, subject)
        case Evaluated(node, binding):
            written: Any = substitute(node.origin, db.named(binding))
            if isinstance(node, ir.Not):
                return (tense or Fluent)(vocabulary, (), written).anything(written)

            def with_value(each: Any) -> Any:
                return (
                    lift_value(vocabulary, each, binding[f"={each.name}"]) if isinstance(each, s.EventValue) else each
                )

            filled = rewrite(written, with_value) if any(name[0] == "=" for name in binding) else written
            if isinstance(node, ir.Compare):
                return words(filled)
            if isinstance(step.because, ir.Case) and step.because.rolled:
                return valued(filled, step.because.rolled)
            value = None if step.value is None else lift_value(vocabulary, written, step.value)
            return valued(filled, words(value) if value else "unknown")
        case _:
            assert_never(subject)


def _note(vocabulary: Vocabulary, step: Derivation) -> str:
    because = step.because
    if isinstance(because, RuleInstance):
        return because.rule.name
    if step.how == "table":
        return f"row {because.label}" if isinstance(because, ir.Case) else "no row fits what is known"
    return (
        _entailed(PlainEnglish(vocabulary), step.subject, because)
        if isinstance(because, Entailment) and isinstance(step.subject, ir.Atom)
        else ""
    )


def _entailed(say: PlainEnglish, atom: ir.Atom, why: Entailment) -> str:
    match why.how:
        case "subkind":
            return f"every {say.noun(why.kinds[:1])} is {say.kind(why.kinds[1])}"
        case "signature":
            return "it stands where only that kind can"
        case "disjoint":
            return f"nothing is both {why.kinds[0]} and {why.kinds[1]}"
        case "symmetric" | "transitive" | "at most one":
            return f'"{label(atom.symbol)}" is declared {why.how}'
        case "mode":
            source, implied = (getattr(lift_atom(each), "mode", "") for each in (why.source, atom))
            return f'"{source}" implies "{implied}"'
        case _:
            assert_never(why.how)
