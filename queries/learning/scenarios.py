"""A small situation in which a lesson's rule is seen at work, with facts that can be switched on and off."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, permutations

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.learning.hints import bookkeeping_states, cases
from rulewright.queries.learning.lesson_witnesses import obvious_case, override_at_work, rule_at_work
from rulewright.queries.learning.lessons import Step, is_numeric, lessons, taught_by
from rulewright.queries.learning.natural import clauses_needed, is_natural, prerequisites_of, weaker_facts
from rulewright.queries.learning.trial_questions import Trial, answer_in, in_question_order, trial
from rulewright.queries.learning.usual_numbers import likelier
from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.play.scenes import scene
from rulewright.queries.rule_graph.state_arrows import states
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.citations import cite_rule
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.worked_examples import worked_examples

_EXTRAS, _EXAMPLE_LINES, _STARTS, _SECONDS = 3, 9, 7, 5.0
_VERDICTS = ("yes", "no", "silent", "conflict")
_Said = s.Statement | s.Happens
_Start = tuple[tuple[str, ...], str]


@dataclass(frozen=True)
class Setup:
    """`fixed` says what the pieces are, so that switching one fact off changes nothing else.

    `facts` make the rule apply. The `extras` would change the answer, each or together, and none of the `halves`
    would alone. `asked` is the `question` as a person would put it. `also` are clauses that it needs, and that the
    course has not come to yet. One that is `by_teacher` is a case from the book's hints.
    """

    fixed: tuple[str, ...]
    facts: tuple[str, ...]
    question: str
    asked: str
    extras: tuple[str, ...] = ()
    halves: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    by_teacher: bool = False

    def situation(self, on: Iterable[str]) -> tuple[str, ...]:
        return (*self.fixed, *sorted(on, key=is_step))


def is_switch(line: str) -> bool:
    """Whether a line is a fact that is either so or not: no event, and no number."""
    return not is_step(line) and not re.search(r" (is|are) -?\d", line)


def setup_for(book: OpenBook, step: Step) -> Setup | None:
    """None if no small situation shows the rule."""
    key = ["setup", book.source.key, repr(book.rulebook.edition), repr(step)]
    return next(iter(cached(key, lambda: _candidates(book, step)[:1])), None)


def _candidates(book: OpenBook, step: Step) -> list[Setup]:
    """The natural ones, with those first that need least from later lessons."""
    known, found = taught_by(lessons(book), step.rule), []

    def lacks_a_number(setup: Setup) -> bool:
        answer = answer_in(book, setup.situation(setup.facts), setup.question)
        return answer.verdict == "silent" and bool(answer.missing)

    set_by_teacher = teachers_setup(book, step.rule)
    for setup in [set_by_teacher] if set_by_teacher else natural_setups(book, step):
        with suppress(InputError):
            also = tuple(sorted(clauses_needed(book, setup.situation(setup.facts), setup.question) - known))
            found.append(replace(_with_extras(book, setup, known), also=also))
            if not also and not lacks_a_number(setup):
                break
    return sorted(found, key=lambda each: (lacks_a_number(each), len(each.also)))


def teachers_setup(book: OpenBook, rule: str) -> Setup | None:
    """None if the rule has no case, or one that repeats a line or does not show it in this edition."""
    lines, text = cases(book.rulebook).get(rule, ((), ""))
    if not (text and len(set(lines)) == len(lines) and (found := trial(book, lines, text))):
        return None
    with suppress(InputError):
        explanation = answer_in(book, lines, text).explanation
        parts = {each.rule for each in explanation.proof} | {*found.by}
        parts.update(each.lost_to for each in explanation.reasons)
        # An exception or an event that only takes something away leaves no trace in the proof of what is left.
        happens = book.rulebook.rules[rule].trigger and any(map(is_step, lines))
        takes_away = (happens or rule in prerequisites_of(book).excepts) and found.answer != "silent"
        return _setup(book, None, lines, text) if rule in parts or takes_away else None
    return None


def as_set(book: OpenBook, lines: tuple[str, ...], text: str) -> Setup | None:
    """With all of its facts. None if it cannot be read, repeats a line, or has a piece with no name."""
    with suppress(InputError):
        return _setup(book, None, lines, text) if text and len(set(lines)) == len(lines) else None
    return None


def natural_setups(book: OpenBook, step: Step) -> Iterator[Setup]:
    """Without extras, and each worked out only when it is asked for."""
    for start in islice(_starts(book, step), _STARTS):
        with suppress(InputError):
            setup = _setup(book, step, *start)
            if setup and is_natural(book, setup.situation(setup.facts), setup.question):
                yield setup


def _starts(book: OpenBook, step: Step) -> Iterator[_Start]:
    """The obvious case, then the smallest. Their numbers are whatever will do, so for a number examples go first."""
    numeric = is_numeric(book.rulebook.rules[step.rule])
    if numeric:
        yield from islice(_examples(book, step), 3)
    if all(isinstance(each, s.Happens) for each in book.rulebook.rules[step.rule].conclusions):
        # A rule that only sets an event off is seen by the state that this leads to.
        clause = cite_rule(book.rulebook, step.rule).id
        arrows = (each for each in states(book).arrows if each.clauses[0] == clause and each.clauses[1:])
        yield from ((each.after, each.question) for each in arrows if each.change == "begins")
    if found := obvious_case(book, step.rule, step.excepts):
        yield found.situation, found.question
    if step.excepts and (found := override_at_work(book, step.rule, step.excepts, seconds=_SECONDS)):
        yield found.situation, found.question
    if found := rule_at_work(book, step.rule, seconds=_SECONDS):
        yield found.situation, found.question
    if not numeric:
        yield from _examples(book, step)


def _examples(book: OpenBook, step: Step) -> Iterator[_Start]:
    def tried() -> list[tuple[_Start, Trial]]:
        asked = (each for example in worked_examples(book) for each in example.expectations)
        starts = sorted(((tuple(line.text for line in each.given), each.question) for each in asked), key=_size)
        return [(each, found) for each in starts if _size(each) <= _EXAMPLE_LINES and (found := trial(book, *each))]

    for start, found in cached(["tried examples", book.source.key, repr(book.rulebook.edition)], tried):
        if step.rule in found.by and step.excepts in (None, *found.lost) and found.answer not in ("silent", "conflict"):
            yield start


def _size(start: _Start) -> int:
    return len(start[0])


def _setup(book: OpenBook, step: Step | None, lines: tuple[str, ...], text: str) -> Setup | None:
    """Pared down to what the step needs. With no step, the facts are kept as they are."""
    vocabulary, say = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary)
    situation = situation_in(book, lines)
    question = question_in(book, play(book.program, situation), text, NOWHERE)
    hidden = bookkeeping_states(book.rulebook)
    if step and isinstance(question.asked, s.Is) and question.asked.kind in hidden:
        for kind in sorted(vocabulary.ancestors[question.asked.kind] & vocabulary.states - hidden)[:1]:
            return _setup(book, step, lines, say.statement(replace(question.asked, kind=kind)))
    events = [each.what for each in situation.steps if isinstance(each.what, s.Happens)]
    wanted = trial(book, lines, text)
    if not wanted or situation.unnamed or question.newcomers or question.some or len(events) < len(situation.steps):
        return None
    said: list[_Said] = list(dict.fromkeys([*(each.statement for each in situation.facts), *events]))
    kinds = _cast(vocabulary, said, question.asked, situation.individuals)
    point, asked = in_question_order(vocabulary, question.asked)

    def built(facts: Sequence[_Said]) -> Setup:
        named = free_things((*facts, question.asked))
        worded = (f"then {say.effect(each)}" if isinstance(each, s.Happens) else say.statement(each) for each in facts)
        return Setup(tuple(say.statement(each) for each in kinds if each.thing in named), tuple(worded), point, asked)

    if step is None:
        return _with_background(book, built([each for each in said if each not in kinds]))

    def outcome(facts: Sequence[_Said]) -> tuple[str, tuple[str, ...], bool] | None:
        setup = built(facts)
        found = trial(book, setup.situation(setup.facts), point)
        return (found.answer, found.by, step.excepts in found.lost) if found else None

    same = outcome(said)
    if not same or same[1] != wanted.by:
        return None
    rules = [book.rulebook.rules[name] for name in (step.rule, step.excepts) if name]
    own = list(dict.fromkeys(each.relation for each in walk(tuple(rules)) if isinstance(each, s.Related)))
    for fact in said[::-1]:
        for plainer in _plainer(vocabulary, fact, own):
            at = said.index(fact)
            if outcome(changed := [*said[:at], *plainer, *said[at + 1 :]]) == same:
                said = changed
                break
    # What an event ends has to be there first.
    if events and same[0] == "no" and isinstance(question.asked, s.Is):
        start = built([each for each in said if not isinstance(each, s.Happens)])
        before = trial(book, start.situation(start.facts), point)
        if before and before.answer == "no" and outcome([question.asked, *said]) == same:
            said = [question.asked, *said]
    for changed in likelier(book, said, rules):
        now = outcome(changed)
        if now and now[1:] == same[1:] and (now[0] == same[0] or {now[0], same[0]}.isdisjoint(_VERDICTS)):
            said = changed
            break
    setup = built(list(dict.fromkeys(said)))
    seen = trial(book, setup.situation(setup.facts), point)
    for line, weaker in weaker_facts(book, setup.facts):
        plain = replace(setup, facts=tuple(dict.fromkeys(weaker if each == line else each for each in setup.facts)))
        if not any(
            isinstance(each, s.Related) and each.relation in own and say.statement(each) == line for each in said
        ):
            setup = plain if trial(book, plain.situation(plain.facts), point) == seen else setup
    return setup


def _with_background(book: OpenBook, setup: Setup) -> Setup:
    """A teacher's facts that only set the scene are fixed. Numbers stay free, for a quiz to move."""
    whole = trial(book, setup.situation(setup.facts), setup.question)
    idle = tuple(
        line
        for line in setup.facts[:-1]
        if is_switch(line)
        if trial(book, setup.situation(each for each in setup.facts if each != line), setup.question) == whole
    )
    facts = tuple(each for each in setup.facts if each not in idle)
    return replace(setup, fixed=(*setup.fixed, *idle), facts=facts, by_teacher=True)


