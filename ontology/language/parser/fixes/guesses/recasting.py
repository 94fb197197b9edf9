"""Lines that no one rule or declaration can say, recast as the lines that come nearest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.ontology.errors import Edit
from rulewright.ontology.language.english import is_plural, listed, third_person, with_article
from rulewright.ontology.language.parser.fixes.restating.line_parts import with_its_roll_tested
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.loose.collectives import sides_in_full
from rulewright.ontology.language.printer.book_printer import signature_words

_NUMERALS = ("one", "two", "three", "four")
_MAIN_VERB = (
    r"(?<!that )(?<!which )(?<!who )(?<!its )\b(?:is|are|may|must|can|cannot|never|has|have|do|does"
    r"|(?:get|gain|lose|become|stop|take|suffer|add|subtract|move|re-?roll|start|ignore)s?|goes)\b"
)
_LIMIT = rf"(?:no more than|at most|up to|only) (\d+|{'|'.join(_NUMERALS)})"


class Repair(NamedTuple):
    """The `line` as it should be, and the `declarations` to add. `near` is the name that it puts right, if any.

    The `note` says what the fix leaves unsaid. One that is `reworded` on purpose is not compared with its line.
    Any other lines that it changes are `elsewhere`.
    """

    line: str
    declarations: tuple[str, ...] = ()
    near: str = ""
    note: str = ""
    reworded: bool = False
    elsewhere: tuple[Edit, ...] = ()


def recast(lexicon: Lexicon, text: str) -> Iterator[Repair]:
    head = re.match(r"(?i)\s*(?:rule ([^:]+?)(?: overrides [^:]+)?: *)?", text)
    lead, name = (head[0], head[1]) if head else ("", "")
    said = text[len(lead) :].removesuffix(".")
    yield from _as_impossible(lexicon, said)
    yield from _as_a_family(lexicon, said)
    if name:
        yield from (Repair(lead + each) for each in sides_in_full(lexicon, said))
        yield from _as_a_cost(lexicon, lead, said)
        yield from _of_all(lead, said)
        yield from _beside_its_subject(lead, said)
        yield from _whichever_of_two(lead, name, said)
    yield from _as_several(lexicon, lead, name, said) if name else ()
    yield from _one_or_the_other(lexicon, lead, name, said) if name else _as_declarations(lexicon, said)


def one_by_one(text: str, lines: Sequence[str]) -> Iterator[Repair]:
    """The last conclusions of a line as a second rule, with the same conditions."""
    head = re.match(r"(?i)\s*(rule [^:]+?)((?: overrides [^:]+)?:)", lines[0])
    rule = " ".join(each.partition("#")[0].strip() for each in lines)
    tests = re.match(r"(?i)[^:]*:( (?:if|when|unless|at|in|on|during|from) .+?(?: then\b|,(?!.* then )))", rule)
    if not head:
        return
    # Only a rule of this name reads the first one's dice.
    suffix = "same-roll-2" if tests and re.search(r"(?i)\b\d*D\d", tests[1]) else "b"
    lead, code = f"{head[1]}-{suffix}{head[2]}{tests[1] if tests else ''}", text.partition("#")[0].rstrip()
    usual = note = f"whatever overrides {head[1][5:]} must name both rules"
    concluding = re.search(r"\bthen\b", rule.partition(code.strip())[0]) or not re.search(r"\bthen\b", rule)
    if concluding and (later := re.match(r"(\s*)and (.+)", code)):
        yield Repair(f"{later[1]}# see {head[1]}-{suffix}", (f"{lead} {later[2]}",), note=note)
    opened = re.search(r"\bthen |, (?!.* then )" if tests else ": ", code)
    # A condition after the last of them might be for them all.
    if not opened or re.search(r" (?:if|unless|when|while) ", re.sub(r", or \S+ if ", "", code[opened.end() :])):
        return
    said = code[opened.end() :]
    for joint in reversed(list(re.finditer(r",? (and|but|n?or) ", said))):
        before, rest = said[: joint.start()], with_its_roll_tested(said[joint.end() :])
        note = usual
        if rest != said[joint.end() :]:
            note = f"the roll is taken to be a D6, for the last conclusion alone; {note}"
        # In `a Tank or a Drone within 12"`, and `attacked or shot at by Guns`, the last words may be for both.
        tail = re.search(r" (?:by|within|that|which) .+", rest) if joint[1].endswith("or") else None
        alone = not re.search(r" (?:by|within|that|which) ", re.split(_MAIN_VERB, before)[-1])
        kept = before + (tail[0] if tail and alone else "")
        note = f'"{tail[0].strip()}" is taken to be for both; {usual}' if tail and kept != before else note
        denial = list(re.finditer(r"\b(?:not|cannot|never|no)\b", before))[-1:]
        # In `may punch or kick an enemy`, the object is of both.
        if re.search(r"\b(?:may|can) \w+$", before) and (aimed := re.fullmatch(r"\w+( (?:an?|any) .+)", rest)):
            both = f"{lead} {before.rpartition(' ')[0]} {rest}"
            yield Repair(code[: opened.end()] + before + aimed[1], (both,), note=note)
        valued = re.fullmatch(r"(.* )[+-]\d+( to \w+).*", before)
        if valued and (second := re.fullmatch(r"([+-]\d+)( to \w+)?(.*)", rest)):
            said_again = f"{valued[1]}{second[1]}{second[2] or valued[2]}{second[3]}"
            yield from [Repair(code[: opened.end()] + before, (f"{lead} {said_again}",), note=note)] * (
                joint[1] != "or"
            )
        elif bool(denial) == joint[1].endswith("or") or re.search(
            r"\b(?:may|can) \w+(?: (?:at|on|into))? an? (?!.*(?:than|except))", before
        ):
            # The second may share the first words of the first: as many as read, and at least any denial.
            ends = [each.end() for each in re.finditer(" ", before) if not denial or each.start() >= denial[0].end()]
            # Any words that describe a shared subject are shared too.
            verb = re.search(_MAIN_VERB, before)
            ends = [each for each in ends if verb and each >= verb.start()]
            for end in (*[0] * (not denial), *ends[:5]):
                yield Repair(code[: opened.end()] + kept, (f"{lead} {before[:end]}{rest}",), note=note)


def _of_all(lead: str, said: str) -> Iterator[Repair]:
    """`… if every other Unit is Dead or Fled`: there is none that is not."""
    name = r"[A-Z][\w-]*(?: [A-Z][\w-]*)*"
    if found := re.fullmatch(rf"(.+) if (?:every|each) (other )?({name}) is ({name}(?: or {name})*)", said):
        one = f"another {found[3]}" if found[2] else with_article(found[3])
        note = "this also holds where there is none at all"
        yield Repair(f"{lead}{found[1]} unless {one} is not {found[4]}", note=note, reworded=True)


def _beside_its_subject(lead: str, said: str) -> Iterator[Repair]:
    """`a Squad may board a Truck in the same Hex`."""
    subject = re.match(r"(?:an?|every|each) (?:[a-z]+ )?((?:[A-Z][\w-]* )+)(?:may|can|must|gets) ", said)
    if subject and (same := re.search(r"\bthe same [A-Z]\w+\b(?! as )", said)):
        yield Repair(f"{lead}{said[: same.end()]} as the {subject[1].strip()}{said[same.end() :]}")


def _whichever_of_two(lead: str, name: str, said: str) -> Iterator[Repair]:
    """`when a Unit fights a Unit, the Unit with the lower score …` takes a rule for each of the two."""
    thing = r"(?:an?|another) (?:[a-z]+ )?(?:[A-Z][\w-]* )*[A-Z][\w-]*"
    found = re.fullmatch(
        rf"((?:when|if) {thing})( [a-z ]+ {thing})(?:,| then) the \w+ (?:with|that has|who has) (?:the )?"
        r"(lower|lowest|smaller|fewer|fewest|less|higher|highest|greater|larger|more|most) "
        r"([a-z ]+?) ((?:is|becomes|gets|gains|loses|may|must) .+)",
        said,
    )
    if found:
        sign = "less" if found[3].startswith(("low", "few", "small", "less")) else "more"
        first, second = (
            f"{found[1]} (first){found[2]} (second) and the {found[4]} of the {one} is {sign} than "
            f"the {found[4]} of the {other} then the {one} {found[5]}"
            for one, other in (("first", "second"), ("second", "first"))
        )
        note = f"a tie does nothing; whatever overrides {name} must name both rules"
        yield Repair(lead + first, (lead.replace(f" {name}", f" {name}-b", 1) + second,), note=note)


def _as_a_cost(lexicon: Lexicon, lead: str, said: str) -> Iterator[Repair]:
    """`casting a spell costs 2 mana`, paid at the book's event of that name."""
    if found := re.fullmatch(r"(?i)(\w+ing\b.*?) (?:(costs|uses)|adds|generates|earns) (\d+ [\w ]+)", said):
        for event in lexicon.vocabulary.of_sort("event"):
            if event.kinds and stems(event.pattern) == stems(re.sub(r" [A-Z]\w+", "", found[1])):
                when = re.sub(r"^an? (?:[A-Z]\w* )+", r"\g<0>(doer) ", signature_words(event))
                note = "to forbid it to those who cannot pay, write a rule for that too"
                change = f"{'loses' if found[2] else 'gains'} {found[3]}"
                yield Repair(f"{lead}when {when}, the doer {change}", note=note * bool(found[2]))


