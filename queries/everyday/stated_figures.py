"""Questions for a figure that one rule states: a worth, a rating, a range, a roll that is needed, or a cost."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from rulewright.ontology.model import ast as s
from rulewright.queries.everyday.figure_sorts import (
    FRAMING,
    RANGES,
    Figure,
    Sort,
    figures_of,
    has_a_direction,
    sorts_asked,
)
from rulewright.queries.everyday.habits import counted_in
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.misread_numbers import enters_other_ground
from rulewright.queries.everyday.quantities import SIGNS, is_measure
from rulewright.queries.everyday.rolls import is_rolled_for
from rulewright.queries.everyday.rule_cases import case_of
from rulewright.queries.everyday.rule_outline import RuleOutline
from rulewright.queries.everyday.rule_words import RuleWords
from rulewright.queries.everyday.sketch import Sketch, term_of
from rulewright.queries.everyday.slot_filling import SlotFiller
from rulewright.queries.everyday.symbols import label_symbols, symbols_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, trial_of

_TO_START_FROM = Fraction(10)
_FOLLOW_UPS: dict[Sort, str] = {
    "down": " How much is lost?",
    "up": " How much is gained?",
    "roll": " What roll decides it?",
    "total": " What total decides it?",
    "furthest": " What distance decides it?",
    "nearest": " What distance decides it?",
    "worth": " What is it worth?",
    "value": "",
}


def figure_reading(hearing: Hearing, table: Table) -> Trial | None:
    """The rule's own case, at that figure."""
    if table.names or sum(word.is_number for word in hearing.words) > 1:
        return None
    found = [each for sort in sorts_asked(hearing) for each in _fitting(hearing, sort)]
    if not found:
        return None
    figure, said = min(found, key=lambda each: (-len(each[1].strong), len(each[1].untold)))
    clause = hearing.rulebook.clause_of[figure.rule.name]
    is_named = any(sense.term == term_of(figure.conclusion) for links in hearing.links for _, sense in links)
    if not (said.pick_it and (clause in hearing.found[:3] or is_named or len(found) == 1)):
        return None
    rivals = (other for other, words in found if not _gives_way(hearing, (other, words), (figure, said)))
    if figure.value is None or said.fit_another_modifier or any(each.value != figure.value for each in rivals):
        return None
    trial = next(filter(None, (_shown(hearing, table, figure, each) for each in _cases(hearing, figure, said))), None)
    if (
        not trial
        or trial.answer.explanation.doubts
        or trial.answer.upstream_conflicts
        or enters_other_ground(hearing, trial)
    ):
        return None
    return replace(trial, finding=str(figure.value), asking=trial.asking + _FOLLOW_UPS[figure.sort])


def _gives_way(hearing: Hearing, rival: tuple[Figure, RuleWords], best: tuple[Figure, RuleWords]) -> bool:
    (other, its_words), (figure, words), utterance = rival, best, hearing.utterance
    number, asked = term_of(other.conclusion), hearing.symbols_at(range(utterance.start, utterance.end))
    if (
        other.sort == "value"
        and utterance.start
        and number != term_of(figure.conclusion)
        and hearing.is_named(number, asked)
    ):
        return False
    # Another clause's figure for troops that the player has not named is only an exception to the usual one.
    clause_of = hearing.rulebook.clause_of
    is_an_exception = (
        bool(its_words.untold) and not words.untold and clause_of[other.rule.name] != clause_of[figure.rule.name]
    )
    return is_an_exception or its_words.strong < words.strong


def _fitting(hearing: Hearing, sort: Sort) -> Iterator[tuple[Figure, RuleWords]]:
    """The figures of that sort, in the clauses that were found, whose rules have all of the player's words."""
    framing = FRAMING[sort] | {it.plain for at, it in enumerate(hearing.words) if _only_frames(hearing, at, sort)}
    for rule in (rule for id in hearing.found for rule in hearing.rulebook.every_clause[id].rules):
        for figure in figures_of(hearing, rule, sort):
            said = RuleWords(RuleOutline(hearing, rule, figure.conclusion, figure.value))
            if said.are_all_its_own(framing) and _says_what_for(hearing, figure, said):
                yield figure, said


