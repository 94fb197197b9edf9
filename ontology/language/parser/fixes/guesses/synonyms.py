"""A word that the book lacks may be another name for a term that it has, such as one in the clause's own prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rulewright.ontology.errors import Diagnostic, Place
from rulewright.ontology.language.english import participle_bases, third_person
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model import axioms as a

_BY_NAME = ("state", "kind", "modifier", "number")
_DISTANCES = ("distance", "range", "gap")
_ENDING_IN = {"dead": "die", "sunk": "sink", "broken": "break", "fled": "flee", "hidden": "hide", "fallen": "fall"}
_DECLARED = re.compile(
    r"(?P<state>.+) is a state.*|(?P<kind>.+) is a kind of .+|(?P<modifier>.+) is a modifier.*"
    r"|number: the (?P<number>.+?)(?: (?:of|from|between) an? .+)?"
    r"|action: an? \w+ may (?P<action>[a-z ]+?)(?: an? [A-Z].*)?"
    r"|relation: an? \w+ (?P<relation>[a-z ]+?) an? [A-Z]\w*(?: \(.*)?"
    r"|event: an? \w+ (?P<event>[a-z ]+?)(?: an? [A-Z]\w*)?"
)


def other_names(lexicon: Lexicon, book: WrittenBook, fix: Diagnostic, lines: Sequence[str]) -> Iterator[Repair]:
    """For a fix that declares one word: its line with each term of the book that the word may stand for."""
    declared = _DECLARED.fullmatch(fix.declarations[0]) if len(fix.declarations) == 1 else None
    if not declared or not (sort := declared.lastgroup) or not book.is_in_a_rule(fix.place):
        return
    word, prose, text = declared[sort], book.prose_at(fix.place), fix.corrected or fix.source
    used = re.compile(rf"(?<![\w-]){re.escape(word)}(?:e?s)?(?![\w-])(?!.*:)")
    others = [each for each in book.text.values() if used.search(each) and each not in lines]
    rule = " ".join(lines).partition(":")[2]
    names = [each for each in _names(lexicon, sort) if each not in book.names and not _says(rule, each) and not others]
    unsaid = [] if _says(prose, word) else names
    ways = {
        "": _plainly_the_same(lexicon, sort, word, [fix.source, *others]),
        ", as the clause says": (each for each in unsaid if _says(prose, each)),
        ", which no rule uses": (each for each in unsaid if sort in _BY_NAME and _is_idle(book, each, fix.place)),
        ", which the book has": (each for each in names if sort in _BY_NAME and _is_akin(word, each, prose)),
    }
    for note, found in ways.items():
        if repairs := [Repair(used.sub(each, text), near=each, note=note) for each in found if used.search(fix.source)]:
            yield from repairs
            return


def _is_akin(word: str, name: str, prose: str) -> bool:
    """`Captured` is to `Captive`; and `hand size` to `hand limit`, where the prose speaks of a limit and of no size."""
    (*mine, last), (*theirs, other) = word.casefold().split(), name.casefold().split()
    if mine != theirs:
        return False
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(last, other, strict=False))))
    return (shared >= 4 and 2 * shared >= max(len(last), len(other))) or bool(
        mine and _says(prose, other) and not _says(prose, last)
    )


def _plainly_the_same(lexicon: Lexicon, sort: str, word: str, uses: Sequence[str]) -> Iterator[str]:
    """Another form of the word, another word for the distance, or the state that an event's verb stands for."""
    yield from (each for each in _names(lexicon, sort) if stems(each) == stems(word) and sort in _BY_NAME)
    if sort == "number" and word in _DISTANCES:
        yield from (each for each in _DISTANCES if any(one.split()[0] == each for one in lexicon.labels["number"]))
    # If one rule sets it off and another waits for it, it is an event in its own right.
    if sort == "event" and len({bool(re.search(rf"(?i)\bwhen [^,]*\b{word}", each)) for each in uses}) == 1:
        for state in lexicon.vocabulary.states:
            verb, *rest = state.casefold().split()
            bases = (*participle_bases(verb), _ENDING_IN.get(verb))
            if any(each and [third_person(each), *rest] == word.split() for each in bases):
                yield f"becomes {state}"


def _is_idle(book: WrittenBook, name: str, place: Place) -> bool:
    """Whether a term is declared in the same fence, a little above, and named nowhere else."""
    named = [at for at, text in book.text.items() if stems(name) <= stems(text) and _says(text, name)]
    if len(named) != 1 or book.is_in_a_rule(named[0]) or named[0].file != place.file or named[0].line > place.line:
        return False
    return all(Place(place.file, n) in book.text for n in range(named[0].line, place.line))


def _says(text: str, name: str) -> bool:
    """Whether it has the name's words in a row, in any form."""
    said, wanted = ([stem for each in re.findall(r"\w+", words) for stem in stems(each)] for words in (text, name))
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(said)} "


def _names(lexicon: Lexicon, sort: str) -> Sequence[str]:
    vocabulary = lexicon.vocabulary
    if sort in ("state", "kind"):
        kinds = (each for each in vocabulary.kinds if each not in a.BUILT_IN)
        return [each for each in kinds if (each in vocabulary.states) == (sort == "state")]
    return list(vocabulary.modifiers) if sort == "modifier" else lexicon.labels[sort]
