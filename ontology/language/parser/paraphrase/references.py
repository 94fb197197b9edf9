"""Words that point to a thing without naming it: `the firing Ship`, `they are enemies`, `in the same Room`."""

import re

from rulewright.ontology.language.english import base_forms, present_participle, with_article
from rulewright.ontology.language.parser.binding.possession import BELONGING
from rulewright.ontology.language.parser.loose.idioms import ROLES
from rulewright.ontology.language.parser.paraphrase.rewriting import NOT_A_NOUN, Rewrite, Wording
from rulewright.ontology.model.axioms import THING, label


def with_things_named(wording: Wording, text: str) -> str:
    return _of_its_two_units(wording, _in_the_same_place(wording, _with_its_roles(wording, text)))


def _with_its_roles(wording: Wording, text: str) -> str:
    """A rule that opens `if the attacker charges the defender` brings both in by that deed."""
    found = re.match(rf"(\s*(if|when)) the ({ROLES}) ([a-z ]+?) the (?!\3)({ROLES})(?=,|\n| and | then )", text)
    terms = wording.vocabulary.of_sort("event" if found[2] == "when" else "relation") if found else ()
    for term in (each for each in terms if found and each.pattern == f"_ {found[4]} _"):
        assert found
        one, other = map(with_article, term.kinds)
        if not wording.kind(found[3]) and not wording.kind(found[5]):
            return f"{found[1]} {one} ({found[3]}) {found[4]} {other} ({found[5]}){text[found.end() :]}"
    return text


def _in_the_same_place(wording: Wording, text: str) -> str:
    """`an enemy in the same Room`, or `of the same Army`, where none is named: it is that of the one Unit before it."""
    place = wording.pattern(r"(?:(is|are) )?(?:in|of|from|belonging to) the same (<kind>)(?! as)")
    units = wording.pattern(
        r"(?:an?|another|every|each|all|any|no) (?:(?:other|enemy|friendly) )?(?:(?:<unit> "
        r")*<unit>|enemy|enemies|friends?)( \([\w -]+\))?"
    )
    found = place.search(text)
    before = text[: found.start()] if found else ""
    named = list(units.finditer(before))
    if not found or len(named) != 2 or named[1].end() + 1 != found.start() or found[2].casefold() in before.casefold():
        return text
    first, name = named[0], named[0][1] or " (first)"
    kind = wording.kind(found[2]) or ""
    relations = (
        each for each in wording.vocabulary.of_sort("relation") if each.pattern.endswith(" _") and not each.kinds[2:]
    )
    ties = [label(each.pattern) for each in relations if each.kinds[1] in wording.vocabulary.ancestors[kind] - {THING}]
    ties = [each for each in ties if each in ("is in", *BELONGING)]
    if len(ties) != 1:
        return text
    said = f"{'that ' * (not found[1])}{ties[0]} the same {found[2]} as the {name[2:-1]}"
    return before[: first.end()].removesuffix(name) + name + before[first.end() :] + said + text[found.end() :]


def _of_its_two_units(wording: Wording, text: str) -> str:
    """Words that go by a rule's having just two Units. Each is given a label, if it has none and needs one."""
    things = wording.pattern(
        r"(?<!is )(?<!not )(an?|another|any) (?:enemy |friendly )?((?:<unit> )*<unit>)( \([\w -]+\))?"
    )
    found = list(things.finditer(text))
    if len(found) == 1 and not re.search(r"(?i)\b(?:enem|friend)", text):
        return wording.rewritten(
            text,
            [
                (
                    r"does not apply to (?:it|him|her|them|the <unit>"
                    + "".join(f"|the {each[3][2:-1]}" for each in found if each[3])
                    + ")$",
                    "does not apply",
                )
            ],
        )
    if len(found) != 2 or (
        re.search(r"(?i)\b(?:an enemy|a friend)\b(?! of| [A-Z])|\((?:first|second)\)", text)
        and not all(each[3] for each in found)
    ):
        return text
    labels = [each[3] or f" ({name})" for each, name in zip(found, ("first", "second"), strict=True)]
    one, other = (f"the {each[2:-1]}" for each in labels)
    deed = re.match(r" (?:that |who )?([a-z]+s)\b", text[found[0].end() :])
    doing = (
        "|".join(map(present_participle, base_forms(deed[1])))
        if deed and not re.fullmatch(NOT_A_NOUN, deed[1])
        else "(?!)"
    )

    def higher(said: re.Match[str]) -> str:
        return f"{said[1]} has a {said[2]} {said[3]} than {other if said[1].casefold() == one else one}"

    def between(said: re.Match[str]) -> str:
        relations = wording.vocabulary.of_sort("relation")
        mutual = any(each.symmetric and label(each.pattern) == f"is {said[2]}" for each in relations)
        return f"{one} is{said[1] or ''} {said[2]} {other}" if mutual else said[0]

    both = r"(?:they|both|the two)"
    rewrites: list[Rewrite] = [
        (rf"{both} are( not)? enemies", rf"{one} is\1 an enemy of {other}"),
        (rf"{both} are( not)? friends", rf"{one} is\1 a friend of {other}"),
        (rf"{both} are( not)? adjacent(?! to)", rf"{one} is\1 adjacent to {other}"),
        (rf"{both} are( no longer| now| not)? ([a-z]+ (?:with|to)) (?:each other|one another)", between),
        (rf"the (?:(?:{doing}|first) <unit>|former(?: <unit>)?)", one),
        (r"the (?:second <unit>|latter(?: <unit>)?)", other),
        (rf"({one}|{other}) has the (higher|lower) (<owned>)(?! than| of)", higher),
    ]
    for label_of_it in (one, other):  # `the attacking Unit` and `the target Unit`, beside such a label
        stem = label_of_it[4:]
        rewrites.append((rf"the (?:{re.escape(stem)}|{re.escape(re.sub('[eo]r$', '', stem))}ing) <unit>", label_of_it))
    if deed and doing != "(?!)" and not found[1][3]:
        rewrites.append((r"the target <unit>", other))
    if found[1][1].casefold() == "another":
        rewrites.append((rf"the other(?: {re.escape(found[1][2])})?(?= (?:{NOT_A_NOUN})\b|$|,)", other))
        rewrites.append((rf"(?:(?<=against )|(?<=at ))that {re.escape(found[1][2])}", other))
    tail = wording.rewritten(text[found[1].end() :], rewrites, of_terms=True)
    if tail == text[found[1].end() :]:
        return text
    start, middle = text[: found[0].end(2)], text[found[0].end() : found[1].end(2)]
    return f"{start}{labels[0]}{middle}{labels[1]}{tail}"
