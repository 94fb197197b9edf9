"""How a verdict should strike the eye, and which words of its clause to point at."""

import re
from dataclasses import dataclass
from typing import Literal

from rulewright.ontology.errors import Place
from rulewright.ontology.language.english import capitalized
from rulewright.ontology.model.axioms import label
from rulewright.queries.loading.inputs import Given, question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.results import Answer
from rulewright.queries.text.prose import plain_text
from rulewright.queries.wording.figures import as_printed

Look = Literal["yes", "no", "silent", "depends", "conflict", "assumed"]


@dataclass(frozen=True)
class Verdict:
    """`word` is shown large, or else the look's own word; `sentence` stands beneath it."""

    look: Look
    word: str | None
    sentence: str


def verdict_of(answer: Answer) -> Verdict:
    return Verdict(look_of(answer), verdict_word(answer), beneath_the_verdict(answer))


def look_of(answer: Answer) -> Look:
    """An assumption, "not told" and an answer from part of a book must not look like the book's own yes or no."""
    if answer.left_out:
        return "depends"
    if answer.verdict == "conflict":
        return "conflict"
    if (
        answer.untold
        or answer.upstream_conflicts
        or (answer.verdict == "silent" and (answer.missing or answer.chances))
    ):
        return "depends"
    return "assumed" if answer.assumed and answer.verdict != "silent" else answer.verdict


def verdict_word(answer: Answer) -> str | None:
    """The figure or the word to be shown large. None if the look's own word will do."""
    look = look_of(answer)
    if look != "assumed" and not (look == "yes" and answer.value):
        return None
    word = as_printed(answer.figure or answer.printed or answer.value or answer.verdict.capitalize())
    return f"{word}, assumed" if look == "assumed" else word


def beneath_the_verdict(answer: Answer) -> str:
    """The headline, less an opening that the verdict above it has just said."""
    look = look_of(answer)
    said = "It depends" if look == "depends" else answer.verdict.capitalize()
    for opening in (f"{said}: ", f"{said}, "):
        if answer.headline.startswith(opening):
            return capitalized(answer.headline.removeprefix(opening).replace("told me: ", "told me, ", 1))
    return answer.headline


def term_asked(book: OpenBook, given: Given, question: str) -> str:
    """The words of the modifier, kind, relation, action or number that a question is about."""
    asked = question_in(book, play(book.program, situation_in(book, given)), question, Place()).asked
    names = (getattr(asked, field, None) for field in ("modifier", "kind", "relation", "action", "number"))
    return label(next(filter(None, names), "_")).strip("…")


def sentence_naming(text: str, term: str) -> str | None:
    """The one sentence of a clause that names a term. None if it has no others, or if several or none do."""
    prose = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith("|"))
    sentences = re.split(r"\n|(?<=[a-z)\"”][.!?]) (?=[A-Z])", plain_text(prose))
    naming = [each for each in sentences if re.search(rf"(?i)(?<!\w){re.escape(term)}(?!\w)", each)]
    return naming[0] if term and len(naming) == 1 < len(sentences) else None