def _as_several(lexicon: Lexicon, lead: str, name: str, said: str) -> Iterator[Repair]:
    """A rule for each sentence, and for each item of `Infantry move 6", Cavalry 12" and Guns 4"`."""
    if begun := re.fullmatch(r"(.+ starts? with )(\d+)(.*?),? or (\d+) (?:for|if (?:it is|he is|they are)) (.+)", said):
        special = f"rule {name}-b overrides {name}: {begun[5]} starts with {begun[4]}{begun[3]}"
        yield Repair(f"{lead}{begun[1]}{begun[2]}{begun[3]}", (special,))
    first, *items = re.split(r",? and |, ", said)
    gapped = [re.fullmatch(r"((?:an? )?[A-Z][\w ]*?) (?:with |on )?([+-]?(?:\d|D\d)\S*)", each) for each in items]
    opening = re.fullmatch(r"((?:an? )?(?:[A-Z]\w* )+)([a-z].*?)[+-]?(?:\d|D\d)\S*(\D*)", first)
    usual = re.fullmatch(
        r"(.+ )[+-]?\d\S*([a-z ]*?) (?:if|when) ((?:(?:it|he|they|the [\w ]+?) (?:is |are )?)?)[\w ]+", first
    )
    cases = [re.fullmatch(r"(?:or )?([+-]?\d\S*) (?:if|when) (?:(it|he|they) )?([A-Za-z ]+)", each) for each in items]
    if usual and items and all(cases):
        tests = (
            (each[1], f"{each[2]} {each[3]}" if each[2] else (usual[3] or "it is ") + each[3]) for each in cases if each
        )
        first = first if usual[3] else re.sub(" (?:if|when) ", " if it is ", first, count=1)
        sentences = [first, *(f"{usual[1]}{value}{usual[2]} if {test}" for value, test in tests)]
    elif opening and items and all(gapped):
        sentences = [first, *(f"{each[1]} {opening[2]}{each[2]}{opening[3]}" for each in gapped if each)]
    elif re.match(r"(?i)(?:if|when|at|in|on|during|from)\b", said):
        return
    else:
        sentences = re.split(r"(?:; |\. |, (?:and|but) )(?=(?i:an?|every|all|each) |[A-Z])", said)
    heads = (re.sub(r"(?i)\s*(rule [^:]+?)(?= overrides |:)", rf"\1-{letter}", lead, count=1) for letter in "bcdefghi")
    others = (head + each for head, each in zip(heads, sentences[1:], strict=False))
    if 1 < len(sentences) < 10:
        yield Repair(
            lead + sentences[0], tuple(others), note=f"whatever overrides {name} must name each of these rules"
        )


