"""Words that were meant to say something, but were read as part of a name: `archers in a dwelling`, `knights never`.

Names are free text, so nothing in the grammar stops this. A line is refused where the slip is plain, and gets a
warning where the name might be meant. A name in quotes is always meant.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from rulewright.ontology.language import english
from rulewright.ontology.language.parser.lexicon import Lexicon, Names
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.model.tokens import key_of

_DENYING = frozenset({"never", "longer", "neither", "hasn't", "haven't", "didn't", "wasn't", "won't", "mustn't"})
_BEFORE_A_VERB = _DENYING | english.word_set(
    "has have had did was were been would could should shall also already then again almost nearly always only to"
)
# These are nouns or names as well.
_PERHAPS_BEFORE_A_VERB = frozenset({"can", "will", "might", "still", "just", "now", "need", "needs"})
_RELATIVE = frozenset({"who", "which", "that", "while", "whilst", "when", "but", "and", "because", "if", "unless"})
_ADVERBS = english.word_set("again twice now too also first instead uphill downhill this last next a an today")
_OPENING = english.word_set("no every all each any both some either neither if when while unless but and so also next")
_PRONOUNS = english.word_set(
    "it they them he she him her itself themselves nobody nothing none everyone everybody everything anyone"
) | {"each other", "no one"}
_ALSO_ADJECTIVES = english.word_set("near inside outside past round up down off out over under after")
_JOINING = (english.PREPOSITIONS | _RELATIVE | _ADVERBS) - {"of", "and", "first", "last"}
_OWNING = re.compile(r"(?i)^(its|their)$|['’]s?$")
_QUOTE = "if the name is meant, put it in double quotes"


class Slip(NamedTuple):
    """`meant` words what the line should probably say. A slip that is `plain` is an error."""

    name: str
    message: str
    meant: str
    plain: bool = False

    @property
    def hint(self) -> str:
        return f"{self.meant}; {_QUOTE}"


class NameCheck:
    """`kinds` are those that the facts give or deny each individual, and `typed` are the subjects of `X is KIND` lines.

    `reads` says whether a text is a fact, and `line_with` gives the first line that has a name.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        names: Names,
        typed: Collection[str],
        kinds: Callable[[str], Mapping[str, bool]],
        reads: Callable[[str], bool],
        line_with: Callable[[str], str],
    ) -> None:
        self._lexicon, self._names, self._typed = lexicon, names, typed
        self._kinds, self._reads, self._line_with = kinds, reads, line_with
        self._kind_words = {key[0] for key in lexicon.kinds.declared}

    def slips(self) -> Iterator[Slip]:
        for name in dict.fromkeys(self._names.declared.values()):
            words = name.split()
            words = words[len(words) > 1 and words[0].casefold() == "the" :]
            if name.casefold() in _PRONOUNS:
                yield Slip(name, f'"{name}" is taken for a name, and stands for nothing else', "name whoever is meant")
            elif self._is_owned(words):
                continue
            elif len(words) > 1 and name[0] != '"' and not self._lexicon.kinds.get(" ".join(words)):
                checks = (
                    self._timed,
                    self._before_the_verb,
                    self._tail,
                    self._opening,
                    self._kind_inside,
                    self._longer,
                )
                yield from next(([slip] for check in checks if (slip := check(name, words))), ())

    def _is_owned(self, words: list[str]) -> bool:
        """`its Rifle` and `al's Rifle 2` name what a unit has of its own, which gets its kind from its owner."""
        vocabulary = self._lexicon.vocabulary
        start = next((n + 1 for n, word in enumerate(words) if _OWNING.search(word)), None)
        kind = self._lexicon.kinds.get(" ".join(words[start:]).rstrip(" 0123456789")) if start else None
        return any(kind in vocabulary.ancestors[each.part] for each in vocabulary.owned)

    def _timed(self, name: str, words: list[str]) -> Slip | None:
        """`in turn 2 knights`."""
        found = re.fullmatch(
            r"((?i:in|on|at|during) (?:the )?(?:\w+ )?(?i:turn|round|phase|bound)(?: \d+)?),? (\D.*)", name
        )
        if not found:
            return None
        line = self._with(name, found[2])
        meant = f'write "{line}", or after an event "then now {line}": a situation has no turns, only events in order'
        return Slip(name, f'"{found[1]}" would be read as part of the name "{name}"', meant, plain=True)

    def _before_the_verb(self, name: str, words: list[str]) -> Slip | None:
        """`knights never charges`, `knights will charge`."""
        cut = len(words)
        while cut > 1 and (
            words[cut - 1] in _BEFORE_A_VERB | _PERHAPS_BEFORE_A_VERB or words[cut - 1 :] == ["no", "longer"]
        ):
            cut -= 1
        cut -= cut > 1 and words[cut:] == ["to"]
        head, extra = " ".join(words[:cut]), words[cut:]
        nounlike = _PERHAPS_BEFORE_A_VERB.issuperset(extra)
        if not extra or (nounlike and name in self._typed and not self._names.get(head)):
            return None
        meant = self._with(name, head)
        if _DENYING.intersection(extra) and (rest := meant.partition(head)[2].split()):
            denials = (f"{head} does not {english.base_form(rest[0])}", f"{head} {rest[0]} not")
            meant = next(filter(self._reads, (" ".join([each, *rest[1:]]) for each in denials)), "")
        advice = f'say how things stand now: "{meant}"' if meant else "say how things stand now, or leave the line out"
        return Slip(name, f'"{" ".join(extra)}" would be read as part of the name "{name}"', advice, plain=True)

    def _tail(self, name: str, words: list[str]) -> Slip | None:
        """`archers in a dwelling`, `archers who defend farm`, `archers (Shaken)`, `archers from behind`."""
        titled = all(not word[0].islower() or word in english.PREPOSITIONS or word == "the" for word in words)
        typed, doubt = name in self._typed, None
        for cut in range(1, len(words)):
            word, head = words[cut].strip("(),").casefold(), " ".join(words[:cut]).rstrip(", ")
            if words[cut:] == ["at", "arms"]:
                break
            aside = words[cut][0] == "(" or words[cut - 1][-1] == ","
            if not (aside or word in _JOINING or word in _RELATIVE or self._is_verb(word)):
                continue
            known = bool(self._names.get(head))
            if titled and typed and not known:
                continue
            tail = re.sub(r"[(),]", " ", " ".join(words[cut:])).split()
            if second := self._as_a_line(head, tail[word in _RELATIVE :]):
                plain = not (titled or typed) and any(self._is_known(tail[n:]) for n in range(len(tail)))
                meant = f'write "{self._with(name, head)}" and "{second}" on two lines'
                return Slip(name, f'"{name}" {"would be" if plain else "is"} taken for one name', meant, plain)
            if doubt is None and word in _JOINING and (known or not (titled or typed)) and words[cut][0].islower():
                message = f'"{name}" is taken for one name, so "{" ".join(words[cut:])}" says nothing'
                doubt = Slip(name, message, f'write "{self._with(name, head)}", and the rest in the book\'s words')
        return doubt

    def _opening(self, name: str, words: list[str]) -> Slip | None:
        """`every Unit`, `into militia`, `3. knights`."""
        first, rest = words[0].casefold(), " ".join(words[1:])
        marker = not first[-1].isalnum() and bool(self._names.get(rest))
        if words[0] in english.PREPOSITIONS - _ALSO_ADJECTIVES:
            message = f'"{name}" is taken for a name, so "{first}" says nothing'
            return Slip(name, message, f'write "{self._with(name, rest)}"')
        known = self._is_known(words[1:]) or self._is_known([rest.removesuffix("s")])
        if marker or (first in _OPENING and (known or (words[0].islower() and words[1][0].islower()))):
            message = f'"{name}" is taken for the name of one more thing, so "{words[0]}" says nothing'
            return Slip(name, message, "write a line for each individual that is meant, by its name alone")
        return None

    def _kind_inside(self, name: str, words: list[str]) -> Slip | None:
        """`Shaken billmen`, `1st Cavalry`."""
        vocabulary = self._lexicon.vocabulary
        for start in (n for n, word in enumerate(words) if word.casefold() in self._kind_words):
            for end in range(len(words), start, -1):
                kind = self._lexicon.kinds.get(" ".join(words[start:end]))
                if kind is None or kind in BUILT_IN:
                    continue
                rest = " ".join(words[:start] + words[end:])
                if start == 0 and self._names.get(rest) and not rest.isdigit():
                    meant = f'write "{self._with(name, rest)}" and "{rest} is {kind}" on two lines'
                    return Slip(name, f'"{name}" and "{rest}" are taken for two different things', meant)
                told = self._kinds(name)
                settled = kind in told or any(
                    kind in vocabulary.ancestors[each] or vocabulary.exclusion(kind, each)
                    for each in told
                    if told[each]
                )
                # To be Shaken says nothing of what sort of unit it is.
                states = [each in vocabulary.states for each in told if each not in BUILT_IN]
                in_states = bool(states) and all(states) and kind not in vocabulary.states
                if not settled and (name not in self._typed or in_states or (kind in vocabulary.states and start == 0)):
                    return Slip(
                        name, f'"{name}" is a name only, and does not make it {kind}', f'add "{name} is {kind}"'
                    )
                break
        return None

    def _longer(self, name: str, words: list[str]) -> Slip | None:
        """`enemy billmen` or `billmen bravely`, beside `billmen`. A number or a letter tells two apart on purpose."""
        for cut in range(1, len(words)):
            head, tail = words[:cut], words[cut:]
            shorter = [" ".join(tail)] * all(map(_is_a_word, (*head, tail[-1])))
            shorter += [re.sub("'s?$", "", " ".join(head))] * (_is_a_word(tail[0]) and tail[0].islower())
            for other in filter(None, map(self._names.get, shorter)):
                if name.endswith("ly") or not (name in self._typed and other in self._typed):
                    message = f'"{name}" and "{other}" are taken for two different things'
                    return Slip(name, message, "if they are one, use one name")
        return None

    def _is_verb(self, word: str) -> bool:
        return word in self._lexicon.forms["relation"] or (word.endswith("ing") and word != "thing")

    def _is_known(self, words: list[str]) -> bool:
        text = " ".join(words)
        return bool(self._lexicon.kinds.get(text) or self._names.get(text))

    def _as_a_line(self, head: str, tail: list[str]) -> str | None:
        """The fact that the tail would state of the head, if it would state one."""
        if not tail:
            return None
        stem = tail[0].removesuffix("ing")
        verbs = [tail[0], f"is {tail[0]}", *([f"{stem}s", f"{stem}es"] if stem != tail[0] else [])]
        return next(filter(self._reads, (" ".join([head, verb, *tail[1:]]) for verb in verbs)), None)

    def _with(self, name: str, instead: str) -> str:
        """The name's line with other words in its place."""
        line = self._line_with(name)
        at = line.casefold().find(name.casefold())
        return line if at < 0 else line[:at] + instead + line[at + len(name) :]


def _is_a_word(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and bool(word.casefold().strip("ivx"))


def in_the_present(lexicon: Lexicon, text: str) -> Iterator[str]:
    """The line with a past tense put into the present, in each way that the book's verbs allow."""
    from simplemma import lemmatize

    words = text.split()
    for at, word in enumerate(words):
        helped = at > 0 and words[at - 1].casefold() in ("has", "have", "had", "did")
        bases = {lemmatize(word.casefold(), "en"), *(english.base_forms(word) if word.endswith("ed") else ())}
        for sort in ("relation", "event"):
            for verb in lexicon.forms[sort]:
                if verb.endswith("s") and key_of(word) != (verb,) and not bases.isdisjoint(english.base_forms(verb)):
                    line = " ".join([*words[: at - helped], verb, *words[at + 1 :]])
                    yield f"then {line}" if sort == "event" and words[0].casefold() != "then" else line
