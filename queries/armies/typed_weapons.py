"""Weapons as a player types them in a cell: `Musket`, `Musket x8`, `2x Cannon (36", D3 shots, S8, Pierce(2))`."""

import re

from rulewright.ontology.errors import Place, refuse
from rulewright.queries.armies.model import VALUE, Weapon, items_of, pooled, unique

_WEAPON = re.compile(
    r"(?i)(?:(?P<before>\d{1,4}) ?[x×] )?(?P<name>[^()]*?[^\W\d][^()]*?)(?: [x×] ?(?P<between>\d{1,4}))?"
    r" ?(?:\((?P<inside>.*)\))?(?: ?[x×] ?(?P<after>\d{1,4}))?"
)
_LONGEST = 500
_ATTACKS = re.compile(r"(?i)A(\d+|\d*D\d+)")
_NAMED = [
    re.compile(rf"(?i){each}".replace("VALUE", f"(?P<value>{VALUE.pattern.removeprefix('(?i)')})"))
    for each in (r"(?P<name>[^:=()]+?) ?[:=] ?VALUE", r"VALUE (?P<name>[^\W\d][^()]*)", r"(?P<name>[A-Z]{1,3}?)VALUE")
]


def weapons_in(text: str, place: Place) -> tuple[tuple[Weapon, ...], list[str]]:
    """With the names of those that are taken to be one for want of a count. In Army Forge's form, that is no doubt."""
    weapons, uncounted = [], []
    for item in items_of(text):
        match = _WEAPON.fullmatch(item) if len(item) <= _LONGEST and item.count("(") == item.count(")") else None
        counts = [each for each in match.group("before", "between", "after") if each] if match else []
        if not match or len(counts) > 1:
            hint = 'write it like Rifle, 5x Rifle or 5x Rifle (24", A1, AP(1))'
            raise refuse("bad-roster", f'"{item[:60]}" cannot be read as a weapon', place, hint)
        weapons.append(Weapon(match["name"], int(counts[0]) if counts else 1, *_profile(match["inside"] or "", place)))
        uncounted += [match["name"]] * (not counts and "Attacks" not in weapons[-1].numbers)
    return pooled(weapons), uncounted


def _profile(text: str, place: Place) -> tuple[dict[str, str], tuple[str, ...]]:
    """A value with no name is the range, if it is a length or a plain number that comes first."""
    numbers, keywords = dict[str, str](), []
    for n, part in enumerate(items_of(text.replace("”", '"').replace("''", '"'))):
        if VALUE.fullmatch(part):
            if not (part.casefold().endswith(('"', "cm", "mm", "in")) or (n == 0 and part.isdecimal())):
                hint = f"give its name too, such as Damage {part}"
                raise refuse("bad-roster", f'a weapon has "{part}", which does not say what it is', place, hint)
            name, value = "Range", part
        elif attacks := _ATTACKS.fullmatch(part):
            name, value = "Attacks", attacks[1]
        elif named := next(filter(None, (each.fullmatch(part) for each in _NAMED)), None):
            name, value = named["name"], named["value"].strip()
        else:
            keywords.append(part)
            continue
        if numbers.setdefault(name, value) != value:
            raise refuse("bad-roster", f"a weapon has two values for {name}: {numbers[name]} and {value}", place)
    return numbers, unique(keywords)
