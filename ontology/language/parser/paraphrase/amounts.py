"""Modifiers, numbers and dice: `a penalty of two`, `begins the game with`, `its stress is cleared`, `a roll of 2D6`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.paraphrase.rewriting import IT, ITS, KINDS, Rewrite, Wording
from rulewright.ontology.model.axioms import label

_COUNTS = {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_COUNT = rf"\d+|{'|'.join(_COUNTS)}"
_VALUE = r'\d+(?:"| inch(?:es)?|cm)?'
_DICE = r"\d*D\d+"
_OWNED = rf"{ITS} <owned>|the <owned> of the [\w-]+|the [\w-]+'s <owned>"


def _signed(sign: str, count: str) -> str:
    return sign + _COUNTS.get(count.casefold(), count)


def _rolled(found: re.Match[str]) -> str:
    event, dice, verb, added, faces, test = found.groups()
    taken = bool(verb) and verb.casefold().startswith("sub")
    if taken and re.search(r" (?:and|plus|minus|[-+]) ", added):
        return found[0]
    further = f" {'-' if taken else '+'} {added}" if added else ""
    return f"{event} and {dice}{further} is {faces or test}, "


_MODIFIERS: tuple[Rewrite, ...] = (
    (r"(?:is|are)(?: considered to be)? in (<modifier>)(?=$|,| if | unless | while )", r"gets \1"),
    (
        r"(?:cannot|can't|(?:may|can) (?:not|never)) (?:claim|get|gain|have|receive|benefit from) (<modifier>)",
        r"does not get \1",
    ),
    (r"(?:receives?|gets?|gains?) no benefit from (<modifier>)", r"does not get \1"),
    (rf"(loses?) (?:{ITS}|the) (<modifier>)(?: bonus| modifier)?", r"\1 \2"),
    (r"\A\s*(?:there is no (<modifier>)|(<modifier>) does not apply) (against [^\n]+)\Z", r" Units do not get \1\2 \3"),
    (r"\A\s*(<modifier>) is lost if the (<unit>)", r" a \2 does not get \1 if it"),
    (
        r"(gets? [+-]\d+ (to <purpose>))(?:;|,? and) ((?:(?:<kind>|<level>s?) )+gets? [+-]\d+)(?: to (<purpose>))?\Z",
        lambda found: f"{found[1]} and {found[3]} {f'to {found[4]}' if found[4] else found[2]}",
    ),
    (r"the benefits? of (<modifier>)", r"\1"),
    (rf"a (?:bonus|modifier) of \+?({_COUNT})(?= (?:to|on|in) )", lambda found: _signed("+", found[1])),
    (rf"a (?:penalty of -?|modifier of -)({_COUNT})(?= (?:to|on|in) )", lambda found: _signed("-", found[1])),
    (
        rf"([+-]\d+(?: penalty| bonus| modifier)?) (?:to|on) (?:all |any )?(?:(?:of )?{ITS} )?(<purpose>) "
        r"(?:rolls|tests|checks)",
        r"\1 to \2",
    ),
    (rf"([+-]\d+(?: penalty| bonus| modifier)?) (?:to|on) {ITS} (<purpose>)(?! total)", r"\1 to \2"),
    (
        rf"(?:has|have) {ITS} (<purpose>) (reduced|increased) by ({_COUNT})",
        lambda found: f"gets {_signed('+' if found[2] == 'increased' else '-', found[3])} to {found[1]}",
    ),
    (r"\A\s*all (<purpose>) (?:is at|suffers|gets) ([+-]\d+)", r" Units get \2 to \1"),
    (
        rf"\A\s*(<terrain>) (?:provides?|gives?|grants?|confers?) (<modifier>) to (?:any |all )?({KINDS}) "
        r"(?:in|inside|within|on) (?:them|it)\Z",
        r" \3 in \1 get \2",
    ),
    (
        rf"\A\s*(an? {KINDS}) (?:gives|grants|confers) (<modifier>|[+-]\d+ to <purpose>) to (?:all |any "
        rf"|every )?((?:friendly |enemy )?{KINDS}|friends|enemies) (within {_VALUE})(?: of {IT}| of him| of her)?\Z",
        r" \3 \4 of \1 get \2",
    ),
)
_NUMBERS: tuple[Rewrite, ...] = (
    (
        r"(<unit>) at or (below|above) (\d+ <owned>)",
        lambda found: f"{found[1]} with at {'most' if found[2] == 'below' else 'least'} {found[3]}",
    ),
    (r"(?<=, )(?:take away|cross off|mark off)(?= \S+ <owned>$)", "remove"),
    (rf"(when [^\n]+(?:,| then) {IT}) must (spend|pay|lose|discard)(?= \S+ <owned>\b)", r"\1 \2s"),
    (
        rf"\A\s*(?:by default, ((?:an? |all |every )?{KINDS}) ha(?:s|ve) (\d+ <owned>)|((?:an? |all "
        rf"|every )?{KINDS}) ha(?:s|ve) (\d+ <owned>) by default)\Z",
        r" \1\3 starts with \2\4",
    ),
    (r"sheds?(?= \S+ <owned>\b)", "loses"),
    (r"(the (?:turn|round)) (?:number|counter|marker)", r"\1"),
    (r"(<number>(?: of the [\w-]+)? is (?:reduced|increased) by \w+) points?", r"\1"),
    (r"is (?:reduced|lowered|downgraded)(?: by)? (\w+) (?:level|step|grade)s?", r"drops \1 level"),
    (r"is (?:raised|improved|upgraded)(?: by)? (\w+) (?:level|step|grade)s?", r"improves \1 level"),
    (r" \((?:but )?(?:never|not) (?:below|less than) (\d+)\)", r", to a minimum of \1"),
    (r" \((?:but )?(?:never|not) (?:above|more than) (\d+)\)", r", to a maximum of \1"),
    (r"(more [a-z ]+ than) (?:every|each|all) other(?= <kind>)", r"\1 any other"),
    (r"(?:has|have) (?:fallen|dropped) (?:below|under)", "is less than"),
    (r"(?:has|have) risen (?:above|over)", "is more than"),
    (r"(?:has|have) (?:fallen|dropped|been reduced) to(?= \d+(?! or))", "is at most"),
    (r"(whose <owned>) is reduced to (?:0|zero)", r"\1 is at most 0"),
    (r"(has|have) had(?= (?:\w+ ){1,4}<owned>\b)", r"\1"),
    (r"(?:has|have) run out of(?= <owned>\b)", "has no"),
    (r"without(?: any)?(?= <owned>\b)", "with no"),
    (r"having(?= (?:at least |at most |more than |less than |fewer than )?\d+ (?:or \w+ )?<owned>\b)", "with"),
    (
        r"(<unit>) (below|under|above|over) (\d+ <owned>)",
        lambda found: f"{found[1]} with {'less' if found[2] in ('below', 'under') else 'more'} than {found[3]}",
    ),
    (r"scores(?= (?:at least|at most|more than|fewer than|no|\d+ or (?:more|fewer))(?: \d+)? <owned>\b)", "has"),
    (r"with only(?= \d| one )", "with"),
    (r"(<number>) (?:go(?:es)? back|returns?|resets?|reverts?) to", r"\1 becomes"),
    (rf"(?:all (?:of )?)?({_OWNED}) (?:is|are) (?:removed|cleared)", r"\1 becomes 0"),
    (r"(use|spend)s? up(?= \w+ <owned>\b)", r"\1s"),
    (r"(loses?|gains?) (?:an amount|a number) of (<owned>) equal to", r"\1 \2 equal to"),
    (r"(goes|go) (up|down)(?= (?:\d*D)?\d+(?:,|$| and | if | unless ))", r"\1 \2 by"),
    (r"(?:heals?|restores?)(?= \S+ (?:health|hp|hit points?|life|lives)\b)", "gains"),
    (r"(?:earns?|is awarded|collects?)(?= \S+ <owned>\b)", "gains"),
    (
        r"(?:(?:advance|increment) (the <number>)|(the <number>) advances)(?: by (\w+))?(?=,| and |$)",
        lambda found: f"{found[1] or found[2]} goes up by {found[3] or 1}",
    ),
    (rf"({_OWNED}),? halved(?! if| when| for)", r"half \1"),
    (rf"({_OWNED}) doubled(?! if| when| for)", r"twice \1"),
    (r"(?<!halved) \((?:round|rounded|rounding)(?: fractions)? (up|down)\)", r", rounded \1"),
    (r"(starts? at \S+) by default", r"\1"),
    (r"worse than(?= \d+:\d)", "less than"),
    (r"better than(?= \d+:\d)", "more than"),
    (
        r"(?:(?:begin|start)s? (?:the (?:game|battle)|play|out|off)|begins?) with(?= (?:an? )?(?:\S+ )?<owned>\b)",
        "starts with",
    ),
    (r"\A\s*the (?:starting|initial) (<owned> of [^\n]+?) is", r" the \1 starts at"),
    (rf"\A\s*({KINDS}): (?=<owned> \d)", r" \1 have "),
)
_ROLLS: tuple[Rewrite, ...] = (
    (rf"an? ({_DICE}) (?:roll|result|throw)(?= exceeds| beats| equals| \+| -)", r"\1"),
    (
        rf"(when [^,\n]+), (?:{IT} )?rolls? (?:an? )?({_DICE}) and (?:{IT} "
        r")?((?:loses|gains|becomes|stops) [^,\n]+?) on an? (\d+(?:\+| or more| or less)?)\Z",
        r"\1 and \2 is \4, it \3",
    ),
    (r"two dice(?= is| beats?| exceeds?)", "2D6"),
    (rf"(?:an?|the) (?:roll|result|throw|total|score) (?:of|on) (?:an? )?({_DICE})(?= is| beats| exceeds| \+)", r"\1"),
    (rf"(?:an? )?({_DICE}) comes up(?: as)?(?: an?)?", r"\1 is"),
    (
        rf"(?<=and )(?:{IT} )?rolls (?:an? )?((?:under |over |less than |more than |at least |at most "
        rf")?(?:\d+(?:\+| or \w+)?|{ITS} [a-z]+)) on (?:an? )?({_DICE})",
        r"\2 is \1",
    ),
    # roll a D6 and add its skill. On a 5 or more the target is hit
    (
        rf"(when(?:ever)? [^,\n]+), (?:(?:{IT}|the \w+) )?rolls? (?:an? )?({_DICE})(?: and (adds?|subtracts?) "
        r"([^.,:;\n]+?))?(?:[:;,.]|,? and) "
        r"(?:on an? (?:total |roll |score )?(?:of )?(\d+(?:\+|-\d+| or \w+)?)|if the "
        r"(?:result|roll|score|total) is ([^,\n]+),),? "
        r"(?!.*\b(?:on an? \d|result|roll|score|otherwise|if)\b)",
        _rolled,
    ),
)


def in_plain_amounts(wording: Wording, text: str) -> Iterator[Rewrite]:
    # A modifier changes no number, so `+1 to its move` is a mistake where the book has both.
    numbers = {each.casefold() for each in wording.numbers}
    aimed = any(
        each.casefold() in numbers and each.casefold() in text.casefold() for each in wording.lexicon.purposes.spellings
    )
    yield from (*(() if aimed else _MODIFIERS), *_NUMBERS, *_ROLLS)
    if not re.search(r"(?i)\bwhen", text):  # With no event, to reach a value is to be there.
        yield r"(if [^,\n]*<number>[^,\n]*?) (?:drops?|falls?) to(?= \d+(?! or))", r"\1 is at most"
        yield r"(if the <number>) reaches(?= \d+)(?! 0)", r"\1 is at least"
    if "move" in numbers:
        moving = rf"\A\s*(<kind>) moves? ({_VALUE})(?:(?:,|,? and) <kind> {_VALUE})+\Z"
        yield moving, lambda found: f" {found[1]} have move {found[2]}{found.string[found.end(2) :]}"
        yield (
            rf"(?<!have )(?<!has )(?<!with )(?:(?:may|can) )?moves? (?:at )?({_VALUE})(?: (?:per|a|each) "
            r"turn)?(?=$|,| if )",
            r"moves \1",
        )
    yield rf"({_COUNT}|{_DICE}) (<owned>) points?", r"\1 \2"
    yield r"\A\s*(<owned>) is ([^\n]*)\Z", partial(_of_anything, wording)
    listed = rf"(?:,|,? and) (<kind>) ({_VALUE})"
    yield (
        rf"\A\s*(<kind>) ha(?:s|ve) (?:an? )?(<owned>)(?: of)? ({_VALUE})(?:{listed})+\Z",
        partial(_each_its_own, wording, listed),
    )
    yield (
        r"\A\s*(<kind>) start with (\d+) (<owned>)(?:,|,? and) (?:all )?other (<kind>) with (\d+)\Z",
        lambda found: _each_with(wording, found[3], "starts at", [found.group(1, 2), found.group(4, 5)]),
    )
    yield (
        r"\A\s*(?:all |every |an? )?(<kind>) (?:starts?|begins?)(?: out| off| the game)?(?: as)? (<level>)\Z",
        partial(_at_a_level, wording),
    )
    for period in ("turn", "round"):
        if f"game {period}" in wording.numbers and period not in wording.numbers:
            yield rf"the {period}(?= is| goes)", f"the game {period}"


def _of_anything(wording: Wording, found: re.Match[str]) -> str:
    """`allowance is move`: a formula for whatever has these numbers."""
    number = next(
        each for each in wording.vocabulary.of_sort("number") if label(each.pattern).casefold() == found[1].casefold()
    )
    owned = wording.pattern(r"(?<!its )(?<!the )(?<!'s )<owned>(?! of| total)")
    if not owned.search(found[2]):
        return found[0]
    return f" the {found[1]} of {with_article(number.kinds[0])} is {owned.sub(lambda name: f'its {name[0]}', found[2])}"


def _each_its_own(wording: Wording, listed: str, found: re.Match[str]) -> str:
    """`Pistols have a range of 8", Shotguns 6" and Rifles 24"`."""
    more = wording.pattern(listed)
    pairs = [found.group(1, 3), *(each.groups() for each in more.finditer(found[0]))]
    return _each_with(wording, found[2], "is", pairs)


def _at_a_level(wording: Wording, found: re.Match[str]) -> str:
    """`Units start out Regular`."""
    lexicon = wording.lexicon
    numbers = [each for each in lexicon.sole_numbers if lexicon.levels[each.scale or ""].get(found[2])]
    return (
        _each_with(wording, label(numbers[0].pattern), "starts at", [found.groups()]) if len(numbers) == 1 else found[0]
    )


def _each_with(wording: Wording, number: str, verb: str, values: Iterable[Sequence[str]]) -> str:
    said = (f"the {number} of {with_article(wording.kind(kind) or kind)} {verb} {value}" for kind, value in values)
    return " " + " and ".join(said)
