"""A question about a thing of a kind that its action was not declared for.

The engine says no, since the action would make the thing into what it cannot be. But no rule has forbidden it.
"""

from collections.abc import Iterator

from rulewright.ontology.language.printer.book_printer import signature_words
from rulewright.queries.rulings.playing import Judged


def misfit_warnings(judged: Judged) -> Iterator[str]:
    db, vocabulary = judged.timeline.db, judged.timeline.program.vocabulary
    for decision in judged.judgement.deciding:
        point = decision.point
        if decision.verdict != "no" or point.sort not in ("may", "must"):
            continue
        cell = db.literal_of(point).cell
        if all(literal.cell != cell for source, _ in decision.by for literal in source.literals):
            declared = signature_words(vocabulary.signatures["action", point.symbol])
            yield f'no rule decides this. The logic has it only as "{declared}", so read the text for other kinds'
