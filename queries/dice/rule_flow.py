"""Which predicates feed which, through the rules that need no event."""

from collections.abc import Iterable, Sequence

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler.program import NormalRule, Program


def rolling_rules(program: Program) -> list[NormalRule]:
    return [program.rules[index] for index in program.rolling if not program.rules[index].trigger]


def standing_rules(program: Program) -> list[NormalRule]:
    return [rule for rule in program.rules if not rule.trigger]


def upstream(program: Program, predicates: Iterable[str]) -> set[str]:
    return _closure([(rule.feeds, rule.reads) for rule in standing_rules(program)], set(predicates))


def downstream(program: Program, predicates: Iterable[str]) -> set[str]:
    return _closure([(rule.reads, rule.feeds) for rule in standing_rules(program)], set(predicates))


def _closure(edges: Sequence[tuple[Sequence[str], Sequence[str]]], found: set[str]) -> set[str]:
    """Being a unit or a thing is implied by nearly everything, and leads nowhere."""
    idle = {f"kind:{each}" for each in a.BUILT_IN}
    found -= idle
    while new := {each for starts, ends in edges if not found.isdisjoint(starts) for each in ends} - found - idle:
        found |= new
    return found
