"""Putting a question to the chance back end, and wording what comes back. icepool is first imported from here."""

from fractions import Fraction
from typing import TYPE_CHECKING

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place, raise_all, refuse
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rulings.playing import Judged
from rulewright.queries.rulings.results import Chance
from rulewright.queries.wording.rejections import diagnostic_of
from rulewright.reasoner.chance.budget import Budget, TooManyOutcomes
from rulewright.reasoner.chance.relevance import may_hang_on_dice
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_value
from rulewright.reasoner.engine.judge import Verdict
from rulewright.reasoner.engine.rejections import Rejection

if TYPE_CHECKING:
    from rulewright.reasoner.chance.inference import Distribution

TOO_MANY = "too-many-outcomes"
_VERDICTS = ("yes", "no", "conflict", "silent")


def has_dice(judged: Judged) -> bool:
    return may_hang_on_dice(judged.timeline, judged.query)


def distribution(judged: Judged, share: int = 1) -> "Distribution":
    """It may take one part in `share` of the stated limits."""
    from rulewright.reasoner.chance.inference import distribution_of

    try:
        budget = Budget(limits.DICE_STEPS // share, limits.DICE_TABLES // share)
        return distribution_of(judged.timeline, judged.query, budget)
    except TooManyOutcomes as reason:
        hint = "state some of the rolls, or ask about fewer dice; nothing is sampled"
        raise refuse(TOO_MANY, f"the exact odds are too much to work out: {reason}", Place("question"), hint) from None
    except Rejection as rejection:
        raise_all(diagnostic_of(judged.timeline.program, problem) for problem in rejection.problems)
        raise


def is_too_many(error: InputError) -> bool:
    return error.diagnostics[0].code == TOO_MANY


def measured(question: Question, found: "Distribution") -> tuple[Verdict, Fraction | None]:
    """The chance or the average that a question asks for. It has none where a number is missing, or rules conflict."""
    verdicts = {each.verdict for each in found.chances}
    if "conflict" in verdicts and not found.missing:
        return "conflict", None
    if found.missing or ("silent" in verdicts and isinstance(question.asked, s.Compare | s.Expression)):
        return "silent", None
    if isinstance(question.asked, s.Statement):
        return "yes", sum((chance for each, chance in found.chances.items() if each.verdict == "yes"), Fraction())
    return "yes", sum((chance * (each.value or 0) for each, chance in found.chances.items()), Fraction())


def chances_of(vocabulary: Vocabulary, question: Question, found: "Distribution") -> tuple[Chance, ...]:
    """Values in rising order, and then verdicts."""
    if found.missing:
        return ()
    ordered = sorted(found.chances, key=lambda each: (_VERDICTS.index(each.verdict), each.value or 0))
    return tuple(
        Chance(
            each.verdict if isinstance(question.asked, s.Statement) else outcome(vocabulary, question.asked, *each),
            str(found.chances[each]),
        )
        for each in ordered
    )


def outcome(vocabulary: Vocabulary, like: s.Expression, verdict: Verdict, value: ir.Number | None) -> str:
    if value is None:
        return verdict
    written = lift_value(vocabulary, like, value)
    return written.name if isinstance(written, s.Level) else Phrasebook(vocabulary).sum(written)
