"""A reading as the player sees it: the facts, the question, and what it ignores or supposes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rulewright.ontology.language.english import capitalized, listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import UNIT
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.results import RESTATED, Answer
from rulewright.queries.wording.descriptions import Descriptions, descriptions_of
from rulewright.queries.wording.plain_english import in_plain_terms, modifier_called
from rulewright.queries.wording.statements import is_a_truism

_CLAUSES_IN_A_SENTENCE = 3
_OF_A_KIND = re.compile(r"(?:is|are) (?:an? )?[A-Z]")


@dataclass(frozen=True)
class Reading:
    """The player's words in the book's language. `given` adds to the situation; `assumed` is the part not stated.

    In a reading that is only on offer, `idle` is the part that the player stated and the answer does not rest on.
    Where no rule says no and the reply does, `unmet` is the clause that would say yes but for one of their facts.
    """

    given: tuple[str, ...]
    question: str
    unused: tuple[str, ...]
    answer: Answer
    assumed: tuple[str, ...]
    in_words: str
    idle: tuple[str, ...] = ()
    descriptions: Descriptions = field(default=Descriptions(), metadata=RESTATED, repr=False)
    unmet: str | None = None
    obstacle: str = field(default="", metadata=RESTATED, repr=False)

    @property
    def caveats(self) -> list[str]:
        supposed = [f"that {self._said(line)}" for line in _telling(self.assumed)]
        is_all = len(supposed) == len(_telling(self.given)) > 1
        said = {
            "This ignores": listed([f"“{word}”" for word in self.unused]),
            "This supposes": "all of those facts" if is_all else listed(supposed),
            "Its ruling does not rest on": listed([f"“{self._said(line)}”" for line in self.idle]),
        }
        return [f"{opening} {what}." for opening, what in said.items() if what]

    @property
    def why_not(self) -> str:
        if not self.unmet:
            return ""
        return f"The rule in [{self.unmet}] does not apply, since {self._said(self.obstacle)}, and no other rule does."

    def answer_in_words(self, book: OpenBook) -> Answer:
        """The answer to show, which calls things what `in_words` does."""
        patterns = (pattern for _, pattern in book.rulebook.vocabulary.signatures)
        return self.descriptions.of_answer(self.answer, patterns)

    def _said(self, line: str) -> str:
        return in_plain_terms(self.descriptions(line.removeprefix("then ")), self.answer.plain_terms)


def _telling(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if not is_a_truism(line.removeprefix("then "))]


def reading_of(trial: Trial, unused: tuple[str, ...]) -> Reading:
    supposed = {trial.lines[fact] for fact in trial.sketch.assumed}
    assumed = tuple(line for line in trial.given if line.removeprefix("then ") in supposed)
    idle = tuple(_telling([trial.lines[fact] for fact in trial.idle]))
    descriptions = _descriptions(trial)
    sentences = [*_sentences(_telling(trial.given), list(trial.names.values())), _asking(trial)]
    described = descriptions("\n".join(sentences), introducing=True)
    in_words = in_plain_terms(" ".join(map(capitalized, described.split("\n"))), trial.answer.plain_terms)
    reading = Reading(trial.given, trial.question, unused, trial.answer, assumed, in_words, idle, descriptions)
    return (
        replace(reading, unmet=trial.unmet, obstacle=trial.lines[trial.contrast])
        if trial.unmet and trial.contrast
        else reading
    )


def _descriptions(trial: Trial) -> Descriptions:
    sketch = trial.sketch
    named = {name: sketch.referents[int(n)] for n, name in trial.names.items()}
    found = descriptions_of(
        [*_telling(trial.given), trial.question, *trial.given],
        made_up=[name for name, each in named.items() if not each.on_table],
        given=[name for name, each in named.items() if each.on_table],
        units=[name for name, each in named.items() if UNIT in each.kinds],
    )
    return Descriptions(found.called, tuple(map(term_of, (*trial.lines, sketch.goal))))


def _asking(trial: Trial) -> str:
    goal = trial.sketch.goal
    if not isinstance(goal, s.Gets):
        return trial.asking
    return re.sub(rf'(?<= get )"?{re.escape(goal.modifier)}"?', lambda _: modifier_called(goal.modifier), trial.asking)


def _sentences(lines: Sequence[str], names: Sequence[str]) -> Iterator[str]:
    """The facts, a few to a sentence and each subject said once; and then each event."""
    facts = [line for line in lines if not line.startswith("then ")]

    def subject(line: str) -> str:
        return max((name for name in names if line.startswith(f"{name} ")), key=len, default="")

    clauses: list[str] = []
    for name, group in groupby(facts, subject):
        said = [line.removeprefix(f"{name} ") if name else line for line in group]
        if name and all(map(_OF_A_KIND.match, said)):
            said[1:] = [each.partition(" ")[2] for each in said[1:]]
        clauses += [f"{name} {listed(said)}"] if name else said
    # A clause with an "and" of its own is a sentence to itself.
    for is_compound, run in groupby(clauses, lambda clause: " and " in clause):
        alike, size = list(run), 1 if is_compound else _CLAUSES_IN_A_SENTENCE
        for at in range(0, len(alike), size):
            *others, last = alike[at : at + size]
            yield f"{', '.join(others)}, and {last}." if others else f"{last}."
    steps = [line for line in lines if line.startswith("then ")]
    for number, line in enumerate(steps):
        is_an_event = not line.startswith("then now ")
        yield f"{line if is_an_event and (facts or number) else line.removeprefix('then ')}."
