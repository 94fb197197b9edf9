"""Entity linking: which of a book's terms each run of a player's words could mean."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.habits import habits_of
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.everyday.voice import transitive_verbs
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stem

# A stem, or `#` and a concept of the thesaurus.
Symbol = str
_SLIGHT = f.ARTICLES | f.PREPOSITIONS | f.BE | f.HAVE | {"can"}
_DIRECTIONS = f.PARTICLES | {"in", "into", "inside", "on", "onto"}
_SYNONYM, _NARROWER, _SHORTENED = 0.1, 0.15, 0.05


class Sense(NamedTuple):
    """One meaning of a phrase.

    A `quality` is a kind's name without its noun, as "steep" is, and an `opposite` is one with un- before it.
    A `state` is a state's name used as a verb, and a `lack` is what a state that ends in -less goes without. A `role`
    is a rule's label for a thing, and a `tail` is the words that follow a pattern's second thing. `form` is the verb
    form that the phrase's first word must have. A phrase that has lost its last preposition takes no object. A word
    that is `narrower` than its kind can describe a unit, but cannot be denied of it or asked about.
    """

    sort: Literal[
        "kind", "quality", "opposite", "level", "state", "lack", "role",
        "modifier", "relation", "action", "event", "tail",
    ]  # fmt: skip
    term: str
    tail: str = ""
    form: str = ""
    takes_object: bool = True
    narrower: bool = False
    cost: float = 0.0
    denied: bool = False


class Link(NamedTuple):
    end: int
    sense: Sense


class Linker:
    """`roles` has the relations in which each label stands, with its place. `names` has all of each term's names.

    `concluding` has the rules that conclude each term, and `repeated` the state, such as Already Moved, of each verb.
    `worked_out` are the terms that some rule concludes without an event, and `looked_up` those that each table gives.
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self.vocabulary = vocabulary = rulebook.vocabulary
        self._phrases: dict[tuple[Symbol, ...], list[Sense]] = defaultdict(list)
        self._rules = rulebook.rules
        self._slices: dict[str, frozenset[str]] = {}
        self._prefixes: set[tuple[Symbol, ...]] = set()
        self.names: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.roles: dict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
        self.worked_out: set[str] = set()
        self.looked_up: dict[str, list[str]] = defaultdict(list)
        self.repeated: dict[str, str] = {}
        self.concluding: dict[str, list[str]] = defaultdict(list)
        terms = [("kind", kind) for kind in vocabulary.parents] + [("modifier", each) for each in vocabulary.modifiers]
        for sort, term in (*terms, *vocabulary.signatures):
            self.names[sort, term].append(term)
        for alias in vocabulary.aliases:
            self.names[alias.sort, alias.term].append(alias.alias)
        for (sort, term), names in self.names.items():
            for name in names:
                self._add_term(sort, term, name)
        for scale, levels in vocabulary.scales.items():
            for level in levels:
                self._add(words_of(level), Sense("level", level, scale))
        for name, rule in rulebook.rules.items():
            labels = {thing.name for thing in rule.things if thing.labelled}
            for node in (node for node in walk(rule.conditions) if isinstance(node, s.Related)):
                for place, thing in enumerate((node.subject, node.object)):
                    if thing in labels and not vocabulary.signatures["relation", node.relation].symmetric:
                        self.roles[thing][node.relation, place] += 1
            for term in dict.fromkeys(map(term_of, rule.conclusions)):
                self.concluding[term].append(name)
            for lookup in (node for node in walk(rule.conclusions) if isinstance(node, s.Lookup)):
                self.looked_up[lookup.table] += map(term_of, rule.conclusions)
            self.worked_out.update(map(term_of, () if rule.trigger else rule.conclusions))
        self.habits, self.transitive = habits_of(rulebook), transitive_verbs(vocabulary)
        for role in self.roles:
            if role not in f.QUALIFIERS | f.PRONOUNS and words_of(role)[0].form == "base":
                self._add(words_of(role), Sense("role", role, cost=_SYNONYM * 2), synonyms=False)

    def links(self, words: Sequence[Word]) -> list[list[Link]]:
        """For each position, the senses of the phrases that begin there."""
        arcs = symbols_in(words)
        found: list[list[Link]] = []
        for start, first in enumerate(words):
            best: dict[tuple[int, Sense], Sense] = {}
            for end, phrase, cost, narrower in self._paths(words, arcs, start, (), 0.0, False):
                for sense in self._phrases.get(phrase, ()):
                    fits = sense.form in ("", first.form) or (sense.sort == "kind" and first.plain in f.PREPOSITIONS)
                    fits = fits and not (sense.sort in ("relation", "action", "event") and _is_a_doer(first))
                    if fits and (sense.sort == "kind" or not narrower):
                        key = end, sense._replace(cost=0)
                        if key not in best or sense.cost + cost < best[key].cost:
                            best[key] = sense._replace(cost=sense.cost + cost, narrower=narrower)
            found.append(_nearest([Link(end, sense) for (end, _), sense in best.items()]))
        return found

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
        return at * (at > start)

    def earned(self, told: set[str]) -> list[str]:
        """The modifiers that a rule gives for one of these ways of doing a thing, or kinds of ground."""
        kinds = {kind for each in told & self.vocabulary.parents.keys() for kind in self.vocabulary.ancestors[each]}
        grounds = kinds & self.vocabulary.descendants[a.TERRAIN] - {a.TERRAIN}
        telling = grounds | {each for each in told if each.count("_") == 2 and not each.endswith("_")}
        return [
            modifier
            for modifier in self.vocabulary.modifiers
            for rule in (self._rules[name] for name in self.concluding.get(modifier, ()))
            if telling & {*map(term_of, rule.conditions), *(kind for each in rule.things for kind in each.kinds)}
        ]

    def slice_of(self, term: str) -> frozenset[str]:
        """Every term that the rules could draw on to decide this one."""
        if term not in self._slices:
            found = [term]
            for each in found:
                rules = [self._rules[name] for name in self.concluding.get(each, ())]
                named = {name for node in walk(tuple(rules)) for _, name in terms_of(node, self.vocabulary)}
                if any(isinstance(node, s.ModifierTotal) for node in walk(tuple(rules))):
                    named |= set(self.vocabulary.modifiers)
                found += sorted(named.difference(found))
            self._slices[term] = frozenset(found)
        return self._slices[term]

    @staticmethod
    @lru_cache(maxsize=4096)
    def label_symbols(label: str) -> list[set[Symbol]]:
        """For each word that matters in a label, the symbols that stand for it."""
        words = [word for word in words_of(label) if word.plain not in _SLIGHT]
        hidden = {(f"#{name}", stem(each)) for name, labels in thesaurus().hidden.items() for each in labels}
        return [
            {symbol for _, symbol, steps in symbols_in([word])[0] if not steps and (symbol, word.stem) not in hidden}
            for word in words
        ]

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
        if phrase and words[at].plain in f.ARTICLES:
            yield from self._paths(words, arcs, at + 1, phrase, cost, narrower)
        for end, symbol, steps in arcs[at]:
            if (longer := (*phrase, symbol)) in self._prefixes:
                more = cost + _SYNONYM * symbol.startswith("#") + (_NARROWER + steps / 100) * bool(steps)
                yield end, longer, more, narrower or bool(steps)
                yield from self._paths(words, arcs, end, longer, more, narrower or bool(steps))

    def _add_term(self, sort: str, term: str, name: str) -> None:
        if term == a.MODIFIER:
            return
        if sort == "modifier" or (sort == "kind" and self.vocabulary.is_family(term)):
            self._add(words_of(name), Sense("modifier", term, cost=_SHORTENED))
        elif sort == "kind" and (words := words_of(name)):
            self._add(words, Sense("kind", term, form=words[0].form))
            # If a Slope is also called a Hill, a Steep Slope is a steep hill.
            for other in self.names.get(("kind", words[-1].typed), ())[1:] if len(words) > 1 else ():
                self._add((*words[:-1], *words_of(other)), Sense("kind", term, cost=_SYNONYM))
            if len(words) > 1 and any(words[-1].typed == each for each in self.vocabulary.ancestors[term]):
                self._add(words[:-1], Sense("quality", term, cost=_SYNONYM))
            for denied in (f"non {name}", f"un{name}"):
                self._add(words_of(denied), Sense("opposite", term, cost=_SYNONYM * 2), synonyms=False)
            if len(words) == 1 and words[0].form == "ing":
                doers = {f"{name[:-3]}er", f"{name[:-3].removesuffix('y')}ier"}
                for doer in sorted(doers):
                    self._add(words_of(doer), Sense("kind", term, cost=_SYNONYM), synonyms=False)
            is_state = term in self.vocabulary.states and ("kind", term) not in self.vocabulary.details
            if is_state and words[0].form != "base":
                self._add(words, Sense("state", term, cost=_SYNONYM * 2))
            if is_state and name.endswith("less"):
                self._add(words_of(name.removesuffix("less")), Sense("lack", term))
            if is_state and len(words) == 2 and words[0].plain == "already":
                self.repeated[words[1].stem] = term
        elif sort in ("relation", "action", "event") and name.startswith("_"):
            self._add_verb(sort, term, name)  # type: ignore[arg-type]

    def _add_verb(self, sort: Literal["relation", "action", "event"], term: str, name: str) -> None:
        kinds = self.vocabulary.signatures[sort, term].kinds
        if len(kinds) > 2 or not all(kind in self.vocabulary.parents for kind in kinds):
            return
        head, _, tail = (words_of(part) for part in name[1:].partition("_"))
        helped = len(head) > 1 and head[0].plain in f.BE | f.HAVE | {"can"}
        head = head[helped:]
        if not head:
            return
        key = " ".join(word.stem for word in tail)
        sense = Sense(sort, term, key, "past" if helped and head[0].form == "past" else "")
        self._add(head, sense)
        # To move is not yet to move into anything.
        says_enough = len(head) > 1 and head[-2].plain not in f.QUALIFIERS | {"move", "go", "run", "runs"}
        if says_enough and len(kinds) > 1 and head[-1].plain in f.PREPOSITIONS:
            self._add(head[:-1], sense._replace(takes_object=False, cost=_SHORTENED))
        weighty = [word for word in head if word.plain not in _SLIGHT | f.LIGHT_VERBS]
        if sort != "relation" and len(kinds) == 1 and len(weighty) == 2 and weighty[1].plain not in f.PARTICLES:
            # To "roll for morale" is to make a "morale roll", and to "take a morale test" is to "test morale".
            for one, other in (weighty, weighty[::-1]):
                for joint in ("", "for", "to"):
                    self._add((one, *words_of(joint), other), sense._replace(cost=_SHORTENED))
        if sort == "event" and len(head) == 3 and (head[0].stem, head[1].plain) == ("fail", "to"):
            # To fail to do something is to fail the test for it.
            for order in ((head[2], *words_of("test")), (*words_of("test to"), head[2])):
                self._add((head[0], *order), sense._replace(cost=_SHORTENED))
        if sort == "relation" and len(head) == 2 and head[0].stem == "move" and head[1].plain in f.PARTICLES:
            self._add(head[1:], sense._replace(cost=_SYNONYM))
        if sort == "relation" and helped and [word.plain for word in head] in (["in"], ["on"]):
            for place in ("along", "down", *["inside", "from"] * (head[0].plain == "in")):
                self._add(words_of(place), sense._replace(cost=_SYNONYM * 2), synonyms=False)
            alike = "on" if head[0].plain == "in" else "in"
            if ("relation", f"_ is {alike} _") not in self.vocabulary.signatures:
                self._add(words_of(alike), sense._replace(cost=_SYNONYM * 2), synonyms=False)
            for place in ("outside", "outside of", "from outside") if head[0].plain == "in" else ():
                self._add(words_of(place), sense._replace(cost=_SYNONYM, denied=True), synonyms=False)
        if self.vocabulary.signatures[sort, term].symmetric and sense.form and head[-1].plain == "with":
            # To be stacked with something is to be in a stack.
            for place in ("in", "of", "out of", "from"):
                self._add((*words_of(place), *head[:-1]), sense._replace(form="", takes_object=False, cost=_SYNONYM))
        self._add(tail, Sense("tail", key))
        if len(tail) > 1 and tail[0].plain in f.PREPOSITIONS:
            for preposition in ("in", "on", "from"):
                self._add((*words_of(preposition), *tail[1:]), Sense("tail", key))

    def _add(self, words: Sequence[Word], sense: Sense, synonyms: bool = True) -> None:
        words = [word for n, word in enumerate(words) if not n or word.plain not in f.ARTICLES]
        arcs = symbols_in(words[:8], loosely=False)

        def spellings(at: int) -> Iterator[tuple[Symbol, ...]]:
            if at == len(words):
                yield ()
            for end, symbol, steps in arcs[at] if at < len(arcs) else ():
                is_hidden = words[at].stem in map(stem, thesaurus().hidden.get(symbol[1:], ()))
                if not steps and (symbol[0] != "#" or (synonyms and not is_hidden)):
                    yield from ((symbol, *rest) for rest in spellings(end))

        for phrase in filter(None, spellings(0)):
            self._phrases[phrase].append(sense)
            self._prefixes.update(phrase[:length] for length in range(1, len(phrase) + 1))


