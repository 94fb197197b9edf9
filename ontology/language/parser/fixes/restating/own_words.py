"""The last resort for a statement that does not read: making the writer's own words a term of the book."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulewright.ontology.language.english import (
    PREPOSITIONS,
    base_form,
    present_participle,
    third_person,
    with_article,
    word_set,
)
from rulewright.ontology.language.parser.fixes.restating.outline import Outline, Statement
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.loose.idioms import ROLES
from rulewright.ontology.model import axioms as a

# A term with any of these would make the line read, and leave the words with no force.
_WORKING = re.compile(
    r"(?i)[^a-z -]|\b(?:equal|equals|total|sum|ha(?:ve|s) to|as many|as much|per|"
    r"one|two|three|four|five|six|ten|half|halved|halves|doubled?|doubles|twice|once|times|more|less"
    r"|minimums?|maximums?|fewer|than|most|least|(?:high|low|great)er|(?:high|low|larg|small|bigg|strong|weak)est|extra|additional|bonus|penalty|plus|minus|dice"
    r"|die(?<=[ae] die)|re-?rolls?|every|each|all|any|both|only|until|instead|except|otherwise|else|again|same|not|no"
    r"|never|neither|nor|either|and|or|but|if|unless|when|while|that|which|who|whose|anything|nothing|anyone|may|must"
    r"|can|cannot|able|rounded|gets?|counts? as|ignores?|immune|impassable|cancels?|gives?"
    r"|it|they|them|enemy|enemies|friendly|friends?)\b"
)
_SMALL = PREPOSITIONS | word_set("a an the is are be been has have does do can not its their own this next number")
WEATHER = (
    r"(?:night|day|dark(?:ness)?|dawn|dusk|winter|summer|(?:rain|snow|fog|storm|wind|mist|mud)(?:ing|[gd]?y)?"
    r"|twilight|evening|overcast|spring|autumn|blizzard|(?:night|day)time|daylight|(?:high|low) tide)\b"
)
STATED = 'the players must then state "{}", and no number is worked out from it'
SHOWN = '"{}" is then only reported to the players, and no number is worked out from it'


class Wording(NamedTuple):
    """One way to put a statement: its `text`, any `conditions` that go with it, and the lines to add to the book."""

    text: str
    declarations: tuple[str, ...] = ()
    note: str = ""
    conditions: tuple[str, ...] = ()


def shadowed(lexicon: Lexicon, words: str, sort: str) -> str:
    """A declared term that a new one of this sort would stand beside, untouched by any rule about it."""
    sorts = {
        "action": ("action",),
        "state": ("relation", "event"),
        "outcome": ("relation", "event", "action"),
        "event": ("event",),
    }
    verbs = [label for each in sorts.get(sort, ("relation", "event")) for label in lexicon.labels[each]]
    if re.match(r"is (?:outside|off|inside)\b", words) and sort == "relation":
        words = "is in" if "is in" in verbs else "is on"
        return words * (words in verbs)
    vocabulary, said = lexicon.vocabulary, stems(words)
    levels = (level for each in vocabulary.scales.values() for level in each)
    names = (*lexicon.labels["number"], *lexicon.modifiers.spellings, *vocabulary.states, *levels)
    # A name is shadowed only where it stands alone: `fails a morale test` does not test `the morale`.
    small = "|".join(sorted(_SMALL))
    alone = rf"(?i)(?:^\S+|\b(?:{small})) +{{}}\b(?! (?:test|check|roll|marker|token|phase)s?\b)"
    named = (
        each
        for each in names
        if each not in ("turn", "round")
        and each.removesuffix("s").casefold() in words.casefold()
        and re.search(alone.format(re.escape(each.removesuffix("s")) + "s?"), words)
    )
    if (
        re.match(r"is (?:after|before) |has (?:been |just |already )?\w+(?:ed|en|ot)\b|\w+ed\b", words)
        and sort == "state"
    ):
        verbs = []  # What has been done is not what is being done.
    elif sort == "action" and words.startswith("be "):
        verbs += lexicon.labels["relation"]
    return next(named, "") or next((each for each in verbs if (own := stems(each)) and own <= said), "")


def is_hollow(lexicon: Lexicon, declaration: str) -> bool:
    """`action: a Unit may shoot at night` would make a line read, and leave every rule about shooting untouched."""
    new = re.match(r"([^:]+) is a (?:state|kind of)\b", declaration)
    if new and any(levels.get(new[1]) for levels in lexicon.levels.values()):
        return True
    if new and re.search(r"(?i)[(),]|\b(?:or|and|able|not|is|with \d+)\b", new[1]):
        return True
    if state := re.match(r"(.+) is a state\b", declaration):
        if re.fullmatch(r"(?i)friends?|enem(?:y|ies)", state[1]):
            return True
        if " " in state[1] and any(f" {each} " in f" {state[1].casefold()} " for each in lexicon.labels["number"]):
            return True
        return not {state[1].casefold(), f"is {state[1].casefold()}"}.isdisjoint(
            (*lexicon.labels["number"], *lexicon.labels["event"])
        )
    if number := re.match(r"number: the (.+?) of an? ", declaration):
        widest = re.match(r"(?:highest|lowest|best|worst|total|same|average) (.+)", number[1])
        return bool(
            re.fullmatch(
                rf"{ROLES}|opponent|enemy|foe|own|starting|original|full|(?:extra|additional|more|fewer)\b.*", number[1]
            )
            or (widest and widest[1] in lexicon.labels["number"])
        )
    found = re.fullmatch(r"(action|relation|event): (?:an? [A-Z]\w* )?(?:may )?(.+)", declaration)
    if not found or "(" in declaration or re.fullmatch(r"the \w+ [Pp]hase (?:ends|starts)", found[2]):
        return False
    words = " ".join(re.sub(r"\ban? [A-Z]\w*", "", found[2]).split())
    if any(
        names.get(word) for word in words.split() if word[0].isupper() for names in (lexicon.kinds, lexicon.plurals)
    ):
        return True
    working = _WORKING.search(re.sub(r"^re-?roll\b", "", words)) or words in ("is", "has", "act")
    return bool(working or _is_garbled(found[2]) or shadowed(lexicon, words, found[1]))


def _is_garbled(pattern: str) -> bool:
    """With a place that is only part of a longer phrase, or a verb after it."""
    return bool(
        re.search(
            r"\b(?:its|their|his|her|own|more|less|fewer|the(?: \w+est| \w+er| same)?) an? [A-Z]|"
            r"\ban? [A-Z]\w* (?!across|towards)[a-z]+[^s]s\b",
            pattern,
        )
    )


def stems(words: str) -> set[str]:
    return set(_stems(words))


@lru_cache(maxsize=8192)
def _stems(words: str) -> frozenset[str]:
    irregular = {"seen": "see", "shot": "shoot", "thrown": "throw", "fought": "fight", "held": "hold", "lost": "lose"}
    found = (irregular.get(word, word) for word in re.findall(r"[a-z-]+", words.casefold()) if word not in _SMALL)
    cut = (re.sub(r"(?<=..)(?:ing|ied|ies|ed|es|(?<!s)s|e|y)$", "", word).rstrip("ey") for word in found)
    return frozenset(re.sub(r"(.)\1$", r"\1", stem) for stem in cut)


def own_words(outline: Outline, said: Statement, on_event: bool) -> Iterator[Wording]:
    """A condition as a state, relation or fact; a deed as an action or event; an outcome as a state or modifier."""
    if said.number:
        return
    if (
        weather := re.fullmatch(rf"(?:it is|it's|there is an?|there is|is) ({WEATHER})", said.written)
        if said.role != "then"
        else None
    ):
        yield from as_fact(outline.lexicon, re.sub(r"(?:ing|gy|(?<=[md])y)$", "", weather[1]))
    elif not said.subject:
        if time := re.fullmatch(r"(?:at|in|on|during) (?:an? |the )?([a-z ]+)", said.predicate):
            yield from as_fact(outline.lexicon, time[1])
        elif said.role == "when" and said.predicate.startswith("the ") and _is_free(outline, said.predicate, "event"):
            yield Wording(said.predicate, (f"event: {said.predicate}",), STATED.format(said.predicate))
        elif said.role in ("if", "unless") and _is_free(outline, said.predicate, "state"):
            yield from as_fact(
                outline.lexicon, re.sub(r"^(?:there is )?(?:the|an?) |\b(?:is|are|has) ", "", said.predicate)
            )
    elif deed := re.fullmatch(r"(may|must|can|cannot|can't|need|never)( not| never)? (.+)", said.predicate):
        mode = {"cannot": "may not", "can't": "may not", "never": "may not", "can": "may"}.get(deed[1], deed[1])
        verb, space, rest = deed[3].partition(" ")
        act = f"{base_form(verb) if deed[1] == 'never' and not verb.endswith('ss') else verb}{space}{rest}"
        once = re.search(r" once (?:per|a|each) \w+$|$", act)
        for pattern in (
            _patterns(outline, act[: once.start() if once else None], "action") if said.role == "then" else ()
        ):
            text = said.saying(f"{mode}{' not' * bool(deed[2])} {act}")
            yield Wording(text, (f"action: {with_article(said.kind)} may {pattern}",), SHOWN.format(pattern))
        if said.role != "then" and mode.startswith("may"):
            yield from _plain(outline, said, f"is able to {act}", mode == "may not" or bool(deed[2]), False)
    elif (
        got := re.fullmatch(r"(gets|gains|suffers|receives) (?:an? )?([A-Za-z -]+)", said.predicate)
    ) and not on_event:
        if said.role == "then" and _is_free(outline, got[2], "outcome"):
            name = _name(got[2])
            yield Wording(said.saying(f"gets {name}"), (f"{name} is a modifier",), SHOWN.format(name))
    else:
        predicate = re.sub(r"^(is|has|was) (?:not|never) |^(has) no ", r"\1\2 ", said.predicate)
        predicate = re.sub(r"^(?:does not|doesn't) (\S+)", lambda verb: third_person(verb[1]), predicate)
        predicate = re.sub(r"^(?:did not|didn't) (\S+?)e?\b", r"has \1ed", predicate)
        yield from _plain(outline, said, predicate, predicate != said.predicate, on_event)


def as_fact(lexicon: Lexicon, words: str) -> Iterator[Wording]:
    name = _name(words)
    if lexicon.kinds.get(name):
        yield Wording(f"there is {with_article(name)}")
    elif not _WORKING.search(words) and not shadowed(lexicon, words, "state"):
        text = f"there is {with_article(name)}"
        yield Wording(text, (f"{name} is a state of the game",), STATED.format(text))


def _plain(outline: Outline, said: Statement, predicate: str, denied: bool, on_event: bool) -> Iterator[Wording]:
    subject, concluded = with_article(said.kind), said.role == "then"
    note, verb = SHOWN if concluded else STATED, predicate.partition(" ")[0]
    being = verb in ("is", "becomes", "was", "has")
    if not denied and verb != "becomes" and (said.role == "when" or (concluded and on_event and not being)):
        for pattern in _patterns(outline, predicate, "event"):
            yield Wording(said.saying(predicate), (f"event: {subject} {pattern}",), note.format(pattern))
    if said.role == "when":
        return
    if re.search(outline.mention, predicate.partition(" ")[2]) and not outline.lexicon.kinds.get(
        predicate.partition(" ")[2]
    ):
        for pattern in _patterns(outline, predicate, "relation") if verb != "becomes" else ():
            now = ("no longer " if denied else "now ") * (concluded and on_event)
            text = now + said.saying(predicate if now else said.predicate)
            if verb.endswith(("s", "ed")):
                yield Wording(text, (f"relation: {subject} {pattern}",), note.format(pattern))
    elif _is_free(outline, predicate, "outcome" if concluded and not being else "state"):
        name, effect = as_a_state(predicate), concluded and on_event
        if name.casefold() in _SMALL or (is_hollow(outline.lexicon, f"{name} is a state") and verb == "has"):
            return
        link = (("is", "is not"), ("becomes", "stops being"))[effect][denied]
        state = f"{name} is a state" + f" of {subject}" * (said.kind != a.UNIT)
        yield Wording(said.saying(f"{link} {name}"), (state,), note.format(name))


def _patterns(outline: Outline, words: str, sort: str) -> Iterator[str]:
    """The words with a place for each thing. What follows the first thing may only be describing it."""
    first, _, rest = words.partition(" ")
    things = list(re.finditer(outline.mention, rest))
    ends = [things[0].end()] if things and things[0].end() < len(rest) else []
    for end in (*ends, len(rest)):
        bare = f"{first} {re.sub(outline.mention, '', rest[:end])}"
        if things and not re.search(r"\b(?:more|less|fewer)\b", bare):
            bare = re.sub(r" than $", "", bare)
        # To move through a thing is another deed than to move.
        apart = sort == "action" and things and re.fullmatch(r"\S+ (?:through|over|across|into|past|out of) ", bare)
        vague = bare.strip() == "has" and (ends or all(outline.kind_of(each[0]) == a.UNIT for each in things))
        empty = vague or bare.strip() in ("is", "was") or any(each[0].startswith("no ") for each in things)
        if not empty and not _WORKING.search(bare) and (apart or not shadowed(outline.lexicon, bare, sort)):
            places = re.sub(outline.mention, lambda thing: with_article(outline.kind_of(thing[0])), rest[:end])
            states = any(outline.lexicon.kinds.get(each[0]) in outline.lexicon.vocabulary.states for each in things)
            yield from [f"{first} {places}".strip()] * (not states and not _is_garbled(places))


def _is_free(outline: Outline, words: str, sort: str) -> bool:
    return not (_WORKING.search(words) or re.search(outline.mention, words) or shadowed(outline.lexicon, words, sort))


def as_a_state(predicate: str) -> str:
    """`is out of ammunition` gives `Out Of Ammunition`, and `strikes first` gives `Striking First`."""
    verb = predicate.partition(" ")[0]
    words = re.sub(
        r"^(?:there is|is|becomes|was|has been|has(?= (?:\w+(?:ed|en)|shot|run|fought|lost|won)\b)) (?:an? )?",
        "",
        predicate,
    )
    words = re.sub(r"^can\b", "able to", words)
    words = re.sub(r"^has\b", "with", re.sub(r"^has (?:just|already) ", "", words))
    if words == predicate and re.fullmatch(r"(?!always|its|plus|minus)[a-z-]+s", verb):
        words = gerund(base_form(verb)) + words[len(verb) :]
    return _name(words)


def gerund(verb: str) -> str:
    return "being" if verb == "be" else present_participle(verb)


def _name(words: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in words.split() if word not in ("a", "an", "the", "its"))
