"""Army Forge's two exports: the text that it shares, and its JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rulewright.ontology.errors import Place, refuse
from rulewright.queries.armies.model import VALUE, Roster, RosterUnit, Weapon, items_of, pooled, split_keyword, unique

_TIMES = r"(?:(?P<count>\d{1,4}) ?[x×] )?"
UNIT_LINE = re.compile(
    rf"(?i){_TIMES}(?P<name>[^\[|]+?) ?\[(?P<models>\d{{1,4}})\] ?Q(?P<quality>\d\+?) ?D(?P<defense>\d\+?)"
    r" ?(?:\| ?(?P<cost>\d+) ?pts)?(?: ?\| ?\d+ ?XP)? ?(?:\|(?P<rules>.*))?"
)
_ITEM = re.compile(rf"(?i){_TIMES}(?P<name>[^(]+?) ?(?:\((?P<inside>.*)\))?")
_JOINED = re.compile(r"(?i)[|#] ?joined to:?")


def read_shared_text(text: str, name: str) -> Roster:
    title, units, notes, copies, joining = "", list[RosterUnit](), list[str](), list[int](), False
    for number, line in enumerate((" ".join(each.split()) for each in text.splitlines()), 1):
        if line.startswith("++"):
            title = title or line.strip("+ ").partition(" [")[0]
        elif _JOINED.fullmatch(line):
            joining = bool(units)
        elif match := UNIT_LINE.fullmatch(line):
            models, numbers = int(match["models"]), {"Quality": match["quality"], "Defense": match["defense"]}
            numbers |= {"Cost": match["cost"]} if match["cost"] else {}
            keywords = _added_up(_keywords(match["rules"] or "", match["name"], models, notes))
            notes += (
                [f"{units[-1].name} is joined to {match['name']}, and is listed as a unit of its own"]
                if joining
                else []
            )
            units.append(RosterUnit(match["name"], models, numbers, keywords, (), match["name"]))
            copies.append(int(match["count"] or 1))
            joining = False
        elif line and units:
            weapons = [_weapon(item, Place(name, number)) for item in items_of(line)]
            units[-1] = replace(units[-1], weapons=pooled([*units[-1].weapons, *weapons]))
    return Roster(
        title, tuple(unit for unit, count in zip(units, copies, strict=True) for _ in range(count)), tuple(notes)
    )


def _weapon(item: str, place: Place) -> Weapon:
    match = _ITEM.fullmatch(item)
    numbers, keywords = {}, []
    for part in items_of(match["inside"] or "") if match else ():
        if attacks := re.fullmatch(r"(?i)A(\d+|\d*D\d+)", part):
            numbers["Attacks"] = attacks[1]
        elif VALUE.fullmatch(part):
            numbers["Range"] = part.replace("”", '"').replace("''", '"')
        else:
            keywords.append(part)
    if not match or "Attacks" not in numbers:
        hint = 'a unit reads like Riflemen [5] Q4+ D5+ | 100pts, and a weapon like 5x Rifle (24", A1)'
        raise refuse("bad-roster", f'"{item[:60]}" is neither a unit nor a weapon', place, hint)
    return Weapon(match["name"], int(match["count"] or 1), numbers, unique(keywords))


def _keywords(text: str, unit: str, models: int, notes: list[str]) -> Iterator[str]:
    """An item of gear, such as `Bike(Fast, Tough(3))`, stands for the rules that it gives."""
    for item in items_of(text):
        match = _ITEM.fullmatch(item)
        if not match:
            yield item
            continue
        inside = match["inside"]
        gear = inside and not VALUE.fullmatch(inside)
        given = list(items_of(inside)) if gear else [f"{match['name']}({inside})" if inside else match["name"]]
        yield from _of_all_models(given, unit, int(match["count"] or models), models, notes)


def _of_all_models(keywords: list[str], unit: str, having: int, models: int, notes: list[str]) -> list[str]:
    if having < models and keywords:
        notes.append(f"{unit}: only {having} of its {models} models have {', '.join(keywords)}, so the unit does not")
    return keywords if having >= models else []


def _added_up(keywords: Iterable[str]) -> tuple[str, ...]:
    """Whole-number ratings of one rule add up, as when a mount makes its rider tougher."""
    totals: dict[str, int | None] = {}
    for keyword in keywords:
        name, value = split_keyword(keyword)
        if value and value.isdecimal():
            totals[name] = (totals.get(name) or 0) + int(value)
        else:
            totals.setdefault(keyword, None)
    return unique(name if total is None else f"{name}({total})" for name, total in totals.items())


def read_json(text: str, name: str) -> Roster:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        place = Place(name, getattr(error, "lineno", 0))
        raise refuse(
            "bad-roster", f"this JSON is damaged: {getattr(error, 'msg', 'it is too deep or too long')}", place
        ) from None
    if isinstance(data, dict) and ("roster" in data or "list" in data) and "units" not in data:
        hint = "export New Recruit's list as .ros or .rosz, and Army Forge's with Share as Text"
        raise refuse(
            "bad-roster", "this JSON names its units, but is not an export that can be read", Place(name), hint
        )
    notes: list[str] = []
    units: dict[object, RosterUnit] = {}
    try:
        entries = list(data["units"])
        for n, entry in sorted(enumerate(entries), key=lambda each: _is_second_half(each[1])):
            unit, host = _unit(entry, notes), units.get(entry.get("joinToUnit"))
            if host and _is_second_half(entry):
                units[entry["joinToUnit"]] = _combined(host, unit)
            else:
                units[entry.get("selectionId", n) if entry.get("selectionId") not in units else n] = unit
        for entry in (each for each in entries if each.get("joinToUnit") in units and not each.get("combined")):
            own = entry.get("customName") or entry["name"]
            notes.append(f"{own} is joined to {units[entry['joinToUnit']].name}, and is listed as a unit of its own")
        return Roster(str(data.get("name") or ""), tuple(units.values()), tuple(notes))
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f'it lacks "{error.args[0]}"' if isinstance(error, KeyError) else "a field has the wrong type"
        raise refuse("bad-roster", f"this JSON is not an Army Forge list: {cause}", Place(name)) from None


def _is_second_half(entry: dict[str, Any]) -> bool:
    return bool(entry.get("combined") and entry.get("joinToUnit"))


def _combined(one: RosterUnit, other: RosterUnit) -> RosterUnit:
    return replace(one, models=one.models + other.models, weapons=pooled(one.weapons + other.weapons))


def _unit(entry: dict[str, Any], notes: list[str]) -> RosterUnit:
    name, models = str(entry.get("customName") or entry["name"]).strip(), int(entry["size"])
    numbers = {"Quality": f"{int(entry['quality'])}+", "Defense": f"{int(entry['defense'])}+"}
    keywords, weapons = list(map(_rule, entry.get("rules", ()))), []
    for item in entry.get("loadout") or entry.get("weapons") or ():
        count, content = int(item.get("count", models)), item.get("content", ())
        weapons += [_json_weapon(each, count) for each in (item, *content) if "attacks" in each]
        keywords += _of_all_models(
            [_rule(each) for each in content if "attacks" not in each], name, count, models, notes
        )
    return RosterUnit(name, models, numbers, _added_up(keywords), pooled(weapons), str(entry["name"]))


def _rule(rule: dict[str, Any]) -> str:
    return f"{rule['name']}({rule['rating']})" if rule.get("rating") not in (None, "") else str(rule["name"])


def _json_weapon(item: dict[str, Any], count: int) -> Weapon:
    numbers = ({"Range": f'{item["range"]}"'} if int(item.get("range") or 0) else {}) | {
        "Attacks": str(item["attacks"])
    }
    return Weapon(str(item["name"]), count, numbers, unique(map(_rule, item.get("specialRules", ()))))
