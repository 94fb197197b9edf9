"""What has been made of a player's words: things, facts about them, and the thing asked."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from rulewright.ontology.language.english import is_adjective
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.everyday import function_words as f
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.wording.spoken_english import Spoken

Side = Literal["", "mine", "theirs"]
Said = s.Statement | s.Happens


class Referent(NamedTuple):
    """Something spoken of. `noun` is the player's word for it, or its name if it is `on_table`.

    It is `implied` while only a verb calls for it. `kinds` are all that it is known to be. `pronoun` is the last one
    that stood for it, or for an implied one, a guess at who it is: the `speaker`, the `doer` or `another`.
    If its noun is a word that the book lacks, that is `called` at this position.
    """

    kinds: tuple[str, ...]
    noun: str = ""
    side: Side = ""
    on_table: bool = False
    implied: bool = False
    pronoun: str = ""
    plural: bool = False
    called: int | None = None


class Sketch(NamedTuple):
    """Statements name a referent by its position, as a string.

    `assumed` are the facts that a rule calls for and the player did not state, and `background` those of them that
    serve only to derive one of the book's details. `unused` are positions of words.
    If `inverted`, the player's yes is the goal's no. A lower `cost` is a likelier reading. With a `sign`, the player
    asked for a bonus (1), a penalty (-1) or any modifier (0), and did not name the goal's.
    It is `strained` if a pronoun is not taken in its likeliest sense. The player's yes also needs that no rule
    forbids the `leave`. The `roll` is what the player threw at the last event that calls for one.
    """

    referents: tuple[Referent, ...]
    facts: tuple[Said, ...]
    goal: s.Statement | s.NumberOf | s.ModifierTotal | s.Lookup | None
    unused: tuple[int, ...] = ()
    inverted: bool = False
    cost: float = 0.0
    assumed: tuple[Said, ...] = ()
    background: tuple[Said, ...] = ()
    sign: int | None = None
    strained: bool = False
    leave: s.Acts | None = None
    roll: int | None = None

    @property
    def friends(self) -> set[str]:
        """Those that the player spoke of as a friend."""
        return {str(n) for n, each in enumerate(self.referents) if each.pronoun == "another" and not each.implied}


def term_of(node: object) -> str:
    """The term that a statement, an effect or a sum is about."""
    node = node.left if isinstance(node, s.Compare) else node.number if isinstance(node, s.Adjust) else node
    names = (getattr(node, field, None) for field in ("kind", "relation", "modifier", "action", "number", "event"))
    return next(filter(None, names), "")


def can_be(vocabulary: Vocabulary, referent: Referent, kind: str) -> bool:
    """Whether nothing but a state, which may pass, keeps it from being of the kind."""
    if len({each in vocabulary.game_states for each in (kind, *referent.kinds) if each != a.THING}) > 1:
        return False
    kinds = (kind, *referent.kinds)
    if vocabulary.is_unit(kinds) and any(is_an_object(vocabulary, each) for each in kinds):
        return False
    lasting = [vocabulary.root(each) if each in vocabulary.states else each for each in referent.kinds]
    return not any(vocabulary.exclusion(each, kind) for each in lasting)


def is_any_unit(vocabulary: Vocabulary, kind: str) -> bool:
    """Whether the kind is the book's word for any unit."""
    return kind == a.UNIT or sorts_of(vocabulary, a.UNIT) <= vocabulary.descendants[kind]


def sorts_of(vocabulary: Vocabulary, root: str) -> set[str]:
    """The kinds beneath it, less the states and keywords, which anything may have."""
    return vocabulary.descendants[root] - vocabulary.states - vocabulary.words.abilities - {root}


def is_an_object(vocabulary: Vocabulary, kind: str) -> bool:
    """Whether it is a thing of its own, as a Rifle or a Side is, though the book may never say that no unit is one."""
    named = vocabulary.ancestors[kind] - vocabulary.states - vocabulary.words.abilities - {a.THING}
    return bool(named) and vocabulary.root(kind) == a.THING and kind not in vocabulary.game_states


