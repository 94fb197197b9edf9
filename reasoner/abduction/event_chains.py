"""Whether a chain of events could come to speak on a literal, whatever the conditions along the way."""

from collections.abc import Callable
from typing import TypeAlias

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import GroundLiteral
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.slicing import Slicer

# An event's symbol, and the individual in each of its places. None stands for anybody, or for a number.
_Event: TypeAlias = tuple[str, tuple[int | None, ...]]


class EventChains:
    """A rule speaks on a literal by `agreeing` with it, or else by clashing with it."""

    def __init__(self, slicer: Slicer, spend: Callable[[int], None]) -> None:
        self._slicer, self._spend = slicer, spend
        self._raising: dict[object, list[NormalRule]] = {}
        self._effects: dict[_Event, dict[NormalRule, list[Binding]]] = {}

    def raising(self, event: str, literal: GroundLiteral, agreeing: bool) -> list[NormalRule]:
        """The rules by which an event queues another, whose chain speaks on the like of a literal."""
        key = event, literal.cell[0], len(literal.cell[1]), literal.yes, literal.no, literal.value is None, agreeing
        if key not in self._raising:
            speakers = {rule for rule, _ in self._slicer.speaking_on(literal, agreeing=agreeing)}
            self._raising[key] = [
                rule
                for rule in self._slicer.triggered.get(event, ())
                if isinstance(rule.conclusion, ir.Event)
                and not speakers.isdisjoint(self._slicer.set_off_by(rule.conclusion.symbol))
            ]
        return self._raising[key]

    def may_reach(self, raising: NormalRule, binding: Binding, literal: GroundLiteral, agreeing: bool) -> bool:
        """Whether the chain of the event that a rule queues could speak of the literal's own individuals."""
        assert isinstance(raising.conclusion, ir.Event)
        effects = self._effects_of(_queued(raising.conclusion, binding))
        return any(
            rule.binding_for(pattern, literal.cell[1], each) is not None
            for rule, pattern in self._slicer.speaking_on(literal, agreeing=agreeing)
            for each in effects.get(rule, ())
        )

    def _effects_of(self, first: _Event) -> dict[NormalRule, list[Binding]]:
        if first not in self._effects:
            effects: dict[NormalRule, list[Binding]] = {}
            events = [first]
            for symbol, individuals in events:
                for rule in self._slicer.triggered.get(symbol, ()):
                    assert rule.trigger
                    self._spend(1)
                    places = zip(rule.trigger.arguments, individuals, strict=True)
                    binding = {name: n for name, n in places if isinstance(name, str) and n is not None}
                    effects.setdefault(rule, []).append(binding)
                    if isinstance(rule.conclusion, ir.Event) and _queued(rule.conclusion, binding) not in events:
                        events.append(_queued(rule.conclusion, binding))
            self._effects[first] = effects
        return self._effects[first]


def _queued(event: ir.Event, binding: Binding) -> _Event:
    return event.symbol, tuple(binding.get(each) if isinstance(each, str) else None for each in event.arguments)
