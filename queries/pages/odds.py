"""For the page of odds: a number's distribution, the chain of rolls behind it, and chances in words."""

from rulewright.queries.dice.chain import Odds, Stage, odds
from rulewright.queries.rulings.results import Chance
from rulewright.queries.wording.chances import average_words, chance_words, percent

__all__ = ["Chance", "Odds", "Stage", "average_words", "chance_words", "odds", "percent"]
