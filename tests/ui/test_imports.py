"""The app asks `queries` through its typed interface, and never looks inside a book."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import rulewright.queries
import rulewright.ui.app

APP = Path(rulewright.ui.app.__file__).parent
# What an OpenBook has beside its public members, and what a Rulebook or an evaluation is reached by.
INSIDES = {"program", "rulebook", "lexicon", "vocabulary", "board", "moments", "reopened"}


def trespasses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith("rulewright"))
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            if module == "rulewright.queries" or module.startswith("rulewright.queries.pages."):
                offered = import_module(module).__all__
                yield from (f"{module}.{each.name}" for each in node.names if each.name not in offered)
            elif module.startswith((".", "rulewright")) and not module.startswith("rulewright.ui"):
                yield module
        elif isinstance(node, ast.Attribute):
            of_a_book = isinstance(node.value, ast.Name) and node.value.id == "book"
            if node.attr in INSIDES or (of_a_book and node.attr in ("book", "source", "graph")):
                yield ast.unparse(node)


def test_the_app_keeps_to_its_interface():
    files = sorted(APP.rglob("*.py"))
    found = {str(each.relative_to(APP)): list(trespasses(each.read_text(encoding="utf-8"))) for each in files}
    assert "shell.py" in found
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from rulewright.queries.play.scenes import scene",
        "from rulewright.queries import play",
        "from rulewright.queries.pages.books import Source",
        "from rulewright.ontology.model import ast",
        "import rulewright.reasoner",
        "from ...queries import play",
        "session.book().program",
        "book.source.key",
    ],
)
def test_each_way_round_the_interface_is_caught(source):
    assert list(trespasses(source))
