"""Numbers and choices that the rules settle in some situations and leave undecided in others.

Not being told is no gap. A situation counts only if it rules out every rule that could decide the point, so that no
further fact would help. Its numbers are whole, and lie between the lowest and highest that those rules name.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import chain, product
from operator import and_

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.traversal import free_variables, instantiated, walk
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.analyses.contradictions import attacking_pairs, attacking_rules
from rulewright.reasoner.smt.driver.goals import Goal, Shown, replayed
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import judged, point_of
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_database import SymbolicDatabase
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, Lit

# In a binding: an individual that is not on the table yet.
_NEWCOMER = -1
# For each expression, with its names left out, the constants that it is compared with.
Bands = dict[object, list[ir.Number]]


@dataclass(frozen=True)
class Gap:
    """`rule` is the one that needs the number, if the point is one."""

    witness: Witness
    point: ir.Atom
    rule: str = ""


@dataclass(frozen=True)
class NumberGap(Task):
    """Of the rules, `needing` need the number and the others give it. Its result is a Gap."""

    number: str
    needing: tuple[str, ...]
    doing = "Looking for what is left undecided"

    def run(self, searcher: Searcher) -> Gap | None:
        index, count = searcher.index, self.number.split().count("_")
        names = tuple(map(str, range(count)))
        shown = _silence(ir.Atom(f"number:{self.number}", names), names)
        about = [[rule for name in self.rules for rule in index.rules_of[name]]]
        # Most numbers have no gap at all, and that is quicker to show than that no rule falls into it.
        if not searcher.possible(
            Goal(partial(self._ruled_out, None, names), replayed, smallest=False, whole=True, about=about)
        ):
            return None
        for rule in (rule for rule_name in self.needing for rule in index.rules_of[rule_name]):
            for needed in (each for each in _needs(rule) if each.symbol == self.number):
                others = [
                    each
                    for each in rule.body.conditions
                    if not any(node == needed or isinstance(node, ir.Parameter) for node in walk(each))
                ]
                formula = partial(self._ruled_out, ir.Body(rule.body.variables, tuple(others)), needed.terms)
                if len(set(needed.terms)) == count and (
                    found := searcher.find(Goal(formula, shown, whole=True, about=about))
                ):
                    return replace(found, rule=rule.name)
        return None

    def _ruled_out(self, needing: ir.Body | None, names: tuple[str, ...], plays: Sequence[Play]) -> Lit:
        db, places = plays[0].db(0), _places(names)
        index = db.index
        if len(places) > len(db.individuals):
            return FALSE
        givers = [
            rule for rule, pattern in index.speakers[None, f"number:{self.number}"] if pattern is rule.patterns[0]
        ]
        symmetric = index.vocabulary.signatures["number", self.number].symmetric
        hope, orders = _Hope(db, _bands(givers)), sorted({places, places[::-1] if symmetric else places})
        # An individual that lacks a kind which every giver requires is one that the number is not meant for.
        meant = [
            reduce(and_, (index.symbols.of_kinds(each.required(each.terms[x]))[0] for each in givers)) for x in places
        ]
        return db.circuit.all(
            chain(
                (-hope.of_head(giver, order) for giver in givers for order in orders),
                [-db.givens.number(self.number, places).known],
                (db.kind(predicate[5:], x) for x in places for predicate in index.symbols.predicates(meant[x])),
                [db.meets(needing, dict(zip(names, places, strict=True)))] if needing else [],
            )
        )


@dataclass(frozen=True)
class ChoiceGap(Task):
    """The two rules decide a point in opposite ways, by bands of one number. Its result is a Gap between the bands."""

    doing = NumberGap.doing

    def slices(self) -> list[tuple[str, str]]:
        return [("book", "")]

    def run(self, searcher: Searcher) -> Gap | None:
        for pair in _banded_pairs(searcher.index, *self.rules):
            rule = pair[0] if pair[0].affirms else pair[1]
            point = point_of(rule)

            def formula(
                plays: Sequence[Play], pair: tuple[NormalRule, NormalRule] = pair, rule: NormalRule = rule
            ) -> Lit:
                return _between(plays[0].db(0), pair, _places(rule.terms))

            if point and (found := searcher.find(Goal(formula, _silence(point, rule.terms), whole=True, about=[pair]))):
                return found
        return None


def gap_tasks(index: ProgramIndex) -> Iterator[Task]:
    needing: dict[str, dict[str, None]] = {}
    for rule in index.program.rules:
        for needed in _needs(rule):
            needing.setdefault(needed.symbol, {})[rule.name] = None
    for number, readers in sorted(needing.items()):
        givers = sorted({each.name for each, _ in index.speakers.get((None, f"number:{number}"), ())})
        others = tuple(name for name in readers if name not in givers)
        if others and len(givers) > 1:
            yield NumberGap((*others, *givers), number, others)
    yield from (
        ChoiceGap(rules) for rules in attacking_rules(index.program, ranked=False) if _banded_pairs(index, *rules)
    )


class _Hope:
    """Whether further facts could yet make something so."""

    def __init__(self, db: SymbolicDatabase, bands: Bands) -> None:
        self._db, self._circuit, self._bands = db, db.circuit, bands

    def of_head(self, rule: NormalRule, places: tuple[int, ...]) -> Lit:
        binding = dict(zip(rule.terms, places, strict=True))
        return self._of_scope(rule.body, binding) if tuple(binding[name] for name in rule.terms) == places else FALSE

    def _of_scope(self, body: ir.Body, binding: Binding) -> Lit:
        names = [variable.name for variable in body.variables if variable.name not in binding]
        kinds = [ir.kind_atom(kind, variable.name) for variable in body.variables for kind in variable.kinds]
        choices = product([_NEWCOMER, *self._db.individuals], repeat=len(names))
        bindings = (binding | dict(zip(names, choice, strict=True)) for choice in choices)
        return self._circuit.any(
            self._circuit.all(self._of(each, longer) for each in (*kinds, *body.conditions)) for longer in bindings
        )

    def _of(self, condition: ir.Condition, binding: Binding) -> Lit:
        db, circuit = self._db, self._circuit
        if isinstance(condition, ir.Or):
            return circuit.any(self._of_scope(body, binding) for body in condition.bodies)
        if isinstance(condition, ir.Atom) and condition.sort == "relation":
            x, y = (binding[name] for name in condition.terms[:2])
            if x == _NEWCOMER or not db.index.vocabulary.signatures["relation", condition.symbol].at_most_one:
                return TRUE
            return -circuit.any(db.link(condition.symbol, x, z) for z in db.individuals if z != y)
        if any(binding[name] == _NEWCOMER for name in free_variables(condition)):
            return TRUE
        if isinstance(condition, ir.Atom) and condition.sort == "kind":
            excluded = db.index.tops(db.index.symbols.excluded[condition.symbol])
            return -circuit.any(db.kind(kind, binding[condition.terms[0]]) for kind in excluded)
        if isinstance(condition, ir.Compare):
            return circuit.either(db.condition(condition, binding), -_decisive(db, condition, binding, self._bands))
        return db.condition(condition, binding) if isinstance(condition, ir.Not | ir.Distinct) else TRUE


def _decisive(db: SymbolicDatabase, comparison: ir.Compare, binding: Binding, bands: Bands) -> Lit:
    """Whether both sides are known, and lie among the bands."""
    circuit = db.circuit
    left, right = (db.expressions.value(side, binding) for side in (comparison.left, comparison.right))
    ends = bands.get(_shape(comparison.left)) if _limit(comparison) is not None else None
    within = [
        circuit.compare(sign, left.term, circuit.constant(end(ends)))
        for sign, end in ((">=", min), ("<=", max))
        if ends
    ]
    return circuit.both(left.known, right.known, *within)


def _between(db: SymbolicDatabase, pair: tuple[NormalRule, NormalRule], places: tuple[int, ...]) -> Lit:
    circuit, contest, bands = db.circuit, db.contest, _bands(pair)
    if max(places, default=0) >= len(db.individuals):
        return FALSE
    shared, lits = _bands(pair[:1]).keys() & _bands(pair[1:]).keys(), []
    for rule in pair:
        ways = []
        for binding in db.bindings(rule.body, dict(zip(rule.terms, places, strict=True))):
            kinds = [
                db.kind(kind, binding[variable.name]) for variable in rule.body.variables for kind in variable.kinds
            ]
            conditions = [
                _decisive(db, each, binding, bands)
                if isinstance(each, ir.Compare) and _shape(each.left) in shared
                else db.condition(each, binding)
                for each in rule.body.conditions
            ]
            ways.append(circuit.both(*kinds, *conditions))
        lits += [circuit.any(ways), -db.meets(rule.body, dict(zip(rule.terms, places, strict=True)))]
        first = rule.patterns[0]
        lits += [
            -contest.applies(each)
            for each in contest.claiming(first.predicate, places, first.yes | first.no, first.yes | first.no)
            if first.predicate != "kind"
        ]
        if rule.atom and rule.sort == "kind":
            rules = [db.index.program.rules[n] for n in rule.attackers]
            lits += [-contest.applies(each) for other in rules for each in contest.on(other, other.patterns[0], places)]
            lits.append(-db.kind(rule.atom.symbol, places[0]))
    return circuit.all(lits)


def _banded_pairs(index: ProgramIndex, rule_name: str, other: str) -> list[tuple[NormalRule, NormalRule]]:
    return [
        (rule, attacker)
        for rule, attacker in attacking_pairs(index, rule_name, other)
        if rule_name != other
        and rule.trigger is None
        and not {rule.sort, attacker.sort} & {"relation", "number"}
        and rule.patterns[0][:2] == attacker.patterns[0][:2]
        and not rule.copies_general
        and (rule.patterns[0].yes & attacker.patterns[0].no or rule.patterns[0].no & attacker.patterns[0].yes)
        and _bands([rule]).keys() & _bands([attacker]).keys()
    ]


def _needs(rule: NormalRule) -> list[ir.Atom]:
    """The numbers of its own variables that a rule compares or works from."""
    nodes = walk(rule.value, *(each for each in rule.body.conditions if isinstance(each, ir.Compare)))
    own = {variable.name for variable in rule.body.variables}
    numbers = (each for each in nodes if isinstance(each, ir.Atom) and each.sort == "number")
    return list(dict.fromkeys(each for each in numbers if own.issuperset(each.terms)))


def _bands(rules: Iterable[NormalRule]) -> Bands:
    found: Bands = {}
    for each in walk(*(rule.body for rule in rules)):
        if isinstance(each, ir.Compare) and (limit := _limit(each)) is not None:
            found.setdefault(_shape(each.left), []).append(limit)
    return found


def _limit(comparison: ir.Compare) -> ir.Number | None:
    """Levels have no gaps between them."""
    right = comparison.right
    return right.value if isinstance(right, ir.Constant) and right.scale is None else None


def _shape(value: ir.Expression) -> object:
    """Equal for two expressions that differ only in their free variables."""
    text = repr(value)
    for name in free_variables(value):
        text = text.replace(repr(name), "_")
    return text


def _places(names: Sequence[str]) -> tuple[int, ...]:
    """A different individual for each different variable."""
    return tuple(list(dict.fromkeys(names)).index(name) for name in names)


def _silence(point: ir.Atom, names: Sequence[str]) -> Shown[Gap]:
    def shown(witness: Witness, timelines: Sequence[Timeline]) -> Gap | None:
        asked = instantiated(point, dict(zip(dict.fromkeys(names), witness.individuals, strict=False)))
        judgement = judged(timelines[0], asked)
        undecided = judgement and (judgement.verdict == "silent" or all(each.untold for each in judgement.deciding))
        return Gap(witness, asked) if undecided else None

    return shown
