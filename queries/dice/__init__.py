"""Exact odds: the chance of each answer, and the chain of rolls behind a number."""
