"""Numbers and choices that the rules settle in some situations and leave undecided in others.

Not being told is no gap. A situation counts only if it rules out every rule that could decide the point, so that no
further fact would help. Its numbers are whole, and lie between the lowest and highest that those rules name.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from itertools import chain, product
from operator import and_

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, substitute, walk
from rulewright.reasoner.compiler.normalize import DIFFERENT, NormalRule, value_of
from rulewright.reasoner.engine.defeat import Binding
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.analyses.contradictions import rival_heads, rival_rules
from rulewright.reasoner.smt.driver.goals import Goal, Shown, replayed
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import affirms, judged, point_of
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.encode_verdict import Point
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit

# In a row: an individual that is not on the table yet.
_NEWCOMER = -1
# For each sum, with its things left out, the constants that it is compared with.
Bands = dict[s.Expression, list[Fraction]]


@dataclass(frozen=True)
class Gap:
    """`rule` is the one that needs the number, if the point is one."""

    witness: Witness
    point: Point
    rule: str = ""


@dataclass(frozen=True)
class NumberGap(Task):
    """Of the rules, `needing` need the number and the others give it. Its result is a Gap."""

    number: str
    needing: tuple[str, ...]
    doing = "Looking for what is left undecided"

    def run(self, searcher: Searcher) -> Gap | None:
        plans, count = searcher.plans, self.number.split().count("_")
        things = tuple(map(str, range(count)))
        shown = _silence(s.NumberOf(self.number, things), things)
        # Most numbers have no gap at all, and that is quicker to show than that no rule falls into it.
        if not searcher.possible(Goal(partial(self._ruled_out, None, things), replayed, smallest=False, whole=True)):
            return None
        for head in (head for rule in self.needing for head in plans.heads_of[rule]):
            for needed in (each for each in _needs(head) if each.number == self.number):
                others = [
                    each
                    for each in head.scope.conditions
                    if not any(node == needed or isinstance(node, s.EventValue) for node in walk(each))
                ]
                formula = partial(self._ruled_out, s.Body(head.scope.things, tuple(others)), needed.things)
                if len(set(needed.things)) == count and (found := searcher.find(Goal(formula, shown, whole=True))):
                    return replace(found, rule=head.rule.name)
        return None

    def _ruled_out(self, needing: s.Body | None, things: tuple[str, ...], plays: Sequence[Play]) -> Lit:
        board, places = plays[0].board(0), _places(things)
        plans = board.plans
        if len(places) > len(board.individuals):
            return FALSE
        givers = [head for head, shape in plans.claimants[None, f"number:{self.number}"] if shape is head.shapes[0]]
        symmetric = plans.vocabulary.signatures["number", self.number].symmetric
        hope, orders = _Hope(board, _bands(givers)), sorted({places, places[::-1] if symmetric else places})
        # A thing that lacks a kind which every giver requires is one that the number is not meant for.
        meant = [
            reduce(and_, (plans.shapes.of_kinds(each.required(each.places[x]))[0] for each in givers)) for x in places
        ]
        return board.circuit.all(
            chain(
                (-hope.of_head(giver, order) for giver in givers for order in orders),
                [-board.givens.number(self.number, places).known],
                (board.kind(topic[5:], x) for x in places for topic in plans.shapes.topics(meant[x])),
                [board.meets(needing, dict(zip(things, places, strict=True)))] if needing else [],
            )
        )


@dataclass(frozen=True)
class ChoiceGap(Task):
    """The two rules decide a point in opposite ways, by bands of one number. Its result is a Gap between the bands."""

    doing = NumberGap.doing

    def slices(self) -> list[tuple[str, str]]:
        return [("book", "")]

    def run(self, searcher: Searcher) -> Gap | None:
        for pair in _banded_pairs(searcher.plans, *self.rules):
            head = pair[0] if affirms(pair[0].conclusion) else pair[1]
            point = point_of(head.conclusion)

            def formula(
                plays: Sequence[Play], pair: tuple[NormalRule, NormalRule] = pair, head: NormalRule = head
            ) -> Lit:
                return _between(plays[0].board(0), pair, _places(head.places))

            if point and (found := searcher.find(Goal(formula, _silence(point, head.places), whole=True))):
                return found
        return None


def gap_tasks(plans: ProgramIndex) -> Iterator[Task]:
    needing: dict[str, dict[str, None]] = {}
    for head in plans.program.heads:
        for needed in _needs(head):
            needing.setdefault(needed.number, {})[head.rule.name] = None
    for number, readers in sorted(needing.items()):
        givers = sorted({each.rule.name for each, _ in plans.claimants.get((None, f"number:{number}"), ())})
        others = tuple(name for name in readers if name not in givers)
        if others and len(givers) > 1:
            yield NumberGap((*others, *givers), number, others)
    yield from (ChoiceGap(rules) for rules in rival_rules(plans.program, ranked=False) if _banded_pairs(plans, *rules))


class _Hope:
    """Whether further facts could yet make something so."""

    def __init__(self, board: SymbolicDatabase, bands: Bands) -> None:
        self._board, self._circuit, self._bands = board, board.circuit, bands

    def of_head(self, head: NormalRule, places: tuple[int, ...]) -> Lit:
        row = dict(zip(head.places, places, strict=True))
        return self._of_scope(head.scope, row) if tuple(row[name] for name in head.places) == places else FALSE

    def _of_scope(self, scope: s.Body, row: Binding) -> Lit:
        names = [thing.name for thing in scope.things if thing.name not in row]
        kinds = [s.Is(thing.name, kind) for thing in scope.things for kind in thing.kinds]
        choices = product([_NEWCOMER, *self._board.individuals], repeat=len(names))
        rows = (row | dict(zip(names, choice, strict=True)) for choice in choices)
        return self._circuit.any(
            self._circuit.all(self._of(each, longer) for each in (*kinds, *scope.conditions)) for longer in rows
        )

    def _of(self, condition: s.Condition, row: Binding) -> Lit:
        board, circuit = self._board, self._circuit
        if isinstance(condition, s.AnyOf):
            return circuit.any(self._of_scope(scope, row) for scope in condition.scopes)
        if isinstance(condition, s.Related) and condition.relation != DIFFERENT:
            x, y = row[condition.subject], row[condition.object]
            if x == _NEWCOMER or not board.plans.vocabulary.signatures["relation", condition.relation].at_most_one:
                return TRUE
            return -circuit.any(board.link(condition.relation, x, z) for z in board.individuals if z != y)
        if any(row[name] == _NEWCOMER for name in free_things(condition)):
            return TRUE
        if isinstance(condition, s.Is):
            excluded = board.plans.tops(board.plans.shapes.excluded[condition.kind])
            return -circuit.any(board.kind(kind, row[condition.thing]) for kind in excluded)
        if isinstance(condition, s.Compare):
            return circuit.either(board.condition(condition, row), -_decisive(board, condition, row, self._bands))
        return board.condition(condition, row) if isinstance(condition, s.Absent | s.Related) else TRUE


def _decisive(board: SymbolicDatabase, comparison: s.Compare, row: Binding, bands: Bands) -> Lit:
    """Whether both sides are known, and lie among the bands."""
    circuit = board.circuit
    left, right = (board.sums.value(side, row) for side in (comparison.left, comparison.right))
    ends = bands.get(_shape(comparison.left)) if isinstance(comparison.right, s.Constant) else None
    within = [
        circuit.compare(sign, left.term, circuit.constant(end(ends)))
        for sign, end in ((">=", min), ("<=", max))
        if ends
    ]
    return circuit.both(left.known, right.known, *within)


def _between(board: SymbolicDatabase, pair: tuple[NormalRule, NormalRule], places: tuple[int, ...]) -> Lit:
    circuit, contest, bands = board.circuit, board.contest, _bands(pair)
    if max(places, default=0) >= len(board.individuals):
        return FALSE
    shared, lits = _bands(pair[:1]).keys() & _bands(pair[1:]).keys(), []
    for head in pair:
        ways = []
        for row in board.rows(head.scope, dict(zip(head.places, places, strict=True))):
            kinds = [board.kind(kind, row[thing.name]) for thing in head.scope.things for kind in thing.kinds]
            conditions = [
                _decisive(board, each, row, bands)
                if isinstance(each, s.Compare) and _shape(each.left) in shared
                else board.condition(each, row)
                for each in head.scope.conditions
            ]
            ways.append(circuit.both(*kinds, *conditions))
        lits += [circuit.any(ways), -board.meets(head.scope, dict(zip(head.places, places, strict=True)))]
        first = head.shapes[0]
        lits += [
            -contest.applies(each)
            for each in contest.claiming(first.predicate, places, first.yes | first.no, first.yes | first.no)
            if first.predicate != "kind"
        ]
        if isinstance(head.conclusion, s.Is):
            heads = [board.plans.program.heads[n] for n in head.attackers]
            lits += [-contest.applies(each) for other in heads for each in contest.on(other, other.shapes[0], places)]
            lits.append(-board.kind(head.conclusion.kind, places[0]))
    return circuit.all(lits)


def _banded_pairs(plans: ProgramIndex, rule: str, other: str) -> list[tuple[NormalRule, NormalRule]]:
    return [
        (head, rival)
        for head, rival in rival_heads(plans, rule, other)
        if rule != other
        and head.rule.trigger is None
        and isinstance(head.conclusion, s.Acts | s.Gets | s.Is)
        and type(head.conclusion) is type(rival.conclusion)
        and head.shapes[0][:2] == rival.shapes[0][:2]
        and not head.copies_general
        and (head.shapes[0].yes & rival.shapes[0].no or head.shapes[0].no & rival.shapes[0].yes)
        and _bands([head]).keys() & _bands([rival]).keys()
    ]


def _needs(head: NormalRule) -> list[s.NumberOf]:
    """The numbers of its own things that a head compares or works from."""
    nodes = walk((value_of(head.conclusion), *(each for each in head.scope.conditions if isinstance(each, s.Compare))))
    own = {thing.name for thing in head.scope.things}
    return list(dict.fromkeys(each for each in nodes if isinstance(each, s.NumberOf) and own.issuperset(each.things)))


def _bands(heads: Iterable[NormalRule]) -> Bands:
    found: Bands = {}
    for head in heads:
        for each in walk(head.scope.conditions):
            if isinstance(each, s.Compare) and isinstance(each.right, s.Constant):
                found.setdefault(_shape(each.left), []).append(each.right.value)
    return found


def _shape(value: s.Expression) -> s.Expression:
    return substitute(value, dict.fromkeys(free_things(value), a.THING))


def _places(things: Sequence[str]) -> tuple[int, ...]:
    """A different individual for each different thing."""
    return tuple(list(dict.fromkeys(things)).index(name) for name in things)


def _silence(point: Point, things: Sequence[str]) -> Shown[Gap]:
    def shown(witness: Witness, timelines: Sequence[Timeline]) -> Gap | None:
        asked = substitute(point, dict(zip(dict.fromkeys(things), witness.individuals, strict=False)))
        judgement = judged(timelines[0], asked)
        undecided = judgement and (judgement.verdict == "silent" or all(each.untold for each in judgement.deciding))
        return Gap(witness, asked) if undecided else None

    return shown
