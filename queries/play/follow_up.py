"""What to ask a player next: one unstated fact, or one missing number, that could change the answer."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rulewright.ontology.errors import InputError, Place
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.printer.statement_printer import Phrasebook, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, substitute
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import with_lines
from rulewright.queries.play.sentence_builder import Sentence
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.queries.rulings.playing import play, put, situation_of
from rulewright.queries.rulings.results import Answer
from rulewright.reasoner.engine.timeline import Timeline

_SETS_TRIED = 12


@dataclass(frozen=True)
class FollowUp:
    """Either a `number` to fill, or lines to add for `yes` and for `no`. `no` is empty where no line can say it.

    Once `words` are among those passed over, it is not asked again.
    """

    words: str
    yes: tuple[str, ...] = ()
    no: tuple[str, ...] = ()
    number: Sentence | None = None


def follow_up(
    book: OpenBook, given: Sequence[str], question: str, answer: Answer, passed: Collection[str]
) -> FollowUp | None:
    """First the numbers that the answer waits for, then the facts that would change it, then any other numbers."""
    timeline = play(book.program, situation_in(book, given))
    numbers = [each for each in _numbers(book, timeline, answer) if each.words not in passed]
    awaited = _awaited(book, given, question, answer, numbers) if answer.verdict == "silent" else []
    found = chain(awaited, _facts(book, given, timeline, question, answer, passed), numbers)
    return next((each for each in found if each.words not in passed), None)


def denial(book: OpenBook, fact: str) -> str | None:
    """The line that closes the point: `x is not in a Woods` for `x is in a Woods`."""
    situation = situation_in(book, [fact])
    *kinds, main = (each.statement for each in situation.facts)
    if not isinstance(main, s.Is | s.Related):
        return None
    described = {
        name: with_article(" ".join(term(each.kind) for each in kinds if isinstance(each, s.Is) and each.thing == name))
        for name in situation.unnamed
        if name.removeprefix("the ") not in situation.unique
    }
    if isinstance(main, s.Is) and described:
        return None
    denied = substitute(replace(main, positive=not main.positive), described)
    line = Phrasebook(book.rulebook.vocabulary).statement(denied)
    try:
        situation_in(book, [line])
    except InputError:
        return None
    return line


def _changes(book: OpenBook, given: Sequence[str], question: str, answer: Answer, lines: Sequence[str]) -> bool:
    try:
        [outcome] = outcomes(book, [question], with_lines(book, given, lines))
    except InputError:
        return False
    return (outcome.verdict, outcome.value) != (answer.verdict, answer.value)


def _awaited(
    book: OpenBook, given: Sequence[str], question: str, answer: Answer, numbers: list[FollowUp]
) -> list[FollowUp]:
    """As few of the missing numbers as give an answer. They are tried with a stand-in value, which nobody sees."""
    vocabulary = book.rulebook.vocabulary

    def enough(some: list[FollowUp]) -> bool:
        scales = [vocabulary.scales.get(each.number.wants or "") if each.number else None for each in some]
        lines = [f"{each.words} is {term(scale[0]) if scale else 1}" for each, scale in zip(some, scales, strict=True)]
        return bool(some) and _changes(book, given, question, answer, lines)

    kept = numbers[: 2 * _SETS_TRIED]
    if not enough(kept):
        return []
    for number in kept[::-1]:
        others = [each for each in kept if each != number]
        kept = others if enough(others) else kept
    return kept


def _facts(
    book: OpenBook, given: Sequence[str], timeline: Timeline, question: str, answer: Answer, passed: Collection[str]
) -> Iterator[FollowUp]:
    present = set(timeline.db.names)
    sets = [facts for facts in answer.to_check if not any(each in passed for each in (*facts, " and ".join(facts)))]
    for facts in sets[: _SETS_TRIED + len(passed)]:
        if not _changes(book, given, question, answer, facts):
            continue
        try:
            alone = [situation_in(book, [fact]) for fact in facts]
        except InputError:
            continue
        # Facts about one stranger make sense only together, and no one line denies them.
        own = [
            fact for fact, each in zip(facts, alone, strict=True) if {*each.individuals} <= {*present, *each.unnamed}
        ]
        if not own:
            yield FollowUp(" and ".join(facts), facts)
        elif another := _of_another(book, timeline, own[0]):
            yield FollowUp(another, (own[0],))
        elif (closing := denial(book, own[0])) not in given:
            yield FollowUp(own[0], (own[0],), (closing,) if closing else ())


def _of_another(book: OpenBook, timeline: Timeline, fact: str) -> str | None:
    """`x charges another Unit`, if the fact is `x charges a Unit` and that is so already. No line denies just that."""
    try:
        question = question_in(book, timeline, fact, Place())
    except InputError:
        return None
    if not question.some or put(timeline, question).judgement.verdict != "yes":
        return None
    others = {thing.name: f"another {' '.join(thing.kinds)}" for thing in question.some}
    return Phrasebook(book.rulebook.vocabulary).anything(substitute(question.asked, others))


def _numbers(book: OpenBook, timeline: Timeline, answer: Answer) -> Iterator[FollowUp]:
    stated = {fact.statement.left for fact in situation_of(timeline).facts if isinstance(fact.statement, s.Compare)}
    for words in answer.missing:
        try:
            number = question_in(book, timeline, words, Place()).asked
        except InputError:
            continue
        if isinstance(number, s.NumberOf) and number not in stated and {*free_things(number)} <= {*timeline.db.names}:
            signature = book.rulebook.vocabulary.signatures["number", number.number]
            places = (*signature.kinds, signature.scale or a.NUMBER)
            yield FollowUp(words, number=Sentence("fact", "number", number.number, places, number.things))
