"""The little English grammar that the language needs."""

import re
from collections.abc import Sequence

AUXILIARIES = frozenset({"is", "are", "was", "were", "can", "could", "will", "would", "had"})
_PARTICIPLES = (
    "ed",
    "en",
    "left",
    "lost",
    "gone",
    "done",
    "ught",
    "won",
    "come",
    "run",
    "met",
    "held",
    "shot",
    "made",
    "begun",
    "hit",
    "struck",
    "set",
    "had",
    "got",
)
_IRREGULAR = {"has": "have", "does": "do", "goes": "go", "dies": "die", "lies": "lie", "ties": "tie"}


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


def base_form(verb: str) -> str:
    return base_forms(verb)[0]


def verb_at(words: Sequence[str]) -> int:
    """Where the verb of a phrase stands: first, or after an adverb or a hyphen (`directly supports`, `re-enters`)."""
    if words[1:2] == ("-",):
        return 2 + verb_at(words[2:])
    adverb = words[0].casefold() in ("also", "still", "already") or words[0].endswith("ly")
    return int(adverb and len(words) > 1 and words[1].endswith(("s", "ed")))


def helper_for(verb: str) -> str:
    return "did" if verb.endswith("ed") and len(verb) > 4 else "does"


def takes_not(words: Sequence[str]) -> bool:
    """Whether a verb phrase is denied by `not` after its first word (`is not in`, `has not entered`)."""
    first = words[0].casefold()
    return first in AUXILIARIES or (first == "has" and len(words) > 1 and words[1].endswith(_PARTICIPLES))


def with_article(name: str) -> str:
    sound = name.lstrip('"').casefold()
    vowel = sound[:1] in "aeiou" and not sound.startswith(("uni", "use", "eu", "one"))
    return f"{'an' if vowel else 'a'} {name}"


def is_adjective(name: str) -> bool:
    """Whether a kind's name ends like one, and so takes no article after `is`."""
    return len(name) > 5 and name.endswith(("ted", "red", "zed", "ned", "led", "med", "ded", "less", "ous", "ful"))


def listed(items: list[str] | tuple[str, ...], word: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
