"""Entity linking: which of a book's terms each run of a player's words could mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.habits import habits_of
from rulewright.queries.everyday.phrases import SYNONYM, Phrases, Sense
from rulewright.queries.everyday.sentences import Word, counts_cells, words_of
from rulewright.queries.everyday.sketch import is_any_unit, term_of
from rulewright.queries.everyday.symbols import Symbol, label_symbols, symbols_in, symbols_of
from rulewright.queries.everyday.voice import transitive_verbs

_NARROWER = 0.15


class Link(NamedTuple):
    end: int
    sense: Sense


class Linker:
    """`roles` has the relations in which each label stands, with its place. `names` has all of each term's names.

    `concluding` has the rules that conclude each term, and `repeated` the state, such as Already Moved, of each verb.
    `worked_out` are the terms that some rule concludes without an event, and `looked_up` those that each table gives.
    `zeroed` are the numbers that some rule tests for being 0. `worths` has all that each modifier may add, and None
    for a worth that is worked out or that multiplies. `symbols` are those of all the words of the terms' names.
    `adjusting` are the events at which some number goes up or down.
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self.vocabulary = vocabulary = rulebook.vocabulary
        self._slices: dict[str, frozenset[str]] = {}
        self.names: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.roles: dict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
        self.worked_out: set[str] = set()
        self.zeroed: set[str] = set()
        self.looked_up: dict[str, list[str]] = defaultdict(list)
        self.concluding: dict[str, list[Rule]] = defaultdict(list)
        terms = [("kind", kind) for kind in vocabulary.parents] + [("modifier", each) for each in vocabulary.modifiers]
        for sort, term in (*terms, *vocabulary.signatures):
            self.names[sort, term].append(term)
        for alias in vocabulary.aliases:
            self.names[alias.sort, alias.term].append(alias.alias)
        for (sort, term), names in list(self.names.items()):
            # A unit's mana points are its mana.
            short = term.replace(" points of ", " of ")
            if (
                sort == "number"
                and ("number", short) not in self.names
                and a.label(short) not in ("", "the", "move", "movement")
            ):
                names.append(short)
        self.symbols = {
            it for names in self.names.values() for name in names for word in label_symbols(name) for it in word
        }
        self.by_initials: dict[str, list[str]] = defaultdict(list)
        for label in (a.label(each.pattern) for each in vocabulary.of_sort("number") if " " in a.label(each.pattern)):
            self.by_initials["".join(word[0] for word in label.casefold().split())].append(label)
        self._phrases = Phrases(vocabulary, self.names)
        self.repeated = self._phrases.repeated
        for rule in rulebook.rules.values():
            labels = {thing.name for thing in rule.things if thing.labelled}
            for node in (node for node in walk(rule.conditions) if isinstance(node, s.Related)):
                for place, thing in enumerate((node.subject, node.object)):
                    if thing in labels and not vocabulary.signatures["relation", node.relation].symmetric:
                        self.roles[thing][node.relation, place] += 1
            for term in dict.fromkeys(map(term_of, rule.conclusions)):
                self.concluding[term].append(rule)
            for lookup in (node for node in walk(rule.conclusions) if isinstance(node, s.Lookup)):
                self.looked_up[lookup.table] += map(term_of, rule.conclusions)
            tests = (each for each in rule.conditions if isinstance(each, s.Compare) and each.operator == "=")
            self.zeroed.update(term_of(each) for each in tests if each.right == s.Constant(Fraction(0)))
            self.worked_out.update(map(term_of, () if rule.trigger else rule.conclusions))
        for relation in (each.pattern for each in vocabulary.of_sort("relation") if not each.symmetric):
            # Those who charge are chargers, whatever the rules call them.
            if (verb := re.fullmatch(r"_ (\w+?)e?s(?: at| on)? _", relation)) and f"{verb[1]}er" not in self.roles:
                self.roles[f"{verb[1]}er"][relation, 0] += 1
        self.worths = _worths(rulebook)
        steps = (rule for rule in rulebook.rules.values() if any(isinstance(it, s.Adjust) for it in rule.conclusions))
        self.adjusting = {term_of(rule.trigger) for rule in steps}
        self.habits, self.transitive = habits_of(rulebook), transitive_verbs(vocabulary)
        for role in self.roles:
            if role not in f.QUALIFIERS | f.PRONOUNS and words_of(role)[0].form == "base":
                self._phrases.add(
                    words_of(role),
                    Sense("role", role, form="doer" * role.endswith("er"), cost=SYNONYM * 2),
                    synonyms=False,
                )

    def rules_on(self, term: str) -> Sequence[Rule]:
        """Those that conclude it, either way."""
        return self.concluding.get(term, ())

    def links(self, words: Sequence[Word]) -> list[list[Link]]:
        """For each position, the senses of the phrases that begin there."""
        arcs = symbols_in(words)
        found: list[list[Link]] = []
        for start in range(len(words)):
            best: dict[tuple[int, Sense], Sense] = {}
            for end, phrase, cost, narrower in self._paths(words, arcs, start, (), 0.0, False):
                for sense in self._phrases.senses.get(phrase, ()):
                    if _has_its_form(words, start, sense) and (not narrower or self._takes_in(sense, phrase)):
                        key = end, sense._replace(cost=0)
                        if key not in best or sense.cost + cost < best[key].cost:
                            best[key] = sense._replace(cost=sense.cost + cost, narrower=narrower)
            links = [] if counts_cells(words, start) else [Link(end, sense) for (end, _), sense in best.items()]
            found.append(_nearest(links))
        return found

    def _takes_in(self, sense: Sense, phrase: tuple[Symbol, ...]) -> bool:
        """Whether a narrower word is of this kind. A catapult is a unit, but is no Troop in a book that has Engines."""
        return sense.sort == "kind" and (phrase != ("#unit",) or is_any_unit(self.vocabulary, sense.term))

    def units_end(self, words: Sequence[Word]) -> int:
        """The length of the phrase for some troops, such as "my heavy cavalry" or "them", that the words begin with."""
        if words and words[0].plain in ("them", "him", "it"):
            return 1
        start = at = int(bool(words) and words[0].plain in f.DETERMINERS)
        links = self.links(words[:6])
        while at < len(links) and words[at].plain not in f.PREPOSITIONS:
            ends = [end for end, sense in links[at] if sense.sort == "kind" and self.vocabulary.is_unit([sense.term])]
            if not ends:
                break
            at = max(ends)
        # Troops may go by a word that the book lacks: "my levy".
        if (
            at == start
            and len(words) > 2
            and words[0].plain in f.MINE
            and not links[1]
            and words[1].plain not in f.CLOSED
        ):
            at += words[2].plain in f.PARTICLES | f.PREPOSITIONS
        return at * (at > start)

    def earned(self, told: set[str]) -> list[str]:
        """The modifiers that a rule gives for one of these relations, states or kinds of ground, the best fit first."""
        vocabulary = self.vocabulary
        told = told | {kind for each in told & vocabulary.parents.keys() for kind in vocabulary.ancestors[each]}
        telling = {each for each in told if each not in vocabulary.descendants[a.UNIT] - vocabulary.states}
        fits: dict[str, float] = {}
        for modifier in vocabulary.modifiers:
            for rule in self.rules_on(modifier):
                tested = {*map(term_of, rule.conditions), *(kind for each in rule.things for kind in each.kinds)}
                if (tested := tested - {"", *a.BUILT_IN}) & telling:
                    fits[modifier] = max(fits.get(modifier, 0), len(tested & told) ** 2 / len(tested))
        return sorted(fits, key=lambda each: -fits[each])

    def slice_of(self, term: str) -> frozenset[str]:
        """Every term that the rules could draw on to decide this one."""
        if term not in self._slices:
            found = [term]
            for each in found:
                rules = self.rules_on(each)
                named = {name for node in walk(tuple(rules)) for _, name in terms_of(node, self.vocabulary)}
                if any(isinstance(node, s.ModifierTotal) for node in walk(tuple(rules))):
                    named |= set(self.vocabulary.modifiers)
                found += sorted(named.difference(found))
            self._slices[term] = frozenset(found)
        return self._slices[term]

    def _paths(
        self,
        words: Sequence[Word],
        arcs: list[list[tuple[int, Symbol, int]]],
        at: int,
        phrase: tuple[Symbol, ...],
        cost: float,
        narrower: bool,
    ) -> Iterator[tuple[int, tuple[Symbol, ...], float, bool]]:
        if at == len(words):
            return
        if phrase and words[at].plain in f.ARTICLES | {"just"}:
            yield from self._paths(words, arcs, at + 1, phrase, cost, narrower)
        for end, symbol, steps in arcs[at]:
            if (longer := (*phrase, symbol)) in self._phrases.prefixes:
                more = cost + SYNONYM * symbol.startswith("#") + (_NARROWER + steps / 100) * bool(steps)
                yield end, longer, more, narrower or bool(steps)
                yield from self._paths(words, arcs, end, longer, more, narrower or bool(steps))


