"""Running the command in this process."""

import contextlib
import io
from dataclasses import dataclass

from rulewright.ui.cli import main


@dataclass
class Run:
    status: int
    out: str
    err: str


def run(*arguments):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(each) for each in arguments])
        except SystemExit as leaving:
            status = leaving.code or 0
    return Run(status, out.getvalue(), err.getvalue())
