"""Rules and values in words for someone who has never seen the language. They are for reading, not for reading back."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.language import english
from rulewright.ontology.language.printer.statement_printer import is_plain_denial, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import NUMBER, TERRAIN, THING, Signature
from rulewright.ontology.model.traversal import own_things
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rulings.citations import Citation
from rulewright.queries.wording.figures import mixed
from rulewright.queries.wording.spoken_english import Spoken

NOT_GIVEN = "value not given"
PICKS = {"best": "the one of greatest effect", "highest": "the highest", "lowest": "the lowest"}
# Labels that only tell two things apart: how each is brought in, and how it is referred to.
_ORDINALS = {"one": ("one", "the first"), "other": ("another", "the other")}
# A duty or a ban that has ended, in the singular and the plural.
_LIFTED = {
    "must": ("no longer has to", "no longer have to"),
    "may not": ("is no longer forbidden to", "are no longer forbidden to"),
}
# Each sign as it is printed, and how tightly it binds.
_SIGNS = {"+": ("+", 1), "-": ("−", 1), "*": ("×", 2), "/": ("÷", 2)}
_PARTICIPLE = re.compile(r"\w\w[^e\W]ed$")
_NO_ARTICLE = re.compile(rf"{_PARTICIPLE.pattern}|[^isu\W]s$")


class PlainEnglish(Spoken):
    def kind(self, kind: str) -> str:
        """No article before a participle or a plural."""
        if phrase := self.vocabulary.words.phrases.get(kind):
            return phrase
        return kind if self.takes_no_article(kind) or _NO_ARTICLE.search(kind) else english.with_article(kind)

    def thing(self, name: str) -> str:
        """`a Mounted unit`, where the kind alone is no count noun; `another Unit` for one that is only `(other)`."""
        thing, first = self._things.get(name), name not in self._mentioned
        if thing is None:
            return name
        self._mentioned.add(name)
        noun, label = self.noun(thing.kinds), name.partition("#")[0]
        if not thing.labelled:
            return english.with_article(noun) if first else f"the {noun}"
        if thing.is_whoever:
            return f"{'any' if first else 'that'} {noun}"
        if label in _ORDINALS:
            return f"{_ORDINALS[label][not first]} {noun}"
        return f"{english.with_article(noun)} (the {label})" if first else f"the {label}"

    def noun(self, kinds: Sequence[str]) -> str:
        last, root = kinds[-1], self.vocabulary.root(kinds[-1])
        if made_up := [each for each in kinds if each in self.vocabulary.words.phrases]:
            others = [each for each in kinds if each not in made_up] or self.vocabulary.parents[made_up[0]][:1]
            return f"{self.noun(others)} that is {english.listed([self.kind(each) for each in made_up])}"
        counted = not (self.takes_no_article(last) or _PARTICIPLE.search(last))
        words = " ".join(kinds)
        if kinds[1:] and last.partition(" ")[0].casefold() in english.PREPOSITIONS:
            return f"{self.noun(kinds[:-1])} {last}"
        if not counted and root == THING:
            above = self.vocabulary.ancestors
            tops = (each for each in sorted(above[last] - {last, THING}) if above[each] <= {each, THING})
            root = next((each for each in tops if not self.takes_no_article(each)), root)
        if counted or root != TERRAIN:
            return words if counted else f"{words} {root.lower()}"
        is_stuff = last in self.vocabulary.words.mass and not _PARTICIPLE.search(last)
        return f"piece of {words}" if is_stuff else f"{words} place"

    def statement(self, statement: s.Statement) -> str:
        """An aside at the end of a subject is closed: `its FP ÷ 2, rounded down, is 3`."""
        text = super().statement(statement)
        if isinstance(statement, s.Compare) and isinstance(statement.left, s.Arithmetic):
            aside = re.search(
                r", (?:rounded \w+|to a m\w+ of [^ ()]+(?: and a m\w+ of [^ ()]+)?)(?= (?:is|was) )", text
            )
            return f"{text[: aside.end()]},{text[aside.end() :]}" if aside else text
        return text

    def effect(self, effect: s.Conclusion) -> str:
        """`guards are no longer in the Woods`."""
        if isinstance(effect, s.Is):
            verb = self.agreeing("becomes" if effect.positive else "stops", effect.thing)
            if effect.positive and (
                effect.kind.partition(" ")[0] in english.PREPOSITIONS or effect.kind in self.vocabulary.words.phrases
            ):
                verb = f"{self.agreeing('is', effect.thing)} now"
            return f"{self.thing(effect.thing)} {verb}{'' if effect.positive else ' being'} {self.kind(effect.kind)}"
        if isinstance(effect, s.Happens) and effect.arguments:
            *words, place, noun = effect.event.split(" ")
            worked_out = not isinstance(effect.arguments[-1], str | s.Constant | s.Dice | s.Level)
            if worked_out and place == "_" and _measures([place, noun], 0):
                return self.clause(" ".join([*words, noun, "equal to _"]), effect.arguments)
        if isinstance(effect, s.Adjust):
            verb = self.agreeing("moves" if self.vocabulary.scale_of(effect.number) else "goes", effect.number.number)
            return f"{self.sum(effect.number)} {verb} {effect.direction} by {self.sum(effect.amount)}"
        if isinstance(effect, s.Compare) and self.is_or_are(effect.left) == "are":
            return f"{self.sum(effect.left)} become {self.sum(effect.right)}"
        if not isinstance(effect, s.Related) or not effect.relation.startswith("_ "):
            return super().effect(effect)
        return self.changed(s.affirmed(effect), "now" if effect.positive else "no longer")

    def averted(self, effect: s.Conclusion) -> str:
        """`guards do not break`."""
        match effect:
            case s.Is(thing, kind, positive):
                verb = "become" if positive else "stop being"
                return f"{self.thing(thing)} {self.agreeing('does', thing)} not {verb} {self.kind(kind)}"
            case s.Happens(event, arguments) if event.startswith("_ ") and isinstance(arguments[0], str):
                return self.clause(self.denied(event), arguments)
            case s.Adjust(number) | s.Compare(left=s.NumberOf() as number):
                return f"{self.sum(number)} {self.agreeing('does', number.number)} not change by this clause"
            case _:
                return f"it does not follow that {self.effect(effect)}"

    def changed(self, statement: s.Statement, adverb: str) -> str:
        """A statement with `now` or `no longer` in its place: after an auxiliary, or else before the verb."""
        if isinstance(statement, s.Acts) and adverb == "no longer" and statement.mode in _LIFTED:
            # "must no longer" would read as a ban.
            subject = statement.things[0]
            lifted = _LIFTED[statement.mode][self.agreeing("is", subject) == "are"]
            return self.fill(self.owning(f"_ {lifted}{statement.action[1:]}", subject), statement.things)
        if isinstance(statement, s.Related) and statement.positive and statement.relation.startswith("_ "):
            return self._changed_relation(statement, adverb)
        before = set(self._mentioned)
        subject = (
            self.sum(statement.left) if isinstance(statement, s.Compare) else self.thing(next(own_things(statement)))
        )
        self._mentioned = before
        text = self.statement(statement)
        rest = text[len(subject) + 1 :] if text.startswith(f"{subject} ") else ""
        if not rest:
            return f"{adverb} {text}"
        words = rest.split(" ")
        if words[1:2] in (["not"], ["no"]) and adverb == "no longer":
            return f"it is no longer so that {text}"
        words.insert(int(words[0] in ("may", "must", *english.AUXILIARIES)), adverb)
        return " ".join([subject, *words])

    def _changed_relation(self, fact: s.Related, adverb: str) -> str:
        """What a thing has done cannot be undone, so it only stops counting."""
        verb, *rest = words = self.owning(fact.relation, fact.subject).split(" ")[1:]
        if not english.takes_not(words, self.vocabulary.words.lemmas):
            at = english.verb_at(words)
            words = [adverb, *words[:at], self.agreeing(words[at], fact.subject), *words[at + 1 :]]
        elif verb == "has" and adverb == "no longer":
            words = [adverb, self.agreeing("counts", fact.subject), "as having", *rest]
        elif verb == "is" and rest[:1] == ["already"]:
            words = [adverb, self.agreeing("counts", fact.subject), "as", *rest]
        else:
            needless = adverb == "now" and rest[:1] == ["just"]
            words = [self.agreeing(verb, fact.subject), *[adverb] * (not needless), *rest]
        return self.fill(" ".join(["_", *words]), fact.things)

    def trigger(self, trigger: s.Happens) -> str:
        """`rolls a number (the roll)`, or `takes some damage`."""
        words, arguments, places = trigger.event.split(" "), iter(trigger.arguments), []
        for at in (at for at, word in enumerate(trigger.event.split(" ")) if word == "_"):
            value = next(arguments)
            if not isinstance(value, s.EventValue):
                places.append(value)
                continue
            measures = _measures(words, at) and not value.scale
            noun = words[at + 1] if measures else value.scale or "number"
            words[at] = "some" if measures else english.with_article(noun)
            words[at + measures] += f" (the {value.name})" * (value.name != noun)
        return self.clause(" ".join(words), places)

    def sum(self, value: s.Expression, within: int = 0) -> str:
        match value:
            case s.Constant(amount, "") if mixed(amount) != str(amount):
                return mixed(amount)
            case s.Arithmetic("min" | "max") if limited := self._limited(value):
                text = limited
            case s.Arithmetic("min" | "max" as operator, operands):
                words = ("lesser", "greater") if len(operands) == 2 else ("least", "greatest")
                text = f"the {words[operator == 'max']} of {english.listed([self.sum(each, 3) for each in operands])}"
            case s.Arithmetic("-", (s.Constant(zero), operand)) if zero == 0:
                text = f"minus {self.sum(operand, 2)}"
            case s.Arithmetic(operator, (left, right)) if operator in _SIGNS:
                sign, binds = _SIGNS[operator]
                text = f"{self.sum(left, binds)} {sign} {self.sum(right, binds + 1)}"
                return f"({text})" if binds < within else text
            case s.Arithmetic("floor" | "ceil" as operator, (operand,)):
                comma = "," * isinstance(operand, s.Arithmetic)
                text = f"{self.sum(operand, 2)}{comma} rounded {'down' if operator == 'floor' else 'up'}"
            case s.Arithmetic("allocate", operands):
                wounds, worth, toughness, taken = (self.sum(each, 2) for each in operands)
                text = (
                    f"the damage done by {wounds}, each worth {worth} and put on one model that can take {toughness}, "
                    f"after {taken}, with any excess lost"
                )
            case s.Aggregate(operator, gathered, over, scope) if value != s.UNKNOWN:
                self._enter(scope)
                lead = f"the {'sum' if operator == 'total' else operator} of "
                head = self.sum(gathered, 2) if gathered else "every " + self.thing(over[0]).partition(" ")[2]
                return f"({lead}{head}{' where ' * bool(scope.conditions)}{self.scope(scope)})"
            case s.Lookup(table, str(column), keys, under=None):
                row = english.listed([self._place(key, 3) for key in keys])
                text = f"the “{column}” value in the table “{table}” for {row}"
            case _:
                return super().sum(value, within)
        return f"({text})" if within else text

    def _limited(self, value: s.Arithmetic) -> str | None:
        """`its FP − 3, to a minimum of 0`, where a least or greatest only keeps a sum within fixed limits."""
        limits: list[str] = []
        inner: s.Expression = value
        while isinstance(inner, s.Arithmetic) and inner.operator in ("min", "max") and len(inner.operands) == 2:
            limit, rest = sorted(inner.operands, key=lambda each: not isinstance(each, s.Constant))
            # Of a target, "a minimum of 2+" could mean either way.
            if not isinstance(limit, s.Constant) or limit.notation == "+":
                break
            limits.append(f"a {'minimum' if inner.operator == 'max' else 'maximum'} of {self.sum(limit)}")
            inner = rest
        return f"{self.sum(inner)}, to {' and '.join(limits[::-1])}" if limits else None

    def _gets(self, gets: s.Gets) -> str:
        """`gets Shock (+2 to melee)`; or just `gets +2 to melee`, where the rule gave the modifier no name."""
        if gets.worth is None:
            words, name = super()._gets(gets), gets.modifier
            if name in self.vocabulary.modifiers and is_unnamed(name):
                called = modifier_called(name)
                return re.sub(rf"(?:(?<= get )|(?<= gets )){re.escape(term(name))}", lambda _: called, words, count=1)
            return words
        subject = f"{self.thing(gets.thing)} {self.agreeing('gets', gets.thing)}"
        purposes = (
            self.vocabulary.modifiers[gets.modifier].purposes if gets.modifier in self.vocabulary.modifiers else ()
        )
        serves = gets.purpose or (purposes[0] if len(purposes) == 1 else None)
        purpose = f" to {serves}" if serves else ""
        against = f" against {self.thing(gets.against)}" if gets.against else ""
        if not isinstance(gets.worth, s.Constant):
            how = "multiplying by" if gets.operation == "multiply" else "worth"
            return f"{subject} {gets.modifier}{purpose}{against}, {how} {self.sum(gets.worth)}"
        size = self.sum(replace(gets.worth, value=abs(gets.worth.value)))
        amount = f"{'×' * (gets.operation == 'multiply')}{'−' * (gets.worth.value < 0)}" or "+"
        if is_unnamed(gets.modifier) and purpose:
            return f"{subject} {amount}{size}{purpose}{against}"
        return f"{subject} {gets.modifier} ({amount}{size}{purpose}){against}"

    def condition(self, condition: s.Condition) -> str:
        """`a Woods or a Marsh`, where the sides of an `or` start with the same words."""
        if isinstance(condition, s.Is) and condition.thing in self._things.keys() - self._mentioned:
            kinds = self._things[condition.thing].kinds
            if condition.kind in self.vocabulary.game_states:
                return f"there is {condition.kind}"
            if any(condition.kind in self.vocabulary.ancestors[kind] for kind in kinds):
                return f"there is {self.thing(condition.thing)}"
        if isinstance(condition, s.Absent) and is_plain_denial(condition) and len(condition.scope.conditions) > 1:
            denied = [each for each in condition.scope.conditions if isinstance(each, s.Is)]
            thing, all_of = denied[0].thing, english.listed([self.kind(each.kind) for each in denied])
            how = "both" if len(denied) == 2 else "at once"
            return f"{self.thing(thing)} {self.agreeing('is', thing)} not {how} {all_of}"
        if not isinstance(condition, s.AnyOf):
            return super().condition(condition)
        sides = [self.scope(scope, bracketed=True) for scope in condition.scopes]
        heads = [self._head(scope) for scope in condition.scopes]
        if heads[0] and len(set(heads)) == 1 and all(side.startswith(heads[0]) for side in sides[1:]):
            return english.listed([sides[0], *(side.removeprefix(heads[0]) for side in sides[1:])], "or")
        return f"either {' or '.join(sides)}"

    def _head(self, scope: s.Body) -> str:
        match scope.conditions:
            case [s.Is(thing) as point] if not self.is_had(point):
                return f"{self.thing(thing)} {self.agreeing('is', thing)} "
            case [s.Related(relation, subject, third=None)] if relation.endswith(" _"):
                return self.clause(relation.removesuffix(" _"), (subject,)) + " "
        return ""


def in_plain_terms(text: str, phrases: Iterable[tuple[str, str]]) -> str:
    """Statements about individuals, with its phrase in place of each state that the parser made up."""
    for state, phrase in sorted(phrases, reverse=True):
        name = re.escape(term(state))
        text = re.sub(rf"\b(an?|another) {name} (\w+)", rf"\1 \2 that is {phrase}", text)
        text = re.sub(rf"(?<!\w){name}(?!\w)", phrase, text)
    return text


def is_unnamed(modifier: str) -> bool:
    """One that a rule gives as a bare `+1 to hit` goes by the name of that rule, in small letters."""
    return modifier[0].islower()


def modifier_called(modifier: str) -> str:
    return f"the “{modifier.removesuffix(' modifier')}” modifier" if is_unnamed(modifier) else modifier


def _measures(words: Sequence[str], at: int) -> bool:
    """Whether the number in a pattern's place is an amount of the last word, as in `_ takes _ damage`."""
    return at == len(words) - 2 and words[-1] not in ("_", "back", "again", *english.PREPOSITIONS)


