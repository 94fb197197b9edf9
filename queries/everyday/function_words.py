"""The closed classes of English that the reader knows. Contractions have been spelt out by then."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(each.split()) for each in text.split(","))


BE = _words("is are am was were be been being")
DO = _words("do does did will would")
HAVE = _words("has have had")
OPENERS = _words("is are am was were do does did will would has have can could may must should")
WH = _words("what which how when where why who")
NEGATIONS = _words("not no never none nobody")
NEW = _words("a an another other some any second")
DEFINITE = _words("the that this these those")
MINE, THEIRS = _words("my our"), _words("his her their its your")
ARTICLES = _words("a an the") | MINE | THEIRS
DETERMINERS = NEW | DEFINITE | MINE | THEIRS
SPEAKER, OPPONENT, ANAPHORS = _words("i we me us you mine ours"), _words("he him she"), _words("they them it one")
PRONOUNS = SPEAKER | OPPONENT | ANAPHORS
RELATIVES = _words("who that which")
# What follows one of these is a fact of the table, and no longer the thing asked.
SUBORDINATORS = _words("if when whenever while once after because since as though")
COORDINATORS = _words(", and but so then")
STOPS = _words(". ? ! ; :")
PREPOSITIONS = _words("in on at of to with by from for into onto inside within against off")
PARTICIPLES = _words("left lost gone done caught won held shot made hit struck broke fled fell came ran paid went beat")

MAY = _phrases(
    "can, could, may, allowed to, able to, get to, gets to, permitted to, free to, ok to, okay to, legal to, "
    "possible to, try to, attempt to, entitled to"
)
MAY_NOT = _phrases("forbidden to, forbidden from, banned from, barred from, prohibited from, prevented from, unable to")
MUST = _phrases(
    "must, have to, has to, need to, needs to, got to, gotta, forced to, required to, obliged to, compelled to, "
    "supposed to, need"
)
GETS = _phrases("get, gets, getting, got, have, has, receive, receives, gain, gains, claim, count, benefit from")
BECOMES = _phrases("become, becomes, count as, counts as, counted as, considered, treated as, end up, stay, remain")
# These add nothing to what is asked.
FILLERS = _phrases(
    "still, also, too, anyway, actually, just, now, really, even, ever, currently, already, as well, at all, please, "
    "there, here, right, ok, okay, hey, um, well, quick question, normally, usually, exactly, automatically, "
    "stood, standing, sitting, sat, stuck, lot, all, any more, anymore, ordinary, plain, basic, somewhere, "
    "this turn, this phase, this period, this bound, this round, in one phase, in one turn, in a turn, per turn"
)
# After a claim, these ask whether it is true.
TAGS = _phrases(
    "right, correct, yes, yeah, true, is he right, is she right, are they right, is that right, is that true, "
    "is that correct, is that so, am i right, is he correct"
)
REPORTING = _words("says said reckons claims thinks insists")
# A word that limits or turns round what is said. It is never passed over, even if the deciding clause has it too.
QUALIFIERS = NEGATIONS | _words(
    "only without except unless before after until first second third last next later earlier previous more less fewer "
    "twice again both half double extra other another than nothing neither nor or instead rather same different "
    "never always every each per two three four five six stop stops cease longer fail fails failed lose loses lost "
    "avoid ignore skip refuse if when while outside away far near beyond over under above below up down behind"
)
# These are passed over freely. Any other preposition may change who does what: "shoot from", "charge with".
LIGHT_PREPOSITIONS = _words("in on at of to for into onto against")
NOBODY, AGAIN = _words("nobody nothing none"), _words("again twice")
# How a question for a number begins.
ASKS_NUMBER = _phrases("how many, how much, how far, how wide, how long, how fast, how big, how tall, what")
# In a question for a number, these only join its parts.
AROUND_A_NUMBER = _words("for of on can get gets to in worth with at")
