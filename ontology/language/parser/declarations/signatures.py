"""Reading the declaration of a relation, number, action or event."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulewright.ontology.errors import did_you_mean, nearest
from rulewright.ontology.language.parser.lexer import Line, split, starts
from rulewright.ontology.language.parser.lexicon import Names
from rulewright.ontology.language.word_forms import is_english
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import Token, keys

_FORMS = {
    "relation": "relation: a Unit is in a Terrain",
    "number": "number: the strength of a Unit",
    "action": "action: a Unit may enter a Terrain",
    "event": "event: a Unit rallies",
}
_OPTIONS = {
    "relation": ["symmetric", "transitive", "at most one", "three things"],
    "number": ["symmetric", "on the … scale", "three things"],
    "action": ["three things"],
    "event": ["does ACTION"],
}


def read_signature(
    sort: a.PatternSort, line: Line, tokens: Sequence[Token], kinds: Names, scales: Names, most: int = 3
) -> a.Signature:
    """`does` comes back as it was written: the caller, who knows every action, resolves it.

    Where there are more places than the `most`, or than its options allow, those in the middle are only words.
    """
    opening = max((n for n, token in enumerate(tokens) if token.key == "(" and not token.quoted), default=None)
    has_options = opening is not None and starts(tokens, ")", at=len(tokens) - 1)
    body = tokens[:opening] if has_options else tokens
    places = _places(sort, line, body, kinds, scales)
    of_two = not {"symmetric", "transitive", "most"}.isdisjoint(keys(tokens[len(body) :]))
    most = 3 if "three" in keys(tokens[len(body) :]) else most
    adjacent = any(one[2] == other[1] for one, other in pairwise(places))
    if sort != "event" and len(places) > (2 if of_two or adjacent else most):
        places = [places[0], places[-1]]
    words, at = [], 0
    for _, start, end in places:
        words += [line.words(body[at:start]), "_"]
        at = end
    parts = " ".join([*words, line.words(body[at:])]).split()
    if parts.count("_") != len(places) or not _well_formed(sort, [part.casefold() for part in parts], body):
        raise line.error("bad-declaration", f"cannot read this {sort}", body, f'write it like "{_FORMS[sort]}"')
    if sort == "action":
        del parts[1]
    parts[0] = "the" if parts[0].casefold() == "the" else parts[0]
    signature = a.Signature(sort, " ".join(parts), tuple(kind for kind, _, _ in places))
    for option in split(tokens[len(body) + 1 : -1], ",") if has_options else ():
        signature = _with_option(signature, line, option, scales)
    if signature.transitive and signature.at_most_one:
        raise line.error(
            "bad-option", 'a relation cannot be both "transitive" and "at most one"', hint="drop one of them"
        )
    return signature


def _places(
    sort: a.PatternSort, line: Line, tokens: Sequence[Token], kinds: Names, scales: Names
) -> list[tuple[str, int, int]]:
    """Each `a KIND`, with its start and end. Other words after `a` are the term's, unless they look like a kind."""
    places, at = [], 0
    while at < len(tokens):
        match = None
        if starts(tokens, "a", at=at) and at + 1 < len(tokens):
            matches = [kinds.longest(tokens, at + 1)]
            if sort == "event":
                # In `fails a morale test`, the scale's name only says which test.
                tested = (
                    keys(tokens[at + 2 : at + 3]) in (("test",), ("check",))
                    and line.text[tokens[at + 1].start].islower()
                )
                matches += [
                    None if tested else scales.longest(tokens, at + 1),
                    (a.NUMBER, at + 2) if starts(tokens, "number", at=at + 1) else None,
                ]
            match = max(filter(None, matches), key=lambda each: each[1], default=None)
            word = line.words(tokens[at + 1 : at + 2])
            # In `is a friend of`, the word is the term's own, however like a kind it is.
            misspelt = not starts(tokens, "of", at=at + 2) and _is_a_slip(word, kinds, first=at == 0)
            if (
                match is None
                and not (at and scales.longest(tokens, at + 1))
                and ((at == 0 and sort != "event") or word[0].isupper() or misspelt)
            ):
                hint = did_you_mean(word, kinds.spellings, f'declare it: "{word} is a kind of Thing", say')
                raise line.error("unknown-term", f'unknown term "{word}"', tokens[at + 1 : at + 2], hint)
        if match:
            places.append((match[0], at, match[1]))
        at = match[1] if match else at + 1
    return places


def _is_a_slip(word: str, kinds: Names, *, first: bool) -> bool:
    """`loses a melee` is no slip for In Melee, nor `takes a wound` for Hound. `enters a wood` is one for Woods."""
    near = nearest(word, kinds.spellings, 0.75)
    if not near or first:
        return bool(near)
    typed, name = word.casefold(), near.casefold()
    if sorted(typed.removesuffix("s")) == sorted(name.removesuffix("s")):
        return True
    return typed not in name.split() and not is_english(typed)


def _well_formed(sort: a.PatternSort, parts: list[str], tokens: Sequence[Token]) -> bool:
    if any(token.key in "()[]:;?" for token in tokens) or not set(parts) - {"_", "the"}:
        return False
    if any(one == other == "_" for one, other in pairwise(parts)):
        return False
    if sort == "relation":
        return parts[0] == "_" and parts.count("_") > 1
    if sort == "action":
        return parts[:2] == ["_", "may"] and len(parts) > 2 and parts[2] not in ("not", "_")
    return sort == "event" or (parts[0] == "the" and parts[1] != "_")


def _with_option(signature: a.Signature, line: Line, option: Sequence[Token], scales: Names) -> a.Signature:
    words, sort = keys(option), signature.sort
    if words == ("symmetric",) and sort in ("relation", "number") and len(signature.kinds) == 2:
        return replace(signature, symmetric=True)
    if words == ("transitive",) and sort == "relation":
        return replace(signature, transitive=True)
    if words == ("at", "most", "one") and sort == "relation":
        return replace(signature, at_most_one=True)
    if words == ("three", "things") and sort != "event" and len(signature.kinds) == 3:
        return signature
    if words[0] == "does" and len(words) > 1 and sort == "event":
        return replace(signature, does=line.words(option[1:]))
    if words[:2] == ("on", "the") and words[-1] == "scale" and sort == "number":
        name = line.words(option[2:-1])
        scale = scales.get(name) or scales.get(line.words(option[2:]))
        if scale is None:
            hint = did_you_mean(name, scales.spellings, f'declare it: "scale: {name} is Best, Middling, Worst"')
            raise line.error("unknown-term", f'unknown scale "{name}"', option, hint)
        return replace(signature, scale=scale)
    known = ", ".join(_OPTIONS[sort])
    written = line.words(option)
    raise line.error("bad-option", f'"{written}" is not an option of this {sort}', option, f"its options: {known}")
