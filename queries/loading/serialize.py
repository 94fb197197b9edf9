"""The project's data classes as JSON, and back. Unlike a pickle, a file cannot import a module or call a function.

A value is flattened to a table in which each object stands once, and names its parts by their rows, so what was shared
stays shared. The rows come in batches of one type and one height, lowest first. A whole batch is built by `map`, with
no Python code run for each object, which makes loading as quick as unpickling.

Only a dataclass's fields are kept. Objects are filled in directly: `__init__` and `__post_init__` are not run.
"""

import dataclasses
import datetime
import json
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import Any

FORMAT = 1
_PACKAGES = ("rulewright.ontology.", "rulewright.reasoner.", "rulewright.queries.")
# Classes that hold only data, though they are not dataclasses.
_PLAIN_CLASSES = ("Vocabulary",)
_CONSTANTS = (None, False, True)
# How each is written, and read. Bit masks outgrow the digits that Python will convert in base 10.
_SCALARS: dict[type, tuple[Callable[[Any], object], Callable[[Any], object]]] = {
    int: (hex, lambda text: int(text, 16)),
    float: (float.hex, float.fromhex),
    Fraction: (lambda each: [hex(each.numerator), hex(each.denominator)], lambda pair: _fraction(*pair)),
    datetime.date: (datetime.date.isoformat, datetime.date.fromisoformat),
}
_COLLECTIONS = (tuple, list, set, frozenset, dict)
_BUILT_IN = {each.__name__: each for each in (*_SCALARS, *_COLLECTIONS)}


class FormatError(ValueError):
    """A value that cannot be stored, or bytes that are not a value stored in this format."""


def dumps(value: object) -> bytes:
    """The value may share parts, but not contain itself."""
    heights = dict.fromkeys(map(id, _CONSTANTS), 0)
    strings: list[str] = []
    root = (value,)
    batches: dict[tuple[int, type], list[tuple[Any, Sequence[object]]]] = defaultdict(list)

    def visit(item: Any) -> int:
        kind: type = type(item)
        height, parts = 0, _parts_reader(kind)(item)
        for part in parts:
            if type(part) is str:
                strings.append(part)
                continue
            below = heights.get(id(part))
            if below is None:
                below = visit(part)
            if below >= height:
                height = below + 1
        batches[height, kind].append((item, parts))
        heights[id(item)] = height
        return height

    try:
        visit(root)
    except RecursionError:
        raise FormatError("the value contains itself, or is nested too deeply") from None
    texts = {text: row for row, text in enumerate(dict.fromkeys(strings), len(_CONSTANTS))}
    rows = {id(each): row for row, each in enumerate(_CONSTANTS)}
    rows.update(zip(map(id, strings), map(texts.__getitem__, strings), strict=True))
    written, count = [], len(_CONSTANTS) + len(texts)
    for (_, kind), batch in sorted(batches.items(), key=lambda each: each[0][0]):
        items, parts = zip(*batch, strict=True)
        cells = list(map(rows.__getitem__, map(id, chain.from_iterable(parts))))
        written.append([_name(kind), _layout(kind, items, parts), cells])
        rows.update(zip(map(id, items), range(count, count := count + len(items)), strict=True))
    document = {"format": FORMAT, "strings": list(texts), "batches": written, "root": rows[id(value)]}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "surrogatepass")


def loads(data: bytes) -> Any:
    """The modules of the value's classes must have been imported already."""
    try:
        document = json.loads(data)
        if document["format"] != FORMAT:
            raise FormatError("it is in another version of the format")
        table = [*_CONSTANTS, *document["strings"]]
        for name, layout, cells in document["batches"]:
            table += _built(_BUILT_IN.get(name) or _class(name), layout, list(map(table.__getitem__, cells)))
        return table[document["root"]]
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise FormatError(f"this is not a stored value: {error}") from error


@cache
def _parts_reader(kind: type) -> Callable[[Any], Sequence[object]]:
    """A dictionary's parts are its keys and then its values. So are a plain class's, of its attributes."""
    if kind is dict:
        return lambda item: (*item, *item.values())
    if kind in _COLLECTIONS:
        return tuple
    if kind in _SCALARS or issubclass(_class(_name(kind)), Enum):
        return lambda item: ()
    if issubclass(kind, tuple):
        return tuple
    if dataclasses.is_dataclass(kind):
        names = _field_names(kind)
        return attrgetter(*names) if len(names) > 1 else lambda item: [getattr(item, name) for name in names]

    def attributes(item: object) -> Sequence[object]:
        kept = {key: part for key, part in vars(item).items() if type(getattr(kind, key, None)) is not cached_property}
        return (*kept, *kept.values())

    return attributes


def _layout(kind: Any, items: Sequence[Any], parts: Sequence[Sequence[object]]) -> object:
    """What it takes to build a batch, besides its parts."""
    if kind in _SCALARS:
        return list(map(_SCALARS[kind][0], items))
    if issubclass(kind, Enum):
        return [each.name for each in items]
    if names := _field_names(kind):
        return names
    return list(map(len, parts))


def _built(kind: Any, layout: list[Any], parts: list[Any]) -> Iterable[object]:
    if kind in _SCALARS:
        return map(_SCALARS[kind][1], layout)
    if issubclass(kind, Enum):
        return [kind[name] for name in layout]
    if names := _field_names(kind):
        if layout != names:
            raise FormatError(f"{kind.__name__} has other fields now")
        columns = [parts[n :: len(names)] for n in range(len(names))]
        if issubclass(kind, tuple):
            return map(tuple.__new__, repeat(kind), zip(*columns, strict=True))
        made = list(map(object.__new__, repeat(kind, len(parts) // len(names))))
        for name, column in zip(names, columns, strict=True):
            deque(map(object.__setattr__, made, repeat(name), column), 0)
        return made
    groups = map(islice, repeat(iter(parts)), layout)
    if kind is not dict and kind in _COLLECTIONS:
        return map(kind, groups)
    mappings = [dict(zip(each[: len(each) // 2], each[len(each) // 2 :], strict=True)) for each in map(tuple, groups)]
    if kind is dict:
        return mappings
    made = [object.__new__(kind) for _ in mappings]
    for item, attributes in zip(made, mappings, strict=True):
        for name, part in attributes.items():
            setattr(item, name, part)
    return made


@cache
def _field_names(kind: type) -> list[str]:
    if dataclasses.is_dataclass(kind):
        return [each.name for each in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ()))


def _name(kind: type) -> str:
    return kind.__name__ if kind in _BUILT_IN.values() else f"{kind.__module__}:{kind.__qualname__}"


def _class(name: str) -> type:
    """One of the project's own data classes. No module is imported to find it."""
    module, _, title = name.partition(":")
    found = vars(sys.modules[module]).get(title) if module.startswith(_PACKAGES) and module in sys.modules else None
    if not (
        isinstance(found, type)
        and found.__module__ == module
        and (
            dataclasses.is_dataclass(found) or _field_names(found) or issubclass(found, Enum) or title in _PLAIN_CLASSES
        )
    ):
        raise FormatError(f"{name} is not one of the project's data classes")
    return found


def _fraction(numerator: str, denominator: str) -> Fraction:
    return Fraction(int(numerator, 16), int(denominator, 16))
