"""The parser's moves on the words that only hold a sentence together: articles, auxiliaries, denials and the like."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.parse_state import (
    AGAINST,
    LESS_LIKELY,
    SLIGHTLY,
    UNUSED_WORD,
    State,
    Verb,
    places_of,
    without_object,
)
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.everyday.sketch import Referent, term_of
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.term_moves import Moves
from rulewright.queries.everyday.verb_moves import VerbMoves


class FunctionWordMoves(VerbMoves):
    def _closed(self, state: State) -> Iterator[State]:
        """The end of a clause."""
        for each in () if state.tail else without_object(self._vocabulary, state):
            each = each if each.gap is None else each.paying(UNUSED_WORD)
            each = each if each.denial is None else each.skipping(each.denial)
            topic = each.topic if each.subject is None else each.subject
            if topic is not None and (each.referents[topic].implied or each.referents[topic].pronoun == "none"):
                topic = each.topic if each.last == topic and each.topic is not None else each.last
            kept = State(*each[:7], leave=each.leave, loose=each.loose, asked_of=each.asked_of, against=each.against)
            yield kept._replace(topic=topic, last=each.last)

    def _another_object(self, state: State) -> Iterator[State]:
        """One who is "next to a galley and a frigate" is next to both, and is no frigate."""
        links = [each for each in state.facts if isinstance(each, s.Related) and each.object == str(state.noun)]
        for link in links[-1:] if not state.verb and state.noun != state.subject else ():
            verb = Verb(Sense("relation", link.relation), int(link.subject), not link.positive, False, False)
            yield state._replace(verb=verb, noun=None)

    def _is_only_troops(self, at: int) -> bool:
        """Whether the rest of the clause is just a phrase such as "a steady enemy"."""
        rest = list(takewhile(lambda word: word.plain not in f.STOPS | {","}, self._words[at:]))
        return 1 < len(rest) < 4 and rest[0].plain in f.NEW and self._begins_a_kind(at + len(rest) - 1)

    def _since_ended(self, state: State, period: Word) -> Iterator[State]:
        """What happened "last turn" was followed by the book's event for a turn's end."""
        ending = self._habits.endings.get(period.stem)
        yield from (each.stating(s.Happens(ending, ())) for each in self._settled(state) if ending)

    def _relative_clause(self, state: State) -> Iterator[State]:
        """One with a subject of its own: "a hex (that) the enemy controls"."""
        if (state.noun is not None or state.relative) and not (state.asking or state.verb or state.loose):
            yield from (each._replace(gap=state.last).paying(2 * SLIGHTLY) for each in self._closed(state))

    def _function_word(self, state: State, at: int) -> Moves:
        word, utterance, apart = self._words[at].plain, self._utterance, state._replace(noun=None)
        following = self._words[at + 1].plain if at + 1 < len(self._words) else "."
        if word in f.STOPS | f.COORDINATORS | f.SUBORDINATORS:
            # The thing asked may still be to come: "if they are in a wood, they get cover?"
            later = utterance.sort == "claim" and utterance.start <= at < utterance.end and state.goal is None
            more = list(self._another_object(state)) if word == "and" and self._is_only_troops(at + 1) else []
            for each in () if more else self._closed(state):
                if word in f.SUBORDINATORS and state.loose and state.subject is not None and state.asked_of is None:
                    each = each._replace(asked_of=each.topic if self._is_troops(each, each.topic) else None)
                yield at + 1, each._replace(asking=later and word not in f.SUBORDINATORS)
                if word in (",", "and", "but", "when", "while", "if", "after") and each.topic is not None:
                    yield at + 1, each._replace(subject=each.topic, helper="be" if state.helper == "be" else "")
            yield from ((at + 1, each) for each in more)
        if word == "without" and not state.asking:
            for each in self._closed(state):
                yield at + 1, each._replace(subject=each.topic, denial=at)
        if word == "without" and isinstance(state.goal or state.verb, s.Acts | Verb) and following.endswith("ing"):
            yield from ((at + 1, each) for each in self._spared(state))
        if word == "no" and state.denial is None and not state.asking and not state.verb:
            yield at + 1, apart._replace(denial=at).paying(SLIGHTLY)
        if word == "with" and state.noun is not None and following.isalnum() and not following.endswith("s"):
            yield at + 1, state.paying(2 * SLIGHTLY)
        is_of_a_modifier = isinstance(state.goal, s.Gets) or (self._focus.sort == "modifier" and state.loose)
        if word == "against" and is_of_a_modifier and state.against is None and not state.verb:
            yield at + 1, apart._replace(verb=AGAINST)
        if word in f.SOMETHING:
            yield from ((at + 1, each) for each in self._mentions.noun(apart._replace(determiner="a"), (), ""))
        if word in f.LIGHT_VERBS | {"need", "needs"}:
            yield from self._light_verb(apart, at)
        if (
            word in ("go", "run", "fall")
            and state.asking
            and self._begins_a_state(at + 1)
            and following not in f.PREPOSITIONS
        ):
            yield at + 1, apart._replace(helper="be").paying(2 * SLIGHTLY)
        if word in f.RELATIVES and state.noun is not None:
            yield from ((at + 1, each._replace(relative=True, noun=None)) for each in self._settled(state))
        if word == "one" and state.noun is None and not state.determiner:
            yield at + 1, state._replace(determiner="a").paying(SLIGHTLY)
        # A "second volley" is no first one, so the word is only an article before troops.
        if word in f.DETERMINERS and (word != "second" or self._begins_a_kind(at + 1) or following == "one"):
            determiner = state.determiner if state.determiner in f.MINE and word in f.DEFINITE else word
            yield at + 1, apart._replace(determiner=determiner)
        if word == "of" and state.noun is not None and self._is_bare(state, state.noun, at):
            yield at + 1, state
        if (word == "by" and state.verb and state.verb.passive) or (word in ("one", "ones") and state.noun is not None):
            yield at + 1, state
        if word in f.NOBODY and state.subject is None and not state.asking:
            nobody, index = apart.introducing(Referent((a.UNIT,), implied=True))
            if following == "of":
                yield at + 2, apart._replace(denial=at)
            else:
                yield at + 1, nobody._replace(denial=at, subject=index, last=index)
        if word == "same" and state.determiner == "the" and any(each.plain in f.AGAIN for each in self._words[at:]):
            yield at + 1, state
        if word in f.AGAIN:
            yield from ((at + 1, each) for each in self._repeated(apart))
        if word == "that" and state.asking and state.subject is None and self._names_a_level(at + 1):
            # "Is that a pass?" is asked of whoever rolled.
            yield at + 1, apart._replace(subject=state.topic)
        if word in f.PRONOUNS and not (word == "one" and not state.determiner):
            yield from ((at + 1, each._replace(noun=None)) for each in self._mentions.pronoun(apart, word))
        is_a_claim = word == "no" and state.asking and state.helper == "get" and utterance.tagged
        if (word in ("not", "never") or is_a_claim) and state.denial is None:
            yield at + 1, apart._replace(denial=at)
        # What will be so, or where a unit once was, is no fact of the table.
        other_time = word in ("will", "would") or (word in ("was", "were") and following in f.PREPOSITIONS)
        other_time = other_time or (word == "been" and following in f.PREPOSITIONS and not self._says_how_long(at))
        if word in f.BE | f.DO | f.HAVE and (not other_time or at == utterance.start or state.loose):
            helper = "be" if word in f.BE else "do" if word in f.DO else "have"
            kept = state.asking and not state.relative and state.helper in ("may", "must")
            yield at + 1, apart if kept or state.relative else apart._replace(helper=helper)
            if kept and word == "be" and state.helper == "may" and not state.inverted:
                yield at + 1, apart._replace(helper="be").paying(2 * SLIGHTLY)
        joining = f.AROUND_A_NUMBER | (f.APPLIES if self._focus.sort == "modifier" else frozenset())
        if (
            self._focus.sort
            and utterance.start <= at < utterance.end
            and word in joining - ({"with"} if state.verb else set())
        ):
            yield (
                at + 1,
                apart.paying(LESS_LIKELY * (word in ("in", "on", "at") and at + 1 not in self._quantities.spent)),
            )
        verb_at = at + 1 + (following == "not" or (following,) in f.FILLERS)
        if word in ("can", "could") and not state.asking and self._is_an_ability(verb_at):
            yield at + 1, apart
        if word in ("just", "only") and following in f.DETERMINERS | {"one"}:
            if state.tail == "alon":
                yield at + 1, state._replace(tail="")
            elif state.verb and state.verb.sense.term.endswith(" alone"):
                yield at + 1, state
            return
        if word == "there" and state.verb and (places := list(self._mentions.place(state))):
            yield from ((at + 1, each) for each in places)
            return
        yield from ((end, state.paying(SLIGHTLY / 5)) for end in utterance.phrases_at(at, f.FILLERS))
        for phrases, helper in ((f.GETS, "get"), (f.BECOMES, "be")):
            yield from ((end, apart._replace(helper=helper)) for end in utterance.phrases_at(at, phrases))
        for phrases, helper in ((f.MAY, "may"), (f.MAY_NOT, "may"), (f.MUST, "must")) if state.asking else ():
            for end in utterance.phrases_at(at, phrases):
                if state.helper not in ("may", "must") or state.helper == helper:
                    yield end, apart._replace(helper=helper, inverted=state.inverted != (phrases is f.MAY_NOT))
        if state.asking and state.subject is not None and not (state.verb or state.relative or state.inverted):
            for before, phrases, helper in (
                ("may", f.AVOIDS, "must"),
                ("do", f.CEASES, "be"),
                ("do", f.LOSES | f.COMES_OFF, "get"),
            ):
                for end in utterance.phrases_at(at, phrases) if state.helper == before else ():
                    if not self._is_suffered(end):
                        yield end, apart._replace(helper=helper, inverted=True)

    def _is_suffered(self, at: int) -> bool:
        """To avoid being attacked, or to avoid attack, is not to avoid attacking."""
        return at < len(self._words) and (
            self._words[at].plain in ("be", "being", "getting")
            or (self._words[at - 1].plain == "avoid" and self._words[at].form == "base" and bool(self._links[at]))
        )

    def _spared(self, state: State) -> Iterator[State]:
        """To be able to do a thing "without stopping" is not to have to stop."""
        for each in self._settled(state):
            if isinstance(each.goal, s.Acts) and each.goal.mode == "may" and not each.inverted:
                yield each._replace(goal=None, leave=each.goal, asking=True, helper="must", inverted=True, noun=None)

    def _names_a_level(self, at: int) -> bool:
        return any(sense.sort == "level" for links in self._links[at : at + 2] for _, sense in links)

    def _says_how_long(self, at: int) -> bool:
        """One who has been somewhere "for 2 turns" is still there."""
        return any(word.plain == "for" and after.is_number for word, after in pairwise(self._words[at : at + 7]))

    def _is_an_ability(self, at: int) -> bool:
        return at < len(self._words) and any(sense.term.startswith("_ can ") for _, sense in self._links[at])

    def _light_verb(self, state: State, at: int) -> Moves:
        word, after = self._words[at].plain, at + 1
        after += after < len(self._words) and self._words[after].plain in f.ARTICLES | {"any"}
        if after < len(self._words) and any(sense.sort in ("action", "event") for _, sense in self._links[after]):
            # To take a test is to test, but to take a charge is not to charge.
            is_a_test = any("#test" in symbols_of(sense.term) for _, sense in self._links[after])
            is_a_response = word in ("get", "gets") and self._words[after].plain.startswith("counter")
            is_their_own = word == "take" and after > at + 1 and self._takes_no_object(after)
            if self._words[at].stem in ("take", "took", "taken", "get") and not (
                is_a_test or is_a_response or is_their_own
            ):
                return
            helper = {"need": "must", "get": "may"}.get(word.removesuffix("s")) if state.asking else None
            if helper != "may" or self._words[after].form == "base":
                yield after, state._replace(helper=helper or state.helper).paying(SLIGHTLY)

    def _takes_no_object(self, at: int) -> bool:
        return all(len(places_of(self._vocabulary, sense)) == 1 for _, sense in self._links[at])

    def _repeated(self, state: State) -> Iterator[State]:
        """To do a thing again is to do it to what has had it done, or else to do it after the event of doing it."""
        for each in self._settled(state):
            goal = each.goal
            if isinstance(goal, s.Acts) and not each.referents[int(goal.things[-1])].implied:
                kind = self._repeats.get(words_of(goal.action)[0].stem)
                yield from [each.stating(s.Is(goal.things[-1], kind))] if kind else ()
            if isinstance(goal, s.Acts) and words_of(goal.action)[0].stem not in self._repeats:
                events = [it for it in self._vocabulary.of_sort("event") if it.does == goal.action]
                # What was done before the turn ended has not been done since.
                has_ended = any(isinstance(it, s.Happens) and not it.arguments for it in each.facts)
                is_told = bool(events) and events[0].pattern in map(term_of, each.facts)
                if len(events) == 1 and len(events[0].kinds) == len(goal.things) and (is_told or not has_ended):
                    yield each if is_told else each.stating(s.Happens(events[0].pattern, goal.things))

    def _is_bare(self, state: State, index: int, at: int) -> bool:
        """Whether nothing is said of it yet, as in "a unit of". An "enemy of" the lancers is no lancer."""
        each = state.referents[index]
        return each.kinds == (a.UNIT,) and not {"#enemy", "#friend"} & symbols_of(self._words[at - 1].plain)