def _cast(vocabulary: Vocabulary, said: Sequence[_Said], asked: object, names: Iterable[str]) -> list[s.Is]:
    """The narrowest lasting kinds that the individuals have just by standing where they do."""
    implied: dict[str, set[str]] = {name: set() for name in names}
    asked = s.Compare("=", asked, asked) if isinstance(asked, s.NumberOf) else asked
    for fact in (*said, *[asked] * (not isinstance(asked, s.Is))):
        for each in kinds_implied(vocabulary, fact):
            above = vocabulary.ancestors[vocabulary.root(each.kind) if isinstance(fact, s.Is) else each.kind]
            implied[each.thing] |= {kind for kind in above - vocabulary.states if _can_be_said(vocabulary, kind)}
    return [
        s.Is(name, kind)
        for name, kinds in implied.items()
        for kind in sorted(kinds) or [a.THING]
        if not any(vocabulary.ancestors[kind] < vocabulary.ancestors[other] for other in kinds)
    ]


def _can_be_said(vocabulary: Vocabulary, kind: str) -> bool:
    return ("kind", kind) not in vocabulary.derived


def _plainer(vocabulary: Vocabulary, fact: _Said, relations: Collection[str]) -> Iterator[Sequence[_Said]]:
    """What might stand for a fact and say less: nothing, a wider kind, or a relation that the rule itself names."""
    yield []
    if isinstance(fact, s.Is) and fact.positive:
        wider = sorted(vocabulary.ancestors[fact.kind], key=lambda kind: (len(vocabulary.ancestors[kind]), kind))
        yield from ([replace(fact, kind=kind)] for kind in wider if _can_be_said(vocabulary, kind))
    elif isinstance(fact, s.Related) and fact.positive and fact.relation not in relations:
        for relation in (each for each in relations if ("relation", each) not in vocabulary.derived):
            places = len(vocabulary.signatures["relation", relation].kinds)
            yield from ([s.Related.of(relation, things)] for things in permutations(fact.things, places))


