"""The tutorial, followed as a reader would: each file is written, each command run, and its output compared."""

import re
import shlex
from pathlib import Path

import pytest

from rulewright.ui.cli import main

PAGE = Path(__file__).parent.parent / "docs" / "tutorial.md"
FENCE = re.compile(r"^(`{3,})([^\n]*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)


def shows(shown, output):
    """Line for line, where `…` stands for any number of lines."""
    pattern = "".join(r"(?:.*\n)*" if line == "…" else re.escape(line) + r"\n" for line in shown)
    return re.fullmatch(pattern, output) is not None


def test_a_wrong_or_missing_line_is_noticed():
    assert shows(["a", "…", "d"], "a\nb\nc\nd\n")
    assert not shows(["a", "d"], "a\nb\nd\n")
    assert not shows(["a", "…", "e"], "a\nd\n")


def test_the_tutorial(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    statuses = []
    for _, label, body in FENCE.findall(PAGE.read_text("utf-8")):
        if label != "console":
            _, action, name = label.split()
            assert action == "write"
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(body, "utf-8")
            continue
        for step in re.split(r"(?m)^\$ ", body)[1:]:
            line, *shown = step.splitlines()
            if line == "echo $?":
                assert shown == [str(statuses[-1])]
                continue
            with pytest.raises(SystemExit) as ended:
                main(shlex.split(line)[1:])
            statuses.append(ended.value.code)
            output, errors = capsys.readouterr()
            assert not errors and shows(shown, output), f"$ {line}\n{output}{errors}"
    assert set(statuses) == {0, 1}
