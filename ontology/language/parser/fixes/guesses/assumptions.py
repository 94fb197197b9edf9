"""Wordings that leave something open. Each fix is the plain wording, with a note of what that takes for granted."""

import re
from collections.abc import Iterator

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.fixes.guesses.longhand import in_full
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.line_parts import with_its_roll_tested
from rulewright.ontology.language.parser.fixes.restating.outline import EFFECT
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import THING

_KIND = r"[A-Z][\w-]*(?: [A-Z][\w-]*)*"
_DEGREES = {
    **dict.fromkeys(("more", "most", "higher", "highest", "greater", "greatest"), "more"),
    **dict.fromkeys(("fewer", "fewest", "less", "least", "lower", "lowest"), "fewer"),
}
_COMPARATIVES = {
    ("higher", "lower"): "altitude height elevation level",
    ("faster", "slower"): "speed move pace",
    ("stronger", "weaker"): "strength",
    ("larger|bigger", "smaller"): "size men",
    ("heavier", "lighter"): "weight tonnage",
}
_VERB = r"(?:is|are|becomes|gets|gains|loses|may|must|cannot|has)\b"


def with_an_assumption(lexicon: Lexicon, text: str, rule: str) -> Iterator[Repair]:
    """`text` is the line at fault, and `rule` all the lines of its rule."""
    yield from in_full(lexicon, text, rule)
    yield from _the_best(text, rule)
    yield from _the_best_there(lexicon, text)
    yield from _the_other_side(lexicon, text, rule)
    yield from _by_its_number(lexicon, text)
    either = re.search(r"\b([A-Z][\w-]*) or ([A-Z][\w-]*) ([A-Z][\w-]*)\b(?! [A-Z]| that| which| who| with| in )", text)
    if either and lexicon.plurals.get(either[3]) and all(map(lexicon.kinds.get, either.groups()[:2])):
        said = f"{either[3]} that are {either[1]} or {either[2]}"
        yield Repair(text.replace(either[0], said), note=f"{either[1]} is taken to be said of {either[3]} too")
    if re.search(r"\bwhen\b", rule):
        yield from _after_an_event(text)
        if re.match(r"\s*and ", text) and (tested := with_its_roll_tested(text)) != text:
            yield Repair(tested, note="the roll is taken to be a D6, for this conclusion alone")


def _by_its_number(lexicon: Lexicon, text: str) -> Iterator[Repair]:
    """`is faster than`, where the book has a number for that."""
    for (more, less), names in _COMPARATIVES.items():
        found = re.search(rf"\b(?:(is|are) )?(?:({more})|{less}) than (?=an? |the |it\b)", text)
        number = next((each for each in names.split() if each in lexicon.labels["number"]), "")
        if found and number:
            verb = {"is": "has", "are": "have"}.get(found[1], "with")
            said = text.replace(found[0], f"{verb} {'more' if found[2] else 'less'} {number} than ")
            yield Repair(said, note=f"this is taken to compare the {number}", reworded=True)


def _the_best(text: str, rule: str) -> Iterator[Repair]:
    """`the Army that holds the most Towns`. After two of the kind, `the Unit with more men` is one of those."""
    found = re.search(
        rf"\b[Tt]he ({_KIND}) ((?:with|(?:that|which|who) [a-z]+) )(?:the )?({'|'.join(_DEGREES)})"
        rf" ({_KIND}|[a-z]+(?: [a-z]+)??)(?= {_VERB})",
        text,
    )
    if found and not re.search(rf"\b(?:an?|another) (?:\w+ )?{found[1]}\b", rule):
        # `with the most points` has a fix in which all that tie count.
        superlative = found[2] == "with " and found[3].endswith("st") and not re.search(EFFECT, rule)
        said = f"{with_article(found[1])} {found[2]}{_DEGREES[found[3]]} {found[4]} than any other {found[1]}"
        if not superlative:
            yield Repair(text.replace(found[0], said), note="where two tie, neither counts", reworded=True)


def _the_best_there(lexicon: Lexicon, text: str) -> Iterator[Repair]:
    """`an Army has more strength in a Town than any other Army`, by a number of two things."""
    there = rf"(?P<name>[a-z ]+?) (?P<word>\w+) (?P<article>an?|the) (?P<place>{_KIND})"
    whose = rf"\b(?P<who>(?:an?|the) (?P<kind>{_KIND})) has "
    found = re.search(rf"{whose}(?P<degree>more|less|fewer) {there} than (?:any|every) other (?P=kind)", text)
    found = found or re.search(rf"{whose}the (?P<degree>most|highest|least|lowest) {there}", text)
    if found and ("number", f"the {found['name']} of _ {found['word']} _") in lexicon.vocabulary.signatures:
        number = f"the {found['name']} of {{}} {found['word']} {{}} {found['place']}".format
        bound, kind = "least" if _DEGREES[found["degree"]] == "more" else "most", found["kind"]
        test = f"{number('the rival', 'the')} is at {bound} {number(f'the {kind}', 'the')}"
        said = f"{number(found['who'], found['article'])} is known and count({with_article(kind)} (rival) where {test})"
        yield Repair(text.replace(found[0], f"{said} is 1"), note="where two tie, neither counts", reworded=True)


def _the_other_side(lexicon: Lexicon, text: str, rule: str) -> Iterator[Repair]:
    """`the enemy Army`, beside an Army or beside one of its Units."""
    found = re.search(rf"\bthe (?:other|enemy|opposing) ({_KIND})\b(?!')", text)
    kind = found and lexicon.kinds.get(found[1])
    if not found or not kind or lexicon.vocabulary.root(kind) != THING:
        return
    note = f"where there are more than two, this is each other {kind}"
    if re.search(rf"\b(?:an?|each|every) {found[1]}\b", rule):
        yield Repair(text.replace(found[0], f"a different {kind}"), note=note, reworded=True)
    elif first := re.search(rf"\ban? ({_KIND})(?: \(([\w -]+)\))?", rule):
        name = f"the {first[2] or first[1]}"
        rest = re.sub(r"\bits\b", f"{name}'s", text[found.end() :])
        said = f"{text[: found.start()]}each {kind} that {name} does not belong to{rest}"
        yield Repair(said, note=note, reworded=True)


def _after_an_event(text: str) -> Iterator[Repair]:
    if given := re.search(rf"\b(?:drops|discards|loses) (?:its|his|her|their|the) ({_KIND})", text):
        said = text.replace(given[0], f"no longer has any {given[1]}")
        yield Repair(said, note="this takes away each one that it has", reworded=True)
    if last := re.fullmatch(r"(.*(?:,|\band|\bthen) )((?:its|the) (?:(?! is | are ).)+)", text):
        yield Repair(f"{last[1]}now {last[2]}", note="this lasts until a rule or a player ends it")
    if reached := re.match(r"(.*\bwhen\b[^,]* )(?:reach(?:es)?|hits)( [1-9].*)", text):
        note = 'this is taken to be from below; if it is from above, write "drops to"'
        yield Repair(f"{reached[1]}rises to{reached[2]}", note=note, reworded=True)
