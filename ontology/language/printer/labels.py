"""Labels for the things that `the Unit` could not tell apart, so that a printed rule reads back as it was."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, own_things, rewrite, walk, with_things
from rulewright.ontology.model.vocabulary import Vocabulary

T = TypeVar("T")
LABELS = ("other", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def relabelled(node: T, labels: dict[str, str]) -> T:
    """With each of these things under its label."""

    def renamed(node: object) -> object:
        if isinstance(node, s.Variable) and node.name in labels:
            return s.Variable(labels[node.name], node.kinds, True)
        if isinstance(node, s.Aggregate) and node.over:
            return replace(node, over=tuple(labels.get(each, each) for each in node.over))
        return with_things(node, labels)

    return rewrite(node, renamed) if labels else node


def with_twins_labelled(rule: Rule, vocabulary: Vocabulary) -> Rule:
    """Two labelled things are never the same, so a thing that is no Unit gets no label beside another of its kind."""
    things = [each for each in walk(rule) if isinstance(each, s.Variable)]
    taken, labels = {each.name for each in things}, dict[str, str]()
    free = (each for each in LABELS if each not in taken)
    for twin in dict.fromkeys(_twins(rule)) if things[1:] else ():
        labelled = (each for each in things if each.labelled or each.name in labels)
        apart = vocabulary.is_unit(twin.kinds) or all(each.kinds[-1] != twin.kinds[-1] for each in labelled)
        if apart and (label := next(free, None)):
            labels[twin.name] = label
    return relabelled(rule, labels)


def _twins(rule: Rule) -> Iterator[s.Variable]:
    """Each unlabelled thing that would answer to the words for an earlier one."""
    said = rule.trigger, rule.conditions, rule.conclusions
    uses = Counter(name for each in walk(said) for name in own_things(each))
    known = [each for each in walk(rule) if isinstance(each, s.Variable) and not each.labelled]
    own = [each for each in rule.things if not each.labelled]
    for n, thing in enumerate(own):
        if any(each.kinds == thing.kinds for each in own[:n]) and uses[thing.name] > 1:
            yield thing
    for scope in (each for each in walk(said) if isinstance(each, s.Body) and each.things):
        named = free_things(scope)
        outer = [set(each.kinds) for each in known if each.name in named]
        yield from (each for each in scope.things if each in known and any(map(set(each.kinds).issuperset, outer)))
