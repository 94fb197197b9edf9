"""Short ways to point back or to leave words out, each written in full. These assume nothing, so they have no note."""

import re
from collections.abc import Iterator

from rulewright.ontology.language.english import base_form, third_person, with_article
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.patterns import compiled

_KIND = r"[A-Z][\w-]*(?: [A-Z][\w-]*)*"
_FACES = r"on an? (?:\d\+|\d(?:-\d| or \d)?)"
_IN_FULL = (
    # has a better quality than the defender
    (
        r"\b(the [\w-]+) has (?:an? )?(better|worse) ([a-z]+) than (the [\w-]+)\b(?!')",
        r"the \3 of \1 is \2 than the \3 of \4",
    ),
    # gets -1 to hit if it is Shaken, and another -1 if it is Prone
    (
        r"(\bgets [+-]\d+ (to \w+) if [^,]+),? and (?:another|a further|an additional|an extra) ([+-]\d+) if ",
        r"\1, and it gets \3 \2 if ",
    ),
    # for each Unit it has
    (rf"\b(for (?:each|every)(?: \d+)? {_KIND}) (?:that )?it (?:has|owns)\b", r"\1 that belongs to it"),
    # if the number of Cards a House holds is
    (
        rf"\b(if|and) (the number of {_KIND}) (?:that )?an? ({_KIND}) ([a-z]+s is )",
        r"\1 there is a \3 and \2 that the \3 \4",
    ),
    # carries a Banner or is near a friend carrying one
    (rf"\b(an? {_KIND})( [^A-Z]* (?:with|carrying|carries|has|holding)) one\b(?! [A-Za-z]*[A-Z])", r"\1\2 \1"),
    # when a Lord rallies, so does every friend
    (rf"(\bwhen an? {_KIND} ([a-z]+s|becomes {_KIND}), )so does ([^,]+)$", r"\1\3 \2"),
    # counts its armour as 2 higher
    (r"\b(?:counts|treats) its ([a-z]+(?: [a-z]+)?) as (?:being )?(\d+) (?:higher|more|greater)\b", r"gets +\2 to \1"),
    (r"\b(?:counts|treats) its ([a-z]+(?: [a-z]+)?) as (?:being )?(\d+) (?:lower|less)\b", r"gets -\2 to \1"),
    # its armour is 1 more than normal
    (r"\b(is|are) (\d+) (?:more|higher|greater) than (?:normal|usual)\b", r"\1 \2 higher"),
    (r"\b(is|are) (\d+) (?:less|lower) than (?:normal|usual)\b", r"\1 \2 lower"),
    # half or less of its strength
    (r"\bhalf or (?:less|fewer) (?:of|than) ", "at most half "),
    (r"\bhalf or more (?:of|than) (?=its [a-z])", "at least half "),
    # Starving Units lose 1 courage each
    (r"(\b(?:lose|gain|take|suffer|regain|both \w+) (?:\d*D)?\d+ [a-z]+) (?:each|apiece)(?=$|,| and | if )", r"\1"),
    # a Unit with a Banner, or within 6" of a Lord, gets
    (
        rf"(: )(an? ({_KIND})) with ([^,]+?),? or ((?:within|in|on|next to|adjacent to) [^,]+?),? "
        r"((?:gets|may|must|cannot) .+)",
        r"\1if \2 (first) has \4 or is \5 then the first \6",
    ),
)


def in_full(lexicon: Lexicon, text: str, rule: str) -> Iterator[Repair]:
    """`text` is the line at fault, and `rule` all the lines of its rule."""
    line = text
    for short, long in _IN_FULL:
        line = compiled(short).sub(long, line)
    line = re.sub(
        rf"\b(it|the [\w-]+) becomes {_KIND} {_FACES}(?:(?:,|,? and|,? or) {_KIND} {_FACES})+$", _by_face, line
    )
    line = _with_its_last_words(line, rule.partition(text)[0])
    line = _of_two(_with_its_object_twice(lexicon, line))
    yield from [Repair(line, reworded=True)] * (line != text)
    yield from _with_its_object_last(lexicon, text, rule)


