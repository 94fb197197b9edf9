"""The predicates that a rule reads and feeds. An action's are `action:SYMBOL:True` and `:False`, by their sign."""

from collections.abc import Iterator
from typing import assert_never

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.symbols import SymbolTable
from rulewright.reasoner.compiler.traversal import parts


def add_dependencies(rule: NormalRule, symbols: SymbolTable) -> None:
    rule.reads = tuple({predicate: None for predicate, _ in reads(rule)})
    rule.feeds = tuple(_feeds(rule, symbols))


def reads(rule: NormalRule) -> Iterator[tuple[str, bool]]:
    """Each predicate, and whether it has to be complete first: it is negated, aggregated or worked from."""
    yield from predicates(rule.body)
    conclusion = rule.conclusion
    worked = conclusion.arguments if isinstance(conclusion, ir.Event) else (rule.value,)
    for each in (*worked, rule.atom if isinstance(conclusion, ir.Adjust) else None):
        if each is not None and not isinstance(each, str):
            yield from predicates(each, True)


def predicates(node: ir.Body | ir.Condition | ir.Expression, complete: bool = False) -> Iterator[tuple[str, bool]]:
    match node:
        case ir.Atom(predicate):
            acts = predicate.startswith(("may:", "must:"))
            yield f"action:{node.symbol}:{node.positive}" if acts else predicate, complete
            return
        case ir.Total():
            yield from ((each.atom.predicate, True) for each in node.contributions)
        case ir.Conditional():
            kinds = {test for case in node.cases for tests in case.tests for test in tests if isinstance(test, str)}
            yield from ((f"kind:{kind}", True) for kind in sorted(kinds))
        case ir.Body():
            yield from ((f"kind:{kind}", complete) for variable in node.variables for kind in variable.kinds)
        case ir.Not() | ir.Aggregate() | ir.Roll() | ir.Naturals():
            complete = True
        case ir.OneOf() | ir.Or() | ir.Distinct() | ir.Compare() | ir.Arithmetic() | ir.Constant() | ir.Parameter():
            pass
        case _:
            assert_never(node)
    for part in parts(node):
        if not isinstance(part, str | ir.Conclusion):
            yield from predicates(part, complete)


def _feeds(rule: NormalRule, symbols: SymbolTable) -> Iterator[str]:
    """Those of the conditions that its conclusion could meet, less the kinds that it requires anyway."""
    for pattern in rule.patterns:
        if pattern.predicate == KIND:
            required = symbols.of_kinds(rule.required(rule.terms[pattern.places[0]]))[0]
            yield from symbols.predicates(pattern.yes & ~required)
        elif pattern.predicate.startswith("action:"):
            yield f"{pattern.predicate}:{bool(pattern.yes)}"
        elif pattern.yes:
            yield pattern.predicate
