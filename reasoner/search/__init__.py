"""The search over all situations up to a bound. docs/search.md tells how it works."""
