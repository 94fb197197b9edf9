"""A shallow semantic parser: beam search, left to right, over what each word could be doing.

Any word may be passed over, at a cost, and is then reported as unused. So there is always a parse.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.function_word_moves import FunctionWordMoves
from rulewright.queries.everyday.linking import Link, Linker
from rulewright.queries.everyday.parse_state import (
    LESS_LIKELY,
    SLIGHTLY,
    UNUSED_WORD,
    State,
)
from rulewright.queries.everyday.quantities import quantities_in
from rulewright.queries.everyday.sentences import Utterance
from rulewright.queries.everyday.sketch import Sketch
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.term_moves import Moves
from rulewright.queries.retrieval.thesaurus import thesaurus

# The most states that are kept at each word, and how much more than the best one of them may cost.
_BEAM, _BEAM_WIDTH = 30, 1.35
_COST = attrgetter("cost")


def parse(
    linker: Linker, table: Table, utterance: Utterance, links: list[list[Link]], nearby: Sequence[str]
) -> list[Sketch]:
    """The likeliest sketches, best first. `nearby` are the terms that the best clauses conclude."""
    found = [
        each
        for quantities in quantities_in(linker, utterance, links, nearby)
        for each in _Parser(linker, table, utterance, links, quantities).sketches()
    ]
    unlike = {each[:3]: each for each in sorted(found, key=lambda each: -each.cost)}
    return sorted(unlike.values(), key=lambda each: each.cost)


class _Parser(FunctionWordMoves):
    def sketches(self) -> Iterator[Sketch]:
        chart: list[list[State]] = [[State()], *([] for _ in self._words)]
        for at in range(len(self._words)):
            for state in _best(chart[at]):
                for entered in self._entering(state, at):
                    for end, moved in self._moves(entered, at):
                        if not at < self._utterance.start < end:
                            chart[end].append(moved)
        ended = [closed for last in _best(chart[-1]) for closed in self._closed(last)]
        for state in _best(ended):
            unsaid = [] if self._table.names else self._unsaid(state)
            for each in self._with_focus(state._replace(facts=(*unsaid, *state.facts))):
                cost = each.cost + self._focus.cost + UNUSED_WORD * (each.goal is None)
                yield Sketch(*each[:5], cost, sign=self._focus.sign, strained=each.strained)

    def _unsaid(self, state: State) -> list[s.Related]:
        found = self._habits.unsaid(state.facts, state.goal)
        units = {str(n): each.side for n, each in enumerate(state.referents) if self._is_troops(state, n)}
        theirs, mine = ([thing for thing in units if units[thing] == side] for side in ("theirs", "mine"))
        if self._habits.opposition and len(theirs) == 1:
            says_enemy = any("enemy" in thesaurus().concepts.get((word.stem,), ()) for word in self._words)
            mine = mine or [each for each in free_things(state.goal)[:1] if says_enemy and units.get(each) == ""]
            found += [s.Related.of(self._habits.opposition, (each, *theirs), True) for each in mine]
        return found

    def _with_focus(self, state: State) -> Iterator[State]:
        state = state if state.asked_of is None else state._replace(topic=state.asked_of)
        if self._focus.sort == "number":
            yield from self._owners.asked(state, self._focus.term)
        elif not self._focus.sort:
            yield state
        elif not any(word.plain in f.GIVES for word in self._words) or not self._is_troops(state, state.topic):
            for purpose in self._purposes():
                yield from self._owners.getting(state, self._focus.term, purpose)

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
        if at in self._quantities.given:
            yield from ((at + 1, each) for each in self._owners.given(state, self._quantities.given[at], word.plain))
        elif at in self._utterance.spent or at in self._quantities.spent:
            # In "a range of 12", the article is the number's.
            is_its_article = state.determiner in ("a", "an") and "of" in (it.plain for it in self._words[at + 1 :][:1])
            yield at + 1, state._replace(determiner="") if is_its_article and at in self._quantities.spent else state
            return
        if named := self._table.named_at(self._words, at):
            yield from ((named[0], each) for each in self._mentions.name(apart, named[1]))
        yield from self._function_word(state, at)
        for end, sense in self._links[at]:
            for each in self._term(state, sense, at, end):
                yield end, (self._numbered(each, end - 1) if sense.sort == "kind" else each).paying(sense.cost)
        yield from ((end, self._numbered(each, at)) for end, each in self._nouns(state, at))
        if word.plain == "from":
            yield from self._former_state(apart, at + 1)
        if word.plain == "last" and at + 1 < len(self._words) and not state.asking:
            yield from ((at + 2, each) for each in self._since_ended(apart, self._words[at + 1]))
        # A word that the book knows costs more to ignore than one that it does not.
        is_light = word.plain in f.LIGHT_PREPOSITIONS
        skipped = state.skipping(at, LESS_LIKELY if is_light else UNUSED_WORD + LESS_LIKELY * bool(self._links[at]))
        if word.plain not in f.STOPS:
            # What follows "onto" or "against" is another thing, and no more of the same noun.
            yield at + 1, skipped._replace(noun=None) if word.plain in f.TOWARDS else skipped
        if word.plain.isalpha() and state.determiner and not self._links[at] and word.plain not in f.QUALIFIERS:
            yield from ((at + 1, each) for each in self._mentions.noun(skipped.paying(SLIGHTLY), (), ""))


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