def is_other_ground(vocabulary: Vocabulary, referent: Referent, kind: str) -> bool:
    """A bog that the player names is no tower, though the book may never say so."""
    above = {each for own in referent.kinds for each in vocabulary.ancestors[own]} - {*a.BUILT_IN}
    is_named = bool(above) and not referent.implied and vocabulary.root(kind) == a.TERRAIN
    return is_named and above.isdisjoint(vocabulary.ancestors[kind])


def is_another_sort(vocabulary: Vocabulary, referent: Referent, kind: str) -> bool:
    """Kinds of troops that one clause lists are taken for alternatives, unless the book says which of them are."""
    if not vocabulary.is_unit([kind]):
        return is_other_ground(vocabulary, referent, kind)
    sorts = sorts_of(vocabulary, a.UNIT)
    own = {each for told in referent.kinds for each in vocabulary.ancestors[told]}

    def declared(each: str) -> list[tuple[str, str | None]]:
        return [(parent, vocabulary.source.get(a.KindOf(each, parent))) for parent in vocabulary.parents[each]]

    def are_alternatives(one: str, other: str) -> bool:
        if declared(one) != declared(other) or is_adjective(one) or is_adjective(other):
            return False
        beside = [each for each in sorts if declared(each) == declared(one)]
        return not any(vocabulary.exclusion(each, it) for each in (one, other) for it in beside if it != each)

    others = vocabulary.ancestors[kind] & sorts - own if kind in sorts else set()
    return any(are_alternatives(one, other) for one in own & sorts for other in others)


def is_a(vocabulary: Vocabulary, referent: Referent, kind: str) -> bool:
    return any(kind in vocabulary.ancestors[each] for each in referent.kinds)


class Wording:
    """A sketch's statements as a proof would word them, with a name for each referent."""

    def __init__(self, book: OpenBook, sketch: Sketch, taken: tuple[str, ...]) -> None:
        self._phrasebook = Spoken(book.rulebook.vocabulary)
        self._game_states = book.rulebook.vocabulary.game_states
        self.names: dict[str, str] = {}
        used = {name.casefold() for name in taken}
        for n, referent in enumerate(sketch.referents):
            name = referent.noun
            if not referent.on_table:
                name = next(each for each in _variants(_name(book, referent), referent) if each.casefold() not in used)
            used.add(name.casefold())
            self.names[str(n)] = name

    def __call__(self, node: Said | s.NumberOf | s.ModifierTotal | s.Lookup) -> str:
        if isinstance(node, s.Is) and node.positive and node.kind in self._game_states:
            return f"there is {node.kind}"
        return self._phrasebook.anything(substitute(node, self.names))


def _variants(name: str, referent: Referent) -> Iterator[str]:
    """Ways to tell it from others of that name: "opposing horse", "my other unit", "third unit"."""
    yield name
    first, _, rest = name.partition(" ")
    if first not in ("my", "opposing", "that", "other") or not rest:
        first, rest = {"mine": "my", "theirs": "opposing", "": ""}[referent.side], name
        yield f"{first} {rest}".strip()
    for which in ("other", "third", "fourth", "fifth"):
        yield {"my": f"my {which} {rest}", "opposing": f"{which} opposing {rest}"}.get(first, f"{which} {rest}")
    yield from (f"{name} {n}" for n in count(6))


def _name(book: OpenBook, referent: Referent) -> str:
    """A name that is spelt like a kind is of that kind, so the player's word serves only if that is so."""
    vocabulary = book.rulebook.vocabulary
    spelt_like = book.lexicon.kinds.get(referent.noun) if referent.noun else None
    plain = all(word.isalpha() and word not in f.PREPOSITIONS | f.OPENERS for word in referent.noun.split())
    if referent.noun and plain and (not spelt_like or is_a(vocabulary, referent, spelt_like)):
        return referent.noun
    if vocabulary.is_unit(referent.kinds) or set(referent.kinds) <= {a.THING}:
        return {"mine": "my unit", "theirs": "opposing unit", "": "other unit" if referent.implied else "that unit"}[
            referent.side
        ]
    kind = max(referent.kinds, key=lambda each: len(vocabulary.ancestors[each]))
    head = f" {vocabulary.parents[kind][0]}" if is_adjective(kind) else ""
    return "that ground" if kind in a.BUILT_IN else f"{kind}{head}".casefold()
