"""Walking and rewriting statements, sums and axioms, whatever their shape."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import Sort
from rulewright.ontology.model.vocabulary import Vocabulary

T = TypeVar("T")

# The fields of each node that hold things, alone or in a tuple.
_THING_FIELDS: dict[type, tuple[str, ...]] = {
    s.Is: ("thing",),
    s.Related: ("subject", "object", "third"),
    s.Gets: ("thing", "against"),
    s.Acts: ("things",),
    s.NumberOf: ("things",),
    s.ModifierTotal: ("thing", "against"),
    s.Lookup: ("keys", "under"),
    s.Happens: ("arguments",),
}


def walk(node: object) -> Iterator[Any]:
    """Every node at or beneath `node`, parents first."""
    if isinstance(node, tuple):
        for item in node:
            yield from walk(item)
    elif hasattr(node, "__dataclass_fields__"):
        yield node
        for value in vars(node).values():
            if value is not None and not isinstance(value, str | bool):
                yield from walk(value)


def rewrite(node: T, change: Callable[[Any], Any]) -> T:
    """A copy with `change` applied to every node, children first."""
    if node is None or type(node) in (str, bool):
        return node
    copy: Any = node
    if isinstance(node, tuple):
        copy = tuple(rewrite(item, change) for item in node)
    elif hasattr(node, "__dataclass_fields__"):
        copy = change(type(node)(**{name: rewrite(value, change) for name, value in vars(node).items()}))
    result: T = copy
    return result


def terms_of(node: object, vocabulary: Vocabulary) -> list[tuple[Sort, str]]:
    """The terms that a node itself names, each after its sort. A family of modifiers is a kind."""
    match node:
        case s.Variable(_, kinds):
            return [("kind", kind) for kind in kinds]
        case s.Is(_, kind):
            return [("kind", kind)]
        case s.Related(relation):
            return [("relation", relation)]
        case s.Gets(_, name):
            is_family = name not in vocabulary.modifiers and vocabulary.is_family(name)
            return [("kind" if is_family else "modifier", name)]
        case s.Acts(_, action):
            return [("action", action)]
        case s.NumberOf(number):
            return [("number", number)]
        case s.Happens(event):
            return [("event", event)]
        case s.Lookup(table):
            return [("table", table)]
        case s.Level(scale):
            return [("scale", scale)]
    return []


def own_things(node: object) -> Iterator[str]:
    """The things that stand directly in a node's places, in order."""
    for name in _THING_FIELDS.get(type(node), ()):
        value = getattr(node, name)
        yield from (each for each in (value if isinstance(value, tuple) else (value,)) if isinstance(each, str))


def free_things(node: object) -> tuple[str, ...]:
    """The things that a node names and does not itself bring in, in order of first mention."""
    if type(node) in (s.Is, s.Related):
        return tuple(dict.fromkeys(own_things(node)))
    named: dict[str, None] = {}
    local: set[str] = set()
    for each in walk(node):
        if isinstance(each, s.Variable):
            local.add(each.name)
        else:
            named.update(dict.fromkeys(own_things(each)))
    return tuple(name for name in named if name not in local)


def with_things(node: T, names: Mapping[str, str]) -> T:
    """A copy in which the things that stand directly in the node's places are called by other names."""

    def renamed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(renamed, value))
        return names.get(value, value) if isinstance(value, str) else value

    fields = _THING_FIELDS.get(type(node))
    return type(node)(**vars(node) | {name: renamed(getattr(node, name)) for name in fields}) if fields else node


def substitute(node: T, names: Mapping[str, str]) -> T:
    """The same throughout: a rule's statement as it reads of individuals, say."""
    plain: Any = node
    if type(node) is s.Is:
        plain = s.Is(names.get(plain.thing, plain.thing), plain.kind, plain.positive)
    elif type(node) is s.Related:
        subject, other = names.get(plain.subject, plain.subject), names.get(plain.object, plain.object)
        plain = s.Related(plain.relation, subject, other, plain.positive, names.get(plain.third, plain.third))
    elif type(node) in (s.Acts, s.NumberOf) or (type(node) is s.Gets and plain.worth is None):
        plain = with_things(node, names)
    else:
        plain = rewrite(node, lambda each: with_things(each, names))
    result: T = plain
    return result
