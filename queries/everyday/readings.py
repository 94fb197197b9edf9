"""A reading as the player sees it: the facts, the question, and what it ignores or supposes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.ontology.language.english import capitalized, listed
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.rulings.results import Answer


@dataclass(frozen=True)
class Reading:
    """The player's words in the book's language. `given` adds to the situation; `assumed` is the part not stated.

    In a reading that is only on offer, `idle` is the part that the player stated and the answer does not rest on.
    """

    given: tuple[str, ...]
    question: str
    unused: tuple[str, ...]
    answer: Answer
    assumed: tuple[str, ...]
    in_words: str
    idle: tuple[str, ...] = ()

    @property
    def caveats(self) -> list[str]:
        ignored = listed([f"“{word}”" for word in self.unused])
        supposed = [line.removeprefix("then ") for line in _telling(self.assumed)]
        is_all = len(supposed) == len(_telling(self.given)) > 1
        assumed = "all of those facts" if is_all else supposed and listed([f"“{line}”" for line in supposed])
        idle = listed([f"“{line}”" for line in self.idle])
        said = {"This ignores": ignored, "This supposes": assumed, "Its ruling does not rest on": idle}
        return [f"{opening} {what}." for opening, what in said.items() if what]


def _telling(lines: Sequence[str]) -> list[str]:
    """Without those that tell a player nothing, such as "woods is a Woods"."""
    idle = re.compile(r"(?i)(?:then )?(?:.+ )?(.+?)s? (?:is|are) (?:an? )?\1s?")
    return [line for line in lines if not idle.fullmatch(line)]


def reading_of(trial: Trial, unused: tuple[str, ...]) -> Reading:
    supposed = {trial.lines[fact] for fact in trial.sketch.assumed}
    assumed = tuple(line for line in trial.given if line.removeprefix("then ") in supposed)
    facts = capitalized("; ".join(_telling(trial.given)).removeprefix("then "))
    in_words = f"{facts}. {trial.asking}" if facts else trial.asking
    idle = tuple(_telling([trial.lines[fact] for fact in trial.idle]))
    return Reading(trial.given, trial.question, unused, trial.answer, assumed, in_words, idle)
