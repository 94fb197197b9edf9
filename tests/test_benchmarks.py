import ast
import re
from pathlib import Path

import pytest

import rulewright.queries
from benchmarks.__main__ import FURTHER, MAIN
from benchmarks.measuring import agree, faster, scaling

ROOT = Path(__file__).parent.parent


def test_the_benchmarks_import_only_the_public_api():
    nodes = [node for path in (ROOT / "benchmarks").glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    names = {f"{node.module}.{each.name}" for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names}
    names |= {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    ours = {name for name in names if name.startswith("rulewright")}
    assert ours
    assert ours <= {f"rulewright.queries.{name}" for name in rulewright.queries.__all__}


def test_the_page_describes_every_benchmark():
    page = (ROOT / "docs" / "performance.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([a-z-]+)` \|", page, re.MULTILINE)) == {*MAIN, *FURTHER}


def test_a_target_is_met_only_when_each_of_its_limits_is():
    assert [faster("", "", 1, theirs, 3).met for theirs in (2.9, 3)] == [False, True]
    assert [scaling("", "", *each, (10, 400), "").met for each in ((10, 399), (10.1, 399), (10, 400))] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("ours", "theirs"), [({"yes"}, {"no"}), (set(), set())])
def test_answers_that_differ_or_are_empty_stop_the_run(ours, theirs):
    with pytest.raises(SystemExit, match="do not agree"):
        agree(ours, theirs, "clingo")
