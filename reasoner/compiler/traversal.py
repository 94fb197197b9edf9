"""Walking the core form."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar, assert_never

from rulewright.reasoner.compiler import ir

_Node = TypeVar("_Node", bound=ir.Node)


def parts(node: ir.Node) -> tuple[str | ir.Node, ...]:
    """The terms and nodes that stand directly in a node."""
    match node:
        case ir.Atom() | ir.Total():
            return node.terms
        case ir.Body():
            return node.conditions
        case ir.OneOf():
            return node.atoms
        case ir.Distinct():
            return node.one, node.other
        case ir.Compare():
            return node.left, node.right
        case ir.Not():
            return (node.body,)
        case ir.Or():
            return node.bodies
        case ir.Arithmetic():
            return node.operands
        case ir.Aggregate():
            return (node.value, node.body) if node.value else (node.body,)
        case ir.Conditional():
            return node.keys
        case ir.Roll():
            return *node.terms, *filter(None, (node.count, node.operand, node.each)), *node.rules
        case ir.Naturals():
            return (node.atom,)
        case ir.Assert() | ir.Adjust():
            return (node.atom, node.value) if node.value else (node.atom,)
        case ir.Event():
            return node.arguments
        case ir.Constant() | ir.Parameter() | ir.SwitchOff():
            return ()
        case _:
            assert_never(node)


def walk(*nodes: ir.Node | None) -> Iterator[ir.Node]:
    """Every node at or beneath these, parents first."""
    for node in nodes:
        if node is not None:
            yield node
            yield from walk(*[part for part in parts(node) if not isinstance(part, str)])


def rolls_in(*nodes: ir.Node | None) -> list[ir.Roll]:
    return [each for each in walk(*nodes) if type(each) is ir.Roll]


def rewrite(node: _Node, change: Callable[[ir.Node], ir.Node | None]) -> _Node:
    """A copy in which each outermost node that `change` has a replacement for is replaced."""

    def rewritten(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(rewritten, part))
        if isinstance(part, ir.Node) and (changed := change(part)):
            return changed
        if isinstance(part, ir.Node | ir.Case):
            return replace(
                part, **{each.name: rewritten(getattr(part, each.name)) for each in fields(part) if each.compare}
            )
        return part

    result: _Node = rewritten(node)
    return result


def free_variables(*nodes: ir.Node | None) -> tuple[str, ...]:
    """The terms that the nodes name and do not themselves bind, in order of first mention."""
    if len(nodes) == 1 and type(nodes[0]) is ir.Atom:
        return tuple(dict.fromkeys(nodes[0].terms))
    named: dict[str, None] = {}
    bound: set[str] = set()
    for node in walk(*nodes):
        if isinstance(node, ir.Body):
            bound.update(each.name for each in node.variables)
        named.update((part, None) for part in parts(node) if isinstance(part, str))
    return tuple(name for name in named if name not in bound)


def can_fault(node: ir.Node | None) -> bool:
    """Whether it divides, or reads a conditional."""
    return type(node) is not ir.Atom and any(
        isinstance(each, ir.Conditional) or (isinstance(each, ir.Arithmetic) and each.operator == "/")
        for each in walk(node)
    )


def instantiated(atom: ir.Atom, names: Mapping[str, str]) -> ir.Atom:
    return ir.Atom(atom.predicate, tuple([names.get(term, term) for term in atom.terms]), atom.positive)
