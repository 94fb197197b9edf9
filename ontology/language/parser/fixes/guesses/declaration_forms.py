"""A declaration in the standard form, from the words that show which sort of term it is for."""

import re
from collections.abc import Iterator

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.own_words import as_a_state
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.paraphrase.declarations import NAME, NAMES, kind_named, restatements
from rulewright.ontology.model.axioms import UNIT

_NO_SCALES = ("scale", "table", "relation", "action", "event", "number", "kind", "state", "modifier", "rule")


def in_standard_form(lexicon: Lexicon, text: str) -> Iterator[Repair]:
    said = text.partition("#")[0].strip().removesuffix(".")
    indent = text[: len(text) - len(text.lstrip())]
    ways = (_assuming, _number, _scale, _among_kinds, _among_rules)
    for repair in (each for way in ways for each in way(lexicon, said)):
        if repair.line != said:
            yield repair._replace(line=indent + repair.line, reworded=True)


def _assuming(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    yield from (Repair(each.line, note=each.note) for each in restatements(lexicon, said))
    # A sentence about two kinds, with a verb that the book lacks, states no rule.
    bare = re.fullmatch(rf"an? {NAME} ((?!gets|has|is an?\b)[a-z]+s(?: [a-z]+)*) an? {NAME}", said)
    yield from [Repair(f"relation: {said}")] * bool(bare and bare[1] not in lexicon.labels["relation"])
    if alone := re.fullmatch(rf"relation: *an? ({NAME}) ((?:is|has) (?!.*\ban? [A-Z]).+)", said):
        state = f"{as_a_state(alone[2])} is a state" + f" of {with_article(alone[1])}" * (alone[1] != UNIT)
        yield Repair(state, note="a relation is of two things, and what is said of one is a state")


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
        rf"(?P<levels>{NAME}(?:(?:,|,? or|,? and|,? then) {NAME})+)\)?",
        said,
    )
    if not found or kind_named(lexicon, found["name"]):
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
    if (found := re.fullmatch(rf"({NAME}) is ([\w -]+)", said)) and (kind := kind_named(lexicon, found[2])):
        yield Repair(f"{found[1]} is a kind of {kind}")
    if found := re.fullmatch(rf"({NAME}) (?:implies|counts as) ({NAME})", said):
        yield Repair(f"{found[1]} is a kind of {found[2]}")
    if found := re.fullmatch(rf"({NAME}) (?:excludes|is exclusive with|is incompatible with) ({NAME})", said):
        yield Repair(f"nothing is both {found[1]} and {found[2]}")
    if found := re.fullmatch(rf"({NAMES}) (?:exclude one another|are (?:incompatible|disjoint|distinct))", said):
        yield Repair(f"{found[1]} exclude each other")


def _among_rules(lexicon: Lexicon, said: str) -> Iterator[Repair]:
    if found := re.fullmatch(r"([\w-]+) beats (.+)", said):
        yield Repair(f"{found[1]} overrides {found[2]}")
