"""What a book's rules take for granted, and its players therefore leave unsaid."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.everyday.sketch import Said
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stems, weighty_stems


class Pairing(NamedTuple):
    """A state that is named after a relation, and the state in which the rules expect its object to be."""

    doer: str
    relation: str
    other: str


class Habits(NamedTuple):
    """`endings` has the event that ends a turn, or any other span of play, by the stem of each word for that span.

    `opposition` is the book's relation for being on opposite sides, if it has one.
    """

    pairings: tuple[Pairing, ...]
    endings: dict[str, str]
    opposition: str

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
    return Habits(_pairings(rulebook), _endings(rulebook), opposition)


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
