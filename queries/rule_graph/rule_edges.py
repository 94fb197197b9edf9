"""The links of one rule: what it reads, and what it concludes or implies."""

from collections.abc import Iterator
from functools import cache, partial

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import tables
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rule_graph.elements import How, Link
from rulewright.reasoner.compiler.inline_lets import inline_lets


def level_id(scale: str, level: str) -> str:
    return f"level:{scale}:{level}"


def required_kinds(rule: Rule, thing: str) -> list[str]:
    kinds = [kind for each in rule.things if each.name == thing for kind in each.kinds]
    return kinds + [each.kind for each in rule.conditions if isinstance(each, s.Is) and each.thing == thing]


class Uses:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._members = cache(vocabulary.members)
        self._excluded = cache(partial(excluded_states, vocabulary))
        self.serving: dict[str, list[str]] = {}
        for modifier, info in vocabulary.modifiers.items():
            for purpose in filter(None, info.worths):
                self.serving.setdefault(purpose, []).append(modifier)

    def links(self, rule: Rule, in_force: bool = True) -> list[Link]:
        """A rule that is out of force may look up a table that this edition cannot read."""
        rule, own = inline_lets(rule), f"rule:{rule.name}"
        found = [Link(f"event:{rule.trigger.event}", "triggers", own)] if rule.trigger else []
        sums = [_worked_out(each) for each in rule.conclusions]
        read = (rule.things, rule.trigger.arguments if rule.trigger else (), *rule.conditions, *sums)
        for how, part in _parts(read, "feeds"):
            found += (Link(term, how, own, through) for term, through in self._named(part, in_force))
        for conclusion in rule.conclusions:
            found += (Link(own, *each) for each in self._concluded(rule, conclusion))
        direct = {(each.source, each.how, each.target) for each in found if not each.through}
        return [
            each
            for each in dict.fromkeys(found)
            if not each.through or (each.source, each.how, each.target) not in direct
        ]

    def _named(self, part: object, in_force: bool = False) -> Iterator[tuple[str, str | None]]:
        match part:
            case s.Variable(_, kinds):
                yield from ((f"kind:{kind}", None) for kind in kinds if kind not in a.BUILT_IN)
            case s.Is() | s.Related() | s.Acts() | s.NumberOf():
                yield from ((f"{sort}:{name}", None) for sort, name in terms_of(part, self._vocabulary))
            case s.Gets(_, name, _, purpose):
                for member in self._members(name):
                    if not purpose or {purpose, None}.intersection(self._vocabulary.modifiers[member].purposes):
                        yield f"modifier:{member}", None if member == name else f"kind:{name}"
            case s.ModifierTotal(_, purpose):
                yield from ((f"modifier:{each}", f"purpose:{purpose}") for each in self.serving.get(purpose, ()))
            case s.Level(scale, level):
                yield level_id(scale, level), None
            case s.Lookup(table):
                yield f"table:{table}", None
                for case in tables.cases(self._vocabulary, part) if in_force else ():
                    kinds_tested = (test for tests in case.tests for test in tests if isinstance(test, str))
                    yield from ((f"kind:{kind}", f"table:{table}") for kind in kinds_tested)

    def _concluded(self, rule: Rule, conclusion: s.Conclusion) -> Iterator[tuple[How, str, str | None]]:
        against: How = "ends" if rule.trigger else "denies"
        match conclusion:
            case s.Is(thing, kind, True):
                ancestors = self._vocabulary.ancestors
                had = {above for each in required_kinds(rule, thing) for above in ancestors[each]}.union(a.BUILT_IN)
                yield "gives", f"kind:{kind}", None
                yield from (("gives", f"kind:{each}", f"kind:{kind}") for each in sorted(ancestors[kind] - had))
                # A state that the rule's own conditions rule out is not there to be ended.
                absent = {each for one in required_kinds(rule, thing) for each in self._excluded(one)}
                ended = (each for each in self._excluded(kind) if not (rule.trigger and each in absent))
                yield from ((against, f"kind:{each}", f"kind:{kind}") for each in ended)
            case s.Is(_, kind):
                # To stop being of a kind leaves any kind beneath it, while to deny it denies them all.
                below = () if rule.trigger else sorted(self._vocabulary.descendants[kind])
                yield against, f"kind:{kind}", None
                yield from ((against, f"kind:{each}", f"kind:{kind}") for each in below)
            case s.Compare(_, s.NumberOf() as number, value) | s.Adjust(number, _, value):
                named, scale = f"number:{number.number}", self._vocabulary.scale_of(number)
                yield "changes" if rule.trigger else "gives", named, None
                if isinstance(value, s.Level):
                    yield "gives", level_id(value.scale, value.name), None
                elif scale:
                    levels = self._vocabulary.scales[scale]
                    if isinstance(conclusion, s.Adjust) and isinstance(value, s.Constant):
                        levels = levels[1:] if (conclusion.direction == "down") == (value.value > 0) else levels[:-1]
                    yield from (("gives", level_id(scale, level), named) for level in levels)
            case s.DiceRule(_, number):
                yield "changes", f"number:{number.number}", None
            case s.Happens(event):
                yield "sets off", f"event:{event}", None
            case s.SwitchOff(name):
                yield "switches off", f"rule:{name}", None
            case s.Related() | s.Gets() | s.Acts():
                positive = "not" not in conclusion.mode if isinstance(conclusion, s.Acts) else conclusion.positive
                yield from (("gives" if positive else against, *each) for each in self._named(conclusion))


def excluded_states(vocabulary: Vocabulary, kind: str) -> list[str]:
    """The states that a unit of this kind cannot be in as well."""
    above = vocabulary.ancestors[kind]
    pairs = (each for pair in vocabulary.disjoint for each in ((pair.first, pair.second), (pair.second, pair.first)))
    others = {other for one, other in pairs if one in above}.difference(a.BUILT_IN)
    return sorted({each for other in others for each in vocabulary.descendants.get(other, ())} & vocabulary.states)


def _parts(node: object, how: How) -> Iterator[tuple[How, object]]:
    """Each part of a condition, and whether it helps the rule to apply or stands in its way."""
    match node:
        case tuple():
            for each in node:
                yield from _parts(each, how)
        case s.Absent(scope):
            yield from _parts(scope, "blocks" if how == "feeds" else "feeds")
        case s.AnyOf(scopes):
            yield from _parts(scopes, how)
        case s.Body(things, conditions):
            yield from _parts((things, conditions), how)
        case _:
            yield from ((how, part) for part in walk(node))


def _worked_out(conclusion: s.Conclusion) -> object:
    match conclusion:
        case s.Happens(arguments=sums) | s.Compare(right=sums) | s.Adjust(amount=sums) | s.Gets(worth=sums):
            return sums
        case s.DiceRule():
            return conclusion.amount
    return None
