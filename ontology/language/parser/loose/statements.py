"""Statements as a rulebook's prose has them: `is charged by`, `is Shaken or in a Woods`, `has a Rifle`."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from rulewright.ontology.language import english
from rulewright.ontology.language.english import participle_bases
from rulewright.ontology.language.parser.binding.possession import links, meant
from rulewright.ontology.language.parser.grammar.dice import dice_rules
from rulewright.ontology.language.parser.grammar.informal_statements import OPEN_ENDS
from rulewright.ontology.language.parser.grammar.junctions import Conditions, denied, either, joined
from rulewright.ontology.language.parser.grammar.primitives import Mention, Reading, cheapest
from rulewright.ontology.language.parser.lexer import find, starts
from rulewright.ontology.language.parser.loose.actions import LooseActions
from rulewright.ontology.language.parser.loose.descriptions import LOOSE
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING, UNIT
from rulewright.ontology.model.traversal import free_things, substitute, walk
from rulewright.ontology.model.vocabulary import WHOLE_GAME

_HOLDING = (("contains",), ("is", "containing"), ("is", "occupied", "by"))


class LooseStatements(LooseActions):
    def statements(self, at: int) -> list[Reading[Conditions]]:
        found = [*super().statements(at), *self._nobody_may(at), *self._does_not_apply(at), *self._of_either(at)]
        found += self._of_both(at) if self.testing or self.key(at) == "both" else ()
        found += self._differing(at) if self.testing else ()
        found = [each for each in found if self.testing or not any(map(self._leaves_a_choice, each.value))]
        return cheapest([each._replace(value=self.counted(each.value)) for each in found])

    def said_of(self, subject: str, at: int) -> list[Reading[Conditions]]:
        reads = (
            self._in_other_voices,
            self._in_the_active,
            self._is_several,
            self._without_object,
            self._several_acts,
            self._several_modifiers,
            self._immune,
            self._protected,
            self._several_opponents,
            self._has_several,
            self._has_a_thing,
            self._has_near_it,
            self._by_its_name,
            self._has_amount,
            self._in_range,
            self._at_a_distance,
            self._has_been,
            self._holds,
            self._re_rolls,
            self._outnumbering,
            self._in_the_same,
        )
        loose = (each._replace(cost=each.cost + LOOSE) for read in reads for each in read(subject, at))
        found = [*super().said_of(subject, at), *loose]
        if self.mentions[subject].counted:
            return found
        return [each._replace(value=self.counted(each.value)) for each in found]

    def _there_is(self, at: int) -> Iterator[Reading[Conditions]]:
        yield from super()._there_is(at)
        yield from () if self.testing else self._of_the_game(at)
        things = self.things(at + 2) if self.testing and starts(self.tokens, "there", "is", at=at) else []
        # `there is a Hill between them`, by the book's relation of three things.
        for thing, end, cost in (each for each in things if self.mentions[each.value].how == "new"):
            for form in self.lexicon.forms["relation"].get("is", ()):
                if form.parts == ("is", "between", "_", "and", "_") and starts(self.tokens, "between", "them", at=end):
                    pair = [self.pronoun(end + 1, each) for each in ("former", "latter")]
                    ways = [(s.Related.of(form.signature.pattern, (thing, *each)),) for each in (pair, pair[::-1])]
                    yield Reading((s.Is(thing, self.mentions[thing].kinds[-1]), *either(ways)), end + 2, cost + LOOSE)

    def _of_the_game(self, at: int) -> Iterator[Reading[Conditions]]:
        """`there is a Night`, as a conclusion, is said of the game."""
        vocabulary, start = self.lexicon.vocabulary, at + 2 + (self.key(at + 2) in ("a", "no"))
        state, end = self.lexicon.kinds.longest(self.tokens, start) or ("", 0)
        if state in vocabulary.game_states and starts(self.tokens, "there", "is", at=at):
            game = self.unnamed(min(vocabulary.ancestors[state] & WHOLE_GAME), at)
            yield Reading((s.Is(game, state, self.key(at + 2) != "no"),), end, LOOSE)

    def _of_either(self, at: int) -> Iterator[Reading[Conditions]]:
        """`the attacker or the defender is Shaken`, `neither a Guard nor a Gun sees it`."""
        none = self.key(at) == "neither"
        for (first, *others), end, cost in self._alternatives(at + none) if self.testing else ():
            counted = any(self.mentions[each].counted for each in (first, *others))
            if others and not counted and none == bool(find(self.tokens[:end], "nor", start=at)):
                for said, close, more in self.said_of(first, end) if self.key(end + 1) != "not" else ():
                    sides = [substitute(said, {first: each}) for each in (first, *others)]
                    if not none:
                        yield Reading(either(sides), close, cost + more + LOOSE)
                        continue
                    new = [each for each in free_things(said) if each != first and self.mentions[each].how == "new"]
                    brought = [s.Is(each, self.mentions[each].kinds[-1]) for each in new]
                    denials = joined(list(map(self._of_none, (first, *others), sides)))
                    yield Reading((*brought, *denials), close, cost + more + LOOSE)

    def _said_in_a_row(self, subject: str, at: int) -> list[Reading[Conditions]]:
        """Also `is Shaken, is in a Woods and has no men`, and `has moved or is Shaken`."""
        found = super()._said_in_a_row(subject, at)
        # After a denial, or beside an `and`, it would not be clear how far an `or` reaches.
        if self.testing and find(self.tokens, "or", start=at) and find(self.tokens, "and") is None:
            for row, end, cost in self.separated(at, lambda at: self.said_of(subject, at), "or"):
                words = [token.key for token in self.tokens[at:end]]
                anew = "not" not in words and all(
                    after in ("is", "has", *OPEN_ENDS) for word, after in pairwise(words) if word == "or"
                )
                if row[1:] and (anew or {"not", "no"}.isdisjoint(words)):
                    found.append(Reading(either(row), end, cost + 3 * LOOSE))
        for said, end, cost in self.said_of(subject, at) if find(self.tokens, "and", start=at) else ():
            verb = ("is",) if self.key(at) == "is" and self.key(at + 1) != "not" and self.testing else ()
            for view, start in ((self, end + 1), *[(self.after(end + 1, *verb), end)] * len(verb)):
                for rest, close, more in view._said_in_a_row(subject, start) if self.key(end) == "," else ():
                    if find(self.tokens[:close], "and", start=end) and not find(self.tokens[:close], "or", start=end):
                        found.append(Reading((*said, *rest), close, cost + more + LOOSE))
        return found

    def _of_none(self, thing: str, said: Conditions) -> Conditions:
        if self.mentions[thing].how != "new":
            return (denied(said),)
        count = s.Aggregate("count", None, (thing,), s.Body((), said))
        return (s.Compare("=", count, s.Constant(Fraction(0))),)

    def _nobody_may(self, at: int) -> Iterator[Reading[Conditions]]:
        """`no Unit may enter a Lake`, `no Guard gets Dread`, `no Unit controls a City`."""
        start = at + 1 + (self.key(at + 1) == "other")
        nouns = self.nouns((self.tokens[at]._replace(key="a"),), start) if self.key(at) == "no" else ()
        for noun in nouns if not self.testing else ():
            for subject, end, cost in (noun, *self.described(noun)):
                denial = ("may", "not") if self.key(end) in ("may", "can") else ("does", "not", "get")
                if self.key(end) in ("may", "can", "gets", "get"):
                    view = self.after(end + 1, *denial)
                    view.testing = False
                    for said, close, more in view.said_of(subject, end + 1 - len(denial)) if end > 1 else ():
                        yield Reading(said, close, cost + more + LOOSE)
                elif self.lexicon.forms["action"].keys().isdisjoint(english.base_forms(self.key(end))):
                    for said, close, more in (*self._related(subject, end), *self._is(subject, end)):
                        if not said[1:] and isinstance(said[0], s.Is | s.Related) and said[0].positive:
                            yield Reading((replace(said[0], positive=False),), close, cost + more + LOOSE)

    def _does_not_apply(self, at: int) -> Iterator[Reading[Conditions]]:
        """`Cover does not apply to Tanks`."""
        name, end = self.lexicon.modifiers.longest(self.tokens, at) or ("", 0)
        if name and not self.testing and starts(self.tokens, "does", "not", "apply", "to", at=end):
            for things, close, cost in self.separated(end + 4, self.things, ",", "and", "or"):
                if not self._shares_words(things):
                    yield Reading(tuple(s.Gets(each, name, False) for each in things), close, cost + LOOSE)

    def _is_several(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`is Shaken or in a Woods`, `is not Shaken or in a Woods`, `is Shaken and not in a Woods`."""
        if self.key(at) != "is" or not self.testing:
            return
        negative = self.key(at + 1) in ("not", "neither")

        def passing(said: object) -> bool:
            return not isinstance(said, s.Is) or said.kind in self.lexicon.vocabulary.states

        def item(start: int, *verb: str) -> list[Reading[Conditions]]:
            view = self.after(start, *verb)
            reads = (view._is, view._related, view._within, view._in_range, view._in_other_voices)
            found = [each for read in reads for each in read(subject, start - len(verb))]
            # In `is charged by Cavalry or Guards`, a further kind is one more object.
            if start > at + 1 + negative:
                found = [each for each in found if all(map(passing, walk(each.value)))]
            return cheapest([each._replace(cost=each.cost + 1) for each in found])

        def alternative(start: int) -> list[Reading[Conditions]]:
            return [] if self.key(start) == "not" else item(start, "is", *["not"] * negative)

        def further(start: int) -> list[Reading[Conditions]]:
            """After a denial, it would not be clear whether that goes on."""
            return [] if negative and self.key(start) != "not" else item(start, "is")

        if find(self.tokens, "or", start=at) or find(self.tokens, "nor", start=at):
            for row, end, cost in self.separated(at + 1 + negative, alternative, "or", "nor"):
                yield from [Reading(joined(row) if negative else either(row), end, cost)] * (len(row) > 1)
        elif find(self.tokens, "and", start=at):
            for row, end, cost in self.separated(at + 1, further, "and"):
                yield from [Reading(joined(row), end, cost)] * (len(row) > 1)

    def _in_other_voices(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`is charging Y`, and `is charged by Y`."""
        if self.key(at) != "is":
            return
        negative = self.key(at + 1) == "not"
        at += 1 + negative
        at += self.key(at) == "being"
        for said, end, cost in self.in_progress(subject, at) if self.testing else ():
            choices = [each for scope in getattr(said[0], "scopes", ()) for each in scope.conditions] or said
            if not negative or all(isinstance(each, s.Related) for each in choices):
                yield Reading(tuple(map(_negated, choices)) if negative else said, end, cost)
        verbs = participle_bases(self.key(at))
        forms = [form for verb in verbs for form in self.lexicon.forms["relation"].get(verb, ())]
        going_on = {("is", english.present_participle(verb)) for verb in verbs if verb}  # `is swarming`
        doing = (each for each in self.lexicon.forms["relation"].get("is", ()) if each.parts[:2] in going_on)
        for form in forms or [each._replace(parts=each.parts[1:]) for each in doing]:
            before, after = form.parts[1 : form.parts.index("_")], form.parts[form.parts.index("_") + 1 :]
            if "_" in after or not starts(self.tokens, *before, *after, at=at + 1):
                continue
            end, pattern = at + 1 + len(before) + len(after), form.signature.pattern
            agents = self._alternatives(end + 1) if self.key(end) == "by" else []
            if self.testing and not agents:
                agents = [Reading((self.unnamed(form.signature.kinds[0], end - 1),), end, LOOSE)]
            for others, close, cost in agents if self.testing or not negative else ():
                each = [(s.Related(pattern, other, subject),) for other in others]
                absent = (s.Absent(s.Body((), one)) for one in each)
                yield Reading(tuple(absent) if negative else either(each), close, cost)

    def _in_the_active(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`holds Y`, where the book has only `is held by`."""
        verbs = english.base_forms(self.key(at)) if self.key(at) not in self.lexicon.forms["relation"] else ()
        for form in self.lexicon.forms["relation"].get("is", ()) if verbs else ():
            if form.parts[2:] == ("by", "_") and form.positive and set(verbs) & set(participle_bases(form.parts[1])):
                for others, end, cost in self._alternatives(at + 1):
                    each = [(s.Related(form.signature.pattern, other, subject),) for other in others]
                    yield Reading(either(each), end, cost)

    def _without_object(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`charges`, as a condition: some Unit."""
        for form in self.forms("relation", at) if self.testing else ():
            for others, end, cost in self._in_part(form, at):
                yield Reading((s.Related.of(form.signature.pattern, (subject, *others), form.positive),), end, cost)
            for end in self._ends_without_object(form.parts, at):
                pair = subject, self.unnamed(form.signature.kinds[1], end - 1)
                if form.signature.symmetric and self.mentions[subject].tokens[0].key == "they":
                    pair = self.pronoun(end - 1, "former"), self.pronoun(end - 1, "latter")
                elif form.signature.symmetric and self._is_an_object(subject):  # `may heal friends in contact`
                    pair = subject, self.pronoun(end - 1)
                yield Reading((s.Related(form.signature.pattern, *pair, form.positive),), end)

    def _is_an_object(self, thing: str) -> bool:
        start = self.mentions[thing].tokens[0].start
        return any(token.key in ("may", "can", "must", "against") for token in self.tokens if token.start < start)

    def _several_modifiers(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`gets Shock and Dread`, `gets Shock instead of Dread`, `gets Shock but not Cover`."""
        for said, end, cost in self._gets(subject, at):
            instead = starts(self.tokens, "instead", "of", at=end) and not self.testing
            instead |= starts(self.tokens, "and", "not", at=end)
            if (instead or self.key(end) in ("and", ",")) and all(getattr(each, "positive", 0) for each in said):
                view = self.after(end + 1 + instead, "gets")
                view.testing = self.testing
                for more in (*view._gets(subject, end + instead), *view._several_modifiers(subject, end + instead)):
                    others = tuple(map(_negated, more.value)) if instead else more.value
                    if instead and (both := find(self.tokens[: more.end], "and", start=end + 2)):
                        hint = 'give each modifier a verb of its own: "gets …" or "does not get …"'
                        words = self.tokens[both : more.end]
                        self.doubt("this could be given, or taken away", words, hint)
                    elif all(isinstance(each, s.Gets) for each in more.value):
                        yield Reading((*said, *others), more.end, cost + more.cost)

    def _holds(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """A Woods `contains` what is in it, and `is occupied by` it."""
        words = next((each for each in _HOLDING if starts(self.tokens, *each, at=at)), ())
        known = ("relation", "_ is in _") in self.lexicon.vocabulary.signatures
        for things, end, cost in self._alternatives(at + len(words)) if words and known and self.testing else ():
            yield Reading(either([(s.Related("_ is in _", each, subject),) for each in things]), end, cost)

    def _has_been(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`moved this turn`, `has not been hit`, `did not move or fire`, where the book has a state of each name."""
        helper = self.key(at) if self.key(at) in ("has", "have", "did", "was", "were") else ""
        negative = bool(helper) and self.key(at + 1) in ("not", "neither")
        start = at + bool(helper) + negative
        start += bool(helper) and self.key(start) in ("yet", "already")
        start += self.key(start) == "been"
        bare = (self.key(start).endswith("ed") and self.key(at - 1) not in ("and", "or", ",")) or self.key(
            at - 1
        ) == "it"

        def state(at: int) -> list[Reading[Conditions]]:
            word = self.key(at)
            pasts = (f"{word}d", f"{word}ed", f"{word}{word[-1:]}ed") if helper == "did" else (word,)
            named = filter(None, (self.lexicon.kinds.longest(self.after(at + 1, past).tokens, at) for past in pasts))
            states = self.lexicon.vocabulary.states
            return [Reading((s.Is(subject, name, not negative),), end) for name, end in named if name in states]

        for row, end, _ in self._choices(start, state) if self.testing and (helper or bare) else ():
            end += self.key(end) in ("yet", "already")
            end += 2 * (self.key(end) == "this" and self.key(end + 1) in ("turn", "round"))
            yield Reading(joined(row) if negative else either(row), end, LOOSE)

    def _by_its_name(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`is Inspired`, of a modifier; and `moves 12"`, of the number called `the move`."""
        negative = self.key(at + 1) == "not"
        start = at + 1 + negative
        if self.key(at) == "is" and not self.lexicon.kinds.longest(self.tokens, start):
            for name, end in filter(None, [self.lexicon.modifiers.longest(self.tokens, start)]):
                yield Reading((s.Gets(subject, name, not negative),), end)
        verbs = {self.key(at), self.key(at).removesuffix("s")} if at < len(self.tokens) and not self.testing else ()
        for verb in verbs:
            for number, end, _ in self.after(at + 1, verb).exact_numbers(subject, at):
                for value, close, cost in self.typed(end, None) if not self.lexicon.vocabulary.scale_of(number) else ():
                    if self.key(end) not in ("+", "-"):
                        yield Reading((s.Compare("=", number, value),), close, cost)

    def _immune(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`loses` a modifier; `is immune to` or `cannot be` a modifier or a state."""
        if self.key(at) in ("loses", "lose") and not self.testing:
            yield from self._goes_without(subject, at + 1)
        wordings = ("is immune to", "may not be", "can not be", "may not become", "can not become")
        denied_it = any(starts(self.tokens, *each.split(), at=at) for each in wordings)
        if not self.testing and denied_it and not (self.key(at + 2) == "be" and self._is_a_deed(at + 3)):
            yield from self._goes_without(subject, at + 3)
            for kinds, end, cost in self.separated(at + 3, self._described, ",", "and", "or"):
                if all(kind in self.lexicon.vocabulary.states for kind in joined(kinds)):
                    yield Reading(tuple(denied((s.Is(subject, kind),)) for kind in joined(kinds)), end, cost)

    def _goes_without(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        def modifier(at: int) -> list[Reading[Conditions]]:
            found = self.after(at, "gets")._gets(subject, at - 1)
            return [each for each in found if all(getattr(one, "positive", False) for one in each.value)]

        for row, end, cost in self.separated(at, modifier, ",", "and", "or"):
            if not any(getattr(each, "worth", None) for each in joined(row)):
                yield Reading(tuple(map(_negated, joined(row))), end, cost)

    def _several_opponents(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`gets Shock against Infantry and Guns`."""
        for (gets, *others), end, cost in self._gets(subject, at) if not self.testing else ():
            listed = self.key(end) in (",", "and", "or") and not others
            if listed and isinstance(gets, s.Gets) and gets.against and self.mentions[gets.against].how == "new":
                for things, close, more in self.separated(end + 1, self.things, ",", "and", "or"):
                    if not self._shares_words((gets.against, *things)):
                        yield Reading((gets, *(replace(gets, against=each) for each in things)), close, cost + more)

    def _has_several(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`has armour 4, a move of 10 and 3 wounds`."""

        def number(at: int) -> list[Reading[Conditions]]:
            view = self.after(at, "has")
            view.testing = self.testing
            return cheapest([*view._has_number(subject, at - 1), *view._has_amount(subject, at - 1)])

        for row, end, cost in self.separated(at + 1, number, ",", "and") if self.key(at) in ("has", "have") else ():
            if row[1:]:
                yield Reading(joined(row), end, cost)

    def _has_a_thing(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`has a Rifle`, by the one relation that a Unit can have with a Rifle."""
        vocabulary = self.lexicon.vocabulary
        for thing, end, cost in self.things(at + 1) if self.key(at) in ("has", "have") and self.testing else ():
            kinds = self.mentions[thing].kinds
            if tie := self._tie_of_members(subject, self.mentions[thing]):  # An Army has its Units.
                yield Reading((s.Related(tie, thing, subject),), end + (self.key(end) == "left"), cost)
            if kinds and vocabulary.root(kinds[-1]) == THING and not self.lexicon.is_keyword(kinds[-1]):
                above = vocabulary.ancestors[kinds[-1]] - {THING}
                ties = [
                    each for each in vocabulary.of_sort("relation") if not each.kinds[2:] and each.kinds[1] in above
                ]
                if len(ties) == 1:
                    yield Reading((s.Related(ties[0].pattern, subject, thing),), end, cost)
        for things, end, cost in self._alternatives(at + 1) if self.key(at) in ("has", "have") and self.testing else ():
            ways = [self._ways_to_have(subject, each) for each in things]
            if all(ways):
                # Each thing has a side of its own, so that no other side waits for there to be one.
                yield Reading(either([either([(each,) for each in own]) for own in ways]), end, cost + 6 * LOOSE)

    def _ways_to_have(self, owner: str, thing: str) -> list[s.Related]:
        mention = self.mentions[thing]
        near = any(self.mentions[each].how == "back" for each in free_things(mention.said))
        found = links(self.lexicon.vocabulary, self.mentions[owner].kinds, mention.kinds) if not near else []
        return [each.between(owner, thing) for each in meant(found)]

    def _tie_of_members(self, whole: str, part: Mention) -> str:
        """A pronoun is taken for the first thing of its line."""
        if not (kinds := self.mentions[whole].kinds):
            tokens = self.line.tokens()
            named = (self.lexicon.kinds.longest(tokens, at) for at in range(find(tokens, ":") or 0, len(tokens)))
            kinds = next(filter(None, named), ("",))[:1]
        vocabulary = self.lexicon.vocabulary
        if not vocabulary.is_unit(part.kinds) or not (tie := self.tie_to(kinds[-1])):
            return ""
        # Where only an Admiral is aboard a Ship, `a Ship with no Frigate near it` speaks of no members.
        member, above = vocabulary.signatures["relation", tie].kinds[0], vocabulary.ancestors
        alike = vocabulary.is_unit(kinds) and member not in above[kinds[-1]]
        return "" if alike and part.head and all(member not in above[each] for each in part.kinds) else tie

    def _has_near_it(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`has a General within 6"`, `has no enemy next to it`: there is such a Unit."""
        for thing, end, cost in self.things(at + 1) if self.key(at) in ("has", "have") and self.testing else ():
            mention = self.mentions[thing]
            tied = any(self.mentions[each].how == "back" for each in free_things(mention.said))
            root = self.lexicon.vocabulary.root(mention.kinds[-1]) if mention.kinds else ""
            if tied and (root == THING or (root == UNIT and not self._tie_of_members(subject, mention))):
                said: Conditions = (s.Is(thing, mention.kinds[-1]),)
                owner, verb = self.mentions[subject], self.line.words(self.tokens[at : at + 1])
                # A new subject has to come in before what is measured from it.
                if owner.how == "new" and owner.tokens[-1].end == self.tokens[at - 1].end and verb in ("has", "have"):
                    said = (s.Is(subject, owner.kinds[-1]), *self.counted(said))
                yield Reading(said, end, cost)

    def _re_rolls(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`re-rolls 1s for its hits`."""
        at += self.key(at) in ("may", "can", "must")
        view = self
        if self.key(at) == "not" and self.key(at - 1) in ("may", "can", "must"):
            view, at = self.after(at, "does"), at - 1
        for rule, end, cost in dice_rules(view, at) if not self.testing else ():
            owner = self.mentions[rule.number.things[0]] if rule.number.things else None
            if owner and owner.tokens[0].key in ("its", "their"):
                yield Reading((substitute(rule, {rule.number.things[0]: subject}),), end, cost)


def _negated(said: s.Condition) -> s.Condition:
    return replace(said, positive=False) if isinstance(said, s.Related | s.Gets) else said
