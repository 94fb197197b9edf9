"""Reference resolution: what a noun, a name or a pronoun may refer to."""

from collections.abc import Iterator

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.linking import Linker
from rulewright.queries.everyday.parse_state import (
    LESS_LIKELY,
    PLACES,
    SLIGHTLY,
    State,
    completed,
    places_of,
    without_object,
)
from rulewright.queries.everyday.sketch import Referent, Side, can_be, is_a, is_any_unit
from rulewright.queries.everyday.symbols import names_troops, symbols_of
from rulewright.queries.everyday.table import Table

_MOST_FROM_THE_TABLE = 6
_SPEAKER = Referent((a.UNIT,), side="mine", pronoun="i")
_UNSAID = Referent((a.UNIT,), side="mine")


class Mentions:
    """Each method gives a state for each thing that the words could refer to."""

    def __init__(self, linker: Linker, table: Table) -> None:
        self._linker, self._vocabulary, self._table = linker, linker.vocabulary, table

    def noun(self, state: State, kinds: tuple[str, ...], word: str, side: Side = "") -> Iterator[State]:
        """The first word of a noun phrase. With no kinds, it is a word for any unit."""
        vocabulary, determiner = self._vocabulary, state.determiner
        side = side or ("mine" if determiner in f.MINE else "theirs" if determiner in ("his", "her") else "")
        root = vocabulary.root(kinds[0]) if kinds else a.UNIT
        general = all(
            len(vocabulary.ancestors[kind] - set(a.BUILT_IN)) <= 1 and is_any_unit(vocabulary, kind) for kind in kinds
        )
        anew = determiner in ("another", "other", "second") or (root == a.UNIT and determiner in f.NEW)
        known = False
        for index, each in enumerate(state.referents):
            if (side and each.side and side != each.side) or not all(
                can_be(vocabulary, each, k) for k in (root, *kinds)
            ):
                continue
            if side == "mine" and each.pronoun == "other" and not each.side:
                continue
            if general and each.pronoun == "another" and not each.implied and side == each.side == "mine":
                # My men are not my friend.
                continue
            same = all(is_a(vocabulary, each, k) or self._has_become(state, index, k) for k in (root, *kinds))
            same = same and not anew
            same = same and (not general or bool(side and each.side == side) or each.noun == word or root != a.UNIT)
            if same or (each.implied and not (each.pronoun == "another" and side == "mine" and not word)):
                known = known or same
                named = each._replace(noun=each.noun or word, side=each.side or side, implied=False)
                cost = 0 if same else LESS_LIKELY if each.pronoun == "another" else SLIGHTLY
                yield from self._described(state.changing(index, named).paying(cost), index, kinds)
            elif _is_unnamed(each) and root == a.UNIT and not anew and index != state.subject and not state.verb:
                # "They are in a wood. Do my archers get cover?"
                as_one = state.changing(index, each._replace(noun=word, side=side))._replace(strained=True)
                yield from self._described(as_one.paying(SLIGHTLY), index, kinds)
            elif each == _UNSAID and side != "theirs" and root == a.UNIT and state.subject is None and not anew:
                # In "can't get past, so do the routers stop?", the first verb's subject comes later.
                as_one = state.changing(index, each._replace(noun=word, side=side))
                yield from self._described(as_one.paying(SLIGHTLY), index, kinds)
            elif each == _SPEAKER and side == "mine" and root == a.UNIT and state.subject is None and not anew:
                # "I am on them and my horse rallied" may be of one unit.
                as_one = state.changing(index, each._replace(noun=word))._replace(strained=True)
                yield from self._described(as_one.paying(SLIGHTLY), index, kinds)
        there = [] if anew or known else self._on_table(kinds or (root,))
        for name in there:
            yield from self.name(state, name)
        pronoun = "none" if state.denial is not None and state.subject is None else "other" * (determiner == "other")
        if not there or determiner not in f.DETERMINERS:
            more, index = state.introducing(Referent((root,), word, side, pronoun=pronoun))
            yield from self._described(more.paying(2 * SLIGHTLY + LESS_LIKELY * (known or bool(there))), index, kinds)

    def role(self, state: State, role: str) -> Iterator[State]:
        """`the attacker` is whoever stands where the rules' attackers do."""
        names = {name: None for place in self._linker.roles[role] for name in self._table.playing.get(place, ())}
        for name in list(names)[:_MOST_FROM_THE_TABLE]:
            yield from self.name(state, name)
        if not self._table.names:
            yield from self.noun(state, (), role, "theirs" if "#enemy" in symbols_of(role) else "")

    def name(self, state: State, name: str) -> Iterator[State]:
        index = next((n for n, each in enumerate(state.referents) if each.on_table and each.noun == name), None)
        if index is None:
            state, index = state.introducing(self._table.referent(name))
        yield from self._placed(state, index)

    def again(self, state: State, index: int) -> Iterator[State]:
        return self._placed(state, index)

    def pronoun(self, state: State, word: str) -> Iterator[State]:
        side: Side = "mine" if word in f.SPEAKER else "theirs" if word in f.OPPONENT else ""
        costs: dict[int, float] = {}
        figures = [n for n, each in enumerate(state.referents) if word in ("he", "she") and _is_one_figure(each)]
        own_figures = [n for n in figures if state.referents[n].side == "mine"]
        for index, each in enumerate(state.referents):
            is_unit = self._vocabulary.is_unit(each.kinds) or set(each.kinds) == {a.THING}
            if state.verb and state.verb.sense.sort != "state" and index == state.verb.subject:
                continue
            is_the_speaker = (
                each.pronoun == "i" and not each.noun and not (word == "they" and _has_only_tested(state, index))
            )
            if (word == "it" and each.plural) or (word in f.OPPONENT | {"they", "them"} and is_the_speaker):
                continue
            if side == "mine" and self._is_somebody_else(state, each):
                continue
            if side and each.side not in ("", side):
                # "He" is the opponent, or else the speaker's own hero or sniper.
                if index in own_figures:
                    yield from self._placed(state.paying(SLIGHTLY), index)
                elif word in ("he", "she") and index == state.topic and not each.noun.endswith("s"):
                    yield from self._placed(state._replace(strained=True).paying(LESS_LIKELY / 2), index)
                continue
            if is_unit or word == "it":
                likely = each.side == side if side else not each.implied and (bool(state.verb) or index == state.topic)
                likely = likely or (side == "mine" and each.implied and each.pronoun == "speaker")
                is_him = word == "him" and not (each.side or each.implied or each.plural or each.pronoun)
                # In "I won, and routed him", he is whoever was beaten.
                is_him = is_him or (word in f.OPPONENT and each.implied and not (each.side or each.pronoun))
                likely = likely or (index == state.topic and index in figures and not own_figures)
                costs[index] = 0 if likely else SLIGHTLY if is_him else LESS_LIKELY
        called = {"them": "they", "they": "they", "it": "it", "i": "i", "we": "i"}.get(word, "")
        if called in ("they", "it") and not state.verb:
            costs = _agreeing(state, costs, called)
        parties = [int(each) for each in free_things(state.goal)]
        if word == "they" and len(parties) == 2 and state.referents[parties[1]].plural:
            # In "can horse charge pikes if they are shaken?", either may be.
            costs |= {each: 0 for each in parties if each in costs}
        for index, cost in costs.items():
            # With nobody else to be, "I" is the unit just spoken of.
            cost = SLIGHTLY if side == "mine" and len(costs) == 1 and not state.referents[index].implied else cost
            each = state.referents[index]
            is_known = (side == "mine" and each.pronoun == "speaker") or (side == "theirs" and not each.pronoun)
            each = each._replace(implied=False) if is_known else each
            taken = state.changing(index, each._replace(side=each.side or side, pronoun=called or each.pronoun))
            if cost and not side and not each.implied:
                taken, cost = taken._replace(strained=True), cost / 2
            yield from self._placed(taken.paying(cost), index)
        if 0 not in costs.values():
            there = self._on_table((a.UNIT,))
            for name in there:
                yield from self.name(state, name)
            if not there:
                more, index = state.introducing(Referent((a.UNIT,), side=side, pronoun=called))
                is_needless = (bool(costs) and not side) or bool(own_figures)
                yield from self._placed(more.paying(2 * SLIGHTLY + LESS_LIKELY * is_needless), index)

    def place(self, state: State) -> Iterator[State]:
        """ "There" is a piece of ground that has been spoken of."""
        for index, each in enumerate(state.referents):
            if not each.implied and is_a(self._vocabulary, each, a.TERRAIN):
                yield from completed(self._vocabulary, state, index)

    def _is_somebody_else(self, state: State, other: Referent) -> bool:
        """ "I" am not "they", nor a friend of mine, nor anybody at all if troops of mine have been named."""
        is_a_friend = other.pronoun == "another" or "#friend" in symbols_of(other.noun)
        if other.implied or (other.side == "mine" and not is_a_friend):
            return False
        is_named = any(each.side == "mine" and each.noun for each in state.referents)
        is_asked_about = state.goal is not None or state.asked_of is not None
        return is_a_friend or is_named or other.pronoun == "they" or (is_asked_about and bool(other.noun))

    def _has_become(self, state: State, index: int, kind: str) -> bool:
        """Whether an event that was told of has put it in that state."""
        event, place = self._linker.habits.causes.get(kind, ("", 0))
        told = (each for each in state.facts if isinstance(each, s.Happens) and each.event == event)
        return any(each.arguments[place] == str(index) for each in told)

    def _on_table(self, kinds: tuple[str, ...]) -> list[str]:
        first, *others = map(self._table.of_kind, kinds)
        return [name for name in first if all(name in each for each in others)][:_MOST_FROM_THE_TABLE]

    def _described(self, state: State, index: int, kinds: tuple[str, ...]) -> Iterator[State]:
        for kind in kinds:
            if not self._has_become(state, index, kind):
                state = state.knowing(index, kind).stating(s.Is(str(index), kind))
        yield from self._placed(state, index)

    def _placed(self, state: State, index: int) -> Iterator[State]:
        """It is the waiting verb's object, or else the subject. Any other part in the sentence is not understood."""
        state = state._replace(last=index, noun=index, determiner="")
        if state.verb and state.verb.sense.takes_object:
            yield from completed(self._vocabulary, state, index)
            yield from self._onto(state, index)
        elif state.subject is None:
            yield from without_object(self._vocabulary, state._replace(subject=index))
        elif state.loose and not state.verb:
            yield state.paying(1.5 * LESS_LIKELY)

    def _onto(self, state: State, index: int) -> Iterator[State]:
        """To move onto a unit is to move into the place where it is."""
        verb, vocabulary = state.verb, self._vocabulary
        assert verb
        is_into = verb.sense.sort == "event" and verb.sense.term.endswith((" into _", " onto _"))
        if verb.passive or not (is_into or state.onto):
            return
        ground, within = places_of(vocabulary, verb.sense)[-1], vocabulary.signatures.get(("relation", PLACES[0]))
        is_a_unit = index != verb.subject and vocabulary.is_unit(state.referents[index].kinds)
        if within and is_a_unit and ground != a.NUMBER and within.kinds[1] in vocabulary.ancestors[ground]:
            more, place = state.introducing(Referent((ground,), implied=True))
            more = more.stating(s.Related.of(PLACES[0], (str(index), str(place)), True))
            yield from completed(vocabulary, more.paying(SLIGHTLY), place)


