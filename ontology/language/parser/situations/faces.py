"""Lines of a situation that give a roll die by die: `the dice for the hits of bows show 6, 4, 1`.

An event's line may end with the dice that its own rules roll: `then gatling fires (the die shows 1)`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.situations.equipment import equipped
from rulewright.ontology.language.parser.situations.questions import read_question
from rulewright.ontology.language.parser.situations.reader import read_situation
from rulewright.ontology.language.printer.statement_printer import quoted
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Faces, Situation

_FACES = r"(?P<faces>\d{1,9}(?:(?:\s*,\s*|,?\s+and\s+|\s+)\d{1,9})*)"
_AT_AN_EVENT = re.compile(
    rf"(?:(\()|(?:,|,? and) )(?:the )?(?:dice|die) (?:shows?|showed|(?P<total>total(?:s|l?ed)?)) {_FACES}"
    r"(?(1)\))\.?\s*(?:#.*)?$",
    re.IGNORECASE,
)
_LINE = re.compile(
    r"\s*(?:then\s+(?:now\s+)?)?the\s+(?:dice|die)\s+for\s+(?P<number>the\s.{1,500}?)\s+(?P<verb>shows?|showed|are|were)"
    rf"\s+{_FACES}\s*\.?\s*(?:#.*)?",
    re.IGNORECASE,
)


def read_with_faces(lexicon: Lexicon, lines: Sequence[tuple[Place, str]]) -> Situation:
    """The whole situation, with what each individual has of its own."""
    at_events = {n: match for n, (_, text) in enumerate(lines) if (match := _event_faces_in(text))}
    if not at_events:
        return _read(lexicon, lines)
    bare = [(place, text[: at_events[n].start()] if n in at_events else text) for n, (place, text) in enumerate(lines)]
    situation = _read(lexicon, bare)
    steps = list(situation.steps)
    for n, match in at_events.items():
        own = [at for at, step in enumerate(steps) if step.place == lines[n][0]]
        if len(own) != 1 or not isinstance(steps[own[0]].what, s.Happens):
            hint = 'give them after one event, or name their number: "the dice for the hits of bows show 6, 4, 1"'
            raise refuse("bad-roll", "these dice belong to no one event", lines[n][0], hint)
        steps[own[0]] = replace(steps[own[0]], faces=_shown(match), is_total=bool(match["total"]))
    return replace(situation, steps=tuple(steps))


def _event_faces_in(text: str) -> re.Match[str] | None:
    """Not in a comment."""
    match = _AT_AN_EVENT.search(text) if " show" in text.casefold() or " total" in text.casefold() else None
    return match if match and "#" not in re.sub(r'"[^"]*"', "", text[: match.start()]) else None


def _shown(match: re.Match[str]) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", match["faces"])))


def _read(lexicon: Lexicon, lines: Sequence[tuple[Place, str]]) -> Situation:
    found = {n: match for n, (_, text) in enumerate(lines) if (match := _faces_in(lexicon, text))}
    others = [(place, "" if n in found else text) for n, (place, text) in enumerate(lines)] if found else lines
    situation, faces = equipped(lexicon.vocabulary, read_situation(lexicon, others)), []
    if brought := [each for n, match in found.items() for each in _bringing_in(lexicon, situation, lines[n][0], match)]:
        situation = equipped(lexicon.vocabulary, read_situation(lexicon, [*brought, *others]))
    for n, match in found.items():
        place, earlier = lines[n][0], {each for each, _ in lines[:n]}
        question = read_question(lexicon, match["number"], place, situation.individuals, lambda _: ())
        if not isinstance(question.asked, s.NumberOf) or question.newcomers or question.measure:
            hint = 'name one number of individuals on the table: "the dice for the hits of bows show 6, 4, 1"'
            raise refuse("bad-roll", f'"{match["number"]}" is no number that dice are rolled for', place, hint)
        after = sum(step.place in earlier for step in situation.steps)
        faces.append(Faces(question.asked, _shown(match), after, place))
    return replace(situation, faces=tuple(faces)) if faces else situation


def _bringing_in(lexicon: Lexicon, known: Situation, place: Place, match: re.Match[str]) -> Iterator[tuple[Place, str]]:
    """A line for each individual that only a roll names, as stating its number would bring it in."""
    try:
        read_question(lexicon, match["number"], place, known.individuals, lambda _: ())
    except InputError:
        with suppress(InputError):
            stated = read_situation(lexicon, [(place, f"{match['number']} is 0")])
            kinds = (each for fact in stated.facts for each in kinds_implied(lexicon.vocabulary, fact.statement))
            new = (each for each in kinds if each.thing not in known.individuals)
            yield from ((place, f"{quoted(each.thing)} is {with_article(each.kind)}") for each in new)


def _faces_in(lexicon: Lexicon, text: str) -> re.Match[str] | None:
    """A book may have a number called `the dice for …`, and a line that reads as that keeps its meaning."""
    match = _LINE.fullmatch(text)
    if match and match["verb"].casefold() == "are" and match["faces"].isdecimal():
        with suppress(InputError):
            read_situation(lexicon, [(Place(), text)])
            return None
    return match
