"""`for each other Unit that …`. A count takes in the rule's own things, so its subject may have to come off."""

import re

from rulewright.ontology.language.parser.fixes.across_rules.rule_surgery import subject_of
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.trials import Case, Trials
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, substitute, walk

_OTHER = re.compile(
    r"\b(for (?:each|every)|per) (?:other|additional|extra) (.+?)"
    r"(?=,| \((?:max|min|up to)| (?:up )?to a m|$)"
)


def less_its_subject(case: Case, trials: Trials) -> Repair | None:
    """There is none where the subject is counted on some tables and not on others."""
    text = case.mistake.source
    found = _OTHER.search(text)
    plain = _OTHER.sub(r"for each \2", text, count=1)
    for rule in trials.rules_of(case.with_line(plain))[:1] if found else ():
        counts = [(subject_of(said), each) for said in rule.conclusions for each in walk(said)]
        counts = [(subject, each) for subject, each in counts if isinstance(each, s.Aggregate) and each.over]
        if len(counts) != 1:
            return None
        [(subject, count)] = counts
        if any({subject, count.over[0]} <= set(free_things(each)) for each in count.scope.conditions):
            return Repair(plain)  # Nothing is next to itself, or its own friend.
        above = trials.lexicon.vocabulary.ancestors
        own = {kind for each in rule.things if each.name == subject for one in each.kinds for kind in above[one]}
        known = {*rule.conditions, *(s.Is(subject, kind) for kind in own)}
        kinds = (s.Is(each.name, kind) for each in count.scope.things for kind in each.kinds)
        if known.issuperset(substitute((*kinds, *count.scope.conditions), {count.over[0]: subject})):
            return Repair(_OTHER.sub(r"for each \2 after the first", text, count=1))
    return None
