"""Which facts can be offered as unstated, how many statements a set of them takes, and how it is worded."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.printer.statement_printer import Phrasebook, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, own_things, substitute
from rulewright.reasoner.compiler.literals import places_of
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.premises import supports

Facts: TypeAlias = frozenset[s.Statement]
_COMPARED = 80


class Abducibles:
    """A **stranger** is an individual that the situation does not mention.

    Its kinds ride along with a fact that names it, so `x is in a Woods` is one fact.
    A fact is **weighty** if it is sure to take a statement of its own.
    """

    def __init__(self, timeline: Timeline, asked_about: Sequence[str]) -> None:
        self._asked_about = asked_about
        # For each set that changes the answer, the table as it then stands before any event.
        self.outcomes: dict[Facts, Database] = {}
        self.vocabulary, self.shapes = timeline.program.vocabulary, timeline.program.shapes
        self.situation, self._start = timeline.situation, timeline.moments[0].board
        self.largest = 0
        self._roots: dict[str, str] = {}
        self._stated = {fact.statement for fact in self.situation.facts}
        signed = {kind for each in self.vocabulary.of_sort("relation") for kind in each.kinds}
        self._implied = {above for kind in signed for above in self.vocabulary.ancestors[kind]} | set(a.BUILT_IN)
        self._stateable = [kind for kind in self.shapes.kinds if ("kind", kind) not in self.vocabulary.derived]
        self._beneath: dict[int, list[str]] = {}
        self._excluded = [0] * len(self._start.names)
        for given in self._start.givens:
            for (predicate, places), _, no, _ in given.claims:
                if predicate == "kind":
                    self._excluded[places[0]] |= no

    def new_names(self, root: str, present: Collection[str]) -> list[str]:
        taken = {name.casefold() for name in present}
        names = [f"other {root.lower()}{f' {n}' * (n > 1)}" for n in range(1, len(present) + 3)]
        spare = [name for name in names if name not in taken][:2]
        self._roots |= dict.fromkeys(spare, root)
        return spare

    def strangers(self, facts: Facts) -> dict[str, str]:
        """The strangers that the facts name, each with its built-in kind."""
        named = {name for fact in facts for name in places_of(fact)}
        return {name: self._roots[name] for name in sorted(named & self._roots.keys())}

    def kinds_for(self, name: str, wanted: int) -> list[s.Is]:
        """The facts that would make an individual of the wanted kinds. For a stranger, only the most general."""
        if wanted not in self._beneath:
            self._beneath[wanted] = [kind for kind in self._stateable if not wanted & ~self.shapes.above[kind]]
        kinds = self._beneath[wanted]
        exact = [kind for kind in kinds if self.shapes.above[kind] == wanted]
        if exact and (name in self._roots or exact[0] in self._implied):
            kinds = exact[:1]
        return self._possible(name, kinds)

    def kinds_among(self, name: str, kinds: int) -> list[s.Is]:
        root = self.shapes.excluded[self._roots.get(name, a.THING)]
        return self._possible(name, [kind for kind in self._stateable if self.shapes.bit[kind] & kinds & ~root])

    def _possible(self, name: str, kinds: list[str]) -> list[s.Is]:
        position = self._start.position.get(name)
        excluded = (
            self.shapes.excluded[self._roots.get(name, a.THING)] if position is None else self._excluded[position]
        )
        return [
            s.Is(name, kind)
            for kind in kinds
            if not self.shapes.above[kind] & excluded and s.Is(name, kind) not in self._stated
        ]

    def links_for(self, relation: str, subject: str, other: str) -> list[s.Related]:
        if self.vocabulary.signatures["relation", relation].symmetric:
            subject, other = sorted(
                (subject, other), key=lambda name: (name not in self._asked_about[:1], name in self._roots, name)
            )
        link = s.Related(relation, subject, other)
        return [] if ("relation", relation) in self.vocabulary.derived or link in self._stated else [link]

    def is_weighty(self, fact: s.Statement) -> bool:
        return not isinstance(fact, s.Is) or not (fact.thing in self._roots or fact.kind in self._implied)

    def weight(self, facts: Facts) -> int:
        return max(sum(map(self.is_weighty, facts)), bool(facts))

    def tidied(self, facts: Facts) -> Facts:
        """Without the kinds that other facts of the set imply."""
        kept = set(facts)
        for fact in sorted(
            (each for each in facts if isinstance(each, s.Is)),
            key=lambda each: (len(self.vocabulary.ancestors[each.kind]), each.kind),
        ):
            if self._implies(kept - {fact}, fact):
                kept.remove(fact)
        return frozenset(kept)

    def size(self, facts: Facts) -> int:
        return len(self._statements(facts)) if self.strangers(facts) else len(facts)

    def order(self, facts: Facts) -> tuple[int, bool, int, list[str]]:
        return self.size(facts), bool(self.strangers(facts)), len(facts), sorted(map(repr, facts))

    def covered(self, facts: Facts, found: Iterable[Facts]) -> bool:
        """Whether a smaller set, or one that only says less of a stranger, is among those found."""
        strangers = bool(self.strangers(facts))
        return any(
            other < facts
            or (
                strangers
                and other != facts
                and all(
                    each in facts
                    or (isinstance(each, s.Is) and each.thing in self._roots and self._implies(facts, each))
                    for each in other
                )
            )
            for other in found
        )

    def most_general(self, sets: Sequence[Facts]) -> list[Facts]:
        """Without the sets that work only by making another one true."""

        def leads_to(facts: Facts, other: Facts) -> bool:
            board = self.outcomes[facts]
            return all(
                each in facts
                or (
                    not isinstance(each, s.Compare)
                    and board.position.keys() >= set(own_things(each))
                    and supports(board, each)
                )
                for each in other
            )

        sets = sorted(sets, key=self.order)[:_COMPARED]
        return [
            facts for facts in sets if not any(leads_to(facts, other) and not leads_to(other, facts) for other in sets)
        ]

    def can_be_said(self, facts: Facts, timeline: Timeline) -> bool:
        """Not if `the KIND` would no longer be the only one."""
        named = free_things(tuple(facts))
        unique = [
            *self.situation.unique,
            *(name[4:] for name in named if name in self.situation.unnamed and name.startswith("the ")),
        ]
        board = timeline.moments[0].board
        return all(board.masks[f"kind:{kind}"] == self._start.masks[f"kind:{kind}"] for kind in unique)

    def worded(self, facts: Facts) -> tuple[str, ...]:
        say = Phrasebook(self.vocabulary).statement
        return tuple(sorted(map(say, self._statements(facts))))

    def _implies(self, facts: Iterable[s.Statement], kind: s.Is) -> bool:
        implied = (each for fact in facts for each in kinds_implied(self.vocabulary, fact) if each.thing == kind.thing)
        return any(kind.kind in self.vocabulary.ancestors[each.kind] for each in implied)

    def _statements(self, facts: Facts) -> list[s.Statement]:
        """A stranger that one fact names becomes `a KIND` in it; one that several name keeps its name."""
        statements = sorted(facts, key=repr)
        numbered = any(name.startswith("unnamed ") for name in free_things(tuple(facts)))
        for name, root in self.strangers(facts).items():
            kinds = [each for each in statements if isinstance(each, s.Is) and each.thing == name]
            others = [each for each in statements if each not in kinds and name in free_things(each)]
            if len(others) == 1 and not numbered:
                signed = [
                    each.kind
                    for each in kinds_implied(self.vocabulary, others[0])
                    if each.thing == name and each.kind != a.THING
                ]
                words = sorted(
                    (each.kind for each in kinds), key=lambda kind: (kind not in self.vocabulary.states, kind)
                )
                words += (signed[:1] or [root]) if all(kind in self.vocabulary.states for kind in words) else []
                kind = " ".join(map(term, words))
                described = {name: f"another {kind}" if self._start.masks[f"kind:{words[-1]}"] else with_article(kind)}
                statements = [substitute(each, described) for each in statements if each not in kinds]
        return statements
