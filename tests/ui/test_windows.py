"""What differs on Windows, simulated."""

import io
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from rulewright.ontology.owl.axioms.owl_model import Form
from rulewright.reasoner.hermit import java
from rulewright.ui.cli import main
from rulewright.ui.console.terminal import shell_word
from tests.commanding import run


def test_hermit_is_given_file_uris(tmp_path, monkeypatch):
    (folder := tmp_path / "Zoë's #1 files").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    given, start = [], subprocess.run

    def record(command, cwd, **options):
        given.append(Path(cwd, "arguments").read_text().split("\n")[-1])
        return start(command, cwd=cwd, **options)

    monkeypatch.setattr(subprocess, "run", record)
    assert java.classify([Form("SubClassOf", ("urn:a", "urn:b"))], 60)["urn:a"] == {"urn:b"}
    assert [urlsplit(each).scheme for each in given] == ["file"]


def test_redirected_output_is_utf_8(tmp_path, monkeypatch):
    (tmp_path / "rules.md").write_text("# Fords\n\n## [1] Wading\n\nA company in a ford fights at −1.\n", "utf-8")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    with pytest.raises(SystemExit):
        main(["show", str(tmp_path), "1"])
    assert "fights at −1" in out.buffer.getvalue().decode()


def test_a_suggested_command_has_quotes_that_cmd_takes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "first")
    monkeypatch.setattr(sys, "platform", "win32")
    assert 'rulewright check "./my rules"' in run("new", "my rules").out
    assert [shell_word(each) for each in (r"C:\games\mine", "pike&shot")] == [r"C:\games\mine", '"pike&shot"']
