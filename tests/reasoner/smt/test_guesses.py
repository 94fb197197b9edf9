"""Guesses that serve many tasks, with no call to the solver."""

import math

from rulewright.reasoner.smt.analyses.contradictions import Striking, attacking_rules
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.tasks import attempt
from tests.queries.checks.making import book, clause

GRANTS = """
Shock is a modifier worth +1 to melee
rule mounted: a Cavalry gets Shock
rule hidden:
  if a Unit is in a Woods
  then the Unit gets Shock
"""


def overrides(logic):
    program = book(clause("[2] Rules", GRANTS + logic)).program
    with Searcher([program], 2) as searcher:
        return {
            rules[1]: attempt(searcher, Striking(rules), math.inf) for rules in attacking_rules(program, ranked=True)
        }


def test_one_witness_shows_every_override_on_a_point():
    done = overrides("rule never overrides mounted, hidden: a Unit does not get Shock")
    assert done["mounted"].result is done["hidden"].result is True
    [one], [other] = done["mounted"].witnesses, done["hidden"].witnesses
    assert one is other
    assert len(one.individuals) == 2


def test_a_shared_witness_does_not_vouch_for_an_idle_override():
    done = overrides(
        "rule afoot overrides mounted, hidden:\n if a Unit is not Cavalry\n then the Unit does not get Shock"
    )
    assert (done["mounted"].result, done["hidden"].result) == (False, True)
