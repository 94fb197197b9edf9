"""A verdict in one sentence, as an umpire would give it."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.ontology.language.english import capitalized, listed
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.wording.figures import as_printed
from rulewright.queries.wording.plain_english import PlainEnglish
from rulewright.queries.wording.statements import plainly, spoken
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom
from rulewright.reasoner.engine.judge import Judgement

_OPPOSITE_MODE: dict[s.Mode, s.Mode] = {"may": "may not", "may not": "may", "must": "need not", "need not": "must"}
_OPPOSITE: dict[s.Comparison, s.Comparison] = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def opposite(statement: s.Statement) -> s.Statement:
    if isinstance(statement, s.Acts):
        return replace(statement, mode=_OPPOSITE_MODE[statement.mode])
    if isinstance(statement, s.Compare):
        return replace(statement, operator=_OPPOSITE[statement.operator])
    return replace(statement, positive=not statement.positive)


def is_untold(judgement: Judgement, question: Question) -> bool:
    """Whether the verdict rests only on nothing giving the kind, state or relation."""
    closed = isinstance(question.asked, s.Is | s.Related) and judgement.verdict in ("yes", "no")
    return closed and (not judgement.deciding or any(each.untold and not each.by for each in judgement.deciding))


def headline(
    vocabulary: Vocabulary,
    question: Question,
    judgement: Judgement,
    value: str | None,
    *,
    provisional: bool,
    missing: Sequence[s.Statement | s.NumberOf],
    disputed: bool,
) -> str:
    """The `missing` numbers are not given, and `disputed` says that a conflict lies upstream."""
    asked, verdict = question.asked, judgement.verdict
    said = _plainly(vocabulary, asked)
    whether = f"whether {said}" if isinstance(asked, s.Statement) else said
    if verdict == "conflict":
        return f"The rules conflict on {whether}."
    if verdict == "silent" and (missing or disputed):
        own = [each for each in missing if each in (asked, getattr(asked, "left", None))]
        if not disputed and own and isinstance(own[0], s.NumberOf):
            return f"It depends: {_plainly(vocabulary, own[0])} {Phrasebook(vocabulary).is_or_are(own[0])} not given."
        hangs = (
            "hang"
            if not isinstance(asked, s.Statement) and Phrasebook(vocabulary).is_or_are(asked) == "are"
            else "hangs"
        )
        cause = "a conflict between rules" if disputed else "a number that is not given"
        return f"It depends: {whether} {hangs} on {cause}."
    if verdict == "silent":
        spoken_of = not isinstance(asked, s.Gets | s.Acts) and any(each.by for each in judgement.decisions)
        return (
            f"The rules give no value for {whether}."
            if spoken_of
            else f"The rules are silent on {whether}{', as things stand' * provisional}."
        )
    if not isinstance(asked, s.Statement):
        sentence = f"{said} {Phrasebook(vocabulary).is_or_are(asked)} {as_printed(str(value))}."
        return f"On what you have told me, {sentence}" if provisional else capitalized(sentence)
    positive = asked if getattr(asked, "positive", True) else opposite(asked)
    if is_untold(judgement, question):
        lead = "Not on what you have told me" if verdict == "no" else "Yes, as far as you have told me"
        return f"{lead}: nothing says that {_plainly(vocabulary, positive)}."
    parts = {
        each: [_plainly(vocabulary, decision.point) for decision in judgement.decisions if decision.verdict == each]
        for each in ("yes", "no")
    }
    if isinstance(asked, s.Gets) and parts["yes"] and parts["no"]:
        denials = (each.point for each in judgement.decisions if each.verdict == "no")
        denied = [_plainly(vocabulary, each.signed(not each.positive)) for each in denials]
        return f"In part: {listed(parts['yes'])}, but {listed(denied)}."
    if (
        isinstance(asked, s.Gets)
        and verdict == "yes"
        and asked.positive
        and len(judgement.decisions) > len(parts["yes"])
    ):
        said = listed(parts["yes"])
    lead = verdict.capitalize() + (", on what you have told me" if provisional else "")
    return f"{lead}: {said if verdict == 'yes' else _plainly(vocabulary, opposite(asked))}."


def _plainly(vocabulary: Vocabulary, node: object) -> str:
    node = lift_atom(node) if isinstance(node, ir.Atom) else node
    say = PlainEnglish(vocabulary) if isinstance(node, s.Gets | s.Lookup) else None
    return plainly(vocabulary, spoken(vocabulary, node, say))
