"""For Contradictions: how far a check looks."""

from rulewright.queries.checks.run_checks import BOUND, EVENTS, SECONDS

__all__ = ["BOUND", "EVENTS", "SECONDS"]
