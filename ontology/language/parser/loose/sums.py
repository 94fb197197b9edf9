"""Sums in words: `its melee total`, `the number of Units …`, `…, rounded up`, `the distance between them`."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.language.parser.grammar.primitives import Mention, Reading
from rulewright.ontology.language.parser.grammar.printed_numbers import printed_at
from rulewright.ontology.language.parser.lexer import starts
from rulewright.ontology.language.parser.loose.descriptions import LOOSE
from rulewright.ontology.language.parser.loose.possessives import PossessiveGrammar
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import walk

_EXTREMES: dict[str, s.Operator] = {"higher": "max", "greater": "max", "lower": "min", "lesser": "min"}
_GATHERED: dict[str, s.AggregateOp] = {
    **dict.fromkeys(("total", "combined", "sum"), "total"),
    **dict.fromkeys(("highest", "greatest"), "greatest"),
    **dict.fromkeys(("lowest", "least"), "least"),
}
_MARGINS: dict[str, s.Operator] = {"more": "+", "higher": "+", "less": "-", "lower": "-"}
_SHARES = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_CAPS: dict[s.Operator, str] = {
    "min": "maximum, max, up to, at most, capped at, never above, not above, never more than, no more than, "
    "not more than",
    "max": "minimum, min, at least, never below, not below, never less than, no less than, not less than",
}


class LooseSums(PossessiveGrammar):
    def sums(self, at: int) -> list[Reading[s.Expression]]:
        """Also `…, rounded up` and `…, to a maximum of 2`."""
        found = list(super().sums(at))
        for value, end, cost in (each for each in found if not isinstance(each.value, s.Constant)):
            bracketed = self.key(at) == "(" and any(each.end == end for each in self.factors(at))
            start, end = end, end + (self.key(end) in (",", "("))
            closed = self.key(start) != "(" or self.key(end + 2) == ")"
            if closed and self.key(end) in ("round", "rounded", "rounding") and self.key(end + 1) in ("up", "down"):
                rounded = s.Arithmetic("ceil" if self.key(end + 1) == "up" else "floor", (value,))
                if not bracketed and _ends_in(value, "-", "/"):
                    self._doubt_reach(end, end + 2)
                else:
                    found.append(Reading(rounded, end + 2 + (self.key(start) == "("), cost + LOOSE))
            for (operator, cap), close, more in self.caps(start):
                # A penalty's maximum is its greatest size.
                below = isinstance(cap, s.Constant) and cap.value < 0
                capped = s.Arithmetic("max" if below else operator, (value, cap))
                if _is_penalty(value) and isinstance(cap, s.Constant) and cap.value > 0:
                    words = [each for each in self.tokens[start:close] if each.key[0].isdigit()][:1]
                    signed = f"-{self.line.words(words)}" if operator == "min" else None
                    self.doubt(
                        "this sum is never above 0", words or self.tokens, "give a penalty's limit its sign", signed
                    )
                elif not bracketed and _ends_in(value, "+" if capped.operator == "max" else "+-", "count"):
                    self._doubt_reach(end, close)
                else:
                    found.append(Reading(capped, close, cost + more + LOOSE))
        return found

    def caps(self, at: int) -> Iterator[Reading[tuple[s.Operator, s.Expression]]]:
        """`to a maximum of 2`, `(max 2)`, `but never less than 1`. In a condition, the last is a second test."""
        opening = self.key(at) if self.key(at) in (",", "(", "and") else ""
        at += bool(opening)
        at += starts(self.tokens, "up", "to", "a", at=at)
        led = self.key(at) in ("to", "with") and self.key(at + 1) == "a"
        for operator, wordings in _CAPS.items() if led or not self.testing else ():
            for words in (each.split() for each in wordings.split(", ")):
                start = at + 2 * led + len(words)
                if starts(self.tokens, *words, at=at + 2 * led):
                    start += self.key(start) == "of"
                    fraction = self.key(start + 1) == "/" and self.tokens[start].end == self.tokens[start + 1].start
                    halves = [each for each in self.sums(start) if each.end == start + 3] if fraction else []
                    for cap, end, cost in halves or self.factors(start):
                        if opening != "(" or self.key(end) == ")":
                            yield Reading((operator, cap), end + (opening == "("), cost)

    def _doubt_reach(self, start: int, end: int) -> None:
        hint = "put brackets round the part that it is for"
        message = "this could be for the whole sum, or for its last part"
        self.doubt(message, self.tokens[start:end], hint)

    def _factor(self, at: int) -> Iterator[Reading[s.Expression]]:
        yield from super()._factor(at)
        yield from (each._replace(cost=each.cost + LOOSE) for each in self._in_words(at))

    def _in_words(self, at: int) -> Iterator[Reading[s.Expression]]:
        """A number with no `the`; `the distance between them`; `the number of Units …`; `the higher of A and B`."""
        parts, share = (
            self._numeral(at) or Fraction(self.key(at) == "a"),
            _SHARES.get(self.key(at + 1).removesuffix("s")),
        )
        for whole, end, cost in self.factors(at + 3) if parts and share and self.key(at + 2) == "of" else ():
            several = whole if parts == 1 else s.Arithmetic("*", (whole, s.Constant(parts)))
            yield Reading(s.Arithmetic("/", (several, s.Constant(Fraction(share or 1)))), end, cost)
        sign = _MARGINS.get(self.key(at + 1)) if parts and self.key(at + 2) == "than" and not self.testing else None
        for other, end, cost in self.factors(at + 3) if sign else ():  # `1 less than its steps`
            if sign and not self.lexicon.vocabulary.scale_of(other):
                yield Reading(s.Arithmetic(sign, (other, s.Constant(parts))), end, cost)
        if self.key(at) != "the":
            label = self.labels.get(self.key(at)[:-2]) if self.labels and self.key(at).endswith("'s") else None
            yield from self._number_of(Mention("back", (self.tokens[at],), (), label), at, 0) if label else ()
            for name, value in self.values.items():
                if name.casefold() == self.key(at):
                    yield Reading(value, at + 1)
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
        yield from self._gathered(at + 1)
        if self.key(at + 1) == "difference" and self.key(at + 2) in ("between", "in"):
            yield from self.gaps(at + 3)
        rolled = [
            each for each in dict.fromkeys(self.values.values()) if isinstance(each, s.EventValue) and not each.scale
        ]
        if len(rolled) == 1 and self.key(at + 1) in ("roll", "result", "score", "number") and self.key(at + 2) != "of":
            yield Reading(rolled[0], at + 2, LOOSE)
        if self.key(at + 1) in _EXTREMES and self.key(at + 2) == "of":
            for first, end, cost in self.typed(at + 3, None):
                for second, close, more in self.factors(end + 1) if self.key(end) == "and" else ():
                    yield Reading(s.Arithmetic(_EXTREMES[self.key(at + 1)], (first, second)), close, cost + more)

    def gaps(self, at: int) -> Iterator[Reading[s.Expression]]:
        """How far apart two sums are, whichever is the greater: `A and B`, or `their altitudes`."""
        pairs = [each for each in self.separated(at, lambda at: self.typed(at, None), "and") if len(each.value) == 2]
        plurals = (self.after(n + 1, self.key(n)[:-1]) for n in range(at + 1, at + 4) if self.key(n).endswith("s"))
        views = (self, *plurals) if self.key(at) == "their" else ()
        for number, end, _ in dict.fromkeys(each for view in views for each in view._amounts_of("", at + 1)):
            both = tuple(replace(number, things=(self.pronoun(at, each),)) for each in ("former", "latter"))
            pairs.append(Reading(both, end))
        for (one, other), end, cost in pairs:
            if not any(isinstance(each, s.Dice) for each in walk((one, other))):
                ways = s.Arithmetic("-", (one, other)), s.Arithmetic("-", (other, one))
                yield Reading(s.Arithmetic("max", ways), end, cost)

    def _several(self, article: int) -> Iterator[Reading[str]]:
        """The new thing in `… of Guns in Woods` or `… of all its Guns`, after the word at this place."""
        view = self.after(0)
        start = article + 1 + (self.key(article + 1) in ("all", "any", "the", "of"))
        own = list(view.members(start)) if self.key(start) in ("its", "their") else []
        own += (
            each
            for at in {start, article + 1}
            for owner, end in view._owners(at)
            for each in view._belonging_to(owner, end)
        )
        for noun in (*view.nouns((self.tokens[start - 1]._replace(key="a"),), start), *own):
            yield from (noun, *view.described(noun))

    def _count(self, article: int) -> Iterator[Reading[s.Expression]]:
        for thing, end, cost in self._several(article):
            yield Reading(s.Aggregate("count", None, (thing,), s.Body((), ())), end, cost)

    def _gathered(self, at: int) -> Iterator[Reading[s.Expression]]:
        """After `the`: `total strength of its Units`, `highest move of the Guns next to it`."""
        start = at + 1 + 2 * starts(self.tokens, "of", "the", at=at + 1)
        for number, end, _ in self._own_numbers("", start) if self.key(at) in _GATHERED else ():
            plain = _GATHERED[self.key(at)] != "total" or not self.lexicon.vocabulary.scale_of(number)
            for thing, close, cost in self._several(end) if self.key(end) == "of" and plain else ():
                noun = self.mentions[self.mentions[thing].head or thing]
                if self.is_plural(noun) or self.key(end + 1) in ("all", "any"):
                    value = s.NumberOf(number.number, (thing,))
                    yield Reading(s.Aggregate(_GATHERED[self.key(at)], value, (), s.Body((), ())), close, cost)

    def _for_each(self, amount: s.Constant, at: int) -> Iterator[Reading[s.Expression]]:
        yield from super()._for_each(amount, at)
        if self.key(at) not in ("each", "every"):
            return
        counts = list(self._count(at))
        for count, end, cost in list(counts):
            if self.key(end) in ("after", "beyond") and starts(self.tokens, "the", "first", at=end + 1):
                others = s.Arithmetic("-", (count, s.Constant(Fraction(1))))
                counts.append(Reading(s.Arithmetic("max", (others, s.Constant(Fraction(0)))), end + 3, cost))
        for count, end, cost in (*counts, *(each._replace(cost=each.cost + LOOSE) for each in self._lots(at + 1))):
            yield Reading(count if amount.value == 1 else s.Arithmetic("*", (amount, count)), end, cost + LOOSE)

    def _lots(self, at: int) -> Iterator[Reading[s.Expression]]:
        """After `for every`: `point of damage`, `3 men`, `2 Guns within 6"`. Only whole lots count."""
        at += self.key(at) == "full"
        size = self._numeral(at)
        if size is None and at < len(self.tokens) and (length := printed_at(self.line, self.tokens, at)):  # `40cm`
            size = length[0].value
        at += size is not None
        start = at + 2 * (self.key(at).removesuffix("s") in ("point", "level") and self.key(at + 1) == "of")
        found = [Reading[s.Expression](*each) for each in self._amounts_of(self.pronoun(at - 1), start)]
        for number, end, _ in self._amounts_of("", start):
            for owner, close, cost in self.things(end + 1) if self.key(end) == "of" else ():
                found.append(Reading(replace(number, things=(owner,)), close, cost))
        found += self._possessed(start) if start > at else ()  # `point of its rating`
        found += self._possessed(at + 1) if self.key(at) == "of" else ()  # `of the firer's hits`
        of = at + (self.key(at) in ('"', "inches", "cm"))
        found += self.factors(of + 1) if size and self.key(of) == "of" else ()  # `4" of the target's move`
        found += [each._replace(end=each.end + 2) for each in found if starts(self.tokens, "it", "has", at=each.end)]
        for value, end, cost in list(found):
            first = starts(self.tokens, "the", "first", at=end + 1)
            floor = Fraction(1) if first else self._numeral(end + 1)
            if self.key(end) in ("above", "over", "beyond", "after") and floor is not None:
                excess = s.Arithmetic("-", (value, s.Constant(floor)))
                found.append(Reading(s.Arithmetic("max", (excess, s.Constant(Fraction(0)))), end + 2 + first, cost))
        for value, end, cost in (*found, *(self._count(at - 1) if size else ())):
            lots = s.Arithmetic("floor", (s.Arithmetic("/", (value, s.Constant(size))),)) if size else value
            yield Reading(lots, end, cost)

    def exact_numbers(self, subject: str, at: int) -> Iterator[Reading[s.NumberOf]]:
        return super()._own_numbers(subject, at)

    def _own_numbers(self, subject: str, at: int) -> Iterator[Reading[s.NumberOf]]:
        """Also in the singular: `loses 1 wound`."""
        found = list(self.exact_numbers(subject, at))
        yield from found
        for last in range(at, min(at + 3, len(self.tokens))) if not found else ():
            word = self.key(last)
            for plural in (f"{word}s", f"{word}es", f"{word[:-2]}ves", f"{word[:-1]}ies", f"{word[:-2]}en"):
                yield from self.after(last + 1, plural).exact_numbers(subject, at)
            if word.endswith("s") and self.key(at - 1) in ("the", "their"):  # `the sum of the ratings of …`
                yield from self.after(last + 1, word[:-1]).exact_numbers(subject, at)

    def _amounts_of(self, subject: str, at: int) -> Iterator[Reading[s.NumberOf]]:
        """Those of its numbers that are on no scale."""
        return (each for each in self._own_numbers(subject, at) if not self.lexicon.vocabulary.scale_of(each.value))

    def _number_of(self, owner: Mention, end: int, extra: int) -> Iterator[Reading[s.Expression]]:
        """Also `its melee total`."""
        yield from super()._number_of(owner, end, extra)
        purpose, close = self.lexicon.purposes.longest(self.tokens, end + 1) or ("", 0)
        if purpose and self.key(close) in ("total", "multiplier"):
            operation: s.Operation = "add" if self.key(close) == "total" else "multiply"
            for against, last, cost in self.opponents(close + 1):
                yield Reading(s.ModifierTotal(operation, purpose, self.mention(owner), against), last, cost + LOOSE)


def _ends_in(value: s.Expression, signs: str, operator: str) -> bool:
    """Whether a sum's last term follows one of these signs, and has that operator in it."""
    if not isinstance(value, s.Arithmetic) or value.operator not in tuple(signs):
        return False
    return any(getattr(each, "operator", "") == operator for each in walk(value.operands[-1]))


def _is_penalty(value: s.Expression) -> bool:
    first = value.operands[0] if isinstance(value, s.Arithmetic) and value.operator == "*" else None
    return isinstance(first, s.Constant) and first.value < 0
