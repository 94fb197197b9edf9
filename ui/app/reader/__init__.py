"""The parts of the Rulebook page."""
