"""Making the fix that came with a mistake."""

from rulewright.ontology.errors import Diagnostic


def has_fix(mistake: Diagnostic) -> bool:
    return bool(mistake.corrected or mistake.declarations or mistake.code == "fence-in-fence")


def with_fix(logic: str, line: int, mistake: Diagnostic) -> str:
    """The text of a `rules` fence with one line, counted from 1, corrected, and the declarations at its top."""
    lines = logic.split("\n")
    if mistake.code == "fence-in-fence":
        del lines[line - 1]
    elif mistake.corrected:
        lines[line - 1] = mistake.corrected
    return "\n".join([*mistake.declarations, *lines])
