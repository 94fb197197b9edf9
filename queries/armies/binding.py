"""From an army list to the lines of a situation, by the names that the list and the book share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook, quoted
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import key_of
from rulewright.queries.armies.model import RosterUnit, Weapon, split_keyword, two_readings, without_commas
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook

_WEAPON = "Weapon"
_MODELS, _COUNT = ("models", "size", "figures"), ("count", "copies", "quantity")
_SAMPLE = "Zz9"


@dataclass
class Bound:
    """A unit or weapon in a book's terms. `terms` has, for each keyword or number, the predicates that rules read.

    `values` has the value that it gives each of the book's numbers.
    """

    name: str
    lines: list[str] = field(default_factory=list)
    terms: dict[str, list[str]] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    weapons: list["Bound"] = field(default_factory=list)


def weapon_name(unit: RosterUnit, weapon: Weapon) -> str:
    """`Waders Dart Gun`, with a number if the unit has unlike weapons of one name."""
    alike = [each for each in unit.weapons if each.name.casefold() == weapon.name.casefold()]
    return f"{unit.name} {weapon.name}{f' {alike.index(weapon) + 1}' * (len(alike) > 1)}"


class Binder:
    def __init__(self, book: OpenBook) -> None:
        self._book, self._vocabulary = book, book.rulebook.vocabulary
        self._say, self._weapon = Phrasebook(self._vocabulary), book.lexicon.kinds.get(_WEAPON)
        self._readable: dict[str, bool] = {}

    def unit(self, unit: RosterUnit) -> Bound:
        bound = self._thing(unit.name, a.UNIT, unit.profile, unit.numbers, unit.keywords)
        self._counted(bound, a.UNIT, _MODELS, unit.models)
        for weapon in unit.weapons:
            if not self._weapon or not self._holding:
                bound.unknown.append(f"{weapon.name} (the book gives units no weapons)")
                continue
            own = self._thing(weapon_name(unit, weapon), self._weapon, weapon.name, weapon.numbers, weapon.keywords)
            self._counted(own, self._weapon, _COUNT, weapon.count)
            own.lines.append(self._say.fill(self._holding, (quoted(unit.name), quoted(own.name))))
            bound.weapons.append(own)
        return bound

    def _thing(self, name: str, root: str, profile: str, numbers: dict[str, str], keywords: Sequence[str]) -> Bound:
        bound = Bound(name, [f"{quoted(name)} is {self._say.kind(root)}"])
        if kind := self._kind(profile, root):
            bound.lines.append(f"{quoted(name)} is {self._say.kind(kind)}")
            bound.terms[profile] = self._with_logic(kind, None)
        for heading, value in numbers.items():
            self._add(bound, heading, None, self._number(heading, root), value)
        for keyword in keywords:
            word, rating = split_keyword(keyword)
            if kind := self._kind(keyword, root):
                self._add(bound, keyword, kind, None, None)
            else:
                self._add(bound, word, self._kind(word, root), self._number(word, root) if rating else None, rating)
        return bound

    def _add(self, bound: Bound, word: str, kind: str | None, number: str | None, value: str | None) -> None:
        """A keyword whose value the book cannot hold is left out whole, since half of it would mislead."""
        name, value = quoted(bound.name), value and without_commas(value)
        if value and number and (either := two_readings(value)):
            bound.unknown.append(f"{word} ({value} could be {' or '.join(either)}: write it without the comma)")
        elif value and number and not self._reads(f"{self._say.fill(number, [_SAMPLE])} is {value}"):
            bound.unknown.append(f"{word} (the book cannot read {value} as one)")
        elif (value and not number) or not (terms := self._with_logic(kind, number)):
            bound.unknown.append(word)
        elif number and value and bound.values.setdefault(number, value) != value:
            bound.unknown.append(f"{word}({value}) (a second value for {a.label(number)})")
        else:
            bound.terms[word] = terms
            bound.lines += [f"{name} is {self._say.kind(kind)}"] if kind else []
            bound.lines += [f"{self._say.fill(number, [name])} is {value}"] if number else []

    def _counted(self, bound: Bound, root: str, words: Iterable[str], count: int) -> None:
        number = next(filter(None, (self._number(word, root) for word in words)), None)
        if number and number not in bound.values:
            bound.lines.append(f"{self._say.fill(number, [quoted(bound.name)])} is {count}")

    def _kind(self, word: str, root: str) -> str | None:
        kinds = self._book.lexicon.kinds
        found = kinds.get(word) or kinds.get(word.removesuffix("s")) if key_of(word) else None
        return found if found and found not in a.BUILT_IN and self._fits(found, root) else None

    def _number(self, word: str, root: str) -> str | None:
        fitting = (each for each in self._numbers.get(key_of(word), ()) if self._fits(each.kinds[0], root))
        return next((each.pattern for each in fitting), None)

    def _fits(self, kind: str, root: str) -> bool:
        """A keyword of weapons is no keyword of units, nor the other way round."""
        if kind not in self._book.program.symbols.bit or self._vocabulary.exclusion(kind, root):
            return False
        above = self._vocabulary.ancestors[kind]
        return root in above or (a.UNIT not in above and self._weapon not in above)

    def _with_logic(self, kind: str | None, number: str | None) -> list[str]:
        """Those of its predicates that some rule reads."""
        kinds = sorted(self._vocabulary.ancestors[kind] - {*a.BUILT_IN, self._weapon or ""}) if kind else []
        return [each for each in (*(f"kind:{each}" for each in kinds), f"number:{number}") if each in self._read]

    def _reads(self, line: str) -> bool:
        if line not in self._readable:
            try:
                facts = situation_in(self._book, [line]).facts
                self._readable[line] = any(isinstance(each.statement, s.Compare) for each in facts)
            except InputError:
                self._readable[line] = False
        return self._readable[line]

    @cached_property
    def _read(self) -> set[str]:
        return {predicate for rule in self._book.program.rules for predicate in rule.reads}

    @cached_property
    def _numbers(self) -> dict[tuple[str, ...], list[a.Signature]]:
        """Those of one thing, by their own words and by their aliases: `quality`, `Q`."""
        own = {each.pattern: each for each in self._vocabulary.of_sort("number") if len(each.kinds) == 1}
        spellings = [(each.alias, each.term) for each in self._vocabulary.aliases if each.sort == "number"]
        found: dict[tuple[str, ...], list[a.Signature]] = {}
        for spelling, pattern in (*((each, each) for each in own), *spellings):
            if pattern in own and ("number", pattern) not in self._vocabulary.derived:
                words = spelling.removeprefix("the ").removesuffix(" _").removesuffix(" of")
                found.setdefault(key_of(words), []).append(own[pattern])
        return found

    @cached_property
    def _holding(self) -> str | None:
        """The first relation that the book declares from a Unit to a Weapon."""
        relations = self._vocabulary.of_sort("relation")
        return next((each.pattern for each in relations if each.kinds == (a.UNIT, self._weapon)), None)


def with_weapons(units: Iterable[Bound]) -> Iterator[Bound]:
    return (each for unit in units for each in (unit, *unit.weapons))
