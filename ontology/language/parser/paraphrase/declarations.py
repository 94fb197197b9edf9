"""A state, a modifier or a signature in the standard form, from the words that show which it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.ontology.errors import nearest
from rulewright.ontology.language.english import base_form, third_person, with_article
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import UNIT

NAME = r"[A-Z][\w-]*(?: (?:of |in |the )*[A-Z][\w-]*)*"
NAMES = rf"{NAME}(?:(?:,|,? and|,? or) {NAME})*"
_WHOLE_GAME = r"(?i)\b(?:game|battle|weather|global|table|battlefield|board|world|scenario)\b"
_OPTIONS = {
    "symmetric": "symmetric|symmetrical|mutual|reciprocal|both ways|two-way|either way",
    "transitive": "transitive",
    "at most one": "at most one|one at most|only one|one only|exactly one|just one|one|unique|single"
    "|at most 1|max 1|max one",
}


class Restated(NamedTuple):
    """One with a `note` assumes something, so it is only offered as a fix."""

    line: str
    note: str = ""


def restatements(lexicon: Lexicon, said: str) -> Iterator[Restated]:
    return (each for way in (_signature, _state, _modifier) for each in way(lexicon, said) if each.line != said)


def kind_named(lexicon: Lexicon, words: str) -> str | None:
    return lexicon.kinds.get(words) or lexicon.plurals.get(words)


def _state(lexicon: Lexicon, said: str) -> Iterator[Restated]:
    """`Pinned is a Unit state`, `Fog is a state of the weather`."""
    found = re.fullmatch(
        rf"({NAMES}) (is|are) (?:an? )?(?:kinds? of |types? of )?(?:([\w -]+) )?(?:state|status|condition)(?:e?s)?"
        r"(?: (?:of|for|on) (?:an? |the )?([\w -]+))?",
        said,
    )
    if found:
        whose, link = found[4] or found[3] or UNIT, "is a state" if found[2] == "is" else "are states"
        if re.search(_WHOLE_GAME, whose) and not lexicon.vocabulary.is_unit(filter(None, [kind_named(lexicon, whose)])):
            yield Restated(f"{found[1]} {link} of the game")
        elif kind := kind_named(lexicon, whose):
            yield Restated(f"{found[1]} {link}" + f" of {with_article(kind)}" * (kind != UNIT))


def _modifier(lexicon: Lexicon, said: str) -> Iterator[Restated]:
    """`Flank: +2 melee`, `Flank is a modifier, +2 for melee`."""
    found = re.fullmatch(
        rf"(?:modifier:? *)?({NAME})(?:[:,=( ]|is|an?|modifier|bonus|penalty|worth|of|gives|grants)+"
        r"([+-]\d+)(?: (?:bonus|penalty|modifier))?(?: (?:(?:to|in|for|on|when) )?([a-z]+(?: [a-z]+)?))?\)?",
        said,
    )
    if found and not kind_named(lexicon, found[1]) and found[1].split()[0] not in ("Rule", "Every", "All"):
        yield Restated(f"{found[1]} is a modifier worth {found[2]}" + f" to {found[3]}" * bool(found[3]))


def _signature(lexicon: Lexicon, said: str) -> Iterator[Restated]:
    """With `a KIND` in each place, a verb in the form that its sort takes, and the options by their own names."""
    found = re.fullmatch(r"(relation|number|action|event)(?:s|ship)?:? +(.+?)(?:(?: *\(|, )([^()]+)\)?)?", said)
    if not found:
        return
    sort, words = found[1], _with_places(lexicon, found[2])
    options, note = _options(lexicon, found[3] or "")
    subject = re.match(rf"an? ({NAME}) (.+)", words)
    if options is None:
        return
    if sort == "number":
        owned = re.search(r"^the |\ban? [A-Z]|^(?:turn|round|phase)\b", words)
        words = f"the {words.removeprefix('the ')}" + " of a Unit" * (not owned)
        note = note or 'for a number of the whole game, leave out "of a Unit"' * (not owned)
    elif sort == "event" and (edge := re.fullmatch(r"(?:the )?(end|start) of (?:the |a |each )?([\w ]+)", words)):
        words = f"the {edge[2]} {edge[1]}s"
    elif subject and sort != "relation":
        verb, *rest = re.sub(r"^(?:may|can|must) ", "", subject[2]).split()
        modal = not subject[2].startswith(verb)
        if sort == "action":
            verb = f"may {verb if modal else base_form(verb)}"
        words = " ".join((with_article(subject[1]), third_person(verb) if modal and sort == "event" else verb, *rest))
    elif subject and not re.search(r"\ban? [A-Z]", subject[2]) and re.match("is |has ", subject[2]):
        return  # What is said of one thing is a state.
    yield Restated(f"{sort}: {words}" + f" ({', '.join(options)})" * bool(options), note=note)


def _with_places(lexicon: Lexicon, words: str) -> str:
    def placed(found: re.Match[str]) -> str:
        if not (kind := kind_named(lexicon, found[2])) or (found[1] or "").strip() in ("a", "an", "its", "their"):
            return found[0]
        return f"{with_article(kind)} and {with_article(kind)}" if found[1] == "two " else with_article(kind)

    said = re.sub(rf"\b((?:an?|another|two|the|each|its|their) )?({NAME})", placed, words)
    first = re.match(NAME, words)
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
