import json
from pathlib import Path

import pytest

from rulewright.queries import check, open_files
from rulewright.queries.loading.starter import starter_files
from rulewright.ui.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(arguments))
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("errata", ["all", "none"])
def test_the_starter_has_no_finding(errata):
    report = check(open_files(starter_files(), errata=errata))
    assert report.findings == () and report.rule_count > 0


def test_a_new_book_passes_its_examples(run):
    assert json.loads(run("new", "a/b", "--json")[1]) == {"files": ["a/b/rules.md", "a/b/errata/first.md"]}
    status, output, _ = run("test", "a/b")
    assert status == 0 and "4 of 4" in output


@pytest.mark.parametrize("name", ["mine", "mine/rules.md", "mine/notes.md", "mine/errata/first.md", "mine/errata"])
def test_nothing_is_overwritten_or_mixed_in(run, name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("my work")
    status, _, errors = run("new", "mine")
    assert status == 2 and errors.startswith("mine: ")
    assert [(path, path.read_text()) for path in Path().rglob("*") if path.is_file()] == [(Path(name), "my work")]


def test_interactions_as_json(run):
    run("new", "mine")
    found = json.loads(run("interactions", "mine", "Shock", "--json", "--errata", "none")[1])
    assert found["fed_by"] == [{"source": "rule:shock", "how": "gives", "target": "modifier:Shock", "through": None}]
    linked = json.loads(run("interactions", "mine", "loses a melee", "melee", "--json")[1])
    assert [chain["rules"] for chain in linked["chains"]] == [["defeat", "wavering"]]
