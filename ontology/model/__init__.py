"""The typed, immutable values that a rulebook is made of."""
