"""For Contradictions: how far a check looks, and why two rules clash."""

from rulewright.queries.checks.clash_explanations import Clash, explain_clash
from rulewright.queries.checks.run_checks import BOUND, EVENTS, SECONDS

__all__ = ["BOUND", "EVENTS", "SECONDS", "Clash", "explain_clash"]
