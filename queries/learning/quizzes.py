"""Quizzes: two situations that differ in one fact. The reasoner answers both, and no arguable answer is wrong."""

import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations
from typing import Literal

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.queries.learning.lessons import Lesson, lessons, taught_by
from rulewright.queries.learning.natural import clauses_needed, is_natural, worth_saying
from rulewright.queries.learning.scenarios import Setup, is_switch, setup_for
from rulewright.queries.learning.trial_questions import answer_in, trial
from rulewright.queries.learning.usual_numbers import neighbours
from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.play.looks import Looks
from rulewright.queries.play.scenes import Piece, Scene, most_specific, scene
from rulewright.queries.rulings.citations import Citation, cite_rule
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.results import Answer

_FEWEST, _MOST, _FACTS_PAIRED, _WEIGHED = 2, 5, 5, 8
CHOICE_WORDS = {"yes": "Yes", "no": "No", "silent": "The rules don't say"}
_PLACINGS = ("inside", "edge", "contact")
_NUMBER = re.compile(r"(-?\d+(?:[./]\d+)?)(\+|:1| ?[a-z]*)")
_FORMULA = re.compile(r"\w\(| [*/] ")
_Facts = tuple[str, ...]


@dataclass(frozen=True)
class Pair:
    """`after` is `before` with the line `added`, which may take the place of one that was `dropped`.
    If `added` is empty, a fact has only been dropped.

    `known` is the answer before, `choices` are the verdicts or values to choose from, and `rule` is being tested.
    `absent` are facts that are not so afterwards, and would change the answer. It `repeats` the lesson's own table.
    """

    before: tuple[str, ...]
    after: tuple[str, ...]
    added: str
    dropped: str | None
    question: str
    asked: str
    known: str
    choices: tuple[str, ...]
    rule: str
    absent: tuple[str, ...] = ()
    repeats: bool = False


_Weighed = tuple[tuple[bool, ...], Pair]


@dataclass(frozen=True)
class Marking:
    """`why` says what makes it arguable. `missed` are the clauses that a wrong guess overlooked.

    `right` is the answer as one of the choices, and `deciding` names the fact that decides it. `alone` does so for
    a reader who has not seen the first table.
    """

    mark: Literal["right", "wrong", "arguable"]
    answer: Answer
    why: str = ""
    missed: tuple[Citation, ...] = ()
    right: str = ""
    deciding: str = ""
    alone: str = ""


def quiz(book: OpenBook, lesson: Lesson) -> list[Pair]:
    """A few pairs for each step. In some the fact changes nothing, so that "the other answer" is not always right."""
    return cached(["quiz", book.source.key, repr(book.rulebook.edition), repr(lesson)], lambda: _quiz(book, lesson))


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


def next_question(marks: Sequence[tuple[int, str]], count: int) -> int | None:
    """After these questions with these marks: each in turn, and then again any that was missed. None at the end."""
    waiting = [*range(count), *(number for number, each in marks if each == "wrong")]
    return waiting[len(marks)] if waiting[len(marks) :] else None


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
    firm = [each for each in chosen.values() if not _is_assumed(book, answer_in(book, each.after, each.question))]
    pairs = firm[:_MOST] + [each for each in chosen.values() if each not in firm][: max(0, _FEWEST - len(firm))]
    return [*pairs[:1], *sorted(pairs[1:], key=lambda pair: zlib.crc32(repr(pair).encode()))]


def mark(book: OpenBook, pair: Pair, guess: str) -> Marking:
    answer, earlier = (answer_in(book, each, pair.question) for each in (pair.after, pair.before))
    missed = _missed(answer, earlier)
    if pair.known == (answer.value or answer.verdict):
        # Whoever expected a change has misjudged the rule that the new fact bears on.
        missed = tuple(dict.fromkeys([*missed, cite_rule(book.rulebook, pair.rule)]))
    why, right = _arguable(book, pair, answer, guess), answer.value or answer.verdict
    unchanged, grounds = pair.known == right, _grounds_in_words(book, pair, answer)
    deciding = _deciding(pair, unchanged, grounds)
    alone = grounds if unchanged and pair.dropped and pair.added else deciding
    marking = Marking("right", answer, why, right=right, deciding=deciding, alone=alone)
    if guess == right:
        return marking
    return replace(marking, mark="arguable") if why else replace(marking, mark="wrong", missed=missed)


