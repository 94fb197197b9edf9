"""A rule or a doubt as a writer would put it: with pronouns, each subject said once, and no needless label."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from rulewright.ontology.language import english
from rulewright.ontology.language.printer.statement_printer import Phrasebook, is_plain_denial
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING
from rulewright.ontology.model.book import Doubt, Rule
from rulewright.ontology.model.traversal import own_things, substitute, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.wording.plain_english import PlainEnglish
from rulewright.queries.wording.questions import inverted

T = TypeVar("T")
# Labels that cannot stand alone after "the", as "the attacker" can.
_ADJECTIVES = english.word_set("far free fresh further last late middle near new next old only open steady taken")
_POSSESSED = re.compile(r"the ((?:(?!the )[^_])+) of _")
# Stands for a subject that was said with the last verb.
_AS_BEFORE = "\0"


class Fluent(PlainEnglish):
    """Words one `whole` rule or phrase, which it first looks through to see how its things can be told apart."""

    def __init__(self, vocabulary: Vocabulary, things: Iterable[s.Variable], whole: object) -> None:
        super().__init__(vocabulary, things)
        unknown = list(walk(s.UNKNOWN)) if s.UNKNOWN in walk(whole) else []
        nodes = [each for each in walk(whole) if each not in unknown]
        self._things |= {each.name: each for each in nodes if isinstance(each, s.Variable)}
        self._mentions = Counter(name for node in nodes for name in own_things(node))
        # A thing that is counted or summed over may be one that the rule has named already.
        sums = [each for each in nodes if isinstance(each, s.Aggregate)]
        self._gathered = {each.name for each in walk(tuple(sums)) if isinstance(each, s.Variable)}
        self._mentions.update(self._gathered)
        self._in_sum, self._was_subject, self._just_said = False, False, ""

    def thing(self, name: str) -> str:
        thing = self._things.get(name)
        if name == self._just_said:
            self._just_said = ""
            return _AS_BEFORE
        if thing is None:
            return name
        label, first = name.partition("#")[0], name not in self._mentioned
        if self._is_alone(name) and not self._in_sum:
            pronoun, self._was_subject = self._was_subject, True
            if pronoun:
                return "it"
        self._mentioned.add(name)
        noun, short, rivals = self.noun(thing.kinds), self._short_noun(name), self._rivals(name)
        another = any(self._is_another(name, each) for each in self._mentioned.intersection(rivals))
        brought = f"another {noun}" if another else english.with_article(noun)
        if thing.is_whoever:
            named = self._mentioned.intersection(rivals)
            return f"that {short}" if not first else f"any {noun}" if named else english.with_article(noun)
        if not rivals or (self._mentions[name] < 2 and first):
            return brought if first else f"the {short}"
        if not thing.labelled:
            return english.with_article(noun) if first else f"the {noun}"
        if label in ("one", "other"):
            bringing, referring = ("one", "first") if label == "one" else ("another", "other")
            return f"{bringing} {noun}" if first else f"the {referring} {short}"
        if label == "each":
            return brought if first else f"that {short}"
        called = f"{label} {short}" if label in _ADJECTIVES else label
        if english.is_plural(label):
            called = f"“{label}” {short}" if any(map(self._lacks_label, rivals)) else short
        return brought + f" (the {called})" * (called != short) if first else f"the {called}"

    def sum(self, value: s.Expression, within: int = 0) -> str:
        if isinstance(value, s.EventValue):
            self._was_subject = False
        if isinstance(value, s.NumberOf) and self.vocabulary.signatures["number", value.number].symmetric:
            # "Another" cannot come before the one that it differs from.
            value = replace(value, things=tuple(sorted(value.things, key=self._is_a_new_other)))
        if isinstance(value, s.NumberOf | s.ModifierTotal) and len(owners := list(own_things(value))) == 1:
            found = _POSSESSED.fullmatch(Phrasebook(self.vocabulary).sum(substitute(value, {owners[0]: "_"})))
            if found and self._is_alone(owners[0]) and owners[0] in self._mentioned:
                return f"its {found[1]}"
        outer, self._in_sum = self._in_sum, True
        words = super().sum(value, within)
        self._in_sum = outer
        return words

    def condition(self, condition: s.Condition) -> str:
        """Sides of an `or` that share their subject, and no more, say it once."""
        match condition:
            case s.Compare(">", s.Aggregate("count", _, _, scope), s.Constant(0)) if scope.conditions:
                self._enter(scope)
                return self.scope(scope, bracketed=True)
            case s.Absent(s.Body((), [s.Compare(left=left) as test])) if not is_plain_denial(condition):
                subject, verb = self.sum(left), self.is_or_are(left)
                rest = self.statement(test).removeprefix(f"{self.sum(left)} {verb} ")
                return f"{subject} {verb} not known to be {rest}"
        if isinstance(condition, s.AnyOf) and all(len(each.conditions) == 1 for each in condition.scopes):
            sides = [each.conditions[0] for each in condition.scopes]
            subjects, verbs = {*map(_subject, sides)}, {(type(e), getattr(e, "relation", "")) for e in sides}
            if len(subjects) == 1 and None not in subjects and len(verbs) > 1:
                return " or ".join(self.clauses(sides, self.condition, "or"))
        return super().condition(condition)

    def scope(self, scope: s.Body, bracketed: bool = False) -> str:
        if any(isinstance(each, s.AnyOf) for each in scope.conditions):
            return super().scope(scope, bracketed)
        clauses = self.clauses(scope.conditions, self.condition)
        return f"({_joined(clauses)})" if bracketed and scope.conditions[1:] else _joined(clauses)

    def conditions(self, conditions: Sequence[s.Condition]) -> str:
        """Denials of several kinds of one thing are said as one: `it is not Shaken or Routing`."""

        def words(group: Sequence[s.Condition]) -> str:
            kinds = [self.kind(node.kind) for node in walk(tuple(group[1:])) if isinstance(node, s.Is)]
            return english.listed([self.condition(group[0]), *kinds], "or")

        return _joined(self.clauses([tuple(group) for _, group in groupby(conditions, _denied_thing)], words))

    def clauses(self, parts: Sequence[T], words: Callable[[T], str], joint: str = "and") -> list[str]:
        """Neighbours with one subject share it: `it may advance and may rush`."""
        runs: list[list[str]] = []
        last = None
        for part in parts:
            subject = _subject(part)
            self._just_said = subject if subject and subject == last else ""
            text, last = words(part), subject
            if text.startswith(_AS_BEFORE):
                runs[-1].append(text.removeprefix(f"{_AS_BEFORE} "))
            else:
                runs.append([text.replace(_AS_BEFORE, self.thing(subject)) if subject and _AS_BEFORE in text else text])
        self._just_said = ""
        return [_listed(each, joint) for each in runs]

    def _is_a_new_other(self, name: str) -> bool:
        return name in self._things.keys() - self._mentioned and name.partition("#")[0] == "other"

    def _is_alone(self, name: str) -> bool:
        """Only then can `it` mean nothing else."""
        return name in self._things and self._mentions.keys() == {name}

    def _short_noun(self, name: str) -> str:
        """`Unit` for a Routing Unit, and `unit` for an Infantry unit."""
        last = self._things[name].kinds[-1]
        noun = self.noun([last])
        return noun.removeprefix(f"{last} ").partition(" that is ")[0]

    def _rivals(self, name: str) -> list[str]:
        """The other things that its short noun could be taken for."""
        last, short = self._things[name].kinds[-1], self._short_noun(name).casefold()
        kind = last if short == last.casefold() or short.startswith("piece of") else self.vocabulary.root(last)
        others = (each for each in self._things.values() if each.name != name and each.name in self._mentions)
        return [each.name for each in others if any(kind in self.vocabulary.ancestors[own] for own in each.kinds)]

    def _is_another(self, name: str, earlier: str) -> bool:
        """Whether the earlier thing fits its description, and yet cannot be it."""
        both, ancestors = (self._things[name], self._things[earlier]), self.vocabulary.ancestors
        apart = all(each.labelled for each in both) or all(self.vocabulary.is_unit(each.kinds) for each in both)
        fits = all(kind != THING and any(kind in ancestors[own] for own in both[1].kinds) for kind in both[0].kinds)
        # "The other" is left to mean the one that has that label.
        spoken_for = any(each.partition("#")[0] == "other" for each in self._things if each != name)
        return apart and fits and not spoken_for and self._gathered.isdisjoint((name, earlier))

    def _lacks_label(self, name: str) -> bool:
        label = name.partition("#")[0]
        return not self._things[name].labelled or english.is_plural(label)


def _subject(part: object) -> str | None:
    """The thing that a clause starts with, if all of the clause is about it."""
    match part:
        case (first, *_):
            return _subject(first)
        case s.Absent(s.Body(_, (first, *_))) if is_plain_denial(part):
            return _subject(first)
        case s.Is(thing) | s.Gets(thing):
            return thing
        case s.Related(pattern) | s.Acts(_, pattern) | s.Happens(pattern) if pattern.startswith("_ "):
            return next(own_things(part), None)
    return None


def _denied_thing(condition: s.Condition) -> object:
    """The same for conditions that each deny one kind of one thing, and different for all others."""
    match condition:
        case s.Absent(s.Body((), [s.Is(thing)])):
            return thing
    return object()


def _joined(clauses: Sequence[str]) -> str:
    """With commas, where a clause has an `and` or an `or` of its own."""
    return (", and " if any(" or " in each or " and " in each for each in clauses) else " and ").join(clauses)


def _listed(clauses: Sequence[str], joint: str = "and") -> str:
    if clauses[1:] and any(" or " in each or " and " in each for each in clauses):
        return f"{', '.join(clauses[:-1])}, {joint} {clauses[-1]}"
    return english.listed(list(clauses), joint)


def rule_sentence(
    rule: Rule,
    vocabulary: Vocabulary,
    conclusions: Sequence[s.Conclusion] | None = None,
    names: Mapping[str, str] | None = None,
) -> str:
    """A rule as one sentence; with `conclusions`, only that part of it. `names` say what to call other rules."""
    shown = tuple(rule.conclusions if conclusions is None else conclusions)
    say = Fluent(vocabulary, rule.things, (*filter(None, [rule.trigger]), *rule.conditions, *shown))
    opening = f"when {say.trigger(rule.trigger)}" if rule.trigger else "by default" * rule.starting
    bars = [each for each in rule.conditions if isinstance(each, s.Absent) and not is_plain_denial(each)]
    lets = [each for each in rule.conditions if isinstance(each, s.Let)]
    needed = say.conditions([each for each in rule.conditions if each not in (*bars, *lets)])

    def result(conclusion: s.Conclusion) -> str:
        if isinstance(conclusion, s.SwitchOff):
            name = (names or {}).get(conclusion.rule, f"the rule “{conclusion.rule}”")
            return f"{name} does not apply{' at all' * conclusion.everywhere}"
        return say.effect(conclusion) if rule.trigger else say.conclusion(conclusion)

    results = _listed(say.clauses(shown, result))
    parts = [opening, needed and f"if {needed}", "then " * (", " in needed) + results]
    parts += [f"{'and ' * bool(n)}unless {say.scope(each.scope)}" for n, each in enumerate(bars)]
    parts += [f"{'and' if n else 'where'} the {each.name} is {say.sum(each.value)}" for n, each in enumerate(lets)]
    return f"{english.capitalized(', '.join(filter(None, parts)))}."


def doubt_sentence(doubt: Doubt, vocabulary: Vocabulary, *, headed: bool = False) -> str:
    """The open point as a question, and then the note. If `headed`, it starts by saying that it is a doubt."""
    if doubt.about is None:
        return f"Doubtful reading: {doubt.note}" if headed else english.capitalized(doubt.note)
    points, conditions = doubt.about.conclusions, doubt.about.conditions
    say = Fluent(vocabulary, doubt.about.things, (*conditions, *map(_point, points)))
    case = say.conditions(conditions)
    asked = ", and ".join(_asked(say, _point(each), conditions) for each in points)
    question = f"if {case}, {asked}?" if case else f"{asked}?"
    return f"{f'Doubtful: {question}' if headed else english.capitalized(question)} {english.capitalized(doubt.note)}"


def _point(conclusion: s.Conclusion) -> s.Conclusion | s.Expression:
    """A doubt about a number, whatever its value, is kept as that number compared with itself."""
    return conclusion.left if isinstance(conclusion, s.Compare) and conclusion.left == conclusion.right else conclusion


def _asked(say: Fluent, point: s.Conclusion | s.Expression, conditions: Sequence[s.Condition]) -> str:
    if isinstance(point, s.Adjust | s.Happens | s.SwitchOff | s.DiceRule):
        return f"is it so that {say.conclusion(point)}"
    if isinstance(point, s.NumberOf) and point in walk(tuple(conditions)):
        return f"{say.is_or_are(point)} {say.sum(point)} right"
    return inverted(say, point)