def _only_frames(hearing: Hearing, at: int, sort: Sort) -> bool:
    symbols = hearing.symbols_at([at])
    is_a_length = sort in ("furthest", "nearest", "value") and bool(
        symbols & {f"#{hearing.usual_measure}", "#distance"}
    )
    return is_a_length or (sort in ("worth", "furthest") and not symbols.isdisjoint(SIGNS))


def _says_what_for(hearing: Hearing, figure: Figure, words: RuleWords) -> bool:
    rule, outcome, said = figure.rule, term_of(figure.conclusion), hearing.said
    match figure.sort:
        case "down" | "up":
            numbers = (each.pattern for each in hearing.vocabulary.of_sort("number"))
            is_a_price = figure.sort == "down" and "#cost" in said and "#cost" in symbols_of(words.outline.text)
            is_a_price = is_a_price and not any(
                hearing.is_named(each, {word.stem for word in hearing.words} - {"cost"}) for each in numbers
            )
            is_counted = _is_counted(hearing, figure, words) or (
                is_a_price and all(it.plain != "many" for it in hearing.words)
            )
            # "How many points for ramming?" does not say whose, where both parties' change.
            steps = (
                each
                for each in hearing.linker.rules_on(outcome)
                if each.trigger and term_of(each.trigger) == term_of(rule.trigger)
            )
            is_counted = is_counted and (has_a_direction(hearing) or len(list(steps)) == 1)
            return words.tell_of_its_event and is_counted and not hearing.vocabulary.signatures["number", outcome].scale
        case "value":
            is_needed = any(it.stem == "need" for it in hearing.words) and len(label_symbols(outcome)) < 2
            is_a_price = "#cost" in hearing.symbols_at(range(hearing.utterance.start + 1, hearing.utterance.end))
            is_a_cost = any(word.stem == "cost" for word in hearing.words)
            is_another = is_needed or (is_a_price and ("cost" if is_a_cost else "#cost") not in symbols_of(outcome))
            # A count that starts at 0, or is set back to it, is not the figure that anybody asks for.
            is_a_count = figure.value == 0 and (rule.starting or bool(rule.trigger))
            is_told = not is_a_count and (words.tell_of_its_event or not rule.trigger)
            return is_told and not is_another and _is_counted(hearing, figure, words)
        case "roll" | "total":
            return is_rolled_for(hearing, rule) or words.name_its_title
        case "worth":
            signs = (SIGNS[each] for each in said & SIGNS.keys())
            is_added = any(word.stem == "add" for word in hearing.words)
            return words.tell_of_it and all(each * (figure.value or 0) >= 0 for each in (*signs, is_added))
    is_a_range = any(word.plain in RANGES for word in hearing.words)
    is_titled = words.name_its_title and not isinstance(figure.conclusion, s.Gets)
    is_of_shooting = is_a_range and ("#shoot" in symbols_of(outcome) or is_titled)
    return is_of_shooting or (hearing.is_named(outcome, said) and not isinstance(figure.conclusion, s.Adjust))


