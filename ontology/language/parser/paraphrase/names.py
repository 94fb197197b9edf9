"""The book's own terms, where a line has them in another spelling, or has a word that no game tells from them."""

import re
from collections.abc import Iterator, Sequence
from string import capwords

from rulewright.ontology.language.english import present_participle, third_person, with_article
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.paraphrase.rewriting import Rewrite, Wording, american, words_in
from rulewright.ontology.model.axioms import BUILT_IN, TERRAIN

# In their base forms.
_SAME_VERBS = (
    "shoot at|fire at|fire on|fire upon",
    "shoot|fire",
    "can see|have line of sight to|have LOS to",
    "enter|move into",
    "start|begin",
)
_SAME_PREPOSITIONS = (("to", "into"), ("with", "to"))
_SAME_PURPOSES = (
    ("fights?", ("melee", "combat", "close combat")),
    ("(?:shoots?|fires?)", ("shooting", "firing", "fire")),
)
_LONGEST_NAME = 4
TEST = re.compile(r"(?:tests|checks) (?:its |for )?([\w ]+)|(?:takes|makes) an? ([\w ]+) (?:test|check)")


def in_the_books_terms(wording: Wording, text: str) -> str:
    text = re.sub(r"[^\W\d_]{4,}", lambda word: _respelt(wording, word[0]), text)
    return _with_names_joined(
        wording, wording.rewritten(text, (*_verbs(wording), *_prepositions(wording), *_totals(wording)), of_terms=True)
    )


def with_kinds_in_capitals(wording: Wording, text: str) -> str:
    """It reads the same either way, but other wordings, and the fixes, tell a kind by its capital."""

    def in_capitals(found: re.Match[str]) -> str:
        shared = any(found[0] in words_in(each) for labels in wording.lexicon.labels.values() for each in labels)
        shared |= bool(re.search(r"\b(?:it|he|she|they|that|who|which|may|can|must|cannot) $", text[: found.start()]))
        return found[0] if shared or found[0] in ("enemy", "enemies", "friend", "friends") else capwords(found[0])

    kinds = wording.pattern(r"(?<!\()(?-i:(?=[a-z]))<kind>")
    return kinds.sub(in_capitals, text)


def with_rules_named(head: str, names: Sequence[str]) -> str:
    """`overrides tank shock`, where the rule is `tank-shock`."""

    def meant(written: re.Match[str]) -> str:
        alike = {each for each in names if _squashed(each) == _squashed(written[0])}
        return alike.pop() if len(alike) == 1 and not re.search(r"\d\W+\d", written[0]) else written[0]

    lead, word, beaten = head.partition(" overrides ")
    return lead + word + re.sub(r"[^,:\s][^,:]*?(?= *(?:[,:]|$))", meant, beaten)


def with_its_only_ones(wording: Wording, text: str) -> str:
    """`the Sheriff` and `in the Saloon`, with nothing before them that they could point back to.

    Such a kind has no kinds beneath it. It opens the rule, or else is the first Terrain and stands in a relation.
    """
    vocabulary, kinds = wording.vocabulary, wording.pattern(r"(the )??(<kind>)")
    general = {kind for each in vocabulary.signatures.values() for kind in each.kinds}
    earlier: list[str] = []

    def is_the_only_one(kind: str, before: str) -> bool:
        if kind in (*BUILT_IN, *vocabulary.game_states) or len(vocabulary.descendants[kind]) > 1:
            return False
        if not earlier:
            return not re.search(r"(?i)\b(?:it|its|he|they|an?|enemy|friend)\b", before)
        first = vocabulary.root(kind) == TERRAIN and TERRAIN not in map(vocabulary.root, earlier)
        return first and kind not in general and not re.search(r"(?i)(?:,|\b(?:then|and|if|unless|an?)) $", before)

    def meant(found: re.Match[str]) -> str:
        kind, before = wording.kind(found[2]) or "", text[: found.start()]
        named = kind.casefold().startswith("the ") and not before.endswith(('"', "a "))  # `The Saloon is a kind of …`
        definite = (found[1] or named) and wording.lexicon.kinds.get(found[2]) and not found[0].islower()
        definite = definite and not before.casefold().endswith("let ")
        new = definite and not text.startswith((" of ", " ("), found.end()) and is_the_only_one(kind, before)
        again = named and kind in earlier
        earlier.append(kind)
        if named and (new or again):
            return f'{"a" if new else "the"} "{kind}"'
        return with_article(kind) if new else found[0]

    return kinds.sub(meant, text)


def _respelt(wording: Wording, word: str) -> str:
    return word if wording.is_taken(word) or wording.kind(word) else wording.by_spelling.get(american(word), word)


def _squashed(name: str) -> str:
    return "".join(words_in(name))


