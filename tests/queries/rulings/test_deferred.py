"""A ruling's explanations are worded when they are first read, and cannot be told from plain values."""

import copy
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, asdict, replace

import pytest

from rulewright.queries import ruling
from rulewright.queries.rulings import explanations
from rulewright.queries.rulings.results import Explanation
from tests.writing import book

RULES = """
rule bog:
  if a Unit is in a Marsh
  then the Unit is Disordered
rule slow:
  if a Unit is Disordered
  then the Unit may not withdraw
  and the Unit does not get Shock
"""
TABLE = [f"{name} is in a Marsh" for name in ("Blue", "Gold", "Green")]


@pytest.fixture(scope="module")
def opened():
    return book(RULES)


@pytest.fixture
def worded(monkeypatch):
    """The proof steps that have been put into words."""
    steps, word = [], explanations.proof_step
    monkeypatch.setattr(explanations, "proof_step", lambda *arguments: steps.append(word(*arguments)) or steps[-1])
    return steps


def unread(opened):
    return [each.explanation for each in ruling(opened, TABLE).conclusions]


def plain(explanation):
    return Explanation(**{name: getattr(explanation, name) for name in Explanation.__dataclass_fields__})


def test_only_the_explanation_that_is_read_is_worded_and_only_once(opened, worded):
    found = ruling(opened, TABLE)
    assert (len(found.conclusions), len(found.modifiers), worded) == (6, 3, [])
    explanation = found.conclusions[0].explanation
    assert [each.rule for each in explanation.reasons] == ["bog"]
    assert type(explanation) is not Explanation and len(worded) == 3
    worded.clear()
    assert list(explanation.proof) == worded
    assert type(explanation) is Explanation


USES = {
    "hash": hash,
    "repr": repr,
    "asdict": asdict,
    "vars": vars,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda each: pickle.loads(pickle.dumps(each)),
    "replace": lambda each: replace(each, roots=()),
}


@pytest.mark.parametrize("use", USES)
def test_whatever_reads_it_first_sees_a_plain_value(opened, use):
    found, expected = USES[use](unread(opened)[0]), USES[use](plain(unread(opened)[0]))
    assert (type(found), found) == (type(expected), expected)


def test_equality_holds_from_either_side(opened):
    same, other = map(plain, unread(opened)[:2])
    assert unread(opened)[0] == same and same == unread(opened)[0] and unread(opened)[0] == unread(opened)[0]
    assert unread(opened)[0] != other and other != unread(opened)[0] and unread(opened)[0] != unread(opened)[1]
    assert unread(opened)[0] != "an explanation"


def test_it_is_frozen_before_it_is_read(opened):
    with pytest.raises(FrozenInstanceError):
        unread(opened)[0].proof = ()


def test_a_whole_ruling_is_pickled_without_its_timeline(opened):
    data = pickle.dumps(ruling(opened, TABLE))
    assert b"reasoner" not in data and b"deferred" not in data
    assert asdict(pickle.loads(data)) == asdict(ruling(opened, TABLE))


def test_two_threads_read_the_same_and_word_it_once(opened, worded):
    def read(shared):
        start.wait(10)
        return [plain(each) for each in shared]

    expected, start, interval = [plain(each) for each in unread(opened)], threading.Barrier(2), sys.getswitchinterval()
    once = len(worded)
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(2) as threads:
            for _ in range(20):
                worded.clear()
                assert list(threads.map(read, [unread(opened)] * 2)) == [expected, expected]
                assert len(worded) == once
    finally:
        sys.setswitchinterval(interval)
