"""A declaration in the standard form, from the words that show which sort of term it is for."""

import re
from collections.abc import Iterator

from rulewright.ontology.errors import nearest
from rulewright.ontology.language.english import base_form, third_person, with_article
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.own_words import as_a_state
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import UNIT

_NAME = r"[A-Z][\w-]*(?: (?:of |in |the )*[A-Z][\w-]*)*"
_NAMES = rf"{_NAME}(?:(?:,|,? and|,? or) {_NAME})*"
_WHOLE_GAME = r"(?i)\b(?:game|battle|weather|global|table|battlefield|board|world|scenario)\b"
_OPTIONS = {
    "symmetric": "symmetric|symmetrical|mutual|reciprocal|both ways|two-way|either way",
    "transitive": "transitive",
    "at most one": "at most one|one at most|only one|one only|exactly one|just one|one|unique|single|at most 1|max 1",
}
_NO_SCALES = ("scale", "table", "relation", "action", "event", "number", "kind", "state", "modifier", "rule")


def in_standard_form(lexicon: Lexicon, text: str) -> Iterator[Repair]:
    said = text.partition("#")[0].strip().removesuffix(".")
    indent = text[: len(text) - len(text.lstrip())]
    ways = (_signature, _number, _state, _modifier, _scale, _among_kinds, _among_rules)
    for repair in (each for way in ways for each in way(lexicon, said)):
        if repair.line != said:
            yield repair._replace(line=indent + repair.line, reworded=True)


def _kind(lexicon: Lexicon, words: str) -> str | None:
    return lexicon.kinds.get(words) or lexicon.plurals.get(words)


