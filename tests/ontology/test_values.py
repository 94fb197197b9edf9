from dataclasses import dataclass, field, replace
from itertools import product

import pytest

from rulewright.ontology.values import immutable


def defined(decorator):
    @decorator
    class Point:
        x: int
        note: str = field(default="", compare=False, repr=False)
        parts: list = field(default_factory=list, hash=False)

    @decorator
    class Empty:
        pass

    return [Point(1), Point(1, "a"), replace(Point(1), x=2), Point(1, parts=[0]), Empty(), Empty(), 1, (1, [])]


@pytest.mark.parametrize("index", range(6))
def test_it_prints_as_a_frozen_dataclass_does(index):
    assert repr(defined(immutable)[index]) == repr(defined(dataclass(frozen=True))[index])


def test_it_compares_and_hashes_as_a_frozen_dataclass_does():
    ours, theirs = defined(immutable), defined(dataclass(frozen=True))
    assert [a == b for a, b in product(ours, ours)] == [a == b for a, b in product(theirs, theirs)]
    assert len(set(ours[:6])) == len(set(theirs[:6])) == 4
