"""Times, states, places and events, as a rulebook's prose has them, in the shorter words of the grammar."""

import re
from collections.abc import Iterator
from functools import partial

from rulewright.ontology.language.english import ORDINALS, base_forms, present_participle, third_person, with_article
from rulewright.ontology.language.parser.paraphrase.rewriting import IT, ITS, KINDS, Rewrite, Wording

_THING = r"it|him|her|the [\w-]+"
_MARKER = "(<state>) (?:marker|token|counter|state|status|condition)"
_EFFECT = "(?:stops?|becomes?|loses?|gains?)"


def _wears_off(found: re.Match[str]) -> str:
    """Only at an event of the whole game is it everyone's."""
    of_the_game = re.fullmatch(
        r"(?i)\s*(?:when the \w+ \w+|at the \w+ of \w+ \w+),?\s*(?:then )?", found.string[: found.start()]
    )
    return f"every {found[1]} stops being {found[1]}" if of_the_game else found[0]


_FIRST_FEW = ("two", "three", "four", "five", "six")
_TIMES: tuple[Rewrite, ...] = (
    (
        rf"(on|in|during|from|after|before|of) the ({'|'.join(ORDINALS[1:])}) (turn|round)",
        lambda found: f"{found[1]} {found[3]} {ORDINALS.index(found[2].casefold()) + 1}",
    ),
    (
        rf"(?:on|in|during) the first ({'|'.join(_FIRST_FEW)}) (turn|round)s",
        lambda found: f"on {found[2]}s 1 to {_FIRST_FEW.index(found[1].casefold()) + 2}",
    ),
    (r"at (?:the )?(end|start|beginning) of (turn|round)(?! \d)", r"at the \1 of the \2"),
    (r"when (?:a|each|every|the) (turn|round) (?:is over|finishes|has ended)", r"when the \1 ends"),
    (r"when (?:a|each|every|a new) (turn|round) (ends|starts|begins)", r"when the \1 \2"),
    (r"when (turn|round) (\d+) (ends|starts|begins)", r"when the \1 \3 and the \1 is \2"),
    (r"for the (?:rest|remainder) of (?:the|this|that) (turn|round)", r"until the end of the \1"),
    (r"((?:once|twice|times) (?:per|a|each) \w+),? (?:provided(?: that)?|(?:as|so) long as|if)", r"\1 if"),
)
_STATES: tuple[Rewrite, ...] = (
    (r"(counts? as) being", r"\1"),
    (r"(?:remains?|stays?) (<state>)(?= (?:while|as long as|so long as) )", r"is \1"),
    (
        rf"\A\s*(an? {KINDS}) (?:is no longer|ceases to be|stops being) (<state>) (?:once|after|as soon "
        rf"as) {IT} ([a-z]+s)\Z",
        r" when \1 \3, it stops being \2",
    ),
    (r"(they|you)'re", r"\1 are"),
    (r"(it|he|she)'s(?= (?:an?|not|in|on|within|adjacent|next|[A-Z]\w*)\b)(?! (?:got|been|had))", r"\1 is"),
    (r"(is|is not) the (<level>)", r"\1 \2"),
    (r"(?:has|have) (not )?been (<state>)(?! by| this)", r"is \1\2"),
    (r"(?:(?<=who )|(?<=that )|(?<=or ))(?:has|have) (<state>)(?<=ed)", r"is \1"),
    (r"(is|are) now considered(?: to be)?", r"\1 now"),
    (r"(?:is|are) not (<state>) any ?(?:more|longer)", r"is no longer \1"),
    (r"turns? (<state>)", r"becomes \1"),
    (r"(?:the game|it) (is|becomes) (?:an? )?(<time>)", r"it \1 \2"),
    (rf"mark ({_THING}) (?:as )?(<state>)", r"\1 becomes \2"),
    (rf"(?:gains?|gets?|receives?|takes?) (?:an?|the) {_MARKER}", r"becomes \1"),
    (rf"(?:place|put|add) an? {_MARKER} (?:on|next to|beside|by|to) ({_THING})", r"\2 becomes \1"),
    (rf"(?:loses?|removes?|discards?) (?:{ITS}|the) {_MARKER}(?! from)", r"stops being \1"),
    (rf"remove (?:the|an?) {_MARKER} from ({_THING})", r"\2 stops being \1"),
    (rf"(?:has|have) (?:an?|the) {_MARKER}", r"is \1"),
    (rf"with (?:an?|the) {_MARKER}", r"that is \1"),
    (rf"(<state>) is removed from (?:all|every) ({KINDS})", r"all \2 stop being \1"),
    (r"(?:(?<=, )|(?<=then ))(<state>) (?:wears off|expires)(?=$)", _wears_off),
    (r"(when [\s\S]*(?:,|then) (?:it|he|she|the [\w-]+)) is (un[a-z]+ed)(?=$| and )", r"\1 becomes \2"),
)
_JOINTS: tuple[Rewrite, ...] = (
    (r"\A(\s*if [^\n]+\n(?:\s*and [^\n]+\n)*\s*)if(?= [^\n]+\n(?:[^\n]*\n)*\s*then )", r"\1and"),
    (r"\A(\s*if an? (?:<kind> )*<kind> (?:is|has) [^\n]+\n\s*and) (?=(?:is|has) )", r"\1 it "),
    (r"between the two(?: [A-Z]\w*)?(?= is )", "between them"),
    (rf"(?<=or )if ({ITS} |the )", r"\1"),
    (r"(the [\w-]+ and the [\w-]+) (?:both|each)(?= [a-z])", r"\1"),
    (rf"all ({ITS} (?:friends|enemies))", r"all of \1"),
    (r"(?:the )?rule ([\w-]+) does not apply|the ([\w-]+) rule does not apply", r"\1\2 does not apply"),
    (r"\A\s*(it is <time>) if ([^\n]+)\Z", r" if \2 then \1"),
    (r"\A(\s*if [^,\n]+?)(?<! then)(?<! and)(?<! or)(?<!if) (it is <time>)\Z", r"\1 then \2"),
    (rf"(when an? {KINDS} [a-z]+s and) (?=is |has )", r"\1 it "),
    (rf"(when an? {KINDS})( [a-z]+s(?: [a-z]+)? an? {KINDS} and) (?=is |has )(?!.*\bdoer\b)", r"\1 (doer)\2 the doer "),
    (rf"(when an? {KINDS} (?:becomes|is) <state>) ({IT} |{ITS} )", r"\1, \2"),
    (
        rf"\A\s*(an? {KINDS}) (?:that|who) ([a-z]+s) ((?:may|can|cannot|gets|is) .* until the end of the \w+)\Z",
        r" when \1 \2, it \3",
    ),
    (rf"\A\s*(an? {KINDS}) ({_EFFECT} (?:(?! if ).)+?) when {IT} (\w+s(?:(?:,| or) \w+s)+)\Z", r" when \1 \3, it \2"),
)


