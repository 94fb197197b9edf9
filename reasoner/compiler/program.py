"""An edition, compiled: its heads in order, with the indexes that evaluation needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from rulewright.ontology.errors import Diagnostic, Place, raise_all
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import GroundLiteral, LiteralPattern, SymbolTable
from rulewright.reasoner.compiler.normalize import NormalRule, add_inequalities, expand_modifier_family, heads_of
from rulewright.reasoner.compiler.schedule import Schedule, Stage
from rulewright.reasoner.engine.eval_expressions import Join
from rulewright.reasoner.engine.joins import JoinPlanner
from rulewright.reasoner.engine.vectorized_rules import VectorizedRule, sweepable

_Parted: TypeAlias = tuple[list[VectorizedRule], list[VectorizedRule], list[NormalRule], set[int]]


@dataclass(eq=False)
class Program:
    """`directed` are the modifiers that some rule gives, denies or reads against one opponent.

    `impossibles` are the vocabulary's, in order, with their things kept apart.
    """

    rulebook: Rulebook
    shapes: SymbolTable
    heads: tuple[NormalRule, ...]
    schedule: Schedule
    directed: frozenset[str]
    impossibles: tuple[s.Body, ...]

    @property
    def vocabulary(self) -> Vocabulary:
        return self.rulebook.vocabulary

    @cached_property
    def matcher(self) -> JoinPlanner:
        return JoinPlanner(self.vocabulary, self.directed)

    @cached_property
    def finders(self) -> dict[NormalRule, Join]:
        """Each standing head's, planned when it is first needed."""
        return _Finders(self.matcher)

    @cached_property
    def sweeps(self) -> dict[int, VectorizedRule]:
        """By index, the heads that can be decided for every individual at once."""
        heads = self.heads
        return {
            n: VectorizedRule.of(heads[n], heads, self.shapes, self.matcher)
            for n in sweepable(heads, self.schedule.stages)
        }

    def parted(self, stage: Stage) -> _Parted:
        """A stage's sweeps, those of numbers, its other heads, and the indexes of the heads that it settles."""
        if stage not in self._parted:
            swept = [self.sweeps[head.index] for head in stage.applies if head.index in self.sweeps]
            others = [head for head in stage.applies if head.index not in self.sweeps]
            plain = [each for each in swept if not each.head.shapes[0].value]
            numbers = [each for each in swept if each.head.shapes[0].value]
            self._parted[stage] = plain, numbers, others, {head.index for head in stage.settles}
        return self._parted[stage]

    @cached_property
    def _parted(self) -> WeakKeyDictionary[Stage, _Parted]:
        return WeakKeyDictionary()

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """Those of the standing rules."""
        return self.schedule.only(None)

    @cached_property
    def triggered(self) -> dict[str, list[NormalRule]]:
        """The heads of each event, with any that can switch another off before it."""
        found: dict[str, list[NormalRule]] = {}
        for stage in self.schedule.only(None, standing=False):
            for head in stage.applies:
                found.setdefault(head.rule.trigger.event if head.rule.trigger else "", []).append(head)
        return found

    @cached_property
    def raisers(self) -> dict[str, list[tuple[NormalRule, s.Happens]]]:
        """For each event, the effects that queue another."""
        found: dict[str, list[tuple[NormalRule, s.Happens]]] = {}
        for head in self.heads:
            if head.rule.trigger and isinstance(head.conclusion, s.Happens):
                found.setdefault(head.rule.trigger.event, []).append((head, head.conclusion))
        return found

    def chain(self, event: str) -> list[str]:
        """An event, and all that it can set off."""
        found = [event]
        for each in found:
            found += {effect.event: 0 for _, effect in self.raisers.get(each, ()) if effect.event not in found}
        return found

    def set_off_by(self, event: str) -> list[NormalRule]:
        """The heads of an event's chain."""
        return [head for link in self.chain(event) for head in self.triggered.get(link, ())]

    @cached_property
    def affected(self) -> set[str]:
        """The predicates on which some effect makes a claim."""
        return {shape.predicate for head in self.heads if head.rule.trigger for shape in head.shapes}

    @cached_property
    def claimants(self) -> dict[str, list[tuple[NormalRule, LiteralPattern]]]:
        """The heads that make a claim on each predicate."""
        found: dict[str, list[tuple[NormalRule, LiteralPattern]]] = {}
        for head in self.heads:
            for shape in head.shapes:
                found.setdefault(shape.predicate, []).append((head, shape))
        return found

    def speaking_on(self, claim: GroundLiteral, *, agreeing: bool) -> list[tuple[NormalRule, LiteralPattern]]:
        """The heads that could say what a claim says or, if not `agreeing`, clash with it."""
        (predicate, places), yes, no, value = claim
        key = predicate, len(places), yes, no, value is None, agreeing
        if key not in self._speaking:
            fitting = [each for each in self.claimants.get(predicate, ()) if len(each[1].places) == len(places)]
            self._speaking[key] = [
                (head, shape)
                for head, shape in fitting
                if (
                    not (yes & ~shape.yes or no & ~shape.no)
                    if agreeing
                    else yes & shape.no or no & shape.yes or None not in (value, shape.value)
                )
            ]
        return self._speaking[key]

    @cached_property
    def _speaking(self) -> dict[object, list[tuple[NormalRule, LiteralPattern]]]:
        return {}

    def heads_outside(self, rule: Rule) -> list[NormalRule]:
        """The heads of a rule that is not in force, for asking what it would say."""
        if rule not in self._outside:
            fits = not any(True for node in walk(rule) for _ in _misfits(node, rule.place, self.vocabulary))
            self._outside[rule] = list(heads_of(rule, self.shapes, self.directed, {})) if fits else []
        return self._outside[rule]

    @cached_property
    def doubted(self) -> dict[str, list[int]]:
        """By predicate, the indexes of the book's doubts that are about a rule which speaks on it."""
        found: dict[str, list[int]] = {}
        for n, (_, doubt) in enumerate(self.rulebook.doubts):
            heads = self.heads_outside(doubt.about) if doubt.about else ()
            for predicate in {shape.predicate for head in heads for shape in head.shapes}:
                found.setdefault(predicate, []).append(n)
        return found

    @cached_property
    def _outside(self) -> dict[Rule, list[NormalRule]]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """What is worked out on demand is not stored."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


class _Finders(dict[NormalRule, Join]):
    def __init__(self, matcher: JoinPlanner) -> None:
        self._matcher = matcher

    def __missing__(self, head: NormalRule) -> Join:
        return self.setdefault(head, self._matcher.finder(head.scope))


def compile_program(rulebook: Rulebook, directed: frozenset[str] = frozenset()) -> Program:
    """`directed` are further modifiers to settle per opponent, for a situation that names one."""
    # These two import networkx, which a cached program never needs.
    from rulewright.reasoner.compiler import priorities, stratify

    vocabulary, rules = rulebook.vocabulary, dict(rulebook.rules)
    parts: list[tuple[object, Place]] = [(rule, rule.place) for rule in rules.values()]
    parts += [(each, rulebook.clauses[vocabulary.source[each]].place) for each in vocabulary.impossibles]
    nodes = [(node, place) for part, place in parts for node in walk(part) if isinstance(node, _NEEDING_A_LOOK)]
    raise_all(mistake for node, place in nodes for mistake in _misfits(node, place, vocabulary))
    directed = directed.union(*(_directed_by(node, vocabulary) for node, _ in nodes))
    shapes = SymbolTable(vocabulary)
    heads = tuple(head for name in sorted(rules) for head in heads_of(rules[name], shapes, directed, rules))
    for index, head in enumerate(heads):
        head.index = index
    raise_all([*priorities.rank(heads, rulebook), *priorities.link_switches(heads, rulebook)])
    priorities.find_rivals(heads, shapes)
    impossibles = tuple(add_inequalities(each.scope, vocabulary) for each in vocabulary.impossibles)
    return Program(rulebook, shapes, heads, stratify.schedule(heads, shapes), directed, impossibles)


_NEEDING_A_LOOK = (s.Gets, s.Level, s.Lookup, s.Compare)


def _directed_by(node: object, vocabulary: Vocabulary) -> list[str]:
    return vocabulary.members(node.modifier) if isinstance(node, s.Gets) and node.against else []


def _misfits(node: object, place: Place, vocabulary: Vocabulary) -> Iterator[Diagnostic]:
    """What the book as a whole declares, but this edition does not have."""
    if isinstance(node, s.Level) and vocabulary.rank(node) is None:
        yield Diagnostic(
            "unknown-level", f"in this edition, {node.scale} has no level {node.name}", place, "amend this rule too"
        )
    elif (
        isinstance(node, s.Compare)
        and node.right != s.UNKNOWN
        and vocabulary.scale_of(node.left) != vocabulary.scale_of(node.right)
    ):
        yield Diagnostic(
            "wrong-type", "in this edition, the two sides are not on one scale", place, "amend this rule too"
        )
    elif (
        isinstance(node, s.Gets)
        and node.modifier in vocabulary.modifiers
        and not expand_modifier_family(node, vocabulary)
    ):
        hint = f'declare it: "{node.modifier} is a modifier to {node.purpose}"'
        yield Diagnostic("wrong-purpose", f"{node.modifier} is not a modifier to {node.purpose}", place, hint)
    elif isinstance(node, s.Lookup):
        try:
            tables.cases(vocabulary, node)
        except tables.BadTable as problem:
            yield Diagnostic("bad-table", str(problem), place)
