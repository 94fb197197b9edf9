"""The parser's moves on what troops are rated as or have: a level of a scale, a keyword, or a thing that they carry."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.linking import Link
from rulewright.queries.everyday.parse_state import SLIGHTLY, State, fits
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.setting_moves import SettingMoves
from rulewright.queries.everyday.sketch import Referent
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.term_moves import Moves

Phrases = set[tuple[str, ...]]


def _before_a_noun(*openings: str) -> Phrases:
    return {tuple(f"{one} {other}".split()) for one, other in product(openings, ("", "a", "an", "the", "my", "his"))}


_HAVING, _LACKING = _before_a_noun("with"), _before_a_noun("without") | {("with", "no"), ("no",)}
_AT_ANOTHER_TIME = frozenset({"outside", "out", "before", "after", "until", "except"})
_UNDER, _IT_IS = _before_a_noun("in", "on", "at", "under", "with", "during"), _before_a_noun("it is")


class AttributeMoves(SettingMoves):
    @cached_property
    def _has_attributes(self) -> bool:
        return any(sense.sort == "level" or self._can_be_had(sense) for links in self._links for _, sense in links)

    def _attribute(self, state: State, at: int) -> Moves:
        whose = (state.last,) if state.relative else (state.noun, state.subject)
        holder = next((each for each in whose if self._is_troops(state, each)), None)
        for end, sense in self._links[at]:
            if sense.sort == "level":
                yield from self._level(state, sense, at, end)
            elif self._can_be_had(sense):
                is_got = state.relative or (state.helper in ("have", "get") and not state.asking)
                whom = holder if is_got or state.subject is None else None
                if whom is not None or not self._is_asked_of(sense):
                    yield from ((end, each) for each in self._having(state, sense, whom, state.denial is None))
        if state.determiner or state.denial is not None:
            return
        for end, sense in self._after(at, _UNDER | _IT_IS):
            yield from self._level_of_the_game(state, sense, end) if sense.sort == "level" else ()
        for end, sense in self._after(at, _UNDER):
            yield from ((end, each) for each in self._rated(state, sense, holder) if sense.sort == "level")
        for phrases in (_HAVING, _LACKING):
            for end, sense in (link for link in self._after(at, phrases) if self._can_be_had(link.sense)):
                yield from ((end, each) for each in self._having(state, sense, holder, phrases is _HAVING))

    def _after(self, at: int, phrases: Phrases) -> Iterator[Link]:
        starts = self._utterance.phrases_at(at, phrases)
        return (link for start in starts for links in self._links[start : start + 1] for link in links)

    def _level(self, state: State, sense: Sense, at: int, end: int) -> Moves:
        is_asked = state.asking and state.helper in ("be", "do")
        if is_asked and state.subject is not None and not state.verb:
            done = state._replace(denial=None, noun=None, determiner="")
            for number in self._numbers_on(sense, owners=1):
                goal = _at_level(number, (str(state.subject),), sense)
                yield from ((end, each) for each in self._as_goal(state, done._replace(goal=goal)))
        if state.denial is not None:
            return
        before = next((each.plain for each in reversed(self._words[:at]) if each.plain not in f.ARTICLES | {"of"}), "")
        if not (state.asking and state.helper == "be") and before not in _AT_ANOTHER_TIME:
            yield from self._level_of_the_game(state, sense, end)
        is_said_of_it = state.helper == "be" or (at > 0 and self._words[at - 1].plain in ("while", "when", "if"))
        if state.subject is not None and is_said_of_it and not state.verb and not state.asking:
            yield from ((end, each) for each in self._rated(state, sense, state.subject))
        elif state.noun is None:
            for each in self._mentions.noun(state, (), ""):
                yield from ((end, it) for it in self._rated(each, sense, each.noun))
        elif not is_asked:
            yield from ((end, each.paying(SLIGHTLY)) for each in self._rated(state, sense, state.noun))

    def _numbers_on(self, level: Sense, owners: int) -> list[a.Signature]:
        numbers = self._vocabulary.of_sort("number")
        return [each for each in numbers if each.scale == level.tail and len(each.kinds) == owners]

    def _settable(self, level: Sense, owners: int) -> a.Signature | None:
        derived = self._vocabulary.derived
        found = [each for each in self._numbers_on(level, owners) if ("number", each.pattern) not in derived]
        return found[0] if len(found) == 1 else None

    def _rated(self, state: State, level: Sense, whom: int | None) -> Iterator[State]:
        number = self._settable(level, owners=1)
        if number and whom is not None and fits(self._vocabulary, state.referents[whom], number.kinds[0]):
            yield state.stating(_at_level(number, (str(whom),), level)).paying(level.cost)

    def _level_of_the_game(self, state: State, level: Sense, end: int) -> Moves:
        """Such as the weather or the phase, by its own name. The number's name may follow: "in a light wind"."""
        if (number := self._settable(level, owners=0)) and not level.cost:
            is_named = any(word.stem in symbols_of(number.pattern) - f.CLOSED for word in self._words[end : end + 1])
            yield end + is_named, state._replace(determiner="", noun=None).stating(_at_level(number, (), level))

    def _is_asked_of(self, thing: Sense) -> bool:
        """Whether the number that is asked for is the thing's own, as a gun's range is."""
        number = self._vocabulary.signatures.get(("number", self._focus.term))
        return bool(number and self._vocabulary.ancestors[thing.term].intersection(number.kinds))

    def _can_be_had(self, sense: Sense) -> bool:
        keywords = self._vocabulary.words.abilities
        return sense.sort == "kind" and (sense.term in self._habits.carrying or sense.term in keywords)

    def _having(self, state: State, sense: Sense, whom: int | None, has_it: bool) -> Iterator[State]:
        """With nobody named, a thing stands for the speaker's troops that have it: "can my rifles fire?"."""
        if whom is None:
            is_the_subject = state.subject is None and not state.verb
            for each in self._mentions.pronoun(state._replace(determiner=""), "i") if is_the_subject else ():
                yield from self._having(each.paying(SLIGHTLY), sense, each.subject, has_it)
            return
        state, kind = state._replace(determiner="", denial=None, noun=None, relative=False), sense.term
        if kind in self._vocabulary.words.abilities:
            yield state.stating(s.Is(str(whom), kind, has_it))
        elif has_it:
            state, thing = state.introducing(Referent((a.THING, kind), kind.casefold()))
            carrying = s.Related.of(self._habits.carrying[kind], (str(whom), str(thing)), True)
            yield state.stating(s.Is(str(thing), kind)).stating(carrying)
        else:
            yield state


def _at_level(number: a.Signature, things: tuple[str, ...], level: Sense) -> s.Compare:
    return s.Compare("=", s.NumberOf(number.pattern, things), s.Level(level.tail, level.term))
