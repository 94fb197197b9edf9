"""Program slicing: the standing rules that something depends on, and those that a change can reach.

A slice is a bit mask of the rules' indexes. It holds all that its rules depend on, so it can be evaluated by itself.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeAlias

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, GroundLiteral, LiteralPattern
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.compiler.traversal import can_fault

Slice: TypeAlias = int
Speaker: TypeAlias = tuple[NormalRule, LiteralPattern]


class Slicer:
    def __init__(self, program: Program) -> None:
        self.program, self._rules = program, program.rules
        self._standing = [rule for rule in program.rules if rule.trigger is None]
        self.whole = _mask(rule.index for rule in self._standing)
        # The rules that say something on each predicate of a cell, and the standing ones that feed each predicate.
        self.speakers: dict[str, list[Speaker]] = {}
        self.feeders: dict[str, list[int]] = {}
        for rule in program.rules:
            for pattern in rule.patterns:
                self.speakers.setdefault(pattern.predicate, []).append((rule, pattern))
            for predicate in rule.feeds if rule.trigger is None else ():
                self.feeders.setdefault(predicate, []).append(rule.index)
        self._slices: dict[object, Slice] = {}
        self._speaking: dict[object, list[Speaker]] = {}

    def upstream(
        self, rules: Iterable[NormalRule] = (), predicates: Iterable[str] = (), *, losers: bool = True
    ) -> set[int]:
        """Every rule that settling these, or knowing these predicates, depends on; if `losers`, and those they beat."""
        read, groups = set(predicates), set()
        waiting = [*(rule.index for rule in rules), *(n for each in read for n in self.feeders.get(each, ()))]
        found: set[int] = set()
        while waiting:
            if (index := waiting.pop()) in found:
                continue
            found.add(index)
            rule = self._rules[index]
            for predicate in rule.reads:
                if predicate not in read:
                    read.add(predicate)
                    waiting += self.feeders.get(predicate, ())
            waiting += [switcher for switcher, _ in rule.switchers]
            if not losers and rule.defeated:
                waiting += [*rule.opponents, *rule.defeaters]
            elif id(rule.attackers) not in groups:
                groups.add(id(rule.attackers))
                waiting += rule.attackers
        return found

    def of_rule(self, rule: NormalRule) -> Slice:
        if rule.index not in self._slices:
            self._slices[rule.index] = self._slice([rule])
        return self._slices[rule.index]

    def of_predicate(self, predicate: str) -> Slice:
        """For a condition that reads it."""
        if predicate not in self._slices:
            self._slices[predicate] = self._slice((), [predicate])
        return self._slices[predicate]

    def of_literal(self, literal: GroundLiteral) -> Slice:
        """For knowing all that is said for it or against it."""
        predicate = literal.cell[0]
        key = (literal.yes, literal.no) if predicate == KIND else (predicate,)
        if key not in self._slices:
            speakers = self.speakers.get(predicate, [])
            if predicate == KIND:
                speakers = [*self.speaking_on(literal, agreeing=True), *self.speaking_on(literal, agreeing=False)]
            self._slices[key] = self._slice([rule for rule, _ in speakers if rule.trigger is None])
        return self._slices[key]

    def of_event(self, event: str) -> Slice:
        if ("event", event) not in self._slices:
            self._slices["event", event] = self._slice(self.triggered.get(event, ()))
        return self._slices["event", event]

    def speaking_on(self, literal: GroundLiteral, *, agreeing: bool) -> list[Speaker]:
        """The rules that could say what a literal says or, if not `agreeing`, clash with it."""
        (predicate, places), yes, no, value = literal
        key = predicate, len(places), yes, no, value is None, agreeing
        if key not in self._speaking:
            self._speaking[key] = [
                (rule, pattern)
                for rule, pattern in self.speakers.get(predicate, ())
                if len(pattern.places) == len(places)
                and (
                    not (yes & ~pattern.yes or no & ~pattern.no)
                    if agreeing
                    else yes & pattern.no or no & pattern.yes or None not in (value, pattern.value)
                )
            ]
        return self._speaking[key]

    def objectors(self, given: Iterable[LiteralPattern]) -> set[NormalRule]:
        """The standing rules that could lose to facts of these patterns, or to the vocabulary."""
        found, yes, no = set(self._unsound), 0, 0
        for fact in given:
            if fact.predicate == KIND:
                yes, no = yes | fact.yes, no | fact.no
                continue
            found.update(
                rule
                for rule, own in self.speakers.get(fact.predicate, ())
                if rule.trigger is None
                and (own.yes & fact.no or own.no & fact.yes or None not in (own.value, fact.value))
            )
        return found.union(*(rules for (gives, denies), rules in self._on_kinds.items() if gives & no or denies & yes))

    def downstream(self, predicate: str) -> Slice:
        """The rules whose outcome can change with the facts on a cell's predicate, or with those of one `kind:NAME`."""
        if ("after", predicate) not in self._slices:
            signs = (f"{predicate}:True", f"{predicate}:False") if predicate.startswith("action:") else (predicate,)
            waiting = [n for each in signs for n in self._readers.get(each, ())]
            waiting += [rule.index for rule, _ in self.speakers.get(predicate, ()) if rule.trigger is None]
            self._slices["after", predicate] = self._reach(waiting)
        return self._slices["after", predicate]

    def downstream_of_kinds(self, yes: int, no: int) -> Slice:
        """The same, where facts that give some kinds and deny others come or go, for the rules that they can bar."""
        if ("after", yes, no) not in self._slices:
            barred = (rules for (gives, denies), rules in self._on_kinds.items() if gives & no or denies & yes)
            self._slices["after", yes, no] = self._reach([rule.index for rules in barred for rule in rules])
        return self._slices["after", yes, no]

    def downstream_of_site(self, site: str) -> Slice:
        """The same, where a roll is made."""
        if ("site", site) not in self._slices:
            rolling = [n for n in self.program.rolling if site in self._rules[n].sites]
            self._slices["site", site] = self._reach(rolling) & self.whole
        return self._slices["site", site]

    @cached_property
    def by_chance(self) -> Slice:
        """The standing rules whose outcome can change with some roll."""
        return self._reach([n for n in self.program.rolling if self._rules[n].trigger is None])

    @cached_property
    def fallible(self) -> list[NormalRule]:
        """The standing rules with a sum that may fail."""
        return [rule for rule in self._standing if can_fault(rule.body) or can_fault(rule.value)]

    @cached_property
    def triggered(self) -> dict[str, list[NormalRule]]:
        """The rules of each event, with any that can switch another off before it."""
        found: dict[str, list[NormalRule]] = {}
        for rule in (self._rules[n] for stratum in self.program.strata for n in stratum.applies):
            if rule.trigger:
                found.setdefault(rule.trigger.symbol, []).append(rule)
        return found

    @cached_property
    def raisers(self) -> dict[str, list[tuple[NormalRule, ir.Event]]]:
        """For each event, the effects that queue another."""
        found: dict[str, list[tuple[NormalRule, ir.Event]]] = {}
        for rule in self._rules:
            if rule.trigger and isinstance(rule.conclusion, ir.Event):
                found.setdefault(rule.trigger.symbol, []).append((rule, rule.conclusion))
        return found

    @cached_property
    def affected(self) -> set[str]:
        """The predicates on which some effect says anything."""
        return {pattern.predicate for rule in self._rules if rule.trigger for pattern in rule.patterns}

    def chain(self, event: str) -> list[str]:
        """An event, and all that it can set off."""
        found = [event]
        for each in found:
            found += {effect.symbol: 0 for _, effect in self.raisers.get(each, ()) if effect.symbol not in found}
        return found

    def set_off_by(self, event: str) -> list[NormalRule]:
        """The rules of an event's chain."""
        return [rule for link in self.chain(event) for rule in self.triggered.get(link, ())]

    def _slice(self, rules: Iterable[NormalRule], predicates: Iterable[str] = ()) -> Slice:
        return _mask(self.upstream(rules, predicates)) & self.whole

    def _reach(self, waiting: list[int]) -> Slice:
        found, fed, groups = set[int](), set[str](), set[int]()
        while waiting:
            if (index := waiting.pop()) in found:
                continue
            found.add(index)
            rule = self._rules[index]
            for predicate in (*rule.feeds, f"rule:{index}"):
                if predicate not in fed:
                    fed.add(predicate)
                    waiting += self._readers.get(predicate, ())
            if id(rule.attackers) not in groups:
                groups.add(id(rule.attackers))
                waiting += rule.attackers
        return _mask(found)

    @cached_property
    def _readers(self) -> dict[str, list[int]]:
        """A rule that can be switched off reads `rule:INDEX` of its switcher."""
        found: dict[str, list[int]] = {}
        for rule in self._standing:
            for predicate in (*rule.reads, *(f"rule:{switcher}" for switcher, _ in rule.switchers)):
                found.setdefault(predicate, []).append(rule.index)
        return found

    @cached_property
    def _on_kinds(self) -> dict[tuple[int, int], list[NormalRule]]:
        """By the kinds that they give and deny, less those that their own conditions make sure of."""
        found: dict[tuple[int, int], list[NormalRule]] = {}
        for rule, pattern, (has, lacks) in self._kind_patterns():
            found.setdefault((pattern.yes & ~has, pattern.no & ~lacks), []).append(rule)
        return found

    @cached_property
    def _unsound(self) -> list[NormalRule]:
        """Those that may give an individual kinds that exclude each other."""
        return [
            rule
            for rule, pattern, (_, lacks) in self._kind_patterns()
            if pattern.yes & lacks or any(each.predicate == KIND and each.no & pattern.yes for each in rule.patterns)
        ]

    def _kind_patterns(self) -> Iterator[tuple[NormalRule, LiteralPattern, tuple[int, int]]]:
        for rule, pattern in self.speakers.get(KIND, ()):
            if rule.trigger is None:
                yield rule, pattern, self.program.symbols.of_kinds(rule.required(rule.terms[pattern.places[0]]))


def _mask(indexes: Iterable[int]) -> Slice:
    found = list(indexes)
    bits = bytearray(max(found, default=0) // 8 + 1)
    for index in found:
        bits[index >> 3] |= 1 << (index & 7)
    return int.from_bytes(bits, "little")
