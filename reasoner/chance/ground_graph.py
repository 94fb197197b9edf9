"""The ground dependency graph of a query or an event: which rolls it can hang on, and through which numbers.

A condition that no roll can change is tested. One that a roll can change is taken as possibly met, and followed.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple, TypeAlias, assert_never

from rulewright.ontology.model.axioms import THING
from rulewright.reasoner.abduction.relaxation import Relaxation
from rulewright.reasoner.chance.budget import Budget
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.compiler.literals import KIND, GroundLiteral, LiteralPattern
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import Query, Step
from rulewright.reasoner.compiler.traversal import free_variables, parts, rolls_in
from rulewright.reasoner.engine.effects import triggered_binding
from rulewright.reasoner.engine.eval_expressions import rollers
from rulewright.reasoner.engine.instances import MOMENT, Binding, Given
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.slicing import Slice


class Cell(NamedTuple):
    """A number of some individuals."""

    predicate: str
    places: tuple[int, ...]


class Throw(NamedTuple):
    """The rolls of one site for some individuals. The last field keeps it from comparing equal to a cell."""

    site: str
    places: tuple[int, ...]
    throw: bool = True


class Test(NamedTuple):
    """A comparison among a rule's conditions. Once it is known, the numbers that it compares may not be needed."""

    comparison: ir.Compare
    binding: tuple[tuple[str, int], ...]


class Claim(NamedTuple):
    """A rule's instances that extend a binding: whether they hold and, if `valued`, what their sums come to."""

    rule: NormalRule
    binding: tuple[tuple[str, int], ...]
    valued: bool
    claim: bool = True


Variable: TypeAlias = Cell | Throw | Test
# None stands where a roll can change which rules apply, and not just what a sum comes to.
_Node: TypeAlias = Variable | Claim | None