def _deciding(pair: Pair, unchanged: bool, grounds: str) -> str:
    added = pair.added.removeprefix("then ")
    otherwise = f" It would be different if {' or if '.join(pair.absent)}." * bool(pair.absent)
    if not added:
        return f"The deciding fact is that this is not so: {pair.dropped}."
    if not unchanged:
        return f"The deciding fact is that {added}.{otherwise}"
    if otherwise:
        return f"That {added} is not enough.{otherwise}"
    return f"It makes no difference that {added}. {grounds}".strip()


def _grounds_in_words(book: OpenBook, pair: Pair, answer: Answer) -> str:
    idle = set(pair.after) - set(worth_saying(book, pair.after))
    plain = [each for each in _grounds(answer) if not _FORMULA.search(each) and each not in idle]
    return f"What decides it: {'; '.join(plain[:4])}." * bool(plain)


def _grounds(answer: Answer) -> list[str]:
    return list(dict.fromkeys(one for each in answer.explanation.reasons if not each.lost_to for one in each.because))


def _is_assumed(book: OpenBook, answer: Answer) -> bool:
    """Whether the side that stands rests on an assumption. One that was overridden does not count."""
    proof = answer.explanation.proof
    reached = [each for each in answer.explanation.roots if proof[each].rule in answer.by]
    for each in reached:
        reached += [one for one in proof[each].premises if one not in reached]
    clauses = {id for each in reached for id in (proof[each].clause, *proof[each].relies_on)}
    return not clauses.isdisjoint(answer.assumed) if reached else bool(answer.assumed)


def _lacks_a_number(answer: Answer) -> bool:
    """A value stands although more numbers could change it, since a quiz's table has all that is so."""
    return bool(answer.missing) and not answer.value


def _arguable(book: OpenBook, pair: Pair, answer: Answer, guess: str) -> str:
    found, silent = trial(book, pair.after, pair.question), answer.verdict == "silent"
    reasons = {
        "The rules contradict each other here.": answer.verdict == "conflict" or answer.upstream_conflicts,
        "The text can be read in more than one way.": answer.explanation.doubts,
        "It rests on something that the book assumes, but does not state.": _is_assumed(book, answer),
        "It hangs on a number that is not given.": _lacks_a_number(answer),
        "It is so in part, and in part not.": found is None or found.partial,
        "No rule decides it, and players take that in different ways.": silent and guess != "silent"
        and (guess == "no" or pair.asked.startswith("May ")),
    }  # fmt: skip
    return next((reason for reason, holds in reasons.items() if holds), "")


def _missed(answer: Answer, earlier: Answer) -> tuple[Citation, ...]:
    """The clauses that decide it and any that the new fact brought in; or, if none does, those that decided before."""

    def deciding(each: Answer) -> list[Citation]:
        return [reason.citation for reason in each.explanation.reasons if reason.citation and not reason.lost_to]

    before = {*earlier.explanation.relied_on}
    new = [each for each in answer.explanation.relied_on if each not in before]
    brought_in = new if set(deciding(answer)) <= before else []
    return tuple(dict.fromkeys([*deciding(answer), *brought_in] or deciding(earlier)))[:3]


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
    return replace(pair, absent=tuple(each for each in left_out if answer(each) not in (None, answer())))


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
                and not (answer.upstream_conflicts or answer.explanation.doubts or _lacks_a_number(answer))
                and not (tried and tried.partial)
                and not (pair.known == tried.answer and pair.added in _grounds(answer) if tried else False)
                and all(is_natural(book, each, pair.question) for each in tables)
                and all(clauses_needed(book, each, pair.question) <= known for each in tables)
            ):
                found.append(((_is_assumed(book, answer), faults), pair))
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
