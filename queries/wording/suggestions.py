"""A set of unstated facts as one phrase."""

import re
from collections.abc import Collection, Sequence

_STRANGER = re.compile(r"(?<!the )(?<!my )(?<!your )\bother (thing|unit|terrain)( [2-9])?\b")
_MERE_THING = re.compile(r"other thing(?: [2-9])? is a Thing")
_FIRST_MENTION = {"thing": "something", "unit": "another unit", "terrain": "some terrain"}


def in_words(facts: Sequence[str], present: Collection[str] = ()) -> str:
    """`x fires at another unit and that unit is in a Cloud`.

    The facts have a made-up name for whatever is not `present` on the table, so that they can be given as they are.
    """
    telling = [fact for fact in facts if not _MERE_THING.fullmatch(fact)] or facts
    return with_strangers_described(" and ".join(in_order(telling)), present)


def in_order(facts: Sequence[str]) -> list[str]:
    """What is said of a thing that is not on the table comes after whatever brings it in."""
    return sorted(facts, key=lambda fact: bool(_STRANGER.match(fact)))


def with_strangers_described(words: str, present: Collection[str]) -> str:
    met: list[str] = []

    def described(found: re.Match[str]) -> str:
        name, root = found[0], found[1]
        if name in present:
            return name
        again = name in met
        met.append(name)
        if name != next(each for each in met if each.startswith(f"other {root}")):
            return f"{'the' if again else 'a'} second {root}"
        return f"that {root}" if again else _FIRST_MENTION[root]

    return _STRANGER.sub(described, words)
