import ast
import re
from pathlib import Path

import pytest

import rulewright.queries

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "ontology": {"ontology"},
    "reasoner": {"reasoner", "ontology"},
    "queries": {"queries", "reasoner", "ontology"},
    "ui": {"ui", "queries"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_go_one_way(layer):
    found = [
        (path, name)
        for path in (ROOT / layer).rglob("*.py")
        for name in imported(path)
        if name.startswith("rulewright.")
    ]
    assert found
    assert [
        (str(path.relative_to(ROOT)), name) for path, name in found if name.split(".")[1] not in MAY_IMPORT[layer]
    ] == []


def test_the_public_api_is_what_its_page_lists():
    listed = set(re.findall(r"^\| `(\w+)", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"), re.MULTILINE))
    assert listed == set(rulewright.queries.__all__)
    assert all(callable(getattr(rulewright.queries, name)) for name in listed)
