"""Which modifiers count towards a total, and which of several values of one."""

from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler import ir


def serving(purpose: str, vocabulary: Vocabulary) -> list[str]:
    """The modifiers that count towards a purpose's total: its own, and those that have no purpose."""
    return [name for name, info in vocabulary.modifiers.items() if purpose in info.worths or info.purposes == (None,)]


def pick_among_values(modifier: str, vocabulary: Vocabulary) -> ir.Pick | None:
    """None if the modifier's families do not say which counts, and so two values clash."""
    picks = {each.pick for each in vocabulary.stacking if modifier in vocabulary.members(each.family)}
    return picks.pop() if len(picks) == 1 else None
