"""Statements as a rulebook's prose has them: `is charged by`, `may not move or shoot`, `reduce its strength by 1`.

This grammar is tried only on a rule that does not read without it, and each of its readings has one standard form.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal

from rulewright.ontology.language import english
from rulewright.ontology.language.parser.descriptions import LOOSE, DescribingGrammar
from rulewright.ontology.language.parser.dice import dice_rules
from rulewright.ontology.language.parser.junctions import Conditions, denied, either, joined
from rulewright.ontology.language.parser.lexer import starts
from rulewright.ontology.language.parser.primitives import Mention, Reading, cheapest
from rulewright.ontology.language.parser.statements import MODES, Conclusions
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import NUMBER
from rulewright.ontology.model.traversal import substitute

_ORDERS: dict[str, Literal["up", "down"]] = {
    **dict.fromkeys(("increase", "raise", "improve"), "up"),
    **dict.fromkeys(("reduce", "decrease", "lower", "worsen"), "down"),
}
_MOVES: dict[str, Literal["up", "down"]] = {
    **dict.fromkeys(("rises", "improves"), "up"),
    **dict.fromkeys(("drops", "falls", "worsens"), "down"),
}
_STEPS = ("level", "levels", "step", "steps", "grade", "grades")
_MORE: dict[str, s.Comparison] = {"more": ">", "higher": ">", "greater": ">", "less": "<", "fewer": "<", "lower": "<"}
_EXTREMES: dict[str, s.Operator] = {"higher": "max", "greater": "max", "lower": "min", "lesser": "min"}
_CAPS: dict[str, s.Operator] = {"maximum": "min", "minimum": "max"}
_IRREGULAR = {"shot": "shoot", "hit": "hit", "seen": "see", "led": "lead", "fought": "fight", "held": "hold"}
_IRREGULAR |= {"beaten": "beat", "struck": "strike", "caught": "catch", "ridden": "ride", "taken": "take"}


class LooseGrammar(DescribingGrammar):
    def statements(self, at: int) -> list[Reading[Conditions]]:
        found = [*super().statements(at), *self._nobody_may(at)]
        return cheapest([each._replace(value=self.counted(each.value)) for each in found])

    def said_of(self, subject: str, at: int) -> list[Reading[Conditions]]:
        reads = (
            self._in_other_voices,
            self._without_object,
            self._several_acts,
            self._several_modifiers,
            self._immune,
            self._by_its_name,
            self._has_amount,
            self._in_range,
            self._re_rolls,
        )
        loose = (each._replace(cost=each.cost + LOOSE) for read in reads for each in read(subject, at))
        found = [*super().said_of(subject, at), *loose]
        if self.mentions[subject].counted:
            return found
        return [each._replace(value=self.counted(each.value)) for each in found]

    def _there_is(self, at: int) -> Iterator[Reading[Conditions]]:
        yield from super()._there_is(at) if self.testing else ()

    def _nobody_may(self, at: int) -> Iterator[Reading[Conditions]]:
        """`no Unit may enter a Lake`."""
        nouns = self.nouns((self.tokens[at]._replace(key="a"),), at + 1) if self.key(at) == "no" else ()
        for noun in nouns if not self.testing else ():
            for subject, end, cost in (noun, *self.described(noun)):
                view = self.after(end + 1, "may", "not") if self.key(end) in ("may", "can") else None
                for said, close, more in view.said_of(subject, end - 1) if view else ():
                    yield Reading(said, close, cost + more + LOOSE)

    def _in_other_voices(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`is charging Y`, and `is charged by Y`."""
        if self.key(at) != "is":
            return
        negative = self.key(at + 1) == "not"
        at += 1 + negative
        at += self.key(at) == "being"
        for said, end, cost in self.in_progress(subject, at) if self.testing else ():
            if not negative or all(isinstance(each, s.Related) for each in said):
                yield Reading(tuple(map(_negated, said)) if negative else said, end, cost)
        word = self.key(at)
        verbs = english.base_forms(word) if word.endswith("ed") else [_IRREGULAR.get(word, "")]
        for form in (form for verb in verbs for form in self.lexicon.forms["relation"].get(verb, ())):
            before, after = form.parts[1 : form.parts.index("_")], form.parts[form.parts.index("_") + 1 :]
            if "_" in after or not starts(self.tokens, *before, *after, at=at + 1):
                continue
            end, pattern = at + 1 + len(before) + len(after), form.signature.pattern
            agents = self._choices(end + 1, self.things) if self.key(end) == "by" else []
            if self.testing and not agents:
                agents = [Reading((self.unnamed(form.signature.kinds[0], end - 1),), end, LOOSE)]
            for others, close, cost in agents if self.testing or not negative else ():
                each = [(s.Related(pattern, other, subject),) for other in others]
                absent = (s.Absent(s.Body((), one)) for one in each)
                yield Reading(tuple(absent) if negative else either(each), close, cost)

    def _without_object(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`charges`, as a condition: some Unit."""
        for form in self.forms("relation", at) if self.testing else ():
            for end in self._ends_without_object(form.parts, at):
                pair = subject, self.unnamed(form.signature.kinds[1], end - 1)
                if form.signature.symmetric and self.mentions[subject].tokens[0].key == "they":
                    pair = self.pronoun(end - 1, "former"), self.pronoun(end - 1, "latter")
                yield Reading((s.Related(form.signature.pattern, *pair, form.positive),), end)

    def _ends_without_object(self, parts: tuple[str, ...], at: int) -> Iterator[int]:
        if parts.count("_") == 1:
            before, after = parts[: parts.index("_")], parts[parts.index("_") + 1 :]
            words = (*(before[:-1] if before[-1] in english.PREPOSITIONS else before), *after)
            if words[-1] not in ("is", "not", "has") and starts(self.tokens, *words, at=at):
                yield at + len(words)

    def _several_acts(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`may not move or charge`, where charging is of any Unit; and `may move and shoot`."""
        for words, mode in MODES if self.key(at) in ("may", "must", "need", "can") else ():
            if not starts(self.tokens, *words, at=at):
                continue

            def act(at: int, mode: s.Mode = mode) -> list[Reading[Conditions]]:
                found: list[Reading[Conditions]] = []
                for form in self.forms("action", at):
                    pattern = form.signature.pattern
                    for objects, end, cost in self._objects(form.parts, at):
                        each = [(s.Acts(mode, pattern, (subject, *others)),) for others in objects]
                        found.append(Reading(joined(each) if "not" in mode else either(each), end, cost))
                    for end in self._ends_without_object(form.parts, at) if mode != "must" else ():
                        if not self.testing or "not" not in mode:
                            other = self.unnamed(form.signature.kinds[1], end - 1)
                            found.append(Reading((s.Acts(mode, pattern, (subject, other)),), end, LOOSE))
                # Where `move` and `move into a Terrain` are both actions, "may not move" is the first.
                return cheapest(found)

            joiners = ("or", "nor") if "not" in mode else ("and",)
            start = at + len(words)
            for acts, end, cost in self.separated(start, act, ",", *joiners):
                yield Reading(joined(acts), end, cost)
                if "not" in mode and self.key(end) == "and" and act(end + 1):
                    hint = 'for neither, write "or"; for not both, make doing one a condition of the other\'s ban'
                    self.objection = self.line.error(
                        "two-readings", "this could mean neither, or not both", self.tokens[end : end + 1], hint
                    )

    def _several_modifiers(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`gets Shock and Dread`, `gets Shock instead of Dread`."""
        for said, end, cost in self._gets(subject, at):
            instead = starts(self.tokens, "instead", "of", at=end) and not self.testing
            if (instead or self.key(end) in ("and", ",")) and all(getattr(each, "positive", 0) for each in said):
                view = self.after(end + 1 + instead, "gets")
                view.testing = self.testing
                for more in (*view._gets(subject, end + instead), *view._several_modifiers(subject, end + instead)):
                    others = tuple(map(_negated, more.value)) if instead else more.value
                    if all(isinstance(each, s.Gets) for each in more.value):
                        yield Reading((*said, *others), more.end, cost + more.cost)

    def _by_its_name(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`is Inspired`, of a modifier; and `moves 12"`, of the number called `the move`."""
        negative = self.key(at + 1) == "not"
        start = at + 1 + negative
        if self.key(at) == "is" and not self.lexicon.kinds.longest(self.tokens, start):
            match = self.lexicon.modifiers.longest(self.tokens, start)
            yield from [Reading((s.Gets(subject, match[0], not negative),), match[1])] if match else ()
        verbs = {self.key(at), self.key(at).removesuffix("s")} if at < len(self.tokens) and not self.testing else ()
        for verb in verbs:
            for number, end, _ in super(LooseGrammar, self.after(at + 1, verb))._own_numbers(subject, at):
                for value, close, cost in self.typed(end, None) if not self.lexicon.vocabulary.scale_of(number) else ():
                    yield from [Reading((s.Compare("=", number, value),), close, cost)] * (self.key(end) not in "+-")

    def _immune(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`is immune to` a modifier or a state."""
        if starts(self.tokens, "is", "immune", "to", at=at) and not self.testing:
            yield from self.after(at + 3, "does", "not", "get")._gets(subject, at)
            for kinds, end, cost in self.separated(at + 3, self._described, ",", "and", "or"):
                if all(kind in self.lexicon.vocabulary.states for kind in joined(kinds)):
                    yield Reading(tuple(denied((s.Is(subject, kind),)) for kind in joined(kinds)), end, cost)

    def _own_numbers(self, subject: str, at: int) -> Iterator[Reading[s.NumberOf]]:
        """Also in the singular: `loses 1 wound`."""
        found = list(super()._own_numbers(subject, at))
        yield from found
        for last in range(at, min(at + 3, len(self.tokens))) if not found else ():
            word = self.key(last)
            for plural in (f"{word}s", f"{word[:-1]}ies", f"{word[:-2]}en"):
                yield from super(LooseGrammar, self.after(last + 1, plural))._own_numbers(subject, at)

    def _has_amount(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`has 3 men`, `has no men left`, `has a strength of at least 3`, `has more men than Y`."""
        if self.key(at) not in ("has", "have"):
            return
        at += 1 + (self.key(at + 1) == "a")
        amounts = [(operator, s.Constant(limit), end) for (operator, limit), end, _ in self.bounds(at)]
        exact = self.factors(at) if self.tokens[at:] and self.tokens[at].number is not None else []
        for operator, value, start in (*amounts, *(("=", value, end) for value, end, _ in exact)):
            for number, end, _ in self._own_numbers(subject, start):
                if not self.lexicon.vocabulary.scale_of(number):
                    yield Reading((s.Compare(operator, number, value),), end + (self.key(end) == "left"))
        for number, end, _ in self._own_numbers(subject, at):
            end += self.key(end) == "of"
            yield from self.after(end, "is").compared(number, end - 1)
        for number, end, _ in self._own_numbers(subject, at + 1) if self.key(at) in _MORE else ():
            for other, close, cost in self.things(end + 1) if self.key(end) == "than" else ():
                if not self.lexicon.vocabulary.scale_of(number):
                    theirs = replace(number, things=(other,))
                    yield Reading((s.Compare(_MORE[self.key(at)], number, theirs),), close, cost)

    def _in_range(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`is within the range of Y`, `is within half its range`, and `is within 3"` of the other thing."""
        beyond = self.key(at + 1) == "not"
        if self.key(at) != "is" or self.key(at + 1 + beyond) != "within" or len(self._distances()) != 1:
            return
        for limit, end, cost in self.typed(at + 2 + beyond, None):
            measure = limit.operands[0] if isinstance(limit, s.Arithmetic) else limit
            if isinstance(measure, s.Constant):
                other = self.pronoun(at + 1 + beyond)
            elif isinstance(measure, s.NumberOf) and len(measure.things) == 1:
                other = measure.things[0]
            else:
                continue
            # What a negative condition brings in would have to be all of them.
            if not beyond or self.mentions[other].how != "new":
                apart = s.NumberOf(min(self._distances()), (subject, other))
                yield Reading((s.Compare(">" if beyond else "<=", apart, limit),), end, cost)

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

    def sums(self, at: int) -> list[Reading[s.Expression]]:
        """Also `…, rounded up` and `…, to a maximum of 2`."""
        found = list(super().sums(at))
        for value, end, cost in (each for each in found if not isinstance(each.value, s.Constant)):
            end += self.key(end) == ","
            if self.key(end) in ("rounded", "rounding") and self.key(end + 1) in ("up", "down"):
                rounded = s.Arithmetic("ceil" if self.key(end + 1) == "up" else "floor", (value,))
                found.append(Reading(rounded, end + 2, cost + LOOSE))
            end += self.key(end) == "up"
            if starts(self.tokens, "to", "a", at=end) and self.key(end + 2) in _CAPS and self.key(end + 3) == "of":
                for cap, close, more in self.factors(end + 4):
                    # A penalty's maximum is its greatest size.
                    below = isinstance(cap, s.Constant) and cap.value < 0
                    capped = s.Arithmetic("max" if below else _CAPS[self.key(end + 2)], (value, cap))
                    found.append(Reading(capped, close, cost + more + LOOSE))
        return found

    def _factor(self, at: int) -> Iterator[Reading[s.Expression]]:
        yield from super()._factor(at)
        yield from (each._replace(cost=each.cost + LOOSE) for each in self._in_words(at))

    def _in_words(self, at: int) -> Iterator[Reading[s.Expression]]:
        """A number with no `the`; `the distance between them`; `the number of Units …`; `the higher of A and B`."""
        if self.key(at) != "the":
            label = self.labels.get(self.key(at)[:-2]) if self.labels and self.key(at).endswith("'s") else None
            yield from self._number_of(Mention("back", (self.tokens[at],), (), label), at, 0) if label else ()
            for name, value in self.values.items():
                yield from [Reading(value, at + 1)] * (name.casefold() == self.key(at))
            for form in self.lexicon.forms["number"].get(self.key(at), ()):
                for things, end, cost in self.fill(form.parts[1:], at, lambda _, at: self.things(at)):
                    yield Reading(s.NumberOf(form.signature.pattern, things), end, cost)
            return
        for form in self.lexicon.forms["number"].get(self.key(at + 1), ()):
            words = form.parts[:-3]
            if words[-1:] == ("between",) and form.signature.symmetric and starts(self.tokens, *words, "them", at=at):
                pair = tuple(self.pronoun(at + len(words), each) for each in ("former", "latter"))
                yield Reading(s.NumberOf(form.signature.pattern, pair), at + len(words) + 1)
            elif form.parts[2:3] == ("between",) and form.signature.symmetric:
                pair = tuple(self.pronoun(at + 1, each) for each in ("former", "latter"))
                yield Reading(s.NumberOf(form.signature.pattern, pair), at + 2, LOOSE)
        if starts(self.tokens, "number", "of", at=at + 1):
            yield from self._count(at + 2)
        if self.key(at + 1) in _EXTREMES and self.key(at + 2) == "of":
            for first, end, cost in self.typed(at + 3, None):
                for second, close, more in self.factors(end + 1) if self.key(end) == "and" else ():
                    yield Reading(s.Arithmetic(_EXTREMES[self.key(at + 1)], (first, second)), close, cost + more)

    def _count(self, article: int) -> Iterator[Reading[s.Expression]]:
        view = self.after(0)
        for noun in view.nouns((self.tokens[article]._replace(key="a"),), article + 1):
            for thing, end, cost in (noun, *view.described(noun)):
                yield Reading(s.Aggregate("count", None, (thing,), s.Body((), ())), end, cost)

    def _for_each(self, amount: s.Constant, at: int) -> Iterator[Reading[s.Expression]]:
        yield from super()._for_each(amount, at)
        for count, end, cost in self._count(at) if self.key(at) in ("each", "every") else ():
            yield Reading(count if amount.value == 1 else s.Arithmetic("*", (amount, count)), end, cost + LOOSE)

    def _number_of(self, owner: Mention, end: int, extra: int) -> Iterator[Reading[s.Expression]]:
        """Also `its melee total`."""
        yield from super()._number_of(owner, end, extra)
        purpose, close = self.lexicon.purposes.longest(self.tokens, end + 1) or ("", 0)
        if purpose and self.key(close) in ("total", "multiplier"):
            operation: s.Operation = "add" if self.key(close) == "total" else "multiply"
            for against, last, cost in self.opponents(close + 1):
                yield Reading(s.ModifierTotal(operation, purpose, self.mention(owner), against), last, cost + LOOSE)

    def _argument(self, kind: str, at: int, trigger: bool) -> list[Reading[str | s.Expression]]:
        """In a trigger, also `rolls less than 4`, and `takes damage` for any amount."""
        found = super()._argument(kind, at, trigger)
        if kind == NUMBER and trigger:
            found.append(Reading(s.EventValue(NUMBER), at, LOOSE))
            for (operator, limit), end, _ in self.bounds(at):
                test: Any = s.Compare(operator, s.Constant(limit), s.Constant(limit))
                found.append(Reading(test, end, LOOSE))
        return found

    def effect(self, at: int) -> Iterator[Reading[Conclusions]]:
        yield from super().effect(at)
        yield from (each._replace(cost=each.cost + LOOSE) for each in self._changes(at))
        for subject, end, cost in self.things(at):
            for row, close, more in self.separated(end, lambda at, one=subject: self._done_to(one, at), "and"):  # type: ignore[misc]
                yield Reading(joined(row), close, cost + more + LOOSE)

    def _done_to(self, subject: str, at: int) -> list[Reading[Conclusions]]:
        """An effect that has its subject already. After an event, `is Shaken` can only mean `becomes Shaken`."""
        found = [Reading[Conclusions](*each) for each in self._loses(subject, at)]
        if self.key(at) in ("loses", "lose", "gains", "gain") and self.key(at + 1) == "a":
            found += self._loses_one(subject, at)
        for words, verb in _BECOMING.items():
            if starts(self.tokens, *words, at=at):
                view = self.after(at + len(words), *verb)
                view.testing = False
                for said, end, cost in view.said_of(subject, at + len(words) - len(verb)):
                    found += [Reading(said, end, cost)] * all(map(_is_a_fact, said))
        for form in self.lexicon.forms["event"].get(self.key(at), ()):
            kinds = form.signature.kinds[1:]

            def place(n: int, at: int, kinds: Sequence[str] = kinds) -> list[Reading[str | s.Expression]]:
                return self._argument(kinds[n], at, False)

            for others, end, cost in self.fill(form.parts[1:], at, place) if form.parts[0] == "_" else ():
                found.append(Reading((s.Happens(form.signature.pattern, (subject, *others)),), end, cost))
        events = {each.end for each in found if isinstance(each.value[0], s.Happens)}
        return cheapest([each for each in found if isinstance(each.value[0], s.Happens) or each.end not in events])

    def _loses_one(self, subject: str, at: int) -> Iterator[Reading[Conclusions]]:
        """`loses a wound`."""
        for number, end, _ in self._own_numbers(subject, at + 2):
            if not self.lexicon.vocabulary.scale_of(number):
                yield Reading(
                    (s.Adjust(number, "down" if self.key(at)[0] == "l" else "up", s.Constant(Fraction(1))),), end
                )

    def _changes(self, at: int) -> Iterator[Reading[Conclusions]]:
        """`reduce its strength by 1`, `add 1 to …`, `set … to 0`, `its morale drops 1 level`, `remove Shaken`."""
        word = self.key(at)
        for number, end, cost in self.factors(at + (word in (*_ORDERS, "set"))):
            if not isinstance(number, s.NumberOf):
                continue
            scale = self.lexicon.vocabulary.scale_of(number)
            for value, close, more in self.typed(end + 1, scale) if (word, self.key(end)) == ("set", "to") else ():
                yield Reading((s.Compare("=", number, value),), close, cost + more)
            if word not in (*_ORDERS, "set") and self.key(end) == "is":
                start = end + 1 + (self.key(end + 1) == "now") + 2 * starts(self.tokens, "set", "to", at=end + 1)
                values = [Reading[s.Expression](s.UNKNOWN, start + 1)] * (self.key(start) == "unknown")
                for value, close, more in values or self.typed(start, scale):
                    yield Reading((s.Compare("=", number, value),), close, cost + more)
            verb = word if word in _ORDERS else self.key(end)
            start = end + (word not in _ORDERS)
            # Whether a better number is a higher one is not known.
            if (direction := _ORDERS.get(verb) or _MOVES.get(verb)) and (scale or verb[:6] not in ("improv", "worsen")):
                start += self.key(start) == "by"
                amounts = [Reading[s.Expression](s.Constant(Fraction(1)), start + 1)] * (self.key(start) == "a")
                for amount, close, more in amounts or self.typed(start, None):
                    close += bool(scale) and self.key(close) in _STEPS
                    yield Reading((s.Adjust(number, direction, amount),), close, cost + more)
        for amount, end, cost in self.typed(at + 1, None) if word in ("add", "subtract", "deduct") else ():
            for number, close, more in self.factors(end + 1) if self.key(end) in ("to", "from") else ():
                if isinstance(number, s.NumberOf) and not self.lexicon.vocabulary.scale_of(number):
                    yield Reading((s.Adjust(number, "up" if word == "add" else "down", amount),), close, cost + more)
        for kinds, end, _ in self.kinds(at + 1) if word == "remove" else ():
            owners = self.things(end + 1) if self.key(end) == "from" else [Reading(self.pronoun(at), end)]
            for owner, close, cost in owners if self.lexicon.vocabulary.states >= {*kinds} else ():
                yield Reading(tuple(s.Is(owner, kind, False) for kind in kinds), close, cost)


_BECOMING: dict[tuple[str, ...], tuple[str, ...]] = {
    **dict.fromkeys([("is",), ("becomes",), ("become",), ("is", "now")], ("is",)),
    **dict.fromkeys([("is", "no", "longer"), ("stops", "being"), ("stop", "being")], ("is", "not")),
    **dict.fromkeys([("ceases", "to", "be"), ("cease", "to", "be")], ("is", "not")),
}


def _is_a_fact(said: s.Condition) -> bool:
    return isinstance(said, s.Is | s.Related) or (isinstance(said, s.Compare) and isinstance(said.right, s.Level))


def _negated(said: s.Condition) -> s.Condition:
    return replace(said, positive=False) if isinstance(said, s.Related | s.Gets) else said