def _agreeing(state: State, costs: dict[int, float], pronoun: str) -> dict[int, float]:
    """A pronoun goes on meaning what it has meant. Failing that, it is not the speaker, and "it" is not plural."""
    named = {index: state.referents[index] for index in costs if not state.referents[index].implied}
    likely = [index for index, each in named.items() if each.pronoun == pronoun]
    if not likely:
        others = {index: each for index, each in named.items() if each.pronoun not in ("i", "none")}
        likely = [index for index, each in others.items() if not (each.plural and pronoun == "it")]
        likely = [] if state.topic in likely else likely
    return {index: LESS_LIKELY * (index not in likely) for index in costs} if len(likely) == 1 else costs


def _is_unnamed(referent: Referent) -> bool:
    return referent == Referent((a.UNIT,), pronoun="they")


def _has_only_tested(state: State, index: int) -> bool:
    """In "I rolled a 6. Do they pass?", the troops' roll is the player's."""
    own = [each for each in state.facts if str(index) in free_things(each)]
    return len(state.referents) == 1 and bool(own) and all(isinstance(each, s.Happens) for each in own)


def _is_one_figure(referent: Referent) -> bool:
    """Such as a hero or a general: its noun is singular, and is no word for a body of troops."""
    is_a_name = bool(referent.noun) and not (referent.noun.endswith("s") or names_troops(referent.noun))
    is_a_name = is_a_name or referent.noun.endswith(("er", "man"))
    return not referent.plural and (is_a_name or referent.called is not None)
