"""What to call the things that a reading makes up. Their names suit a situation, and lack what a sentence needs."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rulewright.ontology.language.english import ORDINALS, word_set
from rulewright.queries.rulings.results import Answer

_NAMELESS_UNIT = re.compile(r"(?:that|other|third|fourth|fifth) unit")
_ADJECTIVE = re.compile(r"(?:first|second|last|next|taken|dead|heavy|light|friendly|hostile|[\w-]{2,}[^e\W]ed)")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"(?:([\w-]+) )?\Z"), re.compile(r"(?: ([\w-]+))?")
# After one of these, a word is a noun or a verb of the book's, though it is spelt like a name.
_NOT_BEFORE_A_NAME = word_set("a an another any each every its may must no not the their this")


@dataclass(frozen=True)
class Descriptions:
    """`called` has the words for each name at its first mention, and at later ones.

    `patterns` are the book's own, whose words are left alone even if one is spelt like a name.
    """

    called: tuple[tuple[str, str, str], ...] = ()
    patterns: tuple[str, ...] = ()

    def __call__(self, text: str, *, introducing: bool = False) -> str:
        """`the knights enter the house` for `knights enter house`."""
        called = {name: (first, later) for name, first, later in self.called}
        words = (each.split(" ") for each in self.patterns)
        pairs = {pair for each in words for pair in pairwise(each) if not called.keys().isdisjoint(pair)}
        met: set[str] = set()
        last_end = -2

        def described(found: re.Match[str]) -> str:
            nonlocal last_end
            name = found[0]
            before, after = _WORD_BEFORE.findall(text, 0, found.start())[0], _WORD_AFTER.findall(text, found.end())[0]
            is_a_verb = found.start() == last_end + 1 and text[last_end] == " "
            is_the_books = before in _NOT_BEFORE_A_NAME or (before, name) in pairs or (name, after) in pairs
            if name not in called or is_a_verb or is_the_books:
                return name
            last_end, is_new = found.end(), introducing and name not in met
            met.add(name)
            return called[name][not is_new]

        return re.sub(rf"“[^”]*”|\[[^\]]*\][^:]*:|{_any_of(called)}", described, text) if called else text

    def of_answer(self, answer: Answer, patterns: Iterable[str]) -> Answer:
        """For a player to read. What the book itself says, and the fields that a program matches, stay as they are."""
        say, explanation = replace(self, patterns=tuple(patterns)), answer.explanation
        reasons = tuple(
            replace(each, in_words=say(each.in_words), because_in_words=tuple(map(say, each.because_in_words)))
            for each in explanation.reasons
        )
        proof = tuple(replace(each, in_words=say(each.in_words)) for each in explanation.proof)
        return replace(
            answer,
            headline=say(answer.headline),
            explanation=replace(explanation, reasons=reasons, proof=proof),
            notes=tuple(map(say, answer.notes)),
            why_not=tuple(map(say, answer.why_not)),
            missing=tuple(map(say, answer.missing)),
            to_check=tuple(tuple(map(say, facts)) for facts in answer.to_check),
            upstream_conflicts=tuple(
                replace(each, question=say(each.question), event=each.event and say(each.event))
                for each in answer.upstream_conflicts
            ),
        )


def descriptions_of(
    lines: Sequence[str], made_up: Collection[str], given: Collection[str], units: Collection[str]
) -> Descriptions:
    """For the names that the lines mention. Those that the player has `given` to pieces on the table stay bare."""
    names = [*made_up, *given]
    mentioned = list(dict.fromkeys(re.findall(_any_of(names), "\n".join(lines)))) if names else []
    nameless = [each for each in mentioned if each in made_up and _NAMELESS_UNIT.fullmatch(each)]
    is_first = bool(nameless) and not any(each in units for each in mentioned[: mentioned.index(nameless[0])])
    places = {name: place for place, name in enumerate(nameless, not is_first)}
    words: Mapping[str, tuple[str, str]] = {
        name: (name, name) if name in given else _nth_unit(places, name) if name in places else _described(name, units)
        for name in mentioned
    }
    return Descriptions(tuple((name, *each) for name, each in words.items()))


def _any_of(names: Iterable[str]) -> str:
    """`other unit 2` is somebody else than `other unit`."""
    spelt = (re.escape(each) + r"(?! \d)" * each.startswith("other ") for each in sorted(names, key=len, reverse=True))
    return rf"(?<![\w-])(?:{'|'.join(spelt)})(?![\w-])"


def _nth_unit(places: Mapping[str, int], name: str) -> tuple[str, str]:
    place, last = places[name], max(places.values())
    if place == 0:
        return ("one unit", "the first unit") if last else ("a unit", "the unit")
    if place == last == 1:
        return "another unit", "the other unit"
    return f"a {ORDINALS[place]} unit", f"the {ORDINALS[place]} unit"


def _described(name: str, units: Collection[str]) -> tuple[str, str]:
    first, _, rest = name.partition(" ")
    if rest and first == "other":
        return f"another {rest}", f"the {name}"
    if rest and first in ORDINALS[2:6]:
        return f"a {name}", f"the {name}"
    if rest and first in ("my", "that"):
        words = f"{'your' if first == 'my' else 'the'} {rest}"
    elif _ADJECTIVE.fullmatch(name):
        words = f"the {name} {'unit' if name in units else 'one'}"
    else:
        words = "that place" if name in ("here", "there") else f"the {name}"
    return words, words
