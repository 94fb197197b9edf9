"""Questions about a roll that one rule tests: is a 5 enough to rally, and do I bog down on a 2?"""

from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.notations import names_a_target
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.rule_cases import case_of
from rulewright.queries.everyday.rule_outline import RuleOutline
from rulewright.queries.everyday.rule_words import RuleWords
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.slot_filling import grants, kinds_tested
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, trial_of
from rulewright.queries.retrieval.words import stem
from rulewright.reasoner.engine.eval_expressions import COMPARISONS

_SUCCESS = frozenset({"enough", "work", "succeed", "success", "pass"})
_ROLLING = frozenset({"roll", "rolled", "threw", "got", "die", "came", "up", "and", "then"})


def die_test(rule: Rule) -> s.Compare | None:
    """The rule's one test, if that is of a bare roll against a figure. An `unless` line is only an exception."""
    match [each for each in rule.conditions if not isinstance(each, s.Absent | s.Is | s.AnyOf)]:
        case [s.Compare(operator, s.Dice(reading="total") | s.EventValue(scale=None), s.Constant()) as test]:
            return replace(test, operator=">=") if operator == "=" and names_a_target(test) else test
    return None


def is_rolled_for(hearing: Hearing, rule: Rule) -> bool:
    """Whether the player names what the roll is for. One who fires does not roll for the sake of being seen."""
    assert rule.trigger
    outcome, event = rule.conclusions[0], rule.trigger.event
    if grants(outcome) and hearing.is_named(term_of(outcome), hearing.said):
        return True
    senses = (sense for links in hearing.links for _, sense in links if sense.sort in ("action", "relation"))
    is_a_test = "#test" in symbols_of(event) and hearing.is_named(event, hearing.said | {"#test"})
    return is_a_test and not grants(outcome) and not any(sense.term.count("_") > 1 for sense in senses)


def roll_reading(hearing: Hearing, table: Table) -> Trial | None:
    """The rule's own case, at the player's roll. Every word must be of that rule."""
    words = hearing.words
    numerals = [at for at, word in enumerate(words) if word.is_number]
    if table.names or hearing.utterance.sort != "polar" or len(numerals) != 1:
        return None
    numeral = words[numerals[0]].plain
    if not (numeral.isdecimal() and words[numerals[0] - 1].plain in ("a", "an", "rolled")):
        return None
    going = (word.plain for word in words if stem(f.IRREGULAR.get(word.plain, word.plain)) in f.GOING)
    framing = {numeral, *_ROLLING, *_SUCCESS, *going}
    rules = [each for id in hearing.found[:3] for each in hearing.rulebook.every_clause[id].rules if each.trigger]
    matches = ((each, RuleWords(RuleOutline(hearing, each, each.conclusions[0]))) for each in rules if die_test(each))
    rules = [each for each, said in matches if said.are_all_its_own(framing) and said.name_its_troops]
    rules = [each for each in rules if _asks_if_it_worked(hearing, each) or _asks_the_outcome(hearing, each)]
    return _at(hearing, table, rules[0], Fraction(numeral)) if len(rules) == 1 else None


def _asks_if_it_worked(hearing: Hearing, rule: Rule) -> bool:
    test, plain = die_test(rule), {word.plain for word in hearing.words}
    return bool(plain & _SUCCESS and test and test.operator[0] == ">") and is_rolled_for(hearing, rule)


def _asks_the_outcome(hearing: Hearing, rule: Rule) -> bool:
    """Whether the question is only if they are so, where they are the only troops that the rule has."""
    utterance, outcome = hearing.utterance, rule.conclusions[0]
    links = (link for at in range(utterance.start, utterance.end) for link in hearing.links[at])
    return (
        isinstance(outcome, s.Is)
        and hearing.words[utterance.start].plain in f.BE | f.DO
        and any(sense.term == outcome.kind and end == utterance.end for end, sense in links)
        and sum(hearing.vocabulary.is_unit(each.kinds) for each in rule.things) == 1
        and _SUCCESS.isdisjoint(word.plain for word in hearing.words)
        # Those who are so already stay so, whatever they roll.
        and not (
            grants(outcome)
            and any(it.term == outcome.kind for some in hearing.links[: utterance.start] for _, it in some)
        )
        and _tells_of(hearing, rule)
    )


def _tells_of(hearing: Hearing, rule: Rule) -> bool:
    """Whether the player names its event or its ground. A roll for anything else has another outcome."""
    grounds = {kind for kind in kinds_tested(rule) - {a.TERRAIN} if hearing.vocabulary.root(kind) == a.TERRAIN}
    is_there = any(sense.term in grounds for links in hearing.links for _, sense in links)
    return is_there or hearing.is_named(term_of(rule.trigger), hearing.said | {"#test"})


def _at(hearing: Hearing, table: Table, rule: Rule, rolled: Fraction) -> Trial | None:
    test, outcome = die_test(rule), rule.conclusions[0]
    assert test and isinstance(test.right, s.Constant) and rule.trigger
    others = (each for each in hearing.linker.rules_on(term_of(outcome)) if each.trigger)
    is_alone = all(die_test(each) == test for each in others if term_of(each.trigger) == rule.trigger.event)
    is_one_die = isinstance(test.left, s.Dice) and test.left.count == s.Constant(Fraction(1))
    if not is_alone or (isinstance(test.left, s.Dice) and not (is_one_die and 0 < rolled <= test.left.sides)):
        return None
    trial = trial_of(hearing.book, table, case_of(rule, outcome, {"": rolled}))
    if not trial or trial.answer.explanation.doubts or trial.answer.upstream_conflicts:
        return None
    holds = COMPARISONS[test.operator](rolled, test.right.value)
    is_so = holds if _asks_if_it_worked(hearing, rule) else holds == grants(outcome)
    asking = trial.asking if isinstance(test.left, s.EventValue) else f"{trial.asking[:-1]}, on a roll of {rolled}?"
    return replace(trial, asking=asking, finding="yes" if is_so else "no")
