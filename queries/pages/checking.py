"""For Contradictions: how far a check looks."""

from rulewright.queries.checks.run_checks import BOUND, SECONDS

__all__ = ["BOUND", "SECONDS"]
