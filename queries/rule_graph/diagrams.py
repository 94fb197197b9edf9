"""Pictures of a whole edition, as data: its taxonomies, and the ways into and out of its states."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rule_graph.elements import Link, Node
from rulewright.queries.rule_graph.network import network_of
from rulewright.queries.rule_graph.rule_edges import level_id, required_kinds
from rulewright.reasoner.compiler.inline_lets import inline_lets

_TESTS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_HEADINGS = {a.UNIT: "Units", "state": "States", a.TERRAIN: "Terrain", a.MODIFIER: "Modifiers", a.THING: "Other things"}
_NONE: Sequence[str | None] = (None,)
_Move = tuple[str | None, str | None, bool]


@dataclass(frozen=True)
class Taxonomy:
    """Each link leads up, from a kind or modifier to what it falls under. A node may have several."""

    title: str
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Transition:
    """A rule takes a unit from the node `source` to the node `target`.

    No `source`: from any state. No `target`: out of the state, into no other. No `event`: it is a standing rule, which
    holds for as long as its conditions do. `varies` says that the level reached depends on a sum.
    """

    source: str | None
    target: str | None
    event: str | None
    rule: str
    clause: str
    varies: bool = False


@dataclass(frozen=True)
class StateDiagram:
    """`nodes` are the states, each scale and its levels, best first. `links` say which is a kind or level of which."""

    nodes: tuple[Node, ...]
    links: tuple[Link, ...]
    transitions: tuple[Transition, ...]


def taxonomies(book: OpenBook) -> tuple[Taxonomy, ...]:
    """Units, states, terrain, modifiers and other things, leaving out any of which the edition has none."""
    network, vocabulary = network_of(book), book.rulebook.vocabulary
    groups: dict[str, list[Link]] = {group: [] for group in _HEADINGS}
    for link in network.taxonomy:
        node = network.nodes[link.source]
        if (
            link.how in ("is a kind of", "belongs to")
            and node.in_force
            and node.sort != "level"
            and node.name not in a.BUILT_IN
        ):
            root = a.MODIFIER if node.sort == "modifier" else vocabulary.root(node.name)
            groups["state" if node.sort == "state" else root].append(link)
    return tuple(
        Taxonomy(_HEADINGS[group], network.ends_of(links), tuple(links)) for group, links in groups.items() if links
    )


def state_diagram(book: OpenBook) -> StateDiagram:
    network, rulebook = network_of(book), book.rulebook
    transitions = [
        Transition(
            source,
            target,
            a.label(rule.trigger.event) if rule.trigger else None,
            name,
            rulebook.clause_of[name],
            varies,
        )
        for name, rule in rulebook.rules.items()
        for source, target, varies in dict.fromkeys(_moves(inline_lets(rule), rulebook.vocabulary))
        if source != target
    ]
    used = {end for each in transitions for end in (each.source, each.target)}
    nodes = {
        id: node
        for id, node in network.nodes.items()
        if node.sort in ("state", "scale", "level") and (node.in_force or id in used)
    }
    links = [each for each in network.taxonomy if each.source in nodes and each.target in nodes]
    return StateDiagram(tuple(nodes.values()), tuple(links), tuple(transitions))


def _moves(rule: Rule, vocabulary: Vocabulary) -> Iterator[_Move]:
    changes = [each for each in rule.conclusions if isinstance(each, s.Is) and each.kind in vocabulary.states]
    for thing in dict.fromkeys(each.thing for each in changes):
        left = [f"kind:{each.kind}" for each in changes if each.thing == thing and not each.positive]
        entered = [f"kind:{each.kind}" for each in changes if each.thing == thing and each.positive]
        for source in left or _states(rule, thing, vocabulary) or _NONE:
            yield from ((source, target, False) for target in entered or _NONE)
    for conclusion in rule.conclusions:
        match conclusion:
            case s.Compare(_, s.NumberOf() as number, value) | s.Adjust(number, _, value):
                if scale := vocabulary.scale_of(number):
                    yield from _on_a_scale(rule, conclusion, number, value, scale, vocabulary)


def _on_a_scale(
    rule: Rule, conclusion: s.Conclusion, number: s.NumberOf, value: s.Expression, scale: str, vocabulary: Vocabulary
) -> Iterator[_Move]:
    levels, allowed = vocabulary.scales[scale], _levels(rule.conditions, number, vocabulary)
    if isinstance(conclusion, s.Adjust):
        steps = int(value.value) if isinstance(value, s.Constant) else 1
        for level in levels if allowed is None else allowed:
            place = levels.index(level) + (steps if conclusion.direction == "down" else -steps)
            reached = levels[max(0, min(place, len(levels) - 1))]
            yield level_id(scale, level), level_id(scale, reached), not isinstance(value, s.Constant)
        return
    states = _states(rule, number.things[0], vocabulary) if number.things else []
    for source in (states or _NONE) if allowed is None else [level_id(scale, each) for each in allowed]:
        for level in (value.name,) if isinstance(value, s.Level) else levels:
            yield source, level_id(scale, level), not isinstance(value, s.Level)


def _states(rule: Rule, thing: str, vocabulary: Vocabulary) -> list[str]:
    """The narrowest states that the rule asks of a thing or, failing any, the levels."""
    sides = [
        each for one in rule.conditions if isinstance(one, s.AnyOf) for side in one.scopes for each in side.conditions
    ]
    kinds = required_kinds(rule, thing) + [
        each.kind for each in sides if isinstance(each, s.Is) and each.thing == thing
    ]
    states = [kind for kind in dict.fromkeys(kinds) if kind in vocabulary.states]
    wider = {above for kind in states for above in vocabulary.ancestors[kind] - {kind}}
    if states:
        return [f"kind:{kind}" for kind in states if kind not in wider] or [f"kind:{states[0]}"]
    compared = (each.left for each in (*rule.conditions, *sides) if isinstance(each, s.Compare))
    return [
        level_id(vocabulary.scale_of(number) or "", level)
        for number in dict.fromkeys(compared)
        if isinstance(number, s.NumberOf) and number.things == (thing,)
        for level in _levels(rule.conditions, number, vocabulary) or ()
    ]


def _levels(conditions: Sequence[s.Condition], number: s.NumberOf, vocabulary: Vocabulary) -> list[str] | None:
    """The levels at which the conditions let a number stand, or None if they do not say."""
    levels = vocabulary.scales.get(vocabulary.scale_of(number) or "", ())
    limits: list[list[str]] = []
    for condition in conditions:
        match condition:
            case s.Compare(test, left, s.Level(_, name)) if left == number:
                # The better level is the greater one, and comes first.
                limits.append([each for each in levels if _TESTS[test](levels.index(name), levels.index(each))])
            case s.AnyOf(scopes):
                sides = [_levels(side.conditions, number, vocabulary) for side in scopes]
                if None not in sides:
                    limits.append([each for side in sides for each in side or ()])
            case s.Absent(s.Body((), (only,))) if (barred := _levels([only], number, vocabulary)) is not None:
                if isinstance(only, s.Compare):
                    limits.append([each for each in levels if each not in barred])
    return [each for each in levels if all(each in limit for limit in limits)] if limits else None
