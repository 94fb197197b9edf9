"""Situations in which two programs answer one question differently."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, LiteralPattern
from rulewright.reasoner.compiler.probes import Probe
from rulewright.reasoner.compiler.program import NormalRule, Program
from rulewright.reasoner.compiler.symbols import SymbolTable
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.judge import Verdict
from rulewright.reasoner.engine.plans import plans_of
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.driver.goals import Goal, replayed
from rulewright.reasoner.smt.driver.program_index import ProgramIndex, event_of
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import about, defeat_tables, judged
from rulewright.reasoner.smt.driver.tasks import Task
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import typical_places
from rulewright.reasoner.smt.encoding.encode_timeline import STEPS, Earlier, Play
from rulewright.reasoner.smt.encoding.encode_totals import amount_of
from rulewright.reasoner.smt.encoding.encode_verdict import Point, atoms_of, deciders, verdict
from rulewright.reasoner.smt.encoding.fact_variables import reranked
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE, GaveUp, Lit

# The verdicts before and after. They are both yes where a value changes.
Turn = tuple[Verdict, Verdict]
VERDICTS: tuple[Verdict, ...] = ("yes", "no", "conflict", "silent")
_BUT_TO_CONFLICT = frozenset((old, new) for old in VERDICTS for new in VERDICTS if new != "conflict")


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
    """`unknown` says why there may be more. If it goes `further`, there may be more after more events."""

    found: tuple[Shift, ...]
    unknown: str = ""
    further: bool = False


class _Stage(NamedTuple):
    """The situations that end with one of `events`, whose chain has `moment` steps."""

    events: tuple[str | None, ...]
    moment: int
    earlier: Earlier = ()


@dataclass(frozen=True)
class Compared(Task):
    """A probe, perhaps after an `event`. The `leading` events may come first; if `alike`, they do the same in both.

    Its result has a Shift for each way in which the verdict can turn but the `ignored`, and again for each of `rules`
    that can decide it, and for each rule that can be a side of a new conflict.
    """

    probe: Probe
    event: str | None = None
    leading: tuple[str, ...] = ()
    alike: bool = True
    ignored: frozenset[Turn] = frozenset()
    first_only: bool = False
    doing = "Comparing rulings"

    def run(self, searcher: Searcher) -> Shifts:
        found: list[Shift] = []
        try:
            for rule in (*self.rules, None):
                self._exhaust(searcher, rule, self.ignored, found, 0)
            further = self._after_events(searcher, found)
            disputed = any(each.turn[1] == "conflict" for each in found)
            for rule in sorted({each.name for each in self._about(searcher)[1]}) if disputed else ():
                if not any(rule in each.deciding and each.turn[1] == "conflict" for each in found):
                    self._exhaust(searcher, rule, self.ignored | _BUT_TO_CONFLICT, found, 0)
        except GaveUp as error:
            return Shifts(tuple(found), str(error))
        return Shifts(tuple(found), further=further)

    def _after_events(self, searcher: Searcher, found: list[Shift]) -> bool:
        """Add the turns, and the rules, that only show after leading events. True if more may, after still more."""
        further = False
        for rule in (*self.rules, None) if self.leading else ():
            for count in range(1, searcher.events - bool(self.event) + 2):
                shown = any(self.first_only or rule in each.deciding for each in found)
                if shown or (self.alike and not self._in_midgame(searcher, rule, found)):
                    break
                if count + bool(self.event) > searcher.events:
                    further |= self.alike
                else:
                    self._exhaust(searcher, rule, self.ignored, found, count)
        return further

    def _exhaust(
        self, searcher: Searcher, rule: str | None, ignored: frozenset[Turn], found: list[Shift], count: int
    ) -> None:
        """Add a Shift for each turn that the rule can decide, after this many leading events."""
        for stage in self._stages(searcher, count):
            while not (found and self.first_only):
                if (shift := searcher.find(self._goal(searcher, stage, rule, ignored, found))) is None:
                    break
                found.append(shift)

    def _in_midgame(self, searcher: Searcher, rule: str | None, found: list[Shift]) -> bool:
        """Whether any table at all that events may have left could show another turn."""
        loose = frozenset().union(*(side.made_by_events for side in searcher.sides))
        goals = (self._goal(searcher, stage, rule, self.ignored, found) for stage in self._stages(searcher, 0))
        return any(
            searcher.possible(
                Goal(each.formula, replayed, each.events, False, loose=loose, midgame=True, excused=("lost", "fault"))
            )
            for each in goals
        )

    def _goal(
        self, searcher: Searcher, stage: _Stage, rule: str | None, ignored: frozenset[Turn], found: list[Shift]
    ) -> Goal[Shift]:
        seen = {*ignored, *(each.turn for each in found if rule is None or rule in each.deciding)}
        formula, shown = (
            partial(self._formula, stage.moment, rule, seen),
            partial(self._shown, stage.moment, rule, seen),
        )
        return Goal(formula, shown, stage.events, earlier=stage.earlier, about=self._about(searcher))

    def _stages(self, searcher: Searcher, count: int) -> Iterator[_Stage]:
        """With this many of the leading events."""
        if not count and not self.event:
            yield _Stage((None,), 0)
            return
        last, earlier = ((self.event,), count) if self.event else (self.leading, count - 1)
        for moment in range(1, STEPS + 1):
            if last:
                yield _Stage(last, moment, (self.leading,) * earlier)
            last = tuple(each for each in last if any(each in side.slicer.raisers for side in searcher.sides))

    def _about(self, searcher: Searcher) -> list[list[NormalRule]]:
        """In each program, the rules that speak on the question, or on a part of its total."""
        return [
            [rule for each in _parts(point) for rule in _speaking(side.program, each)]
            for side, point in zip(searcher.sides, self.probe.sides, strict=True)
        ]

    def _rows(self, size: int, moment: int) -> list[Binding]:
        names = self.probe.terms
        choices = product(range(size), repeat=len(names)) if moment else typical_places(len(names), size)
        bindings = [dict(zip(names, each, strict=True)) for each in choices]
        return [binding for binding in bindings if not self.probe.apart or binding["0"] != binding["1"]]

    def _formula(self, moment: int, rule: str | None, seen: set[Turn], plays: Sequence[Play]) -> Lit:
        circuit, ways = plays[0].circuit, []
        for binding in self._rows(len(plays[0].db(0).individuals), moment):
            if (worth := self._revalued(plays, binding)) == FALSE or (
                turns := _turns(plays, moment, self.probe, binding, seen)
            ) == FALSE:
                continue
            speaks = _speaks(plays, moment, rule, self._asked, binding)
            ways.append(circuit.both(worth, turns, speaks, -self._told_elsewhere(plays, moment, rule, binding)))
            if moment:
                ended = (-each.goes_on(moment) for each in plays)
                ways[-1] = circuit.both(ways[-1], -_turns(plays, 0, self.probe, binding, seen), *ended)
        return circuit.any(ways)

    def _told_elsewhere(self, plays: Sequence[Play], moment: int, rule: str | None, binding: Binding) -> Lit:
        """Whether a plainer question shows the change: by the same rule, and as a conflict if this is one."""
        circuit, total = plays[0].circuit, self.probe.modifier is not None
        if not self.probe.steady:
            return FALSE
        disputed, ways = _turns(plays, moment, self.probe, binding, _BUT_TO_CONFLICT), []
        for plainer in self.probe.steady:
            as_grave = circuit.either(-disputed, _turns(plays, moment, plainer, binding, _BUT_TO_CONFLICT))
            speaks = _speaks(plays, moment, None if total else rule, plainer, binding)
            ways.append(circuit.both(_turns(plays, moment, plainer, binding), as_grave, speaks))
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

    @property
    def _asked(self) -> Probe:
        return self.probe.getting or self.probe

    def _shown(
        self, moment: int, rule: str | None, seen: set[Turn], witness: Witness, timelines: Sequence[Timeline]
    ) -> Shift | None:
        sides, shifts = list(zip(timelines, self._asked.sides, strict=True)), []
        applying = frozenset(name for each in sides for name in _applying(*each))
        for binding in self._rows(len(witness.individuals), moment):
            names = {term: witness.individuals[x] for term, x in binding.items()}
            if (turn := _turn(timelines, self.probe, names)) and turn not in seen:
                judgements = filter(None, (judged(each, about(point, names)) for each, point in sides))
                deciding = {name for each in judgements for name in each.rules}
                aside = (
                    rule is not None and rule not in deciding,
                    any(_turn(timelines, each, names) for each in self.probe.steady),
                )
                decided_by = frozenset(filter(None, {*deciding, rule}))
                shifts.append((aside, Shift(witness, tuple(names.items()), turn, decided_by, applying)))
        return min(shifts, key=lambda each: each[0])[1] if shifts else None


def speakers(index: ProgramIndex, point: Point, event: str | None) -> list[NormalRule]:
    """The standing rules, or an event's, that say something on a question."""
    return [rule for rule in _speaking(index.program, point) if event_of(rule) == event]