def _is_counted(hearing: Hearing, figure: Figure, words: RuleWords) -> bool:
    """Whether the player asks for its number by name, or counts it as the clause does: "how many dice?"."""
    utterance, number = hearing.utterance, term_of(figure.conclusion)
    opening = [word.plain for word in hearing.words[utterance.start : utterance.start + 2]]
    if opening == ["how", "many"] and not is_measure(hearing.words, utterance.start + 2):
        counted = hearing.symbols_at(range(len(hearing.words))[utterance.start + 2 : utterance.start + 4])
        first = hearing.symbols_at(range(len(hearing.words))[utterance.start + 2 :][:1])
        is_the_clauses = figure.sort == "value" and not first.isdisjoint(counted_in(words.outline.text))
        numbers = (each.pattern for each in hearing.vocabulary.of_sort("number"))
        alike = [each for each in numbers if any(label[-1] & counted for label in hearing.labels(each))]
        is_whole = hearing.is_named(number, hearing.symbols_at(range(utterance.start, utterance.end)))
        is_the_clauses = is_the_clauses and not (utterance.start and alike)
        return is_the_clauses or alike == [number] or (is_whole and number in alike)
    asked = hearing.symbols_at(range(utterance.start, utterance.end))
    is_far = opening in (["how", "far"], ["how", "many"])
    if is_far and not symbols_of(number) & {"#move", "#distance"}:
        return False
    is_of_a_move = "#move" in asked or (is_far and "#shoot" not in asked)
    is_needed = any(word.stem == "need" for word in hearing.words) and len(label_symbols(number)) > 1
    if is_needed and not symbols_of(number) & {"score", "#target"}:
        return False
    implied = {"score", "#target"} if is_needed else {"#move", "speed"} if is_of_a_move else set()
    return hearing.is_named(number, asked | implied)


def _cases(hearing: Hearing, figure: Figure, words: RuleWords) -> Iterator[Sketch]:
    """Tables on which the rule may apply: its conditions as they stand, and then with what lies behind them."""
    rule, conclusion = figure.rule, figure.conclusion
    ways = (s.AnyOf((words.chosen(each),)) if isinstance(each, s.AnyOf) else each for each in rule.conditions)
    rule = replace(rule, conditions=tuple(ways))
    if all(isinstance(each, str) for each in getattr(rule.trigger, "arguments", ())) or figure.sort == "roll":
        yield case_of(rule, conclusion, {"": figure.value or Fraction(0)})
    only_that = replace(rule, conclusions=(conclusion,))
    yield from islice(SlotFiller(hearing.linker, numbers=True).completions(Sketch((), (), None), only_that), 2)


def _shown(hearing: Hearing, table: Table, figure: Figure, sketch: Sketch) -> Trial | None:
    """The case, if the reasoner finds there what the rule says."""
    goal, value = sketch.goal, figure.value
    if goal is None or value is None:
        return None
    if figure.sort in ("down", "up"):
        return _changing(hearing, table, sketch, value if figure.sort == "up" else -value)
    trial = trial_of(hearing.book, table, sketch)
    if not trial or figure.sort in ("roll", "total"):
        return trial
    if isinstance(goal, s.NumberOf) and (adjusted := hearing.linker.habits.adjusted.get(goal.number)):
        # To ask for a move is to ask for it with whatever slows it.
        whole = trial_of(hearing.book, table, sketch._replace(goal=replace(goal, number=adjusted)))
        if whole and whole.reply not in (None, trial.reply):
            return None
    is_an_effect = isinstance(figure.conclusion, s.Adjust)
    return trial if figure.rule.name in trial.answer.by or trial.answer.chances or is_an_effect else None


def _changing(hearing: Hearing, table: Table, sketch: Sketch, step: Fraction) -> Trial | None:
    """The case in which its number moves by that step: from the book's own starting value, or else a supposed one."""
    assert isinstance(sketch.goal, s.NumberOf)
    still = [
        tuple(each for each in facts if not isinstance(each, s.Happens)) for facts in (sketch.facts, sketch.assumed)
    ]
    before = trial_of(hearing.book, table, sketch._replace(facts=still[0], assumed=still[1]))
    start = Fraction(0) if step > 0 else _TO_START_FROM
    supposed = s.Compare("=", sketch.goal, s.Constant(start))
    cases = [(sketch, Fraction(before.reply))] if before and before.reply and before.reply.isdecimal() else []
    for case, value in (*cases, (sketch._replace(assumed=(*sketch.assumed, supposed)), start)):
        trial = trial_of(hearing.book, table, case)
        if trial and trial.reply == str(value + step):
            return trial
    return None
