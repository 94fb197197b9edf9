"""The terms of one edition, indexed: what each is, what it implies and what it excludes."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.values import immutable

# The kinds that `a state of the game` declares.
WHOLE_GAME = frozenset({"Game", "Battle"})


@dataclass
class ModifierInfo:
    """`worths` has each purpose that the modifier serves, with its value if the book gives one."""

    families: list[str] = field(default_factory=list)
    worths: dict[str | None, a.Worth | None] = field(default_factory=dict)

    @property
    def purposes(self) -> tuple[str | None, ...]:
        return tuple(self.worths) or (None,)


@immutable
class WordForms:
    """The `lemmas` of the inflected words in a book's patterns, and the kinds that are `mass` nouns.

    `abilities` are the kinds that a unit is said to have, as in "has Stealth". `phrases` are what a player is
    shown for the states that the parser made up.
    """

    lemmas: dict[str, str] = field(default_factory=dict)
    mass: frozenset[str] = frozenset()
    abilities: frozenset[str] = frozenset()
    phrases: dict[str, str] = field(default_factory=dict)


class Vocabulary:
    """Built once from the axioms in force, each with the id of its clause, and then only read.

    `retired` axioms are out of force: their terms can still be named, but keep only a built-in kind or a signature.
    """

    def __init__(self, in_force: Iterable[tuple[str, a.Axiom]], retired: Iterable[a.Axiom] = ()) -> None:
        self.parents: dict[str, list[str]] = {a.THING: []} | {kind: [a.THING] for kind in a.BUILT_IN[1:]}
        self.disjoint: list[a.Disjoint] = [a.Disjoint(*pair) for pair in combinations(a.BUILT_IN[1:], 2)]
        self.words = WordForms()
        # How each number is printed, those that are rolled, and the book's units of length: see `add_notations`.
        self.rolled: set[str] = set()
        self.unitless: set[str] = set()  # The rules set these beside bare numbers alone.
        self.notations: dict[str, s.Notation] = {}
        self.length_units: tuple[s.Notation, ...] = ()
        self.has_percentages = False
        self.changed_wholes: tuple[str, ...] = ()  # Those of WHOLE_GAME that some rule gives a state.
        self.owned: list[a.Owns] = []
        self.modifiers: dict[str, ModifierInfo] = {}
        self.signatures: dict[tuple[a.PatternSort, str], a.Signature] = {}
        self.scales: dict[str, tuple[str, ...]] = {}
        self.tables: dict[str, a.Table] = {}
        self.aliases: list[a.Alias] = []
        self.derived: set[tuple[a.Sort, str]] = set()
        self.details: set[tuple[a.Sort, str]] = set()
        self.stacking: list[a.Stacking] = []
        self.impossibles: list[a.Impossible] = []
        self.source: dict[a.Axiom, str] = {}
        self.purposes: dict[str, None] = {}
        self._declared_states: set[str] = set()
        for clause, axiom in in_force:
            if axiom not in self.source:
                self.source[axiom] = clause
                self._add(axiom)
        self._keep_names(list(retired))
        for parents in list(self.parents.values()):
            for parent in parents:
                self.parents.setdefault(parent, [a.THING])
        self.ancestors = {kind: frozenset(_routes_up(kind, self.parents)) | {a.THING} for kind in self.parents}
        self.descendants: dict[str, set[str]] = {kind: set() for kind in self.parents}
        for kind, above in self.ancestors.items():
            for ancestor in above:
                self.descendants[ancestor].add(kind)
        self.states = {kind for state in self._declared_states for kind in self.descendants[state]}
        # Those that were declared `a state of the game`, or of the battle.
        self.game_states = sorted(each for each in self.states if self.ancestors[each] & WHOLE_GAME)

    @property
    def kinds(self) -> list[str]:
        """The kinds that an individual can be of: all but the families of modifiers."""
        return [kind for kind in self.parents if not self.is_family(kind)]

    @property
    def length_unit(self) -> s.Notation:
        """The unit in which lengths are worked out."""
        return self.length_units[0] if self.length_units else ""

    def is_family(self, name: str) -> bool:
        return a.MODIFIER in self.ancestors.get(name, ())

    def root(self, kind: str) -> str:
        """The built-in kind that a kind falls under."""
        return next((root for root in a.BUILT_IN[1:] if root in self.ancestors[kind]), a.THING)

    def is_unit(self, kinds: Iterable[str]) -> bool:
        return any(a.UNIT in self.ancestors[kind] for kind in kinds)

    def is_detail(self, node: object) -> bool:
        """Whether a statement, number or event is of a term that is declared a detail."""
        node = node.left if isinstance(node, s.Compare) else node.number if isinstance(node, s.Adjust) else node
        return any(getattr(node, sort, None) == term for sort, term in self.details)

    def members(self, name: str) -> list[str]:
        """The modifiers that a name covers: itself, or the whole of a family."""
        if name in self.modifiers:
            return [name]
        family = self.descendants.get(name, set())
        return [modifier for modifier, info in self.modifiers.items() if not family.isdisjoint(info.families)]

    def of_sort(self, sort: a.PatternSort) -> list[a.Signature]:
        return [signature for signature in self.signatures.values() if signature.sort == sort]

    def path_up(self, kind: str, ancestor: str) -> list[a.KindOf]:
        """The shortest chain of axioms that makes `kind` a kind of `ancestor`."""
        routes, path = _routes_up(kind, self.parents), []
        while ancestor != kind and ancestor in routes:
            path.append(a.KindOf(routes[ancestor], ancestor))
            ancestor = routes[ancestor]
        return path[::-1]

    def exclusion(self, first: str, second: str) -> a.Disjoint | None:
        """The axiom that keeps two kinds apart, with `first`'s side first."""
        for pair in self.disjoint:
            for one, other in ((pair.first, pair.second), (pair.second, pair.first)):
                if one in self.ancestors[first] and other in self.ancestors[second]:
                    return a.Disjoint(one, other)
        return None

    def rank(self, level: s.Level) -> int | None:
        """A level as a number: the worst is 0. None if this edition's scale has no such level."""
        levels = self.scales.get(level.scale, ())
        return len(levels) - 1 - levels.index(level.name) if level.name in levels else None

    def level(self, scale: str, rank: int) -> s.Level:
        return s.Level(scale, self.scales[scale][-1 - rank])

    def scale_of(self, value: s.Expression) -> str | None:
        """The scale whose levels a sum takes, or None for a plain number."""
        if isinstance(value, s.NumberOf):
            return self.signatures["number", value.number].scale
        if isinstance(value, s.Level | s.EventValue | s.LetValue | s.Lookup):
            return value.scale
        if isinstance(value, s.Aggregate) and value.value and value.operator != "total":
            return self.scale_of(value.value)
        return None

    def _add(self, axiom: a.Axiom) -> None:
        match axiom:
            case a.KindOf(kind, parent):
                self.parents.setdefault(kind, []).append(parent)
            case a.State(kind, parent):
                self.parents.setdefault(kind, []).append(parent)
                self._declared_states.add(kind)
            case a.Disjoint():
                self.disjoint.append(axiom)
            case a.Alias():
                self.aliases.append(axiom)
            case a.ModifierOf(modifier, family, purpose, worth):
                info = self.modifiers.setdefault(modifier, ModifierInfo())
                if family not in info.families:
                    info.families.append(family)
                if purpose is not None:
                    self.purposes[purpose] = None
                if purpose or worth:
                    info.worths[purpose] = worth or info.worths.get(purpose)
            case a.Signature(sort, pattern):
                known = self.signatures.get((sort, pattern), axiom)
                self.signatures[sort, pattern] = replace(
                    axiom,
                    symmetric=axiom.symmetric or known.symmetric,
                    transitive=axiom.transitive or known.transitive,
                    at_most_one=axiom.at_most_one or known.at_most_one,
                    does=axiom.does or known.does,
                )
            case a.Scale(name, levels):
                self.scales[name] = levels
            case a.Table(name):
                self.tables[name] = axiom
            case a.Derived(sort, term):
                self.derived.add((sort, term))
            case a.Detail(sort, term):
                self.details.add((sort, term))
            case a.Stacking():
                self.stacking.append(axiom)
            case a.Impossible():
                self.impossibles.append(axiom)
            case a.Owns():
                self.owned.append(axiom)

    def _keep_names(self, retired: list[a.Axiom]) -> None:
        ever = {kind: list(parents) for kind, parents in self.parents.items()}
        for axiom in retired:
            match axiom:
                case a.KindOf(kind, parent) | a.State(kind, parent):
                    ever.setdefault(kind, []).append(parent)
                case a.ModifierOf(modifier, _, purpose):
                    self.modifiers.setdefault(modifier, ModifierInfo([a.MODIFIER]))
                    if purpose is not None:
                        self.purposes[purpose] = None
                case a.Signature(sort, pattern):
                    bare = replace(axiom, symmetric=False, transitive=False, at_most_one=False, does=None)
                    self.signatures.setdefault((sort, pattern), bare)
                case a.Scale(name, levels):
                    self.scales.setdefault(name, levels)
                case a.Table(name, headings):
                    self.tables.setdefault(name, a.Table(name, headings, ()))
                case a.Alias():
                    self.aliases.append(axiom)
        for kind in [kind for kind in ever if kind not in self.parents]:
            above = _routes_up(kind, ever)
            self.parents[kind] = [next((root for root in a.BUILT_IN[1:] if root in above), a.THING)]


def _routes_up(kind: str, parents: dict[str, list[str]]) -> dict[str, str]:
    """Each kind at or above `kind`, with the kind just beneath it on a shortest way there."""
    routes, queue = {kind: kind}, deque([kind])
    while queue:
        below = queue.popleft()
        for parent in parents.get(below, ()):
            if parent not in routes:
                routes[parent] = below
                queue.append(parent)
    return routes
