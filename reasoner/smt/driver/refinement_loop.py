"""Finding a witness: solve, shrink, replay in the evaluator, and add a guard for whatever the replay objects to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial

from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.driver.goals import STRICT, Goal, Loose, Shown, T, at_moment, replayed
from rulewright.reasoner.smt.driver.heuristic_witness import Guess
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of
from rulewright.reasoner.smt.driver.witness import Namer, Witness
from rulewright.reasoner.smt.driver.z3_solver import Solver
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_timeline import World
from rulewright.reasoner.smt.encoding.fact_variables import Terms
from rulewright.reasoner.smt.encoding.formula import FALSE, OUT_OF_TIME, GaveUp, Lit
from rulewright.reasoner.smt.encoding.guards import STEPS, Guard, broken, replay

_FAILED_REPLAYS = 12
_LARGEST_GUESS = 6
_LARGEST_POOL = 16
_LONG_CHAIN = f"it may take a chain of more than {STEPS} events"
# A world's formulas are kept for the next goal until it has this many nodes.
_KEPT_NODES = 300_000


@dataclass
class Trail:
    """What the answers so far rest on: guards, whether events were tried, and the witnesses that were taken."""

    guards: set[tuple[str, str]] = field(default_factory=set)
    events: bool = False
    witnesses: list[Witness] = field(default_factory=list)


class Searcher:
    """For one thread at a time. Its methods raise GaveUp sooner than say that there is no witness without proof."""

    def __init__(self, programs: Sequence[Program], bound: int) -> None:
        self.sides, self.bound = [ProgramIndex(each) for each in programs], bound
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
        self._worlds: dict[tuple[int, Loose], World] = {}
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
        self.trail.events |= goal.events != (None,) or bool(goal.loose)
        guards, doubt = [] if guards is None else guards, None
        for size in sizes or range(1, self.bound + 1):
            try:
                if (found := self._find(goal, size, guards)) is not None:
                    return found
            except (GaveUp, RecursionError) as error:
                # A formula may have been left half built.
                self._worlds.pop((size, goal.loose), None)
                doubt = error if isinstance(error, GaveUp) else GaveUp("its rules are nested too deeply")
        if doubt:
            raise doubt
        return None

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

    def anywhere(
        self, rules: Sequence[NormalRule], formula: Callable[[DefeatEncoding], Lit], loose: Loose | None = None
    ) -> Goal[bool]:
        """That `formula` holds of these rules' contest, on a table that any number of events may have led to."""
        event = event_of(rules[0])
        wanted = partial(at_moment, formula, event is not None, int(event is not None))
        return Goal(
            wanted,
            replayed,
            (event,),
            smallest=False,
            loose=self._event_terms(rules) if loose is None else loose,
            rules=rules,
        )

    def among(
        self,
        rules: Sequence[NormalRule],
        formula: Callable[[DefeatEncoding], Lit],
        shown: Shown[T],
        *,
        smallest: bool = True,
    ) -> T | None:
        """A witness in which `formula` holds of the contest that these rules, of one event or of none, take part in.

        Only a derived term can make a witness need an event, or a chain of them, ahead of that contest.
        """
        event, index = event_of(rules[0]), self.index
        first = int(event is not None)

        def at(moment: int, events: Sequence[str | None]) -> T | None:
            return self.find(
                Goal(
                    partial(at_moment, formula, bool(first), moment),
                    shown,
                    tuple(events),
                    smallest,
                    rules=() if smallest else rules,
                )
            )

        found = at(first, [event])
        if found is not None or not (needed := self._event_terms(rules)):
            return found
        loose = {
            root: terms & needed
            for root, terms in index.derived_by.items()
            if terms & needed
            and self.terms().has("event", root)
            and (event is None or event in index.slicer.chain(root)[first * (root not in index.slicer.raisers) :])
        }
        hopeful = [each for each in dict.fromkeys(loose.values()) if self.possible(self.anywhere(rules, formula, each))]
        roots = [root for root, terms in loose.items() if terms in hopeful]
        for moment in range(first + 1, STEPS + 1):
            if roots and (found := at(moment, roots)) is not None:
                return found
            roots = [root for root in roots if root in index.slicer.raisers]
        if roots and self.possible(Goal(lambda plays: plays[0].goes_on(STEPS), replayed, tuple(roots), smallest=False)):
            raise GaveUp(_LONG_CHAIN)
        return None

    def _event_terms(self, rules: Sequence[NormalRule]) -> Loose:
        terms = self.index.event_terms(rules)
        self.trail.events |= bool(terms)
        return terms

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self.terms())

    def _world(self, size: int, loose: Loose) -> World:
        world = self._worlds.get((size, loose))
        if world is None or len(world.circuit.nodes) > _KEPT_NODES:
            if loose:
                self._worlds = {key: each for key, each in self._worlds.items() if key[1] in (STRICT, loose)}
            world = self._worlds[size, loose] = World(self.terms(loose), size)
        world.circuit.deadline = self.deadline
        return world

    def _find(self, goal: Goal[T], size: int, guards: list[tuple[int, Guard]]) -> T | None:
        world = self._world(size, goal.loose)
        circuit = world.circuit
        ways = [(each, goal.formula(each.plays)) for event in goal.events for each in world.openings(event)]
        ways = [(opening, lit) for opening, lit in ways if lit != FALSE]
        blocked: list[Lit] = []
        while len(blocked) < _FAILED_REPLAYS:
            wanted = circuit.any(
                circuit.both(opening.chosen, lit, *(-broken(guard, opening.plays[side]) for side, guard in guards))
                for opening, lit in ways
            )
            solved = None if wanted == FALSE else self._solve(world, [wanted, *blocked], goal)
            if solved is None:
                break
            model, witness = solved
            replays = [replay(index, witness, goal.rules) for index in self.sides] if witness else []
            timelines = [timeline for timeline, _ in replays if timeline]
            objections = [(side, each) for side, (_, groups) in enumerate(replays) for each in groups]
            objections = [
                (side, each) for side, each in objections if not each or not all(one in goal.tolerated for one in each)
            ]
            if witness and len(timelines) == len(self.sides) and not objections:
                if not goal.loose and not goal.tolerated:
                    self._note(witness, timelines[0])
                if (found := goal.shown(witness, timelines)) is not None:
                    self.trail.witnesses += [] if goal.loose else [witness]
                    return found
            new = (
                [(side, one) for one in each if (side, one) not in guards and one not in goal.tolerated]
                for side, each in objections
            )
            if more := next(filter(None, new), None):
                guards += more
                self.trail.guards.update((guard.sort, guard.name) for _, guard in more)
            else:
                blocked.append(-model)
        if ways and any(guard.sort == "chain" for _, guard in guards):
            raise GaveUp(_LONG_CHAIN)
        if blocked:
            raise GaveUp("the situations that the solver offered did not replay")
        return None

    def _solve(self, world: World, wanted: list[Lit], goal: Goal[T]) -> tuple[Lit, Witness | None] | None:
        """The model's facts as one literal, and its witness unless a number in it cannot be written."""
        circuit, facts, cone = world.circuit, world.facts, set[int]()
        laws = circuit.cone(wanted, cone)
        lits, closing = facts.close(cone, goal.smallest)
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
