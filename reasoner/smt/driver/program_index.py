"""What the search needs to know of a program whatever the situation, each part worked out when it is first needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.free_rolls import with_free_rolls
from rulewright.reasoner.compiler.literals import KIND, LiteralPattern, members
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.compiler.traversal import can_fault, free_variables, walk
from rulewright.reasoner.engine.joins import in_order
from rulewright.reasoner.engine.plans import plans_of

Term = tuple[a.Sort, str]


@dataclass(frozen=True, slots=True)
class Choice:
    """Choosing a variable, unless it is `bound`: the earlier ones that it differs from, and what must then hold."""

    name: str
    bound: bool
    kinds: tuple[str, ...]
    apart: list[str]
    conditions: list[ir.Condition]
    # The entries of a binding that this choice and the later ones read, and do not themselves choose.
    reads: list[str] = field(default_factory=list)


class ProgramIndex:
    def __init__(self, program: Program) -> None:
        [program] = with_free_rolls([program])
        self.program, self.vocabulary, self.symbols = program, program.vocabulary, program.symbols
        self.slicer = plans_of(program).slicer
        self._choices: dict[tuple[int, tuple[str, ...]], tuple[ir.Body, list[ir.Condition], list[Choice]]] = {}
        self._free: dict[int, tuple[object, tuple[str, ...]]] = {}
        self._keys: dict[NormalRule, tuple[str, ...]] = {}
        self._tops: dict[int, list[str]] = {}

    @cached_property
    def rules_of(self) -> dict[str, list[NormalRule]]:
        found: dict[str, list[NormalRule]] = {name: [] for name in sorted(self.program.rulebook.rules)}
        for rule in self.program.rules:
            found[rule.name].append(rule)
        return found

    @cached_property
    def impossibles(self) -> dict[str, list[ir.Body]]:
        """By the id of their clause."""
        found: dict[str, list[ir.Body]] = {}
        for clause, body in self.program.constraints:
            found.setdefault(clause, []).append(body)
        return found

    @cached_property
    def loop_of(self) -> dict[NormalRule, int]:
        """For each rule that applies in a loop, that loop's place among the strata, counted from 1."""
        strata = enumerate(self.program.strata, 1)
        return {self.program.rules[index]: n for n, stratum in strata if stratum.loops for index in stratum.applies}

    @cached_property
    def speakers(self) -> dict[tuple[str | None, str], list[tuple[NormalRule, LiteralPattern]]]:
        """By event, or None for standing rules, and predicate. Under `kind:NAME` are just those that feed the kind."""
        found: dict[tuple[str | None, str], list[tuple[NormalRule, LiteralPattern]]] = {}
        for rule in self.program.rules:
            for pattern in rule.patterns:
                found.setdefault((event_of(rule), pattern.predicate), []).append((rule, pattern))
            kinds = [pattern for pattern in rule.patterns if pattern.predicate == KIND and rule.trigger is None]
            for pattern in kinds:
                required = self.symbols.of_kinds(rule.required(rule.terms[pattern.places[0]]))[0]
                for predicate in self.symbols.predicates(pattern.yes & ~required):
                    found.setdefault((None, predicate), []).append((rule, pattern))
        return found

    @cached_property
    def derived_by(self) -> dict[str, frozenset[Term]]:
        """For each event, the derived terms that it, or its chain, can make facts of, and the derived events in it."""
        found, derived = {}, self.vocabulary.derived
        for signature in self.vocabulary.of_sort("event"):
            chain, rules = self.slicer.chain(signature.pattern), self.slicer.set_off_by(signature.pattern)
            predicates = [predicate for rule in rules for predicate in rule.feeds]
            # What an effect requires may be a conclusion, and is a fact once the effect restates it.
            predicates += [predicate for rule in rules for predicate in self.symbols.predicates(_kinds_given(rule))]
            predicates += [
                f"kind:{above}" for kind in signature.kinds for above in self.vocabulary.ancestors.get(kind, ())
            ]
            predicates += [f"event:{event}" for event in chain[1:]]
            found[signature.pattern] = frozenset(term for term in derived if ":".join(term) in predicates)
        return found

    @cached_property
    def made_by_events(self) -> frozenset[Term]:
        return frozenset[Term]().union(*self.derived_by.values())

    def event_terms(self, rules: Sequence[NormalRule]) -> frozenset[Term]:
        """The derived terms that these rules depend on and that an event can bring about."""
        if not self.made_by_events:
            return frozenset()
        program, vocabulary = self.program, self.vocabulary
        upstream = [program.rules[n] for n in self.slicer.upstream(rules, losers=False)]
        read = {each for rule in upstream for each in (f"event:{event_of(rule)}", *rule.reads)}
        states = [each[5:] for each in read if each.startswith("kind:") and each[5:] in vocabulary.states]
        read.update(f"kind:{kind}" for state in states for kind in vocabulary.descendants[state])
        return frozenset(term for term in self.made_by_events if ":".join(term) in read)

    def pairs_with_itself(self, predicate: str, places: Sequence[object]) -> bool:
        """Whether a fact or event has one individual in two places, where no rule speaks of that.

        A number may still be about one piece of terrain twice, as a distance of 0 is.
        """
        if len(set(places)) == len(places) or predicate in self.reflexive:
            return False
        sort, _, term = predicate.partition(":")
        return sort != "number" or self.vocabulary.is_unit(self.vocabulary.signatures["number", term].kinds)

    def choices(self, body: ir.Body, bound: tuple[str, ...]) -> tuple[list[ir.Condition], list[Choice]]:
        """The conditions that need none of the body's variables, and the order in which to choose those."""
        key = id(body), bound
        if key not in self._choices:
            self._choices[key] = body, *self._plan(body, bound)
        return self._choices[key][1:]

    def free(self, node: ir.Node) -> tuple[str, ...]:
        """The entries of a binding that a condition or expression reads."""
        if id(node) not in self._free:
            values = {each.name: None for each in walk(node) if isinstance(each, ir.Parameter)}
            self._free[id(node)] = node, (*free_variables(node), *values)
        return self._free[id(node)][1]

    def key(self, rule: NormalRule) -> tuple[str, ...]:
        """The variables that tell a rule's instances apart. Bindings that agree on them count as one."""
        if rule not in self._keys:
            value, names = rule.value, [*rule.terms, *self._sharing.get(rule.index, ())]
            if isinstance(rule.conclusion, ir.Adjust):
                names += [variable.name for variable in rule.body.variables]
            elif value or isinstance(rule.conclusion, ir.Event):
                names += free_variables(value or rule.conclusion)
            self._keys[rule] = tuple(dict.fromkeys(names))
        return self._keys[rule]

    def tops(self, kinds: int) -> list[str]:
        """The kinds of a mask that are beneath no other of it."""
        if kinds not in self._tops:
            symbols = self.symbols
            named = [symbols.kinds[n] for n in members(kinds)]
            self._tops[kinds] = [kind for kind in named if not symbols.above[kind] & kinds & ~symbols.below[kind]]
        return self._tops[kinds]

    def exclude(self, kinds: Iterable[str], others: Iterable[str]) -> bool:
        return bool(self.symbols.of_kinds(kinds)[0] & self.symbols.of_kinds(others)[1])

    @cached_property
    def reflexive(self) -> set[str]:
        """The predicates and events in which some rule has one thing twice."""
        found = set()
        for node in walk(*(part for rule in self.program.rules for part in (rule.trigger, rule.body, rule.conclusion))):
            if isinstance(node, ir.Atom) and len(set(node.terms)) < len(node.terms):
                found.add(node.predicate)
            elif isinstance(node, ir.Event) and len(set(node.arguments)) < len(node.arguments):
                found.add(f"event:{node.symbol}")
        return found

    @cached_property
    def _sharing(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for rule in self.program.rules:
            for index, shared in rule.switchers:
                found.setdefault(index, []).extend(shared)
        return found

    def _plan(self, body: ir.Body, bound: tuple[str, ...]) -> tuple[list[ir.Condition], list[Choice]]:
        order = [*(each for each in body.variables if each.name in bound), *in_order(body, bound)]
        choices = [
            Choice(
                variable.name,
                variable.name in bound,
                variable.kinds,
                [other.name for other in order[:n] if self.exclude(variable.kinds, other.kinds)],
                [],
            )
            for n, variable in enumerate(order)
        ]
        position, first = {variable.name: n for n, variable in enumerate(order)}, []
        for condition in body.conditions:
            last = max((position[name] for name in self.free(condition) if name in position), default=None)
            if last is None:
                first.append(condition)
            elif isinstance(condition, ir.Distinct):
                choices[last].apart.append(condition.one if order[last].name == condition.other else condition.other)
            else:
                choices[last].conditions.append(condition)
        read: set[str] = set()
        for choice in reversed(choices):
            read = read.union(choice.apart, *map(self.free, choice.conditions)) - {choice.name}
            choice.reads.extend(sorted(read))
        return first, choices


def event_of(rule: NormalRule) -> str | None:
    return rule.trigger.symbol if rule.trigger else None


def sums_of(rule: NormalRule) -> list[ir.Expression]:
    """Those that its conclusion works out."""
    worked = rule.conclusion.arguments if isinstance(rule.conclusion, ir.Event) else (rule.value,)
    return [each for each in worked if each is not None and not isinstance(each, str)]


def risky(body: ir.Body) -> list[ir.Condition]:
    """The conditions that can fail to be worked out. The evaluator tries them last, in this order."""
    return [each for each in body.conditions if can_fault(each)]


def _kinds_given(rule: NormalRule) -> int:
    return rule.patterns[0].yes if rule.sort == KIND else 0
