"""Each kind of question that the reader knows, beside a look-alike that must get no reply.

Most are put to a small naval book, so that nothing here can lean on the bundled books' words.
"""

from functools import cache
from pathlib import Path

import pytest

from rulewright.queries import ask, consult, open_book

opened = cache(open_book)
SHIPS = Path(__file__).with_name("broadsides.md")
KINDS = {
    "may": (SHIPS, "can my frigate sail into the shoals?", "no"),
    "may, by an exception": (SHIPS, "can galleys enter shallows", "yes"),
    "must": (SHIPS, "My frigate got dismasted. Does it have to test to surrender?", "yes"),
    "is it legal": (SHIPS, "is it legal for a merchantman to ram a frigate?", "no"),
    "is it banned": (SHIPS, "is it against the rules for a merchantman to ram?", "yes"),
    "off limits": (SHIPS, "are shallows off limits to frigates?", "yes"),
    "avoid": (SHIPS, "can my dismasted galley avoid testing to surrender?", "no"),
    "a causative": (SHIPS, "can I take my frigate into the shallows?", "no"),
    "an order": (SHIPS, "can I order my galley to ram?", "yes"),
    "a wish": (SHIPS, "I want to sail my frigate into the shallows. Can I?", "no"),
    "a tag": (SHIPS, "Galleys can go in the shallows, can't they?", "yes"),
    "a denial with a tag": (SHIPS, "Merchantmen can't ram, can they?", "no"),
    "another's claim": (SHIPS, "He says frigates can enter shallows. Can they?", "no"),
    "an embedded question": (SHIPS, "I was wondering whether galleys can ram", "yes"),
    "a preamble": (SHIPS, "Dumb question but r galleys allowed to ram", "yes"),
    "a typo": (SHIPS, "can a dismatsed ship tack", "no"),
    "a state after an event": (SHIPS, "my ship caught fire. is it ablaze?", "yes"),
    "a state that has ended": (SHIPS, "We were ablaze but doused the flames. Still ablaze?", "no"),
    "a failure": (SHIPS, "My ship is ablaze and didn't douse the flames. Is it sinking?", "yes"),
    "a number given": (SHIPS, "his hull is down to 0, is he sinking?", "yes"),
    "a number": (SHIPS, "my galley is anchored, what's its speed?", "0"),
    "how fast": (SHIPS, "how fast is a frigate", "10"),
    "how far": (SHIPS, "how far does a galley move in a turn?", "6"),
    "a modifier": (SHIPS, "My ship is in fog. Does it get concealment?", "yes"),
    "any bonus": (SHIPS, "My frigate is raking his galley. Do I get a bonus?", "yes"),
    "a modifier's worth": (SHIPS, "what's the bonus for raking?", "3"),
    "two names": (SHIPS, "are shoals the same as shallows?", "yes"),
    "a number that falls short": ("strategos", "My hero is on 140 FP. Does he count as a super-hero yet?", "no"),
    "a number with one value": ("wor", "what's the max angle for fanning out?", "45"),
    "lose": ("wor", "do my bowmen lose cover in a house?", "no"),
    "stop being": ("wrg6", "If my routers rally, do they stop being shaken?", "no"),
    "a leading participle": ("wrg6", "after rallying are my routers still disordered?", "no"),
    "last turn": ("wrg6", "My regulars were burst through last period. Are they still shaken?", "yes"),
    "it, after a plural": ("wrg6", "routers burst through my irregular warband. does it rout too?", "yes"),
    "a passive with no subject": ("wrg6", "are routers shieldless if attacked from behind?", "yes"),
    "an unsaid pairing": ("wrg6", "The routers have no move left. Can my pursuers test to rally?", "yes"),
    "a distance within reach": (SHIPS, "can a frigate move 9 inches?", "yes"),
    "a distance beyond reach": (SHIPS, "can a galley move 7 inches?", "no"),
    "more than the very distance": (SHIPS, "can a galley move more than 6 inches?", "no"),
    "a number put up": (SHIPS, "is the speed of a merchantman 6?", "no"),
    "a lower limit": (SHIPS, "how much depth does a ship need to navigate?", "4"),
    "a limit that is met exactly": (SHIPS, "is a depth of 4 enough to navigate?", "yes"),
    "a limit on a kind": ("strategos", "How many FP do you need to be a super-hero?", "160"),
    "an upper limit": ("wrg6", "how many paces away can a gap be for routers?", "50"),
    "a limit that is missed": ("wrg6", "can routers use a gap 15 paces wide?", "no"),
    "too much": ("wor", "Is 50 degrees too much for a fan out?", "yes"),
    "short of a ban": ("wor", "can I fan out at 45 degrees?", "yes"),
    "affect": (SHIPS, "does fog affect gunnery?", "yes"),
    "slow": ("strategos", "Does a moderate slope slow my infantry down?", "yes"),
    "add nothing": ("austerlitz", "My unit retreated onto a friendly unit. Does it add to the defence?", "no"),
    "anything stopping": (SHIPS, "is there anything stopping frigates entering the shallows?", "yes"),
    "stop": (SHIPS, "does being dismasted stop my ship tacking?", "yes"),
    "with nobody": ("wrg6", "can my routers test to rally with nobody touching them?", "yes"),
    "optional": (SHIPS, "is testing to surrender optional when my ship is dismasted?", "no"),
    "a wish, and one word": (SHIPS, "Frigates want to sail into the shallows. Allowed?", "no"),
    "safe": ("austerlitz", "Fell back into an empty hex. Am I safe for the rest of this phase?", "yes"),
    "there": ("austerlitz", "An enemy unit is parked on my entry hex. Can my reinforcements come on there?", "no"),
    "two in one place": ("austerlitz", "He's got two units in one hex. Can I attack just one of them?", "no"),
    "a foreign name": ("austerlitz", "I'm adjacent to a demoralized Russian unit. Do I have to attack it?", "no"),
    "a win by so much": ("strategos", "I won by 4, can I pursue?", "yes"),
    "a loss by so much": ("strategos", "I lost by 4, can I pursue?", "no"),
    "an ordinal": (
        "wrg6",
        "My routers have a charge rate of 120. It's the third period of the rout, how far do they move?",
        "80",
    ),
    "a cost that is waived": ("wor", "Does it cost anything to leave a dwelling?", "no"),
    "a bonus that no best clause gives": ("strategos", "I hit him in the flank, do I get a bonus?", "yes"),
    "a described modifier's worth": ("wor", "what's the minus for shooting down a street?", "-1"),
    "a noun that the player defines": ("grimdark", "My bikes are Fast. How far do they advance?", "8"),
}
LOOK_ALIKES = {
    "the rules are silent": (SHIPS, "can a frigate ram?"),
    "the object is not the subject": (SHIPS, "can a merchantman be rammed?"),
    "it is the other ship": (SHIPS, "His ship is in fog. Do I get concealment?"),
    "it is the other way round": (SHIPS, "I'm being raked. Do I get raking fire?"),
    "near is not in": (SHIPS, "my ship is near the fog, can it fire?"),
    "another subject is no tag": (SHIPS, "Galleys can ram, can I?"),
    "down by is not down to": (SHIPS, "my hull is down by 2, am I sinking?"),
    "it was so once": (SHIPS, "My ship was in fog last turn. Can it fire?"),
    "a denial put up as true": (SHIPS, "is it true that merchantmen can't ram?"),
    "a kind is not its parent": (SHIPS, "is a galley the same as a ship?"),
    "an English word is no typo": ("strategos", "how far can a house move?"),
    "another number": ("wor", "cost to leave a house?"),
    "the wrong kind of object": ("wor", "can artillery shoot at a house?"),
    "to attack is not to be in": ("wor", "Do attackers get cover when assaulting a house?"),
    "from is not in": ("wor", "do I get cover from a house when I'm shooting at it"),
    "avoiding what another does": ("austerlitz", "Can I avoid being attacked by a demoralized unit?"),
    "the doer is not in the state": ("austerlitz", "can a unit that has already attacked be attacked?"),
    "the state is the object's": ("wrg6", "We broke them. Are we disordered?"),
    "the passive is not the doer": ("grimdark", "can a unit that was charged shoot?"),
    "the book's own sense of a word": ("wor", "do my billmen get cover in the village?"),
    "a condition passed over": ("strategos", "how far can cavalry charge after moving?"),
    "may is not may now": ("wor", "can my foot enter a dwelling right away?"),
    "a threat is not one's own": ("wor", "do I get cover against a charge in a house?"),
    "another's participle": ("wor", "can foot enter an occupied dwelling?"),
    "a number that was": ("strategos", "my hero had 160 FP. is he a super-hero?"),
    "an occasion never mentioned": ("wrg6", "can pursuers charge?"),
    "the nearest clause says otherwise": ("wrg6", "do routers have to pass through friends?"),
    "the noun after onto": ("austerlitz", "My unit retreated onto friends. Can it be attacked again?"),
    "the usual move is not the longest": ("strategos", "can cavalry move 18 inches?"),
    "a move that has a least length": ("grimdark", "can an aircraft advance 6 inches?"),
    "the other end of a limit": (SHIPS, "what's the max depth to navigate?"),
    "another's limit": ("strategos", "how many hard battles do elites need?"),
    "a limit on something else": ("wrg6", "can routers ignore a gap 15 paces wide?"),
    "an effect on something else": (SHIPS, "does fog affect morale?"),
    "adding to something else": ("austerlitz", "does a retreated unit add to the attack?"),
    "the condition's subject is not asked about": (SHIPS, "how far does my ship move if his galley is anchored?"),
    "what stops me need not stop him": ("grimdark", "does rushing stop the enemy shooting?"),
    "a friend is no enemy": ("austerlitz", "My unit is next to a demoralized friend. Must I attack it?"),
}


@pytest.mark.parametrize(("book", "text", "reply"), KINDS.values(), ids=KINDS)
def test_it_gets_the_reply_of_a_reading_that_ask_agrees_with(book, text, reply):
    found = consult(opened(book), text)
    assert found.reply == reply
    [reading] = found.readings
    assert ask(opened(book), reading.question, reading.given) == [reading.answer]


@pytest.mark.parametrize(("book", "text"), LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_a_look_alike_gets_no_reply(book, text):
    assert consult(opened(book), text).reply is None
