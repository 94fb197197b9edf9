"""What a head reads and what it feeds, as topics: `kind:Shaken`, `relation:_ is in _`, `modifier:Shock:melee`…"""

from collections.abc import Iterator

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import KIND, SymbolTable, modifier_predicate
from rulewright.reasoner.compiler.normalize import DIFFERENT, NormalRule, expand_modifier_family, value_of


def feeds(head: NormalRule, shapes: SymbolTable) -> Iterator[str]:
    """The topics of the conditions that its conclusion could meet, less the kinds that it requires anyway."""
    for shape in head.shapes:
        if shape.predicate == KIND:
            required = shapes.of_kinds(head.required(head.places[shape.places[0]]))[0]
            yield from shapes.topics(shape.yes & ~required)
        elif shape.predicate.startswith("action:"):
            yield f"{shape.predicate}:{bool(shape.yes)}"
        elif shape.yes:
            yield shape.predicate


def reads(head: NormalRule, vocabulary: Vocabulary) -> Iterator[tuple[str, bool]]:
    """Each topic that it reads, and whether that has to be complete first: it is denied, gathered or worked from."""
    yield from topics(head.scope, vocabulary)
    sums = head.conclusion.arguments if isinstance(head.conclusion, s.Happens) else (value_of(head.conclusion),)
    adjusted = (head.conclusion.number,) if isinstance(head.conclusion, s.Adjust) else ()
    yield from topics((*sums, *adjusted), vocabulary, True)


def topics(node: object, vocabulary: Vocabulary, complete: bool = False) -> Iterator[tuple[str, bool]]:
    inner: object = ()
    match node:
        case tuple():
            for each in node:
                yield from topics(each, vocabulary, complete)
        case s.Is(_, kind):
            yield f"kind:{kind}", complete
        case s.Related(relation) if relation != DIFFERENT:
            yield f"relation:{relation}", complete
        case s.Gets():
            yield from (
                (modifier_predicate(each.modifier, each.purpose), complete)
                for each in expand_modifier_family(node, vocabulary)
            )
        case s.Acts(mode, action):
            yield f"action:{action}:{'not' not in mode}", complete
        case s.NumberOf(number):
            yield f"number:{number}", complete
        case s.ModifierTotal(_, purpose):
            served = [name for name, info in vocabulary.modifiers.items() if purpose in info.worths]
            yield from ((modifier_predicate(name, purpose), True) for name in served)
        case s.Lookup():
            inner = tables.keys_of(node)
            tests = {test for case in tables.cases(vocabulary, node) for tests in case.tests for test in tests}
            yield from ((f"kind:{kind}", True) for kind in sorted(test for test in tests if isinstance(test, str)))
        case s.Body(things, conditions):
            yield from ((f"kind:{kind}", complete) for thing in things for kind in thing.kinds)
            inner = conditions
        case s.Absent(scope):
            inner, complete = scope, True
        case s.Aggregate(_, value, _, scope):
            inner, complete = (value, scope), True
        case s.AnyOf(operands) | s.Arithmetic(_, operands):
            inner = operands
        case s.Compare(_, left, right):
            inner = (left, right)
    if inner:
        yield from topics(inner, vocabulary, complete)
