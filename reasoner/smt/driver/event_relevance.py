"""Which events can bear on some rules: those that change what they read, or what such an event reads in its turn."""

from collections.abc import Sequence

from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, members
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of


class EventRelevance:
    """It may name an event too many, and never one too few."""

    def __init__(self, index: ProgramIndex) -> None:
        self._index, self._slicer, self._symbols = index, index.slicer, index.symbols
        self._built_in = {f"kind:{kind}" for kind in BUILT_IN}
        self._reads: dict[NormalRule, set[str]] = {}
        self._effects = {rule: self._changed_by(rule) for rule in index.program.rules if rule.trigger}

    def bearing_on(self, rules: Sequence[NormalRule], asked: str = "") -> list[str]:
        """Each of them changes a fact that matters, or the predicate that is `asked`, or queues an event that does."""
        if not self._effects:
            return []
        slicer, program, found = self._slicer, self._index.program, set[NormalRule]()
        while True:
            events = {event for rule in (*rules, *found) if (event := event_of(rule))}
            leading = [root for root in slicer.triggered if not events.isdisjoint(slicer.chain(root))]
            causes = [rule for root in leading for rule, _ in slicer.raisers.get(root, ())]
            actions = (self._index.vocabulary.signatures["event", root].does for root in leading)
            bans = [rule for action in actions for rule, _ in slicer.speakers.get(f"action:{action}", ())]
            upstream = slicer.upstream([*rules, *found, *causes, *bans])
            read = {asked, *(predicate for n in upstream for predicate in self._read_by(program.rules[n]))}
            changing = {rule for rule, changed in self._effects.items() if not changed.isdisjoint(read)}
            if changing <= found:
                break
            found |= changing
        direct, needed = {event_of(rule) for rule in found}, self._index.event_terms(rules)
        return [
            root
            for root, terms in self._index.derived_by.items()
            if terms & needed or not direct.isdisjoint(slicer.chain(root))
        ]

    def _read_by(self, rule: NormalRule) -> set[str]:
        """With the facts that a standing rule could lose to, and the kinds that a relation or number goes with."""
        if rule in self._reads:
            return self._reads[rule]
        read = {*rule.reads, *(() if rule.trigger else self._said_by(rule))}
        for (sort, term), signature in self._index.vocabulary.signatures.items():
            if f"{sort}:{term}" in read:
                read.update(f"kind:{kind}" for kind in signature.kinds)
        return self._reads.setdefault(rule, read - self._built_in)

    def _changed_by(self, rule: NormalRule) -> set[str]:
        """A fact that goes takes with it the states that it implied."""
        vocabulary, changed = self._index.vocabulary, self._said_by(rule)
        kinds = [each[5:] for each in changed if each.startswith("kind:")]
        if isinstance(rule.conclusion, ir.Assert):
            kinds += [kind for _, kind in self._symbols.implied_kinds(rule.conclusion.atom.signed(True))]
        return changed | {f"kind:{above}" for kind in kinds for above in vocabulary.ancestors[kind] & vocabulary.states}

    def _said_by(self, rule: NormalRule) -> set[str]:
        found = set()
        for pattern in rule.patterns:
            if pattern.predicate != KIND:
                found.add(pattern.predicate)
                continue
            lacks = self._symbols.of_kinds(rule.required(rule.terms[pattern.places[0]]))[1]
            found.update(f"kind:{self._symbols.kinds[n]}" for n in members(pattern.yes | pattern.no & ~lacks))
        return found
