from itertools import product

import pytest

from rulewright.queries import ask, export, open_book, open_files
from tests.writing import refusal

BOOK = """## [1] Wounds
```rules
number: the wounds of a Unit
number: the damage of a Unit
rule damage: the damage of a Unit is allocate({}, 3, 4, 1)
```
"""


def book(wounds="the wounds of the Unit"):
    return open_files({"rules.md": BOOK.format(wounds)})


def one_by_one(wounds, worth, toughness, taken):
    total = taken
    for _ in range(wounds):
        total += min(worth, toughness - total % toughness)
    return total - taken


def test_it_equals_putting_each_wound_on_a_model():
    cases = list(product(range(6), (1, 2, 3, 6), (1, 3, 4), (0, 1, 3, 5)))
    answers = ask(book(), [f"allocate{case}" for case in cases], quick=True)
    assert [each.value for each in answers] == [str(one_by_one(*case)) for case in cases]


def test_it_survives_an_export(tmp_path):
    (path := tmp_path / "book.ttl").write_bytes(export(book(), "book.ttl"))
    [answer] = ask(open_book(path), "the damage of Red", ["the wounds of Red is 3"])
    assert answer.value == "7"


@pytest.mark.parametrize("operand", ["D6", "allocate(1, 1, 1, 0)"])
def test_what_cannot_be_repeated_is_refused(operand):
    [mistake] = refusal(lambda: ask(book(operand), "the damage of a Unit")).diagnostics
    assert ("allocate cannot hold" in mistake.message, mistake.place.line) == (True, 5)
    assert "allocate cannot hold" in str(refusal(ask, book(), f"the average of allocate({operand}, 1, 1, 0)"))
