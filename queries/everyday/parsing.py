"""A shallow semantic parser: beam search, left to right, over what each word could be doing.

Any word may be passed over, at a cost, and is then reported as unused. So there is always a parse.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from operator import attrgetter

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.attribute_moves import AttributeMoves
from rulewright.queries.everyday.linking import Link, Linker
from rulewright.queries.everyday.parse_state import (
    LESS_LIKELY,
    SLIGHTLY,
    UNUSED_WORD,
    State,
    places_of,
)
from rulewright.queries.everyday.quantities import quantities_in
from rulewright.queries.everyday.sentences import Utterance
from rulewright.queries.everyday.sketch import Said, Sketch, can_be, term_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.term_moves import Moves
from rulewright.queries.retrieval.thesaurus import thesaurus

# The most states that are kept at each word, and how much more than the best one of them may cost.
_BEAM, _BEAM_WIDTH = 60, 1.35
_COST = attrgetter("cost")
_ITS = ("its", "their")


def parse(
    linker: Linker, table: Table, utterance: Utterance, links: list[list[Link]], nearby: Sequence[str]
) -> list[Sketch]:
    """The likeliest sketches, best first. `nearby` are the terms that the best clauses conclude."""
    found = [
        each
        for quantities in quantities_in(linker, utterance, links, nearby)
        for each in _Parser(linker, table, utterance, links, quantities).sketches()
    ]
    unlike = {_gist(each): each for each in sorted(found, key=lambda each: (-round(each.cost, 2), len(each.facts)))}
    return sorted(unlike.values(), key=lambda each: each.cost)


def _gist(sketch: Sketch) -> object:
    """That something is a unit makes no reading differ from another."""
    facts = frozenset(each for each in sketch.facts if not (isinstance(each, s.Is) and each.kind == a.UNIT))
    return tuple(each.noun * each.on_table for each in sketch.referents), facts, sketch.goal, sketch.inverted


class _Parser(AttributeMoves):
    def sketches(self) -> Iterator[Sketch]:
        chart: list[list[State]] = [[State()], *([] for _ in self._words)]
        for at in range(len(self._words)):
            for state in _best(chart[at]):
                for entered in self._entering(state, at):
                    for end, moved in self._moves(entered, at):
                        if not at < self._utterance.start < end:
                            chart[end].append(moved)
        ended = [closed for last in _best(chart[-1]) for closed in self._closed(last)]
        ended += [each for told in ended for each in self._as_events(told)]
        for state in _best(ended):
            unsaid = [] if self._table.names else self._unsaid(state)
            for each in self._with_focus(state._replace(facts=(*unsaid, *state.facts))):
                cost = each.cost + self._focus.cost + UNUSED_WORD * (each.goal is None)
                yield Sketch(*each[:5], cost, sign=self._focus.sign, strained=each.strained, leave=each.leave)

    def _as_events(self, state: State) -> Iterator[State]:
        """A unit that is said to be off the table has left it, and only the event has its further effects."""
        for fact in state.facts if isinstance(state.goal, s.Is) else ():
            event, _ = self._habits.causes.get(term_of(fact), ("", 0))
            is_own = isinstance(fact, s.Is) and fact.positive and fact.thing in free_things(state.goal)
            if is_own and event and len(self._vocabulary.signatures["event", event].kinds) == 1:
                facts = tuple(s.Happens(event, free_things(fact)) if each == fact else each for each in state.facts)
                yield state._replace(facts=facts).paying(SLIGHTLY)

    def _unsaid(self, state: State) -> list[Said]:
        # One that has a pursuit move is pursuing.
        numbers = (each for each in state.facts if isinstance(each, s.Compare))
        states = [
            s.Is(free_things(each)[0], kind)
            for each in numbers
            if (kind := self._habits.named_after.get(term_of(each)))
        ]
        states = [each for each in states if can_be(self._vocabulary, state.referents[int(each.thing)], each.kind)]
        found: list[Said] = [each for each in dict.fromkeys(states) if each not in state.facts]
        found += self._habits.unsaid((*found, *state.facts), state.goal)
        units = {str(n): each.side for n, each in enumerate(state.referents) if self._is_troops(state, n)}
        theirs, mine = ([thing for thing in units if units[thing] == side] for side in ("theirs", "mine"))
        if self._habits.opposition:
            says_enemy = any("enemy" in thesaurus().concepts.get((word.stem,), ()) for word in self._words)
            mine = mine or [each for each in free_things(state.goal)[:1] if says_enemy and units.get(each) == ""]
            found += [s.Related.of(self._habits.opposition, pair, True) for pair in product(mine, theirs)]
        return found

    def _with_focus(self, state: State) -> Iterator[State]:
        state = state._replace(topic=self._owner(state))
        if self._focus.sort == "number":
            yield from self._owners.asked(state, self._focus.term)
        elif not self._focus.sort:
            yield state
        elif not any(word.plain in f.GIVES for word in self._words) or not self._is_troops(state, state.topic):
            for purpose in self._purposes():
                yield from self._owners.getting(state, self._focus.term, purpose)

    def _owner(self, state: State) -> int | None:
        """Whose number or modifier is asked for: "my multiplier" is mine, and "the bonus for raking" the raker's."""
        words, utterance = self._words, self._utterance
        mine = [n for n, each in enumerate(state.referents) if each.side == "mine" and self._is_troops(state, n)]
        if self._focus.words and words[min(self._focus.words) - 1].plain in f.MINE and len(mine) == 1:
            return mine[0]
        is_personal = any(word.plain in f.SPEAKER | f.MINE for word in words[utterance.start : utterance.end])
        doers = [n for n, each in enumerate(state.referents) if each.pronoun == "doer"]
        if self._focus.sort == "modifier" and doers and not is_personal:
            return doers[0]
        return state.topic if state.asked_of is None else state.asked_of

    def _entering(self, state: State, at: int) -> Iterator[State]:
        if at != self._utterance.start:
            yield state
            return
        asking = self._utterance.sort != "number" and not self._focus.sort
        yield from (each._replace(asking=asking, loose=bool(self._focus.sort)) for each in self._closed(state))

    def _moves(self, state: State, at: int) -> Moves:
        word, apart = self._words[at], state._replace(noun=None)
        if word.plain in f.DETERMINERS | f.SPEAKER | {"they", "he"}:
            for opened in self._relative_clause(state):
                yield from self._moves(opened, at)
        yield from self._apart(state, at)
        yield from self._game_state(state, at)
        if at in self._quantities.given:
            yield from ((at + 1, each) for each in self._owners.given(state, self._quantities.given[at], word.plain))
        elif at in self._utterance.spent or at in self._quantities.spent:
            # In "a range of 12", the article is the number's.
            is_its_article = state.determiner in ("a", "an") and "of" in (it.plain for it in self._words[at + 1 :][:1])
            is_asked = at in self._focus.words and (self._focus.sort == "modifier" or state.determiner in _ITS)
            takes_it = is_asked or (is_its_article and at in self._quantities.spent)
            yield at + 1, state._replace(determiner="") if takes_it else state
            return
        is_a_value = word.plain.isdecimal() and not any(
            it.plain in ("dice", "times") for it in self._words[at + 1 :][:1]
        )
        if is_a_value and state.verb and places_of(self._vocabulary, state.verb.sense)[1:] == (a.NUMBER,):
            rolled = s.Happens(state.verb.sense.term, (str(state.verb.subject), s.Constant(Fraction(word.plain))))
            yield from [(at + 1, apart.stating(rolled)._replace(verb=None, determiner=""))] * (not state.verb.denied)
        if named := self._table.named_at(self._words, at):
            yield from ((named[0], each) for each in self._mentions.name(apart, named[1]))
        yield from self._function_word(state, at)
        yield from self._attribute(state, at) if self._has_attributes else ()
        for end, sense in self._links[at]:
            for each in self._term(state, sense, at, end):
                yield end, (self._numbered(each, end - 1) if sense.sort == "kind" else each).paying(sense.cost)
        yield from ((end, self._numbered(each, at)) for end, each in self._nouns(state, at))
        yield from self._no_ground(state, at)
        if word.plain == "from":
            yield from self._former_state(apart, at + 1)
        if word.plain == "last" and at + 1 < len(self._words) and not state.asking:
            yield from ((at + 2, each) for each in self._since_ended(apart, self._words[at + 1]))
        # A word that the book knows costs more to ignore than one that it does not.
        is_light = word.plain in f.LIGHT_PREPOSITIONS
        skipped = state.skipping(at, LESS_LIKELY if is_light else UNUSED_WORD + LESS_LIKELY * bool(self._links[at]))
        if word.plain not in f.STOPS:
            # What follows "onto", "against", "is", "a" or a count is another thing, and no more of the same noun.
            is_apart = word.plain in f.TOWARDS | f.BE | {"a", "an"} or word.is_number
            yield at + 1, skipped._replace(noun=None, onto=word.plain == "onto") if is_apart else skipped
        yield from ((at + 1, each) for each in self._unknown_noun(skipped, at))


def _best(states: list[State]) -> list[State]:
    """The cheapest, and one that waits for nothing, which cannot fail."""
    if len(states) < 2:
        return states
    states = sorted(states, key=_COST)
    unlike: dict[object, State] = {}
    for each in states[: 3 * _BEAM]:
        if len(unlike) == _BEAM or each.cost > states[0].cost + _BEAM_WIDTH:
            break
        unlike.setdefault((each[:5], each[6:]), each)
    safe = next((each for each in states if not (each.verb or each.tail)), None)
    if safe:
        unlike.setdefault((safe[:5], safe[6:]), safe)
    return list(unlike.values())
