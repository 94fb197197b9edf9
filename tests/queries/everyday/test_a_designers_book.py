"""Questions on a book in the short forms that designers write, whose modifiers have no names of their own."""

from functools import cache
from pathlib import Path

import pytest

from rulewright.queries import ask, consult, open_book
from tests.consulting import assert_replies

opened = cache(open_book)
BOOK = Path(__file__).with_name("redoubts.md")
KINDS = {
    "a level of the game": ("can I signal in a storm?", "no"),
    "a level of the game, told first": ("It's a storm. Can my captain signal?", "no"),
    "a level of the troops": ("what's the to-hit modifier for raw troops?", "-1"),
    "a number without its unit": ("how far do dragoons move?", "12"),
    "a number with its modifiers": ("how far do my dragoons move in a marsh?", "6"),
    "a number of any unit": ("how far can my guys move?", "6"),
    "a number by what it counts": ("how many dice does a dragoon roll?", "3"),
    "what they start with": ("how much nerve does a captain start with?", "4"),
    "a formation as a noun": ("can a square charge?", "no"),
    "an opponent": ("what do dragoons get in melee against a square?", "-2"),
    "out of a state": ("My gunner is out of command. Can he dig?", "no"),
    "a thing that is carried": ("can I sprint with a ladder?", "no"),
    "a thing for its bearer": ("what's the melee bonus for a pike?", "1"),
    "a keyword": ("I've got a lantern. Can I hide?", "no"),
    "a range": ("fusilier range?", "14"),
    "a radius": ("what's a captain's command radius?", "9"),
    "the score at a range": ("what do I need to hit at 3 inches?", "3"),
    "what an event costs": ("how much nerve does it cost to bluff?", "2"),
    "the roll for an outcome": ("what do I need to roll to be trapped in quicksand?", "5"),
    "a roll that does it": ("I went into the quicksand and rolled a 6. Am I trapped?", "yes"),
    "a roll that does not": ("I went into the quicksand and rolled a 4. Am I trapped?", "no"),
    "once only": ("can my gunner launch twice?", "no"),
    "a mutual relation": ("are blues and greys enemies?", "yes"),
    "a modifier's range": ("what's point blank range?", "2"),
    "troops with nothing the matter": ("can fusiliers kneel?", "yes"),
    "the player's own figure": ("My gunner has a ladder and the captain is 3 inches away. Can he sprint?", "no"),
    "a range that is not the troops'": ("can my fusilier shoot at an enemy 10 inches away?", "yes"),
    "a ban that the proof does not cite": ("can I rest while on fire?", "no"),
}
LOOK_ALIKES = {
    "what a state does": "what does being raw do?",
    "the range of other troops": "dragoon range?",
    "the range of nobody": "what's the range?",
    "a roll that nobody wants": "what do I need to cross quicksand?",
    "a roll for something else": "I rolled a 6 to hit. Am I trapped?",
    "a roll that the die lacks": "I went into the quicksand and rolled a 9. Am I trapped?",
    "a score at no range": "what do I need to hit?",
    "a loss is no total": "My captain has lost 1 nerve. Is he rattled?",
    "what is so of both": "We're both on the rampart. Do I get the parapet bonus?",
    "a modifier is no length": "how many inches is parapet?",
    "the target's own modifier": "what's the to-hit modifier against raw troops?",
    "the target's own number": "what's the move against a dragoon?",
    "the target's own ground": "what's the melee modifier against a figure on a rampart?",
    "what they began with": "My captain bluffs. What's his starting nerve?",
    "a number from after the event": "My captain bluffed and has 2 nerve. Is he rattled?",
    "other troops of the same sort": "how many dice does a lancer roll?",
    "what another carries": "My gunner fights a dragoon who has a ladder. Can my gunner sprint?",
    "an exception against the attacker": "A gunner fights my fusilier, who is in square. Does my fusilier get steadiness?",
    "troops that the book lacks": "how far do my catapults move?",
    "a crew": "how far does a dragoon crew move?",
    "what troops own": "how far does a dragoon's friend move?",
    "oneself": "can a square charge itself?",
    "every case": "can a gunner ever move 9 inches?",
    "a modifier is not counted": "how many parapets do I get?",
    "an exception against such troops": "does a square get steadiness against a gunner?",
    "one of two modifiers": "what's the melee bonus for captains in square?",
    "a second is no first": "This is my second volley. Do I still get the +1?",
    "an enemy of theirs is not one of them": "is a captain a foe of the dragoons?",
}


@pytest.mark.parametrize(("text", "reply"), KINDS.values(), ids=KINDS)
def test_it_gets_the_reply_of_a_reading_that_ask_agrees_with(text, reply):
    assert_replies(opened(BOOK), text, reply)


@pytest.mark.parametrize("text", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_a_look_alike_gets_no_reply(text):
    assert consult(opened(BOOK), text).reply is None


def test_two_sides_that_are_enemies_have_one_reading():
    [answer] = ask(opened(BOOK), "x is an enemy of y", ["x is Blue", "y is Grey"])
    assert (answer.verdict, answer.warnings) == ("yes", ())


def test_a_reading_that_is_sure_of_an_arguable_ruling_is_offered_alone():
    found = consult(opened("wrg6"), "Charge rate is 120 paces. How far is my second rout move?")
    [reading] = found.readings
    assert (found.reply, reading.answer.value) == (None, "100")
    assert reading.answer.explanation.doubts


def test_two_units_of_one_name_are_told_apart_in_words():
    [first, *_] = consult(opened("strategos"), "My horse charge his horse. What's my multiplier?").readings
    assert "horse charges opposing horse" in first.given


def test_a_bare_denial_gets_its_ruling_and_no_yes_or_no():
    found = consult(opened(BOOK), "So a square can't charge?")
    [reading] = found.readings
    assert (found.reply, reading.answer.verdict, reading.answer.clauses) == (None, "no", ("5",))


@pytest.mark.parametrize("text", ["What", "how many", "against", "range"])
def test_a_question_that_breaks_off_gets_no_reply(text):
    assert consult(opened(BOOK), text).reply is None
