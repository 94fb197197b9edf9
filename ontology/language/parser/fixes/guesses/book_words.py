"""Usual ways to say what the book has other words for. Nothing is declared, so the book's rules still apply."""

import re
from collections.abc import Iterator, Sequence

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.paraphrase.names import TEST, other_verbs, verb_forms
from rulewright.ontology.language.patterns import compiled
from rulewright.ontology.model.axioms import label

# Verbs that few games tell apart, in their base forms.
_SAME_VERBS = (
    "carry|be armed with|be equipped with|wield",
    "can see|have line of sight to|have LOS to|see",
    "be adjacent to|be next to|be in base contact with|be in contact with|touch",
    "end|finish",
    "belong to|be part of",
)
_OF_A_NUMBER = r"(?:points?|value|rating|score|level|factor|stat|allowance|characteristic)"
_SO_MANY = (
    r"(?<!least )(?<!most )(?<!than )(?<!exactly )(?<!every )\b([2-9]|two|three|four) (?=enem|friend|other |[A-Z])"
)
_ROLL = r"\b(?:the|its|an?) (?:die roll|dice roll|roll|result|die|dice)\b(?! of| on)"


def reworded(lexicon: Lexicon, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str]) -> Iterator[Repair]:
    """The line with a declared term for a usual synonym, for its initials, or for a longer or shorter name."""
    head = re.match(r"(?i)\s*rule [^:]*:|", mistake.source)
    lead, said = mistake.source[: head.end() if head else 0], mistake.source[head.end() if head else 0 :]
    known = " ".join(pattern for _, pattern in lexicon.vocabulary.signatures)
    rule, prose = " ".join(lines), book.prose_at(mistake.place)
    wordings = (
        *_verbs(lexicon),
        *_other_names(lexicon, said, known),
        *_of_two(lines),
        *_changes(lexicon),
        (r"(D\d+ is) a natural", r"\1"),
    )
    for words, name in (*wordings, *_totals(lexicon, rule, prose)):
        if (line := compiled(rf"(?<![\w-]){words}(?![\w-])").sub(name, said)) != said:
            yield Repair(lead + line)
    if (line := re.sub(r"\b(?:iff|if and only if)\b", "only if" if " may " in said else "if", said)) != said:
        yield Repair(lead + line, note="" if " may " in said else "another rule, or a player, may still make it so")
    faces = said.replace("D6 is even", "D6 is 2, 4 or 6").replace("D6 is odd", "D6 is 1, 3 or 5")
    if listed := re.search(r"\b(?:and|if) (\d*D\d+) is (\d+(?:, \d+)*,? or \d+)", faces):
        tests = " or ".join(f"the roll is {each}" for each in re.findall(r"\d+", listed[2]))
        yield Repair(f"{lead}{faces[: listed.start()]}let the roll be {listed[1]} and ({tests}){faces[listed.end() :]}")
    if (line := re.sub(_SO_MANY, r"\1 or more ", said)) != said:
        yield Repair(lead + line, note='for that many and no more, write "exactly"')
    if len(rolls := re.findall(_ROLL, rule)) == 1 and re.search(_ROLL, said) and not re.search(r"\d*D\d|\blet\b", rule):
        dice = re.findall(r"(?i)\b\d*D\d+\b|\btwo dice\b", prose)
        dice = [each.upper().replace("TWO DICE", "2D6") for each in dice] or ["D6"]
        if len(set(dice)) == 1 and re.search(r"\bwhen\b|\bat the ", rule):
            yield Repair(lead + re.sub(_ROLL, dice[0], said), note=f'"{rolls[0]}" is taken to be of {dice[0]}')


