"""A link's parameters. Links are kept and sent around, so these names and meanings are fixed: see docs/app.md."""

import base64
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import lru_cache
from urllib.parse import urlencode

from rulewright.queries import Diagnostic, InputError

PACKED = "packed"
# Up to this many characters a link stays readable. Some chat programs and proxies cut links of twice as many.
_LONGEST_PLAIN = 1000
_MOST_UNPACKED = 4 * 2**20
_REPEATED = ("given", "house", "unknown")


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
        """In a long link, those that repeat are packed into one."""
        plain = {name: [each] if isinstance(each, str) else list(each) for name, each in vars(self).items() if each}
        packed = _packed(self.given, self.house, self.unknown)
        return {name: plain[name] for name in plain if name not in _REPEATED} | {PACKED: [packed]} if packed else plain


PARAMETERS = (*(field.name for field in fields(Link)), PACKED)


def lines_in(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(line.strip() for text in texts for line in text.splitlines() if line.strip())


def read_link(values_of: Callable[[str], list[str]]) -> Link:
    """Of a parameter that should not repeat, the last counts. Plain lines come after packed ones."""
    return _read(*(tuple(values_of(name)) for name in PARAMETERS))


@lru_cache(maxsize=16)
def _read(*values: tuple[str, ...]) -> Link:
    book, errata, given, ask, house, unknown, packed = map(lines_in, values)
    if packed:
        first = _unpacked(packed[-1])
        given, house, unknown = first[0] + given, first[1] + house, first[2] + unknown
    return Link("".join(book[-1:]), "".join(errata[-1:]), given, "".join(ask[-1:]), house, unknown)


@lru_cache(maxsize=16)
def _packed(*parts: tuple[str, ...]) -> str | None:
    """None if the lines are few enough to stay as they are."""
    if len(urlencode(dict(zip(_REPEATED, parts, strict=True)), doseq=True)) <= _LONGEST_PLAIN:
        return None
    text = "\f".join("\n".join(lines_in(lines)) for lines in parts)
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _unpacked(packed: str) -> list[tuple[str, ...]]:
    stream = zlib.decompressobj()
    try:
        parts = stream.decompress(base64.urlsafe_b64decode(packed + "=="), _MOST_UNPACKED).decode().split("\f")
    except (ValueError, zlib.error):
        parts = []
    if stream.unconsumed_tail:
        raise InputError(Diagnostic("bad-link", f"this link holds more than {_MOST_UNPACKED // 2**20} MB of text"))
    if not stream.eof or len(parts) != len(_REPEATED):
        raise InputError(Diagnostic("bad-link", "this link is cut short or damaged", hint="ask for it again, whole"))
    return [lines_in([each]) for each in parts]
