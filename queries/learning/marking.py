"""A quiz's question, and the mark for a guess at it. No arguable answer is wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.queries.learning.natural import worth_saying
from rulewright.queries.learning.trial_questions import answer_in, trial
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation, cite_rule
from rulewright.queries.rulings.results import Answer

CHOICE_WORDS = {"yes": "Yes", "no": "No", "silent": "The rules don't say"}
_FORMULA = re.compile(r"\w\(| [*/] ")


@dataclass(frozen=True)
class Pair:
    """`after` is `before` with the line `added`, which may take the place of one that was `dropped`.
    If `added` is empty, a fact has only been dropped.

    `known` is the answer before, `choices` are the verdicts or values to choose from, and `rule` is being tested.
    `absent` are facts that are not so afterwards, and would change the answer. `denials` say so, one for each.
    It `repeats` the lesson's own table. One that `stands_alone` has no first table, and so no `known` answer.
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
    denials: tuple[str, ...] = ()

    @property
    def stands_alone(self) -> bool:
        return self.before == self.after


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


def next_question(marks: Sequence[tuple[int, str]], count: int) -> int | None:
    """After these questions with these marks: each in turn, and then again any that was missed. None at the end."""
    waiting = [*range(count), *(number for number, each in marks if each == "wrong")]
    return waiting[len(marks)] if waiting[len(marks) :] else None


def mark(book: OpenBook, pair: Pair, guess: str) -> Marking:
    answer, earlier = (answer_in(book, each, pair.question) for each in (pair.after, pair.before))
    missed = _missed(answer, earlier)
    if pair.known == (answer.value or answer.verdict):
        # Whoever expected a change has misjudged the rule that the new fact bears on.
        missed = tuple(dict.fromkeys([*missed, cite_rule(book.rulebook, pair.rule)]))
    why, right = _arguable(book, pair, answer, guess), answer.value or answer.verdict
    unchanged, grounds = pair.known == right, _grounds_in_words(book, pair, answer)
    deciding = _deciding(pair, unchanged, grounds)
    alone = grounds if unchanged and pair.dropped and pair.added and grounds else deciding
    marking = Marking("right", answer, why, right=right, deciding=deciding, alone=alone)
    if guess == right:
        return marking
    return replace(marking, mark="arguable") if why else replace(marking, mark="wrong", missed=missed)


def _deciding(pair: Pair, unchanged: bool, grounds: str) -> str:
    added = pair.added.removeprefix("then ")
    otherwise = f" It would be different if {' or if '.join(pair.absent)}." * bool(pair.absent)
    if pair.stands_alone:
        return grounds
    if not added:
        denials = dict(zip(pair.absent, pair.denials, strict=True))
        return f"The deciding fact is that {denials.get(pair.dropped or '', f'it is not so that {pair.dropped}')}."
    if not unchanged:
        return f"The deciding fact is that {added}.{otherwise}"
    if otherwise:
        return f"That {added} is not enough.{otherwise}"
    return f"It makes no difference that {added}. {grounds}".strip()


def _grounds_in_words(book: OpenBook, pair: Pair, answer: Answer) -> str:
    idle = set(pair.after) - set(worth_saying(book, pair.after))
    plain = [each for each in grounds_of(answer) if not _FORMULA.search(each) and each not in idle]
    facts = (_needed(book, pair) if pair.stands_alone or not plain else []) or plain[:4]
    return f"What decides it: {'; '.join(facts).removeprefix('then ')}." * bool(facts)


def _needed(book: OpenBook, pair: Pair) -> list[str]:
    """The table's own facts without which it would be answered otherwise, or by other rules."""
    whole = trial(book, pair.after, pair.question)
    return [
        line
        for line in worth_saying(book, pair.after)
        if trial(book, (each for each in pair.after if each != line), pair.question) != whole
    ]


def grounds_of(answer: Answer) -> list[str]:
    return list(dict.fromkeys(one for each in answer.explanation.reasons if not each.lost_to for one in each.because))


def is_assumed(book: OpenBook, answer: Answer) -> bool:
    """Whether the side that stands rests on an assumption. One that was overridden does not count."""
    proof = answer.explanation.proof
    reached = [each for each in answer.explanation.roots if proof[each].rule in answer.by]
    for each in reached:
        reached += [one for one in proof[each].premises if one not in reached]
    clauses = {id for each in reached for id in (proof[each].clause, *proof[each].relies_on)}
    return not clauses.isdisjoint(answer.assumed) if reached else bool(answer.assumed)


def lacks_a_number(answer: Answer) -> bool:
    """A value stands although more numbers could change it, since a quiz's table has all that is so."""
    return bool(answer.missing) and not answer.value


def _arguable(book: OpenBook, pair: Pair, answer: Answer, guess: str) -> str:
    found, silent = trial(book, pair.after, pair.question), answer.verdict == "silent"
    reasons = {
        "The rules contradict each other here.": answer.verdict == "conflict" or answer.upstream_conflicts,
        "The text can be read in more than one way.": answer.explanation.doubts,
        "It rests on something that the book assumes, but does not state.": is_assumed(book, answer),
        "It hangs on a number that is not given.": lacks_a_number(answer),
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
