"""A relaxation of the program: an upper bound on what could hold, whatever the numbers and whoever won each conflict.

It is the least model of the rules with every condition dropped but their kinds and relations, over every fact that the
timeline ever had. A search for missing numbers need not look outside it, which keeps it to one corner of a big table.
"""

from collections.abc import Iterable, Iterator

from rulewright.reasoner.abduction.support_sets import Exhausted
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, GroundAtom, GroundLiteral, ground, members
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.engine.vectorized_joins import mask_join

_MOST_MATCHES = 30_000
_STRUCTURAL = ("kind", "relation:")


class Relaxation:
    """It is sound for some `rules`, the predicates that are `read` and the timeline's events, with all they read.

    Making one that is too big raises Exhausted.
    """

    def __init__(self, timeline: Timeline, rules: list[NormalRule], read: Iterable[str]) -> None:
        last, program = timeline.db, timeline.program
        self._plans, self._slicer = last.plans, last.slicer
        self._matches = 0
        self._db = Database(program.symbols, last.names, [])
        for given in {given: None for moment in timeline.moments for given in moment.db.givens}:
            self._establish(given.literals)
        # For each possible event, with its individuals: the cells that it might touch, and what it might queue.
        self._events: dict[GroundAtom, tuple[set[GroundAtom], set[GroundAtom]]] = {}
        steps = {
            n: self._ground(event, last.position) for n, each in enumerate(timeline.moments) if (event := each.event)
        }
        triggered = [
            rule for symbol in {symbol for symbol, _ in steps.values()} for rule in self._slicer.set_off_by(symbol)
        ]
        upstream = (program.rules[n] for n in sorted(self._slicer.upstream([*rules, *triggered], read)))
        standing = [
            rule for rule in upstream if not rule.trigger and any(each.startswith(_STRUCTURAL) for each in rule.feeds)
        ]
        self._saturate(standing, list(dict.fromkeys(steps.values())))
        reach = {event: self._reach(event) for event in set(steps.values())}
        self._steps: dict[GroundAtom, list[int]] = {}
        for n, moment in enumerate(timeline.moments):
            dropped = (literal.cell for old, _ in moment.dropped for literal in old.literals)
            for cell in {*dropped, *(reach[steps[n]] if n in steps else ())}:
                self._steps.setdefault(cell, []).append(n)

    def matches(self, body: ir.Body, start: Binding) -> list[Binding]:
        """Every way in which the body might come to be met."""
        bound = tuple([each.name for each in body.variables if each.name in start])
        self._db.work = 0
        return self._plans.join(self._plans.kept(body, "relaxed", lambda: _relaxed(body)), bound)(self._db, start)

    def steps_touching(self, cell: GroundAtom) -> list[int]:
        """The moments whose step, or an event that it might set off, might say anything on a cell."""
        return self._steps.get(cell, [])

    def _saturate(self, standing: list[NormalRule], events: list[GroundAtom]) -> None:
        db = self._db
        db.touched = -1
        while db.touched:
            while db.touched:
                db.touched = 0
                for rule in standing:
                    for places in self._places(rule):
                        self._establish(ground(rule.patterns, places, None))
            for event in events:
                cells, queued = self._events.setdefault(event, (set(), set()))
                for rule, binding in self._effects(event):
                    if isinstance(rule.conclusion, ir.Event):
                        queued.add(self._ground(rule.conclusion, binding))
                        for name, kind in db.symbols.implied_kinds(rule.conclusion):
                            self._establish(ground(db.symbols.of(ir.kind_atom(kind, name)), (binding[name],), None))
                    elif rule.patterns:
                        literals = ground(rule.patterns, tuple([binding[name] for name in rule.terms]), None)
                        cells.update(each.cell for each in literals)
                        self._establish(literals)
                events += [each for each in queued if each not in self._events]
                self._events.update({each: (set(), set()) for each in queued if each not in self._events})

    def _places(self, rule: NormalRule) -> Iterable[tuple[int, ...]]:
        plans = self._plans
        if len(rule.terms) == 1:
            choose = plans.kept(rule, "relaxed", lambda: mask_join(plans.planner, _relaxed(rule.body), rule.terms[0]))
            if choose:
                self._db.forget_reached()
                return [(n,) for n in members(choose(self._db))]
        return {tuple([binding[name] for name in rule.terms]) for binding in self._counted(rule.body, {})}

    def _effects(self, event: GroundAtom) -> Iterator[tuple[NormalRule, Binding]]:
        for rule in self._slicer.triggered.get(event[0], ()):
            assert rule.trigger
            names = [each for each in rule.trigger.arguments if isinstance(each, str)]
            yield from ((rule, each) for each in self._counted(rule.body, dict(zip(names, event[1], strict=True))))

    def _counted(self, body: ir.Body, start: Binding) -> list[Binding]:
        found = self.matches(body, start)
        self._matches += 1 + len(found)
        if self._matches > _MOST_MATCHES:
            raise Exhausted
        return found

    def _reach(self, event: GroundAtom) -> set[GroundAtom]:
        chain = [event]
        for each in chain:
            chain += self._events[each][1].difference(chain)
        return set().union(*(self._events[each][0] for each in chain))

    def _ground(self, event: ir.Event, binding: Binding) -> GroundAtom:
        return event.symbol, tuple([binding[each] for each in event.arguments if isinstance(each, str)])

    def _establish(self, literals: list[GroundLiteral]) -> None:
        for literal in literals:
            if literal.yes and (literal.cell[0] == KIND or literal.cell[0].startswith("relation:")):
                self._db.establish(literal)


def _relaxed(body: ir.Body) -> ir.Body:
    kept: list[ir.Condition] = []
    for each in body.conditions:
        if isinstance(each, ir.Or):
            kept.append(ir.Or(tuple(map(_relaxed, each.bodies))))
        elif isinstance(each, ir.Distinct) or (isinstance(each, ir.Atom) and each.predicate.startswith(_STRUCTURAL)):
            kept.append(each)
    return ir.Body(body.variables, tuple(kept))