def _with_extras(book: OpenBook, setup: Setup, known: set[str]) -> Setup:
    def is_fair(facts: tuple[str, ...]) -> bool:
        lines = setup.situation((*setup.facts, *facts))
        with suppress(InputError):
            more = situation_in(book, (*setup.fixed, *facts))
            named = {each.statement.kind for each in more.facts if isinstance(each.statement, s.Is)}
            if named & bookkeeping_states(book.rulebook) or (setup.by_teacher and more.unnamed):
                return False
            # A second target for the same action would make the question about two things.
            deeds = [(each.source, each.words) for each in scene(book, lines).ties if each.role == "action"]
            if more.unnamed and len(deeds) > len(set(deeds)):
                return False
            return is_natural(book, lines, setup.question) and clauses_needed(book, lines, setup.question) <= known
        return False

    [answer] = ask(book, setup.question, setup.situation(setup.facts))
    sets = [each for each in answer.to_check or answer.depends_on if not set(each) & set(setup.facts)]
    sets = list(filter(is_fair, sets[: 3 * _EXTRAS]))
    alone = {each[0] for each in sets if len(each) == 1}
    halves = dict.fromkeys(fact for each in sets for fact in each if fact not in alone and "other " not in fact)
    extras = [each[0] for each in sets if len(each) == 1] or [fact for each in sets[:1] for fact in each]
    return replace(setup, extras=tuple(extras[:_EXTRAS]), halves=tuple(halves)[:_EXTRAS])
