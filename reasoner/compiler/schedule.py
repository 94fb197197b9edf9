"""The order in which heads are applied and settled."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from rulewright.reasoner.compiler.normalize import NormalRule

# A head's nodes are 3 * its index plus each of these.
APPLIES: Final = 0
STRUCK: Final = 1
SETTLED: Final = 2


@dataclass(frozen=True, eq=False)
class Stage:
    """Heads to apply, then heads to settle. A stage that `loops` is repeated until nothing more holds."""

    applies: tuple[NormalRule, ...]
    settles: tuple[NormalRule, ...]
    loops: bool


@dataclass(frozen=True)
class Schedule:
    """`needs[node]` are the nodes that it waits for. The nodes after the heads' are those of `topics`."""

    stages: tuple[Stage, ...]
    needs: list[list[int]]
    topics: dict[str, int]

    def upstream(self, heads: Iterable[NormalRule] = (), topics: Iterable[str] = ()) -> set[int]:
        """The indexes of every head that settling these heads, or knowing these topics, can depend on."""
        waiting = [3 * head.index + SETTLED for head in heads] + [
            self.topics[name] for name in topics if name in self.topics
        ]
        seen = set(waiting)
        limit = len(self.needs) - len(self.topics)
        while waiting:
            node = waiting.pop()
            whole = [node - node % 3 + SETTLED] if node < limit else []
            for other in (*self.needs[node], *whole):
                if other not in seen:
                    seen.add(other)
                    waiting.append(other)
        return {node // 3 for node in seen if node < limit}

    def only(self, indexes: set[int] | None, *, standing: bool = True) -> tuple[Stage, ...]:
        """The stages of some heads, or of all: those of standing rules, or else those of when rules."""

        def chosen(heads: tuple[NormalRule, ...]) -> tuple[NormalRule, ...]:
            return tuple(
                head
                for head in heads
                if (head.rule.trigger is None) == standing and (indexes is None or head.index in indexes)
            )

        stages = (Stage(chosen(stage.applies), chosen(stage.settles), stage.loops) for stage in self.stages)
        return tuple(stage for stage in stages if stage.applies or stage.settles)
