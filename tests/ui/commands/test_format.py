"""`rulewright format`."""

from tests.commanding import run
from tests.writing import TERMS, clause


def test_files_change_only_with_write_and_keep_their_line_ends(tmp_path):
    path = tmp_path / "rules.md"
    typed = (clause(1, TERMS) + clause(2, "rule fear: Shaken Units get Dread")).replace("\n", "\r\n").encode()
    path.write_bytes(typed)
    assert "+rule fear: a Shaken Unit gets Dread" in run("format", path).out
    assert path.read_bytes() == typed
    assert run("format", path, "--write").status == 0
    assert path.read_bytes() == typed.replace(b"Shaken Units get", b"a Shaken Unit gets")
    assert "Every rule" in run("format", tmp_path).out
