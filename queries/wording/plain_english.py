"""Rules and values in words for someone who has never seen the language. They are for reading, not for reading back."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from rulewright.ontology.language import english
from rulewright.ontology.language.printer.statement_printer import Phrasebook, is_plain_denial
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import TERRAIN, THING, Signature
from rulewright.ontology.model.book import Doubt, Rule
from rulewright.ontology.model.traversal import own_things, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rulings.citations import Citation

NOT_GIVEN = "value not given"
PICKS = {"best": "the one of greatest effect", "highest": "the highest", "lowest": "the lowest"}
# Labels that only tell two things apart: how each is brought in, and how it is referred to.
_ORDINALS = {"one": ("one", "the first"), "other": ("another", "the other")}
# A duty or a ban that has ended, in the singular and the plural.
_LIFTED = {
    "must": ("no longer has to", "no longer have to"),
    "may not": ("is no longer forbidden to", "are no longer forbidden to"),
}
_PARTICIPLE = re.compile(r"\w\w[^e\W]ed$")
_NO_ARTICLE = re.compile(rf"{_PARTICIPLE.pattern}|[^isu\W]s$")


class PlainEnglish(Phrasebook):
    def kind(self, kind: str) -> str:
        """No article before a participle or a plural."""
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
        if label in _ORDINALS:
            return f"{_ORDINALS[label][not first]} {noun}"
        return f"{english.with_article(noun)} (the {label})" if first else f"the {label}"

    def noun(self, kinds: Sequence[str]) -> str:
        last, root = kinds[-1], self.vocabulary.root(kinds[-1])
        counted = not (self.takes_no_article(last) or _PARTICIPLE.search(last))
        words = " ".join(kinds)
        if not counted and root == THING:
            above = self.vocabulary.ancestors
            tops = (each for each in sorted(above[last] - {last, THING}) if above[each] <= {each, THING})
            root = next((each for each in tops if not self.takes_no_article(each)), root)
        if counted or root != TERRAIN:
            return words if counted else f"{words} {root.lower()}"
        return f"piece of {words}" if last in self.vocabulary.words.mass else f"{words} place"

    def denied(self, relation: str) -> str:
        return super().denied(relation).replace("_ can not ", "_ cannot ", 1)

    def effect(self, effect: s.Conclusion) -> str:
        """`guards are no longer in the Woods`."""
        if isinstance(effect, s.Is):
            verb = self.agreeing("becomes" if effect.positive else "stops", effect.thing)
            return f"{self.thing(effect.thing)} {verb}{'' if effect.positive else ' being'} {self.kind(effect.kind)}"
        number = (
            effect.left if isinstance(effect, s.Compare) else effect.number if isinstance(effect, s.Adjust) else None
        )
        if number and self.is_or_are(number) == "are":
            return re.sub(r" (become|move|go)e?s ", r" \1 ", super().effect(effect), count=1)
        if not isinstance(effect, s.Related) or not effect.relation.startswith("_ "):
            return super().effect(effect)
        return self.changed(s.affirmed(effect), "now" if effect.positive else "no longer")

    def changed(self, statement: s.Statement, adverb: str) -> str:
        """A statement with `now` or `no longer` in its place: after an auxiliary, or else before the verb."""
        if isinstance(statement, s.Acts) and adverb == "no longer" and statement.mode in _LIFTED:
            # "must no longer" would read as a ban.
            subject = statement.things[0]
            lifted = _LIFTED[statement.mode][self.agreeing("is", subject) == "are"]
            return self.fill(self.owning(f"_ {lifted}{statement.action[1:]}", subject), statement.things)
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
        singular = [{"have": "has", "do": "does"}.get(words[0], words[0]), *words[1:]]
        denies = words[1:2] in (["not"], ["no"])
        if denies and adverb == "no longer":
            return f"it is no longer so that {text}"
        auxiliary = words[0] in ("may", "must") or english.takes_not(singular, self.vocabulary.words.lemmas)
        words.insert(int(auxiliary), adverb)
        return " ".join([subject, *words])

    def sum(self, value: s.Expression, within: int = 0) -> str:
        match value:
            case s.Arithmetic("min" | "max" as operator, operands):
                words = ("lesser", "greater") if len(operands) == 2 else ("least", "greatest")
                text = f"the {words[operator == 'max']} of {english.listed([self.sum(each, 2) for each in operands])}"
            case s.Arithmetic("floor" | "ceil" as operator, (operand,)):
                text = f"{self.sum(operand, 3)} rounded {'down' if operator == 'floor' else 'up'}"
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

    def condition(self, condition: s.Condition) -> str:
        """`a Woods or a Marsh`, where the sides of an `or` start with the same words."""
        if isinstance(condition, s.Is) and condition.thing in self._things.keys() - self._mentioned:
            kinds = self._things[condition.thing].kinds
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
            case [s.Is(thing)]:
                return f"{self.thing(thing)} {self.agreeing('is', thing)} "
            case [s.Related(relation, subject, third=None)] if relation.endswith(" _"):
                return self.clause(relation.removesuffix(" _"), (subject,)) + " "
        return ""


def signature_phrase(signature: Signature, vocabulary: Vocabulary) -> str:
    """`a Unit charges another Unit`."""
    say, kinds, seen, words = PlainEnglish(vocabulary), iter(signature.kinds), set(), []
    pattern = f"_ may{signature.pattern[1:]}" if signature.sort == "action" else signature.pattern
    for word in pattern.split(" "):
        if word == "_":
            kind = next(kinds)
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


def rule_sentence(
    rule: Rule,
    vocabulary: Vocabulary,
    conclusions: Sequence[s.Conclusion] | None = None,
    names: Mapping[str, str] | None = None,
) -> str:
    """A rule as one sentence; with `conclusions`, only that part of it. `names` say what to call other rules."""
    say = PlainEnglish(vocabulary, rule.things)
    opening = f"when {say.trigger(rule.trigger)}" if rule.trigger else ""
    bars = [each for each in rule.conditions if isinstance(each, s.Absent) and not is_plain_denial(each)]
    lets = [each for each in rule.conditions if isinstance(each, s.Let)]
    needs = []
    for _, group in groupby((each for each in rule.conditions if each not in (*bars, *lets)), _denied_thing):
        first, *others = group
        kinds = [say.kind(node.kind) for node in walk(tuple(others)) if isinstance(node, s.Is)]
        needs.append(english.listed([say.condition(first), *kinds], "or"))
    needed = (", and " if any(" or " in each for each in needs) else " and ").join(needs)

    def result(conclusion: s.Conclusion) -> str:
        if isinstance(conclusion, s.SwitchOff):
            name = (names or {}).get(conclusion.rule, f"the rule “{conclusion.rule}”")
            return f"{name} does not apply{' at all' * conclusion.everywhere}"
        return say.effect(conclusion) if rule.trigger else say.conclusion(conclusion)

    results = english.listed([result(each) for each in (rule.conclusions if conclusions is None else conclusions)])
    parts = [opening, needed and f"if {needed}", results]
    parts += [f"{'and ' * bool(n)}unless {say.scope(each.scope)}" for n, each in enumerate(bars)]
    parts += [f"{'and' if n else 'where'} the {each.name} is {say.sum(each.value)}" for n, each in enumerate(lets)]
    return f"{english.capitalized(with_printed_signs(', '.join(filter(None, parts))))}."


def with_printed_signs(sentence: str) -> str:
    for sign, printed in ((" * ", " × "), (" / ", " ÷ "), (" - ", " − "), (" worth x ", " worth × ")):
        sentence = sentence.replace(sign, printed)
    return sentence


def _denied_thing(condition: s.Condition) -> object:
    """The same for conditions that each deny one kind of one thing, and different for all others."""
    match condition:
        case s.Absent(s.Body((), [s.Is(thing)])):
            return thing
    return object()


def doubt_sentence(doubt: Doubt, vocabulary: Vocabulary) -> str:
    """The note, after the point that it is about."""
    if doubt.about is None:
        return f"Doubtful reading: {doubt.note}"
    say = PlainEnglish(vocabulary, doubt.about.things)
    points = doubt.about.conclusions
    # A doubt about a number, whatever its value, is kept as that number compared with itself.
    numbers = [each.left for each in points if isinstance(each, s.Compare) and each.left == each.right]
    point = f"about {say.sum(numbers[0])}" if numbers else f"whether {' and '.join(map(say.conclusion, points))}"
    conditions = say.scope(s.Body((), doubt.about.conditions))
    return f"Doubtful {point}{' if ' * bool(conditions)}{conditions}: {doubt.note}"


def page_words(page: str | None) -> str:
    """`p. 12`, `pp. 45 and 33`, or nothing."""
    return Citation("", "", page, "").pages


def amount_words(operation: s.Operation, amount: Fraction) -> str:
    """`+2`, `−1`, `×2/3`."""
    return f"×{amount}" if operation == "multiply" else f"{'+' if amount >= 0 else '−'}{abs(amount)}"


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
