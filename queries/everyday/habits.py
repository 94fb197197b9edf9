"""What a book's rules take for granted, and its players therefore leave unsaid."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice, product, takewhile
from typing import NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.sentences import words_of
from rulewright.queries.everyday.sketch import Said, is_an_object, term_of
from rulewright.queries.everyday.symbols import label_symbols, symbols_of
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stems, weighty_stems

_PROSE_READ, _CLAUSES_READ = 2000, 40
_PIECES = ("ship", "aircraft", "model")


class Pairing(NamedTuple):
    """A state that is named after a relation, and the state in which the rules expect its object to be."""

    doer: str
    relation: str
    other: str


class Habits(NamedTuple):
    """`endings` has the event that ends a turn, or any other span of play, by the stem of each word for that span.

    `opposition` is the book's relation for being on opposite sides, if it has one. `company` has, for each term,
    those that every rule which tests it tests too. `causes` has the one event that always brings a state about, with
    the place in it of whoever is then in that state. `named_after` has the paired state that goes with a number such as
    the pursuit move. `distance` is the book's number for how far apart two things are, if it has one. `carrying` has
    the one relation by which a unit has each kind of thing, such as a weapon. `counted_in` has the words that
    follow a figure in the clauses that set each number, such as "dice". `adjusted` has the number that each one
    becomes with its modifiers. `pieces` are the concepts, such as a ship, by which its prose speaks of any unit.
    """

    pairings: tuple[Pairing, ...]
    endings: dict[str, str]
    opposition: str
    company: dict[str, frozenset[str]]
    causes: dict[str, tuple[str, int]]
    named_after: dict[str, str]
    distance: str
    carrying: dict[str, str]
    counted_in: dict[str, set[str]]
    adjusted: dict[str, str]
    pieces: frozenset[str]

    def unsaid(self, facts: Sequence[Said], goal: object) -> list[s.Related]:
        """Of one unit that is Hunting and one that is Hiding, the first hunts the second."""
        links = [each for each in (*facts, goal) if isinstance(each, s.Related)]
        found = []
        for doer, relation, other in self.pairings:
            doers, others = (_of_kind(facts, kind) for kind in (doer, other))
            if len(doers) == len(others) == 1 and doers != others:
                told = (each.relation == relation or (doers[0] == each.subject and not each.positive) for each in links)
                found += [] if any(told) else [s.Related.of(relation, (*doers, *others), True)]
        return found


def habits_of(rulebook: Rulebook) -> Habits:
    enemy = {stems(label)[0] for label in thesaurus().labels["enemy"]}
    mutual = (each.pattern for each in rulebook.vocabulary.of_sort("relation") if each.symmetric)
    opposition = next((each for each in mutual if enemy.issuperset(weighty_stems(each) or [""])), "")
    pairings = _pairings(rulebook)
    named_after = {
        number.pattern: state
        for number in rulebook.vocabulary.of_sort("number")
        for each in pairings
        for state in (each.doer, each.other)
        if len(number.kinds) == 1 and label_symbols(a.label(number.pattern))[0] & label_symbols(state)[0]
    }
    between = (each.pattern for each in rulebook.vocabulary.of_sort("number") if len(each.kinds) == 2)
    distance = next((each for each in between if weighty_stems(a.label(each)) == stems("distance")), "")
    causes, company, carrying = _causes(rulebook), _company(rulebook), _carrying(rulebook.vocabulary)
    numbers = _counted_in(rulebook), _adjusted(rulebook), _pieces(rulebook)
    return Habits(pairings, _endings(rulebook), opposition, company, causes, named_after, distance, carrying, *numbers)


def _pieces(rulebook: Rulebook) -> frozenset[str]:
    texts = [symbols_of(each.text[:_PROSE_READ]) for each in islice(rulebook.clauses.values(), _CLAUSES_READ)]
    return frozenset(each for each in _PIECES if 3 * sum(f"#{each}" in text for text in texts) > len(texts))


def _counted_in(rulebook: Rulebook) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for clause in rulebook.clauses.values():
        sums = (each for rule in clause.rules if not rule.trigger for each in rule.conclusions)
        numbers = {term_of(each) for each in sums if isinstance(each, s.Compare)}
        for number in numbers if len(numbers) < 3 else ():
            found.setdefault(number, set()).update(counted_in(clause.text[:_PROSE_READ]))
    return found


def counted_in(text: str) -> set[str]:
    """The symbols of the words that follow its figures."""
    words = words_of(text)
    runs = (words[at + 1 : at + 3] for at, word in enumerate(words) if word.is_number)
    nouns = (takewhile(lambda word: word.plain.isalpha() and word.plain not in f.CLOSED, each) for each in runs)
    return {symbol for each in nouns for symbol in symbols_of(" ".join(word.plain for word in each))}


def _adjusted(rulebook: Rulebook) -> dict[str, str]:
    """Every sum for the one has the other in it, and some sum has nothing else but modifiers and a floor of 0."""
    conclusions = (each for rule in rulebook.rules.values() if not rule.trigger for each in rule.conclusions)
    sums, found = [each for each in conclusions if isinstance(each, s.Compare)], {}
    for each in sums:
        parts = (it for it in walk(each.right) if not isinstance(it, s.Arithmetic | s.ModifierTotal))
        match [it for it in parts if it != s.Constant(Fraction(0))]:
            case [s.NumberOf(base, things)] if things == free_things(each.left) and len(things) == 1:
                found[base] = term_of(each)
    others = [(term_of(each), set(map(term_of, walk(each.right)))) for each in sums]
    return {base: it for base, it in found.items() if all(base in parts for term, parts in others if term == it)}


def _carrying(vocabulary: Vocabulary) -> dict[str, str]:
    ways = [
        each
        for each in vocabulary.of_sort("relation")
        if len(each.kinds) == 2 and vocabulary.is_unit(each.kinds[:1]) and "#carry" in symbols_of(each.pattern)
    ]
    found = {
        kind: [each.pattern for each in ways if each.kinds[1] in vocabulary.ancestors[kind]]
        for kind in vocabulary.kinds
        if is_an_object(vocabulary, kind) and kind not in vocabulary.states
    }
    owned = {each.kinds[-1] for each in vocabulary.of_sort("relation") if each not in ways} - {a.THING}
    return {kind: each[0] for kind, each in found.items() if len(each) == 1 and kind not in owned}


def _company(rulebook: Rulebook) -> dict[str, frozenset[str]]:
    def tested(nodes: Iterable[object]) -> set[str]:
        kinds = (node.kinds if isinstance(node, s.Variable) else [term_of(node)] for node in nodes)
        return {term for some in kinds for term in some}

    found: dict[str, frozenset[str]] = {}
    for rule in (each for each in rulebook.rules.values() if not each.trigger):
        needed = frozenset(tested((*rule.things, *rule.conditions)))
        for term in tested(walk((rule.things, rule.conditions))):
            found[term] = found.get(term, needed) & needed
    return found


def _causes(rulebook: Rulebook) -> dict[str, tuple[str, int]]:
    found: dict[str, set[tuple[str, int]]] = {}
    for rule in rulebook.rules.values():
        for each in rule.conclusions if rule.trigger and not rule.conditions else ():
            if rule.trigger and isinstance(each, s.Is) and each.positive and each.thing in rule.trigger.arguments:
                found.setdefault(each.kind, set()).add((rule.trigger.event, rule.trigger.arguments.index(each.thing)))
    named = {kind: causes.pop() for kind, causes in found.items() if len(causes) == 1}
    return {kind: cause for kind, cause in named.items() if not {*weighty_stems(kind)}.isdisjoint(stems(cause[0]))}


def _of_kind(facts: Sequence[Said], kind: str) -> list[str]:
    return [each.thing for each in facts if isinstance(each, s.Is) and each.positive and each.kind == kind]


def _pairings(rulebook: Rulebook) -> tuple[Pairing, ...]:
    """Each is in most of the rules that could have it."""
    found: Counter[Pairing] = Counter()
    totals: Counter[tuple[str, str]] = Counter()
    for rule in rulebook.rules.values():
        states = {each.name: sorted(rulebook.vocabulary.states.intersection(each.kinds)) for each in rule.things}
        for link in (each for each in rule.conditions if isinstance(each, s.Related) and len(each.things) == 2):
            for doer, other in product(states.get(link.subject, ()), states.get(link.object, ())):
                if link.positive and stems(doer) == stems(link.relation):
                    found[Pairing(doer, link.relation, other)] += 1
                    totals[doer, link.relation] += 1
    return tuple(each for each, count in found.items() if 2 * count > totals[each.doer, each.relation])


def _endings(rulebook: Rulebook) -> dict[str, str]:
    words, found = thesaurus(), {}
    for event in rulebook.vocabulary.of_sort("event"):
        match stems(event.pattern):
            case ["the", span, "end"] if not event.kinds:
                found[span] = event.pattern
    turn = [each for each in found if "turn" in words.concepts.get((each,), ())]
    return {stems(label)[0]: found[turn[0]] for label in words.labels["turn"] if len(turn) == 1} | found
