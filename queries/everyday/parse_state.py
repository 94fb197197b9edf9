"""The state of the left-to-right parser, and how a verb's places are filled."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.sketch import Referent, Said, can_be, is_a
from rulewright.queries.retrieval.words import stems

# What a reading pays for each liberty that it takes.
UNUSED_WORD, LESS_LIKELY, SLIGHTLY = 1.0, 0.4, 0.05
PLACES = ("_ is in _", "_ is on _")


class Verb(NamedTuple):
    """A verb that waits for its object. `mode` is set if it is an action."""

    sense: Sense
    subject: int
    denied: bool
    passive: bool
    is_goal: bool
    mode: s.Mode = "may"


AGAINST = Verb(Sense("opponent", ""), -1, False, False, False)


class State(NamedTuple):
    """Referents go by position. `topic` is the subject of the clause before, and `last` the latest one mentioned.

    `determiner` and `denial` wait for their noun and verb. `noun` is a referent whose noun phrase may still go on.
    `helper` is the clause's auxiliary: be, do, get, may or must. While `asking`, the goal may yet be found.
    In a question for a number, things are `loose`: they need no verb. In "a unit that they uncovered", the unit is the
    `gap`: the object that the verb will lack. It is `strained` if a pronoun is not taken in its likeliest sense.
    A number is `asked_of` the subject of the question's own clause, and not of a condition that follows it.
    In "can they enter without paying?", the goal is whether they must pay, and entering is the `leave`.
    After `onto`, a unit may stand for the place where it is. A modifier may be asked about `against` one opponent.
    """

    referents: tuple[Referent, ...] = ()
    facts: tuple[Said, ...] = ()
    goal: s.Statement | s.NumberOf | None = None
    unused: tuple[int, ...] = ()
    inverted: bool = False
    cost: float = 0.0
    strained: bool = False
    subject: int | None = None
    topic: int | None = None
    last: int | None = None
    noun: int | None = None
    determiner: str = ""
    denial: int | None = None
    helper: str = ""
    asking: bool = False
    relative: bool = False
    verb: Verb | None = None
    tail: str = ""
    loose: bool = False
    gap: int | None = None
    asked_of: int | None = None
    leave: s.Acts | None = None
    onto: bool = False
    against: int | None = None

    def paying(self, cost: float) -> "State":
        return self._replace(cost=self.cost + cost)

    def skipping(self, at: int, cost: float = UNUSED_WORD) -> "State":
        return self._replace(unused=(*self.unused, at), cost=self.cost + cost)

    def introducing(self, referent: Referent) -> tuple["State", int]:
        return self._replace(referents=(*self.referents, referent)), len(self.referents)

    def changing(self, index: int, referent: Referent) -> "State":
        return self._replace(referents=(*self.referents[:index], referent, *self.referents[index + 1 :]))

    def stating(self, fact: Said) -> "State":
        return self if fact in self.facts else self._replace(facts=(*self.facts, fact))

    def knowing(self, index: int, kind: str) -> "State":
        referent = self.referents[index]
        return (
            self if kind in referent.kinds else self.changing(index, referent._replace(kinds=(*referent.kinds, kind)))
        )


def fits(vocabulary: Vocabulary, referent: Referent, kind: str) -> bool:
    """A verb may narrow what a unit is, but not what a piece of ground is: a town is not made a house."""
    if vocabulary.root(kind) == a.UNIT or set(referent.kinds) <= set(a.BUILT_IN):
        return can_be(vocabulary, referent, kind)
    return is_a(vocabulary, referent, kind)


def places_of(vocabulary: Vocabulary, sense: Sense) -> tuple[str, ...]:
    if sense.sort in ("relation", "action", "event"):
        return vocabulary.signatures[sense.sort, sense.term].kinds
    if sense.sort == "measure":
        return vocabulary.signatures["number", sense.term].kinds
    return (a.UNIT,)


def completed(vocabulary: Vocabulary, state: State, other: int | None) -> Iterator[State]:
    """The state in which the waiting verb has this object, if it can have it."""
    verb = state.verb
    assert verb
    if verb.sense.sort == "opponent":
        yield from _opposed(vocabulary, state._replace(verb=None), other)
        return
    sense, kinds = verb.sense, places_of(vocabulary, verb.sense)
    things = [verb.subject] if other is None else [other, verb.subject] if verb.passive else [verb.subject, other]
    things = things[-1:] if sense.sort == "state" else things
    if len(kinds) == 3 and len(things) == 2:
        state, things = _with_a_third(vocabulary, state, things, kinds)
    if len(things) != len(kinds) or len(set(things)) < len(things) or a.NUMBER in kinds:
        return
    for index, kind in zip(things, kinds, strict=True):
        if not fits(vocabulary, state.referents[index], kind):
            return
        state = state.knowing(index, kind)
    names = tuple(map(str, things))
    said: Said
    if sense.sort == "action":
        said = s.Acts(verb.mode, sense.term, names)
    elif sense.sort == "event":
        said = s.Happens(sense.term, names)
    elif sense.sort == "measure":
        said = s.Compare("=", s.NumberOf(sense.term, names), s.Constant(Fraction(sense.tail)))
    elif sense.sort == "state":
        said = s.Is(names[0], sense.term, not verb.denied)
    else:
        said = s.Related.of(sense.term, names, not verb.denied)
    state = state._replace(verb=None, helper="asked" if state.helper == "asked" else state.helper * state.asking)
    if isinstance(said, s.Happens) and verb.denied:
        # What did not happen changes nothing, unless the book has an event for failing to do it.
        verb_stems = ["fail", "to", *stems(sense.term)]
        failures = [each.pattern for each in vocabulary.of_sort("event") if stems(each.pattern) == verb_stems]
        yield state.stating(s.Happens(failures[0], names)) if failures else state
        return
    yield state._replace(goal=said) if verb.is_goal and not isinstance(said, s.Happens) else state.stating(said)


def _with_a_third(
    vocabulary: Vocabulary, state: State, things: list[int], kinds: tuple[str, ...]
) -> tuple[State, list[int]]:
    """The object is either the tool or the target. The other is the one such thing spoken of, or else a new one."""
    place = 2 if is_a(vocabulary, state.referents[things[1]], kinds[1]) else 1
    known = [
        n
        for n, each in enumerate(state.referents)
        if n not in things and is_a(vocabulary, each, vocabulary.root(kinds[2]) if place == 2 else kinds[1])
    ]
    if len(known) != 1:
        state, new = state.introducing(Referent((kinds[place],), implied=True))
        known = [new]
    return state, [*things[:place], *known, *things[place:]]


def _opposed(vocabulary: Vocabulary, state: State, other: int | None) -> Iterator[State]:
    if other is None or not vocabulary.is_unit(state.referents[other].kinds) or str(other) in free_things(state.goal):
        return
    goal = replace(state.goal, against=str(other)) if isinstance(state.goal, s.Gets) else state.goal
    yield state._replace(against=other, goal=goal)


def without_object(vocabulary: Vocabulary, state: State) -> Iterator[State]:
    """A verb whose object is left unsaid has one that was spoken of already, or else a new one."""
    verb = state.verb
    if verb is None:
        yield state
        return
    kinds = places_of(vocabulary, verb.sense)
    if len(kinds) == 1:
        yield from completed(vocabulary, state, None)
        return
    if a.NUMBER in kinds:
        return
    if state.gap is not None:
        yield from completed(vocabulary, state._replace(gap=None), state.gap)
        return
    kind, side = kinds[0 if verb.passive else -1], state.referents[verb.subject].side
    known = [
        each
        for index, referent in enumerate(state.referents)
        if not (side and referent.side == side) and not (referent.implied and referent.pronoun == "another")
        for each in completed(vocabulary, state, index)
    ]
    # Who does it is left unsaid in "my unit is attacked" because it is somebody else.
    unnamed = verb.passive and not verb.is_goal
    yield from (each.paying(SLIGHTLY + LESS_LIKELY / 2 * unnamed) for each in known)
    known = [each for each in known if not all(it.implied for n, it in enumerate(state.referents) if n != verb.subject)]
    if verb.sense.term in PLACES and not verb.sense.denied:
        return
    # A unit that is "of the same brigade" is of the speaker's.
    more, index = state.introducing(Referent((kind,), implied=True, pronoun="speaker" * (" same " in verb.sense.term)))
    # Of "a unit that is in melee", the other side need not be whoever would shoot at it.
    is_object = str(verb.subject) in free_things(state.goal)[1:]
    yield from completed(
        vocabulary, more.paying(SLIGHTLY + LESS_LIKELY * (bool(known) and not (is_object or unnamed))), index
    )
