"""Things with a description: `Units in Woods`, `a Unit that charges`, `all Infantry except Pikes`, `an enemy Unit`.

A description is kept with its mention, and the binder makes it a condition wherever it brings the thing in.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Self, TypeVar

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.individuals import kinds_implied, may_be
from rulewright.ontology.language.parser.binding.possession import BELONGING
from rulewright.ontology.language.parser.binding.roles import ACTED_ON, doer_of
from rulewright.ontology.language.parser.grammar.informal_things import EVERY, INFORMAL
from rulewright.ontology.language.parser.grammar.junctions import Conditions, denied, either
from rulewright.ontology.language.parser.grammar.primitives import Mention, Reading, cheapest
from rulewright.ontology.language.parser.grammar.statements import Grammar
from rulewright.ontology.language.parser.lexer import find, split, starts
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import Token, keys
from rulewright.ontology.model.traversal import free_things, own_things, substitute, walk

T = TypeVar("T")
LOOSE = 10 * INFORMAL
NEITHER = "this could mean neither, or not both"
EITHER_THING = "this could describe either of two things"
_ARTICLES = ("a", "any", *EVERY)
# The words for a side, and the ways in which a book may have declared it.
_SIDES = {
    ("enemy", "enemies", "hostile"): ("is a enemy of", "is the enemy of", "is enemy of", "is hostile to"),
    ("friend", "friends", "friendly"): ("is a friend of", "is friendly to", "is friendly with", "is friends with"),
}
_RANKED: dict[str, s.Comparison] = {"better": ">=", "worse": "<="}
_FROM_HERE = {"adjacent": ("is adjacent to", "is next to"), "visible": ("can see", "sees")}
_BOUNDS: dict[tuple[str, ...], s.Comparison] = {
    ("at", "least"): ">=",
    ("at", "most"): "<=",
    ("more", "than"): ">",
    ("less", "than"): "<",
    ("fewer", "than"): "<",
    ("no", "more", "than"): "<=",
    ("no", "less", "than"): ">=",
    ("no", "fewer", "than"): ">=",
    ("exactly",): "=",
}
# The bound in `all Towns`, which is their own count.
_ALL: tuple[s.Comparison, Fraction] = (">=", Fraction(-1))
_GATHERING = ("for", "than", "of", "against", "from")
_OPEN_ENDS: dict[str, s.Comparison] = {"more": ">=", "less": "<=", "fewer": "<="}


class DescribingGrammar(Grammar):
    testing = loose = True

    def after(self, at: int, *words: str) -> Self:
        """This line as if these words stood just before a place. What was read from there on is shared."""
        assert self._read is not None
        view, start = copy(self), at - len(words)
        said = (token._replace(key=word, quoted=False) for token, word in zip(self.tokens[start:], words, strict=False))
        view.tokens, view.testing = [*self.tokens[:start], *said, *self.tokens[at:]], True
        return view

    def apart(self, tokens: Sequence[Token]) -> Self:
        """A reader of other words, which shares only this one's mentions."""
        other = type(self)(self.lexicon, self.line, tokens, self.labels)
        other.mentions, other.values = self.mentions, self.values
        return other

    def keep(self, mention: Mention) -> str:
        """A key for a mention whose words may have other readings too."""
        stem = f"{mention.tokens[0].start:06}-{mention.tokens[-1].end}~"
        number = 0
        while self.mentions.setdefault(f"{stem}{number}", mention) != mention:
            number += 1
        return f"{stem}{number}"

    def unnamed(self, kind: str, at: int) -> str:
        """A new thing that the line leaves unsaid, after the word at this place."""
        token = self.tokens[at]
        return self.keep(Mention("new", (token._replace(key="a", start=token.end),), (kind,)))

    def pronoun(self, at: int, word: str = "it") -> str:
        return self.keep(Mention("back", (self.tokens[at]._replace(key=word),)))

    def choose(self, readings: Sequence[Reading[T]], what: str) -> T:
        """In `may not shoot at Units in Woods or Towns`, nobody shoots at a Town."""
        whole = self.whole(readings)
        suited = [each for each in whole if self._is_sensible(each.value)] if whole[1:] else []
        return super().choose(suited or readings, what)

    def _is_sensible(self, said: object) -> bool:
        return all(self._suits(said, thing) for thing in free_things(said))

    def ambiguity(self, readings: Sequence[object]) -> InputError:
        things = (
            self.mentions[key]
            for node in walk(tuple(readings))
            for key in (*own_things(node), *getattr(node, "over", ()))
        )
        if not any(each.head for each in things):
            return super().ambiguity(readings)
        hint = 'label the things, as in "a Unit (first)", and say each condition on a line of its own'
        return self.line.error("two-readings", EITHER_THING, hint=hint)

    def things(self, at: int) -> list[Reading[str]]:
        if at not in self._things:
            plain = list(super().things(at))
            heads = [*plain, *self._qualified_things(at)] if at < len(self.tokens) else []
            # No condition can bring in `every Gun`, but it can count them.
            heads = [each for each in heads if self.mentions[each.value].counted == _ALL] or heads
            described = [each for head in heads for each in self.described(head)]
            self._things[at] = cheapest([*heads, *described])
        return self._things[at]

    def _qualified_things(self, at: int) -> Iterator[Reading[str]]:
        token = self.tokens[at]
        if token.key in ("the", "that") and (side := self.side(self.key(at + 1))):
            for end in (at + 2, *(each.end for each in self.any_kinds(at + 2))):
                yield Reading(self.keep(Mention("back", tuple(self.tokens[at:end]), side=side)), end, LOOSE)
        yield from self._the_one(at) if token.key == "the" else ()
        if token.key in ("the", "its", "their"):
            yield from (Reading(self.keep(each), at + 2, 2 * LOOSE) for each in self.by_role(at, self.key(at + 1)))
        start = at + (token.key in _ARTICLES)
        start += start > at and self.key(start) == "other"
        for thing, end, cost in self.nouns(tuple(self.tokens[at:start]), start):
            if self.mentions[thing].head or (token.key == "a" and self.key(at + 1) == "other"):
                yield Reading(thing, end, cost)
        least = self._numeral(at) if self.key(at + 1) == "+" else None
        bounds = [*self.bounds(at), *([Reading[tuple[s.Comparison, Fraction]]((">=", least), at + 2)] if least else [])]
        if token.key in EVERY and self.key(at + 1) not in ("other", "of") and self.key(at - 1) not in _GATHERING:
            bounds.append(Reading(_ALL, at + 1 + (self.key(at + 1) == "the"), 6 * LOOSE))
        for bound, start, extra in bounds if self.testing else ():
            article = (token._replace(key="a"), *self.tokens[start : start + (self.key(start) == "other")])
            start += len(article) - 1
            own = self.members(start + 1) if self.key(start) == "of" and self.key(start + 1) in ("its", "their") else ()
            for thing, end, cost in (*self.nouns(article, start), *own):
                yield Reading(self.keep(self.mentions[thing]._replace(counted=bound)), end, cost + extra + LOOSE)

    def _the_one(self, at: int) -> Iterator[Reading[str]]:
        """`the Gun towing it` is a new thing, since its description names an earlier one, or picks it from all."""
        for noun in self.nouns((self.tokens[at]._replace(key="a"),), at + 1):
            for thing, end, cost in self.described(noun) if self.key(noun.end) not in ("", "is") else ():
                words = {self.line.words([each]) for each in self.tokens[noun.end : end]}
                if {"it", "them", "he", "him", "she"} & words or {"than", "any", "other"} <= words:
                    yield Reading(thing, end, cost + 3 * LOOSE)

    def by_role(self, at: int, word: str) -> Iterator[Mention]:
        verbs = (*self.lexicon.forms["relation"], *self.lexicon.forms["event"]) if word.endswith(("er", "or")) else ()
        taken = self.lexicon.kinds.get(word) or (self.labels and self.labels.get(word))
        if not taken and (word in (*ACTED_ON, "attacker") or any(doer_of(word, each) for each in verbs)):
            yield Mention("back", tuple(self.tokens[at : at + 2]), role=word)

    def members(self, at: int) -> Iterator[Reading[str]]:
        """An Army's `its General`, by the one relation that makes Units part of something."""
        vocabulary = self.lexicon.vocabulary
        ties = [each for each in vocabulary.of_sort("relation") if self.tie_to(each.kinds[-1]) == each.pattern]
        ties = [each for each in ties if vocabulary.is_unit(each.kinds[:1])] or [
            e for e in ties if e.kinds[0] == a.THING
        ]
        ties = [each for each in ties if a.label(each.pattern) in BELONGING] or ties
        for member, end, cost in self.nouns((self.tokens[at]._replace(key="a"),), at + 1) if len(ties) == 1 else ():
            if not (mention := self.mentions[member]).head and vocabulary.is_unit(mention.kinds):
                said = s.Related(ties[0].pattern, member, self.pronoun(at, "whose"))
                whole = mention._replace(head=member, said=(said,), owner=self.pronoun(at))
                yield Reading(self.keep(whole), end, cost + 2 * LOOSE)

    def tie_to(self, kind: str) -> str:
        """The one relation that makes a thing part of something of this kind. That of a Unit comes first."""
        vocabulary = self.lexicon.vocabulary
        above = vocabulary.ancestors[kind] - {a.THING, a.UNIT, a.TERRAIN} if kind else ()
        ties = [each for each in vocabulary.of_sort("relation") if not each.kinds[2:] and each.kinds[1] in above]
        # What one Unit does to another of its own sort makes neither a part of the other.
        ties = [each for each in ties if each.kinds[1] not in vocabulary.ancestors[each.kinds[0]]]
        ties = [each for each in ties if each.at_most_one or a.label(each.pattern) in BELONGING]
        ties = [each for each in ties if vocabulary.is_unit(each.kinds[:1])] or ties
        return ties[0].pattern if len(ties) == 1 else ""

    def bounds(self, at: int) -> Iterator[Reading[tuple[s.Comparison, Fraction]]]:
        """`no`, `at least 2`, `2 or more`."""
        if self.key(at) == "no":
            yield Reading(("=", Fraction(0)), at + 1)
        for words, operator in _BOUNDS.items():
            if starts(self.tokens, *words, at=at) and (limit := self._numeral(at + len(words))) is not None:
                yield Reading((operator, limit), at + len(words) + 1)
        if (limit := self._numeral(at)) is not None and self.key(at + 1) == "or" and self.key(at + 2) in _OPEN_ENDS:
            yield Reading((_OPEN_ENDS[self.key(at + 2)], limit), at + 3)

    def _numeral(self, at: int) -> Fraction | None:
        return self.tokens[at].number if at < len(self.tokens) else None

    def nouns(self, article: tuple[Token, ...], at: int) -> Iterator[Reading[str]]:
        """A new thing from after its article, with any word in front that is no kind: `non-Elite`, `enemy`."""
        for kinds, end, _ in self.kinds(at):
            if side := self.side(self.key(end)):
                more, close, _ = [Reading[tuple[str, ...]]((), end + 1), *self.any_kinds(end + 1)][-1]
                label, close = self.label(close)
                head = Mention("new", (*article, *self.tokens[at:close]), (*kinds, *(more or (a.UNIT,))), label)
                yield Reading(self.keep(head._replace(head=self.keep(head), side=side)), close, LOOSE)
        yield from self._in_either_state(article, at)
        yield from self._at_a_level(article, at)
        yield from self._seen_from_here(article, at)
        yield from self._with_more_in_front(article, at)
        word = self.key(at)
        side = self.side(word)
        named = [(each, False) for each in self.any_kinds(at)]
        if not named:
            skip = 1 + (word == "non") + (word == "non" and self.key(at + 1) == "-")
            start = next((each.end for each in self.kinds(at + skip - 1)), at) if word == "non" else at + 1
            named = [(each, True) for each in self.any_kinds(start)] if start > at else []
            if not named and (side or (word == "non" and start > at)):
                named = [(Reading((a.UNIT,), start), True)]
        for (kinds, end, cost), fronted in named:
            label, end = self.label(end)
            head = Mention("new", (*article, *self.tokens[at:end]), kinds, label)
            if not fronted:
                yield Reading(self.keep(head), end, cost)
                continue
            key = self.keep(head)
            if side:
                yield Reading(self.keep(head._replace(head=key, side=side)), end, cost + LOOSE)
                for other, close, extra in self.things(end + 1) if self.key(end) == "of" else ():
                    whole = head._replace(tokens=(*article, *self.tokens[at:close]), head=key)
                    tie = (s.Related(side, key, other),)
                    yield Reading(self.keep(whole._replace(said=tie)), close, cost + extra + 2 * LOOSE)
            for said in self._in_front(key, at):
                yield Reading(self.keep(head._replace(head=key, said=said)), end, cost + LOOSE)

    def _with_more_in_front(self, article: tuple[Token, ...], at: int) -> Iterator[Reading[str]]:
        """`a non-Broken enemy Gun`, `friendly Veteran Units`: one more word before a noun that has such a word."""
        side, denied_kinds = self.side(self.key(at)), at + 1 + (self.key(at + 1) == "-")
        starts_at = [each.end for each in self.kinds(denied_kinds)][:1] if self.key(at) == "non" else [at + 1]
        for start in starts_at if side or self.key(at) == "non" or self._levels("", at) else ():
            for thing, end, cost in self.nouns((*article, *self.tokens[at:start]), start):
                if (mention := self.mentions[thing]).head and not (side and mention.side):
                    for said in [()] if side else self._in_front(mention.head, at):
                        whole = mention._replace(said=(*said, *mention.said), side=side or mention.side)
                        yield Reading(self.keep(whole), end, cost + 3 * LOOSE)

    def _seen_from_here(self, article: tuple[Token, ...], at: int) -> Iterator[Reading[str]]:
        """`an adjacent enemy` is next to the other thing, which can see `a visible Gun`."""
        wordings = () if self.lexicon.kinds.longest(self.tokens, at) else _FROM_HERE.get(self.key(at), ())
        for thing, end, cost in self.nouns((*article, self.tokens[at]), at + 1) if wordings else ():
            mention = self.mentions[thing]
            if not (pattern := self._relation(wordings, mention.kinds) or self._relation(wordings)):
                continue
            said = s.Related(pattern, self.pronoun(at), mention.head or thing)
            whole = mention._replace(head=mention.head or thing, said=(*mention.said, said))
            yield Reading(self.keep(whole), end, cost + LOOSE)

    def _in_either_state(self, article: tuple[Token, ...], at: int) -> Iterator[Reading[str]]:
        """`Shaken or Routed Units`."""

        def state(at: int) -> list[Reading[str]]:
            match = self.lexicon.kinds.longest(self.tokens, at)
            return [Reading(*match)] if match and match[0] in self.lexicon.vocabulary.states else []

        for states, start, _ in self._choices(at, state):
            for kinds, end, _ in self.any_kinds(start) if states[1:] else ():
                label, end = self.label(end)
                head = Mention("new", (*article, *self.tokens[at:end]), kinds, label)
                said = either([(s.Is(self.keep(head), each),) for each in states])
                yield Reading(self.keep(head._replace(head=self.keep(head), said=said)), end, LOOSE)

    def _at_a_level(self, article: tuple[Token, ...], at: int) -> Iterator[Reading[str]]:
        """`Shaken Raw Units`, `Raw or Trained Units`, `Veteran or better Units`."""
        for before, start, _ in (
            (Reading[tuple[str, ...]]((), at), *self.kinds(at)) if self.lexicon.sole_numbers else ()
        ):
            for levels, end, _ in self._choices(start, lambda at: self._levels("", at)):
                sign = _RANKED.get(self.key(end + 1)) if self.key(end) == "or" and not levels[1:] else None
                for kinds, close, _ in self.any_kinds(end + 2 * bool(sign)) if sign or end > at + 1 else ():
                    label, close = self.label(close)
                    head = Mention("new", (*article, *self.tokens[at:close]), (*before, *kinds), label)
                    tests = [
                        (substitute(replace(each, operator=sign or "="), {"": self.keep(head)}),) for each in levels
                    ]
                    yield Reading(self.keep(head._replace(head=self.keep(head), said=either(tests))), close, LOOSE + 1)

    def side(self, word: str) -> str:
        """The book's relation for a word such as `enemy`."""
        return self._relation(next((each for words, each in _SIDES.items() if word in words), ()))

    def _relation(self, wordings: Sequence[str], kinds: Sequence[str] = ()) -> str:
        """Of several, the first wording is meant only if it has the very word: `is an enemy of`, and no `hostile`."""
        forms = (form for each in self.lexicon.forms["relation"].values() for form in each) if wordings else ()
        forms = (form for form in forms if may_be(self.lexicon.vocabulary, kinds, form.signature.kinds[-1]))
        found = [(form.signature.pattern, " ".join(form.parts[:-1])) for form in forms]
        patterns = {pattern for pattern, words in found if words in wordings}
        if len(patterns) > 1 and wordings[0].endswith(" of"):
            patterns = {pattern for pattern, words in found if words == wordings[0]}
        return min(patterns) if len(patterns) == 1 else ""

    def _in_front(self, thing: str, at: int) -> Iterator[Conditions]:
        if self.key(at) == "non":
            for kinds, _, _ in list(self.kinds(at + 1 + (self.key(at + 1) == "-")))[:1]:
                yield (s.Is(thing, kinds[0], False),)
            return
        yield from ((level,) for level, end, _ in self._levels(thing, at) if end == at + 1)
        yield from (said for said, end, _ in self.after(0).in_progress(thing, at) if end == at + 1)
        done = self.key(at).endswith("ed") and not self.lexicon.modifiers.longest(self.tokens, at)  # `a towed Gun`
        doing = self.key(at).endswith("ing") and not self._in_progress_verbs(self.key(at))  # By `is charging`.
        if at and (done or doing):
            yield from (said for said, end, _ in self.after(at, "is").said_of(thing, at - 1) if end == at + 1)

    def in_progress(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`charging Y`."""
        for verb in self._in_progress_verbs(self.key(at)):
            yield from self.after(at + 1, verb).said_of(subject, at)

    def _in_progress_verbs(self, word: str) -> list[str]:
        stem = word.removesuffix("ing")
        verbs = dict.fromkeys((stem, f"{stem}e", stem[:-1])) if word.endswith("ing") else ()
        return [verb for verb in verbs if verb in self.lexicon.forms["relation"]]

    def described(self, head: Reading[str]) -> Iterator[Reading[str]]:
        mention, at = self.mentions[head.value], head.end
        if mention.how != "new" or at >= len(self.tokens):
            return
        at += bool(mention.said) and self.key(at) == "and" and self.key(at + 1) in ("that", "which", "who", "whose")
        bare, comma = mention.head or self.keep(mention._replace(counted=None)), self.key(at) == ","
        bare = bare if mention.counted or mention.head else head.value
        for said, end, cost in self.nested(f"about {bare}", at + comma, lambda at: self._description(bare, at, comma)):
            if self._suits(said, bare):
                tokens = (*mention.tokens, *self.tokens[at:end])
                longer = self.keep(mention._replace(tokens=tokens, head=bare, said=(*mention.said, *said)))
                reading = Reading(longer, end + (comma and self.key(end) == ","), head.cost + cost + LOOSE)
                yield reading
                # In `a Unit that charges a Unit in a Woods`, it is the second that is there.
                acts = isinstance(said[0], s.Related) and " is " not in said[0].relation
                acts = acts and (getattr(said[0], "subject", "") == bare or "by" in keys(self.tokens[at:end]))
                # After a list of things, more words might be about those.
                listed = find(self.tokens[:end], "or", start=at) and self.key(end) not in (",", "except")
                listed = listed and len(free_things(said)) > 2
                for each in self.described(reading) if len(mention.said) < 2 and not listed else ():
                    yield each._replace(cost=each.cost + (acts or self._needs_an_earlier(each.value)))

    def _needs_an_earlier(self, thing: str) -> bool:
        """The line's first thing cannot be `aboard it`, so in `a Ship with a Spy aboard it`, the Spy is."""
        mention = self.mentions[thing]
        named = (self.mentions[each] for each in free_things(mention.said[-1:]))
        opens = self.line.text[: mention.tokens[0].start].rstrip().endswith(":")
        return opens and any(each.how == "back" and not each.kinds and not each.label for each in named)

    def _description(self, thing: str, at: int, comma: bool) -> Iterator[Reading[Conditions]]:
        word = self.key(at)
        every = self.mentions[thing].tokens[0].key in (*EVERY, "any")
        but = every and self.line.words(self.tokens[at : at + 1]).casefold() == "but"
        if word == "except" or but or starts(self.tokens, "other", "than", at=at):
            start = at + 1 + (self.key(at + 1) in ("for", "than"))
            for groups, end, cost in self.separated(start, lambda at: self._traits(thing, at), ",", "and", "or"):
                # What follows the list might describe its last kind.
                goes_on = self.key(end) == "or" and self._traits(thing, end + 1)
                if not goes_on and self._lists_plainly(start, end) and not self._is_described_at(thing, end):
                    yield Reading(tuple(map(denied, groups)), end, cost)
        elif comma or not word or self.tokens[at].quoted:
            return
        elif word in ("that", "which", "who"):
            yield from self.after(0)._said_in_a_row(thing, at + 1)
            yield from self._as_object(thing, at + 1)
        elif word in ("it", "they"):
            yield from self._as_object(thing, at)
        elif word == "whose":
            for number, end, _ in self._own_numbers(thing, at + 1):
                yield from self.after(0).compared(number, end)
            kind, end = self.lexicon.kinds.longest(self.tokens, at + 1) or ("", 0)
            whole = (
                self.tie_to(self.mentions[thing].kinds[-1]) if kind and self.lexicon.vocabulary.is_unit([kind]) else ""
            )
            if tie := whole or self.tie_to(kind):
                words = (self.tokens[at]._replace(key="a"), *self.tokens[at + 1 : end])
                own = self.keep(Mention("new", words, (kind,)))
                for said, close, cost in self.after(0).said_of(own, end):
                    yield Reading((s.Related.of(tie, (own, thing) if whole else (thing, own)), *said), close, cost)
        elif word in ("with", "without"):
            for said, end, cost in self.after(at + 1, "has").said_of(thing, at):
                lacked = [each.conditions for each in said[0].scopes] if isinstance(said[0], s.AnyOf) else [said]
                if word == "with":
                    yield Reading(said, end, cost)
                elif isinstance(other := said[0], s.Is) and other.thing != thing:
                    none = self.keep(self.mentions[other.thing]._replace(counted=("=", Fraction(0))))
                    yield Reading(self.counted((replace(other, thing=none),)), end, cost)
                elif (both := find(self.tokens[:end], "and", start=at)) is None:
                    # Several ways to have one thing are denied together, so that it is the same thing in each.
                    objects = [each for way in lacked for each in free_things(way) if each != thing]
                    lacked = lacked if len(set(objects)) == len(objects) else [said]
                    yield Reading(tuple(s.Absent(s.Body((), each)) for each in lacked), end, cost)
                else:
                    hint = 'for neither, write "or"; for not both, write an "unless" line'
                    self.doubt(NEITHER, self.tokens[both : both + 1], hint, "or")
        elif word == "the":
            yield from (each._replace(cost=each.cost + 3 * LOOSE) for each in self._as_object(thing, at))
        elif word != "a" and (self.key(at + 1) == "by" or not any(self.any_kinds(at))):
            yield from self.after(at, "is").said_of(thing, at - 1)
        elif self.is_plural(self.mentions[thing]):  # `Units In Reserve`
            for said, end, cost in self.after(at, "is").said_of(thing, at - 1):
                kinds = [each.kind for each in walk(said) if isinstance(each, s.Is)]
                if kinds and self.lexicon.vocabulary.states.issuperset(kinds):
                    yield Reading(said, end, cost + 3 * LOOSE)

    def _lists_plainly(self, start: int, end: int) -> bool:
        """Not so `Shaken Guards and Cavalry`."""
        for one, other in pairwise(split(self.tokens[start:end], ",", "and", "or")):
            at = self.tokens.index(one[0]) + (one[0].key == "a")
            kinds = max((each.value for each in self.any_kinds(at)), key=len, default=())
            if kinds[1:] and other[0].key != "a" and len(other) < len(one) - (one[0].key == "a"):
                self.doubts.append(self.shared_adjective(one, other, kinds[-1]))
                return False
        return True

    def _is_described_at(self, thing: str, at: int) -> bool:
        said = [] if self.key(at) in ("", ",", "except", "other") else list(self._description(thing, at, False))
        if said:
            hint = 'describe the first thing before "except"; or say the exception on an "unless" line'
            words = self.tokens[at : said[0].end]
            self.doubt("this could describe the exception, or the rest", words, hint)
        return bool(said)

    def _as_object(self, thing: str, at: int) -> Iterator[Reading[Conditions]]:
        """`that it can see`, `it is charging`."""
        for subject, end, cost in self.things(at):
            for verb in self._in_progress_verbs(self.key(end + 1)) if self.key(end) == "is" else ():
                for form in self.lexicon.forms["relation"][verb]:
                    if form.parts[-1] == "_" and starts(self.tokens, *form.parts[1:-1], at=end + 2):
                        said = s.Related(form.signature.pattern, subject, thing)
                        yield Reading((said,), end + len(form.parts), cost + 1)
            for form in self.lexicon.forms["relation"].get(self.key(end), ()):
                *words, last = form.parts
                if last == "_" and "_" not in words and starts(self.tokens, *words, at=end):
                    said = s.Related(form.signature.pattern, subject, thing, form.positive)
                    yield Reading((said,), end + len(words), cost + form.loose)
                    yield from self._or_else(said, end + len(words), words[0], cost + form.loose)

    def _or_else(self, first: s.Related, at: int, verb: str, cost: int) -> Iterator[Reading[Conditions]]:
        """After `that it is lashed to`: `or fouled with`."""
        forms = self.lexicon.forms["relation"]
        shared = [(each.parts[1:], each) for each in forms["is"]] if verb == "is" else []
        for parts, form in (*shared, *((each.parts, each) for each in forms.get(self.key(at + 1), ()))):
            if first.positive and form.positive and parts[-1] == "_" and starts(self.tokens, "or", *parts[:-1], at=at):
                second = replace(first, relation=form.signature.pattern)
                yield Reading(either([(first,), (second,)]), at + len(parts), cost + LOOSE)

    def compared(self, left: s.Expression, at: int) -> Iterator[Reading[Conditions]]:
        """`is 3`, `is at least 3`, `is 3 or more`, of a number that has been read."""
        yield from self._compared_informally(left, at)
        if self.key(at) == "is":
            bounded = ((words, each) for words, each in _BOUNDS.items() if starts(self.tokens, *words, at=at + 1))
            words, operator = next(bounded, ((), "="))
            if self.key(at + 1) in _RANKED and self.key(at + 2) == "than" and self.lexicon.vocabulary.scale_of(left):
                words, operator = (self.key(at + 1), "than"), ">" if self.key(at + 1) == "better" else "<"
            for right, end, cost in self.typed(at + 1 + len(words), self.lexicon.vocabulary.scale_of(left)):
                yield Reading((s.Compare(operator, left, right),), end, cost)

    def _suits(self, said: object, thing: str) -> bool:
        """Whether the thing can stand where these put it: no Woods charges."""
        vocabulary = self.lexicon.vocabulary
        nodes = (replace(each, positive=True) if isinstance(each, s.Related) else each for each in walk(said))
        nodes = (s.Compare("=", each, each) if isinstance(each, s.NumberOf) else each for each in nodes)
        wanted = [each.kind for node in nodes for each in kinds_implied(vocabulary, node) if each.thing == thing]
        own = {vocabulary.root(kind) for kind in self.mentions[thing].kinds}
        wanted += [each.kind for each in walk(said) if isinstance(each, s.Is) and each.thing == thing]
        return not any({*own, vocabulary.root(kind)} >= {a.UNIT, a.TERRAIN} for kind in wanted)

    def counted(self, said: Conditions) -> Conditions:
        """`X is next to 2 or more Units` as a comparison of their count."""
        things = {key for node in walk(said) for key in own_things(node) if self.mentions[key].counted}
        if len(things) != 1:
            return said
        [key] = things
        others = sorted(set(free_things(said)) - {key})
        if others and others[0] < key and (len(said) > 1 or not _affirms(said[0])):
            return said
        operator, limit = self.mentions[key].counted or ("=", Fraction(0))
        thing = self.keep(self.mentions[key]._replace(counted=None))
        scope = s.Body((), substitute(said, {key: thing}))
        # The subject, and any other Unit, is the same for all that are counted.
        new = [each for each in others if self.mentions[each].how == "new"]
        same = [each for each in new if each < key or self.lexicon.vocabulary.is_unit(self.mentions[each].kinds)]
        brought = [s.Is(each, self.mentions[each].kinds[-1]) for each in same]
        if (operator, limit) == _ALL:
            every, some = (s.Aggregate("count", None, (thing,), each) for each in (s.Body((), ()), scope))
            return (*brought, s.Compare(">=", some, s.Constant(Fraction(1))), s.Compare("=", some, every))
        # A count takes in the rule's own things, which `no other` leaves out.
        other = keys(self.mentions[key].tokens[1:2]) == ("other",) and key == min(free_things(said))
        if other and operator == "=" and not limit:
            return (*brought, s.Absent(scope))
        return (*brought, s.Compare(operator, s.Aggregate("count", None, (thing,), scope), s.Constant(limit)))


def _affirms(said: s.Condition) -> bool:
    """A denial, as in `is not next to 2 or more Units`, is of the whole count."""
    if isinstance(said, s.AnyOf):
        return all(_affirms(each) for scope in said.scopes for each in scope.conditions)
    return said.positive if isinstance(said, s.Related) else isinstance(said, s.Compare) and said.operator != ">"
