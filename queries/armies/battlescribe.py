"""The roster XML of BattleScribe, which New Recruit writes too."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rulewright.ontology.errors import Place, refuse
from rulewright.queries.armies.model import NOTHING, VALUE, Roster, RosterUnit, Weapon, items_of, pooled, unique

# A profile with one of these characteristics, or of a type named so, is an attack and not a model.
_OF_ATTACKS = frozenset({"range", "rng", "a", "atk", "attacks"})
_OF_MODELS = frozenset({"m", "move", "movement", "t", "toughness", "w", "wounds", "health", "quality", "defense"})
_KEYWORD_LISTS = frozenset({"keywords", "ability", "abilities", "special rules", "special"})
# New Recruit's marks for bold and for small capitals.
_EMPHASIS = re.compile(r"\*\*|\^\^")


def read_battlescribe(data: bytes | str, name: str) -> Roster:
    try:
        root = fromstring(data, forbid_dtd=True)
    except ParseError as error:
        message = f"this roster is damaged: {str(error).partition(':')[0]}"
        raise refuse("bad-roster", message, Place(name, error.position[0]), "save it again") from None
    except (DefusedXmlException, LookupError, ValueError) as error:
        cause = (
            "a DTD or entities, which no roster has" if isinstance(error, DefusedXmlException) else "an odd encoding"
        )
        raise refuse("bad-roster", f"this XML declares {cause}", Place(name), "save it again") from None
    if (tag := root.tag.rpartition("}")[2]) != "roster":
        hint = "give the list that you built (.ros or .rosz), not the game's catalogue"
        raise refuse("bad-roster", f"this XML is a {tag[:40]}, not a roster", Place(name), hint)
    notes: list[str] = []
    chosen = (each for force in root.iterfind(".//{*}force") for each in _selections(force))
    units = [unit for each in chosen if _is_unit(each) for unit in _units(each, name, notes)]
    return Roster(root.get("name", ""), tuple(units), tuple(notes))


def _selections(parent: Element) -> list[Element]:
    return parent.findall("{*}selections/{*}selection")


def _own(selection: Element, group: str, item: str) -> list[Element]:
    return [each for each in selection.iterfind(f"{{*}}{group}/{{*}}{item}") if each.get("hidden") != "true"]


def _is_unit(selection: Element) -> bool:
    """Some catalogues type a whole unit as an upgrade; it then has models, or a model's profile, of its own."""
    has_models = any(each.get("type") == "model" for each in _selections(selection))
    described = any(_sort(each) == "model" for each in _own(selection, "profiles", "profile"))
    return selection.get("type") in ("unit", "model") or has_models or described


def _count(selection: Element, file: str) -> int:
    number = selection.get("number", "1").strip()
    if not number.isdecimal() or len(number) > 6:
        raise refuse("bad-roster", f'{selection.get("name", "")[:60]} has "{number[:20]}" as its number', Place(file))
    return int(number)


def _characteristics(profile: Element) -> dict[str, str]:
    found = profile.iterfind("{*}characteristics/{*}characteristic")
    texts = {each.get("name", ""): _EMPHASIS.sub("", each.text or each.get("value", "")) for each in found}
    return {name: " ".join(text.split()) for name, text in texts.items()}


def _sort(profile: Element) -> str:
    kind, values = (profile.get("typeName") or profile.get("profileTypeName", "")).casefold(), _characteristics(profile)
    numbers = {name.casefold() for name, value in values.items() if VALUE.fullmatch(value)}
    if "weapon" not in kind and (kind in ("unit", "model") or len(numbers & _OF_MODELS) > 1):
        return "model"
    return "weapon" if "weapon" in kind or (numbers & _OF_ATTACKS and len(numbers) > 2) else "ability"


def _printed(profile: Element) -> tuple[dict[str, str], list[str]]:
    """Its numbers, and its keywords."""
    values = {name: value for name, value in _characteristics(profile).items() if value.casefold() not in NOTHING}
    keywords = [each for name, value in values.items() if name.casefold() in _KEYWORD_LISTS for each in items_of(value)]
    return {name: value for name, value in values.items() if name.casefold() not in _KEYWORD_LISTS}, keywords


def _units(selection: Element, file: str, notes: list[str]) -> Iterator[RosterUnit]:
    profile = selection.get("name", "").strip()
    name, parts = (
        selection.get("customName", "").strip() or profile,
        [selection, *selection.iterfind(".//{*}selection")],
    )
    copies = _count(selection, file) if selection.get("type") != "model" else 1
    keywords, weapons, lines = [], [], []
    for part in parts:
        profiles = [(_sort(each), each) for each in _own(part, "profiles", "profile")]
        for sort, each in profiles:
            numbers, listed = _printed(each)
            if sort == "weapon":
                count = max(1, _count(part, file) // max(copies, 1))
                weapons.append(Weapon(each.get("name", "").strip(), count, numbers, unique(listed)))
            elif sort == "model":
                lines.append((_count(part, file), each.get("name", ""), numbers))
                keywords += listed
            else:
                keywords.append(each.get("name", ""))
        # A weapon's rules only explain its keywords.
        if part is selection or all(sort != "weapon" for sort, _ in profiles):
            keywords += [
                each.get("name", "") for each in (*_own(part, "categories", "category"), *_own(part, "rules", "rule"))
            ]
    _, usual, numbers = max(lines, key=lambda each: each[0], default=(0, "", {}))
    if others := list(dict.fromkeys(model for _, model, own in lines if own != numbers)):
        notes.append(f"{name} has the numbers of {usual}; those of {', '.join(others)} differ, and are left out")
    models = sum(_count(each, file) for each in parts if each.get("type") == "model") // max(copies, 1)
    unit = RosterUnit(
        name, models or 1, numbers, unique(filter(None, map(str.strip, keywords))), pooled(weapons), profile
    )
    yield from [unit] * copies
