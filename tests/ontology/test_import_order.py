import ast
from pathlib import Path

import pytest

import rulewright.ontology

ROOT = Path(rulewright.ontology.__file__).parent
# Each may import itself and those before it.
ORDER = ["values", "limits", "errors", "model", "storage", "language", "editions", "owl", "importer"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{each.name}" for each in node.names)


def test_every_part_has_a_place_in_the_order():
    assert {path.relative_to(ROOT).parts[0].removesuffix(".py") for path in ROOT.rglob("*.py")} == {*ORDER, "__init__"}


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_those_before_it(part):
    allowed = ORDER[: ORDER.index(part) + 1]
    assert [
        (path.name, name)
        for path in [*ROOT.glob(f"{part}.py"), *ROOT.glob(f"{part}/**/*.py")]
        for name in imported(path)
        if name.startswith("rulewright.ontology.") and name.split(".")[2] not in allowed
    ] == []
