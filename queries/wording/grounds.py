"""The grounds of an answer that no rule decides: what was told, and what the book's kinds make of it."""

from collections.abc import Iterator

from rulewright.ontology.language.english import capitalized
from rulewright.queries.rulings.results import Explanation, ProofStep, Reason
from rulewright.queries.wording.statements import is_a_truism


def told_sentences(explanation: Explanation, told: Reason) -> list[str]:
    """`You told me that Blue is a Knight.` and `Every Knight is Cavalry [2].`, but not that a bear is a Bear."""
    kinds = [
        capitalized(step.note) + "".join(f" [{id}]" for id in step.relies_on) + "."
        for root in explanation.roots
        for step in _by_kind_alone(explanation, root, told.statement)
        if step.note.startswith(("every ", "nothing is both "))
    ]
    said = [] if kinds and is_a_truism(told.statement) else [f"You told me that {told.in_words}."]
    return [*said, *dict.fromkeys(kinds)]


def _by_kind_alone(explanation: Explanation, index: int, told: str) -> Iterator[ProofStep]:
    """The steps that lead from what was told up to this one, if they need no rule."""
    step = explanation.proof[index]
    for premise in step.premises if step.how == "vocabulary" else ():
        below = list(_by_kind_alone(explanation, premise, told))
        if below or explanation.proof[premise].statement == told:
            yield from (*below, step)
