"""The little English grammar that the language needs."""

import re
from collections.abc import Mapping, Sequence


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PREPOSITIONS = word_set(
    "about above across after along alongside among around at atop before behind below beneath beside between beyond "
    "by down during for from in inside into near of off on onto out outside over past round through to toward towards "
    "under until up upon via with within without"
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
AUXILIARIES = frozenset({"is", "are", "was", "were", "can", "could", "will", "would", "had"})
# A capital on one of these, at the start of a sentence, does not make it a name.
FUNCTION_WORDS = (PREPOSITIONS - {"down", "round"}) | word_set(
    "a an the every each all any some no none not only other another both either neither this that these those such "
    "it its he his she her they their there if when whenever while whilst once unless except as then otherwise also "
    "and or but however always never nobody nothing anyone anything everyone everything whoever whatever "
    "most many few several"
)
# Participles that a lemmatiser cannot tell from a base form, or from another word.
_PARTICIPLES = ("ed", "en", "left", "come", "run", "shot", "hit", "set", "cut", "burst", "cast", "put", "won", "lost")
_IRREGULAR_PLURALS = word_set("children dice feet geese mice oxen people teeth")
_PLURAL_ENDINGS = (
    ("man", "men"),
    ("(?<=[^aeiou])y", "ies"),
    ("(?:(?<=[alri])|(?<=ie)|(?<=oo))fe?", "ves"),
    ("(?<=p)erson", "eople"),
    ("(?<=child)", "ren"),
)
_AFTER_THE_HEAD = r" (?:_|\(|(?:of|from|to|in|on|at|by|for|with|against|between|over|per) )"
_PLURAL_VERBS = {"is": "are", "was": "were"}
_IRREGULAR = {"has": "have", "does": "do", "goes": "go", "dies": "die", "lies": "lie", "ties": "tie"}
IRREGULAR_PARTICIPLES = {"shot": "shoot", "hit": "hit", "seen": "see", "led": "lead", "fought": "fight", "held": "hold"}
IRREGULAR_PARTICIPLES |= {"beaten": "beat", "struck": "strike", "caught": "catch", "ridden": "ride", "taken": "take"}
IRREGULAR_PARTICIPLES |= {"bitten": "bite", "slain": "slay", "sunk": "sink", "thrown": "throw", "stung": "sting"}
IRREGULAR_PARTICIPLES |= {"flown": "fly", "driven": "drive", "drawn": "draw", "worn": "wear", "borne": "bear"}
IRREGULAR_PARTICIPLES |= {"known": "know", "chosen": "choose", "broken": "break", "stolen": "steal", "eaten": "eat"}
IRREGULAR_PARTICIPLES |= {"built": "build", "rebuilt": "rebuild", "bound": "bind", "found": "find", "fed": "feed"}
IRREGULAR_PARTICIPLES |= {"hidden": "hide", "given": "give", "sent": "send", "kept": "keep", "won": "win", "dug": "dig"}
IRREGULAR_PARTICIPLES |= {"overtaken": "overtake", "blown": "blow", "frozen": "freeze", "woken": "wake", "laid": "lay"}
IRREGULAR_PARTICIPLES |= {each: each for each in ("cast", "cut", "set", "overrun", "hurt", "split")}


def base_forms(verb: str) -> list[str]:
    """Every spelling that a verb's base form might have, the likeliest first: `charges` or `charged`, `charge`."""
    verb = verb.casefold()
    if verb in _IRREGULAR:
        return [_IRREGULAR[verb]]
    if verb.endswith(("ies", "ied")):
        return [verb[:-3] + "y", verb[:-1]]
    if verb.endswith("ed") and len(verb) > 4:
        forms = [verb[:-2], verb[:-1], *([verb[:-3]] if verb[-3] == verb[-4] else [])]
        return [forms.pop(1), *forms] if re.search(r"([cgvz]|[^s]s|[^aeiou][aiou][dknrt])ed$", verb) else forms
    forms = [verb.removesuffix("s"), verb.removesuffix("es")]
    return list(dict.fromkeys(forms[::-1] if verb.endswith(("sses", "shes", "ches", "xes", "zzes")) else forms))


def base_form(verb: str, lemmas: Mapping[str, str] | None = None) -> str:
    """The lemma if it is known, and is a spelling that the parser reads; else the likeliest."""
    forms = base_forms(verb)
    lemma = (lemmas or {}).get(verb.casefold())
    return lemma if lemma in forms and not verb.endswith("sses") else forms[0]


def participle_bases(participle: str) -> list[str]:
    return (
        base_forms(participle)
        if participle.endswith("ed") and participle != "led"
        else [IRREGULAR_PARTICIPLES.get(participle, "")]
    )


def plural_spellings(noun: str) -> tuple[str, ...]:
    """Each way in which a designer might spell its plural: `Thiefs` or `Thieves`."""
    irregular = noun
    for ending, plural in _PLURAL_ENDINGS:
        irregular = re.sub(f"(?i){ending}$", plural, irregular)
    return f"{noun}s", f"{noun}es", irregular


def plural_verb(verb: str, lemmas: Mapping[str, str]) -> str:
    """`is` gives `are`, and `charges` gives `charge`. A past tense or a modal stays as it is."""
    if verb in _PLURAL_VERBS:
        return _PLURAL_VERBS[verb]
    return base_form(verb, lemmas) if verb.endswith("s") and not verb.endswith("ss") else verb


def third_person(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    irregular = {"have": "has", "be": "is"}
    return irregular.get(verb) or verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")


def present_participle(base: str) -> str:
    """`charge` gives `charging`, `hit` gives `hitting`, and `flee` gives `fleeing`."""
    if base.endswith("ie"):
        return f"{base[:-2]}ying"
    if re.search(r"[^eoy]e$", base):
        return f"{base[:-1]}ing"
    doubles = re.search(r"^(?:over|out|under)?(?:qu|[^aeiou])+[aeiou][^aeiouwxy]$|[^aeiou][eo]l$|.[^aeiou]mit$", base)
    return f"{base}{base[-1] if doubles else ''}ing"


def head_of(phrase: str) -> str:
    """The noun that a phrase is about, in small letters: its last word before any preposition or place."""
    head = re.split(_AFTER_THE_HEAD, f"{phrase} ".casefold())[0]
    *others, last = head.strip('" ').split(" ")
    is_a_participle = last.endswith("ed") or last in ("lost", "left", "spent", "taken", "won", "held", "thrown")
    return others[-1] if is_a_participle and others and others[-1].endswith("s") else last


def is_plural(phrase: str) -> bool:
    """Of a name or noun phrase: `the lancers`, `billmen` and `the losses of _` are, but not `a Woods` or `Marcus`."""
    head = head_of(phrase)
    if (len(head) < 4 and head != "men") or phrase.startswith(("a ", "an ", "another ", "one ")):
        return False
    if not head.endswith(("s", "men")):
        return head in _IRREGULAR_PLURALS
    return not head.endswith(("ss", "us", "is", "as", "os", "'s", "’s", "ics", "omen", "imen")) or head.endswith(
        "women"
    )


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def verb_at(words: Sequence[str]) -> int:
    """Where the verb of a phrase stands: first, or after an adverb or a hyphen (`directly supports`, `re-enters`)."""
    if words[1:2] == ("-",):
        return 2 + verb_at(words[2:])
    return int(_is_adverb(words[0]) and len(words) > 1 and words[1].endswith(("s", "ed")))


def _is_adverb(word: str) -> bool:
    return word.casefold() in ("also", "still", "already", "just", "never", "ever") or word.endswith("ly")


def helper_for(verb: str) -> str:
    return "did" if verb.endswith("ed") and len(verb) > 4 else "does"


def takes_not(words: Sequence[str], lemmas: Mapping[str, str]) -> bool:
    """Whether a verb phrase is denied by `not` after its first word (`is not in`, `has not entered`)."""
    first = words[0].casefold()
    if first != "has" or len(words) < 2:
        return first in AUXILIARIES
    second = words[1 + (len(words) > 2 and _is_adverb(words[1]))].casefold()
    return second.endswith(_PARTICIPLES) or (
        len(second) > 2 and second in lemmas and not second.endswith(("s", "ing", "er", "est"))
    )


def with_article(name: str) -> str:
    sound = name.lstrip('"').casefold()
    vowel = sound[:1] in "aeiou" and not re.match(r"uni(?!m|n)|us[eu]|uh|eu|one\b|once", sound)
    vowel = vowel or bool(
        re.match(r"8|1[18](?!\d)|hour|honou?r|heir", sound) or re.match(r"[FHLMNRSX][A-Z]*\b(?<![AEIOU].)", name)
    )
    return f"{'an' if vowel else 'a'} {name}"


def is_adjective(name: str) -> bool:
    """Whether a kind's name ends like one, and so takes no article after `is`."""
    return len(name) > 5 and name.endswith(("ted", "red", "zed", "ned", "led", "med", "ded", "less", "ous", "ful"))


def listed(items: list[str] | tuple[str, ...], word: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