def _with_its_last_words(line: str, earlier: str) -> str:
    """`the upper is on a Hill and the lower is not`."""
    end = r"(?=,| and | then | unless |\s*$)"
    if not (short := re.search(rf"\b(?:and|but|unless) the [\w-]+ (is|does|has)( not|n't| too| none)?{end}", line)):
        return line
    said = re.findall(
        rf"\b(?:the [\w-]+|an? {_KIND}(?: \([\w -]+\))?) ([a-z]+s (?:(?!,| and | but ).)+)",
        earlier + line[: short.start()],
    )
    verb, _, rest = said[-1].strip().partition(" ") if said else ("", "", "")
    if not rest or rest.startswith("not ") or (verb == "is") != (short[1] == "is"):
        return line
    denied = short[2] in (" not", "n't", " none")
    words = verb if not denied else "is not" if verb == "is" else f"does not {base_form(verb)}"
    if denied and verb == "has":
        words, rest = "has no", re.sub(r"^an? ", "", rest)
    return f"{line[: short.start(1)]}{words} {rest}{line[short.end() :]}"


def _with_its_object_twice(lexicon: Lexicon, line: str) -> str:
    """`enters or leaves a Marsh`. Of a verb that the book has, its declaration tells whether it takes the object."""
    found = re.search(rf"\bwhen an? {_KIND} ([a-z]+s) or [a-z]+s( an? {_KIND})", line)
    if not found or any(each.split()[0] == found[1] for each in lexicon.labels["event"]):
        return line
    return f"{line[: found.end(1)]}{found[2]}{line[found.end(1) :]}"


def _of_two(line: str) -> str:
    """`two Units touch if the distance between them is 0`, `a Unit can see a Unit unless either is Hidden`."""
    if found := re.fullmatch(rf"(.*: )[Tt]wo ({_KIND})s (can [a-z]+|[a-z]+)(?: each other)?( (?:if|unless) .+)", line):
        one, verb = with_article(found[2]), found[3] if " " in found[3] else third_person(found[3])
        lead, said = found[1], f"{one} (first) {verb} {one} (second){found[4]}"
    elif found := re.fullmatch(rf"(.*: )(an? {_KIND})( [a-z ]+ an? {_KIND})( (?:if|unless) either .+)", line):
        lead, said = found[1], f"{found[2]} (first){found[3]} (second){found[4]}"
    else:
        return line
    said = said.replace("distance between them", "distance from the first to the second")
    return lead + re.sub(
        r" either(?: of them)? ((?:is|has) (?:(?! and | or ).)+)$", r" the first \1 or the second \1", said
    )


def _by_face(found: re.Match[str]) -> str:
    """`becomes Shaken on a 1 or 2 and Routed on a 6`. Overlaps and middle bands are left alone."""
    results, faces = [], list[int]()
    for state, low, plus, high in re.findall(rf"({_KIND}) on an? (\d)(\+?)(?:(?:-| or )(\d))?", found[0]):
        first, last = int(low), 6 if plus else int(high or low)
        faces += range(first, last + 1)
        if 1 < first < last < 6 or (f"{low} or {high}" in found[0] and last != first + 1):
            return found[0]
        test = low if first == last else f"at most {last}" if first == 1 else f"at least {first}"
        results.append(f"{found[1]} becomes {state} if D6 is {test}")
    return ", and ".join(results) if len(set(faces)) == len(faces) and max(faces) <= 6 else found[0]


def _with_its_object_last(lexicon: Lexicon, text: str, rule: str) -> Iterator[Repair]:
    """`each Tower that it holds` needs the relation of the rule's first thing to a Tower."""
    for found in re.finditer(rf"\b({_KIND}) (?:that |which )?(?:it|the ({_KIND})) ([a-z]+s)\b(?! an? | the |\d)", text):
        named = (lexicon.kinds.get(each) for each in re.findall(r"\b[A-Z][\w-]*", found[2] or rule.partition(":")[2]))
        subject = next((each for each in named if each and each not in lexicon.vocabulary.states), None)
        held = lexicon.kinds.get(found[1]) or lexicon.plurals.get(found[1])
        if subject and held and found[3] not in ("is", "has", "was", "does", "gets", "becomes", "loses", "gains"):
            yield Repair(text, (f"relation: {with_article(subject)} {found[3]} {with_article(held)}",))
