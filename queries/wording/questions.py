"""A point as a person would ask it. Each question can be put to `ask` as it stands."""

from dataclasses import replace

from rulewright.ontology.language import english
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.vocabulary import Vocabulary


def question_words(vocabulary: Vocabulary, asked: s.Statement | s.Expression) -> str:
    """Without any `not`, so that yes and no are never in doubt. It starts with a small letter."""
    say = Phrasebook(vocabulary)
    match asked:
        case s.Is(thing, kind):
            return f"{say.agreeing('is', thing)} {thing} {say.kind(kind)}?"
        case s.Gets(thing):
            _, _, rest = say.statement(replace(asked, thing="", positive=True)).partition(" gets")
            return f"{say.agreeing('does', thing)} {thing} get{rest}?"
        case s.Acts(mode, action, things):
            return f"{'may' if mode.startswith('may') else 'must'} {say.fill(say.owning(action, things[0]), things)}?"
        case s.Related(relation, subject):
            _, helper, _, *words = say.owning(say.denied(relation), subject).split(" ")
            return say.fill(" ".join([say.agreeing(helper, subject), "_", *words]), asked.things) + "?"
        case s.Compare(left=left):
            subject, verb = say.sum(left), say.is_or_are(left)
            return f"{verb} {subject}{say.statement(asked).removeprefix(f'{subject} {verb}')}?"
        case s.DiceRule():
            blanket = asked.effect == "re-roll" and not asked.faces
            return f"{say.statement(replace(asked, amount=None, positive=not blanket))}?"
        case _:
            return f"what {say.is_or_are(asked)} {say.sum(asked)}?"


def question_sentence(vocabulary: Vocabulary, asked: s.Statement | s.Expression) -> str:
    return english.capitalized(question_words(vocabulary, asked))
