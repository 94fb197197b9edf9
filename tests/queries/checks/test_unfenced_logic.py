import pytest

from rulewright.queries import open_files
from rulewright.queries.checks.structural import structural_findings


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("Ships sink.\nrule sink: a Unit is Sunk", ["rule sink: a Unit is Sunk"]),
        ("Ships sink.\n\n    rule sink overrides float:\n    if a Unit is Holed", ["rule sink overrides float:"]),
        ("relation: a Unit rams a Unit", ["relation: a Unit rams a Unit"]),
        ("Rule four: ships sink.\nAction: a ship may ram.\nSee\nrule 4: sinking.", []),
        ("```text\nrule sink: a Unit is Sunk\n```", []),
        ("```rules\nSunk is a state\nrule sink: a Unit is Sunk\n```", []),
    ],
)
def test_logic_outside_a_fence_is_a_finding(prose, found):
    findings = structural_findings(open_files({"rules.md": f"## [1] Ships\n{prose}\n"}))
    assert [each.details[0] for each in findings if each.kind == "unfenced-logic"] == found
