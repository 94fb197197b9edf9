"""Automatic numbering, which Word and HTML keep out of the text and work out when they show it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from xml.etree.ElementTree import Element

_ROMAN = ((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL"))
_ROMAN_UNITS = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))


def spell(count: int, style: str) -> str:
    """A counter in one of Word's styles, such as `lowerLetter`."""
    text = f"{count:02}" if style == "decimalZero" else str(count)
    if style.endswith("Letter") and 0 < count < 260:
        text = chr(ord("A") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif style.endswith("Roman") and 0 < count < 4000:
        text = ""
        for worth, letters in _ROMAN + _ROMAN_UNITS:
            times, count = divmod(count, worth)
            text += letters * times
    return text.lower() if style.startswith("lower") else text


def value(element: Element | None, path: str) -> str | None:
    """The `val` of a Word element's descendant."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "")


def whole(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,4}", text) else otherwise


@dataclass(frozen=True)
class _Level:
    start: int = 1
    style: str = "decimal"
    pattern: str = ""
    legal: bool = False
    paragraph_style: str | None = None


class Numbering:
    """A Word file's lists. Ask for each paragraph's label in reading order."""

    def __init__(self, root: Element) -> None:
        abstract = {each.get("abstractNumId"): each for each in root.findall("abstractNum")}
        linked = {value(each, "styleLink"): key for key, each in abstract.items() if value(each, "styleLink")}
        self._levels: dict[str, dict[int, _Level]] = {}
        self._family: dict[str, str | None] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        shared = {key: _levels(each.findall("lvl")) for key, each in abstract.items()}
        for each in root.findall("num"):
            name, family = each.get("numId", ""), value(each, "abstractNumId")
            family = linked.get(value(abstract.get(family), "numStyleLink"), family)
            self._family[name] = family
            self._levels[name] = shared.get(family, {}) | _levels(each.findall("lvlOverride/lvl"))
            for override in each.findall("lvlOverride"):
                if (start := value(override, "startOverride")) is not None:
                    self._restarts[name, whole(override.get("ilvl"), 0)] = whole(start, 1)

    def depth_of(self, name: str, paragraph_style: str) -> int:
        """The level of a list that a paragraph style is tied to."""
        levels = self._levels.get(name, {})
        return next((depth for depth, level in levels.items() if level.paragraph_style == paragraph_style), 0)

    def label(self, name: str, depth: int) -> str:
        levels = self._levels.get(name, {})
        if depth not in levels:
            return ""
        own, counts = levels[depth], self._counts[self._family[name]]
        counts[depth] = self._restarts.pop((name, depth), counts.get(depth, own.start - 1) + 1)
        for other in range(9):
            if other > depth:
                counts.pop(other, None)
            else:
                counts.setdefault(other, levels.get(other, _Level()).start)
        if own.style == "bullet":
            return "-"

        def counter(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            level = levels.get(at, _Level())
            return spell(counts.get(at, level.start), "decimal" if own.legal else level.style)

        return re.sub(r"%([1-9])", counter, own.pattern[:60])


def _levels(elements: list[Element]) -> dict[int, _Level]:
    return {
        min(8, whole(each.get("ilvl"), 0)): _Level(
            whole(value(each, "start"), 0),
            value(each, ".//numFmt") or "decimal",
            value(each, "lvlText") or "",
            each.find("isLgl") is not None,
            value(each, "pStyle"),
        )
        for each in elements
    }
