"""Why-not provenance: the rule that came closest to speaking on a point, and what it lacks."""

from collections.abc import Iterable, Iterator
from functools import partial

from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, GroundLiteral, LiteralPattern, clash, entails
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.traversal import free_variables, walk
from rulewright.reasoner.engine.effects import triggered_binding
from rulewright.reasoner.engine.instances import Binding
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.timeline import Timeline

_RULES_TRIED = 60
_EVENTS_TRIED = 20


@immutable
class NearMiss:
    """What a rule lacks: perhaps its event; what is `unmet`, as kinds or as the numbers of conditions of its body; and
    individuals for the variables that are `unused` by those. `met` counts what it has.
    """

    rule: NormalRule
    binding: Binding
    lacks_event: bool
    unmet: tuple[ir.Atom | int, ...]
    unused: tuple[str, ...]
    met: int
    agrees: bool

    @property
    def distance(self) -> int:
        return self.lacks_event + len(self.unmet) + len(self.unused)


def closest(timeline: Timeline, point: ir.Atom, *, either_way: bool) -> NearMiss | None:
    """The rule that would say so or, if `either_way`, deny it, with the fewest conditions unmet."""
    literal, misses = timeline.db.literal_of(point), []
    for agrees in (True, False)[: 1 + either_way]:
        for rule, pattern in _speakers(timeline, literal, agrees)[:_RULES_TRIED]:
            for db, start, lacks_event in _settings(timeline, rule):
                binding = rule.binding_for(pattern, literal.cell[1], start)
                if (
                    binding is not None
                    and max(literal.cell[1], default=-1) < len(db.names)
                    and _could_be(db, rule, binding)
                ):
                    misses.append(_miss(db, rule, binding, lacks_event, len(start), agrees))
    misses = [miss for miss in misses if miss.distance]
    return min(misses, key=lambda miss: (miss.distance, -miss.met, not miss.agrees, miss.rule.name), default=None)


def _speakers(timeline: Timeline, literal: GroundLiteral, agrees: bool) -> list[tuple[NormalRule, LiteralPattern]]:
    """On a directed modifier with no opponent named, also those that speak of it against one, whoever that is."""
    (predicate, places), slicer = literal.cell, timeline.db.slicer
    speakers = slicer.speaking_on(literal, agreeing=agrees)
    if predicate not in timeline.program.directed_predicates or len(places) > 1:
        return speakers
    directed = slicer.speaking_on(literal._replace(cell=(predicate, places * 2)), agreeing=agrees)
    return speakers + [(rule, own._replace(places=own.places[:1])) for rule, own in directed if not rule.copies_general]


def stopped_short(timeline: Timeline, at: int) -> list[NearMiss]:
    """For each effect that the event of a moment could have had, and did not, what its rule lacked just before."""
    moment, db, misses = timeline.moments[at], timeline.moments[at - 1].db, []
    applied = {each.rule for instances in moment.effects.instances.values() for each in instances}
    for rule in db.slicer.triggered.get(moment.event.symbol, ()) if moment.event else ():
        binding = triggered_binding(db, rule, moment.event) if moment.event and rule not in applied else None
        if binding is not None and _could_be(db, rule, binding):
            misses.append(_miss(db, rule, binding, False, len(binding), True))
    return sorted((miss for miss in misses if miss.distance), key=lambda miss: (miss.distance, -miss.met))


def would_speak(timeline: Timeline, rules: Iterable[NormalRule], point: ir.Atom) -> bool:
    """Whether a rule that is not in the program would apply, and say something for or against a point."""
    literal = timeline.db.literal_of(point)
    predicate, places = literal.cell
    for rule in rules:
        for pattern in rule.patterns[:2]:
            fits = pattern.predicate == predicate and len(pattern.places) == len(places)
            if fits and _bears_on(GroundLiteral(literal.cell, pattern.yes, pattern.no), literal):
                for db, start, lacks_event in _settings(timeline, rule):
                    binding = None if lacks_event else rule.binding_for(pattern, places, start)
                    if binding is not None and db.matches(rule.body, binding, tuple(binding)):
                        return True
    return False