def symbols_in(words: Sequence[Word], loosely: bool = True) -> list[list[tuple[int, Symbol, int]]]:
    """For each position, each symbol that begins there: its end, and how many steps broader than the words it is.

    Taken `loosely`, to ride into something or to wade across it is to move into it or across it.
    """
    arcs = [[(n + 1, word.stem, 0)] for n, word in enumerate(words)]
    stems = [word.stem for word in words]
    for n, word in enumerate(words if loosely else ()):
        singular = f"{word.plain[:-3]}man" if word.plain.endswith("men") and word.plain != "men" else ""
        if base := f.IRREGULAR.get(word.plain, singular):
            arcs[n].append((n + 1, stem(base), 0))
    found = dict.fromkeys(thesaurus().found_in(stems))
    moving = [
        n
        for n, word in enumerate(words[:-1] if loosely else ())
        if words[n + 1].plain in _DIRECTIONS and word.stem in f.GOING
    ]
    if moving:
        found |= dict.fromkeys(thesaurus().found_in(["move" if n in moving else each for n, each in enumerate(stems)]))
    for start, end, concept in found:
        arcs[start] += [(end, f"#{each}", steps) for steps, each in enumerate(thesaurus().above(concept))]
    return arcs


@lru_cache(maxsize=256)
def symbols_of(text: str) -> frozenset[Symbol]:
    """The stems of a text, and the concepts that it names."""
    return frozenset(symbol for arcs in symbols_in(words_of(text)) for _, symbol, steps in arcs if not steps)


def term_of(node: object) -> str:
    """The term that a statement, an effect or a sum is about."""
    node = node.left if isinstance(node, s.Compare) else node.number if isinstance(node, s.Adjust) else node
    names = (getattr(node, field, None) for field in ("kind", "relation", "modifier", "action", "number", "event"))
    return next(filter(None, names), "")


def _is_a_doer(word: Word) -> bool:
    """ "Attackers" has the stem of a verb, and is none."""
    return word.plain.endswith(("er", "ers")) and not word.stem.endswith("er")


def _nearest(links: list[Link]) -> list[Link]:
    """A word is taken for a broader kind, or a role, only if the book has no kind for the word itself."""
    named = {end for end, sense in links if sense.sort == "kind" and not sense.narrower and sense.term != a.UNIT}
    return [each for each in links if each.end not in named or not (each.sense.narrower or each.sense.sort == "role")]
