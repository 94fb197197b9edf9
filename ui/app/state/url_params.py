"""A link's parameters. Links are kept and sent around, so these names and meanings are fixed: see docs/app.md."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import lru_cache


@dataclass(frozen=True)
class Link:
    """`given`, `house` and `unknown` repeat, a line each. An empty `errata` is the server's own choice of edition."""

    book: str = ""
    errata: str = ""
    given: tuple[str, ...] = ()
    ask: str = ""
    house: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()

    def parameters(self) -> dict[str, list[str]]:
        return {name: [value] if isinstance(value, str) else list(value) for name, value in vars(self).items() if value}


PARAMETERS = tuple(field.name for field in fields(Link))


def lines_in(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(line.strip() for text in texts for line in text.splitlines() if line.strip())


def read_link(values_of: Callable[[str], list[str]]) -> Link:
    """Of a parameter that should not repeat, the last counts."""
    return _read(*(tuple(values_of(name)) for name in PARAMETERS))


@lru_cache(maxsize=16)
def _read(*values: tuple[str, ...]) -> Link:
    book, errata, given, ask, house, unknown = map(lines_in, values)
    return Link("".join(book[-1:]), "".join(errata[-1:]), given, "".join(ask[-1:]), house, unknown)
