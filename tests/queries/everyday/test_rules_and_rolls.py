"""Questions for one rule's figure, for a no that no rule states, and about a roll that has been made."""

from functools import cache
from pathlib import Path

import pytest

from rulewright.queries import consult, open_book
from tests.consulting import assert_replies

opened = cache(open_book)
BOOK = Path(__file__).with_name("outposts.md")
KINDS = {
    "a worth by its case": ("what's the modifier for shooting at a target in woods?", "-1"),
    "a worth by its title": ("long shot penalty?", "-2"),
    "a worth for being charged": ("what bonus do pikemen get when charged by outriders?", "3"),
    "a cost": ("how many wind points does sprinting cost?", "2"),
    "a cost with no verb": ("how many wind points for sprinting?", "2"),
    "a gain with a limit": ("how many wind points do I get back for resting?", "1"),
    "what is left": ("My unit sprints. How many wind points does it have left?", "5"),
    "a number by its initials": ("how many WP does sprinting cost?", "2"),
    "out of range": ("can archers shoot at something 9 hexes away?", "no"),
    "an unless line": ("do blown outriders still get shock?", "no"),
    "a condition that is denied": ("can my archers shoot at a unit they can't see?", "no"),
    "too far for a state": ("My archers are 8 hexes from the nearest captain. Are they in command?", "no"),
    "a count of men": ("can 6 pikemen form a schiltron?", "no"),
    "two words for one": ("can 9 pikemen form a schil tron?", "yes"),
    "ground outside a class": ("is a hill rough ground?", "no"),
    "a state that is lost": ("do I lose hidden if I fire?", "yes"),
    "a die that does it": ("My pikemen crossed the ford and rolled a 3. Are they soaked?", "yes"),
    "a total that falls short": ("My archers rolled a 5 for morale. Do they rout?", "yes"),
    "a total with its modifier": ("My pikemen rolled a 5 for morale. Do they rout?", "no"),
    "a roll in the present tense": ("my pikeman crosses the ford and rolls a 2. Is he soaked?", "yes"),
    "the doer's cost": ("how many wind points do I lose for trampling?", "1"),
    "the sufferer's cost": ("how many wind points do I lose when trampled?", "3"),
    "troops beside those that it is for": ("can archers signal?", "no"),
    "nothing left": ("My archers have no wounds left. Are they dead?", "yes"),
    "a number from before the event": ("My unit has 4 wind points and sprints. How many wind points are left?", "2"),
    "a number without its points": ("how much wind to sprint?", "2"),
    "a doer by its deed": ("do charging outriders get shock?", "yes"),
    "the reach of a state": ("how close must I be to a captain to be in command?", "5"),
    "an action with a tool": ("can a blown unit throw a javelin?", "no"),
}
LOOK_ALIKES = {
    "a gain that is a cost": "how many wind points do I gain for sprinting?",
    "a cost that is a gain": "how many wind points does resting cost?",
    "the worth for other troops": "what's the shock bonus for archers?",
    "the other party's deed": "what bonus do pikemen get for charging?",
    "the other party's worth": "what bonus do outriders get when charged?",
    "the other party's ground": "what's the modifier for shooting from woods?",
    "a threshold is no worth": "how many men for hedgehog?",
    "another range": "scout range?",
    "what is done to them": "do I lose hidden if I am fired at?",
    "a noun is no deed": "do I lose hidden if I am under fire?",
    "a bystander": "My archers are 9 hexes from the captain. Can they shoot?",
    "troops that the rule passes over": "can my scouts shoot at something 9 hexes away?",
    "a roll for something else": "My pikemen crossed the ford and rolled a 1 to hit. Are they soaked?",
    "a roll of troops unknown": "I crossed the ford and rolled a 2. Am I soaked?",
    "a cost of either party": "how many wind points for trampling?",
    "hitting is not being hit": "how many wind points do I lose when I hit?",
    "another number's cost": "how many wounds does sprinting cost?",
    "no harm": "My archers have no wounds. Are they dead?",
    "the other party's state": "My archers are trapped. Can they seize the scouts?",
    "what, and not how much": "what can I spend my wind points on?",
    "no duty is no ban": "can blown outriders pursue?",
    "being pursued is not pursuing": "how many wind points does a unit lose when it is pursued?",
    "the target's state": "can I storm a trapped unit?",
    "any phase but that": "can I storm outside the shooting phase?",
    "a state that they are in already": "My dazed archers are pelted and the roll is a 2. Are they dazed?",
    "pelting is not being pelted": "My archers pelted a scout and rolled a 6. Are my archers dazed?",
    "a worth to something else": "how much does shelter add to hit?",
    "a reach is no worth": "how close must I be for the long shot penalty?",
    "the cost of nothing": "cost",
    "one die of two": "My archers test morale and rolled a 2 on one die. Do they rout?",
    "a total that the dice lack": "My archers rolled a 1 for morale. Do they rout?",
}


@pytest.mark.parametrize(("text", "reply"), KINDS.values(), ids=KINDS)
def test_it_gets_the_reply_of_a_reading_that_ask_agrees_with(text, reply):
    assert_replies(opened(BOOK), text, reply)


@pytest.mark.parametrize("text", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_a_look_alike_gets_no_reply(text):
    assert consult(opened(BOOK), text).reply is None


def test_a_no_that_no_rule_states_names_the_rule_and_the_fact_that_keeps_it_off():
    found = consult(opened(BOOK), "do blown outriders still get shock?")
    [reading] = found.readings
    assert (reading.answer.verdict, reading.unmet, found.clauses[0].number) == ("silent", "6", "6")
    assert "The rule in [6] does not apply, since the outriders are Blown" in found.understood


def test_a_cost_is_shown_from_the_books_own_starting_value():
    [reading] = consult(opened(BOOK), "how many wind points does sprinting cost?").readings
    assert (reading.answer.value, [line for line in reading.given if "10" in line]) == ("5", [])


def test_words_that_the_book_has_none_of_get_no_reading():
    assert consult(opened(BOOK), "asdf qwer").readings == ()
