"""The clauses that errata can amend, looked up by number, title, page and words."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import TypeAlias

from rulewright.ontology.importer.errata import quote_search
from rulewright.ontology.importer.errata.partial_edits import RUN_IN
from rulewright.ontology.importer.errata.passage import COMPONENTS
from rulewright.ontology.importer.inline_markup import fold, tables
from rulewright.ontology.importer.structure import clause_numbers
from rulewright.ontology.importer.structure.line_features import ASIDE
from rulewright.ontology.model.rulebook import Rulebook

_KINDS = re.compile(
    r" (?:special|army|skill|weapon|stat|line|ability|rules?|section|description|entry|tables?|general|procedure)$"
)
# The words of a sheet's headings, and the small words of any text, which tell nothing of a clause.
_EMPTY = frozenset(
    "the and for with that this are not may can does has have its any all from when what how yes rule core basic main "  # noqa: SIM905
    "general special common universal advanced optional rulebook book section chapter part page errata erratum faq "
    "question answer update change amendment correction clarification addition addenda new official version edition "
    "misc miscellaneous other note".split()
)


@dataclass(frozen=True)
class Target:
    """A clause that an entry can amend. `id` is what the entry names; `number` and `title` are its place's.

    An earlier entry may fill that place, under a title of its own. `beside` is the clause that it is a note to, if it
    is an entry with no case number. `is_remark`: it is an entry at the end of the book that is open, or gives no rule.
    """

    id: str
    number: str
    title: str = ""
    text: str = ""
    page: str | None = None
    parents: tuple[str, ...] = ()
    own_title: str = ""
    beside: str = ""
    is_remark: bool = False

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(f"{self.title} {self.own_title} {self.text}")

    @property
    def prints_a_table(self) -> bool:
        """In cells, or as lines that are kept as they were typed."""
        return bool(re.search(r"(?m)^(?:\||```)", self.text))


# Given a book's clauses, a search that scores the numbers of those that best fit a text.
Suggest: TypeAlias = Callable[[Sequence[Target]], Callable[[str], Mapping[str, float]]]


class Targets:
    """The clauses in force, by number, title, page and words. `pages_differ`: the sheet's may be another printing's."""

    def __init__(self, clauses: Sequence[Target], aliases: dict[str, str], title: str = "") -> None:
        self.pages_differ = False
        self._title = title
        self._cores: dict[str, list[Target]] = defaultdict(list)
        self._initials: dict[str, list[Target]] = defaultdict(list)
        self.clauses: list[Target] = []
        self._numbers: dict[str, Target] = {}
        self._titles: dict[str, list[Target]] = defaultdict(list)
        self._labels: dict[str, list[Target]] = defaultdict(list)
        self._pages: dict[str, set[int]] = {}
        self._aliases = {old.casefold(): new.casefold() for old, new in aliases.items()}
        for clause in clauses:
            self.add(clause)
        paged = [(each, pages) for each in clauses if (pages := cited_pages(each))]
        for at, (clause, pages) in enumerate(paged):
            following = paged[at + 1][1][0] if at + 1 < len(paged) else 0
            runs_on = range(pages[0], following + 1) if 0 < following - pages[0] <= 3 else ()
            self._pages[clause.id] = {*pages, *runs_on}

    def add(self, clause: Target) -> None:
        self.clauses.append(clause)
        for name in (clause.id, clause.number):
            self._numbers.setdefault(name.casefold(), clause)
        if clause.is_remark:
            return
        for title in {comparable(clause.title), comparable(clause.own_title)} - {""}:
            self._titles[title].append(clause)
        # `Scenario 2: The Fort` goes by either half.
        halves = re.fullmatch(r"(\w+ (?:\d+|[IVX]+|[A-Z]))(?:[:.]| [-–—]) (.+)", clause.title)
        for core in set(map(comparable, (_core(clause.title), *(halves.groups() if halves else ())))) - {""}:
            self._cores[core].append(clause)
        if len(words := clause.title.split()) > 2 and words[-1].lower() in ("chart", "table"):
            self._initials["".join(each[0] for each in words).upper()].append(clause)
        for label in {comparable(found["label"]) for found in RUN_IN.finditer(clause.text)}:
            self._labels[label].append(clause)

    def numbered(self, number: str) -> Target | None:
        """`12`, `12.0` and `12.00` are one number, and so are `4.2a` and `4.2.a`."""
        name = number.casefold()
        bare = re.sub(r"\.0+$", "", name)
        forms = (name, self._aliases.get(name, name), bare, f"{bare}.0", re.sub(r"(?<=\d)([a-z])$", r".\1", name))
        return next((self._numbers[form] for form in forms if form in self._numbers), None)

    def titled(self, title: str) -> list[Target]:
        """A heading may end with words for the kind of thing, and a title may end with such a word too."""
        names, bare = [comparable(title)], fold(title)
        while len(names) < 5 and (kind := _KINDS.search(bare)):
            bare = bare[: kind.start()]
            names.append(comparable(bare))
        found = (index.get(name) for index in (self._titles, self._cores) for name in names)
        return next(filter(None, found), self._initials.get(title, []))

    def called(self, name: str) -> list[Target]:
        """Those whose title is just this, or is that of a chart with these initials."""
        return self._titles.get(comparable(name)) or self._cores.get(comparable(name)) or self._initials.get(name, [])

    def labelled(self, name: str) -> list[Target]:
        """Those with a paragraph or an item that starts with this name, to which a word for its kind may be added."""
        names = [] if ASIDE.match(f"{name}:") else [name, re.sub(r" [a-z]+$", "", name)]
        return next(filter(None, (self._labels.get(comparable(each)) for each in names)), [])

    def inflected(self, title: str) -> list[Target]:
        """Those whose title only ends otherwise, or is spaced otherwise."""
        root, letters = _root(title), fold(title).replace(" ", "")
        return [
            each
            for name, own in self._titles.items()
            for each in own
            if _root(name) == root or fold(each.title).replace(" ", "") == letters
        ]

    def spelt_like(self, title: str) -> list[Target]:
        return [self._titles[each][0] for each in get_close_matches(comparable(title), self._titles, 1, 0.75)]

    def mentioned(self, words: str, *, loosely: bool = False) -> list[Target]:
        """The clauses whose titles a sentence uses as names: in capitals, or before a word such as `rule`.

        `loosely`: a title of several words counts in small letters too.
        """
        found: list[Target] = []
        tokens = list(re.finditer(r"[^\W_][\w’'-]*", words))[:200]
        at = 0
        while at < len(tokens):
            for end in range(min(len(tokens), at + 6), at, -1):
                name, after = words[tokens[at].start() : tokens[end - 1].end()], words[tokens[end - 1].end() :]
                name = re.sub(r"['’]s$", "", name)
                beside = [each[0] for each in tokens[max(1, at - 1) : at] + tokens[end : end + 1]]
                beside = [each for each in beside if len(each) > 1 and each not in ("Yes", "No")]
                beside = [each for each in beside if not each.endswith(("'s", "’s"))]
                proper = (at or end > 1) and name[0].isupper() and not any(each[0].isupper() for each in beside)
                ruled = re.match(r"\W{0,2} (?:special )?(?:rules?|section)\b", after) or re.search(
                    r"\brules? (?:for|on) $", words[: tokens[at].start()]
                )
                phrase = loosely and name.islower() and len(stems(name)) > 1
                if (proper or ruled or phrase) and stems(name) and (own := self.called(name)):
                    found += own
                    at = end - 1
                    break
            at += 1
        return found

    def is_rare(self, clause: Target) -> bool:
        """Whether few other clauses use the words of its title, so that they are a name and no common word."""
        own = stems(clause.title)
        return sum(own <= each.stems for each in self.clauses) <= max(3, len(self.clauses) // 25)

    def name(self, clause: Target) -> str:
        """Its title, after its owner's if other clauses have the same."""
        owner = self.numbered(clause.parents[-1]) if clause.parents and len(self.called(clause.title)) > 1 else None
        return f"{owner.title}, {clause.title}" if owner and owner.title else clause.title

    def names_the_book(self, words: str) -> bool:
        return bool(fold(self._title)) and f" {fold(self._title)} " in f" {fold(words)} "

    def pages(self, clause: Target) -> set[int]:
        return self._pages.get(clause.id, set())

    def are_kin(self, one: Target, other: Target) -> bool:
        return one.number in (other.number, *other.parents) or other.number in one.parents

    def speaks_of(self, clause: Target, words: str) -> bool:
        """Whether any of these words is in the clause, or in a heading above or within it, or in the book's title."""
        near = [*filter(None, map(self.numbered, clause.parents)), *self.within(clause)]
        own = stems(words)
        return not own or bool(own & (clause.stems | stems(" ".join([self._title, *(each.title for each in near)]))))

    def quoting(self, quotation: str) -> list[Target]:
        return [each for each in self.clauses if quote_search.holds(f"{each.title}\n{each.text}", quotation)]

    def within(self, parent: Target) -> list[Target]:
        return [each for each in self.clauses if parent.number in each.parents]

    def between(self, first: str, last: str) -> list[str]:
        """The numbers within a range, such as `5.2` in `5.1-5.3`."""
        start, end = self.numbered(first), self.numbered(last)
        inner = self.clauses[self.clauses.index(start) + 1 : self.clauses.index(end)] if start and end else []
        return [each.number for each in inner if start and each.parents == start.parents]

    def tabling(self, name: str, words: str) -> list[Target]:
        """Those with a table that has a row of this name, and a column that these words speak of."""
        found = []
        for clause in self.clauses:
            heads, *rows = [row for table in tables(clause.text) for row in table] or [[]]
            named = any(comparable(cell) == comparable(name) for row in rows for cell in row[:1])
            found += [clause] * bool(named and stems(" ".join(heads[1:])) & stems(words))
        return found

    def neighbour(self, number: str) -> Target | None:
        """The clause that a new number would follow: the last before it, if that is in the same section."""
        known = [each for each in self.clauses if re.fullmatch(clause_numbers.NUMBER, each.number)]
        decimal = clause_numbers.is_decimal([each.number for each in known])
        own = clause_numbers.key(number, decimal)
        keyed = [(clause_numbers.key(each.number, decimal), at) for at, each in enumerate(known)]
        key, at = max((each for each in keyed if each[0] < own), default=((), 0))
        return known[at] if key and key[: len(own) - 1] == own[:-1] else None

    def by_title(self, titles: Sequence[str]) -> tuple[list[Target], str, Sequence[str]]:
        """The clauses that a heading such as `Combat, Fords` names; then the rest of it, after and before."""
        owners = {each.number for each in self.titled(titles[-2])} if titles[1:] else set()
        if owners and (owned := [each for each in self.called(titles[-1]) if owners & set(each.parents)]):
            return owned, "", titles[:-1]
        for end in range(len(titles), 0, -1):
            for start in range(end):
                if found := self.titled(" ".join(titles[start:end])):
                    return found, ", ".join(titles[end:]), titles[:start]
        return [], "", ()

    def owner_first(self, titles: tuple[str, ...]) -> tuple[str, ...]:
        """`Escort (Baron only)` and `Baron's Escort` are `Baron, Escort`."""
        names = re.split(r"['’]s? ", titles[0]) if len(titles) == 1 and not self.titled(titles[0]) else []
        if len(titles) == 2:
            names = [titles[1].removesuffix(" only"), titles[0]]
        owners = {each.number for each in self.titled(names[0])} if len(names) == 2 else set()
        return tuple(names) if owners and any(owners & set(each.parents) for each in self.titled(names[1])) else titles

    def is_owner(self, clause: Target, owner: str) -> bool:
        """Whether the clause, the headings above it or the book's title have every word of this name."""
        above = [each.title for each in map(self.numbered, clause.parents) if each]
        return quote_search.holds(clause.text, owner) or stems(owner) <= stems(
            " ".join([self._title, clause.title, *above])
        )