def _verbs(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    yield from other_verbs(lexicon, _SAME_VERBS)
    for verb in sorted({*lexicon.labels["action"], *lexicon.labels["relation"]} & {"shoot at", "fire at"}):
        yield from (("(?<=be )targeted", verb_forms(verb)[3]), ("(?:(?<=may )|(?<=not ))target", verb))
    for test in filter(None, map(TEST.fullmatch, lexicon.labels["event"])):
        name = test[1] or test[2]
        yield (
            rf"(?:must )?(?:(?:take|make|roll)s? (?:an?|its) {name} (?:test|check|roll)|rolls? (?:its |for )?{name})",
            test[0],
        )


def _changes(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Orders to change a number, and words that add nothing to a declared term."""
    numbers, purposes = (
        "|".join(map(re.escape, each)) or "$^" for each in (lexicon.labels["number"], lexicon.purposes.spellings)
    )
    owned = "|".join(
        re.escape(label(each.pattern)) for each in lexicon.vocabulary.of_sort("number") if len(each.kinds) == 1
    )
    yield (
        rf"(then|and|if|unless) (?:the )?({owned or '$^'})(?= (?:is|goes|drops|rises|increases|decreases|becomes) )",
        r"\1 its \2",
    )
    yield rf"({numbers}) - ?(\d+)$", r"\1 goes down by \2"
    yield rf"({numbers}) \+ ?(\d+)$", r"\1 goes up by \2"
    for deeds, verb, purpose in (("attacks", "attacks", "melee"), ("shots|shooting", "shoots at", "shooting")):
        said = rf"(?:{deeds}) (?:against|at|on) (.+?) (?:gets?|suffers?|(?:is|are) at) ([+-]\d+)$"
        yield from [(said, rf"a Unit (doer) gets \2 to {purpose} if the doer {verb} \1")] * bool(
            lexicon.purposes.get(purpose)
        )
    yield rf"(increase|decrease|reduce|raise|lower) ({numbers}) by", r"\1 its \2 by"
    yield r"(the (?:turn|round|year|day)(?: number)?) (?:increases|goes up)$", r"\1 goes up by 1"
    yield r"(may|must|can|cannot|not) (?:attempt|try|choose|elect|opt) to", r"\1"
    yield rf"([+-]\d+(?: penalty| bonus)? (?:to|on) (?:\w+ and )?(?:{purposes}|{numbers})) (?:tests|checks)", r"\1"
    for event in lexicon.labels["event"]:  # In a conclusion, this might be to change a number.
        if suffered := re.fullmatch(r"is (hit|wound)(?:ed)?", event):
            yield rf"(?:takes|suffers|receives) (?:an?|one|1) {suffered[1]}", event


def _totals(lexicon: Lexicon, rule: str, prose: str) -> Iterator[tuple[str, str]]:
    """`its shooting modifiers`. With no owner they are the first thing's, and with no purpose that of the prose."""
    added, purposes = r"(?:total )?(?:modifiers?|bonus(?:es)?|mods?)", lexicon.purposes.spellings
    first = re.search(r"\b(?:when|if) an? ((?:[A-Z][\w-]* )+)(?:\(([\w -]+)\))?", rule)
    owner = f"the {first[2] or first[1].strip()}" if first else ""
    for purpose in purposes:
        words = rf"(?:total )?(?:{re.escape(purpose)} {added}|{added} (?:to|for) {re.escape(purpose)})"
        yield rf"(?:(?<=its )|(?<=his )|(?<=their )|(?<='s )){words}", f"{purpose} total"
        yield rf"the {words}(?= of)", f"the {purpose} total"
        yield (
            rf"(?<=\+ )(?:the |any |all )?(?:{words}|{re.escape(purpose)} total)(?! of)",
            f"the {purpose} total of {owner}",
        )
    said = [each for each in purposes if stems(each) & stems(f"{prose} {rule}".replace("fire", "shoot"))]
    if len(meant := said or purposes) == 1 and owner:
        yield (
            rf"(?:(?<=\+ )|(?<=plus ))(?:the |any |all |its )?{added}(?! of| to| for)",
            f"the {meant[0]} total of {owner}",
        )


def _of_two(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Words that are said of one thing, and hold between two."""
    yield r"(is(?: not)?) friendly(?! [A-Z]| to)", r"\1 a friend"
    yield r"(is(?: not)?) hostile(?! [A-Z]| to)", r"\1 an enemy"
    yield r"is an enemy ([A-Z]\w+(?: [A-Z]\w+)*)", r"is an enemy and is \1"
    yield r"is a friendly ([A-Z]\w+(?: [A-Z]\w+)*)", r"is a friend and is \1"
    if len(labels := re.findall(r"[A-Z]\w* \(([\w -]+)\)", " ".join(lines))) == 2:
        one, other = (f"the {each}" for each in labels)
        for seen, seer in ((one, other), (other, one)):
            yield rf"{seen} is (?:visible|in sight|in line of sight)(?! to| of)", f"{seer} can see {seen}"


def _other_names(lexicon: Lexicon, said: str, known: str) -> Iterator[tuple[str, str]]:
    numbers, vocabulary = lexicon.labels["number"], lexicon.vocabulary
    for name in (*numbers, *vocabulary.kinds, *vocabulary.modifiers):
        words = name.split()
        if words[1:] and not lexicon.kinds.get(initials := "".join(each[0] for each in words).upper()):
            yield f"{re.escape(initials)}s?", name
    yield from (
        (f"{re.escape(each)} {_OF_A_NUMBER}", each)
        for each in numbers
        if not re.search(f"{re.escape(each)} {_OF_A_NUMBER}", known)
    )
    yield from ((f"(?i:{re.escape(each)} ?time)", each) for each in vocabulary.game_states)
    for name in numbers:
        first, _, last = name.rpartition(" ")
        short = first if re.fullmatch(_OF_A_NUMBER, last) else ""
        for each in filter(None, (short, last * (last == "points"))):
            if name not in said and sum(each in one.split() for one in numbers) == 1:
                yield (
                    rf"(?:(?<=\d )|(?<=its )|(?<=the )|(?<='s )|(?<=more )){re.escape(each.removesuffix('s'))}s?",
                    name,
                )
