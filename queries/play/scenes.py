"""A situation as something to draw: pieces, where they stand, and the ties between them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.situation import Situation
from rulewright.ontology.model.traversal import free_things
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.loading.inputs import Given, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.playing import play, situation_of
from rulewright.queries.wording.statements import stated
from rulewright.reasoner.compiler.literals import members
from rulewright.reasoner.engine.model import Model

# The relations by which, in English, a thing stands on ground.
_STANDS_ON = re.compile(r"_ (?:(?:is|stands|lies)(?: located)? (?:in|on|inside|within|upon|atop)|occupies) _")


@dataclass(frozen=True)
class Piece:
    """`kinds` and `states` are the most specific that hold. `facts` are its given numbers and the like, in brief.

    `on` is the terrain that it stands on, and `stance` whatever else is said of the two.
    """

    name: str
    sort: Literal["unit", "terrain", "other"]
    kinds: tuple[str, ...]
    states: tuple[str, ...]
    facts: tuple[str, ...]
    on: str | None = None
    stance: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tie:
    """A given relation, or a number between two things."""

    source: str
    target: str
    words: str
    mutual: bool


@dataclass(frozen=True)
class Scene:
    """`facts` are about the game as a whole."""

    pieces: tuple[Piece, ...]
    ties: tuple[Tie, ...]
    facts: tuple[str, ...]


def scene(book: OpenBook, given: Given, step: int | None = None, link: int | None = None) -> Scene:
    """The table after `step` of the situation's steps, or after them all; or after `link` events of that step."""
    timeline = play(book.program, situation_in(book, given))
    so_far = [each for each in timeline.moments if step is None or each.stated <= step]
    db = [each for each in so_far if each.stated == so_far[-1].stated][:link][-1].db
    vocabulary, absent = book.rulebook.vocabulary, only_denied(situation_of(timeline))
    told = list(
        dict.fromkeys(
            stated(db, each) for each in db.givens if not (each.causes and _is_detail(vocabulary, stated(db, each)))
        )
    )
    ties: list[Tie] = []
    for tie in filter(None, (_tie(vocabulary, each) for each in told)):
        ties += [tie] * (Tie(tie.target, tie.source, tie.words, mutual=True) not in ties)
    briefs: dict[str, list[str]] = {}
    for each in told:
        if isinstance(each, s.Compare) and isinstance(each.left, s.NumberOf) and len(each.left.things) < 2:
            briefs.setdefault("".join(each.left.things), []).append(_number(vocabulary, each.left, each.right))
    places = [
        pattern for sort, pattern in vocabulary.signatures if sort == "relation" and _STANDS_ON.fullmatch(pattern)
    ]
    plainly = {a.label(pattern) for pattern in places}
    pieces = []
    for name in (name for name in db.names if name not in absent):
        kinds = [k for k in kinds_held(db, name) if ("kind", k) not in vocabulary.details or s.Is(name, k) in told]
        sort: Literal["unit", "terrain", "other"] = (
            "unit" if a.UNIT in kinds else "terrain" if a.TERRAIN in kinds else "other"
        )
        on = _ground(db, name, places, ties) if sort != "terrain" else None
        stance = [tie for tie in ties if on and (tie.source, tie.target) == (name, on)]
        ties = [tie for tie in ties if tie not in stance]
        pieces.append(
            Piece(
                name,
                sort,
                most_specific(vocabulary, (k for k in kinds if k not in vocabulary.states and k not in a.BUILT_IN)),
                most_specific(vocabulary, (kind for kind in kinds if kind in vocabulary.states)),
                tuple(briefs.get(name, ())),
                on,
                tuple(tie.words for tie in stance if tie.words not in plainly),
            )
        )
    return Scene(tuple(pieces), tuple(ties), tuple(briefs.get("", ())))


def kinds_held(db: Model, name: str) -> list[str]:
    return [kind for kind in db.symbols.kinds if db.having(f"kind:{kind}") >> db.position[name] & 1]


def most_specific(vocabulary: Vocabulary, kinds: Iterable[str]) -> tuple[str, ...]:
    found, above = list(kinds), vocabulary.ancestors
    return tuple(
        kind for kind in found if not any(kind in above[other] and other not in above[kind] for other in found)
    )


def only_denied(situation: Situation) -> set[str]:
    """The unnamed individuals that only a denial speaks of, as in `x is not in a Woods`. They are not on the table."""
    said = [*(fact.statement for fact in situation.facts), *(step.what for step in situation.steps)]
    denials = [each for each in said if isinstance(each, s.Related) and not each.positive]
    affirmed = [each for each in said if not isinstance(each, s.Is) and each not in denials]
    return set(situation.unnamed) & set(free_things(tuple(denials))) - set(free_things(tuple(affirmed)))


def _is_detail(vocabulary: Vocabulary, told: s.Statement) -> bool:
    return vocabulary.is_detail(told.left if isinstance(told, s.Compare) else told)


def _ground(db: Model, name: str, places: list[str], ties: list[Tie]) -> str | None:
    """Of the terrain that a piece stands on, that of which most was said."""
    linked = [
        db.links[f"relation:{pattern}"].get(db.position[name], 0)
        for pattern in places
        if db.having(f"relation:{pattern}")
    ]
    grounds = [db.names[n] for mask in linked for n in members(mask & db.having(f"kind:{a.TERRAIN}"))]
    return max(grounds, key=lambda on: sum((tie.source, tie.target) == (name, on) for tie in ties), default=None)


def _tie(vocabulary: Vocabulary, told: s.Statement) -> Tie | None:
    if isinstance(told, s.Related) and told.positive:
        symmetric = vocabulary.signatures["relation", told.relation].symmetric
        words = a.label(told.relation)
        if told.third:
            return Tie(told.subject, told.third, words.replace("…", told.object, 1), symmetric)
        return Tie(told.subject, told.object, words, symmetric)
    if isinstance(told, s.Compare) and isinstance(told.left, s.NumberOf) and len(told.left.things) == 2:
        symmetric = vocabulary.signatures["number", told.left.number].symmetric
        return Tie(told.left.things[0], told.left.things[1], _number(vocabulary, told.left, told.right), symmetric)
    return None


def _number(vocabulary: Vocabulary, number: s.NumberOf, value: s.Expression) -> str:
    words = value.name if isinstance(value, s.Level) else Phrasebook(vocabulary).sum(value)
    return f"{a.label(number.number).removeprefix('the ')}: {'not known' if value == s.UNKNOWN else words}"