def in_short(wording: Wording) -> Iterator[Rewrite]:
    yield from (*_TIMES, *_STATES, *_JOINTS)
    if not wording.is_taken("armed") and not wording.is_taken("equipped"):
        yield r"(?:is|are) (?:armed|equipped) with(?= (?:an? )?<kind>)", "has"
        yield r"(?<!not )(?:armed|equipped) with(?= (?:an? )?<kind>)", "with"
    for harm in filter(
        None, (re.fullmatch(r"is ((hit|wound)(?:ed)?)", each) for each in wording.lexicon.labels["event"])
    ):
        yield rf"(when an? {KINDS}) (?:gets {harm[1]}|(?:takes|suffers|receives) an? {harm[2]})", rf"\1 {harm[0]}"
    if len(won := [each for each in wording.vocabulary.states if re.match("Victor|Winner", each)]) == 1:
        yield r"wins(?: the (?:game|battle))?(?=$| if | unless )", f"is {won[0]}"
    if "can see" in wording.lexicon.labels["relation"]:
        yield r"(see) anything", r"\1 any Unit"
        yield (
            rf"\A\s*({KINDS}) (?:cannot be seen|can't be seen|are not visible|are invisible)\Z",
            r" Units cannot see \1",
        )
        yield (
            rf"\A\s*({KINDS}) (?:cannot|can't) be seen from ((?:more|further) than \S+(?: inches)? away)\Z",
            r" a Unit cannot see \1 \2",
        )
    yield from _sides(wording)
    if "charges" in wording.lexicon.labels["relation"]:
        yield r"on the charge$", "while charging"
    if "is in" in wording.lexicon.labels["relation"]:
        placed = r"(?:located|situated|positioned|standing|stationed)"
        yield rf"(?:{placed} (?:in|inside|within)|occupying)(?= (?:an? |the |any )?<terrain>)", "in"
        yield r"within(?= (?:an? |any )?<terrain>\b(?!'s))", "in"
        yield rf"{placed} on(?= (?:an? |the |any )?<terrain>)", "on"
        yield r"(?:occupies|occupy|(?:stands?|stays?|remains?) in)(?= (?:an? |the |any )?<terrain>)", "is in"
    deed = r"(?P<verb>[a-z]+ing)(?P<rest>(?: [a-z]+)?? an? <kind>(?: <kind>)*|)"
    yield (
        rf"\A\s*(?:upon|on|after) {deed}, (?P<who>(?:an? )?{KINDS}) (?P<effect>(?:{_EFFECT}|is) [^\n]+)\Z",
        partial(_at_its_event, wording),
    )
    yield rf"\A\s*(?P<who>(?:an? )?{KINDS}) {deed} (?P<effect>{_EFFECT} [^\n]+)\Z", partial(_at_its_event, wording)
    yield (
        r"(?:(?<=then )|(?<=: )|(?<=, ))no (?:other )?(<unit>(?:(?:,| or) <unit>)* or <unit>) (?:may|can)",
        partial(_none_of, wording),
    )
    yield (
        r"\A\s*(<unit>) (?:that are )?((?:within \S+(?: inches)? of|\w+ to|in contact with)) (?:each "
        r"other|one another) ([a-z ]+)\Z",
        partial(_mutual, wording),
    )


