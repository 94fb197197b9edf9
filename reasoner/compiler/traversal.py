"""Walking the core form."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from rulewright.reasoner.compiler import ir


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
