"""The parser's moves on words that set the scene: a state of the game, and how far apart two things are."""

from rulewright.ontology.model import ast as s
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.parse_state import State, Verb
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.quantities import is_measure
from rulewright.queries.everyday.sketch import Referent
from rulewright.queries.everyday.term_moves import Moves
from rulewright.queries.everyday.unknown_word_moves import UnknownWordMoves

_SO = {("it", "is"), ("there", "is"), ("at",), ("by",), ("in",), ("in", "the"), ("during", "the")}
_NOT_SO = {("it", "is", "not"), ("there", "is", "no")}


class SettingMoves(UnknownWordMoves):
    def _game_state(self, state: State, at: int) -> Moves:
        """ "It is raining" and "at night" are said of nobody."""
        for phrases in (_SO, _NOT_SO):
            for start in self._utterance.phrases_at(at, phrases):
                for end, sense in (link for links in self._links[start : start + 1] for link in links):
                    if sense.sort == "game state":
                        more, index = state._replace(noun=None).introducing(Referent((sense.term,)))
                        yield end, more.stating(s.Is(str(index), sense.term)) if phrases is _SO else state

    def _apart(self, state: State, at: int) -> Moves:
        """In "7 inches from my general", the second thing comes after the number."""
        words, distance = self._words, self._habits.distance
        if (
            not (distance and words[at].plain.replace(".", "").isdecimal() and is_measure(words, at + 1))
            or state.denial is not None
        ):
            return
        whom = state.subject if state.noun is None else state.noun
        if whom is not None and not state.verb and (state.noun is not None or state.helper == "be"):
            verb = Verb(Sense("measure", distance, words[at].plain), whom, False, False, False)
            for end in self._utterance.phrases_at(at + 2, f.APART_FROM):
                yield end, state._replace(verb=verb, noun=None)
