"""The parser's moves on a word that names a relation, an action or an event, and which move a term calls for."""

from collections.abc import Iterator

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.parse_state import (
    AGAINST,
    LESS_LIKELY,
    SLIGHTLY,
    State,
    Verb,
    completed,
    fits,
    places_of,
)
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.sentences import is_plural
from rulewright.queries.everyday.sketch import Referent
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.term_moves import Moves, TermMoves
from rulewright.queries.everyday.voice import is_done_to_another, is_of_the_other_party, is_suffered


class VerbMoves(TermMoves):
    def _term(self, state: State, sense: Sense, at: int, end: int) -> Iterator[State]:
        if sense.sort in ("kind", "state"):
            yield from self._lost(state, sense, at)
        if self._is_what_a_modifier_is_for(state, sense, at):
            if sense.sort == "action" and sense.takes_object and state.against is None and not state.verb:
                yield state._replace(verb=AGAINST, noun=None).paying(SLIGHTLY)
        elif sense.sort == "kind":
            yield from self._kind(state, sense, at, end)
        elif sense.sort == "quality":
            yield from self._kind(state, sense, at, end, as_noun=False)
        elif sense.sort == "opposite":
            yield from self._opposite(state, sense.term, end)
        elif sense.sort == "role" and state.noun is None:
            yield from self._mentions.role(state, sense.term)
        elif sense.sort == "modifier":
            yield from self._modifier(state, sense)
        elif sense.sort == "lack" and state.asking and state.helper == "get" and state.subject is not None:
            goal = s.Is(str(state.subject), sense.term)
            for each in self._settled(state):
                done = each._replace(goal=goal, inverted=not each.inverted, denial=None, determiner="")
                yield from self._as_goal(state, done)
        elif sense.sort == "tail" and state.tail == sense.term:
            yield from self._settled(state._replace(tail="", noun=None, determiner=""))
        elif self._words[at].plain == "from" and at and any(it.sort == "modifier" for _, it in self._links[at - 1]):
            return  # "Cover from a wall" does not say where the unit is.
        elif (
            sense.sort == "state"
            and not self._is_done_to_them(sense, end)
            and is_of_the_other_party(self._words, at, end, sense.term, self._transitive, state.helper == "be")
        ):
            return
        elif sense.sort in ("relation", "action", "event", "state") and not state.tail:
            for each in self._settled(state):
                for waiting in filter(self._can_go_on, self._verb(each, sense, at, end)):
                    is_whole = sense.sort != "state" and len(places_of(self._vocabulary, sense)) == 1
                    yield from self._settled(waiting) if is_whole else [waiting]
            is_a_subject = state.subject is None and self._is_a_subject(end)
            opens_a_noun = state.noun is None and (state.determiner or state.verb or is_a_subject) and not sense.tail
            if sense.sort == "relation" and self._words[at].form == "past" and opens_a_noun:
                yield from self._participle(state.paying(SLIGHTLY), sense)
            is_a_doer = self._begins_a_kind(end) and any(it.stem == "get" for it in self._words[end + 1 : end + 2])
            if (
                sense.sort == "relation"
                and self._words[at].form == "ing"
                and is_a_doer
                and state.subject is None
                and not sense.tail
            ):
                # "Charging cavalry get" what they do for charging somebody.
                for each in self._mentions.noun(state, (), ""):
                    doing = each._replace(verb=Verb(sense, each.noun or 0, False, False, False))
                    yield from (it._replace(noun=each.noun) for it in self._settled(doing))
            is_its_own = sense.sort == "event" and len(places_of(self._vocabulary, sense)) == 1
            if is_its_own and self._words[at].form == "past" and state.noun is None and self._begins_a_state(end):
                # "Rallied routers" were routers until they rallied.
                for each in self._mentions.noun(state.paying(SLIGHTLY), (), ""):
                    yield each.stating(s.Happens(sense.term, (str(each.noun),)))

    def _is_what_a_modifier_is_for(self, state: State, sense: Sense, at: int) -> bool:
        """ "The bonus for shooting at them" is against them, and no shot has been fired yet."""
        is_shooting = sense.sort in ("action", "event", "state") and "#shoot" in symbols_of(sense.term)
        is_asked = state.loose and self._focus.sort == "modifier"
        return is_asked and is_shooting and self._words[at].form == "ing"

    def _participle(self, state: State, sense: Sense) -> Iterator[State]:
        """An "uncovered enemy" is one that something has uncovered."""
        for each in self._mentions.noun(state, (), ""):
            more, index = each.introducing(Referent((a.UNIT,), implied=True, pronoun="another"))
            if each.noun is not None and not self._is_the_speaker(state, each.noun):
                waiting = more._replace(verb=Verb(sense, index, False, False, False))
                yield from completed(self._vocabulary, waiting, each.noun)

    def _is_the_speaker(self, state: State, index: int) -> bool:
        known = state.referents[index : index + 1]
        return state.determiner not in f.MINE and any(
            each.side == "mine" or each.pronoun == "speaker" for each in known
        )

    def _former_state(self, state: State, at: int) -> Moves:
        """Those who "recover from a panic" were in that state until then."""
        event = state.facts[-1] if state.facts and not state.verb else None
        at += at < len(self._words) and self._words[at].plain in f.ARTICLES | {"being"}
        if isinstance(event, s.Happens) and len(event.arguments) == 1 and at < len(self._words):
            for end, sense in self._links[at]:
                if sense.sort in ("kind", "state") and sense.term in self._vocabulary.states:
                    yield end, state.stating(s.Is(str(event.arguments[0]), sense.term)).paying(sense.cost)

    def _can_go_on(self, state: State) -> bool:
        """Whether the waiting verb can have its subject. If not, it would only crowd the beam until it failed."""
        verb = state.verb
        assert verb
        kinds = places_of(self._vocabulary, verb.sense)
        place = kinds[-1] if verb.passive else kinds[0]
        if place == a.NUMBER:
            return False
        return verb.sense.sort == "state" or fits(self._vocabulary, state.referents[verb.subject], place)

    def _is_done_to_them(self, sense: Sense, end: int) -> bool:
        """One who "sank them" leaves them Sunk."""
        return sense.term.endswith("ed") and any(each.plain in f.OBJECTS for each in self._words[end : end + 1])

    def _is_a_subject(self, at: int) -> bool:
        """Whether some troops are named there, and then said to be something or somewhere."""
        return self._begins_a_kind(at) and any(it.plain in f.BE or it.is_number for it in self._words[at + 1 : at + 2])

    def _begins_a_kind(self, at: int) -> bool:
        kinds = [sense.term for links in self._links[at : at + 1] for _, sense in links if sense.sort == "kind"]
        return self._vocabulary.is_unit(kinds) or self._begins_troops(at)

    def _begins_a_state(self, at: int) -> bool:
        return any(sense.term in self._vocabulary.states for links in self._links[at : at + 1] for _, sense in links)

    def _verb(self, state: State, sense: Sense, at: int, end: int) -> Iterator[State]:
        word, vocabulary = self._words[at], self._vocabulary
        before = next((each.plain for each in reversed(self._words[:at]) if (each.plain,) not in f.FILLERS), "")
        by = end < len(self._words) and self._words[end].plain == "by"
        binary = len(places_of(vocabulary, sense)) > 1
        locative = word.plain in f.PREPOSITIONS | f.PARTICLES or sense.form == "past" or sense.term.startswith("_ is ")
        locative = locative or word.plain in f.BESIDE
        passive = (
            binary
            and not sense.form
            and (word.form == "past" or (word.plain in f.UNCHANGED and not locative))
            and (by or before in f.BE | {"get", "got", "gets", "getting"})
        )
        # "If attacked" leaves out "they are".
        is_past = word.form == "past" or word.plain in f.UNCHANGED
        passive = passive or (binary and not sense.form and is_past and before in f.SUBORDINATORS)
        # A unit that "has no guards" is one that nobody guards.
        is_had = before == "no" or (before in f.HAVE and is_plural(word))
        passive = passive or (binary and is_had and state.subject is not None)
        denied = (state.denial is not None) != sense.denied
        # What they are yet to do has not happened.
        is_to_come = (
            sense.sort == "event" and before == "to" and not any(it.plain in f.ACHIEVED for it in self._words[:at])
        )
        # In "shoot charging cavalry" it is the cavalry who charge, and they have not been charged.
        follows_a_verb = any(it.sort == "action" for links in self._links[:at] for stop, it in links if stop == at)
        is_an_adjective = word.form != "base" and follows_a_verb and self._begins_a_kind(end)
        is_an_adjective = is_an_adjective or (word.form == "past" and state.subject is None and self._is_a_subject(end))
        # One who is stopped "when leaving", or "when they leave", has not yet left.
        earlier = [each.plain for each in self._words[max(at - 2, 0) : at]]
        is_under_way = sense.sort == "event" and word.form == "ing"
        is_under_way = is_under_way and (before in ("when", "while") or (state.helper == "asked" and before != "after"))
        is_of_the_goal = isinstance(state.goal, s.Acts) and word.form == "base" and before in f.PRONOUNS
        is_under_way = is_under_way or (sense.sort == "event" and is_of_the_goal and "when" in earlier)
        is_under_way = is_under_way and any(it.sort == "relation" for _, it in self._links[at])
        is_under_way = is_under_way or (sense.sort == "event" and word.form == "ing" and before in ("was", "were"))
        # In "when an enemy is near", the enemy is somebody, and nobody is said to be one.
        is_a_subject = sense.term.startswith(("_ is a ", "_ is an ")) and any(
            each.plain in f.BE for each in self._words[end : end + 1]
        )
        is_active = sense.sort == "event" and not (binary or sense.form or sense.term.startswith("_ is "))
        # Those who can "be overrun" do not overrun.
        is_undergone = sense.sort == "action" and not binary and before == "be" and not sense.term.startswith("_ be ")
        if (
            is_undergone
            or is_done_to_another(self._words, at, sense.term * (sense.sort == "event" and not binary))
            or (is_active and is_suffered(self._words, at))
        ):
            return
        if is_a_subject or state.determiner or is_to_come or is_an_adjective or is_under_way:
            return
        if state.subject is None:
            # "Fell back into a wood": the speaker's own unit.
            # "Does charging tire my men?": whoever is named later.
            gerund = (state.asking or state.loose) and (word.form == "ing" or before in ("being", "getting"))
            if state.asking and not gerund and not (word.form == "base" and state.helper in ("may", "must")):
                return
            more, index = state.introducing(
                Referent(
                    (a.UNIT,), side="" if gerund else "mine", implied=gerund, pronoun="doer" * (gerund and not passive)
                )
            )
            more = more._replace(helper="do") if gerund else more
            goes_on = state.topic is not None and before not in f.STOPS and (not gerund or before in f.SUBORDINATORS)
            state = more._replace(subject=index, last=index).paying(2 * SLIGHTLY + LESS_LIKELY * goes_on)
        assert state.subject is not None and state.last is not None
        done = state._replace(denial=None, noun=None, relative=False, tail=sense.tail if sense.sort != "state" else "")
        form = "base" if word.plain in f.UNCHANGED and state.helper in ("may", "must") else word.form
        if state.asking and not state.relative and self._can_be_goal(state, sense, word.plain, form, passive, locative):
            verb = Verb(sense, state.subject, sense.denied, passive, True, "may" if state.helper == "may" else "must")
            yield from (each._replace(verb=verb) for each in self._as_goal(state, done))
        # Between a question's first word and its verb, and after its verb, only a participle can describe a thing.
        is_a_purpose = before == "to" and state.helper == "asked" and sense.sort == "relation"
        describing = word.form != "base" or locative or passive or is_a_purpose
        # "How far do they trot?" is of those who are Trotting, but "how far do they move?" not of those who have Moved.
        is_a_manner = self._utterance.asks_a_number and not sense.term.endswith("ed")
        if (sense.sort == "state" and word.form == "base" and not is_a_manner) or (
            sense.sort == "event" and state.helper == "be" and state.asking
        ):
            return
        if sense.sort == "action":
            return
        if (state.asking or state.helper == "asked") and not (describing or state.relative):
            return
        if state.loose and not describing and state.helper == "do" and sense.sort != "state":
            return
        near = state.last if state.relative or (state.noun is not None and describing) else state.subject
        for whom in dict.fromkeys([near] if state.relative else [near, state.subject]):
            cost = LESS_LIKELY * (whom != near and vocabulary.is_unit(state.referents[near].kinds))
            for turned in dict.fromkeys([passive, passive or (binary and state.asking and word.form == "past")]):
                verb = Verb(sense, whom, denied, turned and not sense.form, False)
                yield done._replace(verb=verb).paying(
                    cost + LESS_LIKELY * (state.asking and binary and word.form == "past" and not turned)
                )

    def _can_be_goal(self, state: State, sense: Sense, word: str, form: str, passive: bool, locative: bool) -> bool:
        if sense.sort == "action":
            bare = state.helper in ("", "do") and form == "base"
            return bare or (state.helper in ("may", "must") and (form == "base" or passive or state.inverted))
        if sense.sort == "state":
            is_a_doing = state.helper == "must" and sense.term.endswith("ing")
            return (is_a_doing or state.helper in ("", "do")) and form == "base"
        if (
            sense.sort == "relation"
            and form == "base"
            and sense.takes_object
            and word not in f.PREPOSITIONS | f.PARTICLES | f.BESIDE
        ):
            return state.helper in (("", "do", "be", "have") if locative else ("", "do"))
        if sense.sort == "relation":
            return state.helper in ("be", "have") if form != "base" or locative else state.helper in ("", "do")
        return False
