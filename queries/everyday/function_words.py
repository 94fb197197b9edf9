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
OBJECTS = _words("them him me us")
RELATIVES = _words("who that which")
# What follows one of these is a fact of the table, and no longer the thing asked.
SUBORDINATORS = _words("if when whenever while once after because since as though")
COORDINATORS = _words(", and but so then")
STOPS = _words(". ? ! ; :")
PREPOSITIONS = _words("in on at of to with by from for into onto inside within against off")
PARTICIPLES = _words(
    "left lost gone done caught won held shot made hit struck broke fled fell came ran paid went beat seen fought sunk "
    "hidden driven thrown"
)
# A stemmer cannot find the stems of these.
IRREGULAR = dict(
    each.split(":")
    for each in [
        "caught:catch",
        "held:hold",
        "made:make",
        "struck:strike",
        "fell:fall",
        "fallen:fall",
        "came:come",
        "ran:run",
        "went:go",
        "gone:go",
        "goes:go",
        "saw:see",
        "seen:see",
        "fought:fight",
        "sank:sink",
        "sunk:sink",
        "drove:drive",
        "driven:drive",
        "threw:throw",
        "thrown:throw",
        "took:take",
        "taken:take",
        "lost:lose",
        "rode:ride",
        "flew:fly",
        "flown:fly",
        "dug:dig",
        "brought:bring",
        "met:meet",
        "stood:stand",
        "swung:swing",
        "slain:slay",
        "slew:slay",
        "spent:spend",
        "sent:send",
        "led:lead",
        "found:find",
        "drew:draw",
        "drawn:draw",
        "hid:hide",
        "gave:give",
        "given:give",
        "drank:drink",
    ]
)
# These are spelt the same as their participles.
UNCHANGED = _words("burst cut put set run shut split cast hurt hit beat")
# In "take a test" and "make a charge", the noun is the verb.
LIGHT_VERBS = _words("take takes taking took taken make makes making made do does get gets")
# "I move my horse into the wood" says that the horse move into it.
CAUSATIVES = _words(
    "move moved march marched ride rode drive drove run walk fly sail deploy deployed place placed set bring brought "
    "take put push pushed pull pulled retreat retreated withdraw charge charged advance advanced "
    "setting putting placing deploying halt rush rushed rally rallied sneak send lead slip steer row"
)
ORDERING = _words("make have order tell get let")
DONE_TO_OTHERS = _words("charge charged rush rushed")
# The stems of the verbs that only say how something moves.
GOING = _words(
    "go goe walk ride drive march run step hop wade fly sail advanc head pass travel nip dash sneak duck wander stroll "
    "trundl scrambl row slip breez waltz ambl saunter jog sprint scurri creep crawl tramp trudg plod shuffl stride "
    "trot canter gallop cruis steam"
)
HURRYING = _words("run fly advanc hop wade pass")
# Before a noun, these say that nothing is the matter with it.
UNAFFECTED = _words("steady fresh normal intact unhurt healthy formed good regular")
SOMETHING = _words("something anything stuff someone anyone somebody anybody")
TOWARDS = _words("into onto against")
BESIDE = _words("next beside alongside")
PARTICLES = _words("up down through across over along out back off away past around round")

