"""What passes between the server and a worker. Both are this program, so a pickle comes from nobody else."""

import hashlib
import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from rulewright.queries import OpenBook
from rulewright.queries.pages.books import BookRef, reference_to

# A worker sends any number of "progress" messages for a call, and then one of the others.
Reply = tuple[Literal["progress", "result", "refused", "failed"], Any]


@dataclass(frozen=True)
class Call:
    """A module's own function, and its arguments. If it `reports`, it is also given `progress`."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...] = ()
    keywords: tuple[tuple[str, Any], ...] = ()
    reports: bool = False

    def key(self) -> bytes:
        """The same for equal calls."""
        return hashlib.sha256(_pickled(self, lambda book: reference_to(book).key, by_value=True)).digest()

    def packed(self) -> bytes:
        """Each open book goes as a reference, which the worker opens for itself."""
        return _pickled(self, reference_to, by_value=False)


def unpacked(data: bytes, opened: Callable[[BookRef], OpenBook]) -> Call:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, reference: BookRef) -> OpenBook:
            return opened(reference)

    call: Call = Unpickler(io.BytesIO(data)).load()
    return call


def _pickled(call: Call, stand_in: Callable[[OpenBook], object], *, by_value: bool) -> bytes:
    class Pickler(pickle.Pickler):
        def persistent_id(self, value: object) -> object:
            return stand_in(value) if isinstance(value, OpenBook) else None

    data = io.BytesIO()
    pickler = Pickler(data)
    pickler.fast = by_value
    pickler.dump(call)
    return data.getvalue()
