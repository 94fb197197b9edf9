"""The little English grammar that the language needs."""

AUXILIARIES = frozenset({"is", "are", "was", "were", "can", "could", "will", "would", "had"})
_IRREGULAR = {"has": "have", "does": "do", "goes": "go", "dies": "die", "lies": "lie", "ties": "tie"}


def base_form(verb: str) -> str:
    """`charges` gives `charge`, `carries` `carry` and `crosses` `cross`."""
    verb = verb.casefold()
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("ies"):
        return verb[:-3] + "y"
    if verb.endswith(("sses", "shes", "ches", "xes", "zzes")):
        return verb[:-2]
    return verb.removesuffix("s")


def base_forms(verb: str) -> list[str]:
    """Every spelling that the base form might have, the likeliest first."""
    return list(dict.fromkeys([base_form(verb), verb.removesuffix("s"), verb.removesuffix("es")]))


def takes_not(words: list[str]) -> bool:
    """Whether a verb phrase is denied by `not` after its first word (`is not in`, `has not entered`)."""
    first = words[0].casefold()
    perfect = first == "has" and len(words) > 1 and words[1].endswith(("ed", "en", "ft", "st", "ne", "ght", "won"))
    return first in AUXILIARIES or perfect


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
