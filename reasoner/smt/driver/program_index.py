"""What the search needs to know of a program whatever the situation, each part worked out when it is first needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import tables
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.reasoner.compiler.dependencies import feeds, reads
from rulewright.reasoner.compiler.literals import KIND, LiteralPattern, members
from rulewright.reasoner.compiler.normalize import DIFFERENT, NormalRule, value_of
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.joins import can_fault, in_order

Term = tuple[a.Sort, str]


@dataclass(frozen=True, slots=True)
class Choice:
    """Choosing one thing, unless it is `bound`: the earlier things that it differs from, and what must then hold."""

    name: str
    bound: bool
    kinds: tuple[str, ...]
    apart: list[str]
    conditions: list[s.Condition]
    # The entries of a row that this choice and the later ones read, and do not themselves choose.
    reads: list[str] = field(default_factory=list)


class ProgramIndex:
    def __init__(self, program: Program) -> None:
        self.program, self.vocabulary, self.shapes = program, program.vocabulary, program.shapes
        self._choices: dict[tuple[int, tuple[str, ...]], tuple[s.Body, list[s.Condition], list[Choice]]] = {}
        self._free: dict[int, tuple[object, tuple[str, ...]]] = {}
        self._keys: dict[NormalRule, tuple[str, ...]] = {}
        self._cases: dict[s.Lookup, list[tables.Case]] = {}
        self._read: dict[NormalRule, list[str]] = {}
        self._tops: dict[int, list[str]] = {}

    @cached_property
    def heads_of(self) -> dict[str, list[NormalRule]]:
        found: dict[str, list[NormalRule]] = {name: [] for name in sorted(self.program.rulebook.rules)}
        for head in self.program.heads:
            found[head.rule.name].append(head)
        return found

    @cached_property
    def impossibles(self) -> dict[str, list[s.Body]]:
        """By the id of their clause."""
        found: dict[str, list[s.Body]] = {}
        for axiom, scope in zip(self.vocabulary.impossibles, self.program.impossibles, strict=True):
            found.setdefault(self.vocabulary.source[axiom], []).append(scope)
        return found

    @cached_property
    def loop_of(self) -> dict[NormalRule, int]:
        """For each head that applies in a loop, that loop's place among the stages, counted from 1."""
        stages = enumerate(self.program.schedule.stages, 1)
        return {head: n for n, stage in stages if stage.loops for head in stage.applies}

    @cached_property
    def claimants(self) -> dict[tuple[str | None, str], list[tuple[NormalRule, LiteralPattern]]]:
        """By event, or None for standing rules, and predicate. Under `kind:NAME` are just those that feed the kind."""
        found: dict[tuple[str | None, str], list[tuple[NormalRule, LiteralPattern]]] = {}
        for head in self.program.heads:
            for shape in head.shapes:
                found.setdefault((event_of(head), shape.predicate), []).append((head, shape))
            kinds = [shape for shape in head.shapes if shape.predicate == KIND and head.rule.trigger is None]
            for shape in kinds:
                required = self.shapes.of_kinds(head.required(head.places[shape.places[0]]))[0]
                for topic in self.shapes.topics(shape.yes & ~required):
                    found.setdefault((None, topic), []).append((head, shape))
        return found

    @cached_property
    def derived_by(self) -> dict[str, frozenset[Term]]:
        """For each event, the derived terms that it, or its chain, can make facts of, and the derived events in it."""
        found, derived = {}, self.vocabulary.derived
        for signature in self.vocabulary.of_sort("event"):
            chain, heads = self.program.chain(signature.pattern), self.program.set_off_by(signature.pattern)
            topics = [topic for head in heads for topic in feeds(head, self.shapes)]
            # What an effect requires may be a conclusion, and is a fact once the effect restates it.
            topics += [topic for head in heads for topic in self.shapes.topics(_kinds_given(head))]
            topics += [f"kind:{above}" for kind in signature.kinds for above in self.vocabulary.ancestors.get(kind, ())]
            topics += [f"event:{event}" for event in chain[1:]]
            found[signature.pattern] = frozenset(term for term in derived if ":".join(term) in topics)
        return found

    @cached_property
    def made_by_events(self) -> frozenset[Term]:
        return frozenset[Term]().union(*self.derived_by.values())

    def event_terms(self, heads: Sequence[NormalRule]) -> frozenset[Term]:
        """The derived terms that these heads depend on and that an event can bring about."""
        if not self.made_by_events:
            return frozenset()
        program, vocabulary = self.program, self.vocabulary
        read = {topic for n in program.schedule.upstream(heads) for topic in self._reads(program.heads[n])}
        states = [topic[5:] for topic in read if topic.startswith("kind:") and topic[5:] in vocabulary.states]
        read.update(f"kind:{kind}" for state in states for kind in vocabulary.descendants[state])
        return frozenset(term for term in self.made_by_events if ":".join(term) in read)

    def choices(self, scope: s.Body, bound: tuple[str, ...]) -> tuple[list[s.Condition], list[Choice]]:
        """The conditions that need none of the scope's things, and the order in which to choose those."""
        key = id(scope), bound
        if key not in self._choices:
            self._choices[key] = scope, *self._plan(scope, bound)
        return self._choices[key][1:]

    def free(self, node: object) -> tuple[str, ...]:
        """The entries of a row that a condition or sum reads."""
        if id(node) not in self._free:
            values = {f"={each.name}": None for each in walk(node) if isinstance(each, s.EventValue)}
            self._free[id(node)] = node, (*free_things(node), *values)
        return self._free[id(node)][1]

    def key(self, head: NormalRule) -> tuple[str, ...]:
        """The things that tell a head's instances apart. Rows that agree on them say the same, and count as one."""
        if head not in self._keys:
            value, names = value_of(head.conclusion), [*head.places, *self._sharing.get(head.index, ())]
            if isinstance(head.conclusion, s.Adjust):
                names += [thing.name for thing in head.scope.things]
            elif value or isinstance(head.conclusion, s.Happens):
                names += free_things(value or head.conclusion)
            self._keys[head] = tuple(dict.fromkeys(names))
        return self._keys[head]

    def cases(self, lookup: s.Lookup) -> list[tables.Case]:
        if lookup not in self._cases:
            self._cases[lookup] = tables.cases(self.vocabulary, lookup)
        return self._cases[lookup]

    def tops(self, kinds: int) -> list[str]:
        """The kinds of a mask that are beneath no other of it."""
        if kinds not in self._tops:
            shapes = self.shapes
            named = [shapes.kinds[n] for n in members(kinds)]
            self._tops[kinds] = [kind for kind in named if not shapes.above[kind] & kinds & ~shapes.below[kind]]
        return self._tops[kinds]

    def exclude(self, kinds: Iterable[str], others: Iterable[str]) -> bool:
        return bool(self.shapes.of_kinds(kinds)[0] & self.shapes.of_kinds(others)[1])

    @cached_property
    def _sharing(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for head in self.program.heads:
            for index, shared in head.switchers:
                found.setdefault(index, []).extend(shared)
        return found

    def _reads(self, head: NormalRule) -> list[str]:
        if head not in self._read:
            self._read[head] = [f"event:{event_of(head)}", *(topic for topic, _ in reads(head, self.vocabulary))]
        return self._read[head]

    def _plan(self, scope: s.Body, bound: tuple[str, ...]) -> tuple[list[s.Condition], list[Choice]]:
        things = [*(each for each in scope.things if each.name in bound), *in_order(scope, bound)]
        choices = [
            Choice(
                thing.name,
                thing.name in bound,
                thing.kinds,
                [other.name for other in things[:n] if self.exclude(thing.kinds, other.kinds)],
                [],
            )
            for n, thing in enumerate(things)
        ]
        position, first = {thing.name: n for n, thing in enumerate(things)}, []
        for condition in scope.conditions:
            last = max((position[name] for name in self.free(condition) if name in position), default=None)
            if last is None:
                first.append(condition)
            elif isinstance(condition, s.Related) and condition.relation == DIFFERENT:
                choices[last].apart.append(
                    condition.subject if things[last].name == condition.object else condition.object
                )
            else:
                choices[last].conditions.append(condition)
        read: set[str] = set()
        for choice in reversed(choices):
            read = read.union(choice.apart, *map(self.free, choice.conditions)) - {choice.name}
            choice.reads.extend(sorted(read))
        return first, choices


def event_of(head: NormalRule) -> str | None:
    return head.rule.trigger.event if head.rule.trigger else None


def risky(scope: s.Body) -> list[s.Condition]:
    """The conditions that can fail to be worked out. The evaluator tries them last, in this order."""
    return [each for each in scope.conditions if can_fault(each)]


def _kinds_given(head: NormalRule) -> int:
    return head.shapes[0].yes if isinstance(head.conclusion, s.Is) else 0
