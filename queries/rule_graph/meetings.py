"""Where two terms meet: the rules that bear on both, which of them wins, and a table on which it happens."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.learning.lessons import Step
from rulewright.queries.learning.natural import prerequisites_of
from rulewright.queries.learning.scenarios import setup_for
from rulewright.queries.learning.trial_questions import answer_in, trial
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.scenes import scene
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.results import Answer

# How closely a rule bears on a term: it names it or a kind beneath it, it names a kind above it, or it covers them all.
_NAMED, _ABOVE, _ANY = 4, 2, 1
_SORTS = ("unit", "terrain")


@dataclass(frozen=True)
class Meeting:
    """The `answer` says which rules stand and which gave way."""

    rule: str
    situation: tuple[str, ...]
    question: str
    asked: str
    answer: Answer


@dataclass(frozen=True)
class Meetings:
    """`unshown` are the rules that bear on both, but for which no table with both was found."""

    found: tuple[Meeting, ...]
    unshown: tuple[str, ...]
    more: bool


def meetings(book: OpenBook, one: str, other: str, most: int = 6) -> Meetings:
    """For two ids of the map's terms, such as `kind:Cavalry`. The closest come first, and then exceptions."""
    needs, chosen = (
        prerequisites_of(book),
        [(sort, name) for sort, _, name in (one.partition(":"), other.partition(":"))],
    )
    named = {name: set(needs.terms([book.rulebook.rules[name]])) for names in needs.steps.values() for name in names}
    ranked = []
    for name, terms in named.items():
        for loser in needs.excepts.get(name) or [""]:
            closeness = [_closeness(book, each, terms | named.get(loser, set())) for each in chosen]
            if min(closeness) and max(closeness) > _ANY:
                ranked.append((-sum(closeness), not loser, Step(name, loser or None)))
    steps = [step for *_, step in sorted(ranked, key=lambda each: each[:2])]
    found: dict[str, Meeting] = {}
    tried = []
    for step in steps[: 3 * most]:
        if len(found) == most:
            break
        tried.append(step.rule)
        if step.rule not in found:
            with suppress(InputError):
                if meeting := next(_tables(book, step, chosen), None):
                    found[step.rule] = meeting
    unshown = tuple(each for each in dict.fromkeys(tried) if each not in found)
    return Meetings(tuple(found.values()), unshown, len(tried) < len(steps))


def _closeness(book: OpenBook, term: tuple[str, str], terms: set[tuple[str, str]]) -> int:
    vocabulary, kinds = book.rulebook.vocabulary, {name for sort, name in terms if sort == "kind"}
    if term in terms or (term[0] == "kind" and kinds & vocabulary.descendants.get(term[1], set())):
        return _NAMED
    above = kinds & vocabulary.ancestors.get(term[1], frozenset()) if term[0] == "kind" else set()
    return _ABOVE if above.difference(a.BUILT_IN) else _ANY if above else 0


def _tables(book: OpenBook, step: Step, chosen: list[tuple[str, str]]) -> Iterator[Meeting]:
    """The rule's own example, with its pieces made of the chosen kinds where they are not so already."""
    if not (setup := setup_for(book, step)):
        return
    vocabulary, lines = book.rulebook.vocabulary, setup.situation(setup.facts)
    timeline, say = play(book.program, situation_in(book, lines)), Phrasebook(vocabulary)
    kinds = [name for sort, name in chosen if sort == "kind" and name in vocabulary.kinds]
    lacking = [kind for kind in kinds if not any(each.db.of_kind(kind) for each in timeline.moments)]
    for names in product(*(timeline.db.of_kind(vocabulary.root(kind)) for kind in lacking)):
        situation = (*(say.statement(s.Is(*each)) for each in zip(names, lacking, strict=True)), *lines)
        seen = trial(book, situation, setup.question)
        at_work = seen and (step.rule in (*seen.by, *seen.lost) or step.excepts in seen.lost)
        if at_work and not _is_barred(book, lines, situation, setup.question):
            yield Meeting(step.rule, situation, setup.question, setup.asked, answer_in(book, situation, setup.question))


def _is_barred(book: OpenBook, plain: tuple[str, ...], situation: tuple[str, ...], asked: str) -> bool:
    """Whether the chosen kinds forbid a piece something, such as going in, on its ground or that of the question."""
    vocabulary = book.rulebook.vocabulary
    actions = [each for each in vocabulary.of_sort("action") if each.kinds[1:] and not each.kinds[2:]]
    pieces = scene(book, situation).pieces
    placed = [(each.name, each.on) for each in pieces if each.on and each.sort == "unit"]
    named = free_things(question_in(book, play(book.program, situation_in(book, situation)), asked, NOWHERE).asked)
    units, grounds = ([each.name for each in pieces if each.sort == it and each.name in named] for it in _SORTS)
    placed += product(units, grounds)
    for action, pair in product((each for each in actions if vocabulary.root(each.kinds[1]) == a.TERRAIN), placed):
        question = Phrasebook(vocabulary).statement(s.Acts("may", action.pattern, pair))
        old, new = (trial(book, each, question) for each in (plain, situation))
        if old and new and old.answer != new.answer == "no":
            return True
    return False