def _as_several_declarations(said: str) -> Iterator[Repair]:
    """A line that says two things of its names, or one thing of several rules."""
    if apart := re.fullmatch(
        r"((.+?) are .+?),? (?:and|that|which) (?:exclude each other|are mutually exclusive)", said
    ):
        yield Repair(apart[1], (f"{apart[2]} exclude each other",))
    if called := re.fullmatch(r"((.+?) is .+?)(?:,? and is|,| and) also called (.+)", said):
        yield Repair(called[1], (f"{called[2]} is also called {called[3]}",))
    lines: list[str] = []
    if both := re.fullmatch(r"(nothing is both .+ and )(.+ or .+)", said):
        lines = [both[1] + each for each in re.split(r",? or |, ", both[2])]
    elif beaten := re.fullmatch(r"([^:]+) override ([^:]+)", said):
        lines = [f"{each} overrides {', '.join(_items(beaten[2]))}" for each in _items(beaten[1])]
    yield from (Repair(first, tuple(lines[1:])) for first in lines[:1])
    if done := re.fullmatch(r"(event: (an? (?:[A-Z]\w* )+)(\w+).*?) \(does (.+)\)", said):
        if done[3] == "is":
            yield Repair(done[1], note='"does" is only for an event that names the doer first', reworded=True)
        elif stems(done[4]) == stems(done[1].removeprefix(f"event: {done[2]}")):
            yield Repair(said, (f"action: {done[2]}may {done[4]}",))


