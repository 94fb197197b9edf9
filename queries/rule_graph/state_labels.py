"""The words on an arrow of the state diagram, from the side of the unit that changes."""

import re
from collections.abc import Iterator

import simplemma

from rulewright.ontology.language import english
from rulewright.ontology.language.printer.statement_printer import is_plain_denial
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rule_graph.state_routes import Route
from rulewright.queries.wording.plain_english import PlainEnglish
from rulewright.reasoner.compiler.inline_lets import inline_lets

_PARTICIPLES = {verb: verb for verb in ("burst", "cast", "cut", "hit", "hurt", "put", "set", "split")}


class _OfIt(PlainEnglish):
    """Calls the subject `it`, and drops the labels that only tell things apart."""

    def __init__(self, vocabulary: Vocabulary, rule: Rule, subject: str) -> None:
        super().__init__(vocabulary, rule.things)
        self.subject = subject

    def thing(self, name: str) -> str:
        if name == self.subject:
            return "it"
        first, thing = name not in self._mentioned, self._things.get(name)
        alike = [each for each in self._things.values() if thing and each.kinds == thing.kinds]
        if thing is None or [each for each in alike if each.name not in (name, self.subject)]:
            return super().thing(name)
        self._mentioned.add(name)
        return english.with_article(self.noun(thing.kinds)) if first else f"that {self.noun(thing.kinds[-1:])}"

    def sum(self, value: s.Expression, within: int = 0) -> str:
        words = super().sum(value, within)
        return re.sub(r"^the (.+) of it$", r"its \1", words) if isinstance(value, s.NumberOf) else words


def label_of(route: Route, rulebook: Rulebook) -> str:
    """`is burst through, if Shaken or Irregular`, or for a standing rule `while Routing`."""
    vocabulary, rule = rulebook.vocabulary, inline_lets(rulebook.rules[route.rules[0]])
    say = _OfIt(vocabulary, rule, route.subject)
    event = _event(rule.trigger, say) if rule.trigger else ""
    needs = list(_conditions(rule, route, say))
    if route.events > 1:
        needs += _later(route, rulebook)
    # What it is comes first, and so needs no verb.
    needs = sorted(dict.fromkeys(needs), key=lambda each: (each[:6] != "it is ", each[:10] == "it is not "))
    needs = [re.sub(r"^it is (?:an? )?|(?<= or )an? ", "", each) if each[:6] == "it is " else each for each in needs]
    words = (", and " if any(" or " in each for each in needs) else " and ").join(needs)
    bars = [each.scope for each in rule.conditions if isinstance(each, s.Absent) and not is_plain_denial(each)]
    parts = [event, words and f"{'if' if event else 'while'} {words}", *(f"unless {say.scope(each)}" for each in bars)]
    return ", ".join(filter(None, parts)) or "always"


def _later(route: Route, rulebook: Rulebook) -> Iterator[str]:
    """What the later rules of a chain ask for."""
    first = rulebook.rules[route.rules[0]]
    queued, subject = first.conclusions[route.part], route.subject
    for name, following in zip(route.rules[1 : route.events], (*route.rules[2 : route.events], None), strict=True):
        rule = inline_lets(rulebook.rules[name])
        assert rule.trigger and isinstance(queued, s.Happens)
        if subject not in queued.arguments:
            return
        subject = str(rule.trigger.arguments[queued.arguments.index(subject)])
        say = _OfIt(rulebook.vocabulary, rule, subject)
        yield from _conditions(rule, route, say)
        bars = (each for each in rule.conditions if isinstance(each, s.Absent) and not is_plain_denial(each))
        yield from map(say.condition, bars)
        if trigger := following and rulebook.rules[following].trigger:
            queued = next(each for each in rule.conclusions if getattr(each, "event", None) == trigger.event)


def _event(trigger: s.Happens, say: _OfIt) -> str:
    words = trigger.event.split(" ")
    if trigger.arguments[1:] == (say.subject,) and words[0] == words[-1] == "_":
        doer = say._things[str(trigger.arguments[0])]
        if participle := _participle(words[1]):
            by = [] if doer.kinds == (a.UNIT,) else ["by", say.thing(doer.name)]
            return " ".join(["is", participle, *words[2:-1], *by])
    return say.trigger(trigger).removeprefix("it ")


def _participle(verb: str) -> str | None:
    """None for a verb whose participle is not plain to see."""
    base = simplemma.lemmatize(verb, lang="en")
    forms = (f"{base.removesuffix('e')}ed", f"{base}{base[-1]}ed", f"{base[:-1]}ied")
    known = (each for each in forms if each != base and simplemma.lemmatize(each, lang="en") == base)
    return _PARTICIPLES.get(base) or next(known, None) if base != verb else None


def _conditions(rule: Rule, route: Route, say: _OfIt) -> Iterator[str]:
    """Less what goes without saying: that the unit is not yet as it will be, and checks that only keep count."""
    vocabulary = say.vocabulary
    given = {*a.BUILT_IN, *[route.state] * (not route.begins)}
    own = (kind for each in rule.things if each.name == say.subject for kind in each.kinds)
    yield from (f"it is {kind}" for kind in own if kind not in given)
    for condition in rule.conditions:
        if isinstance(condition, s.Absent):
            first = condition.scope.conditions[0]
            not_yet = route.begins and first == s.Is(say.subject, route.through or route.state)
            counting = rule.trigger and vocabulary.is_detail(first) and _is_derived(first, vocabulary)
            if not is_plain_denial(condition) or not_yet or counting:
                continue
        if not (isinstance(condition, s.Is) and condition.thing == say.subject and condition.kind in given):
            yield say.condition(condition)


def _is_derived(condition: object, vocabulary: Vocabulary) -> bool:
    return isinstance(condition, s.Related) and ("relation", condition.relation) in vocabulary.derived