def signature_phrase(signature: Signature, vocabulary: Vocabulary) -> str:
    """`a Unit charges another Unit`."""
    say, kinds, seen, words = PlainEnglish(vocabulary), iter(signature.kinds), set(), []
    pattern = f"_ may{signature.pattern[1:]}" if signature.sort == "action" else signature.pattern
    for at, word in enumerate(pattern.split(" ")):
        if word == "_":
            kind = next(kinds)
            if kind == NUMBER and _measures(pattern.split(" "), at):
                words.append("some")
                continue
            noun = say.noun([kind]) if kind in vocabulary.parents else kind
            word = f"another {noun}" if kind in seen else english.with_article(noun)
            seen.add(kind)
        words.append(word)
    return " ".join(words)


def only_one_phrase(signature: Signature, vocabulary: Vocabulary) -> str:
    """`a Unit is in only one Hex at a time`, for a relation that is declared `(at most one)`."""
    noun = PlainEnglish(vocabulary).noun([signature.kinds[-1]])
    before, _, after = signature_phrase(signature, vocabulary).rpartition(f" {noun}")
    return f"{before.rpartition(' ')[0]} only one {noun}{after} at a time"


def page_words(page: str | None) -> str:
    """`p. 12`, `pp. 45 and 33`, or nothing."""
    return Citation("", "", page, "").pages


def amount_words(operation: s.Operation, amount: Fraction) -> str:
    """`+2`, `−1`, `×2/3`."""
    return f"×{mixed(amount)}" if operation == "multiply" else f"{'+' if amount >= 0 else '−'}{mixed(abs(amount))}"


def modifier_values(name: str, vocabulary: Vocabulary, supplied: bool) -> tuple[str, ...]:
    """One phrase for each purpose. `supplied` says that some rule gives the modifier with a value of its own."""
    info = vocabulary.modifiers[name]
    values = []
    for purpose in info.purposes:
        worth = info.worths.get(purpose)
        to = f" to {purpose}" if purpose else ""
        if worth:
            values.append(f"{amount_words(worth.operation, worth.amount)}{to}{', unless the rule says' * supplied}")
        else:
            unvalued = "worth what the rule says" if supplied else NOT_GIVEN
            values.append(f"{to.strip()}: {unvalued}" if to else unvalued)
    return tuple(values)