def _as_declarations(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    yield from _as_several_declarations(said)
    if choice := re.fullmatch(
        r"(?i)(?:every|each|all|an?) ([\w -]+?) (?:is|are|(?:can|may|must) (?:only )?be) "
        r"(?:either |(?:only |exactly |just )?one of:? )?([\w ,-]+ or [\w -]+)",
        re.sub(r"( one of .*) and ", r"\1 or ", said),
    ):
        yield from _as_kinds(lexicon, choice[1], re.split(r",? or |, ", re.sub(r"\ban? ", "", choice[2])))
    if either := re.fullmatch(r"(.+ states? of )an? ([\w ]+?) or (?:an? )?([\w ]+)", said):
        above, kinds = lexicon.vocabulary.ancestors, [lexicon.kinds.get(each) for each in either.groups()[1:]]
        if kinds[0] and kinds[1]:
            both = max(sorted(above[kinds[0]] & above[kinds[1]]), key=lambda each: len(above[each]))
            yield Repair(
                either[1] + with_article(both), note=f"a state is of one kind, and {both} covers both", reworded=True
            )
    if apart := re.fullmatch(r"(?i)([\w ,-]+) are (?:mutually )?exclusive( states)?", said):
        states = [each for each in _items(apart[1]) if apart[2] and not lexicon.kinds.get(each)]
        yield Repair(f"{apart[1]} exclude each other", tuple(f"{each} is a state" for each in states))
    if owned := re.fullmatch(
        r"(?i:an? |each |every |all )?([\w -]+) ha(?:s|ve) (?:an? \w+ called )?([a-z][a-z ,-]*)", said
    ):
        kind = with_article(lexicon.plurals.get(owned[1]) or owned[1])
        names = (re.sub("^an? ", "", each) for each in _items(owned[2]))
        lines = [f"number: the {each} of {kind}" for each in names if each not in lexicon.labels["number"]]
        yield from (Repair(first, tuple(lines[1:])) for first in lines[:1])
    if begun := re.fullmatch(
        r"(number: *(.+?)),? \(?(?:starts at|starting at|default|defaults to|initially) ([^()]+)\)?", said
    ):
        yield Repair(begun[1], (f"{begun[2]} starts at {begun[3]}",))


def _as_kinds(lexicon: Lexicon, whole: str, choices: list[str]) -> Iterator[Repair]:
    """`every Unit is Foot or Horse`. No line can say that nothing else is a Unit."""
    if kind := lexicon.kinds.get(whole) or lexicon.plurals.get(whole):
        known = [lexicon.kinds.get(each) or lexicon.plurals.get(each) for each in choices]
        names = [name or each for name, each in zip(known, choices, strict=True)]
        lacking = tuple(f"{each} is a kind of {kind}" for name, each in zip(known, choices, strict=True) if not name)
        note = f"{with_article(kind)} may still be stated with no such kind, and then no rule about those touches it"
        yield Repair(f"{listed(names)} exclude each other", lacking, note=note)


def _as_a_family(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """`Shock and Dread do not stack`."""
    found = re.fullmatch(r"(.+) (?:do not|don't|never) stack|(.+) are not cumulative", said)
    names = _items(found[1] or found[2]) if found else []
    if names[1:] and all(map(lexicon.modifiers.get, names)):
        family = f"{names[0]} Group"
        lines = (f"{family} is a kind of Modifier", *(f"{each} is {with_article(family)}" for each in names))
        yield Repair(f"only the best {family} counts", lines, note="of these, only the one of greatest effect counts")


def _as_impossible(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """A limit on how many, a level that is ruled out, or two states that never go together."""
    note, found = "this reports such a table, and does not prevent it", []
    if held := re.fullmatch(rf"(.+?) (?:may|can) (\w+)((?: \w+)?) {_LIMIT} ([A-Z][\w -]*)", said):
        found.append(f"{held[1]} {third_person(held[2])}{held[3]} more than {_numeral(held[4])} {held[5]}")
    if room := re.fullmatch(rf"(an? .+?) (?:holds|(?:may|can) hold) {_LIMIT} ([A-Z][\w -]*)", said):
        found.append(f"more than {_numeral(room[2])} {room[3]} are in {room[1]}")
    if many := re.fullmatch(rf"(?i){_LIMIT} (.+?) (?:may|can) (\w+)(.*)", said):
        verb = "are" if many[3] in ("be", "stack") else many[3]
        found.append(f"more than {_numeral(many[1])} {many[2]} {verb}{many[4]}")
    if never := re.fullmatch(
        r"(.+?) (?:(?:is|are) never|(?:cannot|(?:can|may) (?:not|never)) (?:be|become)) (?:in (?=[A-Z]))?(.+)", said
    ):
        if both := re.fullmatch(r"both (.+) and (.+)", never[2]):
            found.append(f"{never[1]} is {both[1]} and it is {both[2]}")
        elif any(levels.get(never[2].split(" or ")[0]) for levels in lexicon.levels.values()):
            found.append(f"{never[1]} {'are' if is_plural(never[1]) else 'is'} {never[2]}")
            note += f': give each rule that leads to {never[2]} an "unless" line'
    if broken := [f"impossible: {each}" for each in _out_of_bounds(said)]:
        yield Repair(broken[0], tuple(broken[1:]), note=note, reworded=True)
    yield from (Repair(f"impossible: {each}", note=note) for each in found)


def _out_of_bounds(said: str) -> list[str]:
    """Each way to break `an Army must have exactly one Lord`, or `… may not have more Knights than Peasants`."""
    whole, having = r"(?:[Aa]n?|[Ee]ach|[Ee]very) ([A-Z][\w -]*?)", "(?:have|include|contain|field)"
    count, kind = rf"(\d+|{'|'.join(_NUMERALS)})", r"([A-Z][\w-]*(?: [A-Z][\w-]*)*)"
    said = re.sub(rf"(?<= )({having}|needs) an? (?={kind}$)", r"\1 at least 1 ", said)
    if banned := re.fullmatch(rf"{whole} (?:cannot|(?:may|must|can) (?:not|never)) {having} ((?:more|fewer) .+)", said):
        return [
            f"{with_article(banned[1])} has {re.sub(f'(?<=than ){count}', lambda each: _numeral(each[0]), banned[2])}"
        ]
    bounds = rf"(?:(at least|at most|no more than|exactly) {count}|(?:between |from )?{count} (?:and|to) {count})"
    if not (found := re.fullmatch(rf"{whole} (?:must {having}|needs) {bounds} {kind}", said)):
        return []
    least = found[4] or (found[2] in ("at least", "exactly") and found[3])
    most = found[5] or (found[2] != "at least" and found[3])
    limits = (("fewer", least), ("more", most))
    return [f"{with_article(found[1])} has {word} than {_numeral(n)} {found[6]}" for word, n in limits if n]


def _one_or_the_other(lexicon: Lexicon, lead: str, name: str, said: str) -> Iterator[Repair]:
    """`may rally instead of moving`, `may move or shoot, but not both`. Having done either forbids the other."""
    same = r"(?: in (?:the same|one|a single) \w+)"
    found = (
        re.fullmatch(r"(.+?) (may|can) ([a-z ]+) instead of ([a-z]+ing)", said)
        or re.fullmatch(rf"(.+?) (may|can) (?:either )?([a-z ]+) or ([a-z ]+?),? but not both{same}?", said)
        or re.fullmatch(rf"(.+?) (may|can) either ([a-z ]+) or ([a-z ]+?){same}?", said)
        or re.fullmatch(
            rf"(.+?) (may not|cannot|can't)(?= both|.*{same}) (?:both )?([a-z ]+) and ([a-z ]+?){same}?", said
        )
    )
    if not found:
        return
    who, deeds, lines = found[1], list[str](), list[str]()
    for words in (found[3], found[4]):
        known = next((each for each in lexicon.forms["action"] if stems(each) == stems(words.split()[0])), "")
        if not known and words.endswith("ing"):
            return
        deeds.append(known if words.endswith("ing") else words)
        lines += [f"action: a Unit may {words}"] * (not known)
    done = {frozenset(stems(each)): each for each in lexicon.vocabulary.states}
    states = [done.get(frozenset(stems(each)), f"Chose To {each.title()}") for each in deeds]
    lines += [f"{each} is a state" for each in states if not lexicon.kinds.get(each)]
    first, second = (f"{deed} {{}} it is {state}" for deed, state in zip(deeds, states[::-1], strict=True))
    note = f'the players must then state "{states[0]}" or "{states[1]}"'
    lines.append(f"rule {name}-instead: {who} may not {second.format('if')}")
    if "not" in found[2] or found[2] == "can't":
        yield Repair(f"{lead}{who} may not {first.format('if')}", tuple(lines), note=note)
        return
    if "instead" not in said:
        lines.append(f"rule {name}-too: {who} may {second.format('unless')}")
        lines.append(f"rule {name}-not-both: {who} may not {first.format('if')}")
    yield Repair(f"{lead}{who} may {first.format('unless')}", tuple(lines), note=note)


def _items(words: str) -> list[str]:
    return re.split(r",? and |, ", words)


def _numeral(word: str) -> str:
    return word if word.isdigit() else str(_NUMERALS.index(word.casefold()) + 1)
