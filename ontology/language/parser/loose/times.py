"""Phrases of time, as the conditions and events that they stand for: `from turn 3`, `at the end of the turn`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.ontology.language.parser.lexer import find, starts
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.tokens import Token, key_of, keys

_OPENING = dict.fromkeys(("in", "during", "on", "at"), "") | {
    "from": "at least",
    "after": "more than",
    "before": "less than",
}
_ONWARD = (("or", "more"), ("onwards",), ("onward",), ("on",))
_MOMENTS = {"end": ("ends",), "start": ("starts", "begins"), "beginning": ("starts", "begins")}


class Time(NamedTuple):
    """The `condition` that a phrase stands for, and where the phrase ends."""

    condition: list[Token]
    end: int


def at_a_moment(lexicon: Lexicon, tokens: list[Token]) -> list[Token]:
    """`at the end of each turn` is `when the turn ends`, if the book has that event."""
    at = find(tokens, "at", "the")
    if (
        at is not None
        and starts(tokens, "of", at=at + 3)
        and keys(tokens[at + 4 : at + 5]) in (("the",), ("each",), ("every",))
    ):
        for event in lexicon.vocabulary.of_sort("event"):
            the, *period, verb = key_of(event.pattern) * 2 if " " not in event.pattern else key_of(event.pattern)
            end = at + 5 + len(period)
            if verb in _MOMENTS.get(tokens[at + 2].key, ()) and period and starts(tokens, *period, at=at + 5):
                said = [tokens[at]._replace(key=word, end=tokens[end - 1].end) for word in ("when", the, *period, verb)]
                comma = [tokens[end]._replace(key=",")] if not at and tokens[end:] and tokens[end].key != "," else []
                return [*tokens[:at], *said, *comma, *tokens[end:]]
    return tokens


def with_a_time_tested(lexicon: Lexicon, tokens: list[Token], joiner: str) -> list[Token]:
    """With a time at either end of a line as a condition. `outside` one, it is an exception."""
    for at in range(len(tokens)):
        outside = starts(tokens, "outside", at=at)
        opening = at + starts(tokens, "outside", "of", at=at)
        view = [*tokens[:opening], tokens[opening]._replace(key="in"), *tokens[opening + 1 :]] if outside else tokens
        for condition, end in _times(lexicon, view, opening):
            if at == 0 or keys(tokens[end:][:1]) in ((), (",",) * (joiner == "and")):
                lead = tokens[at]._replace(key="unless" if outside else joiner)
                comma = [tokens[end]._replace(key=",")] if tokens[end:] and tokens[end].key != "," else []
                return [*tokens[:at], lead, *condition, *comma, *tokens[end:]]
            # In `may rally in the Rally Phase if …`, the time is one more condition.
            if joiner == "if" and not outside and tokens[end].key in ("if", "unless") and not find(tokens[:at], "if"):
                further = tokens[end]._replace(key="and") if tokens[end].key == "if" else tokens[end]
                return [*tokens[:at], tokens[at]._replace(key="if"), *condition, further, *tokens[end + 1 :]]
    return tokens


def without_opening_times(lexicon: Lexicon, tokens: Sequence[Token]) -> tuple[list[list[Token]], Sequence[Token]]:
    """The conditions that a line opens with, as in `from turn 3, at night, …`, and the rest of it."""
    conditions = []
    while tokens and (found := next(_times(lexicon, tokens, 0), None) or _game_state(lexicon, tokens)):
        conditions.append(found.condition)
        tokens = tokens[found.end + starts(tokens, ",", at=found.end) :]
    return conditions, tokens


def _game_state(lexicon: Lexicon, tokens: Sequence[Token]) -> Time | None:
    start = 1 + (keys(tokens[1:2]) in (("a",), ("the",)))
    state, end = lexicon.kinds.longest(tokens, start) or ("", 0)
    if _OPENING.get(tokens[0].key) != "" or state not in lexicon.vocabulary.game_states:
        return None
    return Time([*(tokens[0]._replace(key=word) for word in ("there", "is", "a")), *tokens[start:end]], end)


def _times(lexicon: Lexicon, tokens: Sequence[Token], at: int) -> Iterator[Time]:
    """`in the Shooting Phase` and `on turns 1 to 3` test the number of the whole game that has such a value."""
    if (bound := _OPENING.get(tokens[at].key)) is None:
        return
    start = at + 1 + (keys(tokens[at + 1 : at + 2]) in (("a",), ("the",)))
    start += starts(tokens, "game", at=start) and keys(tokens[start + 1 : start + 2]) in (("turn",), ("turns",))
    if lexicon.kinds.longest(tokens, start):
        return
    numbers = [each for each in lexicon.vocabulary.of_sort("number") if not each.kinds]

    def words(*said: str) -> list[Token]:
        return [tokens[at]._replace(key=word) for each in said for word in key_of(each)]

    levels = [(each, lexicon.levels[each.scale]) for each in numbers if each.scale and not bound]
    levels = [(each, names) for each, names in levels if names.longest(tokens, start)]
    for number, names in levels if len(levels) == 1 else ():
        said, end, first = words(number.pattern, "is"), start, start
        while level := names.longest(tokens, first):
            said, end = [*said, *words("or") * (first > start), *tokens[first : level[1]]], level[1]
            first = end + 1 + (keys(tokens[end + 1 : end + 2]) in (("a",), ("the",)))
            if keys(tokens[end : end + 1]) not in (("or",), ("and",)):
                break
        yield Time(said, end)
    if not tokens[start + 1 :] or tokens[start + 1].number is None:
        return
    period, low, end = tokens[start].key.removesuffix("s"), tokens[start + 1], start + 2
    counted = [each for each in numbers if key_of(each.pattern) in (("the", period), ("the", period, "number"))]
    counted = counted or [each for each in numbers if key_of(each.pattern) == ("the", "game", period)]
    for number in counted if len(counted) == 1 else ():
        last = tokens[end + 1 : end + 2] if tokens[end + 1 :] and tokens[end + 1].number is not None else []
        if last and tokens[end].key in ("to", "-", "through") and bound in ("", "at least"):
            yield Time([*words(number.pattern, "is between"), low, *words("and"), *last], end + 2)
        elif last and tokens[end].key in ("and", "or") and not bound:
            yield Time([*words(number.pattern, "is"), low, *words("or"), *last], end + 2)
        else:
            onward = next((each for each in _ONWARD if starts(tokens, *each, at=end)), ())
            yield Time([*words(number.pattern, "is", "at least" if onward else bound), low], end + len(onward))
