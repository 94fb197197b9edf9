"""Statements about individuals as players say them. They can still be read back in."""

import re

from rulewright.ontology.language import english
from rulewright.ontology.language.printer.statement_printer import Phrasebook, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import TERRAIN, THING
from rulewright.ontology.model.vocabulary import WHOLE_GAME

# Nouns for a body of many, which a plural can be one of: "the billmen are a Company".
_COLLECTIVES = english.word_set(
    "army band battalion battery battle brigade cohort column company corps crew detachment division element fleet "
    "flight force formation gang garrison group guard herd horde host legion mob pack party patrol phalanx platoon "
    "regiment reserve retinue section side squad squadron stand swarm team troop unit warband wing"
)
_PLURAL_IN_DOUBT = re.compile(r"(?i)(?:craft|folk|\bdie|(?:hu|ro|sha|ger|nor|otto)man|[^s]s|fe?|[^a-z])$| of ")


class Spoken(Phrasebook):
    def denied(self, relation: str) -> str:
        return super().denied(relation).replace("_ can not ", "_ cannot ", 1)

    def statement(self, statement: s.Statement) -> str:
        if not isinstance(statement, s.Is) or self.is_had(statement):
            return super().statement(statement)
        thing, no = statement.thing, "not " * (not statement.positive)
        if not no and statement.kind in self.vocabulary.game_states and thing.removeprefix("the ") in WHOLE_GAME:
            return f"there is {self.kind(statement.kind)}"
        return f"{self.thing(thing)} {self.agreeing('is', thing)} {no}{self.kind_of(thing, statement.kind)}"

    def kind_of(self, thing: str, kind: str) -> str:
        """`Archers`, of pikes. They are still `a Company`, and stables are `a Dwelling`."""
        words, vocabulary = self.kind(kind), self.vocabulary
        counted = words == english.with_article(kind) and vocabulary.root(kind) != TERRAIN and kind != THING
        if not counted or self.agreeing("is", thing) == "is" or english.head_of(kind) in _COLLECTIVES:
            return words
        plural = _plural(kind)
        return plural if plural and plural not in vocabulary.parents else words


def _plural(kind: str) -> str | None:
    if _PLURAL_IN_DOUBT.search(kind) or kind != term(kind):
        return None
    if kind.endswith("man"):
        return f"{kind[:-2]}en"
    return f"{kind}s" if kind.endswith("o") and not kind.casefold().endswith("hero") else english.third_person(kind)
