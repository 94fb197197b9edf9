"""For the read-back of a clause."""

from rulewright.queries.authoring.read_back import ReadBack, RuleReadBack, read_back
from rulewright.queries.authoring.rule_tables import Table

__all__ = ["ReadBack", "RuleReadBack", "Table", "read_back"]
