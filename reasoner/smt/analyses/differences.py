"""Situations in which two programs answer one question differently."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, LiteralPattern
from rulewright.reasoner.compiler.probes import Probe
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.compiler.symbols import SymbolTable
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.judge import Verdict
from rulewright.reasoner.engine.plans import plans_of
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.driver.goals import Goal
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import about, defeat_tables, judged
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import typical_places
from rulewright.reasoner.smt.encoding.encode_timeline import Play
from rulewright.reasoner.smt.encoding.encode_totals import amount_of
from rulewright.reasoner.smt.encoding.encode_verdict import Point, atoms_of, deciders, verdict
from rulewright.reasoner.smt.encoding.fact_variables import reranked
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, GaveUp, Lit
from rulewright.reasoner.smt.encoding.guards import STEPS

# The verdicts before and after. They are both yes where a value changes.
Turn = tuple[Verdict, Verdict]
VERDICTS: tuple[Verdict, ...] = ("yes", "no", "conflict", "silent")


@dataclass(frozen=True)
class Shift:
    """`names` are the individuals of the probe's terms.

    `deciding` are the rules that decide the question in either program, and `applying` all that it depends on.
    """

    witness: Witness
    names: tuple[tuple[str, str], ...]
    turn: Turn
    deciding: frozenset[str]
    applying: frozenset[str]


@dataclass(frozen=True)
class Shifts:
    """`unknown` says why there may be more."""

    found: tuple[Shift, ...]
    unknown: str = ""


@dataclass(frozen=True)
class Compared(Task):
    """A probe, perhaps after an `event`.

    Its result has a Shift for each way in which the verdict can turn but the `ignored`, and again for each of `rules`
    that can decide it.
    """

    probe: Probe
    event: str | None = None
    ignored: frozenset[Turn] = frozenset()
    first_only: bool = False
    doing = "Comparing rulings"

    def run(self, searcher: Searcher) -> Shifts:
        found: list[Shift] = []
        chained = any(self.event in side.slicer.raisers for side in searcher.sides)
        moments = range(1, STEPS + 1) if chained else [int(bool(self.event))]
        try:
            for moment, rule in product(moments, (*self.rules, None)):
                while not (found and self.first_only):
                    seen = {*self.ignored, *(each.turn for each in found if rule is None or rule in each.deciding)}
                    formula, shown = partial(self._formula, moment, rule, seen), partial(self._shown, rule, seen)
                    if (shift := searcher.find(Goal(formula, shown, (self.event,)))) is None:
                        break
                    found.append(shift)
        except GaveUp as error:
            return Shifts(tuple(found), str(error))
        return Shifts(tuple(found))

    def _rows(self, size: int) -> list[Binding]:
        names = self.probe.terms
        choices = product(range(size), repeat=len(names)) if self.event else typical_places(len(names), size)
        bindings = [dict(zip(names, each, strict=True)) for each in choices]
        return [binding for binding in bindings if not self.probe.apart or binding["0"] != binding["1"]]

    def _formula(self, moment: int, rule: str | None, seen: set[Turn], plays: Sequence[Play]) -> Lit:
        circuit, ways = plays[0].circuit, []
        for binding in self._rows(len(plays[0].db(0).individuals)):
            if (worth := self._revalued(plays, binding)) == FALSE or (
                turns := _turns(plays, moment, self.probe, binding, seen)
            ) == FALSE:
                continue
            steady = [-_turns(plays, moment, each, binding) for each in self.probe.steady]
            steady += (
                [-_turns(plays, 0, self.probe, binding), *(-each.goes_on(moment) for each in plays)]
                if self.event
                else []
            )
            speaks = (
                circuit.any(self._speaks(side, each, moment, rule, binding) for side, each in enumerate(plays))
                if rule
                else TRUE
            )
            ways.append(circuit.both(worth, turns, speaks, *steady))
        return circuit.any(ways)

    def _revalued(self, plays: Sequence[Play], binding: Binding) -> Lit:
        """Whether the unit gets the modifier, and it may count differently."""
        circuit, name, amounts, groups = plays[0].circuit, self.probe.modifier, [], []
        if name is None:
            return TRUE
        for each, total in zip(plays, self.probe.sides, strict=True):
            assert isinstance(total, ir.Total)
            amounts += [amount_of(each.db(0), part, binding) for part in total.contributions if part.name == name]
            groups.append([group for group in total.groups if name in group[1]])
        got = circuit.any(each.got for each in amounts)
        if len(amounts) < 2 or groups[0] != groups[1]:
            return got
        old, new = amounts
        alike = [
            circuit.same(*pair)
            for pair in ((old.adds, new.adds), (old.multiplies, new.multiplies), (old.value.known, new.value.known))
        ]
        return circuit.both(
            got,
            -circuit.both(
                *alike, circuit.either(-old.value.known, circuit.compare("=", old.value.term, new.value.term))
            ),
        )

    def _speaks(self, side: int, unfolding: Play, moment: int, rule: str, binding: Binding) -> Lit:
        """Whether a conclusion of the rule on this very question is left."""
        steps = [each for n in range(1, moment + 1) for each in unfolding.step(n)]
        return unfolding.circuit.any(
            unfolding.circuit.both(happens, contest.left(each))
            for happens, contest in [(TRUE, unfolding.db(moment).contest), *steps]
            for each in deciders(contest, self._asked.sides[side], binding)
            if each[0].name == rule
        )

    @property
    def _asked(self) -> Probe:
        return self.probe.getting or self.probe

    def _shown(
        self, rule: str | None, seen: set[Turn], witness: Witness, timelines: Sequence[Timeline]
    ) -> Shift | None:
        sides, shifts = list(zip(timelines, self._asked.sides, strict=True)), []
        applying = frozenset(name for each in sides for name in _applying(*each))
        for binding in self._rows(len(witness.individuals)):
            names = {term: witness.individuals[x] for term, x in binding.items()}
            if (turn := _turn(timelines, self.probe, names)) and turn not in seen:
                judgements = filter(None, (judged(each, about(point, names)) for each, point in sides))
                deciding = {name for each in judgements for name in each.rules}
                aside = any(_turn(timelines, each, names) for each in self.probe.steady), rule not in deciding
                decided_by = frozenset(filter(None, {*deciding, rule}))
                shifts.append((aside, Shift(witness, tuple(names.items()), turn, decided_by, applying)))
        return min(shifts, key=lambda each: each[0])[1] if shifts else None


def speakers(index: ProgramIndex, point: Point, event: str | None) -> list[NormalRule]:
    """The standing rules, or an event's, that say something on a question."""
    return [rule for rule in _speaking(index.program, point) if event_of(rule) == event]


