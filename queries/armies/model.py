"""An army list as it was read. Numbers and keywords are kept as they are printed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

# A number, a target, a length, a range or a roll: `4`, `-1`, `3+`, `12"`, `15cm`, `3-15`, `2/6`, `D6+2`.
VALUE = re.compile(r"""(?i)[-+−]?(?:\d+(?:[.,]\d+)?|\d*D\d+)(?: ?[-+/:] ?(?:\d*D)?\d+)* ?(?:\+|"|”|''|cm|mm|in)?""")
_THOUSANDS = re.compile(r"([-+−]?[1-9]\d{0,2}(?:,\d{3})+)(\.\d+)?([^\d,]*)")
_DECIMAL_COMMA = re.compile(r"[-+−]?\d+,\d+[^\d,]*")
NOTHING = frozenset({"", "-", "–", "—", "n/a", "none"})
ROSTER_BYTES = 16 * 2**20
ROSTER_UNITS = 500


@dataclass(frozen=True)
class Weapon:
    """`count` is how many the unit has."""

    name: str
    count: int = 1
    numbers: dict[str, str] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()


@dataclass(frozen=True)
class RosterUnit:
    """One unit on the table. `name` is unique in its list, and `profile` is what the army's own book calls it."""

    name: str
    models: int = 1
    numbers: dict[str, str] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    profile: str = ""


@dataclass(frozen=True)
class Roster:
    """`notes` say what the file holds that its units do not show.

    With a book, `unknown` are the keywords and numbers that it has no logic for, and `given` sets the units up in it.
    """

    title: str
    units: tuple[RosterUnit, ...]
    notes: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    given: tuple[str, ...] = ()


def items_of(text: str) -> Iterator[str]:
    """The items of a list that commas or semicolons part, other than inside brackets."""
    depth = start = 0
    for at, character in enumerate(f"{text},"):
        depth += (character in "([") - (character in ")]")
        if character in ",;" and (depth <= 0 or at == len(text)):
            item, start = " ".join(text[start:at].split()), at + 1
            if item.casefold() not in NOTHING:
                yield item


def split_keyword(keyword: str) -> tuple[str, str | None]:
    """`Tough(3)`, `Ward (6+)` and `Deadly Demise D6` each have a name and a value."""
    if match := re.fullmatch(r"(.+?) ?\((.+)\)", keyword) or re.fullmatch(r"(.+) (\S+)", keyword):
        return (match[1], match[2]) if VALUE.fullmatch(match[2]) else (keyword, None)
    return keyword, None


def without_commas(value: str, *, grouped: bool = False) -> str:
    """`12.5` for `12,5`. `1,200` may be 1200 or 1.2, so it stays as it is unless commas are known to be `grouped`."""
    if (found := _THOUSANDS.fullmatch(value)) and (grouped or found[2] or found[1].count(",") > 1):
        return value.replace(",", "")
    return value.replace(",", ".") if _DECIMAL_COMMA.fullmatch(value) and not found else value


def two_readings(value: str) -> tuple[str, str] | None:
    """Of `1,200`: as thousands, and as a decimal."""
    found = _THOUSANDS.fullmatch(value)
    return (value.replace(",", ""), found[1].replace(",", ".").rstrip("0").rstrip(".") + found[3]) if found else None


def unique(keywords: Iterable[str]) -> tuple[str, ...]:
    """Once each, in any letter case. A keyword that is given a value is not listed bare as well."""
    found: dict[str, str] = {}
    for keyword in keywords:
        found.setdefault(keyword.casefold(), keyword)
    valued = {name.casefold() for name, value in map(split_keyword, found.values()) if value}
    return tuple(keyword for folded, keyword in found.items() if folded not in valued)


def pooled(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """Those that are alike are counted together."""
    found: dict[object, Weapon] = {}
    for each in weapons:
        key = each.name, tuple(each.numbers.items()), each.keywords
        found[key] = Weapon(
            each.name, each.count + (found[key].count if key in found else 0), each.numbers, each.keywords
        )
    return tuple(found.values())
