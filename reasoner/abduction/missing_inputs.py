"""What an answer hangs on that is already in doubt: numbers that are missing, conflicts upstream, sums that fail."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import permutations
from operator import or_

from rulewright.ontology.errors import InputError
from rulewright.ontology.values import immutable
from rulewright.reasoner.abduction.backward_rules import RuleWalk
from rulewright.reasoner.abduction.relaxation import Relaxation
from rulewright.reasoner.abduction.support_sets import FALSE, Allowance, Exhausted, SupportSets
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.compiler.literals import KIND, GroundAtom, members
from rulewright.reasoner.compiler.scenario import Query
from rulewright.reasoner.compiler.traversal import free_variables
from rulewright.reasoner.engine.instances import Binding, Given, RuleInstance
from rulewright.reasoner.engine.omissions import Omission, omissions_in
from rulewright.reasoner.engine.rejections import Unworkable
from rulewright.reasoner.engine.relevance import rules_behind
from rulewright.reasoner.engine.timeline import Timeline

_WORK = 100_000
# With more individuals times moments than this, a relaxation pays, unless a short walk shows that nothing is in doubt.
_SMALL_TABLE = 60
_SHORT_WALK = 3_000


@immutable
class Doubts:
    """Each side of a conflict comes with its moment. If not `complete`, the walk stopped before it had seen all."""

    missing: tuple[ir.Atom, ...]
    conflicts: tuple[tuple[RuleInstance, int], ...]
    faults: tuple[Unworkable, ...]
    complete: bool = True
    omissions: tuple[Omission, ...] = ()


def doubts_of(timeline: Timeline, query: Query) -> Doubts:
    try:
        found = _tokens(DoubtWalk, timeline, query)
    except Exhausted:
        return _nearest_doubts(timeline, query)
    return Doubts(
        tuple(each for each in found if isinstance(each, ir.Atom)),
        tuple(each for each in found if isinstance(each, tuple)),
        tuple(each for each in found if isinstance(each, Unworkable)),
        omissions=tuple(each for each in found if isinstance(each, Omission)),
    )


def _nearest_doubts(timeline: Timeline, query: Query) -> Doubts:
    """With no walk: what the question's own sums omit, and the numbers upstream that its own individuals lack."""
    db, relevant = timeline.db, rules_behind(timeline, query.asked)
    concluded = {rule.atom.predicate for rule in timeline.program.rules if rule.atom and not rule.trigger}
    own = [name for name in free_variables(query.asked) if name in db.position]
    numbers = sorted(each for each in relevant.predicates - concluded if each.startswith("number:"))
    missing = []
    for predicate in numbers:
        kinds = timeline.program.vocabulary.signatures["number", predicate.partition(":")[2]].kinds
        for names in permutations(own, len(kinds)):
            places = tuple(db.position[name] for name in names)
            fits = all(db.having(f"kind:{kind}") >> n & 1 for kind, n in zip(kinds, places, strict=True))
            missing += [ir.Atom(predicate, names)] if fits and (predicate, places) not in db.values else []
    return Doubts(tuple(missing), (), (), False, tuple(omissions_in(db, query.asked, db.position)))


def assumptions_in_the_way(timeline: Timeline, query: Query) -> list[str]:
    """The assumed clauses without whose conclusions some rule might speak, where none does now."""
    rulebook = timeline.program.rulebook
    if any(clause.assumed and clause.rules for clause in rulebook.clauses.values()):
        with suppress(Exhausted):
            return list(map(str, _tokens(_Assuming, timeline, query)))
    return []


def _tokens(walker: type["_Merging"], timeline: Timeline, query: Query) -> list[Hashable]:
    if len(timeline.db.names) * len(timeline.moments) <= _SMALL_TABLE:
        return walker(timeline, _WORK, None).found(query)
    with suppress(Exhausted):
        if not walker(timeline, _SHORT_WALK + 4 * len(timeline.db.givens), None).found(query):
            return []
    return walker(timeline, _WORK, relaxation_of(timeline, query)).found(query)


