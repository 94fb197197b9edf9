"""The work that one question may take. Each part is charged before it is done, so a refusal is quick."""

from dataclasses import dataclass

from rulewright.ontology import limits


class TooManyOutcomes(Exception):
    """The message says which limit was passed."""


@dataclass
class Budget:
    """`steps` are multiplications of chances, and `tables` evaluations of the rules for one way that the dice fall."""

    steps: int = limits.DICE_STEPS
    tables: int = limits.DICE_TABLES

    def spend(self, steps: int = 0, tables: int = 0) -> None:
        self.steps -= steps
        self.tables -= tables
        if self.steps < 0 or self.tables < 0:
            raise TooManyOutcomes("the dice can fall in too many ways that matter")