MAY = _phrases(
    "can, could, may, allowed to, able to, get to, gets to, permitted to, free to, ok to, okay to, legal to, "
    "possible to, try to, attempt to, entitled to, choose to, try and, order to"
)
MAY_NOT = _phrases("forbidden to, forbidden from, banned from, barred from, prohibited from, prevented from, unable to")
MUST = _phrases(
    "must, have to, has to, need to, needs to, got to, gotta, forced to, required to, obliged to, compelled to, "
    "supposed to, need, needs, meant to, bound to"
)
# Each of these turns a question round: to be able to avoid a test is not to have to take it.
AVOIDS = _phrases("avoid, skip, get out of, refuse to, decline to, choose not to, opt not to, get away without")
CEASES, LOSES = _phrases("stop being, cease to be, cease being"), _phrases("lose, forfeit, miss out on")
COMES_OFF = _phrases("come off, drop out, fall out")
# "Is it legal to charge?" and "is charging legal?" are both "can I charge?".
PERMITTED = _words("legal allowed permitted possible ok okay fine")
REQUIRED = _words("compulsory mandatory obligatory required necessary")
GETS = _phrases(
    "get, gets, getting, got, have, has, receive, receives, gain, gains, claim, count, benefit from, keep, keeps, use"
)
# With a modifier, these only ask whether it applies.
GIVES = _words("give gives provide provides grant grants offer offers confer confers")
APPLIES = GIVES | _words(
    "can apply applies count counts as help helps work works "
    "get gets have has receive suffer take claim any for with against there worth add adds"
)
BECOMES = _phrases(
    "become, becomes, count as, counts as, counted as, considered, treated as, end up, stay, remain, "
    "stays, remains, turn into, turns into, classed as, a kind of, a type of, a sort of"
)
CHANGES = _phrases("become, becomes, turn into, turns into, end up, get, gets")
# These add nothing to what is asked.
FILLERS = _phrases(
    "still, also, too, anyway, actually, just, now, really, even, ever, currently, already, as well, at all, please, "
    "there, here, right, ok, okay, hey, um, well, quick question, normally, usually, exactly, automatically, "
    "stood, standing, sitting, sat, stuck, lot, all, any more, anymore, ordinary, plain, basic, "
    "in a combat phase, this combat phase, in the same combat phase, same phase, same turn, in my combat phase, "
    "in their own phase, in its own phase, in their own combat phase, in its own combat phase, "
    "earlier this phase, earlier this turn, this activation, "
    "no mods, no modifiers, no other mods, no other modifiers, "
    "this turn, this phase, this period, this bound, this round, in one phase, in one turn, in a turn, per turn, "
    "in the same turn, in the same phase, in the same round, in the same period, in a phase, "
    "each turn, straight, straight away, right away, immediately, directly, at once, simply, technically, definitely, "
    "basically, honestly, sorry, hi, so, in this game, by the rules, under the rules, according to the rules, "
    "at the moment, right now, yet, own, itself, himself, herself, themselves, "
    "staying, standard, generally, typically, legally, in general, "
    "beforehand, lol, umpire, "
    "then, thanks, remind me, quick one, of course, obviously, clearly, completely, totally, fully, "
    "physically, properly, officially, happily, finally, bloody, damn, nice, "
    "parked, camped, positioned, located, situated, tucked, tucked away, lurking, plonked, smack, slap bang, "
    "by any chance, for sure, after all, at this point, to be clear, to confirm, "
    "perfectly, clean, at last, this moment, just now, promptly, duly, safely, neatly, firmly, squarely, "
    "locked, tied up, ended up, holed up, hunkered down, sit, sits, drawn up, lined up, right up, on the flat, "
    "on flat ground, on level ground, for the first time, as usual, unfortunately, sadly, luckily"
)
AT_ONCE = _phrases(
    "now, straight, right away, immediately, directly, at once, this turn, this phase, this period, this bound, "
    "this round, this move, same turn, in one turn, yet"
)
# After a claim, these ask whether it is true.
TAGS = _phrases(
    "right, correct, innit, yes, yeah, true, is he right, is she right, are they right, is that right, is that true, "
    "is that correct, is that so, am i right, is he correct"
)
REPORTING = _words("says said reckons claims thinks insists")
# A word that limits or turns round what is said. It is never passed over, even if the deciding clause has it too.
QUALIFIERS = NEGATIONS | _words(
    "only without except unless before after until first second third last next later earlier previous more less fewer "
    "twice again both half double extra other another than nothing neither nor or instead rather same different "
    "never always every each per stop stops cease longer fail fails failed lose loses lost "
    "avoid ignore skip refuse former formerly ex non fake dummy almost nearly partly partially mostly if when while "
    "outside away far near beyond over under above below up down behind limit max maximum min minimum most least "
    "weaker stronger loser losers winner winners"
)
CLOSED = QUALIFIERS | PREPOSITIONS | PARTICLES | OPENERS | PRONOUNS | DETERMINERS | WH | COORDINATORS | SOMETHING
# On a grid, lengths are counted in these.
CELLS = _words("hex hexes square squares space spaces")
APART_FROM = _phrases("from, away from")
ACHIEVED = _words("managed got")
ALONE = _words("alone nearby")
EMPTY = _words("empty vacant unoccupied")
ABSENCES = _words("no nobody nothing neither without")
CONTRASTS = _words("longer more other except but than again")
# These are passed over freely. Any other preposition may change who does what: "shoot from", "charge with".
LIGHT_PREPOSITIONS = _words("in on at of to for into onto against")
NOBODY, AGAIN = _words("nobody nothing none"), _words("again twice")
# How a question for a number begins.
ASKS_NUMBER = _phrases(
    "how many, how much, how far, how wide, how long, how fast, how big, how tall, how close, how narrow, what"
)
# In a question for a number, these only join its parts.
AROUND_A_NUMBER = _words("for of on can get gets to in worth with at use uses give gives take takes suffer suffers")
