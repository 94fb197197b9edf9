"""Quizzes: two situations that differ in one fact. The reasoner answers both."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.queries.learning.fresh_tables import recast, teachers_questions
from rulewright.queries.learning.lessons import Lesson, lessons, taught_by
from rulewright.queries.learning.marking import CHOICE_WORDS, Pair, grounds_of, is_assumed, lacks_a_number
from rulewright.queries.learning.natural import clauses_needed, is_natural, worth_saying
from rulewright.queries.learning.scenarios import Setup, is_switch, setup_for
from rulewright.queries.learning.trial_questions import answer_in, trial
from rulewright.queries.learning.usual_numbers import neighbours
from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.play.follow_up_questions import denial
from rulewright.queries.play.looks import Looks
from rulewright.queries.play.scenes import Piece, Scene, most_specific, scene
from rulewright.queries.rulings.citations import cite_rule
from rulewright.queries.rulings.playing import play

_FEWEST, _ON_PAPER, _MOST, _FACTS_PAIRED, _WEIGHED = 2, 3, 5, 5, 8
_PLACINGS = ("inside", "edge", "contact")
_NUMBER = re.compile(r"(-?\d+(?:[./]\d+)?)(\+|:1| ?[a-z]*)")
_Facts = tuple[str, ...]


_Weighed = tuple[tuple[bool, ...], Pair]


def quiz(book: OpenBook, lesson: Lesson) -> list[Pair]:
    """A few pairs for each step. In some the fact changes nothing, so that "the other answer" is not always right."""
    return cached(["quiz", book.source.key, repr(book.rulebook.edition), repr(lesson)], lambda: _quiz(book, lesson))


def paper_quiz(book: OpenBook, lesson: Lesson) -> list[Pair]:
    """On paper, a table that has just been shown with its answer is no question. Each rule is asked about in turn."""

    def printed(lines: _Facts, asked: str) -> object:
        return frozenset(worth_saying(book, lines)), asked

    shown = [printed(each.situation(each.facts), each.asked) for _, each in _tables(book, lesson)]
    pairs = [each for each in quiz(book, lesson) if printed(each.after, each.asked) not in shown]
    lively: dict[object, Pair] = {}
    for pair in (each for each in pairs if not _is_dull(book, each)):
        answer = answer_in(book, pair.after, pair.question)
        lively.setdefault(pair if pair.stands_alone else (pair.rule, answer.value or answer.verdict), pair)
    pairs = _made_up(book, lesson, list(lively.values())) or pairs
    turns = {each: [one.rule for one in pairs[:n]].count(each.rule) for n, each in enumerate(pairs)}
    return sorted(pairs, key=lambda each: 0 if each.stands_alone else turns[each])[:_ON_PAPER]


def fair_question(book: OpenBook, rule: str, setup: Setup) -> Pair | None:
    """The table as a question that stands alone. None if it would not be fair by the end of the rule's lesson."""
    lines = setup.situation(setup.facts)
    found = trial(book, lines, setup.question)
    if not found or not (choices := _choices(book, setup, found.answer, found.answer))[1:]:
        return None
    pair = Pair(lines, lines, "", None, setup.question, setup.asked, "", choices, rule)
    return next(iter(_plainest(book, [((), pair)], taught_by(lessons(book), rule) | set(setup.also))), None)


def first_table(book: OpenBook, pair: Pair) -> Scene:
    """Without any piece of which nothing has been said yet."""
    table, said = scene(book, pair.before), "\n".join((*worth_saying(book, pair.before), pair.question))
    idle = {each.name for each in table.pieces if each.sort == "terrain" and not each.kinds and each.name not in said}
    return replace(table, pieces=tuple(each for each in table.pieces if each.name not in idle))


