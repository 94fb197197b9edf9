"""Whether a solver's situation could be met on a table, and what a learner must know to follow it."""

import re
from collections.abc import Iterable, Iterator

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import BUILT_IN, THING, UNIT
from rulewright.ontology.model.traversal import own_things, walk
from rulewright.queries.learning.prerequisites import Prerequisites
from rulewright.queries.learning.trial_questions import answer_in
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.play.scenes import scene
from rulewright.queries.rulings.playing import play


def weaker_facts(book: OpenBook, lines: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Pairs of a line and a mutual relation that follows from it, such as contact from a flank attack."""
    vocabulary, say = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary)
    mutual = [
        each.pattern
        for each in vocabulary.of_sort("relation")
        if each.symmetric and ("relation", each.pattern) not in vocabulary.derived
    ]
    for line in (each for each in lines if not is_step(each)):
        try:
            situation = situation_in(book, [line])
            db = play(book.program, situation).db
        except InputError:
            continue
        for fact in (each.statement for each in situation.facts):
            if isinstance(fact, s.Related) and fact.relation not in mutual:
                one, other = db.position[fact.subject], db.position[fact.object]
                for each in (each for each in mutual if db.having(f"relation:{each}")):
                    if db.links[f"relation:{each}"].get(one, 0) >> other & 1:
                        yield line, say.statement(s.Related(each, fact.subject, fact.object))


def is_natural(book: OpenBook, lines: tuple[str, ...], question: str) -> bool:
    """Nothing is paired with itself, away from its own ground, or in two places unless one is within the other."""
    situation = situation_in(book, lines)
    asked = question and question_in(book, play(book.program, situation), question, NOWHERE).asked
    said = (*(each.statement for each in situation.facts), *(each.what for each in situation.steps), asked)
    if any(len(things := list(own_things(each))) > len(set(things)) for each in walk(said)):
        return False
    for table in (scene(book, lines, step) for step in {0, len(situation.steps)}):
        if any(re.fullmatch(r"distance: (?!0$).*", words) for each in table.pieces for words in each.stance):
            return False
        on = {each.name: each.on for each in table.pieces}
        for tie in (each for each in table.ties if each.role in ("inside", "edge") and on.get(each.source)):
            ground = on[tie.source]
            while ground and ground != tie.target:
                ground = on[ground]
            if not ground:
                return False
    return True


def clauses_needed(book: OpenBook, lines: tuple[str, ...], question: str) -> set[str]:
    """Those that declare a term of the situation or the question, or have a rule in the answer's proof."""
    needs = prerequisites_of(book)
    situation = situation_in(book, lines)
    asked = question_in(book, play(book.program, situation), question, NOWHERE).asked
    said = (*(each.statement for each in situation.facts), *(each.what for each in situation.steps), asked)
    explanation = answer_in(book, lines, question).explanation
    rules = {each.rule for each in explanation.proof} | {each.rule for each in explanation.reasons}
    declaring = {needs.declared_in[each] for each in needs.terms(said) if each in needs.declared_in}
    return declaring | {book.rulebook.clause_of[each] for each in rules if each and each in book.rulebook.rules}


def worth_saying(book: OpenBook, lines: Iterable[str]) -> tuple[str, ...]:
    """Without the lines that say only that a piece is a unit or the like, or is of a kind that another line implies."""
    lines, vocabulary = tuple(lines), book.rulebook.vocabulary
    say, above = Phrasebook(vocabulary), vocabulary.ancestors
    facts = [each.statement for each in situation_in(book, lines).facts]
    related = [each for each in facts if isinstance(each, s.Related)]
    kinds = [each for each in facts if isinstance(each, s.Is) and each.positive]
    troops = [above[each] for each in above if UNIT in above[each] and each not in (UNIT, *vocabulary.states)]
    of_all = {kind for kind in above if troops[1:] and all(kind in each for each in troops)}
    idle = {
        say.statement(each)
        for each in kinds
        if each.kind in (*BUILT_IN, *of_all)
        or (above[each.kind] <= {each.kind, THING} and any(each.thing in one.things for one in related))
        or any(one.thing == each.thing and above[each.kind] < above[one.kind] for one in kinds)
    }
    return tuple(each for each in dict.fromkeys(lines) if each not in idle)


def prerequisites_of(book: OpenBook) -> Prerequisites:
    memo = book.program.memo
    if Prerequisites not in memo:
        memo[Prerequisites] = Prerequisites(book.rulebook)
    found: Prerequisites = memo[Prerequisites]
    return found