def _speaking(program: Program, point: Point) -> list[NormalRule]:
    speakers = plans_of(program).slicer.speakers
    found = (
        rule
        for atom in atoms_of(point)
        for rule, pattern in speakers.get(program.symbols.of(atom)[0].predicate, ())
        if _bears(program.symbols, atom, rule, pattern)
    )
    return list(dict.fromkeys(found))


def _applying(timeline: Timeline, asked: Point) -> set[str]:
    rules = [*_speaking(timeline.program, asked), *(each.rule for at in timeline.moments for each in at.raised_by)]
    upstream = [timeline.program.rules[n] for n in timeline.db.slicer.upstream(rules, losers=False)]
    tables = (timeline.moments[0].db, *defeat_tables(timeline))
    return {rule.name for rule in upstream if any(table.instances_of(rule) for table in tables)}


def _bears(symbols: SymbolTable, atom: ir.Atom, rule: NormalRule, pattern: LiteralPattern) -> bool:
    """On a kind, a literal bears if it gives the kind or takes it away; not if it only excludes it."""
    if atom.sort != KIND:
        return True
    return bool(
        pattern.yes & symbols.bit[atom.symbol]
        or (not pattern.yes and pattern.no & symbols.below[atom.symbol])
        or (rule.trigger and pattern.no & symbols.bit[atom.symbol])
    )


def _turns(plays: Sequence[Play], moment: int, probe: Probe, binding: Binding, seen: set[Turn] | None = None) -> Lit:
    """Whether the answer changes, in a way that is not one of `seen`."""
    circuit, (old, new) = (
        plays[0].circuit,
        (verdict(each, moment, point, binding) for each, point in zip(plays, probe.sides, strict=True)),
    )
    if old == new:
        return FALSE
    turns = [turn for turn in product(VERDICTS, repeat=2) if turn[0] != turn[1] and turn not in (seen or ())]
    ways = [
        circuit.both(getattr(old, before), getattr(new, after))
        for before, after in turns
        if getattr(old, before) != getattr(new, before)
    ]
    if ("yes", "yes") not in (seen or ()):
        scale = _scale(plays[0].index.program, probe.sides[0])
        ranked = reranked(
            circuit, new.value, *(each.index.vocabulary.scales.get(scale or "", ()) for each in plays[::-1])
        )
        ways.append(circuit.both(old.yes, new.yes, circuit.compare("!=", old.value, ranked)))
    return circuit.any(ways)


def _scale(program: Program, point: Point) -> str | None:
    return program.symbols.scale_of(point) if isinstance(point, ir.Atom) and point.sort == "number" else None


def _turn(timelines: Sequence[Timeline], probe: Probe, names: Mapping[str, str]) -> Turn | None:
    answers: list[tuple[Verdict, object]] = []
    for timeline, point in zip(timelines, probe.sides, strict=True):
        if (judgement := judged(timeline, about(point, names))) is None:
            return None
        value, levels = judgement.value, timeline.program.vocabulary.scales.get(_scale(timeline.program, point) or "")
        answers.append((judgement.verdict, levels[-1 - int(value)] if levels and value is not None else value))
    return (answers[0][0], answers[1][0]) if answers[0] != answers[1] else None
