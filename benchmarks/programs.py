"""The commands that are timed: this checkout's, and that of the release which it is compared with."""

import compileall
import io
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

RELEASE = "3074bbb"
ROOT = Path(__file__).parent.parent
_LAYERS = ("ontology", "reasoner", "queries", "ui")
# PYTHONPATH is for the release's own child processes.
_LAUNCHER = """\
import os, sys
os.environ["PYTHONPATH"] = home = os.path.dirname(os.path.abspath(__file__))
from rulewright.ui import cli
assert cli.__file__.startswith(home), f"{cli.__file__} is not the release"
cli.main()
"""


@dataclass(frozen=True)
class Setup:
    """What every benchmark is given. A `smoke` run takes each time once."""

    scratch: Path
    installed_release: Path | None = None
    smoke: bool = False

    def rounds(self, usual: int) -> int:
        return 1 if self.smoke else usual

    @cached_property
    def ours(self) -> list[str]:
        for layer in _LAYERS:
            compileall.compile_dir(ROOT / layer, quiet=1)
        return [str(Path(sys.executable).with_name("rulewright"))]

    @cached_property
    def release(self) -> list[str]:
        if self.installed_release:
            return [str(self.installed_release.absolute())]
        home = ROOT / "build" / f"release-{RELEASE}"
        if not home.exists():
            _unpack(home)
        compileall.compile_dir(home, quiet=1)
        return [sys.executable, str(home / "launch.py")]


def _unpack(home: Path) -> None:
    try:
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE, *_LAYERS], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        raise SystemExit(f"git cannot give commit {RELEASE}: name an installed release with --release") from None
    home.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home.parent) as folder:
        draft = Path(folder, "release")
        zipfile.ZipFile(io.BytesIO(archive)).extractall(draft / "rulewright")
        # As a regular package it hides the checkout's, which is a namespace.
        (draft / "rulewright" / "__init__.py").touch()
        (draft / "launch.py").write_text(_LAUNCHER, encoding="utf-8")
        draft.rename(home)
