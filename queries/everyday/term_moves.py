"""The parser's moves on a word that names one of the book's terms: a kind, a state, a level or a modifier."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.linking import Link, Linker
from rulewright.queries.everyday.mentions import Mentions
from rulewright.queries.everyday.number_owners import NumberOwners
from rulewright.queries.everyday.parse_state import (
    LESS_LIKELY,
    SLIGHTLY,
    State,
    fits,
    without_object,
)
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.quantities import Quantities
from rulewright.queries.everyday.sentences import Utterance, is_plural
from rulewright.queries.everyday.sketch import Referent, Side, can_be, is_any_unit
from rulewright.queries.everyday.symbols import label_symbols, names_troops, symbols_in
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.voice import is_of_the_other_party
from rulewright.queries.retrieval.thesaurus import thesaurus

# The thesaurus's concepts for any unit, and whose each is.
_SIDES: dict[str, Side] = {"unit": "", "enemy": "theirs", "friend": ""}
_BEFORE_ANOTHER = frozenset({"onto", "against", "with", "by"})
Moves = Iterator[tuple[int, State]]


class TermMoves:
    def __init__(
        self, linker: Linker, table: Table, utterance: Utterance, links: list[list[Link]], quantities: Quantities
    ) -> None:
        self._vocabulary, self._table, self._mentions = linker.vocabulary, table, Mentions(linker, table)
        self._repeats, self._owners = linker.repeated, NumberOwners(self._vocabulary, self._mentions)
        self._utterance, self._words, self._links, self._quantities = utterance, utterance.words, links, quantities
        self._focus, self._habits, self._transitive = quantities.asked, linker.habits, linker.transitive

    def _is_troops(self, state: State, index: int | None) -> bool:
        each = None if index is None else state.referents[index]
        return bool(each and not each.implied and self._vocabulary.is_unit(each.kinds))

    def _numbered(self, state: State, at: int) -> State:
        """With the grammatical number of the noun that ends here, and its side if it is a word for the enemy."""
        says_enemy = "enemy" in thesaurus().concepts.get((self._words[at].stem,), ())
        if says_enemy and state.noun is not None and self._is_troops(state, state.noun):
            state = state.changing(state.noun, state.referents[state.noun]._replace(side="theirs"))
        if state.noun is not None and "friend" in thesaurus().concepts.get((self._words[at].stem,), ()):
            state = state.changing(state.noun, state.referents[state.noun]._replace(pronoun="another"))
        if state.noun is not None and self._words[at].stem == "unit":
            # "Fast" is no name for troops, as "cavalry" is.
            each = state.referents[state.noun]
            if each.noun and not (each.on_table or each.plural or " " in each.noun or names_troops(each.noun)):
                state = state.changing(state.noun, each._replace(noun=f"{each.noun} {self._words[at].plain}"))
        if state.noun is None or not is_plural(self._words[at]):
            return state
        return state.changing(state.noun, state.referents[state.noun]._replace(plural=True))

    def _nouns(self, state: State, at: int) -> Moves:
        """The words for a unit and its side that every game has."""
        own = (sense for end, sense in self._links[at] if end == at + 1 and sense.sort == "kind" and not sense.cost)
        is_a_sort = any(not is_any_unit(self._vocabulary, sense.term) for sense in own)
        for concept in thesaurus().concepts.get((self._words[at].stem,), ()):
            side = None if concept == "unit" and is_a_sort else _SIDES.get(concept)
            if concept in (*thesaurus().collections["nations"], *self._habits.pieces) and not self._links[at]:
                side = ""
            if (
                side is not None
                and state.noun is not None
                and self._vocabulary.is_unit(state.referents[state.noun].kinds)
            ):
                referent = state.referents[state.noun]
                yield at + 1, state.changing(state.noun, referent._replace(side=referent.side or side))
            elif side is not None:
                # A friend is none of those who have been spoken of as anything else.
                others = {n for n, it in enumerate(state.referents) if not it.implied and it.pronoun != "another"}
                found = self._mentions.noun(state, (), "", side)
                yield from ((at + 1, each) for each in found if concept != "friend" or each.noun not in others)

    def _settled(self, state: State) -> Iterator[State]:
        return without_object(self._vocabulary, state)

    def _opposite(self, state: State, kind: str, end: int) -> Iterator[State]:
        if state.denial is not None or not self._vocabulary.is_unit([kind]):
            return
        # In "infantry, out of command" and "they moved and unlimbered", it is said of those just spoken of.
        is_last = all(word.plain in f.STOPS | f.COORDINATORS for word in self._words[end : end + 1])
        whom = state.topic if state.subject is None and is_last else state.subject
        is_said_of_them = state.helper == "be" or (is_last and self._is_troops(state, whom))
        if whom is not None and is_said_of_them and not (state.asking or state.verb or state.determiner):
            yield state.stating(s.Is(str(whom), kind, False))
        elif state.noun is None:
            for each in self._mentions.noun(state, (), ""):
                yield each.stating(s.Is(str(each.noun), kind, False))

    def _kind(self, state: State, sense: Sense, at: int, end: int, as_noun: bool = True) -> Iterator[State]:
        vocabulary, kind = self._vocabulary, sense.term
        # A narrower word is of each of the nearest kinds above it: a longbowman is Foot and Missile.
        others = [link.sense.term for link in self._links[at] if link.end == end and link.sense.narrower]
        kinds = tuple(dict.fromkeys([kind, *others * sense.narrower]))
        kinds = tuple(each for each in kinds if not any(each in vocabulary.ancestors[k] - {k} for k in kinds))
        is_noun = self._words[at].form == "base" and kind not in a.BUILT_IN
        word = " ".join(each.plain for each in self._words[at:end]) if is_noun else ""
        is_anothers = kind in vocabulary.states and is_of_the_other_party(
            self._words, at, end, kind, self._transitive, state.helper == "be"
        )
        if not as_noun or (is_anothers and state.noun is not None):
            pass
        elif state.noun is not None:
            referent = state.referents[state.noun]
            if all(fits(vocabulary, referent, each) or _narrows(vocabulary, referent, each) for each in kinds):
                merged = state.changing(
                    state.noun, referent._replace(noun=referent.noun if referent.on_table else word or referent.noun)
                )
                for each in kinds:
                    merged = merged.knowing(state.noun, each).stating(s.Is(str(state.noun), each))
                yield merged
            elif not referent.on_table and vocabulary.root(kind) == vocabulary.root(referent.kinds[-1]) == a.TERRAIN:
                # A "town square" is a square.
                rest = tuple(
                    each for each in state.facts if not (isinstance(each, s.Is) and each.thing == str(state.noun))
                )
                if self._words[at - 1].plain == referent.noun:
                    renamed = state._replace(facts=rest).changing(state.noun, Referent((a.TERRAIN, kind), word))
                    yield renamed.stating(s.Is(str(state.noun), kind)).paying(SLIGHTLY)
        elif self._only_describes(state, kind, at, end):
            pass
        elif state.denial is None or state.verb or state.subject is None:
            yield from self._mentions.noun(state, kinds, word)
        if self._begins_troops(end) and state.helper in ("asked", "may", "must"):
            return
        if is_anothers or state.verb or state.subject is None or state.determiner not in ("", "a", "an"):
            return
        if next((it.plain for it in reversed(self._words[:at]) if it.plain not in f.ARTICLES), "") in _BEFORE_ANOTHER:
            return
        whom = state.last if state.relative else state.subject
        assert whom is not None
        if self._words[at].plain in f.PREPOSITIONS and not state.asking and state.denial is None:
            # "Do they roll in mass combat?" is of the subject, even after the verb.
            if can_be(vocabulary, state.referents[whom], kind):
                is_far = state.noun != whom and self._is_troops(state, state.noun)
                told = state._replace(noun=None).knowing(whom, kind).stating(s.Is(str(whom), kind))
                yield told.paying(LESS_LIKELY if is_far else SLIGHTLY)
            return
        if state.noun is not None and not state.asking:
            return
        is_got = state.helper == "get" and not state.loose and (state.asking or kind in vocabulary.states)
        if state.helper == "be" or is_got or state.relative or not (state.asking or state.loose):
            if sense.narrower and (state.denial is not None or (state.asking and not state.relative)):
                return
            if state.denial is not None and self._words[state.denial].plain == "no" and state.helper != "be":
                return
            if state.helper not in ("be", "get") and at and self._words[at - 1].plain in f.SUBORDINATORS and word:
                return
            is_a_subject = any(word.plain in f.BE | f.HAVE for word in self._words[end : end + 1]) and not state.asking
            if (at and self._words[at - 1].is_number) or (is_a_subject and state.helper != "be"):
                return
            if state.helper not in ("be", "get") and (is_plural(self._words[end - 1]) or self._begins_troops(end)):
                state = state.paying(LESS_LIKELY)
            referent = state.referents[whom]
            if can_be(vocabulary, referent, kind) or (state.asking and _is_akin(vocabulary, referent, kind)):
                yield from self._predicated(state, [s.Is(str(whom), each) for each in kinds], whom)

    def _only_describes(self, state: State, kind: str, at: int, end: int) -> bool:
        """ "At the gallop" and "after wheeling" bring in nobody new."""
        word = self._words[at]
        is_a_doing = kind in self._vocabulary.states and word.form == "ing" and not state.determiner
        is_bare = word.plain in f.PREPOSITIONS or (is_a_doing and not any(self._links[end : end + 1]))
        is_free = not state.verb or (word.plain == "at" and state.verb.sense.sort == "state")
        return is_bare and (state.subject is not None or state.topic is not None) and is_free

    def _begins_troops(self, at: int) -> bool:
        return at < len(self._words) and not _SIDES.keys().isdisjoint(
            thesaurus().concepts.get((self._words[at].stem,), ())
        )

    def _predicated(self, state: State, said: list[s.Is], whom: int) -> Iterator[State]:
        done = state._replace(denial=None, noun=None, determiner="", relative=False)
        if state.asking and not state.relative:
            if said[0].kind not in a.BUILT_IN:
                yield from (each._replace(goal=said[0]) for each in self._as_goal(state, done))
        elif state.goal is None or not self._in_goals_clause(state):
            for each in said:
                done = done.stating(replace(each, positive=state.denial is None))
                done = done.knowing(whom, each.kind) if state.denial is None else done
            yield done

    def _in_goals_clause(self, state: State) -> bool:
        return state.helper == "asked" and not state.relative

    def _as_goal(self, state: State, done: State) -> Iterator[State]:
        """A denial in a bare claim leaves the question as it is: "so they can't shoot?" is read as "can they?".

        To ask if such a claim is right turns the question round. Elsewhere a yes could mean either thing, so the denial
        counts as unused.
        """
        done = done._replace(asking=False, helper="asked")
        if state.denial is None or (self._utterance.sort == "claim" and not self._utterance.tagged):
            yield done
        elif self._utterance.tagged and self._denies_the_claim(state.denial):
            yield done._replace(inverted=not done.inverted)
        else:
            yield done.skipping(state.denial)

    def _denies_the_claim(self, at: int) -> bool:
        """ "They must not charge" is no denial that they must, nor "they are free not to" that they are free to."""
        words = self._words
        is_after_a_helper = words[at - 1].plain in f.BE | f.DO | f.HAVE | {"can", "could", "need"}
        is_denial = is_after_a_helper if words[at].plain == "not" else words[at].plain == "no"
        return is_denial and self._utterance.start < at

    def _lost(self, state: State, sense: Sense, at: int) -> Iterator[State]:
        """ "Do they lose their concealment?" is of those who have it, and asks if they then no longer do."""
        before = [word.plain for word in self._words[:at] if word.plain not in f.DETERMINERS][-2:]
        is_lost = any(tuple(before[-len(each) :]) == each for each in f.LOSES | f.COMES_OFF)
        if is_lost and state.asking and state.inverted and state.subject is not None and not state.verb:
            had = s.Is(str(state.subject), sense.term)
            if sense.term in self._vocabulary.states and can_be(
                self._vocabulary, state.referents[state.subject], had.kind
            ):
                done = state._replace(
                    facts=(had, *(it for it in state.facts if it != had)), goal=had, determiner="", noun=None
                )
                yield from self._as_goal(state, done)

    def _modifier(self, state: State, sense: Sense) -> Iterator[State]:
        if not state.asking or state.helper != "get" or state.subject is None:
            return
        for each in self._settled(state):
            done = each._replace(denial=None, noun=None, determiner="")
            for purpose in self._purposes():
                goal = s.Gets(str(state.subject), sense.term, purpose=purpose)
                yield from (each._replace(goal=goal) for each in self._as_goal(state, done))

    def _purposes(self) -> Sequence[str | None]:
        """What the player says that a modifier is for."""
        said = {symbol for arcs in symbols_in(self._words) for _, symbol, steps in arcs if not steps}
        if self._focus.sign is not None:
            # To hit them may be to shoot, but need not be.
            said &= {symbol for word in self._words for each in label_symbols(word.plain) for symbol in each}
        named = [each for each in self._vocabulary.purposes if all(word & said for word in label_symbols(each))]
        return named or [None]


def _narrows(vocabulary: Vocabulary, referent: Referent, kind: str) -> bool:
    return any(each in vocabulary.ancestors[kind] for each in referent.kinds if each not in a.BUILT_IN)


def _is_akin(vocabulary: Vocabulary, referent: Referent, kind: str) -> bool:
    """Whether one could wonder if it is of the kind: a lane might be difficult ground, but a unit is never a street."""
    root = vocabulary.root(kind)
    return root != a.THING and any(vocabulary.root(each) == root for each in referent.kinds)