def _with_names_joined(wording: Wording, text: str) -> str:
    """`Point-Blank`, `PointBlank` and `point_blank` are `Point Blank`."""
    words, end, found = list(re.finditer(r"[^\W\d_]+", text)), 0, ""
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST_NAME]):
            written = text[first.start() : last.end()]
            alike = wording.by_letters.get(_squashed(written), []) if first.start() >= end else []
            name = next((each for each in alike if not re.search(r"\d", each)), None)
            if name and re.fullmatch(r"\w+(?:[ -]\w+)*", written) and not text[: first.start()].endswith(("'", "_")):
                # Two words of the language, such as `a way`, are no name.
                joined = " " in written and " " not in name and "-" not in name and not written.istitle()
                joined |= first[0] in ("to", "a", "the")
                known = written.casefold() in map(str.casefold, alike) or len(set(map(str.casefold, alike))) > 1
                found, end = found + text[end : first.start()] + (written if known or joined else name), last.end()
    return found + text[end:]


def verb_forms(verb: str) -> list[str]:
    """Its base form, its third person, and its two participles."""
    first, space, rest = verb.partition(" ")
    past = {"shoot": "shot", "fight": "fought", "hold": "held"}.get(first, f"{first.removesuffix('e')}ed")
    inflected = (first, third_person(first), present_participle(first), past) if first != "can" else (first,) * 4
    return [("is" if first == "be" and n < 2 else each) + space + rest for n, each in enumerate(inflected)]


def other_verbs(lexicon: Lexicon, groups: Sequence[str]) -> Iterator[tuple[str, str]]:
    """For each group of which the book has just one verb, each form of the others, with that form of the book's."""
    labels = {each for sort in ("relation", "action", "event") for each in lexicon.labels[sort]}
    labels |= {each.pattern.split()[-1] for each in lexicon.vocabulary.of_sort("event") if not each.kinds}
    for verbs in (each.split("|") for each in groups):
        own = [each for each in verbs if not labels.isdisjoint((*verb_forms(each), f"is {verb_forms(each)[2]}"))]
        for other in (each for each in verbs if len(own) == 1 and each not in own):
            yield from zip(verb_forms(other), verb_forms(own[0]), strict=True)


def _verbs(wording: Wording) -> Iterator[Rewrite]:
    for other, own in other_verbs(wording.lexicon, _SAME_VERBS):
        # `starts at 3` gives a value, and `on fire` is no deed.
        yield rf"(?<!\bon )(?<!\bto )(?<!\bthe )(?<!\bof ){other}(?! at \d| with| of)", own
    if "shoot at" in wording.lexicon.labels["action"] and "fire" not in wording.lexicon.forms["action"]:
        yield r"(may|can|cannot|can't|not|or) fire(?=$|,| if | unless | or | while )", r"\1 shoot"
    if "can see" in wording.lexicon.labels["relation"]:
        sight = r"(?:line of sight|LOS)"
        yield (
            rf"(at (?:an? )?(?:targets?|enemy|enemies|<unit>)) (?:in|within) (?:its |their )?{sight}(?! of)",
            r"\1 that it can see",
        )
        yield (
            rf"(?:needs?|requires?|must have) {sight} to ([a-z]+(?: at)? (?:an? )?<unit>)$",
            r"may not \1 that it cannot see",
        )
    for test in filter(None, map(TEST.fullmatch, wording.lexicon.labels["event"])):
        name = test[1] or test[2]
        yield (
            rf"(?:must )?(?:(?:take|make)s? (?:an?|its) {name} (?:test|check)|(?:test|check)s? (?:its |for )?{name})",
            test[0],
        )
    for verb, purposes in _SAME_PURPOSES:
        if len(own_purposes := list(filter(None, map(wording.lexicon.purposes.get, purposes)))) == 1:
            yield rf"(?<!may )(?<!can )(?<!not )(?<!must ){verb} at ([+-]\d+)(?! to)", rf"gets \1 to {own_purposes[0]}"


def _prepositions(wording: Wording) -> Iterator[Rewrite]:
    relations, actions = (wording.lexicon.labels[each] for each in ("relation", "action"))
    for own, other in (("in", "on"), ("on", "in")):
        if f"is {own}" in relations and not any(each.endswith(f" {other}") for each in relations):
            lead = r"(is|are|not|if|unless|while|<unit>|\)|<terrain> or)(?: standing)?"
            yield rf"{lead} {other}((?: an?| the| any)? <terrain>)", rf"\1 {own}\2"
    for (one, other), labels in zip(
        _SAME_PREPOSITIONS, (actions, [each for each in relations if each.startswith("is ")]), strict=True
    ):
        for verb, _, own in (each.removeprefix("is ").rpartition(" ") for each in labels):
            if own in (one, other) and re.fullmatch(r"[a-z]+", verb):
                yield rf"({verb}(?:e?s)?) {other if own == one else one}(?= an? | the | any | <kind>)", rf"\1 {own}"


def _totals(wording: Wording) -> Iterator[Rewrite]:
    """`its shooting modifiers`, in a sum."""
    owner = r"(?:its|his|her|their|(?:the )?[\w-]+'s)"
    yield rf"((?:\+|plus|add|adds) {owner}) (?:total )?(<purpose>) modifiers?", r"\1 \2 total"
    yield r"((?:\+|plus) the) (?:total )?(<purpose>) modifiers?(?= of )", r"\1 \2 total"