def _state(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """`Pinned is a Unit state`, `Fog is a state of the weather`."""
    found = re.fullmatch(
        rf"({_NAMES}) (is|are) (?:an? )?(?:kinds? of |types? of )?(?:([\w -]+) )?(?:state|status|condition)(?:e?s)?"
        r"(?: (?:of|for|on) (?:an? |the )?([\w -]+))?",
        said,
    )
    if found:
        whose, link = found[4] or found[3] or UNIT, "is a state" if found[2] == "is" else "are states"
        if re.search(_WHOLE_GAME, whose) and not lexicon.vocabulary.is_unit(filter(None, [_kind(lexicon, whose)])):
            yield Repair(f"{found[1]} {link} of the game")
        elif kind := _kind(lexicon, whose):
            yield Repair(f"{found[1]} {link}" + f" of {with_article(kind)}" * (kind != UNIT))


def _modifier(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """`Flank: +2 melee`, `Flank is a modifier, +2 for melee`."""
    found = re.fullmatch(
        rf"(?:modifier:? *)?({_NAME})(?:[:,=( ]|is|an?|modifier|bonus|penalty|worth|of|gives|grants)+"
        r"([+-]\d+)(?: (?:bonus|penalty|modifier))?(?: (?:(?:to|in|for|on|when) )?([a-z]+(?: [a-z]+)?))?\)?",
        said,
    )
    if found and not _kind(lexicon, found[1]) and found[1].split()[0] not in ("Rule", "Every", "All"):
        yield Repair(f"{found[1]} is a modifier worth {found[2]}" + f" to {found[3]}" * bool(found[3]))


def _number(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """`armour is a number`, `strength starts at 4`."""
    if found := re.fullmatch(r"(?:[Tt]he )?(.+?)((?: of .+)?) is an? (?:number|value|stat)((?: of .+)?)", said):
        owner = found[2] or found[3] or " of a Unit" * (not said.casefold().startswith("the "))
        yield Repair(f"number: the {found[1].casefold()}{owner}")
    if found := re.fullmatch(r"(?:[Tt]he )?([\w ]+?) (?:starts?|begins?) at (.+)", said):
        for number in lexicon.vocabulary.of_sort("number"):
            if number.pattern == f"the {found[1].casefold()} of _":
                yield Repair(f"the {found[1].casefold()} of {with_article(number.kinds[0])} starts at {found[2]}")


def _scale(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """`the phase is one of A, B, C`, `phases: A, B and C`, `the morale of a Unit is Good, Fair or Poor`."""
    found = re.fullmatch(
        r"(?:number: *)?(?:[Tt]he |(?P<owner>[Aa]n? [A-Z]\w*)'s )?(?P<name>[A-Za-z][a-z]*(?: [a-z]+)??)"
        r"(?: of (?P<of>an? [A-Z]\w*))?(?P<verb>:| is| are| (?:can|may) be| \(|,)(?P<among> ?(?:one of|either):?)? ?"
        rf"(?P<levels>{_NAME}(?:(?:,|,? or|,? and|,? then) {_NAME})+)\)?",
        said,
    )
    if not found or _kind(lexicon, found["name"]):
        return
    owner, levels = found["owner"] or found["of"], re.split(r",? (?:or|and|then) |, ", found["levels"])
    name = found["name"].casefold().removesuffix("s" * (found["verb"] in (":", " are")))
    plain = found["among"] or said[0].islower() or said.startswith("The ") or owner or name == "phase"
    if plain and name not in _NO_SCALES and not any(map(lexicon.kinds.get, levels)):
        number = f"number: the {name} of a{owner[1:]}" if owner else f"number: the {name}"
        scale, note = f"scale: {name.title()} is {', '.join(levels)}", "the first level counts as the best"
        yield Repair(scale, (f"{number} (on the {name.title()} scale)",), note=note * (name != "phase"))


def _among_kinds(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """`Marsh is terrain`, `Shaken excludes Routed`, `Routed implies Shaken`."""
    if (found := re.fullmatch(rf"({_NAME}) is ([\w -]+)", said)) and (kind := _kind(lexicon, found[2])):
        yield Repair(f"{found[1]} is a kind of {kind}")
    if found := re.fullmatch(rf"({_NAME}) (?:implies|counts as) ({_NAME})", said):
        yield Repair(f"{found[1]} is a kind of {found[2]}")
    if found := re.fullmatch(rf"({_NAME}) (?:excludes|is exclusive with|is incompatible with) ({_NAME})", said):
        yield Repair(f"nothing is both {found[1]} and {found[2]}")
    if found := re.fullmatch(rf"({_NAMES}) (?:exclude one another|are (?:incompatible|disjoint|distinct))", said):
        yield Repair(f"{found[1]} exclude each other")


def _among_rules(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    if found := re.fullmatch(
        r"([\w-]+) (?:(?:takes|has) (?:precedence|priority) over|beats|overrules|supersedes) (.+)", said
    ):
        yield Repair(f"{found[1]} overrides {found[2]}")
    if found := re.fullmatch(r"([\w-]+) is (?:overridden|overruled|superseded) by ([\w-]+)", said):
        yield Repair(f"{found[2]} overrides {found[1]}")


def _signature(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    """With `a KIND` in each place, a verb in the form that its sort takes, and the options by their own names."""
    found = re.fullmatch(r"(relation|number|action|event)(?:s|ship)?:? +(.+?)(?:(?: *\(|, )([^()]+)\)?)?", said)
    if not found:
        # A sentence about two kinds, with a verb that the book lacks, states no rule.
        bare = re.fullmatch(rf"an? {_NAME} ((?!gets|has|is an?\b)[a-z]+s(?: [a-z]+)*) an? {_NAME}", said)
        yield from [Repair(f"relation: {said}")] * bool(bare and bare[1] not in lexicon.labels["relation"])
        return
    sort, words = found[1], _with_places(lexicon, found[2])
    options, note = _options(lexicon, found[3] or "")
    subject = re.match(rf"an? ({_NAME}) (.+)", words)
    if options is None:
        return
    if sort == "number":
        owned = re.search(r"^the |\ban? [A-Z]|^(?:turn|round|phase)\b", words)
        words = f"the {words.removeprefix('the ')}" + " of a Unit" * (not owned)
    elif sort == "event" and (edge := re.fullmatch(r"(?:the )?(end|start) of (?:the |a |each )?([\w ]+)", words)):
        words = f"the {edge[2]} {edge[1]}s"
    elif subject and sort != "relation":
        verb, *rest = re.sub(r"^(?:may|can|must) ", "", subject[2]).split()
        modal = not subject[2].startswith(verb)
        if sort == "action":
            verb = f"may {verb if modal else base_form(verb)}"
        words = " ".join((with_article(subject[1]), third_person(verb) if modal and sort == "event" else verb, *rest))
    elif subject and not re.search(r"\ban? [A-Z]", subject[2]) and re.match("is |has ", subject[2]):
        state = f"{as_a_state(subject[2])} is a state" + f" of {with_article(subject[1])}" * (subject[1] != UNIT)
        yield Repair(state, note="a relation is of two things, and what is said of one is a state")
        return
    yield Repair(f"{sort}: {words}" + f" ({', '.join(options)})" * bool(options), note=note)


def _with_places(lexicon: Lexicon, words: str) -> str:
    def placed(found: re.Match[str]) -> str:
        if not (kind := _kind(lexicon, found[2])) or (found[1] or "").strip() in ("a", "an", "its", "their"):
            return found[0]
        return f"{with_article(kind)} and {with_article(kind)}" if found[1] == "two " else with_article(kind)

    said = re.sub(rf"\b((?:an?|another|two|the|each|its|their) )?({_NAME})", placed, words)
    first = re.match(_NAME, words)
    if first and lexicon.plurals.get(first[0]) and (verb := re.match(r" ([a-z]+)", words[first.end() :])):
        one = {"are": "is", "may": "may", "can": "can", "must": "must"}.get(verb[1]) or third_person(verb[1])
        return said.replace(verb[0], f" {one}", 1)
    return said


def _options(lexicon: Lexicon, written: str) -> tuple[list[str] | None, str]:
    """None if one of them is past telling. The bounds of a number are dropped, with a note."""
    if re.fullmatch(r"(?:from )?\d+ ?(?:to|-) ?\d+", written):
        return [], 'a number has no bounds; to report one that is outside them, write an "impossible" line'
    spellings = {word: name for name, words in _OPTIONS.items() for word in words.split("|")}
    found = []
    for each in filter(None, re.split(r", *", written)):
        scale = lexicon.scales.get(re.sub(r"^(?:on )?(?:the )?| scale$|^scale:? ", "", each))
        if not (near := nearest(each, spellings, 0.8)) and not scale and not each.startswith("does "):
            return None, ""
        found.append(f"on the {scale} scale" if scale else spellings.get(near or "", each))
    return found, ""
