"""Inlining: a rule with `let` lines becomes the same rule with each sum written where its name stood."""

from dataclasses import replace

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import rewrite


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
            sums[condition.name] = rewrite(condition.value, inlined)
        else:
            conditions.append(rewrite(condition, inlined))
    return replace(rule, conditions=tuple(conditions), conclusions=rewrite(rule.conclusions, inlined))
