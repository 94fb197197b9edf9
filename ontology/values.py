"""`@immutable`, for the hundred or so classes of syntax and results that every command defines as it starts.

`dataclass(frozen=True)` compiles six methods for each class, which comes to a quarter of a quick `ask`.
This compiles only `__init__`, and leaves it to mypy to see that no field is assigned. Public results stay frozen.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: type[T]) -> type[T]:
    """A dataclass that compares, hashes and prints as a frozen one does."""
    # With no docstring, `dataclass` would make one from the signature, slowly.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(eq=False, repr=False)(cls)
    compared = _getter([each.name for each in fields(made) if each.compare])
    hashed = _getter([each.name for each in fields(made) if (each.compare if each.hash is None else each.hash)])
    made.__eq__ = lambda self, other: compared(self) == compared(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(hashed(self))
    made.__repr__ = _printed
    return cls


def _getter(names: Sequence[str]) -> Callable[[object], object]:
    return attrgetter(*names) if names else lambda _: ()


def _printed(value: Any) -> str:
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(shown)})"
