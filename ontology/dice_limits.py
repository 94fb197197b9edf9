"""The stated limits of dice. docs/limits.md lists them."""

SIDES = 1_000
DICE = 500
DICE_STEPS = 5_000_000
DICE_TABLES = 10_000
