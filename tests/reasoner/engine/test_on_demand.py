"""A model evaluates only what is asked of it, and after an event only what has changed."""

from collections import Counter

import pytest

from rulewright.queries import ask, ruling
from rulewright.reasoner.engine.constraints import checked_model
from rulewright.reasoner.engine.evaluator import Evaluator
from tests.reasoner.seeded import seeded_book, seeded_table, timeline_of
from tests.writing import book

RULES = """
rule charge:
  if a Cavalry charges a Unit
  then the Cavalry gets Shock
rule panic overrides charge:
  if a Unit is Shaken
  then the Unit does not get Shock
rule trees:
  if a Unit is in a Woods
  then the Unit may withdraw
rule burst:
  when a Unit (mover) bursts through a Unit (other)
  then the other becomes Shaken
"""
TABLE = ["Blue is a Cavalry", "Blue charges Gold", "Gold is in a Woods"]


@pytest.fixture
def evaluations(monkeypatch):
    """How often each standing rule is evaluated, by its name."""
    counts, evaluate = Counter(), Evaluator.evaluate

    def counting(self, db, rules):
        counts.update(rule.name for rule in db.program.rules if rules >> rule.index & 1)
        evaluate(self, db, rules)

    monkeypatch.setattr(Evaluator, "evaluate", counting)
    return counts


@pytest.mark.parametrize(
    ("question", "needed"), [("does Blue get Shock?", {"charge", "panic"}), ("may Gold withdraw?", {"trees"})]
)
def test_a_question_evaluates_no_unrelated_rule(evaluations, question, needed):
    assert ask(book(RULES), question, TABLE, quick=True)[0].verdict == "yes"
    assert evaluations == Counter(needed)


def test_an_event_evaluates_again_only_the_rules_that_it_can_reach(evaluations):
    found = ruling(book(RULES), [*TABLE, "then Gold bursts through Blue"])
    assert {(each.modifier, each.status) for each in found.modifiers} == {("Shock", "denied")}
    assert "Gold may withdraw" in [each.statement for each in found.conclusions]
    assert evaluations == {"charge": 2, "panic": 2, "trees": 1}


def test_a_result_is_handed_on_through_moments_at_which_nothing_asked_for_it(evaluations):
    timeline = timeline_of(book(RULES), TABLE)
    model = timeline.db.require_all()
    for line in ("Blue is Shaken", "Gold is Shaken"):
        added = timeline_of(book(RULES), [*TABLE, line]).db.givens[-1]
        model = checked_model(model.program, model.names, [*model.givens, added], model)
    assert {each.rule.name for each in model.with_status("held")} == {"panic", "trees"}
    assert evaluations == {"charge": 2, "panic": 2, "trees": 1}


def contents(model):
    instances = [each for made in model.instances.values() for each in made]
    return (
        Counter((each.rule.index, frozenset(each.binding.items()), each.status, each.value) for each in instances),
        {predicate: mask for predicate, mask in model.masks.items() if mask and ":" in predicate},
        {cell: value for cell, value in model.values.items() if value is not None},
        {(each.atoms, each.clause) for each in model.breaches},
        Counter(model.unworkable()),
    )


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_a_model_that_inherits_results_equals_one_evaluated_afresh(seed, whole):
    opened = seeded_book(seed)
    timeline = timeline_of(opened, seeded_table(opened, seed, steps=10), whole)
    models = list(dict.fromkeys(moment.db for moment in timeline.moments))
    assert len(models) > 1
    for model in models:
        assert contents(model) == contents(checked_model(model.program, model.names, model.givens))
