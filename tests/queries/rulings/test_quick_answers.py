"""However little is evaluated, the answer is the same."""

from functools import partial

import pytest

from rulewright.queries import ask
from rulewright.queries.rulings import answer_questions, playing
from tests.reasoner.seeded import outcome, questions_about, seeded_book, seeded_table

SEEDS = range(12)
SHARED = (
    *("verdict", "value", "by", "overridden", "clauses", "explanation", "warnings", "missing", "upstream_conflicts"),
    *("assumed", "untold", "why_not", "notes"),
)


def answered(opened, question, lines, quick):
    found = outcome(ask, opened, question, lines, quick=quick)
    return {name: getattr(found[0], name) for name in SHARED} if isinstance(found, list) else found


@pytest.mark.parametrize("seed", SEEDS)
def test_a_quick_answer_is_the_full_one_without_its_search(seed):
    opened = seeded_book(seed)
    lines = seeded_table(opened, seed, steps=seed % 3)
    for question in questions_about("Blue", "Gold")[seed % 3 :: 3]:
        assert answered(opened, question, lines, True) == answered(opened, question, lines, False), question


@pytest.mark.parametrize("seed", SEEDS)
def test_a_quick_answer_is_that_of_a_wholly_evaluated_timeline(seed, monkeypatch):
    opened, questions = seeded_book(seed), questions_about("Blue", "Gold")
    lines = seeded_table(opened, seed, steps=seed % 5)
    on_demand = [answered(opened, each, lines, True) for each in questions]
    assert any(isinstance(each, dict) for each in on_demand)
    monkeypatch.setattr(answer_questions, "play", partial(playing.play, whole=True))
    for question, found in zip(questions, on_demand, strict=True):
        assert found == answered(opened, question, lines, True), question


def test_the_seeded_answers_are_of_every_sort():
    found = [
        answered(seeded_book(seed), question, lines, True)
        for seed in SEEDS
        for lines in [seeded_table(seeded_book(seed), seed, steps=seed % 5)]
        for question in questions_about("Blue", "Gold")
    ]
    found = [each for each in found if isinstance(each, dict)]
    assert {each["verdict"] for each in found} >= {"yes", "no", "silent", "conflict"}
    for name in ("value", "overridden", "warnings", "missing", "upstream_conflicts"):
        assert any(each[name] for each in found), name