def targets_of(rulebook: Rulebook) -> Targets:
    found = []
    above: list[tuple[int, str]] = []
    for section in rulebook.sections:
        clause = section.clause
        above = [each for each in above if each[0] < section.level]
        parents = (*(number for _, number in above), *filter(None, [section.beside]))
        first = rulebook.clauses.get(section.number, clause)
        beside = "" if re.fullmatch(clause_numbers.NUMBER, clause.id) else section.beside or ""
        title, own_title = ("", "") if beside else (section.title, clause.title)
        at_the_end = section.number == clause.id and clause.id in rulebook.sheet_of and not section.beside
        is_remark = at_the_end and bool(
            clause.amendments or "?" in clause.text or COMPONENTS.fullmatch(title.partition(":")[0])
        )
        # An old number may lead to another clause by now.
        name = section.number if clause.id in rulebook.numbers else clause.id
        page = clause.page or first.page
        found.append(Target(name, section.number, title, clause.text, page, parents, own_title, beside, is_remark))
        if section.beside is None:
            above.append((section.level, section.number))
    return Targets(found, dict(rulebook.numbers), rulebook.book.title)


def cited_pages(clause: Target) -> list[int]:
    ranges = re.findall(r"(\d{1,4})(?: ?[-–] ?(\d{1,4}))?", clause.page or "")
    return [page for first, last in ranges for page in range(int(first), max(int(first), int(last or 0)) + 1)]