class GroundGraph:
    """`members` are the rolls of each throw. Add the roots, and then read `order` and `parents`."""

    def __init__(self, db: Model, budget: Budget) -> None:
        self.db, self._budget = db, budget
        self.members: dict[Throw, dict[object, tuple[ir.Roll, Binding]]] = {}
        self._children: dict[_Node, dict[_Node, None]] = {None: {}}
        self._roots: dict[_Node, None] = {}
        self._waiting: list[Cell | Claim] = []
        self._regions: dict[Variable | None, tuple[tuple[Variable, ...], bool]] = {}

    def add_query(self, query: Query) -> "GroundGraph":
        db = self.db
        if query.atoms is None:
            read = self._within if isinstance(query.asked, ir.Compare) else self._reads
            return self._add(read(query.asked, db.position, False))
        if query.some:
            return self._add([None, *self._reads(ir.Body(query.some, (query.atoms[0].signed(True),)), db.position)])
        literals = [literal for atom in query.atoms for literal in db.literals_of(atom)]
        return self._add([None, *(claim for literal in literals for claim in self._speakers(literal))])

    def add_event(self, event: ir.Event, moment: int) -> "GroundGraph":
        for rule in self.db.slicer.triggered.get(event.symbol, ()):
            if (binding := triggered_binding(self.db, rule, event)) is not None:
                self._add([Claim(rule, (*binding.items(), (MOMENT, moment)), True)])
        return self

    def parents(self, variable: Variable | None) -> tuple[Variable, ...]:
        """The variables that decide a variable or, for None, the roots."""
        return self._region(variable)[0]

    def is_plain(self, variable: Variable | None) -> bool:
        """Whether the same rules apply to it, and to the rolls that it reads, however the dice fall."""
        parents, plain = self._region(variable)
        return plain and all(self.is_plain(each) for each in parents if isinstance(each, Throw) and each != variable)

    @cached_property
    def order(self) -> list[Variable]:
        """Each after its parents, except in a loop."""
        found: list[Variable] = []
        seen: set[Variable] = set()
        stack: list[tuple[Variable | None, Iterator[Variable]]] = [(None, iter(self.parents(None)))]
        while stack:
            if (parent := next((each for each in stack[-1][1] if each not in seen), None)) is not None:
                seen.add(parent)
                stack.append((parent, iter(self.parents(parent))))
            elif (done := stack.pop()[0]) is not None:
                found.append(done)
        return found

    @property
    def needs(self) -> Slice:
        """The standing rules that it reaches, with all that they depend on."""
        rules = {each.rule for each in self._children if isinstance(each, Claim)}
        return reduce(or_, map(self.db.slicer.of_rule, rules), 0)

    @cached_property
    def loops(self) -> bool:
        at = {variable: n for n, variable in enumerate(self.order)}
        return any(at[parent] >= n for variable, n in at.items() for parent in self.parents(variable))

    def _region(self, variable: Variable | None) -> tuple[tuple[Variable, ...], bool]:
        if variable not in self._regions:
            found = list(self._roots if variable is None else self._children[variable])
            seen = set(found)
            for node in found:
                if isinstance(node, Claim):
                    found += [each for each in self._children[node] if each not in seen]
                    seen.update(self._children[node])
            self._regions[variable] = tuple(each for each in found if isinstance(each, Variable)), None not in seen
        return self._regions[variable]

    def _add(self, roots: Iterable[_Node]) -> "GroundGraph":
        self._link(self._roots, roots)
        while self._waiting:
            node = self._waiting.pop()
            self._link(self._children[node], self._of_claim(node) if isinstance(node, Claim) else self._on(node, True))
        return self

    def _link(self, children: dict[_Node, None], nodes: Iterable[_Node]) -> None:
        for node in nodes:
            children[node] = None
            if node not in self._children and isinstance(node, Cell | Claim):
                self._children[node] = {}
                self._waiting.append(node)

    # What can change

    def _varies(self, rule: NormalRule) -> bool:
        return rule.trigger is None and bool(self.db.slicer.by_chance >> rule.index & 1)

    def _is_open(self, node: ir.Body | ir.Condition | ir.Expression) -> bool:
        plans = self.db.plans
        return plans.kept(node, "by chance", lambda: bool(plans.needs(node) & plans.slicer.by_chance or rolls_in(node)))

    def _is_stated(self, cell: Cell) -> bool:
        return any(isinstance(each, Given) for _, each in self.db.entries[cell])

    def _relaxed(self, body: ir.Body) -> tuple[ir.Body, list[ir.Condition]]:
        return self.db.plans.kept(body, "without chance", lambda: self._split(body))

    def _split(self, body: ir.Body) -> tuple[ir.Body, list[ir.Condition]]:
        """The body without its open conditions and kinds, and those."""
        kinds = [ir.kind_atom(kind, each.name) for each in body.variables for kind in each.kinds]
        opened = [each for each in (*kinds, *body.conditions) if self._is_open(each)]
        variables = tuple(
            ir.Variable(name, tuple(kind for kind in each.kinds if ir.kind_atom(kind, name) not in opened) or (THING,))
            for each in body.variables
            for name in [each.name]
        )
        return ir.Body(variables, tuple(each for each in body.conditions if each not in opened)), opened

    def _matches(self, body: ir.Body, start: Binding) -> Iterator[tuple[Binding, list[_Node]]]:
        """Each binding that could meet a body, with what its open conditions read."""
        closed, opened = self._relaxed(body)
        found = self._bindings(body, closed, start)
        self._budget.spend(50 * len(found))
        for binding in found:
            yield binding, [node for each in opened for node in (None, *self._reads(each, binding))]

    def _bindings(self, body: ir.Body, closed: ir.Body, start: Binding) -> list[Binding]:
        return self.db.matches(closed, start, tuple(each.name for each in body.variables if each.name in start))

    # Edges

    def _claims(
        self, speakers: Iterable[tuple[NormalRule, LiteralPattern]], places: Sequence[int], valued: bool
    ) -> Iterator[Claim]:
        """Fewer `places` than a pattern has leave the rest free."""
        for rule, pattern in speakers:
            pairs = [(rule.terms[place], each) for place, each in zip(pattern.places, places, strict=False)]
            if self._varies(rule) and len(dict(pairs)) == len(set(pairs)):
                yield Claim(rule, tuple(sorted(set(pairs))), valued)

    def _on(self, cell: Cell, valued: bool) -> Iterator[Claim]:
        return self._claims(self.db.slicer.speakers.get(cell.predicate, ()), cell.places, valued)

    def _speakers(self, literal: GroundLiteral) -> Iterator[Claim]:
        slicer, (predicate, places) = self.db.slicer, literal.cell
        if predicate != KIND:
            return self._on(Cell(predicate, () if predicate in self.db.symbols.transitive else places), True)
        speakers = [*slicer.speaking_on(literal, agreeing=True), *slicer.speaking_on(literal, agreeing=False)]
        return self._claims(speakers, places, True)

    def _of_claim(self, claim: Claim) -> Iterator[_Node]:
        rule, rules = claim.rule, self.db.program.rules
        for binding, read in self._matches(rule.body, dict(claim.binding)):
            yield from read
            if claim.valued and not isinstance(rule.conclusion, ir.SwitchOff):
                yield from self._of_conclusion(rule.conclusion, binding)
            for index, shared in rule.switchers:
                if self._varies(rules[index]):
                    yield from (None, Claim(rules[index], tuple((name, binding[name]) for name in shared), False))
            for pattern in rule.patterns if rule.attackers else ():
                rivals = self.db.slicer.speakers[pattern.predicate]
                places = [binding[rule.terms[place]] for place in pattern.places]
                yield from self._claims(
                    (each for each in rivals if each[0].index in rule.attackers), places, claim.valued
                )

    def _of_conclusion(self, conclusion: ir.Assert | ir.Adjust | ir.Event, binding: Binding) -> Iterator[_Node]:
        if isinstance(conclusion, ir.Event):
            yield from (
                n for each in conclusion.arguments if not isinstance(each, str) for n in self._reads(each, binding)
            )
        elif conclusion.value:
            yield from self._reads(conclusion.value, binding, conclusion.atom.predicate.startswith("dice:add:"))
        if isinstance(conclusion, ir.Adjust):
            yield from self._reads(conclusion.atom, binding)

    def _reads(
        self, node: ir.Body | ir.Condition | ir.Expression, binding: Binding, fresh: bool = False
    ) -> Iterator[_Node]:
        """A `fresh` sum is rolled again for each die, so its rolls are not variables. What they need still is."""
        if not self._is_open(node):
            return
        match node:
            case ir.Atom():
                yield from self._of_atom(node, binding, fresh)
            case ir.Roll():
                yield from self._of_roll(node, binding) if fresh else [self._throw(node, binding)]
            case ir.Naturals(atom):
                cell = Cell(atom.predicate, tuple([binding[name] for name in atom.terms]))
                yield cell
                yield from self._on(cell, True)
            case ir.Body():
                yield from (each for _, read in self._matches(node, binding) for each in read)
            case ir.Compare():
                names = free_variables(node)
                test = Test(
                    node, tuple(sorted(each for each in binding.items() if each[0] in names or each[0][0] == "="))
                )
                if test not in self._children:
                    self._link(self._children.setdefault(test, {}), self._within(node, dict(test.binding), False))
                yield test
            case ir.Not(body):
                yield from self._reads(body, binding)
            case ir.Aggregate(_, value, _, body):
                for longer, read in self._matches(body, binding):
                    yield from (*read, *(self._reads(value, longer) if value else ()))
            case ir.Total():
                yield from (n for each in node.contributions for n in self._reads(each.atom, binding))
            case ir.Conditional(keys):
                for key, kind in (
                    (key, predicate) for key in keys if isinstance(key, str) for predicate, _ in predicates(node)
                ):
                    yield from self._of_atom(ir.Atom(kind, (key,)), binding, False) if kind.startswith("kind:") else ()
                yield from self._within(node, binding, fresh)
            case ir.OneOf() | ir.Or() | ir.Arithmetic() | ir.Distinct() | ir.Constant() | ir.Parameter():
                yield from self._within(node, binding, fresh)
            case _:
                assert_never(node)

    def _within(self, node: ir.Node, binding: Binding, fresh: bool) -> Iterator[_Node]:
        for part in parts(node):
            if not isinstance(part, str | ir.Conclusion):
                yield from self._reads(part, binding, fresh)

    def _of_atom(self, atom: ir.Atom, binding: Binding, fresh: bool) -> Iterator[_Node]:
        places = tuple([binding[name] for name in atom.terms])
        if atom.sort != "number":
            predicate, _, yes, no, _ = self.db.symbols.of(atom)[0]
            claims = list(self._speakers(GroundLiteral((predicate, places), yes, no)))
            yield from claims
            # Which dice rules hold shows in their own claims; a kind or a modifier has to be evaluated afresh.
            yield from [None] * (bool(claims) and atom.sort != "dice")
            return
        cell = Cell(atom.predicate, places)
        if self._is_stated(cell):
            return
        claims = list(self._on(cell, False))
        if not (fresh and claims and all(each.rule.value and rolls_in(each.rule.value) for each in claims)):
            yield cell
        for claim in claims if fresh else ():
            yield claim
            for longer, _ in self._matches(claim.rule.body, dict(claim.binding)):
                if claim.rule.value and rolls_in(claim.rule.value):
                    yield from self._reads(claim.rule.value, longer, True)

    def _throw(self, roll: ir.Roll, binding: Binding) -> Throw:
        throw = Throw(roll.site, rollers(roll, binding))
        members, key = self.members.setdefault(throw, {}), (id(roll), *binding.items())
        if key not in members:
            members[key] = roll, binding
            self._link(self._children.setdefault(throw, {}), self._of_roll(roll, binding))
            if roll.number and not roll.on_event:
                cell = Cell(roll.number.predicate, tuple([binding[name] for name in roll.number.terms]))
                self._link(self._children[throw], self._on(cell, False))
        return throw

    def _of_roll(self, roll: ir.Roll, binding: Binding) -> Iterator[_Node]:
        for part in (roll.count, roll.operand, *roll.rules):
            yield from self._reads(part, binding) if part else ()
        yield from self._reads(roll.each, binding, True) if roll.each else ()