def _could_be(db: Model, rule: NormalRule, binding: Binding) -> bool:
    """Not if the kinds that an individual has, other than states, exclude those that the rule requires."""
    symbols = db.symbols

    def excluded(name: str) -> list[str]:
        """The widest alone, since whatever is of a kind is of those above it."""
        kinds = {each[5:] for each in symbols.predicates(symbols.of_kinds(rule.required(name))[1])}
        kinds -= symbols.vocabulary.states
        return [f"kind:{kind}" for kind in kinds if kinds.isdisjoint(symbols.vocabulary.parents[kind])]

    return not any(
        db.having(kind) >> n & 1
        for name, n in binding.items()
        if name[0] != "="
        for kind in db.plans.kept(rule, name, partial(excluded, name))
    )


def _bears_on(one: GroundLiteral, literal: GroundLiteral) -> bool:
    """Of kinds: it implies the literal, or one of the two denies the other. That two kinds differ is no matter."""
    if literal.cell[0] != KIND or entails(one, literal):
        return True
    return not (one.yes and literal.yes) and clash(one, literal)


def _settings(timeline: Timeline, rule: NormalRule) -> Iterator[tuple[Model, Binding, bool]]:
    """Where a rule would be matched, and whether its event is lacking there."""
    moments = timeline.moments
    for at in range(len(moments) - 1, 0, -1)[:_EVENTS_TRIED] if rule.trigger else ():
        event, db = moments[at].event, moments[at - 1].db
        if event and (binding := triggered_binding(db, rule, event)) is not None:
            yield db, binding, False
    yield timeline.db, {}, rule.trigger is not None


def _miss(db: Model, rule: NormalRule, start: Binding, lacks_event: bool, met: int, agrees: bool) -> NearMiss:
    """Take the conditions one by one, and keep each that can be met together with those kept before it."""
    bound, binding = tuple(start), start
    kept: tuple[int, ...] = ()
    unmet: list[ir.Atom | int] = []
    mentioned = set(free_variables(rule.trigger))
    trials = db.plans.kept(rule, bound, lambda: _trials(rule, bound))
    for n, (condition, name, needs_event) in enumerate(trials):
        body = db.plans.kept(rule, (bound, kept, n), partial(_together, rule, bound, trials, (*kept, n)))
        if found := [] if lacks_event and needs_event else db.matches(body, start):
            kept, binding = (*kept, n), found[0]
            met += not (isinstance(condition, ir.Atom) and condition.sort == KIND and condition.symbol in BUILT_IN)
        else:
            unmet.append(name)
            mentioned.update(free_variables(condition))
    unused = tuple(each.name for each in rule.body.variables if each.name not in binding and each.name not in mentioned)
    return NearMiss(rule, binding, lacks_event, tuple(unmet), unused, met, agrees)


# A condition, what a miss calls it, and whether it reads a number of the event's.
_Trial = tuple[ir.Condition, ir.Atom | int, bool]


def _trials(rule: NormalRule, bound: tuple[str, ...]) -> list[_Trial]:
    declared = {each.name: each.kinds for each in rule.body.variables}
    kinds = [ir.kind_atom(kind, name) for name in bound for kind in declared.get(name, ())]
    return [
        *((each, each, False) for each in kinds),
        *(
            (each, n, any(isinstance(node, ir.Parameter) for node in walk(each)))
            for n, each in enumerate(rule.body.conditions)
            if not isinstance(each, ir.Distinct)
        ),
    ]


def _together(rule: NormalRule, bound: tuple[str, ...], trials: list[_Trial], chosen: tuple[int, ...]) -> ir.Body:
    conditions = [trials[n][0] for n in chosen]
    names = {*bound, *free_variables(*conditions)}
    apart = [each for each in rule.body.conditions if isinstance(each, ir.Distinct) and {each.one, each.other} <= names]
    variables = tuple(each for each in rule.body.variables if each.name in names and each.name not in bound)
    return ir.Body(variables, (*conditions, *apart))
