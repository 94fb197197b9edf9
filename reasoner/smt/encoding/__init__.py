"""From the core form to formulas over facts that are not yet chosen."""
