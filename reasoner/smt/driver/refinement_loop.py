"""Finding a witness: solve, shrink, replay in the evaluator, and add a guard for whatever the replay objects to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.free_rolls import with_free_rolls
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.driver.event_relevance import EventRelevance
from rulewright.reasoner.smt.driver.goals import STRICT, Goal, Loose, T, replayed
from rulewright.reasoner.smt.driver.heuristic_witness import Guess
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of
from rulewright.reasoner.smt.driver.witness import Namer, Witness
from rulewright.reasoner.smt.driver.z3_solver import Solver
from rulewright.reasoner.smt.encoding.encode_timeline import STEPS, Play, World
from rulewright.reasoner.smt.encoding.fact_variables import Terms
from rulewright.reasoner.smt.encoding.formula import FALSE, OUT_OF_TIME, GaveUp, Lit
from rulewright.reasoner.smt.encoding.guards import Guard, broken, replay

_FAILED_REPLAYS = 12
_LARGEST_GUESS = 6
_LARGEST_POOL = 16
LONG_CHAIN = f"it may take a chain of more than {STEPS} events"
# A world's formulas are kept for the next goal until it has this many nodes.
_KEPT_NODES = 300_000


@dataclass
class Trail:
    """What the answers so far rest on: guards, whether events were tried, and the witnesses that were taken."""

    guards: set[tuple[str, str]] = field(default_factory=set)
    events: bool = False
    witnesses: list[Witness] = field(default_factory=list)


class Searcher:
    """For one thread at a time. Its methods raise GaveUp sooner than say that there is no witness without proof.

    A witness has at most `bound` individuals, and as many stated events as `events`.
    """

    def __init__(self, programs: Sequence[Program], bound: int, events: int = 1) -> None:
        self.sides, self.bound, self.events = [ProgramIndex(each) for each in with_free_rolls(programs)], bound, events
        self.index = self.sides[0]
        self.trail = Trail()
        self.deadline = float("inf")
        # For each rule, a witness in which a conclusion of it was seen to stand.
        self.standing: dict[str, Witness] = {}
        # For a winner and a loser, a witness in which the one was seen to strike the other out.
        self.striking: dict[tuple[NormalRule, NormalRule], Witness] = {}
        # The rules that have had a part in a guess for many at once, each with what that guess was for.
        self._pooled: set[tuple[str, NormalRule]] = set()
        self._terms: dict[Loose, Terms] = {}
        self._worlds: dict[tuple[int, Loose, bool], World] = {}
        self._solver: Solver | None = None

    def __enter__(self) -> "Searcher":
        return self

    def __exit__(self, *_: object) -> None:
        if self._solver:
            self._solver.close()
            self._solver = None

    def terms(self, loose: Loose = STRICT) -> Terms:
        if loose not in self._terms:
            self._terms[loose] = Terms(self.sides, loose)
        return self._terms[loose]

    def find(self, goal: Goal[T], sizes: Sequence[int] = (), guards: list[tuple[int, Guard]] | None = None) -> T | None:
        """What a witness with the fewest individuals shows; None if there is no witness.

        `guards` receives each guard that was needed, with its program.
        """
        self.trail.events |= goal.events != (None,) or goal.midgame
        guards = [] if guards is None else guards
        try:
            found = self._smallest(goal, sizes, guards, set())
        except GaveUp:
            if (
                not (aside := self._faults_aside(goal, guards))
                or (found := self._smallest(goal, sizes, guards, aside)) is None
            ):
                raise
        if found is None and (aside := self._faults_aside(goal, guards)):
            return self._smallest(goal, sizes, guards, aside)
        return found

    def satisfiable(self, formula: Callable[[Play], Lit], event: str | None, *, whole: bool = False) -> bool:
        """Whether it holds of some table, at any point of a game, that no impossible rules out. Nothing is replayed."""
        self.trail.events = True
        self.trail.guards.update(("impossible", id) for id in self.index.impossibles)
        goal = Goal(
            lambda plays: formula(plays[0]),
            replayed,
            (event,),
            smallest=False,
            whole=whole,
            loose=self.index.made_by_events,
            midgame=True,
        )
        for size in range(1, self.bound + 1):
            world = self._world(size, goal)
            lawful = [-broken(Guard("impossible", id), Play(world.dbs[0])) for id in self.index.impossibles]
            try:
                wanted = world.circuit.any(
                    world.circuit.both(each.chosen, goal.formula(each.plays)) for each in world.openings(event)
                )
                if wanted != FALSE and self._solve(world, [wanted, *lawful], goal, apart=False):
                    return True
            except GaveUp:
                self._worlds.clear()
                raise
        return False

    @cached_property
    def relevance(self) -> list[EventRelevance]:
        """In each program."""
        return [EventRelevance(side) for side in self.sides]

    def guess(self, rules: Sequence[NormalRule], *, compact: bool = False) -> Timeline | None:
        """The replay of the obvious situation for some rules, if it is a witness.

        Unless `compact`, it may be a little over the bound. With one within it, `standing` is brought up to date.
        """
        if (event := event_of(rules[0])) and not self.terms().has("event", event):
            return None
        self.trail.events |= bool(event)
        guess = Guess(self.terms(), rules, compact=compact)
        if guess.size > (self.bound if compact else max(self.bound, _LARGEST_GUESS)):
            return None
        witness = self._namer.witness(guess.size, list(guess.facts.items()))
        timeline, objections = replay(self.index, witness, rules)
        if timeline is None or objections:
            return None
        self.trail.witnesses.append(witness)
        if guess.size <= self.bound:
            self._note(witness, timeline)
        return timeline

    def seen_to_strike(self, winner: NormalRule, loser: NormalRule) -> bool:
        """Whether a guess within the bound shows it of two standing rules. The first is for their neighbours too."""
        if winner.trigger:
            return False
        pair = winner, loser
        if pair not in self.striking and ("strike", winner) not in self._pooled:
            rules = self._pool("strike", [winner.index, loser.index, *sorted(winner.defeated | loser.defeaters)])
            self._note_strikes(rules)
        if pair not in self.striking:
            self._note_strikes(pair)
        if pair in self.striking:
            self.trail.witnesses.append(self.striking[pair])
        return pair in self.striking

    def guess_standing(self, rule: NormalRule) -> None:
        """Try to add it to `standing`: first along with the rules that say the same, and then alone."""
        if not rule.trigger and rule.patterns and ("stand", rule) not in self._pooled:
            own = rule.patterns[0]
            speakers = self.index.speakers[None, own.predicate]
            alike = [each.index for each, pattern in speakers if pattern == own and each.name not in self.standing]
            if len(rules := self._pool("stand", [rule.index, *alike])) > 1:
                self.guess(rules, compact=True)
        if rule.name not in self.standing:
            self.guess([rule], compact=True)

    def _pool(self, purpose: str, indexes: Sequence[int]) -> list[NormalRule]:
        rules = [self.index.program.rules[n] for n in dict.fromkeys(indexes)][:_LARGEST_POOL]
        self._pooled.update((purpose, rule) for rule in rules)
        return rules

    def _note_strikes(self, rules: Sequence[NormalRule]) -> None:
        if timeline := self.guess(rules, compact=True):
            witness, db = self.trail.witnesses.pop(), timeline.db
            for loser in (rule for rule in rules if rule.defeaters):
                struck = [each for each in db.instances_of(loser) if each.status == "struck"]
                for winner in (striker.rule for each in struck for striker in db.defeaters(each)):
                    self.striking.setdefault((winner, loser), witness)

    def exists(self, goal: Goal[bool], sizes: Sequence[int] = ()) -> bool:
        return self.find(goal, sizes) is not None

    def possible(self, goal: Goal[bool]) -> bool:
        """False only if there is certainly no witness."""
        try:
            return self.exists(goal)
        except GaveUp as error:
            if str(error) == OUT_OF_TIME:
                raise
            return True

    def _smallest(
        self, goal: Goal[T], sizes: Sequence[int], guards: list[tuple[int, Guard]], aside: set[tuple[int, str]]
    ) -> T | None:
        """The sums of the rules that are set `aside`, each with its program, may fail."""

        def allowed(side: int, guard: Guard) -> bool:
            excused = guard.sort in goal.excused or (guard.sort == "fault" and (side, guard.name) in aside)
            return excused or guard in goal.tolerated

        guards[:] = [each for each in guards if not allowed(*each)]
        doubt = None
        for size in sizes or range(1, self.bound + 1):
            try:
                if (found := self._find(goal, size, guards, allowed)) is not None:
                    return found
            except (GaveUp, RecursionError) as error:
                # A formula may have been left half built.
                self._worlds.pop((size, goal.loose, goal.midgame), None)
                doubt = error if isinstance(error, GaveUp) else GaveUp("its rules are nested too deeply")
        if doubt:
            raise doubt
        return None

    def _faults_aside(self, goal: Goal[T], guards: list[tuple[int, Guard]]) -> set[tuple[int, str]]:
        """The rules that can fail and that the goal does not depend on, if one of them has stood in its way.

        An event that lacks a number is only left out, so the rules that queue events are among them.
        """
        failing = {(side, guard.name) for side, guard in guards if guard.sort == "fault"}
        aside: set[tuple[int, str]] = set()
        for side, (index, rules) in enumerate(zip(self.sides, goal.about if failing else (), strict=False)):
            events = filter(None, chain(goal.events, *goal.earlier))
            effects = [rule for event in events for rule in index.slicer.set_off_by(event)]
            needed = {index.program.rules[n].name for n in index.slicer.upstream([*rules, *effects])}
            aside.update((side, rule.name) for rule in index.slicer.fallible if rule.name not in needed)
            aside.update((side, rule.name) for rule in effects if isinstance(rule.conclusion, ir.Event))
        return aside if aside & failing else set()

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self.terms())

    def _world(self, size: int, goal: Goal[T]) -> World:
        key = size, goal.loose, goal.midgame
        world = self._worlds.get(key)
        if world is None or len(world.circuit.nodes) > _KEPT_NODES:
            world = self._worlds[key] = World(self.terms(goal.loose), size, midgame=goal.midgame)
        world.circuit.deadline = self.deadline
        return world

    def _find(
        self, goal: Goal[T], size: int, guards: list[tuple[int, Guard]], allowed: Callable[[int, Guard], bool]
    ) -> T | None:
        world = self._world(size, goal)
        circuit = world.circuit
        ways = [
            (each, goal.formula(each.plays)) for event in goal.events for each in world.openings(event, goal.earlier)
        ]
        ways = [(opening, lit) for opening, lit in ways if lit != FALSE]
        blocked: list[Lit] = []
        while len(blocked) < _FAILED_REPLAYS:
            wanted = circuit.any(
                circuit.both(opening.chosen, lit, *(-broken(guard, opening.plays[side]) for side, guard in guards))
                for opening, lit in ways
            )
            apart = any(guard.sort == "itself" for _, guard in guards)
            solved = None if wanted == FALSE else self._solve(world, [wanted, *blocked], goal, apart=apart)
            if solved is None:
                break
            model, witness = solved
            replays = [replay(index, witness, goal.rules) for index in self.sides] if witness else []
            timelines = [timeline for timeline, _ in replays if timeline]
            objections = [(side, each) for side, (_, groups) in enumerate(replays) for each in groups]
            objections = [
                (side, each) for side, each in objections if not each or not all(allowed(side, one) for one in each)
            ]
            if witness and len(timelines) == len(self.sides) and not objections:
                if not (goal.midgame or goal.tolerated or goal.excused):
                    self._note(witness, timelines[0])
                if (found := goal.shown(witness, timelines)) is not None:
                    self.trail.witnesses += [] if goal.midgame else [witness]
                    return found
            new = (
                [(side, one) for one in each if (side, one) not in guards and not allowed(side, one)]
                for side, each in objections
            )
            if more := next(filter(None, new), None):
                guards += more
                self.trail.guards.update((guard.sort, guard.name) for _, guard in more)
            else:
                blocked.append(-model)
        if ways and any(guard.sort == "chain" for _, guard in guards):
            raise GaveUp(LONG_CHAIN)
        if blocked:
            raise GaveUp("the situations that the solver offered did not replay")
        return None

    def _solve(
        self, world: World, wanted: list[Lit], goal: Goal[T], *, apart: bool
    ) -> tuple[Lit, Witness | None] | None:
        """The model's facts as one literal, and its witness unless a number in it cannot be written.

        If `apart`, no fact pairs an individual with itself.
        """
        circuit, facts, cone = world.circuit, world.facts, set[int]()
        laws = circuit.cone(wanted, cone)
        lits, closing = facts.close(cone, goal.smallest)
        for lit in lits if apart else ():
            sort, term, places, _ = facts.fact_of[lit]
            if any(index.pairs_with_itself(f"{sort}:{term}", places) for index in self.sides):
                closing += f"(assert (not n{lit}))"
        if goal.whole:
            plain = [
                term
                for lit in lits
                for term in facts.values.get(lit, ())
                if term in cone and term not in circuit.possible
            ]
            closing += "".join(f"(assert (and (is_int n{term}) (> n{term} 0)))" for term in plain)
        self._solver = solver = self._solver or Solver()
        solver.deadline = self.deadline
        with solver.problem(circuit.script(cone, [*wanted, *laws]) + closing):
            if not solver.check():
                return None
            chosen = solver.fewest(lits) if goal.smallest else solver.chosen(lits)
            terms = [term for lit in lits if lit in chosen for term in facts.values.get(lit, ()) if term in cone]
            values = solver.tidy_values(terms) if goal.smallest else solver.values(terms)
        model = circuit.all(lit if lit in chosen else -lit for lit in lits)
        if values is None:
            return model, None
        value_of = dict(zip(terms, values, strict=True))

        def value(term: int) -> Fraction:
            return value_of[term] if term in value_of else max(circuit.possible.get(term, [Fraction(1)]))

        given = [(facts.fact_of[lit], [*map(value, facts.values.get(lit, ()))]) for lit in lits if lit in chosen]
        return model, self._namer.witness(facts.size, given)

    def _note(self, witness: Witness, timeline: Timeline) -> None:
        landed = (each for moment in timeline.moments for made in moment.effects.instances.values() for each in made)
        for rule in (
            *timeline.db.standing_rules(),
            *(each.rule for each in landed if each.status in ("held", "conflict")),
        ):
            self.standing.setdefault(rule.name, witness)
