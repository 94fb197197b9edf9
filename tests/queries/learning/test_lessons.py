"""A path is made of any book's rules, and each step has a situation that shows its rule."""

from textwrap import indent

import pytest

from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.ontology.owl.mapping.iris import declared
from rulewright.queries import ask, open_book, open_files
from rulewright.queries.learning.lessons import Step, lessons
from rulewright.queries.learning.natural import is_natural
from rulewright.queries.learning.scenarios import natural_setups, setup_for
from rulewright.queries.loading.catalogue import book_names
from tests.queries.play.small import RULES
from tests.writing import book, clause, refusal, says, sheet

SHOCK = "rule shock:\nif a Unit (a) charges a Unit (d)\nthen the a gets Shock"
TREES = "rule trees overrides shock:\nif a Unit (a) charges a Unit (d)\nand the d is in a Woods\nthen the a does not get Shock"
GUARD = "rule guard overrides trees:\nif a Guard (a) charges a Unit (d)\nthen the a gets Shock"
SPENT = "rule spent:\nif a Unit (a) is Shaken\nthen shock does not apply"
COVER = "rule cover:\nif a Unit is in a Woods\nthen the Unit gets Cover"


def rules_of(path):
    return [step.rule for each in path for step in each.steps]


def test_the_usual_case_leads_and_an_exception_follows_what_it_excepts():
    first, second = lessons(book(COVER, GUARD, TREES, SPENT, SHOCK))
    assert (first.terms, first.steps) == (("1",), (Step("cover"),))
    assert second.steps == (Step("shock"), Step("trees", "shock"), Step("guard", "trees"), Step("spent", "shock"))


def test_the_path_is_the_editions():
    removal = sheet(clause("E1", "removes [3]"))
    assert [len(lessons(book(SHOCK, TREES, errata=each, e=removal))[0].steps) for each in ("none", "all")] == [2, 1]


@pytest.mark.parametrize("errata", ["all", "none"])
@pytest.mark.parametrize("name", book_names())
def test_nothing_is_used_before_it_is_taught(name, errata):
    rulebook = (opened := open_book(name, errata=errata)).rulebook
    declarers = {}
    for id, each in rulebook.clauses.items():
        for term in declared(each.axioms):
            declarers.setdefault(term, set()).add(id)
    met, taught = set(), []
    for lesson in lessons(opened):
        met.update(lesson.terms)
        for step in lesson.steps:
            rule = rulebook.rules[step.rule]
            met.add(rulebook.clause_of[step.rule])
            for term in (each for node in walk(rule) for each in terms_of(node, rulebook.vocabulary)):
                assert term[1] in BUILT_IN or declarers.get(term, met) & met, (step, term)
            for loser, _ in rulebook.overridden_by.get(step.rule, ()):
                assert loser in taught or rulebook.clause_of[loser] in met
            taught.append(step.rule)
    assert len(taught) == len(set(taught))
    assert len(lessons(opened)) <= 14
    assert max(len(each.steps) for each in lessons(opened)) <= 10


@pytest.mark.parametrize("name", ["wor", "wrg6", "grimdark"])
@pytest.mark.parametrize("errata", ["all", "none"])
def test_a_teacher_s_course_has_every_stated_rule_of_the_game(name, errata):
    opened = open_book(name, errata=errata)
    clauses = opened.rulebook.clauses.values()
    wanted = {
        each.id for each in clauses if each.rules and not each.assumed and each.parent not in ("terms", "samples")
    }
    assert wanted <= {each for lesson in lessons(opened) for each in lesson.clauses}


def test_text_alone_is_taught_and_bookkeeping_is_not():
    path = lessons(open_book("wor"))
    assert "dwelling" in path[0].terms
    assert not {"in-its-town", "leaves-the-last", "hidden"} & set(rules_of(path))


def planned(course):
    text = f"---\ncourse: |\n{indent(course, '  ')}\n---\n{RULES}"
    return lessons(open_files({"rules.md": text}))


def test_a_teacher_can_reorder_drop_and_annotate():
    [lesson] = planned("# Horse\nTrees first: [3] Mind the branches.")
    assert (lesson.chapter, lesson.title, lesson.note) == ("Horse", "Trees first", "Mind the branches.")
    assert lesson.clauses == ("1", "2", "3")
    assert rules_of(planned("A: [4]\nB: [2]"))[:2] == ["nerves", "shock"]


def test_a_course_that_names_no_clause_of_the_book_is_refused():
    assert "[44], which is no clause" in str(refusal(planned, "A: [44]"))


def test_nothing_in_an_example_is_part_of_itself():
    opened = open_book("wor")
    assert not is_natural(opened, ("Blue is in Ashby", "Ashby is part of Ashby"), "Blue is in Ashby")
    assert not is_natural(opened, ("Blue is in Ashby", "Blue is in Bexley"), "Blue is in Ashby")
    far = ("Blue is in Ashby", "the distance from Blue to Ashby is 1")
    assert not is_natural(opened, far, "Blue is in Ashby")
    setup = setup_for(opened, Step("in-its-town"))
    assert setup.facts == ("Blue is in Ashby", "Ashby is part of Bexley")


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


def test_an_event_s_example_shows_a_change():
    opened = open_book("wrg6")
    assert "Blue is Shaken" in next(natural_setups(opened, Step("recover"))).facts
    assert next(natural_setups(opened, Step("rout-spreads"))).asked == "Is Gold Routing?"


def test_an_example_takes_its_numbers_from_the_worked_examples():
    setup = next(natural_setups(open_book("wrg6"), Step("charge-reach", "charge-uncovered")))
    numbers = [int(each.split()[-1]) for each in setup.facts if each[-1].isdigit()]
    assert len(numbers) == 2
    assert min(numbers) >= 20