def relaxation_of(timeline: Timeline, query: Query) -> Relaxation | None:
    """None if it is too big to work out."""
    key = query.asked, query.some
    if key not in timeline.memo:
        symbols, slicer = timeline.program.symbols, timeline.db.slicer
        patterns = (pattern for atom in query.atoms or () for pattern in symbols.of(atom))
        speaking = (rule for pattern in patterns for rule, _ in slicer.speakers.get(pattern.predicate, ()))
        read = [predicate for node in (query.asked, ir.Body(query.some, ())) for predicate, _ in predicates(node)]
        timeline.memo[key] = None
        with suppress(InputError, Exhausted):
            timeline.memo[key] = Relaxation(timeline, list(speaking), read)
    found: Relaxation | None = timeline.memo[key]
    return found


class _Merging(RuleWalk):
    """Only which doubts occur matters here, so all ways are merged into one. No fact is added."""

    def __init__(self, timeline: Timeline, work: int, possible: Relaxation | None) -> None:
        super().__init__(timeline, Allowance(work))
        self._possible = possible

    def found(self, query: Query) -> list[Hashable]:
        ways = self.ways_to_change(query, untold_may_conflict=False)
        return [self.tokens[n] for n in members(reduce(or_, ways, 0))]

    def steps_on(self, cell: GroundAtom) -> Sequence[int]:
        return self._possible.steps_touching(cell) if self._possible else super().steps_on(cell)

    def _met(self, body: ir.Body, start: Binding, at: int, value: ir.Expression | None = None) -> SupportSets:
        if self._possible is None:
            return super()._met(body, start, at, value)
        ways, present, matches = FALSE, len(self.moments[at].db.names), self._possible.matches(body, start)
        self._spend(1 + len(matches) // 4)
        for binding in matches:
            if all(binding[each.name] < present for each in body.variables):
                ways |= super()._met(body, binding, at, value)
        return ways

    def both(self, one: SupportSets, other: SupportSets) -> SupportSets:
        return self.tidy(one | other) if one and other else FALSE

    def tidy(self, ways: SupportSets) -> SupportSets:
        return frozenset({reduce(or_, ways)}) if ways else ways

    def candidates(self, variable: ir.Variable, binding: Binding, at: int) -> Iterable[int]:
        return range(len(self.moments[at].db.names))


class _Assuming(_Merging):
    @cached_property
    def assumed(self) -> dict[str, str]:
        rulebook = self.program.rulebook
        return {rule: clause for rule, clause in rulebook.clause_of.items() if rulebook.clauses[clause].assumed}

    def if_dropped(self, instance: RuleInstance) -> SupportSets:
        clause = self.assumed.get(instance.rule.name)
        return frozenset({self.token(clause)}) if clause else FALSE


class DoubtWalk(_Merging):
    reads_ahead = True

    def if_settled(self, instance: RuleInstance, at: int) -> SupportSets:
        return frozenset({self.token((instance, at))})

    def if_supplied(self, cell: GroundAtom, otherwise: SupportSets) -> SupportSets:
        pattern, vocabulary = cell[0].partition(":")[2], self.program.vocabulary
        if otherwise or ("number", pattern) in vocabulary.derived or len(set(cell[1])) < len(cell[1]):
            return otherwise
        places = sorted(cell[1]) if vocabulary.signatures["number", pattern].symmetric else cell[1]
        db = self.timeline.db
        number = ir.Atom(cell[0], tuple(db.names[n] for n in places))
        ruled_out = any(
            isinstance(each, Given)
            for each in db.foes([each for each in db.literals_of(number) if each.cell[0] == KIND])
        )
        return FALSE if ruled_out else frozenset({self.token(number)})

    def if_summed(self, node: ir.Total | ir.Aggregate, binding: Binding, at: int) -> SupportSets:
        return frozenset(map(self.token, omissions_in(self.moments[at].db, node, binding)))

    def if_evaluated(self, node: ir.Compare | RuleInstance, binding: Binding, at: int) -> SupportSets:
        db = self.moments[at].db
        if isinstance(node, RuleInstance):
            failed = [(node.rule, node.failure)] if node.failure else []
        else:
            failed = [
                (each.rule, each.failure)
                for each in db.failed_conditions
                if (each.condition, each.binding) == (node, binding)
            ]
        return frozenset(self.token(Unworkable(rule, db.individuals(binding), failure)) for rule, failure in failed)
