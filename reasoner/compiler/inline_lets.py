"""Inlining: a rule with `let` lines becomes the same rule with each sum written where its name stood."""

from dataclasses import replace
from itertools import count

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import rewrite, walk


def inline_lets(rule: Rule) -> Rule:
    """No thing can be captured, since each has a name of its own in its rule. The reader has bounded the growth."""
    if not any(isinstance(each, s.Let) for each in rule.conditions):
        return rule
    sums: dict[str, s.Expression] = {}

    def inlined(node: object) -> object:
        return sums[node.name] if isinstance(node, s.LetValue) else node

    conditions = []
    for condition in rule.conditions:
        if isinstance(condition, s.Let):
            sums[condition.name] = rewrite(_with_named_dice(condition), inlined)
        else:
            conditions.append(rewrite(condition, inlined))
    return replace(rule, conditions=tuple(conditions), conclusions=rewrite(rule.conclusions, inlined))


def _with_named_dice(let: s.Let) -> s.Expression:
    """Every copy of a let's dice is the same roll. A star marks dice that are rolled for each thing that it gathers."""
    gathers = [each for each in walk(let.value) if isinstance(each, s.Aggregate)]
    gathered, order = {each for each in walk(tuple(gathers)) if isinstance(each, s.Dice | s.Lookup)}, count()

    def named(node: object) -> object:
        if not isinstance(node, s.Dice | s.Lookup):
            return node
        return replace(node, name=f"{let.name}#{next(order)}{'*' * (node in gathered)}")

    return rewrite(let.value, named)
