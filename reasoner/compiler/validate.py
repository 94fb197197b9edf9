"""Refusing a rule that uses what the book as a whole declares, but this edition does not have."""

from collections.abc import Iterator

from rulewright.ontology.errors import Diagnostic, Place
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.allocation import unrepeatable_operands
from rulewright.reasoner.compiler.lower import expand_modifier_family

_AMEND = "amend this rule too"


def misfits(node: object, place: Place, vocabulary: Vocabulary) -> Iterator[Diagnostic]:
    if isinstance(node, s.Level) and vocabulary.rank(node) is None:
        yield Diagnostic("unknown-level", f"in this edition, {node.scale} has no level {node.name}", place, _AMEND)
    elif isinstance(node, s.Compare):
        if node.right != s.UNKNOWN and vocabulary.scale_of(node.left) != vocabulary.scale_of(node.right):
            yield Diagnostic("wrong-type", "in this edition, the two sides are not on one scale", place, _AMEND)
    elif isinstance(node, s.Gets):
        if node.modifier in vocabulary.modifiers and not expand_modifier_family(node, vocabulary):
            hint = f'declare it: "{node.modifier} is a modifier to {node.purpose}"'
            yield Diagnostic("wrong-purpose", f"{node.modifier} is not a modifier to {node.purpose}", place, hint)
    elif isinstance(node, s.Arithmetic):
        yield from unrepeatable_operands(node, place)
    elif isinstance(node, s.Lookup):
        try:
            tables.cases(vocabulary, node)
        except tables.BadTable as problem:
            yield Diagnostic("bad-table", str(problem), place)