def question_table(book: OpenBook, pair: Pair) -> Scene:
    """The second table before any event, and with nothing drawn that would give the answer away."""
    table = scene(book, pair.after, step=0)
    table = replace(table, facts=(*table.facts, *(f"T{each[1:]}." for each in pair.after if is_step(each))))
    if pair.choices == ("yes", "no", "silent"):
        return table
    stated = [each.statement for each in situation_in(book, pair.after).facts if isinstance(each.statement, s.Is)]
    states = book.rulebook.vocabulary.states

    def as_stated(piece: Piece) -> Piece:
        own = [each.kind for each in stated if each.thing == piece.name and each.positive]
        kinds = most_specific(book.rulebook.vocabulary, (each for each in own if each not in (*states, *BUILT_IN)))
        bearing = Looks(book.rulebook).of_piece("state", (each for each in own if each in states))
        return replace(piece, kinds=kinds, states=tuple(each for each in own if each in states), bearing=bearing)

    return replace(table, pieces=tuple(map(as_stated, table.pieces)))


def _quiz(book: OpenBook, lesson: Lesson) -> list[Pair]:
    # In a long lesson, exceptions and the book's own rules go before assumptions.
    chosen_steps = sorted(
        lesson.steps, key=lambda each: (cite_rule(book.rulebook, each.rule).assumed, not each.excepts)
    )
    steps = [
        _best(book, setup, step.rule)
        for step in lesson.steps
        if step in chosen_steps[:_MOST] and (setup := setup_for(book, step))
    ]
    ranked = [(rank + 2 * pair.repeats, n, pair) for n, pairs in enumerate(steps) for rank, pair in pairs]
    chosen: dict[object, Pair] = {}
    for _, _, pair in sorted(ranked, key=lambda each: each[:2]):
        chosen.setdefault((frozenset(pair.after), pair.question), pair)
    # No guess about an assumption is wrong, so those are asked only to make up the number.
    firm = [each for each in chosen.values() if not is_assumed(book, answer_in(book, each.after, each.question))]
    pairs = firm[:_MOST] + [each for each in chosen.values() if each not in firm][: max(0, _FEWEST - len(firm))]
    tables = [(step.rule, each) for step in lesson.steps for each in teachers_questions(book, step.rule)]
    own = [fair for rule, each in tables if (fair := fair_question(book, rule, each))]
    pairs = pairs[: max(0, _MOST - len(own))]
    shuffled = sorted(pairs[1:], key=lambda pair: zlib.crc32(repr(pair).encode()))
    return _made_up(book, lesson, [*own, *pairs[:1], *shuffled])


def _tables(book: OpenBook, lesson: Lesson) -> list[tuple[str, Setup]]:
    """The lesson's own, each with its rule: the exceptions first."""
    steps = sorted(lesson.steps, key=lambda each: not each.excepts)
    return [(step.rule, setup) for step in steps if (setup := setup_for(book, step))]


def _made_up(book: OpenBook, lesson: Lesson, pairs: list[Pair]) -> list[Pair]:
    """Too few questions are made up with the lesson's own tables, played by other pieces."""
    if len(pairs) >= _FEWEST:
        return pairs
    asked = {each.rule for each in pairs}
    tables = [(rule, fresh) for rule, each in _tables(book, lesson) if (fresh := recast(book, each))]
    more = [fair for rule, each in tables if (fair := fair_question(book, rule, each)) and fair not in pairs]
    more.sort(key=lambda each: (is_assumed(book, answer_in(book, each.after, each.question)), each.rule in asked))
    return [*pairs, *more][:_FEWEST]


def _is_dull(book: OpenBook, pair: Pair) -> bool:
    """A number has moved, and the answer is that very number, or the same as before."""
    found = trial(book, pair.after, pair.question) if pair.added and pair.dropped else None
    return found is not None and found.answer in (pair.known, pair.added.split()[-1].rstrip('"'))