def stems(words: str) -> frozenset[str]:
    """The starts of a text's telling words."""
    return frozenset(stem_sequence(words))


def stem_sequence(words: str) -> list[str]:
    bare = (
        each if each.endswith("ss") else each.removesuffix("s") for each in fold(words).split() if each not in _EMPTY
    )
    return [each[:4].rstrip("ei") for each in bare if len(each) > 2 and each.isalpha() and each not in _EMPTY]


@lru_cache(maxsize=8192)
def _root(title: str) -> str:
    """`Charging` and `Charges` have one."""
    return re.sub(r"(?<=\w{3})(?:ing|e)\b", "", comparable(title))


def _core(title: str) -> str:
    """A title without a count before it, as in `0-1 Ox Driver`, or a price or the like after it."""
    return re.sub(r"^\d+(?: ?[-–] ?\d+|\+)? |\s*\([^()]*\)$|[\s:–—-]+\d+ ?\w*$", "", title[:200])


@lru_cache(maxsize=8192)
def comparable(title: str) -> str:
    """A title for comparing: a leading numeral, `the`, `and` and plural endings do not count."""
    words = fold(re.sub(r"^(?:[IVX]{1,6}|[A-Z]|[\d.]+)\.? (?=\w{2})(?<=[\d.] )", "", title[:200])).split()
    return " ".join(each.removesuffix("s") or each for each in words if each not in ("the", "and"))