def _sides(wording: Wording) -> Iterator[Rewrite]:
    """Whose side things are on, and what holds between any two."""
    yield rf"(?:one of )?{ITS} own (friend)s", r"a \1"
    yield r"\A\s*(?:any |all )?(?:two )?(<unit>) belonging to(?= the same| different)", r" \1 that belong to"
    yield r"\A\s*any two (<unit> (?:in|of) the same)", r" \1"
    yield (
        r"\A\s*(?:any )?two (<unit>) ([a-z ]+?) (?:if|when) (?:they are ([^\n]+? (?:of|to|with)) (?:each "
        r"other|one another)|(the distance between them is [^\n]+))\Z",
        partial(_of_a_pair, wording),
    )


def _of_a_pair(wording: Wording, found: re.Match[str]) -> str:
    """`two Units are adjacent if they are within 1" of one another`."""
    one = with_article(wording.kind(found[1]) or "")
    test = f"{one} (first) is {found[3]} {one} (second)"
    if found[4]:
        test = found[4].replace("between them", f"from {one} (first) to {one} (second)")
    said = _between_two(wording, found[2])
    return f" if {test} then the first {said} the second" if said else found[0]


def _between_two(wording: Wording, words: str) -> str:
    """The book's relation for `touch`, `are adjacent` or `can see each other`, or else nothing."""
    verb, *rest = words.removesuffix(" each other").split()
    said = " ".join(("is" if verb == "are" else verb if verb == "can" else third_person(verb), *rest))
    return next(
        (each for each in (said, f"{said} to", f"{said} with") if each in wording.lexicon.labels["relation"]), ""
    )


def _at_its_event(wording: Wording, found: re.Match[str]) -> str:
    """`on entering a Marsh, Cavalry become Shaken`, `a Unit entering a Marsh becomes Shaken`."""
    verbs = {each.split()[0] for each in wording.lexicon.labels["event"]}
    verb = next((each for each in sorted(verbs) if found["verb"] in map(present_participle, base_forms(each))), "")
    *states, noun = found["who"].removeprefix("an ").removeprefix("a ").split()
    who, (effect, _, rest) = " ".join((*states, wording.kind(noun) or noun)), found["effect"].partition(" ")
    effect = effect if effect.endswith("s") else third_person(effect)
    return f" when {with_article(who)} (doer) {verb}{found['rest']}, the doer {effect} {rest}" if verb else found[0]


def _none_of(wording: Wording, found: re.Match[str]) -> str:
    """`no Gun or Guard may …`. With `other`, the rule must have no Unit of its own for them to be other than."""
    earlier = wording.pattern(r"an? (?:<kind> )*<unit>")
    if " other " in found[0] and earlier.search(found.string, 0, found.start()):
        return found[0]
    return f"a Unit that is {found[1]} may not"


def _mutual(wording: Wording, found: re.Match[str]) -> str:
    """`Units within 1" of each other touch`."""
    one, said = with_article(wording.kind(found[1]) or ""), _between_two(wording, found[3])
    return f" if {one} (first) is {found[2]} {one} (second) then the first {said} the second" if said else found[0]
