"""What a ruling says of dice, none of which it rolls."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.ontology.model import ast as s
from rulewright.queries.wording.statements import said
from rulewright.reasoner.compiler.lift import written_conclusion
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.traversal import rolls_in
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.judge import Decision
from rulewright.reasoner.engine.timeline import Timeline

HOW_TO_STATE = 'end the event\'s line with its dice, as in "(the die shows 4)"'


def goes_without_saying(rule: NormalRule) -> bool:
    """That a face which always succeeds does not always fail, or the other way round."""
    written = written_conclusion(rule)
    return isinstance(written, s.DiceRule) and written.positive and not rule.affirms


def dice_statement(timeline: Timeline, decision: Decision) -> str | None:
    """For a dice rule, or a number that is still to be rolled: its rule's own words."""
    if decision.point.sort == "number" and decision.verdict == "yes":
        return None
    sources = [each for each, _ in decision.by]
    rules = [
        each for each in sources if isinstance(each, RuleInstance) and (each.rule.sort == "dice" or each.rule.rolls)
    ]
    return said(timeline.db, rules[0]) if rules and len(rules) == len(sources) else None


def unrolled_warnings(timeline: Timeline) -> Iterator[str]:
    """For each rule that would apply but for dice in its conditions, and for bad rolls."""
    if not timeline.program.rolling:
        return
    from rulewright.reasoner.chance.event_faces import unrolled_rules

    advice = {}
    for rule in (timeline.program.rules[n] for n in timeline.program.rolling):
        certain = tuple(each for each in rule.body.conditions if not rolls_in(each))
        is_chancy = not rule.trigger and len(certain) < len(rule.body.conditions)
        if is_chancy and timeline.db.matches(replace(rule.body, conditions=certain), {}, ()):
            advice[rule.name] = ""
    for rule in (each for each in unrolled_rules(timeline) if rolls_in(each.body)):
        advice[rule.name] = f", or {HOW_TO_STATE}"
    for name, more in advice.items():
        yield f'rule {name} hangs on a roll of its own, so it is left out here: ask for "the chance that"{more}'
    yield from misrolled_warnings(timeline)


def misrolled_warnings(timeline: Timeline) -> Iterator[str]:
    """For each stated number that its dice cannot give. It counts all the same."""
    program = timeline.program
    rolled = {rule.atom.predicate for rule in map(program.rules.__getitem__, program.rolling) if rule.atom}
    stated = [
        (given, n)
        for n, moment in enumerate(timeline.moments if rolled else ())
        for given in (() if moment.event else moment.db.givens)
        if given.moment == n and given.fact.atom.sort == "number" and given.fact.atom.predicate in rolled
    ]
    if stated:
        from rulewright.reasoner.chance.faces import impossible_rolls

        for given, rule, least, most in impossible_rolls(timeline, stated):
            told = said(timeline.db, given)
            yield f'"{told}" counts, but the dice of rule {rule} cannot give that: they give {least} to {most}'
