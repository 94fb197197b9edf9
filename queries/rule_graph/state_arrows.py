"""The state diagram. Each arrow is a claim, so it carries a situation before and after, which the engine has played."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations
from typing import Literal

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.queries.learning.hints import bookkeeping_rules, bookkeeping_states
from rulewright.queries.learning.lesson_witnesses import rule_at_work
from rulewright.queries.learning.natural import weaker_facts
from rulewright.queries.learning.prerequisites import exceptions_to
from rulewright.queries.learning.trial_questions import trial
from rulewright.queries.loading.cache import recall, store
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.rule_graph.state_labels import label_of
from rulewright.queries.rule_graph.state_routes import Route, routes
from rulewright.queries.rulings.citations import cite_rule
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.worked_examples import worked_examples
from rulewright.queries.wording.witnesses import witness_lines
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.analyses.state_changes import changing
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.formula import GaveUp

SECONDS = 45.0
_BOUND, _SECONDS_EACH, _EXAMPLE_LINES = 3, 8.0, 8
Lines = tuple[str, ...]


@dataclass(frozen=True)
class Arrow:
    """The answer to `question` is yes for `after` alone if the state begins, and for `before` alone if it ends.

    With no `event`, it holds for as long as its conditions do. `through` is a state that counts as this one, and has
    arrows of its own. `exceptions` are the clauses that can override it.
    """

    state: str
    change: Literal["begins", "ends"]
    label: str
    clauses: tuple[str, ...]
    question: str
    before: Lines
    after: Lines
    event: bool
    through: str | None = None
    exceptions: tuple[str, ...] = ()
    assumed: bool = False


@dataclass(frozen=True)
class StateDiagram:
    """`kinds_of` pairs a state with one that it is a kind of. `unsettled` are clauses on which the search gave up."""

    states: tuple[str, ...]
    arrows: tuple[Arrow, ...]
    kinds_of: tuple[tuple[str, str], ...]
    unsettled: tuple[str, ...]


def states(book: OpenBook, seconds: float = SECONDS) -> StateDiagram:
    """The ways into and out of each state, but for bookkeeping."""
    key = ["states", book.source.key, repr(book.rulebook.edition)]
    found: StateDiagram | None = recall(key)
    if found is None:
        found = _diagram(book, time.monotonic() + seconds)
        if not found.unsettled:
            store(key, found)
    return found


def _diagram(book: OpenBook, deadline: float) -> StateDiagram:
    rulebook, vocabulary = book.rulebook, book.rulebook.vocabulary
    hidden, skipped = bookkeeping_states(rulebook), bookkeeping_rules(rulebook)
    wanted = [each for each in routes(rulebook) if each.state not in hidden and each.rules[0] not in skipped]
    arrows: dict[tuple[str, str, str], Arrow] = {}
    unsettled: dict[str, None] = {}
    played = cache(partial(_example_steps, book))

    def order(route: Route) -> tuple[bool, ...]:
        return bool(route.through), route.events > 1, not route.begins, ", " in label_of(route, rulebook)

    with Searcher([book.program], _BOUND) as searcher:
        for route in sorted(wanted, key=order):
            # The solver is slow at sums from tables, and its numbers are odd ones, so the author's go first.
            arrow = _exemplified(book, route, played) if route.number else None
            searcher.deadline = min(deadline, time.monotonic() + _SECONDS_EACH)
            try:
                arrow = arrow or _found(book, searcher, route) or _sequel(book, route, list(arrows.values()))
            except GaveUp:
                if not (arrow := _exemplified(book, route, played)):
                    unsettled[cite_rule(rulebook, route.rules[0]).id] = None
            # An event that always has this result needs no second arrow for a special case of it.
            if arrow and not (
                ", " in arrow.label and (arrow.state, arrow.change, arrow.label.split(", ")[0]) in arrows
            ):
                arrow = _plainer(book, route, arrow)
                arrow = replace(arrow, through=None) if arrow.through in hidden else arrow
                old = arrows.setdefault((arrow.state, arrow.change, arrow.label), arrow)
                clauses = tuple(dict.fromkeys(old.clauses + arrow.clauses))
                arrows[arrow.state, arrow.change, arrow.label] = replace(old, clauses=clauses)
    declared = [each for each in vocabulary.parents if each in vocabulary.states - hidden]
    names = list(dict.fromkeys([*declared, *(each.state for each in arrows.values())]))
    return StateDiagram(
        tuple(names),
        tuple(sorted(arrows.values(), key=lambda each: (names.index(each.state), each.change, not each.event))),
        tuple((each, above) for each in declared for above in vocabulary.parents[each] if above in declared),
        tuple(unsettled),
    )


def _example_steps(book: OpenBook) -> list[tuple[Lines, set[str]]]:
    """The worked examples, each cut short after each of its events, with the rules that the event set going."""
    found = []
    for lines in (each.situation for each in worked_examples(book)):
        for end in (n for n, line in enumerate(lines[:_EXAMPLE_LINES], 1) if is_step(line)):
            with suppress(InputError):
                found.append((lines[:end], set(_acted(play(book.program, situation_in(book, lines[:end]))))))
    return sorted(found, key=lambda each: len(each[0]))


def _exemplified(book: OpenBook, route: Route, played: Callable[[], list[tuple[Lines, set[str]]]]) -> Arrow | None:
    fitting = (lines for lines, acted in played() if route.events and acted.issuperset(route.rules[: route.events]))
    return next(filter(None, (_confirmed(book, route, lines[:-1], lines) for lines in fitting)), None)


def _acted(timeline: Timeline) -> dict[str, list[dict[str, str]]]:
    """The rules whose effects landed at the last stated step, with the individuals that they applied to."""
    found: dict[str, list[dict[str, str]]] = {}
    for moment in timeline.moments[1:]:
        for each in moment.effects.with_status("held") if moment.stated == timeline.moments[-1].stated else ():
            found.setdefault(each.rule.name, []).append(dict(moment.db.named(each.binding)))
    return found


def _plainer(book: OpenBook, route: Route, arrow: Arrow) -> Arrow:
    for line, weaker in weaker_facts(book, arrow.before):
        before, after = (tuple(weaker if one == line else one for one in each) for each in (arrow.before, arrow.after))
        arrow = _confirmed(book, route, before, after) or arrow
    return arrow


def _found(book: OpenBook, searcher: Searcher, route: Route) -> Arrow | None:
    if time.monotonic() > searcher.deadline:
        raise GaveUp("the time ran out")
    if not route.events:
        shown = rule_at_work(book, route.rules[0], seconds=_SECONDS_EACH)
        return next(_standing(book, route, shown.situation), None) if shown else None
    changes = [] if route.number else [(each, route.begins) for each in (route.state, route.through) if each]
    for rule in searcher.index.rules_of[route.rules[0]]:
        if rule.part == route.part and searcher.terms().has("event", rule.trigger.symbol if rule.trigger else ""):
            return changing(searcher, rule, route.subject, changes, route.events, partial(_of_witness, book, route))
    return None


def _of_witness(book: OpenBook, route: Route, witness: Witness) -> Arrow | None:
    lines = witness_lines(book.program, witness)
    arrow = _confirmed(book, route, lines[:-1], lines)
    if arrow or not route.number:
        return arrow
    # The level that the solver chose may be the very one that the event leads to.
    vocabulary = book.rulebook.vocabulary
    for name in witness.individuals:
        number = s.NumberOf(route.number, (name,))
        scale, say = vocabulary.scale_of(number) or "", Phrasebook(vocabulary)
        facts = [say.statement(s.Compare("=", number, s.Level(scale, each))) for each in vocabulary.scales[scale]]
        for fact in facts[len(facts) // 3 :] + facts[: len(facts) // 3]:
            before = (*(each for each in lines[:-1] if each not in facts), fact)
            if arrow := _confirmed(book, route, before, (*before, lines[-1])):
                return arrow
    return None


def _standing(book: OpenBook, route: Route, lines: Lines) -> Iterator[Arrow]:
    """The table without the last fact that the rule needs, and with it. An ending needs the state to start from."""
    say = Phrasebook(book.rulebook.vocabulary)
    names = situation_in(book, lines).individuals
    starts = [()] if route.begins else [(say.statement(s.Is(name, route.state)),) for name in names]
    for kept in combinations(lines, len(lines) - 1) if lines else ():
        for start in starts:
            if arrow := _confirmed(book, route, (*start, *kept), lines):
                yield arrow


def _sequel(book: OpenBook, route: Route, known: list[Arrow]) -> Arrow | None:
    """A state that only an event can give is ended after the event that began it."""
    trigger, say = book.rulebook.rules[route.rules[0]].trigger, Phrasebook(book.rulebook.vocabulary)
    if route.begins or not trigger or trigger.arguments not in ((), (route.subject,)):
        return None
    for before in (
        each.after for each in known if each.state == route.state and each.change == "begins" and each.event
    ):
        for name in situation_in(book, before).individuals:
            event = say.effect(s.Happens(trigger.event, (name,) * len(trigger.arguments)))
            if arrow := _confirmed(book, route, before, (*before, f"then {event}")):
                return arrow
    return None


def _confirmed(book: OpenBook, route: Route, before: Lines, after: Lines) -> Arrow | None:
    """The arrow, if the route's rules all act, and its state changes for one of the individuals."""
    rulebook, say = book.rulebook, Phrasebook(book.rulebook.vocabulary)
    try:
        timeline = play(book.program, situation_in(book, after))
        named = situation_in(book, before).individuals
    except InputError:
        return None
    acted = _acted(timeline)
    if not acted.keys() >= set(route.rules[: route.events]):
        return None
    # Whatever the event brings onto the table is there from the start, so that both tables can be asked about.
    for name in (each for each in timeline.db.names if each not in named):
        roots = (each for each in ("Unit", "Terrain", "Thing") if name in timeline.db.of_kind(each))
        cast = say.statement(s.Is(name, next(roots, "Thing")))
        before, after = (cast, *before), (cast, *after)
    subjects = [each.get(route.subject) for each in acted[route.rules[0]]] if route.events else timeline.db.names
    for name in dict.fromkeys(filter(None, subjects)):
        if not (question := _question(book, route, name, after)):
            continue
        old, new = trial(book, before, question), trial(book, after, question)
        if not old or not new or "conflict" in (old.answer, new.answer):
            continue
        holds, lacks = (new, old) if route.begins else (old, new)
        standing = route.rules[route.events :]
        if holds.answer == "yes" != lacks.answer and set(standing) <= {*holds.by, *lacks.by}:
            cited = [cite_rule(rulebook, each) for each in route.rules]
            beaten_by = (cite_rule(rulebook, one).id for each in route.rules for one in exceptions_to(rulebook)[each])
            return Arrow(
                route.state,
                "begins" if route.begins else "ends",
                label_of(route, rulebook),
                tuple(dict.fromkeys(each.id for each in cited)),
                question,
                before,
                after,
                bool(route.events),
                route.through,
                tuple(dict.fromkeys(beaten_by)),
                any(each.assumed for each in cited),
            )
    return None


def _question(book: OpenBook, route: Route, name: str, after: Lines) -> str | None:
    vocabulary, say = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary)
    if not route.number:
        return say.statement(s.Is(name, route.state))
    number = s.NumberOf(route.number, (name,))
    scale, found = vocabulary.scale_of(number) or "", trial(book, after, say.sum(number))
    levels = vocabulary.scales[scale]
    if found is None or found.answer not in ([route.state] if route.state in levels else levels):
        return None
    return say.statement(s.Compare("=", number, s.Level(scale, found.answer)))