def _best(book: OpenBook, setup: Setup, rule: str) -> list[tuple[int, Pair]]:
    """Ranked: the clearest pair in which the answer changes, one in which it does not, and another that changes."""
    changing: list[_Weighed] = []
    steady: list[_Weighed] = []
    for before, after in _variants(book, setup, rule):
        old, new = (trial(book, setup.situation(each), setup.question) for each in (before, after))
        added, dropped = next(iter(set(after) - set(before)), ""), next(iter(set(before) - set(after)), None)
        if old is None or new is None or old.answer == "conflict" or setup.question in (added, dropped):
            continue
        # An answer that no rule has a part in is a riddle, unless a rule has just lost one of its conditions.
        if not (new.by or new.lost or (not added and (old.answer, new.answer) == ("yes", "no"))):
            continue
        if not new.by and not worth_saying(book, setup.situation(after)):
            continue
        # What is added to a teacher's table has to bring in an exception, since not every fact would suit the scene.
        if setup.by_teacher and added and added not in setup.facts and not dropped and {*new.lost} <= {*old.lost}:
            continue
        choices = _choices(book, setup, old.answer, new.answer)
        lines = setup.situation(before), setup.situation(after)
        pair = Pair(*lines, added, dropped, setup.question, setup.asked, old.answer, choices, rule)
        pair = replace(pair, repeats=set(after) == set(setup.facts))
        if old.answer != new.answer and choices[1:]:
            unruled = bool(added) and not new.by
            changing.append(((new.answer == "conflict", unruled, not old.by, pair.repeats, old.by == new.by), pair))
        elif added and new.by and old.by == new.by and not pair.repeats and choices[1:]:
            # A number that has no part in a sum teaches nothing about it.
            steady += [((dropped is not None,), pair)] * (not dropped or new.answer in CHOICE_WORDS)

    known = taught_by(lessons(book), rule) | set(setup.also)
    pairs = _plainest(book, changing, known)
    others = [each for each in pairs[1:] if each.after not in (pairs[0].after, each.dropped and pairs[0].before)]
    ranks = pairs[:1], _plainest(book, steady, known)[:1], others[:1]
    # A number that moves and changes nothing is the dullest question, so it goes last.
    return [
        (rank + 2 * (rank == 1 and pair.dropped is not None), _with_absent(book, setup, pair))
        for rank, each in enumerate(ranks)
        for pair in each
    ]


def _with_absent(book: OpenBook, setup: Setup, pair: Pair) -> Pair:
    def answer(*more: str) -> str | None:
        found = trial(book, sorted((*pair.after, *more), key=is_step), pair.question)
        return found.answer if found else None

    others = dict.fromkeys((*setup.facts, *setup.halves, *setup.extras * bool(setup.halves)))
    left_out = [each for each in others if each not in pair.after and is_switch(each)]
    absent = tuple(each for each in left_out if answer(each) not in (None, answer()))
    return replace(pair, absent=absent, denials=tuple(_denied(book, each) for each in absent))


def _denied(book: OpenBook, fact: str) -> str:
    with suppress(InputError):
        if line := denial(book, fact):
            return line
    return f"it is not so that {fact}"


def _plainest(book: OpenBook, weighed: list[_Weighed], known: set[str]) -> list[Pair]:
    """Of the few with the fewest faults, those that need only the `known` clauses, and have one right answer."""
    found = []
    for faults, pair in sorted(weighed, key=lambda each: each[0])[:_WEIGHED]:
        # A full answer can meet an error that the bare verdict did not, such as a value outside a table.
        with suppress(InputError):
            tables, answer = (pair.before, pair.after), answer_in(book, pair.after, pair.question)
            tried = trial(book, pair.after, pair.question)
            if (
                (answer.value or answer.verdict) in pair.choices
                and not (answer.upstream_conflicts or answer.explanation.doubts or lacks_a_number(answer))
                and not (tried and tried.partial)
                and not (pair.known == tried.answer and pair.added in grounds_of(answer) if tried else False)
                and all(is_natural(book, each, pair.question) for each in tables)
                and all(clauses_needed(book, each, pair.question) <= known for each in tables)
            ):
                found.append(((is_assumed(book, answer), faults), pair))
    return [pair for _, pair in sorted(found, key=lambda each: each[0])]


