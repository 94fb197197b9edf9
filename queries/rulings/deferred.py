"""Explanations that are worked out and worded only when they are first read."""

import threading
from collections.abc import Callable
from typing import Any

from rulewright.queries.rulings.results import Explanation, Reason


class _Deferred(Explanation):
    """Reading anything but its reasons, its class included, turns it into the plain Explanation that it stands for."""

    def __getattribute__(self, name: str) -> Any:
        state = object.__getattribute__(self, "__dict__")
        if waiting := state.get("waiting"):
            make, reasons, lock = waiting
            with lock:
                if name == "reasons":
                    return state["reasons"] if "reasons" in state else state.setdefault("reasons", reasons())
                if "waiting" in state:
                    state.update(vars(make()))
                    object.__setattr__(self, "__class__", Explanation)
                    del state["waiting"]
        return object.__getattribute__(self, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))


def deferred(
    make: Callable[[], Explanation], reasons: Callable[[], tuple[Reason, ...]], lock: "threading.Lock"
) -> Explanation:
    """Those that read one timeline share a `lock`, since reading a timeline fills it in."""
    explanation = object.__new__(_Deferred)
    object.__getattribute__(explanation, "__dict__")["waiting"] = make, reasons, lock
    return explanation
