"""The ways in which the rules might change a unit's state. They are candidates until the engine plays them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rule_graph.rule_edges import excluded_states, required_kinds

_LONGEST_CHAIN = 3


@dataclass(frozen=True)
class Route:
    """Conclusion number `part` of the first of the `rules` starts it, for that rule's thing `subject`.

    The others carry it on, over `events` events in all. `through` is a state that counts as this one.
    On a scale, `number` is the number that changes, and `state` is a level or a direction.
    """

    state: str
    begins: bool
    rules: tuple[str, ...]
    part: int
    subject: str
    events: int
    through: str | None = None
    number: str | None = None


def routes(rulebook: Rulebook) -> list[Route]:
    direct = [each for rule in rulebook.rules.values() for each in _direct(rule, rulebook.vocabulary)]
    moved = {each.number for each in direct if each.events}
    found = latest = [each for each in direct if each.number is None or each.number in moved]
    for _ in range(_LONGEST_CHAIN - 1):
        latest = [each for route in latest if route.events for each in _set_off(route, rulebook)]
        found = [*found, *latest]
    counts = [(source, each) for each in direct if (source := counted_from(each, rulebook))]
    return found + [
        replace(route, state=each.state, rules=(*route.rules, *each.rules), through=source)
        for route in found
        for source, each in counts
        if route.events and route.state == source and not route.number
    ]


def counted_from(route: Route, rulebook: Rulebook) -> str | None:
    """The state that is all that a standing rule asks for."""
    rule, vocabulary = rulebook.rules[route.rules[0]], rulebook.vocabulary
    if route.events or route.number or not route.begins or rule.things[1:]:
        return None
    if not all(isinstance(each, s.Is) for each in rule.conditions):
        return None
    kinds = set(required_kinds(rule, route.subject)) - set(a.BUILT_IN)
    return kinds.pop() if len(kinds) == 1 and kinds <= vocabulary.states else None


def _direct(rule: Rule, vocabulary: Vocabulary) -> Iterator[Route]:
    events = int(rule.trigger is not None)
    for part, conclusion in enumerate(rule.conclusions):
        match conclusion:
            case s.Is(thing, kind, positive):
                above = sorted(vocabulary.ancestors[kind] & vocabulary.states)
                changes = [(each, positive) for each in above if positive or events or each == kind]
                changes += [(each, False) for each in excluded_states(vocabulary, kind) if positive and events]
                yield from (Route(*each, (rule.name,), part, thing, events) for each in changes)
            case s.Compare(_, s.NumberOf(name, (thing,)) as number, value) | s.Adjust(
                s.NumberOf(name, (thing,)) as number, _, value
            ):
                if not (scale := vocabulary.scale_of(number)) or vocabulary.is_detail(number) or value == number:
                    continue
                if isinstance(conclusion, s.Adjust):
                    fixed = isinstance(value, s.Constant) and value.value > 0
                    state = f"{scale} {conclusion.direction if fixed else 'changed'}"
                else:
                    state = value.name if isinstance(value, s.Level) else f"{scale} changed"
                yield Route(state, True, (rule.name,), part, thing, events, number=name)


def _set_off(route: Route, rulebook: Rulebook) -> Iterator[Route]:
    """By a rule that queues the route's event, if the unit is that event's subject or has a part in both events."""
    trigger = rulebook.rules[route.rules[0]].trigger
    if trigger is None or route.subject not in trigger.arguments:
        return
    at = trigger.arguments.index(route.subject)
    for rule in rulebook.rules.values():
        for part, each in enumerate(rule.conclusions):
            if isinstance(each, s.Happens) and each.event == trigger.event and rule.name not in route.rules:
                subject = each.arguments[at]
                if isinstance(subject, str) and rule.trigger and (not at or subject in rule.trigger.arguments):
                    rules = (rule.name, *route.rules)
                    yield replace(route, rules=rules, part=part, subject=subject, events=route.events + 1)
