"""Declarations in other words: `state: Shaken`, `Dragoon is a type of Cavalry`, `number: a Unit's armour`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from rulewright.ontology.language.parser.declarations.forms import VERBS, form_of, one_by_one
from rulewright.ontology.language.parser.fences import Draft, Worded
from rulewright.ontology.language.parser.lexer import Line, find, split, starts
from rulewright.ontology.language.parser.lexicon import Names
from rulewright.ontology.language.patterns import compiled
from rulewright.ontology.model.tokens import key_of, keys

_VALUE = r"[-+x*] ?\d+(?:[./]\d+)?"
_TRAITS = "keyword|special rule|trait|ability|upgrade|tag"
_OF_A_NUMBER = re.compile(r"(?i)\s*scale: *(the ([\w -]+?)(?: of an? ([\w -]+?))?) is ([^#]+)")
# Each wording and its standard form. None of them reads as it stands.
_WORDINGS = [
    (r"(?:state|status|condition)s?: *(.+)", r"\1 are states"),
    (r"(unit|terrain)s?(?: types?| kinds?)?: *(.+)", r"\2 are kinds of \1"),
    (r"kind: *(.+ (?:is|are) .+)", r"\1"),
    (rf"modifier: *(.+?),? (?:is |worth )?\(?({_VALUE}[^()]*)\)?", r"\1 is a modifier worth \2"),
    (
        rf"((?!(?:relation|number|action|event|scale|table|profiles)\b)[^:]+): *({_VALUE} to .+)",
        r"\1 is a modifier worth \2",
    ),
    (r"modifier: *(.+?)((?: to .+)?)", r"\1 is a modifier\2"),
    (r"(.+) (?:is|are) (?:a )?(?:type|sort|subtype|class) of (.+)", r"\1 is a kind of \2"),
    (r"(.+) (?:is|are) (?:also )?known as (.+)|(.+) are also called (.+)", r"\1\3 is also called \2\4"),
    (r"([^:]+?) is a scale(?: of|:) (.+,.+)", r"scale: \1 is \2"),
    (r"(.+) is kind of (.+)", r"\1 is a kind of \2"),
    (r"(.+) are (?:types|sorts|subtypes|classes) of (.+)", r"\1 are kinds of \2"),
    (rf"(.+) (?:is an?|are) (?:{_TRAITS})s?", r"\1 are kinds of Unit"),
    (rf"(.+) (?:is an?|are) (?:{_TRAITS})s? (?:of|for) (?:an? )?(.+)", r"\1 are kinds of \2"),
    (rf"(?:{_TRAITS})s?: *(.+)", r"\1 are kinds of Unit"),
    (r"only (?:the )?(best|highest|lowest) (.+?) (?:applies|apply|count|is used|is applied)", r"only the \1 \2 counts"),
    (rf"(.+) (?:gives|grants|is worth) ({_VALUE} to [a-z -]+)", r"\1 is a modifier worth \2"),
    (r"(.+) is a (?:status|condition)", r"\1 is a state"),
    (r"(.+) are (?:statuses|conditions)", r"\1 are states"),
    (r"(?:a Unit|Units) (?:can|may) be (?-i:([A-Z][\w-]*(?:(?:,| or|, or)? [A-Z][\w-]*)*))", r"\1 are states"),
    (rf"(.+) is a ({_VALUE}) (?:modifier|bonus|penalty)(.*)", r"\1 is a modifier worth \2\3"),
    (rf"(.+) is a (?:modifier|bonus|penalty)(?: of|:)? ({_VALUE}.*)", r"\1 is a modifier worth \2"),
    (r"(.+) is a (?:bonus|penalty) ((?:worth|to) .+)", r"\1 is a modifier \2"),
    (r"(action: *an? .+?) can (?!.*\bmay\b)(.+)", r"\1 may \2"),
    (r"number: *(an? .+?)'s ([^()]+?)( *\(.*\))?", r"number: the \2 of \1\3"),
    (r"number: *(?! |the |an? )(.+ (?:of|from|between) an? .+)", r"number: the \1"),
    (r"(.+) are (?:mutually )?exclusive", r"\1 exclude each other"),
    (
        r"(?:(?:nothing|no Unit) (?:(?:can|may) (?:be|have)|is|has)|a Unit (?:cannot|may not) (?:be|have)) both (.+)",
        r"nothing is both \1",
    ),
]


def declarations_of(drafts: Sequence[Draft], known: Names) -> Iterator[tuple[Draft, Worded]]:
    """Each declaration of one name, in the standard form. `known` are the kinds of the book so far."""
    kinds, usage = Names(known.spellings), _Usage(drafts)
    for each in (each for draft in drafts for worded in draft.declarations for each in one_by_one(worded)):
        if (form := form_of(each.tokens)) in ("kind", "state"):
            kinds.add(each.line.words(each.tokens[: find(each.tokens, *VERBS[form])]))

    def is_kind(name: str) -> bool:
        return bool(kinds.get(name))

    for draft in drafts:
        for worded in (each for line in draft.declarations for each in _in_standard_words(line, is_kind)):
            lines = usage.with_its_number(worded, is_kind) or one_by_one(worded)
            yield from ((draft, each) for one in lines for each in usage.as_meant(one, is_kind))


def _in_standard_words(worded: Worded, is_kind: Callable[[str], bool]) -> list[Worded]:
    """`is_kind` tells the names that the book declares, since any of these words may be one of them."""
    line, tokens = worded.line, worded.tokens
    if form_of(tokens) not in ("", "modifier", "action", "number") and tokens[-1].key not in ("game", "battle"):
        return [worded]
    text = line.text[: tokens[-1].end + tokens[-1].quoted].strip()
    if (game := re.fullmatch(r"(?i)(.+ (?:is a state|are states)) of the (game|battle)", text)) and not is_kind(
        f"the {game[2]}"
    ):
        whole = game[2].title()
        return _lines(line, f"{game[1]} of a {whole}", *[f"{whole} is a kind of Thing"] * (not is_kind(whole)))
    for wording, standard in _WORDINGS:
        if match := compiled(wording, re.IGNORECASE).fullmatch(text):
            named = re.search(rf"(?i) is an? (status|condition|bonus|penalty|type|sort|class|{_TRAITS})\b", text)
            if not (named and is_kind(named[1])):
                return _lines(line, re.sub(r",? or (?=.* are states$)", ", ", match.expand(standard)))
    return [worded]


def _lines(line: Line, *texts: str) -> list[Worded]:
    return [Worded(each, each.tokens()) for each in (Line(text, line.place) for text in texts)]


class _Usage:
    """Which words a book's lines have, to tell where a declared name ends."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        self._drafts = drafts

    @cached_property
    def _text(self) -> str:
        lines = [each.tokens for draft in self._drafts for each in (*draft.declarations, *draft.impossibles)]
        lines += [part.tokens for draft in self._drafts for rule in draft.rules for part in rule.parts]
        return "\n".join(f" {' '.join(keys(each))} " for each in lines)

    def count(self, words: Sequence[str], ending: str = " ") -> int:
        return self._text.count(f" {' '.join(words)}{ending}")

    def with_its_number(self, worded: Worded, is_kind: Callable[[str], bool]) -> list[Worded]:
        """`scale: the crew of a Ship is …` declares that number too, unless the book uses the scale by that name."""
        found = _OF_A_NUMBER.match(worded.line.text) if starts(worded.tokens, "scale", ":", "the") else None
        if not found or (found[3] and not is_kind(found[3])):
            return []
        words, name = key_of(found[1]), found[2].title()
        if self.count(("number", ":", *words)) or self.count((*words, "scale")) or self.count(("a", *words)):
            return []
        return _lines(worded.line, f"scale: {name} is {found[4]}", f"number: {found[1]} (on the {name} scale)")

    def as_meant(self, worded: Worded, is_kind: Callable[[str], bool]) -> list[Worded]:
        """`Grappled, Dismasted is a state` and `A Skier is a kind of Unit` each declare one name, as it is written.

        That stays so unless the book uses a part of the name that nothing else declares, and never the whole.
        """
        tokens = worded.tokens
        cut = next((n for n, token in enumerate(tokens) if token.key == "is"), 0)
        name = tokens[:cut]
        if form_of(tokens) not in ("kind", "state", "modifier") or any(token.quoted for token in name):
            return [worded]
        article = starts(name, "a") and len(name) > 1
        pieces = split(name[article:], ",", "and")
        if len(pieces) == 1 and not article:
            return [worded]
        whole = (
            self.count(("a", *keys(name))) + self.count(("the", *keys(name))) + 1 if article else self.count(keys(name))
        )
        new = [each for each in pieces if not is_kind(worded.line.words(each))]
        if whole > 1 or not any(
            self.count((*keys(each)[:-1], each[-1].key[:-2] or each[-1].key), "") > 1 for each in new
        ):
            return [worded]
        return [Worded(worded.line, [*each, *tokens[cut:]]) for each in pieces]
