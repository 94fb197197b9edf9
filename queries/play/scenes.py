"""A situation as something to draw: pieces, where they stand, and the ties between them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.situation import Situation
from rulewright.ontology.model.traversal import free_things
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.learning.hints import bookkeeping_states
from rulewright.queries.loading.inputs import Given, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.looks import Looks, facing_of
from rulewright.queries.rulings.playing import play, situation_of
from rulewright.queries.wording.figures import as_printed
from rulewright.queries.wording.statements import stated
from rulewright.reasoner.compiler.literals import members
from rulewright.reasoner.engine.model import Model


@dataclass(frozen=True)
class Piece:
    """`kinds` and `states` are the most specific that hold. `facts` are its given numbers and the like, in brief.

    `on` is the terrain that it stands on, and `stance` whatever else is said of the two. `at_edge` is None where the
    book does not tell that terrain's edge from its inside. `entered` says that it has come in from outside.
    Its `bearing` is `gone`, `fleeing` or empty.
    """

    name: str
    sort: Literal["unit", "terrain", "other"]
    kinds: tuple[str, ...]
    states: tuple[str, ...]
    facts: tuple[str, ...]
    on: str | None = None
    stance: tuple[str, ...] = ()
    look: str = ""
    at_edge: bool | None = None
    entered: bool = False
    bearing: str = ""


@dataclass(frozen=True)
class Tie:
    """A relation, a number or the latest event between two things.

    Its `role` is one of drawing_words.toml's, or `measure`.
    Only contact is a tie without being `given`. `facing` is how the target of an action stands.
    """

    source: str
    target: str
    words: str
    mutual: bool
    role: str = "action"
    facing: str = "towards"
    given: bool = True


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
    chain = [each for each in so_far if each.stated == so_far[-1].stated][:link]
    db = chain[-1].db
    vocabulary, absent = book.rulebook.vocabulary, only_denied(situation_of(timeline))
    shown = (each for each in db.givens if not (each.causes and _is_detail(vocabulary, stated(db, each))))
    told = [each for each in dict.fromkeys(stated(db, each) for each in shown) if not _is_forgotten(each)]
    looks = Looks(book.rulebook)
    roles = {each.pattern: looks.of_relation(each.pattern) for each in vocabulary.of_sort("relation")}
    ties: list[Tie] = []
    for tie in filter(None, (_tie(vocabulary, roles, each) for each in told)):
        ties += [tie] * (not tie.mutual or replace(tie, source=tie.target, target=tie.source) not in ties)
    for pattern, one, other in _linked(db, roles, "contact"):
        known = any({each.source, each.target} == {one, other} and each.role == "contact" for each in ties)
        if not known and absent.isdisjoint((one, other)) and "…" not in a.label(pattern):
            ties.append(Tie(one, other, a.label(pattern), True, "contact", given=False))
    for event in (each.event for each in chain if each.event and each.event.symbol.count("_") == 2):
        doer, target = event.arguments
        if isinstance(doer, str) and isinstance(target, str) and target not in db.of_kind(a.TERRAIN):
            ties.append(Tie(doer, target, a.label(event.symbol), False, facing=facing_of(event.symbol)))
    briefs: dict[str, list[str]] = {}
    for each in told:
        if isinstance(each, s.Compare) and isinstance(each.left, s.NumberOf) and len(each.left.things) < 2:
            briefs.setdefault("".join(each.left.things), []).append(_number(vocabulary, each.left, each.right))
    edges = {(one, other) for _, one, other in _linked(db, roles, "edge")}
    edged = [vocabulary.signatures["relation", each].kinds[1] for each, role in roles.items() if role == "edge"]
    denied = {each.things for each in told if isinstance(each, s.Related) and not each.positive}
    grounds = _grounds(db, [*((one, other) for _, one, other in _linked(db, roles, "inside")), *edges], ties, denied)
    minor = bookkeeping_states(book.rulebook) | {term for sort, term in vocabulary.details if sort == "kind"}
    said_so = {stated(db, each) for each in db.givens if not each.causes}
    pieces = []
    for name in (name for name in db.names if name not in absent):
        kinds = [k for k in kinds_held(db, name) if k not in minor or s.Is(name, k) in said_so]
        sort: Literal["unit", "terrain", "other"] = (
            "unit" if a.UNIT in kinds else "terrain" if a.TERRAIN in kinds else "other"
        )
        on = grounds.get(name)
        states = most_specific(vocabulary, (kind for kind in kinds if kind in vocabulary.states))
        stance = [tie for tie in ties if on and (tie.source, tie.target) == (name, on)]
        ties = [tie for tie in ties if tie not in stance]
        pieces.append(
            Piece(
                name,
                sort,
                most_specific(vocabulary, (k for k in kinds if k not in vocabulary.states and k not in a.BUILT_IN)),
                tuple(vocabulary.words.phrases.get(each, each) for each in states),
                tuple(briefs.get(name, ())),
                on,
                tuple(_agreeing(vocabulary, tie) for tie in stance if tie.given and not _is_plain(tie)),
                looks.of_piece(sort, kinds) or (looks.of_name(name) if sort == "terrain" else ""),
                (name, on) in edges if on and set(edged) & set(kinds_held(db, on)) else None,
                any(tie.role == "entered" for tie in stance),
                looks.of_piece("state", (kind for kind in kinds_held(db, name) if kind in vocabulary.states)),
            )
        )
    ties = [replace(tie, words=_agreeing(vocabulary, tie)) for tie in ties]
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


def _is_forgotten(told: s.Statement) -> bool:
    return isinstance(told, s.Compare) and told.right == s.UNKNOWN


def _is_plain(tie: Tie) -> bool:
    """`is in`, which the picture says as well, and not `is deep in`."""
    return tie.role == "inside" and len(tie.words.split()) < 3


def _agreeing(vocabulary: Vocabulary, tie: Tie) -> str:
    """`charge`, where it is knights that do."""
    if tie.role == "measure":
        return tie.words
    return Phrasebook(vocabulary).clause(f"_ {tie.words}", [tie.source]).removeprefix(f"{tie.source} ")


def _linked(db: Model, roles: dict[str, str], role: str) -> Iterator[tuple[str, str, str]]:
    """Each relation with that role, and two individuals of which it holds."""
    for pattern in (each for each in roles if roles[each] == role and each.count("_") == 2):
        if db.having(f"relation:{pattern}"):
            for one, mask in db.links[f"relation:{pattern}"].items():
                yield from ((pattern, db.names[one], db.names[other]) for other in members(mask) if other != one)


def _grounds(db: Model, within: list[tuple[str, str]], ties: list[Tie], denied: set[tuple[str, ...]]) -> dict[str, str]:
    """The innermost terrain that each piece is on. Failing any, it is where it went in, unless it has come out."""
    terrain, placed = set(db.of_kind(a.TERRAIN)), {one for one, _ in within}
    gone = denied | {(each.source, each.target) for each in ties if each.role == "left"}
    entered = [(each.source, each.target) for each in ties if each.role == "entered" and each.source not in placed]
    pairs = [each for each in (*within, *(each for each in entered if each not in gone)) if each[1] in terrain]
    said = Counter((each.source, each.target) for each in ties)
    holds_terrain = {other for one, other in pairs if one in terrain}
    grounds: dict[str, str] = {}
    for one, other in sorted(pairs, key=lambda each: (each[1] in holds_terrain, -said[each], each)):
        outer = other
        while outer in grounds:
            outer = grounds[outer]
        if outer != one:
            grounds.setdefault(one, other)
    return grounds


def _tie(vocabulary: Vocabulary, roles: dict[str, str], told: s.Statement) -> Tie | None:
    if isinstance(told, s.Related) and told.positive:
        symmetric = vocabulary.signatures["relation", told.relation].symmetric
        words, role = a.label(told.relation), roles[told.relation]
        if told.third:
            return Tie(told.subject, told.third, words.replace("…", told.object, 1), symmetric, role)
        return Tie(told.subject, told.object, words, symmetric, role, facing_of(words))
    if isinstance(told, s.Compare) and isinstance(told.left, s.NumberOf) and len(told.left.things) == 2:
        symmetric = vocabulary.signatures["number", told.left.number].symmetric
        words = _number(vocabulary, told.left, told.right)
        return Tie(told.left.things[0], told.left.things[1], words, symmetric, "measure")
    return None


def _number(vocabulary: Vocabulary, number: s.NumberOf, value: s.Expression) -> str:
    words = value.name if isinstance(value, s.Level) else as_printed(Phrasebook(vocabulary).sum(value))
    return f"{a.label(number.number).removeprefix('the ')}: {words}"
