"""A sure reply to a question in the player's own words, which need not be the verdict of the ruling behind it."""

from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.printed_numbers import printed
from rulewright.ontology.model.traversal import walk
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.results import Answer, Explanation
from rulewright.queries.wording.figures import as_printed, without_unit
from rulewright.queries.wording.verdict_style import Verdict, verdict_of
from rulewright.reasoner.compiler.lift import lift_value


def verdict_replied(book: OpenBook, reply: str, answer: Answer) -> Verdict:
    """The ruling may be on the opposite question, or on a case that only shows the figure that was asked for."""
    if reply == (answer.value or answer.verdict) and not answer.untold:
        return verdict_of(answer)
    word = as_printed(figure_replied(book, reply, answer))
    # Straight after another verdict, the ruling's own words would read as denied.
    ruled = answer.headline.partition(": ")[2] if answer.value is None else ""
    ruled = ruled if answer.verdict in ("yes", "no") and not answer.untold else ""
    lead = "The rules say that" if reply in ("yes", "no") else "In the case below,"
    sentence = ruled and f"{lead} {ruled}"
    if answer.assumed:
        return Verdict("assumed", f"{word}, assumed", sentence)
    return Verdict("no" if reply == "no" else "yes", word, sentence)


def figure_replied(book: OpenBook, reply: str, answer: Answer) -> str:
    """Yes, No, or a value with its unit. A limit is printed like the number that the deciding rule tests."""
    if reply in ("yes", "no"):
        return reply.capitalize()
    if answer.value and reply == without_unit(answer.value):
        return answer.printed or answer.value
    rulebook = book.rulebook
    for test in walk(tuple(rulebook.rules[name].conditions for name in answer.by if name in rulebook.rules)):
        if isinstance(test, s.Compare) and isinstance(test.right, s.Constant) and str(test.right.value) == reply:
            limit = test.right if test.right.notation else lift_value(rulebook.vocabulary, test.left, Fraction(reply))
            return printed(limit) if isinstance(limit, s.Constant) else reply
    return reply


def grounds_replied(answer: Answer) -> Explanation:
    """A question about how a number is worked out has clauses, but no table whose facts could be reasons."""
    if answer.verdict in ("yes", "no"):
        return answer.explanation
    reasons = (replace(each, because=(), because_in_words=()) for each in answer.explanation.reasons if each.citation)
    return replace(answer.explanation, reasons=tuple(reasons))
