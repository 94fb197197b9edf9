"""Solving goals that may depend on each other in circles, or in chains too long for recursion."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")
_DEEPEST = 30


class Goals(Generic[T]):
    """Each goal's value starts as `least` and must only grow. Rounds are repeated until none does."""

    def __init__(self, least: T) -> None:
        self._least = least
        self._values: dict[Hashable, T] = {}
        self._started: set[Hashable] = set()
        self._open: set[Hashable] = set()
        self._put_off: dict[Hashable, Callable[[], T]] = {}
        self._guessed = self._grew = False

    def value(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key in self._started:
            self._guessed |= key in self._open
        elif len(self._open) >= _DEEPEST:
            self._guessed, self._grew = True, self._grew or key not in self._put_off
            self._put_off[key] = work_out
        else:
            self._started.add(key)
            self._open.add(key)
            value = work_out()
            self._open.remove(key)
            self._grew |= value != self._values.get(key, self._least)
            self._values[key] = value
        return self._values.get(key, self._least)

    def solve(self, root: Callable[[], T]) -> T:
        while True:
            self._started.clear()
            self._guessed = self._grew = False
            for key, work_out in reversed(list(self._put_off.items())):
                self.value(key, work_out)
            value = root()
            if not (self._guessed and self._grew):
                return value
