"""Lifting: from what the reasoner found, in the core form, back to the book's own statements."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import assert_never

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.notations import notation_of
from rulewright.ontology.model.printed_numbers import converted
from rulewright.ontology.model.traversal import substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import Fact, Value, notation_given
from rulewright.reasoner.compiler.traversal import rolls_in

Point = s.Is | s.Related | s.Gets | s.Acts | s.NumberOf | s.DiceRule


def lift_atom(atom: ir.Atom) -> Point:
    sort, _, symbol = atom.predicate.partition(":")
    terms, positive = atom.terms, atom.positive
    if sort == "kind":
        return s.Is(terms[0], symbol, positive)
    if sort == "relation":
        return s.Related.of(symbol, terms, positive)
    if sort == "number":
        return s.NumberOf(symbol, terms)
    if sort == "modifier":
        modifier, _, purpose = symbol.rpartition(":")
        return s.Gets(terms[0], modifier, positive, purpose or None, terms[1] if terms[1:] else None)
    if sort == "dice":
        effect, faces, number = ir.dice_parts(atom)
        return s.DiceRule(effect, s.NumberOf(number, terms), faces, None, positive)
    if sort == "may":
        return s.Acts("may" if positive else "may not", symbol, terms)
    return s.Acts("must" if positive else "need not", symbol, terms)


def lift_value(
    vocabulary: Vocabulary, like: s.Expression, number: ir.Number, notation: s.Notation = ""
) -> s.Constant | s.Level:
    """A worked-out value as it would be written: a level if `like` is on a scale, or else in the notation of `like`."""
    if scale := vocabulary.scale_of(like):
        return _written(vocabulary, scale, number)
    notation = notation or notation_of(vocabulary, like)
    return s.Constant(converted(Fraction(number), vocabulary.length_unit, notation), notation)


def lift_fact(vocabulary: Vocabulary, fact: Fact) -> s.Statement:
    point, value = lift_atom(fact.atom), fact.value
    if isinstance(point, s.NumberOf):
        known = isinstance(value, int | Fraction) and lift_value(vocabulary, point, value, notation_given(fact))
        return s.Compare("=", point, known or s.UNKNOWN)
    if isinstance(point, s.Gets) and isinstance(value, tuple):
        return replace(point, worth=s.Constant(Fraction(value[1])), operation=value[0])
    return point


def lift_event(vocabulary: Vocabulary, event: ir.Event) -> s.Happens:
    """Of an event whose numbers are constants."""
    arguments = (
        _written(vocabulary, each.scale, each.value) if isinstance(each, ir.Constant) else str(each)
        for each in event.arguments
    )
    return s.Happens(event.symbol, tuple(arguments))


def lift_conclusion(vocabulary: Vocabulary, rule: NormalRule, names: Mapping[str, str], value: Value) -> s.Conclusion:
    """A rule's conclusion about these individuals, with the value that its sum came to, if it came to one."""
    match rule.conclusion:
        case ir.Assert(atom):
            terms = tuple([names.get(term, term) for term in atom.terms])
            lifted = lift_fact(vocabulary, Fact(ir.Atom(atom.predicate, terms, atom.positive), value))
            source = written_conclusion(rule)
            if isinstance(lifted, s.DiceRule) and isinstance(source, s.DiceRule):
                return replace(lifted, amount=substitute(source.amount, names))
            return substitute(source, names) if rolls_in(rule.value) else lifted
        case ir.Adjust() | ir.Event() | ir.SwitchOff():
            written = written_conclusion(rule)
            if isinstance(written, s.Adjust) and isinstance(value, int | Fraction):
                written = replace(written, amount=lift_value(vocabulary, written.amount, value))
            return substitute(written, names)
        case _:
            assert_never(rule.conclusion)


def written_conclusion(rule: NormalRule) -> s.Conclusion:
    """The conclusion of the book's rule that it was lowered from."""
    return rule.origin.conclusions[rule.part]


def _written(vocabulary: Vocabulary, scale: str | None, number: ir.Number) -> s.Constant | s.Level:
    return vocabulary.level(scale, int(number)) if scale else s.Constant(Fraction(number))