def _worths(rulebook: Rulebook) -> dict[str, set[Fraction | None]]:
    found: dict[str, set[Fraction | None]] = {
        name: {each.amount if each.operation == "add" else None for each in info.worths.values() if each}
        for name, info in rulebook.vocabulary.modifiers.items()
    }
    for each in (conclusion for rule in rulebook.rules.values() for conclusion in rule.conclusions):
        if isinstance(each, s.Gets) and each.worth and each.modifier in found:
            worth = each.worth if each.operation == "add" else None
            found[each.modifier].add(worth.value if isinstance(worth, s.Constant) else None)
    return found


def _has_its_form(words: Sequence[Word], at: int, sense: Sense) -> bool:
    word = words[at]
    if sense.sort in ("relation", "action", "event") and _is_a_doer(word):
        return False
    if (
        sense.sort == "state"
        and word.form == "base"
        and any(it.plain in ("a", "an") for it in words[max(at - 2, 0) : at])
    ):
        # "A full turn" is no turning.
        return "#turn" not in symbols_of(word.plain)
    is_an_infinitive = word.plain in f.UNCHANGED and at and words[at - 1].plain == "to"
    if sense.sort in ("kind", "state") and is_an_infinitive and sense.term.endswith("ed"):
        return False
    if sense.sort == "kind" and (word.plain in f.PREPOSITIONS or (at and words[at - 1].plain == "being")):
        return True
    return word.plain.endswith(("er", "ers")) if sense.form == "doer" else sense.form in ("", word.form)


