import contextlib
import io
import json

from rulewright.queries import ask
from rulewright.ui.cli import main
from rulewright.ui.commands import ask as command
from tests.commanding import run

ROUTING = ("ask", "wrg6", "is archers Routing?", "--given", "spearmen is Routing")
ROUTING += ("--given", "then spearmen bursts through archers")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def on_a_terminal(monkeypatch, *arguments):
    """What is on the screen when each search starts, and at the end."""
    screen, seen = Terminal(), []

    def watched(*asked, quick=False):
        seen.extend([] if quick else [screen.getvalue()])
        return ask(*asked, quick=quick)

    with monkeypatch.context() as patch, contextlib.redirect_stdout(screen), contextlib.suppress(SystemExit):
        patch.setattr(command, "ask", watched)
        patch.setenv("COLUMNS", "110")
        main(list(arguments))
    return [*seen, screen.getvalue()]


def test_quick_json_has_every_field_and_the_same_proof():
    [full], [quick] = (json.loads(run(*ROUTING, "--json", *flag).out)["answers"] for flag in ((), ("--quick",)))
    assert list(quick) == list(full)
    assert full["to_check"]
    assert (quick["to_check"], quick["depends_on"], quick["searched_fully"]) == ([], [], False)
    same = ("verdict", "by", "missing", "warnings", "upstream_conflicts", "explanation")
    assert [quick[name] for name in same] == [full[name] for name in same]


def test_quick_text_says_what_was_skipped_and_claims_no_search():
    text = run(*ROUTING, "--quick").out
    assert "--quick skipped the search for unstated facts" in text
    assert "too many" not in text
    assert "It would be different if" not in text


def test_a_terminal_has_the_verdict_before_the_search_starts(monkeypatch):
    before, after = on_a_terminal(monkeypatch, *ROUTING)
    assert before.startswith("Not on what you have told me: nothing says that archers are Routing.")
    assert before.endswith("Looking for unstated facts that could change it...\n")
    assert after.removeprefix(before).startswith("  It would be different if:")
    assert set(run(*ROUTING).out.split()) <= set(after.split())


def test_every_verdict_comes_before_any_search(monkeypatch):
    before, between, after = on_a_terminal(monkeypatch, *ROUTING, "is spearmen Routing?")
    assert "spearmen are Routing." in before
    assert between.removeprefix(before).startswith('On "archers is Routing":')
    assert after.removeprefix(between).startswith('On "spearmen is Routing":')


def test_redirected_output_comes_in_one_piece():
    assert "Looking for" not in run(*ROUTING).out
