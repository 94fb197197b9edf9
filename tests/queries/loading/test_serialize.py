import datetime
import json
import pickle
import sys
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import pytest

from rulewright.ontology.errors import Place
from rulewright.queries import books, open_book, run_examples
from rulewright.queries.loading import pipeline, serialize
from rulewright.queries.loading.serialize import FormatError, dumps, loads


def again(value):
    return loads(dumps(value))


@pytest.fixture
def own(monkeypatch):
    """Makes a class one of the project's."""

    def adopt(kind):
        kind.__module__, kind.__qualname__ = serialize.__name__, kind.__name__
        monkeypatch.setattr(serialize, kind.__name__, kind, raising=False)
        return kind

    return adopt


@pytest.mark.parametrize(
    "value",
    [
        None,
        "",
        "é \ud800 \n\0",
        [0, False, 1, True, 1.0, Fraction(1), "1", None],
        (-7, Fraction(-2, 3), float("inf"), datetime.date(1979, 2, 28)),
        {"b": [], "a": (), (1, ("x",)): {}, Place("f", 2): {3}, frozenset({4}): set()},
    ],
)
def test_a_value_comes_back_with_its_types_and_order(value):
    assert repr(again(value)) == repr(value)


def test_a_bit_mask_of_any_length_comes_back():
    assert again([1 << 50_000]) == [1 << 50_000]


def test_what_was_shared_is_shared_and_what_was_not_is_not():
    shared = [Place("f", 1)]
    first, (second,), third = again((shared, (shared,), [Place("f", 1)]))
    assert first is second
    assert first == third
    assert first is not third
    assert first[0] is not third[0]


def test_every_sort_of_data_class_comes_back(own):
    @own
    @dataclass(frozen=True, slots=True)
    class Slotted:
        part: object

    @own
    @dataclass(frozen=True)
    class Empty:
        pass

    @own
    class Pair(NamedTuple):
        left: object
        right: object = 2

    @own
    class Colour(Enum):
        RED = 1

    value = {Slotted(Pair(Colour.RED)): [Slotted(Slotted(Empty())), Empty(), Pair((), None)]}
    assert again(value) == value
    assert repr(again(value)) == repr(value)


def test_cached_properties_are_not_stored(own):
    @own
    @dataclass(frozen=True)
    class Lazy:
        part: int

        @cached_property
        def work(self):
            return lambda: self.part

    value = Lazy(3)
    assert value.work() == 3
    assert vars(again(value)) == {"part": 3}


def test_a_class_whose_fields_have_changed_is_refused():
    with pytest.raises(FormatError, match="other fields"):
        loads(dumps(Place("f", 1)).replace(b'"line"', b'"row"'))


@pytest.mark.parametrize("value", [print, Counter("a"), object(), Place, cycle := [], b"bytes"])
def test_what_is_not_plain_data_is_not_written(value):
    cycle[:] = [cycle]
    with pytest.raises(FormatError):
        dumps(value)


@pytest.mark.parametrize(
    "name",
    [
        "os:system",
        "subprocess:Popen",
        "this:s",
        "rulewright.queries.loading.pipeline:OpenBook",
        "rulewright.queries.loading.pipeline:open_book",
        "rulewright.queries.loading.pipeline:Path",
        "rulewright.queries.no_such_module:Place",
    ],
)
def test_a_file_can_name_only_the_projects_data_classes(name):
    data = json.dumps({"format": serialize.FORMAT, "strings": [], "batches": [[name, [0], []]], "root": 3})
    with pytest.raises(FormatError, match="not one of the project's data classes"):
        loads(data.encode())
    assert "this" not in sys.modules


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"{}", b"\xff", b"[" * 100_000, pickle.dumps([1]), dumps([1]).replace(b'"format":1', b'"format":0')],
    ids=range(7),
)
def test_a_foreign_or_older_file_is_refused(data):
    with pytest.raises(FormatError):
        loads(data)


@pytest.mark.parametrize("name", [each.name for each in books()])
def test_a_bundled_book_comes_back_from_the_cache_and_rules_as_before(name, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path))
    fresh = open_book(name)
    with monkeypatch.context() as patch:
        patch.delattr(pipeline, "_compile")
        stored = open_book(name)
    assert repr(stored.book) == repr(fresh.book)
    assert stored.rulebook.vocabulary.ancestors == fresh.rulebook.vocabulary.ancestors
    assert {each.failures for each in run_examples(stored)} == {()}