def _speaks(plays: Sequence[Play], moment: int, rule: str | None, probe: Probe, binding: Binding) -> Lit:
    """Whether a conclusion of the rule on this very question is left, in either program."""
    circuit, ways = plays[0].circuit, []
    for play, point in zip(plays, probe.sides, strict=True) if rule else ():
        steps = [each for n in range(1, moment + 1) for each in play.step(n)]
        ways += [
            circuit.both(happens, contest.left(each))
            for happens, contest in [(TRUE, play.db(moment).contest), *steps]
            for each in deciders(contest, point, binding)
            if each[0].name == rule
        ]
    return circuit.any(ways) if rule else TRUE


def _parts(point: Point) -> list[Point]:
    return [each.atom for each in point.contributions] if isinstance(point, ir.Total) else [point]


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
    effects = (each.rule for at in timeline.moments for made in at.effects.instances.values() for each in made)
    rules = [*_speaking(timeline.program, asked), *effects]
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


def _turns(plays: Sequence[Play], moment: int, probe: Probe, binding: Binding, seen: Collection[Turn] = ()) -> Lit:
    """Whether the answer changes, in a way that is not one of `seen`."""
    circuit, (old, new) = (
        plays[0].circuit,
        (verdict(each, moment, point, binding) for each, point in zip(plays, probe.sides, strict=True)),
    )
    if old == new:
        return FALSE
    turns = [turn for turn in product(VERDICTS, repeat=2) if turn[0] != turn[1] and turn not in seen]
    ways = [
        circuit.both(getattr(old, before), getattr(new, after))
        for before, after in turns
        if getattr(old, before) != getattr(new, before)
    ]
    if ("yes", "yes") not in seen:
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