class ScenarioGraph(GroundGraph):
    """The same through `steps` that are still to come, to tell which rolls can matter at all.

    Whatever a rule or a step could change is open here, and effects speak on a cell as conclusions do. What is
    `possible` keeps that to the individuals who take part, on a table of many.
    """

    def __init__(self, db: Model, budget: Budget, steps: Sequence[Step], possible: Relaxation | None) -> None:
        super().__init__(db, budget)
        self._possible = possible
        self._events = list(dict.fromkeys(step.event for step in steps if step.event))
        self._symbols = {each for event in self._events for each in db.slicer.chain(event.symbol)}
        patterns = [each for step in steps for fact in step.facts for each in db.symbols.of(fact.atom)]
        self._changing = {predicate for predicate in db.slicer.speakers if predicate != KIND}
        self._changing.update(f"kind:{state}" for state in db.program.vocabulary.states)
        for pattern in (*patterns, *(each for _, each in db.slicer.speakers.get(KIND, ()))):
            kinds = pattern.predicate == KIND
            self._changing.update(db.symbols.predicates(pattern.yes | pattern.no) if kinds else [pattern.predicate])
        self._bodies: dict[int, tuple[ir.Body, list[ir.Condition]]] = {}

    def _varies(self, rule: NormalRule) -> bool:
        return rule.trigger is None or rule.trigger.symbol in self._symbols

    def _is_open(self, node: ir.Body | ir.Condition | ir.Expression) -> bool:
        if isinstance(node, ir.Atom) and node.sort in ("kind", "relation"):
            return node.predicate in self._changing
        return not isinstance(node, ir.Distinct)

    def _is_stated(self, cell: Cell) -> bool:
        return False

    def _bindings(self, body: ir.Body, closed: ir.Body, start: Binding) -> list[Binding]:
        return self._possible.matches(body, start) if self._possible else super()._bindings(body, closed, start)

    def _relaxed(self, body: ir.Body) -> tuple[ir.Body, list[ir.Condition]]:
        if id(body) not in self._bodies:
            self._bodies[id(body)] = self._split(body)
        return self._bodies[id(body)]

    def _speakers(self, literal: GroundLiteral) -> Iterator[Claim]:
        yield from super()._speakers(literal)
        if literal.cell[0].startswith("relation:"):
            yield from self._on(Cell(f"only:{literal.cell[0][9:]}", literal.cell[1][:1]), True)
        if literal.cell[0] == KIND:  # Ending a kind also ends what it implied.
            effects = (each for each in self.db.slicer.speakers.get(KIND, ()) if each[0].trigger)
            yield from self._claims(effects, literal.cell[1], True)

    def _of_atom(self, atom: ir.Atom, binding: Binding, fresh: bool) -> Iterator[_Node]:
        yield from super()._of_atom(atom, binding, False)
        yield from super()._of_atom(atom, binding, True) if fresh else ()

    def _of_claim(self, claim: Claim) -> Iterator[_Node]:
        rule, fixed = claim.rule, dict(claim.binding)
        if rule.trigger is None or MOMENT in fixed:
            yield from super()._of_claim(claim)
            return
        starts = [each for event in self._events if (each := triggered_binding(self.db, rule, event)) is not None]
        for symbol in sorted(self._symbols):
            for raiser, effect in self.db.slicer.raisers.get(symbol, ()):
                if effect.symbol == rule.trigger.symbol:
                    starts.append({})
                    pairs = zip(effect.arguments, rule.trigger.arguments, strict=True)
                    same = {str(own): fixed[name] for own, name in pairs if isinstance(name, str) and name in fixed}
                    yield Claim(raiser, tuple(sorted(same.items())), True)
        for start in starts:
            if all(start.get(name, each) == each for name, each in fixed.items()):
                things = {name: each for name, each in start.items() if name[0] != "="}
                yield claim._replace(binding=tuple(sorted({**things, **fixed, MOMENT: 0}.items())))
