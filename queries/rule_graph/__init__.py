"""The dependency graph of terms, rules and clauses: neighbours, paths and diagrams."""
