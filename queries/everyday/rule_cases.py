"""The case that shows one rule at work, for a question about the rule itself."""

from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import substitute, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.rule_outline import present
from rulewright.queries.everyday.sketch import Referent, Said, Sketch, term_of
from rulewright.queries.everyday.slot_filling import just_met, question_of


def case_of(rule: Rule, conclusion: s.Conclusion, numbers: dict[str, Fraction]) -> Sketch:
    """The least that makes a rule apply, but with these numbers. An event's own number goes by the name ""."""
    things = {node.name: node for node in walk((rule.things, present(rule))) if isinstance(node, s.Variable)}
    names = {name: str(n) for n, name in enumerate(things)}
    conditions = [each.scopes[0].conditions[0] if isinstance(each, s.AnyOf) else each for each in rule.conditions]
    said: list[Said] = []
    supposed: list[Said] = [s.Is(name, kind) for name, each in things.items() for kind in each.kinds]
    for each in conditions:
        if isinstance(each, s.Compare) and isinstance(each.left, s.NumberOf):
            given = numbers.get(term_of(each))
            said += [] if given is None else [s.Compare("=", each.left, s.Constant(given))]
            supposed += [just_met(each)] if given is None else []
        elif isinstance(each, s.Is | s.Related) and each.positive:
            supposed.append(each)
    if rule.trigger:
        supposed += [s.affirmed(conclusion)] if isinstance(conclusion, s.Is) and not conclusion.positive else []
        arguments = (each if isinstance(each, str) else s.Constant(numbers[""]) for each in rule.trigger.arguments)
        said.append(s.Happens(rule.trigger.event, tuple(arguments)))
    nouns = (each.name if each.labelled else each.name.partition("#")[0].casefold() for each in things.values())
    referents = tuple(
        Referent(each.kinds or (a.THING,), noun * (noun not in f.CLOSED | {"unit"}))
        for each, noun in zip(things.values(), nouns, strict=True)
    )
    goal = conclusion.number if isinstance(conclusion, s.Adjust) else question_of(conclusion)
    facts, assumed, goal = substitute((tuple(said), tuple(supposed), goal), names)
    return Sketch(referents, facts, goal, assumed=assumed)
