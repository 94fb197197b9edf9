"""A path is made of any book's rules, and each step has a situation that shows its rule."""

from rulewright.queries import ask, open_book
from rulewright.queries.learning.lessons import Step, lessons
from rulewright.queries.learning.scenarios import setup_for
from tests.writing import book, clause, says, sheet

SHOCK = "rule shock:\nif a Unit (a) charges a Unit (d)\nthen the a gets Shock"
TREES = "rule trees overrides shock:\nif a Unit (a) charges a Unit (d)\nand the d is in a Woods\nthen the a does not get Shock"
GUARD = "rule guard overrides trees:\nif a Guard (a) charges a Unit (d)\nthen the a gets Shock"
SPENT = "rule spent:\nif a Unit (a) is Shaken\nthen shock does not apply"
COVER = "rule cover:\nif a Unit is in a Woods\nthen the Unit gets Cover"


def test_the_normal_rule_leads_and_an_exception_follows_what_it_excepts():
    first, second = lessons(book(COVER, GUARD, TREES, SPENT, SHOCK))
    assert first.steps == (Step("shock"), Step("trees", "shock"), Step("guard", "trees"), Step("spent", "shock"))
    assert second.steps == (Step("cover"),)


def test_the_path_is_the_editions():
    removal = sheet(clause("E1", "removes [3]"))
    assert [len(lessons(book(SHOCK, TREES, errata=each, e=removal))[0].steps) for each in ("none", "all")] == [2, 1]


def test_every_rule_of_a_real_book_is_taught():
    opened = open_book("wor")
    assert {step.rule for each in lessons(opened) for step in each.steps} == set(opened.rulebook.rules)


def test_with_no_examples_each_step_is_shown_and_every_switch_matters():
    opened = book(SHOCK, TREES, GUARD, SPENT)
    for step, verdict in zip(lessons(opened)[0].steps, ["yes", "no", "yes", "silent"], strict=True):
        setup = setup_for(opened, step)
        [answer] = ask(opened, setup.question, setup.situation(setup.facts))
        assert answer.verdict == verdict
        assert step.rule in answer.by or step.rule == "spent"
        for fact in setup.facts:
            [without] = ask(opened, setup.question, setup.situation(set(setup.facts) - {fact}))
            assert (without.verdict, without.by, without.overridden) != (verdict, answer.by, answer.overridden)


def test_the_normal_rule_offers_the_fact_that_undoes_it():
    opened = book(SHOCK, TREES)
    setup = setup_for(opened, Step("shock"))
    assert setup.asked == "Does Blue get Shock?"
    assert says(opened, setup.question, *setup.situation((*setup.facts, *setup.extras))) == "no"
    assert says(opened, setup.question, *setup.situation(())) == "silent"


def test_an_event_is_a_switch_that_stays_after_the_facts():
    opened = book("rule jostle:\nwhen a Unit (r) bursts through an Infantry (f)\nthen the f becomes Shaken")
    setup = setup_for(opened, Step("jostle"))
    assert says(opened, setup.question, *setup.situation(setup.facts[::-1])) == "yes"


def test_a_rule_that_can_never_apply_has_no_setup():
    opened = book("rule never:\nif a Lancer is an Infantry\nthen the Lancer gets Shock")
    assert setup_for(opened, Step("never")) is None