def _variants(book: OpenBook, setup: Setup, rule: str) -> Iterator[tuple[_Facts, _Facts]]:
    facts = setup.facts

    def without(*lines: str) -> _Facts:
        return tuple(each for each in facts if each not in lines)

    for fact in facts[::-1]:
        for near in _nudged(book, setup, fact, rule):
            nudged = tuple(near if each == fact else each for each in facts)
            yield from ((nudged, facts), (facts, nudged))
        if not setup.by_teacher or is_step(fact) or is_switch(fact):
            yield without(fact), facts
    yield from ((facts, (*facts, each)) for each in (*setup.extras, *setup.halves) if "other " not in each)
    if setup.by_teacher:
        # A keyword stays for as long as its value does.
        last = (each for each in facts[:-3:-1] if f"the {each.split()[-1]} of" not in "\n".join(facts))
        yield from ((facts, without(each)) for each in last if is_switch(each))
    else:
        yield from ((without(one, other), without(one)) for one, other in permutations(facts[-_FACTS_PAIRED:], 2))


def _nudged(book: OpenBook, setup: Setup, line: str, rule: str) -> Iterator[str]:
    """A fact that gives a number or a level, with the values next to its own, and to those that the rule names."""
    vocabulary = book.rulebook.vocabulary
    read = [] if is_step(line) else situation_in(book, (*setup.fixed, line)).facts[-1:]
    for fact in (each.statement for each in read if isinstance(each.statement, s.Compare)):
        value, near = fact.right, list[s.Expression]()
        if isinstance(value, s.Constant) and isinstance(fact.left, s.NumberOf):
            near += neighbours(fact.left.number, value, book.rulebook.rules[rule])
        elif isinstance(value, s.Level):
            levels = vocabulary.scales[value.scale]
            at = levels.index(value.name)
            near = [replace(value, name=each) for each in (*levels[:at][-1:], *levels[at + 1 :][:1])]
        yield from (Phrasebook(vocabulary).statement(replace(fact, right=each)) for each in near)


def _choices(book: OpenBook, setup: Setup, known: str, answer: str) -> tuple[str, ...]:
    """For a number, both values and some neighbours, so placed that the answer is not always in the middle."""
    if not setup.asked.startswith("What "):
        table = play(book.program, situation_in(book, setup.situation(setup.facts)))
        # A kind, state or relation that nothing gives does not hold, so the rules are never silent on one.
        asked = question_in(book, table, setup.question, NOWHERE).asked
        # A true picture would answer a question about where something stands.
        if isinstance(asked, s.Related) and Looks(book.rulebook).of_relation(asked.relation) in _PLACINGS:
            return ()
        return ("yes", "no", "silent")[: 2 if isinstance(asked, s.Is | s.Related) else 3]
    values, seed = (
        [each for each in (known, answer) if each not in ("silent", "conflict")],
        zlib.crc32(f"{setup}{known}".encode()),
    )
    if not values:
        return ("silent",)
    for levels in book.rulebook.vocabulary.scales.values():
        if set(values) <= set(levels):
            start = max(0, min(levels.index(values[-1]) - seed % 3, len(levels) - 3))
            return (*(each for each in levels if each in (*values, *levels[start : start + 3])), "silent")
    written = [match for each in values if (match := _NUMBER.fullmatch(each))]
    if len(written) < len(values):
        return (*sorted(set(values)), "silent")
    numbers = {Fraction(each[1]): each[0] for each in written}
    last, notation = Fraction(written[-1][1]), written[-1][2]
    step = max(numbers) - min(numbers) or Fraction(1, last.denominator)
    least = 2 if notation == "+" else 0
    near = (last + step * (n - seed % 3) for n in range(3))
    choices = {each: f"{each}{notation}" for each in near if each >= least or min(numbers) < 0} | numbers
    return (*(choices[each] for each in sorted(choices)), "silent")
