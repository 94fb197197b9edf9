"""A book's worked examples: reading them, and running them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.ontology.errors import InputError, Place, did_you_mean, refuse
from rulewright.ontology.model.book import Example
from rulewright.ontology.model.tokens import key_of, plain
from rulewright.queries.loading.inputs import Line
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.queries.rulings.results import Answer

_EXPECTATIONS = ("by", "cites", "assumed", "doubtful", "warns", "depends on", "missing")


@dataclass(frozen=True)
class Expectation:
    """A question of an example, the lines above it, and the verdict or value and further `details` expected."""

    question: str
    expected: str
    details: tuple[str, ...]
    given: tuple[Line, ...]
    place: Place


@dataclass(frozen=True)
class WorkedExample:
    """`errata` is the edition that it asks for, if any. `situation` is all of its lines but the questions."""

    title: str
    clause: str
    errata: str | None
    situation: tuple[str, ...]
    expectations: tuple[Expectation, ...]
    place: Place


@dataclass(frozen=True)
class ExampleResult:
    """It passed if there are no `failures`; each of those starts with its place."""

    title: str
    clause: str
    questions: int
    failures: tuple[str, ...]


def worked_examples(book: OpenBook) -> list[WorkedExample]:
    """Those of the clauses in force, and those that name an edition of their own."""
    in_force = book.rulebook.clauses
    pairs = [(clause.id, example) for clause in book.book.all_clauses for example in clause.examples]
    return [_read(id, example) for id, example in pairs if id in in_force or example.errata]


def run_examples(book: OpenBook) -> list[ExampleResult]:
    """Run a book's worked examples."""
    return [run_example(book, each) for each in worked_examples(book)]


def run_example(book: OpenBook, example: WorkedExample) -> ExampleResult:
    return ExampleResult(example.title, example.clause, len(example.expectations), tuple(_failures(book, example)))


def _read(clause: str, example: Example) -> WorkedExample:
    given: list[Line] = []
    expectations = []
    for number, text in enumerate(example.lines, example.place.line + 1):
        place = Place(example.place.file, number)
        match = re.match(r'((?:[^?#"]|"[^"]*"|")*)\?([^#]*)', plain(text))
        if match:
            expected, *details = (part.strip() for part in match[2].rstrip(". ").split(";"))
            expectations.append(Expectation(f"{match[1].strip()}?", expected, tuple(details), tuple(given), place))
        elif text.strip() and not text.lstrip().startswith("#"):
            given.append(Line(text, place))
    return WorkedExample(
        example.title, clause, example.errata, tuple(line.text for line in given), tuple(expectations), example.place
    )


def _failures(book: OpenBook, example: WorkedExample) -> Iterator[str]:
    if not example.expectations:
        yield f'{example.place}: the example asks nothing; add a line such as "is X Shaken? yes"'
    for each in example.expectations:
        try:
            edition = book.in_edition(example.errata) if example.errata else book
            yield from (f"{each.place}: {each.question} {problem}" for problem in _problems(edition, each))
        except InputError as error:
            yield f"{each.place}: {each.question} cannot be answered:\n{error}"


def _problems(book: OpenBook, expectation: Expectation) -> Iterator[str]:
    search = any(detail.casefold().startswith("depends on") for detail in expectation.details)
    [answer] = ask(book, expectation.question, expectation.given, quick=not search)
    wanted, got = expectation.expected, answer.value or answer.verdict
    if key_of(wanted) != key_of(got) and not (answer.value and _same_number(book, wanted, answer.value)):
        yield f"should be {wanted or 'followed by its answer'}, but is {got}. {answer.headline}"
        return
    for detail in expectation.details:
        word = next((word for word in _EXPECTATIONS if detail.casefold().startswith(word)), None)
        if word is None:
            hint = did_you_mean(detail.partition(" ")[0], _EXPECTATIONS, f"use one of: {', '.join(_EXPECTATIONS)}")
            raise refuse("bad-expectation", f'unknown expectation "{detail}"', expectation.place, hint)
        met, found = _meets(answer, word, detail[len(word) :].strip())
        if not met:
            yield f'should have "{detail}", but has {"; ".join(found) or "none"}'


def _same_number(book: OpenBook, wanted: str, value: str) -> bool:
    """`0.5`, `½` and `1/2` are one value."""
    try:
        return not any(map(str.isalpha, wanted)) and outcomes(book, [wanted])[0].value == value
    except InputError:
        return False


def _meets(answer: Answer, word: str, rest: str) -> tuple[bool, list[str]]:
    """Whether the answer meets one expectation, and what it has in that respect."""

    def keys(texts: "list[str] | tuple[str, ...]") -> set[tuple[str, ...]]:
        return {tuple(each for each in key_of(text) if each not in ("a", "the")) for text in texts}

    def words(text: str) -> list[str]:
        """In any order, since neither the facts of a set nor the sides of a symmetric relation have one."""
        return sorted(*keys([text]))

    explanation = answer.explanation
    if word == "by":
        return keys(rest.split(",")) == keys(answer.by), list(answer.by)
    if word == "cites":
        cited = [
            each.id
            for each in (
                *explanation.relied_on,
                *(reason.citation for reason in explanation.reasons if reason.citation),
            )
        ]
        return keys(re.findall(r"\[([^\]]+)\]", rest) or [rest]) <= keys(cited), [
            f"[{id}]" for id in dict.fromkeys(cited)
        ]
    if word == "depends on":
        sets = dict.fromkeys((*answer.to_check, *answer.depends_on))
        wanted = words(rest)
        return any(words(" and ".join(facts)) == wanted for facts in sets), [" and ".join(facts) for facts in sets][:8]
    if word == "missing":
        return keys([rest]) <= keys(answer.missing), list(answer.missing)
    return bool({"assumed": answer.assumed, "doubtful": explanation.doubts, "warns": answer.warnings}[word]), []
