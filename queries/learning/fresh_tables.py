"""Tables that a learner has not seen: those that a teacher sets as questions, and a lesson's own with other pieces."""

from contextlib import suppress
from dataclasses import replace

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import substitute
from rulewright.queries.learning.hints import set_tables
from rulewright.queries.learning.scenarios import Setup, as_set
from rulewright.queries.learning.trial_questions import in_question_order, trial
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.completions import COLOURS
from rulewright.queries.play.scenes import scene
from rulewright.queries.rulings.playing import play

_NAMES = {"unit": COLOURS, "terrain": ("Norton", "Sutton", "Weston", "Easton")}


def teachers_questions(book: OpenBook, rule: str) -> list[Setup]:
    """Those under the hint `quiz` that can be read in this edition."""
    tables = (as_set(book, lines, text) for name, lines, text in set_tables(book.rulebook, "quiz") if name == rule)
    return [each for each in tables if each]


def recast(book: OpenBook, setup: Setup) -> Setup | None:
    """The same table with other names for its units and terrain. None if no piece can take another."""
    vocabulary, lines = book.rulebook.vocabulary, setup.situation(setup.facts)
    say = Phrasebook(vocabulary)
    with suppress(InputError):
        situation, pieces = situation_in(book, lines), scene(book, lines).pieces
        # Ground of no kind is known only by its name.
        pieces = tuple(each for each in pieces if each.kinds or each.sort == "unit")
        names: dict[str, str] = {}
        for sort, stock in _NAMES.items():
            free = (each for each in stock if each not in situation.individuals)
            names.update(zip((each.name for each in pieces if each.sort == sort), free, strict=False))
        asked = question_in(book, play(book.program, situation), setup.question, NOWHERE).asked
        facts = [say.statement(substitute(each.statement, names)) for each in situation.facts]
        events = [each.what for each in situation.steps if isinstance(each.what, s.Happens)]
        facts += [f"then {say.effect(substitute(each, names))}" for each in events]
        question, _ = in_question_order(vocabulary, substitute(asked, names))
        fresh = as_set(book, tuple(dict.fromkeys(facts)), question) if names else None
        # A name can carry a meaning, such as a kind's.
        if fresh and trial(book, fresh.situation(fresh.facts), question) == trial(book, lines, setup.question):
            return replace(fresh, also=setup.also)
    return None