def _is_a_doer(word: Word) -> bool:
    """ "Attackers" has the stem of a verb, and is none."""
    return word.plain.endswith(("er", "ers")) and not word.stem.endswith("er")


def _nearest(links: list[Link]) -> list[Link]:
    """A word is taken for a broader kind, or a role, only if the book has no kind for the word itself."""
    named = {end for end, sense in links if sense.sort == "kind" and not sense.narrower and sense.term != a.UNIT}
    links = [each for each in links if each.end not in named or not (each.sense.narrower or each.sense.sort == "role")]
    own = {end for end, sense in links if end in named and sense.sort == "kind" and not sense.cost}
    links = [each for each in links if not (each.end in own and each.sense.term == a.UNIT)]
    # A modifier may be named after the state or the ground that gives it, and the word then means that.
    givers = named | {end for end, sense in links if sense.sort == "level"}
    links = [
        each for each in links if not (each.end in givers and each.sense.sort == "modifier" and _is_unnamed(each.sense))
    ]
    # To "go on overwatch" is not just to go.
    whole = max((end for end, sense in links if sense.sort == "action" and not sense.cost), default=0)
    links = [each for each in links if not (each.end < whole - 1 and each.sense.cost >= SYNONYM)]
    # Where the book has a state of Fleeing, "do they flee?" asks about that, and not if they must run from somebody.
    states = {end for end, it in links if it.sort == "state" and it.term.endswith("ing") and it.cost <= SYNONYM * 2}
    return [each for each in links if not (each.end in states and each.sense.sort == "action" and each.sense.cost)]


def _is_unnamed(modifier: Sense) -> bool:
    """Whether it goes only by its rule's id, or the player has only used a synonym."""
    return modifier.term.islower() or modifier.cost >= SYNONYM
